/* One run of a program. It does nothing by itself: its driver advances it, and between advances
 * delivers what the world has answered. */
#pragma once

#include "engine/status.h"
#include "engine/world.h"
#include "value/redact/redactor.h"

typedef struct CfRun CfRun;

typedef struct
{
  CfValue input;        /* undefined for {} */
  gint64 timeout;       /* replaces the workflow's, unless 0; negative for no limit */
  gboolean trace;       /* keep the path and each Try's end, which grow with the run */
  gboolean inspect;     /* keep each node's latest settings and output */
  CfRedactor *redactor; /* one that outlives the run, or NULL for its own */
} CfRunOptions;

/* Fails if a secret is missing. The world outlives the run. */
CfRun *cf_run_new (CfProgram *program, CfRunOptions options, CfWorld *world, GError **error);
void cf_run_free (CfRun *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfRun, cf_run_free)

typedef enum
{
  CF_RUN_READY,
  CF_RUN_WAITING, /* for a task or a timer */
  CF_RUN_PAUSED,  /* by its observer */
  CF_RUN_FINISHED,
} CfRunState;

/* A tick is one node, or one move of an error or jump on its way out. */
CfRunState cf_run_advance (CfRun *self, guint most_ticks);

/* Takes the event's value. Fails, with no effect, if the event does not fit the run. */
gboolean cf_run_deliver (CfRun *self, CfEvent event, GError **error);

/* A moment is a point at which a run can pause: before a node begins, and when an error has just
 * been raised. An observer sees each moment once, and may use engine/insight.h there. */
typedef struct
{
  gboolean (*should_pause) (CfRun *run, gpointer data);
  /* A visit to a task is over, retries and pages included. May be NULL. */
  void (*task_ended) (CfStep *step, guint64 visit, CfOutcome outcome, gpointer data);
  gpointer data;
} CfObserver;

void cf_run_observe (CfRun *self, const CfObserver *observer); /* borrowed; NULL for none */
guint64 cf_run_get_moment (const CfRun *self);                 /* how many it has passed */
gboolean cf_run_is_at_moment (const CfRun *self);
guint64 cf_run_get_tick (const CfRun *self); /* how many have begun */

/* The copy shares the redactor, and has no observer and no trace. */
CfRun *cf_run_copy (const CfRun *self, CfWorld *world);
void cf_run_set_world (CfRun *self, CfWorld *world);

/* Whether that timer's end, or with 0 a cancel, would interrupt that task, or with 0 the node
 * that is being evaluated. */
gboolean cf_run_would_interrupt (CfRun *self, CfTicket timer, CfTicket task);

/* For a run that outgrows what keeps it. The first drops the path, the Trys' ends and the variables
 * from its report. The second fails it at the node in hand, past every Catch but no Finally. */
void cf_run_stop_tracing (CfRun *run);
void cf_run_halt (CfRun *run, const char *reason);

CfStatus cf_run_get_status (const CfRun *self);
const CfProgram *cf_run_get_program (const CfRun *self);
CfRedactor *cf_run_get_redactor (const CfRun *self);
