#include "expr/convert.h"
#include "expr/evaluator.h"
#include "expr/operators.h"

static void bind (CfEvaluation *self, CfSyntax *target, CfValue value);

static void
bind_positions (CfEvaluation *self, CfSyntax *target, const CfValue *values, guint count)
{
  guint index = 0;

  for (CfSyntax *item = target->items; item; item = item->next, index++)
    if (item->kind == CF_SYNTAX_SPREAD)
      {
        CfValue rest = cf_list_new (0);

        for (guint i = index; i < count; i++)
          cf_add_item (self, &rest, cf_value_ref (values[i]));
        bind (self, item->a, rest);
      }
    else
      bind (self, item, index < count ? cf_value_ref (values[index]) : CF_UNDEFINED);
}

static CfValue
collect_others (CfEvaluation *self, CfValue value, CfValue named)
{
  g_auto (CfValue) all = cf_to_object (self, value);
  CfValue others = cf_object_new (all.length);

  for (guint i = 0; i < all.length; i++)
    if (!cf_object_find (named, all.members[i].key))
      cf_add_member (self, &others, cf_value_ref (all.members[i].key),
                     cf_value_ref (all.members[i].value));
  return others;
}

static void
bind_properties (CfEvaluation *self, CfSyntax *target, CfValue value)
{
  g_auto (CfValue) named = cf_object_new (0);

  for (CfSyntax *item = target->items; item; item = item->next)
    if (item->kind == CF_SYNTAX_SPREAD)
      bind (self, item->a, collect_others (self, value, named));
    else
      {
        g_auto (CfValue) key = cf_evaluate (self, item->a);

        if (target->last_item->kind == CF_SYNTAX_SPREAD)
          cf_object_put (&named, cf_to_string (self, key), CF_NULL);
        bind (self, item->b, cf_read_property (self, target, value, key));
      }
}

/* Takes `value`. */
static void
bind (CfEvaluation *self, CfSyntax *target, CfValue value)
{
  if (target->c && value.type == CF_VALUE_UNDEFINED)
    value = cf_evaluate (self, target->c);

  if (target->kind == CF_SYNTAX_LOCAL)
    {
      cf_value_replace (&self->locals[target->slot], value);
      return;
    }

  if (target->kind == CF_SYNTAX_OBJECT)
    bind_properties (self, target, value);
  else if (target->kind == CF_SYNTAX_LIST)
    {
      g_auto (CfValue) list = cf_to_list (self, target, value);
      bind_positions (self, target, list.items, list.length);
    }
  cf_value_unref (value);
}

CfValue
cf_apply_arrow (CfEvaluation *self, CfSyntax *arrow, const CfValue *arguments, guint count)
{
  for (guint slot = arrow->slot; slot < arrow->end_slot; slot++)
    self->locals[slot] = CF_UNDEFINED;
  bind_positions (self, arrow->a, arguments, count);

  CfValue result = cf_evaluate (self, arrow->b);
  for (guint slot = arrow->slot; slot < arrow->end_slot; slot++)
    cf_value_clear (&self->locals[slot]);
  return result;
}
