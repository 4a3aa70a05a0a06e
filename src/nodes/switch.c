#include "engine/step.h"
#include "nodes/summary.h"

enum
{
  SETTING_EXPRESSION,
  SETTING_CASES,
  SETTING_DEFAULT
};

static void
take_exit (CfStep *step, const CfField *field)
{
  g_auto (CfValue) name = CF_UNDEFINED;

  cf_step_evaluate_field (step, field, &name);
  g_autofree char *exit = cf_value_dup_text (name);
  cf_step_take_exit (step, exit);
}

static void
run (CfStep *step)
{
  const CfArgument *cases = cf_step_get_argument (step, SETTING_CASES);
  g_auto (CfValue) text = CF_UNDEFINED;
  if (!cf_step_evaluate_text (step, SETTING_EXPRESSION, &text))
    return;

  CfValue equal = cf_object_lookup (cases->texts, text);
  guint chosen = equal.type == CF_VALUE_NUMBER ? (guint) equal.number : cases->n_rows;

  /* A condition wins only if it comes before the text that is equal. */
  for (guint i = 0; i < cases->conditions.length && cases->conditions.items[i].number < chosen; i++)
    {
      guint place = (guint) cases->conditions.items[i].number;
      g_auto (CfValue) matches = CF_UNDEFINED;
      if (!cf_step_evaluate_condition (step, &cases->rows[place], &matches))
        return;
      if (cf_value_is_truthy (matches))
        chosen = place;
    }
  take_exit (step, chosen < cases->n_rows ? &cases->rows[chosen].value
                                          : &cf_step_get_argument (step, SETTING_DEFAULT)->field);
}

static char *
check (const CfNode *node)
{
  gboolean has_condition = FALSE;
  gboolean has_text = FALSE;

  for (guint i = 0; i < node->params->len; i++)
    {
      const char *key = g_array_index (node->params, CfParam, i).key;
      has_condition |= key != NULL && cf_template_is_condition (key);
      has_text |= key != NULL && !cf_template_is_condition (key);
    }
  if (cf_node_get_setting (node, "expression") != NULL || (has_condition && !has_text))
    return NULL;
  return g_strdup (_ ("Give it a value to compare in “expression”, or make every case a condition, "
                      "which begins with $ or stands in {{ }}."));
}

static char *
summarize (const CfNode *node)
{
  return cf_summarize_setting (node, "expression");
}

const CfNodeType cf_switch_node = {
  .name = "Switch",
  .title = N_ ("Switch"),
  .help = N_ ("Takes the exit of the first case that matches."),
  .icon = "switch",
  .keywords = N_ ("route case match branch"),
  .category = CF_CATEGORY_FLOW,
  .settings = CF_SETTINGS (
      { "expression", N_ ("Value"), CF_SETTING_EXPRESSION,
        N_ ("What the cases are compared with, as text."), .example = "$error.type" },
      { "cases", N_ ("Cases"), CF_SETTING_NAME,
        N_ ("Text to equal the value, or a condition such as $item > 3, and the exit that it "
            "takes."),
        .rows = CF_ROWS_CASES, .key_title = N_ ("When"), .value_title = N_ ("Exit"), .fixed = TRUE,
        .names_exit = TRUE },
      { "defaultPort", N_ ("Default exit"), CF_SETTING_NAME, N_ ("Taken when no case matches."),
        .fallback = "default", .fixed = TRUE, .names_exit = TRUE }),
  .exits = CF_NAMES ("exception"),
  .summarize = summarize,
  .check = check,
  .run = run,
};
