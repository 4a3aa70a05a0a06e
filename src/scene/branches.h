/* The frame of a Parallel. Its first lane holds only its card and lies under the others: one for
 * each branch, in the order of its exits, and last a spare one that starts a new branch. */
#pragma once

#include "scene/nesting.h"

#define CF_FORK_ROOM 20 /* added to the gap after the card, where its wires part */

gboolean cf_box_is_parallel (const CfBox *box);
const CfLane *cf_box_get_spare_lane (const CfBox *box);
/* The CfLane of each branch that holds anything, from top to bottom. */
GPtrArray *cf_box_list_branches (const CfBox *box);

/* Given what its card and its filled lanes need, works out the frame and each lane's share. */
void cf_box_measure_branches (CfBox *box);
