/* All that a run knows of the outside. The engine is deterministic: the same answers from here,
 * and the same deliveries at the same ticks, give the same run. */
#pragma once

#include "engine/program.h"
#include "engine/task.h"

/* Names one task or timer of a run. Never 0. */
typedef guint64 CfTicket;

typedef struct
{
  const CfProgram *program;
  const CfOp *op;
  CfValue settings; /* evaluated, in the order of the type's settings */
  CfTransactions transactions;
  guint depth; /* how many sub-workflows deep */
} CfRequest;

typedef enum
{
  CF_OUTCOME_DONE,
  CF_OUTCOME_FAILED,
  CF_OUTCOME_PART, /* for the type's `resume` */
} CfOutcomeKind;

typedef struct
{
  CfOutcomeKind kind;
  CfValue value;        /* the output; or the failure's type, message and details */
  CfRetryAdvice advice; /* after a success too, where it says whether anything changed */
  gint64 retry_after;
} CfOutcome;

/* A request and its values last until its task is answered. None of these calls back into the run,
 * but for cf_run_would_interrupt(). */
typedef struct CfWorld CfWorld;
struct CfWorld
{
  /* Each task is answered once by cf_run_end_task(), even if it is cancelled. */
  void (*start_task) (CfWorld *self, CfTicket ticket, const CfRequest *request);
  void (*cancel_task) (CfWorld *self, CfTicket ticket);
  /* A timer is answered by cf_run_end_timer(), unless it is cancelled. */
  void (*start_timer) (CfWorld *self, CfTicket ticket, gint64 milliseconds);
  void (*cancel_timer) (CfWorld *self, CfTicket ticket);

  gint64 (*read_clock) (CfWorld *self); /* milliseconds since 1970 */
  guint64 (*draw_random) (CfWorld *self);
  /* Fills a slot for each of the program's secrets, or names all that are missing. */
  gboolean (*read_secrets) (CfWorld *self, const CfProgram *program, CfValue *secrets,
                            GError **error);
  /* Whether a long expression should give way to a cancel or a timeout that is waiting. */
  gboolean (*should_stop) (CfWorld *self);
  void (*log) (CfWorld *self, const char *level, const char *node, const char *message);
};
