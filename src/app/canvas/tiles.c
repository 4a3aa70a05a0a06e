#include "app/canvas/tiles.h"

#define TILE 256

struct CfTiles
{
  int density;
  GHashTable *nodes; /* a tile's corner, as a CfPoint, to its GskRenderNode */
};

static guint
hash_corner (gconstpointer corner)
{
  const CfPoint *point = corner;
  return (guint) (gint64) (point->x / TILE * 1021 + point->y / TILE);
}

static gboolean
corners_equal (gconstpointer a, gconstpointer b)
{
  return cf_point_distance (*(const CfPoint *) a, *(const CfPoint *) b) == 0;
}

CfTiles *
cf_tiles_new (int density)
{
  CfTiles *self = g_new (CfTiles, 1);

  self->density = density;
  self->nodes = g_hash_table_new_full (hash_corner, corners_equal, g_free,
                                       (GDestroyNotify) gsk_render_node_unref);
  return self;
}

void
cf_tiles_free (CfTiles *self)
{
  g_hash_table_unref (self->nodes);
  g_free (self);
}

static gboolean
lies_on (gpointer corner, gpointer node, gpointer area)
{
  const CfPoint *point = corner;
  return cf_rect_overlaps ((CfRect){ point->x, point->y, TILE, TILE }, *(CfRect *) area);
}

void
cf_tiles_forget (CfTiles *self, CfRect area)
{
  g_hash_table_foreach_remove (self->nodes, lies_on, &area);
}

static GskRenderNode *
make_tile (const CfTiles *self, CfPoint corner, CfTileFunc draw, gpointer data)
{
  int size = TILE * self->density;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, size, size);
  cairo_t *cr = cairo_create (surface);

  cairo_scale (cr, self->density, self->density);
  draw (cr, (CfRect){ corner.x, corner.y, TILE, TILE }, data);
  cairo_destroy (cr);

  g_autoptr (GdkTexture) texture = cf_texture_take_image (surface);
  return gsk_texture_node_new (texture, &GRAPHENE_RECT_INIT (0, 0, TILE, TILE));
}

void
cf_tiles_paint (CfTiles *self, GtkSnapshot *snapshot, CfRect view, CfRect filled, CfTileFunc draw,
                gpointer data)
{
  CfPoint first = { floor (view.x / TILE) * TILE, floor (view.y / TILE) * TILE };

  for (int y = 0; first.y + y < cf_rect_bottom (view); y += TILE)
    for (int x = 0; first.x + x < cf_rect_right (view); x += TILE)
      {
        CfPoint corner = { first.x + x, first.y + y };

        if (!lies_on (&corner, NULL, &filled))
          continue;
        if (!g_hash_table_contains (self->nodes, &corner))
          g_hash_table_insert (self->nodes, g_memdup2 (&corner, sizeof corner),
                               make_tile (self, corner, draw, data));
        cf_snapshot_append_at (snapshot, g_hash_table_lookup (self->nodes, &corner),
                               (CfPoint){ corner.x - view.x, corner.y - view.y });
      }
}
