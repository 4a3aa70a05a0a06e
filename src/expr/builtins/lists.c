/* The methods of lists that take no function. */
#include "expr/builtins.h"
#include "expr/convert.h"
#include "expr/operators.h"

#include <glib/gi18n-lib.h>

/* The place that the first argument gives, counted from the end if negative. */
static gboolean
find_place (CfCall *call, guint *place)
{
  double index = call->args[0].number;

  if (index < 0)
    index += call->self.length;
  if (index < 0 || index >= call->self.length)
    return FALSE;
  *place = (guint) index;
  return TRUE;
}

static CfValue
at (CfCall *call)
{
  guint place;
  return find_place (call, &place) ? cf_value_ref (call->self.items[place]) : CF_UNDEFINED;
}

static CfValue
slice (CfCall *call)
{
  guint length = call->self.length;
  CfValue list = cf_list_new (0);

  cf_add_items (call->evaluation, &list, call->self, cf_call_get_relative (call, 0, 0, length),
                cf_call_get_relative (call, 1, length, length));
  return list;
}

/* The list with `inserted` in place of the items from `from` up to `to`. */
static CfValue
exchange (CfCall *call, guint from, guint to, guint inserted)
{
  CfValue list = cf_list_new (0);

  cf_add_items (call->evaluation, &list, call->self, 0, from);
  for (guint i = inserted; i < call->count; i++)
    cf_add_item (call->evaluation, &list, cf_value_ref (call->given[i]));
  cf_add_items (call->evaluation, &list, call->self, to, call->self.length);
  return list;
}

static CfValue
to_spliced (CfCall *call)
{
  guint from = cf_call_get_relative (call, 0, 0, call->self.length);
  guint left = call->self.length - from;

  return exchange (call, from,
                   from + cf_call_get_position (call, 1, call->count == 1 ? left : 0, left), 2);
}

static CfValue
with (CfCall *call)
{
  guint place;

  if (call->count != 2 || !find_place (call, &place))
    return cf_fail (call->evaluation, _ ("with needs an index inside the list, and one new item"));
  return exchange (call, place, place + 1, 1);
}

static CfValue
concat (CfCall *call)
{
  CfValue list = cf_value_ref (call->self);

  for (guint i = 0; i < call->count; i++)
    {
      CfValue more = call->node->final ? cf_value_or_null (call->given[i]) : call->given[i];

      if (more.type == CF_VALUE_LIST)
        cf_add_items (call->evaluation, &list, more, 0, more.length);
      else
        cf_add_item (call->evaluation, &list, cf_value_ref (more));
    }
  return list;
}

static gboolean
is_nan (CfValue value)
{
  return value.type == CF_VALUE_NUMBER && isnan (value.number);
}

static double
search (CfCall *call, gint64 from, int step, gboolean finds_nan)
{
  CfValue wanted = call->args[0];

  for (gint64 i = from; i >= 0 && i < call->self.length && cf_keep_going (call->evaluation, 1);
       i += step)
    if (finds_nan ? is_nan (call->self.items[i])
                  : cf_is_same (call->evaluation, call->self.items[i], wanted))
      return (double) i;
  return -1;
}

static CfValue
index_of (CfCall *call)
{
  return CF_NUMBER (search (call, cf_call_get_relative (call, 1, 0, call->self.length), 1, FALSE));
}

static CfValue
includes (CfCall *call)
{
  guint from = cf_call_get_relative (call, 1, 0, call->self.length);
  return CF_BOOLEAN (search (call, from, 1, is_nan (call->args[0])) >= 0);
}

static CfValue
last_index_of (CfCall *call)
{
  double last = (double) call->self.length - 1;
  double from = call->count > 1 ? call->args[1].number : last;

  from = from < 0 ? MAX (from + call->self.length, -1) : MIN (from, last);
  return CF_NUMBER (search (call, (gint64) from, -1, FALSE));
}

static CfValue
join (CfCall *call)
{
  CfValue text = CF_LITERAL ("");

  cf_add_joined (call->evaluation, &text, call->self,
                 call->args[0].type == CF_VALUE_STRING ? call->args[0] : CF_LITERAL (","));
  return text;
}

static CfValue
reverse (CfCall *call)
{
  CfValue list = cf_list_new (call->self.length);

  for (guint i = call->self.length; i > 0 && cf_keep_going (call->evaluation, 1); i--)
    cf_list_append (&list, cf_value_ref (call->self.items[i - 1]));
  return list;
}

static void
add_flat (CfEvaluation *evaluation, CfValue *out, CfValue list, double depth)
{
  for (guint i = 0; i < list.length && cf_keep_going (evaluation, 1); i++)
    if (list.items[i].type == CF_VALUE_LIST && depth > 0)
      add_flat (evaluation, out, list.items[i], depth - 1);
    else
      cf_add_item (evaluation, out, cf_value_ref (list.items[i]));
}

static CfValue
flat (CfCall *call)
{
  CfValue list = cf_list_new (0);

  add_flat (call->evaluation, &list, call->self, cf_call_get_number (call, 0, 1));
  return list;
}

const CfBuiltin cf_list_methods[] = {
  { "at", "i", at },
  { "concat", "", concat },
  { "flat", "I", flat },
  { "includes", "vI", includes },
  { "indexOf", "vI", index_of },
  { "join", "S", join },
  { "lastIndexOf", "vi", last_index_of },
  { "reverse", "", reverse },
  { "slice", "II", slice },
  { "toReversed", "", reverse },
  { "toSpliced", "II", to_spliced },
  { "with", "i", with },
  { NULL },
};
