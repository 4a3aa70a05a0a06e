/* The checks before a run. */
#pragma once

#include "model/check/fix.h"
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
  CfFix fix;
} CfProblem;

/* Every CfProblem, errors first. The array owns them. */
GPtrArray *cf_workflow_check (const CfWorkflow *workflow, const CfStructure *structure);
/* The same but for the saved tests, which only ever give warnings. */
GPtrArray *cf_workflow_check_for_run (const CfWorkflow *workflow, const CfStructure *structure);
guint cf_problems_count (const GPtrArray *problems, CfSeverity severity);

/* The same checks, kept so that a change to a few nodes need not repeat them all. It borrows both
 * arguments, and is stale after any edit that it is not told of, but one of layout. */
typedef struct CfChecker CfChecker;

/* What messages call a setting. */
typedef enum
{
  CF_NAMING_KEYS,   /* as a file does */
  CF_NAMING_TITLES, /* as a form does */
} CfNaming;

CfChecker *cf_checker_new (const CfWorkflow *workflow, const CfStructure *structure,
                           CfNaming naming);
void cf_checker_free (CfChecker *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfChecker, cf_checker_free)

/* Each is called before a node changes, or comes or goes, but not for a change of its id. FALSE
 * means that the checker cannot follow, and is stale. */
gboolean cf_checker_expect_change (CfChecker *self, const CfNode *node, gboolean rewires);
gboolean cf_checker_expect_presence (CfChecker *self, const CfNode *node);
/* Checks what has changed since. FALSE means the same. */
gboolean cf_checker_catch_up (CfChecker *self, const CfStructure *structure);
GPtrArray *cf_checker_list_problems (CfChecker *self);
