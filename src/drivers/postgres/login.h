/* Reads a PostgreSQL address and logs in. Looking a name up may block, so a worker does it. */
#pragma once

#include "drivers/sql/job.h"

#include <libpq-fe.h>

/* Results are read as text, so its forms must not depend on the server's settings. */
#define CF_POSTGRES_SET_UP                                                                         \
  "SET client_encoding = UTF8; SET datestyle = ISO; SET extra_float_digits = 3; "                  \
  "SET standard_conforming_strings = on"

/* Everything that libpq needs, as its own "key='value'" text; or NULL after failing the job. */
char *cf_postgres_describe_login (CfSqlJob *job);

/* `done` gets a connection that never blocks, or NULL once the job has been failed. A cancel of
 * the job's task ends it at once. */
void cf_postgres_log_in (CfSqlJob *job, const char *login,
                         void (*done) (CfSqlJob *job, PGconn *handle));

/* These two block, so they are for a worker. The first sets `handle` even if it fails. The second
 * gives -1 on failure. */
gboolean cf_postgres_connect (const char *login, GCancellable *cancellable, PGconn **handle);
int cf_postgres_count_rows (PGconn *handle, const char *sql, GCancellable *cancellable);
