/* Numbers to and from text. */
#include "expr/builtins.h"
#include "expr/convert.h"

#include <fenv.h>
#include <glib/gi18n-lib.h>

#define MAX_DIGITS 100
#define TEXT_SIZE 160

enum
{
  IS_NAN,
  IS_FINITE,
  IS_INTEGER,
  IS_SAFE_INTEGER,
};

/* printf() rounds an exact half to the even digit, and JavaScript away from zero. */
static void
print_rounded (char text[TEXT_SIZE], double magnitude, char style, int places)
{
  char format[16];
  int shift = places;

  if (style == 'e' && magnitude > 0)
    shift -= (int) floor (log10 (magnitude));

  /* At a half, twice the number is an odd multiple of 10^-shift, which is 2^-shift × 5^-shift. */
  double scaled = ldexp (magnitude, shift + 1);
  gboolean is_half = fmod (scaled, 2) == 1 && (shift >= 0 || fmod (scaled, pow (5, -shift)) == 0);
  int mode = fegetround ();

  g_snprintf (format, sizeof format, "%%.%d%c", places, style);
  fesetround (is_half ? FE_UPWARD : mode);
  g_ascii_formatd (text, TEXT_SIZE, format, magnitude);
  fesetround (mode);
}

static gboolean
get_digits (CfCall *call, int least, int *digits)
{
  double wanted = cf_call_get_number (call, 0, least);

  if (wanted < least || wanted > MAX_DIGITS)
    cf_fail (call->evaluation, _ ("the number of digits must be from %d to %d"), least, MAX_DIGITS);
  else
    *digits = (int) wanted;
  return !call->evaluation->error;
}

static CfValue
to_fixed (CfCall *call)
{
  double number = cf_to_number (call->evaluation, call->self);
  char text[TEXT_SIZE];
  int places = 0;

  if (!get_digits (call, 0, &places) || !(fabs (number) < 1e21))
    return cf_value_to_string (call->self);
  print_rounded (text, fabs (number), 'f', places);
  return cf_string_printf ("%s%s", number < 0 ? "-" : "", text);
}

static CfValue
to_precision (CfCall *call)
{
  double number = cf_to_number (call->evaluation, call->self);
  const char *sign = number < 0 ? "-" : "";
  char text[TEXT_SIZE];
  int digits = 1;

  if (call->args[0].type == CF_VALUE_UNDEFINED || !isfinite (number)
      || !get_digits (call, 1, &digits))
    return cf_value_to_string (call->self);

  print_rounded (text, fabs (number), 'e', digits - 1);
  char *mark = strchr (text, 'e');
  int exponent = (int) g_ascii_strtoll (mark + 1, NULL, 10);
  if (exponent < -6 || exponent >= digits)
    return cf_string_printf ("%s%.*se%+d", sign, (int) (mark - text), text, exponent);

  print_rounded (text, fabs (number), 'f', digits - 1 - exponent);
  return cf_string_printf ("%s%s", sign, text);
}

static CfValue
to_string (CfCall *call)
{
  double radix = cf_call_get_number (call, 0, 10);

  if (radix < 2 || radix > 36)
    return cf_fail (call->evaluation, _ ("the base must be from 2 to 36"));
  if (radix == 10 || cf_is_non_finite (call->self))
    return cf_value_to_string (call->self);

  double number = cf_to_number (call->evaluation, call->self);
  if (number != trunc (number) || fabs (number) > CF_MAX_SAFE_INTEGER)
    return cf_fail (call->evaluation, _ ("only a whole number below 2**53 can change its base"));

  char text[TEXT_SIZE];
  char *at = text + sizeof text;
  guint64 left = (guint64) fabs (number);
  do
    *--at = "0123456789abcdefghijklmnopqrstuvwxyz"[left % (guint) radix];
  while ((left /= (guint) radix) > 0);
  if (number < 0)
    *--at = '-';
  return cf_string_new (at, text + sizeof text - at);
}

static double
round_to_double (CfCall *call, CfValue value)
{
  return cf_value_is_numeric (value) ? cf_number_round (value)
                                     : cf_to_number (call->evaluation, value);
}

static CfValue
to_number (CfCall *call)
{
  return CF_NUMBER (call->count == 0 ? 0 : round_to_double (call, call->args[0]));
}

static CfValue
parse_float (CfCall *call)
{
  const char *end = call->args[0].chars + call->args[0].length;
  const char *start = cf_skip_spaces (call->args[0].chars, end);
  gsize length = cf_measure_decimal (start, end - start);

  return CF_NUMBER (length > 0 ? cf_read_number (start, length) : NAN);
}

static int
get_digit (char letter)
{
  return g_ascii_isalpha (letter)   ? g_ascii_tolower (letter) - 'a' + 10
         : g_ascii_isdigit (letter) ? letter - '0'
                                    : G_MAXINT;
}

static CfValue
parse_int (CfCall *call)
{
  const char *end = call->args[0].chars + call->args[0].length;
  const char *at = cf_skip_spaces (call->args[0].chars, end);
  int radix = (gint32) cf_to_bits (call->args[1].number);
  double sign = at < end && *at == '-' ? -1 : 1;
  long double number = 0;

  at += at < end && (*at == '-' || *at == '+');
  if ((radix == 0 || radix == 16) && end - at >= 2 && g_ascii_strncasecmp (at, "0x", 2) == 0)
    {
      radix = 16;
      at += 2;
    }
  if (radix == 0)
    radix = 10;

  const char *start = at;
  for (; at < end && get_digit (*at) < radix; at++)
    number = number * radix + get_digit (*at);
  if (radix < 2 || radix > 36 || at == start)
    return CF_NUMBER (NAN);
  return CF_NUMBER (sign * (radix == 10 ? cf_read_number (start, at - start) : (double) number));
}

static CfValue
classify (CfCall *call)
{
  double number = round_to_double (call, call->args[0]);
  gboolean whole = isfinite (number) && number == trunc (number);

  switch (call->builtin->variant)
    {
    case IS_NAN:
      return CF_BOOLEAN (isnan (number));
    case IS_FINITE:
      return CF_BOOLEAN (isfinite (number));
    case IS_INTEGER:
      return CF_BOOLEAN (whole);
    default:
      return CF_BOOLEAN (whole && fabs (number) <= CF_MAX_SAFE_INTEGER);
    }
}

static CfValue
classify_strictly (CfCall *call)
{
  return cf_value_is_numeric (call->args[0]) ? classify (call) : CF_BOOLEAN (FALSE);
}

const CfBuiltin cf_number_methods[] = {
  { "toFixed", "I", to_fixed },
  { "toPrecision", "I", to_precision },
  { "toString", "I", to_string },
  { NULL },
};

const CfBuiltin cf_number_globals[] = {
  { "Infinity", CF_CONSTANT_NUMBER (INFINITY) },
  { "NaN", CF_CONSTANT_NUMBER (NAN) },
  { "Number", "v", to_number },
  { "Number.EPSILON", CF_CONSTANT_NUMBER (DBL_EPSILON) },
  { "Number.MAX_SAFE_INTEGER", CF_CONSTANT_NUMBER (CF_MAX_SAFE_INTEGER) },
  { "Number.MAX_VALUE", CF_CONSTANT_NUMBER (DBL_MAX) },
  { "Number.MIN_SAFE_INTEGER", CF_CONSTANT_NUMBER (-CF_MAX_SAFE_INTEGER) },
  { "Number.isFinite", "v", classify_strictly, .variant = IS_FINITE },
  { "Number.isInteger", "v", classify_strictly, .variant = IS_INTEGER },
  { "Number.isNaN", "v", classify_strictly, .variant = IS_NAN },
  { "Number.isSafeInteger", "v", classify_strictly, .variant = IS_SAFE_INTEGER },
  { "Number.parseFloat", "s", parse_float },
  { "Number.parseInt", "sn", parse_int },
  { "isFinite", "v", classify, .variant = IS_FINITE },
  { "isNaN", "v", classify, .variant = IS_NAN },
  { "parseFloat", "s", parse_float },
  { "parseInt", "sn", parse_int },
  { NULL },
};
