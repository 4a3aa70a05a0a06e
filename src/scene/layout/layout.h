/* Automatic layout, left to right and in rows, from the scope tree and in linear time. */
#pragma once

#include "scene/nesting.h"

/* Moves every card in `nesting` that shows to its place. Its frames and ports are then stale. */
void cf_layout_arrange (CfNesting *nesting);

/* Gives a position to each node that has none, and moves no other. */
void cf_layout_place_missing (CfWorkflow *workflow);
