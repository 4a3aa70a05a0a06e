#include "export/relay/turns.h"

#include "engine/report.h"
#include "engine/snapshot.h"
#include "export/relay/parcel.h"

#define TICKS_PER_TURN 2000000
#define MOST_RUNS_KEPT 2000

typedef struct
{
  CfWorld world;
  CfWorld *real;
  CfRun *run;
  guint64 turn; /* how many it has taken */
  CfValue seed;
  gint64 now;
  guint draws;
  gboolean is_past; /* the turn is being taken again, and says nothing */
  CfTicket last_timer;
  CfValue commands;
} Relayed;

struct CfTurns
{
  const CfWorkflow *workflow;
  char *environment;
  CfWorld *real;
  CfProgram *program; /* the last one compiled, for these variables */
  CfValue variables;
  GHashTable *runs; /* name to Relayed */
};

static void
add_command (CfWorld *world, const char *verb, CfTicket ticket)
{
  Relayed *self = (Relayed *) world;

  cf_list_append (&self->commands, CF_OBJECT ({ CF_LITERAL ("do"), cf_string_new_static (verb) },
                                              { CF_LITERAL ("ticket"), CF_NUMBER (ticket) }));
}

static void
start_task (CfWorld *world, CfTicket ticket, const CfRequest *request)
{
  Relayed *self = (Relayed *) world;

  cf_list_append (&self->commands,
                  CF_OBJECT ({ CF_LITERAL ("do"), CF_LITERAL ("startTask") },
                             { CF_LITERAL ("ticket"), CF_NUMBER (ticket) },
                             { CF_LITERAL ("node"), cf_value_ref (request->op->id) },
                             { CF_LITERAL ("timeout"),
                               CF_NUMBER (request->op->policy.timeout > 0 ? self->last_timer : 0) },
                             { CF_LITERAL ("request"), cf_parcel_pack_request (request) }));
}

static void
cancel_task (CfWorld *world, CfTicket ticket)
{
  add_command (world, "cancelTask", ticket);
}

static void
start_timer (CfWorld *world, CfTicket ticket, gint64 milliseconds)
{
  Relayed *self = (Relayed *) world;

  self->last_timer = ticket;
  cf_list_append (&self->commands,
                  CF_OBJECT ({ CF_LITERAL ("do"), CF_LITERAL ("startTimer") },
                             { CF_LITERAL ("ticket"), CF_NUMBER (ticket) },
                             { CF_LITERAL ("milliseconds"), CF_NUMBER (milliseconds) }));
}

static void
cancel_timer (CfWorld *world, CfTicket ticket)
{
  add_command (world, "cancelTimer", ticket);
}

static gint64
read_clock (CfWorld *world)
{
  return ((Relayed *) world)->now;
}

static guint64
draw_random (CfWorld *world)
{
  Relayed *self = (Relayed *) world;
  g_autofree char *count = g_strdup_printf ("%" G_GUINT64_FORMAT " %u", self->turn, self->draws++);
  g_autofree char *digest = g_compute_hmac_for_string (
      G_CHECKSUM_SHA256, (const guchar *) self->seed.chars, self->seed.length, count, -1);

  digest[16] = '\0';
  return g_ascii_strtoull (digest, NULL, 16);
}

static gboolean
read_secrets (CfWorld *world, const CfProgram *program, CfValue *secrets, GError **error)
{
  CfWorld *real = ((Relayed *) world)->real;
  return real->read_secrets (real, program, secrets, error);
}

static gboolean
never_stop (CfWorld *world)
{
  return FALSE;
}

static void
write_log (CfWorld *world, const char *level, const char *node, const char *message, guint64 moment)
{
  Relayed *self = (Relayed *) world;

  if (!self->is_past)
    self->real->log (self->real, level, node, message, moment);
}

static void
free_relayed (gpointer data)
{
  Relayed *self = data;

  g_clear_pointer (&self->run, cf_run_free);
  cf_value_unref (self->seed);
  cf_value_unref (self->commands);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Relayed, free_relayed)

static CfProgram *
compile (CfTurns *self, CfValue variables, GError **error)
{
  if (self->program != NULL && cf_value_equal (self->variables, variables))
    return self->program;

  g_auto (GStrv) overrides = g_new0 (char *, variables.length + 1);
  for (guint i = 0; variables.type == CF_VALUE_LIST && i < variables.length; i++)
    overrides[i] = cf_value_dup_text (variables.items[i]);
  g_clear_pointer (&self->program, cf_program_unref);
  self->program = cf_program_new (
      self->workflow, (CfProgramOptions){ (const char *const *) overrides, self->environment },
      error);
  cf_value_replace (&self->variables, cf_value_ref (variables));
  return self->program;
}

static gboolean
begin (CfTurns *self, Relayed *relayed, CfValue origin, GError **error)
{
  CfProgram *program = compile (self, cf_object_get (origin, "variables"), error);
  gboolean continues = cf_object_get (origin, "snapshot").type == CF_VALUE_STRING;
  g_auto (CfValue) given = CF_UNDEFINED;

  if (program == NULL
      || !cf_parcel_open (cf_object_get (origin, continues ? "snapshot" : "input"), &given, error))
    return FALSE;
  relayed->seed = cf_value_to_string (cf_object_get (origin, "seed"));
  relayed->turn = (guint64) cf_object_get (origin, "turn").number;
  relayed->run = continues
                     ? cf_run_restore (given, program, &relayed->world, error)
                     : cf_run_new (program,
                                   (CfRunOptions){ given, .trace = cf_value_is_truthy (
                                                              cf_object_get (origin, "trace")) },
                                   &relayed->world, error);
  return relayed->run != NULL;
}

static gboolean
deliver (CfRun *run, CfValue event, GError **error)
{
  CfValue ticket = cf_object_get (event, "ticket");
  CfValue outcome = cf_object_get (event, "outcome");
  CfEvent parsed = { CF_EVENT_CANCEL };

  if (ticket.type == CF_VALUE_NUMBER)
    parsed = (CfEvent){ outcome.type == CF_VALUE_STRING ? CF_EVENT_TASK : CF_EVENT_TIMER,
                        (CfTicket) ticket.number };
  if (parsed.kind == CF_EVENT_TASK && !cf_parcel_unpack_outcome (outcome, &parsed.outcome, error))
    return FALSE;

  /* An earlier event of the turn may have cancelled a timer that had already rung. */
  return cf_run_deliver (run, parsed, parsed.kind == CF_EVENT_TIMER ? NULL : error)
         || parsed.kind == CF_EVENT_TIMER;
}

static gboolean
take (Relayed *self, CfValue turn, CfRunState *state, GError **error)
{
  CfValue events = cf_object_get (turn, "events");

  self->turn++;
  self->draws = 0;
  self->now = (gint64) cf_object_get (turn, "now").number;
  for (guint i = 0; events.type == CF_VALUE_LIST && i < events.length; i++)
    if (!deliver (self->run, events.items[i], error))
      return FALSE;
  *state = cf_run_advance (self->run, TICKS_PER_TURN);
  return TRUE;
}

static Relayed *
make_again (CfTurns *self, CfValue origin, CfValue past, GError **error)
{
  g_autoptr (Relayed) relayed = g_new0 (Relayed, 1);
  CfRunState state;

  relayed->world = (CfWorld){ start_task,  cancel_task,  start_timer, cancel_timer, read_clock,
                              draw_random, read_secrets, never_stop,  write_log };
  relayed->real = self->real;
  relayed->commands = cf_list_new (0);
  if (!begin (self, relayed, origin, error))
    return NULL;

  relayed->is_past = TRUE;
  for (guint i = 0; past.type == CF_VALUE_LIST && i < past.length; i++)
    {
      if (!take (relayed, past.items[i], &state, error))
        return NULL;
      cf_value_replace (&relayed->commands, cf_list_new (0));
    }
  relayed->is_past = FALSE;
  return g_steal_pointer (&relayed);
}

static CfValue
answer (Relayed *relayed, CfRunState state, gboolean saves)
{
  CfValue reply = CF_OBJECT ({ CF_LITERAL ("commands"), cf_value_steal (&relayed->commands) },
                             { CF_LITERAL ("busy"), CF_BOOLEAN (state == CF_RUN_READY) });

  relayed->commands = cf_list_new (0);
  if (state == CF_RUN_FINISHED)
    {
      g_auto (CfValue) report = cf_run_report (relayed->run);
      cf_object_set (&reply, "status", cf_value_ref (cf_object_get (report, "status")));
      cf_object_set (&reply, "message", cf_value_ref (cf_object_get (report, "exceptionMessage")));
      cf_object_set (&reply, "report", cf_parcel_pack (report));
    }
  else if (saves)
    {
      g_auto (CfValue) snapshot = cf_run_save (relayed->run);
      cf_object_set (&reply, "snapshot", cf_parcel_pack (snapshot));
    }
  return reply;
}

gboolean
cf_turns_take (CfTurns *self, CfValue message, CfValue *reply, GError **error)
{
  g_autofree char *name = cf_value_dup_text (cf_object_get (message, "run"));
  g_autofree char *key = NULL;
  g_autoptr (Relayed) relayed = NULL;
  CfValue origin = cf_object_get (message, "origin");
  CfRunState state;

  g_hash_table_steal_extended (self->runs, name, (gpointer *) &key, (gpointer *) &relayed);
  if (relayed != NULL && (double) relayed->turn != cf_object_get (message, "turn").number)
    g_clear_pointer (&relayed, free_relayed);
  if (relayed == NULL && origin.type != CF_VALUE_OBJECT)
    {
      *reply = CF_OBJECT ({ CF_LITERAL ("unknown"), CF_BOOLEAN (TRUE) });
      return TRUE;
    }
  if (relayed == NULL)
    relayed = make_again (self, origin, cf_object_get (message, "past"), error);
  if (relayed == NULL || !take (relayed, message, &state, error))
    return FALSE;

  *reply = answer (relayed, state, cf_value_is_truthy (cf_object_get (message, "save")));
  if (g_hash_table_size (self->runs) >= MOST_RUNS_KEPT)
    g_hash_table_remove_all (self->runs);
  if (state != CF_RUN_FINISHED)
    g_hash_table_insert (self->runs, g_steal_pointer (&name), g_steal_pointer (&relayed));
  return TRUE;
}

CfTurns *
cf_turns_new (const CfWorkflow *workflow, const char *environment, CfHost *host)
{
  CfTurns *self = g_new (CfTurns, 1);

  *self =
      (CfTurns){ workflow, g_strdup (environment), cf_host_get_world (host),
                 .runs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_relayed) };
  return self;
}

void
cf_turns_free (CfTurns *self)
{
  g_hash_table_unref (self->runs);
  g_clear_pointer (&self->program, cf_program_unref);
  cf_value_unref (self->variables);
  g_free (self->environment);
  g_free (self);
}
