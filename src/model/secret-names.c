#include "model/secret-names.h"

#include "model/callees.h"
#include "model/environments.h"
#include "model/mentions.h"

static char *
note_secret (CfMention *mention, gpointer names)
{
  if (mention->root == CF_ROOT_SECRET && mention->name)
    g_hash_table_add (names, g_strdup (mention->name));
  return NULL;
}

static void
gather (GHashTable *names, const CfWorkflow *workflow, const char *environment)
{
  g_autoptr (GPtrArray) variables = cf_workflow_list_variables (workflow, environment);

  for (guint i = 0; i < variables->len; i++)
    cf_variable_rewrite (variables->pdata[i], note_secret, names);
  for (guint i = 0; i < workflow->nodes->len; i++)
    cf_node_read_mentions (workflow->nodes->pdata[i], note_secret, names);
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

  gather (names, self, environment);
  for (guint i = 0; i < callees->len; i++)
    gather (names, callees->pdata[i], environment);

  GStrv sorted = (GStrv) g_hash_table_get_keys_as_array (names, &count);
  g_hash_table_steal_all (names);
  qsort ((void *) sorted, count, sizeof *sorted, cf_names_compare);
  return sorted;
}

void
cf_workflow_gather_all_secrets (const CfWorkflow *self, GHashTable *names)
{
  gather (names, self, NULL);
  for (guint i = 0; i < self->environments->len; i++)
    {
      GArray *variables = ((const CfNamedEnvironment *) self->environments->pdata[i])->variables;
      for (guint k = 0; k < variables->len; k++)
        cf_variable_rewrite (&g_array_index (variables, CfParam, k), note_secret, names);
    }
}
