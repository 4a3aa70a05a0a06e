/* How two workflows differ, layout, comments and the order of elements aside. Nodes are matched by
 * id. No text here shows a credential. */
#pragma once

#include "model/workflow.h"

typedef enum
{
  CF_DIFFERENCE_ADDED,
  CF_DIFFERENCE_CHANGED,
  CF_DIFFERENCE_REMOVED,
} CfDifferenceKind;

typedef struct
{
  CfDifferenceKind kind;
  gboolean whole; /* a node, environment or test came or went, rather than something in it */
  char *node;     /* an id, or NULL */
  char *exit;     /* if it is that node's wire */
  char *subject;  /* the name of the node, or of what else it is in */
  char *message;
} CfDifference;

/* Every CfDifference, in an array that owns them. */
GPtrArray *cf_workflow_diff (const CfWorkflow *before, const CfWorkflow *after);

/* Gives `after` the nodes and wires that it has lost, so that one diagram can show both. Those
 * nodes have no position. */
void cf_workflow_restore_removed (CfWorkflow *after, const CfWorkflow *before,
                                  const GPtrArray *differences);
