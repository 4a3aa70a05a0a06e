#include "cli/command.h"

#include "cli/load.h"
#include "cli/marks.h"
#include "debug/testing/exploration.h"
#include "value/json.h"

#define COLUMNS 5

static char *input_file;
static char **variables;
static char *environment;
static char **mocks;
static gboolean as_json;

static CfValue
list_ids (GStrv ids)
{
  CfValue list = cf_list_new (0);

  for (guint i = 0; ids[i] != NULL; i++)
    cf_list_append (&list, cf_string_new (ids[i], -1));
  return list;
}

static const char *
name_status (const CfExplored *result)
{
  return result->status == CF_STATUS_RUNNING ? "endless" : cf_status_get_name (result->status);
}

static void
print_json (const GPtrArray *results)
{
  CfValue failures = cf_list_new (results->len);

  for (guint i = 0; i < results->len; i++)
    {
      const CfExplored *result = results->pdata[i];
      cf_list_append (
          &failures,
          CF_OBJECT ({ CF_LITERAL ("node"), cf_string_new (result->node, -1) },
                     { CF_LITERAL ("reached"), CF_BOOLEAN (result->reached) },
                     { CF_LITERAL ("status"), cf_string_new (name_status (result), -1) },
                     { CF_LITERAL ("handledBy"), cf_string_new (result->handled_by, -1) },
                     { CF_LITERAL ("finallys"), list_ids (result->finallys) }));
    }
  g_auto (CfValue) report = CF_OBJECT ({ CF_LITERAL ("failures"), failures });
  cf_print_json (report);
}

/* Each once, as a Loop may run the same Finally thousands of times. */
static char *
join_ids (GStrv ids)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GString *text = g_string_new (ids[0] == NULL ? "-" : NULL);

  for (guint i = 0; ids[i] != NULL; i++)
    if (g_hash_table_add (seen, ids[i]))
      g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", ids[i]);
  return g_string_free (text, FALSE);
}

static void
print_cells (const GPtrArray *cells)
{
  glong widths[COLUMNS] = { 0 };

  for (guint i = 0; i < cells->len; i++)
    widths[i % COLUMNS] = MAX (widths[i % COLUMNS], g_utf8_strlen (cells->pdata[i], -1));
  for (guint i = 0; i < cells->len; i++)
    {
      const char *cell = cells->pdata[i];
      if (i % COLUMNS == COLUMNS - 1)
        cf_print (stdout, "%s\n", cell);
      else
        cf_print (stdout, "%s%*s  ", cell, (int) (widths[i % COLUMNS] - g_utf8_strlen (cell, -1)),
                  "");
    }
}

static void
print_table (const GPtrArray *results)
{
  const char *titles[COLUMNS] = { _ ("If this fails"), _ ("The run"), _ ("Error goes to"),
                                  _ ("Finally"), _ ("Reached by failing") };
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < COLUMNS; i++)
    g_ptr_array_add (cells, g_strdup (titles[i]));
  for (guint i = 0; i < results->len; i++)
    {
      const CfExplored *result = results->pdata[i];

      g_ptr_array_add (cells, g_strdup (result->node));
      g_ptr_array_add (cells,
                       g_strdup (result->reached ? name_status (result) : _ ("not reached")));
      g_ptr_array_add (cells, g_strdup (result->handled_by != NULL ? result->handled_by : "-"));
      g_ptr_array_add (cells, join_ids (result->finallys));
      g_ptr_array_add (cells, join_ids (result->leads));
    }
  if (results->len > 0)
    print_cells (cells);
  else
    cf_print (stdout, "%s\n", _ ("The workflow has no tasks."));
}

static int
run (char **arguments)
{
  CfProgramOptions given = { (const char *const *) variables, environment };
  g_autoptr (CfWorkflow) workflow = NULL;
  g_autoptr (CfProgram) program = cf_load_checked (arguments[0], given, &workflow);
  g_autoptr (CfMarks) marks = program != NULL ? cf_load_marks (program, NULL, mocks) : NULL;
  g_auto (CfValue) input = CF_UNDEFINED;
  if (marks == NULL || !cf_load_input (input_file, &input))
    return CF_EXIT_INVALID;

  g_autofree char *json = input_file != NULL ? cf_json_print (input, 0) : NULL;
  g_autoptr (CfExploration) exploration = cf_exploration_new (
      workflow, (CfExplorationOptions){ json, given.overrides, environment, marks });
  g_autoptr (GError) error = NULL;
  if (!cf_exploration_run (exploration, NULL, &error))
    return cf_complain ("%s: %s", arguments[0], error->message);

  (as_json ? print_json : print_table) (cf_exploration_get_results (exploration));
  return CF_EXIT_SUCCEEDED;
}

static const GOptionEntry options[] = {
  { "input", 0, 0, G_OPTION_ARG_FILENAME, &input_file,
    N_ ("Read $json from a JSON file, or from standard input for -"), N_ ("FILE") },
  { "mock", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &mocks,
    N_ ("Give a task this output; may be repeated"), N_ ("NODE=JSON") },
  { "var", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &variables, N_ ("Set a variable; may be repeated"),
    N_ ("NAME=TEXT") },
  { "env", 0, 0, G_OPTION_ARG_FILENAME, &environment, N_ ("Use this environment’s variables"),
    N_ ("NAME") },
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print the results as JSON") },
  G_OPTION_ENTRY_NULL,
};

const CfCommand cf_explore_command = {
  "explore", N_ ("FILE"), N_ ("Show what each task’s failure would do"), 1, 1, options, run,
};
