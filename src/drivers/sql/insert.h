/* Writes the INSERT statements for rows of data, in SQL that both databases read. */
#pragma once

#include "drivers/sql/job.h"

/* Sets the job's statements, or fails it. */
gboolean cf_sql_compose_insertion (CfSqlJob *job, const CfSqlInsertion *insertion);
