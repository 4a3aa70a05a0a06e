/* What other tools draw on the diagram, and where a breakpoint is clicked. */
#include "app/canvas/private.h"

static int
compare_names (gconstpointer a, gconstpointer b, gpointer data)
{
  return strcmp (a, b);
}

void
cf_canvas_init_decor (CfCanvas *self)
{
  self->decor = g_tree_new_full (compare_names, NULL, g_free, (GDestroyNotify) cf_decor_free);
}

void
cf_canvas_set_decor (CfCanvas *self, const char *layer, CfDecor *decor)
{
  if (decor)
    g_tree_insert (self->decor, g_strdup (layer), decor);
  else
    g_tree_remove (self->decor, layer);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit_by_name (self, "content-changed", TRUE);
}

GPtrArray *
cf_canvas_list_decor (CfCanvas *self)
{
  GPtrArray *layers = g_ptr_array_new ();

  for (GTreeNode *node = g_tree_node_first (self->decor); node; node = g_tree_node_next (node))
    if (!self->read_only || g_str_has_prefix (g_tree_node_key (node), "run"))
      g_ptr_array_add (layers, g_tree_node_value (node));
  return layers;
}

void
cf_canvas_allow_dots (CfCanvas *self, gboolean allowed)
{
  self->allows_dots = allowed;
}

const CfNode *
cf_canvas_find_dot (CfCanvas *self, CfPoint widget_point)
{
  if (!self->editor || (self->read_only && !self->allows_dots))
    return NULL;

  CfPoint point = cf_canvas_to_diagram (self, widget_point);
  g_autoptr (GPtrArray) items =
      cf_scene_query (cf_canvas_get_scene (self), cf_rect_around (point, 1));
  for (guint i = 0; i < items->len; i++)
    {
      const CfItem *item = items->pdata[i];
      if (item->kind == CF_ITEM_CARD
          && cf_point_distance (point, cf_card_get_dot (item->rect)) <= CF_DOT_RADIUS + 3)
        return item->node;
    }
  return NULL;
}
