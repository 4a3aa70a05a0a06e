#include "expr/evaluator.h"

#include "expr/convert.h"
#include "expr/operators.h"

/* Each kind has its own function, so that a simple node pays for no other's stack frame. */
typedef CfValue (*Evaluate) (CfEvaluation *self, CfSyntax *node);
static const Evaluate evaluators[CF_SYNTAX_PATTERN + 1];

static inline CfValue
evaluate (CfEvaluation *self, CfSyntax *node)
{
  if (node->kind == CF_SYNTAX_CONSTANT)
    return cf_value_ref (node->value);
  if (node->kind == CF_SYNTAX_LOCAL)
    return cf_value_ref (self->locals[node->slot]);
  return evaluators[node->kind](self, node);
}

CfValue
cf_evaluate (CfEvaluation *self, CfSyntax *node)
{
  return evaluate (self, node);
}

static CfValue
evaluate_root (CfEvaluation *self, CfSyntax *node)
{
  return self->environment->read_root (self->environment, node->reference.root);
}

static CfValue
evaluate_slot (CfEvaluation *self, CfSyntax *node)
{
  return self->environment->read_slot (self->environment, node->reference.root,
                                       node->reference.slot);
}

static CfValue
evaluate_access (CfEvaluation *self, CfSyntax *node)
{
  g_auto (CfValue) object =
      node->a->kind == CF_SYNTAX_PATTERN ? CF_BOOLEAN (TRUE) : evaluate (self, node->a);

  self->skipping |= node->optional && cf_value_is_nullish (object);
  if (self->skipping || self->error)
    return CF_UNDEFINED;
  if (node->kind == CF_SYNTAX_METHOD)
    return cf_evaluate_method (self, node, object);

  g_auto (CfValue) key = evaluate (self, node->b);
  self->site = node;
  return cf_read_property (self, node->a, object, key);
}

static CfValue
evaluate_chain (CfEvaluation *self, CfSyntax *node)
{
  CfValue value = evaluate (self, node->a);

  self->skipping = FALSE;
  return value;
}

static CfValue
evaluate_unary (CfEvaluation *self, CfSyntax *node)
{
  g_auto (CfValue) a = evaluate (self, node->a);

  self->site = node;
  return cf_apply_unary (self, node->symbol, a);
}

static CfValue
evaluate_binary (CfEvaluation *self, CfSyntax *node)
{
  CfValue a = evaluate (self, node->a);
  CfValue b = evaluate (self, node->b);

  if (a.type == CF_VALUE_NUMBER && b.type == CF_VALUE_NUMBER)
    switch (node->symbol)
      {
      case '+':
        return CF_NUMBER (a.number + b.number);
      case '-':
        return CF_NUMBER (a.number - b.number);
      case '*':
        return CF_NUMBER (a.number * b.number);
      case '<':
        return CF_BOOLEAN (a.number < b.number);
      case '>':
        return CF_BOOLEAN (a.number > b.number);
      default:
        break;
      }

  self->site = node;
  self->steps += MIN (a.length, b.length) / CF_BYTES_PER_STEP;
  CfValue result = cf_apply_binary (self, node->symbol, a, b);
  cf_value_unref (a);
  cf_value_unref (b);
  return result;
}

static CfValue
evaluate_logical (CfEvaluation *self, CfSyntax *node)
{
  CfValue a = evaluate (self, node->a);

  if (node->symbol == CF_TOKEN_NULLISH ? !cf_value_is_nullish (a)
                                       : cf_value_is_truthy (a) == (node->symbol == CF_TOKEN_OR))
    return a;
  cf_value_unref (a);
  return evaluate (self, node->b);
}

static CfValue
evaluate_conditional (CfEvaluation *self, CfSyntax *node)
{
  g_auto (CfValue) condition = evaluate (self, node->a);

  return evaluate (self, cf_value_is_truthy (condition) ? node->b : node->c);
}

static CfValue
evaluate_child (CfEvaluation *self, CfSyntax *container, CfSyntax *child)
{
  CfValue value = evaluate (self, child);

  self->site = container;
  return container->final ? cf_value_or_null (value) : value;
}

CfValue
cf_evaluate_items (CfEvaluation *self, CfSyntax *node)
{
  gboolean extends = node->items && node->items->kind == CF_SYNTAX_SPREAD;
  CfValue list = cf_list_new (extends ? 0 : node->count);

  for (CfSyntax *item = node->items; item; item = item->next)
    if (item->kind == CF_SYNTAX_SPREAD)
      {
        g_auto (CfValue) value = evaluate (self, item->a);
        self->site = node;
        g_auto (CfValue) more = cf_to_list (self, item->a, value);
        cf_add_items (self, &list, more, 0, more.length);
      }
    else if (item->kind >= CF_SYNTAX_ARROW)
      cf_list_append (&list, CF_UNDEFINED);
    else if (node->kind == CF_SYNTAX_LIST)
      cf_add_item (self, &list, evaluate_child (self, node, item));
    else
      cf_list_append (&list, evaluate (self, item));
  return list;
}

static void
spread_members (CfEvaluation *self, CfValue *object, CfValue value)
{
  g_auto (CfValue) more = cf_to_object (self, value);

  if (object->length == 0)
    cf_value_replace (object, cf_value_steal (&more));
  for (guint i = 0; i < more.length && !self->error; i++)
    cf_add_member (self, object, cf_value_ref (more.members[i].key),
                   cf_value_ref (more.members[i].value));
}

static CfValue
evaluate_object (CfEvaluation *self, CfSyntax *node)
{
  CfValue object = cf_object_new (node->count);

  for (CfSyntax *item = node->items; item; item = item->next)
    {
      g_auto (CfValue) first = evaluate (self, item->a);

      self->site = node;
      if (item->kind == CF_SYNTAX_SPREAD)
        spread_members (self, &object, first);
      else
        cf_add_member (self, &object, cf_to_string (self, first),
                       evaluate_child (self, node, item->b));
    }
  return object;
}

static CfValue
evaluate_text (CfEvaluation *self, CfSyntax *node)
{
  CfValue text = CF_LITERAL ("");

  for (CfSyntax *item = node->items; item; item = item->next)
    {
      g_auto (CfValue) part = evaluate (self, item);

      self->site = node;
      (node->kind == CF_SYNTAX_TEXT ? cf_add_shown : cf_add_string) (self, &text, part);
    }
  return text;
}

static CfValue
evaluate_hole (CfEvaluation *self, CfSyntax *node)
{
  CfValue value = evaluate (self, node->a);

  if (G_LIKELY (!self->unsettled && !cf_is_non_finite (value)))
    return value;
  self->site = node->a;
  return cf_settle (self, value);
}

static const Evaluate evaluators[] = {
  [CF_SYNTAX_ROOT] = evaluate_root,
  [CF_SYNTAX_SLOT] = evaluate_slot,
  [CF_SYNTAX_MEMBER] = evaluate_access,
  [CF_SYNTAX_METHOD] = evaluate_access,
  [CF_SYNTAX_CHAIN] = evaluate_chain,
  [CF_SYNTAX_UNARY] = evaluate_unary,
  [CF_SYNTAX_BINARY] = evaluate_binary,
  [CF_SYNTAX_LOGICAL] = evaluate_logical,
  [CF_SYNTAX_CONDITIONAL] = evaluate_conditional,
  [CF_SYNTAX_LIST] = cf_evaluate_items,
  [CF_SYNTAX_OBJECT] = evaluate_object,
  [CF_SYNTAX_INTERPOLATION] = evaluate_text,
  [CF_SYNTAX_TEXT] = evaluate_text,
  [CF_SYNTAX_HOLE] = evaluate_hole,
  [CF_SYNTAX_CALL] = cf_evaluate_call,
};
