/* Strands and their frames. */
#include "engine/machine.h"

void
cf_values_free (CfValue *values, guint count)
{
  for (guint i = 0; values != NULL && i < count; i++)
    cf_value_unref (values[i]);
  g_free (values);
}

CfStrand *
cf_strand_new (CfRun *run, CfExecution *execution, CfStrand *parent)
{
  CfStrand *self = g_new (CfStrand, 1);

  *self = (CfStrand){
    .environment = cf_strand_environment,
    .run = run,
    .execution = execution,
    .id = ++run->last_ticket,
    .outputs = parent != NULL ? cf_outputs_copy (parent->outputs)
                              : cf_outputs_new (execution->program->n_outputs),
    .parent = parent,
    .sibling_link.data = self,
  };
  if (parent == NULL)
    {
      self->op = execution->program->start;
      self->base = cf_strand_push (self, CF_FRAME_ROOT, self->op);
      return self;
    }

  self->op = parent->op;
  self->top = parent->top;
  self->base = cf_strand_push (self, CF_FRAME_BRANCH, self->op);
  return self;
}

void
cf_strand_free (CfStrand *self)
{
  const CfFrame *ground = self->base->parent;

  cf_strand_wait (self, CF_STRAND_JOIN);
  while (self->top != ground)
    cf_strand_pop (self);
  cf_outputs_free (self->outputs);
  cf_completion_clear (&self->completion);
  cf_value_unref (self->prev);
  cf_value_unref (self->settings);
  cf_value_unref (self->transactions);
  cf_value_unref (self->part);
  cf_value_unref (self->memo);
  cf_value_unref (self->supplied);
  g_clear_pointer (&self->callee, cf_execution_free);
  g_free (self);
}

CfFrame *
cf_strand_push (CfStrand *self, CfFrameKind kind, const CfOp *op)
{
  CfFrame *frame = g_new (CfFrame, 1);

  *frame = (CfFrame){
    .kind = kind,
    .op = op,
    .parent = self->top,
    .depth = self->top != NULL ? self->top->depth + 1 : 0,
  };
  self->top = frame;
  return frame;
}

void
cf_locals_clear (CfLocal **locals)
{
  while (*locals != NULL)
    {
      CfLocal *local = *locals;
      *locals = local->next;
      cf_value_unref (local->value);
      g_free (local);
    }
}

void
cf_frame_clear_locals (CfFrame *self)
{
  cf_locals_clear (&self->locals);
  g_clear_pointer (&self->locals_by_slot, g_hash_table_unref);
}

void
cf_strand_pop (CfStrand *self)
{
  CfFrame *frame = self->top;

  self->top = frame->parent;
  g_clear_pointer (&frame->fork, cf_fork_free);
  cf_frame_clear_locals (frame);
  cf_completion_clear (&frame->pending);
  cf_completion_clear (&frame->deferred);
  cf_value_unref (frame->error);
  cf_value_unref (frame->prev);
  cf_value_unref (frame->caught);
  g_free (frame);
}

void
cf_strand_wake (CfStrand *self)
{
  if (self->ready_link.data != NULL)
    return;
  self->ready_link.data = self;
  g_queue_push_tail_link (&self->run->ready, &self->ready_link);
}

void
cf_strand_wake_now (CfStrand *self)
{
  self->ready_link.data = self;
  g_queue_push_head_link (&self->run->ready, &self->ready_link);
}

void
cf_strand_wait (CfStrand *self, CfStrandState state)
{
  self->state = state;
  if (self->ready_link.data == NULL)
    return;
  g_queue_unlink (&self->run->ready, &self->ready_link);
  self->ready_link.data = NULL;
}

void
cf_strand_follow (CfStrand *self, const CfExit *exit)
{
  self->execution->taken[exit->index] = TRUE;
  self->next = exit->to;
  self->arrival = exit;
  self->state = exit->to != NULL ? CF_STRAND_ENTER : CF_STRAND_LEAVE;
}

void
cf_strand_set_output (CfStrand *self, CfValue output)
{
  const CfOp *op = self->op;

  if (op->output != CF_NO_SLOT)
    cf_outputs_set (self->outputs, op->output, cf_value_ref (output));
  if (self->execution->notes != NULL)
    cf_value_replace (&self->execution->tallies[op->index].output, cf_value_ref (output));
  if (output.type != CF_VALUE_UNDEFINED)
    cf_value_replace (&self->prev, output);
}

void
cf_strand_clear_outputs (CfStrand *self, const CfOp *block)
{
  if (block->first_inner < block->end_inner)
    cf_outputs_clear (self->outputs, block->first_inner, block->end_inner);
}

/* The strand itself, or the first of the branches that it waits for. */
CfStrand *
cf_strand_find_busy (CfStrand *self)
{
  while (self->top->kind == CF_FRAME_FORK && self->top->fork->strands.head != NULL)
    self = self->top->fork->strands.head->data;
  return self;
}

/* Stops, and returns TRUE, when `visit` does. */
gboolean
cf_strand_walk (CfStrand *self, gboolean (*visit) (CfStrand *, gpointer), gpointer data)
{
  if (visit (self, data))
    return TRUE;
  if (self->callee != NULL)
    return cf_strand_walk (self->callee->root, visit, data);
  for (GList *link = self->top->fork != NULL ? self->top->fork->strands.head : NULL; link != NULL;
       link = link->next)
    if (cf_strand_walk (link->data, visit, data))
      return TRUE;
  return FALSE;
}
