/* Runs what a test describes in a world of its own, where tasks get the test's answers, the clock
 * jumps, random numbers repeat, secrets are stand-ins and the log is silent. */
#pragma once

#include "debug/recording.h"
#include "engine/run.h"
#include "model/test.h"

/* In ticks, answers and timers, which a long expression counts as too. */
#define CF_MAX_REHEARSAL_WORK 5000000

typedef struct CfRehearsal CfRehearsal;

/* Fails if the workflow or the test is unsound. It keeps no pointer to either. */
CfRehearsal *cf_rehearsal_new (const CfTest *test, const CfWorkflow *workflow, GError **error);
void cf_rehearsal_free (CfRehearsal *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfRehearsal, cf_rehearsal_free)

typedef struct
{
  const char *const *failing; /* tasks that fail in their usual way, whatever the test says */
  void (*watch) (CfRun *run, gpointer data); /* at each moment */
  gpointer data;
  GCancellable *cancellable;
  guint64 max_work; /* 0 for CF_MAX_REHEARSAL_WORK */
  gboolean trace;
} CfRehearsalOptions;

/* Good until the next call. The run is still CF_STATUS_RUNNING if it was cancelled, used up its
 * work, or waits for a task that hangs. */
CfRun *cf_rehearsal_run (CfRehearsal *self, CfRehearsalOptions options);
/* The same run as a recording of the workflow that the rehearsal was made from. */
CfRecording *cf_rehearsal_record (CfRehearsal *self, const CfWorkflow *workflow,
                                  CfRehearsalOptions options);

const CfProgram *cf_rehearsal_get_program (const CfRehearsal *self);
guint64 cf_rehearsal_get_work (const CfRehearsal *self); /* of the last run */
