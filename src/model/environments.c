#include "model/environments.h"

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
