/* The diagram as a list, for the keyboard and for screen readers: each node in the order of the
 * flow with its exits below it, and then the notes. It shares the canvas's selection. */
#pragma once

#include "app/canvas/canvas.h"

#define CF_TYPE_OUTLINE_VIEW (cf_outline_view_get_type ())
G_DECLARE_FINAL_TYPE (CfOutlineView, cf_outline_view, CF, OUTLINE_VIEW, GtkBox)

GtkWidget *cf_outline_view_new (CfCanvas *canvas);
void cf_outline_view_focus (CfOutlineView *self); /* at what is selected, or else at Start */
