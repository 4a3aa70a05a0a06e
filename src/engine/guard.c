/* Try, Catch and Finally. One frame holds a Try from its first attempt to its Finally's end. */
#include "engine/machine.h"

#include "value/time.h"

static void
begin_attempt (CfStrand *strand)
{
  CfFrame *frame = strand->top;
  gint64 timeout = frame->op->policy.timeout;

  frame->kind = CF_FRAME_BODY;
  frame->attempt++;
  frame->catch_ran = FALSE;
  cf_value_clear (&frame->error);
  cf_value_clear (&frame->caught);
  cf_value_replace (&strand->prev, cf_value_ref (frame->prev));
  cf_strand_clear_outputs (strand, frame->op);
  if (timeout > 0)
    frame->timer = cf_run_start_timer (strand->run, CF_WAIT_TRY_TIMER, strand, timeout);
  cf_strand_follow (strand, frame->op->inward);
}

void
cf_step_enter_try (CfStep *step)
{
  CfFrame *frame = cf_strand_push (step, CF_FRAME_BODY, step->op);

  frame->prev = cf_value_ref (step->prev);
  frame->moment = step->run->moment - 1;
  begin_attempt (step);
}

void
cf_guard_time_out (CfStrand *strand, CfFrame *frame)
{
  g_autofree char *name = cf_value_dup_text (frame->op->name);
  g_autofree char *limit = cf_duration_print (frame->op->policy.timeout);
  g_autofree char *reason =
      g_strdup_printf (_ ("The Try “%s” did not finish within %s."), name, limit);

  frame->timer = 0;
  cf_strand_interrupt (strand, (CfInterruption){ CF_WAY_TIMEOUT, .timed_out = TRUE, .limit = frame,
                                                 .reason = reason });
}

/* A branch that is being ended runs no Catch, so an error that comes out of one of its Trys goes
 * straight to the join. There it outranks the Stop or the Break of a sibling. */
static void
send_to_join (CfStrand *strand, const CfCompletion *interruption, CfCompletion *completion)
{
  if (interruption->way != CF_WAY_DISMISS || completion->way != CF_WAY_ERROR)
    return;

  CfStrand *joiner = strand->parent;
  while (joiner->completion.way == CF_WAY_DISMISS)
    joiner = joiner->parent;
  joiner->completion =
      cf_completion_meet (strand->execution, joiner->completion, cf_completion_take (completion));
}

static void
end_try (CfStrand *strand, CfCompletion completion)
{
  CfExecution *execution = strand->execution;
  CfFrame *frame = strand->top;
  const CfOp *op = frame->op;
  CfTryEnd end = { op->index, frame->attempt, frame->path };

  execution->tallies[op->index].paths[frame->path]++;
  if (execution->tries != NULL)
    g_array_append_val (execution->tries, end);
  send_to_join (strand, &frame->deferred, &completion);
  completion = cf_completion_meet (execution, completion, cf_completion_take (&frame->deferred));
  cf_strand_pop (strand);
  cf_strand_come_out (strand, op, completion);
}

static void
report_abandoned (CfStrand *strand)
{
  strand->op = strand->top->op->to_finally->to;

  g_autofree char *name = cf_value_dup_text (strand->op->name);
  CfCompletion abandoned = cf_completion_raise (
      strand, CF_WAY_ERROR,
      cf_error_describe (
          CF_LITERAL ("CancelledException"), CF_LITERAL ("CANCELLED"),
          cf_string_printf (_ ("The Finally “%s” did not finish: the clean-up was abandoned."),
                            name)));
  cf_list_append (&strand->execution->errors, cf_value_steal (&abandoned.value));
  cf_completion_clear (&abandoned);
}

static CfExecutionPath
find_path (const CfCompletion *completion)
{
  if (completion->way < CF_WAY_ERROR)
    return CF_PATH_TRY_SUCCESS;
  if (completion->way == CF_WAY_ERROR || completion->way == CF_WAY_HALT)
    return CF_PATH_UNHANDLED;
  return completion->timed_out ? CF_PATH_TIMED_OUT : CF_PATH_CANCELLED;
}

/* The one door out of a Try's body and Catch. */
static void
begin_finally (CfStrand *strand, CfExecutionPath path, CfCompletion completion)
{
  CfFrame *frame = strand->top;
  const CfExit *to_finally = frame->op->to_finally;

  frame->path = path;
  if (to_finally == NULL)
    {
      end_try (strand, completion);
      return;
    }

  if (path != CF_PATH_CATCH_HANDLED)
    cf_value_replace (&frame->caught,
                      path == CF_PATH_TRY_SUCCESS ? CF_NULL : cf_value_ref (completion.value));
  cf_value_replace (&frame->error, cf_value_ref (frame->caught));
  cf_value_replace (&frame->prev, cf_value_ref (strand->prev));
  frame->kind = CF_FRAME_FINALLY;
  frame->pending = completion;
  if (strand->execution->abandoning)
    cf_strand_leave (strand, (CfCompletion){ CF_WAY_CANCEL, .echo = TRUE });
  else
    cf_strand_follow (strand, to_finally);
}

void
cf_guard_leave_body (CfStrand *strand, CfCompletion completion)
{
  CfFrame *frame = strand->top;

  cf_run_cancel_timer (strand->run, &frame->timer);
  if (frame->transaction != 0)
    {
      frame->kind = CF_FRAME_SETTLE;
      frame->pending = completion;
      cf_transaction_settle (strand, completion.way < CF_WAY_ERROR);
      return;
    }
  if (completion.way == CF_WAY_TIMEOUT && completion.depth == frame->depth)
    completion.way = CF_WAY_ERROR;
  if (completion.way != CF_WAY_ERROR)
    {
      begin_finally (strand, find_path (&completion), completion);
      return;
    }

  frame->kind = CF_FRAME_CATCH;
  frame->catch_ran = TRUE;
  frame->pending = completion;
  cf_value_replace (&frame->caught, cf_value_ref (completion.value));
  cf_value_replace (&frame->error, cf_value_ref (completion.value));
  cf_strand_follow (strand, frame->op->to_catch);
}

/* After a commit the Try has succeeded, so an interruption that waited for it goes on waiting. */
void
cf_guard_leave_settled (CfStrand *strand, CfCompletion completion)
{
  CfExecution *execution = strand->execution;
  CfFrame *frame = strand->top;

  completion = cf_completion_meet (execution, cf_completion_take (&frame->pending), completion);
  if (completion.way >= CF_WAY_ERROR)
    completion = cf_completion_meet (execution, completion, cf_completion_take (&frame->deferred));
  frame->transaction = 0;
  cf_guard_leave_body (strand, completion);
}

void
cf_step_enter_catch (CfStep *step)
{
  const CfFrame *frame = step->top;
  const CfMember *names = step->execution->program->variables.members;
  CfValue output = cf_strand_describe_failure (step, frame->caught);

  for (guint i = 0; i < CF_EXCEPTION_VARIABLES; i++)
    cf_object_put (&output, cf_value_ref (names[frame->op->exception_variables[i]].key),
                   cf_value_ref (cf_error_get_variable (frame->caught, i)));
  cf_step_finish (step, output);
}

void
cf_step_retry (CfStep *step, guint attempts)
{
  const CfExit *exhausted = &step->op->exits[0];

  if (step->top->attempt < attempts)
    cf_strand_leave (step, CF_COMPLETION (CF_WAY_AGAIN));
  else if (exhausted->to != NULL)
    cf_strand_follow (step, exhausted);
  else
    cf_strand_leave (step, CF_COMPLETION (CF_WAY_GIVE_UP));
}

void
cf_guard_leave_catch (CfStrand *strand, CfCompletion completion)
{
  CfBehavior behavior = strand->top->op->behavior;
  CfCompletion caught = cf_completion_take (&strand->top->pending);
  CfWay way = completion.way;
  gboolean jumps = way == CF_WAY_AGAIN || (way >= CF_WAY_CONTINUE && way < CF_WAY_ERROR);

  if (jumps || (way == CF_WAY_END && behavior <= CF_BEHAVIOR_TRANSFORM))
    {
      cf_completion_handle (strand->execution, caught);
      if (behavior == CF_BEHAVIOR_TRANSFORM && !jumps)
        cf_value_replace (&strand->prev, cf_strand_describe_failure (strand, strand->top->caught));
      if (way == CF_WAY_AGAIN)
        begin_attempt (strand);
      else
        begin_finally (strand, CF_PATH_CATCH_HANDLED, completion);
      return;
    }

  gboolean stops = behavior == CF_BEHAVIOR_STOP;
  if (stops)
    caught.way = CF_WAY_HALT;
  completion = cf_completion_supersede (strand->execution, caught, completion);
  begin_finally (strand,
                 stops && way < CF_WAY_HALT ? CF_PATH_CATCH_HANDLED : find_path (&completion),
                 completion);
}

void
cf_step_enter_finally (CfStep *step)
{
  const CfFrame *frame = step->top;
  gboolean succeeded = frame->path == CF_PATH_TRY_SUCCESS;
  CfValue context =
      CF_OBJECT ({ CF_LITERAL ("executionPath"),
                   cf_string_new_static (cf_execution_path_get_name (frame->path)) },
                 { CF_LITERAL ("tryCaughtError"), CF_BOOLEAN (frame->catch_ran) },
                 { succeeded ? CF_LITERAL ("lastNodeOutput") : CF_LITERAL ("caughtError"),
                   cf_value_ref (succeeded ? frame->prev : frame->caught) },
                 { CF_LITERAL ("workflowId"), cf_value_ref (step->execution->program->id) },
                 { CF_LITERAL ("executionId"), cf_value_ref (step->execution->id) });

  cf_step_finish (step, CF_OBJECT ({ CF_LITERAL ("_finallyContext"), context }));
}

void
cf_guard_leave_finally (CfStrand *strand, CfCompletion completion)
{
  CfExecution *execution = strand->execution;
  CfFrame *frame = strand->top;

  /* A cancel gets into a Finally only when the clean-up is abandoned. */
  if (completion.way == CF_WAY_CANCEL)
    report_abandoned (strand);
  send_to_join (strand, &frame->pending, &completion);
  completion =
      cf_completion_supersede (execution, cf_completion_take (&frame->pending), completion);
  cf_value_replace (&strand->prev, cf_value_steal (&frame->prev));
  end_try (strand, completion);
}
