#include "cli/command.h"

#include "cli/console.h"
#include "cli/load.h"
#include "cli/marks.h"
#include "debug/history/keeper.h"

static char *input_file;
static char **variables;
static char *environment;
static char *timeout;
static char **failures;
static char **mocks;
static gboolean record;
static gboolean as_json;
static gboolean trace;

/* Takes the recording. */
static int
run_recorded (CfRecording *recording, CfMarks *marks, const CfSecrets *secrets)
{
  CfSessionOptions how = { cf_console_get_listener (!as_json, marks), trace, .secrets = secrets };
  g_autoptr (GError) error = NULL;
  g_autoptr (CfSession) session = cf_session_new (recording, how, &error);
  if (session == NULL)
    return cf_complain ("%s", error->message);

  g_autoptr (CfKeeper) keeper = cf_keeper_new (session, &error);
  if (keeper == NULL)
    cf_complain (_ ("The run goes ahead, but is not recorded. %s"), error->message);
  return cf_console_finish_session (session, keeper != NULL, as_json);
}

static int
run (char **arguments)
{
  g_autoptr (GError) error = NULL;
  CfRunOptions options = { .trace = trace };
  if (timeout != NULL && !cf_run_timeout_parse (timeout, &options.timeout, &error))
    return cf_complain ("--timeout: %s", error->message);

  g_auto (CfValue) input = CF_UNDEFINED;
  g_autoptr (CfSecrets) secrets = cf_secrets_new ();
  g_autoptr (CfWorkflow) workflow = NULL;
  CfProgramOptions settings = { (const char *const *) variables, environment };
  g_autoptr (CfProgram) program = cf_load_program (arguments[0], settings, secrets, &workflow);
  g_autoptr (CfMarks) marks = program != NULL ? cf_load_marks (program, failures, mocks) : NULL;
  if (marks == NULL || !cf_load_input (input_file, &input))
    return CF_EXIT_INVALID;
  options.input = input;
  if (record)
    {
      CfRecording *recording = cf_recording_new (workflow, settings, input);

      recording->timeout = options.timeout;
      recording->is_marked = failures != NULL || mocks != NULL;
      return run_recorded (recording, marks, secrets);
    }
  g_clear_pointer (&workflow, cf_workflow_free);

  g_autoptr (CfHost) host = cf_host_new (cf_console_get_listener (!as_json, marks));
  cf_host_add_secrets (host, secrets);
  g_autoptr (CfRun) started = cf_run_new (program, options, cf_host_get_world (host), &error);
  if (started == NULL)
    return cf_complain ("%s: %s", arguments[0], error->message);

  return cf_console_finish_run (host, started, as_json);
}

/* Variables are read as file names are, so that their bytes arrive whole in any locale. */
static const GOptionEntry options[] = {
  { "input", 0, 0, G_OPTION_ARG_FILENAME, &input_file,
    N_ ("Read $json from a JSON file, or from standard input for -"), N_ ("FILE") },
  { "var", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &variables, N_ ("Set a variable; may be repeated"),
    N_ ("NAME=TEXT") },
  { "env", 0, 0, G_OPTION_ARG_FILENAME, &environment,
    N_ ("Use this environment’s variables and secrets"), N_ ("NAME") },
  { "timeout", 0, 0, G_OPTION_ARG_STRING, &timeout,
    N_ ("Bound the run, in place of the workflow’s own timeout"), N_ ("DURATION") },
  { "fail", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &failures,
    N_ ("Make a task fail in place of its work; may be repeated"), N_ ("NODE[=TYPE]") },
  { "mock", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &mocks,
    N_ ("Give a task this output in place of its work; may be repeated"), N_ ("NODE=JSON") },
  { "record", 0, 0, G_OPTION_ARG_NONE, &record,
    N_ ("Keep the run in the history, so that it can be resumed and debugged") },
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print the report as JSON") },
  { "trace", 0, 0, G_OPTION_ARG_NONE, &trace,
    N_ ("Add the path, each Try’s end and the variables") },
  G_OPTION_ENTRY_NULL,
};

const CfCommand cf_run_command = { "run", N_ ("FILE"), N_ ("Run a workflow"), 1, 1, options, run };
