#include "debug/recorder.h"

#include "value/weight.h"

#define INNER(world) (((CfRecorder *) (world))->inner)

static void
note (CfWorld *world, CfEntryKind kind, CfEvent event)
{
  CfRecorder *self = (CfRecorder *) world;
  CfEntry entry = { kind, self->run != NULL ? cf_run_get_tick (self->run) : 0, event };

  self->weight += sizeof (CfEntry) + cf_value_get_weight (event.outcome.value);
  g_array_append_val (self->recording->entries, entry);
}

void
cf_recorder_mark (CfRecorder *self)
{
  const GArray *entries = self->recording->entries;

  if (cf_run_get_tick (self->run) > self->marked
      && (entries->len == 0
          || g_array_index (entries, CfEntry, entries->len - 1).tick < cf_run_get_tick (self->run)))
    note (&self->world, CF_ENTRY_TICK, (CfEvent){ 0 });
  self->marked = cf_run_get_tick (self->run);
}

static void
start_task (CfWorld *world, CfTicket ticket, const CfRequest *request)
{
  CfRecorder *self = (CfRecorder *) world;

  if (self->before_task != NULL)
    self->before_task (self->data);
  self->inner->start_task (self->inner, ticket, request);
}

static void
cancel_task (CfWorld *world, CfTicket ticket)
{
  INNER (world)->cancel_task (INNER (world), ticket);
}

static void
start_timer (CfWorld *world, CfTicket ticket, gint64 milliseconds)
{
  INNER (world)->start_timer (INNER (world), ticket, milliseconds);
}

static void
cancel_timer (CfWorld *world, CfTicket ticket)
{
  INNER (world)->cancel_timer (INNER (world), ticket);
}

static gint64
read_clock (CfWorld *world)
{
  gint64 now = INNER (world)->read_clock (INNER (world));

  note (world, CF_ENTRY_CLOCK, (CfEvent){ .ticket = now });
  return now;
}

static guint64
draw_random (CfWorld *world)
{
  guint64 number = INNER (world)->draw_random (INNER (world));

  note (world, CF_ENTRY_RANDOM, (CfEvent){ .ticket = number });
  return number;
}

void
cf_stand_in_for_secrets (const CfProgram *program, CfValue *secrets)
{
  for (guint slot = 0; slot < program->secrets.length; slot++)
    secrets[slot] = CF_LITERAL (CF_REDACTED);
}

static gboolean
read_secrets (CfWorld *world, const CfProgram *program, CfValue *secrets, GError **error)
{
  GError *fault = NULL;

  if (((CfRecorder *) world)->lacks_secrets)
    cf_stand_in_for_secrets (program, secrets);
  else if (!INNER (world)->read_secrets (INNER (world), program, secrets, &fault))
    {
      note (world, CF_ENTRY_NO_SECRET,
            (CfEvent){ .outcome.value = cf_string_new (fault->message, -1) });
      g_propagate_error (error, fault);
      return FALSE;
    }
  return TRUE;
}

static gboolean
should_stop (CfWorld *world)
{
  gboolean stops = INNER (world)->should_stop (INNER (world));

  if (stops)
    note (world, CF_ENTRY_STALL, (CfEvent){ 0 });
  return stops;
}

static void
write_log (CfWorld *world, const char *level, const char *node, const char *message, guint64 moment)
{
  INNER (world)->log (INNER (world), level, node, message, moment);
}

static void
hear (CfWorld *world, const CfEvent *event)
{
  cf_value_ref (event->outcome.value);
  note (world, CF_ENTRY_EVENT, *event);
}

void
cf_recorder_init (CfRecorder *self, CfWorld *inner, CfRecording *recording)
{
  *self = (CfRecorder){
    .world = { start_task, cancel_task, start_timer, cancel_timer, read_clock, draw_random,
               read_secrets, should_stop, write_log, hear },
    .inner = inner,
    .recording = recording,
  };
}
