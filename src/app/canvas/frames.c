/* Collapsing and expanding frames. */
#include "scene/edit/frames.h"
#include "app/canvas/private.h"

const CfBox *
cf_canvas_find_toggle (CfCanvas *self, CfPoint widget_point)
{
  if (!self->editor || self->read_only)
    return NULL;

  CfScene *scene = cf_canvas_get_scene (self);
  CfPoint point = cf_canvas_to_diagram (self, widget_point);
  g_autoptr (GPtrArray) items = cf_scene_query (scene, cf_rect_around (point, 1));

  for (guint i = items->len; i-- > 0;)
    {
      const CfItem *item = items->pdata[i];

      if (item->kind != CF_ITEM_FRAME && !item->folded)
        continue;

      const CfBox *box = cf_nesting_get_place (cf_scene_get_nesting (scene), item->node)->box;
      if (cf_point_distance (point, cf_box_get_toggle (box)) <= CF_TOGGLE_RADIUS + 2)
        return box;
    }
  return NULL;
}

void
cf_canvas_toggle_frame (CfCanvas *self, const CfBox *frame)
{
  g_autofree char *id = g_strdup (frame->node->id);
  gboolean collapsing = !frame->folded;

  cf_set_collapsed (self->editor, id, collapsing);
  if (collapsing)
    cf_canvas_reveal (self, id);
}

gboolean
cf_canvas_hides_selected (CfCanvas *self, const CfItem *card)
{
  for (guint i = 0; card->folded && i < card->folded->len; i++)
    if (cf_canvas_is_selected (self, card->folded->pdata[i]))
      return TRUE;
  return FALSE;
}

GStrv
cf_canvas_dup_whole_selection (CfCanvas *self)
{
  g_autoptr (GPtrArray) selected = cf_canvas_list_selected (self);
  g_autoptr (GPtrArray) nodes =
      cf_nesting_add_hidden (cf_scene_get_nesting (cf_canvas_get_scene (self)), selected);
  GStrv ids = g_new0 (char *, nodes->len + 1);

  for (guint i = 0; i < nodes->len; i++)
    ids[i] = g_strdup (((const CfNode *) nodes->pdata[i])->id);
  return ids;
}
