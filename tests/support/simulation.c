#include "support/simulation.h"

#include "engine/host/timers.h"
#include "engine/snapshot.h"
#include "value/json.h"

#define TASK_TIME 10
#define NEVER ((gint64) 1 << 50)
#define CANCEL_TICKET G_MAXUINT32

typedef struct
{
  CfWorld world;
  gint64 now;
  guint64 random;
  CfTimers *due;     /* timers, tasks and cancels alike */
  GHashTable *tasks; /* ticket to its path */
  guint flaky_calls;
  GRand *lateness;
  CfValue starts;
  CfValue log;
} Simulation;

static void
start_timer (CfWorld *world, CfTicket ticket, gint64 milliseconds)
{
  Simulation *self = (Simulation *) world;
  gint64 late =
      self->lateness != NULL
          ? g_rand_int_range (self->lateness, 0, 1 << g_rand_int_range (self->lateness, 0, 15))
          : 0;

  cf_timers_add (self->due, ticket, self->now + milliseconds + late);
}

static void
cancel_timer (CfWorld *world, CfTicket ticket)
{
  cf_timers_remove (((Simulation *) world)->due, ticket);
}

static void
start_task (CfWorld *world, CfTicket ticket, const CfRequest *request)
{
  Simulation *self = (Simulation *) world;
  char *path = cf_value_dup_text (request->settings.items[0]);

  cf_list_append (&self->starts, CF_NUMBER (self->now));
  g_hash_table_insert (self->tasks, GSIZE_TO_POINTER (ticket), path);
  start_timer (world, ticket,
               g_strv_contains (CF_NAMES ("hang", "write"), path) ? NEVER : TASK_TIME);
}

static void
cancel_task (CfWorld *world, CfTicket ticket)
{
  cancel_timer (world, ticket);
  start_timer (world, ticket, 1);
}

static gint64
read_clock (CfWorld *world)
{
  return ((Simulation *) world)->now;
}

static guint64
draw_random (CfWorld *world)
{
  return ((Simulation *) world)->random += G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
}

static gboolean
should_stop (CfWorld *world)
{
  return FALSE;
}

static void
keep_log (CfWorld *world, const char *level, const char *node, const char *message, guint64 moment)
{
  cf_list_append (&((Simulation *) world)->log, cf_string_new (message, -1));
}

static CfOutcome
perform (Simulation *self, const char *path)
{
  gboolean hopeless = g_str_equal (path, "hopeless");
  CfOutcome outcome = { CF_OUTCOME_FAILED,
                        .advice = hopeless ? CF_RETRY_CANNOT_HELP : CF_RETRY_MAY_HELP };

  if (g_str_equal (path, "ok")
      || (g_str_has_prefix (path, "flaky/")
          && self->flaky_calls++ >= g_ascii_strtoull (path + 6, NULL, 10)))
    return (CfOutcome){ .value = CF_LITERAL ("done") };
  if (g_strv_contains (CF_NAMES ("risky", "write"), path))
    outcome.advice = CF_RETRY_MAY_HARM;
  if (g_str_equal (path, "busy"))
    outcome.retry_after = 7000;
  outcome.value = CF_OBJECT ({ CF_LITERAL ("type"), CF_LITERAL ("IOException") },
                             { CF_LITERAL ("errorCode"), CF_LITERAL ("FILE_FAILED") },
                             { CF_LITERAL ("message"), cf_string_new (path, -1) },
                             { CF_LITERAL ("statusCode"), CF_NUMBER (hopeless ? 404 : 503) });
  return outcome;
}

static void
deliver_next (Simulation *self, CfRun *run)
{
  self->now = cf_timers_get_next_due (self->due);
  g_assert_cmpint (self->now, <, NEVER);

  CfTicket ticket = cf_timers_find_due (self->due, self->now, NULL, NULL);
  const char *path = g_hash_table_lookup (self->tasks, GSIZE_TO_POINTER (ticket));
  cf_timers_remove (self->due, ticket);
  if (ticket >= CANCEL_TICKET - 1)
    cf_run_deliver (run, (CfEvent){ CF_EVENT_CANCEL }, NULL);
  else if (path != NULL)
    cf_run_deliver (run, (CfEvent){ CF_EVENT_TASK, ticket, perform (self, path) }, NULL);
  else
    cf_run_deliver (run, (CfEvent){ CF_EVENT_TIMER, ticket }, NULL);
}

static void
restore (CfRun **run, CfProgram *program, CfWorld *world)
{
  g_auto (CfValue) saved = cf_run_save (*run);
  g_autofree char *json = cf_json_print (saved, 0);
  g_auto (CfValue) parsed = parse_json (json);

  cf_run_free (*run);
  *run = cf_run_restore (parsed, program, world, NULL);
}

CfValue
simulate (const char *sketch, Script script)
{
  g_autoptr (GRand) lateness = script.lateness != 0 ? g_rand_new_with_seed (script.lateness) : NULL;
  Simulation self = {
    .world = { .start_task = start_task,
               .cancel_task = cancel_task,
               .start_timer = start_timer,
               .cancel_timer = cancel_timer,
               .read_clock = read_clock,
               .draw_random = draw_random,
               .should_stop = should_stop,
               .log = keep_log },
    .due = cf_timers_new (),
    .tasks = g_hash_table_new_full (NULL, NULL, NULL, g_free),
    .lateness = lateness,
    .starts = cf_list_new (0),
    .log = cf_list_new (0),
  };
  g_autoptr (CfProgram) program = compile_sketch (sketch, (RunOptions){ 0 });
  g_autoptr (CfRun) run = cf_run_new (program, (CfRunOptions){ .trace = TRUE }, &self.world, NULL);
  CfRunState state;

  for (guint i = 0; i < G_N_ELEMENTS (script.cancel_at) && script.cancel_at[i] > 0; i++)
    cf_timers_add (self.due, CANCEL_TICKET - i, script.cancel_at[i]);
  for (guint tick = 1; (state = cf_run_advance (run, 1)) != CF_RUN_FINISHED; tick++)
    {
      if (script.restores)
        restore (&run, program, &self.world);
      if (tick == script.cancel_at_tick)
        cf_run_deliver (run, (CfEvent){ CF_EVENT_CANCEL }, NULL);
      else if (state == CF_RUN_WAITING)
        deliver_next (&self, run);
    }

  CfValue report = report_briefly (run);
  cf_object_set (&report, "starts", self.starts);
  cf_object_set (&report, "log", self.log);
  cf_object_set (&report, "elapsed", CF_NUMBER (self.now));
  cf_timers_free (self.due);
  g_hash_table_unref (self.tasks);
  return report;
}

void
assert_simulation (const char *sketch, Script script, const char *wanted)
{
  g_auto (CfValue) report = simulate (sketch, script);
  assert_matches (report, wanted);
}
