/* Changing a node's id, or the name of a branch or a variable, and with it all that refers to them.
 */
#include "model/edit/edits.h"

#include "model/edit/editor-private.h"
#include "model/environments.h"
#include "model/mentions.h"

typedef struct
{
  CfRoot root; /* CF_ROOT_VAR if these two name a variable, else CF_ROOT_OUTPUT */
  const char *old_id;
  const char *new_id;
  const char *old_branch; /* these two are NULL unless it is a branch that is renamed */
  const char *new_branch;
  gboolean spares_wires;
  gboolean *found; /* if given, nothing changes: it is set if the old name is in use */
} Rename;

static void
note_use (const Rename *rename)
{
  if (rename->found)
    *rename->found = TRUE;
}

/* As `.name` if `quote` is 0, else in brackets; after `?.` if it is optional. */
static char *
spell_member (const char *name, char quote, gboolean optional)
{
  if (!quote)
    return g_strconcat (optional ? "?." : ".", name, NULL);

  GString *text = g_string_new (optional ? "?.[" : "[");
  g_string_append_c (text, quote);
  for (; *name; name++)
    g_string_append_printf (text, *name == '\\' || *name == quote ? "\\%c" : "%c", *name);
  g_string_append_printf (text, "%c]", quote);
  return g_string_free (text, FALSE);
}

/* How many bytes at `text` read the member `name`, or 0. */
static guint
match_member (const char *text, const char *name)
{
  static const char quotes[] = { 0, '\'', '"' };

  for (guint i = !cf_id_is_valid (name); i < G_N_ELEMENTS (quotes); i++)
    {
      g_autofree char *member = spell_member (name, quotes[i], *text == '?');
      gsize length = strlen (member);

      if (g_str_has_prefix (text, member) && !g_ascii_isalnum (text[length]) && text[length] != '_')
        return (guint) length;
    }
  return 0;
}

/* Appends the member at `old` with another name, in the same style if that name allows. */
static void
respell_member (GString *new, const char *old, guint length, const char *name)
{
  const char *bracket = memchr (old, '[', length);
  char quote = cf_id_is_valid (name) ? '\0' : '\'';

  /* Brackets that only served to hold escapes go with them. */
  if (bracket && !memchr (old, '\\', length))
    quote = bracket[1] == '"' ? '"' : '\'';

  g_autofree char *member = spell_member (name, quote, *old == '?');
  g_string_append (new, member);
}

static char *
respell (CfMention *mention, gpointer data)
{
  const Rename *rename = data;

  if (mention->root != rename->root || g_strcmp0 (mention->name, rename->old_id) != 0)
    return NULL;

  /* A name begins past its root, and any parentheses around that. */
  const char *member =
      rename->old_branch ? mention->rest : mention->text + strcspn (mention->text, "?.[");
  if (rename->old_branch)
    mention->rest += match_member (member, rename->old_branch);
  if (mention->rest == member)
    return NULL;

  GString *new = g_string_new_len (mention->text, member - mention->text);
  note_use (rename);
  respell_member (new, member, (guint) (mention->rest - member),
                  rename->old_branch ? rename->new_branch : rename->new_id);
  return g_string_free (new, FALSE);
}

/* For text that is just the name of a variable or a node, as `root` says. */
static void
rewrite_name (char **name, CfRoot root, const Rename *rename)
{
  if (root != rename->root || g_strcmp0 (*name, rename->old_id) != 0)
    return;
  note_use (rename);
  cf_text_replace (name, rename->new_id);
}

static void
rewrite_variables (GArray *variables, const Rename *rename)
{
  for (guint i = 0; i < variables->len; i++)
    {
      CfParam *variable = &g_array_index (variables, CfParam, i);
      rewrite_name (&variable->name, CF_ROOT_VAR, rename);
      cf_variable_rewrite (variable, respell, (gpointer) rename);
    }
}

static void
rewrite_test (CfTest *test, const Rename *rename)
{
  if (rename->root == CF_ROOT_OUTPUT)
    cf_test_rename_node (test, rename->old_id, rename->new_id);
  for (guint i = 0; i < test->items->len; i++)
    {
      CfTestItem *item = &g_array_index (test->items, CfTestItem, i);
      if (item->kind == CF_TEST_VARIABLE || item->kind == CF_TEST_EXPECT)
        rewrite_name (&item->name, CF_ROOT_VAR, rename);
    }
}

static CfNode *
rewrite_node (const CfNode *original, const Rename *rename)
{
  CfNode *node = cf_node_rewrite (original, respell, (gpointer) rename);

  for (guint i = 0; i < node->wires->len && !rename->spares_wires; i++)
    rewrite_name (&g_array_index (node->wires, CfWire, i).to, CF_ROOT_OUTPUT, rename);

  for (guint i = 0; i < node->params->len; i++)
    {
      CfParam *param = &g_array_index (node->params, CfParam, i);
      const CfSetting *setting = cf_node_type_find_setting (node->type, param->name);
      if (setting && setting->rows == CF_ROWS_VARIABLES)
        rewrite_name (&param->key, CF_ROOT_VAR, rename);
    }
  return node;
}

/* Takes `swap`. */
static void
commit (CfEdit *edit, const Rename *rename, CfSwap *swap)
{
  if (rename->found)
    cf_swap_free (swap);
  else
    cf_edit_apply (edit, swap);
}

static void
rewrite_workflow (CfEdit *edit, const Rename *rename)
{
  CfWorkflow *workflow = cf_editor_peek (edit);

  for (guint i = 0; i < workflow->nodes->len; i++)
    {
      CfNode *draft = rewrite_node (workflow->nodes->pdata[i], rename);
      commit (edit, rename, cf_swap_new_node (workflow->nodes->pdata[i], draft));
    }

  GArray *variables = cf_params_copy (workflow->variables);
  rewrite_variables (variables, rename);
  commit (edit, rename, cf_swap_new_variables (&workflow->variables, variables));

  GPtrArray *environments = cf_environments_copy (workflow->environments);
  for (guint i = 0; i < environments->len; i++)
    rewrite_variables (((CfNamedEnvironment *) environments->pdata[i])->variables, rename);
  commit (edit, rename, cf_swap_new_environments (&workflow->environments, environments));

  GPtrArray *tests = cf_tests_copy (workflow->tests);
  for (guint i = 0; i < tests->len; i++)
    rewrite_test (tests->pdata[i], rename);
  commit (edit, rename, cf_swap_new_tests (&workflow->tests, tests));
}

static gboolean
check_id (CfEditor *editor, const CfNode *node, const char *id, GError **error)
{
  if (!node)
    return cf_edit_refuse (error, _ ("There is no such node."));
  if (!cf_id_is_valid (id))
    return cf_edit_refuse (
        error, _ ("An id is made of letters, digits and _, and does not start with a digit."));
  if (cf_editor_find (editor, id) && !g_str_equal (id, node->id))
    return cf_edit_refuse (error, _ ("Another node has the id “%s”. Choose a different one."), id);
  return TRUE;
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
  const Rename rename = { CF_ROOT_OUTPUT, old_id, new_id };
  g_autoptr (CfEdit) edit = cf_edit_open (editor, renamed, "+id");

  rewrite_workflow (edit, &rename);

  CfNode *draft = cf_node_copy (renamed);
  cf_text_replace (&draft->id, new_id);
  cf_edit_apply (edit, cf_swap_new_node (renamed, draft));
  return TRUE;
}

static gboolean
check_branch (const CfNode *node, const char *exit, const char *name, GError **error)
{
  if (!node || !cf_node_is_branch (node, exit) || !cf_node_get_target (node, exit))
    return cf_edit_refuse (error, _ ("There is no such exit."));
  if (!cf_name_is_valid (name))
    return cf_edit_refuse (
        error, _ ("A branch needs a name with no braces, no leading $ and no spaces around it."));
  if (!cf_node_is_branch (node, name)
      || (cf_node_get_target (node, name) && !g_str_equal (name, exit)))
    return cf_edit_refuse (error, _ ("Another exit is named “%s”. Choose a different name."), name);
  return TRUE;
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
  rewrite_workflow (edit, &(Rename){ CF_ROOT_OUTPUT, node_id, node_id, old_name, name });

  CfNode *draft = cf_node_copy (node);
  cf_node_rename_exit (draft, old_name, name);
  cf_edit_apply (edit, cf_swap_new_node (node, draft));
  return TRUE;
}

void
cf_edit_respell (CfEdit *edit, CfRoot root, const char *name, const char *new_name)
{
  rewrite_workflow (edit, &(Rename){ root, name, new_name, .spares_wires = TRUE });
}

gboolean
cf_editor_may_name_variable (CfEditor *editor, const char *name, GError **error)
{
  /* A Catch sets those that end so. */
  gboolean taken = g_regex_match_simple ("_(type|message|stacktrace)__$", name, 0, 0);

  rewrite_workflow (editor, &(Rename){ CF_ROOT_VAR, name, name, .found = &taken });
  if (!cf_name_is_valid (name))
    return cf_edit_refuse (
        error, _ ("A variable needs a name with no braces, no leading $ and no spaces around it."));
  if (taken)
    return cf_edit_refuse (error, _ ("The name “%s” is in use. Choose a different one."), name);
  return TRUE;
}

gboolean
cf_edit_rename_variable (CfEditor *editor, const char *name, const char *new_name, GError **error)
{
  if (g_str_equal (name, new_name))
    return TRUE;
  if (!cf_editor_may_name_variable (editor, new_name, error))
    return FALSE;

  /* `name` may be borrowed from what is about to be replaced. */
  g_autofree char *old_name = g_strdup (name);
  g_autoptr (CfEdit) edit = cf_edit_open (editor, NULL, NULL);
  cf_edit_respell (edit, CF_ROOT_VAR, old_name, new_name);
  return TRUE;
}
