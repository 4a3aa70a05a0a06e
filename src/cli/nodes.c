#include "cli/command.h"

#include "model/workflow.h"
#include "nodes/registry.h"

static void
print_setting (const CfSetting *setting)
{
  g_autoptr (GString) notes = g_string_new (NULL);

  if (setting->required)
    g_string_append_printf (notes, ", %s", _ ("required"));
  if (setting->rows != CF_ROWS_NONE)
    g_string_append_printf (notes, ", %s", _ ("rows"));
  if (setting->kind == CF_SETTING_EXPRESSION)
    g_string_append_printf (notes, ", %s", _ ("an expression"));
  for (guint i = 0; setting->choices != NULL && setting->choices[i] != NULL; i++)
    g_string_append_printf (notes, "%s%s", i == 0 ? ", " : " | ", setting->choices[i]);
  if (setting->fallback != NULL)
    g_string_append_printf (notes, _ (", by default %s"), setting->fallback);
  cf_print (stdout, "  %s (%s%s)\n      %s\n", setting->name, _ (setting->title), notes->str,
            _ (setting->help));
}

static void
print_exits (const CfNodeType *type)
{
  g_autoptr (CfNode) node = cf_node_new (cf_nodes_get_registry (), "node", type->name);
  g_autoptr (GPtrArray) exits = cf_node_list_exits (node);

  g_ptr_array_add (exits, NULL);
  g_autofree char *names = g_strjoinv (", ", (char **) exits->pdata);
  cf_print (stdout, _ ("\nExits: %s\n"), *names != '\0' ? names : _ ("none"));
}

static void
print_type (const CfNodeType *type)
{
  cf_print (stdout, "%s (%s)\n%s\n", type->name, _ (type->title), _ (type->help));
  if (type->settings != NULL)
    cf_print (stdout, _ ("\nSettings:\n"));
  for (guint i = 0; i < cf_node_type_count_settings (type); i++)
    print_setting (&type->settings[i]);
  print_exits (type);
  if (type->output_help != NULL)
    cf_print (stdout, _ ("\nOutput: %s\n"), _ (type->output_help));
  for (const CfOutputField *field = type->outputs; field != NULL && field->name != NULL; field++)
    cf_print (stdout, "  %s\n      %s\n", field->name, _ (field->help));
  if (cf_node_type_is_task (type))
    cf_print (stdout,
              _ ("\nA task: it takes <retry> and a timeout (by default %s). Its usual error is %s, "
                 "with the code %s.\n"),
              type->timeout != NULL ? type->timeout : _ ("none"), type->error_type,
              type->error_code);
}

static int
run (char **arguments)
{
  const char *wanted = arguments[0];

  for (CfRegistry type = cf_nodes_get_registry (); *type != NULL; type++)
    if (wanted == NULL)
      cf_print (stdout, "%s (%s)\n    %s\n", (*type)->name, _ ((*type)->title), _ ((*type)->help));
    else if (g_ascii_strcasecmp (wanted, (*type)->name) == 0
             || g_ascii_strcasecmp (wanted, (*type)->title) == 0)
      {
        print_type (*type);
        return CF_EXIT_SUCCEEDED;
      }
  if (wanted != NULL)
    return cf_complain (_ ("There is no node type “%s”. “catchflow nodes” lists them."), wanted);
  return CF_EXIT_SUCCEEDED;
}

const CfCommand cf_nodes_command = {
  "nodes", N_ ("[TYPE]"), N_ ("List the node types, or describe one"), 0, 1, NULL, run,
};
