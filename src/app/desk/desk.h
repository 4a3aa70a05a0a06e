/* How the windows get on with the desktop, and with each other. */
#pragma once

#include "app/window/window.h"

/* settings.c */
GSettings *cf_settings_get (void); /* borrowed */
void cf_window_remember_layout (CfWindow *self);

/* recent.c */
void cf_recent_add (const char *path);
void cf_recent_fill (GtkListBox *list);      /* each row opens its file */
void cf_window_add_opening (CfWindow *self); /* from the recent files, and by a drop */

/* presence.c */
char *cf_path_resolve (const char *path); /* without links, if it exists */
void cf_application_add_presence (GtkApplication *application);
/* Lets other processes find the window by its file, which may be NULL. */
void cf_window_announce_file (CfWindow *self, const char *path);
CfWindow *cf_application_find_window (GtkApplication *application, const char *path); /* or NULL */
/* Presents the window that has the file, here or in another process. FALSE if none has. */
gboolean cf_application_raise (GtkApplication *application, const char *path);
void cf_window_add_notifications (CfWindow *self);
