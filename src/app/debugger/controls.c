/* Pausing, continuing and stepping. In the past, the same commands only move the view. */
#include "app/window/private.h"

#include "app/application.h"
#include "app/debugger/held-ids.h"

gpointer
cf_controls_get (CfWindow *window, const char *name)
{
  return gtk_builder_get_object (window->controls.widgets, name);
}

CfPosition
cf_controls_get_position (CfWindow *window)
{
  CfRun *view = window->run.runner ? cf_runner_get_view (window->run.runner) : NULL;

  if (!view || !cf_run_is_at_moment (view))
    return (CfPosition){ 0 };
  return cf_step_get_position (cf_run_get_current (view));
}

static gboolean
is_in_past (CfWindow *window)
{
  return window->run.runner && cf_runner_is_in_past (window->run.runner);
}

void
cf_controls_go (CfWindow *window, CfStride stride, const CfEvent *decision)
{
  CfRunner *runner = window->run.runner;
  g_autoptr (GError) error = NULL;

  if (!cf_window_is_paused (window) || !cf_rescue_amend (window))
    return;
  if (decision && !cf_runner_deliver (runner, *decision, &error))
    {
      cf_window_notify (window, error->message);
      return;
    }
  window->controls.stride = stride;
  window->controls.pausing = FALSE;
  cf_runner_go (runner, stride, window->controls.target);
}

static void
take_stride (CfWindow *window, CfStride stride)
{
  if (is_in_past (window))
    cf_runner_skim (window->run.runner, stride, window->controls.target);
  else
    cf_controls_go (window, stride, NULL);
}

static void
continue_activated (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  CF_WINDOW (window)->run.continued = TRUE;
  take_stride (window, CF_STRIDE_CONTINUE);
}

static void
over_activated (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  take_stride (window, CF_STRIDE_OVER);
}

static void
into_activated (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  take_stride (window, CF_STRIDE_INTO);
}

static void
out_activated (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  take_stride (window, CF_STRIDE_OUT);
}

static void
run_to_activated (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CfWindow *window = data;

  g_free (window->controls.target);
  window->controls.target = g_strdup (cf_canvas_get_selected_node (window->canvas)->id);
  if (window->run.active || is_in_past (window))
    take_stride (window, CF_STRIDE_TO_NODE);
  else
    cf_window_request_run (window, TRUE, CF_STRIDE_TO_NODE);
}

static void
pause_activated (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CfWindow *window = data;

  window->controls.pausing = TRUE;
  cf_stepper_ask_to_pause (cf_runner_get_stepper (window->run.runner));
  cf_window_show_run (window);
}

static void
update_actions (CfWindow *window)
{
  gboolean paused = cf_window_is_paused (window);
  gboolean can_step = paused || is_in_past (window);
  gboolean takes_breakpoints = !window->exhibit || window->controls.call_path;
  gboolean selected = !window->exhibit && cf_canvas_get_selected_node (window->canvas);

  cf_window_enable (window, "continue", paused);
  cf_window_enable (window, "pause", window->run.active && !paused && window->run.stops == 0);
  cf_window_enable (window, "step-over", can_step);
  cf_window_enable (window, "step-into", can_step);
  cf_window_enable (window, "step-out", can_step);
  cf_window_enable (window, "run-to", selected && (paused || !window->run.active));
  cf_window_enable (window, "toggle-breakpoint", takes_breakpoints);
  cf_window_enable (window, "edit-breakpoint", takes_breakpoints);
  /* Or F10 would open the main menu. */
  gtk_window_set_handle_menubar_accel (GTK_WINDOW (window), !can_step && !window->run.debugging);
}

void
cf_controls_update (CfWindow *window)
{
  gboolean driving = window->run.active && !cf_window_is_paused (window);

  cf_breakpoints_follow_view (window);
  update_actions (window);
  gtk_widget_set_visible (cf_controls_get (window, "bar"), window->run.runner != NULL);
  gtk_widget_set_visible (cf_controls_get (window, "strides"), window->run.active);
  gtk_widget_set_visible (cf_controls_get (window, "pause"), driving);
  gtk_widget_set_visible (cf_controls_get (window, "continue"), !driving);
  cf_timeline_update (window);
  cf_rescue_update (window);
}

static void
hold_ids (CfWindow *window)
{
  if (window->editor)
    cf_editor_hold_ids (window->editor, window->run.runner && !window->run.origin);
}

void
cf_controls_init (CfWindow *window)
{
  static const GActionEntry actions[] = {
    { "continue", continue_activated }, { "pause", pause_activated },
    { "step-over", over_activated },    { "step-into", into_activated },
    { "step-out", out_activated },      { "run-to", run_to_activated },
  };
  GtkBox *column = GTK_BOX (gtk_widget_get_parent (GTK_WIDGET (window->run_bar)));

  window->controls.widgets = gtk_builder_new_from_resource (CF_RESOURCE ("controls.ui"));
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  gtk_box_prepend (column, cf_controls_get (window, "banner"));
  gtk_box_append (column, cf_controls_get (window, "bar"));
  gtk_box_append (GTK_BOX (window->run_bar), cf_controls_get (window, "rescue"));
  gtk_overlay_add_overlay (GTK_OVERLAY (gtk_widget_get_parent (GTK_WIDGET (window->canvas))),
                           cf_controls_get (window, "past"));
  g_menu_append_section (cf_canvas_get_card_menu (window->canvas), NULL,
                         cf_controls_get (window, "card_menu"));
  g_signal_connect_object (window->canvas, "selection-changed", G_CALLBACK (update_actions), window,
                           G_CONNECT_SWAPPED);
  g_signal_connect (window, "runner-changed", G_CALLBACK (hold_ids), NULL);
  cf_breakpoints_init (window);
  cf_rescue_init (window);
  cf_timeline_init (window);
  cf_controls_update (window);
}

void
cf_controls_clear (CfWindow *window)
{
  CfControls *self = &window->controls;

  g_clear_object (&self->widgets);
  g_clear_pointer (&self->breakpoints, g_hash_table_unref);
  g_clear_pointer (&self->inner_breakpoints, g_hash_table_unref);
  g_clear_pointer (&self->call_path, g_free);
  g_clear_pointer (&self->target, g_free);
  g_clear_pointer (&self->exhibit_xml, g_free);
}
