/* Draws a frame: the grid, the kept render node of each item in view, and the overlay.
 * Zoom is worked into the shapes, since a scaled node blurs and, with GL, loses thin lines. */
#include "app/canvas/private.h"

#include <adwaita.h>

#define DOT_SPACING (4.0 * CF_GRID)
#define MIN_DOT_PIXELS 28.0
#define MIN_SURROUND (2.0 * CF_CARD_WIDTH) /* around the view, so that no card in it is cut */
#define REFUSAL_WIDTH 300.0

typedef struct
{
  GskRenderNode *node;
  CfPoint origin;
} Painted;

static void
clear_painted (gpointer painted)
{
  g_clear_pointer (&((Painted *) painted)->node, gsk_render_node_unref);
}

void
cf_canvas_forget_painted (CfCanvas *self)
{
  g_clear_pointer (&self->tiles, cf_tiles_free);
  cf_canvas_repaint (self, (CfRect){ 0 });
}

/* With room for edges that are moved to whole pixels. */
static CfRect
scale (CfRect rect, double by)
{
  return cf_rect_grow ((CfRect){ rect.x * by, rect.y * by, rect.width * by, rect.height * by }, 2);
}

void
cf_canvas_repaint (CfCanvas *self, CfRect area)
{
  if (self->tiles && area.width > 0)
    cf_tiles_forget (self->tiles, scale (area, self->painted_zoom));
  g_clear_pointer (&self->painted, g_array_unref);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
prepare (CfCanvas *self)
{
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  int density = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  CfRect view = cf_rect_grow (cf_canvas_get_view (self), MIN_SURROUND);

  if (self->painter && !cf_painter_suits (self->painter, dark, density))
    g_clear_pointer (&self->painter, cf_painter_free);
  if (!self->painter || self->painted_zoom != self->zoom || !cf_rect_encloses (self->area, view))
    {
      g_clear_pointer (&self->painted, g_array_unref);
      g_clear_pointer (&self->tiles, cf_tiles_free);
    }

  self->painted_zoom = self->zoom;
  if (!self->painter)
    self->painter = cf_painter_new (GTK_WIDGET (self), dark, density);
  if (!self->tiles)
    {
      self->area = cf_rect_grow (view, view.width / 2);
      self->tiles = cf_tiles_new (density);
    }
  if (!self->painted)
    {
      self->painted = g_array_new (FALSE, TRUE, sizeof (Painted));
      g_array_set_clear_func (self->painted, clear_painted);
      g_array_set_size (self->painted, cf_scene_count_items (cf_canvas_get_scene (self)));
    }
}

/* A drawing in the widget's own coordinates. */
static CfDrawing *
make_widget_drawing (void)
{
  CfPoint origin = { 0, 0 };
  return cf_drawing_new (origin, cf_rect_around (origin, G_MAXINT16), CF_DETAIL_FULL);
}

static void
paint_grid (CfCanvas *self, GtkSnapshot *snapshot)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self));
  int height = gtk_widget_get_height (GTK_WIDGET (self));
  GdkRGBA paper = cf_painter_get_color (self->painter, CF_INK (CANVAS));
  CfPoint origin = cf_canvas_to_widget (self, (CfPoint){ 0, 0 });
  double step = DOT_SPACING * self->zoom;
  CfDrawing *row = make_widget_drawing ();

  gtk_snapshot_append_color (snapshot, &paper,
                             &GRAPHENE_RECT_INIT (0, 0, (float) width, (float) height));
  while (step < MIN_DOT_PIXELS)
    step *= 2;
  for (int i = -1; i * step < width + step; i++)
    CF_DRAW (row, RECT, { round (i * step) - 1, -1, 2, 2 }, .fill = { CF_COLOR_OUTLINE, 0.6F });

  g_autoptr (GskRenderNode) node = cf_painter_keep (self->painter, row);
  for (int i = -1; i * step < height + step; i++)
    cf_snapshot_append_at (
        snapshot, node,
        (CfPoint){ round (fmod (origin.x, step)), round (fmod (origin.y, step) + i * step) });
}

static const Painted *
get_painted (CfCanvas *self, const CfItem *item)
{
  Painted *painted = &g_array_index (self->painted, Painted, item->number);

  if (!painted->node)
    {
      CfDrawing *drawing =
          cf_scene_draw (self->scene, item, self->area, cf_detail_for_zoom (self->zoom));

      cf_drawing_fit_to_pixels (drawing, self->zoom);
      painted->origin = drawing->origin;
      painted->node = cf_painter_keep (self->painter, drawing);
    }
  return painted;
}

static void
append_painted (CfCanvas *self, GtkSnapshot *snapshot, const Painted *painted)
{
  CfPoint zero = cf_canvas_to_widget (self, (CfPoint){ 0, 0 });
  cf_snapshot_append_at (snapshot, painted->node,
                         (CfPoint){ zero.x + painted->origin.x, zero.y + painted->origin.y });
}

static void
draw_tile (cairo_t *cr, CfRect area, gpointer canvas)
{
  CfCanvas *self = canvas;
  g_autoptr (GPtrArray) items =
      cf_scene_query (self->scene, scale (cf_rect_grow (area, 2), 1 / self->zoom));

  for (guint i = 0; i < items->len; i++)
    {
      const Painted *painted = get_painted (self, items->pdata[i]);
      CfPoint at = { painted->origin.x - area.x, painted->origin.y - area.y };

      cairo_translate (cr, at.x, at.y);
      gsk_render_node_draw (painted->node, cr);
      cairo_translate (cr, -at.x, -at.y);
    }
}

static void
paint_tiles (CfCanvas *self, GtkSnapshot *snapshot)
{
  CfPoint zero = cf_canvas_to_widget (self, (CfPoint){ 0, 0 });
  CfRect view = { -zero.x, -zero.y, gtk_widget_get_width (GTK_WIDGET (self)),
                  gtk_widget_get_height (GTK_WIDGET (self)) };

  cf_tiles_paint (self->tiles, snapshot, view,
                  scale (cf_scene_get_bounds (self->scene), self->zoom), draw_tile, self);
}

static void
paint_items (CfCanvas *self, GtkSnapshot *snapshot, const GPtrArray *items)
{
  Painted last = { NULL };

  for (guint i = 0; i < items->len; i++)
    {
      const CfItem *item = items->pdata[i];
      if (cf_items_is_covered (items, i))
        continue;

      const Painted *painted = get_painted (self, item);
      gboolean lifted = item->port && item->port == self->drag.port && self->drag.under_way;

      /* Wires that pass by in one trunk are drawn once. */
      if (lifted
          || (painted->node == last.node && cf_point_distance (painted->origin, last.origin) == 0))
        continue;
      append_painted (self, snapshot, painted);
      last = *painted;
    }
}

static void
paint_overlay (CfCanvas *self, GtkSnapshot *snapshot, const GPtrArray *items)
{
  CfRect view = cf_canvas_get_view (self);
  g_autoptr (CfDrawing) drawing =
      cf_drawing_new (cf_rect_center (view), self->area, cf_detail_for_zoom (self->zoom));
  GtkSnapshot *overlay = gtk_snapshot_new ();

  cf_canvas_draw_overlay (self, drawing, items);
  cf_drawing_fit_to_pixels (drawing, self->zoom);
  cf_painter_paint (self->painter, overlay, drawing);

  g_autoptr (GskRenderNode) node = gtk_snapshot_free_to_node (overlay);
  if (node)
    append_painted (self, snapshot, &(Painted){ node, drawing->origin });
}

/* Beside the pointer, at the same size whatever the zoom. */
static void
paint_refusal (CfCanvas *self, GtkSnapshot *snapshot, const char *reason)
{
  g_autoptr (CfDrawing) drawing = make_widget_drawing ();
  double room = gtk_widget_get_width (GTK_WIDGET (self)) - REFUSAL_WIDTH - CF_GRID;
  CfRect rect = { round (fmax (0, fmin (self->pointer.x + 12, room))),
                  round (self->pointer.y + (self->pointer.y > 90 ? -76 : 24)), REFUSAL_WIDTH, 72 };

  CF_DRAW (drawing, TEXT, rect, .text = reason, .size = 13, .wraps = TRUE, .radius = 8,
           .ink = CF_INK (CANVAS), .fill = CF_INK (TEXT));
  cf_painter_paint (self->painter, snapshot, drawing);
}

void
cf_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CfCanvas *self = CF_CANVAS (widget);

  if (!self->editor)
    return;
  prepare (self);
  paint_grid (self, snapshot);

  g_autoptr (GPtrArray) items = cf_scene_query (self->scene, cf_canvas_get_view (self));
  /* Tiles cannot leave out a wire that is being redrawn. */
  if (cf_detail_for_zoom (self->zoom) == CF_DETAIL_BLOCKS && !self->drag.port)
    paint_tiles (self, snapshot);
  else
    paint_items (self, snapshot, items);
  paint_overlay (self, snapshot, items);

  const char *refusal = cf_canvas_get_refusal (self);
  if (refusal)
    paint_refusal (self, snapshot, refusal);
}
