/* A run as a JSON value, from which another process of the same version can go on with it.
 * It holds the run's data whole, the secrets that it has learnt included. */
#pragma once

#include "engine/run.h"

CfValue cf_run_save (CfRun *run);
/* `program` is compiled from the same text and options. The world is asked only for secrets: the
 * tasks and timers that the run waits for are the caller's to carry over. */
CfRun *cf_run_restore (CfValue snapshot, CfProgram *program, CfWorld *world, GError **error);

/* For a run that outgrows what keeps it. The first drops the path, the Trys' ends and the variables
 * from its report. The second fails it at the node in hand, past every Catch but no Finally. */
void cf_run_stop_tracing (CfRun *run);
void cf_run_halt (CfRun *run, const char *reason);

const CfOp *cf_run_get_last_begun (const CfRun *run); /* outside any branch or sub-workflow */
