/* SQLite turns a long decimal into a double when it goes into a column for numbers, and says
 * nothing. This notices, so that the statement can be undone. */
#pragma once

#include "value/value.h"

#include <sqlite3.h>

typedef struct
{
  CfValue decimals; /* among the statement's parameters, those that a double would alter */
  gboolean rounded;
} CfRounding;

/* Around the steps of one statement: its text, then its parameters. */
void cf_rounding_watch (CfRounding *self, sqlite3 *handle, CfValue statement);
gboolean cf_rounding_finish (CfRounding *self, sqlite3 *handle); /* whether one was rounded */
