/* What a run has done so far. */
#pragma once

#include "engine/run.h"

/* The object of `catchflow run --json`, redacted. */
CfValue cf_run_report (const CfRun *self);
/* Its `error` and `errors` alone, as a list. */
CfValue cf_run_list_errors (const CfRun *self);

/* Borrowed, of the outermost workflow: its executionId, and the unredacted error that ended it. */
CfValue cf_run_get_id (const CfRun *self);
CfValue cf_run_get_error (const CfRun *self);
CfValue cf_run_get_result (const CfRun *self); /* redacted */
/* Adds exceptionMessage, failedTaskName, failedTaskId and failedTaskType to `object`. */
void cf_error_name_failed_task (CfValue error, CfRegistry registry, CfValue *object);

/* What has happened at one node. Its values are not redacted. */
typedef struct
{
  guint64 visits;
  guint64 failures;
  guint64 handled;
  guint64 paths[CF_PATHS];
  gboolean interrupted;
  guint64 retried;        /* failures that another attempt at the node followed */
  guint64 failed_attempt; /* the number of the attempt, if the latest visit failed; else 0 */
  gboolean error_is_past; /* the node has been visited since */
  CfValue error;          /* the latest */
  CfValue output;         /* of the latest visit, with `inspect`; undefined if it failed */
} CfTally;

const CfTally *cf_run_get_tally (const CfRun *self, const CfOp *op);
gboolean cf_run_took_exit (const CfRun *self, const CfExit *exit);
guint64 cf_run_count_steps (const CfRun *self);
guint64 cf_run_count_outer_steps (const CfRun *self); /* whatever is being looked at */
const CfOp *cf_run_get_last_handled (const CfRun *self);
const CfOp *cf_run_get_last_begun (const CfRun *self); /* outside any branch or sub-workflow */
/* The CfOp of each node that is at work or waiting, without the blocks around them. */
GPtrArray *cf_run_list_busy (const CfRun *self);
GPtrArray *cf_run_list_begun (const CfRun *self); /* and without those only about to begin */

/* With `inspect`: the node's latest visit as {settings, output, error}, redacted. */
CfValue cf_run_inspect (const CfRun *self, const CfOp *op);
