/* Looking back: a step at a time, or by dragging. None of it touches the run. */
#include "app/window/private.h"

#include "app/widgets/common.h"
#include "engine/report.h"

static gboolean
can_rewind (CfWindow *window)
{
  CfRunner *runner = window->run.runner;
  return runner && cf_runner_get_view (runner)
         && cf_session_can_rewind (cf_runner_get_session (runner));
}

static guint64
get_moment (CfWindow *window)
{
  return cf_run_get_moment (cf_runner_get_view (window->run.runner));
}

static void
back_activated (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CfWindow *window = data;

  if (can_rewind (window) && get_moment (window) > 0)
    cf_runner_seek (window->run.runner, get_moment (window) - 1);
}

static void
forward_activated (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CfWindow *window = data;

  if (can_rewind (window))
    cf_runner_seek (window->run.runner, get_moment (window) + 1);
}

static void
present_activated (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CfWindow *window = data;

  if (can_rewind (window))
    cf_runner_seek (window->run.runner, CF_PRESENT);
}

static void
on_scrubbed (CfWindow *window, GtkRange *range)
{
  if (!window->controls.showing && can_rewind (window))
    cf_runner_seek (window->run.runner, (guint64) round (gtk_range_get_value (range)));
}

/* The slider also stops at each failure and inside each call, but the label counts steps as the run
 * bar, the history and the report do. */
static void
show_moment (CfWindow *window, const CfRun *view, const CfRun *latest)
{
  double present = (double) cf_run_get_moment (latest);
  gulong steps = cf_run_count_outer_steps (latest);
  g_autofree char *text =
      g_strdup_printf ("%'lu / %'lu", (gulong) cf_run_count_outer_steps (view), steps);
  g_autofree char *widest = g_strdup_printf ("%'lu", steps);
  GtkLabel *label = cf_controls_get (window, "moment");

  window->controls.showing = TRUE;
  gtk_adjustment_configure (gtk_range_get_adjustment (cf_controls_get (window, "timeline")),
                            (double) cf_run_get_moment (view), 0, present, 1, ceil (present / 10),
                            0);
  window->controls.showing = FALSE;
  gtk_label_set_text (label, text);
  /* So that the timeline keeps its length under the pointer. */
  gtk_label_set_width_chars (label, 2 * (int) g_utf8_strlen (widest, -1) + 3);
}

void
cf_timeline_update (CfWindow *window)
{
  CfRunner *runner = window->run.runner;
  gboolean rewinds = can_rewind (window);
  gboolean past = rewinds && cf_runner_is_in_past (runner);
  gboolean too_long = !rewinds && runner && cf_runner_get_view (runner);

  cf_window_enable (window, "step-back", rewinds && get_moment (window) > 0);
  cf_window_enable (window, "step-forward", past);
  cf_window_enable (window, "present", past);
  for (const char *const *part = CF_NAMES ("back", "timeline", "forward"); *part; part++)
    gtk_widget_set_visible (cf_controls_get (window, *part), rewinds);
  gtk_widget_set_hexpand (cf_controls_get (window, "moment"), !rewinds);
  gtk_widget_set_visible (cf_controls_get (window, "past"), past);
  cf_widget_set_style (cf_controls_get (window, "bar"), "past", past);
  if (rewinds)
    show_moment (window, cf_runner_get_view (runner),
                 cf_session_get_run (cf_runner_get_session (runner)));
  else
    gtk_label_set_text (cf_controls_get (window, "moment"),
                        too_long ? _ ("Too large to look back in") : _ ("Pause to look back"));
}

void
cf_timeline_init (CfWindow *window)
{
  static const GActionEntry actions[] = {
    { "step-back", back_activated },
    { "step-forward", forward_activated },
    { "present", present_activated },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  g_signal_connect_object (cf_controls_get (window, "timeline"), "value-changed",
                           G_CALLBACK (on_scrubbed), window, G_CONNECT_SWAPPED);
}
