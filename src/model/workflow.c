#include "model/workflow.h"

#include "model/environments.h"
#include "model/note.h"
#include "model/test.h"

gboolean
cf_id_is_valid (const char *id)
{
  if (!id || !*id || g_ascii_isdigit (*id))
    return FALSE;
  return id[strspn (id, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")] == '\0';
}

CfWorkflow *
cf_workflow_new (CfRegistry registry)
{
  CfWorkflow *self = g_new0 (CfWorkflow, 1);
  self->registry = registry;
  self->variables = cf_params_new ();
  self->tests = cf_tests_new ();
  self->notes = cf_notes_new ();
  self->environments = cf_environments_new ();
  self->nodes = g_ptr_array_new_with_free_func ((GDestroyNotify) cf_node_free);
  self->nodes_by_id = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

CfWorkflow *
cf_workflow_copy (const CfWorkflow *self)
{
  CfWorkflow *copy = g_memdup2 (self, sizeof *self);
  copy->path = g_strdup (self->path);
  copy->id = g_strdup (self->id);
  copy->name = g_strdup (self->name);
  copy->timeout = g_strdup (self->timeout);
  copy->cleanup_timeout = g_strdup (self->cleanup_timeout);
  copy->input = g_strdup (self->input);
  copy->variables = cf_params_copy (self->variables);
  copy->environments = cf_environments_copy (self->environments);
  copy->tests = cf_tests_copy (self->tests);
  copy->notes = cf_notes_copy (self->notes);
  copy->kept = cf_kept_ref (self->kept);

  copy->nodes = g_ptr_array_new_full (self->nodes->len, (GDestroyNotify) cf_node_free);
  copy->nodes_by_id = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < self->nodes->len; i++)
    cf_workflow_add (copy, cf_node_copy (self->nodes->pdata[i]));
  return copy;
}

void
cf_workflow_free (CfWorkflow *self)
{
  if (!self)
    return;
  g_free (self->path);
  g_free (self->id);
  g_free (self->name);
  g_free (self->timeout);
  g_free (self->cleanup_timeout);
  g_free (self->input);
  g_array_unref (self->variables);
  g_ptr_array_unref (self->environments);
  g_ptr_array_unref (self->tests);
  g_array_unref (self->notes);
  g_hash_table_unref (self->nodes_by_id);
  g_ptr_array_unref (self->nodes);
  cf_kept_unref (self->kept);
  g_free (self);
}

CfNode *
cf_workflow_find (const CfWorkflow *self, const char *id)
{
  return id ? g_hash_table_lookup (self->nodes_by_id, id) : NULL;
}

int
cf_nodes_compare (gconstpointer a, gconstpointer b)
{
  const CfNode *first = *(const CfNode *const *) a;
  const CfNode *second = *(const CfNode *const *) b;
  int order = strcmp (first->id, second->id);
  return order != 0 ? order : first->line - second->line;
}

CfNode *
cf_workflow_get_start (const CfWorkflow *self)
{
  CfNode *start = NULL;
  for (guint i = 0; i < self->nodes->len; i++)
    {
      CfNode *node = self->nodes->pdata[i];
      if (cf_node_get_role (node) == CF_ROLE_START
          && (!start || cf_nodes_compare (&node, &start) < 0))
        start = node;
    }
  return start;
}

/* Of nodes that share an id, the first keeps it. */
static void
claim_id (CfWorkflow *self, CfNode *node)
{
  const CfNode *holder = cf_workflow_find (self, node->id);
  if (!holder || node->line < holder->line)
    g_hash_table_insert (self->nodes_by_id, g_strdup (node->id), node);
}

void
cf_workflow_add (CfWorkflow *self, CfNode *node)
{
  node->index = self->nodes->len;
  g_ptr_array_add (self->nodes, node);
  claim_id (self, node);
}

CfNode *
cf_workflow_steal (CfWorkflow *self, CfNode *node)
{
  g_ptr_array_steal_index_fast (self->nodes, node->index);
  if (node->index < self->nodes->len)
    ((CfNode *) self->nodes->pdata[node->index])->index = node->index;
  if (cf_workflow_find (self, node->id) != node)
    return node;

  g_hash_table_remove (self->nodes_by_id, node->id);
  if (g_hash_table_size (self->nodes_by_id) < self->nodes->len)
    for (guint i = 0; i < self->nodes->len; i++)
      claim_id (self, self->nodes->pdata[i]);
  return node;
}
