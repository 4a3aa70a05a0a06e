#include "scene/edit/frames.h"

#include "model/edit/edits.h"
#include "scene/branches.h"
#include "scene/edit/landing.h"
#include "scene/edit/room.h"

void
cf_set_collapsed (CfEditor *editor, const char *id, gboolean collapsed)
{
  g_autofree char *head = g_strdup (id);

  cf_editor_begin (editor, NULL);
  cf_edit_set_collapsed (editor, head, collapsed);
  if (!collapsed)
    cf_make_room (editor, head);
  cf_editor_end (editor);
}

void
cf_remove_branch (CfEditor *editor, const char *id, const char *exit)
{
  const CfWorkflow *workflow = cf_editor_get_workflow (editor);
  g_autoptr (CfNesting) nesting = cf_nesting_new (workflow, cf_editor_get_structure (editor));
  g_autoptr (GPtrArray) lanes =
      cf_box_list_branches (cf_nesting_get_place (nesting, cf_workflow_find (workflow, id))->box);
  g_autoptr (GPtrArray) doomed = g_ptr_array_new ();
  g_autoptr (GPtrArray) below = g_ptr_array_new ();
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  double gap = 0;

  for (guint i = 0; i < lanes->len; i++)
    {
      const CfLane *lane = lanes->pdata[i];

      if (g_str_equal (lane->exit, exit))
        {
          gap = lane->rect.height;
          cf_lane_collect (lane, doomed);
        }
      else if (doomed->len > 0)
        cf_lane_collect (lane, below);
    }
  for (guint i = 0; i < doomed->len; i++)
    g_strv_builder_add (builder, ((const CfNode *) doomed->pdata[i])->id);

  g_auto (GStrv) ids = g_strv_builder_end (builder);
  cf_editor_begin (editor, NULL);
  cf_move_nodes (editor, below, (CfPoint){ 0, -gap });
  cf_edit_unwire (editor, id, exit);
  cf_edit_delete (editor, (const char *const *) ids);
  cf_editor_end (editor);
}
