#define SQLITE_ENABLE_PREUPDATE_HOOK
#include "drivers/sqlite/rounding.h"

#include "drivers/sqlite/values.h"
#include "value/json.h"

#include <float.h>
#include <math.h>

#define MAX_DECIMAL 400

/* A row that also holds the digits as text has lost nothing. */
static gboolean
has_rounded (sqlite3 *handle, CfValue decimal)
{
  double near = cf_number_round (decimal);
  gboolean rounded = FALSE;
  sqlite3_value *cell;

  for (int i = 0; i < sqlite3_preupdate_count (handle)
                  && sqlite3_preupdate_new (handle, i, &cell) == SQLITE_OK;
       i++)
    {
      int type = sqlite3_value_type (cell);
      if (type == SQLITE_TEXT && sqlite3_value_bytes (cell) == (int) decimal.length
          && memcmp (sqlite3_value_text (cell), decimal.chars, decimal.length) == 0)
        return FALSE;
      rounded |= (type == SQLITE_FLOAT || type == SQLITE_INTEGER)
                 && fabs (sqlite3_value_double (cell) - near) <= fabs (near) * 4 * DBL_EPSILON;
    }
  return rounded;
}

static void
inspect_row (void *data, sqlite3 *handle, int operation, const char *database, const char *table,
             sqlite3_int64 old_key, sqlite3_int64 new_key)
{
  CfRounding *self = data;

  for (guint i = 0; operation != SQLITE_DELETE && i < self->decimals.length; i++)
    self->rounded |= has_rounded (handle, self->decimals.items[i]);
}

void
cf_rounding_watch (CfRounding *self, sqlite3 *handle, CfValue statement)
{
  *self = (CfRounding){ CF_UNDEFINED };
  for (guint i = 1; i < statement.length; i++)
    {
      CfValue parameter = statement.items[i];
      g_auto (CfValue) number = CF_UNDEFINED;
      gint64 integer;

      /* A cell of a CSV file is text, and SQLite rounds that just the same. */
      if (parameter.type == CF_VALUE_STRING && parameter.length > DBL_DIG
          && parameter.length < MAX_DECIMAL
          && g_ascii_isdigit (parameter.chars[parameter.length - 1])
          && (g_ascii_isdigit (parameter.chars[0]) || parameter.chars[0] == '-'))
        cf_json_parse (parameter.chars, parameter.length, &number, NULL);
      else
        number = cf_value_ref (parameter);
      if (number.type != CF_VALUE_EXACT || cf_sql_get_integer (number, &integer))
        continue;
      if (self->decimals.type == CF_VALUE_UNDEFINED)
        self->decimals = cf_list_new (1);
      cf_list_append (&self->decimals, cf_value_steal (&number));
    }
  if (self->decimals.length > 0)
    sqlite3_preupdate_hook (handle, inspect_row, self);
}

gboolean
cf_rounding_finish (CfRounding *self, sqlite3 *handle)
{
  if (self->decimals.length > 0)
    sqlite3_preupdate_hook (handle, NULL, NULL);
  cf_value_clear (&self->decimals);
  return self->rounded;
}
