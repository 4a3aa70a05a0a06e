/* Pointer events, the cursor and tooltips. */
#include "app/canvas/private.h"

#define REACH 8.0 /* pixels from which a wire or an exit is hit */
#define DRAG_THRESHOLD 4.0

CfHit
cf_canvas_hit (CfCanvas *self, CfPoint widget_point)
{
  if (!self->editor)
    return (CfHit){ CF_HIT_NOTHING };
  return cf_scene_hit (cf_canvas_get_scene (self), cf_canvas_to_diagram (self, widget_point),
                       fmin (REACH / self->zoom, 2 * REACH));
}

static const char *
choose_cursor (CfCanvas *self)
{
  static const char *const over[CF_HIT_PORT + 1] = {
    [CF_HIT_TITLE] = "grab",
    [CF_HIT_WIRE] = "pointer",
    [CF_HIT_WIRE_END] = "grab",
    [CF_HIT_PORT] = "crosshair",
  };

  if (self->drag.kind == CF_DRAG_PAN || (self->drag.kind == CF_DRAG_MOVE && self->drag.under_way))
    return "grabbing";
  if (self->drag.kind == CF_DRAG_WIRE)
    return cf_canvas_get_refusal (self) ? "not-allowed" : "crosshair";
  if (self->drag.kind == CF_DRAG_BAND)
    return NULL;
  if (!self->space_held
      && (cf_canvas_find_dot (self, self->pointer) || cf_canvas_find_toggle (self, self->pointer)))
    return "pointer";
  return self->space_held ? "grab" : over[cf_canvas_hit (self, self->pointer).kind];
}

void
cf_canvas_update_cursor (CfCanvas *self)
{
  GdkCursor *cursor = gtk_widget_get_cursor (GTK_WIDGET (self));
  const char *name = choose_cursor (self);

  if (g_strcmp0 (name, cursor ? gdk_cursor_get_name (cursor) : NULL) != 0)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), name);
}

gboolean
cf_canvas_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  CfCanvas *self = CF_CANVAS (widget);

  if (!self->editor || self->drag.kind != CF_DRAG_NONE)
    return FALSE;

  CfHit hit = cf_canvas_hit (self, (CfPoint){ x, y });
  g_autofree char *text = cf_canvas_find_dot (self, (CfPoint){ x, y })
                              ? g_strdup (_ ("Breakpoint (F9)"))
                              : cf_hit_describe (&hit, cf_canvas_get_scene (self));
  if (!text)
    return FALSE;

  /* The tooltip stands clear of this area. */
  CfRect area = cf_rect_around ((CfPoint){ x, y }, REACH);
  if (hit.kind == CF_HIT_CARD)
    {
      CfRect card = cf_scene_get_card (self->scene, hit.node->id);
      CfPoint corner = cf_canvas_to_widget (self, (CfPoint){ card.x, card.y });
      area = cf_rect_union (
          area, (CfRect){ corner.x, corner.y, card.width * self->zoom, card.height * self->zoom });
    }
  gtk_tooltip_set_text (tooltip, text);
  gtk_tooltip_set_tip_area (
      tooltip, &(GdkRectangle){ (int) area.x, (int) area.y, (int) area.width, (int) area.height });
  return TRUE;
}

static void
on_motion (CfCanvas *self, double x, double y)
{
  CfHit before = cf_canvas_hit (self, self->pointer);
  CfHit after = cf_canvas_hit (self, (CfPoint){ x, y });

  if (!self->hovering || before.kind != after.kind || before.node != after.node
      || before.port != after.port
      || cf_canvas_find_toggle (self, self->pointer)
             != cf_canvas_find_toggle (self, (CfPoint){ x, y })
      || cf_canvas_find_dot (self, self->pointer) != cf_canvas_find_dot (self, (CfPoint){ x, y }))
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->pointer = (CfPoint){ x, y };
  self->hovering = TRUE;
  cf_canvas_update_cursor (self);
}

static void
on_leave (CfCanvas *self)
{
  self->hovering = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_drag_begin (GtkGestureSingle *gesture, double x, double y, CfCanvas *self)
{
  GdkModifierType keys =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));
  guint button = gtk_gesture_single_get_current_button (gesture);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->pointer = (CfPoint){ x, y };
  if (self->editor && button <= GDK_BUTTON_MIDDLE)
    cf_canvas_begin_drag (self, button == GDK_BUTTON_MIDDLE || self->space_held,
                          (keys & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0);
  cf_canvas_update_cursor (self);
}

static void
on_drag_update (GtkGestureDrag *gesture, double dx, double dy, CfCanvas *self)
{
  CfPoint start;

  gtk_gesture_drag_get_start_point (gesture, &start.x, &start.y);
  self->pointer = (CfPoint){ start.x + dx, start.y + dy };
  if (self->drag.kind != CF_DRAG_NONE && hypot (dx, dy) >= DRAG_THRESHOLD)
    self->drag.under_way = TRUE;
  if (self->drag.under_way && self->drag.kind != CF_DRAG_PAN)
    cf_canvas_scroll_at_edges (self);
  cf_canvas_update_drag (self);
}

static void
on_drag_end (GtkGestureDrag *gesture, double dx, double dy, CfCanvas *self)
{
  on_drag_update (gesture, dx, dy, self);
  cf_canvas_finish_drag (self);
  cf_canvas_update_cursor (self);
}

static void
on_click (CfCanvas *self, int presses, double x, double y)
{
  CfHit hit = cf_canvas_hit (self, (CfPoint){ x, y });

  if (presses == 2
      && (hit.note || (hit.kind == CF_HIT_CARD && cf_canvas_is_selected (self, hit.node))))
    cf_canvas_activate_node (self);
}

void
cf_canvas_init_pointer (CfCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (cf_canvas_cancel_drag), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_click), self);

  gtk_widget_add_controller (widget, motion);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
}
