/* A run goes on in a new world, which knows nothing of the old one's tasks, timers and
 * transactions. Whatever asks the world a question comes before any task starts, so a journal that
 * is written as a task starts is never cut in the middle of this. */
#include "engine/machine.h"

static int
compare_tickets (gconstpointer first, gconstpointer second)
{
  CfTicket a = *(const CfTicket *) first;
  CfTicket b = *(const CfTicket *) second;
  return (a > b) - (a < b);
}

static GArray *
list_tickets (CfRun *run)
{
  GArray *tickets = g_array_new (FALSE, FALSE, sizeof (CfTicket));
  GHashTableIter waits;
  gpointer ticket;

  for (g_hash_table_iter_init (&waits, run->waits); g_hash_table_iter_next (&waits, &ticket, NULL);)
    g_array_append_vals (tickets, ticket, 1);
  g_array_sort (tickets, compare_tickets);
  return tickets;
}

/* A wait goes on to its old end. A timeout starts again: nothing could be done meanwhile. */
static void
restart_timer (CfRun *run, const CfWait *wait, gint64 now)
{
  gboolean is_sleep =
      wait->kind == CF_WAIT_STRAND_TIMER && wait->strand->state <= CF_STRAND_BACK_OFF;

  run->world->start_timer (run->world, wait->ticket,
                           is_sleep ? CLAMP (wait->strand->wake_time - now, 0, wait->duration)
                                    : wait->duration);
}

static gboolean
fail_lost_transaction (CfStrand *strand, gpointer data)
{
  const CfFrame *outermost = NULL;

  for (const CfFrame *frame = strand->top; frame != NULL; frame = frame->parent)
    if (frame->transaction != 0)
      outermost = frame;
  if (outermost != NULL && outermost->kind == CF_FRAME_BODY
      && outermost->depth >= strand->base->depth)
    cf_strand_interrupt (
        strand,
        (CfInterruption){
            CF_WAY_TIMEOUT, .lost = TRUE, .limit = outermost,
            .reason =
                _ ("The run was interrupted, so the database has rolled back its transaction.") });
  return FALSE;
}

/* A Sub-workflow's own task only reads its file. */
static gboolean
can_repeat (const CfStrand *strand, gboolean is_wanted)
{
  return (is_wanted || strand->op->type->callee_setting != NULL)
         && strand->completion.way == CF_WAY_END && !strand->timed_out
         && strand->top->kind != CF_FRAME_SETTLE;
}

static void
fail_task (CfRun *run, const CfWait *wait)
{
  CfStrand *strand = wait->strand;
  g_autofree char *name = cf_value_dup_text (strand->op->name);
  CfValue message = cf_string_printf (
      _ ("The run was interrupted during “%s”, which may or may not have taken effect."), name);
  CfTicket ticket = wait->ticket;

  g_hash_table_remove (run->waits, &ticket);
  strand->timed_out = FALSE;
  cf_attempt_end (strand, (CfOutcome){ CF_OUTCOME_FAILED,
                                       cf_error_describe (CF_LITERAL ("InterruptedException"),
                                                          CF_LITERAL ("INTERRUPTED"), message),
                                       CF_RETRY_MAY_HARM });
}

void
cf_run_revive (CfRun *run, CfValue how)
{
  g_autoptr (GArray) tickets = list_tickets (run);
  gboolean repeats = cf_value_is_truthy (cf_object_get (how, "repeat"));
  gint64 now = run->world->read_clock (run->world);
  const CfWait *wait;

  if (cf_value_is_truthy (cf_object_get (how, "anew")))
    cf_value_replace (&run->execution->id, cf_run_draw_id (run));
  for (guint i = 0; i < tickets->len; i++)
    if ((wait = g_hash_table_lookup (run->waits, &g_array_index (tickets, CfTicket, i)))->kind
        != CF_WAIT_TASK)
      restart_timer (run, wait, now);
  cf_strand_walk (run->execution->root, fail_lost_transaction, NULL);

  for (guint i = 0; i < tickets->len; i++)
    if ((wait = g_hash_table_lookup (run->waits, &g_array_index (tickets, CfTicket, i))) != NULL
        && wait->kind == CF_WAIT_TASK && !can_repeat (wait->strand, repeats))
      fail_task (run, wait);
  for (guint i = 0; i < tickets->len; i++)
    if ((wait = g_hash_table_lookup (run->waits, &g_array_index (tickets, CfTicket, i))) != NULL
        && wait->kind == CF_WAIT_TASK)
      {
        CfStrand *strand = wait->strand;
        g_hash_table_remove (run->waits, &strand->task);
        cf_run_cancel_timer (run, &strand->timer);
        strand->attempt--;
        cf_attempt_start (strand);
      }
}
