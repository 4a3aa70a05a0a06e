#include "debug/stepper.h"

typedef struct
{
  CfBreakpoint wanted;
  CfTemplate *condition;
  guint64 hits;
} Point;

typedef struct
{
  char *path;
  char *id;
  Point *point; /* NULL in the news of its removal */
} InnerPoint;

struct CfStepper
{
  CfObserver observer;
  int error_mode; /* atomic, like the next two */
  int asked;
  int has_news;
  GMutex lock;
  GHashTable *news;   /* id to a Point, or to NULL; under the lock */
  GQueue inner_news;  /* InnerPoint; likewise */
  int has_inner_news; /* atomic */

  GPtrArray *points; /* by op */
  GQueue inner_points;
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

static void
free_inner_point (gpointer data)
{
  InnerPoint *inner = data;

  free_point (inner->point);
  g_free (inner->path);
  g_free (inner->id);
  g_free (inner);
}

static int
compare_places (gconstpointer first, gconstpointer second)
{
  const InnerPoint *a = first;
  const InnerPoint *b = second;

  return g_str_equal (a->id, b->id) ? strcmp (a->path, b->path) : strcmp (a->id, b->id);
}

static void
take_inner_news (CfStepper *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  InnerPoint *inner;

  g_atomic_int_set (&self->has_inner_news, FALSE);
  while ((inner = g_queue_pop_head (&self->inner_news)) != NULL)
    {
      GList *old = g_queue_find_custom (&self->inner_points, inner, compare_places);

      if (old != NULL)
        {
          free_inner_point (old->data);
          g_queue_delete_link (&self->inner_points, old);
        }
      if (inner->point != NULL)
        g_queue_push_tail (&self->inner_points, inner);
      else
        free_inner_point (inner);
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
  if (g_atomic_int_get (&self->has_inner_news))
    take_inner_news (self);
  for (GList *link = self->inner_points.head; link != NULL; link = link->next)
    {
      const InnerPoint *inner = link->data;
      if (!cf_string_is (position->op->id, inner->id))
        continue;

      g_autofree char *path = cf_position_dup_call_path (position);
      if (g_str_equal (path, inner->path))
        return inner->point;
    }
  return NULL;
}

static Point *
find_point (CfStepper *self, const CfPosition *position)
{
  if (position->call_depth > 0)
    return find_inner_point (self, position);
  if (g_atomic_int_get (&self->has_news))
    take_news (self, position->program);
  return position->op->index < self->points->len ? self->points->pdata[position->op->index] : NULL;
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
  g_queue_clear_full (&self->inner_news, free_inner_point);
  g_queue_clear_full (&self->inner_points, free_inner_point);
  g_free (self->target);
  g_free (self->fault);
  g_free (self);
}

const CfObserver *
cf_stepper_get_observer (CfStepper *self)
{
  return &self->observer;
}

static Point *
new_point (const CfBreakpoint *breakpoint)
{
  Point *point = breakpoint != NULL ? g_new0 (Point, 1) : NULL;

  if (point != NULL)
    point->wanted = (CfBreakpoint){ g_strdup (breakpoint->condition), breakpoint->hits };
  return point;
}

void
cf_stepper_set_inner_breakpoint (CfStepper *self, const char *path, const char *id,
                                 const CfBreakpoint *breakpoint)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  InnerPoint inner = { g_strdup (path), g_strdup (id), new_point (breakpoint) };

  g_queue_push_tail (&self->inner_news, g_memdup2 (&inner, sizeof inner));
  g_atomic_int_set (&self->has_inner_news, TRUE);
}

void
cf_stepper_set_breakpoint (CfStepper *self, const char *id, const CfBreakpoint *breakpoint)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_hash_table_insert (self->news, g_strdup (id), new_point (breakpoint));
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
