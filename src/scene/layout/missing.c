/* Lays out the nodes that have no position, clear of those that have. */
#include "scene/layout/layout.h"

#include "scene/index.h"

/* How far to move the new layout so that it goes on from a card that has a place, or, if it
 * would then cover a card or a note, so that it lies below them all. */
static CfPoint
find_offset (const CfWorkflow *workflow, const CfNesting *nesting)
{
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (CfRect));
  CfPoint offset = { 0, 0 };
  gboolean collides = FALSE;
  double top = INFINITY;

  for (guint i = 0; i < workflow->nodes->len; i++)
    {
      const CfNode *node = workflow->nodes->pdata[i];
      CfRect card = nesting->places[i].card;

      if (!node->placed)
        continue;
      if (taken->len == 0 || cf_node_get_role (node) == CF_ROLE_START)
        offset = (CfPoint){ node->x - card.x, node->y - card.y };
      card = (CfRect){ node->x, node->y, card.width, card.height };
      g_array_append_val (taken, card);
    }

  g_autoptr (GArray) sheets = g_array_new (FALSE, FALSE, sizeof (CfRect));
  g_array_append_vals (sheets, nesting->notes, workflow->notes->len);
  g_array_append_vals (taken, nesting->notes, workflow->notes->len);

  g_autoptr (CfIndex) notes = cf_index_new (sheets);
  g_autoptr (CfIndex) index = cf_index_new (taken);
  for (guint i = 0; i < workflow->nodes->len; i++)
    if (!((CfNode *) workflow->nodes->pdata[i])->placed)
      {
        CfRect card = nesting->places[i].card;
        CfRect box = nesting->places[i].box->rect;

        top = MIN (top, box.y);
        box = (CfRect){ box.x + offset.x, box.y + offset.y, box.width, box.height };
        collides |= cf_index_search (notes, cf_rect_grow (box, CF_GRID), NULL, NULL);
        card = (CfRect){ card.x + offset.x, card.y + offset.y, card.width, card.height };
        collides |= cf_index_search (index, cf_rect_grow (card, CF_GRID), NULL, NULL);
      }
  if (collides)
    offset.y = cf_snap (cf_rect_bottom (cf_index_get_bounds (index))) + CF_ROW_GAP - top;
  return offset;
}

static gboolean
is_unplaced (gconstpointer node, gconstpointer unused)
{
  return !((const CfNode *) node)->placed;
}

void
cf_layout_place_missing (CfWorkflow *workflow)
{
  if (!g_ptr_array_find_with_equal_func (workflow->nodes, NULL, is_unplaced, NULL))
    return;

  g_autoptr (CfStructure) structure = cf_structure_new (workflow);
  g_autoptr (CfNesting) nesting = cf_nesting_new (workflow, structure);

  cf_layout_arrange (nesting);
  CfPoint offset = find_offset (workflow, nesting);
  for (guint i = 0; i < workflow->nodes->len; i++)
    {
      CfNode *node = workflow->nodes->pdata[i];

      if (node->placed)
        continue;
      node->x = (int) CLAMP (nesting->places[i].card.x + offset.x, G_MININT, G_MAXINT);
      node->y = (int) CLAMP (nesting->places[i].card.y + offset.y, G_MININT, G_MAXINT);
      node->placed = TRUE;
    }
}
