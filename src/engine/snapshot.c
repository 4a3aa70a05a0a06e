/* Each function here goes over one structure's fields in both directions, so that saving and
 * restoring cannot disagree. The snapshot is {version, fields, values}: a flat list of numbers,
 * and each distinct value once. */
#include "config.h"

#include "engine/machine.h"
#include "engine/snapshot.h"

typedef struct
{
  CfRun *run;
  gboolean restoring;
  CfValue fields;
  CfValue values;
  guint cursor;
  GHashTable *places;  /* saving: a value's data to its place in `values` */
  GHashTable *strands; /* restoring: by id */
  GError *error;
} Archive;

static void pass_strand (Archive *self, CfStrand *strand);

static gint64
pass_number (Archive *self, gint64 number)
{
  if (!self->restoring)
    cf_list_append (&self->fields, CF_NUMBER (number));
  else if (self->cursor < self->fields.length)
    number = (gint64) self->fields.items[self->cursor++].number;
  else
    number = 0;
  return number;
}

#define PASS(field) ((field) = (__typeof__ ((field) + 0)) pass_number (self, (gint64) (field)))

static gint64
place_value (Archive *self, CfValue value)
{
  guint place =
      value.counted ? GPOINTER_TO_UINT (g_hash_table_lookup (self->places, value.data)) : 0;

  if (value.type == CF_VALUE_UNDEFINED
      || (place > 0 && self->values.items[place - 1].length == value.length))
    return place;
  cf_list_append (&self->values, cf_value_ref (value));
  if (value.counted)
    g_hash_table_insert (self->places, value.data, GUINT_TO_POINTER (self->values.length));
  return self->values.length;
}

static void
pass_value (Archive *self, CfValue *value)
{
  gint64 place = pass_number (self, self->restoring ? 0 : place_value (self, *value));

  if (self->restoring)
    cf_value_replace (value, place > 0 && place <= self->values.length
                                 ? cf_value_ref (self->values.items[place - 1])
                                 : CF_UNDEFINED);
}

static void
pass_values (Archive *self, CfValue *values, guint count)
{
  for (guint i = 0; i < count; i++)
    pass_value (self, &values[i]);
}

static void
pass_outputs (Archive *self, CfOutputs outputs, guint count)
{
  for (guint slot = 0; slot < count; slot++)
    {
      CfValue output = self->restoring ? CF_UNDEFINED : cf_outputs_get (outputs, slot);
      pass_value (self, &output);
      if (self->restoring)
        cf_outputs_set (outputs, slot, output);
    }
}

/* JSON would make null of the settings that are undefined. */
static void
pass_settings (Archive *self, CfValue *settings)
{
  guint count = (guint) pass_number (self, settings->length);

  if (self->restoring)
    cf_value_replace (settings, cf_list_new (count));
  for (guint i = 0; i < count; i++)
    {
      CfValue setting = self->restoring ? CF_UNDEFINED : settings->items[i];
      pass_value (self, &setting);
      if (self->restoring)
        cf_list_append (settings, setting);
    }
}

static void
pass_op (Archive *self, const CfProgram *program, const CfOp **op)
{
  gint64 place = pass_number (self, *op != NULL ? (*op)->index + 1 : 0);
  *op = place > 0 && place <= program->n_ops ? &program->ops[place - 1] : NULL;
}

static void
pass_completion (Archive *self, CfCompletion *completion)
{
  PASS (completion->way);
  PASS (completion->depth);
  PASS (completion->timed_out);
  PASS (completion->by_handler);
  PASS (completion->fresh);
  PASS (completion->echo);
  PASS (completion->advice);
  pass_value (self, &completion->value);
  pass_value (self, &completion->blamed);
}

static void
pass_locals (Archive *self, CfLocal **link)
{
  for (; pass_number (self, *link != NULL); link = &(*link)->next)
    {
      if (*link == NULL)
        *link = g_new0 (CfLocal, 1);
      PASS ((*link)->slot);
      pass_value (self, &(*link)->value);
    }
}

static void
pass_fork (Archive *self, CfFork *fork, CfStrand *parent)
{
  GList *link = fork->strands.head;

  pass_value (self, &fork->items);
  pass_value (self, &fork->collected);
  pass_value (self, &fork->collected_items);
  PASS (fork->collect_setting);
  PASS (fork->next);
  PASS (fork->closed);
  pass_locals (self, &fork->handed);
  for (gint64 left = pass_number (self, fork->strands.length); left > 0; left--)
    {
      if (link == NULL)
        {
          link = &cf_strand_new (self->run, parent->execution, parent)->sibling_link;
          g_queue_push_tail_link (&fork->strands, link);
        }
      pass_strand (self, link->data);
      link = link->next;
    }
}

static void
pass_frame (Archive *self, CfStrand *strand, CfFrame *frame)
{
  PASS (frame->kind);
  pass_op (self, strand->execution->program, &frame->op);
  pass_locals (self, &frame->locals);
  pass_value (self, &frame->error);
  pass_value (self, &frame->prev);
  pass_value (self, &frame->caught);
  pass_completion (self, &frame->pending);
  pass_completion (self, &frame->deferred);
  PASS (frame->attempt);
  PASS (frame->catch_ran);
  PASS (frame->path);
  PASS (frame->timer);
  PASS (frame->moment);
  PASS (frame->transaction);
  PASS (frame->item);
}

static void
pass_tally (Archive *self, CfTally *tally)
{
  PASS (tally->visits);
  PASS (tally->failures);
  PASS (tally->handled);
  PASS (tally->interrupted);
  for (guint i = 0; i < CF_PATHS; i++)
    PASS (tally->paths[i]);
  pass_value (self, &tally->error);
}

/* Its elements are made of guints. */
static void
pass_trace (Archive *self, GArray **trace, guint element_size)
{
  if (!pass_number (self, *trace != NULL))
    return;
  if (*trace == NULL)
    *trace = g_array_new (FALSE, TRUE, element_size);
  g_array_set_size (*trace, (guint) pass_number (self, (*trace)->len));
  for (gsize i = 0; i < (gsize) (*trace)->len * element_size / sizeof (guint); i++)
    PASS (((guint *) (*trace)->data)[i]);
}

static void
pass_execution (Archive *self, CfExecution *execution)
{
  const CfProgram *program = execution->program;

  PASS (execution->depth);
  PASS (execution->had_effect);
  PASS (execution->advice);
  PASS (execution->status);
  PASS (execution->handler_ran);
  PASS (execution->interrupted);
  PASS (execution->abandoning);
  PASS (execution->cancels);
  PASS (execution->timeout);
  PASS (execution->timer);
  PASS (execution->steps);
  pass_value (self, &execution->id);
  pass_value (self, &execution->input);
  pass_value (self, &execution->result);
  pass_value (self, &execution->error);
  pass_value (self, &execution->errors);
  pass_values (self, execution->variables, program->variables.length);
  for (guint i = 0; i < program->variables.length; i++)
    PASS (execution->hidden[i]);
  for (guint i = 0; i < program->n_ops; i++)
    pass_tally (self, &execution->tallies[i]);
  for (guint i = 0; i < program->n_exits; i++)
    PASS (execution->taken[i]);
  pass_op (self, program, &execution->last_handled);
  pass_trace (self, &execution->path, sizeof (guint));
  pass_trace (self, &execution->tries, sizeof (CfTryEnd));
  pass_strand (self, execution->root);
}

static void
pass_callee (Archive *self, CfStrand *strand)
{
  if (self->restoring)
    {
      g_autofree char *path = cf_value_dup_text (cf_object_get (strand->part, "path"));
      CfProgram *program =
          cf_call_compile (strand, path, cf_object_get (strand->part, "xml"), &self->error);
      if (program != NULL)
        strand->callee =
            cf_execution_new_blank (self->run, program, (CfRunOptions){ 0 }, &self->error);
      if (strand->callee == NULL)
        {
          /* Every number that is left reads as 0, which ends each list. */
          self->cursor = self->fields.length;
          return;
        }
      strand->callee->caller = strand;
    }
  pass_execution (self, strand->callee);
}

static void
pass_strand (Archive *self, CfStrand *strand)
{
  const CfProgram *program = strand->execution->program;

  PASS (strand->id);
  PASS (strand->state);
  PASS (strand->visit);
  PASS (strand->wake_time);
  PASS (strand->attempt);
  PASS (strand->waits_as_told);
  PASS (strand->timed_out);
  PASS (strand->task);
  PASS (strand->timer);
  pass_op (self, program, &strand->op);
  pass_op (self, program, &strand->next);
  pass_value (self, &strand->prev);
  pass_value (self, &strand->part);
  pass_value (self, &strand->memo);
  pass_settings (self, &strand->settings);
  pass_outputs (self, strand->outputs, program->n_outputs);
  pass_completion (self, &strand->completion);
  g_hash_table_insert (self->strands, &strand->id, strand);

  for (gint64 above = pass_number (self, strand->top->depth - strand->base->depth);
       self->restoring && above > 0; above--)
    cf_strand_push (strand, CF_FRAME_BODY, NULL);
  for (CfFrame *frame = strand->top; frame != strand->base->parent; frame = frame->parent)
    pass_frame (self, strand, frame);
  if (self->restoring && strand->top->kind == CF_FRAME_FORK)
    strand->top->fork = g_new0 (CfFork, 1);
  if (strand->top->fork != NULL)
    pass_fork (self, strand->top->fork, strand);
  if (pass_number (self, strand->callee != NULL))
    pass_callee (self, strand);
}

static CfStrand *
pass_strand_name (Archive *self, const CfStrand *strand)
{
  gint64 id = pass_number (self, strand != NULL ? (gint64) strand->id : 0);
  return g_hash_table_lookup (self->strands, &id);
}

static void
pass_wait (Archive *self, CfWait *wait)
{
  PASS (wait->ticket);
  PASS (wait->kind);
  PASS (wait->duration);
  wait->strand = pass_strand_name (self, wait->strand);
  if (!self->restoring || wait->strand == NULL)
    return;

  for (wait->frame = wait->strand->top; wait->frame != NULL && wait->frame->timer != wait->ticket;)
    wait->frame = wait->frame->parent;
  g_hash_table_add (self->run->waits, g_memdup2 (wait, sizeof (CfWait)));
}

static void
pass_run (Archive *self)
{
  CfRun *run = self->run;
  g_autoptr (GHashTable) strands = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autoptr (GList) waits = g_hash_table_get_values (run->waits);
  g_auto (CfValue) secrets = cf_redactor_list (run->redactor);

  self->strands = strands;
  pass_value (self, &secrets);
  cf_redactor_add (run->redactor, secrets);
  pass_execution (self, run->execution);
  PASS (run->tick);
  PASS (run->moment);
  PASS (run->last_ticket);
  PASS (run->n_callees);

  const GList *link = run->ready.head;
  for (gint64 left = pass_number (self, run->ready.length); left > 0;
       left--, link = link != NULL ? link->next : NULL)
    cf_strand_wake (pass_strand_name (self, link != NULL ? link->data : NULL));
  link = waits;
  for (gint64 left = pass_number (self, g_list_length (waits)); left > 0;
       left--, link = link != NULL ? link->next : NULL)
    pass_wait (self, link != NULL ? link->data : &(CfWait){ 0 });
}

CfValue
cf_run_save (CfRun *run)
{
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL);
  Archive archive = { run, FALSE, cf_list_new (0), cf_list_new (0), .places = places };

  pass_run (&archive);
  return CF_OBJECT ({ CF_LITERAL ("version"), CF_LITERAL (CF_VERSION) },
                    { CF_LITERAL ("fields"), archive.fields },
                    { CF_LITERAL ("values"), archive.values });
}

CfRun *
cf_run_restore (CfValue snapshot, CfProgram *program, CfWorld *world, GError **error)
{
  Archive archive = { NULL, TRUE, cf_object_get (snapshot, "fields"),
                      cf_object_get (snapshot, "values") };
  if (!cf_string_is (cf_object_get (snapshot, "version"), CF_VERSION)
      || archive.fields.type != CF_VALUE_LIST || archive.values.type != CF_VALUE_LIST)
    {
      cf_run_refuse (
          error,
          _ ("The run was begun by another version of Catchflow, and needs that one to go on."));
      return NULL;
    }

  g_autoptr (CfRun) run = archive.run =
      cf_run_new_blank (program, (CfRunOptions){ 0 }, world, error);
  if (run == NULL)
    return NULL;
  pass_run (&archive);
  if (archive.error == NULL)
    return g_steal_pointer (&run);
  g_propagate_error (error, archive.error);
  return NULL;
}
