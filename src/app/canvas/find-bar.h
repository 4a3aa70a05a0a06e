/* Finds words in the diagram that a canvas shows, marks the matches, and goes from one to the next.
 */
#pragma once

#include "app/canvas/canvas.h"

#define CF_TYPE_FIND_BAR (cf_find_bar_get_type ())
G_DECLARE_FINAL_TYPE (CfFindBar, cf_find_bar, CF, FIND_BAR, GtkBox)

GtkWidget *cf_find_bar_new (CfCanvas *canvas); /* hidden */
void cf_find_bar_open (CfFindBar *self);
void cf_find_bar_step (CfFindBar *self, int by); /* 1 or -1 */
