/* Runs a workflow once for each task, with that task failing and nothing real touched. */
#pragma once

#include "debug/recording.h"
#include "debug/testing/marks.h"
#include "engine/status.h"

/* What comes of one task's failure. */
typedef struct
{
  char *node;
  gboolean reached;
  CfStatus status;  /* CF_STATUS_RUNNING if the run was given up as endless */
  char *handled_by; /* the Catch or Exception-exit target that first gets the error, or NULL */
  GStrv finallys;   /* those that ran after the failure, in order */
  GStrv leads;      /* the tasks that also fail, so that the run gets here */
} CfExplored;

/* Each may be NULL. A task's outputs come from the first of `mocks`, `recorded` and the workflow's
 * tests to have any. With no `input`, the first of those tests gives it, and also the variables and
 * environment that are not given. */
typedef struct
{
  const char *input;            /* JSON */
  const char *const *variables; /* "NAME=TEXT" */
  const char *environment;
  const CfMarks *mocks;   /* only its outputs count */
  const CfTest *recorded; /* see cf_test_new_from_session() */
} CfExplorationOptions;

typedef struct CfExploration CfExploration;

/* It copies what it needs, as plain text, so it may then go to another thread and come back. */
CfExploration *cf_exploration_new (const CfWorkflow *workflow, CfExplorationOptions options);
CfExploration *cf_exploration_ref (CfExploration *self); /* once it has run, it never changes */
void cf_exploration_unref (CfExploration *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfExploration, cf_exploration_unref)

/* Fails if the workflow or an option is invalid, or if it is cancelled. */
gboolean cf_exploration_run (CfExploration *self, GCancellable *cancellable, GError **error);
/* A CfExplored for each task, in the order reached; those that never were come last. */
const GPtrArray *cf_exploration_get_results (const CfExploration *self);
/* One of those runs, for cf_runner_open(). */
CfRecording *cf_exploration_record (const CfExploration *self, const CfExplored *result,
                                    GError **error);
