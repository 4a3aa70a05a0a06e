#include "expr/world.h"

static const Case instants[] = {
  { "$date('2025-03-15')", "\"2025-03-15T00:00:00.000Z\"" },
  { "$date('2025-03-15 09:45', 'Europe/Paris')", "\"2025-03-15T08:45:00.000Z\"" },
  { "$date('2025-03-15T09:45:22.123+02:00')", "\"2025-03-15T07:45:22.123Z\"" },
  { "[$date(-1), $dateMillis('1969-12-31T23:59:59.999Z')]", "[\"1969-12-31T23:59:59.999Z\",-1]" },
  { "$range(1000).every(n => $dateMillis($date(1742031922000 + n)) === 1742031922000 + n)",
    "true" },
  { "$date({ $date: { $numberLong: '1000' } })", "\"1970-01-01T00:00:01.000Z\"" },
  { "$date('2025-02-30')", "FAILED: *not a date*" },
  { "$date(1e20)", "FAILED: *not a date*" },
  { "[0].map($date)", "[\"1970-01-01T00:00:00.000Z\"]" },
  { "$date(null)", "NULL: *" },
  { "$date($now, 'Mars/Olympus')", "FAILED: *“Mars/Olympus” is not a time zone*" },
  { "$date($now, 'UTC+2')", "FAILED: *not a time zone*" },
  { NULL },
};

static const Case calendar[] = {
  { "$dateAdd($now, -90, 'minutes')", "\"2025-03-15T08:15:22.000Z\"" },
  { "$dateAdd('2024-01-31', 1, 'month')", "\"2024-02-29T00:00:00.000Z\"" },
  { "$dateAdd('2024-02-29', -13, 'months')", "\"2023-01-29T00:00:00.000Z\"" },
  { "$dateAdd('2025-03-29T11:00:00Z', 1, 'day', 'Europe/Paris')", "\"2025-03-30T10:00:00.000Z\"" },
  { "$dateAdd($now, 1.5, 'days')", "FAILED: *whole*" },
  { "$dateAdd($now, 9000, 'years')", "FAILED: *no such date*" },
  { "$dateAdd('9999-12-31', 1, 'day')", "FAILED: *no such date*" },
  { "$dateAdd('0001-01-01', -1, 'month')", "FAILED: *no such date*" },
  { "$dateAdd($now, 1, 'fortnight')", "FAILED: *the unit must be*" },
  { "$dateAdd($now, null, 'days')", "NULL: *" },
  { "[$dateDiff($now, '2025-03-01', 'days'), $dateDiff('2025-03-01', $now, 'weeks')]", "[14,-2]" },
  { "[$dateDiff($now, '2000-03-16', 'years'), $dateDiff($now, '2000-03-15', 'years')]", "[24,25]" },
  { "[$dateDiff('2025-03-01', '2025-02-01', 'months'), $dateDiff($now, $now, 'days')]", "[1,0]" },
  { "['day', 'hour'].map(u => $dateDiff('2025-03-31', '2025-03-30', u, 'Europe/Paris'))",
    "[1,23]" },
  { "$dateStart($now, 'week')", "\"2025-03-10T00:00:00.000Z\"" },
  { "$dateStart($now, 'month', 'America/New_York')", "\"2025-03-01T05:00:00.000Z\"" },
  { "$dateStart($now, 'hour', '+05:30')", "\"2025-03-15T09:30:00.000Z\"" },
  { "Object.values($dateParts($now, 'Asia/Tokyo'))", "[2025,3,15,18,45,22,0,6,11,540]" },
  { NULL },
};

static const Case layouts[] = {
  { "$dateFormat($now, 'YYYY-MM-DDTHH:mm:ss.SSSZ', '-03:30')",
    "\"2025-03-15T06:15:22.000-03:30\"" },
  { "$dateFormat($now, 'dddd D MMM YY [at] h:mm A')", "\"Saturday 15 Mar 25 at 9:45 AM\"" },
  { "$dateFormat($now, 'yyyy')", "FAILED: *no code*" },
  { "$dateParse('5/3/2025', 'D/M/YYYY', 'Europe/Paris')", "\"2025-03-04T23:00:00.000Z\"" },
  { "$dateParse('Sat, 15 Mar 2025 12:05 am +0100', 'ddd, D MMM YYYY h:mm A Z')",
    "\"2025-03-14T23:05:00.000Z\"" },
  { "['12:30', '09:30'].map(time => $dateParts($dateParse(time, 'hh:mm')).hour)", "[12,9]" },
  { "['09 PM', '21 PM', '12 AM', '12 PM'].map(time => $dateParts($dateParse(time, 'HH A')).hour)",
    "[21,21,0,12]" },
  { "$dateParse('21 AM', 'HH A')", "FAILED: *no such date*" },
  { "$dateParse('31/02/2025', 'DD/MM/YYYY')", "FAILED: *no such date*" },
  { "$dateParse('2025 and more', 'YYYY')", "FAILED: *does not fit*" },
  { NULL },
};

static const Case encodings[] = {
  { "[$base64Encode('é?>'), $base64UrlEncode('é?>'), $base64Encode('')]",
    "[\"w6k/Pg==\",\"w6k_Pg\",\"\"]" },
  { "['w6k/Pg==', 'w6k_Pg', 'AGE=', ''].map($base64Decode)",
    "[\"é?>\",\"é?>\",\"\\u0000a\",\"\"]" },
  { "$base64Decode('a!bc')", "FAILED: *not base64" },
  { "$base64Decode('/w==')", "FAILED: *not UTF-8*" },
  { "$base64Encode(null)", "NULL: *" },
  { "$base64Encode({})", "FAILED: *is an object, but text is needed" },
  { "$hash('md5', 'abc')", "\"900150983cd24fb0d6963f7d28e17f72\"" },
  { "$hash('sha256', 'abc', 'base64')", "\"ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=\"" },
  { "['sha1', 'sha384', 'sha512'].map(name => $hash(name, '').slice(0, 8))",
    "[\"da39a3ee\",\"38b060a7\",\"cf83e135\"]" },
  { "$hmac('md5', 'Jefe', 'what do ya want for nothing?')",
    "\"750c783e6ab0b503eaa86e310a5db738\"" },
  { "$hmac('sha256', $var.unset, 'a')", "NULL: *argument 2*" },
  { "$hash('abc', 'sha256')", "FAILED: *first argument must be*" },
  { NULL },
};

static const Case ids[] = {
  { "$uuid()", "\"9e3779b9-7f4a-4c15-8f1b-f372fe94f82a\"" },
  { "[$uuid() !== $uuid(), $range(99).map(Math.random).every(n => n >= 0 && n < 1)]",
    "[true,true]" },
  { "$objectId()", "{\"$oid\":\"67d54c329e3779b97f4a7c15\"}" },
  { "$objectId('67D54C329E3779B97F4A7C15')", "{\"$oid\":\"67d54c329e3779b97f4a7c15\"}" },
  { "$objectId('67d5')", "FAILED: *24 hex digits*" },
  { "$objectId($json.missing)", "NULL: *" },
  { "$mongoDate('2025-03-15')", "{\"$date\":\"2025-03-15T00:00:00.000Z\"}" },
  { NULL },
};

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  world_add_cases ("/expr/helpers/instants", CF_TEMPLATE_EXPRESSION, instants);
  world_add_cases ("/expr/helpers/calendar", CF_TEMPLATE_EXPRESSION, calendar);
  world_add_cases ("/expr/helpers/layouts", CF_TEMPLATE_EXPRESSION, layouts);
  world_add_cases ("/expr/helpers/encodings", CF_TEMPLATE_EXPRESSION, encodings);
  world_add_cases ("/expr/helpers/ids", CF_TEMPLATE_EXPRESSION, ids);
  return g_test_run ();
}
