#include "drivers/bytes.h"
#include "nodes/job.h"
#include "nodes/process/process.h"
#include "nodes/summary.h"

#include <string.h>
#include <sys/wait.h>

#define MAX_QUOTED_ERRORS 400
#define SIGNAL_EXIT_BASE 128

typedef struct
{
  CfProcess process;
  CfValue input;
  CfValue output; /* undefined if it is not text */
  CfValue errors;
} Command;

static void
command_free (gpointer data)
{
  Command *self = data;

  g_strfreev (self->process.arguments);
  g_strfreev (self->process.environment);
  g_free (self->process.folder);
  cf_value_unref (self->input);
  cf_value_unref (self->output);
  cf_value_unref (self->errors);
  g_free (self);
}

static gboolean
work (gpointer data, GCancellable *cancellable, GError **error)
{
  Command *self = data;
  g_autoptr (GString) input = self->process.input = g_string_new (NULL);
  g_autoptr (GString) output = self->process.output = g_string_new (NULL);
  g_autoptr (GString) errors = self->process.errors = g_string_new (NULL);

  cf_value_append_text (self->input, input);
  if (!cf_process_run (&self->process, cancellable, error))
    return FALSE;
  if (cf_bytes_are_text (output->str, output->len))
    self->output = cf_string_new (output->str, (gssize) output->len);
  self->errors = cf_bytes_to_text (errors->str, errors->len);
  return TRUE;
}

static char *
describe_end (const Command *self)
{
  const char *program = self->process.arguments[0];
  int status = self->process.status;

  if (WIFSIGNALED (status))
    return g_strdup_printf (_ ("“%s” was ended by signal %d (%s)"), program, WTERMSIG (status),
                            g_strsignal (WTERMSIG (status)));
  if (status != 0)
    return g_strdup_printf (_ ("“%s” failed with exit code %d"), program, WEXITSTATUS (status));
  return g_strdup_printf (_ ("“%s” succeeded, but what it printed is not UTF-8 text. Have it write "
                             "to a file, or print UTF-8"),
                          program);
}

/* What it said is quoted whole or not at all, since a part of a secret would not be hidden. */
static void
fail_after_end (CfTask *task, const Command *self)
{
  int status = self->process.status;
  int code = WIFSIGNALED (status) ? SIGNAL_EXIT_BASE + WTERMSIG (status) : WEXITSTATUS (status);
  g_autofree char *what = describe_end (self);
  g_autofree char *said = g_strstrip (cf_value_dup_text (self->errors));
  CfFailure failure = {
    .advice = CF_RETRY_MAY_HARM,
    .details = CF_OBJECT ({ CF_LITERAL ("exitCode"), CF_NUMBER (code) },
                          { CF_LITERAL ("stderr"), cf_value_ref (self->errors) }),
  };

  if (status != 0 && *said != '\0' && self->errors.length <= MAX_QUOTED_ERRORS)
    cf_task_fail (task, failure, _ ("%s: %s"), what, said);
  else
    cf_task_fail (task, failure, "%s.", what);
}

static void
end_task (CfTask *task, gpointer data, const GError *error)
{
  Command *self = data;
  const char *program = self->process.arguments[0];

  if (error != NULL && !self->process.has_started)
    cf_task_fail (task, (CfFailure){ 0 }, _ ("Could not start “%s”: %s"), program, error->message);
  else if (error != NULL)
    cf_task_fail (task, (CfFailure){ .advice = CF_RETRY_MAY_HARM }, _ ("“%s” was stopped: %s"),
                  program, error->message);
  else if (self->process.status != 0 || self->output.type == CF_VALUE_UNDEFINED)
    fail_after_end (task, self);
  else
    cf_task_succeed (task, CF_OBJECT ({ CF_LITERAL ("stdout"), cf_value_steal (&self->output) },
                                      { CF_LITERAL ("stderr"), cf_value_steal (&self->errors) }));
}

static GStrv
list_arguments (CfTask *task)
{
  g_autofree char *program = cf_task_dup_text (task, "program");
  CfValue rows = cf_task_get (task, "arguments");
  GStrv arguments = g_new0 (char *, rows.length + 2);

  arguments[0] = strchr (program, '/') ? cf_task_resolve_path (task, program) : g_strdup (program);
  for (guint i = 0; i < rows.length; i++)
    arguments[i + 1] = cf_value_dup_text (rows.items[i].items[1]);
  return arguments;
}

static gboolean
is_private (const char *variable)
{
  return g_str_has_prefix (variable, "CATCHFLOW_SECRET_")
         || g_str_has_prefix (variable, "CATCHFLOW_PAYLOAD_KEY=")
         || g_str_has_prefix (variable, "CREDENTIALS_DIRECTORY=");
}

static GStrv
list_environment (CfTask *task, const char *folder)
{
  g_auto (GStrv) own = g_get_environ ();
  g_autoptr (GStrvBuilder) shared = g_strv_builder_new ();
  CfValue rows = cf_task_get (task, "env");

  for (char **variable = own; *variable != NULL; variable++)
    if (!is_private (*variable))
      g_strv_builder_add (shared, *variable);

  GStrv environment = g_environ_setenv (g_strv_builder_end (shared), "PWD", folder, TRUE);
  for (guint i = 0; i < rows.length; i++)
    {
      g_autofree char *name = cf_value_dup_text (rows.items[i].items[0]);
      g_autofree char *value = cf_value_dup_text (rows.items[i].items[1]);
      environment = g_environ_setenv (environment, name, value, TRUE);
    }
  return environment;
}

static void
perform (CfTask *task)
{
  static const CfJobClass class = { work, end_task, command_free };
  g_autofree char *folder = cf_task_dup_text (task, "folder");
  Command *self = g_new0 (Command, 1);

  self->process.folder = cf_task_resolve_path (task, folder != NULL ? folder : "");
  self->process.arguments = list_arguments (task);
  self->process.environment = list_environment (task, self->process.folder);
  self->input = cf_value_ref (cf_task_get (task, "stdin"));
  cf_job_start (task, &class, self);
}

static char *
summarize (const CfNode *node)
{
  return cf_summarize_setting (node, "program");
}

static char *
check (const CfNode *node)
{
  for (guint i = 0; i < node->params->len; i++)
    {
      const CfParam *row = &g_array_index (node->params, CfParam, i);

      if (row->key != NULL && g_str_equal (row->name, "env")
          && (!cf_name_is_valid (row->key) || strchr (row->key, '=') != NULL))
        return g_strdup_printf (_ ("“%s” cannot name an environment variable. Write just the "
                                   "name, with no = and no leading $."),
                                row->key);
    }
  return NULL;
}

static const CfSetting settings[] = {
  { "program", N_ ("Program"), CF_SETTING_PATH,
    N_ ("A name on the PATH, or a path such as ./backup.sh, which begins at the workflow’s "
        "folder. Its arguments go below."),
    .example = "gzip", .effect = CF_EFFECT_COMMAND, .required = TRUE },
  { "arguments", N_ ("Arguments"), CF_SETTING_ARGUMENT,
    N_ ("One a row, passed exactly as it is. There is no shell, so spaces need no quotes, and * "
        "and $ mean nothing."),
    .rows = CF_ROWS_LIST, .value_title = N_ ("Argument") },
  { "stdin", N_ ("Input"), CF_SETTING_TEXT,
    N_ ("What the program reads from standard input. A list or an object is sent as JSON."),
    .multiline = TRUE, .advanced = TRUE, .bulky = TRUE },
  { "folder", N_ ("Folder"), CF_SETTING_PATH,
    N_ ("Where the program runs. Unless this is set, it is the workflow’s folder."),
    .advanced = TRUE },
  { "env", N_ ("Environment"), CF_SETTING_ARGUMENT,
    N_ ("Variables to add to those that the program inherits. It inherits no secret, so pass one "
        "here."),
    .rows = CF_ROWS_NAMES, .key_title = N_ ("Name"), .value_title = N_ ("Value"),
    .advanced = TRUE },
  { NULL },
};

const CfNodeType cf_command_node = {
  .name = "Command",
  .title = N_ ("Command"),
  .help = N_ ("Runs a program, and fails unless its exit code is 0."),
  .icon = "command",
  .keywords = N_ ("run execute program script shell process terminal"),
  .category = CF_CATEGORY_TASKS,
  .settings = settings,
  .output_help = N_ ("What the program printed."),
  .outputs = CF_OUTPUTS ({ "stdout", N_ ("Its standard output, as text.") },
                         { "stderr", N_ ("Its standard error, as text.") }),
  .summarize = summarize,
  .check = check,
  .perform = perform,
  .error_type = "CommandException",
  .error_code = "COMMAND_FAILED",
};
