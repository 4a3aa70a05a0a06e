/* Frames that are collapsed to one card. */
#pragma once

#include "debug/views/picture.h"
#include "model/edit/editor.h"
#include "scene/nesting.h"

#define CF_TOGGLE_RADIUS 9.0

/* Makes each collapsed frame a card that has the frame's own exits. The nodes in it are hidden:
 * they lie where that card does, and keep only the ports of wires that leave it. */
void cf_nesting_fold (CfNesting *self);
CfNesting *cf_nesting_new_folded (CfEditor *editor);

/* The box of the frame, open or collapsed, that a node heads or else lies in; or NULL. */
const CfBox *cf_nesting_find_frame (const CfNesting *self, const CfNode *node);
/* `nodes` with all that their collapsed cards hide, each CfNode once. */
GPtrArray *cf_nesting_add_hidden (const CfNesting *self, const GPtrArray *nodes);
/* Where a click collapses or expands it. */
CfPoint cf_box_get_toggle (const CfBox *box);

/* A collapsed card's own visit, with the state of the worst that happened inside; or NULL. It
 * borrows from `picture`, and is one block for g_free(). */
CfNodePicture *cf_box_sum_up_visits (const CfBox *box, const CfPicture *picture);
