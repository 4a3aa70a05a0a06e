#include "debug/testing/rehearsal.h"

#include "debug/recorder.h"
#include "debug/testing/answer.h"
#include "engine/host/timers.h"
#include "engine/insight.h"
#include "engine/report.h"
#include "value/json.h"

#define TICKS_PER_BATCH 1024
#define WORK_PER_POLL 500                              /* a millisecond of an expression */
#define FIRST_CLOCK G_GINT64_CONSTANT (1735689600000)  /* the start of 2025 */
#define LONGEST_WAIT G_GINT64_CONSTANT (3155760000000) /* a century */
#define NEVER G_MAXUINT64

typedef struct
{
  CfTestItemKind kind;
  CfValue value;
} Answer;

struct CfRehearsal
{
  CfWorld world;
  CfProgram *program;
  GHashTable *ops;     /* id to CfOp */
  GHashTable *answers; /* CfOp to an array of Answer, by visit */
  CfValue input;
  gint64 timeout;
  gint64 clock;
  guint64 cancel_after;

  /* Of one run. */
  CfRehearsalOptions options;
  CfRun *run;
  GHashTable *failing; /* CfOp */
  GQueue events;       /* CfEvent: answers that have yet to be delivered */
  GHashTable *hanging; /* tickets */
  CfTimers *timers;
  GRand *random;
  gint64 elapsed;
  guint64 work;
  gboolean cancelled;
};

static void
post (CfRehearsal *self, CfTicket ticket, CfOutcome outcome)
{
  g_queue_push_tail (&self->events,
                     g_memdup2 (&(CfEvent){ CF_EVENT_TASK, ticket, outcome }, sizeof (CfEvent)));
}

/* Its value is the caller's. A Try that ends its transaction has no output, and succeeds. */
static Answer
find_answer (CfRehearsal *self, const CfRequest *request)
{
  const CfOp *op = request->op;
  const GArray *answers = g_hash_table_lookup (self->answers, op);

  if (g_hash_table_contains (self->failing, op))
    return (Answer){ CF_TEST_FAILURE, cf_answer_read (&(CfTestItem){ CF_TEST_FAILURE }, op) };
  if (answers == NULL)
    return (Answer){ CF_TEST_OUTPUT, op->type->output_help != NULL ? CF_NULL : CF_UNDEFINED };

  Answer answer = g_array_index (answers, Answer, MIN (request->visit, answers->len) - 1);
  cf_value_ref (answer.value);
  return answer;
}

static void
start_task (CfWorld *world, CfTicket ticket, const CfRequest *request)
{
  CfRehearsal *self = (CfRehearsal *) world;
  Answer answer = find_answer (self, request);

  if (answer.kind != CF_TEST_HANG)
    {
      post (self, ticket, cf_answer_give (answer.kind, answer.value, request));
      return;
    }
  cf_value_unref (answer.value);
  g_hash_table_add (self->hanging, g_memdup2 (&ticket, sizeof ticket));
}

static void
cancel_task (CfWorld *world, CfTicket ticket)
{
  CfRehearsal *self = (CfRehearsal *) world;

  if (g_hash_table_remove (self->hanging, &ticket))
    post (self, ticket, (CfOutcome){ CF_OUTCOME_FAILED, cf_object_new (0) });
}

static void
start_timer (CfWorld *world, CfTicket ticket, gint64 milliseconds)
{
  CfRehearsal *self = (CfRehearsal *) world;
  cf_timers_add (self->timers, ticket, self->elapsed + MIN (milliseconds, LONGEST_WAIT));
}

static void
cancel_timer (CfWorld *world, CfTicket ticket)
{
  cf_timers_remove (((CfRehearsal *) world)->timers, ticket);
}

static gint64
read_clock (CfWorld *world)
{
  const CfRehearsal *self = (CfRehearsal *) world;
  return self->clock + MIN (self->elapsed, LONGEST_WAIT);
}

static guint64
draw_random (CfWorld *world)
{
  GRand *random = ((CfRehearsal *) world)->random;
  guint64 high = g_rand_int (random);

  return high << 32 | g_rand_int (random);
}

static gboolean
read_secrets (CfWorld *world, const CfProgram *program, CfValue *secrets, GError **error)
{
  cf_stand_in_for_secrets (program, secrets);
  return TRUE;
}

static gboolean
is_given_up (const CfRehearsal *self)
{
  return cf_rehearsal_get_work (self) >= self->options.max_work
         || g_cancellable_is_cancelled (self->options.cancellable);
}

static gboolean
should_stop (CfWorld *world)
{
  CfRehearsal *self = (CfRehearsal *) world;

  self->work += WORK_PER_POLL;
  return is_given_up (self);
}

static void
write_no_log (CfWorld *world, const char *level, const char *node, const char *message,
              guint64 moment)
{
}

static void
clear_answer (gpointer answer)
{
  cf_value_unref (((Answer *) answer)->value);
}

static void
add_answer (CfRehearsal *self, const CfTestItem *item)
{
  CfOp *op = g_hash_table_lookup (self->ops, item->name);
  GArray *answers = g_hash_table_lookup (self->answers, op);
  Answer answer = { item->kind, cf_answer_read (item, op) };

  if (answers == NULL)
    {
      answers = g_array_new (FALSE, FALSE, sizeof (Answer));
      g_array_set_clear_func (answers, clear_answer);
      g_hash_table_insert (self->answers, op, answers);
    }
  g_array_append_val (answers, answer);
}

static void
read_item (CfRehearsal *self, const CfTestItem *item)
{
  g_autofree char *text = g_strstrip (g_strdup (item->text));

  if (cf_test_item_is_answer (item))
    add_answer (self, item);
  else if (item->kind == CF_TEST_INPUT && *text != '\0')
    {
      cf_value_clear (&self->input);
      cf_json_parse (text, -1, &self->input, NULL);
    }
  else if (item->kind == CF_TEST_TIMEOUT)
    cf_run_timeout_parse (text, &self->timeout, NULL);
  else if (item->kind == CF_TEST_CANCEL)
    self->cancel_after = g_ascii_strtoull (text, NULL, 10);
  else if (item->kind == CF_TEST_CLOCK)
    {
      g_autoptr (GDateTime) time = g_date_time_new_from_iso8601 (text, NULL);
      self->clock = g_date_time_to_unix (time) * 1000 + g_date_time_get_microsecond (time) / 1000;
    }
}

static CfProgram *
compile (const CfTest *test, const CfWorkflow *workflow, GError **error)
{
  g_autoptr (GPtrArray) overrides = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  for (guint i = 0; i < test->items->len; i++)
    {
      const CfTestItem *item = &g_array_index (test->items, CfTestItem, i);
      g_autofree char *fault = cf_test_item_check (item, workflow);

      if (fault != NULL)
        {
          g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, fault);
          return NULL;
        }
      if (item->kind == CF_TEST_VARIABLE)
        g_ptr_array_add (overrides, g_strconcat (item->name, "=", item->text, NULL));
    }
  return cf_program_new (
      workflow, (CfProgramOptions){ (const char *const *) overrides->pdata, test->environment },
      error);
}

CfRehearsal *
cf_rehearsal_new (const CfTest *test, const CfWorkflow *workflow, GError **error)
{
  CfProgram *program = compile (test, workflow, error);
  if (program == NULL)
    return NULL;

  CfRehearsal *self = g_new (CfRehearsal, 1);
  *self = (CfRehearsal){
    .world = { start_task, cancel_task, start_timer, cancel_timer, read_clock, draw_random,
               read_secrets, should_stop, write_no_log },
    .program = program,
    .ops = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .answers = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref),
    .clock = FIRST_CLOCK,
    .cancel_after = NEVER,
    .failing = g_hash_table_new (NULL, NULL),
    .hanging = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL),
    .random = g_rand_new_with_seed (0),
  };
  for (CfOp *op = program->ops; op < program->ops + program->n_ops; op++)
    g_hash_table_insert (self->ops, cf_value_dup_text (op->id), op);
  for (guint i = 0; i < test->items->len; i++)
    read_item (self, &g_array_index (test->items, CfTestItem, i));
  return self;
}

static void
free_event (gpointer event)
{
  cf_value_unref (((CfEvent *) event)->outcome.value);
  g_free (event);
}

static void
forget_run (CfRehearsal *self)
{
  g_clear_pointer (&self->run, cf_run_free);
  g_clear_pointer (&self->timers, cf_timers_free);
  g_queue_clear_full (&self->events, free_event);
  g_hash_table_remove_all (self->failing);
  g_hash_table_remove_all (self->hanging);
  g_rand_set_seed (self->random, 0);
  self->elapsed = 0;
  self->work = 0;
  self->cancelled = FALSE;
}

void
cf_rehearsal_free (CfRehearsal *self)
{
  forget_run (self);
  g_rand_free (self->random);
  g_hash_table_unref (self->hanging);
  g_hash_table_unref (self->failing);
  g_hash_table_unref (self->answers);
  g_hash_table_unref (self->ops);
  cf_value_unref (self->input);
  cf_program_unref (self->program);
  g_free (self);
}

static gboolean
is_time_to_cancel (const CfRehearsal *self)
{
  return !self->cancelled && cf_run_count_steps (self->run) >= self->cancel_after;
}

static gboolean
should_pause (CfRun *run, gpointer data)
{
  const CfRehearsal *self = data;

  if (self->options.watch != NULL)
    self->options.watch (run, self->options.data);
  return is_time_to_cancel (self)
         && cf_step_get_position (cf_run_get_current (run)).error.type == CF_VALUE_UNDEFINED;
}

/* Answers go first, then the cancel, then timers. FALSE if the run waits for none of them. */
static gboolean
deliver_next (CfRehearsal *self, CfRunState state)
{
  g_autofree CfEvent *answer = state != CF_RUN_PAUSED ? g_queue_pop_head (&self->events) : NULL;
  gint64 due = cf_timers_get_next_due (self->timers);

  self->work++;
  if (answer != NULL)
    return cf_run_deliver (self->run, *answer, NULL);
  if (state != CF_RUN_READY && is_time_to_cancel (self))
    {
      self->cancelled = TRUE;
      return cf_run_deliver (self->run, (CfEvent){ CF_EVENT_CANCEL }, NULL);
    }
  if (state == CF_RUN_WAITING && due == G_MAXINT64)
    return FALSE;

  /* Busy work takes a little time, so that a timeout can end an endless loop of nodes. */
  self->elapsed = state == CF_RUN_WAITING ? MAX (due, self->elapsed) : self->elapsed + 1;
  CfTicket timer = cf_timers_find_due (self->timers, self->elapsed, NULL, NULL);
  if (timer == 0)
    return TRUE;
  cf_timers_remove (self->timers, timer);
  return cf_run_deliver (self->run, (CfEvent){ CF_EVENT_TIMER, timer }, NULL);
}

static void
begin (CfRehearsal *self, CfRehearsalOptions options, CfWorld *world)
{
  forget_run (self);
  self->options = options;
  if (options.max_work == 0)
    self->options.max_work = CF_MAX_REHEARSAL_WORK;
  for (guint i = 0; options.failing != NULL && options.failing[i] != NULL; i++)
    g_hash_table_add (self->failing, g_hash_table_lookup (self->ops, options.failing[i]));
  self->timers = cf_timers_new ();
  self->run = cf_run_new (self->program,
                          (CfRunOptions){ self->input, self->timeout, options.trace }, world, NULL);
}

static void
drive (CfRehearsal *self)
{
  CfObserver observer = { should_pause, .data = self };
  CfRunState state;

  cf_run_observe (self->run, &observer);
  do
    state = cf_run_advance (self->run, TICKS_PER_BATCH);
  while (state != CF_RUN_FINISHED && !is_given_up (self) && deliver_next (self, state));
  cf_run_observe (self->run, NULL);
}

CfRun *
cf_rehearsal_run (CfRehearsal *self, CfRehearsalOptions options)
{
  begin (self, options, &self->world);
  drive (self);
  return self->run;
}

CfRecording *
cf_rehearsal_record (CfRehearsal *self, const CfWorkflow *workflow, CfRehearsalOptions options)
{
  CfProgramOptions given = { (const char *const *) self->program->overrides,
                             self->program->environment };
  CfRecording *recording = cf_recording_new (workflow, given, self->input);
  CfRecorder recorder;

  recording->timeout = self->timeout;
  cf_recorder_init (&recorder, &self->world, recording);
  begin (self, options, &recorder.world);
  recorder.run = self->run;
  drive (self);
  cf_recorder_mark (&recorder);
  forget_run (self);
  return recording;
}

const CfProgram *
cf_rehearsal_get_program (const CfRehearsal *self)
{
  return self->program;
}

guint64
cf_rehearsal_get_work (const CfRehearsal *self)
{
  return self->work + (self->run != NULL ? cf_run_get_tick (self->run) : 0);
}
