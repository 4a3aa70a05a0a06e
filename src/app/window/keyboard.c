/* Moving between the parts of the window with no pointer, and keys that are easily overshot. */
#include "app/canvas/outline/outline.h"
#include "app/window/private.h"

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

static gboolean
focus_name (GtkWidget *widget, GVariant *arguments, gpointer window)
{
  CfWindow *self = window;

  if (self->exhibit || !cf_canvas_get_selected_node (self->canvas))
    return FALSE;
  focus_canvas (widget, arguments, window);
  gtk_widget_show (GTK_WIDGET (self->inspector));
  cf_inspector_edit (self->inspector);
  return TRUE;
}

/* A menu takes an underlined letter either with Alt or without, so it is told which is coming. */
static gboolean
on_menu_key (GtkWidget *menu, guint key, guint code, GdkModifierType state)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (menu);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_SHORTCUT_CONTROLLER (controller))
        gtk_shortcut_controller_set_mnemonics_modifiers (GTK_SHORTCUT_CONTROLLER (controller),
                                                         state & GDK_ALT_MASK);
    }
  return GDK_EVENT_PROPAGATE;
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

static gboolean
is_command (CfWindow *self, GdkEvent *event)
{
  if (gdk_event_get_event_type (event) != GDK_KEY_PRESS)
    return gdk_event_get_event_type (event) == GDK_BUTTON_PRESS
           || gdk_event_get_event_type (event) == GDK_TOUCH_BEGIN;

  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (self));
  g_autofree char *keys = gtk_accelerator_name (gdk_key_event_get_keyval (event),
                                                gdk_event_get_modifier_state (event)
                                                    & gtk_accelerator_get_default_mod_mask ());
  g_auto (GStrv) actions = application && gtk_accelerator_parse (keys, NULL, NULL)
                               ? gtk_application_get_actions_for_accel (application, keys)
                               : NULL;
  return actions && actions[0];
}

/* An id follows its name before a click or a command can take hold of the old one. */
static gboolean
commit_typing (CfWindow *self, GdkEvent *event)
{
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->inspector)) && is_command (self, event))
    cf_inspector_commit (self->inspector);
  return GDK_EVENT_PROPAGATE;
}

/* The controller that is added last comes first, and these must beat the application's keys. */
static void
on_realize (CfWindow *self)
{
  GtkEventController *events = gtk_event_controller_legacy_new ();

  cf_widget_add_shortcut (self, GTK_PHASE_CAPTURE, "F5",
                          gtk_callback_action_new (catch_spare_continue, self, NULL));
  gtk_event_controller_set_propagation_phase (events, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (events, "event", G_CALLBACK (commit_typing), self);
  gtk_widget_add_controller (GTK_WIDGET (self), events);
}

void
cf_window_add_keyboard (CfWindow *self)
{
  static const GActionEntry actions[] = {
    { "outline", outline_activated },
    { "problems", problems_activated },
  };
  GtkWidget *outline = cf_outline_view_new (self->canvas);
  GtkWidget *menu = GTK_WIDGET (gtk_menu_button_get_popover (self->menu_button));

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  cf_window_add_panel (self, "outline", _ ("Outline"), outline);
  g_signal_connect (outline, "map", G_CALLBACK (raise_divider), NULL);
  g_signal_connect_object (self->canvas, "node-added", G_CALLBACK (cf_inspector_begin),
                           self->inspector, G_CONNECT_SWAPPED);
  cf_widget_add_shortcut (self->panels, GTK_PHASE_BUBBLE, "Escape",
                          gtk_callback_action_new (focus_canvas, self, NULL));
  cf_widget_add_shortcut (self->inspector, GTK_PHASE_BUBBLE, "Escape",
                          gtk_callback_action_new (focus_canvas, self, NULL));
  cf_widget_add_shortcut (self, GTK_PHASE_BUBBLE, "F2",
                          gtk_callback_action_new (focus_name, self, NULL));
  cf_widget_watch_keys (menu, GTK_PHASE_CAPTURE, G_CALLBACK (on_menu_key), menu);
  g_signal_connect_object (menu, "closed", G_CALLBACK (on_menu_hidden), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect (self, "realize", G_CALLBACK (on_realize), NULL);
}
