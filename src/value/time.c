#include "value/time.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define SECOND G_GINT64_CONSTANT (1000)
#define MINUTE (60 * SECOND)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)
#define MAX_DURATION_YEARS 100

/* The instants that have a four-digit year. */
#define FIRST_INSTANT G_GINT64_CONSTANT (-62135596800000)
#define LAST_INSTANT G_GINT64_CONSTANT (253402300799999)

G_DEFINE_QUARK (cf_duration_error, cf_duration_error)

static const struct
{
  const char *name;
  gint64 milliseconds;
} units[] = { { "h", HOUR }, { "m", MINUTE }, { "s", SECOND }, { "ms", 1 } };

static gint64
find_unit (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_ascii_strcasecmp (name, units[i].name) == 0)
      return units[i].milliseconds;
  return *name == '\0' ? SECOND : 0;
}

gboolean
cf_duration_parse (const char *text, gint64 *milliseconds, GError **error)
{
  g_autofree char *digits = g_strstrip (g_strdup (text));
  char *suffix = digits + strspn (digits, "0123456789.");
  gint64 unit = find_unit (suffix + strspn (suffix, " "));
  char *end;

  *suffix = '\0';
  double amount = g_ascii_strtod (digits, &end) * (double) unit;
  if (unit == 0 || end == digits || end != suffix)
    {
      g_set_error (error, CF_DURATION_ERROR, 0,
                   _ ("“%s” is not a duration. Write it like 250ms, 2s, 5m or 1h"), text);
      return FALSE;
    }
  if (amount > (double) (DAY * 365 * MAX_DURATION_YEARS))
    {
      g_set_error (error, CF_DURATION_ERROR, 0,
                   _ ("“%s” is too long. A duration is at most %d years"), text,
                   MAX_DURATION_YEARS);
      return FALSE;
    }

  /* A tiny timeout must not become none at all. */
  *milliseconds = MAX (llround (amount), amount > 0);
  return TRUE;
}

char *
cf_duration_print (gint64 milliseconds)
{
  gsize i = 0;

  if (milliseconds == 0)
    return g_strdup ("0s");
  while (i + 1 < G_N_ELEMENTS (units) && milliseconds % units[i].milliseconds != 0)
    i++;
  return g_strdup_printf ("%" G_GINT64_FORMAT "%s", milliseconds / units[i].milliseconds,
                          units[i].name);
}

static inline void
write_digits (char *place, int count, guint number)
{
  for (; count > 0; number /= 10)
    place[--count] = (char) ('0' + number % 10);
}

CfValue
cf_timestamp_new (gint64 unix_milliseconds)
{
  gint64 since_year_one = CLAMP (unix_milliseconds, FIRST_INSTANT, LAST_INSTANT) - FIRST_INSTANT;
  guint of_day = since_year_one % DAY;
  char text[] = "0000-00-00T00:00:00.000Z";
  GDate date;

  /* Unlike GDateTime, a GDate needs no allocation, lock or time zone. */
  g_date_clear (&date, 1);
  g_date_set_julian (&date, since_year_one / DAY + 1);
  write_digits (text, 4, g_date_get_year (&date));
  write_digits (text + 5, 2, g_date_get_month (&date));
  write_digits (text + 8, 2, g_date_get_day (&date));
  write_digits (text + 11, 2, of_day / HOUR);
  write_digits (text + 14, 2, of_day / MINUTE % 60);
  write_digits (text + 17, 2, of_day / SECOND % 60);
  write_digits (text + 20, 3, of_day % SECOND);
  return cf_string_new (text, sizeof text - 1);
}
