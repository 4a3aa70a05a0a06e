/* Brings a recorded run into a window, from the history or from a file. */
#include "app/history/parts.h"
#include "app/secrets/keeper.h"
#include "debug/history/run-file.h"
#include "model/secret-names.h"
#include "nodes/registry.h"

CfStoredRun *
cf_stored_run_new (const char *id)
{
  CfStoredRun *self = g_new0 (CfStoredRun, 1);

  self->id = g_strdup (id);
  return self;
}

void
cf_stored_run_free (gpointer data)
{
  CfStoredRun *self = data;

  g_free (self->id);
  g_clear_pointer (&self->past, cf_past_run_free);
  g_clear_object (&self->runner);
  g_free (self);
}

const CfRecording *
cf_runner_get_recording (CfRunner *runner)
{
  return cf_session_get_recording (cf_runner_get_session (runner));
}

static gboolean
replay (CfStoredRun *self, CfRecording *recording, GError **error)
{
  if (recording)
    self->runner = cf_runner_open (recording, (CfRunnerOptions){ 0 }, error);
  return self->runner != NULL;
}

gboolean
cf_stored_run_load (gpointer data, GError **error)
{
  CfStoredRun *self = data;

  g_clear_pointer (&self->past, cf_past_run_free);
  g_clear_object (&self->runner);
  self->past = cf_history_find (self->id, error);
  if (!self->past
      || !replay (self, cf_history_load (self->id, cf_nodes_get_registry (), error), error))
    return FALSE;
  cf_runner_set_stored (self->runner);
  return TRUE;
}

gboolean
cf_stored_run_fetch_secrets (CfStoredRun *self, const CfWorkflow *workflow, GError **error)
{
  const char *environment = cf_runner_get_recording (self->runner)->environment;
  g_auto (GStrv) names = cf_workflow_list_secrets (workflow, environment);
  g_autoptr (CfSecrets) secrets = cf_secrets_new ();

  if (!cf_secrets_fetch (secrets, environment, (const char *const *) names, TRUE, error))
    return FALSE;
  cf_host_add_secrets (cf_session_get_host (cf_runner_get_session (self->runner)), secrets);
  return TRUE;
}

gboolean
cf_stored_run_load_to_go_on (CfStoredRun *self, GError **error)
{
  if (!cf_stored_run_load (self, error))
    return FALSE;

  const CfRecording *recording = cf_runner_get_recording (self->runner);
  g_autoptr (CfWorkflow) workflow = cf_recording_load_workflow (recording, error);

  /* Loading does not unlock the keyring, but fetching may, and then a second try can succeed. */
  if (!workflow || !cf_stored_run_fetch_secrets (self, workflow, error)
      || (recording->dead_end && !cf_stored_run_load (self, error)))
    return FALSE;

  const char *dead_end = cf_runner_get_recording (self->runner)->dead_end;
  if (dead_end)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, dead_end);
  return dead_end == NULL;
}

static gboolean
show (CfWindow *self, CfRunner *runner, const char *origin)
{
  cf_window_leave_welcome (self);
  return cf_window_show_runner (self, runner, origin);
}

/* The banner has little room, so it leaves out what the window's title says. */
static char *
describe_origin (CfWindow *self, const CfStoredRun *run)
{
  const char *path = cf_editor_get_workflow (self->editor)->path;
  const char *environment = cf_runner_get_recording (run->runner)->environment;
  g_autofree char *time = cf_describe_time (run->past->started);
  g_autofree char *name = path && g_strcmp0 (path, run->past->path) == 0
                              ? g_strdup_printf (_ ("Run of %s"), time)
                              : cf_past_run_describe (run->past);
  GString *text = g_string_new (name);

  if (environment)
    g_string_append_printf (text, " · %s", environment);
  if (g_str_equal (run->past->status, "running"))
    g_string_append_printf (text, " · %s", _ ("still running"));
  return g_string_free (text, FALSE);
}

static void
on_loaded (gpointer window, gpointer data, const GError *error)
{
  const CfStoredRun *run = data;

  if (error)
    {
      cf_window_alert (window, _ ("Could Not Open the Run"), error->message);
      return;
    }

  g_autofree char *origin = describe_origin (window, run);
  show (window, run->runner, origin);
}

void
cf_window_open_stored_run (CfWindow *self, const char *id)
{
  static const CfErrandType opening = { cf_stored_run_load, on_loaded, cf_stored_run_free };
  cf_errand_start (&opening, self, cf_stored_run_new (id));
}

/* For these two, the run's `id` is the path of its file. */
static gboolean
load_file (gpointer data, GError **error)
{
  CfStoredRun *run = data;
  return replay (run, cf_run_file_load (run->id, cf_nodes_get_registry (), error), error);
}

static void
on_file_loaded (gpointer window, gpointer data, const GError *error)
{
  const CfStoredRun *run = data;

  if (error)
    {
      cf_window_alert (window, _ ("Could Not Open the Run"), error->message);
      return;
    }

  g_autofree char *name = g_filename_display_basename (run->id);
  g_autofree char *origin = g_strdup_printf (_ ("Exported run “%s”"), name);
  CfWindow *vacant = cf_window_find_vacant (window);

  show (vacant, run->runner, origin);
  gtk_window_present (GTK_WINDOW (vacant));
}

void
cf_window_open_run_file (CfWindow *self, const char *path)
{
  static const CfErrandType opening = { load_file, on_file_loaded, cf_stored_run_free,
                                        .independent = TRUE };
  cf_errand_start (&opening, self, cf_stored_run_new (path));
}

static gboolean
record (CfWindow *self, CfRunner *runner, CfRevival how, GError **error)
{
  /* To record an interrupted run is to claim it, without which two programs could resume it. */
  if (how.moment == CF_PRESENT)
    return cf_window_record (self, runner, error);
  cf_window_record_if_possible (self, runner);
  return TRUE;
}

/* The selector is left alone, so that the next Run does not follow this one there. */
static void
name_environment (CfWindow *self, const char *name)
{
  if (g_strcmp0 (name, cf_secret_keeper_get_environment (cf_secret_keeper_get (self->editor))) == 0)
    return;

  g_autofree char *text =
      g_strdup_printf (_ ("This run goes on in the environment “%s”"), name ? name : _ ("Default"));
  cf_window_notify (self, text);
}

/* Going on from an earlier moment makes a new run, which must not pass for the old one. */
static char *
describe_revival (CfWindow *self, const CfStoredRun *run, CfRevival how)
{
  g_autofree char *origin = describe_origin (self, run);

  return how.moment == CF_PRESENT ? g_steal_pointer (&origin)
                                  : g_strdup_printf ("%s · %s", origin, _ ("continued"));
}

gboolean
cf_window_revive (CfWindow *self, const CfStoredRun *run, CfRevival how, const char *heading)
{
  g_autofree char *origin = how.on_document ? NULL : describe_revival (self, run, how);
  g_autoptr (GError) error = NULL;

  if (self->run.active)
    {
      cf_window_alert (self, heading,
                       _ ("Another run is under way in this window. Stop it first, "
                          "or wait for it to end."));
      return FALSE;
    }
  if (record (self, run->runner, how, &error) && show (self, run->runner, origin)
      && cf_runner_revive (run->runner, how.moment, how.repeat, &error))
    {
      name_environment (self, cf_runner_get_recording (run->runner)->environment);
      return TRUE;
    }

  cf_runner_stop_recording (run->runner);
  if (error)
    cf_window_alert (self, heading, error->message);
  return FALSE;
}
