/* The loop that gives strands their turns. */
#include "engine/machine.h"

GHashTable *
cf_waits_new (void)
{
  return g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, g_free);
}

CfRun *
cf_run_new_blank (CfProgram *program, CfRunOptions options, CfWorld *world, GError **error)
{
  g_autoptr (CfRun) self = g_new0 (CfRun, 1);

  self->world = world;
  self->owns_redactor = options.redactor == NULL;
  self->redactor = self->owns_redactor ? cf_redactor_new () : options.redactor;
  self->waits = cf_waits_new ();
  self->callees = cf_callees_new ();
  self->retired = g_ptr_array_new_with_free_func ((GDestroyNotify) cf_program_unref);
  self->execution = self->shown = cf_execution_new_blank (self, program, options, error);
  return self->execution != NULL ? g_steal_pointer (&self) : NULL;
}

CfRun *
cf_run_new (CfProgram *program, CfRunOptions options, CfWorld *world, GError **error)
{
  CfRun *self = cf_run_new_blank (program, options, world, error);

  if (self != NULL)
    cf_execution_begin (self->execution);
  return self;
}

void
cf_run_free (CfRun *self)
{
  g_clear_pointer (&self->execution, cf_execution_free);
  g_hash_table_unref (self->waits);
  g_hash_table_unref (self->callees);
  g_ptr_array_unref (self->retired);
  if (self->owns_redactor)
    cf_redactor_free (self->redactor);
  g_free (self);
}

static void
forget_last_visit (CfExecution *execution, const CfOp *op)
{
  for (guint i = op->first_note; i < op->end_note; i++)
    cf_value_clear (&execution->notes[i]);
  cf_value_clear (&execution->tallies[op->index].output);
}

static void
revisit_after_failure (const CfStrand *strand, CfTally *tally)
{
  tally->retried +=
      tally->failed_attempt > 0 && cf_strand_get_attempt (strand) > tally->failed_attempt;
  tally->failed_attempt = 0;
  tally->error_is_past = TRUE;
}

static void
begin_node (CfStrand *strand)
{
  CfExecution *execution = strand->execution;
  const CfOp *op = strand->next;

  strand->op = op;
  strand->state = CF_STRAND_RUN;
  execution->steps++;
  strand->visit = ++execution->tallies[op->index].visits;
  if (execution->tallies[op->index].failures > 0)
    revisit_after_failure (strand, &execution->tallies[op->index]);
  if (execution->path != NULL)
    g_array_append_val (execution->path, op->index);
  if (execution->notes != NULL)
    forget_last_visit (execution, op);
}

static void
tick (CfStrand *strand)
{
  if (strand->state == CF_STRAND_ENTER)
    begin_node (strand);
  else if (strand->decided && cf_strand_can_try_again (strand))
    {
      strand->decided = FALSE;
      cf_amend_follow_decision (strand);
      return;
    }
  strand->completion.fresh = strand->decided = FALSE;

  if (strand->state == CF_STRAND_LEAVE)
    cf_strand_unwind (strand);
  else if (strand->state == CF_STRAND_ROUTE)
    cf_strand_route (strand);
  else if (strand->state == CF_STRAND_RESUME)
    strand->op->type->resume (strand);
  else if (strand->state == CF_STRAND_CALL)
    cf_call_end (strand);
  else if (strand->op->type->run != NULL)
    strand->op->type->run (strand);
  else
    cf_step_run_task (strand);
}

static inline gboolean
is_at_moment (const CfStrand *strand)
{
  return strand->state == CF_STRAND_ENTER || strand->completion.fresh;
}

gboolean
cf_run_is_at_moment (const CfRun *self)
{
  return self->ready.head != NULL && is_at_moment (self->ready.head->data);
}

CfRunState
cf_run_advance (CfRun *self, guint most_ticks)
{
  self->yielding = FALSE;
  for (guint i = 0; i < most_ticks && self->ready.head != NULL && !self->yielding; i++)
    {
      CfStrand *strand = self->ready.head->data;

      if (is_at_moment (strand))
        {
          gboolean observes = self->observer != NULL && !self->observed;
          self->observed = TRUE;
          if (observes && self->observer->should_pause (self, self->observer->data))
            return CF_RUN_PAUSED;
          self->moment++;
        }
      self->observed = FALSE;
      self->shown = self->execution;
      self->tick++;
      tick (strand);
    }

  if (self->ready.head != NULL)
    return CF_RUN_READY;
  return self->execution->status == CF_STATUS_RUNNING ? CF_RUN_WAITING : CF_RUN_FINISHED;
}

void
cf_run_observe (CfRun *self, const CfObserver *observer)
{
  self->observer = observer;
}

void
cf_run_set_world (CfRun *self, CfWorld *world)
{
  self->world = world;
}

guint64
cf_run_get_moment (const CfRun *self)
{
  return self->moment;
}

guint64
cf_run_get_tick (const CfRun *self)
{
  return self->tick;
}

CfStatus
cf_run_get_status (const CfRun *self)
{
  return self->execution->status;
}

const CfProgram *
cf_run_get_program (const CfRun *self)
{
  return self->shown->program;
}

CfRedactor *
cf_run_get_redactor (const CfRun *self)
{
  return self->redactor;
}

void
cf_run_stop_tracing (CfRun *run)
{
  g_clear_pointer (&run->execution->path, g_array_unref);
  g_clear_pointer (&run->execution->tries, g_array_unref);
}
