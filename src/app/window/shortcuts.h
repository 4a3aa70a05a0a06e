/* The window that lists the keyboard shortcuts. */
#pragma once

#include <gtk/gtk.h>

void cf_shortcuts_show (GtkApplication *application);
