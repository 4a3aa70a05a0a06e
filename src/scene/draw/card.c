#include "scene/draw/draw.h"

#define FADED_ALPHA 0.62F

enum
{
  TILE = 36,
  ICON = 16,
  INSET = 12,
};

static CfColor
get_mark_color (CfNodeState state)
{
  static const CfColor colors[] = {
    [CF_NODE_DONE] = CF_COLOR_SUCCESS,        [CF_NODE_RUNNING] = CF_COLOR_ACCENT,
    [CF_NODE_HANDLED] = CF_COLOR_ERROR,       [CF_NODE_FAILED] = CF_COLOR_ERROR,
    [CF_NODE_INTERRUPTED] = CF_COLOR_WARNING,
  };
  return colors[state];
}

void
cf_draw_face (CfDrawing *drawing, CfRect card, const CfNodeType *type, const char *name,
              const char *summary, float alpha)
{
  CfColor tint = cf_color_for_type (type);
  double middle = cf_rect_center (card).y;
  CfRect tile = { card.x + INSET, middle - TILE / 2.0, TILE, TILE };
  CfRect line = { cf_rect_right (tile) + 9, middle - (summary ? 18 : 9),
                  card.width - TILE - INSET - 19, 18 };

  /* From afar, the name alone fills the card. */
  if (drawing->detail == CF_DETAIL_SHAPES)
    {
      CF_DRAW (drawing, TEXT, cf_rect_grow (card, -8), .text = name, .size = CF_FAR_TEXT_SIZE,
               .bold = TRUE, .align = CF_ALIGN_CENTER, .ink = { tint, alpha });
      return;
    }

  CF_DRAW (drawing, RECT, tile, .radius = 9, .fill = { tint, 0.15F * alpha });
  CF_DRAW (drawing, ICON, cf_rect_around (cf_rect_center (tile), ICON / 2.0),
           .text = type ? type->icon : "unknown", .ink = { tint, alpha });

  if (drawing->detail == CF_DETAIL_NAMES)
    {
      CF_DRAW (drawing, TEXT, { line.x, card.y + 4, line.width - 2, card.height - 8 }, .text = name,
               .size = 18, .wraps = TRUE, .ink = { CF_COLOR_TEXT, alpha });
      return;
    }
  CF_DRAW (drawing, TEXT, line, .text = name, .size = 13, .bold = TRUE,
           .ink = { CF_COLOR_TEXT, alpha });
  line.y += 18;
  if (summary)
    CF_DRAW (drawing, TEXT, line, .text = summary, .size = 11.5,
             .ink = { CF_COLOR_DIM_TEXT, MIN (1, alpha + 0.2F) });
}

/* Its settings in short, else its type where the name does not tell. */
static char *
summarize (const CfNode *node)
{
  if (!node->type)
    return g_strdup (node->type_name);

  char *summary = node->type->summarize ? node->type->summarize (node) : NULL;
  if (summary && *summary)
    return summary;
  g_free (summary);
  if (g_ascii_strcasecmp (cf_node_get_name (node), _ (node->type->title)) == 0)
    return NULL;
  return g_strdup (_ (node->type->title));
}

/* Of a collapsed frame: its executionPath, else how much it hides. */
static char *
summarize_frame (const CfItem *item, const CfNodePicture *visit)
{
  guint count = item->folded->len;

  for (guint i = 0; visit && i < CF_PATHS; i++)
    if (visit->paths[i])
      return cf_picture_describe_paths (visit);
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u node inside", "%u nodes inside", count),
                          count);
}

/* Sheets that show from under a collapsed frame's card. */
static void
draw_stack (CfDrawing *drawing, CfRect card, CfColor tint, float alpha)
{
  for (int depth = 10; depth > 0; depth -= 5)
    {
      CfRect sheet = { card.x + 1.4 * depth, card.y + depth, card.width - 2.8 * depth,
                       card.height };

      CF_DRAW (drawing, RECT, sheet, .radius = CF_CARD_RADIUS, .fill = CF_INK (CARD), .width = 1,
               .ink = { tint, 0.5F * alpha });
    }
  CF_DRAW (drawing, RECT, card, .radius = CF_CARD_RADIUS, .fill = CF_INK (CANVAS));
}

static char *
describe_mark (const CfNodePicture *visit)
{
  guint64 count = visit->state == CF_NODE_DONE ? visit->visits : visit->failures;
  const char *const words[] = {
    [CF_NODE_DONE] = NULL,
    [CF_NODE_RUNNING] = _ ("Running…"),
    [CF_NODE_HANDLED] = _ ("Failed, handled"),
    [CF_NODE_FAILED] = _ ("Failed"),
    [CF_NODE_INTERRUPTED] = _ ("Interrupted"),
  };

  if (visit->state == CF_NODE_DONE && visit->failures > 0)
    return cf_picture_describe_recovery (visit);
  if (count <= 1 || visit->state == CF_NODE_RUNNING || visit->state == CF_NODE_INTERRUPTED)
    return g_strdup (words[visit->state]);
  if (visit->state == CF_NODE_DONE)
    return g_strdup_printf ("×%" G_GUINT64_FORMAT, count);
  return g_strdup_printf ("%s ×%" G_GUINT64_FORMAT, words[visit->state], count);
}

static void
draw_mark (CfDrawing *drawing, CfRect card, const CfNode *node, const CfNodePicture *visit)
{
  g_autofree char *text = describe_mark (visit);
  CfInk ink = { get_mark_color (visit->state), 1 };
  gboolean hollow =
      visit->state == CF_NODE_HANDLED || (visit->state == CF_NODE_DONE && visit->failures > 0);
  CfPoint at = { cf_rect_right (card) - INSET - CF_BADGE_RADIUS, card.y };
  CfRoute tick = { { { at.x - 4, at.y }, { at.x - 1.2, at.y + 3 }, { at.x + 4, at.y - 3 } },
                   .length = 3 };

  /* That a Workflow Exception ran is no good news. */
  if (cf_node_get_role (node) == CF_ROLE_HANDLER)
    ink = CF_INK (ERROR);
  if (text)
    CF_DRAW (drawing, TEXT, { card.x + INSET, card.y - 9, card.width - 2 * INSET, 18 },
             .text = text, .size = 11, .bold = TRUE, .align = CF_ALIGN_END, .radius = 9,
             .ink = hollow ? ink : CF_INK (CARD), .fill = hollow ? CF_INK (CARD) : ink,
             .width = hollow ? 1.5 : 0);
  else
    {
      cf_draw_disc (drawing, at, CF_BADGE_RADIUS, ink, CF_INK (NONE));
      CF_DRAW (drawing, FIGURE, .path = tick, .ink = CF_INK (CARD), .width = 1.8);
    }
}

/* A disc for an error, and a triangle for a warning. */
static void
draw_badge (CfDrawing *drawing, CfRect card, const CfProblem *problem)
{
  CfPoint at = { card.x + 3, card.y + 3 };
  CfRoute triangle = { { { at.x, at.y - 9 }, { at.x + 8.5, at.y + 6 }, { at.x - 8.5, at.y + 6 } },
                       .length = 3 };

  if (problem->severity == CF_SEVERITY_ERROR)
    cf_draw_disc (drawing, at, CF_BADGE_RADIUS, CF_INK (ERROR), CF_INK (NONE));
  else
    CF_DRAW (drawing, FIGURE, .path = triangle, .fill = CF_INK (WARNING), .width = 3);
  CF_DRAW (drawing, RECT, { at.x - 1, at.y - 5, 2, 6 }, .fill = CF_INK (CARD));
  CF_DRAW (drawing, RECT, { at.x - 1, at.y + 3, 2, 2 }, .fill = CF_INK (CARD));
}

static void
draw_body (CfDrawing *drawing, CfRect card, const CfNodePicture *visit, gboolean faded)
{
  CfShape body = { CF_SHAPE_RECT,         card,       .ink = CF_INK (OUTLINE),
                   .fill = CF_INK (CARD), .width = 1, .radius = CF_CARD_RADIUS };

  if (drawing->detail == CF_DETAIL_SHAPES)
    body.width = 3;
  if (faded)
    body.fill.alpha = body.ink.alpha = FADED_ALPHA;
  else if (drawing->detail >= CF_DETAIL_NAMES)
    CF_DRAW (drawing, RECT, { card.x, card.y + 2, card.width, card.height },
             .radius = CF_CARD_RADIUS, .fill = { CF_COLOR_SHADOW, 0.07F });

  if (visit && visit->state == CF_NODE_DONE)
    body.ink = CF_INK (WIRE);
  else if (visit)
    {
      body.ink.color = get_mark_color (visit->state);
      body.width *= 2;
      if (visit->state == CF_NODE_FAILED)
        body.fill = CF_INK (ERROR_PAPER);
      if (visit->state != CF_NODE_HANDLED)
        CF_DRAW (drawing, RECT, cf_rect_grow (card, 5), .radius = CF_CARD_RADIUS + 5,
                 .fill = { body.ink.color, 0.18F });
    }
  cf_drawing_add (drawing, body);
}

void
cf_draw_trim (CfDrawing *drawing, const CfScene *scene, const CfNode *node)
{
  const CfPlace *place = cf_nesting_get_place (cf_scene_get_nesting (scene), node);
  CfRect card = place->card;
  const CfNodePicture *visit = cf_scene_get_visit (scene, node);
  const GPtrArray *problems = cf_scene_get_problems (scene, node);

  if (drawing->detail == CF_DETAIL_BLOCKS)
    return;
  cf_draw_ports (drawing, scene, node, FALSE);
  if (place->box->folded)
    cf_draw_toggle (drawing, place->box, FALSE);
  if (visit)
    draw_mark (drawing, card, node, visit);
  if (problems)
    draw_badge (drawing, card, problems->pdata[0]);
}

void
cf_draw_card_as (CfDrawing *drawing, const CfScene *scene, const CfItem *item, gboolean faded)
{
  const CfNode *node = item->node;
  const CfNodePicture *visit = cf_scene_get_visit (scene, node);

  if (drawing->detail == CF_DETAIL_BLOCKS)
    {
      CF_DRAW (drawing, RECT, item->rect,
               .fill = { visit ? get_mark_color (visit->state) : cf_color_for_type (node->type),
                         faded ? 0.25F : 0.8F });
      return;
    }

  g_autofree char *summary = NULL;
  if (drawing->detail == CF_DETAIL_FULL)
    summary = item->folded ? summarize_frame (item, visit) : summarize (node);
  if (item->folded)
    draw_stack (drawing, item->rect, cf_color_for_type (node->type), faded ? FADED_ALPHA : 1);
  draw_body (drawing, item->rect, visit, faded);
  cf_draw_face (drawing, item->rect, node->type, cf_node_get_name (node), summary,
                faded ? FADED_ALPHA : 1);
  cf_draw_trim (drawing, scene, node);
}

void
cf_draw_card (CfDrawing *drawing, const CfScene *scene, const CfItem *item)
{
  cf_draw_card_as (drawing, scene, item, cf_scene_is_faded (scene, item->node));
}

void
cf_draw_message (CfDrawing *drawing, const CfScene *scene, const CfItem *item)
{
  const CfNodePicture *visit = cf_scene_get_visit (scene, item->node);
  gboolean handled = visit->state == CF_NODE_HANDLED;
  CfInk paper = handled ? CF_INK (ERROR_PAPER) : CF_INK (ERROR);
  CfRect rect = item->rect;
  gboolean above = rect.y < cf_nesting_get_place (cf_scene_get_nesting (scene), item->node)->card.y;
  CfPoint root = { rect.x + 55, above ? cf_rect_bottom (rect) : rect.y };
  CfRoute tail = {
    { { root.x - 7, root.y }, { root.x, root.y + (above ? 7 : -7) }, { root.x + 7, root.y } }, 3
  };

  if (drawing->detail < CF_DETAIL_NAMES)
    return;
  CF_DRAW (drawing, FIGURE, .path = tail, .fill = handled ? CF_INK (FADED_ERROR) : paper);
  CF_DRAW (drawing, RECT, rect, .radius = 8, .fill = paper, .width = 1,
           .ink = handled ? CF_INK (FADED_ERROR) : CF_INK (NONE));
  CF_DRAW (drawing, TEXT, { rect.x + 10, rect.y + 2, rect.width - 20, rect.height - 4 },
           .text = visit->message, .size = 11.5, .wraps = TRUE,
           .ink = handled ? CF_INK (TEXT) : CF_INK (CANVAS));
}
