#include "engine/step.h"
#include "nodes/summary.h"

enum
{
  SETTING_MESSAGE,
  SETTING_TYPE,
  SETTING_CODE
};

/* A hole that gives nothing must not leave an error with no type or message. */
static CfValue
or_fallback (CfStep *step, guint setting, CfValue text)
{
  if (text.length > 0)
    return cf_value_ref (text);
  return cf_string_new_static (cf_step_get_argument (step, setting)->field.setting->fallback);
}

static void
run (CfStep *step)
{
  g_auto (CfValue) message = CF_UNDEFINED;
  g_auto (CfValue) type = CF_UNDEFINED;
  g_auto (CfValue) code = CF_UNDEFINED;

  if (cf_step_evaluate_text (step, SETTING_MESSAGE, &message)
      && cf_step_evaluate_text (step, SETTING_TYPE, &type)
      && cf_step_evaluate_text (step, SETTING_CODE, &code))
    cf_step_fail (step, or_fallback (step, SETTING_TYPE, type),
                  or_fallback (step, SETTING_CODE, code),
                  or_fallback (step, SETTING_MESSAGE, message));
}

static char *
summarize (const CfNode *node)
{
  return cf_summarize_setting (node, "message");
}

const CfNodeType cf_throw_node = {
  .name = "Throw",
  .title = N_ ("Throw"),
  .help = N_ ("Fails on purpose, with an error of your own."),
  .icon = "throw",
  .keywords = N_ ("raise fail error reject validate"),
  .category = CF_CATEGORY_FAILURES,
  .settings = CF_SETTINGS (
      { "message", N_ ("Message"), CF_SETTING_TEXT,
        N_ ("What went wrong, in words fit for an alert."), .fallback = "Validation failed",
        .multiline = TRUE },
      { "type", N_ ("Type"), CF_SETTING_TEXT, N_ ("A Switch in the Catch can route by it."),
        .fallback = "ValidationException" },
      { "errorCode", N_ ("Error code"), CF_SETTING_TEXT, N_ ("A code for programs to match."),
        .fallback = "VALIDATION_FAILED", .advanced = TRUE }),
  .exits = CF_NAMES ("exception"),
  .summarize = summarize,
  .run = run,
};
