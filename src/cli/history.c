#include "cli/command.h"

#include "cli/console.h"
#include "cli/load.h"
#include "debug/history/history.h"
#include "debug/history/run-file.h"
#include "engine/report.h"
#include "nodes/registry.h"
#include "value/time.h"

static char *workflow;
static char *status;
static char *failed_task;
static gboolean handled;
static int limit;
static char *output;
static gboolean as_json;
static gboolean trace;

static CfValue
describe (const CfPastRun *run)
{
  return CF_OBJECT (
      { CF_LITERAL ("executionId"), cf_string_new (run->execution_id, -1) },
      { CF_LITERAL ("workflowId"), cf_string_new (run->workflow_id, -1) },
      { CF_LITERAL ("status"), cf_string_new (run->status, -1) },
      { CF_LITERAL ("started"), cf_timestamp_new (run->started) },
      { CF_LITERAL ("ended"), run->ended != 0 ? cf_timestamp_new (run->ended) : CF_NULL },
      { CF_LITERAL ("workflowName"), cf_string_new (run->workflow_name, -1) },
      { CF_LITERAL ("file"), cf_string_new (run->path, -1) },
      { CF_LITERAL ("steps"), CF_NUMBER (run->steps) },
      { CF_LITERAL ("handledErrors"), CF_NUMBER (run->handled) },
      { CF_LITERAL ("failedTaskId"), cf_string_new (run->failed_task_id, -1) },
      { CF_LITERAL ("failedTaskName"), cf_string_new (run->failed_task_name, -1) },
      { CF_LITERAL ("exceptionMessage"), cf_string_new (run->message, -1) },
      { CF_LITERAL ("marked"), CF_BOOLEAN (run->is_marked) },
      { CF_LITERAL ("whole"), CF_BOOLEAN (run->is_whole) },
      { CF_LITERAL ("resumable"), CF_BOOLEAN (run->can_resume) });
}

static void
print_line (const CfPastRun *run)
{
  g_auto (CfValue) stamp = cf_timestamp_new (run->started);
  g_autofree char *started = cf_value_dup_text (stamp);

  cf_print (stdout, "%s  %s  %-11s  %s", run->execution_id, started, run->status,
            run->workflow_id != NULL ? run->workflow_id : "");
  if (run->failed_task_name != NULL)
    cf_print (stdout, _ (", at “%s”"), run->failed_task_name);
  if (run->handled > 0)
    cf_print (stdout, _ (", %lu handled"), (gulong) run->handled);
  cf_print (stdout, "%s%s\n", run->is_marked ? _ (", with marks") : "",
            run->is_whole ? "" : _ (", recorded in part"));
}

static int
list (void)
{
  const char *const *statuses =
      CF_NAMES ("running", "interrupted", "succeeded", "failed", "cancelled", "timed_out");
  g_autofree char *choices = g_strjoinv (", ", (GStrv) statuses);
  if (status != NULL && !g_strv_contains (statuses, status))
    return cf_complain (_ ("--status must be one of: %s."), choices);
  if (limit < 0)
    return cf_complain (_ ("--limit cannot be negative."));

  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) runs = cf_history_list (
      (CfHistoryFilter){ NULL, workflow, status, failed_task, handled, limit }, &error);
  if (runs == NULL)
    return cf_complain ("%s", error->message);

  CfValue described = cf_list_new (0);
  for (guint i = 0; i < runs->len; i++)
    if (as_json)
      cf_list_append (&described, describe (runs->pdata[i]));
    else
      print_line (runs->pdata[i]);

  g_auto (CfValue) all = CF_OBJECT ({ CF_LITERAL ("runs"), described });
  if (as_json)
    cf_print_json (all);
  else if (runs->len == 0)
    cf_print (stdout, "%s\n", _ ("No runs. “catchflow run --record” records one."));
  return CF_EXIT_SUCCEEDED;
}

static void
gather_log (const char *level, const char *node, const char *message, guint64 moment, gpointer log)
{
  g_string_append_printf (log, "[%s] %s: %s\n", level, node, message);
}

static void
print_story (const CfPastRun *past, CfRun *run, const GString *log)
{
  g_autofree char *hidden = cf_redactor_hide_text (cf_run_get_redactor (run), log->str);
  g_autoptr (GPtrArray) busy = cf_run_list_busy (run);

  if (past != NULL)
    print_line (past);
  cf_print (stdout, "%s", hidden);
  if (cf_run_get_status (run) != CF_STATUS_RUNNING)
    cf_console_report (run, FALSE);
  for (guint i = 0; i < busy->len; i++)
    {
      g_autofree char *name = cf_value_dup_text (((const CfOp *) busy->pdata[i])->name);
      cf_print (stdout, _ ("The recording ends at “%s”.\n"), name);
    }
  if (past != NULL && past->can_resume)
    cf_print (stdout, _ ("“catchflow resume %s” carries it on.\n"), past->execution_id);
}

static void
print_report (const CfPastRun *past, const CfRun *run)
{
  g_auto (CfValue) report = cf_run_report (run);
  g_auto (CfValue) summary = past != NULL ? describe (past) : cf_object_new (0);

  for (const CfMember *member = summary.members; member < summary.members + summary.length;
       member++)
    cf_object_put (&report, cf_value_ref (member->key), cf_value_ref (member->value));
  cf_print_json (report);
}

static int
show (const char *name)
{
  gboolean is_file = g_file_test (name, G_FILE_TEST_EXISTS);
  g_autoptr (GError) error = NULL;
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (CfPastRun) past = is_file ? NULL : cf_history_find (name, &error);
  if (error != NULL)
    return cf_complain ("%s", error->message);

  CfSessionOptions options = { { as_json ? NULL : gather_log, .data = log }, .trace = trace };
  g_autoptr (CfSession) session = cf_load_past_run (name, options, &error);
  if (session == NULL)
    return cf_complain ("%s", error->message);

  CfRun *run = cf_session_get_run (session);
  if (as_json)
    print_report (past, run);
  else
    print_story (past, run, log);
  return CF_EXIT_SUCCEEDED;
}

static int
export_run (const char *id)
{
  if (output == NULL)
    return cf_complain (_ ("Name the file to write with --output FILE."));

  g_autoptr (GError) error = NULL;
  g_autoptr (CfRecording) recording = cf_history_load (id, cf_nodes_get_registry (), &error);
  if (recording == NULL || !cf_run_file_save (recording, output, &error))
    return cf_complain ("%s", error->message);
  return CF_EXIT_SUCCEEDED;
}

static int
run (char **arguments)
{
  if (arguments[0] == NULL)
    return list ();
  if (arguments[1] != NULL && g_str_equal (arguments[0], "show"))
    return show (arguments[1]);
  if (arguments[1] != NULL && g_str_equal (arguments[0], "export"))
    return export_run (arguments[1]);
  return cf_complain (_ ("Usage: %s [OPTION…] %s"), g_get_prgname (),
                      _ (cf_history_command.arguments));
}

static const GOptionEntry options[] = {
  { "workflow", 0, 0, G_OPTION_ARG_FILENAME, &workflow,
    N_ ("List runs of the workflow with this id, name or file"), N_ ("WORKFLOW") },
  { "status", 0, 0, G_OPTION_ARG_FILENAME, &status, N_ ("List runs with this status"),
    N_ ("STATUS") },
  { "failed-task", 0, 0, G_OPTION_ARG_FILENAME, &failed_task,
    N_ ("List runs that ended at the task with this id or name"), N_ ("NODE") },
  { "handled", 0, 0, G_OPTION_ARG_NONE, &handled, N_ ("List runs that handled an error") },
  { "limit", 0, 0, G_OPTION_ARG_INT, &limit, N_ ("List only so many of the newest"), N_ ("COUNT") },
  { "output", 0, 0, G_OPTION_ARG_FILENAME, &output, N_ ("For export: the file to write"),
    N_ ("FILE") },
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON") },
  { "trace", 0, 0, G_OPTION_ARG_NONE, &trace,
    N_ ("For show: add the path, each Try’s end and the variables") },
  G_OPTION_ENTRY_NULL,
};

const CfCommand cf_history_command = {
  "history",
  /* Translators: leave “show” and “export” as they are. */
  N_ ("[show ID | export ID]"),
  N_ ("List, explain and export recorded runs"),
  0,
  2,
  options,
  run,
};
