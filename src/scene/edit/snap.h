/* Draws a card that is being moved into line with others. */
#pragma once

#include "scene/scene.h"

/* The corner for a card at `at`: in line with one in `view` that is within `reach`, else on the
 * grid. `moved` is the set of CfNode that move. */
CfPoint cf_snap_to_cards (const CfScene *scene, CfPoint at, GHashTable *moved, CfRect view,
                          double reach);
/* Lines along the top and the left of `card`, as far as the cards that share them. */
void cf_draw_guides (CfDrawing *drawing, const CfScene *scene, CfRect card, GHashTable *moved,
                     CfRect view);
