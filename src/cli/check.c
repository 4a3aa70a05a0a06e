#include "cli/command.h"

#include "model/file/file.h"
#include "nodes/registry.h"

static gboolean as_json;

static CfValue
describe (const char *file, const CfProblem *problem)
{
  g_autofree char *shown = g_filename_display_name (file);

  return CF_OBJECT (
      { CF_LITERAL ("code"), cf_string_new (problem->code, -1) },
      { CF_LITERAL ("severity"),
        cf_string_new (problem->severity == CF_SEVERITY_ERROR ? "error" : "warning", -1) },
      { CF_LITERAL ("file"), cf_string_new (shown, -1) },
      { CF_LITERAL ("line"), problem->line > 0 ? CF_NUMBER (problem->line) : CF_NULL },
      { CF_LITERAL ("node"), cf_string_new (problem->node, -1) },
      { CF_LITERAL ("message"), cf_string_new (problem->message, -1) });
}

/* The loader's message reads "FILE:LINE: cause", or "FILE: cause". */
static CfValue
describe_unreadable (const char *file, const GError *error)
{
  g_autofree char *message = g_utf8_make_valid (error->message, -1);
  const char *place = g_str_has_prefix (message, file) ? message + strlen (file) : "";
  int line = *place == ':' ? (int) g_ascii_strtoll (place + 1, NULL, 10) : 0;

  return describe (file, &(CfProblem){ "VAL_FILE", CF_SEVERITY_ERROR, line, .message = message });
}

static gboolean
check_file (const char *file, CfValue *found)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CfWorkflow) workflow = cf_workflow_load (file, cf_nodes_get_registry (), &error);
  if (workflow == NULL)
    {
      if (as_json)
        cf_list_append (found, describe_unreadable (file, error));
      else
        cf_complain ("%s", error->message);
      return FALSE;
    }

  g_autoptr (CfStructure) structure = cf_structure_new (workflow);
  g_autoptr (GPtrArray) problems = cf_workflow_check (workflow, structure);
  for (guint i = 0; i < problems->len; i++)
    if (as_json)
      cf_list_append (found, describe (file, problems->pdata[i]));
    else
      cf_print_problem (stdout, file, problems->pdata[i]);
  if (problems->len == 0 && !as_json)
    cf_print (stdout, _ ("%s: no problems\n"), file);
  return cf_problems_count (problems, CF_SEVERITY_ERROR) == 0;
}

static int
run (char **files)
{
  CfValue found = cf_list_new (0);
  gboolean valid = TRUE;

  for (; *files != NULL; files++)
    valid &= check_file (*files, &found);

  g_auto (CfValue) report = CF_OBJECT ({ CF_LITERAL ("problems"), found });
  if (as_json)
    cf_print_json (report);
  return valid ? CF_EXIT_SUCCEEDED : CF_EXIT_INVALID;
}

static const GOptionEntry options[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print the problems as JSON") },
  G_OPTION_ENTRY_NULL,
};

const CfCommand cf_check_command = {
  "check", N_ ("FILE…"), N_ ("Find problems in workflows, without running them"), 1, G_MAXUINT,
  options, run,
};
