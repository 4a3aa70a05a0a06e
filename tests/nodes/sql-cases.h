/* Tables of workflows to run on a fresh SQLite file, a fresh PostgreSQL database, or both. Each
 * database begins with a table t (n integer primary key). */
#pragma once

#include "support/folder.h"
#include "support/postgres-server.h"
#include "support/run.h"

#define ON_DATABASE " database=«{{ $var.db }}» password=«{{ $var.password }}»"
#define QUERY(sql) " DatabaseQuery" ON_DATABASE " sql=«" sql "»"
#define INSERT(table, data) " DatabaseInsert" ON_DATABASE " table=«" table "» data=«" data "»"
#define ADD(n) QUERY ("insert into t values ({{ " #n " }})")
#define TRY(id, wires) #id " TryBlock catch>" #id "Catch " wires "\n" #id "Catch CatchBlock"
#define TRANSACTION(id, wires) TRY (id, "transaction=true " wires)
/* For the end of a Catch's line. */
#define KEEP_ERROR " >keep\nkeep VariableAssignment set[error]=«{{ $error }}»\n"

typedef struct
{
  const char *name;
  const char *sketch; /* it begins at the node `a` */
  const char *report;
  const char *kept; /* what is in t afterwards, such as "1,2" */
  const char *cancel_at;
} SqlCase;

typedef struct
{
  Folder *folder;
  PostgresServer *server; /* NULL for SQLite, whose file is a.db */
  char *variables[3];
} Database;

Database *database_new_sqlite (void);
Database *database_new_postgres (void); /* NULL if the test is skipped */
void database_free (Database *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Database, database_free)

void database_check (Database *self, SqlCase test);
void database_check_probe (Database *self, const char *settings, const char *report);

/* The tables end with an empty row. */
void add_sqlite_cases (const SqlCase *cases);
void add_postgres_cases (const SqlCase *cases);
int run_sql_tests (void);
