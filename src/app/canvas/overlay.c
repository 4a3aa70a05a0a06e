/* What is drawn over the diagram: the selection, what is under the pointer, and what the gesture
 * under way would do. */
#include "app/canvas/private.h"
#include "scene/draw/draw.h"
#include "scene/edit/snap.h"

static void
draw_ring (CfCanvas *self, CfDrawing *drawing, CfRect card, double radius, CfInk ink, float glow)
{
  double width = fmax (2, 1.5 / self->zoom);

  CF_DRAW (drawing, RECT, cf_rect_grow (card, width + 3), .radius = radius + width + 3, .width = 4,
           .ink = { ink.color, glow });
  CF_DRAW (drawing, RECT, cf_rect_grow (card, width - 1), .radius = radius + width - 1,
           .width = width, .ink = ink);
}

/* A ring goes under the card's exits and badges, so those are drawn again. */
static void
ring_card (CfCanvas *self, CfDrawing *drawing, const CfNode *node, CfInk ink, float glow)
{
  const CfNodePicture *visit = cf_scene_get_visit (self->scene, node);
  CfRect card = cf_nesting_get_place (cf_scene_get_nesting (self->scene), node)->card;
  g_autoptr (GPtrArray) layers = cf_canvas_list_decor (self);
  /* It stands clear of an outline that says how the node fared. */
  double gap = (visit && visit->state != CF_NODE_DONE) || cf_decor_outlines (layers, node) ? 5 : 0;

  draw_ring (self, drawing, cf_rect_grow (card, gap), CF_CARD_RADIUS + gap, ink, glow);
  cf_draw_trim (drawing, self->scene, node);
}

static CfInk
get_wire_ink (const CfPort *port)
{
  return port->kind == CF_PORT_EXCEPTION ? CF_INK (ERROR) : CF_INK (ACCENT);
}

static void
draw_hover (CfCanvas *self, CfDrawing *drawing)
{
  CfHit hit = cf_canvas_hit (self, self->pointer);
  const CfNesting *nesting = cf_scene_get_nesting (self->scene);

  if (hit.kind == CF_HIT_CARD && !cf_canvas_is_selected (self, hit.node))
    ring_card (self, drawing, hit.node, (CfInk){ CF_COLOR_ACCENT, 0.45F }, 0);
  else if (hit.kind == CF_HIT_TITLE)
    CF_DRAW (drawing, RECT, hit.lane->frame->rect, .radius = CF_FRAME_RADIUS, .width = 2,
             .ink = { CF_COLOR_ACCENT, 0.45F });
  else if (hit.kind == CF_HIT_PORT)
    {
      CfInk ink = get_wire_ink (hit.port);

      cf_draw_disc (drawing, hit.port->at, 12, (CfInk){ ink.color, 0.2F }, CF_INK (NONE));
      cf_draw_disc (drawing, hit.port->at, CF_PORT_RADIUS + 1, ink, CF_INK (NONE));
    }
  else if (hit.port)
    {
      CfRoute route =
          cf_scene_route (self->scene, hit.port, cf_nesting_get_target (nesting, hit.port));

      CF_DRAW (drawing, LINE, .path = route, .width = 8, .radius = CF_BEND_RADIUS,
               .ink = { get_wire_ink (hit.port).color, 0.15F });
      if (hit.kind == CF_HIT_WIRE_END)
        cf_draw_disc (drawing, route.points[route.length - 1], 8, CF_INK (CARD),
                      get_wire_ink (hit.port));
    }
}

/* Where a click would set a breakpoint. */
static void
draw_vacant_dot (CfCanvas *self, CfDrawing *drawing)
{
  CfHit hit = cf_canvas_hit (self, self->pointer);
  const CfNode *node =
      hit.kind == CF_HIT_CARD ? hit.node : cf_canvas_find_dot (self, self->pointer);

  if (node && (!self->read_only || self->allows_dots))
    cf_draw_disc (drawing, cf_card_get_dot (cf_scene_get_card (self->scene, node->id)),
                  CF_DOT_RADIUS - 1, CF_INK (ERROR_PAPER), CF_INK (FADED_ERROR));
}

static void
draw_selection (CfCanvas *self, CfDrawing *drawing, const GPtrArray *items)
{
  gboolean banding = self->drag.kind == CF_DRAG_BAND && self->drag.under_way;
  gboolean kept = !banding || self->drag.adding;
  CfRect band = cf_rect_between (self->drag.start, cf_canvas_get_pointer (self));

  for (guint i = 0; i < items->len; i++)
    {
      const CfItem *item = items->pdata[i];

      if (item->kind == CF_ITEM_WIRE && kept && cf_canvas_is_wire_selected (self, item->port))
        cf_draw_lit_wire (drawing, item->port, *item->route, CF_INK (ACCENT));
      if (item->kind == CF_ITEM_CARD
          && ((kept
               && (cf_canvas_is_selected (self, item->node)
                   || cf_canvas_hides_selected (self, item)))
              || (banding && cf_rect_overlaps (band, item->rect))))
        ring_card (self, drawing, item->node, CF_INK (ACCENT), 0.2F);
      if (item->note
          && ((kept && cf_canvas_is_note_selected (self, item->note))
              || (banding && cf_rect_overlaps (band, item->rect))))
        draw_ring (self, drawing, item->rect, CF_NOTE_RADIUS, CF_INK (ACCENT), 0.2F);
    }
  if (banding)
    CF_DRAW (drawing, RECT, band, .fill = { CF_COLOR_ACCENT, 0.1F }, .ink = CF_INK (ACCENT),
             .width = 1);
}

/* Cards that the wire may end on light up, and the others are veiled. */
static void
draw_wiring (CfCanvas *self, CfDrawing *drawing, const GPtrArray *items)
{
  const CfPort *port = self->drag.port;
  const CfNode *target = cf_canvas_get_wire_target (self);
  gboolean allowed = target && !cf_canvas_get_refusal (self);

  for (guint i = 0; i < items->len; i++)
    {
      const CfItem *item = items->pdata[i];

      if (item->kind != CF_ITEM_CARD || (item->node == port->node && item->node != target))
        continue;
      if (!cf_wiring_get_refusal (self->drag.wiring, item->node))
        ring_card (self, drawing, item->node, CF_INK (SUCCESS),
                   item->node == target ? 0.5F : 0.15F);
      else
        {
          CF_DRAW (drawing, RECT, item->rect, .radius = CF_CARD_RADIUS,
                   .fill = { CF_COLOR_CANVAS, 0.6F });
          cf_draw_trim (drawing, self->scene, item->node);
        }
    }
  cf_draw_lit_wire (drawing, port,
                    allowed ? cf_scene_route (self->scene, port, target)
                            : cf_route_to_point (port, cf_canvas_get_pointer (self)),
                    get_wire_ink (port));
}

static void
draw_ghost (CfDrawing *drawing, const CfLanding *landing, const CfNodeType *type)
{
  CfRect footprint = cf_landing_get_footprint (landing, type);
  CfRect card = { landing->at.x, landing->at.y, CF_CARD_WIDTH, CF_CARD_HEIGHT };

  if (cf_role_heads_lane (type->role))
    CF_DRAW (drawing, RECT, footprint, .radius = CF_FRAME_RADIUS, .width = 1,
             .fill = { CF_COLOR_ACCENT, 0.08F }, .ink = { CF_COLOR_ACCENT, 0.6F });
  for (int y = CF_LANE_HEIGHT; y < footprint.height; y += CF_LANE_HEIGHT)
    CF_DRAW (drawing, RECT, { footprint.x, footprint.y + y, footprint.width, 1 },
             .fill = { CF_COLOR_ACCENT, 0.4F });
  CF_DRAW (drawing, RECT, card, .radius = CF_CARD_RADIUS, .width = 2,
           .fill = { CF_COLOR_CARD, 0.94F }, .ink = { CF_COLOR_ACCENT, 0.8F });
  cf_draw_face (drawing, card, type, _ (type->title), NULL, 0.7F);
}

/* Between two cards there is no room for a ghost yet, so a bar marks the place. */
static void
draw_insertion (CfDrawing *drawing, const CfLanding *landing)
{
  CfPoint at = { landing->at.x - CF_COLUMN_GAP / 2.0, landing->at.y + CF_INPUT_Y };

  CF_DRAW (drawing, RECT, { at.x - 2, at.y - 38, 4, 76 }, .radius = 2, .fill = CF_INK (ACCENT));
  cf_draw_disc (drawing, at, 10, CF_INK (ACCENT), CF_INK (NONE));
  CF_DRAW (drawing, RECT, { at.x - 5, at.y - 1, 10, 2 }, .fill = CF_INK (CARD));
  CF_DRAW (drawing, RECT, { at.x - 1, at.y - 5, 2, 10 }, .fill = CF_INK (CARD));
}

static void
draw_landing (CfDrawing *drawing, const CfLanding *landing, const CfNodeType *type, gboolean moved)
{
  const CfPort *port = landing->port;

  if (landing->refusal || (moved && !port))
    return;
  if (landing->lane)
    CF_DRAW (drawing, RECT, cf_rect_grow (landing->lane->rect, -3), .radius = CF_FRAME_RADIUS - 3,
             .width = 2, .ink = { CF_COLOR_ACCENT, 0.6F });
  if (port && port->kind == CF_PORT_SIDE && (moved || cf_node_get_target (port->node, port->exit)))
    {
      draw_insertion (drawing, landing);
      return;
    }
  draw_ghost (drawing, landing, type);
  if (port)
    cf_draw_arrow (
        drawing,
        cf_route_to_point (port, port->kind == CF_PORT_PAIRING
                                     ? (CfPoint){ port->at.x, landing->at.y }
                                     : (CfPoint){ landing->at.x, landing->at.y + CF_INPUT_Y }),
        CF_INK (ACCENT), 2, FALSE);
}

static CfLanding
get_drop_landing (CfCanvas *self)
{
  return cf_landing_at_point (cf_canvas_get_scene (self), self->dropping, NULL,
                              cf_canvas_get_pointer (self));
}

const char *
cf_canvas_get_refusal (CfCanvas *self)
{
  if (self->dropping)
    return get_drop_landing (self).refusal;
  if (self->drag.kind == CF_DRAG_MOVE && self->drag.under_way)
    return cf_canvas_get_move_landing (self).refusal;
  if (self->drag.kind != CF_DRAG_WIRE || !self->drag.under_way)
    return NULL;

  const CfNode *target = cf_canvas_get_wire_target (self);
  return target ? cf_wiring_get_refusal (self->drag.wiring, target) : NULL;
}

void
cf_canvas_draw_overlay (CfCanvas *self, CfDrawing *drawing, const GPtrArray *items)
{
  if (self->drag.kind == CF_DRAG_WIRE && self->drag.under_way)
    {
      draw_wiring (self, drawing, items);
      return;
    }

  g_autoptr (GPtrArray) layers = cf_canvas_list_decor (self);
  for (guint i = 0; i < items->len; i++)
    cf_draw_decor (drawing, self->scene, layers, items->pdata[i]);
  draw_selection (self, drawing, items);
  if (self->dropping)
    {
      CfLanding landing = get_drop_landing (self);
      draw_landing (drawing, &landing, self->dropping, FALSE);
    }
  else if (self->drag.node && self->drag.under_way)
    {
      CfLanding landing = cf_canvas_get_move_landing (self);

      if (!landing.port)
        cf_draw_guides (drawing, self->scene, cf_scene_get_card (self->scene, self->drag.node->id),
                        self->drag.moving, cf_canvas_get_view (self));
      draw_landing (drawing, &landing, self->drag.node->type, TRUE);
    }
  else if (self->hovering && !self->drag.under_way)
    {
      draw_hover (self, drawing);
      draw_vacant_dot (self, drawing);
      if (cf_canvas_find_toggle (self, self->pointer))
        cf_draw_toggle (drawing, cf_canvas_find_toggle (self, self->pointer), TRUE);
    }
  for (guint i = 0; i < items->len; i++)
    if (((const CfItem *) items->pdata[i])->kind == CF_ITEM_CARD)
      cf_draw_decor_trim (drawing, layers, items->pdata[i]);
}
