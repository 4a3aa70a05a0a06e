/* Durations and instants, both in milliseconds. */
#pragma once

#include "value/value.h"

#define CF_DURATION_ERROR (cf_duration_error_quark ())
GQuark cf_duration_error_quark (void);

/* `250ms`, `2s`, `5m`, `1h`, or a bare number of seconds. */
gboolean cf_duration_parse (const char *text, gint64 *milliseconds, GError **error);
char *cf_duration_print (gint64 milliseconds);

/* 2025-03-15T09:45:22.000Z */
CfValue cf_timestamp_new (gint64 unix_milliseconds);
