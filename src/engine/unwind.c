/* Where an error or a jump goes. Every way out of every scope passes through cf_strand_unwind(),
 * one frame at a time, and a Try's frame is only ever left by way of its Finally. */
#include "engine/machine.h"

void
cf_strand_leave (CfStrand *self, CfCompletion completion)
{
  self->completion = completion;
  self->state = CF_STRAND_LEAVE;
}

void
cf_strand_come_out (CfStrand *self, const CfOp *op, CfCompletion completion)
{
  self->op = op;
  if (completion.way == CF_WAY_END)
    {
      cf_strand_follow (self, op->onward);
      return;
    }
  self->completion = completion;
  self->state = completion.way == CF_WAY_ERROR ? CF_STRAND_ROUTE : CF_STRAND_LEAVE;
}

void
cf_strand_enter_handler (CfStrand *self, const CfExit *exit, CfCompletion completion)
{
  CfFrame *frame = cf_strand_push (self, CF_FRAME_HANDLER, exit->to);

  completion.way = MAX (completion.way, CF_WAY_HALT);
  completion.by_handler = TRUE;
  frame->pending = completion;
  frame->error = cf_value_ref (completion.value);
  self->execution->handler_ran = TRUE;

  /* The run has failed, so no loop around it starts on another item while the branch runs. */
  for (CfFrame *outer = frame; outer != NULL; outer = outer->parent)
    if (outer->kind == CF_FRAME_FORK && outer->op->type->role == CF_ROLE_LOOP)
      outer->fork->closed = TRUE;
  cf_strand_follow (self, exit);
}

void
cf_strand_route (CfStrand *self)
{
  const CfExit *exit = self->op->exception;

  if (exit == NULL || exit->to == NULL)
    {
      self->state = CF_STRAND_LEAVE;
      return;
    }

  CfCompletion failure = cf_completion_take (&self->completion);
  if (exit->to->type->role == CF_ROLE_HANDLER)
    {
      cf_strand_enter_handler (self, exit, failure);
      return;
    }

  cf_value_replace (&self->top->error, cf_value_ref (failure.value));
  cf_value_replace (&self->prev, cf_strand_describe_failure (self, failure.value));
  cf_completion_handle (self->execution, failure);
  cf_strand_follow (self, exit);
}

static void
leave_handler (CfStrand *self, CfCompletion completion)
{
  CfFrame *frame = self->top;

  completion =
      cf_completion_meet (self->execution, cf_completion_take (&frame->pending), completion);
  completion =
      cf_completion_meet (self->execution, completion, cf_completion_take (&frame->deferred));
  cf_strand_pop (self);
  cf_strand_leave (self, completion);
}

void
cf_strand_unwind (CfStrand *self)
{
  static void (*const leave[]) (CfStrand *, CfCompletion) = {
    [CF_FRAME_ROOT] = cf_execution_leave,
    [CF_FRAME_BODY] = cf_guard_leave_body,
    [CF_FRAME_SETTLE] = cf_guard_leave_settled,
    [CF_FRAME_CATCH] = cf_guard_leave_catch,
    [CF_FRAME_FINALLY] = cf_guard_leave_finally,
    [CF_FRAME_HANDLER] = leave_handler,
    [CF_FRAME_FORK] = cf_fork_join,
    [CF_FRAME_BRANCH] = cf_fork_leave_branch,
  };

  leave[self->top->kind](self, cf_completion_take (&self->completion));
}
