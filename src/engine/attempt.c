/* A task's attempts: its timeout, and whether and when to try again. */
#include "engine/machine.h"

#include "value/time.h"

#include <math.h>

#define MAX_WAITS_AS_TOLD 5

void
cf_attempt_start_timer (CfStrand *strand)
{
  gint64 timeout = strand->op->policy.timeout;

  strand->timed_out = FALSE;
  if (timeout > 0)
    strand->timer = cf_run_start_timer (strand->run, CF_WAIT_STRAND_TIMER, strand, timeout);
}

void
cf_attempt_start (CfStrand *strand)
{
  CfRequest request = { .settings = strand->settings };

  if (strand->op->type->joins_transactions)
    request.transactions = cf_transaction_join (strand);
  strand->attempt++;
  cf_attempt_start_timer (strand);
  cf_run_start_task (strand, request);
}

void
cf_attempt_time_out (CfStrand *strand)
{
  strand->timed_out = TRUE;
  if (strand->callee != NULL)
    cf_execution_interrupt (strand->callee, TRUE,
                            _ ("The step that called this workflow timed out."));
  else
    strand->run->world->cancel_task (strand->run->world, strand->task);
}

static CfValue
warn_of_unknown_outcome (const CfOp *op, CfValue message)
{
  g_autofree char *reason = cf_value_dup_text (message);
  g_autofree char *name = cf_value_dup_text (op->name);
  return cf_string_printf (_ ("%s The outcome of “%s” is unknown: it may have taken effect."),
                           reason, name);
}

static CfValue
describe_timeout (const CfOp *op, CfRetryAdvice advice)
{
  g_autofree char *name = cf_value_dup_text (op->name);
  g_autofree char *limit = cf_duration_print (op->policy.timeout);
  CfValue message = cf_string_printf (_ ("“%s” did not finish within %s."), name, limit);

  if (advice == CF_RETRY_MAY_HARM)
    cf_value_replace (&message, warn_of_unknown_outcome (op, message));
  return cf_error_describe (CF_LITERAL ("TimeoutException"), CF_LITERAL ("TIMEOUT"), message);
}

/* An echo is never reported, so there the warning becomes an error of its own. */
static void
end_interrupted (CfStrand *strand, CfOutcome outcome)
{
  CfCompletion *interruption = &strand->completion;

  if (outcome.kind == CF_OUTCOME_FAILED && outcome.advice == CF_RETRY_MAY_HARM)
    {
      CfValue message = cf_object_get (interruption->value, "message");
      cf_object_set (&interruption->value, "message",
                     warn_of_unknown_outcome (strand->op, message));
      if (interruption->echo)
        cf_list_append (&strand->execution->errors, cf_value_ref (interruption->value));
    }
  cf_value_unref (outcome.value);
  strand->state = CF_STRAND_LEAVE;
}

static gboolean
is_named (const char *const *names, CfValue fields)
{
  static const char *const keys[] = { "type", "errorCode", "statusCode" };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      g_autofree char *text = cf_value_dup_text (cf_object_get (fields, keys[i]));
      if (g_strv_contains (names, text))
        return TRUE;
    }
  return FALSE;
}

static gboolean
should_retry (const CfStrand *strand, const CfOutcome *outcome)
{
  const CfPolicy *policy = &strand->op->policy;

  if (strand->attempt >= policy->attempts)
    return FALSE;
  if (policy->on != NULL)
    return is_named ((const char *const *) policy->on, outcome->value);
  return outcome->advice == CF_RETRY_MAY_HELP || outcome->advice == CF_RETRY_AS_TOLD;
}

static void
back_off (CfStrand *strand, gint64 retry_after)
{
  const CfPolicy *policy = &strand->op->policy;
  CfWorld *world = strand->run->world;
  double chance = ldexp ((double) world->draw_random (world), -64);
  double delay = (double) policy->delay * pow (policy->factor, strand->attempt - 1);

  delay = fmin (delay * (1 + policy->jitter * (2 * chance - 1)), (double) policy->max_delay);
  cf_strand_sleep (strand, CF_STRAND_BACK_OFF, MAX ((gint64) delay, retry_after));
}

void
cf_attempt_end (CfStrand *strand, CfOutcome outcome)
{
  cf_run_cancel_timer (strand->run, &strand->timer);
  cf_strand_wake (strand);
  strand->execution->had_effect |= outcome.advice == CF_RETRY_MAY_HARM;

  if (strand->top->kind == CF_FRAME_SETTLE)
    {
      cf_transaction_end (strand, outcome);
      return;
    }
  if (strand->completion.way != CF_WAY_END)
    {
      end_interrupted (strand, outcome);
      return;
    }
  if (outcome.kind != CF_OUTCOME_FAILED && !cf_step_allow (strand, outcome.value))
    {
      cf_value_unref (outcome.value);
      return;
    }
  if (outcome.kind == CF_OUTCOME_PART)
    {
      cf_value_replace (&strand->part, outcome.value);
      strand->state = CF_STRAND_RESUME;
      return;
    }
  if (outcome.kind == CF_OUTCOME_DONE)
    {
      cf_step_finish (strand, outcome.value);
      return;
    }

  if (strand->timed_out)
    {
      cf_value_replace (&outcome.value, describe_timeout (strand->op, outcome.advice));
      outcome.advice = outcome.advice == CF_RETRY_MAY_HARM ? CF_RETRY_MAY_HARM : CF_RETRY_MAY_HELP;
    }
  if (outcome.advice == CF_RETRY_AS_TOLD && strand->waits_as_told++ < MAX_WAITS_AS_TOLD)
    {
      cf_value_unref (outcome.value);
      strand->attempt--;
      cf_strand_sleep (strand, CF_STRAND_BACK_OFF, outcome.retry_after);
      return;
    }
  if (!should_retry (strand, &outcome))
    {
      cf_strand_fail (strand, outcome.value, outcome.advice);
      return;
    }
  cf_value_unref (outcome.value);
  back_off (strand, outcome.retry_after);
}
