#include "engine/step.h"
#include "nodes/summary.h"

enum
{
  SETTING_RESULT
};

static void
run (CfStep *step)
{
  const CfField *field = &cf_step_get_argument (step, SETTING_RESULT)->field;
  CfValue result;

  if (!cf_field_is_given (field))
    cf_step_stop (step, cf_step_read_root (step, CF_ROOT_PREV));
  else if (cf_step_evaluate_field (step, field, &result))
    cf_step_stop (step, result);
}

static char *
summarize (const CfNode *node)
{
  return cf_summarize_setting (node, "result");
}

const CfNodeType cf_stop_workflow_node = {
  .name = "StopWorkflow",
  .title = N_ ("Stop"),
  .help = N_ ("Ends the run as succeeded, after each pending Finally."),
  .icon = "stop",
  .keywords = N_ ("end finish return result"),
  .category = CF_CATEGORY_FLOW,
  .role = CF_ROLE_STOP,
  .settings = CF_SETTINGS ({ "result", N_ ("Result"), CF_SETTING_TEXT,
                             N_ ("What the run reports. If empty, the latest output."),
                             .example = "{{ $var.total }}", .multiline = TRUE }),
  .exits = CF_NAMES ("exception"),
  .summarize = summarize,
  .run = run,
};
