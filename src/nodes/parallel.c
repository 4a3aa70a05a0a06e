#include "engine/step.h"
#include "model/workflow.h"

static char *
summarize (const CfNode *node)
{
  gulong count = 0;

  for (guint i = 0; i < node->wires->len; i++)
    count += cf_node_is_branch (node, g_array_index (node->wires, CfWire, i).exit);
  if (count == 0)
    return g_strdup (_ ("No branches yet"));
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%lu branch", "%lu branches at once", count), count);
}

const CfNodeType cf_parallel_node = {
  .name = "Parallel",
  .title = N_ ("Parallel"),
  .help = N_ ("Starts all its branches together, and takes “done” when they have ended. If one "
              "fails, the others are cancelled and their Finally lanes run."),
  .icon = "parallel",
  .keywords = N_ ("fork join concurrent together branches"),
  .category = CF_CATEGORY_FLOW,
  .role = CF_ROLE_PARALLEL,
  .exits = CF_NAMES ("done", "exception"),
  .output_help = N_ ("The last output of each branch, by the branch’s name."),
  .summarize = summarize,
  .run = cf_step_enter_parallel,
};
