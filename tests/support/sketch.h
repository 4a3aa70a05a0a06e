/* Workflows for tests, one node a line:
 *
 *   id Type  >next  exit>target  setting=value  table[key]=value  @attribute=value  retry.on=503
 *
 * Keys and values with spaces go between « and ». A line such as "@timeout=1s" sets attributes of
 * the workflow, whose id is wf_case, and "$name=value" declares a variable. */
#pragma once

#include "model/test.h"

char *sketch_to_xml (const char *sketch);
CfWorkflow *sketch_load (const char *sketch);

/* The first of that kind. The test fails if there is none. */
static inline const CfTestItem *
get_test_item (const CfTest *test, CfTestItemKind kind)
{
  for (guint i = 0; i < test->items->len; i++)
    if (g_array_index (test->items, CfTestItem, i).kind == kind)
      return &g_array_index (test->items, CfTestItem, i);
  g_assert_not_reached ();
}
