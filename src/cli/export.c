#include "cli/command.h"

#include "cli/load.h"
#include "export/export.h"

static char *target_name;
static char *output;
static char *environment;
static char *schedule;

static int
list_targets (void)
{
  cf_complain (_ ("Give --output, and one of these as --to:"));
  for (const CfTarget *const *target = cf_targets; *target != NULL; target++)
    cf_print (stderr, "  %-10s%s\n", (*target)->name, _ ((*target)->help));
  return CF_EXIT_INVALID;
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

  g_autoptr (CfWorkflow) workflow = NULL;
  g_autoptr (CfProgram) program =
      cf_load_checked (arguments[0], (CfProgramOptions){ .environment = environment }, &workflow);
  if (program == NULL)
    return CF_EXIT_INVALID;

  g_autoptr (GError) error = NULL;
  g_autoptr (CfExport) export =
      cf_export_new (*target, workflow, (CfExportOptions){ environment, schedule }, &error);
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
  { "to", 0, 0, G_OPTION_ARG_STRING, &target_name,
    N_ ("The form to write: json, systemd or temporal"), N_ ("TARGET") },
  { "output", 0, 0, G_OPTION_ARG_FILENAME, &output, N_ ("The file or folder to write"),
    N_ ("PATH") },
  { "env", 0, 0, G_OPTION_ARG_FILENAME, &environment,
    N_ ("Use this environment’s variables and secrets"), N_ ("NAME") },
  { "schedule", 0, 0, G_OPTION_ARG_STRING, &schedule,
    N_ ("For systemd: when to run, such as “daily” or “Mon..Fri 02:30”"), N_ ("WHEN") },
  G_OPTION_ENTRY_NULL,
};

const CfCommand cf_export_command = {
  "export", N_ ("FILE"), N_ ("Write a workflow in another form, or for a server"), 1, 1,
  options,  run
};
