#include "app/debugger/held-ids.h"

void
cf_editor_hold_ids (CfEditor *editor, gboolean held)
{
  const GPtrArray *nodes = cf_editor_get_workflow (editor)->nodes;
  GHashTable *ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; held && i < nodes->len; i++)
    g_hash_table_add (ids, g_strdup (((const CfNode *) nodes->pdata[i])->id));
  g_object_set_data_full (G_OBJECT (editor), "held-ids", ids, (GDestroyNotify) g_hash_table_unref);
}

gboolean
cf_editor_holds_id (CfEditor *editor, const char *id)
{
  GHashTable *ids = g_object_get_data (G_OBJECT (editor), "held-ids");

  return ids && g_hash_table_contains (ids, id);
}
