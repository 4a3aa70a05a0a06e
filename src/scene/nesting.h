/* A workflow as boxes within boxes, with the place of each. A box is a card, or a frame of lanes;
 * a lane is a head card and the boxes of the scopes that it opens. It borrows the workflow. */
#pragma once

#include "model/structure.h"
#include "scene/note.h"

typedef struct CfBox CfBox;

typedef struct
{
  CfBox *frame;       /* NULL for the top level, which has no head and no place */
  const CfNode *head; /* a Try, Catch, Finally, Loop or Parallel */
  GPtrArray *boxes;   /* CfBox */
  const char *exit;   /* of the branch that it holds (see scene/branches.h), or NULL */
  CfRect needed;      /* what its content asks for */
  CfRect rect;        /* its share of the frame */
} CfLane;

struct CfBox
{
  const CfNode *node; /* the card, or the head of the first lane */
  CfLane *parent;
  CfLane *lanes;
  guint n_lanes; /* 0 for a card */
  CfRect rect;
  double margin;     /* kept free on its right for the names of exits */
  GPtrArray *folded; /* the CfNode that it hides, if it is a collapsed frame (scene/fold.h) */
};

typedef enum
{
  CF_PORT_SIDE,      /* on the right edge */
  CF_PORT_EXCEPTION, /* on the lower edge */
  CF_PORT_PAIRING,   /* from one lane's head down to the next */
} CfPortKind;

/* Where an exit is. */
typedef struct
{
  const CfNode *node;
  const char *exit;
  CfPortKind kind;
  CfPoint at;
  gboolean on_frame;
  gboolean labelled;
  gboolean spare; /* of a Parallel: wiring it makes a new branch */
} CfPort;

typedef struct
{
  CfBox *box; /* the node's own, or the frame in which it heads a lane */
  CfRect card;
  guint first_port;
  guint n_ports;
  guint rank;      /* of a Workflow Exception: how many come before it */
  gboolean hidden; /* in the collapsed frame that is its `box` */
} CfPlace;

typedef struct
{
  const CfWorkflow *workflow;
  CfLane top;
  GPtrArray *boxes;    /* every CfBox, each before those inside it */
  CfPlace *places;     /* by node index */
  GArray *ports;       /* CfPort */
  CfRect *notes;       /* in the order of the workflow's */
  GStringChunk *exits; /* their names, which so outlast a change of settings */
} CfNesting;

CfNesting *cf_nesting_new (const CfWorkflow *workflow, const CfStructure *structure);
void cf_nesting_free (CfNesting *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfNesting, cf_nesting_free)

/* Works out frames and ports again, after cards were moved in `places`. */
void cf_nesting_measure (CfNesting *self);
/* Moves the cards of `nodes`, an array of CfNode, and measures. */
void cf_nesting_shift (CfNesting *self, const GPtrArray *nodes, CfPoint by);
/* Moves the notes whose serials are in a set. */
void cf_nesting_shift_notes (CfNesting *self, GHashTable *serials, CfPoint by);
/* Measures one box and none of its ports, given that the boxes in it are measured. */
void cf_nesting_measure_box (CfNesting *self, CfBox *box);

CfPlace *cf_nesting_get_place (const CfNesting *self, const CfNode *node);
const CfPort *cf_nesting_get_ports (const CfNesting *self, const CfNode *node, guint *n_ports);
const CfPort *cf_nesting_find_port (const CfNesting *self, const CfNode *node, const char *exit);
/* The node that a port is wired to, or NULL. */
const CfNode *cf_nesting_get_target (const CfNesting *self, const CfPort *port);

/* Adds the CfNode of every card in a box or a lane. */
void cf_box_collect (const CfBox *box, GPtrArray *nodes);
void cf_lane_collect (const CfLane *lane, GPtrArray *nodes);
/* Where a first step would go, in a lane that has none. */
CfRect cf_lane_get_vacancy (const CfLane *lane, const CfNesting *nesting);

gboolean cf_role_heads_lane (CfRole role);
