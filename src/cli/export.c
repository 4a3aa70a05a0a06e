#include "cli/command.h"

#include "cli/load.h"
#include "export/export.h"
#include "model/diff/diff.h"
#include "model/file/file.h"
#include "nodes/registry.h"

static char *target_name;
static char *output;
static char *environment;
static char *schedule;
static char *past_run;
static gboolean dark;

/* The manual page and the shells' completion read this from --help. */
static char *
describe_targets (void)
{
  GString *text = g_string_new (_ ("Targets:"));

  for (const CfTarget *const *target = cf_targets; *target != NULL; target++)
    g_string_append_printf (text, "\n  %-10s%s", (*target)->name, _ ((*target)->help));
  return g_string_free (text, FALSE);
}

static int
list_targets (void)
{
  g_autofree char *targets = describe_targets ();

  cf_complain (_ ("Give --output, and one of these as --to."));
  cf_print (stderr, "%s\n", targets);
  return CF_EXIT_INVALID;
}

static gboolean
is_about_node (gconstpointer difference, gconstpointer unused)
{
  return ((const CfDifference *) difference)->node != NULL;
}

static CfPicture *
load_picture (const CfWorkflow *workflow, GError **error)
{
  g_autoptr (CfSession) session = cf_load_past_run (past_run, (CfSessionOptions){ 0 }, error);
  g_autoptr (CfWorkflow) then =
      session != NULL ? cf_recording_load_workflow (cf_session_get_recording (session), error)
                      : NULL;
  if (then == NULL)
    return NULL;
  if (g_strcmp0 (then->id, workflow->id) != 0)
    {
      g_set_error (
          error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
          _ ("“%s” is a run of another workflow. “catchflow history --workflow FILE” lists "
             "the runs of this one."),
          past_run);
      return NULL;
    }

  g_autoptr (GPtrArray) differences = cf_workflow_diff (then, workflow);
  if (g_ptr_array_find_with_equal_func (differences, NULL, is_about_node, NULL))
    cf_print (stderr, "%s\n",
              _ ("The workflow has changed since that run. The picture shows it as it is now, "
                 "with the run on the nodes that are still there."));

  CfPicture *picture = cf_picture_new (cf_session_get_run (session));
  cf_picture_interrupt (picture);
  return picture;
}

static int
run (char **arguments)
{
  const CfTarget *const *target = cf_targets;
  while (*target != NULL && g_strcmp0 ((*target)->name, target_name) != 0)
    target++;
  if (*target == NULL || output == NULL)
    return list_targets ();
  if (schedule != NULL && *target != &cf_systemd_target)
    return cf_complain (_ ("--schedule goes with --to systemd."));
  if ((past_run != NULL || dark) && !(*target)->is_picture)
    return cf_complain (_ ("--run and --dark go with a picture, such as --to svg."));

  g_autoptr (GError) error = NULL;
  g_autoptr (CfWorkflow) workflow =
      cf_workflow_load (arguments[0], cf_nodes_get_registry (), &error);
  g_autoptr (CfPicture) picture =
      workflow != NULL && past_run != NULL ? load_picture (workflow, &error) : NULL;
  if (error != NULL)
    return cf_complain ("%s", error->message);

  g_autoptr (CfExport) export = cf_export_new (
      *target, workflow, (CfExportOptions){ environment, schedule, picture, dark }, &error);
  if (export == NULL && cf_print_errors (workflow))
    return CF_EXIT_INVALID;
  if (export == NULL || !cf_export_write (export, output, &error))
    return cf_complain ("%s", error->message);

  for (guint i = 0; i < export->notes->len; i++)
    cf_print (stderr, "%s\n", ((const CfExportNote *) export->notes->pdata[i])->message);
  cf_print (stdout, _ ("Wrote “%s”.\n"), output);
  if (export->next_steps != NULL)
    cf_print (stdout, "%s\n", export->next_steps);
  return CF_EXIT_SUCCEEDED;
}

static const GOptionEntry options[] = {
  { "to", 0, 0, G_OPTION_ARG_STRING, &target_name, N_ ("The form to write, from the targets below"),
    N_ ("TARGET") },
  { "output", 0, 0, G_OPTION_ARG_FILENAME, &output, N_ ("The file or folder to write"),
    N_ ("PATH") },
  { "env", 0, 0, G_OPTION_ARG_FILENAME, &environment,
    N_ ("Use this environment’s variables and secrets"), N_ ("NAME") },
  { "schedule", 0, 0, G_OPTION_ARG_STRING, &schedule,
    N_ ("For systemd: when to run, such as “daily” or “Mon..Fri 02:30”"), N_ ("WHEN") },
  { "run", 0, 0, G_OPTION_ARG_FILENAME, &past_run,
    N_ ("For a picture: highlight a recorded run, given by its id or its file"), N_ ("RUN") },
  { "dark", 0, 0, G_OPTION_ARG_NONE, &dark, N_ ("For a picture: use the dark colours") },
  G_OPTION_ENTRY_NULL,
};

const CfCommand cf_export_command = { "export",
                                      N_ ("FILE"),
                                      N_ ("Write a workflow in another form, or for a server"),
                                      1,
                                      1,
                                      options,
                                      run,
                                      describe_targets };
