#include "model/edit/editor-private.h"
#include "model/edit/edits.h"

void
cf_edit_move_each (CfEditor *editor, const CfShift *shifts)
{
  const GPtrArray *nodes = cf_editor_get_workflow (editor)->nodes;
  g_autoptr (CfEdit) edit = cf_edit_open (editor, NULL, NULL);

  for (guint i = 0; i < nodes->len; i++)
    {
      if (shifts[i].dx == 0 && shifts[i].dy == 0)
        continue;

      CfNode *draft = cf_node_copy (nodes->pdata[i]);
      draft->placed = TRUE;
      draft->x += shifts[i].dx;
      draft->y += shifts[i].dy;
      cf_edit_apply (edit, cf_swap_new_node (nodes->pdata[i], draft));
    }
}

void
cf_edit_set_collapsed (CfEditor *editor, const char *id, gboolean collapsed)
{
  CfNode *node = cf_editor_find (editor, id);

  if (!node)
    return;

  g_autoptr (CfEdit) edit = cf_edit_open (editor, NULL, NULL);
  CfNode *draft = cf_node_copy (node);
  draft->placed = TRUE;
  draft->collapsed = collapsed;
  cf_edit_apply (edit, cf_swap_new_node (node, draft));
}
