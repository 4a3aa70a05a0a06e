#include "debug/runner.h"

#include "engine/report.h"
#include "value/json.h"

/* A loop can log faster than any window can show, so between two reports only the newest stay. */
#define MAX_WAITING_LINES 1000

typedef struct
{
  GStrv words; /* level, node, message */
  guint64 moment;
} Line;

struct _CfRunner
{
  GObject parent_instance;
  GMainContext *context;
  CfRunnerOptions options;
  CfRunnerState state;
  CfSession *session; /* the run's thread has it while driving */
  CfStepper *stepper;
  const CfObserver *observer;
  CfRun *view;
  CfPicture *picture;
  GThread *thread;
  gboolean stopping;

  GMutex lock; /* for the rest, which is news on its way from the run's thread */
  CfPicture *new_picture;
  GQueue lines;
  gboolean has_parked;
  gboolean announced;
};

G_DEFINE_FINAL_TYPE (CfRunner, cf_runner, G_TYPE_OBJECT)

enum
{
  LEAVING,
  PROGRESS,
  LOGGED,
  MOVED,
  FINISHED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
free_line (gpointer line)
{
  g_strfreev (((Line *) line)->words);
  g_free (line);
}

static void
emit_lines (CfRunner *self, GQueue lines)
{
  for (GList *link = lines.head; link != NULL; link = link->next)
    {
      const Line *line = link->data;
      g_signal_emit (self, signals[LOGGED], 0, line->words[0], line->words[1], line->words[2],
                     line->moment);
    }
  g_queue_clear_full (&lines, free_line);
}

static GQueue
take_lines (CfRunner *self)
{
  GQueue lines = self->lines;

  g_queue_init (&self->lines);
  return lines;
}

static void
look_at (CfRunner *self, guint64 moment)
{
  self->view = cf_session_seek (self->session, moment);
  cf_run_look_at (self->view,
                  cf_run_is_at_moment (self->view) ? cf_run_get_current (self->view) : NULL);
  g_clear_pointer (&self->picture, cf_picture_unref);
  self->picture = cf_picture_new (self->view);
  if (self->state == CF_RUNNER_OVER && !cf_runner_is_in_past (self))
    cf_picture_interrupt (self->picture);
}

static void
park (CfRunner *self)
{
  gboolean finished;

  g_thread_join (g_steal_pointer (&self->thread));
  finished = cf_run_get_status (cf_session_get_run (self->session)) != CF_STATUS_RUNNING;
  self->state = finished ? CF_RUNNER_OVER : CF_RUNNER_PAUSED;
  if (self->stopping && !finished)
    {
      cf_runner_go (self, CF_STRIDE_CONTINUE, NULL);
      return;
    }
  look_at (self, CF_PRESENT);
  g_signal_emit (self, signals[MOVED], 0);
  if (finished)
    g_signal_emit (self, signals[FINISHED], 0);
}

static gboolean
receive_news (gpointer data)
{
  CfRunner *self = data;

  g_mutex_lock (&self->lock);
  GQueue lines = take_lines (self);
  gboolean has_parked = self->has_parked;
  if (self->new_picture != NULL)
    {
      cf_picture_unref (self->picture);
      self->picture = g_steal_pointer (&self->new_picture);
    }
  self->announced = self->has_parked = FALSE;
  g_mutex_unlock (&self->lock);

  emit_lines (self, lines);
  if (!has_parked)
    {
      g_signal_emit (self, signals[PROGRESS], 0);
      return G_SOURCE_REMOVE;
    }
  park (self);
  g_object_unref (self);
  return G_SOURCE_REMOVE;
}

/* With no picture, the news is that the thread has done. */
static void
send_news (CfRunner *self, CfPicture *picture)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_clear_pointer (&self->new_picture, cf_picture_unref);
  self->new_picture = picture;
  self->has_parked = picture == NULL;
  if (self->announced)
    return;

  g_autoptr (GSource) idle = g_idle_source_new ();
  self->announced = TRUE;
  /* At idle priority, a window that is slow to draw would never hear of it. */
  g_source_set_priority (idle, G_PRIORITY_DEFAULT);
  g_source_set_callback (idle, receive_news, self, NULL);
  g_source_attach (idle, self->context);
}

static void
send_progress (CfRun *run, gpointer self)
{
  cf_run_look_at (run, NULL);
  send_news (self, cf_picture_new (run));
}

static void
keep_line (const char *level, const char *node, const char *message, guint64 moment, gpointer data)
{
  CfRunner *self = data;
  const char *words[] = { level, node, message, NULL };
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_queue_push_tail (&self->lines,
                     g_memdup2 (&(Line){ g_strdupv ((GStrv) words), moment }, sizeof (Line)));
  if (self->lines.length > MAX_WAITING_LINES)
    free_line (g_queue_pop_head (&self->lines));
}

static gboolean
substitute (const CfRequest *request, CfOutcome *outcome, gpointer data)
{
  const CfRunnerOptions *options = &((CfRunner *) data)->options;
  return options->substitute != NULL
         && options->substitute (request, outcome, options->substitute_data);
}

static gpointer
drive (gpointer data)
{
  CfRunner *self = data;

  cf_session_drive (self->session, self->observer);
  send_news (self, NULL);
  return NULL;
}

static CfRunner *
create (CfRecording *recording, CfRunnerOptions options, CfRunnerState state, GError **error)
{
  g_autoptr (CfRunner) self = g_object_new (CF_TYPE_RUNNER, NULL);
  CfSessionOptions wanted = { { keep_line, send_progress, self, substitute },
                              .rewinds = TRUE,
                              .secrets = options.secrets };

  self->options = options;
  self->state = state;
  if (recording != NULL)
    self->session =
        (state == CF_RUNNER_OVER ? cf_session_open : cf_session_new) (recording, wanted, error);
  if (self->session == NULL)
    return NULL;
  look_at (self, CF_PRESENT);
  return g_steal_pointer (&self);
}

CfRunner *
cf_runner_new (const CfWorkflow *workflow, CfRunnerOptions options, GError **error)
{
  const char *text = options.input != NULL ? options.input : "";
  g_auto (CfValue) input = CF_UNDEFINED;
  CfRecording *recording = NULL;

  if (text[strspn (text, " \t\r\n")] == '\0' || cf_json_parse (text, -1, &input, error))
    recording = cf_recording_new (workflow,
                                  (CfProgramOptions){ .environment = options.environment }, input);
  else
    g_prefix_error_literal (error, _ ("The input is not JSON: "));
  return create (recording, options, CF_RUNNER_PAUSED, error);
}

CfRunner *
cf_runner_start (const CfWorkflow *workflow, CfRunnerOptions options, GError **error)
{
  CfRunner *self = cf_runner_new (workflow, options, error);

  if (self != NULL)
    cf_runner_go (self, CF_STRIDE_CONTINUE, NULL);
  return self;
}

CfRunner *
cf_runner_open (CfRecording *recording, CfRunnerOptions options, GError **error)
{
  return create (recording, options, CF_RUNNER_OVER, error);
}

gboolean
cf_runner_revive (CfRunner *self, guint64 moment, gboolean repeat, GError **error)
{
  g_signal_emit (self, signals[LEAVING], 0);
  gboolean revived = cf_session_revive (self->session, moment, repeat, error);
  if (revived)
    self->state = CF_RUNNER_PAUSED;
  cf_runner_seek (self, CF_PRESENT);
  return revived;
}

CfRunnerState
cf_runner_get_state (CfRunner *self)
{
  return self->state;
}

CfStepper *
cf_runner_get_stepper (CfRunner *self)
{
  return self->stepper;
}

void
cf_runner_go (CfRunner *self, CfStride stride, const char *id)
{
  g_return_if_fail (self->state == CF_RUNNER_PAUSED);

  g_signal_emit (self, signals[LEAVING], 0);
  cf_stepper_aim (self->stepper, cf_session_get_run (self->session), stride, id);
  self->observer = self->stopping ? NULL : cf_stepper_get_observer (self->stepper);
  self->state = CF_RUNNER_DRIVING;
  self->view = NULL;
  self->thread = g_thread_new ("run", drive, g_object_ref (self));
}

void
cf_runner_stop (CfRunner *self)
{
  self->stopping = self->state != CF_RUNNER_OVER;
  if (self->state == CF_RUNNER_DRIVING)
    cf_host_cancel (cf_session_get_host (self->session));
  if (self->state != CF_RUNNER_PAUSED)
    return;

  /* Before the thread starts, or the node at which it paused would run first. */
  g_signal_emit (self, signals[LEAVING], 0);
  cf_session_deliver (self->session, (CfEvent){ CF_EVENT_CANCEL }, NULL);
  cf_runner_go (self, CF_STRIDE_CONTINUE, NULL);
}

gboolean
cf_runner_deliver (CfRunner *self, CfEvent event, GError **error)
{
  g_return_val_if_fail (self->state == CF_RUNNER_PAUSED, FALSE);

  g_signal_emit (self, signals[LEAVING], 0);
  gboolean delivered = cf_session_deliver (self->session, event, error);
  cf_runner_seek (self, CF_PRESENT);
  return delivered;
}

CfPicture *
cf_runner_get_picture (CfRunner *self)
{
  return self->picture;
}

CfSession *
cf_runner_get_session (CfRunner *self)
{
  g_return_val_if_fail (self->state != CF_RUNNER_DRIVING, NULL);
  return self->session;
}

CfRun *
cf_runner_get_view (CfRunner *self)
{
  return self->view;
}

void
cf_runner_seek (CfRunner *self, guint64 moment)
{
  g_return_if_fail (self->state != CF_RUNNER_DRIVING);

  g_signal_emit (self, signals[LEAVING], 0);
  look_at (self, moment);
  emit_lines (self, take_lines (self));
  g_signal_emit (self, signals[MOVED], 0);
}

gboolean
cf_runner_is_in_past (CfRunner *self)
{
  return self->view != NULL && self->view != cf_session_get_run (self->session);
}

void
cf_runner_skim (CfRunner *self, CfStride stride, const char *id)
{
  g_return_if_fail (cf_runner_is_in_past (self));

  guint64 present = cf_run_get_moment (cf_session_get_run (self->session));
  guint64 moment = stride == CF_STRIDE_CONTINUE ? present : cf_run_get_moment (self->view) + 1;

  g_signal_emit (self, signals[LEAVING], 0);
  cf_stepper_aim (self->stepper, self->view, stride, id);
  self->view = NULL;
  while (moment < present
         && !cf_stepper_has_arrived (self->stepper, cf_session_seek (self->session, moment)))
    moment++;
  cf_runner_seek (self, moment);
}

CfValue
cf_runner_inspect (CfRunner *self, const char *id)
{
  if (self->view == NULL)
    return CF_UNDEFINED;
  if (id == NULL)
    return CF_OBJECT ({ CF_LITERAL ("output"), cf_run_get_result (self->view) });
  if (!g_hash_table_contains (self->picture->nodes, id))
    return CF_UNDEFINED;
  return cf_run_inspect (self->view, cf_program_find (cf_run_get_program (self->view), id));
}

static void
cf_runner_finalize (GObject *object)
{
  CfRunner *self = CF_RUNNER (object);

  g_clear_pointer (&self->session, cf_session_free);
  g_clear_pointer (&self->picture, cf_picture_unref);
  if (self->options.free_substitute_data != NULL)
    self->options.free_substitute_data (self->options.substitute_data);
  g_queue_clear_full (&self->lines, free_line);
  cf_stepper_free (self->stepper);
  g_main_context_unref (self->context);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (cf_runner_parent_class)->finalize (object);
}

static guint
add_plain_signal (const char *name)
{
  return g_signal_new (name, CF_TYPE_RUNNER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                       0);
}

static void
cf_runner_class_init (CfRunnerClass *class)
{
  G_OBJECT_CLASS (class)->finalize = cf_runner_finalize;
  signals[LEAVING] = add_plain_signal ("leaving");
  signals[PROGRESS] = add_plain_signal ("progress");
  signals[MOVED] = add_plain_signal ("moved");
  signals[FINISHED] = add_plain_signal ("finished");
  signals[LOGGED] =
      g_signal_new ("logged", CF_TYPE_RUNNER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                    4, G_TYPE_STRING, G_TYPE_STRING, G_TYPE_STRING, G_TYPE_UINT64);
}

static void
cf_runner_init (CfRunner *self)
{
  g_mutex_init (&self->lock);
  self->context = g_main_context_ref_thread_default ();
  self->stepper = cf_stepper_new ();
}
