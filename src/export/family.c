#include "export/family.h"

#include "model/callees.h"
#include "model/environments.h"
#include "model/file/file.h"
#include "model/file/json-form.h"

#include <gio/gio.h>

#define FOLDER "workflow"
#define LONGEST_NAME 60

static CfWorkflow *
copy_for_server (const CfWorkflow *workflow)
{
  CfWorkflow *copy = cf_workflow_copy (workflow);

  g_clear_pointer (&copy->input, g_free);
  g_ptr_array_set_size (copy->tests, 0);
  return copy;
}

static gboolean
check_calls (CfExport *export, const CfWorkflow *workflow, GHashTable *loaded, GError **error)
{
  for (guint i = 0; i < workflow->nodes->len; i++)
    {
      const CfNode *node = workflow->nodes->pdata[i];
      if (node->type->callee_setting == NULL)
        continue;

      g_autofree char *path = cf_node_dup_callee_path (node, workflow);
      if (path != NULL && !g_hash_table_contains (loaded, path))
        {
          g_autoptr (GError) fault = NULL;
          g_autoptr (CfWorkflow) retried = g_file_test (path, G_FILE_TEST_IS_REGULAR)
                                               ? cf_workflow_load (path, workflow->registry, &fault)
                                               : NULL;
          g_autofree char *missing = g_strdup_printf (_ ("There is no workflow file “%s”."), path);
          return cf_export_refuse (error, workflow, node,
                                   retried == NULL && fault != NULL ? fault->message : missing);
        }
      if (path == NULL
          || g_path_is_absolute (cf_node_get_setting (node, node->type->callee_setting)))
        cf_export_note (export, workflow, node,
                        _ ("An expression or an absolute path names this sub-workflow, so put its "
                           "file on the server yourself."));
    }
  return TRUE;
}

/* How many bytes of each path are the folder that they all share. */
static gsize
measure_common_folder (const GPtrArray *paths)
{
  const char *first = paths->pdata[0];
  gsize common = strlen (first);

  for (guint i = 1; i < paths->len; i++)
    while (strncmp (first, paths->pdata[i], common) != 0)
      common--;
  while (first[common - 1] != G_DIR_SEPARATOR)
    common--;
  return common;
}

static void
add_files (CfFamily *self, CfExport *export, const GPtrArray *paths, const char *environment)
{
  gsize common = measure_common_folder (paths);
  g_autoptr (GChecksum) digest = g_checksum_new (G_CHECKSUM_SHA256);

  g_checksum_update (digest, (const guchar *) (environment != NULL ? environment : ""), -1);
  for (guint i = 0; i < self->members->len; i++)
    {
      g_autofree char *name = g_build_filename (FOLDER, (char *) paths->pdata[i] + common, NULL);
      g_autofree char *text = cf_workflow_print_for (self->members->pdata[i], name);

      cf_export_add (export, name, text);
      g_checksum_update (digest, (const guchar *) text, -1);
      if (i == 0)
        self->entry = g_steal_pointer (&name);
    }
  self->digest = g_strndup (g_checksum_get_string (digest), 12);
}

CfFamily *
cf_family_export (CfExport *export, const CfWorkflow *workflow, const char *environment,
                  GError **error)
{
  g_autoptr (CfFamily) self = g_new0 (CfFamily, 1);
  g_autoptr (GPtrArray) callees = cf_workflow_load_callees (workflow);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) loaded = g_hash_table_new (g_str_hash, g_str_equal);

  self->members = g_ptr_array_new_with_free_func ((GDestroyNotify) cf_workflow_free);
  for (guint i = 0; i <= callees->len; i++)
    {
      const CfWorkflow *member = i == 0 ? workflow : callees->pdata[i - 1];
      char *path =
          g_canonicalize_filename (member->path != NULL ? member->path : "main.catchflow", NULL);

      g_ptr_array_add (paths, path);
      g_hash_table_add (loaded, path);
      g_ptr_array_add (self->members, copy_for_server (member));
    }
  /* cf_export_new() has checked the caller. */
  for (guint i = 0; i <= callees->len; i++)
    if ((i > 0 && !cf_export_check (callees->pdata[i - 1], environment, TRUE, error))
        || !check_calls (export, self->members->pdata[i], loaded, error))
      return NULL;

  self->secrets = cf_workflow_list_secrets_with (workflow, callees, environment);
  self->name = g_strndup (workflow->id != NULL && *workflow->id != '\0' ? workflow->id : "workflow",
                          LONGEST_NAME);
  g_strcanon (self->name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_", '_');
  add_files (self, export, paths, environment);
  return g_steal_pointer (&self);
}

void
cf_family_free (CfFamily *self)
{
  g_ptr_array_unref (self->members);
  g_strfreev (self->secrets);
  g_free (self->entry);
  g_free (self->name);
  g_free (self->digest);
  g_free (self);
}

static gboolean
has_local_path (const CfNode *node)
{
  for (guint i = 0; node->type->callee_setting == NULL && i < node->params->len; i++)
    {
      const CfParam *param = &g_array_index (node->params, CfParam, i);
      CfSettingKind kind = cf_node_type_find_setting (node->type, param->name)->kind;
      if (kind == CF_SETTING_PATH
          || (kind == CF_SETTING_DATABASE && strstr (param->text, "://") == NULL))
        return TRUE;
    }
  return FALSE;
}

void
cf_family_note_local_paths (const CfFamily *self, CfExport *export, const char *sentence)
{
  for (guint i = 0; i < self->members->len; i++)
    {
      const CfWorkflow *member = self->members->pdata[i];
      for (guint k = 0; k < member->nodes->len; k++)
        if (has_local_path (member->nodes->pdata[k]))
          cf_export_note (export, member, member->nodes->pdata[k], sentence);
    }
}

/* In one pass, so that a value is never searched for keys. */
char *
cf_export_fill (const char *resource, const char *const *pairs)
{
  g_autofree char *path = g_strconcat ("/io/github/catchflow/Catchflow/export/", resource, NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, 0, NULL);
  GString *text = g_string_new (NULL);

  for (const char *rest = g_bytes_get_data (bytes, NULL); *rest != '\0';)
    {
      const char *const *pair = pairs;
      while (pair != NULL && *pair != NULL && !g_str_has_prefix (rest, *pair))
        pair += 2;

      gboolean found = pair != NULL && *pair != NULL;
      g_string_append_len (text, found ? pair[1] : rest, found ? -1 : 1);
      rest += found ? strlen (pair[0]) : 1;
    }
  return g_string_free (text, FALSE);
}
