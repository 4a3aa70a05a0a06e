/* How far a value of $prev gets before another output takes its place. */
#pragma once

#include "model/edit/piece.h"

typedef struct
{
  GHashTable *sure;     /* the nodes whose $prev is always that value */
  const CfNode *unsure; /* one that may read it, in a way that no rewriting can follow */
  gboolean gets_out;    /* it may be the last of the piece, or else of the run */
} CfPrevReach;

/* Follows the value that enters a traced piece, or else the one that leaves it. */
CfPrevReach cf_piece_follow_prev (const CfPiece *piece, gboolean entering);
/* Whether this is a use of that value. */
gboolean cf_prev_reach_covers (const CfPrevReach *self, const CfNode *node, const char *setting);
