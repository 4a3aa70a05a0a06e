#include "drivers/postgres/link.h"

#include <glib-unix.h>

#define GRACE_MILLISECONDS 2000

CfPostgresLink *
cf_postgres_link_new (void)
{
  CfPostgresLink *self = g_new0 (CfPostgresLink, 1);

  self->types = g_array_new (FALSE, FALSE, sizeof (Oid));
  return self;
}

void
cf_postgres_link_drop (CfPostgresLink *self)
{
  g_cancellable_cancel (self->cancelling);
  g_clear_object (&self->cancelling);
  cf_sql_clear_source (&self->watch);
  g_clear_pointer (&self->handle, PQfinish);
}

void
cf_postgres_link_free (gpointer link)
{
  cf_postgres_link_drop (link);
  g_array_unref (((CfPostgresLink *) link)->types);
  g_free (link);
}

/* The next step waits for a request to cancel, which could otherwise hit the next statement. */
static void
go_on (CfPostgresLink *self)
{
  if (self->next != NULL && self->watch == NULL && self->cancelling == NULL)
    {
      CfPostgresStep next = self->next;

      self->next = NULL;
      next (self);
    }
}

static void
break_off (CfPostgresLink *self, const char *cause)
{
  cf_sql_job_fail (self->job, CF_RETRY_MAY_HELP, "08006", "%s", cause);
  self->failed = self->dropped = TRUE;
  cf_postgres_link_drop (self);
  go_on (self);
}

/* Other details quote a row's values cut short, where a part of a secret could not be hidden. */
static void
note_error (CfPostgresLink *self, const PGresult *result)
{
  const char *state = PQresultErrorField (result, PG_DIAG_SQLSTATE);
  const char *message = PQresultErrorField (result, PG_DIAG_MESSAGE_PRIMARY);
  g_autofree char *detail = g_strdup (PQresultErrorField (result, PG_DIAG_MESSAGE_DETAIL));

  self->failed = TRUE;
  if (state == NULL || message == NULL)
    return;
  if (detail == NULL || !g_strv_contains (CF_NAMES ("23503", "23505"), state))
    {
      cf_sql_job_fail (self->job, CF_RETRY_MAY_HELP, state, "%s", message);
      return;
    }
  cf_sql_job_fail (self->job, CF_RETRY_MAY_HELP, state, "%s. %.*s", message,
                   (int) strlen (detail) - g_str_has_suffix (detail, "."), detail);
}

/* FALSE if the connection is of no more use. */
static gboolean
take_result (CfPostgresLink *self, const PGresult *result)
{
  ExecStatusType status = PQresultStatus (result);

  if (status == PGRES_COPY_IN || status == PGRES_COPY_OUT || status == PGRES_COPY_BOTH)
    return cf_sql_job_fail (self->job, CF_RETRY_CANNOT_HELP, "0A000",
                            _ ("COPY cannot use STDIN or STDOUT here. Use a Database insert task, "
                               "or SELECT"));
  if (status == PGRES_FATAL_ERROR || status == PGRES_BAD_RESPONSE)
    note_error (self, result);
  else if (self->read != NULL && !self->failed)
    self->read (self, result);
  return TRUE;
}

static gboolean attend (int socket, GIOCondition condition, gpointer data);

static void
watch (CfPostgresLink *self)
{
  int unsent = PQflush (self->handle);

  if (unsent < 0 || PQstatus (self->handle) != CONNECTION_OK)
    {
      break_off (self, _ ("the connection to the server was lost"));
      return;
    }
  self->watch = g_unix_fd_source_new (PQsocket (self->handle), G_IO_IN | (unsent ? G_IO_OUT : 0));
  g_source_set_callback (self->watch, G_SOURCE_FUNC (attend), self, NULL);
  g_source_attach (self->watch, g_main_context_get_thread_default ());
}

static gboolean
attend (int socket, GIOCondition condition, gpointer data)
{
  CfPostgresLink *self = data;
  gboolean usable = PQconsumeInput (self->handle);
  gboolean is_over = FALSE;

  cf_sql_clear_source (&self->watch);
  while (usable && !is_over && !PQisBusy (self->handle))
    {
      PGresult *result = PQgetResult (self->handle);

      is_over = result == NULL;
      usable = is_over || take_result (self, result);
      PQclear (result);
    }
  /* A procedure that commits can listen until the next job ends. */
  for (PGnotify *unread; (unread = PQnotifies (self->handle)) != NULL;)
    PQfreemem (unread);

  if (!usable || PQstatus (self->handle) != CONNECTION_OK
      || (is_over && self->failed && self->job->cause == NULL))
    break_off (self, _ ("the connection to the server was lost"));
  else if (is_over)
    go_on (self);
  else
    watch (self);
  return G_SOURCE_REMOVE;
}

void
cf_postgres_link_await (CfPostgresLink *self, int sent,
                        void (*read) (CfPostgresLink *link, const PGresult *result),
                        CfPostgresStep next)
{
  self->read = read;
  self->next = next;
  self->failed = self->dropped = FALSE;
  if (sent)
    watch (self);
  else
    break_off (self, _ ("the connection to the server was lost"));
}

static void
send_cancel (GTask *work, gpointer source, gpointer request, GCancellable *cancellable)
{
  char complaint[256];

  g_task_return_boolean (work, PQcancel (request, complaint, sizeof complaint));
}

static void
end_cancel (GObject *source, GAsyncResult *work, gpointer data)
{
  CfPostgresLink *self = data;

  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (work))))
    return;
  g_clear_object (&self->cancelling);
  go_on (self);
}

void
cf_postgres_link_interrupt (CfPostgresLink *self)
{
  cf_postgres_link_hurry (self);
  if (self->cancelling != NULL)
    return;

  self->cancelling = g_cancellable_new ();
  g_autoptr (GTask) work = g_task_new (NULL, self->cancelling, end_cancel, self);
  g_task_set_task_data (work, PQgetCancel (self->handle), (GDestroyNotify) PQfreeCancel);
  g_task_set_return_on_cancel (work, TRUE);
  g_task_run_in_thread (work, send_cancel);
}

static gboolean
give_up (gpointer data)
{
  CfPostgresLink *self = data;

  cf_sql_clear_source (&self->deadline);
  if (self->watch != NULL)
    break_off (self, _ ("the server stopped answering"));
  else
    {
      cf_postgres_link_drop (self);
      go_on (self);
    }
  return G_SOURCE_REMOVE;
}

void
cf_postgres_link_hurry (CfPostgresLink *self)
{
  if (self->deadline == NULL)
    self->deadline = cf_sql_start_timer (GRACE_MILLISECONDS, give_up, self);
}
