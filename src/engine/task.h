/* One attempt at a task, as its `perform` function sees it: evaluated settings in, one outcome
 * out. Timeouts, retries and routing are the engine's. A task never blocks for long: it works
 * asynchronously on the thread-default GMainContext, or polls cf_task_should_stop(). */
#pragma once

#include "model/node-type.h"

#include <gio/gio.h>

/* Borrowed, and undefined for a setting with no text and no default. A table is a list of
 * [key, value] lists. */
CfValue cf_task_get (CfTask *self, const char *setting);
char *cf_task_dup_text (CfTask *self, const char *setting);  /* NULL if null or undefined */
char *cf_task_resolve_path (CfTask *self, const char *path); /* against the workflow's folder */

typedef enum
{
  CF_RETRY_MAY_HELP,
  CF_RETRY_CANNOT_HELP,
  CF_RETRY_MAY_HARM, /* the work may have taken effect */
  CF_RETRY_AS_TOLD,  /* a few times after `retry_after`, even with no <retry> */
} CfRetryAdvice;

typedef struct
{
  const char *type; /* NULL for the node type's usual one */
  CfRetryAdvice advice;
  gint64 retry_after; /* the milliseconds that a server asked for, or 0 */
  CfValue details;    /* more fields of the error, such as statusCode; taken */
} CfFailure;

/* Exactly one of these ends a task, inside `perform` or later; then `self` is gone. Secrets are
 * hidden on the way out by their whole text, so a message never holds a part of one. */
void cf_task_succeed (CfTask *self, CfValue output); /* takes it; undefined for no output */
void cf_task_fail (CfTask *self, CfFailure failure, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* Or this, for a type with a `resume` function, which gets `part`. Takes it. */
void cf_task_hand_back (CfTask *self, CfValue part);
/* Before success: it changed nothing, so a sub-workflow that fails later may be retried. */
void cf_task_mark_harmless (CfTask *self);

/* Fires on a timeout or a cancel. The task then ends as soon as its work has stopped, and its
 * `advice` says whether that work may have taken effect. It may end inside the handler. */
GCancellable *cf_task_get_cancellable (CfTask *self);
/* For work that holds the engine's thread. */
gboolean cf_task_should_stop (CfTask *self);

/* Something that tasks share, such as a connection pool. It is made on first use, and released
 * when the run ends. */
typedef struct
{
  gpointer (*create) (void);
  GDestroyNotify destroy;
} CfShared;

gpointer cf_task_get_shared (CfTask *self, const CfShared *shared);

/* The open transactions of the Trys around a task that `joins_transactions`, outermost first. The
 * task is in those from `first_own` on: a transaction, then its savepoints. Those before are a
 * calling workflow's, or are around a Workflow Exception's branch, and cannot end before the task.
 *
 * A Try whose body has started such a task is itself performed when that body is left, to end
 * the last of these. It is never cancelled, unless the clean-up is abandoned. */
typedef struct
{
  CfValue ids; /* a list of numbers, or undefined */
  guint first_own;
  gboolean commit; /* for a Try */
} CfTransactions;

const CfTransactions *cf_task_get_transactions (CfTask *self);
