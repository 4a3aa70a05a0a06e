/* Loops and Parallels. A Loop's strands take its items in order, one pass at a time each; a
 * Parallel has a strand for each branch. The strand that forked waits to join them, and its
 * `completion` gathers how they ended. */
#include "engine/machine.h"

void
cf_fork_free (CfFork *fork)
{
  while (fork->strands.head != NULL)
    cf_strand_free (g_queue_pop_head_link (&fork->strands)->data);
  cf_value_unref (fork->collected);
  cf_value_unref (fork->collected_items);
  cf_locals_clear (&fork->handed);
  cf_value_unref (fork->items);
  g_free (fork);
}

/* Lists that only grow cost a checkpoint nothing, however long the Loop is. */
static void
begin_collecting (CfFork *fork)
{
  fork->collected = cf_list_new (0);
  fork->collected_items = cf_list_new (0);
}

static void
keep_result (const CfStrand *strand, CfFork *fork, CfValue result)
{
  cf_list_append (&fork->collected, cf_value_or_null (result));
  cf_list_append (&fork->collected_items, CF_NUMBER (strand->base->item));
}

/* Forking is no wait, so the new strands go before any other. Returns the first of them. */
static GList *
open_fork (CfStrand *parent, CfFork *fork, guint n_strands)
{
  cf_strand_push (parent, CF_FRAME_FORK, parent->op)->fork = fork;
  cf_strand_set_output (parent, CF_UNDEFINED);
  if (n_strands == 0)
    cf_strand_leave (parent, CF_COMPLETION (CF_WAY_END));
  else
    cf_strand_wait (parent, CF_STRAND_JOIN);

  for (guint i = 0; i < n_strands; i++)
    {
      CfStrand *strand = cf_strand_new (parent->run, parent->execution, parent);
      g_queue_push_head_link (&fork->strands, &strand->sibling_link);
      cf_strand_wake_now (strand);
    }
  return fork->strands.head;
}

void
cf_step_enter_loop (CfStep *step, CfValue items, guint concurrency, guint collect_setting)
{
  CfFork *fork = g_new0 (CfFork, 1);

  fork->items = items;
  fork->collect_setting = collect_setting;
  if (cf_field_is_given (&step->op->arguments[collect_setting].field))
    begin_collecting (fork);

  /* Each begins as if it had just ended a pass, and so takes an item only when its turn comes. */
  for (GList *link = open_fork (step, fork, MIN (concurrency, cf_fork_count_items (fork)));
       link != NULL; link = link->next)
    {
      CfStrand *strand = link->data;
      strand->base->item = CF_NO_SLOT;
      cf_strand_leave (strand, CF_COMPLETION (CF_WAY_CONTINUE));
    }
}

static int
compare_exit_names (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(const CfExit *const *) a)->name, (*(const CfExit *const *) b)->name);
}

void
cf_step_enter_parallel (CfStep *step)
{
  g_autoptr (GPtrArray) exits = g_ptr_array_new ();
  CfFork *fork = g_new0 (CfFork, 1);

  for (CfExit *exit = step->op->exits; exit < step->op->exits + step->op->n_exits; exit++)
    if (exit->opens_scope && exit->to != NULL)
      g_ptr_array_add (exits, exit);
  g_ptr_array_sort (exits, compare_exit_names);
  fork->items = cf_list_new (exits->len);
  begin_collecting (fork);
  cf_strand_clear_outputs (step, step->op);

  for (GList *link = open_fork (step, fork, exits->len); link != NULL; link = link->next)
    {
      CfStrand *strand = link->data;
      const CfExit *exit = exits->pdata[fork->next];
      cf_list_append (&fork->items, cf_string_new (exit->name, -1));
      strand->base->item = fork->next++;
      strand->prev = cf_value_ref (step->prev);
      cf_strand_follow (strand, exit);
    }
}

static void
move_reversed (CfLocal **from, CfLocal **onto)
{
  while (*from != NULL)
    {
      CfLocal *local = *from;
      *from = local->next;
      local->next = *onto;
      *onto = local;
    }
}

/* Its outputs, and the variables that it set for the block around it, outlive a branch. */
static void
hand_over (CfStrand *branch, CfFork *fork)
{
  const CfOp *parallel = branch->base->op;

  keep_result (branch, fork, cf_value_ref (branch->prev));
  cf_outputs_adopt (branch->parent->outputs, branch->outputs, parallel->first_inner,
                    parallel->end_inner);
  move_reversed (&branch->base->locals, &fork->handed);
  cf_frame_clear_locals (branch->base);
}

static void
begin_pass (CfStrand *strand, CfFork *fork)
{
  CfFrame *frame = strand->base;
  const CfOp *loop = frame->op;

  frame->item = fork->next++;
  frame->moment = strand->run->moment;
  cf_frame_clear_locals (frame);
  cf_value_clear (&frame->error);
  cf_strand_clear_outputs (strand, loop);
  cf_value_replace (&strand->prev, cf_value_ref (strand->parent->prev));
  if (loop->output != CF_NO_SLOT)
    cf_outputs_set (
        strand->outputs, loop->output,
        CF_OBJECT ({ CF_LITERAL ("item"), cf_value_ref (cf_fork_get_item (fork, frame->item)) },
                   { CF_LITERAL ("index"), CF_NUMBER (frame->item) }));
  cf_strand_follow (strand, loop->inward);
}

static gboolean
collect (CfStrand *strand, CfFork *fork)
{
  CfValue value;

  strand->op = strand->base->op;
  if (cf_step_evaluate (strand, fork->collect_setting, &value))
    {
      keep_result (strand, fork, value);
      if (cf_step_allow (strand, fork->collected))
        return TRUE;
    }
  /* The error takes the Loop's Exception exit only once it is out of the pass. */
  strand->state = CF_STRAND_LEAVE;
  return FALSE;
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

  if (!cf_frame_is_pass (strand->base))
    hand_over (strand, fork);
  else if (completion.way == CF_WAY_END && fork->collected.type == CF_VALUE_LIST
           && !collect (strand, fork))
    return;
  if (completion.way <= CF_WAY_CONTINUE && !fork->closed && fork->next < cf_fork_count_items (fork))
    begin_pass (strand, fork);
  else
    end_strand (strand, fork, completion);
}

/* In the order of the items: a Loop's as a list, a Parallel's by the names of its branches. */
static CfValue
gather (const CfFork *fork, gboolean by_name)
{
  g_autofree CfValue *in_order = g_new0 (CfValue, fork->next + 1);
  CfValue gathered = by_name ? cf_object_new (fork->next) : cf_list_new (fork->collected.length);

  for (guint i = 0; i < fork->collected.length; i++)
    in_order[(guint) fork->collected_items.items[i].number] = fork->collected.items[i];
  for (guint i = 0; i < fork->next; i++)
    if (by_name)
      cf_object_put (&gathered, cf_value_ref (fork->items.items[i]), cf_value_ref (in_order[i]));
    else if (in_order[i].type != CF_VALUE_UNDEFINED)
      cf_list_append (&gathered, cf_value_ref (in_order[i]));
  return gathered;
}

/* The oldest first, so that the latest wins. */
static void
adopt_variables (CfStrand *strand, CfFork *fork)
{
  CfLocal *in_order = NULL;

  move_reversed (&fork->handed, &in_order);
  for (CfLocal *local = in_order; local != NULL; local = local->next)
    if (local->value.type != CF_VALUE_UNDEFINED)
      cf_value_replace (cf_step_locate_variable (strand, local->slot, TRUE),
                        cf_value_steal (&local->value));
  cf_locals_clear (&in_order);
}

void
cf_fork_join (CfStrand *strand, CfCompletion completion)
{
  CfFork *fork = strand->top->fork;

  if (completion.way == CF_WAY_BREAK)
    completion.way = CF_WAY_END;

  gboolean gathers = completion.way == CF_WAY_END && fork->collected.type == CF_VALUE_LIST;
  g_auto (CfValue) output =
      gathers ? gather (fork, strand->op->type->role == CF_ROLE_PARALLEL) : CF_UNDEFINED;
  adopt_variables (strand, fork);
  cf_strand_pop (strand);
  if (!cf_step_allow (strand, output))
    return;
  if (gathers)
    cf_strand_set_output (strand, cf_value_steal (&output));
  cf_strand_come_out (strand, strand->op, completion);
}
