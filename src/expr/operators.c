#include "expr/operators.h"

#include "expr/convert.h"

#include <glib/gi18n-lib.h>

CfValue
cf_negate (CfValue number)
{
  if (number.type == CF_VALUE_NUMBER)
    return CF_NUMBER (-number.number);
  if (number.chars[0] == '-')
    return cf_number_new_from_digits (number.chars + 1, number.length - 1);

  g_autofree char *digits = g_strdup_printf ("-%.*s", (int) number.length, number.chars);
  return cf_number_new_from_digits (digits, number.length + 1);
}

double
cf_power (double base, double exponent)
{
  /* C gives 1 for these. */
  if (isnan (exponent) || (fabs (base) == 1 && isinf (exponent)))
    return NAN;
  return pow (base, exponent);
}

CfValue
cf_apply_unary (CfEvaluation *evaluation, CfToken symbol, CfValue a)
{
  static const char *const type_names[] = {
    [CF_VALUE_UNDEFINED] = "undefined", [CF_VALUE_NULL] = "object",
    [CF_VALUE_BOOLEAN] = "boolean",     [CF_VALUE_NUMBER] = "number",
    [CF_VALUE_EXACT] = "number",        [CF_VALUE_STRING] = "string",
    [CF_VALUE_LIST] = "object",         [CF_VALUE_OBJECT] = "object",
  };

  switch (symbol)
    {
    case '!':
      return CF_BOOLEAN (!cf_value_is_truthy (a));
    case '-':
      return cf_negate (cf_value_is_numeric (a) ? a : CF_NUMBER (cf_to_number (evaluation, a)));
    case '+':
      return cf_value_is_numeric (a) ? cf_value_ref (a) : CF_NUMBER (cf_to_number (evaluation, a));
    case '~':
      return CF_NUMBER ((gint32) ~cf_to_bits (cf_to_number (evaluation, a)));
    default:
      return cf_string_new_static (type_names[a.type]);
    }
}

/* A heavy value is compared part by part, so that the work can stop. */
gboolean
cf_is_same (CfEvaluation *evaluation, CfValue a, CfValue b)
{
  if (a.type == CF_VALUE_NUMBER && b.type == CF_VALUE_NUMBER)
    return a.number == b.number;
  if (a.type < CF_VALUE_STRING || a.type != b.type || a.length != b.length || a.data == b.data)
    return cf_value_equal (a, b);

  guint64 weight = cf_value_get_weight (a);
  if (weight <= CF_PIECE_BYTES || !cf_value_is_container (a))
    return cf_keep_going (evaluation, weight / CF_BYTES_PER_STEP) && cf_value_equal (a, b);

  for (guint i = 0; i < a.length; i++)
    {
      const CfValue *ours = a.type == CF_VALUE_LIST ? &a.items[i] : &a.members[i].value;
      const CfValue *theirs =
          a.type == CF_VALUE_LIST ? &b.items[i] : cf_object_find (b, a.members[i].key);

      if (!theirs || !cf_keep_going (evaluation, 1) || !cf_is_same (evaluation, *ours, *theirs))
        return FALSE;
    }
  return TRUE;
}

int
cf_compare_text (CfValue a, CfValue b)
{
  int order = memcmp (a.chars, b.chars, MIN (a.length, b.length));
  return order != 0 ? order : (a.length > b.length) - (a.length < b.length);
}

/* Lists and objects turn into text before most operators look at them. */
static gboolean
is_textual (CfValue value)
{
  return value.type >= CF_VALUE_STRING;
}

/* Text keeps all its digits only beside an exact number. */
static CfValue
to_comparable (CfEvaluation *evaluation, CfValue value, CfValue other)
{
  if (cf_value_is_numeric (value))
    return cf_value_ref (value);
  if (value.type == CF_VALUE_STRING && other.type == CF_VALUE_EXACT)
    return cf_read_exact_number (value.chars, value.length);
  return CF_NUMBER (cf_to_number (evaluation, value));
}

/* Below, at or above zero, or NaN if they have no order. */
static double
compare (CfEvaluation *evaluation, CfValue a, CfValue b)
{
  if (is_textual (a) && is_textual (b))
    {
      g_auto (CfValue) left = cf_to_string (evaluation, a);
      g_auto (CfValue) right = cf_to_string (evaluation, b);
      return cf_compare_text (left, right);
    }

  g_auto (CfValue) left = to_comparable (evaluation, a, b);
  g_auto (CfValue) right = to_comparable (evaluation, b, a);
  if ((left.type == CF_VALUE_NUMBER && isnan (left.number))
      || (right.type == CF_VALUE_NUMBER && isnan (right.number)))
    return NAN;
  return cf_number_compare (left, right);
}

static gboolean
is_loosely_equal (CfEvaluation *evaluation, CfValue a, CfValue b)
{
  if (cf_value_is_nullish (a) || cf_value_is_nullish (b))
    return cf_value_is_nullish (a) && cf_value_is_nullish (b);
  if (a.type == b.type || (cf_value_is_container (a) && cf_value_is_container (b)))
    return cf_is_same (evaluation, a, b);
  return compare (evaluation, a, b) == 0;
}

static double
calculate (CfToken symbol, double a, double b)
{
  switch (symbol)
    {
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      return a * b;
    case '/':
      return a / b;
    case '%':
      /* Many times quicker than fmod(), for the usual operands. */
      if (a > 0 && a <= G_MAXUINT32 && b >= 1 && b <= G_MAXUINT32 && a == (guint32) a
          && b == (guint32) b)
        return (guint32) a % (guint32) b;
      return fmod (a, b);
    case '&':
      return (gint32) (cf_to_bits (a) & cf_to_bits (b));
    case '|':
      return (gint32) (cf_to_bits (a) | cf_to_bits (b));
    case '^':
      return (gint32) (cf_to_bits (a) ^ cf_to_bits (b));
    case CF_TOKEN_SHIFT_LEFT:
      return (gint32) (cf_to_bits (a) << cf_to_bits (b) % 32);
    case CF_TOKEN_SHIFT_RIGHT:
      return (gint32) cf_to_bits (a) >> cf_to_bits (b) % 32;
    case CF_TOKEN_SHIFT_UNSIGNED:
      return cf_to_bits (a) >> cf_to_bits (b) % 32;
    default:
      return cf_power (a, b);
    }
}

CfValue
cf_apply_binary (CfEvaluation *evaluation, CfToken symbol, CfValue a, CfValue b)
{
  switch (symbol)
    {
    case CF_TOKEN_SAME:
    case CF_TOKEN_NOT_SAME:
      return CF_BOOLEAN (cf_is_same (evaluation, a, b) == (symbol == CF_TOKEN_SAME));
    case CF_TOKEN_EQUAL:
    case CF_TOKEN_NOT_EQUAL:
      return CF_BOOLEAN (is_loosely_equal (evaluation, a, b) == (symbol == CF_TOKEN_EQUAL));
    case '<':
      return CF_BOOLEAN (compare (evaluation, a, b) < 0);
    case '>':
      return CF_BOOLEAN (compare (evaluation, a, b) > 0);
    case CF_TOKEN_AT_MOST:
      return CF_BOOLEAN (compare (evaluation, a, b) <= 0);
    case CF_TOKEN_AT_LEAST:
      return CF_BOOLEAN (compare (evaluation, a, b) >= 0);
    case CF_TOKEN_IN:
      if (!cf_value_is_container (b))
        return cf_fail_type (evaluation, evaluation->site->b, b, _ ("an object or a list"));
      return CF_BOOLEAN (cf_has_property (evaluation, b, a));
    default:
      break;
    }

  if (symbol == '+' && (is_textual (a) || is_textual (b)))
    {
      CfValue text = cf_to_string (evaluation, a);
      cf_add_string (evaluation, &text, b);
      return text;
    }
  return CF_NUMBER (calculate (symbol, cf_to_number (evaluation, a), cf_to_number (evaluation, b)));
}
