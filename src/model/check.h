/* The checks before a run. */
#pragma once

#include "model/structure.h"

#define CF_MAX_SCOPE_DEPTH 1000

typedef enum
{
  CF_SEVERITY_ERROR,
  CF_SEVERITY_WARNING,
} CfSeverity;

typedef struct
{
  const char *code;
  CfSeverity severity;
  int line;
  char *node;        /* an id, or NULL for the workflow itself */
  char *setting;     /* the setting at fault, or NULL */
  char *environment; /* the one at fault, or NULL */
  char *message;     /* says how to mend it */
} CfProblem;

/* Every CfProblem, errors first. The array owns them. */
GPtrArray *cf_workflow_check (const CfWorkflow *workflow, const CfStructure *structure);
guint cf_problems_count (const GPtrArray *problems, CfSeverity severity);
