/* SQL tasks, as the nodes see them. Each function ends its task. The `database` setting chooses
 * between the SQLite and the PostgreSQL driver, and only that one is loaded. */
#pragma once

#include "engine/task.h"

/* `statements` is what an SQL template gives. They take effect together or not at all. */
void cf_sql_query (CfTask *task, CfValue statements);

typedef struct
{
  CfValue table;
  CfValue rows; /* an object, or a list of them */
  CfValue keys; /* a list of column names */
  gboolean skip;
  gboolean update;
} CfSqlInsertion;

void cf_sql_insert (CfTask *task, const CfSqlInsertion *insertion);

/* For a Try: commits or rolls back its transaction on each database that it touched. */
void cf_sql_settle (CfTask *task);

void cf_sql_probe (CfTask *task);
