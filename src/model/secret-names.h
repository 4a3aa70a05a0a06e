/* Which secrets a workflow reads. It need not be valid. A NULL environment is the default one. */
#pragma once

#include "model/workflow.h"

/* Those of a run, sorted, with those of the sub-workflows that model/callees.h can find. */
GStrv cf_workflow_list_secrets (const CfWorkflow *self, const char *environment);
/* The same, with sub-workflows that are already loaded. */
GStrv cf_workflow_list_secrets_with (const CfWorkflow *self, const GPtrArray *callees,
                                     const char *environment);
/* Adds to a set that frees its keys those of every environment, without the sub-workflows'. */
void cf_workflow_gather_all_secrets (const CfWorkflow *self, GHashTable *names);
