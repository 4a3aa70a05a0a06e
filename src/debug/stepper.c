#include "debug/stepper.h"

typedef struct
{
  CfBreakpoint wanted;
  CfTemplate *condition;
  guint64 hits;
} Point;

struct CfStepper
{
  CfObserver observer;
  int error_mode; /* atomic, like the next two */
  int asked;
  int has_news;
  GMutex lock;
  GHashTable *news; /* id to a Point, or to NULL; under the lock */

  GPtrArray *points; /* by op */
  CfStride stride;
  char *target;
  CfPosition from;
  CfPauseReason reason;
  char *fault;
};

void
cf_breakpoint_free (CfBreakpoint *self)
{
  g_free (self->condition);
  g_free (self);
}

static void
free_point (gpointer data)
{
  Point *point = data;

  if (point == NULL)
    return;
  g_free (point->wanted.condition);
  g_clear_pointer (&point->condition, cf_template_free);
  g_free (point);
}

static void
take_news (CfStepper *self, const CfProgram *program)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  GHashTableIter news;
  gpointer id;
  gpointer point;

  g_atomic_int_set (&self->has_news, FALSE);
  g_ptr_array_set_size (self->points, (int) program->n_ops);
  for (g_hash_table_iter_init (&news, self->news); g_hash_table_iter_next (&news, &id, &point);)
    {
      const CfOp *op = cf_program_find (program, id);
      if (op == NULL)
        continue;
      free_point (self->points->pdata[op->index]);
      self->points->pdata[op->index] = point;
      g_hash_table_iter_steal (&news);
      g_free (id);
    }
}

static gboolean
pause_for (CfStepper *self, CfPauseReason reason)
{
  self->reason = reason;
  g_atomic_int_set (&self->asked, FALSE);
  return TRUE;
}

static gboolean
hits_breakpoint (CfStepper *self, CfRun *run, Point *point)
{
  g_autoptr (GError) error = NULL;
  g_auto (CfValue) holds = CF_BOOLEAN (point->wanted.condition == NULL);

  if (point->wanted.condition != NULL && point->condition == NULL)
    point->condition = cf_template_parse (point->wanted.condition, CF_TEMPLATE_EXPRESSION, &error);
  if (point->condition != NULL)
    cf_step_watch (cf_run_get_current (run), point->condition, &holds, &error);
  if (error == NULL)
    return cf_value_is_truthy (holds) && ++point->hits >= point->wanted.hits
           && pause_for (self, CF_PAUSE_BREAKPOINT);

  g_free (self->fault);
  self->fault = cf_redactor_hide_text (cf_run_get_redactor (run), error->message);
  return pause_for (self, CF_PAUSE_BAD_CONDITION);
}

/* Other branches go by unseen, unless the one that was being followed has ended. */
static gboolean
ends_stride (const CfStepper *self, const CfRun *run, const CfPosition *position)
{
  if (self->stride == CF_STRIDE_TO_NODE)
    return position->call_depth == 0 && cf_string_is (position->op->id, self->target);
  if (self->stride != CF_STRIDE_OVER && self->stride != CF_STRIDE_OUT)
    return self->stride == CF_STRIDE_INTO;
  return position->depth + (self->stride == CF_STRIDE_OUT) <= self->from.depth
         && (position->branch == self->from.branch || !cf_run_has_branch (run, self->from.branch));
}

static gboolean
should_pause (CfRun *run, gpointer data)
{
  CfStepper *self = data;
  CfStep *step = cf_run_get_current (run);
  CfPosition position = cf_step_get_position (step);

  if (position.error.type != CF_VALUE_UNDEFINED)
    {
      CfErrorMode mode = g_atomic_int_get (&self->error_mode);
      if (mode == CF_ERRORS_PAUSE
          || (mode == CF_ERRORS_PAUSE_IF_UNHANDLED && !cf_step_will_handle (step)))
        return pause_for (self, CF_PAUSE_ERROR);
    }
  else if (position.call_depth == 0)
    {
      if (g_atomic_int_get (&self->has_news))
        take_news (self, position.program);

      Point *point =
          position.op->index < self->points->len ? self->points->pdata[position.op->index] : NULL;
      if (point != NULL && hits_breakpoint (self, run, point))
        return TRUE;
    }
  if (ends_stride (self, run, &position))
    return pause_for (self,
                      position.error.type != CF_VALUE_UNDEFINED ? CF_PAUSE_ERROR : CF_PAUSE_STEP);
  return g_atomic_int_get (&self->asked) && pause_for (self, CF_PAUSE_ASKED);
}

CfStepper *
cf_stepper_new (void)
{
  CfStepper *self = g_new0 (CfStepper, 1);

  self->observer = (CfObserver){ should_pause, .data = self };
  self->news = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_point);
  self->points = g_ptr_array_new_with_free_func (free_point);
  g_mutex_init (&self->lock);
  return self;
}

void
cf_stepper_free (CfStepper *self)
{
  g_mutex_clear (&self->lock);
  g_hash_table_unref (self->news);
  g_ptr_array_unref (self->points);
  g_free (self->target);
  g_free (self->fault);
  g_free (self);
}

const CfObserver *
cf_stepper_get_observer (CfStepper *self)
{
  return &self->observer;
}

void
cf_stepper_set_breakpoint (CfStepper *self, const char *id, const CfBreakpoint *breakpoint)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  Point *point = breakpoint != NULL ? g_new0 (Point, 1) : NULL;

  if (point != NULL)
    point->wanted = (CfBreakpoint){ g_strdup (breakpoint->condition), breakpoint->hits };
  g_hash_table_insert (self->news, g_strdup (id), point);
  g_atomic_int_set (&self->has_news, TRUE);
}

void
cf_stepper_set_error_mode (CfStepper *self, CfErrorMode mode)
{
  g_atomic_int_set (&self->error_mode, mode);
}

void
cf_stepper_ask_to_pause (CfStepper *self)
{
  g_atomic_int_set (&self->asked, TRUE);
}

void
cf_stepper_aim (CfStepper *self, const CfRun *run, CfStride stride, const char *id)
{
  self->stride = stride;
  self->from = cf_step_get_position (cf_run_get_current (run));
  g_free (self->target);
  self->target = g_strdup (id);
}

gboolean
cf_stepper_has_arrived (const CfStepper *self, const CfRun *run)
{
  CfPosition position = cf_step_get_position (cf_run_get_current (run));
  return ends_stride (self, run, &position);
}

CfPauseReason
cf_stepper_get_reason (const CfStepper *self)
{
  return self->reason;
}

const char *
cf_stepper_get_fault (const CfStepper *self)
{
  return self->fault;
}
