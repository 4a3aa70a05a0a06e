#include "expr/convert.h"

#include "value/json.h"

#include <glib/gi18n-lib.h>

static const char *
skip_digits (const char *at, const char *end)
{
  while (at < end && g_ascii_isdigit (*at))
    at++;
  return at;
}

static const char *
skip_sign (const char *at, const char *end)
{
  return at + (at < end && (*at == '+' || *at == '-'));
}

gsize
cf_measure_decimal (const char *text, gsize length)
{
  const char *end = text + length;
  const char *start = skip_sign (text, end);
  const char *at = skip_digits (start, end);
  gboolean has_point = at < end && *at == '.';

  if (end - start >= 8 && memcmp (start, "Infinity", 8) == 0)
    return start + 8 - text;

  at = skip_digits (at + has_point, end);
  if (at - start == has_point)
    return 0;

  if (at < end && g_ascii_tolower (*at) == 'e')
    {
      const char *exponent = skip_sign (at + 1, end);
      if (skip_digits (exponent, end) > exponent)
        at = skip_digits (exponent, end);
    }
  return at - text;
}

/* 0x1f, 0o17 or 0b11 */
static double
read_prefixed (const char *text, const char *end)
{
  int letter = end - text > 2 && text[0] == '0' ? g_ascii_tolower (text[1]) : '\0';
  int radix = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 0;
  long double number = 0;

  if (radix == 0)
    return NAN;
  for (const char *at = text + 2; at < end; at++)
    {
      int digit = g_ascii_xdigit_value (*at);
      if (digit < 0 || digit >= radix)
        return NAN;
      number = number * radix + digit;
    }
  return (double) number;
}

/* An exact number is printed as it is kept, so it must be spelt as JSON spells numbers. */
static CfValue
respell_as_json (CfValue exact)
{
  g_autoptr (GString) digits = g_string_new (exact.chars[0] == '-' ? "-" : "");
  const char *end = exact.chars + exact.length;
  const char *at = skip_sign (exact.chars, end);

  while (*at == '0')
    at++;
  if (*at == '.')
    g_string_append_c (digits, '0');
  for (; at < end; at++)
    if (*at != '.' || (at + 1 < end && g_ascii_isdigit (at[1])))
      g_string_append_c (digits, *at);
  return cf_number_new_from_digits (digits->str, digits->len);
}

CfValue
cf_read_exact_number (const char *text, gsize length)
{
  const char *start = cf_skip_spaces (text, text + length);
  const char *end = cf_skip_spaces_back (start, text + length);

  if (start == end)
    return CF_NUMBER (0);
  if (start + cf_measure_decimal (start, end - start) != end)
    return CF_NUMBER (read_prefixed (start, end));
  if (end[-1] == 'y')
    return CF_NUMBER (*start == '-' ? -INFINITY : INFINITY);

  start += *start == '+';
  CfValue number = cf_number_new_from_digits (start, end - start);
  if (number.type == CF_VALUE_EXACT)
    cf_value_replace (&number, respell_as_json (number));
  return number;
}

double
cf_read_number (const char *text, gsize length)
{
  g_auto (CfValue) number = cf_read_exact_number (text, length);
  return cf_number_round (number);
}

double
cf_to_number (CfEvaluation *evaluation, CfValue value)
{
  switch (value.type)
    {
    case CF_VALUE_NUMBER:
      return value.number;
    case CF_VALUE_NULL:
      return 0;
    case CF_VALUE_BOOLEAN:
      return value.boolean;
    case CF_VALUE_EXACT:
      cf_fail (evaluation, _ ("a number here has more digits than arithmetic can keep; put it in "
                              "Number() to round it"));
      return 0;
    case CF_VALUE_STRING:
    case CF_VALUE_LIST:
      {
        g_auto (CfValue) text = cf_to_string (evaluation, value);
        evaluation->steps += text.length / CF_BYTES_PER_STEP;
        return cf_read_number (text.chars, text.length);
      }
    default:
      return NAN;
    }
}

guint32
cf_to_bits (double number)
{
  return isfinite (number) ? (guint32) (gint64) fmod (number, 4294967296.0) : 0;
}

CfValue
cf_to_string (CfEvaluation *evaluation, CfValue value)
{
  CfValue text = CF_LITERAL ("");

  switch (value.type)
    {
    case CF_VALUE_UNDEFINED:
      return CF_LITERAL ("undefined");
    case CF_VALUE_NULL:
      return CF_LITERAL ("null");
    case CF_VALUE_OBJECT:
      return CF_LITERAL ("[object Object]");
    case CF_VALUE_LIST:
      cf_add_joined (evaluation, &text, value, CF_LITERAL (","));
      return text;
    default:
      return cf_value_to_string (value);
    }
}

void
cf_add_string (CfEvaluation *evaluation, CfValue *string, CfValue value)
{
  CfValue text = cf_to_string (evaluation, value);

  /* Sharing the first text lets the rest be appended in place. */
  if (string->length == 0)
    {
      cf_value_replace (string, text);
      return;
    }
  cf_add_text (evaluation, string, text.chars, text.length);
  cf_value_unref (text);
}

void
cf_add_joined (CfEvaluation *evaluation, CfValue *string, CfValue list, CfValue separator)
{
  for (guint i = 0; i < list.length && cf_keep_going (evaluation, 4); i++)
    {
      if (i > 0)
        cf_add_text (evaluation, string, separator.chars, separator.length);
      if (!cf_value_is_nullish (list.items[i]))
        cf_add_string (evaluation, string, list.items[i]);
    }
}

CfValue
cf_finish_string (CfEvaluation *evaluation, GString *builder)
{
  g_autoptr (GString) owned = builder;

  if (!cf_allow_text (evaluation, (double) owned->len))
    return CF_LITERAL ("");
  return cf_copy_text (evaluation, owned->str, owned->len);
}

typedef struct
{
  CfEvaluation *evaluation;
  gsize written;
} Printing;

static gboolean
keep_printing (const GString *out, gpointer data)
{
  Printing *self = data;
  gsize more = out->len - self->written;

  self->written = out->len;
  return cf_keep_going (self->evaluation, 4 + more / 4)
         && cf_allow_text (self->evaluation, (double) out->len);
}

CfValue
cf_to_json (CfEvaluation *evaluation, CfValue value, CfValue indent)
{
  CfJsonStyle style = { indent, G_MAXUINT, .omits_undefined_members = TRUE, keep_printing,
                        &(Printing){ evaluation } };
  GString *out = g_string_new (NULL);

  cf_json_append_styled (value, &style, out);
  return cf_finish_string (evaluation, out);
}

void
cf_add_shown (CfEvaluation *evaluation, CfValue *string, CfValue value)
{
  if (cf_value_is_container (value))
    {
      g_auto (CfValue) json = cf_to_json (evaluation, value, CF_LITERAL (""));
      cf_add_string (evaluation, string, json);
    }
  else if (!cf_value_is_nullish (value))
    cf_add_string (evaluation, string, value);
}

void
cf_percent_encode (GString *out, CfValue text, const char *kept)
{
  static const char digits[] = "0123456789ABCDEF";

  for (guint i = 0; i < text.length; i++)
    {
      guchar byte = text.chars[i];

      if (g_ascii_isalnum (byte) || (byte != 0 && strchr (kept, byte)))
        g_string_append_c (out, (char) byte);
      else
        g_string_append_len (out, ((char[]){ '%', digits[byte >> 4], digits[byte & 15] }), 3);
    }
}
