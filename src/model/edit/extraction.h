/* What has to pass between a piece and the rest of its workflow, once the piece is a sub-workflow.
 * It goes in and comes back as an object with a member for each root: `$item` is `$json.item`
 * there, and `$output.ID` is `$output.CALL.output.ID` here. Stale after an edit. */
#pragma once

#include "model/edit/prev-reach.h"
#include "model/mentions.h"

/* The sets of names are sorted, so that the same selection gives the same file. */
typedef struct
{
  GTree *variables;
  GTree *outputs;
} CfCargo;

typedef struct
{
  CfPiece *piece;
  GPtrArray *steps;      /* copies of its nodes, as they read in the sub-workflow */
  const CfNode *handler; /* the Workflow Exception to which its failures go, or NULL */
  guint roots;           /* a bit for each CfRoot that goes in whole */
  CfCargo in;
  CfCargo out;
  CfPrevReach entering;
  CfPrevReach leaving; /* empty unless something comes back */
} CfExtraction;

/* NULL, with the reason, if the workflow would not behave as it does now. */
CfExtraction *cf_extraction_new (CfEditor *editor, const char *const *ids, GError **error);
void cf_extraction_free (CfExtraction *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfExtraction, cf_extraction_free)

gboolean cf_cargo_is_empty (const CfCargo *self);
const char *cf_extraction_name_root (CfRoot root); /* without its $ */
/* Checks that the piece leans on no block around it, and finds `handler`. */
gboolean cf_extraction_check_flow (CfExtraction *self, CfEditor *editor, GError **error);
