/* A stable sort, by a function or else by text, with undefined last. */
#include "expr/builtins.h"
#include "expr/convert.h"
#include "expr/operators.h"

typedef struct
{
  CfValue key;
  guint index;
} Entry;

static int
compare (gconstpointer first, gconstpointer second, gpointer data)
{
  CfValue keys[] = { ((const Entry *) first)->key, ((const Entry *) second)->key };
  CfCall *call = data;

  if (!cf_keep_going (call->evaluation, 1))
    return 0;
  if (keys[0].type == CF_VALUE_UNDEFINED || keys[1].type == CF_VALUE_UNDEFINED)
    return (keys[0].type == CF_VALUE_UNDEFINED) - (keys[1].type == CF_VALUE_UNDEFINED);
  if (!call->function)
    return cf_compare_text (keys[0], keys[1]);

  g_auto (CfValue) verdict = cf_call_back (call, keys, 2);
  return cf_to_number (call->evaluation, verdict) > 0;
}

CfValue
cf_sort_list (CfCall *call)
{
  CfValue list = call->self;
  g_autofree Entry *entries = g_new (Entry, list.length);
  CfValue sorted = cf_list_new (list.length);
  guint count = 0;

  for (; count < list.length && cf_keep_going (call->evaluation, 4); count++)
    {
      CfValue item = list.items[count];
      gboolean as_is = call->function || item.type == CF_VALUE_UNDEFINED;

      entries[count] =
          (Entry){ as_is ? cf_value_ref (item) : cf_to_string (call->evaluation, item), count };
    }

  if (count > 1)
    g_qsort_with_data (entries, (int) count, sizeof (Entry), compare, call);
  for (guint i = 0; i < count; i++)
    {
      cf_list_append (&sorted, cf_value_ref (list.items[entries[i].index]));
      cf_value_unref (entries[i].key);
    }
  return sorted;
}
