#include "drivers/postgres/lookout.h"

#include "drivers/postgres/login.h"
#include "drivers/sql/pool.h"

/* Most jobs are over before the first look, and so cost no connection. */
#define LOOK_MILLISECONDS 50

/* It has a row if one of the others holds the first up, directly or not. */
#define QUESTION                                                                                   \
  "WITH RECURSIVE chain (pid) AS (SELECT %d UNION SELECT unnest (pg_blocking_pids (pid)) "         \
  "FROM chain) SELECT FROM chain WHERE pid IN (%s)"

typedef struct
{
  char *login;
  char *question;
} Orders;

static void
free_orders (gpointer data)
{
  Orders *self = data;

  g_free (self->login);
  g_free (self->question);
  g_free (self);
}

static gboolean
rest (GCancellable *cancellable)
{
  GPollFD polled;

  if (!g_cancellable_make_pollfd (cancellable, &polled))
    return FALSE;
  g_poll (&polled, 1, LOOK_MILLISECONDS);
  g_cancellable_release_fd (cancellable);
  return !g_cancellable_is_cancelled (cancellable);
}

/* If it cannot connect, the task's timeout still ends the wait. */
static void
look (GTask *work, gpointer source, gpointer data, GCancellable *cancellable)
{
  Orders *self = data;
  PGconn *handle = NULL;
  int rows = rest (cancellable) && cf_postgres_connect (self->login, cancellable, &handle) ? 0 : -1;

  while (rows == 0)
    {
      rows = cf_postgres_count_rows (handle, self->question, cancellable);
      if (rows == 0 && !rest (cancellable))
        break;
    }
  PQfinish (handle);
  g_task_return_boolean (work, rows > 0);
}

static void
report (GObject *source, GAsyncResult *work, gpointer data)
{
  CfPostgresLink *link = data;

  if (!g_task_propagate_boolean (G_TASK (work), NULL) || link->handle == NULL
      || !link->is_interruptible)
    return;
  cf_sql_job_fail_as_surrounded (link->job);
  cf_postgres_link_interrupt (link);
}

GCancellable *
cf_postgres_post_lookout (CfPostgresLink *link)
{
  const CfSqlJob *job = link->job;
  if (!cf_sql_job_is_surrounded (job))
    return NULL;

  g_autoptr (GString) others = g_string_new ("0");
  for (guint i = 0; i < job->transactions->first_own; i++)
    {
      const CfSqlConnection *holder =
          cf_sql_database_find_holder (job->database, job->transactions->ids.items[i].number);
      if (holder != NULL && holder->link != NULL)
        g_string_append_printf (others, ", %d",
                                PQbackendPID (((CfPostgresLink *) holder->link)->handle));
    }

  GCancellable *cancellable = g_cancellable_new ();
  g_autoptr (GTask) work = g_task_new (NULL, cancellable, report, link);
  Orders *orders = g_new (Orders, 1);

  *orders = (Orders){ g_strdup (job->database->identity),
                      g_strdup_printf (QUESTION, PQbackendPID (link->handle), others->str) };
  g_task_set_task_data (work, orders, free_orders);
  g_task_set_return_on_cancel (work, TRUE);
  g_task_run_in_thread (work, look);
  return cancellable;
}
