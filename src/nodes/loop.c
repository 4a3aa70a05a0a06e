#include "engine/step.h"
#include "nodes/summary.h"

enum
{
  SETTING_ITEMS,
  SETTING_COLLECT,
  SETTING_CONCURRENCY
};

#define MAX_PASSES_AT_ONCE 10000

static void
run (CfStep *step)
{
  g_auto (CfValue) items = CF_UNDEFINED;
  CfValue concurrency;
  gboolean is_count;

  if (!cf_step_evaluate_items (step, SETTING_ITEMS, &items, &is_count)
      || !cf_step_evaluate (step, SETTING_CONCURRENCY, &concurrency))
    return;
  if (is_count || items.type == CF_VALUE_LIST)
    cf_step_enter_loop (step, cf_value_steal (&items),
                        (guint) MIN (concurrency.number, MAX_PASSES_AT_ONCE), SETTING_COLLECT);
  else
    cf_step_reject (
        step, cf_value_is_nullish (items) ? CF_EXPR_ERROR_ARGUMENT_NULL : CF_EXPR_ERROR_FAILED,
        cf_string_printf (_ ("Items: a Loop needs a list, but this is %s."),
                          cf_value_describe_type (items)));
}

static char *
summarize (const CfNode *node)
{
  g_autofree char *items = cf_summarize_setting (node, "items");
  g_autofree char *at_once = cf_summarize_setting (node, "concurrency");

  if (items == NULL)
    return NULL;
  if (at_once == NULL || g_str_equal (at_once, "1"))
    return g_strdup_printf (_ ("Each of %s"), items);
  /* Translators: how many passes of a Loop run together, and its list */
  return g_strdup_printf (_ ("%s at once: %s"), at_once, items);
}

const CfNodeType cf_loop_node = {
  .name = "Loop",
  .title = N_ ("Loop"),
  .help = N_ ("Runs its body for each item of a list, which is there as $item and $index. Then it "
              "takes “done”."),
  .icon = "loop",
  .keywords = N_ ("for each repeat iterate batch"),
  .category = CF_CATEGORY_FLOW,
  .role = CF_ROLE_LOOP,
  .settings = CF_SETTINGS (
      { "items", N_ ("Items"), CF_SETTING_EXPRESSION, N_ ("A list. $range(10) counts from 0 to 9."),
        .example = "$prev.orders", .required = TRUE },
      { "collect", N_ ("Collect"), CF_SETTING_EXPRESSION,
        N_ ("Evaluated after each pass that ends normally. The values are the Loop’s output."),
        .example = "$prev" },
      { "concurrency", N_ ("At once"), CF_SETTING_COUNT,
        N_ ("How many passes may be under way together. They take turns wherever one waits."),
        .fallback = "1" }),
  .exits = CF_NAMES ("body", "done", "exception"),
  .output_help =
      N_ ("The collected list, in the order of the items. Inside the body: {item, index}."),
  .summarize = summarize,
  .run = run,
};
