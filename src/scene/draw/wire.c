#include "scene/draw/draw.h"

#define WIRE_WIDTH 2.0
#define TAKEN_WIDTH 3.0

static CfInk
get_faded_ink (const CfPort *port)
{
  return port->kind == CF_PORT_EXCEPTION ? CF_INK (FADED_ERROR) : CF_INK (FADED_WIRE);
}

static CfInk
get_ink (const CfScene *scene, const CfPort *port)
{
  gboolean taken = cf_scene_is_taken (scene, port);

  if (cf_scene_has_picture (scene) && !taken)
    return get_faded_ink (port);
  if (port->kind == CF_PORT_EXCEPTION)
    return CF_INK (ERROR);
  return taken ? CF_INK (TAKEN_WIRE) : CF_INK (WIRE);
}

void
cf_draw_arrow (CfDrawing *drawing, CfRoute route, CfInk ink, double width, gboolean dashed)
{
  CfPoint *end = &route.points[route.length - 1];
  CfPoint tip = cf_point_advance (*end, end[-1], 1);
  CfPoint base = cf_point_advance (*end, end[-1], 7 + width);
  CfPoint wing = { (tip.y - base.y) * 0.6, (base.x - tip.x) * 0.6 };
  CfRoute head = {
    { tip, { base.x + wing.x, base.y + wing.y }, { base.x - wing.x, base.y - wing.y } }, 3
  };

  if (drawing->detail == CF_DETAIL_BLOCKS)
    {
      CF_DRAW (drawing, LINE, .path = route, .ink = ink, .width = width * 3);
      return;
    }
  /* From afar, thin lines fade and dashes shimmer. */
  if (drawing->detail == CF_DETAIL_SHAPES)
    {
      width *= 2;
      dashed = FALSE;
    }
  *end = cf_point_advance (*end, end[-1], 8);
  route.points[0] = cf_point_advance (route.points[0], route.points[1], CF_PORT_RADIUS - 1);
  CF_DRAW (drawing, LINE, .path = route, .ink = ink, .width = width, .dash = dashed ? CF_DASH : 0,
           .radius = CF_BEND_RADIUS);
  CF_DRAW (drawing, FIGURE, .path = head, .fill = ink);
}

void
cf_draw_lit_wire (CfDrawing *drawing, const CfPort *port, CfRoute route, CfInk ink)
{
  CF_DRAW (drawing, LINE, .path = route, .width = 8, .radius = CF_BEND_RADIUS,
           .ink = { ink.color, 0.2F });
  cf_draw_arrow (drawing, route, ink, 2, port->kind == CF_PORT_EXCEPTION);
  cf_draw_disc (drawing, port->at, CF_PORT_RADIUS + 1, ink, CF_INK (NONE));
}

void
cf_draw_wire (CfDrawing *drawing, const CfScene *scene, const CfItem *item)
{
  gboolean taken = cf_scene_is_taken (scene, item->port);
  /* From afar a wire is as thick as a card, and in its own ink would drown them. */
  CfInk ink = drawing->detail == CF_DETAIL_BLOCKS && !taken ? get_faded_ink (item->port)
                                                            : get_ink (scene, item->port);

  cf_draw_arrow (drawing, *item->route, ink, taken ? TAKEN_WIDTH : WIRE_WIDTH,
                 item->port->kind == CF_PORT_EXCEPTION);
}

void
cf_draw_disc (CfDrawing *drawing, CfPoint center, double radius, CfInk fill, CfInk outline)
{
  CF_DRAW (drawing, RECT, cf_rect_around (center, radius), .radius = radius, .fill = fill,
           .ink = outline, .width = 1.5);
}

static void
draw_port (CfDrawing *drawing, const CfScene *scene, const CfPort *port)
{
  gboolean wired = cf_node_get_target (port->node, port->exit) != NULL;
  gboolean taken = cf_scene_is_taken (scene, port);
  CfInk ink = get_ink (scene, port);
  CfRect label = { port->at.x + 8, port->at.y - 17, CF_LABEL_WIDTH + 14, 15 };

  if (port->spare)
    {
      cf_draw_disc (drawing, port->at, CF_PORT_RADIUS + 3, CF_INK (CARD), CF_INK (FLOW));
      CF_DRAW (drawing, RECT, { port->at.x - 4, port->at.y - 1, 8, 2 }, .fill = CF_INK (FLOW));
      CF_DRAW (drawing, RECT, { port->at.x - 1, port->at.y - 4, 2, 8 }, .fill = CF_INK (FLOW));
      return;
    }
  cf_draw_disc (drawing, port->at, CF_PORT_RADIUS, wired ? ink : CF_INK (CARD), ink);
  if (!port->labelled)
    return;
  /* It stands above its wire, and so do the names of a card's other exits. */
  if (!wired
      && (port->on_frame
          || cf_nesting_get_place (cf_scene_get_nesting (scene), port->node)->card.height
                 == CF_CARD_HEIGHT))
    label.y += 9;
  CF_DRAW (drawing, TEXT, label, .text = port->exit, .size = 11, .bold = taken,
           .ink = taken ? CF_INK (TEXT) : CF_INK (DIM_TEXT));
}

void
cf_draw_ports (CfDrawing *drawing, const CfScene *scene, const CfNode *node, gboolean on_frame)
{
  guint n_ports;
  const CfPort *ports = cf_nesting_get_ports (cf_scene_get_nesting (scene), node, &n_ports);

  for (guint i = 0; drawing->detail >= CF_DETAIL_NAMES && i < n_ports; i++)
    if (ports[i].on_frame == on_frame)
      draw_port (drawing, scene, &ports[i]);
}
