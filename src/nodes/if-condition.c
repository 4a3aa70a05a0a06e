#include "engine/step.h"
#include "nodes/summary.h"

enum
{
  SETTING_CONDITION
};

static void
run (CfStep *step)
{
  g_auto (CfValue) condition = CF_UNDEFINED;

  if (cf_step_evaluate (step, SETTING_CONDITION, &condition))
    cf_step_take_exit (step, cf_value_is_truthy (condition) ? "true" : "false");
}

static char *
summarize (const CfNode *node)
{
  return cf_summarize_setting (node, "condition");
}

const CfNodeType cf_if_condition_node = {
  .name = "IfCondition",
  .title = N_ ("Condition"),
  .help = N_ ("Goes one of two ways."),
  .icon = "condition",
  .keywords = N_ ("if else branch test"),
  .category = CF_CATEGORY_FLOW,
  .settings =
      CF_SETTINGS ({ "condition", N_ ("Condition"), CF_SETTING_EXPRESSION,
                     N_ ("False, 0, empty text and null take “false”; anything else takes “true”."),
                     .example = "$prev.total > 100", .required = TRUE }),
  .exits = CF_NAMES ("true", "false", "exception"),
  .summarize = summarize,
  .run = run,
};
