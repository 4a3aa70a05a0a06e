/* A whole run copied, for a checkpoint. Values never change, so the copy shares them all. */
#include "engine/machine.h"

typedef struct
{
  CfRun *run;
  GHashTable *copies; /* of strands and frames */
} Copier;

static CfStrand *copy_strand (Copier *self, const CfStrand *old, CfExecution *execution,
                              CfStrand *parent);

static CfValue *
copy_values (const CfValue *old, guint count)
{
  CfValue *values = old != NULL ? g_new0 (CfValue, count + 1) : NULL;

  for (guint i = 0; old != NULL && i < count; i++)
    values[i] = cf_value_ref (old[i]);
  return values;
}

static void
hold_completion (const CfCompletion *completion)
{
  cf_value_ref (completion->value);
  cf_value_ref (completion->blamed);
}

static CfLocal *
copy_locals (const CfLocal *old)
{
  CfLocal *first = NULL;

  for (CfLocal **link = &first; old != NULL; old = old->next, link = &(*link)->next)
    *link = g_memdup2 (&(CfLocal){ NULL, old->slot, cf_value_ref (old->value) }, sizeof (CfLocal));
  return first;
}

static CfFrame *
copy_frames (Copier *self, const CfFrame *old)
{
  CfFrame *frame = old != NULL ? g_hash_table_lookup (self->copies, old) : NULL;
  if (old == NULL || frame != NULL)
    return frame;

  frame = g_memdup2 (old, sizeof (CfFrame));
  g_hash_table_insert (self->copies, (gpointer) old, frame);
  frame->parent = copy_frames (self, old->parent);
  frame->locals = copy_locals (old->locals);
  frame->locals_by_slot = NULL;
  cf_value_ref (frame->error);
  cf_value_ref (frame->prev);
  cf_value_ref (frame->caught);
  hold_completion (&frame->pending);
  hold_completion (&frame->deferred);
  return frame;
}

static CfFork *
copy_fork (Copier *self, const CfFork *old, CfStrand *parent)
{
  CfFork *fork = g_memdup2 (old, sizeof (CfFork));

  cf_value_ref (fork->items);
  cf_value_ref (fork->collected);
  cf_value_ref (fork->collected_items);
  fork->handed = copy_locals (old->handed);
  g_queue_init (&fork->strands);
  for (const GList *link = old->strands.head; link != NULL; link = link->next)
    g_queue_push_tail_link (
        &fork->strands, &copy_strand (self, link->data, parent->execution, parent)->sibling_link);
  return fork;
}

static CfExecution *
copy_execution (Copier *self, const CfExecution *old, CfStrand *caller)
{
  CfExecution *execution = g_memdup2 (old, sizeof (CfExecution));
  const CfProgram *program = cf_program_ref (old->program);

  execution->caller = caller;
  execution->variables = copy_values (old->variables, program->variables.length);
  execution->secrets = copy_values (old->secrets, program->secrets.length);
  execution->notes = copy_values (old->notes, program->n_notes);
  execution->hidden = g_memdup2 (old->hidden, program->variables.length * sizeof (gboolean));
  execution->taken = g_memdup2 (old->taken, program->n_exits * sizeof (gboolean));
  execution->tallies = g_memdup2 (old->tallies, program->n_ops * sizeof (CfTally));
  execution->path = NULL;
  execution->tries = NULL;
  for (guint i = 0; i < program->n_ops; i++)
    {
      cf_value_ref (old->tallies[i].error);
      cf_value_ref (old->tallies[i].output);
    }
  cf_value_ref (old->id);
  cf_value_ref (old->input);
  cf_value_ref (old->result);
  cf_value_ref (old->error);
  cf_value_ref (old->errors);
  execution->root = copy_strand (self, old->root, execution, NULL);
  return execution;
}

static CfStrand *
copy_strand (Copier *self, const CfStrand *old, CfExecution *execution, CfStrand *parent)
{
  CfStrand *strand = g_memdup2 (old, sizeof (CfStrand));

  g_hash_table_insert (self->copies, (gpointer) old, strand);
  strand->run = self->run;
  strand->execution = execution;
  strand->parent = parent;
  strand->sibling_link = (GList){ strand };
  strand->ready_link = (GList){ NULL };
  strand->top = copy_frames (self, old->top);
  strand->base = g_hash_table_lookup (self->copies, old->base);
  strand->outputs = cf_outputs_copy (old->outputs);
  hold_completion (&old->completion);
  cf_value_ref (old->prev);
  cf_value_ref (old->settings);
  cf_value_ref (old->transactions);
  cf_value_ref (old->part);
  cf_value_ref (old->memo);
  cf_value_ref (old->supplied);
  if (old->top->fork != NULL)
    strand->top->fork = copy_fork (self, old->top->fork, strand);
  if (old->callee != NULL)
    strand->callee = copy_execution (self, old->callee, strand);
  return strand;
}

CfRun *
cf_run_copy (const CfRun *self, CfWorld *world)
{
  g_autoptr (GHashTable) copies = g_hash_table_new (NULL, NULL);
  CfRun *run = g_memdup2 (self, sizeof (CfRun));
  Copier copier = { run, copies };
  GHashTableIter waits;
  gpointer old;

  run->world = world;
  run->observer = NULL;
  run->observed = FALSE;
  run->callees = g_hash_table_ref (self->callees);
  run->retired = g_ptr_array_ref (self->retired);
  run->owns_redactor = FALSE;
  run->execution = run->shown = copy_execution (&copier, self->execution, NULL);

  g_queue_init (&run->ready);
  for (const GList *link = self->ready.head; link != NULL; link = link->next)
    cf_strand_wake (g_hash_table_lookup (copies, link->data));

  run->waits = cf_waits_new ();
  for (g_hash_table_iter_init (&waits, self->waits); g_hash_table_iter_next (&waits, NULL, &old);)
    {
      CfWait *wait = g_memdup2 (old, sizeof (CfWait));
      wait->strand = g_hash_table_lookup (copies, wait->strand);
      wait->frame = g_hash_table_lookup (copies, wait->frame);
      g_hash_table_insert (run->waits, &wait->ticket, wait);
    }
  return run;
}
