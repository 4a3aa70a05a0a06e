#include "app/problems.h"

#include "app/assist/assist.h"

CfTone
cf_problem_get_tone (const CfProblem *problem)
{
  return problem->severity == CF_SEVERITY_ERROR ? CF_TONE_ERROR : CF_TONE_WARNING;
}

gboolean
cf_problems_check (CfEditor *editor, GError **error)
{
  const GPtrArray *problems = cf_editor_get_problems (editor);
  if (cf_problems_count (problems, CF_SEVERITY_ERROR) == 0)
    return TRUE;

  const CfProblem *first = problems->pdata[0];
  const CfNode *node =
      first->node ? cf_workflow_find (cf_editor_get_workflow (editor), first->node) : NULL;

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("%s: %s"),
               node ? cf_node_get_name (node) : _ ("Workflow"), first->message);
  return FALSE;
}

static char *
describe_counts (const GPtrArray *problems)
{
  guint errors = cf_problems_count (problems, CF_SEVERITY_ERROR);
  guint warnings = cf_problems_count (problems, CF_SEVERITY_WARNING);
  g_autofree char *of_errors =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u error", "%u errors", errors), errors);
  g_autofree char *of_warnings = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u warning", "%u warnings", warnings), warnings);

  if (errors > 0 && warnings > 0)
    /* Translators: as in "2 errors, 1 warning" */
    return g_strdup_printf (C_ ("problem counts", "%s, %s"), of_errors, of_warnings);
  if (errors > 0)
    return g_steal_pointer (&of_errors);
  return warnings > 0 ? g_steal_pointer (&of_warnings) : g_strdup (_ ("No problems"));
}

void
cf_problems_show (CfEditor *editor, CfMessageList *list, GtkImage *icon, GtkLabel *counts)
{
  const CfWorkflow *workflow = cf_editor_get_workflow (editor);
  const GPtrArray *problems = cf_editor_get_problems (editor);
  g_autofree char *summary = describe_counts (problems);

  gtk_label_set_text (counts, summary);
  cf_image_set_tone (icon, problems->len > 0 ? cf_problem_get_tone (problems->pdata[0])
                                             : CF_TONE_SUCCESS);

  cf_message_list_clear (list);
  for (guint i = 0; i < MIN (problems->len, CF_MAX_MESSAGES); i++)
    {
      const CfProblem *problem = problems->pdata[i];
      const CfNode *node = problem->node ? cf_workflow_find (workflow, problem->node) : NULL;

      cf_message_list_add (list, cf_problem_get_tone (problem),
                           node ? cf_node_get_name (node) : _ ("Workflow"), problem->message,
                           node ? node->id : "");

      g_autofree char *fix = cf_fix_dup_label (&problem->fix);
      if (fix)
        cf_message_list_set_button (list, fix, "win.fix", cf_fix_to_variant (&problem->fix));
    }
}
