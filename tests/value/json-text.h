/* Values spelled as JSON, for the tests of this folder. */
#pragma once

#include "value/json.h"

static inline CfValue
parse (const char *json)
{
  g_autoptr (GError) error = NULL;
  CfValue value = CF_UNDEFINED;

  cf_json_parse (json, -1, &value, &error);
  g_assert_no_error (error);
  return value;
}

static inline void
assert_prints (CfValue value, const char *wanted)
{
  g_autofree char *json = cf_json_print (value, 0);

  g_assert_cmpstr (json, ==, wanted);
}
