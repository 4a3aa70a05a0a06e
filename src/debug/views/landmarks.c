#include "debug/views/landmarks.h"

#include "debug/views/preview.h"
#include "engine/insight.h"
#include "engine/report.h"
#include "engine/step.h"

/* An error is known by its stackTrace, which stays the same string when it gains a cause. */
typedef struct
{
  CfErrorMark mark;
  CfValue error; /* held, so that no later string has that address */
  CfValue handler;
} Sighting;

typedef struct
{
  CfLandmarks *found;
  CfPassFilter filter;
  const char *needle; /* the filter's text, folded */
  CfRedactor *redactor;
  GHashTable *sightings; /* by the address of the stackTrace */
  CfValue loops;         /* id to name */
  GCancellable *cancellable;
} Survey;

static gconstpointer
identify (CfValue error)
{
  return cf_object_get (error, "stackTrace").data;
}

static void
free_sighting (gpointer data)
{
  Sighting *sighting = data;

  cf_value_unref (sighting->error);
  cf_value_unref (sighting->handler);
  g_free (sighting->mark.node_name);
  g_free (sighting->mark.message);
  g_free (sighting->mark.handler_name);
  g_free (sighting);
}

static void
note_error (Survey *self, CfValue error, guint64 moment)
{
  GQueue *errors = &self->found->errors;

  if (error.type != CF_VALUE_OBJECT || g_hash_table_contains (self->sightings, identify (error)))
    return;

  Sighting *sighting = g_new (Sighting, 1);
  *sighting = (Sighting){ { .raised = moment }, cf_value_ref (error) };
  g_hash_table_insert (self->sightings, (gpointer) identify (error), sighting);
  g_queue_push_tail (errors, sighting);
  self->found->n_errors++;
  if (errors->length <= CF_MAX_LANDMARKS)
    return;

  Sighting *oldest = g_queue_pop_head (errors);
  g_hash_table_remove (self->sightings, identify (oldest->error));
  free_sighting (oldest);
}

/* With no handler, the error has escaped. Its causes share its fate. */
static void
note_fate (Survey *self, CfValue error, const CfOp *handler, guint64 moment)
{
  for (; error.type == CF_VALUE_OBJECT; error = cf_object_get (error, "cause"))
    {
      Sighting *sighting = g_hash_table_lookup (self->sightings, identify (error));

      if (sighting && handler)
        {
          cf_value_replace (&sighting->handler, cf_value_ref (handler->name));
          sighting->mark.handled = moment;
        }
      else if (sighting)
        sighting->mark.escaped = TRUE;
    }
}

/* Unicode's tables are slow, and most items need none of them. */
static char *
fold (const char *text)
{
  return g_str_is_ascii (text) ? g_ascii_strdown (text, -1) : g_utf8_casefold (text, -1);
}

static gboolean
fits (const Survey *self, CfValue loop_id, CfValue item)
{
  if (self->filter.loop && !cf_string_is (loop_id, self->filter.loop))
    return FALSE;
  if (!self->needle)
    return TRUE;

  g_auto (CfValue) hidden = cf_redactor_hide (self->redactor, item);
  g_autofree char *text = cf_value_dup_text (hidden);
  g_autofree char *folded = fold (text);
  return strstr (folded, self->needle) != NULL;
}

/* The place of the first pass that began at that moment or later. */
static guint
locate_pass (const GArray *passes, guint64 moment)
{
  guint place = passes->len;

  if (place > 0 && g_array_index (passes, CfPassMark, 0).moment >= moment)
    return 0;
  while (place > 0 && g_array_index (passes, CfPassMark, place - 1).moment >= moment)
    place--;
  return place;
}

static void
note_pass (Survey *self, CfValue scope, gboolean failed)
{
  GArray *passes = self->found->passes;
  guint64 moment = (guint64) cf_object_get (scope, "moment").number;
  guint place = locate_pass (passes, moment);
  CfValue item = cf_object_get (scope, "item");

  if (place < passes->len && g_array_index (passes, CfPassMark, place).moment == moment)
    {
      g_array_index (passes, CfPassMark, place).failed |= failed;
      return;
    }
  if (failed != self->filter.failed || self->found->has_more_passes
      || !fits (self, cf_object_get (scope, "nodeId"), item))
    return;
  self->found->has_more_passes = passes->len == CF_MAX_LANDMARKS;
  if (self->found->has_more_passes)
    return;

  CfPassMark pass = { cf_value_preview_bare (cf_object_get (scope, "nodeName"), NULL),
                      (guint) cf_object_get (scope, "index").number,
                      cf_value_preview (item, self->redactor), moment, failed };
  g_array_insert_val (passes, place, pass);
}

static void
begin_pass (Survey *self, CfStep *step, const CfOp *loop)
{
  if (!cf_object_find (self->loops, loop->id))
    cf_object_put (&self->loops, cf_value_ref (loop->id), cf_value_ref (loop->name));
  if (self->filter.failed || self->found->has_more_passes)
    return;

  g_auto (CfValue) item = cf_step_read_root (step, CF_ROOT_ITEM);
  if (!fits (self, loop->id, item))
    return;

  g_auto (CfValue) scopes = cf_step_list_scopes (step);
  note_pass (self, scopes.items[0], FALSE);
}

static void
fail_passes (Survey *self, CfStep *step)
{
  g_auto (CfValue) scopes = cf_step_list_scopes (step);

  for (guint i = 0; i < scopes.length; i++)
    if (cf_object_get (scopes.items[i], "index").type == CF_VALUE_NUMBER)
      note_pass (self, scopes.items[i], TRUE);
}

static gboolean
look_around (CfRun *run, gpointer data)
{
  Survey *self = data;
  CfStep *step = cf_run_get_current (run);
  CfPosition position = cf_step_get_position (step);
  const CfExit *arrival = position.arrival;

  if (position.loop)
    begin_pass (self, step, position.loop);
  else if (position.error.type == CF_VALUE_OBJECT)
    {
      note_error (self, position.error, cf_run_get_moment (run));
      fail_passes (self, step);
    }
  else if (arrival
           && (position.op->type->role == CF_ROLE_CATCH
               || g_str_equal (arrival->name, "exception")))
    {
      g_auto (CfValue) error = cf_step_read_root (step, CF_ROOT_ERROR);
      note_error (self, error, cf_run_get_moment (run));
      note_fate (self, error, position.op, cf_run_get_moment (run));
    }
  return g_cancellable_is_cancelled (self->cancellable);
}

/* Words are made last, and so only for the errors that are kept. */
static void
put_into_words (Survey *self)
{
  for (GList *link = self->found->errors.head; link; link = link->next)
    {
      Sighting *sighting = link->data;
      CfErrorMark *mark = &sighting->mark;

      mark->node_name = cf_value_preview_bare (cf_object_get (sighting->error, "nodeName"), NULL);
      mark->message =
          cf_value_preview_bare (cf_object_get (sighting->error, "message"), self->redactor);
      if (sighting->handler.type != CF_VALUE_UNDEFINED)
        mark->handler_name = cf_value_preview_bare (sighting->handler, NULL);
      cf_value_clear (&sighting->error);
      cf_value_clear (&sighting->handler);
    }
  for (guint i = 0; i < self->loops.length; i++)
    {
      g_ptr_array_add (self->found->loop_ids, cf_value_dup_text (self->loops.members[i].key));
      g_ptr_array_add (self->found->loop_names,
                       cf_value_preview_bare (self->loops.members[i].value, NULL));
    }
}

static void
clear_pass (gpointer data)
{
  CfPassMark *pass = data;

  g_free (pass->loop_name);
  g_free (pass->item);
}

CfLandmarks *
cf_landmarks_find (CfSession *session, CfPassFilter filter, GCancellable *cancellable)
{
  g_autoptr (CfLandmarks) found = g_new0 (CfLandmarks, 1);
  g_autofree char *needle = filter.text && *filter.text ? fold (filter.text) : NULL;
  g_autoptr (GHashTable) sightings = g_hash_table_new (NULL, NULL);
  Survey survey = { found,      filter,
                    needle,     cf_session_get_redactor (session),
                    sightings,  cf_object_new (0),
                    cancellable };

  found->passes = g_array_new (FALSE, FALSE, sizeof (CfPassMark));
  g_array_set_clear_func (found->passes, clear_pass);
  found->loop_ids = g_ptr_array_new_with_free_func (g_free);
  found->loop_names = g_ptr_array_new_with_free_func (g_free);

  g_autoptr (CfRun) run =
      cf_session_replay (session, &(CfObserver){ look_around, .data = &survey });
  /* A replay stops just short of the moment at which the run is paused. */
  if (run && cf_run_is_at_moment (run))
    look_around (run, &survey);

  g_auto (CfValue) left = run ? cf_run_list_errors (run) : CF_UNDEFINED;
  for (guint i = 0; i < left.length; i++)
    {
      note_error (&survey, left.items[i], cf_run_get_moment (run));
      note_fate (&survey, left.items[i], NULL, 0);
    }
  put_into_words (&survey);
  cf_value_unref (survey.loops);
  return run ? g_steal_pointer (&found) : NULL;
}

void
cf_landmarks_free (CfLandmarks *self)
{
  g_queue_clear_full (&self->errors, free_sighting);
  g_array_unref (self->passes);
  g_ptr_array_unref (self->loop_ids);
  g_ptr_array_unref (self->loop_names);
  g_free (self);
}
