/* The SQLite driver. It works on the engine's thread, and never waits there for a lock. */
#include "drivers/sqlite/pragmas.h"
#include "drivers/sqlite/rounding.h"
#include "drivers/sqlite/values.h"

#include <errno.h>
#include <fcntl.h>
#include <gmodule.h>
#include <stdint.h>
#include <sys/stat.h>

#define CACHED_STATEMENTS 128
#define OPERATIONS_PER_POLL 20000
#define COMMIT_RETRY_MILLISECONDS 15
#define COMMIT_PATIENCE (30 * G_TIME_SPAN_SECOND)

/* Readers are shut out once a transaction spills into the file, so it may first grow to 64 MB. */
#define SET_UP "PRAGMA foreign_keys = ON; PRAGMA cache_spill = -65536"

typedef struct
{
  sqlite3 *handle;
  GHashTable *statements; /* by their text, as a CfValue */
  CfSqlJob *job;
  int code;          /* of the job's failure */
  gboolean is_users; /* the statement at work */
  guint polls;
  GSource *timer;
  gint64 deadline;
} Link;

static guint
hash_text (gconstpointer data)
{
  const CfValue *text = data;
  guint hash = text->length;

  for (guint i = 0; i < text->length; i++)
    hash = hash * 33 + (guchar) text->chars[i];
  return hash;
}

static gboolean
equal_texts (gconstpointer a, gconstpointer b)
{
  return cf_value_equal (*(const CfValue *) a, *(const CfValue *) b);
}

static void
free_text (gpointer text)
{
  cf_value_clear (text);
  g_free (text);
}

static void
finalize (gpointer prepared)
{
  sqlite3_finalize (prepared);
}

static void
close_link (gpointer data)
{
  Link *self = data;

  g_hash_table_unref (self->statements);
  sqlite3_close (self->handle);
  g_free (self);
}

static const char *
find_state (int code, const char *message)
{
  switch (code)
    {
    case SQLITE_CONSTRAINT_NOTNULL:
      return "23502";
    case SQLITE_CONSTRAINT_FOREIGNKEY:
      return "23503";
    case SQLITE_CONSTRAINT_PRIMARYKEY:
    case SQLITE_CONSTRAINT_ROWID:
    case SQLITE_CONSTRAINT_UNIQUE:
      return "23505";
    case SQLITE_CONSTRAINT_CHECK:
      return "23514";
    case SQLITE_CONSTRAINT_TRIGGER: /* which is also how a foreign key RESTRICTs */
      return g_str_has_prefix (message, "FOREIGN KEY") ? "23503" : "23000";
    default:
      return (code & 0xff) == SQLITE_CONSTRAINT ? "23000" : NULL;
    }
}

/* SQLite's own words for these name neither the file nor the true cause. */
static gboolean
fail_on_disk (Link *self, int code)
{
  int number = (code & 0xff) == SQLITE_IOERR ? sqlite3_system_errno (self->handle) : 0;
  const char *cause = number != 0                  ? g_strerror (number)
                      : code == SQLITE_IOERR_WRITE ? _ ("a write failed: the disk may be full")
                      : code == SQLITE_READONLY_DIRECTORY ? _ ("its folder is read-only")
                                                          : sqlite3_errmsg (self->handle);
  gboolean may_pass = self->code == SQLITE_FULL || self->code == SQLITE_IOERR;

  return cf_sql_job_fail (self->job, may_pass ? CF_RETRY_MAY_HELP : CF_RETRY_CANNOT_HELP,
                          code == SQLITE_FULL ? "53100" : NULL, _ ("“%s” could not be used (%s)"),
                          self->job->connection->database->address, cause);
}

static gboolean
fail (Link *self)
{
  int code = sqlite3_extended_errcode (self->handle);
  const char *message = sqlite3_errmsg (self->handle);

  if (self->job->cause == NULL)
    self->code = code & 0xff;
  if (self->code == SQLITE_CANTOPEN || self->code == SQLITE_NOTADB)
    return cf_sql_job_fail (self->job, CF_RETRY_CANNOT_HELP, NULL,
                            _ ("“%s” could not be opened (%s)"),
                            self->job->connection->database->address, message);
  if (self->code == SQLITE_FULL || self->code == SQLITE_IOERR || self->code == SQLITE_READONLY
      || self->code == SQLITE_CORRUPT)
    return fail_on_disk (self, code);
  return cf_sql_job_fail (self->job, CF_RETRY_MAY_HELP, find_state (code, message), "%s", message);
}

/* An interrupted write takes its whole transaction with it, so a short one is left to finish. */
static int
poll_for_stop (void *data)
{
  Link *self = data;

  return self->is_users && self->polls++ > 0 && cf_task_should_stop (self->job->task);
}

static int
authorize (void *data, int action, const char *name, const char *value, const char *schema,
           const char *trigger)
{
  Link *self = data;

  return action == SQLITE_PRAGMA && value != NULL
             ? cf_sqlite_vet_pragma (self->job, self->handle, name, value)
             : SQLITE_OK;
}

static gboolean
open_file (Link *self)
{
  int moved = 0;

  if (self->handle != NULL && sqlite3_get_autocommit (self->handle))
    sqlite3_file_control (self->handle, NULL, SQLITE_FCNTL_HAS_MOVED, &moved);
  if (self->handle != NULL && !moved)
    return TRUE;

  g_hash_table_remove_all (self->statements);
  sqlite3_close (self->handle);
  if (sqlite3_open_v2 (self->job->address, &self->handle,
                       SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL)
          == SQLITE_OK
      && sqlite3_exec (self->handle, SET_UP, NULL, NULL, NULL) == SQLITE_OK)
    {
      sqlite3_progress_handler (self->handle, OPERATIONS_PER_POLL, poll_for_stop, self);
      sqlite3_set_authorizer (self->handle, authorize, self);
      return TRUE;
    }
  fail (self);
  g_clear_pointer (&self->handle, sqlite3_close);
  return FALSE;
}

static sqlite3_stmt *
prepare (Link *self, CfValue text)
{
  sqlite3_stmt *prepared = g_hash_table_lookup (self->statements, &text);
  const char *rest;

  if (prepared != NULL)
    return prepared;
  if (sqlite3_prepare_v2 (self->handle, text.chars, (int) text.length, &prepared, &rest)
      != SQLITE_OK)
    {
      fail (self);
      return NULL;
    }
  if (prepared == NULL || rest != text.chars + text.length)
    {
      sqlite3_finalize (prepared);
      cf_sql_job_fail (self->job, CF_RETRY_CANNOT_HELP, NULL,
                       _ ("it is not clear where a statement ends. Give each a task of its own"));
      return NULL;
    }

  if (g_hash_table_size (self->statements) >= CACHED_STATEMENTS)
    g_hash_table_remove_all (self->statements);
  cf_value_ref (text);
  g_hash_table_insert (self->statements, g_memdup2 (&text, sizeof text), prepared);
  return prepared;
}

static gboolean
command (Link *self, const char *sql)
{
  sqlite3_stmt *prepared = prepare (self, cf_string_new_static (sql));
  gboolean done = prepared != NULL && (sqlite3_step (prepared) == SQLITE_DONE || fail (self));

  sqlite3_reset (prepared);
  return done;
}

/* After any other statement, SQLite's count is of an earlier one, or of its own inner work. */
static gboolean
changes_rows (sqlite3_stmt *prepared, CfValue statement)
{
  return !sqlite3_stmt_readonly (prepared)
         && cf_sql_statement_begins_with (
             statement, CF_NAMES ("insert", "update", "delete", "replace", "with"));
}

static gboolean
execute (Link *self, CfValue statement)
{
  CfSqlJob *job = self->job;
  sqlite3_stmt *prepared = prepare (self, statement.items[0]);
  CfRounding rounding;
  int code;

  if (prepared == NULL || !cf_sqlite_bind (job, prepared, statement))
    return FALSE;

  cf_sql_result_forget_rows (&job->result);
  job->wrote |= !sqlite3_stmt_readonly (prepared);
  self->polls = 0;
  self->is_users = TRUE;
  cf_rounding_watch (&rounding, self->handle, statement);
  while ((code = sqlite3_step (prepared)) == SQLITE_ROW && cf_sqlite_read_row (job, prepared))
    continue;
  self->is_users = FALSE;
  if (code != SQLITE_DONE)
    fail (self);
  sqlite3_reset (prepared);
  sqlite3_clear_bindings (prepared);
  if (changes_rows (prepared, statement))
    job->result.changed += sqlite3_changes64 (self->handle);
  if (cf_rounding_finish (&rounding, self->handle) && code == SQLITE_DONE)
    return cf_sql_job_fail (job, CF_RETRY_CANNOT_HELP, NULL,
                            _ ("SQLite would round a number with more digits than it keeps. Use a "
                               "TEXT column, or round it first with Number()"));
  return code == SQLITE_DONE;
}

static gboolean
execute_all (Link *self)
{
  CfValue statements = self->job->statements;

  for (guint i = 0; i < statements.length; i++)
    {
      if (i > 0 && cf_task_should_stop (self->job->task))
        {
          self->code = SQLITE_INTERRUPT;
          return cf_sql_job_fail_as_stopped (self->job);
        }
      if (!execute (self, statements.items[i]))
        return FALSE;
    }
  return TRUE;
}

/* Undoes the level above those that have begun. What cannot be undone alone goes whole. */
static void
undo (Link *self)
{
  CfSqlConnection *connection = self->job->connection;

  if (connection->begun > 0 && !sqlite3_get_autocommit (self->handle)
      && command (self, CF_SQL_ROLLBACK_TO) && command (self, CF_SQL_RELEASE))
    return;
  if (!sqlite3_get_autocommit (self->handle))
    command (self, "ROLLBACK");
  connection->lost = TRUE;
}

static void
work (Link *self)
{
  CfSqlConnection *connection = self->job->connection;
  CfValue statements = self->job->statements;

  /* Taking the lock at the start, a transaction never has to give way in the middle. */
  for (; connection->begun < connection->levels->len; connection->begun++)
    if (!command (self, connection->begun == 0 ? "BEGIN IMMEDIATE" : CF_SQL_SAVEPOINT))
      return;

  if (connection->begun == 0 && statements.length == 1
      && cf_sql_statement_begins_with (statements.items[0],
                                       CF_NAMES ("pragma", "vacuum", "attach", "detach")))
    execute_all (self);
  else if (command (self, CF_SQL_SAVEPOINT)
           && !(execute_all (self) && command (self, CF_SQL_RELEASE)))
    undo (self);
}

static Link *
take_link (CfSqlJob *job)
{
  Link *self = job->connection->link;

  if (self == NULL)
    {
      self = job->connection->link = g_new0 (Link, 1);
      self->statements = g_hash_table_new_full (hash_text, equal_texts, free_text, finalize);
    }
  self->job = job;
  self->code = SQLITE_OK;
  return self;
}

static void
run (CfSqlJob *job)
{
  Link *self = take_link (job);

  if (open_file (self))
    work (self);
  if (self->code == SQLITE_BUSY || self->code == SQLITE_INTERRUPT)
    cf_sql_job_put_back (job);
  else
    cf_sql_job_end (job);
}

/* Another program's reader holds a commit up, for as long as there is patience. */
static gboolean
try_to_settle (gpointer data)
{
  Link *self = data;
  CfSqlJob *job = self->job;

  cf_sql_clear_source (&self->timer);
  self->code = SQLITE_OK;
  if (job->commits && command (self, job->connection->begun == 0 ? "COMMIT" : CF_SQL_RELEASE))
    cf_sql_job_end (job);
  else if (self->code == SQLITE_BUSY && g_get_monotonic_time () < self->deadline)
    {
      cf_sql_job_forget_failure (job);
      cf_sql_job_watch (job);
      self->timer = cf_sql_start_timer (COMMIT_RETRY_MILLISECONDS, try_to_settle, self);
    }
  else
    {
      undo (self);
      cf_sql_job_end (job);
    }
  return G_SOURCE_REMOVE;
}

static void
settle (CfSqlJob *job)
{
  Link *self = take_link (job);

  self->deadline = g_get_monotonic_time () + COMMIT_PATIENCE;
  try_to_settle (self);
}

static void
stop (CfSqlJob *job)
{
  ((Link *) job->connection->link)->deadline = 0;
}

/* Closing a file drops the process's locks on it, so one that exists is not opened here. */
static char *
identify (CfSqlJob *job)
{
  struct stat info;

  if (g_str_equal (job->address, CF_SQL_IN_MEMORY))
    return g_strdup (job->address);
  if (stat (job->address, &info) != 0)
    {
      int file = open (job->address, O_WRONLY | O_CREAT | O_CLOEXEC, 0644);

      if (file < 0 || close (file) != 0 || stat (job->address, &info) != 0)
        {
          cf_sql_job_fail (job, CF_RETRY_MAY_HELP, NULL, _ ("“%s” could not be created (%s)"),
                           job->address, g_strerror (errno));
          return NULL;
        }
    }
  return g_strdup_printf ("%ju:%ju", (uintmax_t) info.st_dev, (uintmax_t) info.st_ino);
}

static void
probe (CfTask *task, const char *address)
{
  g_autofree char *folder = g_path_get_dirname (address);
  g_autofree char *name = g_filename_display_basename (address);
  sqlite3 *handle = NULL;

  if (!g_str_equal (address, CF_SQL_IN_MEMORY) && !g_file_test (address, G_FILE_TEST_EXISTS)
      && access (folder, W_OK) == 0)
    cf_task_succeed (
        task, cf_string_printf (_ ("“%s” does not exist yet. The first run creates it."), name));
  else if (sqlite3_open_v2 (address, &handle, SQLITE_OPEN_READONLY, NULL) == SQLITE_OK
           && sqlite3_exec (handle, "SELECT 1 FROM sqlite_schema", NULL, NULL, NULL) == SQLITE_OK)
    cf_task_succeed (task,
                     cf_string_printf (_ ("SQLite %s opened “%s”."), sqlite3_libversion (), name));
  else
    cf_task_fail (task, (CfFailure){ 0 }, _ ("“%s” could not be opened: %s."), address,
                  sqlite3_errmsg (handle));
  sqlite3_close (handle);
}

/* The second connection is for reading while the first is in a transaction. */
G_MODULE_EXPORT const CfSqlDriver cf_sqlite_driver = {
  identify, run, settle, stop, close_link, probe, .has_one_writer = TRUE, .max_connections = 2,
};
