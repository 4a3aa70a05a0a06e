/* A run's databases and connections, and the jobs that wait for them. */
#pragma once

#include "drivers/sql/job.h"

struct CfSqlPool
{
  GPtrArray *databases;
  GQueue waiting; /* CfSqlJob */
  GSource *timer; /* while any wait */
  gboolean serving;
  gboolean changed;
};

CfSqlPool *cf_sql_pool_get (CfTask *task);
/* Sets the job's database, or fails it. */
gboolean cf_sql_pool_find_database (CfSqlJob *job, const CfSqlDriver *driver);
CfSqlConnection *cf_sql_database_add_connection (CfSqlDatabase *self);

/* The connection that is in the transaction `id`, or in any for 0; or NULL. */
CfSqlConnection *cf_sql_database_find_holder (const CfSqlDatabase *database, double id);

/* The connection that the job can have now, or NULL. Then `blockers`, if given, gets the ids of
 * which any one must end first; none means that other jobs need only finish. */
CfSqlConnection *cf_sql_pool_choose (CfSqlJob *job, GArray *blockers);

/* queue.c: runs the job as soon as it can. */
void cf_sql_queue_add (CfSqlJob *job);

/* deadlock.c: a job whose wait closes a circle, or NULL. */
CfSqlJob *cf_sql_find_deadlock (const GQueue *waiting);

static inline double
cf_sql_connection_get_level (const CfSqlConnection *self, guint index)
{
  return g_array_index (self->levels, double, index);
}
