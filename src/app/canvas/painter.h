/* Turns drawings into render nodes, and keeps those that may be wanted again. */
#pragma once

#include "scene/draw/drawing.h"

#include <gtk/gtk.h>

typedef struct CfPainter CfPainter;

/* `density` is the widget's scale factor. */
CfPainter *cf_painter_new (GtkWidget *widget, gboolean dark, int density);
void cf_painter_free (CfPainter *self);
gboolean cf_painter_suits (const CfPainter *self, gboolean dark, int density);

GdkRGBA cf_painter_get_color (const CfPainter *self, CfInk ink);

/* Both draw with the drawing's origin at 0, 0. The second takes the drawing, and returns a
 * reference to the node that it made for any equal one. */
void cf_painter_paint (CfPainter *self, GtkSnapshot *snapshot, const CfDrawing *drawing);
GskRenderNode *cf_painter_keep (CfPainter *self, CfDrawing *drawing);

GdkTexture *cf_texture_take_image (cairo_surface_t *image);
void cf_snapshot_append_at (GtkSnapshot *snapshot, GskRenderNode *node, CfPoint at);
