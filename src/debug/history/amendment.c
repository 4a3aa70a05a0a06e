#include "debug/history/amendment.h"

#include "debug/player.h"
#include "model/edit/edits.h"
#include "model/file/file.h"

/* From each node of `mended` to the one that the same exits lead to in `recorded`. */
static GHashTable *
pair_nodes (const CfWorkflow *mended, const CfWorkflow *recorded)
{
  GHashTable *pairs = g_hash_table_new (NULL, NULL);
  GQueue pending = G_QUEUE_INIT;
  CfNode *node = cf_workflow_get_start (mended);

  if (node != NULL)
    g_hash_table_insert (pairs, node, cf_workflow_get_start (recorded));
  for (; node != NULL; node = g_queue_pop_head (&pending))
    for (guint i = 0; i < node->wires->len; i++)
      {
        const CfWire *wire = &g_array_index (node->wires, CfWire, i);
        const CfNode *old = g_hash_table_lookup (pairs, node);
        CfNode *next = cf_workflow_find (mended, wire->to);
        CfNode *old_next = cf_workflow_find (recorded, cf_node_get_target (old, wire->exit));

        if (next == NULL || old_next == NULL || g_hash_table_contains (pairs, next))
          continue;
        g_hash_table_insert (pairs, next, old_next);
        g_queue_push_tail (&pending, next);
      }
  return pairs;
}

/* A node counts as renamed only if each of the two ids is unknown to the other workflow. */
static char *
print_with_old_ids (const CfWorkflow *mended, const CfWorkflow *recorded)
{
  g_autoptr (GHashTable) pairs = pair_nodes (mended, recorded);
  g_autoptr (CfEditor) editor = cf_editor_new (cf_workflow_copy (mended));

  for (guint i = 0; i < mended->nodes->len; i++)
    {
      const CfNode *node = mended->nodes->pdata[i];
      const CfNode *old = g_hash_table_lookup (pairs, node);

      if (old != NULL && old->type == node->type && cf_workflow_find (recorded, node->id) == NULL
          && cf_workflow_find (mended, old->id) == NULL)
        cf_edit_set_id (editor, node->id, old->id, NULL);
    }
  return cf_workflow_print (cf_editor_get_workflow (editor));
}

char *
cf_amendment_fit (CfSession *session, guint64 moment, const CfWorkflow *mended, GError **error)
{
  const CfRecording *recording = cf_session_get_recording (session);
  g_autoptr (CfWorkflow) recorded = cf_recording_load_workflow (recording, error);
  if (recorded == NULL)
    return NULL;

  g_autofree char *xml = print_with_old_ids (mended, recorded);
  CfEvent event = { CF_EVENT_AMEND, .outcome.value = cf_string_new (xml, -1) };
  g_auto (CfPlayer) player;

  cf_player_init (&player, recording, NULL);
  cf_player_begin_at (&player, cf_session_seek (session, moment), 0);
  return cf_run_deliver (player.run, event, error) ? g_steal_pointer (&xml) : NULL;
}
