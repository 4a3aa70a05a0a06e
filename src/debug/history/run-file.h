/* A run as one redacted file, to be looked at on another machine (docs/history.md). */
#pragma once

#include "debug/recording.h"

#define CF_RUN_FILE_SUFFIX ".catchflow-run"

/* Leaves the recording as it is. It replays it, to learn what to hide. */
gboolean cf_run_file_save (const CfRecording *recording, const char *path, GError **error);
/* For cf_session_open() or cf_runner_open(). Its `dead_end` is always set. */
CfRecording *cf_run_file_load (const char *path, CfRegistry registry, GError **error);
/* Whether the file is meant as one, by its suffix or by how it begins. */
gboolean cf_run_file_recognize (const char *path);
