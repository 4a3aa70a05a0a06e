#include "debug/checkpoints.h"

#define FIRST_SPACING (2 * G_TIME_SPAN_MILLISECOND)
#define COST_RATIO 10 /* copying takes no more than about a tenth of a run's time */
#define MAX_KEPT 512
#define MAX_NODES_KEPT 400000

static void
clear_checkpoint (gpointer checkpoint)
{
  cf_run_free (((CfCheckpoint *) checkpoint)->run);
}

void
cf_checkpoints_clear (CfCheckpoints *self)
{
  g_clear_pointer (&self->kept, g_array_unref);
}

void
cf_checkpoints_reset (CfCheckpoints *self)
{
  cf_checkpoints_clear (self);
  *self = (CfCheckpoints){ g_array_new (FALSE, FALSE, sizeof (CfCheckpoint)), FIRST_SPACING };
  g_array_set_clear_func (self->kept, clear_checkpoint);
}

/* Removes every second one. */
static void
thin_out (CfCheckpoints *self)
{
  for (guint i = 1; i < self->kept->len; i++)
    g_array_remove_index (self->kept, i);
  self->spacing *= 2;
}

void
cf_checkpoints_offer (CfCheckpoints *self, const CfRun *run, guint cursor)
{
  gint64 began = g_get_monotonic_time ();
  if (began < self->next_time)
    return;

  if (self->kept->len >= MIN (MAX_KEPT, MAX_NODES_KEPT / cf_run_get_program (run)->n_ops))
    thin_out (self);

  CfCheckpoint checkpoint = { cf_run_copy (run, NULL), cursor };
  gint64 ended = g_get_monotonic_time ();
  g_array_append_val (self->kept, checkpoint);
  self->next_time = ended + MAX (self->spacing, (ended - began) * COST_RATIO);
}

const CfCheckpoint *
cf_checkpoints_find (const CfCheckpoints *self, guint64 moment)
{
  for (guint i = self->kept->len; i-- > 0;)
    if (cf_run_get_moment (g_array_index (self->kept, CfCheckpoint, i).run) <= moment)
      return &g_array_index (self->kept, CfCheckpoint, i);
  return NULL;
}
