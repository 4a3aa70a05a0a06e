#include "expr/evaluator.h"

#include "expr/convert.h"
#include "expr/operators.h"

#define FEW_MEMBERS 64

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

/* Takes `object`, and adds the members from `item` on. */
static CfValue
add_members (CfEvaluation *self, CfSyntax *node, CfSyntax *item, CfValue object)
{
  for (; item; item = item->next)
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

/* Whether nothing is left to do in `source` once `node` has its value. */
static gboolean
gives_result (const CfSyntax *node, const CfSyntax *source)
{
  if (source->kind == CF_SYNTAX_HOLE)
    return gives_result (node, source->a);
  if (source->kind == CF_SYNTAX_CONDITIONAL)
    return gives_result (node, source->b) || gives_result (node, source->c);
  return node == source;
}

/* Weights are rounded, hence the margin. */
static gboolean
surely_fits (CfValue object, CfValue changes)
{
  guint64 weight = cf_value_get_weight (object) + cf_value_get_weight (changes);

  return changes.length <= FEW_MEMBERS && object.length + changes.length <= CF_MAX_LIST_ITEMS
         && cf_value_fits (object) && weight + weight / 64 < CF_MAX_VALUE_WEIGHT;
}

/* Takes `object`. Nothing may fail once the accumulator is let go, as a variable would be lost. */
static CfValue
accumulate (CfEvaluation *self, CfSyntax *node, CfAccumulator accumulator, CfValue object)
{
  g_auto (CfValue) changes =
      add_members (self, node, node->items->next, cf_object_new (node->count - 1));

  if (self->error || (self->unsettled && !accumulator.parameter) || !surely_fits (object, changes))
    {
      spread_members (self, &object, changes);
      return object;
    }

  cf_value_clear (accumulator.place);
  if (accumulator.parameter)
    cf_value_clear (accumulator.parameter);
  for (guint i = 0; i < changes.length; i++)
    cf_object_put (&object, cf_value_ref (changes.members[i].key),
                   cf_value_ref (changes.members[i].value));
  return object;
}

/* { ...object, key: value } */
static CfValue
evaluate_update (CfEvaluation *self, CfSyntax *node)
{
  CfAccumulator variable = { self->root, self->environment ? self->environment->replaced : NULL };
  CfAccumulator accumulator = self->accumulator ? *self->accumulator : variable;
  CfValue object = evaluate (self, node->items->a);

  self->site = node;
  cf_value_replace (&object, cf_to_object (self, object));
  if (accumulator.place && gives_result (node, accumulator.source))
    return accumulate (self, node, accumulator, object);

  /* A large one may be growing, and is left to double its room. */
  if (object.length <= FEW_MEMBERS)
    cf_object_reserve (&object, node->count - 1);
  return add_members (self, node, node->items->next, object);
}

static CfValue
evaluate_object (CfEvaluation *self, CfSyntax *node)
{
  if (node->count > 1 && node->items->kind == CF_SYNTAX_SPREAD)
    return evaluate_update (self, node);
  return add_members (self, node, node->items, cf_object_new (node->count));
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
