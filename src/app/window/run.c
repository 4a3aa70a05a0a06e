/* Running the workflow, and handing what the run reports to the widgets that show it. */
#include "app/problems.h"
#include "app/secrets/keeper.h"
#include "app/widgets/question.h"
#include "app/window/private.h"

#define STOP_PAUSE_MS 1000 /* longer than any double click */

static void stop (CfWindow *self);

gboolean
cf_window_is_paused (CfWindow *self)
{
  return self->run.runner && cf_runner_get_state (self->run.runner) == CF_RUNNER_PAUSED;
}

static void
update_commands (CfWindow *self)
{
  CfWindowRun *run = &self->run;

  cf_window_enable (self, "run", !run->active && !run->origin);
  cf_window_enable (self, "debug", (!run->active || cf_window_is_paused (self)) && !run->origin);
  cf_window_enable (self, "environment", !run->active);
  cf_window_enable (self, "environments", !run->active);
  cf_window_enable (self, "secrets", !run->active);
  cf_window_enable (self, "stop", run->active && run->stops < 2 && !self->stop_pause);
  cf_window_enable (self, "clear-run", !run->active);
  /* Nor may the second half of a double click fall on Run. */
  gtk_stack_set_visible_child_name (self->run_buttons,
                                    run->active || self->stop_pause ? "stop" : "run");
  adw_button_content_set_label (self->stop_content, run->stops > 0 && !self->stop_pause
                                                        ? _ ("Abandon Clean-Up…")
                                                        : _ ("Stop"));
}

static const char *
describe_activity (CfWindow *self)
{
  if (self->run.stops > 1)
    return _ ("Abandoning the clean-up…");
  if (self->closing)
    return _ ("The window will close once the Finally blocks have run.");
  if (self->run.stops > 0)
    return _ ("The Finally blocks are running.");
  if (self->controls.pausing)
    return _ ("Pausing once the step at work has ended.");
  return NULL;
}

static void
show_progress (CfWindow *self, CfPicture *picture)
{
  CfStride stride = self->controls.stride;

  cf_run_bar_show_progress (self->run_bar, picture, self->run.stops > 0, describe_activity (self));
  /* Progress is the outermost workflow's, and a step inside a call should not flash to that. */
  if (self->controls.in_call && (stride == CF_STRIDE_INTO || stride == CF_STRIDE_OVER))
    return;
  cf_exhibit_update (self);
  cf_canvas_set_picture (self->canvas, picture);
}

static void
show_view (CfWindow *self, CfPicture *picture)
{
  cf_exhibit_update (self);
  cf_canvas_set_picture (self->canvas, picture);
  cf_inspector_set_runner (self->inspector, self->run.runner);
  if (!picture)
    gtk_widget_hide (GTK_WIDGET (self->run_bar));
  else if (picture->status == CF_STATUS_RUNNING)
    cf_pause_show (self);
  else
    cf_run_bar_show_outcome (self->run_bar, picture);
}

void
cf_window_show_run (CfWindow *self)
{
  CfRunner *runner = self->run.runner;
  CfRunnerState state = runner ? cf_runner_get_state (runner) : CF_RUNNER_OVER;

  self->run.active = state != CF_RUNNER_OVER;
  cf_canvas_set_decor (self->canvas, CF_POSITION_LAYER, NULL);
  cf_canvas_follow (self->canvas, NULL, 0);
  if (state == CF_RUNNER_DRIVING)
    show_progress (self, cf_runner_get_picture (runner));
  else
    show_view (self, runner ? cf_runner_get_picture (runner) : NULL);
  update_commands (self);
  cf_controls_update (self);
}

static void
clear_record (CfWindowRun *run)
{
  g_clear_object (&run->runner);
  g_free (run->origin);
  g_free (run->xml);
  g_free (run->path);
  *run = (CfWindowRun){ NULL };
}

static void
on_finished (CfWindow *self)
{
  g_autoptr (CfRunner) next = g_steal_pointer (&self->next.runner);
  g_autofree char *origin = g_steal_pointer (&self->next.origin);
  gboolean closing = self->closing;
  gboolean restarting = self->restarting;

  self->closing = self->restarting = FALSE;
  if (self->abandon_question)
    gtk_window_close (self->abandon_question);
  if (closing)
    cf_window_close (self);
  else if (next)
    cf_window_show_runner (self, next, origin);
  else if (restarting)
    cf_window_begin_run (self, self->wants_debugging);
}

void
cf_window_drop_run (CfWindow *self)
{
  g_autoptr (CfRunner) runner = g_steal_pointer (&self->run.runner);

  clear_record (&self->run);
  clear_record (&self->next);
  if (!runner)
    return;
  g_signal_handlers_disconnect_by_data (runner, self);
  g_signal_emit_by_name (self, "runner-changed");
}

static void
clear_run (CfWindow *self)
{
  cf_window_drop_run (self);
  cf_window_show_run (self);
}

static void
adopt (CfWindow *self, CfRunner *runner, const char *origin)
{
  cf_window_drop_run (self);
  g_clear_handle_id (&self->stop_pause, g_source_remove);
  self->run = (CfWindowRun){ .runner = g_object_ref (runner),
                             .active = cf_runner_get_state (runner) != CF_RUNNER_OVER,
                             .origin = g_strdup (origin) };
  self->controls.edited = self->controls.pausing = FALSE;
  self->controls.stride = CF_STRIDE_CONTINUE;
  if (origin)
    {
      const CfRecording *recording = cf_session_get_recording (cf_runner_get_session (runner));
      self->run.xml = cf_recording_dup_latest_xml (recording);
      self->run.path = g_strdup (recording->path);
    }
  g_signal_connect_object (runner, "progress", G_CALLBACK (cf_window_show_run), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (runner, "moved", G_CALLBACK (cf_window_show_run), self,
                           G_CONNECT_SWAPPED);
  /* Last, as it may put another runner in this one's place. */
  g_signal_connect_object (runner, "finished", G_CALLBACK (on_finished), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_emit_by_name (self, "runner-changed");
}

gboolean
cf_window_show_runner (CfWindow *self, CfRunner *runner, const char *origin)
{
  if (cf_window_is_paused (self))
    {
      self->next = (CfWindowRun){ .runner = runner ? g_object_ref (runner) : NULL,
                                  .origin = g_strdup (origin) };
      stop (self);
      return TRUE;
    }
  if (self->run.active)
    {
      cf_window_notify (self, _ ("Stop the run first, or wait for it to end"));
      return FALSE;
    }
  if (!runner)
    {
      clear_run (self);
      return TRUE;
    }

  adopt (self, runner, origin);
  /* A seek also brings the log of a run that was opened. */
  if (cf_runner_get_view (runner))
    cf_runner_seek (runner, cf_run_get_moment (cf_runner_get_view (runner)));
  else
    cf_window_show_run (self);
  return TRUE;
}

static void
start (CfWindow *self, const CfSecrets *secrets)
{
  const CfWorkflow *workflow = cf_editor_get_workflow (self->editor);
  CfRunnerOptions options = {
    workflow->input, cf_secret_keeper_get_environment (cf_secret_keeper_get (self->editor)), secrets
  };
  g_autoptr (GError) error = NULL;

  g_signal_emit_by_name (self, "run-preparing", &options, self->wants_debugging);
  g_autoptr (CfRunner) runner = cf_runner_new (workflow, options, &error);
  if (!runner)
    {
      cf_window_alert (self, _ ("Could Not Start the Run"), error->message);
      return;
    }
  g_signal_emit_by_name (self, "run-made", runner);
  adopt (self, runner, NULL);
  self->run.debugging = self->wants_debugging;
  cf_breakpoints_arm (self);
  cf_controls_go (self, self->first_stride, NULL);
  cf_window_show_run (self);
}

static void
end_pause (gpointer window)
{
  CF_WINDOW (window)->stop_pause = 0;
  update_commands (window);
}

gboolean
cf_window_check_problems (CfWindow *self)
{
  if (cf_problems_check (self->editor, NULL))
    return TRUE;
  cf_window_show_panel (self, "problems");
  cf_window_notify (self, _ ("Fix the errors in the list, then run again"));
  return FALSE;
}

static void
begin_again (gpointer self)
{
  cf_window_begin_run (self, CF_WINDOW (self)->wants_debugging);
}

void
cf_window_begin_run (CfWindow *self, gboolean debugging)
{
  self->wants_debugging = debugging;
  if (self->run.active)
    {
      self->restarting = cf_window_is_paused (self);
      if (self->restarting)
        stop (self);
      return;
    }
  /* Even if no run begins, the last one must not pass for this one. */
  clear_run (self);
  if (cf_window_put_off (self, CF_COMMAND_RUN))
    return;
  if (cf_window_check_problems (self) && cf_window_may_run (self, begin_again, self))
    cf_window_fetch_secrets (self, start);
}

void
cf_window_request_run (CfWindow *self, gboolean debugging, CfStride first_stride)
{
  gboolean held = FALSE;

  self->first_stride = first_stride;
  g_signal_emit_by_name (self, "run-requested", debugging, &held);
  if (!held)
    cf_window_begin_run (self, debugging);
}

static void
run_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cf_window_request_run (self, g_str_equal (g_action_get_name (G_ACTION (action)), "debug"),
                         CF_STRIDE_CONTINUE);
}

static void
stop (CfWindow *self)
{
  if (self->run.stops++ == 0)
    self->stop_pause = g_timeout_add_once (STOP_PAUSE_MS, end_pause, self);
  cf_runner_stop (self->run.runner);
  cf_window_show_run (self);
}

static void
on_abandon_answered (CfWindow *self, const char *response)
{
  g_clear_weak_pointer (&self->abandon_question);
  if (self->run.active && g_str_equal (response, "abandon"))
    stop (self);
}

static void
ask_to_abandon (CfWindow *self)
{
  AdwMessageDialog *dialog = cf_question_new_with_cancel (
      self, _ ("Abandon the Clean-Up?"),
      _ ("The Finally blocks will not finish, so what they would release "
         "or record stays as it is."),
      G_CALLBACK (on_abandon_answered));

  adw_message_dialog_set_response_label (dialog, "close", _ ("Keep _Waiting"));
  adw_message_dialog_add_response (dialog, "abandon", _ ("_Abandon"));
  adw_message_dialog_set_response_appearance (dialog, "abandon", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "close");
  g_set_weak_pointer (&self->abandon_question, GTK_WINDOW (dialog));
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
stop_activated (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  CfWindow *self = window;

  if (self->run.stops == 0)
    stop (self);
  else if (!self->abandon_question)
    ask_to_abandon (self);
}

static void
clear_run_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  clear_run (self);
}

void
cf_window_close_after_run (CfWindow *self)
{
  self->closing = TRUE;
  if (self->run.stops == 0)
    stop (self);
  else
    cf_window_show_run (self);
}

void
cf_window_add_run_actions (CfWindow *self)
{
  static const GActionEntry actions[] = {
    { "run", run_activated },
    { "debug", run_activated },
    { "stop", stop_activated },
    { "clear-run", clear_run_activated },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  update_commands (self);
}
