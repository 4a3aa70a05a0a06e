#include "debug/history/recovery.h"

#include "engine/insight.h"
#include "engine/report.h"

typedef struct
{
  CfValue error;  /* the one that ended the run */
  guint distance; /* how many causes lie between that and the best failure so far */
  guint64 moment;
  guint64 restart;
} Search;

static gboolean
has_same (CfValue a, CfValue b, const char *key)
{
  return cf_value_equal (cf_object_get (a, key), cf_object_get (b, key));
}

/* A Catch that transforms an error cannot be tried again, but its cause can. */
static gboolean
find_failure (CfRun *run, gpointer data)
{
  Search *search = data;
  CfStep *step = cf_run_get_current (run);
  CfPosition position = cf_step_get_position (step);
  CfValue error = search->error;
  if (!position.can_try_again || position.call_depth > 0)
    return FALSE;

  for (guint distance = 0; error.type == CF_VALUE_OBJECT && distance <= search->distance;
       distance++, error = cf_object_get (error, "cause"))
    if (has_same (error, position.error, "nodeId") && has_same (error, position.error, "timestamp")
        && has_same (error, position.error, "loops"))
      *search = (Search){ search->error, distance, cf_run_get_moment (run),
                          cf_step_get_restart_moment (step) };
  return FALSE;
}

typedef struct
{
  CfRecovery *recovery;
  gboolean has_begun;
  CfValue finallys; /* objects, for their keys */
  CfValue tasks;
} Aftermath;

static gboolean
note_moment (CfRun *run, gpointer data)
{
  Aftermath *after = data;
  CfPosition position = cf_step_get_position (cf_run_get_current (run));

  if (cf_run_get_moment (run) == after->recovery->moment && !after->has_begun)
    {
      after->has_begun = TRUE;
      after->recovery->node_id = cf_value_dup_text (position.op->id);
      after->recovery->node_name = cf_value_dup_text (position.op->name);
    }
  if (after->has_begun && position.op->type->role == CF_ROLE_FINALLY)
    cf_object_put (&after->finallys, cf_value_ref (position.op->name), CF_NULL);
  return FALSE;
}

static void
note_task (CfStep *step, guint64 visit, CfOutcome outcome, gpointer data)
{
  Aftermath *after = data;
  const CfOp *op = cf_step_get_position (step).op;

  if (after->has_begun && cf_node_type_is_task (op->type))
    cf_object_put (&after->tasks, cf_value_ref (op->name), CF_NULL);
}

static GStrv
take_keys (CfValue object)
{
  GStrv keys = g_new0 (char *, object.length + 1);

  for (guint i = 0; i < object.length; i++)
    keys[i] = cf_value_dup_text (object.members[i].key);
  cf_value_unref (object);
  return keys;
}

static void
replay (CfSession *session, const CfObserver *observer)
{
  CfRun *run = cf_session_replay (session, observer);
  g_clear_pointer (&run, cf_run_free);
}

static gpointer
refuse (GError **error, const char *reason)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("This run cannot be continued. %s"),
               reason);
  return NULL;
}

CfRecovery *
cf_recovery_new (CfSession *session, GError **error)
{
  CfRun *run = cf_session_get_run (session);
  const char *dead_end = cf_session_get_recording (session)->dead_end;
  if (dead_end != NULL)
    return refuse (error, dead_end);
  if (cf_run_get_status (run) != CF_STATUS_FAILED)
    return refuse (error, _ ("It has not failed."));
  if (!cf_session_can_rewind (session))
    return refuse (error, _ ("It is too long to be kept in memory."));

  cf_run_look_at (run, NULL);
  Search search = { cf_run_get_error (run), G_MAXUINT };
  replay (session, &(CfObserver){ find_failure, .data = &search });
  if (search.distance == G_MAXUINT)
    return refuse (error, _ ("What ended it is not a step that can be tried again."));

  CfRecovery *self = g_new0 (CfRecovery, 1);
  Aftermath after = { self, FALSE, cf_object_new (0), cf_object_new (0) };

  self->moment = search.restart;
  self->tries_again = search.restart == search.moment;
  replay (session, &(CfObserver){ note_moment, note_task, &after });
  self->finallys = take_keys (after.finallys);
  self->tasks = take_keys (after.tasks);
  if (!self->tries_again)
    self->reason = g_strdup_printf (_ ("The transaction of “%s” was rolled back, which undid its "
                                       "earlier steps, so that Try starts again."),
                                    self->node_name);
  return self;
}

void
cf_recovery_free (CfRecovery *self)
{
  g_free (self->node_id);
  g_free (self->node_name);
  g_free (self->reason);
  g_strfreev (self->finallys);
  g_strfreev (self->tasks);
  g_free (self);
}
