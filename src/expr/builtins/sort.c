/* A stable sort, by a function or else by text, with undefined last. */
#include "expr/builtins.h"
#include "expr/convert.h"
#include "expr/operators.h"

/* Items lie all over the heap, so each is fetched this many turns before it is compared. */
#define LOOKAHEAD 4
#define CACHE_LINE 64

typedef struct
{
  CfValue key; /* borrowed */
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

static inline void
prefetch (CfValue key)
{
  if (!key.counted)
    return;
  __builtin_prefetch ((const CfBuffer *) key.data - 1);
  __builtin_prefetch (key.chars + CACHE_LINE / 2);
}

/* GLib's sort cannot be left half way. */
static void
merge_sort (CfCall *call, Entry *entries, guint count, Entry *spare)
{
  guint half = count / 2;

  if (half == 0 || call->evaluation->error)
    return;
  merge_sort (call, entries, half, spare);
  merge_sort (call, entries + half, count - half, spare);
  if (call->evaluation->error)
    return;

  const Entry *left = memcpy (spare, entries, half * sizeof (Entry));
  const Entry *right = entries + half;
  Entry *out = entries;
  while (left < spare + half && right < entries + count && cf_keep_going (call->evaluation, 1))
    {
      if (spare + half - left > LOOKAHEAD)
        prefetch (left[LOOKAHEAD].key);
      if (entries + count - right > LOOKAHEAD)
        prefetch (right[LOOKAHEAD].key);
      *out++ = comes_after (call, left->key, right->key) ? *right++ : *left++;
    }
  memcpy (out, left, (spare + half - left) * sizeof (Entry));
}

static CfValue
list_texts (CfEvaluation *evaluation, CfValue list)
{
  CfValue texts = cf_list_new (list.length);

  for (const CfValue *item = list.items;
       texts.length < list.length && cf_keep_going (evaluation, 4); item++)
    cf_list_append (&texts,
                    item->type == CF_VALUE_UNDEFINED ? *item : cf_to_string (evaluation, *item));
  return texts;
}

CfValue
cf_sort_list (CfCall *call)
{
  CfValue list = call->self;
  g_auto (CfValue) keys =
      call->function ? cf_value_ref (list) : list_texts (call->evaluation, list);
  g_autofree Entry *entries = g_new (Entry, keys.length);
  g_autofree Entry *spare = g_new (Entry, keys.length / 2);
  CfValue sorted = cf_list_new (keys.length);
  guint count = 0;

  for (; count < keys.length && cf_keep_going (call->evaluation, 1); count++)
    entries[count] = (Entry){ keys.items[count], count };
  merge_sort (call, entries, count, spare);
  for (guint i = 0; i < count && cf_keep_going (call->evaluation, 1); i++)
    cf_list_append (&sorted, cf_value_ref (list.items[entries[i].index]));
  return sorted;
}
