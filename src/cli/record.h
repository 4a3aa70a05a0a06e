/* A run on the command line that is kept in the history. */
#pragma once

#include "debug/history/keeper.h"

/* Takes the recording, runs it, prints its report and returns the exit status. */
int cf_run_recorded (CfRecording *recording, CfSessionOptions options, gboolean as_json);
