/* Runs a workflow on a thread of its own, so that a window stays live.
 *
 * Signals come on the main context that started it: "progress" some twenty times a second,
 * "logged" (const char *level, const char *node_name, const char *message), and "finished" once. */
#pragma once

#include "debug/picture.h"
#include "engine/secrets.h"
#include "model/workflow.h"

#include <gio/gio.h>

#define CF_TYPE_RUNNER (cf_runner_get_type ())
G_DECLARE_FINAL_TYPE (CfRunner, cf_runner, CF, RUNNER, GObject)

typedef struct
{
  const char *input;        /* JSON, or NULL or blank for {} */
  const char *environment;  /* NULL for the default */
  const CfSecrets *secrets; /* fetched beforehand, so that starting waits for no keyring; or NULL */
} CfRunnerOptions;

/* Fails if the input or the workflow is invalid.
 * The run keeps no pointer into the workflow, and keeps the runner alive until it has finished. */
CfRunner *cf_runner_start (const CfWorkflow *workflow, CfRunnerOptions options, GError **error);

/* Cancels, which runs each pending Finally. A second call abandons them. */
void cf_runner_stop (CfRunner *self);

CfPicture *cf_runner_get_picture (CfRunner *self); /* the latest; borrowed, never NULL */

/* Once finished: a node's last visit as {settings: {name: value}, output, error}, redacted, each
 * where it applies. Undefined if the node did not run. With a NULL id: {output: the result}. */
CfValue cf_runner_inspect (CfRunner *self, const char *id);
