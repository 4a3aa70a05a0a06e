/* The unit of undo: a part of a workflow paired with its other version. Applying a swap exchanges
 * the two, so doing, undoing and redoing are all the same operation. */
#pragma once

#include "model/edit/editor.h"

typedef struct CfSwap CfSwap;

/* Each takes its last argument. A node keeps its address through every swap. */
CfSwap *cf_swap_new_node (CfNode *node, CfNode *other);
CfSwap *cf_swap_new_arrival (CfNode *node);
CfSwap *cf_swap_new_text (char **field, char *other);
CfSwap *cf_swap_new_variables (GArray **variables, GArray *other);
CfSwap *cf_swap_new_notes (GArray **notes, GArray *other);
CfSwap *cf_swap_new_environments (GPtrArray **environments, GPtrArray *other);
CfSwap *cf_swap_new_tests (GPtrArray **tests, GPtrArray *other);
/* Owns `node` whenever it is out of the workflow. */
CfSwap *cf_swap_new_removal (CfNode *node);
void cf_swap_free (CfSwap *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfSwap, cf_swap_free)

/* Equal for swaps of the same part; NULL where an id comes or goes, since then order matters. */
gconstpointer cf_swap_get_part (const CfSwap *self);
/* How the two versions differ, or 0. */
CfChange cf_swap_compare (const CfSwap *self);
void cf_swap_apply (CfSwap *self, CfWorkflow *workflow);
/* The node whose content it exchanges, or NULL if it is another kind of swap. */
CfNode *cf_swap_get_node (const CfSwap *self);
/* The node that it brings in or takes out, or NULL. */
CfNode *cf_swap_get_presence (const CfSwap *self);
