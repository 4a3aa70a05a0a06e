/* Environments: named sets of variables that take the place of the workflow's own. Wherever a
 * function takes an environment's name, NULL is the default one. */
#pragma once

#include "model/workflow.h"

typedef struct
{
  char *name;
  GArray *variables; /* CfParam */
  int line;
  CfKept *kept;
} CfNamedEnvironment;

/* Arrays of CfNamedEnvironment that free what they hold. */
GPtrArray *cf_environments_new (void);
GPtrArray *cf_environments_copy (const GPtrArray *environments);
CfNamedEnvironment *cf_environments_add (GPtrArray *environments, const char *name);
CfNamedEnvironment *cf_environments_find (const GPtrArray *environments, const char *name);

gboolean cf_environment_name_is_valid (const char *name);

/* The CfParams that a run sets, borrowed and in order. One of the environment stands where the
 * variable that it overrides does, or else last. */
GPtrArray *cf_workflow_list_variables (const CfWorkflow *self, const char *environment);
/* The names of the secrets that a run reads, sorted, with those of the sub-workflows that
 * model/callees.h can find. The workflow need not be valid. */
GStrv cf_workflow_list_secrets (const CfWorkflow *self, const char *environment);
/* The same, with sub-workflows that are already loaded. */
GStrv cf_workflow_list_secrets_with (const CfWorkflow *self, const GPtrArray *callees,
                                     const char *environment);
/* Adds to a set that frees its keys those of every environment, without the sub-workflows'. */
void cf_workflow_gather_all_secrets (const CfWorkflow *self, GHashTable *names);
