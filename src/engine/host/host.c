#include "engine/host/private.h"

#include "value/freeing.h"

#include <sys/random.h>

/* Few, since a tick may work for some tenths of a millisecond before it asks whether to stop. */
#define TICKS_PER_BATCH 64
/* Many, so that a frozen clock moves only in an endless loop, and pausing changes no race. */
#define FROZEN_TICKS_PER_MILLISECOND 1024
#define PROGRESS_INTERVAL (50 * G_TIME_SPAN_MILLISECOND)
/* How long a busy run may keep replies waiting in their sockets. */
#define POLL_INTERVAL G_TIME_SPAN_MILLISECOND

/* The clock of the timers. */
static gint64
read_time (const CfHost *self)
{
  if (self->frozen_at != 0)
    return self->frozen_at + self->skipped;
  return (self->paused_at != 0 ? self->paused_at : g_get_monotonic_time ()) - self->paused;
}

static void
start_task (CfWorld *world, CfTicket ticket, const CfRequest *request)
{
  CfHost *self = (CfHost *) world;
  CfTask *task = g_new (CfTask, 1);
  CfOutcome outcome = { 0 };

  *task = (CfTask){ ticket, self, *request };
  g_hash_table_add (self->tasks, task);
  if (self->listener.substitute != NULL
      && self->listener.substitute (request, &outcome, self->listener.data))
    cf_task_end (task, outcome);
  else
    request->op->type->perform (task);
}

static void
cancel_task (CfWorld *world, CfTicket ticket)
{
  CfTask *task = g_hash_table_lookup (((CfHost *) world)->tasks, &ticket);

  /* A revived run may name a task of the world before. */
  if (task != NULL && !task->ended)
    g_cancellable_cancel (cf_task_get_cancellable (task));
}

static void
start_timer (CfWorld *world, CfTicket ticket, gint64 milliseconds)
{
  gint64 span =
      MIN (milliseconds, G_MAXINT64 / 2 / G_TIME_SPAN_MILLISECOND) * G_TIME_SPAN_MILLISECOND;
  cf_timers_add (((CfHost *) world)->timers, ticket, read_time ((CfHost *) world) + span);
}

static void
cancel_timer (CfWorld *world, CfTicket ticket)
{
  cf_timers_remove (((CfHost *) world)->timers, ticket);
}

static gint64
read_clock (CfWorld *world)
{
  return (g_get_real_time () + ((CfHost *) world)->skipped) / G_TIME_SPAN_MILLISECOND;
}

/* Workflows make tokens and ids from these, so they come from the kernel. */
static guint64
draw_random (CfWorld *world)
{
  CfHost *self = (CfHost *) world;

  if (self->n_random == 0)
    {
      if (getentropy (self->random, sizeof self->random) != 0)
        g_error ("The kernel gives no random numbers");
      self->n_random = G_N_ELEMENTS (self->random);
    }
  return self->random[--self->n_random];
}

static gboolean
read_secrets (CfWorld *world, const CfProgram *program, CfValue *secrets, GError **error)
{
  CfHost *self = (CfHost *) world;
  g_auto (GStrv) names = g_new0 (char *, program->secrets.length + 1);

  for (guint slot = 0; slot < program->secrets.length; slot++)
    names[slot] = cf_value_dup_text (program->secrets.members[slot].key);
  if (!cf_secrets_fetch (self->secrets, program->environment, (const char *const *) names, FALSE,
                         error))
    return FALSE;

  for (guint slot = 0; names[slot] != NULL; slot++)
    {
      const char *text = cf_secrets_get_text (self->secrets, names[slot]);
      if (!g_utf8_validate (text, -1, NULL))
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                       _ ("The secret “%s” is not UTF-8 text."), names[slot]);
          return FALSE;
        }
      secrets[slot] = cf_string_new (text, -1);
    }
  return TRUE;
}

void
cf_host_add_secrets (CfHost *self, const CfSecrets *secrets)
{
  cf_secrets_add_all (self->secrets, secrets);
}

const CfSecrets *
cf_host_get_secrets (CfHost *self)
{
  return self->secrets;
}

typedef struct
{
  CfRun *run;
  CfTicket task;
} Victim;

static gboolean
interrupts (CfTicket timer, gpointer data)
{
  const Victim *victim = data;
  return cf_run_would_interrupt (victim->run, timer, victim->task);
}

gboolean
cf_host_should_stop (CfHost *self, CfTicket task)
{
  Victim victim = { self->run, task };
  int cancels = g_atomic_int_get (&self->cancels);

  /* Long work must not outrun the freeing of what came before it. */
  cf_freeing_continue ();
  return cancels > 1 || (cancels == 1 && interrupts (0, &victim))
         || cf_timers_find_due (self->timers, read_time (self), interrupts, &victim) != 0;
}

static gboolean
should_stop (CfWorld *world)
{
  return cf_host_should_stop ((CfHost *) world, 0);
}

static void
write_log (CfWorld *world, const char *level, const char *node, const char *message, guint64 moment)
{
  const CfHostListener *listener = &((CfHost *) world)->listener;

  if (listener->log != NULL)
    listener->log (level, node, message, moment, listener->data);
}

static void
free_task (gpointer data)
{
  CfTask *task = data;

  g_clear_object (&task->cancellable);
  g_free (task);
}

CfHost *
cf_host_new (CfHostListener listener)
{
  CfHost *self = g_new (CfHost, 1);

  *self = (CfHost){
    .world = { start_task, cancel_task, start_timer, cancel_timer, read_clock, draw_random,
               read_secrets, should_stop, write_log },
    .listener = listener,
    .secrets = cf_secrets_new (),
    .context = g_main_context_new (),
    .paused_at = g_get_monotonic_time (),
    .timers = cf_timers_new (),
    .tasks = g_hash_table_new_full (g_int64_hash, g_int64_equal, free_task, NULL),
    .shared = g_array_new (FALSE, FALSE, sizeof (CfMade)),
  };
  return self;
}

void
cf_host_free (CfHost *self)
{
  g_array_unref (self->shared);
  g_hash_table_unref (self->tasks);
  cf_secrets_free (self->secrets);
  cf_timers_free (self->timers);
  g_main_context_unref (self->context);
  g_free (self);
}

CfWorld *
cf_host_get_world (CfHost *self)
{
  return &self->world;
}

void
cf_host_cancel (CfHost *self)
{
  g_atomic_int_inc (&self->cancels);
  g_main_context_wakeup (self->context);
}

/* Outcomes go first: a task that has ended is not late, whatever the clock says by now. */
static gboolean
deliver (CfHost *self, gint64 now)
{
  gboolean delivered = FALSE;

  for (;; delivered = TRUE)
    {
      CfTask *task = g_queue_pop_head (&self->ended);
      CfTicket timer = task == NULL ? cf_timers_find_due (self->timers, now, NULL, NULL) : 0;

      if (task != NULL)
        {
          cf_run_deliver (self->run, (CfEvent){ CF_EVENT_TASK, task->ticket, task->outcome }, NULL);
          g_hash_table_remove (self->tasks, task);
        }
      else if (timer != 0)
        {
          cf_timers_remove (self->timers, timer);
          cf_run_deliver (self->run, (CfEvent){ CF_EVENT_TIMER, timer }, NULL);
        }
      else if (g_atomic_int_get (&self->cancels) > 0)
        {
          g_atomic_int_add (&self->cancels, -1);
          cf_run_deliver (self->run, (CfEvent){ CF_EVENT_CANCEL }, NULL);
        }
      else
        return delivered;
    }
}

static gboolean
dispatch_alarm (GSource *source, GSourceFunc callback, gpointer data)
{
  return G_SOURCE_CONTINUE;
}

/* Setting a source's ready time wakes the context, so an alarm that is early is left to ring. */
static void
wait_for_news (CfHost *self, GSource *alarm, gint64 now)
{
  gint64 due = cf_timers_get_next_due (self->timers);

  if (self->frozen_at != 0 && due != G_MAXINT64)
    {
      self->skipped += due - now;
      return;
    }
  if (self->listener.progress != NULL)
    due = MIN (due, self->next_progress);

  gint64 real_now = now + self->paused;
  gint64 ring = real_now + MIN (due - now, G_TIME_SPAN_HOUR);
  gint64 set = g_source_get_ready_time (alarm);
  if (set <= real_now || ring < set)
    g_source_set_ready_time (alarm, ring);
  g_main_context_iteration (self->context, TRUE);
}

static void
release_shared (CfHost *self)
{
  for (guint i = self->shared->len; i-- > 0;)
    {
      const CfMade *made = &g_array_index (self->shared, CfMade, i);
      made->shared->destroy (made->thing);
    }
  g_array_set_size (self->shared, 0);
  while (g_main_context_iteration (self->context, FALSE))
    continue;
}

void
cf_host_skip_waits (CfHost *self)
{
  self->frozen_at = read_time (self);
}

gboolean
cf_host_deliver (CfHost *self, CfRun *run, CfEvent event, GError **error)
{
  g_autoptr (GMainContextPusher) pusher = g_main_context_pusher_new (self->context);

  self->run = run;
  return cf_run_deliver (run, event, error);
}

CfRunState
cf_host_drive (CfHost *self, CfRun *run)
{
  static GSourceFuncs alarm_funcs = { .dispatch = dispatch_alarm };
  g_autoptr (GMainContextPusher) pusher = g_main_context_pusher_new (self->context);
  g_autoptr (GSource) alarm = g_source_new (&alarm_funcs, sizeof (GSource));
  guint batch = self->frozen_at != 0 ? FROZEN_TICKS_PER_MILLISECOND : TICKS_PER_BATCH;
  gint64 next_poll = 0;
  CfRunState state;

  self->run = run;
  g_source_attach (alarm, self->context);
  self->paused += g_get_monotonic_time () - self->paused_at;
  self->paused_at = 0;
  cf_freeing_begin_hurry ();
  while ((state = cf_run_advance (run, batch)) < CF_RUN_PAUSED)
    {
      /* So that a timeout still ends an endless loop of nodes. */
      if (self->frozen_at != 0 && state == CF_RUN_READY)
        self->skipped += G_TIME_SPAN_MILLISECOND;

      gint64 now = read_time (self);

      if (self->listener.progress != NULL && now >= self->next_progress)
        {
          self->listener.progress (run, self->listener.data);
          self->next_progress = read_time (self) + PROGRESS_INTERVAL;
        }
      if (now >= next_poll)
        {
          g_main_context_iteration (self->context, FALSE);
          next_poll = now + POLL_INTERVAL;
        }
      gboolean frees = cf_freeing_continue ();
      if (!deliver (self, now) && !frees && state == CF_RUN_WAITING)
        wait_for_news (self, alarm, now);
    }
  self->paused_at = g_get_monotonic_time ();
  cf_freeing_end_hurry ();
  g_source_destroy (alarm);
  if (state == CF_RUN_FINISHED)
    release_shared (self);
  return state;
}

void
cf_host_wake (CfHost *self)
{
  g_main_context_wakeup (self->context);
}

void
cf_host_serve (CfHost *self, const CfHostClient *client)
{
  g_autoptr (GMainContextPusher) pusher = g_main_context_pusher_new (self->context);

  self->client = client;
  while (client->work (client->data))
    {
      g_main_context_iteration (self->context, self->ended.head == NULL);
      for (CfTask *task; (task = g_queue_pop_head (&self->ended)) != NULL;
           g_hash_table_remove (self->tasks, task))
        client->task_ended (task->ticket, task->outcome, client->data);
    }
  release_shared (self);
}
