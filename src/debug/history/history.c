#include "debug/history/history.h"

#include "debug/history/journal.h"
#include "debug/history/store.h"
#include "value/json.h"

#include <unistd.h>

void
cf_past_run_free (CfPastRun *self)
{
  g_free (self->execution_id);
  g_free (self->workflow_id);
  g_free (self->workflow_name);
  g_free (self->path);
  g_free (self->status);
  g_free (self->failed_task_id);
  g_free (self->failed_task_name);
  g_free (self->message);
  g_free (self);
}

static CfPastRun *
read_run (CfStore *store, CfValue row)
{
  CfPastRun *run = g_new (CfPastRun, 1);

  *run = (CfPastRun){
    .execution_id = cf_value_dup_text (cf_object_get (row, "id")),
    .workflow_id = cf_row_dup_text (row, "workflow_id"),
    .workflow_name = cf_row_dup_text (row, "workflow_name"),
    .path = cf_row_dup_text (row, "path"),
    .status = cf_value_dup_text (cf_object_get (row, "state")),
    .started = cf_row_get_number (row, "started"),
    .ended = cf_row_get_number (row, "ended"),
    .steps = cf_row_get_number (row, "steps"),
    .handled = cf_row_get_number (row, "handled"),
    .failed_task_id = cf_row_dup_text (row, "failed_task_id"),
    .failed_task_name = cf_row_dup_text (row, "failed_task_name"),
    .message = cf_row_dup_text (row, "message"),
    .is_marked = cf_row_get_number (row, "marked") != 0,
    .is_whole = cf_row_get_number (row, "whole") != 0,
  };
  if (run->ended == 0 && cf_store_is_broken (store, run->execution_id))
    run->is_whole = FALSE;
  run->can_resume = g_str_equal (run->status, "interrupted") && run->is_whole && !run->is_marked
                    && cf_row_get_number (row, "restorable") != 0;
  return run;
}

/* The ids, between spaces. They are sought before the runs are read, so that one which ends
 * meanwhile is not taken for dead. */
static gboolean
find_dead (CfStore *store, GString *dead, GError **error)
{
  g_auto (CfValue) rows = CF_UNDEFINED;
  if (!cf_store_query (store, "SELECT id FROM runs WHERE status = 'running'", NULL, 0, &rows,
                       error))
    return FALSE;

  for (guint i = 0; i < rows.length; i++)
    {
      g_autofree char *id = cf_value_dup_text (cf_object_get (rows.items[i], "id"));
      if (!cf_store_is_locked (store, id))
        g_string_append_printf (dead, " %s ", id);
    }
  return TRUE;
}

static CfValue
new_text (const char *text)
{
  g_autofree char *valid = text != NULL ? g_utf8_make_valid (text, -1) : NULL;
  return cf_string_new (valid, -1);
}

GPtrArray *
cf_history_list (CfHistoryFilter filter, GError **error)
{
  static const char sql[] =
      "SELECT *, iif (status = 'running' AND instr (?1, ' ' || id || ' '), 'interrupted', status)"
      " AS state FROM runs WHERE (?2 IS NULL OR id = ?2)"
      " AND (?3 IS NULL OR ?3 IN (workflow_id, workflow_name) OR path = ?4)"
      " AND (?5 IS NULL OR state = ?5)"
      " AND (?6 IS NULL OR ?6 IN (failed_task_id, failed_task_name))"
      " AND (NOT ?7 OR handled > 0) ORDER BY number DESC LIMIT ?8";
  g_autoptr (CfStore) store = cf_store_open (error);
  g_autoptr (GString) dead = g_string_new (NULL);
  g_autofree char *path =
      filter.workflow != NULL ? g_canonicalize_filename (filter.workflow, NULL) : NULL;
  g_auto (CfValue) rows = CF_UNDEFINED;

  if (store == NULL || !find_dead (store, dead, error)
      || !cf_store_query (store, sql,
                          CF_PARAMETERS (new_text (dead->str), new_text (filter.execution_id),
                                         new_text (filter.workflow), new_text (path),
                                         new_text (filter.status), new_text (filter.failed_task),
                                         CF_NUMBER (filter.handled),
                                         CF_NUMBER (filter.limit > 0 ? filter.limit : G_MAXUINT)),
                          &rows, error))
    return NULL;

  GPtrArray *runs = g_ptr_array_new_full (rows.length, (GDestroyNotify) cf_past_run_free);
  for (guint i = 0; i < rows.length; i++)
    g_ptr_array_add (runs, read_run (store, rows.items[i]));
  return runs;
}

static gpointer
report_missing (const char *id, GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
               _ ("The history has no run “%s”. “catchflow history” lists those that it has."), id);
  return NULL;
}

CfPastRun *
cf_history_find (const char *execution_id, GError **error)
{
  g_autoptr (GPtrArray) runs = cf_history_list ((CfHistoryFilter){ execution_id }, error);

  if (runs == NULL)
    return NULL;
  return runs->len > 0 ? g_ptr_array_steal_index (runs, 0) : report_missing (execution_id, error);
}

static void
fetch_secrets (CfRecording *recording, CfValue row)
{
  g_autofree char *environment = cf_row_dup_text (row, "environment");
  g_autofree char *list = cf_value_dup_text (cf_object_get (row, "secrets"));
  g_autoptr (GError) error = NULL;
  g_auto (CfValue) parsed = CF_UNDEFINED;
  if (!cf_json_parse (list, -1, &parsed, NULL) || parsed.type != CF_VALUE_LIST
      || parsed.length == 0)
    return;

  g_auto (GStrv) names = g_new0 (char *, parsed.length + 1);
  for (guint i = 0; i < parsed.length; i++)
    names[i] = cf_value_dup_text (parsed.items[i]);
  recording->secrets = cf_secrets_new ();
  if (cf_secrets_fetch (recording->secrets, environment, (const char *const *) names, FALSE,
                        &error))
    return;
  g_clear_pointer (&recording->secrets, cf_secrets_free);
  recording->dead_end = g_strdup (error->message);
}

static const char *
find_dead_end (CfStore *store, const char *id, CfValue row)
{
  if (cf_row_get_number (row, "whole") == 0 || cf_store_is_broken (store, id))
    return _ ("Its recording stopped before the run did, so going on could do a task twice.");
  if (cf_row_get_number (row, "restorable") == 0)
    return _ ("Its data held a secret in an encoding that the history cannot restore.");
  return NULL;
}

static gboolean
read_batches (CfRecording *recording, CfValue batches, gint64 count, GError **error)
{
  for (guint i = 0; i < batches.length; i++)
    {
      g_auto (CfValue) lines = cf_value_to_string (cf_object_get (batches.items[i], "lines"));

      if (!(i == 0 ? cf_journal_read_head : cf_journal_read_entries) (recording, lines.chars,
                                                                      lines.length, error))
        return FALSE;
    }
  if (count > 0 && recording->entries->len == count)
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                       _ ("A part of the recording is missing from the history."));
  return FALSE;
}

CfRecording *
cf_history_load (const char *execution_id, CfRegistry registry, GError **error)
{
  g_autoptr (CfStore) store = cf_store_open (error);
  g_auto (CfValue) runs = CF_UNDEFINED;
  g_auto (CfValue) batches = CF_UNDEFINED;

  if (store == NULL
      || !cf_store_query (store, "BEGIN; SELECT * FROM runs WHERE id = ?1",
                          CF_PARAMETERS (new_text (execution_id)), &runs, error)
      || !cf_store_query (store,
                          "SELECT lines FROM batches WHERE run = (SELECT number FROM runs"
                          " WHERE id = ?1) ORDER BY first; COMMIT",
                          CF_PARAMETERS (new_text (execution_id)), &batches, error))
    return NULL;
  if (runs.length == 0)
    return report_missing (execution_id, error);

  g_autoptr (CfRecording) recording =
      cf_recording_new (NULL, (CfProgramOptions){ 0 }, CF_UNDEFINED);
  CfValue row = runs.items[0];

  recording->registry = registry;
  recording->is_marked = cf_row_get_number (row, "marked") != 0;
  fetch_secrets (recording, row);
  if (recording->dead_end == NULL)
    recording->dead_end = g_strdup (find_dead_end (store, execution_id, row));
  if (!read_batches (recording, batches, cf_row_get_number (row, "entries"), error))
    return NULL;
  return g_steal_pointer (&recording);
}

/* Under the run's lock, so that nothing resumes it meanwhile. */
gboolean
cf_history_delete (const char *execution_id, GError **error)
{
  g_autoptr (CfStore) store = cf_store_open (error);
  if (store == NULL)
    return FALSE;
  if (cf_store_is_locked (store, execution_id))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_BUSY,
                           _ ("The run is still going. Stop it before you delete it."));
      return FALSE;
    }

  int lock = cf_store_lock (store, execution_id, error);
  if (lock < 0)
    return FALSE;

  gboolean is_gone = cf_store_query (store, "DELETE FROM runs WHERE id = ?1",
                                     CF_PARAMETERS (new_text (execution_id)), NULL, error);
  if (is_gone)
    cf_store_remove_lock (store, execution_id);
  close (lock);
  return is_gone && cf_store_scrub (store, error);
}
