#include "debug/session.h"

#include "debug/checkpoints.h"
#include "debug/player.h"
#include "debug/recorder.h"

struct CfSession
{
  CfSessionOptions options;
  CfRecording *recording;
  CfProgram *program;
  CfRedactor *redactor; /* one for all moments, so that the past hides what was learnt later */
  CfHost *host;
  CfRecorder recorder;
  CfRun *run;
  CfPlayer past;
  CfCheckpoints checkpoints;
  const CfObserver *observer;
  CfStoreFunc store;
  gpointer store_data;

  GMutex lock;
  GCond returned;
  guint loans; /* under the lock */
};

struct CfLoan
{
  CfSession *lender;
  CfSessionOptions options;
  CfSecrets *secrets;
  CfRedactor *redactor;
};

static void
await_loans (CfSession *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (self->loans > 0)
    g_cond_wait (&self->returned, &self->lock);
}

gboolean
cf_session_can_rewind (CfSession *self)
{
  return self->options.rewinds && self->recording->forgotten == 0;
}

static void
store (CfSession *self, gboolean durably)
{
  CfRecording *recording = self->recording;

  cf_recorder_mark (&self->recorder);
  if (self->store != NULL)
    self->store (self, durably, self->store_data);
  if (cf_session_can_rewind (self)
      && self->recorder.weight < (gsize) CF_MAX_JOURNAL_MEGABYTES << 20)
    return;

  if (recording->forgotten == 0)
    cf_checkpoints_reset (&self->checkpoints);
  recording->forgotten += recording->entries->len;
  g_array_set_size (recording->entries, 0);
}

static void
store_durably (gpointer self)
{
  store (self, TRUE);
}

static void
pass_log (const char *level, const char *node, const char *message, guint64 moment, gpointer data)
{
  const CfHostListener *listener = &((CfSession *) data)->options.listener;

  if (listener->log != NULL)
    listener->log (level, node, message, moment, listener->data);
}

static void
pass_progress (CfRun *run, gpointer data)
{
  const CfHostListener *listener = &((CfSession *) data)->options.listener;

  store (data, FALSE);
  if (listener->progress != NULL)
    listener->progress (run, listener->data);
}

static gboolean
pass_request (const CfRequest *request, CfOutcome *outcome, gpointer data)
{
  const CfHostListener *listener = &((CfSession *) data)->options.listener;

  if (listener->substitute == NULL || !listener->substitute (request, outcome, listener->data))
    return FALSE;
  /* So that the run is never resumed as if it were real. */
  ((CfSession *) data)->recording->is_marked = TRUE;
  return TRUE;
}

static CfSession *
create (CfRecording *recording, CfSessionOptions options, GError **error)
{
  g_autoptr (CfSession) self = g_new0 (CfSession, 1);

  g_mutex_init (&self->lock);
  g_cond_init (&self->returned);
  self->options = options;
  self->recording = recording;
  self->redactor = cf_redactor_new ();
  self->host = cf_host_new ((CfHostListener){ pass_log, pass_progress, self, pass_request });
  if (options.secrets != NULL)
    cf_host_add_secrets (self->host, options.secrets);
  if (recording->secrets != NULL)
    cf_host_add_secrets (self->host, recording->secrets);
  cf_recorder_init (&self->recorder, cf_host_get_world (self->host), recording);
  self->recorder.lacks_secrets = options.lacks_secrets;
  self->recorder.before_task = store_durably;
  self->recorder.data = self;
  cf_player_init (&self->past, recording, NULL);
  cf_checkpoints_reset (&self->checkpoints);
  self->program = cf_recording_compile (recording, error);
  return self->program != NULL ? g_steal_pointer (&self) : NULL;
}

static CfRunOptions
get_run_options (const CfSession *self)
{
  return (CfRunOptions){ self->recording->input, self->recording->timeout, self->options.trace,
                         self->options.rewinds, self->redactor };
}

static void
use_real_secrets (CfSession *self)
{
  self->past.secrets = self->options.lacks_secrets ? NULL : cf_host_get_world (self->host);
}

CfSession *
cf_session_new (CfRecording *recording, CfSessionOptions options, GError **error)
{
  g_autoptr (CfSession) self = create (recording, options, error);
  if (self == NULL)
    return NULL;

  use_real_secrets (self);
  self->run = self->recorder.run =
      cf_run_new (self->program, get_run_options (self), &self->recorder.world, error);
  return self->run != NULL ? g_steal_pointer (&self) : NULL;
}

typedef struct
{
  CfSession *session;
  guint64 until;
  gboolean leaves_checkpoints;
} Journey;

static gboolean
has_arrived (CfRun *run, gpointer data)
{
  const Journey *journey = data;
  CfSession *self = journey->session;

  if (journey->leaves_checkpoints)
    cf_checkpoints_offer (&self->checkpoints, run, self->past.cursor);
  return cf_run_get_moment (run) >= journey->until;
}

/* Makes the present by replaying to a moment. */
static gboolean
catch_up (CfSession *self, guint64 moment, GError **error)
{
  CfObserver observer = { has_arrived, .data = &(Journey){ self, moment, self->options.rewinds } };

  cf_checkpoints_reset (&self->checkpoints);
  if (!cf_player_begin (&self->past, self->program, get_run_options (self), error)
      || !cf_player_play (&self->past, &observer, error))
    return FALSE;
  g_clear_pointer (&self->run, cf_run_free);
  self->run = self->recorder.run = g_steal_pointer (&self->past.run);
  return TRUE;
}

CfSession *
cf_session_open (CfRecording *recording, CfSessionOptions options, GError **error)
{
  g_autoptr (CfSession) self = create (recording, options, error);
  if (self == NULL)
    return NULL;

  if (recording->secrets != NULL)
    self->past.secrets = cf_host_get_world (self->host);
  self->past.log = cf_host_get_world (self->host);
  if (!catch_up (self, CF_PRESENT, error))
    return NULL;
  self->past.log = NULL;
  return g_steal_pointer (&self);
}

gboolean
cf_session_revive (CfSession *self, guint64 moment, gboolean repeat, GError **error)
{
  if (self->recording->dead_end != NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, self->recording->dead_end);
      return FALSE;
    }

  await_loans (self);
  use_real_secrets (self);
  if (!catch_up (self, moment, error))
    {
      self->past.secrets = NULL;
      cf_player_clear (&self->past);
      cf_checkpoints_reset (&self->checkpoints);
      return FALSE;
    }

  GArray *entries = self->recording->entries;
  if (moment != CF_PRESENT)
    g_array_set_size (entries, self->past.cursor);
  /* The player skips marks, so it may have passed one that lies beyond this moment. */
  while (g_array_index (entries, CfEntry, entries->len - 1).tick > cf_run_get_tick (self->run))
    g_array_set_size (entries, entries->len - 1);

  CfValue how = CF_OBJECT ({ CF_LITERAL ("repeat"), CF_BOOLEAN (repeat) },
                           { CF_LITERAL ("anew"), CF_BOOLEAN (moment != CF_PRESENT) });
  cf_run_set_world (self->run, &self->recorder.world);
  return cf_session_deliver (self, (CfEvent){ CF_EVENT_REVIVE, .outcome.value = how }, error);
}

void
cf_session_free (CfSession *self)
{
  await_loans (self);
  g_cond_clear (&self->returned);
  g_mutex_clear (&self->lock);
  cf_player_clear (&self->past);
  cf_checkpoints_clear (&self->checkpoints);
  g_clear_pointer (&self->run, cf_run_free);
  g_clear_pointer (&self->program, cf_program_unref);
  cf_host_free (self->host);
  cf_redactor_free (self->redactor);
  cf_recording_free (self->recording);
  g_free (self);
}

void
cf_session_set_store (CfSession *self, CfStoreFunc func, gpointer data)
{
  self->store = func;
  self->store_data = data;
}

static gboolean
pass_moment (CfRun *run, gpointer data)
{
  CfSession *self = data;

  if (cf_session_can_rewind (self))
    cf_checkpoints_offer (&self->checkpoints, run, self->recording->entries->len);
  return self->observer != NULL && self->observer->should_pause (run, self->observer->data);
}

static void
pass_task (CfStep *step, guint64 visit, CfOutcome outcome, gpointer data)
{
  const CfObserver *observer = ((CfSession *) data)->observer;

  if (observer != NULL && observer->task_ended != NULL)
    observer->task_ended (step, visit, outcome, observer->data);
}

CfRunState
cf_session_drive (CfSession *self, const CfObserver *observer)
{
  CfObserver own = { pass_moment, pass_task, self };

  await_loans (self);
  cf_player_clear (&self->past);
  self->observer = observer;
  cf_run_observe (self->run, self->options.rewinds ? &own : observer);
  CfRunState state = cf_host_drive (self->host, self->run);
  cf_run_observe (self->run, NULL);
  store (self, state == CF_RUN_FINISHED);
  return state;
}

gboolean
cf_session_deliver (CfSession *self, CfEvent event, GError **error)
{
  await_loans (self);
  return cf_host_deliver (self->host, self->run, event, error);
}

CfHost *
cf_session_get_host (CfSession *self)
{
  return self->host;
}

CfRun *
cf_session_get_run (CfSession *self)
{
  return self->run != NULL ? self->run : self->past.run;
}

const CfRecording *
cf_session_get_recording (CfSession *self)
{
  return self->recording;
}

CfRedactor *
cf_session_get_redactor (CfSession *self)
{
  return self->redactor;
}

CfRun *
cf_session_seek (CfSession *self, guint64 moment)
{
  if (moment >= cf_run_get_moment (self->run) || !cf_session_can_rewind (self))
    return self->run;

  const CfCheckpoint *checkpoint = cf_checkpoints_find (&self->checkpoints, moment);
  CfObserver observer = { has_arrived, .data = &(Journey){ self, moment } };
  guint64 stands_at = self->past.run != NULL ? cf_run_get_moment (self->past.run) : CF_PRESENT;

  if (stands_at == moment)
    return self->past.run;
  if (checkpoint == NULL
      && !cf_player_begin (&self->past, self->program, get_run_options (self), NULL))
    return self->run;
  if (checkpoint != NULL && (stands_at > moment || stands_at < cf_run_get_moment (checkpoint->run)))
    cf_player_begin_at (&self->past, checkpoint->run, checkpoint->cursor);
  cf_player_play (&self->past, &observer, NULL);
  return self->past.run;
}

CfRun *
cf_session_replay (CfSession *self, const CfObserver *observer)
{
  g_auto (CfPlayer) player;
  CfRunOptions options = { .trace = TRUE, .redactor = self->redactor };

  cf_player_init (&player, self->recording, self->past.secrets);
  if (!cf_session_can_rewind (self) || !cf_player_begin (&player, self->program, options, NULL))
    return NULL;
  cf_player_play (&player, observer, NULL);
  cf_run_set_world (player.run, NULL);
  return g_steal_pointer (&player.run);
}

CfRun *
cf_session_copy_moment (CfSession *self, guint64 moment)
{
  if (moment >= cf_run_get_moment (self->run) || !cf_session_can_rewind (self))
    return NULL;

  const CfCheckpoint *checkpoint = cf_checkpoints_find (&self->checkpoints, moment);
  CfObserver observer = { has_arrived, .data = &(Journey){ self, moment } };
  g_auto (CfPlayer) player;

  cf_player_init (&player, self->recording, self->past.secrets);
  if (checkpoint != NULL)
    cf_player_begin_at (&player, checkpoint->run, checkpoint->cursor);
  else if (!cf_player_begin (&player, self->program, get_run_options (self), NULL))
    return NULL;
  cf_player_play (&player, &observer, NULL);
  cf_run_set_world (player.run, NULL);
  return g_steal_pointer (&player.run);
}

CfLoan *
cf_session_lend (CfSession *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  CfLoan *loan = g_new (CfLoan, 1);

  *loan = (CfLoan){
    self,
    { .rewinds = self->options.rewinds, .lacks_secrets = self->past.secrets == NULL },
    cf_secrets_new (),
    cf_redactor_new (),
  };
  loan->options.secrets = loan->secrets;
  cf_secrets_add_all (loan->secrets, cf_host_get_secrets (self->host));
  cf_redactor_add_all (loan->redactor, self->redactor);
  self->loans++;
  return loan;
}

CfSession *
cf_loan_open (CfLoan *self, GError **error)
{
  CfSession *lender = self->lender;
  CfRecording *recording = cf_recording_copy_apart (lender->recording);

  g_mutex_lock (&lender->lock);
  lender->loans--;
  g_cond_broadcast (&lender->returned);
  g_mutex_unlock (&lender->lock);

  CfSession *copy = create (recording, self->options, error);
  if (copy != NULL)
    {
      copy->options.secrets = NULL;
      use_real_secrets (copy);
      cf_redactor_add_all (copy->redactor, self->redactor);
    }
  cf_secrets_free (self->secrets);
  cf_redactor_free (self->redactor);
  g_free (self);
  return copy;
}
