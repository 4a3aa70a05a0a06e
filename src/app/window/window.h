/* One workflow in one window. */
#pragma once

#include <adwaita.h>

#define CF_TYPE_WINDOW (cf_window_get_type ())
G_DECLARE_FINAL_TYPE (CfWindow, cf_window, CF, WINDOW, AdwApplicationWindow)

CfWindow *cf_window_new (GtkApplication *application); /* with a blank workflow */

/* Covers a new window's workflow with the welcome page. The second says whether that was shown. */
void cf_window_show_welcome (CfWindow *self);
gboolean cf_window_leave_welcome (CfWindow *self);

/* Shows the file here if this window is untouched, and else in another. Reports its own failure. */
void cf_window_open (CfWindow *self, GFile *file);

/* All stop a run and wait for its Finally blocks. Only the first asks about unsaved work. */
void cf_window_close (CfWindow *self);
void cf_window_close_unasked (CfWindow *self);
void cf_window_close_keeping_draft (CfWindow *self); /* the next start offers it */
