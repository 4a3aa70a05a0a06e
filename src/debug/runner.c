#include "debug/runner.h"

#include "engine/host.h"
#include "engine/report.h"
#include "value/json.h"

/* A loop can log faster than any window can show, so between two reports only the newest stay. */
#define MOST_WAITING_LINES 1000

struct _CfRunner
{
  GObject parent_instance;
  GMainContext *context;
  CfPicture *picture;
  CfHost *host;
  CfRun *run; /* the run's thread has it until `finished` */
  GThread *thread;
  gboolean finished;

  GMutex lock; /* for the rest, which is news on its way from the run's thread */
  CfPicture *new_picture;
  GQueue lines; /* GStrv: level, node, message */
  gboolean announced;
};

G_DEFINE_FINAL_TYPE (CfRunner, cf_runner, G_TYPE_OBJECT)

enum
{
  PROGRESS,
  LOGGED,
  FINISHED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static gboolean
receive_news (gpointer data)
{
  CfRunner *self = data;

  g_mutex_lock (&self->lock);
  GQueue lines = self->lines;
  g_queue_init (&self->lines);
  cf_picture_unref (self->picture);
  self->picture = g_steal_pointer (&self->new_picture);
  self->announced = FALSE;
  g_mutex_unlock (&self->lock);

  while (lines.head != NULL)
    {
      g_auto (GStrv) line = g_queue_pop_head (&lines);
      g_signal_emit (self, signals[LOGGED], 0, line[0], line[1], line[2]);
    }
  self->finished = self->picture->status != CF_STATUS_RUNNING;
  if (self->finished)
    g_thread_join (g_steal_pointer (&self->thread));
  g_signal_emit (self, signals[self->finished ? FINISHED : PROGRESS], 0);
  if (self->finished)
    g_object_unref (self);
  return G_SOURCE_REMOVE;
}

static void
send_news (CfRun *run, gpointer data)
{
  CfRunner *self = data;
  CfPicture *picture = cf_picture_new (run);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_clear_pointer (&self->new_picture, cf_picture_unref);
  self->new_picture = picture;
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
keep_line (const char *level, const char *node, const char *message, gpointer data)
{
  CfRunner *self = data;
  const char *line[] = { level, node, message, NULL };
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_queue_push_tail (&self->lines, g_strdupv ((GStrv) line));
  if (self->lines.length > MOST_WAITING_LINES)
    g_strfreev (g_queue_pop_head (&self->lines));
}

static gpointer
drive (gpointer data)
{
  CfRunner *self = data;

  cf_host_drive (self->host, self->run);
  send_news (self->run, self);
  return NULL;
}

static gboolean
parse_input (const char *text, CfValue *input, GError **error)
{
  if (text == NULL || text[strspn (text, " \t\r\n")] == '\0'
      || cf_json_parse (text, -1, input, error))
    return TRUE;
  g_prefix_error_literal (error, _ ("The input is not JSON: "));
  return FALSE;
}

static gboolean
prepare (CfRunner *self, const CfWorkflow *workflow, CfRunnerOptions options, GError **error)
{
  g_auto (CfValue) input = CF_UNDEFINED;
  if (!parse_input (options.input, &input, error))
    return FALSE;

  g_autoptr (CfProgram) program =
      cf_program_new (workflow, (CfProgramOptions){ .environment = options.environment }, error);
  if (program == NULL)
    return FALSE;

  if (options.secrets != NULL)
    cf_host_add_secrets (self->host, options.secrets);
  self->run = cf_run_new (program, (CfRunOptions){ input, .inspect = TRUE },
                          cf_host_get_world (self->host), error);
  return self->run != NULL;
}

CfRunner *
cf_runner_start (const CfWorkflow *workflow, CfRunnerOptions options, GError **error)
{
  g_autoptr (CfRunner) self = g_object_new (CF_TYPE_RUNNER, NULL);

  /* In a function of its own, so that this thread holds none of the run's values afterwards. */
  if (!prepare (self, workflow, options, error))
    return NULL;
  self->picture = cf_picture_new (self->run);
  self->thread = g_thread_new ("run", drive, g_object_ref (self));
  return g_steal_pointer (&self);
}

void
cf_runner_stop (CfRunner *self)
{
  cf_host_cancel (self->host);
}

CfPicture *
cf_runner_get_picture (CfRunner *self)
{
  return self->picture;
}

CfValue
cf_runner_inspect (CfRunner *self, const char *id)
{
  if (!self->finished)
    return CF_UNDEFINED;
  if (id == NULL)
    return CF_OBJECT ({ CF_LITERAL ("output"), cf_run_get_result (self->run) });
  if (!g_hash_table_contains (self->picture->nodes, id))
    return CF_UNDEFINED;
  return cf_run_inspect (self->run, cf_program_find (cf_run_get_program (self->run), id));
}

static void
cf_runner_finalize (GObject *object)
{
  CfRunner *self = CF_RUNNER (object);

  g_clear_pointer (&self->run, cf_run_free);
  g_clear_pointer (&self->picture, cf_picture_unref);
  cf_host_free (self->host);
  g_main_context_unref (self->context);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (cf_runner_parent_class)->finalize (object);
}

static void
cf_runner_class_init (CfRunnerClass *class)
{
  G_OBJECT_CLASS (class)->finalize = cf_runner_finalize;
  signals[PROGRESS] = g_signal_new ("progress", CF_TYPE_RUNNER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 0);
  signals[LOGGED] = g_signal_new ("logged", CF_TYPE_RUNNER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 3, G_TYPE_STRING, G_TYPE_STRING, G_TYPE_STRING);
  signals[FINISHED] = g_signal_new ("finished", CF_TYPE_RUNNER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 0);
}

static void
cf_runner_init (CfRunner *self)
{
  g_mutex_init (&self->lock);
  self->context = g_main_context_ref_thread_default ();
  self->host = cf_host_new ((CfHostListener){ keep_line, send_news, self });
}
