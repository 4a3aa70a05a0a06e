#include "nodes/database.h"
#include "nodes/summary.h"

static char *
summarize (const CfNode *node)
{
  return cf_summarize_setting (node, "sql");
}

static void
perform (CfTask *task)
{
  cf_sql_query (task, cf_task_get (task, "sql"));
}

static const CfSetting settings[] = {
  CF_DATABASE_SETTING,
  CF_DATABASE_PASSWORD_SETTING,
  { "sql", N_ ("SQL"), CF_SETTING_SQL,
    N_ ("One statement, or several that take effect together. Inserted values are sent as "
        "parameters, so they need no quotes."),
    .example = "select * from orders where id = {{ $json.id }}", .required = TRUE,
    .multiline = TRUE },
  { NULL },
};

const CfNodeType cf_database_query_node = {
  .name = "DatabaseQuery",
  .title = N_ ("Database query"),
  .help = N_ ("Runs SQL on a SQLite file or a PostgreSQL server."),
  .icon = "database",
  .keywords = N_ ("sql sqlite postgresql select update delete table"),
  .category = CF_CATEGORY_TASKS,
  .settings = settings,
  .output_help = N_ ("What the SQL found and changed."),
  .outputs = CF_OUTPUTS ({ "rows", N_ ("The last statement’s rows, each an object of columns.") },
                         { "changed", N_ ("How many rows were inserted, updated or deleted.") }),
  .summarize = summarize,
  .perform = perform,
  CF_DATABASE_TRAITS,
};
