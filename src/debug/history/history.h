/* The user's recorded runs (docs/history.md). Each call opens the store for itself, so any thread
 * may make one; it may wait some seconds for another process. debug/history/keeper.h puts runs in.
 */
#pragma once

#include "debug/recording.h"

#define CF_HISTORY_VERSION 1
#define CF_HISTORY_MEGABYTES 1024 /* unless CATCHFLOW_HISTORY_MEGABYTES says otherwise */

/* All of it is redacted. Absent text is NULL. */
typedef struct
{
  char *execution_id;
  char *workflow_id;
  char *workflow_name;
  char *path;
  char *status;   /* a name from engine/status.h, or "interrupted" */
  gint64 started; /* milliseconds since 1970 */
  gint64 ended;   /* 0 if it has not */
  guint64 steps;
  guint64 handled; /* how many errors were */
  char *failed_task_id;
  char *failed_task_name;
  char *message;      /* of the error that ended it */
  gboolean is_marked; /* some task was mocked or made to fail */
  gboolean is_whole;  /* FALSE if its journal could not be kept to the end */
  gboolean can_resume;
} CfPastRun;

/* Zeroes let everything through. */
typedef struct
{
  const char *execution_id;
  const char *workflow; /* its id, its name or its file */
  const char *status;
  const char *failed_task; /* its id or its name */
  gboolean handled;        /* only runs that handled an error */
  guint limit;
} CfHistoryFilter;

/* CfPastRun, newest first. */
GPtrArray *cf_history_list (CfHistoryFilter filter, GError **error);
void cf_past_run_free (CfPastRun *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfPastRun, cf_past_run_free)
/* Fails if there is none. */
CfPastRun *cf_history_find (const char *execution_id, GError **error);

/* For cf_session_open() or cf_runner_open(). It looks for the run's secrets, which may wait for the
 * keyring. Without them the run still opens, but its `dead_end` may be set. */
CfRecording *cf_history_load (const char *execution_id, CfRegistry registry, GError **error);

/* Fails if the run is still alive. */
gboolean cf_history_delete (const char *execution_id, GError **error);
