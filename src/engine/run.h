/* One run of a program. It does nothing by itself: its driver advances it, and between advances
 * delivers what the world has answered. */
#pragma once

#include "engine/status.h"
#include "engine/world.h"
#include "value/redactor.h"

typedef struct CfRun CfRun;

typedef struct
{
  CfValue input;    /* undefined for {} */
  gint64 timeout;   /* replaces the workflow's, unless 0 */
  gboolean trace;   /* keep the path and each Try's end, which grow with the run */
  gboolean inspect; /* keep each node's latest settings and output */
} CfRunOptions;

/* Fails if a secret is missing. The world outlives the run. */
CfRun *cf_run_new (CfProgram *program, CfRunOptions options, CfWorld *world, GError **error);
void cf_run_free (CfRun *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfRun, cf_run_free)

typedef enum
{
  CF_RUN_READY,
  CF_RUN_WAITING, /* for a task or a timer */
  CF_RUN_FINISHED,
} CfRunState;

/* A tick is one node, or one move of an error or jump on its way out. */
CfRunState cf_run_advance (CfRun *self, guint most_ticks);

void cf_run_end_task (CfRun *self, CfTicket ticket, CfOutcome outcome); /* takes its value */
void cf_run_end_timer (CfRun *self, CfTicket ticket);
/* The first runs each pending Finally; the second abandons them. */
void cf_run_cancel (CfRun *self);

/* Whether that timer's end, or with 0 a cancel, would interrupt that task, or with 0 the node
 * that is being evaluated. */
gboolean cf_run_would_interrupt (CfRun *self, CfTicket timer, CfTicket task);

CfStatus cf_run_get_status (const CfRun *self);
const CfProgram *cf_run_get_program (const CfRun *self);
CfRedactor *cf_run_get_redactor (const CfRun *self);
