#include "debug/history/keeper.h"

#include "debug/history/censor.h"
#include "debug/history/journal.h"
#include "debug/history/store.h"
#include "debug/views/picture.h"
#include "engine/insight.h"
#include "engine/report.h"
#include "value/json.h"

#include <unistd.h>

#define BATCH_BYTES (1 << 20)
#define PRUNINGS 32 /* how often it prunes while a run writes as much as the store may hold */
#define HEAD (-1)   /* the batch before the first entry */
#define THIS_RUN "(SELECT number FROM runs WHERE id = ?1)"

struct CfKeeper
{
  CfSession *session;
  CfStore *store;
  CfSealer *sealer;
  CfValue id;
  char *id_text;
  int lock; /* -1 once the run's end is stored */
  gboolean has_head;
  guint64 entries; /* how many are stored */
  gint64 bytes;
  gint64 next_pruning; /* at so many bytes */
  gboolean is_marked;
  char *fault;
  CfValue definitions; /* see cf_censor_gather() */
  guint64 gathered;
};

static CfValue
now (void)
{
  gint64 milliseconds = g_get_real_time () / G_TIME_SPAN_MILLISECOND;
  return CF_NUMBER (milliseconds);
}

static void
release (CfKeeper *self)
{
  if (self->lock >= 0)
    close (self->lock);
  self->lock = -1;
}

static void
turn_to (CfKeeper *self, CfValue id)
{
  release (self);
  g_free (self->id_text);
  g_free (self->fault);
  cf_value_unref (self->id);
  cf_value_unref (self->definitions);
  g_clear_pointer (&self->sealer, cf_sealer_free);
  *self = (CfKeeper){ self->session,
                      self->store,
                      cf_sealer_new (),
                      cf_value_ref (id),
                      cf_value_dup_text (id),
                      .lock = -1,
                      .definitions = cf_object_new (0) };
  cf_sealer_learn (self->sealer, cf_host_get_secrets (cf_session_get_host (self->session)));
}

/* Empties `lines`. */
static gboolean
put_batch (CfKeeper *self, gint64 first, GString *lines, GError **error)
{
  self->bytes += (gint64) lines->len;
  if (self->bytes > cf_store_get_limit () / 2)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                           _ ("It would fill more than half of the history. "
                              "CATCHFLOW_HISTORY_MEGABYTES gives the history more room."));
      return FALSE;
    }

  CfValue text = cf_string_new (lines->str, (gssize) lines->len);
  g_string_truncate (lines, 0);
  return cf_store_query (self->store, "REPLACE INTO batches VALUES (" THIS_RUN ", ?2, ?3)",
                         CF_PARAMETERS (cf_value_ref (self->id), CF_NUMBER (first), text), NULL,
                         error);
}

static CfValue
hide_text (CfRedactor *redactor, const char *text)
{
  g_autofree char *valid = text != NULL ? g_utf8_make_valid (text, -1) : NULL;
  g_auto (CfValue) value = cf_string_new (valid, -1);

  return cf_redactor_hide (redactor, value);
}

static gboolean
write_head (CfKeeper *self, GError **error)
{
  const CfRecording *recording = cf_session_get_recording (self->session);
  CfRun *run = cf_session_get_run (self->session);
  CfRedactor *redactor = cf_run_get_redactor (run);
  g_autoptr (GString) line = g_string_new (NULL);
  g_auto (CfValue) names = cf_sealer_list_names (self->sealer);

  cf_run_look_at (run, NULL);

  /* The relative paths of a workflow with no file must still lead where they do now. */
  g_autofree char *unsaved = g_build_filename (cf_run_get_program (run)->folder, "unsaved", NULL);
  CfRecording anchored = *recording;
  if (anchored.path == NULL)
    anchored.path = unsaved;
  return cf_store_query (
             self->store,
             "INSERT INTO runs (id, workflow_id, workflow_name, path, environment, secrets, status,"
             " started) VALUES (?1, ?2, ?3, ?4, ?5, ?6, 'running', ?7) ON CONFLICT (id)"
             " DO UPDATE SET workflow_name = ?3, path = ?4, secrets = ?6",
             CF_PARAMETERS (cf_value_ref (self->id), cf_value_ref (cf_run_get_program (run)->id),
                            cf_redactor_hide (redactor, cf_run_get_program (run)->name),
                            hide_text (redactor, recording->path),
                            cf_string_new (recording->environment, -1), cf_value_to_string (names),
                            now ()),
             NULL, error)
         && cf_journal_write_head (&anchored, self->sealer, line, error)
         && put_batch (self, HEAD, line, error);
}

/* `entries` begins with the one numbered `offset`. */
static gboolean
write_entries (CfKeeper *self, const GArray *entries, guint64 offset, GError **error)
{
  g_autoptr (GString) lines = g_string_new (NULL);

  for (guint64 i = self->entries - offset; i < entries->len; i++)
    {
      if (!cf_journal_write_entry (&g_array_index (entries, CfEntry, i), self->sealer, lines,
                                   error))
        return FALSE;
      if (lines->len < BATCH_BYTES && i + 1 < entries->len)
        continue;
      if (!put_batch (self, (gint64) self->entries, lines, error))
        return FALSE;
      self->entries = offset + i + 1;
    }
  return TRUE;
}

/* A secret that the run has only now come to read may be in what is stored already. */
static gboolean
seal_again (CfKeeper *self, GError **error)
{
  g_autoptr (CfRecording) stored = cf_recording_new (NULL, (CfProgramOptions){ 0 }, CF_UNDEFINED);
  g_auto (CfValue) batches = CF_UNDEFINED;

  stored->secrets = cf_secrets_new ();
  cf_secrets_add_all (stored->secrets, cf_host_get_secrets (cf_session_get_host (self->session)));
  if (!cf_store_query (self->store,
                       "SELECT lines FROM batches WHERE first >= 0 AND run = " THIS_RUN
                       " ORDER BY first; DELETE FROM batches WHERE run = " THIS_RUN,
                       CF_PARAMETERS (cf_value_ref (self->id)), &batches, error))
    return FALSE;
  for (guint i = 0; i < batches.length; i++)
    {
      g_auto (CfValue) lines = cf_value_to_string (cf_object_get (batches.items[i], "lines"));
      if (!cf_journal_read_entries (stored, lines.chars, lines.length, error))
        return FALSE;
    }
  self->entries = self->bytes = 0;
  return write_head (self, error) && write_entries (self, stored->entries, 0, error);
}

static gboolean
write_progress (CfKeeper *self, GError **error)
{
  self->is_marked = cf_session_get_recording (self->session)->is_marked;
  return cf_store_query (
      self->store,
      "UPDATE runs SET entries = ?2, bytes = ?3, steps = ?4, marked = ?5,"
      " restorable = restorable AND ?6 WHERE id = ?1",
      CF_PARAMETERS (cf_value_ref (self->id), CF_NUMBER (self->entries), CF_NUMBER (self->bytes),
                     CF_NUMBER (cf_run_count_steps (cf_session_get_run (self->session))),
                     CF_NUMBER (self->is_marked), CF_NUMBER (!cf_sealer_has_lost (self->sealer))),
      NULL, error);
}

static gboolean
write_summary (CfKeeper *self, GError **error)
{
  g_autoptr (CfPicture) picture = cf_picture_new (cf_session_get_run (self->session));
  g_autoptr (CfRedactor) credentials = cf_redactor_new ();
  gboolean failed = picture->status != CF_STATUS_SUCCEEDED;

  if (failed)
    cf_censor_learn (cf_session_get_recording (self->session), self->definitions, credentials);
  return cf_store_query (
      self->store,
      "UPDATE runs SET status = ?2, ended = ?3, steps = ?4, handled = ?5, failed_task_id = ?6,"
      " failed_task_name = ?7, message = ?8, whole = ?9 WHERE id = ?1",
      CF_PARAMETERS (cf_value_ref (self->id),
                     cf_string_new_static (cf_status_get_name (picture->status)), now (),
                     CF_NUMBER (picture->steps), CF_NUMBER (picture->handled),
                     cf_string_new (failed ? picture->failed_task_id : NULL, -1),
                     cf_string_new (failed ? picture->failed_task_name : NULL, -1),
                     hide_text (credentials, failed ? picture->message : NULL),
                     CF_NUMBER (self->fault == NULL)),
      NULL, error);
}

static gboolean
has_ended (const CfKeeper *self)
{
  return cf_run_get_status (cf_session_get_run (self->session)) != CF_STATUS_RUNNING;
}

static gboolean
prune_if_due (CfKeeper *self, GError **error)
{
  if (self->bytes < self->next_pruning && !has_ended (self))
    return TRUE;
  self->next_pruning = self->bytes + cf_store_get_limit () / PRUNINGS;
  return cf_store_prune (self->store, self->id_text, error);
}

static void
warn (CfKeeper *self, const char *message)
{
  CfWorld *world = cf_host_get_world (cf_session_get_host (self->session));

  world->log (world, "warning", _ ("History"), message,
              cf_run_get_moment (cf_session_get_run (self->session)));
}

/* All that is new, in one transaction. */
static gboolean
write_news (CfKeeper *self, gboolean durably, GError **error)
{
  const CfRecording *recording = cf_session_get_recording (self->session);
  gboolean reseals =
      cf_sealer_learn (self->sealer, cf_host_get_secrets (cf_session_get_host (self->session)))
      && self->has_head;

  if (!cf_store_execute (self->store,
                         durably ? "PRAGMA synchronous = FULL; BEGIN IMMEDIATE"
                                 : "PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE",
                         error)
      || (!self->has_head && !write_head (self, error)) || (reseals && !seal_again (self, error))
      || !write_entries (self, recording->entries, recording->forgotten, error)
      || !write_progress (self, error) || (has_ended (self) && !write_summary (self, error))
      || !prune_if_due (self, error) || !cf_store_execute (self->store, "COMMIT", error))
    {
      cf_store_execute (self->store, "ROLLBACK", NULL);
      return FALSE;
    }
  self->has_head = TRUE;

  g_autoptr (GError) remains = NULL;
  if (reseals && !cf_store_scrub (self->store, &remains))
    warn (self, remains->message);
  return TRUE;
}

static gboolean
begin (CfKeeper *self, GError **error)
{
  self->lock = cf_store_lock (self->store, self->id_text, error);
  if (self->lock >= 0 && write_news (self, FALSE, error))
    return TRUE;
  cf_store_remove_lock (self->store, self->id_text);
  release (self);
  return FALSE;
}

static void
give_up (CfKeeper *self, const GError *error)
{
  if (self->lock >= 0)
    cf_store_mark_broken (self->store, self->lock);
  self->fault = g_strdup_printf (
      _ ("The run goes on, but is no longer recorded and cannot be resumed. %s"), error->message);
  warn (self, self->fault);
}

static void
keep (CfSession *session, gboolean durably, gpointer data)
{
  CfKeeper *self = data;
  const CfRecording *recording = cf_session_get_recording (session);
  CfValue id = cf_run_get_id (cf_session_get_run (session));
  g_autoptr (GError) error = NULL;

  if (!cf_value_equal (id, self->id))
    {
      turn_to (self, id);
      if (!begin (self, &error))
        give_up (self, error);
    }
  if (self->lock < 0)
    return;

  cf_censor_gather (recording, self->gathered - recording->forgotten, &self->definitions);
  self->gathered = recording->forgotten + recording->entries->len;
  /* A marked run is never resumed, so its tasks need not wait for the disk. */
  durably = durably && (!self->is_marked || has_ended (self));

  gboolean has_news = self->gathered > self->entries || recording->is_marked != self->is_marked;
  if (self->fault == NULL && (durably || has_news) && !write_news (self, durably, &error))
    give_up (self, error);
  if (!has_ended (self))
    return;
  if (self->fault == NULL || write_summary (self, NULL))
    cf_store_remove_lock (self->store, self->id_text);
  release (self);
}

static gboolean
find_run (CfKeeper *self, CfValue *rows, GError **error)
{
  return cf_store_query (self->store, "SELECT * FROM runs WHERE id = ?1",
                         CF_PARAMETERS (cf_value_ref (self->id)), rows, error);
}

static gboolean
refuse (const CfKeeper *self, const char *reason, GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The run %s cannot be resumed. %s"),
               self->id_text, reason);
  return FALSE;
}

/* The row is read under the lock, as another process may have resumed the run since it was
 * loaded. */
static gboolean
claim (CfKeeper *self, GError **error)
{
  const CfRecording *recording = cf_session_get_recording (self->session);
  g_auto (CfValue) rows = CF_UNDEFINED;

  self->lock = cf_store_lock (self->store, self->id_text, error);
  if (self->lock < 0 || !find_run (self, &rows, error))
    return FALSE;
  if (recording->dead_end != NULL)
    return refuse (self, recording->dead_end, error);
  if (recording->is_marked)
    return refuse (self, _ ("Some of its tasks were mocked or made to fail."), error);

  CfValue row = rows.length > 0 ? rows.items[0] : CF_NULL;
  self->has_head = TRUE;
  self->entries = cf_row_get_number (row, "entries");
  self->bytes = cf_row_get_number (row, "bytes");
  if (self->entries != recording->entries->len || cf_row_get_number (row, "ended") != 0
      || cf_store_is_broken (self->store, self->id_text))
    return refuse (self, _ ("It has gone further since it was opened."), error);
  return TRUE;
}

CfKeeper *
cf_keeper_new (CfSession *session, GError **error)
{
  g_autoptr (CfKeeper) self = g_new0 (CfKeeper, 1);
  g_auto (CfValue) rows = CF_UNDEFINED;

  self->session = session;
  self->lock = -1;
  turn_to (self, cf_run_get_id (cf_session_get_run (session)));
  self->store = cf_store_open (error);
  if (self->store == NULL || !find_run (self, &rows, error))
    return NULL;

  const char *dead_end = cf_session_get_recording (session)->dead_end;
  if (rows.length == 0 && dead_end != NULL)
    {
      refuse (self, dead_end, error);
      return NULL;
    }
  if (!has_ended (self) && !(rows.length > 0 ? claim : begin) (self, error))
    return NULL;
  cf_session_set_store (session, keep, self);
  return g_steal_pointer (&self);
}

void
cf_keeper_free (CfKeeper *self)
{
  release (self);
  g_clear_pointer (&self->store, cf_store_free);
  cf_sealer_free (self->sealer);
  cf_value_unref (self->id);
  cf_value_unref (self->definitions);
  g_free (self->id_text);
  g_free (self->fault);
  g_free (self);
}

const char *
cf_keeper_get_fault (const CfKeeper *self)
{
  return self->fault;
}
