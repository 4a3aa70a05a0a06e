/* What the SQL drivers share. A task becomes a job, which waits until it can have a connection to
 * itself. A driver only runs jobs: whose turn it is, and in what transaction, is decided here. */
#pragma once

#include "drivers/sql/result.h"
#include "drivers/sql/sql.h"

/* Savepoints only ever end in the reverse order of their beginning, so one name serves. */
#define CF_SQL_SAVEPOINT "SAVEPOINT catchflow"
#define CF_SQL_RELEASE "RELEASE catchflow"
#define CF_SQL_ROLLBACK_TO "ROLLBACK TO catchflow"

typedef struct CfSqlPool CfSqlPool;
typedef struct CfSqlJob CfSqlJob;

typedef struct
{
  /* The same text for every spelling of the job's address, or NULL after cf_sql_job_fail(). */
  char *(*identify) (CfSqlJob *job);
  /* Each of these leads to cf_sql_job_end(). The first begins the levels that have not begun and
   * runs the statements. The second ends the last level, which is over even if it fails. */
  void (*run) (CfSqlJob *job);
  void (*settle) (CfSqlJob *job);
  void (*stop) (CfSqlJob *job); /* a job that did not end at once is cancelled */
  GDestroyNotify close;         /* a link */
  void (*probe) (CfTask *task, const char *address);
  gboolean has_one_writer;
  guint max_connections;
} CfSqlDriver;

typedef struct
{
  const CfSqlDriver *driver;
  char *identity;
  char *address; /* as it was last spelt */
  GPtrArray *connections;
  guint jobs;
} CfSqlDatabase;

typedef struct
{
  CfSqlDatabase *database;
  gpointer link;  /* the driver's own */
  CfSqlJob *job;  /* that is using it */
  GArray *levels; /* double: the ids of its transaction and savepoints */
  guint begun;    /* how many of those the database knows of */
  gboolean lost;  /* the database has rolled them all back */
} CfSqlConnection;

struct CfSqlJob
{
  CfTask *task;
  CfSqlPool *pool;
  CfSqlDatabase *database;
  CfSqlConnection *connection;
  const CfTransactions *transactions;
  char *address;
  CfValue statements; /* each a list of its text and its parameters */
  gboolean inserts;   /* each parameter is the value of a column */
  gboolean commits;   /* when it settles */
  gboolean committed; /* on an earlier database */

  CfSqlResult result;
  gboolean wrote;
  char *cause; /* why it failed, as the end of a sentence */
  CfFailure failure;

  /* The queue's own. */
  void (*conclude) (CfSqlJob *job);
  GList place;
  gulong cancel_handler;
  guint levels_before;
  gboolean needs_lock;
  gboolean resting;
};

CfSqlJob *cf_sql_job_new (CfTask *task, void (*conclude) (CfSqlJob *job));
void cf_sql_job_free (CfSqlJob *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfSqlJob, cf_sql_job_free)

/* Records a failure, unless it has one. `state` is an SQLSTATE, or NULL. Returns FALSE. */
gboolean cf_sql_job_fail (CfSqlJob *self, CfRetryAdvice advice, const char *state,
                          const char *format, ...) G_GNUC_PRINTF (4, 5);
gboolean cf_sql_job_fail_as_lost (CfSqlJob *self);
gboolean cf_sql_job_fail_as_surrounded (CfSqlJob *self);
gboolean cf_sql_job_fail_as_stopped (CfSqlJob *self);
void cf_sql_job_forget_failure (CfSqlJob *self);

/* Before a cell of that size is read: counts it, and fails if the result would be too large. */
gboolean cf_sql_job_admit_cell (CfSqlJob *self, gsize bytes);

/* Gives up its connection, and concludes. */
void cf_sql_job_end (CfSqlJob *self);
/* Gives up its connection, having changed nothing, to be run again a little later. */
void cf_sql_job_put_back (CfSqlJob *self);
/* Has the driver's `stop` called on a cancel. */
void cf_sql_job_watch (CfSqlJob *self);
/* Whether a transaction that cannot end before the job is open on its database. */
gboolean cf_sql_job_is_surrounded (const CfSqlJob *self);

gboolean cf_sql_statement_begins_with (CfValue statement, const char *const *words);

/* A timer on the engine's thread, and the end of any source. */
GSource *cf_sql_start_timer (guint milliseconds, GSourceFunc function, gpointer data);
void cf_sql_clear_source (GSource **source);
