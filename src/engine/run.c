/* The loop that gives strands their turns, and the tickets that they wait on. */
#include "engine/machine.h"

CfRun *
cf_run_new (CfProgram *program, CfRunOptions options, CfWorld *world, GError **error)
{
  g_autoptr (CfRun) self = g_new0 (CfRun, 1);

  self->world = world;
  self->redactor = cf_redactor_new ();
  self->waits = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, g_free);
  self->execution = cf_execution_new (self, program, options, error);
  return self->execution != NULL ? g_steal_pointer (&self) : NULL;
}

void
cf_run_free (CfRun *self)
{
  g_clear_pointer (&self->execution, cf_execution_free);
  g_hash_table_unref (self->waits);
  g_clear_pointer (&self->callees, g_hash_table_unref);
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
begin_node (CfStrand *strand)
{
  CfExecution *execution = strand->execution;
  const CfOp *op = strand->next;

  strand->op = op;
  strand->state = CF_STRAND_RUN;
  execution->steps++;
  execution->tallies[op->index].visits++;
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

CfRunState
cf_run_advance (CfRun *self, guint most_ticks)
{
  self->yielding = FALSE;
  for (guint i = 0; i < most_ticks && self->ready.head != NULL && !self->yielding; i++)
    tick (self->ready.head->data);

  if (self->ready.head != NULL)
    return CF_RUN_READY;
  return self->execution->status == CF_STATUS_RUNNING ? CF_RUN_WAITING : CF_RUN_FINISHED;
}

static CfTicket
add_wait (CfRun *run, CfWaitKind kind, CfStrand *strand)
{
  CfWait *wait = g_new (CfWait, 1);

  *wait = (CfWait){ ++run->last_ticket, kind, strand, strand->top };
  g_hash_table_insert (run->waits, &wait->ticket, wait);
  return wait->ticket;
}

static CfWait
take_wait (CfRun *self, CfTicket ticket)
{
  CfWait wait = *(CfWait *) g_hash_table_lookup (self->waits, &ticket);

  g_hash_table_remove (self->waits, &ticket);
  return wait;
}

CfTicket
cf_run_start_timer (CfRun *run, CfWaitKind kind, CfStrand *strand, gint64 milliseconds)
{
  CfTicket ticket = add_wait (run, kind, strand);

  run->world->start_timer (run->world, ticket, milliseconds);
  return ticket;
}

void
cf_run_cancel_timer (CfRun *run, CfTicket *timer)
{
  if (*timer == 0)
    return;
  g_hash_table_remove (run->waits, timer);
  run->world->cancel_timer (run->world, *timer);
  *timer = 0;
}

void
cf_run_start_task (CfStrand *strand, CfRequest request)
{
  CfRun *run = strand->run;

  request.program = strand->execution->program;
  request.op = strand->op;
  request.depth = strand->execution->depth;
  strand->task = add_wait (run, CF_WAIT_TASK, strand);
  cf_strand_wait (strand, CF_STRAND_TASK);
  run->world->start_task (run->world, strand->task, &request);
}

void
cf_run_end_task (CfRun *self, CfTicket ticket, CfOutcome outcome)
{
  cf_attempt_end (take_wait (self, ticket).strand, outcome);
}

static void
end_strand_timer (CfStrand *strand)
{
  strand->timer = 0;
  if (strand->state == CF_STRAND_TASK || strand->state == CF_STRAND_CALL)
    cf_attempt_time_out (strand);
  else if (strand->state == CF_STRAND_BACK_OFF)
    cf_attempt_start (strand);
  else
    {
      cf_step_finish (strand, CF_UNDEFINED);
      cf_strand_wake (strand);
    }
}

void
cf_run_end_timer (CfRun *self, CfTicket ticket)
{
  CfWait wait = take_wait (self, ticket);

  if (wait.kind == CF_WAIT_STRAND_TIMER)
    end_strand_timer (wait.strand);
  else if (wait.kind == CF_WAIT_TRY_TIMER)
    cf_guard_time_out (wait.strand, wait.frame);
  else
    cf_execution_end_timer (wait.strand->execution);
}

void
cf_run_cancel (CfRun *self)
{
  cf_execution_cancel (self->execution);
}

CfStatus
cf_run_get_status (const CfRun *self)
{
  return self->execution->status;
}

const CfProgram *
cf_run_get_program (const CfRun *self)
{
  return self->execution->program;
}

CfRedactor *
cf_run_get_redactor (const CfRun *self)
{
  return self->redactor;
}
