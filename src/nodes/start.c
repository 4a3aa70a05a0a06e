#include "engine/step.h"

static void
run (CfStep *step)
{
  const GArray *declared = cf_step_get_program (step)->declared;

  for (guint i = 0; i < declared->len; i++)
    {
      const CfRow *row = &g_array_index (declared, CfRow, i);
      CfValue value;
      if (!cf_step_evaluate_field (step, &row->value, &value))
        return;
      cf_value_replace (cf_step_locate_variable (step, row->variable, FALSE),
                        cf_value_or_null (value));
    }
  cf_step_finish (step, CF_UNDEFINED);
}

const CfNodeType cf_start_node = {
  .name = "Start",
  .title = N_ ("Start"),
  .help = N_ ("Where a run begins. Wire its Exception exit to a Workflow Exception to hear of any "
              "run that fails or times out."),
  .icon = "start",
  .keywords = N_ ("begin trigger"),
  .category = CF_CATEGORY_FLOW,
  .role = CF_ROLE_START,
  .run = run,
};
