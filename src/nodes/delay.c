#include "engine/step.h"
#include "nodes/summary.h"

enum
{
  SETTING_DURATION
};

static void
run (CfStep *step)
{
  CfValue duration;

  if (cf_step_evaluate (step, SETTING_DURATION, &duration))
    cf_step_sleep (step, (gint64) duration.number);
}

static char *
summarize (const CfNode *node)
{
  return cf_summarize_setting (node, "duration");
}

const CfNodeType cf_delay_node = {
  .name = "Delay",
  .title = N_ ("Delay"),
  .help = N_ ("Waits before going on."),
  .icon = "delay",
  .keywords = N_ ("wait sleep pause"),
  .category = CF_CATEGORY_FLOW,
  .settings =
      CF_SETTINGS ({ "duration", N_ ("Duration"), CF_SETTING_DURATION,
                     N_ ("Such as 250ms, 2s, 5m or 1h."), .example = "2s", .required = TRUE }),
  .summarize = summarize,
  .run = run,
};
