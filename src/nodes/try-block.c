#include "drivers/sql/sql.h"
#include "engine/step.h"
#include "model/workflow.h"

static char *
summarize (const CfNode *node)
{
  gboolean transaction = cf_node_setting_is (node, "transaction", "true");

  if (node->timeout == NULL)
    return transaction ? g_strdup (_ ("Transaction")) : NULL;
  return g_strdup_printf (transaction ? _ ("Transaction within %s") : _ ("Within %s"),
                          node->timeout);
}

const CfNodeType cf_try_block_node = {
  .name = "TryBlock",
  .title = N_ ("Try"),
  .help = N_ ("Protects the steps in its lane. A failure there goes to its Catch, and its Finally "
              "runs whatever happens. The flow then goes on at “after”."),
  .icon = "try",
  .keywords = N_ ("protect guard error handling"),
  .category = CF_CATEGORY_FAILURES,
  .role = CF_ROLE_TRY,
  .settings = CF_SETTINGS ({ "transaction", N_ ("Transaction"), CF_SETTING_BOOLEAN,
                             N_ ("Its SQL tasks take effect together: committed if the lane "
                                 "succeeds, and rolled back before the Catch if not."),
                             .fallback = "false", .fixed = TRUE }),
  .exits = CF_NAMES ("success", "catch", "after", "exception"),
  .summarize = summarize,
  .run = cf_step_enter_try,
  .perform = cf_sql_settle,
  .error_type = "DatabaseException",
  .error_code = "DATABASE_FAILED",
};
