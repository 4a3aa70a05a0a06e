#include "expr/builtins.h"
#include "expr/convert.h"
#include "expr/evaluator.h"
#include "expr/operators.h"

#include <glib/gi18n-lib.h>

/* NULL if it was not written out, or follows a spread. */
static CfSyntax *
find_argument (const CfCall *call, guint index)
{
  CfSyntax *item = call->node ? call->node->items : NULL;

  for (; item && item->kind != CF_SYNTAX_SPREAD; item = item->next)
    if (index-- == 0)
      return item;
  return NULL;
}

CfValue
cf_call_reject (CfCall *call, guint index, const char *wanted)
{
  CfValue value = index < call->count ? call->given[index] : CF_UNDEFINED;

  return cf_raise (call->evaluation,
                   cf_value_is_nullish (value) ? CF_EXPR_ERROR_ARGUMENT_NULL : CF_EXPR_ERROR_FAILED,
                   _ ("%s: argument %u of %s is %s, but %s is needed"),
                   cf_syntax_get_source (call->evaluation->site), index + 1, call->builtin->name,
                   cf_value_describe_type (value), wanted);
}

static CfValue
convert_argument (CfCall *call, guint index, char letter, CfValue value)
{
  if (g_ascii_isupper (letter) && value.type == CF_VALUE_UNDEFINED)
    return value;

  switch (g_ascii_tolower (letter))
    {
    case 'n':
      return CF_NUMBER (cf_to_number (call->evaluation, value));
    case 'i':
      {
        double number = cf_to_number (call->evaluation, value);
        return CF_NUMBER (isnan (number) ? 0 : trunc (number) + 0.0);
      }
    case 'f':
      return cf_raise (call->evaluation, CF_EXPR_ERROR_FAILED,
                       _ ("%s: %s needs a function, such as x => x.id"),
                       cf_syntax_get_source (call->evaluation->site), call->builtin->name);
    case 'l':
      if (value.type != CF_VALUE_LIST)
        return cf_call_reject (call, index, _ ("a list"));
      return cf_value_ref (value);
    case 'r':
      if (cf_value_is_nullish (value))
        return cf_call_reject (call, index, _ ("a value"));
      return cf_value_ref (value);
    case 't':
      if (cf_value_is_nullish (value) || cf_value_is_container (value))
        return cf_call_reject (call, index, _ ("text"));
      return cf_to_string (call->evaluation, value);
    case 'v':
      return cf_value_ref (value);
    default:
      return cf_to_string (call->evaluation, value);
    }
}

/* Finds the function and the regular expression. Gives a bit for each place that they fill. */
static guint
take_non_values (CfCall *call)
{
  guint places = 0;
  guint index = 0;

  for (CfSyntax *item = call->node->items; item; item = item->next, index++)
    {
      if (item->kind < CF_SYNTAX_ARROW)
        continue;

      gboolean is_pattern = item->kind == CF_SYNTAX_PATTERN;
      if (index >= strlen (call->builtin->takes) || find_argument (call, index) != item
          || !strchr (is_pattern ? "pP" : "fFg", call->builtin->takes[index]))
        {
          cf_fail (call->evaluation, _ ("argument %u of %s cannot be %s"), index + 1,
                   call->builtin->name, is_pattern ? _ ("a regular expression") : _ ("a function"));
          break;
        }

      places |= 1u << index;
      if (is_pattern)
        call->pattern = item->pattern;
      else
        call->function = item;
    }
  return places;
}

static CfValue
run (CfCall *call)
{
  CfEvaluation *evaluation = call->evaluation;
  const char *takes = call->builtin->takes;
  guint filled = call->node ? take_non_values (call) : 0;
  CfValue result = CF_UNDEFINED;

  for (guint i = 0; takes[i]; i++)
    if (!(filled & 1u << i))
      call->args[i] =
          convert_argument (call, i, takes[i], i < call->count ? call->given[i] : CF_UNDEFINED);

  if (cf_keep_going (evaluation,
                     4 + ((gsize) call->self.length + call->args[0].length) / CF_BYTES_PER_STEP))
    result = call->builtin->run (call);
  for (guint i = 0; takes[i]; i++)
    cf_value_unref (call->args[i]);
  return result;
}

static gboolean
has_few_arguments (const CfSyntax *node)
{
  for (const CfSyntax *item = node->items; item; item = item->next)
    if (item->kind == CF_SYNTAX_SPREAD)
      return FALSE;
  return node->count <= CF_MAX_PARAMETERS;
}

static CfValue
evaluate_and_run (CfEvaluation *self, CfSyntax *node, const CfBuiltin *builtin, CfValue receiver)
{
  CfCall call = { self, node, builtin, receiver, .pattern = node->a ? node->a->pattern : NULL };
  g_auto (CfValue) many = CF_UNDEFINED;
  CfValue few[CF_MAX_PARAMETERS];
  guint count = 0;

  if (has_few_arguments (node))
    for (CfSyntax *item = node->items; item; item = item->next)
      few[count++] = item->kind >= CF_SYNTAX_ARROW ? CF_UNDEFINED : cf_evaluate (self, item);
  else
    many = cf_evaluate_items (self, node);

  call.given = many.type == CF_VALUE_LIST ? many.items : few;
  call.count = count + many.length;
  self->site = node;

  CfValue result = run (&call);
  while (count > 0)
    cf_value_unref (few[--count]);
  return result;
}

CfValue
cf_evaluate_call (CfEvaluation *self, CfSyntax *node)
{
  return evaluate_and_run (self, node, node->builtin, CF_UNDEFINED);
}

static const CfBuiltin *
choose_method (const CfSyntax *node, CfValue receiver)
{
  const CfBuiltin *method = node->methods[CF_RECEIVER_PATTERN];

  if (receiver.type == CF_VALUE_STRING)
    method = node->methods[CF_RECEIVER_STRING];
  else if (receiver.type == CF_VALUE_LIST)
    method = node->methods[CF_RECEIVER_LIST];
  else if (cf_value_is_numeric (receiver))
    method = node->methods[CF_RECEIVER_NUMBER];
  return method ? method : node->methods[CF_RECEIVER_ANY];
}

CfValue
cf_evaluate_method (CfEvaluation *self, CfSyntax *node, CfValue receiver)
{
  const CfBuiltin *method = choose_method (node, receiver);

  if (cf_value_is_nullish (receiver))
    return cf_read_property (self, node->a, receiver, node->value);
  if (method)
    return evaluate_and_run (self, node, method, receiver);

  self->skipping = node->optional_call != 0;
  if (self->skipping)
    return CF_UNDEFINED;
  return cf_raise (self, CF_EXPR_ERROR_FAILED, _ ("%s is %s, which has no method “%.*s”"),
                   cf_syntax_get_source (node->a), cf_value_describe_type (receiver),
                   (int) node->value.length, node->value.chars);
}

CfValue
cf_call_back (CfCall *call, const CfValue *arguments, guint count)
{
  CfEvaluation *evaluation = call->evaluation;
  CfSyntax *function = call->function;

  if (!cf_keep_going (evaluation, 4))
    return CF_UNDEFINED;
  if (function->kind == CF_SYNTAX_FUNCTION)
    {
      /* A helper gets the item alone: map($date) must not take the index for a time zone. */
      CfCall inner = { evaluation, NULL, function->builtin, .given = arguments,
                       .count = function->builtin->name[0] == '$' ? 1 : count };
      return run (&inner);
    }

  CfValue result = cf_apply_arrow (evaluation, function, arguments, count);
  evaluation->site = call->node;
  return result;
}
