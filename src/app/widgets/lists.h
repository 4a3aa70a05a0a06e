/* Parts for lists: a frame with a placeholder, one-line cells, and rows made on demand. */
#pragma once

#include "app/widgets/common.h"
#include "app/widgets/text.h"

#include <glib/gi18n-lib.h>

/* Scrolls a list, and shows `placeholder` while it is empty. */
GtkWidget *cf_list_frame_new (GtkListView *view, const char *label, const char *placeholder);
void cf_list_frame_set_placeholder (GtkWidget *frame, const char *placeholder);

/* Adds one line of text. It is at most `width` characters wide; with 0 it takes the room that is
 * left, and with -1 all that it needs. */
GtkWidget *cf_cell_add (GtkBox *row, const char *text, const char *styles, int width);

/* A list whose rows are filled as they come into sight. */
typedef void (*CfFillRowFunc) (gpointer data, GtkBox *row, guint position);
GtkListView *cf_list_new_view (CfFillRowFunc fill, gpointer data);
void cf_list_refill (GtkListView *view, guint count);

/* Lets a choice of strings be narrower than they are, and at most `width` characters, or -1. */
void cf_drop_down_ellipsize (GtkDropDown *choice, int width);
