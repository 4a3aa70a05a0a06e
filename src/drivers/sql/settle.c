/* The end of a Try's transaction, on one database after another. */
#include "drivers/sql/pool.h"

static gboolean
ends_here (const CfSqlJob *job, const CfSqlConnection *connection)
{
  CfValue ids = job->transactions->ids;
  guint depth = connection->levels->len;

  return depth > 0
         && cf_sql_connection_get_level (connection, depth - 1) == ids.items[ids.length - 1].number;
}

/* One that is lost comes first, so that no other is committed without it. */
static CfSqlConnection *
find_next (const CfSqlJob *job)
{
  const GPtrArray *databases = job->pool->databases;
  CfSqlConnection *found = NULL;

  for (guint i = 0; i < databases->len; i++)
    {
      const GPtrArray *connections = ((CfSqlDatabase *) databases->pdata[i])->connections;

      for (guint j = 0; j < connections->len; j++)
        {
          CfSqlConnection *connection = connections->pdata[j];

          if (ends_here (job, connection) && (found == NULL || connection->lost))
            found = connection;
        }
    }
  return found;
}

static void
report (CfSqlJob *job)
{
  CfFailure failure = job->failure;

  if (job->cause == NULL || !job->transactions->commit)
    {
      cf_task_mark_harmless (job->task);
      cf_task_succeed (job->task, CF_UNDEFINED);
      return;
    }

  cf_value_ref (failure.details);
  if (!job->committed || job->transactions->ids.length > job->transactions->first_own + 1)
    {
      cf_task_fail (job->task, failure, _ ("Committing the transaction failed: %s."), job->cause);
      return;
    }
  failure.advice = CF_RETRY_MAY_HARM;
  cf_task_fail (job->task, failure,
                _ ("The transaction was committed on one database, but failed on another: %s."),
                job->cause);
}

static void
go_on (CfSqlJob *job)
{
  CfSqlConnection *connection = find_next (job);

  job->committed |= job->commits && job->cause == NULL;
  if (connection == NULL)
    {
      report (job);
      cf_sql_job_free (job);
      return;
    }

  job->commits = job->transactions->commit && job->cause == NULL;
  job->levels_before = connection->levels->len;
  job->connection = connection;
  connection->job = job;
  connection->begun--;
  if (!connection->lost)
    {
      connection->database->driver->settle (job);
      return;
    }
  cf_sql_job_fail_as_lost (job);
  cf_sql_job_end (job);
}

void
cf_sql_settle (CfTask *task)
{
  go_on (cf_sql_job_new (task, go_on));
}
