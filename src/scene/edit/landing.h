/* Where a dropped node lands, what it is wired to there, and the edit that puts it so. */
#pragma once

#include "model/edit/editor.h"
#include "scene/scene.h"

/* It points into its scene. */
typedef struct
{
  CfPoint at;          /* the card's top left corner */
  const CfPort *port;  /* the exit that will lead to it, or NULL */
  const CfLane *lane;  /* the lane that it joins, or NULL */
  const char *refusal; /* why it cannot land, or NULL */
  gboolean lifts;      /* it first leaves the place in the flow that it has now */
} CfLanding;

/* For a node dropped at `point`. `moved` is its box if it is already in the scene, else NULL. */
CfLanding cf_landing_at_point (const CfScene *scene, const CfNodeType *type, const CfBox *moved,
                               CfPoint point);
/* For a node added with no drag: after `previous` if there is one, else in free space. */
CfLanding cf_landing_after (const CfScene *scene, const CfNodeType *type, const CfNode *previous,
                            CfRect view);
CfLanding cf_landing_at_port (const CfScene *scene, const CfNodeType *type, const CfPort *port);
/* For a node at the end of a wire that was drawn from `port` to `point`. */
CfLanding cf_landing_at_wire_end (const CfScene *scene, const CfNodeType *type, const CfPort *port,
                                  CfPoint point);
/* For a card that is wired already and is dropped on another wire. With no port if it is not. */
CfLanding cf_landing_rewire (const CfScene *scene, const CfBox *moved, CfPoint point);

/* The corner of a place of that size: the middle of the view, or the first free one below it. */
CfPoint cf_find_free_place (const CfScene *scene, double width, double height, CfRect view);

/* What a new node covers, with its frame if it has one. */
CfRect cf_landing_get_footprint (const CfLanding *self, const CfNodeType *type);
/* Whether a box has no wire into it and none onward, so that a lane may take it in. */
gboolean cf_box_is_loose (const CfBox *box, const CfNesting *nesting);

/* Each is one undo step, after which the scene is stale. A refused landing changes nothing, and
 * `error` says why. The first returns the new node's id, or NULL. */
char *cf_landing_add (const CfLanding *self, CfEditor *editor, const CfNodeType *type,
                      GError **error);
gboolean cf_landing_move (const CfLanding *self, CfEditor *editor, const CfBox *box,
                          GError **error);

/* Moves nodes, an array of CfNode, as one undo step. */
void cf_move_nodes (CfEditor *editor, const GPtrArray *nodes, CfPoint by);
