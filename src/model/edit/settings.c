/* Edits made in the inspector: names, settings and tables. */
#include "model/edit/edits.h"

#include "model/edit/editor-private.h"
#include "model/environments.h"

static const char *
null_if_empty (const char *text)
{
  return text && *text ? text : NULL;
}

static CfEdit *
open_node_text (CfEditor *editor, const CfNode *node, gsize offset)
{
  g_autofree char *field = g_strdup_printf ("+%" G_GSIZE_FORMAT, offset);
  return cf_edit_open (editor, node, field);
}

static void
set_node_text (CfEditor *editor, const char *id, gsize offset, const char *text)
{
  CfNode *node = cf_editor_find (editor, id);
  if (!node)
    return;

  g_autoptr (CfEdit) edit = open_node_text (editor, node, offset);
  CfNode *draft = cf_node_copy (node);
  cf_text_replace (G_STRUCT_MEMBER_P (draft, offset), null_if_empty (text));
  for (guint i = 0; i < CF_RETRY_FIELDS; i++)
    draft->retries = draft->retries || draft->retry[i];
  cf_edit_apply (edit, cf_swap_new_node (node, draft));
}

void
cf_edit_set_name (CfEditor *editor, const char *id, const char *name)
{
  set_node_text (editor, id, offsetof (CfNode, name), name);
}

/* Whether the id is the title's stem, with or without a number. */
static gboolean
stems_from (const char *id, const char *title)
{
  g_autofree char *stem = cf_make_id_stem (title);

  if (!*stem || !g_str_has_prefix (id, stem))
    return FALSE;
  id += strlen (stem);
  return id[strspn (id, "0123456789")] == '\0';
}

const char *
cf_edit_match_id_to_name (CfEditor *editor, const char *id, const char *former_name)
{
  const CfNode *node = cf_editor_find (editor, id);
  if (!node)
    return NULL;

  g_autofree char *stem = cf_make_id_stem (node->name);
  gboolean was_given = (node->type && stems_from (node->id, node->type->title))
                       || stems_from (node->id, former_name);
  if (!was_given || !*stem || g_strcmp0 (node->name, former_name) == 0)
    return node->id;

  g_autoptr (GString) fresh = g_string_new (stem);
  for (guint n = 2; cf_editor_find (editor, fresh->str) && !g_str_equal (fresh->str, node->id); n++)
    g_string_printf (fresh, "%s%u", stem, n);

  g_autoptr (CfEdit) edit = open_node_text (editor, node, offsetof (CfNode, name));
  cf_edit_set_id (edit, node->id, fresh->str, NULL);
  return node->id;
}

void
cf_edit_set_timeout (CfEditor *editor, const char *id, const char *text)
{
  set_node_text (editor, id, offsetof (CfNode, timeout), text);
}

void
cf_edit_set_retry (CfEditor *editor, const char *id, CfRetryField field, const char *text)
{
  g_return_if_fail (field < CF_RETRY_FIELDS);

  set_node_text (editor, id, offsetof (CfNode, retry) + field * sizeof (char *), text);
}

void
cf_edit_set_retries (CfEditor *editor, const char *id, gboolean retries)
{
  CfNode *node = cf_editor_find (editor, id);
  if (!node)
    return;

  g_autoptr (CfEdit) edit = cf_edit_open (editor, NULL, NULL);
  CfNode *draft = cf_node_copy (node);
  draft->retries = retries;
  for (guint i = 0; !retries && i < CF_RETRY_FIELDS; i++)
    cf_text_replace (&draft->retry[i], NULL);
  cf_edit_apply (edit, cf_swap_new_node (node, draft));
}

static GHashTable *
collect_exits (const CfNode *node)
{
  g_autoptr (GPtrArray) exits = cf_node_list_exits (node);
  GHashTable *set = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < exits->len; i++)
    g_hash_table_add (set, exits->pdata[i]);
  return set;
}

/* Starts again from the wires as they were before the typing began, so that a name which is empty
 * for a moment, or the same as another, costs no wire. */
static void
follow_exits (CfNode *draft, const CfNode *origin, const CfSetting *setting)
{
  g_autoptr (CfNode) pristine = cf_node_copy (origin);
  GArray *wires = pristine->wires;
  pristine->wires = draft->wires;
  draft->wires = wires;

  g_autoptr (GPtrArray) before = g_ptr_array_new ();
  g_autoptr (GPtrArray) after = g_ptr_array_new ();
  g_autoptr (GHashTable) exits = collect_exits (draft);

  cf_node_gather_values (origin, setting, before);
  cf_node_gather_values (draft, setting, after);
  for (guint i = 0; i < before->len; i++)
    {
      const char *old = before->pdata[i];
      const char *new = before->len == after->len ? after->pdata[i] : NULL;
      if (!old || g_hash_table_contains (exits, old))
        continue;

      gboolean renamed = new &&g_hash_table_contains (exits, new) && !g_str_equal (new, "exception")
                         && !cf_node_get_target (draft, new);
      if (renamed)
        cf_node_rename_exit (draft, old, new);
      else
        cf_node_set_target (draft, old, NULL);
    }
}

static void
commit_setting (CfEdit *edit, CfNode *node, CfNode *draft, const char *name)
{
  const CfSetting *setting = cf_node_type_find_setting (node->type, name);
  if (setting && setting->names_exit)
    follow_exits (draft, cf_edit_get_origin (edit, node), setting);
  cf_edit_apply (edit, cf_swap_new_node (node, draft));
}

void
cf_edit_set_setting (CfEditor *editor, const char *id, const char *setting, const char *text)
{
  CfNode *node = cf_editor_find (editor, id);
  if (!node)
    return;

  g_autoptr (CfEdit) edit = cf_edit_open (editor, node, setting);
  CfNode *draft = cf_node_copy (node);
  cf_node_set_setting (draft, setting, null_if_empty (text));
  commit_setting (edit, node, draft, setting);
}

/* The rows of one setting among a node's params or, with no `setting`, a workflow's variables. */
typedef struct
{
  GArray *params;
  const char *setting;
  GArray *places; /* each row's index in `params` */
} Table;

static void
table_clear (Table *table)
{
  g_array_unref (table->places);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Table, table_clear)

static Table
find_table (GArray *params, const char *setting)
{
  Table table = { params, setting, g_array_new (FALSE, FALSE, sizeof (guint)) };
  for (guint i = 0; i < params->len; i++)
    if (!setting || g_str_equal (g_array_index (params, CfParam, i).name, setting))
      g_array_append_val (table.places, i);
  return table;
}

static guint
get_place (const Table *table, guint row)
{
  return g_array_index (table->places, guint, row);
}

static char **
get_cell (const Table *table, guint cell)
{
  CfParam *param = &g_array_index (table->params, CfParam, get_place (table, cell / 2));
  if (cell % 2)
    return &param->text;
  return table->setting ? &param->key : &param->name;
}

static gboolean
cell_is (const Table *table, guint cell, const char *text)
{
  const char *own = *get_cell (table, cell);
  return g_str_equal (own ? own : "", text);
}

static gboolean
row_is (const Table *table, guint row, const char *const *cells)
{
  return cell_is (table, 2 * row, cells[0]) && cell_is (table, 2 * row + 1, cells[1]);
}

/* Rewrites only the rows that differ, so that the others keep their places and their comments.
 * Returns a name for the cell if only one changed, which is what typing does, or else NULL. */
static char *
fill_table (GArray *params, const char *setting, const char *const *cells)
{
  g_auto (Table) table = find_table (params, setting);
  guint old_end = table.places->len;
  guint new_end = g_strv_length ((char **) cells) / 2;
  guint row = 0;
  while (row < MIN (old_end, new_end) && row_is (&table, row, &cells[2 * row]))
    row++;
  while (row < MIN (old_end, new_end) && row_is (&table, old_end - 1, &cells[2 * (new_end - 1)]))
    {
      old_end--;
      new_end--;
    }

  guint changes = 0;
  guint last_change = 0;
  for (guint cell = 2 * row; cell < 2 * MIN (old_end, new_end); cell++)
    if (!cell_is (&table, cell, cells[cell]))
      {
        cf_text_replace (get_cell (&table, cell), cells[cell]);
        last_change = cell;
        changes++;
      }

  for (guint i = old_end; i > new_end; i--)
    g_array_remove_index (params, get_place (&table, i - 1));

  guint place = old_end < table.places->len ? get_place (&table, old_end) : params->len;
  for (guint i = old_end; i < new_end; i++)
    {
      CfParam param = { .name = g_strdup (setting ? setting : cells[2 * i]),
                        .key = g_strdup (setting ? cells[2 * i] : NULL),
                        .text = g_strdup (cells[2 * i + 1]) };
      g_array_insert_vals (params, place++, &param, 1);
    }

  if (old_end != new_end || changes != 1)
    return NULL;
  return g_strdup_printf ("%s[%u]", setting ? setting : "", last_change);
}

void
cf_edit_set_rows (CfEditor *editor, const char *id, const char *setting, const char *const *cells)
{
  CfNode *node = cf_editor_find (editor, id);
  if (!node)
    return;

  CfNode *draft = cf_node_copy (node);
  g_autofree char *field = fill_table (draft->params, setting, cells);
  g_autoptr (CfEdit) edit = cf_edit_open (editor, node, field);
  commit_setting (edit, node, draft, setting);
}

void
cf_edit_set_variables (CfEditor *editor, const char *const *cells)
{
  GArray **variables = &cf_editor_peek (editor)->variables;
  GArray *draft = cf_params_copy (*variables);
  g_autofree char *field = fill_table (draft, NULL, cells);
  g_autoptr (CfEdit) edit = cf_edit_open (editor, variables, field);
  cf_edit_apply (edit, cf_swap_new_variables (variables, draft));
}

static void
commit_environments (CfEditor *editor, GPtrArray *draft, const char *field)
{
  GPtrArray **environments = &cf_editor_peek (editor)->environments;
  g_autoptr (CfEdit) edit = cf_edit_open (editor, environments, field);
  cf_edit_apply (edit, cf_swap_new_environments (environments, draft));
}

gboolean
cf_edit_add_environment (CfEditor *editor, const char *name, GError **error)
{
  g_autoptr (GPtrArray) draft = cf_environments_copy (cf_editor_peek (editor)->environments);

  if (!cf_environment_name_is_valid (name))
    return cf_edit_refuse (error, _ ("Name it with letters and digits, such as “prod”."));
  if (cf_environments_find (draft, name) || g_ascii_strcasecmp (name, "default") == 0)
    return cf_edit_refuse (error, _ ("There is an environment “%s” already. Choose another name."),
                           name);
  cf_environments_add (draft, name);
  commit_environments (editor, g_steal_pointer (&draft), NULL);
  return TRUE;
}

void
cf_edit_remove_environment (CfEditor *editor, const char *name)
{
  GPtrArray *draft = cf_environments_copy (cf_editor_peek (editor)->environments);

  g_ptr_array_remove (draft, cf_environments_find (draft, name));
  commit_environments (editor, draft, NULL);
}

void
cf_edit_set_environment (CfEditor *editor, const char *name, const char *const *cells)
{
  GPtrArray *draft = cf_environments_copy (cf_editor_peek (editor)->environments);
  CfNamedEnvironment *environment = cf_environments_find (draft, name);
  g_autofree char *cell = environment ? fill_table (environment->variables, NULL, cells) : NULL;
  g_autofree char *field = cell ? g_strconcat (name, cell, NULL) : NULL;

  commit_environments (editor, draft, field);
}

void
cf_edit_set_field (CfEditor *editor, CfWorkflowField field, const char *text)
{
  CfWorkflow *workflow = cf_editor_peek (editor);
  char **const fields[] = {
    [CF_WORKFLOW_ID] = &workflow->id,
    [CF_WORKFLOW_NAME] = &workflow->name,
    [CF_WORKFLOW_TIMEOUT] = &workflow->timeout,
    [CF_WORKFLOW_CLEANUP_TIMEOUT] = &workflow->cleanup_timeout,
    [CF_WORKFLOW_INPUT] = &workflow->input,
  };
  g_return_if_fail (field < G_N_ELEMENTS (fields));

  g_autoptr (CfEdit) edit = cf_edit_open (editor, fields[field], "");
  cf_edit_apply (edit, cf_swap_new_text (fields[field], g_strdup (null_if_empty (text))));
}
