/* Boxes of one lane that wires join. A box's column is the length of the longest way to it; a row
 * is a run of first exits, and lies below whatever its columns hold. A long group is wrapped. */
#pragma once

#include "scene/nesting.h"

typedef struct CfCell CfCell;
struct CfCell
{
  CfBox *box;
  CfCell *parent; /* the cell from which it was first reached */
  CfCell *next;   /* in its row */
  guint cursor;   /* the next port to follow */
  guint column;
  guint finished; /* when its search ended, from 1 */
  guint stage;    /* of the nearest cell on the main way, among itself and its parents */
  gboolean main;  /* it is on the way to the last column */
  gboolean seen;
  gboolean placed;  /* with an earlier group, so that later ones leave it alone */
  gboolean entered; /* a wire from its own lane leads to it */
  CfPoint at;       /* its card, from its lane's head card */
  CfRect extent;    /* its box, from its card */
  double reach;     /* for a handler: the right edge of all that leads to it */
};

typedef struct
{
  CfNesting *nesting;
  CfCell *cells;    /* by the index of a box's node */
  gboolean wrapped; /* the last group was */
} CfLayout;

static inline CfCell *
cf_layout_get_cell (CfLayout *self, const CfNode *node)
{
  return &self->cells[cf_nesting_get_place (self->nesting, node)->box->node->index];
}

/* The cell in `lane` that a node's port leads to. Handlers are laid out apart. */
static inline CfCell *
cf_layout_follow (CfLayout *self, const CfLane *lane, const CfNode *node, guint port)
{
  guint n_ports;
  const CfPort *ports = cf_nesting_get_ports (self->nesting, node, &n_ports);
  const CfNode *target = cf_nesting_get_target (self->nesting, &ports[port]);

  if (!target || cf_node_get_role (target) == CF_ROLE_HANDLER)
    return NULL;

  const CfBox *box = cf_nesting_get_place (self->nesting, target)->box;
  return box->parent == lane && box->node != node ? cf_layout_get_cell (self, target) : NULL;
}

static inline guint
cf_layout_count_ports (CfLayout *self, const CfNode *node)
{
  return cf_nesting_get_place (self->nesting, node)->n_ports;
}

static inline CfRect
cf_cell_get_rect (const CfCell *cell)
{
  return (CfRect){ cell->at.x + cell->extent.x, cell->at.y + cell->extent.y, cell->extent.width,
                   cell->extent.height };
}

/* Lays out all that `roots` lead to, from `corner` rightward and down, and returns its lower edge.
 * Unless `below`, the first row's cards stand at the corner, and frames may rise above it. */
double cf_layout_place_group (CfLayout *self, const GPtrArray *roots, CfPoint corner,
                              gboolean below);
