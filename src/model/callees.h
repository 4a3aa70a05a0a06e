/* The workflows that one calls, as far as can be told without running it. */
#pragma once

#include "model/workflow.h"

/* The file that the node runs, made absolute; NULL if it runs none, or if an expression names it.
 */
char *cf_node_dup_callee_path (const CfNode *node, const CfWorkflow *workflow);

/* Each CfWorkflow that it reaches, once, without itself. A file that cannot be read is left out. */
GPtrArray *cf_workflow_load_callees (const CfWorkflow *workflow);
