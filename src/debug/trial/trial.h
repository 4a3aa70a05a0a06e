/* Run this step: tries one node alone, for real, on another thread. */
#pragma once

#include "debug/session.h"
#include "model/workflow.h"

#include <gio/gio.h>

typedef enum
{
  CF_BASIS_SAMPLE, /* the sample input and the declared variables */
  CF_BASIS_VISIT,  /* what the node saw in the run */
  CF_BASIS_RUN,    /* the run did not get to the node, so what it had when it stopped */
} CfTrialBasis;

gboolean cf_trial_suits (const CfNode *node); /* blocks and jumps mean nothing alone */

/* The moment of the latest visit, or CF_PRESENT. A paused run may stand just before it. */
guint64 cf_trial_find_visit (CfSession *session, const char *id, guint64 until);

/* Uses the node's latest visit up to `moment` in `session`, which may be NULL, and is passed over
 * if it ran in another environment. It changes none of its arguments, and keeps no pointer. */
CfTrialBasis cf_trial_async (const CfWorkflow *workflow, const CfNode *node,
                             const char *environment, CfSession *session, guint64 moment,
                             GCancellable *cancellable, GAsyncReadyCallback callback,
                             gpointer data);
/* {error, output, exit, variables, log, settings}, redacted, each where it applies. Undefined, with
 * an error, if the node could not be tried. */
CfValue cf_trial_finish (GAsyncResult *result, GError **error);
