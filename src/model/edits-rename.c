/* Changing a node's id, and with it all that refers to the node. */
#include "model/edits.h"

#include "model/editor-private.h"
#include "model/environments.h"

#include <string.h>

typedef struct
{
  const char *old_id;
  const char *new_id;
} Rename;

static const CfSetting variable_setting = { .kind = CF_SETTING_VALUE };
static const CfSetting condition_setting = { .kind = CF_SETTING_EXPRESSION };

static void
rewrite_template (char **text, const CfSetting *setting, const Rename *rename)
{
  if (!*text || !setting || !strstr (*text, "$output"))
    return;
  g_autoptr (CfTemplate) template = cf_setting_parse (setting, *text, NULL);
  if (!template)
    return;

  g_autofree char *old = *text;
  GString *new = g_string_new (NULL);
  guint copied = 0;
  for (guint i = 0; i < cf_template_count_references (template); i++)
    {
      const CfReference *use = cf_template_get_reference (template, i);
      if (use->root != CF_ROOT_OUTPUT || g_strcmp0 (use->name, rename->old_id) != 0)
        continue;

      /* Only the name changes, unless it is spelled with escapes. */
      guint member = use->start + (guint) strlen ("$output");
      const char *name = g_strrstr_len (old + member, use->end - member, rename->old_id);
      guint start = name ? (guint) (name - old) : member;
      g_string_append_len (new, old + copied, start - copied);
      g_string_append_printf (new, "%s%s", name ? "" : ".", rename->new_id);
      copied = name ? start + (guint) strlen (rename->old_id) : use->end;
    }
  g_string_append (new, old + copied);
  *text = g_string_free (new, FALSE);
}

static void
rewrite_variables (GArray *variables, const Rename *rename)
{
  for (guint i = 0; i < variables->len; i++)
    rewrite_template (&g_array_index (variables, CfParam, i).text, &variable_setting, rename);
}

static void
rewrite_node (CfNode *node, const Rename *rename)
{
  for (guint i = 0; i < node->wires->len; i++)
    {
      CfWire *wire = &g_array_index (node->wires, CfWire, i);
      if (!g_str_equal (wire->to, rename->old_id))
        continue;
      g_free (wire->to);
      wire->to = g_strdup (rename->new_id);
    }

  for (guint i = 0; i < node->params->len; i++)
    {
      CfParam *param = &g_array_index (node->params, CfParam, i);
      const CfSetting *setting = cf_node_type_find_setting (node->type, param->name);
      rewrite_template (&param->text, setting, rename);
      if (setting && setting->rows == CF_ROWS_CASES && param->key
          && cf_template_is_condition (param->key))
        rewrite_template (&param->key, &condition_setting, rename);
    }
}

static gboolean
check_id (CfEditor *editor, const CfNode *node, const char *id, GError **error)
{
  if (!node)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("There is no such node."));
  else if (!cf_id_is_valid (id))
    g_set_error_literal (
        error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
        _ ("An id is made of letters, digits and _, and does not start with a digit."));
  else if (cf_editor_find (editor, id) && !g_str_equal (id, node->id))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                 _ ("Another node has the id “%s”. Choose a different one."), id);
  else
    return TRUE;
  return FALSE;
}

gboolean
cf_edit_set_id (CfEditor *editor, const char *id, const char *new_id, GError **error)
{
  CfNode *renamed = cf_editor_find (editor, id);
  if (!check_id (editor, renamed, new_id, error))
    return FALSE;
  if (g_str_equal (id, new_id))
    return TRUE;

  /* `id` may be borrowed from a wire that is about to be replaced. */
  g_autofree char *old_id = g_strdup (id);
  const Rename rename = { old_id, new_id };
  CfWorkflow *workflow = cf_editor_peek (editor);
  g_autoptr (CfEdit) edit = cf_edit_open (editor, renamed, "+id");

  for (guint i = 0; i < workflow->nodes->len; i++)
    {
      CfNode *draft = cf_node_copy (workflow->nodes->pdata[i]);
      rewrite_node (draft, &rename);
      cf_edit_apply (edit, cf_swap_new_node (workflow->nodes->pdata[i], draft));
    }

  GArray *variables = cf_params_copy (workflow->variables);
  rewrite_variables (variables, &rename);
  cf_edit_apply (edit, cf_swap_new_variables (&workflow->variables, variables));

  GPtrArray *environments = cf_environments_copy (workflow->environments);
  for (guint i = 0; i < environments->len; i++)
    rewrite_variables (((CfNamedEnvironment *) environments->pdata[i])->variables, &rename);
  cf_edit_apply (edit, cf_swap_new_environments (&workflow->environments, environments));

  CfNode *draft = cf_node_copy (renamed);
  g_free (draft->id);
  draft->id = g_strdup (new_id);
  cf_edit_apply (edit, cf_swap_new_node (renamed, draft));
  return TRUE;
}
