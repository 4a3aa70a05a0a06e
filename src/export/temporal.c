/* The worker is the same for every workflow: only definition.json and workflow/ differ. */
#include "export/family.h"

#include "value/json.h"

static const char *const worker_files[] = {
  "README.md",    "eslint.config.mjs", "package.json",    "tsconfig.json",   "src/activities.ts",
  "src/runs.ts",  "src/definition.ts", "src/host.ts",     "src/messages.ts", "src/settings.ts",
  "src/start.ts", "src/worker.ts",     "src/workflow.ts",
};

static gboolean
handles_secrets (const CfNode *node)
{
  for (guint i = 0; i < node->params->len; i++)
    {
      const CfParam *param = &g_array_index (node->params, CfParam, i);
      const CfSetting *setting = cf_node_type_find_setting (node->type, param->name);
      if (setting->secret
          || (param->key != NULL && g_ascii_strcasecmp (param->key, "Authorization") == 0))
        return TRUE;
      /* What an expression calls cannot be looked into. */
      if (g_strcmp0 (node->type->callee_setting, param->name) == 0
          && strstr (param->text, "{{") != NULL)
        return TRUE;
    }
  return cf_node_setting_is (node, "secret", "true");
}

static gboolean
survey (const CfFamily *family, gboolean *needs_key, GError **error)
{
  for (guint i = 0; i < family->members->len; i++)
    {
      const CfWorkflow *member = family->members->pdata[i];
      for (guint k = 0; k < member->nodes->len; k++)
        {
          const CfNode *node = member->nodes->pdata[k];
          *needs_key |= handles_secrets (node);
          if (node->type->role == CF_ROLE_TRY && cf_node_setting_is (node, "transaction", "true"))
            return cf_export_refuse (error, member, node,
                                     _ ("A transaction cannot span Temporal’s workers. Put its "
                                        "statements in one Database query, or export to systemd."));
        }
    }
  return TRUE;
}

static void
add_definition (CfExport *export, const CfFamily *family, const char *environment,
                gboolean needs_key)
{
  g_autofree char *entry = g_filename_display_name (family->entry);
  g_auto (CfValue) definition =
      CF_OBJECT ({ CF_LITERAL ("name"), cf_string_printf ("%s-%s", family->name, family->digest) },
                 { CF_LITERAL ("file"), cf_string_new (entry, -1) },
                 { CF_LITERAL ("environment"), cf_string_new (environment, -1) },
                 { CF_LITERAL ("needsKey"), CF_BOOLEAN (needs_key) });
  g_autofree char *json = cf_json_print (definition, 2);
  g_autofree char *text = g_strconcat (json, "\n", NULL);

  cf_export_add (export, "definition.json", text);
}

static gboolean
make (CfExport *export, const CfWorkflow *workflow, CfExportOptions options, GError **error)
{
  g_autoptr (CfFamily) family = cf_family_export (export, workflow, options.environment, error);
  gboolean needs_key = family != NULL && family->secrets[0] != NULL;
  if (family == NULL || !survey (family, &needs_key, error))
    return FALSE;

  cf_family_note_local_paths (
      family, export,
      _ ("It uses a local file. Any worker may get the task, so they must all share that path."));
  add_definition (export, family, options.environment, needs_key);
  for (guint i = 0; i < G_N_ELEMENTS (worker_files); i++)
    {
      g_autofree char *resource = g_strconcat ("temporal/", worker_files[i], NULL);
      g_autofree char *text = cf_export_fill (resource, NULL);
      cf_export_add (export, worker_files[i], text);
    }
  export->next_steps = g_strdup (
      needs_key
          ? _ ("In that folder, set CATCHFLOW_PAYLOAD_KEY and the secrets, then run “npm install” "
               "and “npm run worker”. README.md has the rest.")
          : _ ("In that folder, run “npm install” and “npm run worker”. README.md has the rest."));
  return TRUE;
}

const CfTarget cf_temporal_target = {
  "temporal", N_ ("A folder with a Temporal worker, for work that outgrows one machine"), make,
  N_ ("Temporal Worker")
};
