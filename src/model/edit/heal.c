/* Deleting nodes so that the flow closes over the gap. */
#include "model/edit/piece.h"
#include "model/edit/reshape.h"

/* What is known of a node that is to go. */
typedef struct
{
  GPtrArray *feeders; /* the Gap of each such node that leads on to it */
  const CfNode *next; /* a node that stays, to which it leads in the end */
  gboolean forks;     /* it leads to more than one */
} Gap;

static void
free_gap (gpointer gap)
{
  g_ptr_array_unref (((Gap *) gap)->feeders);
  g_free (gap);
}

/* A gap changes twice at most, so all the calls together take linear time. */
static void
spread_back (Gap *from, const CfNode *next)
{
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();

  g_ptr_array_add (pending, from);
  while (pending->len > 0)
    {
      Gap *gap = g_ptr_array_steal_index (pending, pending->len - 1);

      if (gap->forks || gap->next == next)
        continue;
      gap->forks = gap->next != NULL;
      gap->next = next;
      g_ptr_array_extend (pending, gap->feeders, NULL, NULL);
    }
}

/* Follows the wires of doomed nodes: those among them, or else those to what stays. */
static void
link_gaps (CfEditor *editor, GHashTable *gaps, gboolean outward)
{
  GHashTableIter iter;
  const CfNode *node;
  Gap *gap;

  g_hash_table_iter_init (&iter, gaps);
  while (g_hash_table_iter_next (&iter, (gpointer *) &node, (gpointer *) &gap))
    for (guint i = 0; i < node->wires->len; i++)
      {
        const CfWire *wire = &g_array_index (node->wires, CfWire, i);
        const CfNode *target = cf_editor_find (editor, wire->to);
        Gap *following = g_hash_table_lookup (gaps, target);

        if (!target || !cf_exit_leads_on (cf_editor_get_structure (editor), node, wire->exit))
          continue;
        if (following && !outward)
          g_ptr_array_add (following->feeders, gap);
        else if (!following && outward)
          spread_back (gap, target);
      }
}

static void
heal (CfEdit *edit, CfNode *node, GHashTable *gaps)
{
  CfNode *draft = NULL;

  for (guint i = 0; i < node->wires->len; i++)
    {
      const CfWire *wire = &g_array_index (node->wires, CfWire, i);
      const Gap *gap = g_hash_table_lookup (gaps, cf_editor_find (edit, wire->to));

      if (!gap || !gap->next || gap->forks || gap->next == node)
        continue;
      draft = draft ? draft : cf_node_copy (node);
      cf_node_set_target (draft, wire->exit, gap->next->id);
    }
  if (draft)
    cf_edit_apply (edit, cf_swap_new_node (node, draft));
}

void
cf_edit_remove (CfEditor *editor, const char *const *ids)
{
  const GPtrArray *nodes = cf_editor_get_workflow (editor)->nodes;
  g_autoptr (GHashTable) gaps = g_hash_table_new_full (NULL, NULL, NULL, free_gap);

  for (guint i = 0; ids[i]; i++)
    if (cf_editor_find (editor, ids[i]))
      g_hash_table_insert (gaps, cf_editor_find (editor, ids[i]),
                           g_memdup2 (&(Gap){ g_ptr_array_new () }, sizeof (Gap)));
  link_gaps (editor, gaps, FALSE);
  link_gaps (editor, gaps, TRUE);

  g_autoptr (CfEdit) edit = cf_edit_open (editor, NULL, NULL);
  for (guint i = 0; i < nodes->len; i++)
    if (!g_hash_table_contains (gaps, nodes->pdata[i]))
      heal (edit, nodes->pdata[i], gaps);
  cf_edit_delete (edit, ids);
}

void
cf_edit_lift (CfEditor *editor, const char *id)
{
  const CfNode *node = cf_editor_find (editor, id);
  if (!node)
    return;

  g_autofree char *own = g_strdup (id);
  g_autofree char *next = g_strdup (cf_node_get_target (node, "success"));
  g_autoptr (CfEdit) edit = cf_edit_open (editor, NULL, NULL);

  cf_edit_enclose (edit, CF_NO_EXITS, own, next, NULL);
  cf_edit_unwire (edit, own, "success");
}
