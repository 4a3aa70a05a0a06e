#include "engine/step.h"
#include "model/workflow.h"

static char *
summarize (const CfNode *node)
{
  /* Translators: %s is continue, transform, stop or rethrow. */
  return g_strdup_printf (_ ("Then %s"), cf_node_get_setting (node, "behavior"));
}

const CfNodeType cf_catch_block_node = {
  .name = "CatchBlock",
  .title = N_ ("Catch"),
  .help = N_ ("Runs when a step in its Try has failed. The failure is in $error."),
  .icon = "catch",
  .keywords = N_ ("error handle recover except"),
  .category = CF_CATEGORY_FAILURES,
  .role = CF_ROLE_CATCH,
  .settings = CF_SETTINGS ({ "behavior", N_ ("Behavior"), CF_SETTING_CHOICE,
                             N_ ("What follows the Finally. “continue” goes on after the Try, and "
                                 "“transform” does so with the error as $prev. “stop” fails the "
                                 "run. “rethrow” hands the error to whatever is around the Try."),
                             .fallback = "continue",
                             /* In the order of CfBehavior. */
                             .choices = CF_NAMES ("continue", "transform", "stop", "rethrow"),
                             .code = "VAL_INVALID_BEHAVIOR", .fixed = TRUE },
                           { "errorVariablePrefix", N_ ("Variable prefix"), CF_SETTING_NAME,
                             N_ ("The error is also in the variables PREFIX_type__, "
                                 "PREFIX_message__ and PREFIX_stacktrace__."),
                             .fallback = "__exception", .fixed = TRUE, .advanced = TRUE }),
  .exits = CF_NAMES ("success", "finally"),
  .output_help = N_ ("The error that was caught, and the three exception variables."),
  .outputs = CF_OUTPUTS ({ "error", N_ ("The error, with its type, message and nodeName") },
                         { "context", N_ ("The workflowId, executionId and attemptNumber") }),
  .summarize = summarize,
  .run = cf_step_enter_catch,
};
