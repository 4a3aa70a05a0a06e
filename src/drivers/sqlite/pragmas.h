/* The few PRAGMAs that would break what a task promises. */
#pragma once

#include "drivers/sql/job.h"

#include <sqlite3.h>

/* An authorizer's verdict on setting `name` to `value`. With SQLITE_DENY the job has been failed.
 */
int cf_sqlite_vet_pragma (CfSqlJob *job, sqlite3 *handle, const char *name, const char *value);
