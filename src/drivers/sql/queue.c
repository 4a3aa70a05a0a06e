/* Gives jobs their connections, in the order they came. */
#include "drivers/sql/pool.h"

/* How often another program's lock is tried again, and a deadlock is looked for. */
#define REVIEW_MILLISECONDS 15

static void
start (CfSqlJob *job, CfSqlConnection *connection)
{
  const CfTransactions *open = job->transactions;

  job->connection = connection;
  job->levels_before = connection->levels->len;
  connection->job = job;
  if (connection->lost)
    {
      cf_sql_job_fail_as_lost (job);
      cf_sql_job_end (job);
      return;
    }

  for (guint i = open->first_own + connection->levels->len; i < open->ids.length; i++)
    g_array_append_val (connection->levels, open->ids.items[i].number);
  job->database->driver->run (job);
}

/* A job may end as it starts, and so call this again. */
static void
serve (CfSqlPool *pool)
{
  pool->changed = TRUE;
  if (pool->serving)
    return;

  pool->serving = TRUE;
  while (pool->changed)
    {
      pool->changed = FALSE;
      for (GList *place = pool->waiting.head, *next; place != NULL; place = next)
        {
          CfSqlJob *job = place->data;
          CfSqlConnection *connection = job->resting ? NULL : cf_sql_pool_choose (job, NULL);

          next = place->next;
          if (connection == NULL)
            continue;
          g_queue_unlink (&pool->waiting, place);
          start (job, connection);
        }
    }
  pool->serving = FALSE;
}

static void
refuse_wait (CfSqlJob *job)
{
  if (cf_sql_job_is_surrounded (job))
    cf_sql_job_fail_as_surrounded (job);
  else
    cf_sql_job_fail (job, CF_RETRY_CANNOT_HELP, "40P01",
                     _ ("two transactions would wait for each other for ever. Have them use their "
                        "databases in the same order"));
  job->conclude (job);
}

/* Where only the number of connections is in the way, one more is the cure. */
static void
break_deadlocks (CfSqlPool *pool)
{
  CfSqlJob *job;

  while ((job = cf_sql_find_deadlock (&pool->waiting)) != NULL)
    {
      g_autoptr (GArray) blockers = g_array_new (FALSE, FALSE, sizeof (double));

      cf_sql_pool_choose (job, blockers);
      g_queue_unlink (&pool->waiting, &job->place);
      if (blockers->len > 1)
        start (job, cf_sql_database_add_connection (job->database));
      else
        refuse_wait (job);
    }
}

static gboolean
review (gpointer data)
{
  CfSqlPool *pool = data;

  break_deadlocks (pool);
  /* One that is about to be cancelled rests until then, so that the cancel is what ends it. */
  for (GList *place = pool->waiting.head; place != NULL; place = place->next)
    {
      CfSqlJob *job = place->data;
      job->resting = job->resting && cf_task_should_stop (job->task);
    }
  serve (pool);
  if (pool->waiting.length == 0)
    cf_sql_clear_source (&pool->timer);
  return G_SOURCE_CONTINUE;
}

static void
cancel (GCancellable *cancellable, CfSqlJob *job)
{
  if (job->connection != NULL)
    {
      job->connection->database->driver->stop (job);
      return;
    }
  g_queue_unlink (&job->pool->waiting, &job->place);
  cf_sql_job_fail_as_stopped (job);
  job->conclude (job);
}

void
cf_sql_job_watch (CfSqlJob *self)
{
  if (self->cancel_handler == 0)
    self->cancel_handler = g_signal_connect (cf_task_get_cancellable (self->task), "cancelled",
                                             G_CALLBACK (cancel), self);
}

static void
enqueue (CfSqlJob *job)
{
  cf_sql_job_watch (job);
  g_queue_push_tail_link (&job->pool->waiting, &job->place);
  if (job->pool->timer == NULL)
    job->pool->timer = cf_sql_start_timer (REVIEW_MILLISECONDS, review, job->pool);
}

void
cf_sql_queue_add (CfSqlJob *job)
{
  CfSqlConnection *connection = cf_sql_pool_choose (job, NULL);

  if (connection != NULL)
    start (job, connection);
  else if (job->database->driver->has_one_writer && cf_sql_job_is_surrounded (job))
    refuse_wait (job);
  else
    enqueue (job);
}

static void
release (CfSqlJob *job)
{
  CfSqlConnection *connection = g_steal_pointer (&job->connection);

  /* A transaction that held no earlier work can simply begin again. */
  if (connection->lost && job->levels_before == 0)
    connection->begun = 0;
  connection->lost &= connection->begun > 0;
  connection->job = NULL;
  g_array_set_size (connection->levels, connection->begun);
}

void
cf_sql_job_end (CfSqlJob *self)
{
  CfSqlPool *pool = self->pool;

  release (self);
  self->conclude (self);
  serve (pool);
}

void
cf_sql_job_put_back (CfSqlJob *self)
{
  release (self);
  cf_sql_job_forget_failure (self);
  cf_sql_result_clear (&self->result);
  self->resting = TRUE;
  self->needs_lock = TRUE;
  enqueue (self);
}
