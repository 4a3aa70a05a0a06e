/* Where a task's failure would go, read from the diagram alone. It supposes that no other task
 * fails, and that no other branch ends the run. */
#pragma once

#include "model/structure.h"

typedef enum
{
  CF_STAGE_RETRY,   /* at the task itself */
  CF_STAGE_EXIT,    /* an Exception exit, to an ordinary node */
  CF_STAGE_HANDLER, /* an Exception exit, to a Workflow Exception */
  CF_STAGE_CATCH,
  CF_STAGE_FINALLY,
  CF_STAGE_ESCAPE, /* out of a Loop or a Parallel */
  CF_STAGE_END,    /* always the last; its node, if any, is where the run goes on */
} CfStageKind;

typedef struct
{
  CfStageKind kind;
  char *node; /* an id; NULL only at the end */
  char *from; /* the wire that leads to it, as a node's id and an exit; or NULL */
  const char *exit;
  char *sentence;
} CfStage;

typedef struct
{
  GPtrArray *stages; /* CfStage, in order */
  gboolean handled;  /* else the run fails */
} CfFailureRoute;

/* NULL if the node is no task. The workflow need not be valid. */
CfFailureRoute *cf_failure_route_new (const CfWorkflow *workflow, const CfStructure *structure,
                                      const char *id);
void cf_failure_route_free (CfFailureRoute *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfFailureRoute, cf_failure_route_free)
