/* One branch of a run in words: what it is called, what it stands in, and what it had a step ago.
 */
#pragma once

#include "debug/session.h"

typedef struct
{
  const char *icon; /* as in CfNodeType */
  char *name;
  char *detail;
  char *pending_finally; /* its name, or NULL */
} CfScopeLine;

GArray *cf_branch_list_scopes (const CfStep *step, CfRedactor *redactor); /* innermost first */
char *cf_branch_describe (const CfStep *step); /* "Orders, pass 2: Charge (waiting)" */

/* Its variables at the moment before `view`, not redacted. Undefined if that cannot be told. */
CfValue cf_branch_recall_variables (CfSession *session, const CfRun *view, const CfStep *step);
