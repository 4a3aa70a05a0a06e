#include "scene/branches.h"
#include "scene/draw/draw.h"
#include "scene/fold.h"

/* Where the executionPath stands in the title strip. */
#define PATH_X 80

static const char *
get_invitation (CfRole role)
{
  switch (role)
    {
    case CF_ROLE_TRY:
      return _ ("Drop the steps to protect");
    case CF_ROLE_CATCH:
      return _ ("Drop what to do on failure");
    case CF_ROLE_FINALLY:
      return _ ("Drop the clean-up here");
    default:
      return _ ("Drop the steps to repeat");
    }
}

static CfInk
get_paper (CfRole role)
{
  if (role == CF_ROLE_TRY)
    return CF_INK (TRY_LANE);
  if (role == CF_ROLE_CATCH)
    return CF_INK (CATCH_LANE);
  return role == CF_ROLE_FINALLY ? CF_INK (FINALLY_LANE) : CF_INK (FLOW_LANE);
}

static void
draw_vacancy (CfDrawing *drawing, CfRect rect, const CfNode *head)
{
  double left = rect.x;
  double right = cf_rect_right (rect);
  double middle = cf_rect_center (rect).x;
  double top = rect.y;
  double bottom = cf_rect_bottom (rect);
  CfRoute outline = { { { middle, top },
                        { right, top },
                        { right, bottom },
                        { left, bottom },
                        { left, top },
                        { middle, top } },
                      6 };

  CF_DRAW (drawing, LINE, .path = outline, .width = 1, .dash = CF_DASH, .radius = CF_CARD_RADIUS,
           .ink = { cf_color_for_type (head->type), 0.5F });
  CF_DRAW (drawing, TEXT, { left + 10, top, rect.width - 20, rect.height }, .size = 11.5,
           .text = get_invitation (cf_node_get_role (head)), .wraps = TRUE,
           .align = CF_ALIGN_CENTER, .ink = CF_INK (DIM_TEXT));
}

static void
draw_lane (CfDrawing *drawing, const CfScene *scene, const CfLane *lane)
{
  CfRect rect = lane->rect;
  CfRect frame = lane->frame->rect;
  CfColor tint = cf_color_for_type (lane->head->type);
  gboolean faded = cf_scene_is_faded (scene, lane->head);
  g_autofree char *title = g_utf8_strup (_ (lane->head->type->title), -1);

  CF_DRAW (drawing, RECT, rect,
           .fill = faded ? CF_INK (CANVAS) : get_paper (cf_node_get_role (lane->head)),
           .radius = CF_FRAME_RADIUS, .square_top = rect.y > frame.y,
           .square_bottom = cf_rect_bottom (rect) < cf_rect_bottom (frame));
  if (rect.y > frame.y)
    CF_DRAW (drawing, RECT, { rect.x, rect.y, rect.width, 1 }, .fill = CF_INK (OUTLINE));
  CF_DRAW (drawing, TEXT, { rect.x + CF_LANE_LEFT + 14, rect.y + 6, 90, 18 }, .text = title,
           .size = 11, .bold = TRUE, .ink = { tint, faded ? 0.7F : 1 });
  if (lane->boxes->len == 0 && !cf_box_is_parallel (lane->frame) && !cf_scene_has_picture (scene))
    draw_vacancy (drawing, cf_lane_get_vacancy (lane, cf_scene_get_nesting (scene)), lane->head);
}

static void
draw_branch (CfDrawing *drawing, const CfScene *scene, const CfLane *lane)
{
  CfRect rect = lane->rect;
  CfRect label = { rect.x + CF_LANE_LEFT + 14, rect.y + 6, rect.width - 2 * CF_LANE_LEFT - 14, 18 };
  CfInk edge = { CF_COLOR_FLOW, 0.22F };

  CF_DRAW (drawing, RECT, { rect.x, rect.y, 1, rect.height }, .fill = edge);
  if (rect.y > lane->frame->rect.y)
    CF_DRAW (drawing, RECT, { rect.x + 1, rect.y, rect.width - 1, 1 }, .fill = edge);
  if (lane != cf_box_get_spare_lane (lane->frame))
    CF_DRAW (drawing, TEXT, label, .text = lane->exit, .size = 11, .bold = TRUE,
             .ink = { CF_COLOR_FLOW, cf_scene_is_faded (scene, lane->head) ? 0.7F : 1 });
  else
    CF_DRAW (drawing, TEXT, rect, .text = _ ("Drop a step to add a branch"), .size = 11.5,
             .align = CF_ALIGN_CENTER,
             .ink = { CF_COLOR_DIM_TEXT, cf_scene_has_picture (scene) ? 0.5F : 1 });
}

/* The colour of the worst way in which a Try was left, or none if it has not been. */
static CfColor
get_path_color (const CfNodePicture *visit)
{
  if (visit->paths[CF_PATH_UNHANDLED] || visit->paths[CF_PATH_TIMED_OUT])
    return CF_COLOR_ERROR;
  if (visit->paths[CF_PATH_CATCH_HANDLED] || visit->paths[CF_PATH_CANCELLED])
    return CF_COLOR_WARNING;
  return visit->paths[CF_PATH_TRY_SUCCESS] ? CF_COLOR_SUCCESS : CF_COLOR_NONE;
}

void
cf_draw_toggle (CfDrawing *drawing, const CfBox *box, gboolean lit)
{
  CfPoint at = cf_box_get_toggle (box);
  double dip = box->folded ? 2 : -2;
  CfRoute chevron = { { { at.x - 4, at.y - dip }, { at.x, at.y + dip }, { at.x + 4, at.y - dip } },
                      3 };

  if (drawing->detail < CF_DETAIL_NAMES)
    return;
  if (box->folded || lit)
    cf_draw_disc (drawing, at, CF_TOGGLE_RADIUS, CF_INK (CARD),
                  lit ? CF_INK (ACCENT) : CF_INK (FADED_WIRE));
  CF_DRAW (drawing, FIGURE, .path = chevron, .width = 1.6,
           .ink = lit ? CF_INK (ACCENT) : CF_INK (DIM_TEXT));
}

void
cf_draw_frame (CfDrawing *drawing, const CfScene *scene, const CfItem *item)
{
  const CfBox *box = cf_nesting_get_place (cf_scene_get_nesting (scene), item->node)->box;
  const CfNodePicture *visit = cf_scene_get_visit (scene, item->node);
  CfColor outcome = visit ? get_path_color (visit) : CF_COLOR_NONE;
  CfRect rect = item->rect;

  if (drawing->detail == CF_DETAIL_BLOCKS)
    {
      for (guint i = 0; i < box->n_lanes && !box->lanes[i].exit; i++)
        CF_DRAW (drawing, RECT, cf_box_is_parallel (box) ? rect : box->lanes[i].rect,
                 .fill = { cf_color_for_type (box->lanes[i].head->type), 0.15F });
      return;
    }

  for (guint i = 0; i < box->n_lanes; i++)
    (box->lanes[i].exit ? draw_branch : draw_lane) (drawing, scene, &box->lanes[i]);
  CF_DRAW (drawing, RECT, rect, .radius = CF_FRAME_RADIUS, .width = 1,
           .ink = outcome ? (CfInk){ outcome, 0.7F } : CF_INK (FADED_WIRE));
  cf_draw_ports (drawing, scene, item->node, TRUE);
  cf_draw_toggle (drawing, box, FALSE);

  if (outcome)
    {
      g_autofree char *paths = cf_picture_describe_paths (visit);
      CF_DRAW (drawing, TEXT, { rect.x + PATH_X, rect.y - 11, rect.width - PATH_X - 16, 22 },
               .text = paths, .size = 12, .bold = TRUE, .radius = 11, .ink = CF_INK (CANVAS),
               .fill = { outcome, 1 });
    }
}
