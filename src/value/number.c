/* Numbers to and from decimal digits. A double stands for the shortest digits that give it back. */
#include "value/private.h"

#include <float.h>
#include <math.h>

#define MAX_EXPONENT (G_MAXINT64 / 100)
#define TEXT_SIZE 40

/* A double holds each of these exactly, so one division by them rounds correctly. */
static const double powers_of_ten[DBL_DIG + 1] = { 1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                   1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15 };

/* mantissa × 10^exponent */
typedef struct
{
  guint64 mantissa;
  int exponent;
} Scaled;

/* sign × 0.DIGITS × 10^point. The digits begin with no zero, and may have a full stop among them.
 */
typedef struct
{
  int sign;
  const char *digits;
  const char *end;
  gint64 point;
} Decimal;

static double
scaled_to_double (Scaled scaled)
{
  char text[TEXT_SIZE];

  g_snprintf (text, sizeof text, "%" G_GUINT64_FORMAT "e%d", scaled.mantissa, scaled.exponent);
  return g_ascii_strtod (text, NULL);
}

static Scaled
round_to_digits (double number, int count)
{
  char text[TEXT_SIZE];
  Scaled scaled = { 0 };
  const char *at = text;

  /* Only digits are read back, so the locale's decimal mark does not matter. */
  g_snprintf (text, sizeof text, "%.*e", count - 1, number);
  for (; *at != 'e'; at++)
    if (g_ascii_isdigit (*at))
      scaled.mantissa = scaled.mantissa * 10 + (*at - '0');
  scaled.exponent = (int) g_ascii_strtoll (at + 1, NULL, 10) - (count - 1);
  return scaled;
}

/* For a finite number above zero. The mantissa may end with zeroes. */
static Scaled
find_shortest (double number)
{
  if (number <= CF_MAX_SAFE_INTEGER && number == (double) (guint64) number)
    return (Scaled){ (guint64) number, 0 };

  for (int places = 1; places <= DBL_DIG && number * powers_of_ten[places] < 1e15; places++)
    {
      guint64 mantissa = (guint64) llround (number * powers_of_ten[places]);
      if ((double) mantissa / powers_of_ten[places] == number)
        return (Scaled){ mantissa, -places };
    }

  for (int count = number < DBL_MIN ? 1 : DBL_DIG; count < DBL_DECIMAL_DIG; count++)
    {
      Scaled scaled = round_to_digits (number, count);
      int unused;

      if (scaled_to_double (scaled) == number)
        return scaled;
      /* Doubles lie twice as far apart above a power of two, so digits further up may still do. */
      scaled.mantissa++;
      if (frexp (number, &unused) == 0.5 && scaled_to_double (scaled) == number)
        return scaled;
    }
  return round_to_digits (number, DBL_DECIMAL_DIG);
}

/* The digits lie in `storage`, with no zeroes at their end. */
static Decimal
decimal_from_double (double number, char storage[TEXT_SIZE])
{
  char *end = storage + TEXT_SIZE;
  char *digits = end;

  if (number == 0)
    return (Decimal){ 0, digits, end, 0 };

  Scaled scaled = find_shortest (fabs (number));
  for (; scaled.mantissa % 10 == 0; scaled.mantissa /= 10)
    scaled.exponent++;
  for (; scaled.mantissa > 0; scaled.mantissa /= 10)
    *--digits = (char) ('0' + scaled.mantissa % 10);
  return (Decimal){ number < 0 ? -1 : 1, digits, end, scaled.exponent + (end - digits) };
}

static gint64
read_exponent (const char *at, const char *end)
{
  gint64 sign = *at == '-' ? -1 : 1;
  gint64 exponent = 0;

  for (; at < end && exponent < MAX_EXPONENT; at++)
    if (g_ascii_isdigit (*at))
      exponent = exponent * 10 + (*at - '0');
  return sign * exponent;
}

static Decimal
decimal_from_text (const char *text, gsize length)
{
  const char *end = text + length;
  const char *stop = memchr (text, '.', length);
  Decimal decimal = { *text == '-' ? -1 : 1, text, text, 0 };

  while (decimal.end < end && g_ascii_tolower (*decimal.end) != 'e')
    decimal.end++;
  while (decimal.digits < decimal.end && (*decimal.digits < '1' || *decimal.digits > '9'))
    decimal.digits++;
  if (decimal.digits == decimal.end)
    return (Decimal){ 0, end, end, 0 };

  if (stop == NULL)
    stop = decimal.end;
  decimal.point = stop - decimal.digits + (stop < decimal.digits);
  if (decimal.end + 1 < end)
    decimal.point += read_exponent (decimal.end + 1, end);
  return decimal;
}

static char
take_digit (Decimal *decimal)
{
  if (decimal->digits < decimal->end && *decimal->digits == '.')
    decimal->digits++;
  if (decimal->digits == decimal->end)
    return '0';
  return *decimal->digits++;
}

static int
compare_decimals (Decimal a, Decimal b)
{
  if (a.sign != b.sign)
    return a.sign < b.sign ? -1 : 1;
  if (a.point != b.point)
    return a.point < b.point ? -a.sign : a.sign;

  while (a.digits < a.end || b.digits < b.end)
    {
      int difference = take_digit (&a) - take_digit (&b);
      if (difference != 0)
        return difference < 0 ? -a.sign : a.sign;
    }
  return 0;
}

static Decimal
decimal_from_value (CfValue number, char storage[TEXT_SIZE])
{
  if (number.type == CF_VALUE_EXACT)
    return decimal_from_text (number.chars, number.length);
  return decimal_from_double (number.number, storage);
}

/* Zero for a finite number, else its place beyond them. */
static int
rank (CfValue number)
{
  if (number.type == CF_VALUE_EXACT || isfinite (number.number))
    return 0;
  if (isnan (number.number))
    return 2;
  return number.number < 0 ? -1 : 1;
}

int
cf_number_compare (CfValue a, CfValue b)
{
  char storage[2][TEXT_SIZE];

  if (rank (a) != 0 || rank (b) != 0)
    return CLAMP (rank (a) - rank (b), -1, 1);
  if (a.type == CF_VALUE_NUMBER && b.type == CF_VALUE_NUMBER)
    return (a.number > b.number) - (a.number < b.number);
  return compare_decimals (decimal_from_value (a, storage[0]), decimal_from_value (b, storage[1]));
}

double
cf_number_round (CfValue number)
{
  if (number.type == CF_VALUE_NUMBER)
    return number.number;

  g_autofree char *text = g_strndup (number.chars, number.length);
  return g_ascii_strtod (text, NULL);
}

/* The usual case: no exponent, and so few digits that every double keeps them. */
static gboolean
read_short (const char *text, gsize length, double *number)
{
  gboolean negative = *text == '-';
  guint64 mantissa = 0;
  gsize places = 0;
  gsize count = 0;

  for (gsize i = negative; i < length; i++)
    if (text[i] == '.')
      places = length - i - 1;
    else if (g_ascii_isdigit (text[i]) && ++count <= DBL_DIG)
      mantissa = mantissa * 10 + (text[i] - '0');
    else
      return FALSE;

  *number = (negative ? -1.0 : 1.0) * ((double) mantissa / powers_of_ten[places]);
  return TRUE;
}

CfValue
cf_number_new_from_digits (const char *digits, gsize length)
{
  double number;

  if (read_short (digits, length, &number))
    return CF_NUMBER (number);

  CfValue exact = cf_string_new (digits, (gssize) length);
  exact.type = CF_VALUE_EXACT;
  CfValue rounded = CF_NUMBER (cf_number_round (exact));
  if (cf_number_compare (exact, rounded) == 0)
    cf_value_replace (&exact, rounded);
  return exact;
}

static void
append_zeroes (GString *out, gint64 count)
{
  for (gint64 i = 0; i < count; i++)
    g_string_append_c (out, '0');
}

static void
append_with_point (GString *out, Decimal decimal, gint64 point)
{
  gint64 count = decimal.end - decimal.digits;

  g_string_append_len (out, decimal.digits, MIN (count, point));
  append_zeroes (out, point - count);
  if (count > point)
    {
      g_string_append_c (out, '.');
      g_string_append_len (out, decimal.digits + point, count - point);
    }
}

void
cf_number_append (double number, GString *out)
{
  char storage[TEXT_SIZE];

  if (number < 0)
    g_string_append_c (out, '-');
  if (!isfinite (number))
    {
      g_string_append (out, isnan (number) ? "NaN" : "Infinity");
      return;
    }

  Decimal decimal = decimal_from_double (number, storage);
  if (decimal.sign == 0)
    g_string_append_c (out, '0');
  else if (decimal.point > 21 || decimal.point <= -6)
    {
      append_with_point (out, decimal, 1);
      g_string_append_printf (out, "e%+d", (int) decimal.point - 1);
    }
  else if (decimal.point > 0)
    append_with_point (out, decimal, decimal.point);
  else
    {
      g_string_append (out, "0.");
      append_zeroes (out, -decimal.point);
      g_string_append_len (out, decimal.digits, decimal.end - decimal.digits);
    }
}
