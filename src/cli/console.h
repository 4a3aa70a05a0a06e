/* A run as a terminal sees it: its log and progress, its signals, and its summary. */
#pragma once

#include "debug/session.h"
#include "debug/testing/marks.h"

/* A host that logs to standard error and, if asked and that is a terminal, shows progress. It
 * borrows `marks`. */
CfHost *cf_console_new_host (gboolean with_progress, CfMarks *marks);
CfHostListener cf_console_get_listener (gboolean with_progress, CfMarks *marks); /* that host's */
/* Drives the run, which SIGINT, SIGTERM and SIGHUP cancel. */
void cf_console_drive (CfHost *host, CfRun *run);
void cf_console_drive_session (CfSession *session);
/* Prints its report, and returns the exit status. */
int cf_console_report (const CfRun *run, gboolean as_json);
