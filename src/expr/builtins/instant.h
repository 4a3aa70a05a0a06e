/* Reading the instants and time zones that the date helpers take. Failures give NULL. */
#pragma once

#include "expr/builtins.h"

/* An IANA name or an offset such as +02:00; UTC if `name` is undefined. */
GTimeZone *cf_read_zone (CfCall *call, CfValue name);

/* ISO text, Unix milliseconds or {"$date": …}, seen in the zone, which text with no offset is in.
 */
GDateTime *cf_read_instant (CfCall *call, CfValue value, CfValue zone_name);

gint64 cf_instant_to_milliseconds (GDateTime *instant);

/* Takes `instant`, which is NULL if it fell outside the calendar. */
CfValue cf_instant_finish (CfCall *call, GDateTime *instant);

/* date-format.c: patterns such as DD/MM/YYYY */
CfValue cf_format_date (CfCall *call);
CfValue cf_parse_date (CfCall *call);
