#include "engine/machine.h"

#define MAX_WATCH_TIME (200 * G_TIME_SPAN_MILLISECOND)

static gboolean
add_if_leaf (CfStrand *strand, gpointer leaves)
{
  if (strand->callee == NULL
      && (strand->top->fork == NULL || strand->top->fork->strands.head == NULL))
    g_ptr_array_add (leaves, strand);
  return FALSE;
}

GPtrArray *
cf_run_list_branches (const CfRun *self)
{
  GPtrArray *leaves = g_ptr_array_new ();

  cf_strand_walk (self->execution->root, add_if_leaf, leaves);
  return leaves;
}

static gboolean
has_id (CfStrand *strand, gpointer id)
{
  return strand->id == *(const guint64 *) id;
}

gboolean
cf_run_has_branch (const CfRun *self, guint64 branch)
{
  return cf_strand_walk (self->execution->root, has_id, &branch);
}

CfStep *
cf_run_get_current (const CfRun *self)
{
  if (self->ready.head != NULL)
    return self->ready.head->data;

  g_autoptr (GPtrArray) leaves = cf_run_list_branches (self);
  return leaves->pdata[0];
}

void
cf_run_look_at (CfRun *self, CfStep *branch)
{
  self->shown = branch != NULL ? branch->execution : self->execution;
}

CfPosition
cf_step_get_position (const CfStep *step)
{
  gboolean begins = step->state == CF_STRAND_ENTER;
  CfPosition position = {
    .branch = step->id,
    .program = step->execution->program,
    .op = begins ? step->next : step->op,
    .arrival = begins ? step->arrival : NULL,
    .error = step->completion.fresh ? step->completion.value : CF_UNDEFINED,
    .can_try_again = cf_strand_can_try_again (step),
    .is_waiting = step->state >= CF_STRAND_SLEEP,
    .is_in_flight = step->state == CF_STRAND_TASK,
    .call_depth = step->execution->depth,
    .source = step->execution->caller != NULL ? step->execution->caller->part : CF_UNDEFINED,
  };

  if (begins && cf_frame_is_pass (step->top) && step->arrival == step->top->op->inward)
    position.loop = step->top->op;
  for (const CfStrand *strand = step; strand != NULL; strand = strand->execution->caller)
    position.depth += strand->top->depth + 1;
  return position;
}

static CfValue
name_node (const CfOp *op)
{
  return CF_OBJECT ({ CF_LITERAL ("nodeId"), cf_value_ref (op->id) },
                    { CF_LITERAL ("nodeName"), cf_value_ref (op->name) });
}

static CfValue
describe_frame (const CfFrame *frame)
{
  static const char *const kinds[] = {
    [CF_FRAME_ROOT] = "start",    [CF_FRAME_BODY] = "try",        [CF_FRAME_SETTLE] = "try",
    [CF_FRAME_CATCH] = "catch",   [CF_FRAME_FINALLY] = "finally", [CF_FRAME_HANDLER] = "handler",
    [CF_FRAME_BRANCH] = "branch",
  };
  CfValue scope = name_node (cf_frame_get_opener (frame));

  cf_object_set (&scope, "kind",
                 cf_string_new_static (cf_frame_is_pass (frame) ? "pass" : kinds[frame->kind]));
  if (cf_frame_is_try (frame))
    cf_object_set (&scope, "attempt", CF_NUMBER (frame->attempt));
  if (frame->transaction != 0)
    cf_object_set (&scope, "transaction", CF_BOOLEAN (TRUE));
  if (cf_frame_is_try (frame) && frame->kind != CF_FRAME_FINALLY && frame->op->to_finally != NULL)
    cf_object_set (&scope, "pendingFinally", name_node (frame->op->to_finally->to));
  if (frame->kind != CF_FRAME_BRANCH || frame->item == CF_NO_SLOT)
    return scope;

  if (cf_frame_is_pass (frame))
    {
      cf_object_set (&scope, "index", CF_NUMBER (frame->item));
      cf_object_set (&scope, "moment", CF_NUMBER (frame->moment));
    }
  cf_object_set (&scope, cf_frame_is_pass (frame) ? "item" : "exit",
                 cf_value_ref (cf_fork_get_item (frame->parent->fork, frame->item)));
  return scope;
}

CfValue
cf_step_list_scopes (const CfStep *step)
{
  CfValue scopes = cf_list_new (0);

  for (const CfStrand *strand = step; strand != NULL; strand = strand->execution->caller)
    {
      if (strand != step)
        {
          CfValue call = name_node (strand->op);
          cf_object_set (&call, "kind", CF_LITERAL ("call"));
          cf_list_append (&scopes, call);
        }
      for (const CfFrame *frame = strand->top; frame != NULL; frame = frame->parent)
        if (frame->kind != CF_FRAME_FORK)
          cf_list_append (&scopes, describe_frame (frame));
    }
  return scopes;
}

typedef enum
{
  FATE_OPEN,
  FATE_HANDLED,
  FATE_FATAL,
} Fate;

static Fate
try_exit (const CfOp *op)
{
  if (op->exception == NULL || op->exception->to == NULL)
    return FATE_OPEN;
  return op->exception->to->type->role == CF_ROLE_HANDLER ? FATE_FATAL : FATE_HANDLED;
}

static Fate
try_frame (const CfFrame *frame)
{
  gboolean catches = frame->kind == CF_FRAME_BODY || frame->kind == CF_FRAME_SETTLE;

  if (frame->kind == CF_FRAME_HANDLER || frame->pending.way > CF_WAY_ERROR)
    return FATE_FATAL;
  if (cf_frame_is_try (frame) && frame->kind != CF_FRAME_FINALLY
      && frame->op->behavior == CF_BEHAVIOR_STOP)
    return FATE_FATAL;
  if (catches && frame->op->behavior != CF_BEHAVIOR_RETHROW)
    return FATE_HANDLED;
  return frame->kind == CF_FRAME_BRANCH ? FATE_OPEN : try_exit (frame->op);
}

gboolean
cf_step_will_handle (const CfStep *step)
{
  const CfCompletion *raised = &step->completion;

  /* A sub-workflow that fails, however it does, is a failure of the node that called it. */
  for (const CfStrand *strand = step; strand != NULL; strand = strand->execution->caller)
    {
      CfWay way = strand == step ? raised->way : CF_WAY_ERROR;
      Fate fate =
          strand != step || strand->state == CF_STRAND_ROUTE ? try_exit (strand->op) : FATE_OPEN;

      for (const CfFrame *frame = strand->top; frame != NULL && fate == FATE_OPEN;
           frame = frame->parent)
        if (way == CF_WAY_ERROR || (way == CF_WAY_TIMEOUT && frame->depth <= raised->depth))
          fate = try_frame (frame);
      if (fate == FATE_HANDLED)
        return TRUE;
    }
  return FALSE;
}

guint64
cf_step_get_restart_moment (const CfStep *step)
{
  guint64 moment = step->run->moment;

  for (const CfStrand *strand = step; strand != NULL; strand = strand->execution->caller)
    for (const CfFrame *frame = strand->top; frame != NULL; frame = frame->parent)
      if (frame->transaction != 0)
        moment = frame->moment;
  return moment;
}

typedef struct
{
  CfWorld world;
  gint64 deadline;
} Aside;

static gint64
read_clock_aside (CfWorld *world)
{
  return g_get_real_time () / G_TIME_SPAN_MILLISECOND;
}

static guint64
draw_random_aside (CfWorld *world)
{
  return (guint64) g_random_int () << 32 | g_random_int ();
}

static gboolean
is_late (CfWorld *world)
{
  return g_get_monotonic_time () > ((Aside *) world)->deadline;
}

static guint
find_slot (const CfProgram *program, const CfReference *use)
{
  if (use->root == CF_ROOT_OUTPUT)
    {
      const CfOp *op = cf_program_find (program, use->name);
      return op != NULL ? op->output : CF_NO_SLOT;
    }

  CfValue slot =
      cf_object_get (use->root == CF_ROOT_VAR ? program->variables : program->secrets, use->name);
  return slot.type == CF_VALUE_NUMBER ? (guint) slot.number : CF_NO_SLOT;
}

gboolean
cf_step_watch (CfStep *step, CfTemplate *template, CfValue *value, GError **error)
{
  CfWorld *world = step->run->world;
  Aside aside = {
    { .read_clock = read_clock_aside, .draw_random = draw_random_aside, .should_stop = is_late },
    g_get_monotonic_time () + MAX_WATCH_TIME,
  };

  for (guint i = 0; i < cf_template_count_references (template); i++)
    {
      CfReference *use = cf_template_get_reference (template, i);
      if (use->name != NULL)
        use->slot = find_slot (step->execution->program, use);
    }
  step->run->world = &aside.world;
  gboolean evaluated = cf_template_evaluate (template, &step->environment, value, error);
  step->run->world = world;
  return evaluated;
}
