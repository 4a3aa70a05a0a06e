#include "drivers/sqlite/pragmas.h"

static gboolean
is_word (const char *text, const char *word)
{
  return g_ascii_strcasecmp (text, word) == 0;
}

static gboolean
would_switch_foreign_keys (sqlite3 *handle, const char *value)
{
  gboolean wanted = is_word (value, "on") || is_word (value, "yes") || is_word (value, "true")
                    || g_ascii_strtoll (value, NULL, 10) > 0;
  int enforced = 0;

  sqlite3_db_config (handle, SQLITE_DBCONFIG_ENABLE_FKEY, -1, &enforced);
  return wanted != enforced;
}

static int
deny (CfSqlJob *job, const char *cause)
{
  cf_sql_job_fail (job, CF_RETRY_CANNOT_HELP, NULL, "%s", cause);
  return SQLITE_DENY;
}

int
cf_sqlite_vet_pragma (CfSqlJob *job, sqlite3 *handle, const char *name, const char *value)
{
  /* The queue waits for locks. SQLite's own wait would hold up the whole run, and any cancel. */
  if (is_word (name, "busy_timeout"))
    return SQLITE_IGNORE;
  if (is_word (name, "journal_mode") && is_word (value, "off"))
    return deny (job, _ ("with no journal a task that fails could not be undone. Choose another "
                         "journal_mode, such as WAL"));
  /* SQLite would pass over it in silence, and a DROP TABLE after it would delete in cascade. */
  if (is_word (name, "foreign_keys") && !sqlite3_get_autocommit (handle)
      && would_switch_foreign_keys (handle, value))
    return deny (job, _ ("PRAGMA foreign_keys has no effect here. Give it a task of its own, "
                         "outside any transaction"));
  return SQLITE_OK;
}
