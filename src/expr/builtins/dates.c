/* Calculating with dates. An instant is ISO text in UTC. */
#include "expr/builtins/instant.h"
#include "expr/convert.h"

#include <glib/gi18n-lib.h>

#define MAX_YEARS 10000

/* Days and longer follow the calendar of a time zone, and are not all of one length. */
typedef struct
{
  const char *name;
  double milliseconds;
  int days;
  int months;
} Unit;

enum
{
  YEAR,
  MONTH,
  WEEK,
  DAY,
  HOUR,
  MINUTE,
  SECOND,
};

static const Unit units[] = {
  [YEAR] = { "years", 31556952e3, .months = 12 },
  [MONTH] = { "months", 2629746e3, .months = 1 },
  [WEEK] = { "weeks", 604800e3, .days = 7 },
  [DAY] = { "days", 86400e3, .days = 1 },
  [HOUR] = { "hours", 3600e3 },
  [MINUTE] = { "minutes", 60e3 },
  [SECOND] = { "seconds", 1e3 },
  { "milliseconds", 1 },
};

static const Unit *
find_unit (CfCall *call, CfValue name)
{
  for (const Unit *unit = units; unit < units + G_N_ELEMENTS (units); unit++)
    if (name.length + 1 >= strlen (unit->name) && name.length <= strlen (unit->name)
        && memcmp (name.chars, unit->name, name.length) == 0)
      return unit;

  cf_fail (call->evaluation, _ ("the unit must be years, months, weeks, days, hours, minutes, "
                                "seconds or milliseconds"));
  return NULL;
}

static GDateTime *
move (GDateTime *instant, double amount, const Unit *unit)
{
  double year =
      g_date_time_get_year (instant) + amount * unit->milliseconds / units[YEAR].milliseconds;

  /* g_date_time_add_full() has no such check. */
  if (!(year >= 1 && year < MAX_YEARS))
    return NULL;
  if (unit > &units[DAY])
    return g_date_time_add (instant, llround (amount * unit->milliseconds) * 1000);
  if (amount == 0)
    return g_date_time_ref (instant);

  int months = (int) amount * unit->months;
  return g_date_time_add_full (instant, months / 12, months % 12, (int) amount * unit->days, 0, 0,
                               0);
}

static CfValue
to_instant (CfCall *call)
{
  return cf_instant_finish (call, cf_read_instant (call, call->args[0], call->args[1]));
}

static CfValue
to_milliseconds (CfCall *call)
{
  g_autoptr (GDateTime) instant = cf_read_instant (call, call->args[0], CF_UNDEFINED);
  return instant ? CF_NUMBER (cf_instant_to_milliseconds (instant)) : CF_UNDEFINED;
}

static CfValue
add (CfCall *call)
{
  g_autoptr (GDateTime) instant = cf_read_instant (call, call->args[0], call->args[3]);
  double amount = cf_to_number (call->evaluation, call->args[1]);
  const Unit *unit = find_unit (call, call->args[2]);

  if (!instant || !unit)
    return CF_UNDEFINED;
  if (isnan (amount) || (unit <= &units[DAY] && amount != trunc (amount)))
    return cf_fail (call->evaluation,
                    _ ("the amount must be a number, and a whole one for days or longer"));
  return cf_instant_finish (call, move (instant, amount, unit));
}

/* Whether that many units from `start` go beyond `end`. */
static gboolean
overshoots (GDateTime *start, double amount, const Unit *unit, GDateTime *end)
{
  g_autoptr (GDateTime) reached = move (start, amount, unit);
  return !reached || g_date_time_compare (reached, end) * amount > 0;
}

static CfValue
diff (CfCall *call)
{
  g_autoptr (GDateTime) end = cf_read_instant (call, call->args[0], call->args[3]);
  g_autoptr (GDateTime) start = cf_read_instant (call, call->args[1], call->args[3]);
  const Unit *unit = find_unit (call, call->args[2]);

  if (!start || !end || !unit)
    return CF_UNDEFINED;

  double span = (double) (cf_instant_to_milliseconds (end) - cf_instant_to_milliseconds (start));
  double amount = trunc (span / unit->milliseconds);
  if (unit <= &units[DAY])
    {
      double step = copysign (1, span);

      amount += step;
      while (amount != 0 && overshoots (start, amount, unit, end))
        amount -= step;
    }
  return CF_NUMBER (amount + 0.0);
}

static CfValue
start_of (CfCall *call)
{
  g_autoptr (GDateTime) instant = cf_read_instant (call, call->args[0], call->args[2]);
  const Unit *unit = find_unit (call, call->args[1]);

  if (!instant || !unit)
    return CF_UNDEFINED;

  if (unit > &units[DAY])
    {
      double local = (double) cf_instant_to_milliseconds (instant)
                     + (double) g_date_time_get_utc_offset (instant) / 1000;
      double past = local - floor (local / unit->milliseconds) * unit->milliseconds;
      return cf_instant_finish (call, g_date_time_add (instant, -llround (past) * 1000));
    }

  int back = unit == &units[WEEK] ? g_date_time_get_day_of_week (instant) - 1 : 0;
  g_autoptr (GDateTime) day = move (instant, -back, &units[DAY]);
  if (!day)
    return cf_instant_finish (call, NULL);
  return cf_instant_finish (
      call, g_date_time_new (g_date_time_get_timezone (day), g_date_time_get_year (day),
                             unit == &units[YEAR] ? 1 : g_date_time_get_month (day),
                             unit->months ? 1 : g_date_time_get_day_of_month (day), 0, 0, 0));
}

static CfValue
parts (CfCall *call)
{
  g_autoptr (GDateTime) at = cf_read_instant (call, call->args[0], call->args[1]);

  if (!at)
    return CF_UNDEFINED;

  int millisecond = g_date_time_get_microsecond (at) / 1000;
  gint64 offset = g_date_time_get_utc_offset (at) / G_TIME_SPAN_MINUTE;
  return CF_OBJECT ({ CF_LITERAL ("year"), CF_NUMBER (g_date_time_get_year (at)) },
                    { CF_LITERAL ("month"), CF_NUMBER (g_date_time_get_month (at)) },
                    { CF_LITERAL ("day"), CF_NUMBER (g_date_time_get_day_of_month (at)) },
                    { CF_LITERAL ("hour"), CF_NUMBER (g_date_time_get_hour (at)) },
                    { CF_LITERAL ("minute"), CF_NUMBER (g_date_time_get_minute (at)) },
                    { CF_LITERAL ("second"), CF_NUMBER (g_date_time_get_second (at)) },
                    { CF_LITERAL ("millisecond"), CF_NUMBER (millisecond) },
                    { CF_LITERAL ("weekday"), CF_NUMBER (g_date_time_get_day_of_week (at)) },
                    { CF_LITERAL ("week"), CF_NUMBER (g_date_time_get_week_of_year (at)) },
                    { CF_LITERAL ("offset"), CF_NUMBER (offset) });
}

const CfBuiltin cf_date_helpers[] = {
  { "$date", "rT", to_instant },
  { "$dateAdd", "rrtT", add },
  { "$dateDiff", "rrtT", diff },
  { "$dateFormat", "rtT", cf_format_date },
  { "$dateMillis", "r", to_milliseconds },
  { "$dateParse", "ttT", cf_parse_date },
  { "$dateParts", "rT", parts },
  { "$dateStart", "rtT", start_of },
  { NULL },
};
