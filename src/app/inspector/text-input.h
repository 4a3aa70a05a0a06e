/* Where the text of a setting is typed: one line or many, in a fitting font, masked if secret.
 *
 * Signals: "edited", for the user's changes only; "entered", for the Enter key; "replaced",
 * when other text has been set. */
#pragma once

#include "model/node-type.h"

#include <adwaita.h>

#define CF_TYPE_TEXT_INPUT (cf_text_input_get_type ())
G_DECLARE_FINAL_TYPE (CfTextInput, cf_text_input, CF, TEXT_INPUT, AdwBin)

/* `label` is for assistive technology. It keeps no pointer to its arguments. */
CfTextInput *cf_text_input_new (const CfSetting *setting, const char *label,
                                const char *placeholder);

/* Leaves the cursor alone if the text is the same. */
void cf_text_input_set_text (CfTextInput *self, const char *text);
const char *cf_text_input_get_text (CfTextInput *self);
