/* A look inside a run that is not advancing. A CfStep here is one of its branches, and is good
 * until the run advances. No value from here is redacted. */
#pragma once

#include "engine/run.h"

/* Where a branch stands. */
typedef struct
{
  guint64 branch; /* names it for as long as it lives */
  const CfProgram *program;
  const CfOp *op;        /* about to begin, at work, or just failed */
  const CfExit *arrival; /* the exit that led here, if `op` is about to begin; NULL for Start */
  CfValue error;         /* if it has just been raised; borrowed */
  gboolean can_try_again;
  gboolean is_waiting;
  gboolean is_in_flight; /* what it waits for is a task */
  guint depth;           /* the scopes around it, a calling workflow's included */
  guint call_depth;      /* 0 outside sub-workflows */
  CfValue source;        /* a sub-workflow's {path, xml}; borrowed */
  const CfOp *loop;      /* the Loop of which a pass begins here, or NULL */
} CfPosition;

/* The branch whose turn it is; or else the first that waits; or else the run's own. */
CfStep *cf_run_get_current (const CfRun *self);
GPtrArray *cf_run_list_branches (const CfRun *self); /* CfStep: those that wait for no other */
gboolean cf_run_has_branch (const CfRun *self, guint64 branch);
/* Makes the functions of report.h, and cf_run_get_program(), speak of that branch's workflow until
 * the run advances. NULL is the outermost workflow. */
void cf_run_look_at (CfRun *self, CfStep *branch);

CfPosition cf_step_get_position (const CfStep *step);
/* Innermost first: {kind, nodeId, nodeName}, where kind is start, try, catch, finally, handler,
 * pass, branch or call; and where they apply attempt, index, item, moment (of a pass's start),
 * exit, transaction, and pendingFinally: the {nodeId, nodeName} of a Finally that has yet to run.
 */
CfValue cf_step_list_scopes (const CfStep *step);
/* Whether a Catch or an Exception exit lies ahead to deal with the error just raised. */
gboolean cf_step_will_handle (const CfStep *step);
/* The moment at which the outermost Try with an open transaction began, else the present one. */
guint64 cf_step_get_restart_moment (const CfStep *step);

/* Evaluates an expression as the branch would, but leaves no trace on the run, and gives up on one
 * that takes long. `template` is bound anew for each use. */
gboolean cf_step_watch (CfStep *step, CfTemplate *template, CfValue *value, GError **error);

/* For trying one node alone: makes the only branch of a run see {var, output, prev, item, index,
 * error, ctx}, each where it is given. `roots` outlives the run. */
void cf_step_assume (CfStep *step, CfValue roots);
