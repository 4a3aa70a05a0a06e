/* A run as a JSON value, from which another process of the same version can go on with it.
 * It holds the run's data whole, the secrets that it has learnt included. */
#pragma once

#include "engine/run.h"

CfValue cf_run_save (CfRun *run);
/* `program` is compiled from the same text and options. The world is asked only for secrets: the
 * tasks and timers that the run waits for are the caller's to carry over. */
CfRun *cf_run_restore (CfValue snapshot, CfProgram *program, CfWorld *world, GError **error);
