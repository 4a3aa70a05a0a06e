/* What a run waits for, and the events that end those waits. */
#include "engine/machine.h"

static CfTicket
add_wait (CfRun *run, CfWaitKind kind, CfStrand *strand, gint64 duration)
{
  CfWait *wait = g_new (CfWait, 1);

  *wait = (CfWait){ ++run->last_ticket, kind, strand, strand->top, duration };
  g_hash_table_insert (run->waits, &wait->ticket, wait);
  return wait->ticket;
}

CfTicket
cf_run_start_timer (CfRun *run, CfWaitKind kind, CfStrand *strand, gint64 milliseconds)
{
  CfTicket ticket = add_wait (run, kind, strand, milliseconds);

  run->world->start_timer (run->world, ticket, milliseconds);
  return ticket;
}

void
cf_strand_sleep (CfStrand *self, CfStrandState state, gint64 milliseconds)
{
  self->wake_time = self->run->world->read_clock (self->run->world) + milliseconds;
  self->timer = cf_run_start_timer (self->run, CF_WAIT_STRAND_TIMER, self, milliseconds);
  cf_strand_wait (self, state);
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
  request.visit = strand->visit;
  request.attempt = strand->attempt;
  strand->task = add_wait (run, CF_WAIT_TASK, strand, 0);
  cf_strand_wait (strand, CF_STRAND_TASK);
  run->world->start_task (run->world, strand->task, &request);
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

gboolean
cf_run_refuse (GError **error, const char *reason)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, reason);
  return FALSE;
}

static gboolean
end_wait (CfRun *self, const CfEvent *event, GError **error)
{
  const CfWait *found = g_hash_table_lookup (self->waits, &event->ticket);
  if (found == NULL || (found->kind == CF_WAIT_TASK) != (event->kind == CF_EVENT_TASK)
      || (event->outcome.kind == CF_OUTCOME_PART && found->strand->op->type->resume == NULL)
      || (event->outcome.kind == CF_OUTCOME_FAILED && event->outcome.value.type != CF_VALUE_OBJECT))
    return cf_run_refuse (error, _ ("The run is not waiting for that."));

  CfWait wait = *found;
  g_hash_table_remove (self->waits, &wait.ticket);
  if (wait.kind == CF_WAIT_TASK)
    {
      cf_value_ref (event->outcome.value);
      cf_attempt_end (wait.strand, event->outcome);
    }
  else if (wait.kind == CF_WAIT_STRAND_TIMER)
    end_strand_timer (wait.strand);
  else if (wait.kind == CF_WAIT_TRY_TIMER)
    cf_guard_time_out (wait.strand, wait.frame);
  else
    cf_execution_end_timer (wait.strand->execution);
  return TRUE;
}

gboolean
cf_run_deliver (CfRun *self, CfEvent event, GError **error)
{
  g_auto (CfValue) value = event.outcome.value;

  if (self->world->hear != NULL)
    self->world->hear (self->world, &event);
  switch (event.kind)
    {
    case CF_EVENT_CANCEL:
      cf_execution_cancel (self->execution);
      return TRUE;
    case CF_EVENT_SET_VARIABLE:
      return cf_amend_set_variable (self, value, error);
    case CF_EVENT_AMEND:
      return cf_amend_settings (self, value, error);
    case CF_EVENT_TRY_AGAIN:
    case CF_EVENT_SUPPLY:
      return cf_amend_decide (self, event.kind, value, error);
    case CF_EVENT_REVIVE:
      cf_run_revive (self, value);
      return TRUE;
    default:
      return end_wait (self, &event, error);
    }
}
