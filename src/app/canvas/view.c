/* Which part of the diagram shows: panning, zooming and fitting. */
#include "app/canvas/private.h"

#define MIN_ZOOM 0.01
#define MAX_ZOOM 3.0
#define USUAL_DPI (96.0 * 1024)
#define WHEEL_ZOOM 1.15
#define WHEEL_STEP 60.0
#define FIT_MARGIN 24.0
#define EDGE 28.0
#define EDGE_SPEED 700.0                /* pixels a second, at the very edge */
#define EDGE_DELAY (G_USEC_PER_SEC / 4) /* so that only passing over an edge does not scroll */

static CfRect
get_area (CfCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  return (CfRect){ 0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget) };
}

/* The offset is rounded wherever it is used, so that lines stay sharp at actual size. */
CfPoint
cf_canvas_to_widget (CfCanvas *self, CfPoint diagram_point)
{
  return (CfPoint){ diagram_point.x * self->zoom + round (self->offset.x),
                    diagram_point.y * self->zoom + round (self->offset.y) };
}

CfPoint
cf_canvas_to_diagram (CfCanvas *self, CfPoint widget_point)
{
  return (CfPoint){ (widget_point.x - round (self->offset.x)) / self->zoom,
                    (widget_point.y - round (self->offset.y)) / self->zoom };
}

CfPoint
cf_canvas_get_pointer (CfCanvas *self)
{
  return cf_canvas_to_diagram (self, self->pointer);
}

CfRect
cf_canvas_get_view (CfCanvas *self)
{
  CfRect area = get_area (self);
  return cf_rect_between (cf_canvas_to_diagram (self, (CfPoint){ 0, 0 }),
                          cf_canvas_to_diagram (self, (CfPoint){ area.width, area.height }));
}

void
cf_canvas_pan (CfCanvas *self, double dx, double dy)
{
  self->offset.x += dx;
  self->offset.y += dy;
  self->fitting = FALSE;
  self->followed.width = 0;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit_by_name (self, "view-changed");
}

double
cf_canvas_get_zoom (CfCanvas *self)
{
  return self->zoom;
}

void
cf_canvas_set_zoom (CfCanvas *self, double zoom, CfPoint fixed_in_widget)
{
  double old = self->zoom;

  self->zoom = fabs (zoom - 1) < 0.01 ? 1 : CLAMP (zoom, MIN_ZOOM, MAX_ZOOM);
  cf_canvas_pan (self, (fixed_in_widget.x - self->offset.x) * (1 - self->zoom / old),
                 (fixed_in_widget.y - self->offset.y) * (1 - self->zoom / old));
  if (self->zoom != old)
    g_object_notify (G_OBJECT (self), "zoom");
}

void
cf_canvas_zoom_by (CfCanvas *self, double factor)
{
  cf_canvas_set_zoom (self, self->zoom * factor, cf_rect_center (get_area (self)));
}

/* Cards have a fixed size, so with large text the whole diagram grows. */
static double
get_text_scale (CfCanvas *self)
{
  int dpi = 0;

  g_object_get (gtk_widget_get_settings (GTK_WIDGET (self)), "gtk-xft-dpi", &dpi, NULL);
  return fmax (1, dpi / USUAL_DPI);
}

void
cf_canvas_zoom_to_fit (CfCanvas *self)
{
  CfRect area = cf_rect_grow (get_area (self), -FIT_MARGIN);

  if (self->editor && area.width > 0 && area.height > 0)
    {
      CfRect bounds = cf_scene_get_bounds (cf_canvas_get_scene (self));
      double zoom = fmin (get_text_scale (self),
                          fmin (area.width / bounds.width, area.height / bounds.height));
      gboolean begun = cf_editor_get_workflow (self->editor)->nodes->len > 1;

      /* A new workflow is left room to grow, to the right and downward. */
      cf_canvas_set_zoom (self, zoom, self->offset);
      CfPoint spare = { fmax (0, area.width - bounds.width * self->zoom),
                        fmax (0, area.height - bounds.height * self->zoom) };
      self->offset = (CfPoint){ area.x + (begun ? spare.x / 2 : 0) - bounds.x * self->zoom,
                                area.y + spare.y / (begun ? 2 : 4) - bounds.y * self->zoom };
      g_signal_emit_by_name (self, "view-changed");
    }
  self->fitting = TRUE;
}

/* How far to move a span so that it lies within another. Its start matters most. */
static double
get_shortfall (double start, double end, double view_start, double view_end)
{
  return fmax (view_start - start, fmin (0, view_end - end));
}

void
cf_canvas_scroll_to (CfCanvas *self, CfRect rect)
{
  CfRect view = cf_canvas_get_view (self);

  if (view.width == 0 || cf_rect_encloses (view, rect))
    return;
  view = cf_rect_grow (view, -2 * FIT_MARGIN / self->zoom);
  cf_canvas_pan (
      self, self->zoom * get_shortfall (rect.x, cf_rect_right (rect), view.x, cf_rect_right (view)),
      self->zoom * get_shortfall (rect.y, cf_rect_bottom (rect), view.y, cf_rect_bottom (view)));
}

void
cf_canvas_keep_view (CfCanvas *self)
{
  CfRect followed = self->followed;

  if (self->fitting)
    cf_canvas_zoom_to_fit (self);
  if (followed.width == 0)
    return;
  if (self->zoom < CF_LEGIBLE_ZOOM)
    cf_canvas_set_zoom (self, CF_LEGIBLE_ZOOM,
                        cf_canvas_to_widget (self, cf_rect_center (followed)));
  cf_canvas_scroll_to (self, followed);
  self->followed = followed;
  g_signal_emit_by_name (self, "view-changed");
}

void
cf_canvas_follow (CfCanvas *self, const char *id, double headroom)
{
  if (self->followed.width > 0)
    {
      self->followed.width = 0;
      g_signal_emit_by_name (self, "view-changed");
    }
  if (!id || !cf_workflow_find (cf_editor_get_workflow (self->editor), id))
    return;
  self->followed = cf_rect_grow (cf_scene_get_card (cf_canvas_get_scene (self), id), CF_GRID);
  self->followed.y -= headroom;
  self->followed.height += headroom;
  cf_canvas_keep_view (self);
}

/* From 1 at the start of a span to -1 at its end, and 0 away from both. */
static double
get_pull (double position, double length)
{
  return CLAMP ((EDGE - position) / EDGE, 0, 1) - CLAMP ((position - length + EDGE) / EDGE, 0, 1);
}

static gboolean
on_scroll_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  CfCanvas *self = CF_CANVAS (widget);
  CfRect area = get_area (self);
  CfPoint pull = { get_pull (self->pointer.x, area.width),
                   get_pull (self->pointer.y, area.height) };
  gint64 now = g_get_monotonic_time ();
  double step = EDGE_SPEED * fmin (0.05, (double) (now - self->scroll_time) / G_USEC_PER_SEC);

  if ((pull.x == 0 && pull.y == 0) || (!self->dropping && !self->drag.under_way))
    {
      self->scroll_tick = 0;
      return G_SOURCE_REMOVE;
    }
  if (step > 0)
    {
      self->scroll_time = now;
      cf_canvas_pan (self, pull.x * step, pull.y * step);
      cf_canvas_update_drag (self);
    }
  return G_SOURCE_CONTINUE;
}

void
cf_canvas_scroll_at_edges (CfCanvas *self)
{
  if (self->scroll_tick)
    return;
  self->scroll_time = g_get_monotonic_time () + EDGE_DELAY;
  self->scroll_tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_scroll_tick, NULL, NULL);
}

static gboolean
on_scroll (GtkEventControllerScroll *scroll, double dx, double dy, CfCanvas *self)
{
  GdkModifierType keys =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll));
  double step =
      gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL ? WHEEL_STEP : 2;

  if (keys & GDK_CONTROL_MASK)
    cf_canvas_set_zoom (self, self->zoom * pow (WHEEL_ZOOM, -dy * step / WHEEL_STEP),
                        self->pointer);
  else if (keys & GDK_SHIFT_MASK)
    cf_canvas_pan (self, -(dx + dy) * step, 0);
  else
    cf_canvas_pan (self, -dx * step, -dy * step);
  cf_canvas_update_drag (self);
  cf_canvas_update_cursor (self);
  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (CfCanvas *self)
{
  cf_canvas_cancel_drag (self);
  self->pinch_zoom = self->zoom;
}

static void
on_pinch (GtkGesture *pinch, double scale, CfCanvas *self)
{
  CfPoint center = self->pointer;

  if (gtk_gesture_is_active (pinch))
    gtk_gesture_get_bounding_box_center (pinch, &center.x, &center.y);
  cf_canvas_set_zoom (self, self->pinch_zoom * scale, center);
}

void
cf_canvas_init_view (CfCanvas *self)
{
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkGesture *pinch = gtk_gesture_zoom_new ();

  g_signal_connect (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (pinch));
}
