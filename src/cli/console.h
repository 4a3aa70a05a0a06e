/* A run as a terminal sees it: its log and progress, its signals, and its summary. */
#pragma once

#include "debug/session.h"
#include "debug/testing/marks.h"

/* Logs to standard error and, if asked and that is a terminal, shows progress. It borrows `marks`,
 * which may be NULL. */
CfHostListener cf_console_get_listener (gboolean with_progress, CfMarks *marks);

/* Prints the report of a run that has ended, and returns the exit status. */
int cf_console_report (const CfRun *run, gboolean as_json);
/* The same, after driving it to its end. SIGINT, SIGTERM and SIGHUP cancel it meanwhile. */
int cf_console_finish_run (CfHost *host, CfRun *run, gboolean as_json);
/* Of a failure that `is_kept` in the history, this also says how to debug it. */
int cf_console_finish_session (CfSession *session, gboolean is_kept, gboolean as_json);
