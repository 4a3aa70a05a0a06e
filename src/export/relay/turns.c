#include "export/relay/turns.h"

#include "engine/report.h"
#include "engine/snapshot.h"
#include "export/relay/ending.h"
#include "export/relay/parcel.h"
#include "value/json.h"

#define TICKS_PER_BATCH 1024
#define MAX_STEPS_TRACED 1000000
#define MAX_RUNS_KEPT 2000

/* How far a turn went. The clock decides that the first time, and this record every other time. */
typedef struct
{
  guint ticks;
  guint cut;  /* the poll at which an expression was interrupted, or 0 */
  guint sent; /* commands */
} Extent;

typedef struct
{
  CfWorld world;
  CfWorld *real;
  CfRun *run;
  guint64 turn;  /* how many it has taken */
  CfValue stamp; /* of its last reply */
  CfValue seed;
  gboolean traces;
  gint64 now;
  guint draws;
  guint polls;
  gint64 deadline;
  Extent extent;
  gboolean is_past; /* the turn is being taken again, and says nothing */
  CfTicket last_timer;
  CfValue commands; /* those that no reply has had room for yet */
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

static gpointer
get_ticket_if (CfValue command, const char *verb)
{
  return cf_string_is (cf_object_get (command, "do"), verb)
             ? GSIZE_TO_POINTER ((gsize) cf_object_get (command, "ticket").number)
             : NULL;
}

/* The settings of tasks that will never start would fill the history that Finally needs. */
static void
drop_cancelled_tasks (Relayed *self)
{
  g_auto (CfValue) all = cf_value_steal (&self->commands);
  g_autoptr (GHashTable) cancelled = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < all.length; i++)
    g_hash_table_add (cancelled, get_ticket_if (all.items[i], "cancelTask"));

  self->commands = cf_list_new (0);
  for (guint i = 0; i < all.length; i++)
    {
      gpointer started = get_ticket_if (all.items[i], "startTask");
      if (started != NULL && g_hash_table_contains (cancelled, started))
        add_command (&self->world, "dropTask", GPOINTER_TO_SIZE (started));
      else
        cf_list_append (&self->commands, cf_value_ref (all.items[i]));
    }
}

static void
refuse_task (Relayed *self, CfTicket ticket, const CfOp *op)
{
  g_autofree char *name = cf_value_dup_text (op->name);
  CfValue message = cf_string_printf (
      _ ("The settings of “%s” are over Temporal’s 2 MB, even compressed. Send less at a time."),
      name);

  cf_list_append (&self->commands,
                  CF_OBJECT ({ CF_LITERAL ("do"), CF_LITERAL ("refuseTask") },
                             { CF_LITERAL ("ticket"), CF_NUMBER (ticket) },
                             { CF_LITERAL ("outcome"),
                               cf_parcel_pack_too_large (message, CF_RETRY_CANNOT_HELP) }));
}

static void
start_task (CfWorld *world, CfTicket ticket, const CfRequest *request)
{
  Relayed *self = (Relayed *) world;
  g_auto (CfValue) parcel = cf_parcel_pack_request (request);

  if (parcel.length > CF_MAX_PARCEL_BYTES)
    {
      refuse_task (self, ticket, request->op);
      return;
    }
  cf_list_append (&self->commands,
                  CF_OBJECT ({ CF_LITERAL ("do"), CF_LITERAL ("startTask") },
                             { CF_LITERAL ("ticket"), CF_NUMBER (ticket) },
                             { CF_LITERAL ("node"), cf_value_ref (request->op->id) },
                             { CF_LITERAL ("timeout"),
                               CF_NUMBER (request->op->policy.timeout > 0 ? self->last_timer : 0) },
                             { CF_LITERAL ("request"), cf_value_ref (parcel) }));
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
should_stop (CfWorld *world)
{
  Relayed *self = (Relayed *) world;

  self->polls++;
  if (!self->is_past && self->extent.cut == 0 && g_get_monotonic_time () > self->deadline)
    self->extent.cut = self->polls;
  return self->extent.cut != 0 && self->polls >= self->extent.cut;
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
  cf_value_unref (self->stamp);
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
  relayed->traces = cf_value_is_truthy (cf_object_get (origin, "trace"));
  relayed->run = continues ? cf_run_restore (given, program, &relayed->world, error)
                           : cf_run_new (program, (CfRunOptions){ given, .trace = relayed->traces },
                                         &relayed->world, error);
  return relayed->run != NULL;
}

static gboolean
deliver (CfRun *run, CfValue event, GError **error)
{
  CfValue ticket = cf_object_get (event, "ticket");
  CfValue outcome = cf_object_get (event, "outcome");
  CfEvent parsed = { CF_EVENT_CANCEL };

  if (cf_value_is_truthy (cf_object_get (event, "outgrown")))
    {
      cf_run_halt (run,
                   _ ("The run’s history in Temporal is full, and it cannot move to a new one. "
                      "That takes less than 2 MB of variables and outputs, compressed, and a "
                      "moment with no task in flight."));
      return TRUE;
    }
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
open_turn (Relayed *self, CfValue turn, GError **error)
{
  CfValue events = cf_object_get (turn, "events");
  CfValue extent = cf_object_get (turn, "extent");

  self->turn++;
  self->draws = self->polls = 0;
  self->now = (gint64) cf_object_get (turn, "now").number;
  self->extent = (Extent){ (guint) cf_object_get (extent, "ticks").number,
                           (guint) cf_object_get (extent, "cut").number,
                           (guint) cf_object_get (extent, "sent").number };
  for (guint i = 0; events.type == CF_VALUE_LIST && i < events.length; i++)
    if (!deliver (self->run, events.items[i], error))
      return FALSE;
  return TRUE;
}

static CfRunState
advance (Relayed *self, guint ticks)
{
  CfRunState state = cf_run_advance (self->run, ticks);

  if (cf_run_count_outer_steps (self->run) > MAX_STEPS_TRACED)
    cf_run_stop_tracing (self->run);
  return state;
}

static CfRunState
advance_for (Relayed *self, double milliseconds)
{
  guint64 first = cf_run_get_tick (self->run);
  CfRunState state;

  self->deadline = g_get_monotonic_time () + (gint64) (milliseconds * G_TIME_SPAN_MILLISECOND);
  do
    state = advance (self, TICKS_PER_BATCH);
  while (state == CF_RUN_READY && g_get_monotonic_time () <= self->deadline);
  self->extent.ticks = (guint) (cf_run_get_tick (self->run) - first);
  return state;
}

/* Removes the commands that the turn sends, and returns them. */
static CfValue
send_commands (Relayed *self)
{
  g_auto (CfValue) all = cf_value_steal (&self->commands);
  CfValue sent = cf_list_new (0);

  self->commands = cf_list_new (0);
  for (guint i = 0; i < all.length; i++)
    cf_list_append (i < self->extent.sent ? &sent : &self->commands, cf_value_ref (all.items[i]));
  return sent;
}

static guint
count_what_fits (CfValue commands)
{
  g_autoptr (GString) json = g_string_new (NULL);

  for (guint i = 0; i < commands.length; i++)
    {
      cf_json_append (commands.items[i], 0, json);
      if (i > 0 && json->len > CF_MAX_PARCEL_BYTES)
        return i;
    }
  return commands.length;
}

static Relayed *
make_again (CfTurns *self, CfValue origin, CfValue past, GError **error)
{
  g_autoptr (Relayed) relayed = g_new0 (Relayed, 1);

  relayed->world = (CfWorld){ start_task,  cancel_task,  start_timer, cancel_timer, read_clock,
                              draw_random, read_secrets, should_stop, write_log };
  relayed->real = self->real;
  relayed->commands = cf_list_new (0);
  if (!begin (self, relayed, origin, error))
    return NULL;

  relayed->is_past = TRUE;
  for (guint i = 0; past.type == CF_VALUE_LIST && i < past.length; i++)
    {
      if (!open_turn (relayed, past.items[i], error))
        return NULL;
      advance (relayed, relayed->extent.ticks);
      drop_cancelled_tasks (relayed);
      cf_value_unref (send_commands (relayed));
    }
  relayed->is_past = FALSE;
  return g_steal_pointer (&relayed);
}

static CfValue
take (Relayed *self, double patience)
{
  CfRunState state = advance_for (self, patience);
  Extent *extent = &self->extent;

  if (state == CF_RUN_FINISHED)
    return cf_relay_describe_ending (self->run, self->traces);

  drop_cancelled_tasks (self);
  extent->sent = count_what_fits (self->commands);
  CfValue commands = send_commands (self);
  return CF_OBJECT (
      { CF_LITERAL ("commands"), commands },
      { CF_LITERAL ("busy"), CF_BOOLEAN (state == CF_RUN_READY || self->commands.length > 0) },
      { CF_LITERAL ("more"), CF_BOOLEAN (self->commands.length > 0) },
      { CF_LITERAL ("stuck"), CF_BOOLEAN (extent->cut != 0 && extent->ticks == 1) },
      { CF_LITERAL ("extent"), CF_OBJECT ({ CF_LITERAL ("ticks"), CF_NUMBER (extent->ticks) },
                                          { CF_LITERAL ("cut"), CF_NUMBER (extent->cut) },
                                          { CF_LITERAL ("sent"), CF_NUMBER (extent->sent) }) });
}

/* A snapshot that is too large to send, or to read again, is left out. */
static CfValue
save (const Relayed *self)
{
  g_auto (CfValue) snapshot = cf_run_save (self->run);
  g_auto (CfValue) parcel = cf_parcel_pack (snapshot);
  g_auto (CfValue) read = CF_UNDEFINED;

  if (parcel.length > CF_MAX_PARCEL_BYTES || !cf_parcel_open (parcel, &read, NULL))
    return cf_object_new (0);
  return CF_OBJECT ({ CF_LITERAL ("snapshot"), cf_value_ref (parcel) });
}

gboolean
cf_turns_take (CfTurns *self, CfValue message, CfValue *reply, GError **error)
{
  g_autofree char *name = cf_value_dup_text (cf_object_get (message, "run"));
  g_autofree char *key = NULL;
  g_autoptr (Relayed) relayed = NULL;
  CfValue origin = cf_object_get (message, "origin");
  CfValue turn = cf_object_get (message, "turn");
  gboolean saves = turn.type != CF_VALUE_OBJECT;

  /* Temporal may have discarded the last turn taken here, and had another worker take it. */
  const Relayed *kept = g_hash_table_lookup (self->runs, name);
  if (kept != NULL && cf_value_equal (kept->stamp, cf_object_get (message, "stamp")))
    g_hash_table_steal_extended (self->runs, name, (gpointer *) &key, (gpointer *) &relayed);
  if (relayed == NULL && origin.type != CF_VALUE_OBJECT)
    {
      *reply = CF_OBJECT ({ CF_LITERAL ("unknown"), CF_BOOLEAN (TRUE) });
      return TRUE;
    }
  if (relayed == NULL)
    relayed = make_again (self, origin, cf_object_get (message, "past"), error);
  if (relayed == NULL || (!saves && !open_turn (relayed, turn, error)))
    return FALSE;

  *reply = saves ? save (relayed) : take (relayed, cf_object_get (message, "patience").number);
  cf_value_replace (&relayed->stamp, cf_string_printf ("%" G_GINT64_MODIFIER "x",
                                                       self->real->draw_random (self->real)));
  cf_object_set (reply, "stamp", cf_value_ref (relayed->stamp));
  if (g_hash_table_size (self->runs) >= MAX_RUNS_KEPT)
    g_hash_table_remove_all (self->runs);
  if (cf_run_get_status (relayed->run) == CF_STATUS_RUNNING)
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
