#include "debug/player.h"

#include "debug/recorder.h"

static const CfEntry *
get_entry (const CfPlayer *self, guint index)
{
  const GArray *entries = self->recording->entries;
  return index < entries->len ? &g_array_index (entries, CfEntry, index) : NULL;
}

static const CfEntry *
peek (CfPlayer *self)
{
  const CfEntry *entry;

  while ((entry = get_entry (self, self->cursor)) != NULL && entry->kind == CF_ENTRY_TICK)
    self->cursor++;
  return entry;
}

static guint64
answer (CfWorld *world, CfEntryKind kind)
{
  CfPlayer *self = (CfPlayer *) world;
  const CfEntry *entry = peek (self);

  if (entry == NULL || entry->kind != kind)
    {
      self->diverged = TRUE;
      return 0;
    }
  self->cursor++;
  return entry->event.ticket;
}

static gint64
read_clock (CfWorld *world)
{
  return (gint64) answer (world, CF_ENTRY_CLOCK);
}

static guint64
draw_random (CfWorld *world)
{
  return answer (world, CF_ENTRY_RANDOM);
}

static guint64
get_tick (const CfPlayer *self)
{
  return self->run != NULL ? cf_run_get_tick (self->run) : 0;
}

static gboolean
read_secrets (CfWorld *world, const CfProgram *program, CfValue *secrets, GError **error)
{
  CfPlayer *self = (CfPlayer *) world;
  const CfEntry *entry = peek (self);

  if (entry != NULL && entry->kind == CF_ENTRY_NO_SECRET && entry->tick == get_tick (self))
    {
      g_autofree char *message = cf_value_dup_text (entry->event.outcome.value);
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, message);
      self->cursor++;
      return FALSE;
    }
  if (self->secrets != NULL)
    return self->secrets->read_secrets (self->secrets, program, secrets, error);
  cf_stand_in_for_secrets (program, secrets);
  return TRUE;
}

/* An expression that gave way had no effect, so here it gives way at its first chance. */
static gboolean
should_stop (CfWorld *world)
{
  CfPlayer *self = (CfPlayer *) world;
  const CfEntry *entry;

  for (self->scanned = MAX (self->scanned, self->cursor);
       (entry = get_entry (self, self->scanned)) != NULL && entry->tick <= get_tick (self)
       && entry->kind != CF_ENTRY_EVENT;
       self->scanned++)
    if (entry->kind == CF_ENTRY_STALL)
      {
        self->cursor = self->scanned + 1;
        return TRUE;
      }
  return FALSE;
}

static void
write_log (CfWorld *world, const char *level, const char *node, const char *message, guint64 moment)
{
  CfWorld *log = ((CfPlayer *) world)->log;

  if (log != NULL)
    log->log (log, level, node, message, moment);
}

static void
start_no_task (CfWorld *world, CfTicket ticket, const CfRequest *request)
{
}

static void
start_no_timer (CfWorld *world, CfTicket ticket, gint64 milliseconds)
{
}

static void
cancel_nothing (CfWorld *world, CfTicket ticket)
{
}

void
cf_player_init (CfPlayer *self, const CfRecording *recording, CfWorld *secrets)
{
  *self = (CfPlayer){
    .world = { start_no_task, cancel_nothing, start_no_timer, cancel_nothing, read_clock,
               draw_random, read_secrets, should_stop, write_log },
    .recording = recording,
    .secrets = secrets,
  };
}

void
cf_player_clear (CfPlayer *self)
{
  g_clear_pointer (&self->run, cf_run_free);
  self->cursor = self->next_event = self->scanned = 0;
  self->diverged = FALSE;
}

gboolean
cf_player_begin (CfPlayer *self, CfProgram *program, CfRunOptions options, GError **error)
{
  cf_player_clear (self);
  options.input = self->recording->input;
  options.timeout = self->recording->timeout;
  self->run = cf_run_new (program, options, &self->world, error);
  return self->run != NULL;
}

void
cf_player_begin_at (CfPlayer *self, const CfRun *checkpoint, guint cursor)
{
  cf_player_clear (self);
  self->run = cf_run_copy (checkpoint, &self->world);
  self->cursor = cursor;
}

static const CfEntry *
find_next_event (CfPlayer *self)
{
  const CfEntry *entry;

  self->next_event = MAX (self->next_event, self->cursor);
  while ((entry = get_entry (self, self->next_event)) != NULL && entry->kind != CF_ENTRY_EVENT)
    self->next_event++;
  return entry;
}

/* An event that the run refuses was refused at the time too, unless it answers a wait. */
static void
deliver (CfPlayer *self, const CfEntry *entry)
{
  self->diverged |= peek (self) != entry;
  self->cursor = self->next_event + 1;
  cf_value_ref (entry->event.outcome.value);
  self->diverged |=
      !cf_run_deliver (self->run, entry->event, NULL) && entry->event.kind <= CF_EVENT_TIMER;
}

gboolean
cf_player_play (CfPlayer *self, const CfObserver *observer, GError **error)
{
  const CfEntry *last = get_entry (self, self->recording->entries->len - 1);
  CfRunState state = CF_RUN_READY;

  cf_run_observe (self->run, observer);
  while (!self->diverged && state != CF_RUN_PAUSED && last != NULL)
    {
      const CfEntry *event = find_next_event (self);
      guint64 until = (event != NULL ? event : last)->tick;
      guint64 tick = get_tick (self);

      if (tick < until)
        {
          state = cf_run_advance (self->run, (guint) MIN (until - tick, G_MAXUINT16));
          self->diverged |= state != CF_RUN_PAUSED && get_tick (self) == tick;
        }
      else if (event != NULL)
        deliver (self, event);
      else
        break;
    }
  cf_run_observe (self->run, NULL);
  if (self->diverged)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("The recording cannot be followed past step %lu: the run went another way "
                    "then. It may have depended on the value of a secret."),
                 (gulong) cf_run_get_moment (self->run));
  return !self->diverged;
}
