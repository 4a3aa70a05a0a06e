/* Loops. A fork's strands take its items in order, one pass at a time each, while the strand that
 * forked waits to join them. Its `completion` gathers how they ended. */
#include "engine/machine.h"

void
cf_fork_free (CfFork *fork)
{
  while (fork->strands.head != NULL)
    cf_strand_free (g_queue_pop_head_link (&fork->strands)->data);
  cf_values_free (fork->results, fork->items.length);
  cf_value_unref (fork->items);
  g_free (fork);
}

void
cf_step_enter_loop (CfStep *step, CfValue items, guint concurrency, guint collect_setting)
{
  const CfField *collect = &step->op->arguments[collect_setting].field;
  CfFork *fork = g_new0 (CfFork, 1);

  fork->items = items;
  if (cf_field_is_given (collect))
    {
      fork->collect = collect;
      fork->results = g_new0 (CfValue, items.length);
    }
  cf_strand_push (step, CF_FRAME_FORK, step->op)->fork = fork;
  cf_strand_set_output (step, CF_UNDEFINED);
  if (items.length == 0)
    {
      cf_strand_leave (step, CF_COMPLETION (CF_WAY_END));
      return;
    }

  /* Forking is no wait, so the new strands go before any other. Each begins as if it had just
   * ended a pass, and so takes an item only when its turn comes. */
  cf_strand_wait (step, CF_STRAND_JOIN);
  for (guint i = MIN (concurrency, items.length); i > 0; i--)
    {
      CfStrand *strand = cf_strand_new (step->run, step->execution, step);
      strand->base->item = CF_NO_SLOT;
      cf_strand_leave (strand, CF_COMPLETION (CF_WAY_CONTINUE));
      g_queue_push_head_link (&fork->strands, &strand->sibling_link);
      cf_strand_wake_now (strand);
    }
}

static void
begin_pass (CfStrand *strand, CfFork *fork)
{
  CfFrame *frame = strand->base;
  const CfOp *loop = frame->op;

  frame->item = fork->next++;
  cf_frame_clear_locals (frame);
  cf_value_clear (&frame->error);
  cf_strand_clear_outputs (strand, loop);
  cf_value_replace (&strand->prev, cf_value_ref (strand->parent->prev));
  if (loop->output != CF_NO_SLOT)
    cf_value_replace (
        &strand->outputs[loop->output],
        CF_OBJECT ({ CF_LITERAL ("item"), cf_value_ref (fork->items.items[frame->item]) },
                   { CF_LITERAL ("index"), CF_NUMBER (frame->item) }));
  cf_strand_follow (strand, loop->inward);
}

static gboolean
collect (CfStrand *strand, CfFork *fork)
{
  CfValue value;

  strand->op = strand->base->op;
  if (!cf_step_evaluate_field (strand, fork->collect, &value))
    {
      /* The error takes the Loop's Exception exit only once it is out of the pass. */
      strand->state = CF_STRAND_LEAVE;
      return FALSE;
    }
  fork->results[strand->base->item] = cf_value_or_null (value);
  return TRUE;
}

void
cf_fork_interrupt (CfFork *fork, CfInterruption interruption)
{
  interruption.way = MAX (interruption.way, CF_WAY_DISMISS);
  interruption.echo = TRUE;
  interruption.limit = NULL;
  fork->closed = TRUE;
  for (GList *link = fork->strands.head; link != NULL; link = link->next)
    cf_strand_interrupt (link->data, interruption);
}

static void
end_strand (CfStrand *strand, CfFork *fork, CfCompletion completion)
{
  CfStrand *parent = strand->parent;
  gboolean escapes = completion.way >= CF_WAY_BREAK && !completion.echo;

  g_queue_unlink (&fork->strands, &strand->sibling_link);
  cf_strand_free (strand);

  if (escapes && !completion.by_handler)
    cf_fork_interrupt (
        fork, (CfInterruption){ CF_WAY_DISMISS, .reason = _ ("Another branch ended this one.") });
  if (escapes)
    parent->completion = cf_completion_meet (parent->execution, parent->completion, completion);
  else
    cf_completion_clear (&completion);

  if (fork->strands.head != NULL)
    return;
  parent->state = CF_STRAND_LEAVE;
  cf_strand_wake_now (parent);
}

void
cf_fork_leave_branch (CfStrand *strand, CfCompletion completion)
{
  CfFork *fork = strand->base->parent->fork;

  if (completion.way == CF_WAY_END && fork->collect != NULL && !collect (strand, fork))
    return;
  if (completion.way <= CF_WAY_CONTINUE && !fork->closed && fork->next < fork->items.length)
    begin_pass (strand, fork);
  else
    end_strand (strand, fork, completion);
}

static CfValue
gather (CfFork *fork)
{
  CfValue gathered = cf_list_new (fork->next);

  for (guint i = 0; i < fork->next; i++)
    if (fork->results[i].type != CF_VALUE_UNDEFINED)
      cf_list_append (&gathered, cf_value_steal (&fork->results[i]));
  return gathered;
}

void
cf_fork_join (CfStrand *strand, CfCompletion completion)
{
  CfFork *fork = strand->top->fork;

  if (completion.way == CF_WAY_BREAK)
    completion.way = CF_WAY_END;
  if (completion.way == CF_WAY_END && fork->collect != NULL)
    cf_strand_set_output (strand, gather (fork));
  cf_strand_pop (strand);
  cf_strand_come_out (strand, strand->op, completion);
}
