#include "drivers/driver.h"
#include "drivers/sql/insert.h"
#include "drivers/sql/pool.h"

/* Fails the task if it gives NULL. */
static const CfSqlDriver *
find_driver (CfTask *task, char **address)
{
  g_autofree char *text = cf_task_dup_text (task, "database");

  if (g_str_has_prefix (text, "postgresql://") || g_str_has_prefix (text, "postgres://"))
    {
      *address = g_steal_pointer (&text);
      return cf_driver_find (task, "postgres", "cf_postgres_driver");
    }
  if (strstr (text, "://") != NULL)
    {
      cf_task_fail (task, (CfFailure){ .advice = CF_RETRY_CANNOT_HELP },
                    _ ("The database must be the path of a SQLite file, or an address that begins "
                       "with postgresql://."));
      return NULL;
    }
  *address =
      g_str_equal (text, CF_SQL_IN_MEMORY) ? g_strdup (text) : cf_task_resolve_path (task, text);
  return cf_driver_find (task, "sqlite", "cf_sqlite_driver");
}

static void
conclude (CfSqlJob *data)
{
  g_autoptr (CfSqlJob) job = data;
  CfMember output[] = {
    { CF_LITERAL ("rows"), job->result.rows },
    { CF_LITERAL ("changed"), CF_NUMBER (job->result.changed) },
  };

  if (job->cause != NULL)
    {
      cf_value_ref (job->failure.details);
      cf_task_fail (job->task, job->failure,
                    job->inserts ? _ ("The insert failed: %s.") : _ ("The query failed: %s."),
                    job->cause);
      return;
    }
  if (!job->wrote)
    cf_task_mark_harmless (job->task);
  if (job->inserts)
    {
      cf_task_succeed (job->task, cf_object_new_from (output + 1, 1));
      return;
    }
  output[0].value = job->result.rows.length > 0 ? cf_value_ref (job->result.rows) : cf_list_new (0);
  cf_task_succeed (job->task, cf_object_new_from (output, 2));
}

/* A guess that is too kind costs little: the job meets the lock, and is put back. */
static gboolean
seems_to_write (CfValue statements)
{
  for (guint i = 0; i < statements.length; i++)
    if (!cf_sql_statement_begins_with (statements.items[i],
                                       CF_NAMES ("select", "with", "values", "explain", "pragma")))
      return TRUE;
  return FALSE;
}

static void
submit (CfSqlJob *job)
{
  const CfSqlDriver *driver = find_driver (job->task, &job->address);

  job->needs_lock = seems_to_write (job->statements);
  if (driver == NULL)
    cf_sql_job_free (job);
  else if (cf_sql_pool_find_database (job, driver))
    cf_sql_queue_add (job);
  else
    conclude (job);
}

void
cf_sql_query (CfTask *task, CfValue statements)
{
  CfSqlJob *job = cf_sql_job_new (task, conclude);

  job->statements = cf_value_ref (statements);
  submit (job);
}

void
cf_sql_insert (CfTask *task, const CfSqlInsertion *insertion)
{
  CfSqlJob *job = cf_sql_job_new (task, conclude);

  job->inserts = TRUE;
  if (cf_sql_compose_insertion (job, insertion))
    submit (job);
  else
    conclude (job);
}

void
cf_sql_probe (CfTask *task)
{
  g_autofree char *address = NULL;
  const CfSqlDriver *driver = find_driver (task, &address);

  if (driver != NULL)
    driver->probe (task, address);
}
