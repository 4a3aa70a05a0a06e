/* The debugger's panels. They follow the window's runner and its view, present or past. */
#pragma once

#include "app/window/window.h"

void cf_panels_init (CfWindow *window);
/* run-log.c: feeds the window's log with the lines up to the viewed moment */
void cf_run_log_init (CfWindow *window);
/* trial-dialog.c: adds win.run-step */
void cf_trial_dialog_init (CfWindow *window);
