#include "export/family.h"

#include "model/callees.h"
#include "model/file/file.h"
#include "model/file/json-form.h"
#include "model/secret-names.h"

#include <gio/gio.h>

#define FOLDER "workflow"
#define MAX_NAME_LENGTH 60

typedef struct
{
  CfExport *export;
  GPtrArray *callees; /* CfWorkflow */
  GHashTable *seen;   /* paths */
  GString *root;      /* the folder that is shipped as FOLDER */
} Walk;

static CfWorkflow *
copy_for_server (const CfWorkflow *workflow)
{
  CfWorkflow *copy = cf_workflow_copy (workflow);

  g_clear_pointer (&copy->input, g_free);
  g_ptr_array_set_size (copy->tests, 0);
  return copy;
}

static char *
dup_path (const CfWorkflow *workflow)
{
  return g_canonicalize_filename (workflow->path != NULL ? workflow->path : "main.catchflow", NULL);
}

/* Cuts `root` back to a folder that holds the file. */
static void
widen (GString *root, const char *file)
{
  while (root->str[root->len - 1] != G_DIR_SEPARATOR || !g_str_has_prefix (file, root->str))
    g_string_truncate (root, root->len - 1);
}

/* A path such as ../lib/a.catchflow needs each folder to which it climbs. */
static void
widen_for_climbs (GString *root, const CfWorkflow *caller, const char *given)
{
  g_autofree char *path = dup_path (caller);
  g_autofree char *folder = g_path_get_dirname (path);

  for (const char *up = given; (up = strstr (up, "../")) != NULL; up++)
    {
      g_autofree char *part = g_strdup_printf ("%.*s../file", (int) (up - given), given);
      g_autofree char *file = g_canonicalize_filename (part, folder);

      widen (root, file);
    }
}

static gboolean
load_callee (Walk *self, const CfWorkflow *caller, const CfNode *node, const char *path,
             GError **error)
{
  g_autoptr (GError) fault = NULL;
  CfWorkflow *callee = NULL;

  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    callee = cf_workflow_load (path, caller->registry, &fault);
  else
    g_set_error (&fault, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("There is no workflow file “%s”."),
                 path);
  if (callee == NULL)
    return cf_export_refuse (error, caller, node, fault->message);
  g_ptr_array_add (self->callees, callee);
  widen (self->root, path);
  return TRUE;
}

static gboolean
follow_calls (Walk *self, const CfWorkflow *caller, GError **error)
{
  for (guint i = 0; i < caller->nodes->len; i++)
    {
      const CfNode *node = caller->nodes->pdata[i];
      if (node->type->callee_setting == NULL)
        continue;

      const char *given = cf_node_get_setting (node, node->type->callee_setting);
      g_autofree char *path = cf_node_dup_callee_path (node, caller);
      if (path != NULL && g_hash_table_add (self->seen, g_strdup (path))
          && !load_callee (self, caller, node, path, error))
        return FALSE;
      if (path != NULL && !g_path_is_absolute (given))
        widen_for_climbs (self->root, caller, given);
      else
        cf_export_note (self->export, caller, node,
                        _ ("An expression or an absolute path names this sub-workflow, so put its "
                           "file on the server yourself."));
    }
  return TRUE;
}

static void
add_files (CfFamily *self, CfExport *export, const GString *root, const char *environment)
{
  g_autoptr (GChecksum) digest = g_checksum_new (G_CHECKSUM_SHA256);

  g_checksum_update (digest, (const guchar *) (environment != NULL ? environment : ""), -1);
  for (guint i = 0; i < self->members->len; i++)
    {
      g_autofree char *path = dup_path (self->members->pdata[i]);
      g_autofree char *name = g_build_filename (FOLDER, path + root->len, NULL);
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
  g_autofree char *path = dup_path (workflow);
  g_autoptr (GPtrArray) callees =
      g_ptr_array_new_with_free_func ((GDestroyNotify) cf_workflow_free);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) root = g_string_new (path);
  Walk walk = { export, callees, seen, root };

  g_hash_table_add (seen, g_strdup (path));
  widen (root, path);
  /* cf_export_new() has checked the caller. */
  if (!follow_calls (&walk, workflow, error))
    return NULL;
  for (guint i = 0; i < callees->len; i++)
    if (!cf_export_check (callees->pdata[i], environment, TRUE, error)
        || !follow_calls (&walk, callees->pdata[i], error))
      return NULL;

  CfFamily *self = g_new0 (CfFamily, 1);
  self->members = g_ptr_array_new_with_free_func ((GDestroyNotify) cf_workflow_free);
  for (guint i = 0; i <= callees->len; i++)
    g_ptr_array_add (self->members, copy_for_server (i == 0 ? workflow : callees->pdata[i - 1]));
  self->secrets = cf_workflow_list_secrets_with (workflow, callees, environment);
  self->name = g_strndup (workflow->id != NULL && *workflow->id != '\0' ? workflow->id : "workflow",
                          MAX_NAME_LENGTH);
  g_strcanon (self->name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_", '_');
  add_files (self, export, root, environment);
  return self;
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
