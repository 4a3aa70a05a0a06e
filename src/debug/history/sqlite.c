#include "debug/history/sqlite.h"

#include <errno.h>
#include <sqlite3.h>

#define PATIENCE_MILLISECONDS 5000

G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3_stmt, sqlite3_finalize)

static gboolean
fail (sqlite3 *database, GError **error)
{
  int code = sqlite3_errcode (database);
  int number = code == SQLITE_IOERR ? sqlite3_system_errno (database) : 0;
  gboolean is_full = code == SQLITE_FULL || number == ENOSPC || number == EDQUOT || number == EFBIG;
  g_autofree char *message =
      g_utf8_make_valid (number != 0 ? g_strerror (number) : sqlite3_errmsg (database), -1);

  g_set_error_literal (error, G_IO_ERROR,
                       code == SQLITE_BUSY                               ? G_IO_ERROR_BUSY
                       : is_full                                         ? G_IO_ERROR_NO_SPACE
                       : code == SQLITE_CORRUPT || code == SQLITE_NOTADB ? G_IO_ERROR_INVALID_DATA
                                                                         : G_IO_ERROR_FAILED,
                       message);
  return FALSE;
}

static void
close_database (gpointer database)
{
  sqlite3_close (database);
}

static gpointer
open_database (const char *path, GError **error)
{
  sqlite3 *database = NULL;

  if (sqlite3_open_v2 (path, &database, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK)
    {
      sqlite3_busy_timeout (database, PATIENCE_MILLISECONDS);
      return database;
    }
  fail (database, error);
  close_database (database);
  return NULL;
}

static int
bind (sqlite3_stmt *statement, int place, CfValue value)
{
  if (value.type == CF_VALUE_STRING)
    return sqlite3_bind_text64 (statement, place, value.length > 0 ? value.chars : "", value.length,
                                SQLITE_STATIC, SQLITE_UTF8);
  if (value.type == CF_VALUE_NUMBER)
    return sqlite3_bind_int64 (statement, place, (sqlite3_int64) value.number);
  return sqlite3_bind_null (statement, place);
}

static CfValue
read_column (sqlite3_stmt *statement, int column)
{
  if (sqlite3_column_type (statement, column) == SQLITE_INTEGER)
    return CF_NUMBER (sqlite3_column_int64 (statement, column));

  const char *text = (const char *) sqlite3_column_text (statement, column);
  return cf_string_new (text != NULL && g_utf8_validate (text, -1, NULL) ? text : NULL, -1);
}

static CfValue
read_row (sqlite3_stmt *statement)
{
  CfValue row = cf_object_new (sqlite3_column_count (statement));

  for (int i = 0; i < sqlite3_column_count (statement); i++)
    cf_object_put (&row, cf_string_new (sqlite3_column_name (statement, i), -1),
                   read_column (statement, i));
  return row;
}

static gboolean
query (gpointer database, const char *sql, CfValue parameters, CfValue *rows, GError **error)
{
  while (*sql != '\0')
    {
      g_autoptr (sqlite3_stmt) statement = NULL;
      int result = sqlite3_prepare_v2 (database, sql, -1, &statement, &sql);
      int wanted = MIN (sqlite3_bind_parameter_count (statement), (int) parameters.length);

      for (int i = 0; result == SQLITE_OK && i < wanted; i++)
        result = bind (statement, i + 1, parameters.items[i]);
      if (result != SQLITE_OK)
        return fail (database, error);
      while ((result = sqlite3_step (statement)) == SQLITE_ROW)
        if (rows != NULL)
          cf_list_append (rows, read_row (statement));
      if (result != SQLITE_DONE)
        return fail (database, error);
    }
  return TRUE;
}

const CfHistorySqlite cf_history_sqlite = { open_database, close_database, query };
