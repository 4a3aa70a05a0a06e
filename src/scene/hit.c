#include "scene/hit.h"

#include "scene/draw/draw.h"

/* How much of a wire, from its arrowhead back, is a handle. */
#define END_LENGTH 22.0
#define MAX_TOOLTIP_CHARACTERS 600

typedef struct
{
  const CfScene *scene;
  CfPoint point;
  double reach;
  CfHit best;
  double distance;
} Probe;

/* Items come from back to front, so the later of two equals wins. */
static void
offer (Probe *probe, CfHitKind kind, const CfNode *node, const CfPort *port, double distance)
{
  if (kind < probe->best.kind || (kind == probe->best.kind && distance > probe->distance))
    return;
  probe->best = (CfHit){ kind, node, port, probe->best.lane };
  probe->distance = distance;
}

static void
probe_ports (Probe *probe, const CfNode *node)
{
  guint n_ports;
  const CfPort *ports = cf_nesting_get_ports (cf_scene_get_nesting (probe->scene), node, &n_ports);

  for (guint i = 0; i < n_ports; i++)
    {
      double distance = cf_point_distance (ports[i].at, probe->point);
      if (distance <= probe->reach + CF_PORT_RADIUS)
        offer (probe, CF_HIT_PORT, node, &ports[i], distance);
    }
}

static void
probe_frame (Probe *probe, const CfBox *box)
{
  for (guint i = 0; i < box->n_lanes; i++)
    {
      const CfLane *lane = &box->lanes[i];

      if (!cf_rect_contains (lane->rect, probe->point))
        continue;
      probe->best.lane = lane;
      offer (probe, probe->point.y < lane->rect.y + CF_LANE_TOP ? CF_HIT_TITLE : CF_HIT_LANE,
             lane->head, NULL, 0);
    }
}

static void
probe_wire (Probe *probe, const CfItem *item)
{
  double distance = cf_route_get_distance (item->route, probe->point);
  CfPoint end = item->route->points[item->route->length - 1];

  if (distance <= probe->reach)
    offer (probe,
           cf_point_distance (end, probe->point) <= END_LENGTH ? CF_HIT_WIRE_END : CF_HIT_WIRE,
           item->node, item->port, distance);
}

static void
probe_item (Probe *probe, const CfItem *item)
{
  CfPoint badge = { item->rect.x, item->rect.y };

  switch (item->kind)
    {
    case CF_ITEM_FRAME:
      probe_frame (probe,
                   cf_nesting_get_place (cf_scene_get_nesting (probe->scene), item->node)->box);
      probe_ports (probe, item->node);
      break;
    case CF_ITEM_NOTE:
      if (cf_rect_contains (item->rect, probe->point) && probe->best.kind <= CF_HIT_NOTE)
        probe->best = (CfHit){ CF_HIT_NOTE, .lane = probe->best.lane, .note = item->note };
      break;
    case CF_ITEM_WIRE:
      probe_wire (probe, item);
      break;
    case CF_ITEM_CARD:
      if (cf_rect_contains (item->rect, probe->point)
          || cf_point_distance (badge, probe->point) <= CF_BADGE_RADIUS)
        offer (probe, CF_HIT_CARD, item->node, NULL, 0);
      probe_ports (probe, item->node);
      break;
    case CF_ITEM_MESSAGE:
      if (cf_rect_contains (item->rect, probe->point))
        offer (probe, CF_HIT_MESSAGE, item->node, NULL, 0);
      break;
    }
}

CfHit
cf_scene_hit (const CfScene *scene, CfPoint point, double reach)
{
  g_autoptr (GPtrArray) items = cf_scene_query (scene, cf_rect_around (point, reach));
  Probe probe = { scene, point, reach };

  for (guint i = 0; i < items->len; i++)
    probe_item (&probe, items->pdata[i]);
  return probe.best;
}

static void
add_paragraph (GString *text, const char *paragraph)
{
  if (text->len > 0)
    g_string_append (text, "\n\n");
  if (g_utf8_strlen (paragraph, -1) <= MAX_TOOLTIP_CHARACTERS)
    g_string_append (text, paragraph);
  else
    {
      g_autofree char *start = g_utf8_substring (paragraph, 0, MAX_TOOLTIP_CHARACTERS);
      g_string_append_printf (text, "%s…", start);
    }
}

char *
cf_hit_describe (const CfHit *hit, const CfScene *scene)
{
  if (hit->kind == CF_HIT_PORT && hit->port->kind == CF_PORT_EXCEPTION)
    return g_strdup (_ ("Exception exit: drag it to what should happen on a failure"));
  if (hit->kind == CF_HIT_PORT && hit->port->spare)
    return g_strdup (_ ("Drag to the first step of a new branch"));
  if (hit->kind == CF_HIT_PORT)
    return g_strdup_printf (_ ("Exit “%s”: drag it to the next step"), hit->port->exit);
  if (hit->kind != CF_HIT_CARD && hit->kind != CF_HIT_MESSAGE)
    return NULL;

  const CfNodePicture *visit = cf_scene_get_visit (scene, hit->node);
  const GPtrArray *problems = cf_scene_get_problems (scene, hit->node);
  GString *text = g_string_new (NULL);

  if (visit && visit->message)
    add_paragraph (text, visit->message);
  for (guint i = 0; problems && hit->kind == CF_HIT_CARD && i < problems->len; i++)
    add_paragraph (text, ((const CfProblem *) problems->pdata[i])->message);
  return g_string_free (text, text->len == 0);
}
