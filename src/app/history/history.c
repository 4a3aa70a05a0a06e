/* The window's commands for recorded runs, and their buttons in the run bar. */
#include "app/history/browser.h"
#include "app/history/parts.h"
#include "engine/report.h"

static CfRun *
get_run (CfWindow *self)
{
  return cf_session_get_run (cf_runner_get_session (self->run.runner));
}

static void
update_commands (CfWindow *self)
{
  CfRunner *runner = self->run.runner;
  gboolean may_go_on =
      runner && cf_runner_get_state (runner) == CF_RUNNER_OVER && cf_runner_is_stored (runner);
  CfStatus status = may_go_on ? cf_run_get_status (get_run (self)) : CF_STATUS_SUCCEEDED;

  cf_window_enable (self, "continue-failed", status == CF_STATUS_FAILED);
  cf_window_enable (self, "resume-interrupted",
                    status == CF_STATUS_RUNNING && !cf_runner_get_recording (runner)->is_marked);
}

static void
on_runner_changed (CfWindow *self)
{
  if (self->run.runner)
    g_signal_connect_object (self->run.runner, "moved", G_CALLBACK (update_commands), self,
                             G_CONNECT_SWAPPED);
  update_commands (self);
}

static char *
dup_execution_id (CfWindow *self)
{
  return cf_value_dup_text (cf_run_get_id (get_run (self)));
}

static void
continue_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (cf_window_put_off (self, CF_COMMAND_CONTINUE))
    return;

  g_autofree char *id = dup_execution_id (self);
  cf_window_ask_to_continue (self, id);
}

static void
resume_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *id = dup_execution_id (self);
  cf_window_ask_to_resume (self, id);
}

static void
history_activated (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  CfWindow *self = window;
  const CfWorkflow *workflow = cf_editor_get_workflow (self->editor);
  const char *key = workflow->id ? workflow->id : workflow->path;
  GtkWindow *browser = cf_history_browser_new (GTK_WINDOW (self), self->workspace ? NULL : key);

  g_signal_connect_object (browser, "chosen", G_CALLBACK (cf_window_open_stored_run), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (browser);
}

static void
add_button (CfWindow *self, const char *action, const char *label, const char *tooltip)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "tooltip-text", tooltip,
                                    "valign", GTK_ALIGN_CENTER, NULL);
  g_autofree char *name = g_strconcat ("win.", action, NULL);

  gtk_widget_add_css_class (button, "go-on");
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), name);
  g_object_bind_property (g_action_map_lookup_action (G_ACTION_MAP (self), action), "enabled",
                          button, "visible", G_BINDING_SYNC_CREATE);
  cf_run_bar_add_button (self->run_bar, button);
}

void
cf_window_add_history (CfWindow *self)
{
  static const GActionEntry actions[] = {
    { "history", history_activated },
    { "continue-failed", continue_activated },
    { "resume-interrupted", resume_activated },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  update_commands (self);
  add_button (self, "continue-failed", _ ("Continue from Failure…"),
              _ ("After a Fix, Go On from the Failed Task"));
  add_button (self, "resume-interrupted", _ ("Resume…"), _ ("Go On from Where It Was Interrupted"));
  g_signal_connect (self, "run-made", G_CALLBACK (cf_window_record_if_possible), NULL);
  g_signal_connect (self, "runner-changed", G_CALLBACK (on_runner_changed), NULL);
}
