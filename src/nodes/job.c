#include "nodes/job.h"

#define PATIENCE_MILLISECONDS 10000

typedef struct
{
  CfTask *task; /* NULL once it has ended */
  const CfJobClass *class;
  gpointer data;
  GCancellable *cancellable;
  gulong handler;
  GSource *patience;
  GThread *thread;
} Job;

static CfTask *
detach (Job *self)
{
  g_clear_signal_handler (&self->handler, self->cancellable);
  if (self->patience != NULL)
    g_source_destroy (self->patience);
  g_clear_pointer (&self->patience, g_source_unref);
  return g_steal_pointer (&self->task);
}

static gboolean
abandon (gpointer job)
{
  cf_task_fail (detach (job), (CfFailure){ .advice = CF_RETRY_MAY_HARM }, "%s",
                _ ("The work could not be stopped."));
  return G_SOURCE_REMOVE;
}

static void
on_cancelled (Job *self)
{
  self->patience = g_timeout_source_new (PATIENCE_MILLISECONDS);
  g_source_set_callback (self->patience, abandon, self, NULL);
  g_source_attach (self->patience, g_main_context_get_thread_default ());
}

static void
on_done (GObject *source, GAsyncResult *result, gpointer job)
{
  g_autofree Job *self = job;
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  g_clear_pointer (&self->thread, g_thread_join);
  if (self->task != NULL)
    self->class->end_task (detach (self), self->data, error);
  self->class->free (self->data);
  g_object_unref (self->cancellable);
}

static gpointer
run (gpointer data)
{
  g_autoptr (GTask) result = data;
  Job *self = g_task_get_task_data (result);
  GError *error = NULL;

  if (!g_cancellable_set_error_if_cancelled (self->cancellable, &error)
      && self->class->work (self->data, self->cancellable, &error))
    g_task_return_boolean (result, TRUE);
  else
    g_task_return_error (result, error);
  return NULL;
}

void
cf_job_start (CfTask *task, const CfJobClass *class, gpointer data)
{
  Job *self = g_new (Job, 1);
  GTask *result = g_task_new (NULL, NULL, on_done, self);
  GError *error = NULL;

  *self = (Job){ task, class, data, g_object_ref (cf_task_get_cancellable (task)) };
  self->handler =
      g_signal_connect_swapped (self->cancellable, "cancelled", G_CALLBACK (on_cancelled), self);
  g_task_set_task_data (result, self, NULL);

  /* GTask's own pool would make an eleventh command wait for the first ten. */
  self->thread = g_thread_try_new ("job", run, result, &error);
  if (self->thread != NULL)
    return;
  g_task_return_error (result, error);
  g_object_unref (result);
}
