/* A task's blocking work, on a thread of its own. A cancelled task waits for the work to stop, so
 * that no Finally runs beside it. Only work that is stuck, as on a dead network drive, is left
 * behind, and its outcome is then unknown. */
#pragma once

#include "engine/task.h"

typedef struct
{
  /* On the thread. It may read values that `data` holds, but neither count nor search them. */
  gboolean (*work) (gpointer data, GCancellable *cancellable, GError **error);
  /* These two are on the engine's thread. `error` is NULL after a success. */
  void (*end_task) (CfTask *task, gpointer data, const GError *error);
  GDestroyNotify free;
} CfJobClass;

void cf_job_start (CfTask *task, const CfJobClass *class, gpointer data); /* takes `data` */
