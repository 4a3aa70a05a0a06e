#include "engine/step.h"
#include "nodes/summary.h"

enum
{
  SETTING_MESSAGE,
  SETTING_LEVEL
};

static void
run (CfStep *step)
{
  g_auto (CfValue) message = CF_UNDEFINED;
  g_auto (CfValue) level = CF_UNDEFINED;
  if (!cf_step_evaluate_text (step, SETTING_MESSAGE, &message)
      || !cf_step_evaluate (step, SETTING_LEVEL, &level))
    return;

  g_autofree char *level_name = cf_value_dup_text (level);
  cf_step_log (step, level_name, message);
  cf_step_finish (step, CF_UNDEFINED);
}

static char *
summarize (const CfNode *node)
{
  return cf_summarize_setting (node, "message");
}

const CfNodeType cf_log_node = {
  .name = "Log",
  .title = N_ ("Log"),
  .help = N_ ("Writes a line to the run’s log, and to standard error."),
  .icon = "log",
  .keywords = N_ ("print debug message"),
  .category = CF_CATEGORY_DATA,
  .settings = CF_SETTINGS (
      { "message", N_ ("Message"), CF_SETTING_TEXT, N_ ("Secrets in it are hidden."),
        .example = "Got {{ $prev }}", .required = TRUE, .multiline = TRUE },
      { "level", N_ ("Level"), CF_SETTING_CHOICE, N_ ("How much it matters."), .fallback = "info",
        .choices = CF_NAMES ("debug", "info", "warning", "error") }),
  .summarize = summarize,
  .run = run,
};
