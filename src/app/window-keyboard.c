/* Moving between the parts of the window with no pointer, and keys that are easily overshot. */
#include "app/canvas/outline.h"
#include "app/window-private.h"

#define OUTLINE_SHARE 0.45 /* of the height */

/* The outline is a long list, so it opens taller than the other panels. */
static void
raise_divider (GtkWidget *outline)
{
  GtkWidget *paned = gtk_widget_get_ancestor (outline, GTK_TYPE_PANED);
  int position = (int) (gtk_widget_get_height (paned) * (1 - OUTLINE_SHARE));
  gboolean is_placed = FALSE;

  g_object_get (paned, "position-set", &is_placed, NULL);
  if (position > 0 && (!is_placed || gtk_paned_get_position (GTK_PANED (paned)) > position))
    gtk_paned_set_position (GTK_PANED (paned), position);
}

static void
outline_activated (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  CfWindow *self = window;

  if (self->workspace)
    return;
  cf_window_show_panel (self, "outline");
  cf_outline_view_focus (CF_OUTLINE_VIEW (gtk_stack_get_child_by_name (self->panels, "outline")));
}

static void
problems_activated (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  CfWindow *self = window;

  cf_window_show_panel (self, "problems");
  cf_message_list_focus (self->problems);
}

static gboolean
focus_canvas (GtkWidget *widget, GVariant *arguments, gpointer window)
{
  return gtk_widget_grab_focus (GTK_WIDGET (CF_WINDOW (window)->canvas));
}

/* Closed from a submenu, a menu keeps the focus out of sight, where no shortcut works. */
static void
on_menu_hidden (CfWindow *self, GtkWidget *menu)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  if (focus && gtk_widget_is_ancestor (focus, menu))
    gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}

/* F5 both continues and runs, and a real run ignores breakpoints and marks. */
static gboolean
catch_spare_continue (GtkWidget *widget, GVariant *arguments, gpointer window)
{
  CfWindow *self = window;

  if (self->run.active || !self->run.continued)
    return FALSE;
  self->run.continued = FALSE;
  cf_window_notify (self,
                    _ ("Debugging has ended. Ctrl+F5 debugs again, and F5 starts a real run"));
  return TRUE;
}

static void
add_key (CfWindow *self, gpointer widget, GtkPropagationPhase phase, guint key,
         GtkShortcutFunc pressed)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_event_controller_set_propagation_phase (keys, phase);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (key, 0),
                        gtk_callback_action_new (pressed, self, NULL)));
  gtk_widget_add_controller (widget, keys);
}

/* The controller that is added last comes first, and this must beat the application's F5. */
static void
on_realize (CfWindow *self)
{
  add_key (self, self, GTK_PHASE_CAPTURE, GDK_KEY_F5, catch_spare_continue);
}

void
cf_window_add_keyboard (CfWindow *self)
{
  static const GActionEntry actions[] = {
    { "outline", outline_activated },
    { "problems", problems_activated },
  };
  GtkWidget *outline = cf_outline_view_new (self->canvas);

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  cf_window_add_panel (self, "outline", _ ("Outline"), outline);
  g_signal_connect (outline, "map", G_CALLBACK (raise_divider), NULL);
  g_signal_connect_object (self->canvas, "node-added", G_CALLBACK (cf_inspector_begin),
                           self->inspector, G_CONNECT_SWAPPED);
  add_key (self, self->panels, GTK_PHASE_BUBBLE, GDK_KEY_Escape, focus_canvas);
  add_key (self, self->inspector, GTK_PHASE_BUBBLE, GDK_KEY_Escape, focus_canvas);
  g_signal_connect_object (gtk_menu_button_get_popover (self->menu_button), "closed",
                           G_CALLBACK (on_menu_hidden), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect (self, "realize", G_CALLBACK (on_realize), NULL);
}
