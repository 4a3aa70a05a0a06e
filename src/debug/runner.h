/* Drives a session on a thread of its own, so that a window stays live. Whenever that thread is not
 * at work the runner is parked, and then the session and its values are the caller's thread's.
 *
 * Signals come on the main context that made it:
 *   "leaving"   the view is about to change: let go of its values now
 *   "progress"  some twenty times a second while it is driven
 *   "logged"    (const char *level, const char *node_name, const char *message, guint64 moment)
 *   "moved"     it is parked at a new view: it has paused, ended, been changed, or sought a moment
 *   "finished"  the run has ended, just after "moved" */
#pragma once

#include "debug/session.h"
#include "debug/stepper.h"
#include "debug/views/picture.h"

#define CF_TYPE_RUNNER (cf_runner_get_type ())
G_DECLARE_FINAL_TYPE (CfRunner, cf_runner, CF, RUNNER, GObject)

typedef struct
{
  const char *input;        /* JSON, or NULL or blank for {} */
  const char *environment;  /* NULL for the default */
  const CfSecrets *secrets; /* fetched beforehand, so that starting waits for no keyring; or NULL */
  /* As in CfHostListener. It is called on the run's thread, so its data shares no value. */
  gboolean (*substitute) (const CfRequest *request, CfOutcome *outcome, gpointer data);
  gpointer substitute_data;
  GDestroyNotify free_substitute_data;
} CfRunnerOptions;

/* Parked before the first step. Fails if the input or the workflow is invalid. The run keeps no
 * pointer into the workflow. */
CfRunner *cf_runner_new (const CfWorkflow *workflow, CfRunnerOptions options, GError **error);
/* The same, and on its way. */
CfRunner *cf_runner_start (const CfWorkflow *workflow, CfRunnerOptions options, GError **error);
/* Parked at the end of a recording, which it takes. Its log comes with the next cf_runner_seek().
 */
CfRunner *cf_runner_open (CfRecording *recording, CfRunnerOptions options, GError **error);
/* See cf_session_revive(). An opened run cannot go on without this. */
gboolean cf_runner_revive (CfRunner *self, guint64 moment, gboolean repeat, GError **error);

typedef enum
{
  CF_RUNNER_DRIVING,
  CF_RUNNER_PAUSED,
  CF_RUNNER_OVER, /* ended, or opened and not revived */
} CfRunnerState;

CfRunnerState cf_runner_get_state (CfRunner *self);
CfStepper *cf_runner_get_stepper (CfRunner *self);

/* When paused: drives on from the present. The run keeps the runner alive until it parks, and a
 * paused run must be stopped before it is let go, or its Finally lanes never run. */
void cf_runner_go (CfRunner *self, CfStride stride, const char *id);
/* Cancels, which runs each pending Finally and pauses no more. A second call abandons them. */
void cf_runner_stop (CfRunner *self);
/* When paused: a person's event (engine/world.h), for the present. */
gboolean cf_runner_deliver (CfRunner *self, CfEvent event, GError **error);

CfPicture *cf_runner_get_picture (CfRunner *self); /* of the view; borrowed, never NULL */

/* The rest is for a parked runner. The view is the present, or a moment of the past; at a moment
 * it looks at the workflow that the current branch is in, which may be a sub-workflow. */
CfSession *cf_runner_get_session (CfRunner *self);
CfRun *cf_runner_get_view (CfRunner *self);
void cf_runner_seek (CfRunner *self, guint64 moment); /* CF_PRESENT too */
gboolean cf_runner_is_in_past (CfRunner *self);
/* Takes a stride through the past, which does no work and ends at the present at the latest. */
void cf_runner_skim (CfRunner *self, CfStride stride, const char *id);

/* A node's latest visit as {settings: {name: value}, output, error}, redacted, each where it
 * applies. Undefined while driving, or if the node has not run. A NULL id gives {output: result}.
 */
CfValue cf_runner_inspect (CfRunner *self, const char *id);
