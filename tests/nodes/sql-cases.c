#include "nodes/sql-cases.h"

#include "nodes/task-check.h"

static PostgresServer *server;

static CfValue
run (Database *self, const char *nodes, const char *cancel_at)
{
  g_autofree char *sketch = g_strconcat ("start Start >a\n", nodes, NULL);

  return run_sketch (sketch, (RunOptions){ .folder = self->folder->path,
                                           .variables = (const char *const *) self->variables,
                                           .cancel_at = cancel_at });
}

void
database_check (Database *self, SqlCase test)
{
  g_auto (CfValue) report = run (self, test.sketch, test.cancel_at);

  assert_matches (report, test.report);
  if (test.kept == NULL)
    return;

  g_auto (CfValue) after =
      run (self,
           "a" QUERY ("select n from t order by n") " >b\n"
                                                    "b StopWorkflow result=«{{ $prev.rows.map(row "
                                                    "=> row.n).join() }}»",
           NULL);
  g_autofree char *wanted = g_strdup_printf ("{'result': '%s'}", test.kept);
  assert_matches (after, wanted);
}

void
database_check_probe (Database *self, const char *settings, const char *report)
{
  g_autofree char *task = g_strconcat ("DatabaseQuery sql=x ", settings, NULL);
  g_auto (CfValue) got =
      run_probe (task, (RunOptions){ .folder = self->folder->path,
                                     .variables = (const char *const *) self->variables });

  assert_matches (got, report);
}

static Database *
database_new (PostgresServer *postgres)
{
  Database *self = g_new0 (Database, 1);

  self->folder = folder_new ();
  self->server = postgres;
  self->variables[0] = g_strconcat ("db=", postgres != NULL ? postgres->url : "a.db", NULL);
  self->variables[1] = g_strdup ("password=" POSTGRES_SERVER_PASSWORD);
  database_check (self, (SqlCase){ .sketch = "a" QUERY ("create table t (n integer primary key)"),
                                   .report = "{'error': null}" });
  return self;
}

Database *
database_new_sqlite (void)
{
  return database_new (NULL);
}

Database *
database_new_postgres (void)
{
  if (server == NULL)
    server = postgres_server_start ();
  if (server == NULL)
    return NULL;
  postgres_server_clear (server);
  return database_new (server);
}

void
database_free (Database *self)
{
  folder_free (self->folder);
  g_free (self->variables[0]);
  g_free (self->variables[1]);
  g_free (self);
}

static void
test_on_sqlite (gconstpointer test)
{
  g_autoptr (Database) database = database_new_sqlite ();

  database_check (database, *(const SqlCase *) test);
}

static void
test_on_postgres (gconstpointer test)
{
  g_autoptr (Database) database = database_new_postgres ();

  if (database != NULL)
    database_check (database, *(const SqlCase *) test);
}

static void
add_cases (const char *prefix, const SqlCase *cases, GTestDataFunc test)
{
  for (; cases->name != NULL; cases++)
    {
      g_autofree char *path = g_strconcat (prefix, cases->name, NULL);
      g_test_add_data_func (path, cases, test);
    }
}

void
add_sqlite_cases (const SqlCase *cases)
{
  add_cases ("/sqlite/", cases, test_on_sqlite);
}

void
add_postgres_cases (const SqlCase *cases)
{
  add_cases ("/postgres/", cases, test_on_postgres);
}

int
run_sql_tests (void)
{
  int status = g_test_run ();

  g_clear_pointer (&server, postgres_server_free);
  return status;
}
