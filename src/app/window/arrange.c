/* The commands that put a diagram in order and find things in it. */
#include "app/canvas/find-bar.h"
#include "app/canvas/minimap.h"
#include "app/window/private.h"
#include "scene/edit/tidy.h"
#include "scene/fold.h"

static const CfNesting *
get_nesting (CfWindow *self)
{
  return cf_scene_get_nesting (cf_canvas_get_scene (self->canvas));
}

static void
tidy_activated (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  CfWindow *self = window;

  cf_tidy_up (self->editor);
  cf_canvas_zoom_to_fit (self->canvas);
}

static void
line_up_activated (GSimpleAction *action, GVariant *name, gpointer window)
{
  static const char *const names[] = {
    [CF_LINE_UP_LEFT] = "left",     [CF_LINE_UP_RIGHT] = "right",   [CF_LINE_UP_TOP] = "top",
    [CF_LINE_UP_BOTTOM] = "bottom", [CF_LINE_UP_ACROSS] = "across", [CF_LINE_UP_DOWN] = "down",
  };
  CfWindow *self = window;
  g_auto (GStrv) ids = cf_canvas_dup_selection (self->canvas);

  for (guint how = 0; how < G_N_ELEMENTS (names); how++)
    if (g_str_equal (names[how], g_variant_get_string (name, NULL)))
      cf_line_up (self->editor, (const char *const *) ids, how);
}

static void
collapse_activated (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  CfWindow *self = window;
  const CfBox *frame =
      cf_nesting_find_frame (get_nesting (self), cf_canvas_get_selected_node (self->canvas));

  if (frame)
    cf_canvas_toggle_frame (self->canvas, frame);
  else
    cf_window_notify (self, _ ("Select a Try, a Loop or a Parallel, or a step inside one."));
}

static void
find_activated (GSimpleAction *action, GVariant *parameter, gpointer bar)
{
  cf_find_bar_open (bar);
}

static void
find_next_activated (GSimpleAction *action, GVariant *parameter, gpointer bar)
{
  cf_find_bar_step (bar, 1);
}

static void
find_previous_activated (GSimpleAction *action, GVariant *parameter, gpointer bar)
{
  cf_find_bar_step (bar, -1);
}

static void
update_actions (CfWindow *self)
{
  g_auto (GStrv) ids = cf_canvas_dup_selection (self->canvas);
  guint count = self->exhibit ? 0 : g_strv_length (ids);

  cf_window_enable (self, "tidy", !self->exhibit);
  cf_window_enable (self, "line-up", count > 1);
  cf_window_enable (self, "collapse", count == 1);
}

void
cf_window_add_arranging (CfWindow *self)
{
  static const GActionEntry actions[] = {
    { "tidy", tidy_activated },
    { "line-up", line_up_activated, "s" },
    { "collapse", collapse_activated },
  };
  static const GActionEntry find_actions[] = {
    { "find", find_activated },
    { "find-next", find_next_activated },
    { "find-previous", find_previous_activated },
  };
  GtkOverlay *overlay =
      GTK_OVERLAY (gtk_widget_get_ancestor (GTK_WIDGET (self->canvas), GTK_TYPE_OVERLAY));

  self->minimap = cf_minimap_add (overlay, self->canvas);
  GtkWidget *bar = cf_find_bar_new (self->canvas);
  g_autoptr (GPropertyAction) show =
      g_property_action_new ("show-minimap", self->minimap, "visible");
  g_autoptr (GMenu) section = g_menu_new ();

  gtk_overlay_add_overlay (overlay, bar);
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (show));
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_action_map_add_action_entries (G_ACTION_MAP (self), find_actions, G_N_ELEMENTS (find_actions),
                                   bar);
  g_menu_append (section, _ ("Collapse or Expand Frame"), "win.collapse");
  g_menu_append_section (cf_canvas_get_card_menu (self->canvas), NULL, G_MENU_MODEL (section));
  g_signal_connect_object (self->canvas, "selection-changed", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "diagram-changed", G_CALLBACK (update_actions), NULL);
  update_actions (self);
}
