/* The inside of a run, shared by the engine's files and by nothing else.
 *
 * A strand is one line of work: the run itself, a branch, or a loop's passes. It has a stack of
 * frames, one for each open scope, and the lowest frame of a branch stands on the frame that forked
 * it. Nothing lives on the C stack between two ticks. */
#pragma once

#include "engine/insight.h"
#include "engine/outputs.h"
#include "engine/report.h"
#include "engine/step.h"

typedef struct CfStep CfStrand; /* a node sees the strand that runs it as its step */
typedef struct CfFrame CfFrame;
typedef struct CfExecution CfExecution;

/* The ways out of a scope, weakest first. Where two meet, the stronger goes on. */
typedef enum
{
  CF_WAY_END,
  CF_WAY_AGAIN,   /* a Retry */
  CF_WAY_GIVE_UP, /* an exhausted Retry */
  CF_WAY_CONTINUE,
  CF_WAY_BREAK,
  CF_WAY_STOP_WORKFLOW,
  CF_WAY_ERROR,
  CF_WAY_TIMEOUT, /* of a Try */
  CF_WAY_DISMISS, /* a branch is ended by its sibling, or by the timeout of a Try around it */
  CF_WAY_HALT,    /* `stop` or a Workflow Exception */
  CF_WAY_CANCEL,  /* or the run's timeout */
} CfWay;

/* How a scope is being left. Functions take completions that are passed by value. */
typedef struct
{
  CfWay way;
  guint depth; /* of the Try that timed out */
  guint timed_out : 1;
  guint by_handler : 1;
  guint fresh : 1; /* its error has just been raised */
  guint echo : 1;  /* a branch's copy of an interruption: the original is what gets reported */
  CfRetryAdvice advice;
  CfValue value;  /* the error, from CF_WAY_ERROR on; or StopWorkflow's result */
  CfValue blamed; /* the index of the op behind the error, and behind each of its causes */
} CfCompletion;

#define CF_COMPLETION(how) ((CfCompletion){ .way = (how) })

static inline CfCompletion
cf_completion_take (CfCompletion *place)
{
  CfCompletion taken = *place;
  *place = CF_COMPLETION (CF_WAY_END);
  return taken;
}

static inline void
cf_completion_clear (CfCompletion *self)
{
  cf_value_unref (self->value);
  cf_value_unref (self->blamed);
  *self = CF_COMPLETION (CF_WAY_END);
}

typedef struct CfLocal CfLocal;
struct CfLocal
{
  CfLocal *next;
  guint slot;
  CfValue value;
};

typedef enum
{
  CF_FRAME_ROOT,
  CF_FRAME_BODY,   /* a Try's frame is each of these four in turn */
  CF_FRAME_SETTLE, /* its transaction is ending */
  CF_FRAME_CATCH,
  CF_FRAME_FINALLY,
  CF_FRAME_HANDLER,
  CF_FRAME_FORK,
  CF_FRAME_BRANCH, /* of a Parallel, or a pass of a Loop */
} CfFrameKind;

typedef struct
{
  CfValue items;           /* a Loop's or their count, or the names of a Parallel's branches */
  CfValue collected;       /* undefined if nothing is; else the results, in the order they came */
  CfValue collected_items; /* the item of each of those */
  guint collect_setting;
  guint next;
  gboolean closed; /* no more passes begin */
  GQueue strands;
  CfLocal *handed; /* block variables of the branches that have ended, the latest first */
} CfFork;

static inline guint
cf_fork_count_items (const CfFork *self)
{
  return self->items.type == CF_VALUE_NUMBER ? (guint) self->items.number : self->items.length;
}

static inline CfValue
cf_fork_get_item (const CfFork *self, guint index)
{
  return self->items.type == CF_VALUE_NUMBER ? CF_NUMBER (index) : self->items.items[index];
}

struct CfFrame
{
  CfFrameKind kind;
  guint depth;
  CfFrame *parent;
  const CfOp *op;
  CfLocal *locals;
  GHashTable *locals_by_slot; /* made once a search finds them many */
  CfValue error;              /* $error from here inward, unless undefined */
  CfValue prev;               /* what $prev returns to */
  CfCompletion pending;  /* what a Catch is handling, or what goes on after a Finally or handler */
  CfCompletion deferred; /* an interruption that waits for this frame to end */

  CfValue caught; /* what a Try's exception variables describe */
  guint attempt;
  gboolean catch_ran;
  CfExecutionPath path;
  CfTicket timer;
  guint64 moment;       /* at which it began */
  CfTicket transaction; /* its id, once a task has joined it */

  CfFork *fork;
  guint item; /* of a branch */
};

typedef enum
{
  CF_STRAND_ENTER,  /* `next` is about to begin */
  CF_STRAND_RUN,    /* `op` has begun, and has yet to do its work */
  CF_STRAND_RESUME, /* `op` goes on with what its task handed back */
  CF_STRAND_ROUTE,  /* `completion` has come out of `op`, which may have an exit for it */
  CF_STRAND_LEAVE,  /* `completion` is leaving the top frame's scope */
  CF_STRAND_SLEEP,  /* from here on it waits, and `completion` holds any interruption */
  CF_STRAND_BACK_OFF,
  CF_STRAND_TASK,
  CF_STRAND_CALL, /* for a sub-workflow */
  CF_STRAND_JOIN,
} CfStrandState;

struct CfStep
{
  CfEnvironment environment;
  CfRun *run;
  CfExecution *execution;
  CfStrandState state;
  guint64 id;
  const CfExit *arrival;
  const CfOp *op;
  const CfOp *next;
  CfFrame *top;
  CfFrame *base;
  CfValue prev;
  CfOutputs outputs;
  CfCompletion completion;

  CfStrand *parent;
  GList sibling_link; /* in its fork */
  GList ready_link;   /* in the run's queue; `data` is NULL while it is not */

  CfValue settings; /* of the task in hand */
  CfValue transactions;
  CfValue part;
  CfValue memo;
  guint64 visit;
  gint64 wake_time; /* of a delay or a pause between attempts */
  gboolean decided; /* a person has said to try again, or has `supplied` an output */
  CfValue supplied;
  CfExecution *callee;
  guint attempt;
  gboolean timed_out;
  guint waits_as_told;
  CfTicket task;
  CfTicket timer;
};

typedef struct
{
  guint op;
  guint attempts;
  CfExecutionPath path;
} CfTryEnd;

/* One workflow being run. */
struct CfExecution
{
  CfProgram *program;
  CfStrand *root;
  CfStrand *caller; /* of a sub-workflow */
  guint depth;
  gboolean had_effect;
  CfRetryAdvice advice; /* for the error that ended it */
  CfValue id;
  CfValue input;
  CfValue *variables;
  CfValue *secrets;
  gboolean *hidden; /* by variable: whether some block has ever had its own */

  CfStatus status;
  CfValue result;
  CfValue error;
  CfValue errors; /* those that gave way */
  gboolean handler_ran;
  gboolean interrupted; /* by a cancel or its timeout */
  gboolean abandoning;
  guint cancels;
  gint64 timeout;
  CfTicket timer; /* its timeout, then the clean-up's */

  guint64 steps;
  CfTally *tallies;
  gboolean *taken; /* by exit */
  const CfOp *last_handled;
  CfValue *notes; /* with `inspect` */
  GArray *path;   /* guint, with `trace` */
  GArray *tries;  /* CfTryEnd, with `trace` */
};

typedef enum
{
  CF_WAIT_TASK,
  CF_WAIT_STRAND_TIMER, /* a delay, a pause between attempts, or a task's timeout */
  CF_WAIT_TRY_TIMER,
  CF_WAIT_EXECUTION_TIMER,
} CfWaitKind;

typedef struct
{
  CfTicket ticket;
  CfWaitKind kind;
  CfStrand *strand;
  CfFrame *frame;
  gint64 duration;
} CfWait;

struct CfRun
{
  CfWorld *world;
  const CfObserver *observer;
  CfRedactor *redactor;
  gboolean owns_redactor;
  CfExecution *execution;
  CfExecution *shown; /* the one that reports speak of */
  GPtrArray *retired; /* programs that were amended */
  guint64 tick;
  guint64 moment;
  gboolean observed;   /* whether the observer has seen this moment */
  GQueue ready;        /* the head is the strand whose turn it is */
  GHashTable *waits;   /* ticket to CfWait */
  GHashTable *callees; /* path to the sub-workflow last compiled from it */
  CfValue assumed;     /* see cf_step_assume(); borrowed */
  CfTicket last_ticket;
  guint n_callees;   /* sub-workflows under way */
  gboolean yielding; /* an expression gave way, so the driver has something to deliver */
};

/* run.c */
GHashTable *cf_waits_new (void);
/* With an execution that has not begun. */
CfRun *cf_run_new_blank (CfProgram *program, CfRunOptions options, CfWorld *world, GError **error);

/* events.c */
gboolean cf_run_refuse (GError **error, const char *reason);
void cf_strand_sleep (CfStrand *self, CfStrandState state, gint64 milliseconds);

CfTicket cf_run_start_timer (CfRun *run, CfWaitKind kind, CfStrand *strand, gint64 milliseconds);
void cf_run_cancel_timer (CfRun *run, CfTicket *timer);
void cf_run_start_task (CfStrand *strand, CfRequest request); /* of its `op`, and waits for it */

/* execution.c */
CfValue cf_run_draw_id (CfRun *run);
CfValue *cf_run_read_secrets (CfRun *run, const CfProgram *program, GError **error);
gboolean *cf_program_mark_exception_variables (const CfProgram *program);
CfExecution *cf_execution_new_blank (CfRun *run, CfProgram *program, CfRunOptions options,
                                     GError **error);
void cf_execution_begin (CfExecution *self);
void cf_execution_free (CfExecution *self);
void cf_execution_cancel (CfExecution *self);
void cf_execution_interrupt (CfExecution *self, gboolean timed_out, const char *reason);
void cf_execution_abandon (CfExecution *self);
void cf_execution_end_timer (CfExecution *self);
void cf_execution_leave (CfStrand *strand, CfCompletion completion);

/* strand.c */
CfStrand *cf_strand_new (CfRun *run, CfExecution *execution, CfStrand *parent);
void cf_strand_free (CfStrand *self);
CfFrame *cf_strand_push (CfStrand *self, CfFrameKind kind, const CfOp *op);
void cf_strand_pop (CfStrand *self);
void cf_strand_wake (CfStrand *self);     /* after the others that are ready */
void cf_strand_wake_now (CfStrand *self); /* before them */
void cf_strand_wait (CfStrand *self, CfStrandState state);
void cf_strand_follow (CfStrand *self, const CfExit *exit);
void cf_strand_set_output (CfStrand *self, CfValue output);
void cf_strand_clear_outputs (CfStrand *self, const CfOp *block);
CfStrand *cf_strand_find_busy (CfStrand *self);
gboolean cf_strand_walk (CfStrand *self, gboolean (*visit) (CfStrand *, gpointer), gpointer data);
void cf_locals_clear (CfLocal **locals);
void cf_frame_clear_locals (CfFrame *self);
void cf_values_free (CfValue *values, guint count);

static inline gboolean
cf_frame_is_try (const CfFrame *frame)
{
  return frame->kind >= CF_FRAME_BODY && frame->kind <= CF_FRAME_FINALLY;
}

/* The node whose scope it is. */
static inline const CfOp *
cf_frame_get_opener (const CfFrame *frame)
{
  if (frame->kind == CF_FRAME_CATCH)
    return frame->op->to_catch->to;
  return frame->kind == CF_FRAME_FINALLY ? frame->op->to_finally->to : frame->op;
}

static inline gboolean
cf_frame_is_pass (const CfFrame *frame)
{
  return frame->kind == CF_FRAME_BRANCH && frame->op->type->role == CF_ROLE_LOOP;
}

/* environment.c */
extern const CfEnvironment cf_strand_environment;
CfValue cf_strand_describe_failure (CfStrand *self, CfValue error); /* {error, context} */
guint64 cf_strand_get_attempt (const CfStrand *self); /* of the innermost Try, from 1 */
CfValue cf_strand_list_variables (CfStrand *self);
CfValue *cf_strand_locate_visible (CfStrand *self, guint slot);
CfValue cf_error_get_variable (CfValue error, guint which); /* borrowed */

/* completion.c */
/* An error at the strand's node. Takes `fields`: type, errorCode, message and any details. */
CfValue cf_error_new (CfStrand *strand, CfValue fields);
CfValue cf_error_describe (CfValue type, CfValue code, CfValue message); /* such fields */
CfCompletion cf_completion_raise (CfStrand *strand, CfWay way, CfValue fields);
/* The stronger of the two, and of equals the older. An error that gives way joins `errors`. */
CfCompletion cf_completion_meet (CfExecution *execution, CfCompletion older, CfCompletion newer);
/* The same for what comes out of a Catch or a Finally: a new error keeps the old as its cause. */
CfCompletion cf_completion_supersede (CfExecution *execution, CfCompletion older,
                                      CfCompletion newer);
void cf_completion_handle (CfExecution *execution, CfCompletion handled);

/* step.c */
void cf_strand_fail (CfStrand *self, CfValue fields, CfRetryAdvice advice);

/* unwind.c */
void cf_strand_leave (CfStrand *self, CfCompletion completion);
void cf_strand_come_out (CfStrand *self, const CfOp *op, CfCompletion completion);
void cf_strand_route (CfStrand *self);
void cf_strand_unwind (CfStrand *self);
void cf_strand_enter_handler (CfStrand *self, const CfExit *exit, CfCompletion completion);

/* interrupt.c */
typedef struct
{
  CfWay way;
  gboolean timed_out;
  gboolean echo;
  gboolean lost;        /* the Try has lost its transaction, which ends it as a timeout would */
  const CfFrame *limit; /* the Try that timed out, if it is this strand's */
  const char *reason;
} CfInterruption;

void cf_strand_interrupt (CfStrand *self, CfInterruption interruption);

/* guard.c */
void cf_guard_leave_body (CfStrand *strand, CfCompletion completion);
void cf_guard_leave_settled (CfStrand *strand, CfCompletion completion);
void cf_guard_leave_catch (CfStrand *strand, CfCompletion completion);
void cf_guard_leave_finally (CfStrand *strand, CfCompletion completion);
void cf_guard_time_out (CfStrand *strand, CfFrame *frame);

/* fork.c */
void cf_fork_leave_branch (CfStrand *strand, CfCompletion completion);
void cf_fork_join (CfStrand *strand, CfCompletion completion);
void cf_fork_interrupt (CfFork *fork, CfInterruption interruption);
void cf_fork_free (CfFork *fork);

/* attempt.c */
void cf_attempt_start (CfStrand *strand);
void cf_attempt_start_timer (CfStrand *strand);
void cf_attempt_time_out (CfStrand *strand);
void cf_attempt_end (CfStrand *strand, CfOutcome outcome);

/* transaction.c */
CfTransactions cf_transaction_join (CfStrand *strand); /* the strand holds its `ids` */
void cf_transaction_settle (CfStrand *strand, gboolean commit);
void cf_transaction_end (CfStrand *strand, CfOutcome outcome);

/* call.c */
CfProgram *cf_call_compile (CfStrand *strand, const char *path, CfValue xml, GError **error);
void cf_call_end (CfStrand *caller);
GHashTable *cf_callees_new (void);

/* amend.c */
gboolean cf_strand_can_try_again (const CfStrand *self);
gboolean cf_amend_decide (CfRun *run, CfEventKind kind, CfValue output, GError **error);
void cf_amend_follow_decision (CfStrand *strand);
gboolean cf_amend_set_variable (CfRun *run, CfValue change, GError **error);
gboolean cf_amend_settings (CfRun *run, CfValue xml, GError **error);

/* revive.c */
void cf_run_revive (CfRun *run, CfValue how);
