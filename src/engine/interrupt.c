/* Cancels and timeouts: how they reach a strand, and what they must wait for. */
#include "engine/machine.h"

/* Nothing from outside interrupts a Finally or a commit, and only what outranks its halt interrupts
 * a Workflow Exception's branch. */
static gboolean
shields (const CfFrame *frame, CfWay way)
{
  return frame->kind == CF_FRAME_FINALLY || frame->kind == CF_FRAME_SETTLE
         || (frame->kind == CF_FRAME_HANDLER && way <= CF_WAY_HALT);
}

static CfFrame *
find_outermost_shield (CfStrand *self, const CfInterruption *interruption)
{
  const CfFrame *limit = interruption->limit != NULL ? interruption->limit : self->base;
  CfFrame *shield = NULL;

  if (self->execution->abandoning && interruption->way == CF_WAY_CANCEL)
    return NULL;
  for (CfFrame *frame = self->top; frame != limit; frame = frame->parent)
    if (shields (frame, interruption->way))
      shield = frame;
  return shield;
}

/* Its error names the node that was at work, which is where a reader will look. */
static CfCompletion
describe (CfStrand *self, const CfInterruption *interruption)
{
  CfStrand *busy = cf_strand_find_busy (self);
  gboolean timed_out = interruption->timed_out;
  static const char *const names[][2] = { { "CancelledException", "CANCELLED" },
                                          { "TimeoutException", "TIMEOUT" },
                                          { "InterruptedException", "INTERRUPTED" } };
  const char *const *name = names[interruption->lost ? 2 : timed_out];
  CfValue fields =
      cf_error_describe (cf_string_new_static (name[0]), cf_string_new_static (name[1]),
                         cf_string_new (interruption->reason, -1));
  CfCompletion completion = CF_COMPLETION (interruption->way);

  if ((timed_out || interruption->lost) && !interruption->echo)
    completion = cf_completion_raise (busy, interruption->way, fields);
  else
    completion.value = cf_error_new (busy, fields);
  completion.timed_out = timed_out;
  completion.echo = interruption->echo;
  completion.depth = interruption->limit != NULL ? interruption->limit->depth : 0;
  return completion;
}

void
cf_strand_interrupt (CfStrand *self, CfInterruption interruption)
{
  CfFrame *shield = find_outermost_shield (self, &interruption);
  CfCompletion *held = shield != NULL ? &shield->deferred : &self->completion;
  gboolean was_interrupted = held->way > CF_WAY_ERROR;

  *held = cf_completion_meet (self->execution, *held, describe (self, &interruption));
  if (shield != NULL)
    return;

  if (self->state == CF_STRAND_JOIN)
    {
      cf_fork_interrupt (self->top->fork, interruption);
      return;
    }
  if (self->state >= CF_STRAND_SLEEP || self->state == CF_STRAND_RUN)
    self->execution->tallies[self->op->index].interrupted = TRUE;
  cf_run_cancel_timer (self->run, &self->timer);
  if (self->state == CF_STRAND_CALL && self->execution->abandoning)
    cf_execution_abandon (self->callee);
  else if (self->state == CF_STRAND_CALL)
    cf_execution_interrupt (self->callee, interruption.timed_out, interruption.reason);
  else if (self->state != CF_STRAND_TASK)
    {
      self->state = CF_STRAND_LEAVE;
      cf_strand_wake (self);
    }
  else if (!was_interrupted && !self->timed_out)
    self->run->world->cancel_task (self->run->world, self->task);
}

/* Whether the end of that wait, or with NULL a cancel, is aimed at the whole of this execution. */
static gboolean
is_aimed_at (const CfWait *cause, const CfExecution *execution)
{
  if (cause == NULL)
    return execution->caller == NULL;
  return cause->kind == CF_WAIT_EXECUTION_TIMER && cause->strand->execution == execution;
}

gboolean
cf_run_would_interrupt (CfRun *self, CfTicket timer, CfTicket task)
{
  const CfWait *cause = g_hash_table_lookup (self->waits, &timer);
  const CfWait *victim = g_hash_table_lookup (self->waits, &task);
  const CfStrand *strand = victim != NULL ? victim->strand : g_queue_peek_head (&self->ready);
  CfWaitKind kind = cause != NULL ? cause->kind : CF_WAIT_EXECUTION_TIMER;
  gboolean shielded = FALSE;

  for (; strand != NULL; strand = strand->execution->caller)
    {
      const CfExecution *execution = strand->execution;

      if (kind == CF_WAIT_STRAND_TIMER && cause->strand == strand)
        return !shielded;
      for (const CfFrame *frame = strand->top; frame != NULL; frame = frame->parent)
        {
          if (kind == CF_WAIT_TRY_TIMER && frame == cause->frame)
            return !shielded;
          shielded |= shields (frame, kind == CF_WAIT_TRY_TIMER ? CF_WAY_TIMEOUT : CF_WAY_CANCEL);
        }
      if (is_aimed_at (cause, execution))
        return execution->interrupted ? cause != NULL || execution->cancels > 0 : !shielded;
      shielded |= execution->interrupted;
    }
  return FALSE;
}

void
cf_run_halt (CfRun *run, const char *reason)
{
  cf_strand_interrupt (run->execution->root,
                       (CfInterruption){ CF_WAY_HALT, .lost = TRUE, .reason = reason });
}
