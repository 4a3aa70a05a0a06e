#include "expr/builtins/instant.h"

#include "expr/convert.h"
#include "value/time.h"

#include <glib/gi18n-lib.h>

#define MAX_MILLISECONDS 1e15
#define DATE_LENGTH (sizeof "2025-03-15" - 1)
#define MINUTES_LENGTH (sizeof "2025-03-15T09:45" - 1)

GTimeZone *
cf_read_zone (CfCall *call, CfValue name)
{
  if (name.type == CF_VALUE_UNDEFINED)
    return g_time_zone_new_utc ();

  /* GLib would also take the path of a file, and POSIX's UTC+2, which means two hours behind. */
  g_autofree char *text = cf_value_dup_text (name);
  gboolean is_name = g_ascii_isalpha (*text) && !strchr (text, '.')
                     && (strchr (text, '/') || !strpbrk (text, "0123456789"));
  GTimeZone *zone =
      is_name || *text == '+' || *text == '-' ? g_time_zone_new_identifier (text) : NULL;

  if (!zone)
    {
      cf_fail (call->evaluation,
               _ ("“%s” is not a time zone; use a name such as Europe/Paris, or +02:00"), text);
      return NULL;
    }
  g_clear_pointer (&call->evaluation->site->zone, g_time_zone_unref);
  call->evaluation->site->zone = g_time_zone_ref (zone);
  return zone;
}

static GDateTime *
from_milliseconds (double milliseconds)
{
  g_autoptr (GDateTime) epoch = g_date_time_new_from_unix_utc (0);

  if (!(fabs (milliseconds) < MAX_MILLISECONDS))
    return NULL;
  return g_date_time_add (epoch, (gint64) milliseconds * G_TIME_SPAN_MILLISECOND);
}

/* GLib wants a time, with seconds. */
static GDateTime *
from_text (CfValue value, GTimeZone *zone)
{
  g_autoptr (GString) text = g_string_new_len (value.chars, value.length);

  if (text->len == DATE_LENGTH)
    g_string_append (text, "T00:00");
  if (text->len >= MINUTES_LENGTH && text->str[MINUTES_LENGTH - 3] == ':'
      && text->str[MINUTES_LENGTH] != ':')
    g_string_insert (text, MINUTES_LENGTH, ":00");
  return strlen (text->str) == text->len ? g_date_time_new_from_iso8601 (text->str, zone) : NULL;
}

static GDateTime *
from_value (CfValue value, GTimeZone *zone)
{
  if (value.type == CF_VALUE_OBJECT)
    value = cf_object_get (value, "$date");

  CfValue digits = cf_object_get (value, "$numberLong");
  if (digits.type == CF_VALUE_STRING)
    return from_milliseconds (cf_read_number (digits.chars, digits.length));
  if (value.type == CF_VALUE_NUMBER)
    return from_milliseconds (value.number);
  return value.type == CF_VALUE_STRING ? from_text (value, zone) : NULL;
}

GDateTime *
cf_read_instant (CfCall *call, CfValue value, CfValue zone_name)
{
  g_autoptr (GTimeZone) zone = cf_read_zone (call, zone_name);
  g_autoptr (GDateTime) read = zone ? from_value (value, zone) : NULL;
  GDateTime *instant = read ? g_date_time_to_timezone (read, zone) : NULL;

  if (!instant)
    cf_fail (call->evaluation,
             _ ("this is not a date; give text such as 2025-03-15 or 2025-03-15T09:45:22Z, or Unix "
                "milliseconds, or read another layout with $dateParse"));
  return instant;
}

gint64
cf_instant_to_milliseconds (GDateTime *instant)
{
  g_autoptr (GDateTime) epoch = g_date_time_new_from_unix_utc (0);

  return (g_date_time_difference (instant, epoch) - g_date_time_get_microsecond (instant) % 1000)
         / G_TIME_SPAN_MILLISECOND;
}

CfValue
cf_instant_finish (CfCall *call, GDateTime *instant)
{
  g_autoptr (GDateTime) owned = instant;
  g_autoptr (GDateTime) in_utc = owned ? g_date_time_to_utc (owned) : NULL;

  if (!in_utc)
    return cf_fail (call->evaluation, _ ("there is no such date in the years 1 to 9999"));
  return cf_timestamp_new (cf_instant_to_milliseconds (owned));
}
