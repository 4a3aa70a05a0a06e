/* Says in words how a run is going or how it ended. Its buttons run win.reveal and win.clear-run.
 */
#pragma once

#include "debug/views/picture.h"

#include <gtk/gtk.h>

#define CF_TYPE_RUN_BAR (cf_run_bar_get_type ())
G_DECLARE_FINAL_TYPE (CfRunBar, cf_run_bar, CF, RUN_BAR, GtkBox)

/* Both make the bar visible. `note` may be NULL. */
void cf_run_bar_show_progress (CfRunBar *self, const CfPicture *picture, gboolean stopping,
                               const char *note);
void cf_run_bar_show_outcome (CfRunBar *self, const CfPicture *picture);

typedef enum
{
  CF_HALT_PAUSED,
  CF_HALT_FAILED,
  CF_HALT_PAST,
} CfHalt;

/* A run that stands still short of its end. `note` may be NULL. */
void cf_run_bar_show_halt (CfRunBar *self, CfHalt halt, const char *heading, const char *note,
                           gboolean can_clear);

void cf_run_bar_add_button (CfRunBar *self, GtkWidget *button); /* at the end of its heading */
