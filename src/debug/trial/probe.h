/* Test connection: runs a task's `probe` with its connection settings, on another thread. */
#pragma once

#include "model/workflow.h"

#include <gio/gio.h>

/* Only those settings, and the variables, input and secrets that they read, need be valid. It keeps
 * no pointer to its arguments. `environment` is NULL for the default, and `timeout` a duration. */
void cf_probe_async (const CfWorkflow *workflow, const CfNode *node, const char *environment,
                     const char *timeout, GCancellable *cancellable, GAsyncReadyCallback callback,
                     gpointer data);
/* A sentence about what answered. Neither it nor the error shows a secret. */
char *cf_probe_finish (GAsyncResult *result, GError **error);
