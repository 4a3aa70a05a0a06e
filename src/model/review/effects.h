/* What a run would touch, as far as the node definitions can tell without running it. */
#pragma once

#include "model/workflow.h"

typedef struct
{
  CfEffectKind kind;
  char *text;        /* with every invisible character spelled out */
  gboolean computed; /* an expression decides it, or a part of it */
  char *callee;      /* the name of the sub-workflow's file that it is in, or NULL */
} CfEffect;

/* Each CfEffect once, of a workflow and of its cf_workflow_load_callees(). */
GPtrArray *cf_workflow_list_effects (const CfWorkflow *self, const GPtrArray *callees);
