/* A stable sort, by a function or else by text, with undefined last. */
#include "expr/builtins.h"
#include "expr/convert.h"
#include "expr/operators.h"

typedef struct
{
  CfValue key;
  guint index;
} Entry;

static gboolean
comes_after (CfCall *call, CfValue a, CfValue b)
{
  if (a.type == CF_VALUE_UNDEFINED || b.type == CF_VALUE_UNDEFINED)
    return b.type != CF_VALUE_UNDEFINED;
  if (!call->function)
    {
      call->evaluation->steps += MIN (a.length, b.length) / CF_BYTES_PER_STEP;
      return cf_compare_text (a, b) > 0;
    }

  g_auto (CfValue) verdict = cf_call_back (call, (CfValue[]){ a, b }, 2);
  return cf_to_number (call->evaluation, verdict) > 0;
}

/* GLib's sort cannot be left half way. Stopped or not, `entries` still holds each entry once. */
static void
merge_sort (CfCall *call, Entry *entries, guint count, Entry *spare)
{
  guint half = count / 2;

  if (half == 0)
    return;
  merge_sort (call, entries, half, spare);
  if (!call->evaluation->error)
    merge_sort (call, entries + half, count - half, spare);
  if (call->evaluation->error)
    return;

  const Entry *left = memcpy (spare, entries, half * sizeof (Entry));
  const Entry *right = entries + half;
  Entry *out = entries;
  while (left < spare + half && right < entries + count && cf_keep_going (call->evaluation, 1))
    *out++ = comes_after (call, left->key, right->key) ? *right++ : *left++;
  memcpy (out, left, (spare + half - left) * sizeof (Entry));
}

CfValue
cf_sort_list (CfCall *call)
{
  CfValue list = call->self;
  g_autofree Entry *entries = g_new (Entry, list.length);
  g_autofree Entry *spare = g_new (Entry, list.length / 2);
  CfValue sorted = cf_list_new (list.length);
  guint count = 0;

  for (; count < list.length && cf_keep_going (call->evaluation, 4); count++)
    {
      CfValue item = list.items[count];
      gboolean as_is = call->function || item.type == CF_VALUE_UNDEFINED;

      entries[count] =
          (Entry){ as_is ? cf_value_ref (item) : cf_to_string (call->evaluation, item), count };
    }

  merge_sort (call, entries, count, spare);
  for (guint i = 0; i < count; i++)
    {
      if (cf_keep_going (call->evaluation, 1))
        cf_list_append (&sorted, cf_value_ref (list.items[entries[i].index]));
      cf_value_unref (entries[i].key);
    }
  return sorted;
}
