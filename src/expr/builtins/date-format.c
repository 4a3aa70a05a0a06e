/* Dates to and from layouts such as DD/MM/YYYY. Names are English whatever the locale, so that a
 * workflow gives the same text everywhere. */
#include "expr/builtins/instant.h"
#include "expr/convert.h"

#include <glib/gi18n-lib.h>

typedef enum
{
  YEAR,
  SHORT_YEAR,
  MONTH,
  DAY,
  WEEKDAY,
  HOUR,
  HOUR_OF_HALF,
  HALF,
  MINUTE,
  SECOND,
  MILLISECOND,
  OFFSET,
  N_FIELDS,
} Field;

enum
{
  AM = 1,
  PM,
};

typedef struct
{
  const char *code;
  Field field;
  int width;                /* of a number at least, and of a name at most */
  const char *const *names; /* for the values from 1 up */
} Code;

static const char *const months[] = { "January",  "February", "March",  "April",     "May",
                                      "June",     "July",     "August", "September", "October",
                                      "November", "December", NULL };
static const char *const weekdays[] = { "Monday", "Tuesday",  "Wednesday", "Thursday",
                                        "Friday", "Saturday", "Sunday",    NULL };
static const char *const halves[] = { "AM", "PM", NULL };

/* Longest first. */
static const Code codes[] = {
  { "YYYY", YEAR, 4 },
  { "YY", SHORT_YEAR, 2 },
  { "MMMM", MONTH, 9, months },
  { "MMM", MONTH, 3, months },
  { "MM", MONTH, 2 },
  { "M", MONTH, 1 },
  { "DD", DAY, 2 },
  { "D", DAY, 1 },
  { "dddd", WEEKDAY, 9, weekdays },
  { "ddd", WEEKDAY, 3, weekdays },
  { "HH", HOUR, 2 },
  { "H", HOUR, 1 },
  { "hh", HOUR_OF_HALF, 2 },
  { "h", HOUR_OF_HALF, 1 },
  { "A", HALF, 2, halves },
  { "mm", MINUTE, 2 },
  { "ss", SECOND, 2 },
  { "SSS", MILLISECOND, 3 },
  { "Z", OFFSET },
};

/* Steps over a code, or else over text that stands for itself, which it puts in `literal`. */
static const Code *
read_layout (CfCall *call, const char **position, GString *literal)
{
  const char *at = *position;
  const char *close = *at == '[' ? strchr (at, ']') : NULL;

  g_string_truncate (literal, 0);
  for (const Code *code = codes; code < codes + G_N_ELEMENTS (codes); code++)
    if (strncmp (at, code->code, strlen (code->code)) == 0)
      {
        *position += strlen (code->code);
        return code;
      }

  if (g_ascii_isalpha (*at) && *at != 'T')
    cf_fail (call->evaluation, _ ("the layout has a letter that is no code; write it like "
                                  "YYYY-MM-DD HH:mm:ss, with words in [brackets]"));
  *position = close ? close + 1 : at + 1;
  g_string_append_len (literal, close ? at + 1 : at, close ? close - at - 1 : 1);
  return NULL;
}

static void
write_field (GString *out, const Code *code, int value)
{
  if (code->names)
    g_string_append_printf (out, "%.*s", code->width, code->names[value - 1]);
  else if (code->field == OFFSET)
    g_string_append_printf (out, "%c%02d:%02d", value < 0 ? '-' : '+', ABS (value) / 60,
                            ABS (value) % 60);
  else
    g_string_append_printf (out, "%0*d", code->width, value);
}

CfValue
cf_format_date (CfCall *call)
{
  g_autoptr (GDateTime) instant = cf_read_instant (call, call->args[0], call->args[2]);
  g_autofree char *layout = cf_value_dup_text (call->args[1]);
  g_autoptr (GString) literal = g_string_new (NULL);

  if (!instant)
    return CF_UNDEFINED;

  int hour = g_date_time_get_hour (instant);
  const int fields[N_FIELDS] = {
    [YEAR] = g_date_time_get_year (instant),
    [SHORT_YEAR] = g_date_time_get_year (instant) % 100,
    [MONTH] = g_date_time_get_month (instant),
    [DAY] = g_date_time_get_day_of_month (instant),
    [WEEKDAY] = g_date_time_get_day_of_week (instant),
    [HOUR] = hour,
    [HOUR_OF_HALF] = (hour + 11) % 12 + 1,
    [HALF] = hour < 12 ? AM : PM,
    [MINUTE] = g_date_time_get_minute (instant),
    [SECOND] = g_date_time_get_second (instant),
    [MILLISECOND] = g_date_time_get_microsecond (instant) / 1000,
    [OFFSET] = (int) (g_date_time_get_utc_offset (instant) / G_TIME_SPAN_MINUTE),
  };
  GString *out = g_string_new (NULL);

  for (const char *at = layout; *at && cf_keep_going (call->evaluation, 4);)
    {
      const Code *code = read_layout (call, &at, literal);

      if (code)
        write_field (out, code, fields[code->field]);
      g_string_append (out, literal->str);
    }
  return cf_finish_string (call->evaluation, out);
}

/* These give the place after what they read, or NULL. */
static const char *
read_digits (const char *at, int least, int most, int *value)
{
  int count = 0;

  for (*value = 0; count < most && g_ascii_isdigit (at[count]); count++)
    *value = *value * 10 + (at[count] - '0');
  return count >= least ? at + count : NULL;
}

static const char *
read_offset (const char *text, int *value)
{
  int hours = 0;
  int minutes = 0;
  const char *at = *text == '+' || *text == '-' ? read_digits (text + 1, 2, 2, &hours) : NULL;

  if (at)
    at = read_digits (at + (*at == ':'), 2, 2, &minutes);
  *value = (hours * 60 + minutes) * (*text == '-' ? -1 : 1);
  return *text == 'Z' ? text + 1 : hours < 24 && minutes < 60 ? at : NULL;
}

static const char *
read_field (const char *at, const Code *code, int *value)
{
  if (code->field == OFFSET)
    return read_offset (at, value);
  if (!code->names)
    return read_digits (at, code->width, MAX (code->width, 2), value);

  for (*value = 1; code->names[*value - 1]; ++*value)
    {
      gsize length = strnlen (code->names[*value - 1], code->width);
      if (g_ascii_strncasecmp (at, code->names[*value - 1], length) == 0)
        return at + length;
    }
  return NULL;
}

static GDateTime *
assemble (const int *fields, guint seen, GTimeZone *zone)
{
  g_autoptr (GTimeZone) chosen =
      seen & 1u << OFFSET ? g_time_zone_new_offset (fields[OFFSET] * 60) : g_time_zone_ref (zone);
  int year = fields[YEAR];
  int hour = fields[seen & 1u << HOUR_OF_HALF ? HOUR_OF_HALF : HOUR];

  if (seen & 1u << SHORT_YEAR)
    year = fields[SHORT_YEAR] + (fields[SHORT_YEAR] < 69 ? 2000 : 1900);
  if (hour > 12 && (seen & 1u << HOUR_OF_HALF || fields[HALF] == AM))
    return NULL;
  if (seen & 1u << HALF && hour <= 12)
    hour = hour % 12 + (fields[HALF] == PM) * 12;

  g_autoptr (GDateTime) whole = g_date_time_new (chosen, year, fields[MONTH], fields[DAY], hour,
                                                 fields[MINUTE], fields[SECOND]);
  return whole ? g_date_time_add (whole, fields[MILLISECOND] * G_TIME_SPAN_MILLISECOND) : NULL;
}

CfValue
cf_parse_date (CfCall *call)
{
  g_autoptr (GTimeZone) zone = cf_read_zone (call, call->args[2]);
  g_autofree char *text = cf_value_dup_text (call->args[0]);
  g_autofree char *layout = cf_value_dup_text (call->args[1]);
  g_autoptr (GString) literal = g_string_new (NULL);
  int fields[N_FIELDS] = { [YEAR] = 1970, [MONTH] = 1, [DAY] = 1 };
  const char *rest = text;
  guint seen = 0;

  for (const char *at = layout; *at && rest;)
    {
      const Code *code = read_layout (call, &at, literal);

      if (code)
        {
          seen |= 1u << code->field;
          rest = read_field (rest, code, &fields[code->field]);
        }
      else
        rest = strncmp (rest, literal->str, literal->len) == 0 ? rest + literal->len : NULL;
    }

  if (!zone || rest != text + call->args[0].length)
    return cf_fail (call->evaluation, _ ("the text does not fit the layout"));
  return cf_instant_finish (call, assemble (fields, seen, zone));
}
