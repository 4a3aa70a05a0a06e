/* Looks for words in a workflow: in names, ids, settings and notes. */
#pragma once

#include "model/workflow.h"

typedef struct
{
  char *id;   /* of a node, or NULL */
  guint note; /* else the note's serial */
  int x;
  int y;
} CfMatch;

/* The CfMatch of all that contains `text`, letter case aside, row by row. */
GArray *cf_workflow_search (const CfWorkflow *workflow, const char *text);
