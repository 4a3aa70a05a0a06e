#include "debug/trial/excerpt.h"

#include "model/check/check.h"
#include "model/environments.h"
#include "model/secret-names.h"

void
cf_excerpt_init (CfExcerpt *self, const CfWorkflow *source, CfRegistry registry,
                 const char *environment)
{
  g_autoptr (GString) id = g_string_new ("start");

  while (cf_workflow_find (source, id->str))
    g_string_append_c (id, '_');
  *self = (CfExcerpt){
    .workflow = cf_workflow_new (registry),
    .last = cf_node_new (registry, id->str, "Start"),
    .environment = g_strdup (environment),
    .variables = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .outputs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
  self->workflow->id = g_strdup (source->id);
  self->workflow->name = g_strdup (source->name);
  self->workflow->path = g_strdup (source->path);
  cf_workflow_add (self->workflow, self->last);
  if (environment)
    cf_environments_add (self->workflow->environments, environment);
}

void
cf_excerpt_clear (CfExcerpt *self)
{
  cf_workflow_free (self->workflow);
  g_free (self->environment);
  for (guint i = 0; i < G_N_ELEMENTS (self->uses); i++)
    g_free (self->uses[i]);
  g_hash_table_unref (self->variables);
  g_hash_table_unref (self->outputs);
}

void
cf_excerpt_append (CfExcerpt *self, CfNode *node)
{
  cf_node_set_target (self->last, "success", node->id);
  cf_workflow_add (self->workflow, node);
  self->last = node;
}

static void
note_uses (CfExcerpt *self, const CfSetting *setting, const char *text)
{
  g_autoptr (CfTemplate) template = text ? cf_setting_parse (setting, text, NULL) : NULL;

  for (guint i = 0; template && i < cf_template_count_references (template); i++)
    {
      const CfReference *use = cf_template_get_reference (template, i);

      if (!self->uses[use->root])
        self->uses[use->root] = g_strndup (text + use->start, use->end - use->start);
      if (use->name && use->root != CF_ROOT_SECRET)
        g_hash_table_add (use->root == CF_ROOT_VAR ? self->variables : self->outputs,
                          g_strdup (use->name));
      self->all_variables |= !use->name && use->root == CF_ROOT_VAR;
      self->all_outputs |= !use->name && use->root == CF_ROOT_OUTPUT;
    }
}

void
cf_excerpt_note_node (CfExcerpt *self, const CfNode *node)
{
  for (const CfSetting *setting = node->type->settings; setting && setting->name; setting++)
    if (setting->rows == CF_ROWS_NONE)
      note_uses (self, setting, cf_node_get_setting (node, setting->name));

  for (guint i = 0; i < node->params->len; i++)
    {
      const CfParam *row = &g_array_index (node->params, CfParam, i);
      const CfSetting *setting =
          row->key ? cf_node_type_find_setting (node->type, row->name) : NULL;

      if (!setting)
        continue;
      note_uses (self, setting, row->text);
      if (setting->rows == CF_ROWS_CASES && cf_template_is_condition (row->key))
        note_uses (self, &cf_condition_setting, row->key);
      if (setting->rows == CF_ROWS_VARIABLES)
        g_hash_table_add (self->variables, g_strdup (row->key));
    }
}

/* Backwards, since a variable may read those before it. */
void
cf_excerpt_declare (CfExcerpt *self, const CfWorkflow *source)
{
  g_autoptr (GPtrArray) variables = cf_workflow_list_variables (source, self->environment);

  for (guint i = variables->len; i-- > 0;)
    {
      const CfParam *variable = variables->pdata[i];

      if (!g_hash_table_remove (self->variables, variable->name) && !self->all_variables)
        continue;
      CfParam copy = { g_strdup (variable->name), NULL, g_strdup (variable->text) };
      g_array_prepend_val (self->workflow->variables, copy);
      note_uses (self, &cf_variable_setting, variable->text);
    }
}

const char *
cf_excerpt_find_use (const CfExcerpt *self, guint roots)
{
  for (guint root = 0; root < G_N_ELEMENTS (self->uses); root++)
    if (self->uses[root] && roots & 1U << root)
      return self->uses[root];
  return NULL;
}

gboolean
cf_excerpt_check (const CfExcerpt *self, GError **error)
{
  g_autoptr (CfStructure) structure = cf_structure_new (self->workflow);
  g_autoptr (CfChecker) checker = cf_checker_new (self->workflow, structure, CF_NAMING_TITLES);
  g_autoptr (GPtrArray) problems = cf_checker_list_problems (checker);

  if (cf_problems_count (problems, CF_SEVERITY_ERROR) == 0)
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                       ((const CfProblem *) problems->pdata[0])->message);
  return FALSE;
}

CfSecrets *
cf_excerpt_fetch_secrets (const CfExcerpt *self, GCancellable *cancellable, GError **error)
{
  g_auto (GStrv) names = cf_workflow_list_secrets (self->workflow, self->environment);
  g_autoptr (CfSecrets) secrets = cf_secrets_new ();

  if (!cf_secrets_fetch (secrets, self->environment, (const char *const *) names, TRUE, error)
      || g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  return g_steal_pointer (&secrets);
}
