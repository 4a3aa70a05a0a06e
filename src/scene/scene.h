/* A workflow, its problems and a run, as items to draw and to point at.
 * It borrows the workflow, and is stale after any edit but one of names and settings. */
#pragma once

#include "debug/views/picture.h"
#include "model/check/check.h"
#include "scene/draw/drawing.h"

/* In drawing order. */
typedef enum
{
  CF_ITEM_FRAME,
  CF_ITEM_NOTE,
  CF_ITEM_WIRE,
  CF_ITEM_CARD,
  CF_ITEM_MESSAGE, /* beside a task that failed */
} CfItemKind;

typedef struct
{
  CfItemKind kind;
  guint number;       /* from 0, and below cf_scene_count_items() */
  const CfNode *node; /* a frame's first head, or a wire's source; NULL for a note */
  CfRect rect;
  const CfPort *port; /* of a wire */
  const CfRoute *route;
  const CfNote *note;
  const GPtrArray *folded; /* the CfNode that a collapsed card hides, or NULL */
} CfItem;

typedef struct CfScene CfScene;

/* Takes `nesting`, in which cards may have been moved. `problems` may be NULL. */
CfScene *cf_scene_new (CfNesting *nesting, const GPtrArray *problems);
void cf_scene_free (CfScene *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfScene, cf_scene_free)

void cf_scene_set_problems (CfScene *self, const GPtrArray *problems);
/* Moves cards and notes as cf_nesting_shift() and cf_nesting_shift_notes() do, and routes only the
 * wires near them again. Items are made anew. Returns the area that may look different. */
CfRect cf_scene_shift (CfScene *self, const GPtrArray *nodes, GHashTable *notes, CfPoint by);

/* NULL clears it. Messages are made anew; other items stay, and may draw differently. */
void cf_scene_set_picture (CfScene *self, CfPicture *picture);

const CfNesting *cf_scene_get_nesting (const CfScene *self);
CfRect cf_scene_get_bounds (const CfScene *self);
guint cf_scene_count_items (const CfScene *self);

CfRect cf_scene_get_card (const CfScene *self, const char *id); /* of a node that exists */
/* The way that a wire takes or would take. */
CfRoute cf_scene_route (const CfScene *self, const CfPort *port, const CfNode *target);

/* The CfItem that may show in an area, from back to front. */
GPtrArray *cf_scene_query (const CfScene *self, CfRect area);
/* Whether one of those is a card that the next lies right over, and so is not drawn. */
gboolean cf_items_is_covered (const GPtrArray *items, guint index);
CfDrawing *cf_scene_draw (const CfScene *self, const CfItem *item, CfRect area, CfDetail detail);

const GPtrArray *cf_scene_get_problems (const CfScene *self, const CfNode *node);  /* or NULL */
const CfNodePicture *cf_scene_get_visit (const CfScene *self, const CfNode *node); /* or NULL */
/* Whether a run is shown that did not pass this way. */
gboolean cf_scene_is_faded (const CfScene *self, const CfNode *node);
gboolean cf_scene_is_taken (const CfScene *self, const CfPort *port);
gboolean cf_scene_has_picture (const CfScene *self);
