/* A wire runs level, upright at x1, level at y, upright at x2, and level into its target. The
 * search begins with the plainest such paths, and moves a run aside wherever it meets something. */
#include "scene/route.h"

enum
{
  CLEARANCE = 15,
  MARGIN = 6, /* a wire this near to an obstacle has hit it */
  APPROACH = 30,
  DROP = 18, /* from a lower edge to the first turn */
  BEND_COST = 40,
  MAX_PATHS = 256,
  MAX_PILE = 16, /* with more cards than this on its ends, a wire has no way to find */
  RUNS = 5,
  MAX_STEPS = 16, /* past so many boxes, there is no gutter near */
  TRACKS = 3,     /* side by side in a gutter, for the trunks of different handlers */
};

typedef struct
{
  double x1, y, x2;
  double cost;
  gboolean tried;
} Path;

typedef struct
{
  const CfPort *port;
  const CfIndex *obstacles;
  guint n_cards;
  gboolean crosses_frames;
  gboolean returns; /* leftward, to a lower row */
  CfPoint start;    /* clear of the source */
  CfPoint goal;     /* clear of the target */
  CfPoint end;
  double top;   /* of the target's box */
  double track; /* how far its trunk keeps from the first */
  CfRect hit;
  guint piled;
  Path *paths;
  guint n_paths;
} Search;

static GArray *
list_obstacles (const CfNesting *nesting)
{
  GArray *rects = g_array_new (FALSE, FALSE, sizeof (CfRect));

  for (guint i = 0; i < nesting->workflow->nodes->len; i++)
    {
      CfRect card = nesting->places[i].card;

      /* Hidden cards must not count as a pile. */
      if (nesting->places[i].hidden)
        card = cf_rect_around (cf_rect_center (card), 0);
      g_array_append_val (rects, card);
    }
  for (guint i = 0; i < nesting->boxes->len; i++)
    {
      const CfBox *box = nesting->boxes->pdata[i];
      if (box->n_lanes > 0)
        g_array_append_val (rects, box->rect);
    }
  return rects;
}

CfIndex *
cf_obstacles_new (const CfNesting *nesting)
{
  g_autoptr (GArray) rects = list_obstacles (nesting);
  return cf_index_new (rects);
}

void
cf_obstacles_move (CfIndex *obstacles, const CfNesting *nesting)
{
  g_autoptr (GArray) rects = list_obstacles (nesting);
  cf_index_move (obstacles, rects);
}

/* A point in line with the last two replaces the last. */
static void
extend (CfRoute *route, CfPoint point)
{
  while (route->length >= 2)
    {
      CfPoint a = route->points[route->length - 2];
      CfPoint b = route->points[route->length - 1];

      if (!(a.x == b.x && b.x == point.x) && !(a.y == b.y && b.y == point.y))
        break;
      route->length--;
    }
  route->points[route->length++] = point;
}

static void
list_corners (const Search *self, const Path *path, CfPoint *corners)
{
  corners[0] = self->start;
  corners[1] = (CfPoint){ path->x1, self->start.y };
  corners[2] = (CfPoint){ path->x1, path->y };
  corners[3] = (CfPoint){ path->x2, path->y };
  corners[4] = (CfPoint){ path->x2, self->goal.y };
  corners[5] = self->goal;
}

static CfRoute
trace (const Search *self, const Path *path)
{
  CfRoute route = { { self->port->at }, 1 };
  CfPoint corners[RUNS + 1];

  list_corners (self, path, corners);
  for (guint i = 0; i <= RUNS; i++)
    extend (&route, corners[i]);
  extend (&route, self->end);
  return route;
}

static void
propose (Search *self, double x1, double y, double x2)
{
  Path path = { x1, y, x2 };
  gboolean sideways = self->port->kind == CF_PORT_SIDE;

  if (self->n_paths == MAX_PATHS || x2 > self->goal.x || (sideways && x1 < self->start.x))
    return;
  /* Neither end may double back over itself. */
  if ((y == self->goal.y && x1 > self->goal.x)
      || (sideways && y == self->start.y && x2 < self->start.x)
      || (!sideways && x1 == self->start.x && y < self->start.y)
      || (!sideways && x2 == self->start.x && y == self->start.y && self->goal.y < y))
    return;
  for (guint i = 0; i < self->n_paths; i++)
    if (self->paths[i].x1 == x1 && self->paths[i].y == y && self->paths[i].x2 == x2)
      return;

  path.cost = fabs (x1 - self->start.x) + fabs (x2 - x1) + fabs (self->goal.x - x2)
              + fabs (y - self->start.y) + fabs (self->goal.y - y)
              + BEND_COST * trace (self, &path).length;
  self->paths[self->n_paths++] = path;
}

static gboolean
note_hit (guint entry, CfRect rect, gpointer data)
{
  Search *self = data;
  CfRect near = cf_rect_grow (rect, MARGIN);

  if (entry >= self->n_cards && self->crosses_frames)
    return FALSE;
  if (cf_rect_contains (near, self->start) || cf_rect_contains (near, self->goal))
    return entry < self->n_cards && ++self->piled > MAX_PILE;
  self->hit = rect;
  return TRUE;
}

static gboolean
meets_obstacle (Search *self, const CfPoint *corners, guint run)
{
  CfRect area = cf_rect_between (corners[run], corners[run + 1]);

  self->piled = 0;
  if (run > 0 && area.width == 0 && area.height == 0)
    return FALSE;
  return cf_index_search (self->obstacles, cf_rect_grow (area, MARGIN), note_hit, self);
}

/* Says whether a path is blocked, and if so proposes ways around. */
static gboolean
sidestep (Search *self, Path path)
{
  CfPoint corners[RUNS + 1];
  guint run = 0;

  list_corners (self, &path, corners);
  while (!meets_obstacle (self, corners, run))
    if (++run == RUNS)
      return FALSE;
  if (self->piled > MAX_PILE)
    return FALSE;

  CfRect around = cf_rect_grow (self->hit, CLEARANCE);
  double xs[] = { cf_rect_right (around), around.x };
  double ys[] = { cf_rect_bottom (around), around.y };

  for (guint side = 0; side < 2; side++)
    {
      if (run >= 1 && run <= 3)
        propose (self, path.x1, ys[side], path.x2);
      if (run <= 2)
        propose (self, xs[side], path.y, path.x2);
      if (run >= 2)
        propose (self, path.x1, path.y, xs[side]);
    }
  return TRUE;
}

/* Moves `y` down or up, by `clearance` past each box, until it is free from the goal rightward. */
static double
find_gutter (Search *self, double y, double clearance)
{
  for (guint i = 0; self->obstacles && i < MAX_STEPS; i++)
    {
      CfRect strip = { self->goal.x, y - MARGIN, G_MAXINT, 2 * MARGIN };

      self->piled = 0;
      if (!cf_index_search (self->obstacles, strip, note_hit, self) || self->piled > MAX_PILE)
        break;
      y = (clearance > 0 ? cf_rect_bottom (self->hit) : self->hit.y) + clearance;
    }
  return y;
}

/* Back to the start of a lower row. An Exception wire keeps close under its own row and the flow
 * close over the next, so that neither crosses the other. */
static void
seed_return (Search *self)
{
  gboolean fails = self->port->kind == CF_PORT_EXCEPTION;
  double y = fails ? find_gutter (self, self->start.y, DROP) + self->track
                   : find_gutter (self, self->top - APPROACH, -APPROACH);

  if (y >= self->start.y && y < self->top)
    propose (self, self->start.x, y, self->goal.x);
}

static void
seed (Search *self)
{
  CfPoint start = self->start;
  CfPoint goal = self->goal;
  double between = (start.y + goal.y) / 2;

  self->n_paths = 0;
  if (self->returns)
    seed_return (self);
  /* Branches part early and merges join late, so that each keeps to its own row. */
  if (goal.y >= start.y)
    propose (self, start.x, goal.y, goal.x);
  propose (self, goal.x, goal.y, goal.x);
  propose (self, start.x, goal.y, goal.x);
  propose (self, start.x, start.y, goal.x);
  if (fabs (goal.y - start.y) < CF_CARD_HEIGHT + CF_ROW_GAP / 2.0)
    between = MAX (start.y, goal.y) + CF_INPUT_Y + CLEARANCE;
  propose (self, start.x, between, goal.x);
  propose (self, start.x + CF_COLUMN_GAP, between, goal.x);
}

static Path *
take_cheapest (Search *self)
{
  Path *best = NULL;

  for (guint i = 0; i < self->n_paths; i++)
    if (!self->paths[i].tried && (!best || self->paths[i].cost < best->cost))
      best = &self->paths[i];
  if (best)
    best->tried = TRUE;
  return best;
}

static CfRoute
find_route (Search search)
{
  Path paths[MAX_PATHS];
  double edge = search.goal.x + APPROACH;

  search.paths = paths;
  /* In a narrow gap, it turns halfway across. */
  if (search.start.x > search.goal.x && edge > search.port->at.x + CLEARANCE
      && search.port->kind == CF_PORT_SIDE)
    search.start.x = search.goal.x = round ((search.port->at.x + edge) / 2);

  /* Most wires go straight to the next card, with no room for anything to be in their way. */
  if (search.start.x == search.goal.x && search.start.y == search.goal.y)
    return trace (&search, &(Path){ search.start.x, search.start.y, search.start.x });

  for (guint pass = 0; search.obstacles && pass < 2; pass++)
    {
      search.crosses_frames = pass == 1;
      seed (&search);
      for (Path *path; (path = take_cheapest (&search));)
        if (!sidestep (&search, *path))
          return trace (&search, path);
    }
  seed (&search);

  CfRoute route = trace (&search, take_cheapest (&search));
  route.blocked = search.obstacles != NULL;
  return route;
}

static CfPoint
get_start (const CfPort *port)
{
  double label = port->labelled && !port->on_frame ? CF_LABEL_WIDTH : 0;

  if (port->kind == CF_PORT_SIDE)
    return (CfPoint){ port->at.x + APPROACH + label, port->at.y };
  return (CfPoint){ port->at.x, port->at.y + DROP };
}

static CfRoute
route_down (CfPoint start, CfPoint end)
{
  CfRoute route = { { start }, 1 };
  double y = end.y - CF_LANE_TOP - CLEARANCE;

  extend (&route, (CfPoint){ start.x, y });
  extend (&route, (CfPoint){ end.x, y });
  extend (&route, end);
  return route;
}

CfRoute
cf_route_to_node (const CfNesting *nesting, const CfIndex *obstacles, const CfPort *port,
                  const CfNode *target)
{
  const CfPlace *place = cf_nesting_get_place (nesting, target);
  CfPoint end = { place->card.x, place->card.y + CF_INPUT_Y };
  Search search = { port,
                    obstacles,
                    nesting->workflow->nodes->len,
                    .start = get_start (port),
                    .goal = { place->box->rect.x - APPROACH, end.y },
                    .end = end,
                    .top = place->box->rect.y,
                    .track = place->rank % TRACKS * CF_GRID };

  if (port->kind == CF_PORT_PAIRING && place->card.y > search.start.y + CF_LANE_TOP)
    return route_down (port->at, (CfPoint){ cf_rect_center (place->card).x, place->card.y });

  /* A card's lower exits turn sooner, so that its wires fan out without crossing. */
  if (port->labelled && !port->on_frame)
    {
      double below = port->at.y - cf_nesting_get_place (nesting, port->node)->card.y - CF_INPUT_Y;
      search.start.x -= MIN (below / CF_EXIT_PITCH, 3) * 8;
    }

  search.returns = place->box->rect.x < port->at.x && search.top - APPROACH > search.start.y;
  if (search.returns && cf_node_get_role (target) == CF_ROLE_HANDLER)
    search.goal.x -= APPROACH + search.track;
  /* It turns short of its lane's edge. */
  if (search.returns && port->kind == CF_PORT_SIDE && !port->labelled && place->box->parent->frame)
    search.start.x -= CLEARANCE;
  return find_route (search);
}

CfRoute
cf_route_to_point (const CfPort *port, CfPoint end)
{
  if (port->kind == CF_PORT_PAIRING && end.y > port->at.y + CF_LANE_TOP + CLEARANCE)
    return route_down (port->at, end);
  return find_route (
      (Search){ port, .start = get_start (port), .goal = { end.x - APPROACH, end.y }, .end = end });
}

CfRect
cf_route_get_bounds (const CfRoute *self)
{
  CfRect bounds = cf_rect_around (self->points[0], 0);

  for (guint i = 1; i < self->length; i++)
    bounds = cf_rect_union (bounds, cf_rect_around (self->points[i], 0));
  return bounds;
}

double
cf_route_get_distance (const CfRoute *self, CfPoint point)
{
  double distance = INFINITY;

  for (guint i = 1; i < self->length; i++)
    {
      CfRect run = cf_rect_between (self->points[i - 1], self->points[i]);

      distance = fmin (distance, cf_point_distance (point, cf_rect_clamp (run, point)));
    }
  return distance;
}
