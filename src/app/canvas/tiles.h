/* A picture kept as square images, for when it has too many shapes to draw for every frame.
 * Places are in pixels from the diagram's origin. */
#pragma once

#include "app/canvas/painter.h"

typedef struct CfTiles CfTiles;

/* Draws `area` with its corner at 0, 0. */
typedef void (*CfTileFunc) (cairo_t *cr, CfRect area, gpointer data);

CfTiles *cf_tiles_new (int density);
void cf_tiles_free (CfTiles *self);

void cf_tiles_forget (CfTiles *self, CfRect area);
/* Paints `view` with its corner at 0, 0. The picture has nothing outside `filled`. */
void cf_tiles_paint (CfTiles *self, GtkSnapshot *snapshot, CfRect view, CfRect filled,
                     CfTileFunc draw, gpointer data);
