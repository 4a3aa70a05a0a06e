/* A job waits for a transaction to end, and a transaction for the jobs inside it. Waiters that
 * something else can free, and those that hold nobody up, are struck off: a circle remains. */
#include "drivers/sql/pool.h"

typedef struct
{
  CfSqlJob *job;
  GArray *blockers;
} Waiter;

static void
clear_waiter (gpointer data)
{
  g_array_unref (((Waiter *) data)->blockers);
}

static gboolean
is_in_circle (const Waiter *waiter, GHashTable *held_up, GHashTable *awaited)
{
  CfValue ids = waiter->job->transactions->ids;

  for (guint i = 0; i < waiter->blockers->len; i++)
    if (!g_hash_table_contains (held_up, &g_array_index (waiter->blockers, double, i)))
      return FALSE;
  for (guint i = 0; i < ids.length; i++)
    if (g_hash_table_contains (awaited, &ids.items[i].number))
      return TRUE;
  return FALSE;
}

/* Whether any was struck off. */
static gboolean
strike_off (GPtrArray *suspects)
{
  g_autoptr (GHashTable) held_up = g_hash_table_new (g_double_hash, g_double_equal);
  g_autoptr (GHashTable) awaited = g_hash_table_new (g_double_hash, g_double_equal);
  guint before = suspects->len;
  guint kept = 0;

  for (guint i = 0; i < before; i++)
    {
      const Waiter *waiter = suspects->pdata[i];
      CfValue ids = waiter->job->transactions->ids;

      for (guint j = 0; j < ids.length; j++)
        g_hash_table_add (held_up, (gpointer) &ids.items[j].number);
      for (guint j = 0; j < waiter->blockers->len; j++)
        g_hash_table_add (awaited, &g_array_index (waiter->blockers, double, j));
    }
  for (guint i = 0; i < before; i++)
    if (is_in_circle (suspects->pdata[i], held_up, awaited))
      suspects->pdata[kept++] = suspects->pdata[i];
  g_ptr_array_set_size (suspects, (int) kept);
  return kept < before;
}

CfSqlJob *
cf_sql_find_deadlock (const GQueue *waiting)
{
  g_autoptr (GArray) waiters = g_array_sized_new (FALSE, FALSE, sizeof (Waiter), waiting->length);
  g_autoptr (GPtrArray) suspects = g_ptr_array_new ();

  g_array_set_clear_func (waiters, clear_waiter);
  for (const GList *place = waiting->head; place != NULL; place = place->next)
    {
      Waiter waiter = { place->data, g_array_new (FALSE, FALSE, sizeof (double)) };

      if (!waiter.job->resting || !cf_task_should_stop (waiter.job->task))
        cf_sql_pool_choose (waiter.job, waiter.blockers);
      g_array_append_val (waiters, waiter);
    }
  for (guint i = 0; i < waiters->len; i++)
    if (g_array_index (waiters, Waiter, i).blockers->len > 0)
      g_ptr_array_add (suspects, &g_array_index (waiters, Waiter, i));

  while (strike_off (suspects))
    continue;
  return suspects->len > 0 ? ((Waiter *) suspects->pdata[suspects->len - 1])->job : NULL;
}
