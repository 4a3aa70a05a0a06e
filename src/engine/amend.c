/* What a person may change in a paused run: a variable, the settings, and a failure's fate. */
#include "engine/machine.h"

#include "model/file/file.h"

gboolean
cf_strand_can_try_again (const CfStrand *self)
{
  return self->state == CF_STRAND_ROUTE && self->completion.fresh;
}

gboolean
cf_amend_decide (CfRun *run, CfEventKind kind, CfValue output, GError **error)
{
  CfStrand *strand = cf_run_get_current (run);

  if (!cf_strand_can_try_again (strand))
    return cf_run_refuse (error, _ ("No step has just failed."));
  if (kind == CF_EVENT_SUPPLY && (strand->op->onward == NULL || strand->op->inward != NULL))
    return cf_run_refuse (error, _ ("This step has no output to supply."));
  strand->decided = TRUE;
  cf_value_replace (&strand->supplied, kind == CF_EVENT_SUPPLY
                                           ? cf_value_ref (cf_value_or_null (output))
                                           : CF_UNDEFINED);
  return TRUE;
}

/* The failure still counts, as one that the person handled. */
void
cf_amend_follow_decision (CfStrand *strand)
{
  CfValue output = cf_value_steal (&strand->supplied);

  cf_completion_handle (strand->execution, cf_completion_take (&strand->completion));
  strand->execution->tallies[strand->op->index].error_is_past = TRUE;
  if (output.type != CF_VALUE_UNDEFINED)
    cf_step_finish (strand, output);
  else
    strand->state = CF_STRAND_RUN;
}

gboolean
cf_amend_set_variable (CfRun *run, CfValue change, GError **error)
{
  CfStrand *strand = cf_run_get_current (run);
  CfValue slot =
      cf_object_lookup (strand->execution->program->variables, cf_object_get (change, "name"));

  if (slot.type != CF_VALUE_NUMBER)
    return cf_run_refuse (error, _ ("The workflow uses no variable of that name."));
  cf_value_replace (cf_strand_locate_visible (strand, (guint) slot.number),
                    cf_value_ref (cf_value_or_null (cf_object_get (change, "value"))));
  return TRUE;
}

static gboolean
has_same_wires (const CfOp *old, const CfOp *new)
{
  if (old->type != new->type || !cf_value_equal (old->id, new->id) || old->n_exits != new->n_exits
      || old->output != new->output)
    return FALSE;
  for (guint i = 0; i < old->n_exits; i++)
    {
      const CfOp *from = old->exits[i].to;
      const CfOp *to = new->exits[i].to;
      if (from == NULL || to == NULL ? from != to : from->index != to->index)
        return FALSE;
    }
  return TRUE;
}

static gboolean
has_same_shape (const CfProgram *old, const CfProgram *new)
{
  for (guint i = 0; i < old->n_ops && old->n_ops == new->n_ops; i++)
    if (!has_same_wires (&old->ops[i], &new->ops[i]))
      return FALSE;
  return old->n_ops == new->n_ops;
}

static void
move_op (const CfOp **op, const CfProgram *program)
{
  if (*op != NULL)
    *op = &program->ops[(*op)->index];
}

static gboolean
move_strand (CfStrand *strand, gpointer data)
{
  const CfExecution *execution = data;
  if (strand->execution != execution)
    return FALSE;

  move_op (&strand->op, execution->program);
  move_op (&strand->next, execution->program);
  for (CfFrame *frame = strand->top; frame != strand->base->parent; frame = frame->parent)
    move_op (&frame->op, execution->program);
  return FALSE;
}

static CfValue *
move_notes (CfValue *old_notes, const CfProgram *old, const CfProgram *new)
{
  CfValue *notes = old_notes != NULL ? g_new0 (CfValue, new->n_notes + 1) : NULL;

  for (guint i = 0; notes != NULL && i < old->n_ops; i++)
    {
      guint count = old->ops[i].end_note - old->ops[i].first_note;
      for (guint k = 0; k < count && count == new->ops[i].end_note - new->ops[i].first_note; k++)
        notes[new->ops[i].first_note + k] = cf_value_steal (&old_notes[old->ops[i].first_note + k]);
    }
  cf_values_free (old_notes, old->n_notes);
  return notes;
}

static void
move_execution (CfExecution *self, CfProgram *program, CfValue *secrets)
{
  const CfProgram *old = self->program;
  CfValue *variables = g_new0 (CfValue, program->variables.length);
  gboolean *hidden = cf_program_mark_exception_variables (program);

  for (guint slot = 0; slot < old->variables.length; slot++)
    {
      variables[slot] = cf_value_steal (&self->variables[slot]);
      hidden[slot] |= self->hidden[slot];
    }
  g_free (self->variables);
  g_free (self->hidden);
  cf_values_free (self->secrets, old->secrets.length);
  self->variables = variables;
  self->hidden = hidden;
  self->secrets = secrets;
  self->notes = move_notes (self->notes, old, program);

  /* Tasks in flight still point into the old program. */
  g_ptr_array_add (self->root->run->retired, self->program);
  self->program = cf_program_ref (program);
  move_op (&self->last_handled, program);
  cf_strand_walk (self->root, move_strand, self);
}

gboolean
cf_amend_settings (CfRun *run, CfValue xml, GError **error)
{
  const CfProgram *old = run->execution->program;
  if (xml.type != CF_VALUE_STRING)
    return cf_run_refuse (error, _ ("A workflow is required."));

  g_autoptr (CfWorkflow) workflow =
      cf_workflow_parse (xml.chars, xml.length, old->path, old->registry, error);
  g_autoptr (CfProgram) program =
      workflow != NULL ? cf_program_new_like (workflow, old, error) : NULL;
  if (program == NULL)
    return FALSE;
  if (!has_same_shape (old, program))
    return cf_run_refuse (
        error,
        _ ("Nodes or wires have changed. A run in progress can take changes to settings only."));

  CfValue *secrets = cf_run_read_secrets (run, program, error);
  if (secrets != NULL)
    move_execution (run->execution, program, secrets);
  return secrets != NULL;
}
