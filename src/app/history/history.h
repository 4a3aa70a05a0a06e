/* The window's part in recorded runs: keeping them, showing them, and carrying them on. */
#pragma once

#include "app/window/window.h"

void cf_window_add_history (CfWindow *self);

/* Shows an exported run, which can only be looked at. Reports its own failure. */
void cf_window_open_run_file (CfWindow *self, const char *path);
/* Asks about the newest interrupted run of that file, or with NULL of any, if there is one. */
void cf_window_offer_to_resume (CfWindow *self, const char *path);
