/* The whole diagram in small, with failures and the part that is in view. A click or a drag on it
 * moves the view. It stands aside while everything is in view, and on a very small canvas. */
#pragma once

#include "app/canvas/canvas.h"

#define CF_TYPE_MINIMAP (cf_minimap_get_type ())
G_DECLARE_FINAL_TYPE (CfMinimap, cf_minimap, CF, MINIMAP, GtkWidget)

/* Puts one in a corner of the overlay that holds the canvas, at a size to suit it. */
GtkWidget *cf_minimap_add (GtkOverlay *overlay, CfCanvas *canvas);
