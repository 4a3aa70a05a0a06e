/* Values into and out of SQLite. Both functions fail the job if they return FALSE. */
#pragma once

#include "drivers/sql/job.h"

#include <sqlite3.h>

/* `statement` must outlive the bindings. */
gboolean cf_sqlite_bind (CfSqlJob *job, sqlite3_stmt *prepared, CfValue statement);
gboolean cf_sqlite_read_row (CfSqlJob *job, sqlite3_stmt *prepared);
