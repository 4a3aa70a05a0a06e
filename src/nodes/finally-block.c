#include "engine/step.h"

static char *
summarize (const CfNode *node)
{
  return g_strdup (_ ("Always runs"));
}

const CfNodeType cf_finally_block_node = {
  .name = "FinallyBlock",
  .title = N_ ("Finally"),
  .help = N_ ("Runs once however its Try is left: after success, a failure, a jump, a cancel or a "
              "timeout. Put clean-up here. $error is null only if the Try succeeded."),
  .icon = "finally",
  .keywords = N_ ("cleanup always release"),
  .category = CF_CATEGORY_FAILURES,
  .role = CF_ROLE_FINALLY,
  .exits = CF_NAMES ("success"),
  .output_help = N_ ("How the Try was left."),
  .outputs = CF_OUTPUTS (
      { "_finallyContext.executionPath",
        N_ ("try_success, catch_handled, unhandled, cancelled or timed_out") },
      { "_finallyContext.tryCaughtError", N_ ("Whether the Catch ran for the last attempt") },
      { "_finallyContext.caughtError", N_ ("The error, unless the Try succeeded") },
      { "_finallyContext.lastNodeOutput", N_ ("The last output of a Try that succeeded") }),
  .summarize = summarize,
  .run = cf_step_enter_finally,
};
