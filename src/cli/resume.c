#include "cli/command.h"

#include "cli/console.h"
#include "debug/history/history.h"
#include "debug/history/keeper.h"
#include "debug/history/store.h"
#include "nodes/registry.h"

static gboolean as_json;
static gboolean repeat;
static gboolean by_workflow;
static gboolean trace;
static gboolean has_caught_up;

static void
log_news (const char *level, const char *node, const char *message, guint64 moment, gpointer data)
{
  if (has_caught_up)
    cf_console_get_listener (FALSE, NULL).log (level, node, message, moment, data);
}

static int
resume (const char *id)
{
  g_autoptr (GError) error = NULL;
  /* SQLite recovers a killed run's last commit only when nobody has the store open. That must not
   * happen between loading the run and claiming it. */
  g_autoptr (CfStore) held = cf_store_open (&error);
  g_autoptr (CfPastRun) past = held != NULL ? cf_history_find (id, &error) : NULL;
  if (past == NULL)
    return cf_complain ("%s", error->message);
  if (past->ended != 0)
    return cf_complain (_ ("The run %s has ended (%s). Only an interrupted run can be resumed."),
                        past->execution_id, past->status);

  CfRecording *recording = cf_history_load (id, cf_nodes_get_registry (), &error);
  CfSessionOptions how = { { log_news, cf_console_get_listener (!as_json, NULL).progress },
                           .trace = trace };
  g_autoptr (CfSession) session =
      recording != NULL ? cf_session_open (recording, how, &error) : NULL;
  g_autoptr (CfKeeper) keeper = session != NULL ? cf_keeper_new (session, &error) : NULL;

  has_caught_up = TRUE;
  if (keeper == NULL || !cf_session_revive (session, CF_PRESENT, repeat, &error))
    return cf_complain ("%s", error->message);
  return cf_console_finish_session (session, TRUE, as_json);
}

static int
run (char **arguments)
{
  if (!by_workflow)
    return resume (arguments[0]);

  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) runs = cf_history_list (
      (CfHistoryFilter){ .workflow = arguments[0], .status = "interrupted" }, &error);
  int status = CF_EXIT_SUCCEEDED;
  if (runs == NULL)
    return cf_complain ("%s", error->message);

  for (guint i = runs->len; i-- > 0 && status != CF_EXIT_CANCELLED;)
    {
      const CfPastRun *past = runs->pdata[i];
      has_caught_up = FALSE;
      int ended = resume (past->execution_id);

      /* One that can never be resumed has said why, and must not fail this command for ever. */
      if (past->can_resume)
        status = MAX (status, ended);
    }
  return status;
}

static const GOptionEntry options[] = {
  { "workflow", 0, 0, G_OPTION_ARG_NONE, &by_workflow,
    N_ ("Take a workflow’s file or id, and resume each of its interrupted runs") },
  { "repeat", 0, 0, G_OPTION_ARG_NONE, &repeat,
    N_ ("Do a task that was in flight again, though it may have taken effect") },
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print the report as JSON") },
  { "trace", 0, 0, G_OPTION_ARG_NONE, &trace,
    N_ ("Add the path, each Try’s end and the variables") },
  G_OPTION_ENTRY_NULL,
};

const CfCommand cf_resume_command = {
  "resume", N_ ("EXECUTION-ID"), N_ ("Carry on a recorded run that was killed"), 1, 1, options, run,
};
