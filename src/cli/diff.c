#include "cli/command.h"

#include "model/diff/diff.h"
#include "model/file/file.h"
#include "nodes/registry.h"

static void
print_difference (const CfDifference *difference, const CfDifference *previous)
{
  static const char signs[] = {
    [CF_DIFFERENCE_ADDED] = '+', [CF_DIFFERENCE_CHANGED] = '~', [CF_DIFFERENCE_REMOVED] = '-'
  };
  gboolean begins = !previous || g_strcmp0 (previous->node, difference->node) != 0
                    || !g_str_equal (previous->subject, difference->subject);

  if (begins && difference->node && !g_str_equal (difference->node, difference->subject))
    cf_print (stdout, "%s (%s)\n", difference->subject, difference->node);
  else if (begins)
    cf_print (stdout, "%s\n", difference->subject);
  cf_print (stdout, "  %c %s\n", signs[difference->kind], difference->message);
}

static int
run (char **files)
{
  CfRegistry registry = cf_nodes_get_registry ();
  g_autoptr (GError) error = NULL;
  g_autoptr (CfWorkflow) before = cf_workflow_load (files[0], registry, &error);
  g_autoptr (CfWorkflow) after = before ? cf_workflow_load (files[1], registry, &error) : NULL;

  if (after == NULL)
    return cf_complain ("%s", error->message);

  g_autoptr (GPtrArray) differences = cf_workflow_diff (before, after);
  for (guint i = 0; i < differences->len; i++)
    print_difference (differences->pdata[i], i > 0 ? differences->pdata[i - 1] : NULL);
  return differences->len > 0 ? CF_EXIT_FAILED : CF_EXIT_SUCCEEDED;
}

const CfCommand cf_diff_command = {
  "diff", "OLD NEW", N_ ("Say how two workflows differ, layout aside"), 2, 2, NULL, run,
};
