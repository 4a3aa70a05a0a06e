/* Changing a node's id or a branch's name, and with it all that refers to them. */
#include "model/edits.h"

#include "model/editor-private.h"
#include "model/environments.h"

#include <string.h>

typedef struct
{
  const char *old_id;
  const char *new_id;
  const char *old_branch; /* these two are NULL unless it is a branch that is renamed */
  const char *new_branch;
} Rename;

static const CfSetting variable_setting = { .kind = CF_SETTING_VALUE };
static const CfSetting condition_setting = { .kind = CF_SETTING_EXPRESSION };

static char *
spell_member (const char *name, gboolean dotted)
{
  if (dotted)
    return g_strconcat (".", name, NULL);

  GString *text = g_string_new (name);
  g_string_replace (text, "\\", "\\\\", 0);
  g_string_replace (text, "'", "\\'", 0);
  g_string_prepend (text, "['");
  return g_string_free (g_string_append (text, "']"), FALSE);
}

/* How many bytes at `text` read the member `name`, or 0. */
static guint
match_member (const char *text, const char *name)
{
  for (gboolean dotted = cf_id_is_valid (name); dotted >= FALSE; dotted--)
    {
      g_autofree char *member = spell_member (name, dotted);
      gsize length = strlen (member);

      if (g_str_has_prefix (text, member) && !g_ascii_isalnum (text[length]) && text[length] != '_')
        return (guint) length;
    }
  return 0;
}

/* Copies `old` from `copied` through the branch that follows a use, and returns how far it got. */
static guint
rewrite_branch (GString *new, const char *old, guint copied, guint end, const Rename *rename)
{
  guint length = match_member (old + end, rename->old_branch);
  if (length == 0)
    return copied;

  g_autofree char *member = spell_member (rename->new_branch, cf_id_is_valid (rename->new_branch));
  g_string_append_len (new, old + copied, end - copied);
  g_string_append (new, member);
  return end + length;
}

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
      if (rename->old_branch)
        {
          copied = rewrite_branch (new, old, copied, use->end, rename);
          continue;
        }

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

static void
rewrite_workflow (CfEdit *edit, const Rename *rename)
{
  CfWorkflow *workflow = cf_editor_peek (edit);

  for (guint i = 0; i < workflow->nodes->len; i++)
    {
      CfNode *draft = cf_node_copy (workflow->nodes->pdata[i]);
      rewrite_node (draft, rename);
      cf_edit_apply (edit, cf_swap_new_node (workflow->nodes->pdata[i], draft));
    }

  GArray *variables = cf_params_copy (workflow->variables);
  rewrite_variables (variables, rename);
  cf_edit_apply (edit, cf_swap_new_variables (&workflow->variables, variables));

  GPtrArray *environments = cf_environments_copy (workflow->environments);
  for (guint i = 0; i < environments->len; i++)
    rewrite_variables (((CfNamedEnvironment *) environments->pdata[i])->variables, rename);
  cf_edit_apply (edit, cf_swap_new_environments (&workflow->environments, environments));

  GPtrArray *tests = cf_tests_copy (workflow->tests);
  for (guint i = 0; i < tests->len; i++)
    cf_test_rename_node (tests->pdata[i], rename->old_id, rename->new_id);
  cf_edit_apply (edit, cf_swap_new_tests (&workflow->tests, tests));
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
  g_autoptr (CfEdit) edit = cf_edit_open (editor, renamed, "+id");

  rewrite_workflow (edit, &rename);

  CfNode *draft = cf_node_copy (renamed);
  g_free (draft->id);
  draft->id = g_strdup (new_id);
  cf_edit_apply (edit, cf_swap_new_node (renamed, draft));
  return TRUE;
}

static gboolean
check_branch (const CfNode *node, const char *exit, const char *name, GError **error)
{
  if (!node || !cf_node_is_branch (node, exit) || !cf_node_get_target (node, exit))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("There is no such exit."));
  else if (!cf_name_is_valid (name))
    g_set_error_literal (
        error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
        _ ("A branch needs a name with no braces, no leading $ and no spaces around it."));
  else if (!cf_node_is_branch (node, name)
           || (cf_node_get_target (node, name) && !g_str_equal (name, exit)))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                 _ ("Another exit is named “%s”. Choose a different name."), name);
  else
    return TRUE;
  return FALSE;
}

gboolean
cf_edit_rename_branch (CfEditor *editor, const char *id, const char *exit, const char *name,
                       GError **error)
{
  CfNode *node = cf_editor_find (editor, id);
  if (!check_branch (node, exit, name, error))
    return FALSE;

  /* Both may be borrowed from a wire that is about to be replaced. */
  g_autofree char *node_id = g_strdup (id);
  g_autofree char *old_name = g_strdup (exit);
  g_autofree char *field = g_strconcat ("+branch ", cf_node_get_target (node, exit), NULL);
  g_autoptr (CfEdit) edit = cf_edit_open (editor, node, field);
  rewrite_workflow (edit, &(Rename){ node_id, node_id, old_name, name });

  CfNode *draft = cf_node_copy (node);
  for (guint i = 0; i < draft->wires->len; i++)
    {
      CfWire *wire = &g_array_index (draft->wires, CfWire, i);
      if (!g_str_equal (wire->exit, old_name))
        continue;
      g_free (wire->exit);
      wire->exit = g_strdup (name);
    }
  cf_edit_apply (edit, cf_swap_new_node (node, draft));
  return TRUE;
}
