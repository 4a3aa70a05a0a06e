#include "scene/branches.h"

#define EMPTY_LANE_HEIGHT 40

gboolean
cf_box_is_parallel (const CfBox *box)
{
  return !box->folded && cf_node_get_role (box->node) == CF_ROLE_PARALLEL;
}

const CfLane *
cf_box_get_spare_lane (const CfBox *box)
{
  return &box->lanes[box->n_lanes - 1];
}

static int
compare_tops (gconstpointer a, gconstpointer b)
{
  double first = (*(const CfLane *const *) a)->needed.y;
  double second = (*(const CfLane *const *) b)->needed.y;
  return (first > second) - (first < second);
}

GPtrArray *
cf_box_list_branches (const CfBox *box)
{
  GPtrArray *lanes = g_ptr_array_new ();

  for (guint i = 1; i < box->n_lanes; i++)
    if (box->lanes[i].boxes->len > 0)
      g_ptr_array_add (lanes, &box->lanes[i]);
  g_ptr_array_sort (lanes, compare_tops);
  return lanes;
}

void
cf_box_measure_branches (CfBox *box)
{
  g_autoptr (GPtrArray) lanes = cf_box_list_branches (box);
  CfRect hub = box->lanes[0].needed;
  double left = cf_rect_right (hub) - CF_LANE_RIGHT + CF_COLUMN_GAP + CF_FORK_ROOM - CF_LANE_LEFT;
  double bottom = hub.y;

  box->rect = hub;
  for (guint i = 0; i < lanes->len; i++)
    {
      CfRect needed = ((const CfLane *) lanes->pdata[i])->needed;

      left = MIN (left, needed.x);
      bottom = MAX (bottom, cf_rect_bottom (needed));
      box->rect = cf_rect_union (box->rect, needed);
    }
  for (guint i = 1; i < box->n_lanes; i++)
    {
      CfLane *lane = &box->lanes[i];

      if (lane->boxes->len > 0)
        continue;
      lane->needed = (CfRect){ left, bottom, CF_LANE_LEFT + CF_VACANCY_WIDTH + CF_LANE_RIGHT,
                               EMPTY_LANE_HEIGHT };
      bottom += EMPTY_LANE_HEIGHT;
      box->rect = cf_rect_union (box->rect, lane->needed);
      g_ptr_array_add (lanes, lane);
    }

  box->lanes[0].rect = box->rect;
  bottom = cf_rect_bottom (box->rect);
  for (guint i = lanes->len; i-- > 0;)
    {
      CfLane *lane = lanes->pdata[i];
      double top = i == 0 ? box->rect.y : lane->needed.y;

      lane->rect = (CfRect){ left, top, cf_rect_right (box->rect) - left, bottom - top };
      bottom = top;
    }
}
