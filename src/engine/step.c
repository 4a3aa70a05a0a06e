#include "engine/machine.h"

#include "value/weight.h"

/* Takes the outcome in parts, as building one slows the many steps that nobody observes. */
static void
tell_observer (CfStrand *strand, CfOutcomeKind kind, CfValue value, CfRetryAdvice advice)
{
  const CfObserver *observer = strand->run->observer;

  if (observer != NULL && observer->task_ended != NULL && cf_node_type_is_task (strand->op->type))
    observer->task_ended (strand, strand->visit, (CfOutcome){ kind, value, advice },
                          observer->data);
}

void
cf_strand_fail (CfStrand *self, CfValue fields, CfRetryAdvice advice)
{
  tell_observer (self, CF_OUTCOME_FAILED, fields, advice);
  cf_strand_set_output (self, CF_UNDEFINED);
  cf_strand_come_out (self, self->op, cf_completion_raise (self, CF_WAY_ERROR, fields));
  self->completion.advice = advice;
}

void
cf_step_fail (CfStep *step, CfValue type, CfValue code, CfValue message)
{
  cf_strand_fail (step, cf_error_describe (type, code, message), CF_RETRY_MAY_HELP);
}

void
cf_step_reject (CfStep *step, CfExprError fault, CfValue message)
{
  CfValue type = CF_LITERAL ("ExpressionException");

  if (fault == CF_EXPR_ERROR_KEY_NOT_FOUND)
    type = CF_LITERAL ("KeyNotFoundException");
  else if (fault == CF_EXPR_ERROR_ARGUMENT_NULL)
    type = CF_LITERAL ("ArgumentNullException");
  cf_strand_fail (step, cf_error_describe (type, CF_LITERAL ("EXPRESSION_FAILED"), message),
                  CF_RETRY_CANNOT_HELP);
}

gboolean
cf_step_allow (CfStep *step, CfValue value)
{
  if (cf_value_fits (value))
    return TRUE;

  g_autofree char *excess = cf_value_describe_excess (value);
  cf_step_reject (step, CF_EXPR_ERROR_FAILED,
                  cf_string_printf (_ ("The result cannot be kept: %s."), excess));
  return FALSE;
}

/* An interrupted step keeps its state, so it is run again unless the interruption ends it. */
static gboolean
give_up (CfStep *step, const CfSetting *setting, GError *error)
{
  if (error->code == CF_EXPR_ERROR_INTERRUPTED)
    step->run->yielding = TRUE;
  else
    cf_step_reject (step, error->code,
                    cf_string_printf ("%s: %s", _ (setting->title), error->message));
  g_error_free (error);
  return FALSE;
}

gboolean
cf_step_evaluate_field (CfStep *step, const CfField *field, CfValue *value)
{
  const CfSetting *setting = field->setting;
  GError *error = NULL;

  *value = cf_value_ref (field->constant);
  if (field->template != NULL
      && (!cf_template_evaluate (field->template, &step->environment, value, &error)
          || (setting->kind >= CF_SETTING_BOOLEAN && !cf_setting_convert (setting, value, &error))))
    {
      cf_value_clear (value);
      return give_up (step, setting, error);
    }

  if (setting->secret)
    cf_step_keep_secret (step, *value);
  else if (setting->kind == CF_SETTING_URL || setting->kind == CF_SETTING_DATABASE)
    cf_redactor_add_url_password (step->run->redactor, *value);
  if (setting->kind == CF_SETTING_DATABASE)
    cf_redactor_add_option_passwords (step->run->redactor, *value);
  if (step->execution->notes != NULL)
    cf_value_replace (&step->execution->notes[field->note], cf_value_ref (*value));
  return TRUE;
}

gboolean
cf_step_evaluate (CfStep *step, guint setting, CfValue *value)
{
  return cf_step_evaluate_field (step, &step->op->arguments[setting].field, value);
}

gboolean
cf_step_evaluate_over (CfStep *step, const CfField *field, CfValue *place, CfValue *value)
{
  step->environment.replaced = place;
  gboolean evaluated = cf_step_evaluate_field (step, field, value);
  step->environment.replaced = NULL;
  return evaluated;
}

gboolean
cf_step_evaluate_items (CfStep *step, guint setting, CfValue *value, gboolean *is_count)
{
  const CfTemplate *template = step->op->arguments[setting].field.template;

  /* A debugger shows the list itself. */
  *is_count = step->execution->notes == NULL && template != NULL && cf_template_is_range (template);
  step->environment.gives_count = *is_count;
  gboolean evaluated = cf_step_evaluate (step, setting, value);
  step->environment.gives_count = FALSE;
  return evaluated;
}

gboolean
cf_step_evaluate_text (CfStep *step, guint setting, CfValue *text)
{
  const CfField *field = &step->op->arguments[setting].field;
  GError *error = NULL;

  if (!cf_step_evaluate_field (step, field, text))
    return FALSE;
  if (field->template != NULL && cf_value_is_container (*text))
    return cf_template_show (field->template, &step->environment, text, &error)
           || give_up (step, field->setting, error);
  cf_value_replace (text, cf_value_to_string (*text));
  return TRUE;
}

gboolean
cf_step_evaluate_condition (CfStep *step, const CfRow *row, CfValue *value)
{
  GError *error = NULL;

  return cf_template_evaluate (row->condition, &step->environment, value, &error)
         || give_up (step, row->value.setting, error);
}

const CfArgument *
cf_step_get_argument (CfStep *step, guint setting)
{
  return &step->op->arguments[setting];
}

const CfProgram *
cf_step_get_program (CfStep *step)
{
  return step->execution->program;
}

void
cf_step_keep_secret (CfStep *step, CfValue secret)
{
  cf_redactor_add (step->run->redactor, secret);
}

void
cf_step_log (CfStep *step, const char *level, CfValue message)
{
  CfRun *run = step->run;
  g_auto (CfValue) hidden = cf_redactor_hide (run->redactor, message);
  g_autofree char *text = cf_value_dup_text (hidden);
  g_autofree char *name = cf_value_dup_text (step->op->name);

  run->world->log (run->world, level, name, text, run->moment - 1);
}

void
cf_step_finish (CfStep *step, CfValue output)
{
  tell_observer (step, CF_OUTCOME_DONE, output, CF_RETRY_MAY_HELP);
  if (output.type != CF_VALUE_UNDEFINED)
    cf_strand_set_output (step, output);
  cf_strand_follow (step, step->op->onward);
}

void
cf_step_take_exit (CfStep *step, const char *exit)
{
  cf_strand_follow (step, cf_op_find_exit (step->op, exit));
}

void
cf_step_sleep (CfStep *step, gint64 milliseconds)
{
  cf_strand_sleep (step, CF_STRAND_SLEEP, milliseconds);
}

/* A task may take a list or an object as it is, or print it. So that must be within the limit. */
static gboolean
evaluate_for_task (CfStep *step, const CfField *field, CfValue *value)
{
  const CfSetting *setting = field->setting;
  GError *error = NULL;

  if (!cf_step_evaluate_field (step, field, value))
    return FALSE;
  if (!cf_value_is_container (*value) || field->template == NULL || setting->bulky
      || (setting->kind != CF_SETTING_TEXT && setting->kind != CF_SETTING_HEADER))
    return TRUE;

  g_auto (CfValue) text = cf_value_ref (*value);
  if (cf_template_show (field->template, &step->environment, &text, &error))
    return TRUE;
  cf_value_clear (value);
  return give_up (step, setting, error);
}

static gboolean
evaluate_rows (CfStep *step, const CfArgument *argument, CfValue *rows)
{
  *rows = cf_list_new (argument->n_rows);
  for (guint i = 0; i < argument->n_rows; i++)
    {
      CfValue value;
      if (!evaluate_for_task (step, &argument->rows[i].value, &value))
        return FALSE;

      CfValue pair = cf_list_new (2);
      cf_list_append (&pair, cf_value_ref (argument->rows[i].key));
      cf_list_append (&pair, cf_value_or_null (value));
      cf_list_append (rows, pair);
    }
  return TRUE;
}

/* A setting that is given is never undefined, so a task can tell it from one that is not. */
static gboolean
evaluate_argument (CfStep *step, const CfSetting *setting, const CfArgument *argument,
                   CfValue *value)
{
  if (setting->rows != CF_ROWS_NONE)
    return evaluate_rows (step, argument, value);
  if (setting->deferred)
    {
      *value = argument->field.template != NULL ? CF_NULL : CF_UNDEFINED;
      return TRUE;
    }
  if (!evaluate_for_task (step, &argument->field, value))
    return FALSE;
  if (argument->field.template != NULL)
    *value = cf_value_or_null (*value);
  if (!setting->required || !cf_value_is_nullish (*value))
    return TRUE;
  cf_step_reject (step, CF_EXPR_ERROR_ARGUMENT_NULL,
                  cf_string_printf (_ ("%s: a value is required, but its expression gave none."),
                                    _ (setting->title)));
  return FALSE;
}

void
cf_step_run_task (CfStep *step)
{
  const CfOp *op = step->op;
  guint count = cf_node_type_count_settings (op->type);
  g_auto (CfValue) settings = cf_list_new (count);

  for (guint i = 0; i < count; i++)
    {
      g_auto (CfValue) value = CF_UNDEFINED;
      if (!evaluate_argument (step, &op->type->settings[i], &op->arguments[i], &value))
        return;
      cf_list_append (&settings, cf_value_steal (&value));
    }
  cf_value_clear (&step->memo);
  cf_step_repeat_task (step, cf_value_steal (&settings));
}

void
cf_step_repeat_task (CfStep *step, CfValue settings)
{
  cf_value_replace (&step->settings, settings);
  step->attempt = step->waits_as_told = 0;
  cf_attempt_start (step);
}

CfValue
cf_step_get_part (CfStep *step)
{
  return step->part;
}

CfValue
cf_step_get_settings (CfStep *step)
{
  return step->settings;
}

CfValue *
cf_step_get_memo (CfStep *step)
{
  return &step->memo;
}

void
cf_step_break (CfStep *step)
{
  cf_strand_leave (step, CF_COMPLETION (CF_WAY_BREAK));
}

void
cf_step_continue (CfStep *step)
{
  cf_strand_leave (step, CF_COMPLETION (CF_WAY_CONTINUE));
}

void
cf_step_stop (CfStep *step, CfValue result)
{
  cf_strand_leave (step, (CfCompletion){ CF_WAY_STOP_WORKFLOW, .value = result });
}
