/* The context menus, and other popovers on the diagram. */
#include "app/canvas/private.h"

GMenu *
cf_canvas_get_card_menu (CfCanvas *self)
{
  return self->card_menu;
}

GMenu *
cf_canvas_get_group_menu (CfCanvas *self)
{
  return self->group_menu;
}

GMenu *
cf_canvas_get_ground_menu (CfCanvas *self)
{
  return self->ground_menu;
}

void
cf_canvas_pop_up (CfCanvas *self, GtkPopover *popover, const char *id)
{
  CfRect card = cf_scene_get_card (cf_canvas_get_scene (self), id);

  cf_canvas_scroll_to (self, card);
  cf_canvas_pop_up_at (self, popover, card);
}

void
cf_canvas_pop_up_at (CfCanvas *self, GtkPopover *popover, CfRect in_diagram)
{
  CfPoint corner = cf_canvas_to_widget (self, (CfPoint){ in_diagram.x, in_diagram.y });
  g_clear_pointer (&self->popover, gtk_widget_unparent);
  self->popover = GTK_WIDGET (popover);
  gtk_widget_set_parent (self->popover, GTK_WIDGET (self));
  gtk_popover_set_pointing_to (popover, &(GdkRectangle){ (int) corner.x, (int) corner.y,
                                                         (int) (in_diagram.width * self->zoom),
                                                         (int) (in_diagram.height * self->zoom) });
  gtk_popover_popup (popover);
}

gboolean
cf_canvas_is_menu_pointed (CfCanvas *self)
{
  return self->popover && g_object_get_data (G_OBJECT (self->popover), "pointed");
}

gboolean
cf_canvas_is_pointed_at (CfCanvas *self)
{
  return self->hovering || cf_canvas_is_menu_pointed (self);
}

static void
forget_pointing (gpointer popover)
{
  g_object_set_data (popover, "pointed", NULL);
  g_object_unref (popover);
}

/* A menu closes just before the item that was chosen acts. */
static void
on_menu_closed (GtkPopover *popover)
{
  g_idle_add_once (forget_pointing, g_object_ref (popover));
}

/* At `node`, which is selected, or with NULL at the pointer. */
static void
open_menu (CfCanvas *self, const CfNode *node)
{
  GMenu *menu = g_hash_table_size (self->selected_nodes) > 1 ? self->group_menu : self->card_menu;

  if (!self->editor || self->read_only)
    return;

  GtkWidget *popover =
      gtk_popover_menu_new_from_model (G_MENU_MODEL (node ? menu : self->ground_menu));
  g_object_set_data (G_OBJECT (popover), "pointed", GINT_TO_POINTER (!node && self->hovering));
  g_signal_connect (popover, "closed", G_CALLBACK (on_menu_closed), NULL);
  if (node)
    cf_canvas_pop_up (self, GTK_POPOVER (popover), node->id);
  else
    cf_canvas_pop_up_at (self, GTK_POPOVER (popover),
                         cf_rect_around (self->hovering
                                             ? cf_canvas_get_pointer (self)
                                             : cf_rect_center (cf_canvas_get_view (self)),
                                         1));
}

static gboolean
show_menu (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  CfCanvas *self = CF_CANVAS (widget);
  g_autoptr (GPtrArray) nodes = cf_canvas_list_selected (self);

  open_menu (self, nodes->len > 0 ? nodes->pdata[0] : NULL);
  return TRUE;
}

static void
on_secondary_click (CfCanvas *self, int presses, double x, double y)
{
  CfHit hit = cf_canvas_hit (self, (CfPoint){ x, y });
  const CfNode *node = hit.kind == CF_HIT_CARD || hit.kind == CF_HIT_TITLE ? hit.node : NULL;

  if (hit.kind == CF_HIT_WIRE)
    cf_canvas_select_wire (self, hit.port, FALSE);
  else if (!node || !cf_canvas_is_selected (self, node))
    cf_canvas_select_node (self, node ? node->id : NULL, FALSE);
  open_menu (self, node);
}

void
cf_canvas_init_menus (CfCanvas *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  self->card_menu = g_menu_new ();
  self->group_menu = g_menu_new ();
  self->ground_menu = g_menu_new ();
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_secondary_click), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  cf_widget_add_shortcut (self, GTK_PHASE_BUBBLE, "Menu|<Shift>F10",
                          gtk_callback_action_new (show_menu, NULL, NULL));
}
