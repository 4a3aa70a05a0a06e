/* The MongoDB task: lends a call a client and a worker. libmongoc cannot be interrupted, so a
 * cancel abandons the worker, which cleans up by itself when the library returns. */
#include "drivers/mongodb/call.h"

#include <gmodule.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

G_MODULE_EXPORT void cf_mongodb_perform (CfTask *task);
G_MODULE_EXPORT void cf_mongodb_probe (CfTask *task);

typedef struct
{
  CfTask *task;
  GMainContext *context;
  CfMongoCall *call;
  GThread *worker;
  gboolean finished;
} Job;

static GMutex lock; /* over a job's `finished`, and its being abandoned */
static int abandoned_workers;

static void
free_clients (gpointer clients)
{
  g_queue_free_full (clients, (GDestroyNotify) cf_mongo_close_client);
}

static gpointer
new_pool (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_clients);
}

static GQueue *
get_idle_clients (CfTask *task, const char *identity)
{
  static const CfShared shared = { new_pool, (GDestroyNotify) g_hash_table_unref };
  GHashTable *pool = cf_task_get_shared (task, &shared);

  if (!g_hash_table_contains (pool, identity))
    g_hash_table_insert (pool, g_strdup (identity), g_queue_new ());
  return g_hash_table_lookup (pool, identity);
}

static void
job_free (gpointer data)
{
  Job *self = data;

  cf_mongo_call_free (self->call);
  g_free (self);
}

static gboolean
conclude (gpointer data)
{
  Job *self = data;
  CfMongoCall *call = self->call;

  g_thread_join (self->worker);
  g_signal_handlers_disconnect_by_data (cf_task_get_cancellable (self->task), self);
  if (call->client != NULL)
    g_queue_push_head (get_idle_clients (self->task, call->identity),
                       g_steal_pointer (&call->client));
  cf_mongo_call_end_task (call, self->task);
  return G_SOURCE_REMOVE;
}

static gpointer
work (gpointer data)
{
  Job *self = data;

  cf_mongo_call_run (self->call);

  g_mutex_lock (&lock);
  gboolean abandoned = g_atomic_int_get (&self->call->stage) == CF_MONGODB_ABANDONED;
  self->finished = TRUE;
  g_mutex_unlock (&lock);

  if (abandoned)
    {
      job_free (self);
      g_atomic_int_add (&abandoned_workers, -1);
      return NULL;
    }

  g_autoptr (GSource) news = g_idle_source_new ();
  g_source_set_priority (news, G_PRIORITY_DEFAULT);
  g_source_set_callback (news, conclude, self, job_free);
  g_source_attach (news, self->context);
  return NULL;
}

static void
abandon (GCancellable *cancellable, Job *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  /* Its true outcome is on the way. */
  if (self->finished)
    return;

  gboolean sent =
      g_atomic_int_exchange (&self->call->stage, CF_MONGODB_ABANDONED) == CF_MONGODB_SENT;
  gboolean writes = self->call->operation >= CF_MONGODB_INSERT;
  g_atomic_int_inc (&abandoned_workers);
  g_thread_unref (self->worker);
  g_signal_handlers_disconnect_by_data (cancellable, self);
  cf_task_fail (self->task,
                (CfFailure){ .advice = sent && writes ? CF_RETRY_MAY_HARM : CF_RETRY_MAY_HELP },
                _ ("The call to MongoDB was abandoned."));
}

/* The exit handlers still to come tear down libraries that an abandoned worker is inside. */
static void
leave_workers_behind (int status, void *unused)
{
  if (g_atomic_int_get (&abandoned_workers) == 0)
    return;
  (void) fflush (NULL);
  _exit (status);
}

static gpointer
prepare_library (gpointer unused)
{
  mongoc_log_set_handler (cf_mongo_note_warning, NULL);
  mongoc_init ();
  on_exit (leave_workers_behind, NULL);
  return NULL;
}

static void
start (CfTask *task, gboolean probe)
{
  static GOnce prepared = G_ONCE_INIT;
  g_autoptr (GError) error = NULL;

  g_once (&prepared, prepare_library, NULL);
  CfMongoCall *call = cf_mongo_call_new (task, probe, &error);
  if (call == NULL)
    {
      cf_task_fail (task, (CfFailure){ .advice = CF_RETRY_CANNOT_HELP },
                    _ ("Nothing was sent to MongoDB: %s."), error->message);
      return;
    }

  Job *self = g_new (Job, 1);
  *self = (Job){ task, g_main_context_get_thread_default (), call };
  call->client = g_queue_pop_head (get_idle_clients (task, call->identity));
  self->worker = g_thread_try_new ("mongodb", work, self, &error);
  if (self->worker != NULL)
    {
      g_signal_connect (cf_task_get_cancellable (task), "cancelled", G_CALLBACK (abandon), self);
      return;
    }
  job_free (self);
  cf_task_fail (task, (CfFailure){ .advice = CF_RETRY_MAY_HELP },
                _ ("Nothing was sent to MongoDB: %s."), error->message);
}

void
cf_mongodb_perform (CfTask *task)
{
  start (task, FALSE);
}

void
cf_mongodb_probe (CfTask *task)
{
  start (task, TRUE);
}
