#include "debug/stepper.h"

typedef struct
{
  char *path; /* of a sub-workflow, or NULL */
  char *id;
  gboolean is_removal;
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
  GQueue news; /* Point; under the lock */

  GQueue points;
  Point **by_op; /* those of the outermost workflow; NULL until they are next needed */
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

  g_free (point->path);
  g_free (point->id);
  g_free (point->wanted.condition);
  g_clear_pointer (&point->condition, cf_template_free);
  g_free (point);
}

static int
compare_places (gconstpointer first, gconstpointer second)
{
  const Point *a = first;
  const Point *b = second;

  return g_str_equal (a->id, b->id) ? g_strcmp0 (a->path, b->path) : strcmp (a->id, b->id);
}

static void
take_news (CfStepper *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  Point *point;

  g_atomic_int_set (&self->has_news, FALSE);
  g_clear_pointer (&self->by_op, g_free);
  while ((point = g_queue_pop_head (&self->news)) != NULL)
    {
      GList *old = g_queue_find_custom (&self->points, point, compare_places);

      if (old != NULL)
        {
          free_point (old->data);
          g_queue_delete_link (&self->points, old);
        }
      if (point->is_removal)
        free_point (point);
      else
        g_queue_push_tail (&self->points, point);
    }
}

static void
index_points (CfStepper *self, const CfProgram *program)
{
  self->by_op = g_new0 (Point *, program->n_ops);
  for (GList *link = self->points.head; link != NULL; link = link->next)
    {
      Point *point = link->data;
      const CfOp *op = point->path == NULL ? cf_program_find (program, point->id) : NULL;

      if (op != NULL)
        self->by_op[op->index] = point;
    }
}

char *
cf_position_dup_call_path (const CfPosition *position)
{
  if (position->call_depth == 0)
    return NULL;

  g_autofree char *path = cf_value_dup_text (cf_object_get (position->source, "path"));
  return g_canonicalize_filename (path, NULL);
}

static Point *
find_inner_point (CfStepper *self, const CfPosition *position)
{
  for (GList *link = self->points.head; link != NULL; link = link->next)
    {
      Point *point = link->data;
      if (point->path == NULL || !cf_string_is (position->op->id, point->id))
        continue;

      g_autofree char *path = cf_position_dup_call_path (position);
      if (g_str_equal (path, point->path))
        return point;
    }
  return NULL;
}

static Point *
find_point (CfStepper *self, const CfPosition *position)
{
  if (g_atomic_int_get (&self->has_news))
    take_news (self);
  if (position->call_depth > 0)
    return find_inner_point (self, position);
  if (self->by_op == NULL)
    index_points (self, position->program);
  return self->by_op[position->op->index];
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
  else
    {
      Point *point = find_point (self, &position);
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
  g_mutex_init (&self->lock);
  return self;
}

void
cf_stepper_free (CfStepper *self)
{
  g_mutex_clear (&self->lock);
  g_queue_clear_full (&self->news, free_point);
  g_queue_clear_full (&self->points, free_point);
  g_free (self->by_op);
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
cf_stepper_set_breakpoint (CfStepper *self, const char *path, const char *id,
                           const CfBreakpoint *breakpoint)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  Point point = { g_strdup (path), g_strdup (id), .is_removal = breakpoint == NULL };

  if (breakpoint != NULL)
    point.wanted = (CfBreakpoint){ g_strdup (breakpoint->condition), breakpoint->hits };
  g_queue_push_tail (&self->news, g_memdup2 (&point, sizeof point));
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
