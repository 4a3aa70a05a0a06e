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
