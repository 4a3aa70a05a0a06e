#include "engine/machine.h"

#include "value/time.h"

/* A short secret may match anything, so the names that programs rely on are left as they are. */
static CfValue
hide_error (const CfRun *self, CfValue error)
{
  static const char *const names[] = { "nodeId", "nodeType", "timestamp", "cause", NULL };
  CfValue hidden = cf_object_new (error.length);

  for (const CfMember *field = error.members; field < error.members + error.length; field++)
    {
      g_autofree char *key = cf_value_dup_text (field->key);
      CfValue value = field->value;
      if (!g_strv_contains (names, key))
        value = cf_redactor_hide (self->redactor, value);
      else
        value = value.type == CF_VALUE_OBJECT ? hide_error (self, value) : cf_value_ref (value);
      cf_object_put (&hidden, cf_value_ref (field->key), value);
    }
  return hidden;
}

CfValue
cf_run_list_errors (const CfRun *self)
{
  const CfExecution *execution = self->shown;
  CfValue errors = cf_list_new (execution->errors.length + 1);

  if (execution->error.type == CF_VALUE_OBJECT)
    cf_list_append (&errors, hide_error (self, execution->error));
  for (guint i = 0; i < execution->errors.length; i++)
    cf_list_append (&errors, hide_error (self, execution->errors.items[i]));
  return errors;
}

static CfValue
count_handled (const CfExecution *execution)
{
  CfValue handled = cf_object_new (0);

  for (guint i = 0; i < execution->program->n_ops; i++)
    if (execution->tallies[i].handled > 0)
      cf_object_put (&handled, cf_value_ref (execution->program->ops[i].id),
                     CF_NUMBER (execution->tallies[i].handled));
  return handled;
}

static CfValue
list_path (const CfExecution *execution)
{
  CfValue path = cf_list_new (execution->path->len);

  for (guint i = 0; i < execution->path->len; i++)
    cf_list_append (
        &path,
        cf_value_ref (execution->program->ops[g_array_index (execution->path, guint, i)].id));
  return path;
}

static CfValue
list_tries (const CfExecution *execution)
{
  CfValue tries = cf_list_new (execution->tries->len);

  for (guint i = 0; i < execution->tries->len; i++)
    {
      const CfTryEnd *end = &g_array_index (execution->tries, CfTryEnd, i);
      cf_list_append (
          &tries,
          CF_OBJECT ({ CF_LITERAL ("node"), cf_value_ref (execution->program->ops[end->op].id) },
                     { CF_LITERAL ("executionPath"),
                       cf_string_new_static (cf_execution_path_get_name (end->path)) },
                     { CF_LITERAL ("attempts"), CF_NUMBER (end->attempts) }));
    }
  return tries;
}

static CfValue
copy_field (CfValue error, const char *key)
{
  return cf_value_ref (cf_value_or_null (cf_object_get (error, key)));
}

void
cf_error_name_failed_task (CfValue error, CfRegistry registry, CfValue *object)
{
  g_autofree char *type_name = cf_value_dup_text (cf_object_get (error, "nodeType"));
  const CfNodeType *type = cf_registry_find (registry, type_name);

  cf_object_set (object, "exceptionMessage", copy_field (error, "message"));
  cf_object_set (object, "failedTaskName", copy_field (error, "nodeName"));
  cf_object_set (object, "failedTaskId", copy_field (error, "nodeId"));
  cf_object_set (object, "failedTaskType",
                 type != NULL ? cf_string_new_static (type->title) : CF_NULL);
}

CfValue
cf_run_get_id (const CfRun *self)
{
  return self->execution->id;
}

CfValue
cf_run_get_error (const CfRun *self)
{
  return self->execution->error;
}

CfValue
cf_run_get_result (const CfRun *self)
{
  return cf_redactor_hide (self->redactor, cf_value_or_null (self->shown->result));
}

CfValue
cf_run_report (const CfRun *self)
{
  const CfExecution *execution = self->shown;
  CfValue errors = cf_run_list_errors (self);
  CfValue error = execution->error.type == CF_VALUE_OBJECT ? errors.items[0] : CF_NULL;
  CfValue report = CF_OBJECT (
      { CF_LITERAL ("status"), cf_string_new_static (cf_status_get_name (execution->status)) },
      { CF_LITERAL ("workflowId"), cf_value_ref (execution->program->id) },
      { CF_LITERAL ("executionId"), cf_value_ref (execution->id) },
      { CF_LITERAL ("steps"), CF_NUMBER (execution->steps) },
      { CF_LITERAL ("result"), cf_run_get_result (self) },
      { CF_LITERAL ("error"), cf_value_ref (error) }, { CF_LITERAL ("errors"), errors },
      { CF_LITERAL ("handled"), count_handled (execution) });

  cf_error_name_failed_task (error, execution->program->registry, &report);
  if (execution->path == NULL)
    return report;

  g_auto (CfValue) variables = cf_strand_list_variables (execution->root);
  cf_object_set (&report, "variables", cf_redactor_hide (self->redactor, variables));
  cf_object_set (&report, "path", list_path (execution));
  cf_object_set (&report, "tries", list_tries (execution));
  return report;
}

const CfTally *
cf_run_get_tally (const CfRun *self, const CfOp *op)
{
  return &self->shown->tallies[op->index];
}

gboolean
cf_run_took_exit (const CfRun *self, const CfExit *exit)
{
  return self->shown->taken[exit->index];
}

guint64
cf_run_count_steps (const CfRun *self)
{
  return self->shown->steps;
}

guint64
cf_run_count_outer_steps (const CfRun *self)
{
  return self->execution->steps;
}

const CfOp *
cf_run_get_last_handled (const CfRun *self)
{
  return self->shown->last_handled;
}

const CfOp *
cf_run_get_last_begun (const CfRun *self)
{
  return self->execution->root->op;
}

static void
add_busy (GPtrArray *busy, const CfStrand *strand, gboolean only_begun)
{
  if (strand->top->fork != NULL)
    for (GList *link = strand->top->fork->strands.head; link != NULL; link = link->next)
      add_busy (busy, link->data, only_begun);
  else if (!only_begun || strand->state != CF_STRAND_ENTER)
    g_ptr_array_add (busy, (gpointer) cf_step_get_position (strand).op);
}

static GPtrArray *
list_busy (const CfRun *self, gboolean only_begun)
{
  GPtrArray *busy = g_ptr_array_new ();

  if (self->shown->status == CF_STATUS_RUNNING)
    add_busy (busy, self->shown->root, only_begun);
  return busy;
}

GPtrArray *
cf_run_list_busy (const CfRun *self)
{
  return list_busy (self, FALSE);
}

GPtrArray *
cf_run_list_begun (const CfRun *self)
{
  return list_busy (self, TRUE);
}

/* Undefined if the field has not been evaluated. */
static CfValue
read_note (const CfRun *self, const CfField *field)
{
  CfValue note = field->setting != NULL ? self->shown->notes[field->note] : CF_UNDEFINED;

  if (note.type == CF_VALUE_UNDEFINED)
    return note;
  if (field->setting->kind != CF_SETTING_DURATION)
    return cf_redactor_hide (self->redactor, note);

  g_autofree char *duration = cf_duration_print ((gint64) note.number);
  return cf_string_new (duration, -1);
}

static CfValue
read_rows (const CfRun *self, const CfArgument *argument, gboolean is_list)
{
  g_auto (CfValue) rows = is_list ? cf_list_new (0) : cf_object_new (0);

  for (guint i = 0; i < argument->n_rows; i++)
    {
      CfValue note = read_note (self, &argument->rows[i].value);

      if (note.type == CF_VALUE_UNDEFINED)
        continue;
      if (is_list)
        cf_list_append (&rows, note);
      else
        cf_object_put (&rows, cf_value_ref (argument->rows[i].key), note);
    }
  return rows.length > 0 ? cf_value_steal (&rows) : CF_UNDEFINED;
}

static CfValue
list_settings (const CfRun *self, const CfOp *op)
{
  CfValue settings = cf_object_new (0);

  for (guint i = 0; i < cf_node_type_count_settings (op->type); i++)
    {
      const CfSetting *setting = &op->type->settings[i];
      const CfArgument *argument = &op->arguments[i];
      CfValue value = argument->n_rows > 0
                          ? read_rows (self, argument, setting->rows == CF_ROWS_LIST)
                          : read_note (self, &argument->field);

      if (value.type != CF_VALUE_UNDEFINED)
        cf_object_put (&settings, cf_string_new_static (setting->name), value);
    }
  return settings;
}

CfValue
cf_run_inspect (const CfRun *self, const CfOp *op)
{
  const CfTally *tally = cf_run_get_tally (self, op);
  CfValue visit = CF_OBJECT ({ CF_LITERAL ("settings"), list_settings (self, op) });

  if (tally->output.type != CF_VALUE_UNDEFINED)
    cf_object_set (&visit, "output", cf_redactor_hide (self->redactor, tally->output));
  if (tally->error.type != CF_VALUE_UNDEFINED)
    cf_object_set (&visit, "error", hide_error (self, tally->error));
  return visit;
}
