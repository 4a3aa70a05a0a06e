#include "model/edit/prev-reach.h"

#include "model/mentions.h"

typedef struct
{
  const CfPiece *piece;
  gboolean entering;
  guint *inputs; /* by node index: how many wires lead to it */
  gboolean reads_last_output;
  GHashTable *seen;
  GPtrArray *pending;
  CfPrevReach reach;
} Walk;

static void
arrive (Walk *self, const CfNode *node, gboolean sure)
{
  if (self->entering && !cf_piece_has (self->piece, node))
    self->reach.gets_out = TRUE;
  else if (g_hash_table_add (self->seen, (gpointer) node))
    {
      g_ptr_array_add (self->pending, (gpointer) node);
      if (sure && self->inputs[node->index] <= 1)
        g_hash_table_add (self->reach.sure, (gpointer) node);
    }
}

/* Returns the scope that ends in its turn with the same value, or NULL. */
static const CfScope *
leave_block (Walk *self, const CfScope *scope)
{
  const CfNode *opener = scope->opener;
  const CfNode *try = cf_structure_get_block (self->piece->structure, opener, CF_ROLE_TRY);
  CfRole role = cf_node_get_role (opener);
  const char *collect = cf_node_get_setting (opener, "collect");

  if (role == CF_ROLE_PARALLEL || (collect && strstr (collect, "$prev"))
      || (opener == try && self->reads_last_output))
    self->reach.unsure = opener;
  if (!try || role == CF_ROLE_FINALLY)
    return NULL;

  const CfNode *after = cf_workflow_find (self->piece->workflow, cf_node_get_target (try, "after"));
  if (after)
    arrive (self, after, FALSE);
  return after ? NULL : scope->parent;
}

static void
end_scope (Walk *self, const CfScope *scope)
{
  for (; scope; scope = leave_block (self, scope))
    if (!scope->parent || (self->entering && scope == self->piece->scope))
      {
        self->reach.gets_out = TRUE;
        return;
      }
}

static char *
find_prev (CfMention *mention, gpointer data)
{
  if (mention->root == CF_ROOT_PREV && !g_str_equal (mention->setting, "collect"))
    ((Walk *) data)->reach.unsure = mention->node;
  return NULL;
}

static void
pass (Walk *self, const CfNode *node)
{
  const CfStructure *structure = self->piece->structure;
  gboolean sure = g_hash_table_contains (self->reach.sure, node);
  gboolean keeps = node->type && !node->type->output_help && cf_node_get_role (node) != CF_ROLE_TRY;
  CfRole role = cf_node_get_role (node);
  g_autoptr (GPtrArray) exits = cf_node_list_exits (node);

  if (!sure)
    cf_node_read_mentions (node, find_prev, self);
  if (role == CF_ROLE_STOP && !cf_node_get_setting (node, "result"))
    self->reach.gets_out = TRUE;
  for (guint i = 0; i < exits->len; i++)
    {
      const char *exit = exits->pdata[i];
      const CfScope *scope = cf_structure_get_exit_scope (structure, node, exit);
      const CfNode *target =
          cf_workflow_find (self->piece->workflow, cf_node_get_target (node, exit));

      if (scope == cf_structure_get_scope (structure, node)
          && !(keeps && cf_exit_leads_on (structure, node, exit)))
        continue;
      if (target)
        arrive (self, target, sure);
      else
        end_scope (self, scope);
    }
}

/* The wires that cross the edge of the piece the way that the value does count as one. */
static void
survey (Walk *self)
{
  const CfPiece *piece = self->piece;

  for (guint i = 0; i < piece->workflow->nodes->len; i++)
    {
      const CfNode *node = piece->workflow->nodes->pdata[i];

      self->reads_last_output |= cf_node_has_text (node, "lastNodeOutput");
      for (guint k = 0; cf_piece_has (piece, node) == self->entering && k < node->wires->len; k++)
        {
          const CfNode *target =
              cf_workflow_find (piece->workflow, g_array_index (node->wires, CfWire, k).to);
          if (target)
            self->inputs[target->index]++;
        }
    }
}

CfPrevReach
cf_piece_follow_prev (const CfPiece *piece, gboolean entering)
{
  g_autofree guint *inputs = g_new0 (guint, piece->workflow->nodes->len);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();
  Walk self = { piece, entering, inputs, FALSE, seen, pending, { g_hash_table_new (NULL, NULL) } };
  const CfNode *first = entering ? piece->entry : piece->next;

  survey (&self);
  if (first)
    {
      inputs[first->index]++;
      arrive (&self, first, TRUE);
    }
  else
    end_scope (&self, piece->scope);
  for (guint i = 0; i < pending->len; i++)
    pass (&self, pending->pdata[i]);
  return self.reach;
}

gboolean
cf_prev_reach_covers (const CfPrevReach *self, const CfNode *node, const char *setting)
{
  /* A Loop collects at the end of a pass, where $prev is another. */
  return self->sure && g_hash_table_contains (self->sure, node)
         && !g_str_equal (setting, "collect");
}
