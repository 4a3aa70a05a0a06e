/* One export, installed as its README says, on a real Temporal server with a worker. */
#pragma once

#include "support/program.h"
#include "support/run.h"
#include "support/web-server.h"

#define SECRET "hunter2x-sesame"

typedef struct
{
  Folder *folder; /* the export is its `out` */
  WebServer *web;
  Server *temporal;
  Server *worker;
  guint16 port;
} Rig;

extern Rig rig;

gboolean rig_set_up (void); /* once; FALSE if the test is skipped */
void rig_tear_down (void);
void rig_start_temporal (void);
Server *rig_start_worker (void); /* with `npm run worker` */

GSubprocess *rig_spawn (const char *command);              /* with sh, in the folder */
void assert_ends (GSubprocess *child, const char *wanted); /* takes the child */

/* The report without its times, random ids and ports. */
char *print_steadily (CfValue report);

/* Exports the sketch to the folder `name`, and lists it for rig_run_queue(). It is cancelled once
 * the task `cancel_at` has begun, or for "" once the run has had a turn. */
void rig_queue (const char *name, const char *sketch, const char *input, const char *cancel_at);
/* Runs all that is listed on one more worker. The second gives {NAME: report}. */
GSubprocess *rig_run_queue (void);
CfValue rig_await_queue (GSubprocess *child); /* takes the child */

/* temporal-parity.c and temporal-limits.c */
void add_parity_tests (void);
void add_limit_tests (void);
