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
  guint depth;   /* how many sub-workflows deep */
  guint64 visit; /* of the op, from 1 */
  guint attempt; /* of the visit, from 1 */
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

typedef enum
{
  CF_EVENT_TASK,
  CF_EVENT_TIMER,
  CF_EVENT_CANCEL, /* the first runs each pending Finally; the second abandons them */

  /* A person's, for a paused run. Their argument is the outcome's value. */
  CF_EVENT_SET_VARIABLE, /* {name, value} */
  CF_EVENT_AMEND,        /* the workflow's XML, with other settings */
  CF_EVENT_TRY_AGAIN,    /* the node that has just failed */
  CF_EVENT_SUPPLY,       /* an output for it, in place of its failure */

  /* The run goes on in a new world: {repeat, anew}. Tasks that were in flight fail with an
   * InterruptedException unless they `repeat`; `anew` draws another executionId. */
  CF_EVENT_REVIVE,
} CfEventKind;

/* What is delivered to a run between two ticks. */
typedef struct
{
  CfEventKind kind;
  CfTicket ticket;
  CfOutcome outcome;
} CfEvent;

/* A request and its values last until its task is answered. None of these calls back into the run,
 * but for cf_run_would_interrupt(). */
typedef struct CfWorld CfWorld;
struct CfWorld
{
  /* Each task is answered by one event, even if it is cancelled. */
  void (*start_task) (CfWorld *self, CfTicket ticket, const CfRequest *request);
  void (*cancel_task) (CfWorld *self, CfTicket ticket);
  /* So is a timer, unless it is cancelled. */
  void (*start_timer) (CfWorld *self, CfTicket ticket, gint64 milliseconds);
  void (*cancel_timer) (CfWorld *self, CfTicket ticket);

  gint64 (*read_clock) (CfWorld *self); /* milliseconds since 1970 */
  guint64 (*draw_random) (CfWorld *self);
  /* Fills a slot for each of the program's secrets, or names all that are missing. */
  gboolean (*read_secrets) (CfWorld *self, const CfProgram *program, CfValue *secrets,
                            GError **error);
  /* Whether a long expression should give way to a cancel or a timeout that is waiting. */
  gboolean (*should_stop) (CfWorld *self);
  void (*log) (CfWorld *self, const char *level, const char *node, const char *message,
               guint64 moment);
  /* Is told of each event before the run acts on it. May be NULL. */
  void (*hear) (CfWorld *self, const CfEvent *event);
};
