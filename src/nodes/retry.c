#include "engine/step.h"
#include "model/workflow.h"

enum
{
  SETTING_ATTEMPTS
};

static void
run (CfStep *step)
{
  CfValue attempts;

  if (cf_step_evaluate (step, SETTING_ATTEMPTS, &attempts))
    cf_step_retry (step, (guint) attempts.number);
}

static char *
summarize (const CfNode *node)
{
  return g_strdup_printf (_ ("Attempts: %s"), cf_node_get_setting (node, "attempts"));
}

const CfNodeType cf_retry_node = {
  .name = "Retry",
  .title = N_ ("Retry"),
  .help = N_ ("In a Catch, runs the Try again from its first step. With no attempts left it takes "
              "“exhausted” or, if that is unwired, lets the error go on."),
  .icon = "retry",
  .keywords = N_ ("again repeat attempt"),
  .category = CF_CATEGORY_FAILURES,
  .role = CF_ROLE_RETRY,
  .settings = CF_SETTINGS ({ "attempts", N_ ("Attempts"), CF_SETTING_COUNT,
                             N_ ("How often the Try may run in all, the first time included."),
                             .fallback = "3", .fixed = TRUE }),
  .exits = CF_NAMES ("exhausted"),
  .summarize = summarize,
  .run = run,
};
