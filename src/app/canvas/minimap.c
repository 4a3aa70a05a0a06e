/* The diagram is one texture, made again only after a change, so a frame costs the same at any
 * number of nodes. */
#include "app/canvas/minimap.h"

#include "app/canvas/private.h"

#include <adwaita.h>

enum
{
  MAX_WIDTH = 184,
  MAX_HEIGHT = 116,
  PADDING = 8,
  MARGIN = 12,
  RADIUS = 9,
  MIN_VIEW = 6,
  FAILURE_RADIUS = 4,
  REFRESH_MS = 200,
};

#define SHARE 0.2 /* of the canvas, each way */
#define MIN_SCALE 0.4

struct _CfMinimap
{
  GtkWidget parent_instance;

  CfCanvas *canvas;
  int width;
  int height;
  GdkTexture *texture;
  CfRect bounds; /* of the diagram in that texture */
  guint refresh;
  gboolean dragging;
};

G_DEFINE_FINAL_TYPE (CfMinimap, cf_minimap, GTK_TYPE_WIDGET)

static double
get_scale (CfMinimap *self)
{
  return fmin ((self->width - 2.0 * PADDING) / fmax (1, self->bounds.width),
               (self->height - 2.0 * PADDING) / fmax (1, self->bounds.height));
}

static CfRect
to_map (CfMinimap *self, CfRect rect, double least)
{
  double scale = get_scale (self);
  CfPoint middle = cf_rect_center (self->bounds);
  CfPoint center = cf_rect_center (rect);
  double width = fmax (least, rect.width * scale);
  double height = fmax (least, rect.height * scale);

  return (CfRect){ (self->width - width) / 2 + (center.x - middle.x) * scale,
                   (self->height - height) / 2 + (center.y - middle.y) * scale, width, height };
}

static GdkRGBA
get_color (CfMinimap *self, CfColor color, float alpha)
{
  return cf_painter_get_color (self->canvas->painter, (CfInk){ color, alpha });
}

static void
fill (CfMinimap *self, cairo_t *cr, CfColor color, float alpha)
{
  GdkRGBA rgba = get_color (self, color, alpha);

  gdk_cairo_set_source_rgba (cr, &rgba);
  cairo_fill (cr);
}

static void
draw_block (CfMinimap *self, cairo_t *cr, CfRect rect, CfColor color, float alpha)
{
  rect = to_map (self, rect, 1);
  cairo_rectangle (cr, rect.x, rect.y, rect.width, rect.height);
  fill (self, cr, color, alpha);
}

/* A disc for a failure, and a ring for one that was handled. */
static void
draw_failure (CfMinimap *self, cairo_t *cr, CfRect card, CfNodeState state)
{
  CfPoint at = cf_rect_center (to_map (self, card, 1));

  cairo_arc (cr, at.x, at.y, FAILURE_RADIUS + 1.5, 0, 2 * G_PI);
  fill (self, cr, CF_COLOR_CARD, 1);
  cairo_arc (cr, at.x, at.y, FAILURE_RADIUS, 0, 2 * G_PI);
  fill (self, cr, CF_COLOR_ERROR, 1);
  if (state != CF_NODE_HANDLED)
    return;
  cairo_arc (cr, at.x, at.y, FAILURE_RADIUS - 2, 0, 2 * G_PI);
  fill (self, cr, CF_COLOR_CARD, 1);
}

static void
draw_diagram (CfMinimap *self, cairo_t *cr, const CfScene *scene)
{
  static const CfNodeState failures[] = { CF_NODE_HANDLED, CF_NODE_FAILED };
  const CfNesting *nesting = cf_scene_get_nesting (scene);
  const GPtrArray *nodes = nesting->workflow->nodes;

  for (guint i = 0; i < nesting->workflow->notes->len; i++)
    draw_block (self, cr, nesting->notes[i], CF_COLOR_NOTE_EDGE, 0.8F);
  for (guint i = 0; i < nesting->boxes->len; i++)
    {
      const CfBox *box = nesting->boxes->pdata[i];
      if (box->n_lanes > 0)
        draw_block (self, cr, box->rect, CF_COLOR_WIRE, 0.18F);
    }
  for (guint i = 0; i < nodes->len; i++)
    if (!nesting->places[i].hidden)
      draw_block (self, cr, nesting->places[i].card, CF_COLOR_WIRE,
                  cf_scene_is_faded (scene, nodes->pdata[i]) ? 0.35F : 0.9F);
  for (guint pass = 0; pass < G_N_ELEMENTS (failures); pass++)
    for (guint i = 0; i < nodes->len; i++)
      {
        const CfNodePicture *visit = cf_scene_get_visit (scene, nodes->pdata[i]);
        if (visit && visit->state == failures[pass])
          draw_failure (self, cr, nesting->places[i].card, visit->state);
      }
}

static GdkTexture *
make_texture (CfMinimap *self)
{
  int density = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, self->width * density,
                                                         self->height * density);
  cairo_t *cr = cairo_create (surface);

  cairo_scale (cr, density, density);
  draw_diagram (self, cr, cf_canvas_get_scene (self->canvas));
  cairo_destroy (cr);
  return cf_texture_take_image (surface);
}

/* The node at which a run stands matters more than the map. */
static gboolean
hides_followed (CfMinimap *self)
{
  CfCanvas *canvas = self->canvas;
  CfRect view = cf_canvas_get_view (canvas);
  CfPoint corner = { cf_rect_right (view), cf_rect_bottom (view) };
  CfPoint start = { corner.x - (self->width + MARGIN) / canvas->zoom,
                    corner.y - (self->height + MARGIN) / canvas->zoom };

  return canvas->followed.width > 0
         && cf_rect_overlaps (canvas->followed, cf_rect_between (start, corner));
}

static gboolean
is_wanted (CfMinimap *self)
{
  if (self->dragging)
    return TRUE;
  return self->canvas->editor && self->bounds.width > 0 && self->width >= MIN_SCALE * MAX_WIDTH
         && !hides_followed (self)
         && !cf_rect_encloses (cf_rect_grow (cf_canvas_get_view (self->canvas), CF_LANE_TOP),
                               self->bounds);
}

static void
on_view_changed (CfMinimap *self)
{
  gtk_widget_set_can_target (GTK_WIDGET (self), is_wanted (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
refresh (gpointer data)
{
  CfMinimap *self = data;

  self->refresh = 0;
  g_clear_object (&self->texture);
  if (self->canvas->editor)
    self->bounds = cf_scene_get_bounds (cf_canvas_get_scene (self->canvas));
  on_view_changed (self);
  return G_SOURCE_REMOVE;
}

/* A running workflow changes the diagram far more often than the map need follow. */
static void
queue_refresh (CfMinimap *self)
{
  if (!self->refresh && gtk_widget_get_visible (GTK_WIDGET (self)))
    self->refresh = g_timeout_add (REFRESH_MS, refresh, self);
}

static void
on_content_changed (CfMinimap *self, gboolean only_settings)
{
  if (!only_settings)
    queue_refresh (self);
}

static void
on_look_changed (CfMinimap *self)
{
  g_clear_object (&self->texture);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static GskRoundedRect
round_rect (CfRect rect, float radius)
{
  GskRoundedRect rounded;

  gsk_rounded_rect_init_from_rect (
      &rounded,
      &GRAPHENE_RECT_INIT ((float) round (rect.x), (float) round (rect.y),
                           (float) round (rect.width), (float) round (rect.height)),
      radius);
  return rounded;
}

static void
append_panel (GtkSnapshot *snapshot, const GskRoundedRect *rect, GdkRGBA paper, GdkRGBA edge)
{
  gtk_snapshot_append_color (snapshot, &paper, &rect->bounds);
  gtk_snapshot_append_border (snapshot, rect, (float[]){ 1, 1, 1, 1 },
                              (GdkRGBA[]){ edge, edge, edge, edge });
}

/* What is out of the map's range is drawn at its edge. */
static CfRect
get_view (CfMinimap *self)
{
  CfRect inside = { 3, 3, self->width - 6, self->height - 6 };
  CfRect view = to_map (self, cf_canvas_get_view (self->canvas), MIN_VIEW);

  return cf_rect_between (
      cf_rect_clamp (inside, (CfPoint){ view.x, view.y }),
      cf_rect_clamp (inside, (CfPoint){ cf_rect_right (view), cf_rect_bottom (view) }));
}

static void
snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CfMinimap *self = CF_MINIMAP (widget);

  if (!is_wanted (self) || !self->canvas->painter)
    return;
  if (!self->texture)
    self->texture = make_texture (self);

  GskRoundedRect map = round_rect ((CfRect){ 0, 0, self->width, self->height }, RADIUS);
  GskRoundedRect view = round_rect (cf_rect_grow (get_view (self), 1), 0);

  /* A sharp halo sets it apart from the cards below, for far less than a blurred shadow costs. */
  GdkRGBA halo = get_color (self, CF_COLOR_SHADOW, 0.1F);
  gtk_snapshot_append_outset_shadow (snapshot, &map, &halo, 0, 1, 3, 0);
  gtk_snapshot_push_rounded_clip (snapshot, &map);
  append_panel (snapshot, &map, get_color (self, CF_COLOR_CANVAS, 1),
                get_color (self, CF_COLOR_FADED_WIRE, 1));
  gtk_snapshot_pop (snapshot);
  gtk_snapshot_append_texture (snapshot, self->texture, &map.bounds);
  append_panel (snapshot, &view, get_color (self, CF_COLOR_ACCENT, 0.1F),
                get_color (self, CF_COLOR_ACCENT, 1));
}

static void
on_drag_update (GtkGestureDrag *gesture, double dx, double dy, CfMinimap *self)
{
  CfPoint middle = cf_rect_center (self->bounds);
  CfPoint view = cf_rect_center (cf_canvas_get_view (self->canvas));
  CfPoint start;

  gtk_gesture_drag_get_start_point (gesture, &start.x, &start.y);
  CfPoint to = cf_rect_clamp (
      self->bounds, (CfPoint){ middle.x + (start.x + dx - self->width / 2.0) / get_scale (self),
                               middle.y + (start.y + dy - self->height / 2.0) / get_scale (self) });
  cf_canvas_pan (self->canvas, (view.x - to.x) * self->canvas->zoom,
                 (view.y - to.y) * self->canvas->zoom);
}

static void
on_drag_begin (GtkGestureDrag *gesture, double x, double y, CfMinimap *self)
{
  self->dragging = TRUE;
  on_drag_update (gesture, 0, 0, self);
}

static void
on_drag_end (CfMinimap *self)
{
  self->dragging = FALSE;
  on_view_changed (self);
}

static void
size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  CfMinimap *self = CF_MINIMAP (widget);

  if (width != self->width || height != self->height)
    g_clear_object (&self->texture);
  self->width = width;
  self->height = height;
  on_view_changed (self);
}

static gboolean
on_get_position (GtkWidget *overlay, GtkWidget *child, GdkRectangle *position, GtkWidget *self)
{
  int width = gtk_widget_get_width (overlay);
  int height = gtk_widget_get_height (overlay);
  double scale = fmin (1, SHARE * fmin ((double) width / MAX_WIDTH, (double) height / MAX_HEIGHT));

  if (child != self)
    return FALSE;
  position->width = (int) (scale * MAX_WIDTH);
  position->height = (int) (scale * MAX_HEIGHT);
  position->x = gtk_widget_get_direction (overlay) == GTK_TEXT_DIR_RTL
                    ? MARGIN
                    : width - MARGIN - position->width;
  position->y = height - MARGIN - position->height;
  return TRUE;
}

static void
dispose (GObject *object)
{
  CfMinimap *self = CF_MINIMAP (object);

  g_clear_handle_id (&self->refresh, g_source_remove);
  if (self->canvas)
    g_signal_handlers_disconnect_by_data (self->canvas, self);
  g_clear_object (&self->texture);
  g_clear_object (&self->canvas);
  G_OBJECT_CLASS (cf_minimap_parent_class)->dispose (object);
}

static void
cf_minimap_class_init (CfMinimapClass *class)
{
  G_OBJECT_CLASS (class)->dispose = dispose;
  GTK_WIDGET_CLASS (class)->snapshot = snapshot;
  GTK_WIDGET_CLASS (class)->size_allocate = size_allocate;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
cf_minimap_init (CfMinimap *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();

  g_signal_connect (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "pointer");
  cf_widget_set_label (self, _ ("Minimap"));
}

GtkWidget *
cf_minimap_add (GtkOverlay *overlay, CfCanvas *canvas)
{
  CfMinimap *self = g_object_new (CF_TYPE_MINIMAP, "can-target", FALSE, NULL);

  self->canvas = g_object_ref (canvas);
  g_signal_connect_swapped (canvas, "view-changed", G_CALLBACK (on_view_changed), self);
  g_signal_connect_swapped (canvas, "content-changed", G_CALLBACK (on_content_changed), self);
  g_signal_connect (self, "notify::visible", G_CALLBACK (queue_refresh), NULL);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (on_look_changed), NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (on_look_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (overlay, "get-child-position", G_CALLBACK (on_get_position), self, 0);
  gtk_overlay_add_overlay (overlay, GTK_WIDGET (self));
  return GTK_WIDGET (self);
}
