#include "expr/builtins.h"

#define TABLES(...) ((const CfBuiltin *const[]){ __VA_ARGS__, NULL })

const CfBuiltin *const cf_global_tables[] = {
  cf_core_globals,
  cf_number_globals,
  cf_math_globals,
  cf_date_helpers,
  cf_encoding_helpers,
  cf_id_helpers,
  NULL,
};

const CfBuiltin *const *const cf_method_tables[] = {
  [CF_RECEIVER_STRING] = TABLES (cf_string_methods, cf_unicode_methods, cf_search_methods),
  [CF_RECEIVER_LIST] = TABLES (cf_list_methods, cf_callback_methods),
  [CF_RECEIVER_NUMBER] = TABLES (cf_number_methods),
  [CF_RECEIVER_PATTERN] = TABLES (cf_pattern_methods),
  [CF_RECEIVER_ANY] = TABLES (cf_common_methods),
};

const CfBuiltin *
cf_builtin_find (const CfBuiltin *const *tables, const char *name)
{
  for (; *tables; tables++)
    for (const CfBuiltin *builtin = *tables; builtin->name; builtin++)
      if (g_str_equal (builtin->name, name))
        return builtin;
  return NULL;
}

guint
cf_call_get_position (const CfCall *call, guint index, guint fallback, guint length)
{
  double position = cf_call_get_number (call, index, fallback);
  return (guint) CLAMP (position, 0, length);
}

guint
cf_call_get_relative (const CfCall *call, guint index, guint fallback, guint length)
{
  double position = cf_call_get_number (call, index, fallback);
  return (guint) (position < 0 ? MAX (position + length, 0) : MIN (position, length));
}
