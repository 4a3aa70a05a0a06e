/* A list of messages, each with a tone and a source: the problems, or a run's log.
 *
 * Signal: "activated" (const char *id), for a message that was given an id.
 * Properties: "placeholder" (text for an empty list); "follows" (keeps the newest in view). */
#pragma once

#include "app/widgets/common.h"
#include "app/widgets/text.h"

#include <adwaita.h>

#define CF_MAX_MESSAGES 1000 /* past this, the oldest are dropped */

#define CF_TYPE_MESSAGE_LIST (cf_message_list_get_type ())
G_DECLARE_FINAL_TYPE (CfMessageList, cf_message_list, CF, MESSAGE_LIST, AdwBin)

void cf_message_list_add (CfMessageList *self, CfTone tone, const char *source, const char *text,
                          const char *id);
/* These two add to the message that has just been added. `icon` and `action` are static. */
void cf_message_list_set_icon (CfMessageList *self, const char *icon);
void cf_message_list_set_button (CfMessageList *self, const char *label, const char *action,
                                 GVariant *target);
void cf_message_list_clear (CfMessageList *self);
void cf_message_list_focus (CfMessageList *self); /* on its first row */
