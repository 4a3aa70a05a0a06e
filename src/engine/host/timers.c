#include "engine/host/timers.h"

typedef struct
{
  CfTicket ticket;
  gint64 due;
} Timer;

struct CfTimers
{
  GTree *in_order;       /* Timer, as keys */
  GHashTable *by_ticket; /* the same, as a set that owns them */
};

static int
compare (gconstpointer first, gconstpointer second)
{
  const Timer *a = first;
  const Timer *b = second;

  if (a->due != b->due)
    return a->due < b->due ? -1 : 1;
  return (a->ticket > b->ticket) - (a->ticket < b->ticket);
}

CfTimers *
cf_timers_new (void)
{
  CfTimers *self = g_new (CfTimers, 1);

  self->in_order = g_tree_new (compare);
  self->by_ticket = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  return self;
}

void
cf_timers_free (CfTimers *self)
{
  g_tree_unref (self->in_order);
  g_hash_table_unref (self->by_ticket);
  g_free (self);
}

void
cf_timers_add (CfTimers *self, CfTicket ticket, gint64 due)
{
  Timer *timer = g_new (Timer, 1);

  *timer = (Timer){ ticket, due };
  g_hash_table_add (self->by_ticket, timer);
  g_tree_insert (self->in_order, timer, NULL);
}

void
cf_timers_remove (CfTimers *self, CfTicket ticket)
{
  g_tree_remove (self->in_order, g_hash_table_lookup (self->by_ticket, &ticket));
  g_hash_table_remove (self->by_ticket, &ticket);
}

gint64
cf_timers_get_next_due (CfTimers *self)
{
  GTreeNode *first = g_tree_node_first (self->in_order);
  return first != NULL ? ((const Timer *) g_tree_node_key (first))->due : G_MAXINT64;
}

CfTicket
cf_timers_find_due (CfTimers *self, gint64 now, CfTicketTest test, gpointer data)
{
  for (GTreeNode *node = g_tree_node_first (self->in_order); node != NULL;
       node = g_tree_node_next (node))
    {
      const Timer *timer = g_tree_node_key (node);
      if (timer->due > now)
        break;
      if (test == NULL || test (timer->ticket, data))
        return timer->ticket;
    }
  return 0;
}
