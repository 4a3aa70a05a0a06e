#include "scene/edit/landing.h"

#include "model/edit/wiring.h"
#include "scene/branches.h"

#define ROW_PITCH (CF_CARD_HEIGHT + CF_ROW_GAP)
#define WIRE_REACH 20.0 /* a node dropped this near to a wire goes into it */

static gboolean
is_paired (CfRole role)
{
  return role == CF_ROLE_CATCH || role == CF_ROLE_FINALLY;
}

static gboolean
joins_chain (CfRole role)
{
  return !is_paired (role) && role != CF_ROLE_START && role != CF_ROLE_HANDLER;
}

CfRect
cf_landing_get_footprint (const CfLanding *self, const CfNodeType *type)
{
  if (!cf_role_heads_lane (type->role))
    return (CfRect){ self->at.x, self->at.y, CF_CARD_WIDTH, CF_CARD_HEIGHT };
  return (CfRect){ self->at.x - CF_LANE_LEFT, self->at.y - CF_LANE_TOP,
                   CF_LANE_LEFT + CF_CARD_WIDTH + CF_COLUMN_GAP + CF_VACANCY_WIDTH + CF_LANE_RIGHT,
                   CF_LANE_HEIGHT * (type->role == CF_ROLE_TRY ? 3 : 1) };
}

gboolean
cf_box_is_loose (const CfBox *box, const CfNesting *nesting)
{
  for (guint i = 0; i < nesting->ports->len; i++)
    {
      const CfPort *port = &g_array_index (nesting->ports, CfPort, i);
      const char *target = cf_node_get_target (port->node, port->exit);
      gboolean onward = port->node == box->node && (box->n_lanes == 0 || port->on_frame);

      if (target && (onward || g_str_equal (target, box->node->id)))
        return FALSE;
    }
  return TRUE;
}

CfLanding
cf_landing_at_port (const CfScene *scene, const CfNodeType *type, const CfPort *port)
{
  const CfNesting *nesting = cf_scene_get_nesting (scene);
  const CfPlace *place = cf_nesting_get_place (nesting, port->node);
  const CfNode *target = cf_nesting_get_target (nesting, port);
  CfLanding landing = { { port->at.x + CF_COLUMN_GAP, place->card.y }, port };

  if (port->kind == CF_PORT_PAIRING)
    {
      landing.at = (CfPoint){ place->card.x, cf_rect_bottom (place->box->rect) + CF_LANE_TOP };
      return landing;
    }

  if (port->on_frame || place->box->n_lanes == 0)
    landing.at.x += place->box->margin;
  if (cf_role_heads_lane (type->role))
    landing.at.x += CF_LANE_LEFT;
  if (cf_node_is_branch (port->node, port->exit))
    landing.at.x += CF_FORK_ROOM;
  if (port->spare)
    landing.at.y =
        cf_box_get_spare_lane (place->box)->needed.y
        + CF_LANE_TOP * (cf_role_heads_lane (type->role) && place->box->n_lanes > 2 ? 2 : 1);
  else if (target && cf_nesting_get_place (nesting, target)->card.x > port->at.x)
    landing.at.y = cf_nesting_get_place (nesting, target)->card.y;
  else
    landing.at.y += (port->at.y - place->card.y - CF_INPUT_Y) / CF_EXIT_PITCH * ROW_PITCH;
  return landing;
}

/* The box directly in `lane` that lies under a point. */
static const CfBox *
find_box (const CfLane *lane, const CfBox *ignored, CfPoint point)
{
  for (guint i = lane->boxes->len; i-- > 0;)
    {
      const CfBox *box = lane->boxes->pdata[i];
      if (box != ignored && cf_rect_contains (box->rect, point))
        return box;
    }
  return NULL;
}

static const CfLane *
find_lane (const CfLane *lane, const CfBox *ignored, CfPoint point)
{
  for (const CfBox *box; (box = find_box (lane, ignored, point)) && box->n_lanes > 0;)
    {
      lane = &box->lanes[0];
      for (guint i = 1; i < box->n_lanes; i++)
        if (cf_rect_contains (box->lanes[i].rect, point))
          lane = &box->lanes[i];
    }
  return lane;
}

typedef struct
{
  const CfScene *scene;
  const CfNodeType *type;
  CfPoint point;
  CfLanding best;
  double distance;
} Choice;

static void
weigh_exits (Choice *choice, const CfNode *node, gboolean on_frame, const char *only)
{
  guint n_ports;
  const CfPort *ports = cf_nesting_get_ports (cf_scene_get_nesting (choice->scene), node, &n_ports);

  for (guint i = 0; i < n_ports; i++)
    if (ports[i].kind == CF_PORT_SIDE && ports[i].on_frame == on_frame
        && (!only || g_str_equal (only, ports[i].exit)))
      {
        CfLanding landing = cf_landing_at_port (choice->scene, choice->type, &ports[i]);
        double distance = fabs (ports[i].at.x + CF_COLUMN_GAP / 2.0 - choice->point.x)
                          + 2 * fabs (landing.at.y + CF_INPUT_Y - choice->point.y);

        if (distance < choice->distance)
          {
            choice->best = landing;
            choice->distance = distance;
          }
      }
}

static CfLanding
land_in_lane (Choice choice, const CfLane *lane)
{
  if (cf_box_is_parallel (lane->frame) && !lane->exit)
    lane = cf_box_get_spare_lane (lane->frame);
  weigh_exits (&choice, lane->head, FALSE, lane->exit);
  for (guint i = 0; i < lane->boxes->len; i++)
    {
      const CfBox *box = lane->boxes->pdata[i];
      weigh_exits (&choice, box->node, box->n_lanes > 0, NULL);
    }
  choice.best.lane = lane;
  return choice.best;
}

/* The exit at which a frame lacks a Catch or a Finally, or NULL. */
static const CfPort *
find_pairing (const CfNesting *nesting, const CfBox *box, CfRole role)
{
  if (box->n_lanes == 0 || !is_paired (role))
    return NULL;

  const CfPort *port = cf_nesting_find_port (nesting, box->lanes[box->n_lanes - 1].head,
                                             role == CF_ROLE_CATCH ? "catch" : "finally");
  return port && port->kind == CF_PORT_PAIRING ? port : NULL;
}

static const char *
get_refusal (const CfNesting *nesting, CfRole role, gboolean in_frame)
{
  if (role == CF_ROLE_START && cf_workflow_get_start (nesting->workflow))
    return _ ("A workflow has only one Start.");
  if (!in_frame)
    return NULL;
  if (role == CF_ROLE_CATCH)
    return _ ("Drop a Catch on a Try that has none, or on free space.");
  if (role == CF_ROLE_FINALLY)
    return _ ("Drop a Finally on a Catch that has none, or on free space.");
  return _ ("This node stands by itself. Drop it outside the frame.");
}

static const char *
ask_wiring (const CfWorkflow *workflow, const CfPort *port, const CfNode *target)
{
  g_autoptr (CfWiring) wiring = cf_wiring_new (workflow, port->node->id, port->exit);
  return cf_wiring_get_refusal (wiring, target);
}

/* Of new nodes only a jump can be out of place, and to ask about one takes a trial workflow. */
static const char *
get_wiring_refusal (const CfWorkflow *workflow, const CfPort *port, const CfNodeType *type,
                    const CfBox *moved)
{
  if (moved)
    return ask_wiring (workflow, port, moved->node);
  if ((type->role == CF_ROLE_STEP || cf_role_heads_lane (type->role)) && !is_paired (type->role)
      && cf_node_get_wanted_role (port->node, port->exit) == CF_ROLE_STEP)
    return NULL;

  g_autoptr (CfWorkflow) trial = cf_workflow_new (workflow->registry);
  CfNode *node = cf_node_new (workflow->registry, "(new)", type->name);

  for (guint i = 0; i < workflow->nodes->len; i++)
    cf_workflow_add (trial, cf_node_copy (workflow->nodes->pdata[i]));
  cf_workflow_add (trial, node);
  return ask_wiring (trial, port, node);
}

static CfLanding
vet (CfLanding landing, const CfScene *scene, const CfNodeType *type, const CfBox *moved)
{
  if (landing.port)
    landing.refusal =
        get_wiring_refusal (cf_scene_get_nesting (scene)->workflow, landing.port, type, moved);
  return landing;
}

/* A card dropped almost in line with another is put in line, so a wire between them is straight. */
static CfLanding
land_freely (const CfScene *scene, CfPoint point)
{
  CfPoint at = { cf_snap (point.x - CF_CARD_WIDTH / 2.0), cf_snap (point.y - CF_INPUT_Y) };
  CfRect row = { at.x - 3 * CF_CARD_WIDTH, at.y, 7 * CF_CARD_WIDTH, CF_CARD_HEIGHT };
  g_autoptr (GPtrArray) items = cf_scene_query (scene, row);

  for (guint i = 0; i < items->len; i++)
    {
      const CfItem *item = items->pdata[i];
      if (item->kind == CF_ITEM_CARD && fabs (item->rect.y - at.y) <= CF_INPUT_Y)
        return (CfLanding){ { at.x, item->rect.y } };
    }
  return (CfLanding){ at };
}

static gboolean
is_near (const CfRoute *route, CfPoint point)
{
  for (guint i = 1; i < route->length; i++)
    if (cf_rect_contains (
            cf_rect_grow (cf_rect_between (route->points[i - 1], route->points[i]), WIRE_REACH),
            point))
      return TRUE;
  return FALSE;
}

/* The exit of a wire at a point into which a step can go, or NULL. Cards hide wires. */
static const CfPort *
find_wire (const CfScene *scene, const CfBox *moved, CfPoint point)
{
  const CfNesting *nesting = cf_scene_get_nesting (scene);
  g_autoptr (GPtrArray) items = cf_scene_query (scene, cf_rect_around (point, WIRE_REACH));
  g_autoptr (GPtrArray) own = g_ptr_array_new ();

  if (moved)
    cf_box_collect (moved, own);
  for (guint i = items->len; i-- > 0;)
    {
      const CfItem *item = items->pdata[i];

      if (g_ptr_array_find (own, item->node, NULL))
        continue;
      if (item->kind == CF_ITEM_CARD && cf_rect_contains (item->rect, point))
        return NULL;

      const CfNode *target =
          item->kind == CF_ITEM_WIRE ? cf_nesting_get_target (nesting, item->port) : NULL;
      if (target && joins_chain (cf_node_get_role (target)) && !g_ptr_array_find (own, target, NULL)
          && is_near (item->route, point))
        return item->port;
    }
  return NULL;
}

CfLanding
cf_landing_rewire (const CfScene *scene, const CfBox *moved, CfPoint point)
{
  const CfNode *node = moved->node;
  const CfWorkflow *workflow = cf_scene_get_nesting (scene)->workflow;
  const CfNode *rescuer = cf_workflow_find (workflow, cf_node_get_target (node, "exception"));
  gboolean is_plain = node->type && node->type->role == CF_ROLE_STEP
                      && g_strv_contains (cf_node_type_get_exits (node->type), "success")
                      && (!rescuer || cf_node_get_role (rescuer) == CF_ROLE_HANDLER);
  const CfPort *port = is_plain ? find_wire (scene, moved, point) : NULL;
  CfLanding landing = port ? cf_landing_at_port (scene, node->type, port) : (CfLanding){ 0 };

  landing.lifts = TRUE;
  return landing;
}

CfLanding
cf_landing_at_wire_end (const CfScene *scene, const CfNodeType *type, const CfPort *port,
                        CfPoint point)
{
  const CfNesting *nesting = cf_scene_get_nesting (scene);
  const CfBox *box = cf_nesting_get_place (nesting, port->node)->box;
  CfLanding landing = cf_landing_at_port (scene, type, port);
  gboolean in_lane = box->parent->frame || (box->n_lanes > 0 && !port->on_frame);

  /* A lane would stretch to wherever the wire was let go. */
  if (type->role == CF_ROLE_HANDLER || (!in_lane && !cf_nesting_get_target (nesting, port)))
    landing.at = land_freely (scene, (CfPoint){ point.x + CF_CARD_WIDTH / 2.0, point.y }).at;
  return vet (landing, scene, type, NULL);
}

CfLanding
cf_landing_at_point (const CfScene *scene, const CfNodeType *type, const CfBox *moved,
                     CfPoint point)
{
  const CfNesting *nesting = cf_scene_get_nesting (scene);
  const CfLane *lane = find_lane (&nesting->top, moved, point);
  const CfBox *under = find_box (lane, moved, point);
  CfLanding apart = land_freely (scene, point);
  Choice choice = { scene, type, point, apart, INFINITY };

  if (!joins_chain (type->role))
    {
      const CfPort *port = lane->frame ? find_pairing (nesting, lane->frame, type->role) : NULL;

      if (!moved)
        apart.refusal = get_refusal (nesting, type->role, lane->frame != NULL);
      return port ? cf_landing_at_port (scene, type, port) : apart;
    }

  const CfPort *wire = find_wire (scene, moved, point);
  if (wire && !(lane->frame && wire->kind == CF_PORT_SIDE))
    return vet (cf_landing_at_port (scene, type, wire), scene, type, moved);
  if (lane->frame)
    return vet (land_in_lane (choice, lane), scene, type, moved);
  if (under && !moved)
    weigh_exits (&choice, under->node, FALSE, NULL);
  return vet (choice.best, scene, type, moved);
}

static gboolean
is_free (const CfScene *scene, CfRect area)
{
  g_autoptr (GPtrArray) items = cf_scene_query (scene, cf_rect_grow (area, CF_GRID));

  for (guint i = 0; i < items->len; i++)
    if (((const CfItem *) items->pdata[i])->kind != CF_ITEM_WIRE)
      return FALSE;
  return TRUE;
}

CfPoint
cf_find_free_place (const CfScene *scene, double width, double height, CfRect view)
{
  CfPoint center = cf_rect_center (view);
  CfRect place = { cf_snap (center.x - width / 2), cf_snap (center.y - height / 2), width, height };

  while (!is_free (scene, place))
    place.y += CF_ROW_GAP;
  return (CfPoint){ place.x, place.y };
}

static CfLanding
land_in_view (const CfScene *scene, const CfNodeType *type, CfRect view)
{
  CfLanding landing = { { 0, 0 } };
  CfRect footprint = cf_landing_get_footprint (&landing, type);
  CfPoint corner = cf_find_free_place (scene, footprint.width, footprint.height, view);

  landing.at = (CfPoint){ corner.x - footprint.x, corner.y - footprint.y };
  landing.refusal = get_refusal (cf_scene_get_nesting (scene), type->role, FALSE);
  return landing;
}

/* The first exit on its side that has no wire, else the first. A frame's way in comes first. */
static const CfPort *
find_way_on (const CfNesting *nesting, const CfNode *node)
{
  guint n_ports;
  const CfPort *ports = cf_nesting_get_ports (nesting, node, &n_ports);
  const CfPort *first = NULL;

  for (guint i = 0; i < n_ports; i++)
    {
      if (ports[i].kind != CF_PORT_SIDE)
        continue;
      if (!cf_node_get_target (node, ports[i].exit))
        return &ports[i];
      first = first ? first : &ports[i];
    }
  return first;
}

CfLanding
cf_landing_after (const CfScene *scene, const CfNodeType *type, const CfNode *previous, CfRect view)
{
  const CfNesting *nesting = cf_scene_get_nesting (scene);
  const CfPort *port = NULL;

  if (previous && joins_chain (type->role))
    port = find_way_on (nesting, previous);
  else if (previous)
    port = find_pairing (nesting, cf_nesting_get_place (nesting, previous)->box, type->role);
  if (!port)
    return land_in_view (scene, type, view);
  return vet (cf_landing_at_port (scene, type, port), scene, type, NULL);
}
