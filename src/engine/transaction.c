/* Which transactions a task is in, and their end. A transaction begins in the world only when a
 * task first joins it, so a Try that reaches no database asks nothing of one. */
#include "engine/machine.h"

static void
add_open (CfTransactions *open, CfStrand *strand, CfFrame *frame, gboolean is_own)
{
  if (frame == NULL)
    {
      CfStrand *caller = strand->execution->caller;
      if (caller != NULL)
        add_open (open, caller, caller->top, FALSE);
      return;
    }

  /* What a Workflow Exception's branch writes must not be rolled back with the failed work. */
  add_open (open, strand, frame->parent, is_own && frame->kind != CF_FRAME_HANDLER);
  if ((frame->kind != CF_FRAME_BODY && frame->kind != CF_FRAME_SETTLE) || !frame->op->transaction)
    return;
  if (frame->transaction == 0 && is_own)
    frame->transaction = ++strand->run->last_ticket;
  if (frame->transaction == 0)
    return;

  if (open->ids.type == CF_VALUE_UNDEFINED)
    open->ids = cf_list_new (2);
  cf_list_append (&open->ids, CF_NUMBER (frame->transaction));
  open->first_own += !is_own;
}

CfTransactions
cf_transaction_join (CfStrand *strand)
{
  CfTransactions open = { 0 };

  add_open (&open, strand, strand->top, TRUE);
  cf_value_replace (&strand->transactions, open.ids);
  return open;
}

void
cf_transaction_settle (CfStrand *strand, gboolean commit)
{
  CfRequest request = { .transactions = cf_transaction_join (strand) };

  request.transactions.commit = commit;
  strand->op = strand->top->op;
  strand->timed_out = FALSE;
  cf_run_start_task (strand, request);
}

void
cf_transaction_end (CfStrand *strand, CfOutcome outcome)
{
  CfCompletion completion = cf_completion_take (&strand->completion);

  if (outcome.kind == CF_OUTCOME_FAILED)
    completion = cf_completion_meet (strand->execution, completion,
                                     cf_completion_raise (strand, CF_WAY_ERROR, outcome.value));
  else
    cf_value_unref (outcome.value);
  cf_strand_leave (strand, completion);
}
