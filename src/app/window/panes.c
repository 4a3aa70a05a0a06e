/* Opening and closing what is around the canvas: the palette, the inspector, the bottom panels. */
#include "app/window/private.h"

void
cf_window_show_panel (CfWindow *self, const char *name)
{
  g_action_group_change_action_state (G_ACTION_GROUP (self), "panel", g_variant_new_string (name));
}

void
cf_window_add_panel (CfWindow *self, const char *name, const char *title, GtkWidget *panel)
{
  GtkWidget *button = gtk_toggle_button_new_with_label (title);

  gtk_stack_add_named (self->panels, panel, name);
  gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))),
                           PANGO_ELLIPSIZE_END);
  gtk_widget_add_css_class (button, "flat");
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", name);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.panel");
  g_object_bind_property (panel, "visible", button, "visible", G_BINDING_SYNC_CREATE);
  gtk_box_append (self->panel_buttons, button);
}

/* Choosing the panel that is open closes it. */
static void
panel_activated (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autoptr (GVariant) shown = g_action_get_state (G_ACTION (action));
  cf_window_show_panel (self,
                        g_variant_equal (shown, name) ? "" : g_variant_get_string (name, NULL));
}

static void
panel_changed (GSimpleAction *action, GVariant *name, gpointer window)
{
  CfWindow *self = window;
  GtkWidget *panel = gtk_stack_get_child_by_name (self->panels, g_variant_get_string (name, NULL));

  g_simple_action_set_state (action, name);
  gtk_widget_set_visible (GTK_WIDGET (self->panels), panel != NULL);
  if (panel)
    gtk_stack_set_visible_child (self->panels, panel);
}

static void
add_visibility_action (CfWindow *self, const char *name, gpointer widget)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (name, widget, "visible");
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
}

void
cf_window_add_pane_actions (CfWindow *self)
{
  static const GActionEntry actions[] = {
    { "panel", panel_activated, "s", "''", panel_changed },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  add_visibility_action (self, "show-palette", self->palette);
  add_visibility_action (self, "show-inspector", self->inspector);
}
