#include "model/callees.h"

#include "model/file/file.h"

char *
cf_node_dup_callee_path (const CfNode *node, const CfWorkflow *workflow)
{
  const char *setting = node->type != NULL ? node->type->callee_setting : NULL;
  const char *path = setting != NULL ? cf_node_get_setting (node, setting) : NULL;
  if (path == NULL || strstr (path, "{{") != NULL)
    return NULL;

  g_autofree char *folder = g_path_get_dirname (workflow->path != NULL ? workflow->path : ".");
  g_autofree char *absolute = g_canonicalize_filename (folder, NULL);
  return g_canonicalize_filename (path, absolute);
}

static void
add_callees (const CfWorkflow *workflow, GHashTable *seen, GPtrArray *callees)
{
  for (guint i = 0; i < workflow->nodes->len; i++)
    {
      char *path = cf_node_dup_callee_path (workflow->nodes->pdata[i], workflow);
      if (path == NULL || !g_hash_table_add (seen, path)
          || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
        continue;

      CfWorkflow *callee = cf_workflow_load (path, workflow->registry, NULL);
      if (callee != NULL)
        g_ptr_array_add (callees, callee);
    }
}

GPtrArray *
cf_workflow_load_callees (const CfWorkflow *workflow)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *callees = g_ptr_array_new_with_free_func ((GDestroyNotify) cf_workflow_free);

  if (workflow->path != NULL)
    g_hash_table_add (seen, g_canonicalize_filename (workflow->path, NULL));
  add_callees (workflow, seen, callees);
  for (guint i = 0; i < callees->len; i++)
    add_callees (callees->pdata[i], seen, callees);
  return callees;
}
