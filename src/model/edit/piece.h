/* Selected nodes with the whole of each block among them, and how the flow passes through them.
 * It borrows the editor's workflow and structure, and is stale after an edit. */
#pragma once

#include "model/edit/editor-private.h"

typedef struct
{
  const CfWorkflow *workflow;
  const CfStructure *structure;
  GPtrArray *nodes; /* never Start */
  GHashTable *members;

  /* These are set by cf_piece_trace(). */
  const CfScope *scope;
  const CfNode *entry;
  const CfNode *next; /* where the flow goes on, or NULL */
} CfPiece;

CfPiece *cf_piece_new (CfEditor *editor, const char *const *ids);
void cf_piece_free (CfPiece *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfPiece, cf_piece_free)

gboolean cf_piece_has (const CfPiece *self, const CfNode *node);
GStrv cf_piece_dup_ids (const CfPiece *self);
/* The innermost block with this role around a node, within the piece or else outside it. */
const CfNode *cf_piece_find_around (const CfPiece *self, const CfNode *node, CfRole role,
                                    gboolean within);
/* Finds the one way in and the one way on, or says why the piece cannot stand as a single step.
 * Wires to a Workflow Exception do not count. */
gboolean cf_piece_trace (CfPiece *self, GError **error);

/* Whether the flow stays in the node's scope by this exit, with no failure. */
gboolean cf_exit_leads_on (const CfStructure *structure, const CfNode *node, const char *exit);
/* The exits of that kind with no wire, at which a path ends. The strings are the node's. */
GPtrArray *cf_node_list_ends (const CfStructure *structure, const CfNode *node);
gboolean cf_param_sets_variable (const CfNode *node, const CfParam *param);

/* Makes the wires that lead to `from` lead to `to`, or with NULL removes them. */
void cf_node_redirect (CfNode *node, const char *from, const char *to);
/* Does that to the wires from outside `ids` into `from`, and to those from `ids` to `next`,
 * which may be NULL and which they then no longer reach. */
void cf_edit_enclose (CfEdit *edit, const char *const *ids, const char *from, const char *to,
                      const char *next);
