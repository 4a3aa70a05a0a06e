#include "scene/edit/snap.h"

#define GUIDE_OVERHANG 24.0

/* The CfItem of the cards that stay, and touch the upright or the level line through a point. */
static GPtrArray *
list_cards (const CfScene *scene, CfPoint at, gboolean upright, GHashTable *moved, CfRect view,
            double reach)
{
  CfRect strip = upright ? (CfRect){ at.x - reach, view.y, 2 * reach, view.height }
                         : (CfRect){ view.x, at.y - reach, view.width, 2 * reach };
  GPtrArray *items = cf_scene_query (scene, strip);

  for (guint i = items->len; i-- > 0;)
    {
      const CfItem *item = items->pdata[i];

      if (item->kind != CF_ITEM_CARD || g_hash_table_contains (moved, item->node)
          || fabs (upright ? item->rect.x - at.x : item->rect.y - at.y) > reach)
        g_ptr_array_remove_index_fast (items, i);
    }
  return items;
}

static double
snap_edge (const CfScene *scene, CfPoint at, gboolean upright, GHashTable *moved, CfRect view,
           double reach)
{
  g_autoptr (GPtrArray) cards = list_cards (scene, at, upright, moved, view, reach);
  double wanted = upright ? at.x : at.y;
  double best = cf_snap (wanted);

  for (guint i = 0; i < cards->len; i++)
    {
      CfRect card = ((const CfItem *) cards->pdata[i])->rect;
      double edge = upright ? card.x : card.y;

      if (i == 0 || fabs (edge - wanted) < fabs (best - wanted))
        best = edge;
    }
  return best;
}

CfPoint
cf_snap_to_cards (const CfScene *scene, CfPoint at, GHashTable *moved, CfRect view, double reach)
{
  return (CfPoint){ snap_edge (scene, at, TRUE, moved, view, reach),
                    snap_edge (scene, at, FALSE, moved, view, reach) };
}

void
cf_draw_guides (CfDrawing *drawing, const CfScene *scene, CfRect card, GHashTable *moved,
                CfRect view)
{
  for (gboolean upright = FALSE; upright <= TRUE; upright++)
    {
      g_autoptr (GPtrArray) cards =
          list_cards (scene, (CfPoint){ card.x, card.y }, upright, moved, view, 0.5);
      CfRect span = card;

      if (cards->len == 0)
        continue;
      for (guint i = 0; i < cards->len; i++)
        span = cf_rect_union (span, ((const CfItem *) cards->pdata[i])->rect);
      span = cf_rect_grow (span, GUIDE_OVERHANG);
      CF_DRAW (drawing, RECT,
               upright ? (CfRect){ card.x - 1, span.y, 1, span.height }
                       : (CfRect){ span.x, card.y - 1, span.width, 1 },
               .fill = CF_INK (ACCENT));
    }
}
