/* Reads a PostgreSQL address and logs in. Looking a name up may block, so a worker does it. */
#pragma once

#include "drivers/sql/job.h"

#include <libpq-fe.h>

/* Everything that libpq needs, as its own "key='value'" text; or NULL after failing the job. */
char *cf_postgres_describe_login (CfSqlJob *job);

/* `done` gets a connection that never blocks, or NULL once the job has been failed. A cancel of
 * the job's task ends it at once. */
void cf_postgres_log_in (CfSqlJob *job, const char *login,
                         void (*done) (CfSqlJob *job, PGconn *handle));
