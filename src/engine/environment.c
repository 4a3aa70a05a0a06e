/* What expressions see: the roots, and variables with the blocks that hide them. */
#include "engine/machine.h"

#include "value/time.h"

#define MAX_UNINDEXED_LOCALS 16

CfValue
cf_error_get_variable (CfValue error, guint which)
{
  static const char *const fields[CF_EXCEPTION_VARIABLES] = { "type", "message", "stackTrace" };
  return cf_value_or_null (cf_object_get (error, fields[which]));
}

static CfLocal *
find_local (CfFrame *frame, guint slot)
{
  CfLocal *local = frame->locals;

  for (guint i = 0; local != NULL && i < MAX_UNINDEXED_LOCALS; i++, local = local->next)
    if (local->slot == slot)
      return local;
  if (local == NULL)
    return NULL;

  /* The newest come first, so those that the index lacks do. */
  if (frame->locals_by_slot == NULL)
    frame->locals_by_slot = g_hash_table_new (NULL, NULL);
  for (local = frame->locals;
       local != NULL
       && g_hash_table_insert (frame->locals_by_slot, GUINT_TO_POINTER (local->slot), local);)
    local = local->next;
  return g_hash_table_lookup (frame->locals_by_slot, GUINT_TO_POINTER (slot));
}

static CfValue
read_in_frame (CfFrame *frame, guint slot)
{
  const CfLocal *local = find_local (frame, slot);

  if (local != NULL && local->value.type != CF_VALUE_UNDEFINED)
    return local->value;
  if (frame->kind != CF_FRAME_CATCH && frame->kind != CF_FRAME_FINALLY)
    return CF_UNDEFINED;

  /* The slots of the default prefix are the first ones. */
  for (guint i = 0; i < CF_EXCEPTION_VARIABLES; i++)
    if (slot == frame->op->exception_variables[i] || (slot == i && frame->kind == CF_FRAME_FINALLY))
      return cf_error_get_variable (frame->caught, i);
  return CF_UNDEFINED;
}

CfValue
cf_step_read_variable (CfStep *step, guint slot)
{
  if (step->execution->hidden[slot])
    for (CfFrame *frame = step->top; frame != NULL; frame = frame->parent)
      {
        CfValue value = read_in_frame (frame, slot);
        if (value.type != CF_VALUE_UNDEFINED)
          return value;
      }
  return step->execution->variables[slot];
}

CfValue *
cf_step_locate_variable (CfStep *step, guint slot, gboolean in_block)
{
  CfFrame *frame = in_block ? step->top : NULL;

  while (frame != NULL && !cf_frame_is_try (frame) && frame->kind != CF_FRAME_BRANCH)
    frame = frame->parent;
  if (frame == NULL)
    return &step->execution->variables[slot];

  CfLocal *local = find_local (frame, slot);
  if (local != NULL)
    return &local->value;

  local = g_new (CfLocal, 1);
  *local = (CfLocal){ .next = frame->locals, .slot = slot };
  frame->locals = local;
  step->execution->hidden[slot] = TRUE;
  return &local->value;
}

CfValue *
cf_strand_locate_visible (CfStrand *self, guint slot)
{
  for (const CfFrame *frame = self->top; frame != NULL; frame = frame->parent)
    for (CfLocal *local = frame->locals; local != NULL; local = local->next)
      if (local->slot == slot && local->value.type != CF_VALUE_UNDEFINED)
        return &local->value;
  return &self->execution->variables[slot];
}

static void
put_defined (CfValue *object, CfValue key, CfValue value)
{
  if (value.type != CF_VALUE_UNDEFINED)
    cf_object_put (object, cf_value_ref (key), cf_value_ref (value));
}

CfValue
cf_strand_list_variables (CfStrand *self)
{
  CfValue names = self->execution->program->variables;
  CfValue all = cf_object_new (names.length);

  for (guint slot = 0; slot < names.length; slot++)
    put_defined (&all, names.members[slot].key, cf_step_read_variable (self, slot));
  return all;
}

static CfValue
list_outputs (CfStrand *self)
{
  const CfProgram *program = self->execution->program;
  CfValue all = cf_object_new (0);

  for (const CfOp *op = program->ops; op < program->ops + program->n_ops; op++)
    if (op->output != CF_NO_SLOT)
      put_defined (&all, op->id, cf_outputs_get (self->outputs, op->output));
  return all;
}

guint64
cf_strand_get_attempt (const CfStrand *self)
{
  const CfFrame *frame = self->top;

  while (frame != NULL && !cf_frame_is_try (frame))
    frame = frame->parent;
  return frame != NULL ? frame->attempt : 1;
}

static CfValue
describe_context (CfStrand *self)
{
  return CF_OBJECT ({ CF_LITERAL ("workflowId"), cf_value_ref (self->execution->program->id) },
                    { CF_LITERAL ("executionId"), cf_value_ref (self->execution->id) },
                    { CF_LITERAL ("attemptNumber"), CF_NUMBER (cf_strand_get_attempt (self)) });
}

CfValue
cf_strand_describe_failure (CfStrand *self, CfValue error)
{
  return CF_OBJECT ({ CF_LITERAL ("error"), cf_value_ref (error) },
                    { CF_LITERAL ("context"), describe_context (self) });
}

static CfValue
read_ctx (CfStrand *self)
{
  const CfExecution *execution = self->execution;
  CfValue ctx = describe_context (self);

  cf_object_set (&ctx, "workflowName", cf_value_ref (execution->program->name));
  cf_object_set (&ctx, "workflow_definition_id", cf_value_ref (execution->program->id));
  cf_object_set (&ctx, "workflow_instance_id", cf_value_ref (execution->id));
  return ctx;
}

static CfValue
read_pass (const CfFrame *frame, CfRoot root)
{
  while (frame != NULL && !cf_frame_is_pass (frame))
    frame = frame->parent;
  if (frame == NULL)
    return CF_UNDEFINED;
  if (root == CF_ROOT_INDEX)
    return CF_NUMBER (frame->item);
  return cf_value_ref (cf_fork_get_item (frame->parent->fork, frame->item));
}

static CfValue
read_error (const CfFrame *frame)
{
  while (frame != NULL && frame->error.type == CF_VALUE_UNDEFINED)
    frame = frame->parent;
  return frame != NULL ? cf_value_ref (frame->error) : CF_NULL;
}

CfValue
cf_step_read_root (CfStep *step, CfRoot root)
{
  switch (root)
    {
    case CF_ROOT_JSON:
      return cf_value_ref (step->execution->input);
    case CF_ROOT_VAR:
      return cf_strand_list_variables (step);
    case CF_ROOT_OUTPUT:
      return list_outputs (step);
    case CF_ROOT_PREV:
      return cf_value_ref (step->prev);
    case CF_ROOT_ITEM:
    case CF_ROOT_INDEX:
      return read_pass (step->top, root);
    case CF_ROOT_ERROR:
      return read_error (step->top);
    case CF_ROOT_CTX:
      return read_ctx (step);
    case CF_ROOT_PAGE:
      return cf_value_ref (step->part);
    case CF_ROOT_NOW:
      return cf_timestamp_new (step->run->world->read_clock (step->run->world));
    default:
      return CF_UNDEFINED;
    }
}

static CfValue
read_root (CfEnvironment *environment, CfRoot root)
{
  return cf_step_read_root ((CfStrand *) environment, root);
}

static CfValue
read_slot (CfEnvironment *environment, CfRoot root, guint slot)
{
  CfStrand *self = (CfStrand *) environment;

  if (slot == CF_NO_SLOT)
    return CF_UNDEFINED;
  if (root == CF_ROOT_VAR)
    return cf_value_ref (cf_step_read_variable (self, slot));
  if (root == CF_ROOT_SECRET)
    return cf_value_ref (self->execution->secrets[slot]);
  return cf_value_ref (cf_outputs_get (self->outputs, slot));
}

static guint64
draw_random (CfEnvironment *environment)
{
  CfWorld *world = ((CfStrand *) environment)->run->world;
  return world->draw_random (world);
}

static gboolean
should_stop (CfEnvironment *environment)
{
  CfWorld *world = ((CfStrand *) environment)->run->world;
  return world->should_stop (world);
}

const CfEnvironment cf_strand_environment = { read_root, read_slot, draw_random, should_stop };
