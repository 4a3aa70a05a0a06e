/* Finds a way for a wire, in level and upright runs, around cards and frames. */
#pragma once

#include "scene/index.h"
#include "scene/nesting.h"

#define CF_ROUTE_POINTS 8

typedef struct
{
  CfPoint points[CF_ROUTE_POINTS];
  guint length;
  gboolean blocked; /* no free way was found, so this is the plainest */
} CfRoute;

/* What wires keep out of. Entries below the number of nodes are cards; the rest are frames. */
CfIndex *cf_obstacles_new (const CfNesting *nesting);
void cf_obstacles_move (CfIndex *obstacles, const CfNesting *nesting);

/* With no `obstacles`, the plainest way. */
CfRoute cf_route_to_node (const CfNesting *nesting, const CfIndex *obstacles, const CfPort *port,
                          const CfNode *target);
/* The plainest way, for a wire that is being drawn. */
CfRoute cf_route_to_point (const CfPort *port, CfPoint end);

CfRect cf_route_get_bounds (const CfRoute *self);
double cf_route_get_distance (const CfRoute *self, CfPoint point);
