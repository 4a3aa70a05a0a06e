#include "drivers/sqlite/values.h"

#include "value/json.h"

#include <math.h>

static int
bind_container (CfSqlJob *job, sqlite3_stmt *prepared, int index, CfValue value)
{
  g_autoptr (GString) text = g_string_new (NULL);
  CfSqlSpelling spelling = cf_sql_spell (value, text);

  if (spelling == CF_SQL_BYTES)
    return sqlite3_bind_blob64 (prepared, index, text->str, text->len, SQLITE_TRANSIENT);
  if (spelling != CF_SQL_MALFORMED)
    return sqlite3_bind_text64 (prepared, index, text->str, text->len, SQLITE_TRANSIENT,
                                SQLITE_UTF8);
  cf_sql_job_fail (job, CF_RETRY_CANNOT_HELP, NULL, "%s", text->str);
  return SQLITE_MISMATCH;
}

static int
bind_value (CfSqlJob *job, sqlite3_stmt *prepared, int index, CfValue value)
{
  gint64 integer;

  if (cf_value_is_nullish (value))
    return sqlite3_bind_null (prepared, index);
  if (value.type == CF_VALUE_BOOLEAN)
    return sqlite3_bind_int (prepared, index, value.boolean);
  if (cf_value_is_container (value))
    return bind_container (job, prepared, index, value);
  if (cf_value_is_numeric (value) && cf_sql_get_integer (value, &integer))
    return sqlite3_bind_int64 (prepared, index, integer);
  if (value.type == CF_VALUE_NUMBER)
    return sqlite3_bind_double (prepared, index, value.number);
  return sqlite3_bind_text64 (prepared, index, value.length > 0 ? value.chars : "", value.length,
                              SQLITE_STATIC, SQLITE_UTF8);
}

gboolean
cf_sqlite_bind (CfSqlJob *job, sqlite3_stmt *prepared, CfValue statement)
{
  if (sqlite3_bind_parameter_count (prepared) != (int) statement.length - 1)
    return cf_sql_job_fail (job, CF_RETRY_CANNOT_HELP, NULL,
                            _ ("each parameter must be a {{ hole }} that stands for a value, in "
                               "place of any ? or :name"));
  for (guint i = 1; i < statement.length; i++)
    {
      int code = bind_value (job, prepared, (int) i, statement.items[i]);

      if (code != SQLITE_OK)
        return cf_sql_job_fail (job, CF_RETRY_CANNOT_HELP, NULL, "%s", sqlite3_errstr (code));
    }
  return TRUE;
}

/* SQLite has no booleans and no JSON, but remembers what a column was declared as. */
static gboolean
is_declared (sqlite3_stmt *prepared, int column, const char *prefix)
{
  const char *type = sqlite3_column_decltype (prepared, column);

  return type != NULL && g_ascii_strncasecmp (type, prefix, strlen (prefix)) == 0;
}

static CfValue
read_integer (sqlite3_stmt *prepared, int column)
{
  gint64 integer = sqlite3_column_int64 (prepared, column);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if ((integer == 0 || integer == 1) && is_declared (prepared, column, "bool"))
    return CF_BOOLEAN (integer);
  if (integer >= G_MININT32 && integer <= G_MAXINT32)
    return CF_NUMBER (integer);
  return cf_number_new_from_digits (
      digits, g_snprintf (digits, sizeof digits, "%" G_GINT64_FORMAT, integer));
}

static CfValue
read_real (double real)
{
  if (isfinite (real))
    return CF_NUMBER (real);
  return real > 0 ? CF_LITERAL ("Infinity") : CF_LITERAL ("-Infinity");
}

static CfValue
read_cell (sqlite3_stmt *prepared, int column, int type)
{
  CfValue parsed = CF_UNDEFINED;

  if (type == SQLITE_NULL)
    return CF_NULL;
  if (type == SQLITE_INTEGER)
    return read_integer (prepared, column);
  if (type == SQLITE_FLOAT)
    return read_real (sqlite3_column_double (prepared, column));

  const char *bytes = type == SQLITE_BLOB ? sqlite3_column_blob (prepared, column)
                                          : (const void *) sqlite3_column_text (prepared, column);
  gsize length = sqlite3_column_bytes (prepared, column);
  if (type == SQLITE_BLOB)
    return cf_sql_bytes_new (bytes, length);
  if (is_declared (prepared, column, "json")
      && cf_json_parse (bytes, (gssize) length, &parsed, NULL))
    return parsed;
  return cf_sql_text_new (bytes, length);
}

gboolean
cf_sqlite_read_row (CfSqlJob *job, sqlite3_stmt *prepared)
{
  int count = sqlite3_column_count (prepared);

  if (job->result.rows.type == CF_VALUE_UNDEFINED)
    {
      CfValue names = cf_list_new (count);

      for (int i = 0; i < count; i++)
        cf_list_append (&names, cf_sql_name_new (sqlite3_column_name (prepared, i)));
      cf_sql_result_set_columns (&job->result, names);
    }
  for (int i = 0; i < count; i++)
    {
      int type = sqlite3_column_type (prepared, i);
      gboolean has_length = type == SQLITE_TEXT || type == SQLITE_BLOB;

      if (!cf_sql_job_admit_cell (job, has_length ? sqlite3_column_bytes (prepared, i) : 0))
        return FALSE;
      cf_sql_result_add_cell (&job->result, read_cell (prepared, i, type));
    }
  return TRUE;
}
