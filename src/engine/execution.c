/* One workflow from its Start to its status, with its cancel and its clocks. */
#include "engine/machine.h"

#include "value/time.h"

CfValue *
cf_run_read_secrets (CfRun *run, const CfProgram *program, GError **error)
{
  guint count = program->secrets.length;
  CfValue *secrets = g_new0 (CfValue, count + 1);

  if (count > 0 && !run->world->read_secrets (run->world, program, secrets, error))
    {
      cf_values_free (secrets, count);
      return NULL;
    }
  for (guint slot = 0; slot < count; slot++)
    cf_redactor_add (run->redactor, secrets[slot]);
  return secrets;
}

CfValue
cf_run_draw_id (CfRun *run)
{
  return cf_string_printf ("exec_%016" G_GINT64_MODIFIER "x", run->world->draw_random (run->world));
}

gboolean *
cf_program_mark_exception_variables (const CfProgram *program)
{
  gboolean *hidden = g_new0 (gboolean, program->variables.length);

  for (guint i = 0; i < CF_EXCEPTION_VARIABLES; i++)
    {
      hidden[i] = TRUE;
      for (guint k = 0; k < program->n_ops; k++)
        hidden[program->ops[k].exception_variables[i]] = TRUE;
    }
  return hidden;
}

CfExecution *
cf_execution_new_blank (CfRun *run, CfProgram *program, CfRunOptions options, GError **error)
{
  CfExecution *self = g_new (CfExecution, 1);

  *self = (CfExecution){
    .program = cf_program_ref (program),
    .input =
        options.input.type != CF_VALUE_UNDEFINED ? cf_value_ref (options.input) : cf_object_new (0),
    .variables = g_new0 (CfValue, program->variables.length),
    .secrets = cf_run_read_secrets (run, program, error),
    .hidden = cf_program_mark_exception_variables (program),
    .errors = cf_list_new (0),
    .timeout = options.timeout != 0 ? options.timeout : program->timeout,
    .tallies = g_new0 (CfTally, program->n_ops),
    .taken = g_new0 (gboolean, program->n_exits),
    .notes = options.inspect ? g_new0 (CfValue, program->n_notes + 1) : NULL,
    .path = options.trace ? g_array_new (FALSE, FALSE, sizeof (guint)) : NULL,
    .tries = options.trace ? g_array_new (FALSE, FALSE, sizeof (CfTryEnd)) : NULL,
  };
  self->root = cf_strand_new (run, self, NULL);
  if (self->secrets == NULL)
    {
      cf_execution_free (self);
      return NULL;
    }

  return self;
}

void
cf_execution_begin (CfExecution *self)
{
  CfRun *run = self->root->run;

  self->id = cf_run_draw_id (run);
  self->root->prev = cf_value_ref (self->input);
  self->root->next = self->program->start;
  cf_strand_wake_now (self->root);
  if (self->timeout > 0)
    self->timer = cf_run_start_timer (run, CF_WAIT_EXECUTION_TIMER, self->root, self->timeout);
}

void
cf_execution_free (CfExecution *self)
{
  const CfProgram *program = self->program;

  cf_strand_free (self->root);
  for (guint i = 0; i < program->n_ops; i++)
    {
      cf_value_unref (self->tallies[i].error);
      cf_value_unref (self->tallies[i].output);
    }
  cf_values_free (self->variables, program->variables.length);
  cf_values_free (self->secrets, program->secrets.length);
  cf_values_free (self->notes, program->n_notes);
  cf_value_unref (self->id);
  cf_value_unref (self->input);
  cf_value_unref (self->result);
  cf_value_unref (self->error);
  cf_value_unref (self->errors);
  g_free (self->hidden);
  g_free (self->tallies);
  g_free (self->taken);
  g_clear_pointer (&self->path, g_array_unref);
  g_clear_pointer (&self->tries, g_array_unref);
  cf_program_unref (self->program);
  g_free (self);
}

static void
start_cleanup_clock (CfExecution *self)
{
  CfRun *run = self->root->run;

  cf_run_cancel_timer (run, &self->timer);
  if (self->program->cleanup_timeout > 0)
    self->timer = cf_run_start_timer (run, CF_WAIT_EXECUTION_TIMER, self->root,
                                      self->program->cleanup_timeout);
}

void
cf_execution_interrupt (CfExecution *self, gboolean timed_out, const char *reason)
{
  if (self->interrupted || self->status != CF_STATUS_RUNNING)
    return;
  self->interrupted = TRUE;
  start_cleanup_clock (self);
  cf_strand_interrupt (self->root, (CfInterruption){ CF_WAY_CANCEL, timed_out, .reason = reason });
}

void
cf_execution_abandon (CfExecution *self)
{
  if (self->status != CF_STATUS_RUNNING)
    return;
  cf_execution_interrupt (self, FALSE, _ ("The run was cancelled."));
  self->abandoning = TRUE;
  cf_run_cancel_timer (self->root->run, &self->timer);
  cf_strand_interrupt (self->root, (CfInterruption){ CF_WAY_CANCEL, .echo = TRUE,
                                                     .reason = _ ("The clean-up was abandoned.") });
}

void
cf_execution_cancel (CfExecution *self)
{
  if (++self->cancels > 1)
    cf_execution_abandon (self);
  else
    cf_execution_interrupt (self, FALSE, _ ("The run was cancelled."));
}

void
cf_execution_end_timer (CfExecution *self)
{
  self->timer = 0;
  if (self->interrupted)
    {
      cf_execution_abandon (self);
      return;
    }

  g_autofree char *limit = cf_duration_print (self->timeout);
  g_autofree char *reason = g_strdup_printf (_ ("The run did not finish within %s."), limit);
  cf_execution_interrupt (self, TRUE, reason);
}

static CfStatus
find_status (const CfCompletion *completion)
{
  if (completion->way < CF_WAY_ERROR)
    return CF_STATUS_SUCCEEDED;
  if (completion->way < CF_WAY_CANCEL)
    return CF_STATUS_FAILED;
  return completion->timed_out ? CF_STATUS_TIMED_OUT : CF_STATUS_CANCELLED;
}

/* By a person, or by a workflow that called this one: then not even an alert is waited for. */
static gboolean
is_given_up (const CfExecution *self)
{
  return self->cancels > 1 || (self->caller != NULL && self->caller->execution->abandoning);
}

void
cf_execution_leave (CfStrand *strand, CfCompletion completion)
{
  CfExecution *self = strand->execution;
  const CfExit *last_resort = self->program->start->exception;
  CfStatus status = find_status (&completion);

  if ((status == CF_STATUS_FAILED || status == CF_STATUS_TIMED_OUT) && last_resort->to != NULL
      && !self->handler_ran && !is_given_up (self))
    {
      /* A clean-up that hung is the failure most in need of an alert, so that gets its own time. */
      if (self->abandoning)
        start_cleanup_clock (self);
      self->abandoning = FALSE;
      cf_strand_enter_handler (strand, last_resort, completion);
      return;
    }

  self->status = status;
  self->advice = completion.advice;
  self->result =
      cf_value_ref (completion.way == CF_WAY_STOP_WORKFLOW ? completion.value : strand->prev);
  if (status != CF_STATUS_SUCCEEDED)
    self->error = cf_value_ref (completion.value);
  cf_completion_clear (&completion);
  cf_run_cancel_timer (strand->run, &self->timer);
  cf_strand_wait (strand, CF_STRAND_JOIN);
  if (self->caller != NULL)
    cf_strand_wake_now (self->caller);
}
