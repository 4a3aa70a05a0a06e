/* Moves a selection to a file of its own, and calls that in its place. */
#include "model/edit/extraction.h"
#include "model/edit/reshape.h"
#include "model/file/file.h"

#define SUFFIX ".catchflow"

#define FOR_EACH_NAME(item, names)                                                                 \
  for (GTreeNode * (item) = g_tree_node_first (names); (item); (item) = g_tree_node_next (item))

/* Adds `root: { a: $root.a, … }, ` with each value between `open` and `close`. */
static void
spell_group (GString *text, const char *root, GTree *names, const char *open, const char *close)
{
  if (g_tree_nnodes (names) == 0)
    return;
  g_string_append_printf (text, "%s: { ", root);
  FOR_EACH_NAME (item, names)
  {
    const char *name = g_tree_node_key (item);
    g_string_append_printf (text, "%s: %s$%s.%s%s, ", name, open, root, name, close);
  }
  g_string_append (g_string_truncate (text, text->len - 2), " }, ");
}

static char *
spell_input (const CfExtraction *plan)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (CfRoot root = CF_ROOT_JSON; root <= CF_ROOT_CTX; root++)
    if (plan->roots & (1U << root))
      g_string_append_printf (text, "%s: {{ $%s }}, ", cf_extraction_name_root (root),
                              cf_extraction_name_root (root));
  spell_group (text, "var", plan->in.variables, "{{ ", " }}");
  spell_group (text, "output", plan->in.outputs, "{{ ", " }}");
  return text->len > 0 ? g_strdup_printf ("{ %.*s }", (int) text->len - 2, text->str) : NULL;
}

/* NULL if the last output will do. Until a step has given an output, $prev is the input. */
static char *
spell_result (const CfExtraction *plan)
{
  const char *prev = plan->entering.gets_out ? "$prev === $json ? $json.prev : $prev" : "$prev";

  if (cf_cargo_is_empty (&plan->out))
    return plan->entering.gets_out ? g_strdup_printf ("{{ %s }}", prev) : NULL;

  GString *text = g_string_new ("{{ { ");
  spell_group (text, "var", plan->out.variables, "", "");
  spell_group (text, "output", plan->out.outputs, "", "");
  g_string_append_printf (text, "prev: %s } }}", prev);
  return g_string_free (text, FALSE);
}

static CfNode *
add_own_node (CfWorkflow *child, const CfExtraction *plan, const char *stem, const char *type)
{
  g_autoptr (GString) id = g_string_new (stem);

  while (cf_piece_has (plan->piece, cf_workflow_find (plan->piece->workflow, id->str)))
    g_string_append_c (id, '_');

  CfNode *node = cf_node_new (child->registry, id->str, type);
  node->name = g_strdup (_ (node->type->title));
  cf_workflow_add (child, node);
  return node;
}

static CfWorkflow *
build_child (const CfExtraction *plan, const char *name)
{
  const CfPiece *piece = plan->piece;
  CfWorkflow *child = cf_workflow_new (piece->workflow->registry);
  g_autofree char *result = spell_result (plan);
  CfNode *stop = result ? add_own_node (child, plan, "result", "StopWorkflow") : NULL;

  child->id = g_strdup_printf ("wf_%08x", g_random_int ());
  child->name = g_strdup (name);
  child->cleanup_timeout = g_strdup (piece->workflow->cleanup_timeout);
  cf_node_set_target (add_own_node (child, plan, "start", "Start"), "success", piece->entry->id);
  if (stop)
    cf_node_set_setting (stop, "result", result);
  FOR_EACH_NAME (item, plan->in.variables)
  {
    const char *variable = g_tree_node_key (item);
    CfParam param = { g_strdup (variable), NULL, g_strdup_printf ("{{ $json.var.%s }}", variable) };
    g_array_append_val (child->variables, param);
  }

  for (guint i = 0; i < plan->steps->len; i++)
    {
      CfNode *node = cf_node_copy (plan->steps->pdata[i]);
      const CfNode *original = piece->workflow->nodes->pdata[node->index];
      g_autoptr (GPtrArray) ends = cf_node_list_ends (piece->structure, original);

      if (piece->next)
        cf_node_redirect (node, piece->next->id, stop ? stop->id : NULL);
      if (plan->handler)
        cf_node_redirect (node, plan->handler->id, NULL);
      if (stop && cf_structure_get_scope (piece->structure, original) == piece->scope)
        for (guint k = 0; k < ends->len; k++)
          cf_node_set_target (node, ends->pdata[k], stop->id);
      node->placed = FALSE;
      cf_workflow_add (child, node);
    }
  return child;
}

/* The name is claimed first, by a call that fails if anything has it. */
static gboolean
write_new (const CfWorkflow *child, const char *beside, const char *file_name, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (beside);
  g_autofree char *path = g_build_filename (folder, file_name, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) failure = NULL;
  g_autoptr (GFileOutputStream) claim = g_file_create (file, G_FILE_CREATE_NONE, NULL, &failure);

  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_EXISTS))
    return cf_edit_refuse (error, _ ("“%s” already exists. Choose another name."), file_name);
  if (!claim)
    return cf_edit_refuse (error, "%s", failure->message);
  g_clear_object (&claim);
  if (cf_workflow_save (child, path, error))
    return TRUE;
  g_file_delete (file, NULL, NULL);
  return FALSE;
}

typedef struct
{
  const CfExtraction *plan;
  const char *call;
} Return;

static char *
read_returned (CfMention *mention, gpointer data)
{
  const Return *self = data;

  if (mention->root == CF_ROOT_PREV
      && cf_prev_reach_covers (&self->plan->leaving, mention->node, mention->setting))
    return g_strdup ("$prev.prev");
  if (mention->root != CF_ROOT_OUTPUT || !mention->name
      || !g_tree_lookup_node (self->plan->out.outputs, mention->name))
    return NULL;

  /* Before the call has run, this fails only where it did before. */
  gboolean is_opened = mention->rest[0] == '.' || mention->rest[0] == '[';
  g_autofree char *root = g_strdup_printf ("$output.%s%s.output", self->call, is_opened ? "" : "?");
  return cf_mention_spell_as (mention, root, mention->name);
}

/* Adds the step that stores the variables that come back, and returns its id. */
static const char *
add_receiver (CfEdit *edit, const CfExtraction *plan, const CfNode *call, int column)
{
  CfRegistry registry = cf_editor_get_workflow (edit)->registry;
  CfNode *node =
      cf_editor_find (edit, cf_edit_add (edit, cf_registry_find (registry, "VariableAssignment"),
                                         call->x + column, call->y));
  CfNode *draft = cf_node_copy (node);

  FOR_EACH_NAME (item, plan->out.variables)
  {
    g_autofree char *value =
        g_strdup_printf ("{{ $prev.var.%s }}", (char *) g_tree_node_key (item));
    cf_node_add_row (draft, "set", g_tree_node_key (item), value);
  }
  cf_edit_apply (edit, cf_swap_new_node (node, draft));
  return node->id;
}

static const char *
call_child (CfEditor *editor, const CfExtraction *plan, const char *name, const char *file_name,
            int column)
{
  const CfPiece *piece = plan->piece;
  const GPtrArray *nodes = piece->workflow->nodes;
  g_auto (GStrv) inside = cf_piece_dup_ids (piece);
  g_autofree char *entry = g_strdup (piece->entry->id);
  g_autofree char *next = piece->next ? g_strdup (piece->next->id) : NULL;
  g_autofree char *input = spell_input (plan);
  g_autoptr (CfEdit) edit = cf_edit_open (editor, NULL, NULL);
  const CfNode *call = cf_editor_find (
      edit, cf_edit_add (edit, cf_registry_find (piece->workflow->registry, "SubWorkflow"),
                         piece->entry->x, piece->entry->y));

  cf_edit_enclose (edit, (const char *const *) inside, entry, call->id, NULL);
  cf_edit_delete (edit, (const char *const *) inside);
  for (guint i = 0; i < nodes->len; i++)
    cf_edit_apply (
        edit, cf_swap_new_node (nodes->pdata[i], cf_node_rewrite (nodes->pdata[i], read_returned,
                                                                  &(Return){ plan, call->id })));

  cf_edit_set_name (edit, call->id, name);
  cf_edit_set_setting (edit, call->id, "path", file_name);
  cf_edit_set_setting (edit, call->id, "input", input);
  cf_edit_set_target (edit, call->id, "exception", plan->handler ? plan->handler->id : NULL);
  cf_edit_set_target (edit, call->id, "success", next);
  if (g_tree_nnodes (plan->out.variables) > 0)
    {
      g_autofree char *receiver = g_strdup (add_receiver (edit, plan, call, column));

      cf_edit_set_target (edit, call->id, "success", receiver);
      cf_edit_set_target (edit, receiver, "success", next);
    }
  return call->id;
}

static CfExtraction *
make_plan (CfEditor *editor, const char *const *ids, GError **error)
{
  if (cf_editor_get_workflow (editor)->path)
    return cf_extraction_new (editor, ids, error);
  cf_edit_refuse (error, _ ("Save this workflow first: the sub-workflow goes in its folder."));
  return NULL;
}

gboolean
cf_extraction_check (CfEditor *editor, const char *const *ids, gboolean *changes_result,
                     GError **error)
{
  g_autoptr (CfExtraction) plan = make_plan (editor, ids, error);

  *changes_result = plan && plan->leaving.gets_out;
  return plan != NULL;
}

const char *
cf_edit_extract (CfEditor *editor, const char *const *ids, const char *name, int column,
                 GError **error)
{
  g_autofree char *title = g_strstrip (g_strdup (name));

  if (g_str_has_suffix (title, SUFFIX))
    title[strlen (title) - strlen (SUFFIX)] = '\0';
  if (!*title || strpbrk (title, "/{}"))
    {
      cf_edit_refuse (error, _ ("Give the sub-workflow a name with no slash and no braces."));
      return NULL;
    }

  g_autoptr (CfExtraction) plan = make_plan (editor, ids, error);
  g_autoptr (CfWorkflow) child = plan ? build_child (plan, title) : NULL;
  g_autofree char *file_name = g_strconcat (title, SUFFIX, NULL);
  if (!child || !write_new (child, plan->piece->workflow->path, file_name, error))
    return NULL;
  return call_child (editor, plan, title, file_name, column);
}
