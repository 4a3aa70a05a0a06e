/* The methods of lists that call a function for each item. */
#include "expr/builtins.h"

#include <glib/gi18n-lib.h>

enum
{
  FORWARDS,
  BACKWARDS,
};

static guint
get_index (const CfCall *call, guint turn)
{
  return call->builtin->variant == BACKWARDS ? call->self.length - 1 - turn : turn;
}

static gboolean
has_turn (const CfCall *call, guint turn)
{
  return turn < call->self.length && !call->evaluation->error;
}

static CfValue
visit (CfCall *call, guint index)
{
  return cf_call_back (call, (CfValue[]){ call->self.items[index], CF_NUMBER (index), call->self },
                       3);
}

static gboolean
passes (CfCall *call, guint index)
{
  g_auto (CfValue) verdict = visit (call, index);
  return cf_value_is_truthy (verdict);
}

static CfValue
map (CfCall *call)
{
  CfValue list = cf_list_new (call->self.length);

  for (guint i = 0; has_turn (call, i); i++)
    cf_add_item (call->evaluation, &list, visit (call, i));
  return list;
}

static CfValue
flat_map (CfCall *call)
{
  CfValue list = cf_list_new (0);

  for (guint i = 0; has_turn (call, i); i++)
    {
      g_auto (CfValue) more = visit (call, i);

      if (more.type == CF_VALUE_LIST)
        cf_add_items (call->evaluation, &list, more, 0, more.length);
      else
        cf_add_item (call->evaluation, &list, cf_value_steal (&more));
    }
  return list;
}

static CfValue
filter (CfCall *call)
{
  CfValue list = cf_list_new (0);

  for (guint i = 0; has_turn (call, i); i++)
    if (passes (call, i))
      cf_list_append (&list, cf_value_ref (call->self.items[i]));
  return list;
}

static gint64
find_verdict (CfCall *call, gboolean wanted)
{
  for (guint turn = 0; has_turn (call, turn); turn++)
    if (passes (call, get_index (call, turn)) == wanted)
      return get_index (call, turn);
  return -1;
}

static CfValue
find (CfCall *call)
{
  gint64 index = find_verdict (call, TRUE);
  return index < 0 ? CF_UNDEFINED : cf_value_ref (call->self.items[index]);
}

static CfValue
find_index (CfCall *call)
{
  return CF_NUMBER (find_verdict (call, TRUE));
}

static CfValue
some (CfCall *call)
{
  return CF_BOOLEAN (find_verdict (call, TRUE) >= 0);
}

static CfValue
every (CfCall *call)
{
  return CF_BOOLEAN (find_verdict (call, FALSE) < 0);
}

static CfValue
reduce (CfCall *call)
{
  CfValue list = call->self;
  guint turn = call->count > 1 ? 0 : 1;

  if (turn > list.length)
    return cf_fail (call->evaluation, _ ("the list is empty, so %s needs a starting value"),
                    call->builtin->name);

  CfValue total = cf_value_ref (turn == 0 ? call->args[1] : list.items[get_index (call, 0)]);
  const CfSyntax *arrow = call->function;
  const CfAccumulator *outer = call->evaluation->accumulator;
  CfAccumulator accumulator = { arrow->b, &total, &call->evaluation->locals[arrow->slot] };

  if (arrow->kind == CF_SYNTAX_ARROW && arrow->end_slot > arrow->slot)
    call->evaluation->accumulator = &accumulator;
  for (; has_turn (call, turn); turn++)
    {
      guint index = get_index (call, turn);
      CfValue arguments[] = { total, list.items[index], CF_NUMBER (index), list };

      cf_value_replace (&total, cf_call_back (call, arguments, G_N_ELEMENTS (arguments)));
    }
  call->evaluation->accumulator = outer;
  return total;
}

const CfBuiltin cf_callback_methods[] = {
  { "every", "f", every },
  { "filter", "f", filter },
  { "find", "f", find },
  { "findIndex", "f", find_index },
  { "findLast", "f", find, .variant = BACKWARDS },
  { "findLastIndex", "f", find_index, .variant = BACKWARDS },
  { "flatMap", "f", flat_map },
  { "map", "f", map },
  { "reduce", "fv", reduce },
  { "reduceRight", "fv", reduce, .variant = BACKWARDS },
  { "some", "f", some },
  { "sort", "F", cf_sort_list },
  { "toSorted", "F", cf_sort_list },
  { NULL },
};
