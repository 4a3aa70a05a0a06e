/* The PostgreSQL driver. Every job runs in a transaction or savepoint of its own. So a dead
 * connection shows before anything is written, and only a commit's outcome can be unknown. */
#include "drivers/postgres/link.h"
#include "drivers/postgres/login.h"
#include "drivers/postgres/lookout.h"
#include "drivers/postgres/values.h"

#include <gmodule.h>

#define MAX_CONNECTIONS 10

#define UNDO_LEVEL CF_SQL_ROLLBACK_TO ";" CF_SQL_RELEASE ";"
#define ASK_IF_WRITTEN "SELECT txid_current_if_assigned() IS NOT NULL;"
/* No task reads notifications. They would pile up here, and in the server's queue while the
 * connection is idle. */
#define STOP_LISTENING "UNLISTEN *;"

static void begin (CfPostgresLink *self);
static void execute (CfPostgresLink *self);
static void go_to_statement (CfPostgresLink *self);

static void
end (CfPostgresLink *self)
{
  CfSqlJob *job = g_steal_pointer (&self->job);

  g_cancellable_cancel (self->lookout);
  g_clear_object (&self->lookout);
  cf_sql_clear_source (&self->deadline);
  g_array_set_size (self->types, 0);
  if (self->handle == NULL)
    job->connection->lost = TRUE;
  cf_sql_job_end (job);
}

static void
command (CfPostgresLink *self, const char *sql, CfPostgresStep next)
{
  self->is_interruptible = FALSE;
  cf_postgres_link_await (self, PQsendQuery (self->handle, sql), NULL, next);
}

static gboolean
has_state (const CfSqlJob *job, const char *state)
{
  return cf_string_is (cf_object_get (job->failure.details, "sqlState"), state);
}

static void
after_undo (CfPostgresLink *self)
{
  CfSqlJob *job = self->job;

  if (self->failed)
    cf_postgres_link_drop (self);

  /* VACUUM, CREATE DATABASE and a procedure that commits refuse to run in a transaction. */
  if (self->handle == NULL || self->stopping || job->connection->begun > 0
      || job->statements.length != 1 || !(has_state (job, "25001") || has_state (job, "2D000")))
    {
      end (self);
      return;
    }
  cf_sql_job_forget_failure (job);
  self->is_bare = TRUE;
  job->wrote = TRUE;
  execute (self);
}

/* At the stricter levels, the transaction keeps the view of the data that caused a conflict. */
static void
read_isolation (CfPostgresLink *self, const PGresult *result)
{
  CfSqlJob *job = self->job;

  if (PQntuples (result) != 1 || g_str_has_prefix (PQgetvalue (result, 0, 0), "read "))
    return;

  g_autofree char *cause = job->cause;
  job->cause = g_strdup_printf (_ ("%s, so its Try must be run again from the start"), cause);
  job->failure.advice = CF_RETRY_CANNOT_HELP;
}

/* Undoes the level above those that have begun. */
static void
undo (CfPostgresLink *self)
{
  if (self->handle == NULL || PQtransactionStatus (self->handle) == PQTRANS_IDLE)
    {
      self->job->connection->lost = TRUE;
      end (self);
    }
  else if (self->job->connection->begun == 0)
    command (self, "ROLLBACK", after_undo);
  else if (!has_state (self->job, "40001"))
    command (self, UNDO_LEVEL, after_undo);
  else
    {
      self->is_interruptible = FALSE;
      cf_postgres_link_await (self,
                              PQsendQuery (self->handle, UNDO_LEVEL "SHOW transaction_isolation"),
                              read_isolation, after_undo);
    }
}

static void
warn_of_unknown_outcome (CfPostgresLink *self)
{
  CfSqlJob *job = self->job;
  g_autofree char *cause = job->cause;

  job->cause =
      g_strdup_printf (_ ("%s, so its outcome is unknown: it may have taken effect"), cause);
  job->failure.advice = CF_RETRY_MAY_HARM;
}

static void
after_keep (CfPostgresLink *self)
{
  if (self->dropped && self->job->connection->begun == 0)
    warn_of_unknown_outcome (self);
  if (self->failed)
    {
      undo (self);
      return;
    }
  cf_sql_job_forget_failure (self->job); /* the lookout's, if the lock came free after all */
  end (self);
}

/* Rows of a foreign table change with no write on this server. */
static void
read_if_written (CfPostgresLink *self, const PGresult *result)
{
  if (PQntuples (result) == 1)
    self->job->wrote |= *PQgetvalue (result, 0, 0) == 't' || self->job->result.changed > 0;
}

/* Keeps the level above those that have begun. A commit may run deferred checks for long. */
static void
keep (CfPostgresLink *self)
{
  self->is_interruptible = self->job->connection->begun == 0;
  cf_postgres_link_await (self,
                          PQsendQuery (self->handle, self->is_interruptible
                                                         ? ASK_IF_WRITTEN STOP_LISTENING "COMMIT"
                                                         : ASK_IF_WRITTEN CF_SQL_RELEASE),
                          read_if_written, after_keep);
}

static void
read_result (CfPostgresLink *self, const PGresult *result)
{
  static const char *const changes[] = { "INSERT ", "UPDATE ", "DELETE ", "MERGE " };
  PGresult *same = (PGresult *) result;

  if (self->job->cause == NULL && !cf_postgres_read_rows (self->job, result))
    cf_postgres_link_interrupt (self);
  for (guint i = 0; PQresultStatus (result) != PGRES_SINGLE_TUPLE && i < G_N_ELEMENTS (changes);
       i++)
    if (g_str_has_prefix (PQcmdStatus (same), changes[i]))
      self->job->result.changed += g_ascii_strtoll (PQcmdTuples (same), NULL, 10);
}

static void
leave_statement (CfPostgresLink *self)
{
  if (!self->is_bare)
    {
      self->statement += self->job->cause == NULL;
      go_to_statement (self);
      return;
    }
  if (self->job->cause != NULL && (self->dropped || self->stopping))
    warn_of_unknown_outcome (self);
  else if (self->job->cause != NULL)
    self->job->failure.advice = CF_RETRY_MAY_HARM;
  end (self);
}

static void
after_statement (CfPostgresLink *self)
{
  CfValue statement = self->job->statements.items[self->statement];

  g_array_set_size (self->types, 0);
  if (self->job->cause == NULL && !self->stopping
      && cf_sql_statement_begins_with (statement, CF_NAMES ("reset", "discard")))
    command (self, CF_POSTGRES_SET_UP, leave_statement);
  else
    leave_statement (self);
}

static void
read_description (CfPostgresLink *self, const PGresult *result)
{
  for (int i = 0; i < PQnparams (result); i++)
    {
      Oid type = PQparamtype (result, i);
      g_array_append_val (self->types, type);
    }
}

static void
read_arrays (CfPostgresLink *self, const PGresult *result)
{
  cf_postgres_mark_arrays (self->types, result);
}

static void
after_inquiry (CfPostgresLink *self)
{
  if (self->failed || self->stopping)
    {
      cf_sql_job_fail_as_stopped (self->job);
      after_statement (self);
    }
  else
    execute (self);
}

static void
after_description (CfPostgresLink *self)
{
  g_autofree char *sql =
      cf_postgres_ask_for_arrays (self->job->statements.items[self->statement], self->types);

  if (self->failed || self->stopping || sql == NULL)
    after_inquiry (self);
  else
    cf_postgres_link_await (self, PQsendQuery (self->handle, sql), read_arrays, after_inquiry);
}

static void
after_preparation (CfPostgresLink *self)
{
  if (self->failed || self->stopping)
    after_inquiry (self);
  else
    cf_postgres_link_await (self, PQsendDescribePrepared (self->handle, ""), read_description,
                            after_description);
}

/* A notification is an effect, though until the commit it counts as no write. */
static gboolean
notifies (CfValue statement, const char *sql)
{
  return cf_sql_statement_begins_with (statement, CF_NAMES ("notify"))
         || strcasestr (sql, "pg_notify") != NULL;
}

static void
execute (CfPostgresLink *self)
{
  CfValue statement = self->job->statements.items[self->statement];
  g_autofree char *sql = cf_value_dup_text (statement.items[0]);
  g_auto (CfPostgresParameters) parameters = { 0 };

  self->is_interruptible = TRUE;
  self->job->wrote |= notifies (statement, sql);
  cf_sql_result_forget_rows (&self->job->result);
  if (!cf_postgres_parameters_init (&parameters, self->job, statement, self->types))
    after_statement (self);
  else if (self->types->len == 0 && cf_postgres_needs_description (statement))
    cf_postgres_link_await (
        self, PQsendPrepare (self->handle, "", sql, parameters.count, parameters.types), NULL,
        after_preparation);
  else
    cf_postgres_link_await (
        self,
        PQsendQueryParams (self->handle, sql, parameters.count, parameters.types,
                           (const char *const *) parameters.texts, NULL, NULL, 0)
            && PQsetSingleRowMode (self->handle),
        read_result, after_statement);
}

static void
go_to_statement (CfPostgresLink *self)
{
  CfSqlJob *job = self->job;

  if (self->stopping)
    cf_sql_job_fail_as_stopped (job);
  if (job->cause != NULL)
    undo (self);
  else if (self->statement < job->statements.length)
    execute (self);
  else
    keep (self);
}

static void
after_login (CfSqlJob *job, PGconn *handle)
{
  CfPostgresLink *self = job->connection->link;

  self->handle = handle;
  self->is_fresh = TRUE;
  if (handle != NULL)
    begin (self);
  else
    end (self);
}

static void
after_begin (CfPostgresLink *self)
{
  CfSqlConnection *connection = self->job->connection;

  if (!self->failed)
    {
      connection->begun = connection->levels->len;
      self->lookout = cf_postgres_post_lookout (self);
      go_to_statement (self);
      return;
    }

  cf_postgres_link_drop (self);
  if (self->is_fresh || self->stopping || connection->begun > 0)
    {
      end (self);
      return;
    }
  cf_sql_job_forget_failure (self->job);
  begin (self);
}

static void
begin (CfPostgresLink *self)
{
  CfSqlConnection *connection = self->job->connection;

  if (self->handle == NULL)
    {
      cf_postgres_log_in (self->job, connection->database->identity, after_login);
      return;
    }

  g_autoptr (GString) sql = g_string_new (NULL);
  for (guint level = connection->begun; level <= connection->levels->len; level++)
    g_string_append (sql, level == 0 ? "BEGIN;" : CF_SQL_SAVEPOINT ";");
  command (self, sql->str, after_begin);
}

static CfPostgresLink *
take_link (CfSqlJob *job)
{
  if (job->connection->link == NULL)
    job->connection->link = cf_postgres_link_new ();

  CfPostgresLink *self = job->connection->link;
  self->job = job;
  self->statement = 0;
  self->is_fresh = self->is_bare = self->stopping = FALSE;
  cf_sql_job_watch (job);
  return self;
}

static void
run (CfSqlJob *job)
{
  begin (take_link (job));
}

static void
settle (CfSqlJob *job)
{
  CfPostgresLink *self = take_link (job);

  if (job->commits)
    {
      self->lookout = cf_postgres_post_lookout (self);
      keep (self);
      return;
    }
  cf_postgres_link_hurry (self);
  undo (self);
}

/* A login watches the task's cancellable by itself. */
static void
stop (CfSqlJob *job)
{
  CfPostgresLink *self = job->connection->link;

  self->stopping = TRUE;
  if (self->handle != NULL && self->is_interruptible)
    cf_postgres_link_interrupt (self);
  else if (self->handle != NULL)
    cf_postgres_link_hurry (self);
}

static void
report_probe (CfSqlJob *data, PGconn *handle)
{
  g_autoptr (CfSqlJob) job = data;

  if (handle == NULL)
    {
      cf_value_ref (job->failure.details);
      cf_task_fail (job->task, job->failure, _ ("Connecting failed: %s."), job->cause);
      return;
    }

  g_autofree char *name = g_utf8_make_valid (PQdb (handle), -1);
  cf_task_succeed (job->task, cf_string_printf (_ ("PostgreSQL %d opened the database “%s”."),
                                                PQserverVersion (handle) / 10000, name));
  PQfinish (handle);
}

static void
probe (CfTask *task, const char *address)
{
  CfSqlJob *job = cf_sql_job_new (task, NULL);

  job->address = g_strdup (address);
  g_autofree char *login = cf_postgres_describe_login (job);
  if (login != NULL)
    cf_postgres_log_in (job, login, report_probe);
  else
    report_probe (job, NULL);
}

G_MODULE_EXPORT const CfSqlDriver cf_postgres_driver = {
  .identify = cf_postgres_describe_login,
  .run = run,
  .settle = settle,
  .stop = stop,
  .close = cf_postgres_link_free,
  .probe = probe,
  .max_connections = MAX_CONNECTIONS,
};
