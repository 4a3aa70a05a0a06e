/* A spatial index over a fixed set of rectangles. */
#pragma once

#include "scene/geometry.h"

typedef struct CfIndex CfIndex;

/* Entries are known by their place in `rects`, an array of CfRect that the index copies. */
CfIndex *cf_index_new (const GArray *rects);
/* Takes new places for the same entries. Searches stay quick while few have gone far. */
void cf_index_move (CfIndex *self, const GArray *rects);
void cf_index_free (CfIndex *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfIndex, cf_index_free)

/* Returns TRUE to end the search. */
typedef gboolean (*CfIndexFunc) (guint entry, CfRect rect, gpointer data);

/* Calls `func` for the entries that overlap `area`, in no set order, and says whether it ended
 * the search. With no `func`, says whether there is any. */
gboolean cf_index_search (const CfIndex *self, CfRect area, CfIndexFunc func, gpointer data);
CfRect cf_index_get_bounds (const CfIndex *self);
