#include "model/environments.h"

#include "model/callees.h"

#include "model/kept.h"

static void
free_environment (gpointer data)
{
  CfNamedEnvironment *self = data;

  g_free (self->name);
  g_array_unref (self->variables);
  cf_kept_unref (self->kept);
  g_free (self);
}

GPtrArray *
cf_environments_new (void)
{
  return g_ptr_array_new_with_free_func (free_environment);
}

GPtrArray *
cf_environments_copy (const GPtrArray *environments)
{
  GPtrArray *copies = cf_environments_new ();

  for (guint i = 0; i < environments->len; i++)
    {
      const CfNamedEnvironment *source = environments->pdata[i];
      CfNamedEnvironment copy = { g_strdup (source->name), cf_params_copy (source->variables),
                                  source->line, cf_kept_ref (source->kept) };
      g_ptr_array_add (copies, g_memdup2 (&copy, sizeof copy));
    }
  return copies;
}

CfNamedEnvironment *
cf_environments_add (GPtrArray *environments, const char *name)
{
  CfNamedEnvironment *self = g_new0 (CfNamedEnvironment, 1);

  self->name = g_strdup (name ? name : "");
  self->variables = cf_params_new ();
  g_ptr_array_add (environments, self);
  return self;
}

CfNamedEnvironment *
cf_environments_find (const GPtrArray *environments, const char *name)
{
  for (guint i = 0; name && i < environments->len; i++)
    if (g_str_equal (((CfNamedEnvironment *) environments->pdata[i])->name, name))
      return environments->pdata[i];
  return NULL;
}

gboolean
cf_environment_name_is_valid (const char *name)
{
  return g_regex_match_simple ("^\\w([\\w .-]*\\w)?\\z", name, 0, 0);
}

GPtrArray *
cf_workflow_list_variables (const CfWorkflow *self, const char *environment)
{
  const CfNamedEnvironment *chosen = cf_environments_find (self->environments, environment);
  const GArray *layers[] = { self->variables, chosen ? chosen->variables : NULL };
  g_autoptr (GHashTable) places = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *variables = g_ptr_array_new ();

  for (guint layer = 0; layer < G_N_ELEMENTS (layers) && layers[layer]; layer++)
    for (guint i = 0; i < layers[layer]->len; i++)
      {
        CfParam *variable = &g_array_index (layers[layer], CfParam, i);
        gpointer place = NULL;

        if (g_hash_table_lookup_extended (places, variable->name, NULL, &place))
          variables->pdata[GPOINTER_TO_UINT (place)] = variable;
        else
          {
            g_hash_table_insert (places, variable->name, GUINT_TO_POINTER (variables->len));
            g_ptr_array_add (variables, variable);
          }
      }
  return variables;
}

static void
gather_secrets (GHashTable *names, const CfSetting *setting, const char *text)
{
  g_autoptr (CfTemplate) template = text ? cf_setting_parse (setting, text, NULL) : NULL;

  for (guint i = 0; template && i < cf_template_count_references (template); i++)
    {
      const CfReference *use = cf_template_get_reference (template, i);
      if (use->root == CF_ROOT_SECRET && use->name)
        g_hash_table_add (names, g_strdup (use->name));
    }
}

static void
gather_node_secrets (GHashTable *names, const CfNode *node)
{
  static const CfSetting condition = { .kind = CF_SETTING_EXPRESSION };

  for (guint i = 0; i < node->params->len; i++)
    {
      const CfParam *param = &g_array_index (node->params, CfParam, i);
      const CfSetting *setting = cf_node_type_find_setting (node->type, param->name);
      if (!setting)
        continue;
      gather_secrets (names, setting, param->text);
      if (setting->rows == CF_ROWS_CASES && param->key && cf_template_is_condition (param->key))
        gather_secrets (names, &condition, param->key);
    }
}

static int
compare_names (const void *a, const void *b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static void
gather_workflow_secrets (GHashTable *names, const CfWorkflow *workflow, const char *environment)
{
  static const CfSetting variable = { .kind = CF_SETTING_VALUE };
  g_autoptr (GPtrArray) variables = cf_workflow_list_variables (workflow, environment);

  for (guint i = 0; i < variables->len; i++)
    gather_secrets (names, &variable, ((const CfParam *) variables->pdata[i])->text);
  for (guint i = 0; i < workflow->nodes->len; i++)
    gather_node_secrets (names, workflow->nodes->pdata[i]);
}

GStrv
cf_workflow_list_secrets (const CfWorkflow *self, const char *environment)
{
  g_autoptr (GPtrArray) callees = cf_workflow_load_callees (self);
  return cf_workflow_list_secrets_with (self, callees, environment);
}

GStrv
cf_workflow_list_secrets_with (const CfWorkflow *self, const GPtrArray *callees,
                               const char *environment)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint count = 0;

  gather_workflow_secrets (names, self, environment);
  for (guint i = 0; i < callees->len; i++)
    gather_workflow_secrets (names, callees->pdata[i], environment);

  GStrv sorted = (GStrv) g_hash_table_get_keys_as_array (names, &count);
  g_hash_table_steal_all (names);
  qsort ((void *) sorted, count, sizeof *sorted, compare_names);
  return sorted;
}

void
cf_workflow_gather_all_secrets (const CfWorkflow *self, GHashTable *names)
{
  static const CfSetting variable = { .kind = CF_SETTING_VALUE };

  gather_workflow_secrets (names, self, NULL);
  for (guint i = 0; i < self->environments->len; i++)
    {
      const GArray *variables =
          ((const CfNamedEnvironment *) self->environments->pdata[i])->variables;
      for (guint k = 0; k < variables->len; k++)
        gather_secrets (names, &variable, g_array_index (variables, CfParam, k).text);
    }
}
