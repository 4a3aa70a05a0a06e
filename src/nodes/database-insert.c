#include "nodes/database.h"
#include "nodes/summary.h"

static char *
summarize (const CfNode *node)
{
  g_autofree char *table = cf_summarize_setting (node, "table");

  return table != NULL ? g_strdup_printf (_ ("Into %s"), table) : NULL;
}

static char *
check (const CfNode *node)
{
  if (!cf_node_setting_is (node, "onConflict", "update")
      || cf_node_get_setting (node, "keys") != NULL)
    return NULL;
  return g_strdup (_ ("To update rows, name the columns that identify one in “keys”."));
}

static CfValue
list_keys (CfValue given)
{
  CfValue keys = cf_list_new (0);

  if (given.type == CF_VALUE_LIST)
    for (guint i = 0; i < given.length; i++)
      cf_list_append (&keys, cf_value_to_string (given.items[i]));
  else if (!cf_value_is_nullish (given))
    {
      g_autofree char *text = cf_value_dup_text (given);
      g_auto (GStrv) names = g_strsplit (text, ",", -1);

      for (char **name = names; *name != NULL; name++)
        if (*g_strstrip (*name) != '\0')
          cf_list_append (&keys, cf_string_new (*name, -1));
    }
  return keys;
}

static void
perform (CfTask *task)
{
  CfValue on_conflict = cf_task_get (task, "onConflict");
  g_auto (CfValue) table = cf_value_to_string (cf_task_get (task, "table"));
  g_auto (CfValue) keys = list_keys (cf_task_get (task, "keys"));

  cf_sql_insert (task, &(CfSqlInsertion){ table, cf_task_get (task, "data"), keys,
                                          .skip = cf_string_is (on_conflict, "skip"),
                                          .update = cf_string_is (on_conflict, "update") });
}

static const CfSetting settings[] = {
  CF_DATABASE_SETTING,
  CF_DATABASE_PASSWORD_SETTING,
  { "table", N_ ("Table"), CF_SETTING_TEXT,
    N_ ("Its exact name, after its schema and a dot if it needs one."), .example = "orders",
    .required = TRUE },
  { "data", N_ ("Data"), CF_SETTING_JSON,
    N_ ("An object of columns and values, or a list of them. All are inserted, or none."),
    .example = "{ id: {{ $json.id }}, status: \"new\" }", .required = TRUE, .multiline = TRUE },
  { "onConflict", N_ ("If a row exists"), CF_SETTING_CHOICE,
    N_ ("Whether a row whose key is taken fails the task, is skipped, or updates the one there."),
    .fallback = "fail", .choices = CF_NAMES ("fail", "skip", "update") },
  { "keys", N_ ("Key columns"), CF_SETTING_TEXT,
    N_ ("The columns of a primary key or a unique index, with commas between them. Updating needs "
        "them."),
    .example = "id", .chooser = "onConflict", .applies_to = CF_NAMES ("skip", "update") },
  { NULL },
};

const CfNodeType cf_database_insert_node = {
  .name = "DatabaseInsert",
  .title = N_ ("Database insert"),
  .help = N_ ("Adds rows to a table in a SQLite file or on a PostgreSQL server."),
  .icon = "database-insert",
  .keywords = N_ ("sql sqlite postgresql upsert save store record load"),
  .category = CF_CATEGORY_TASKS,
  .settings = settings,
  .output_help = N_ ("What was changed."),
  .outputs = CF_OUTPUTS ({ "changed", N_ ("How many rows were inserted or updated.") }),
  .summarize = summarize,
  .check = check,
  .perform = perform,
  CF_DATABASE_TRAITS,
};
