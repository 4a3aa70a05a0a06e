/* Edits that decide where failures go: Wrap in Try, Unwrap, and wiring all Exception exits. */
#include "model/edit/piece.h"
#include "model/edit/reshape.h"
#include "model/mentions.h"

typedef struct
{
  GHashTable *names;
  const CfNode *reader;
} Search;

static char *
find_reader (CfMention *mention, gpointer data)
{
  Search *search = data;

  if (mention->root == CF_ROOT_VAR && mention->name
      && g_hash_table_contains (search->names, mention->name))
    search->reader = mention->node;
  return NULL;
}

static const CfNode *
find_try_around (const CfStructure *structure, const CfScope *scope)
{
  const CfNode *found = NULL;

  for (; !found && scope && scope->opener; scope = scope->parent)
    found = cf_structure_get_block (structure, scope->opener, CF_ROLE_TRY);
  return found;
}

/* The number of the attempt is that of the innermost Try. */
static gboolean
check_attempt_readers (const CfPiece *piece, GError **error)
{
  for (guint i = 0; i < piece->nodes->len; i++)
    {
      const CfNode *node = piece->nodes->pdata[i];
      if (!cf_node_has_text (node, "$ctx.attemptNumber"))
        continue;

      const CfNode *try =
          find_try_around (piece->structure, cf_structure_get_scope (piece->structure, node));
      if (try && !cf_piece_has (piece, try))
        return cf_edit_refuse (error,
                               _ ("“%s” reads the number of the attempt, which a new Try would "
                                  "hide. Leave it out of the selection."),
                               cf_node_get_name (node));
    }
  return TRUE;
}

/* Block variables belong to the innermost Try too. */
static gboolean
check_block_variables (const CfPiece *piece, GError **error)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  Search search = { names };

  for (guint i = 0; i < piece->scope->nodes->len; i++)
    {
      const CfNode *node = piece->scope->nodes->pdata[i];

      if (!cf_piece_has (piece, node))
        continue;
      for (guint k = 0; k < node->params->len; k++)
        if (cf_param_sets_variable (node, &g_array_index (node->params, CfParam, k))
            && cf_node_setting_is (node, "scope", "block"))
          g_hash_table_add (names, g_array_index (node->params, CfParam, k).key);
    }
  for (guint i = 0; g_hash_table_size (names) > 0 && i < piece->workflow->nodes->len; i++)
    if (!cf_piece_has (piece, piece->workflow->nodes->pdata[i]))
      cf_node_read_mentions (piece->workflow->nodes->pdata[i], find_reader, &search);
  return !search.reader
         || cf_edit_refuse (
             error, _ ("“%s” reads a block variable that would end with the Try. Select it too."),
             cf_node_get_name (search.reader));
}

const char *
cf_edit_wrap (CfEditor *editor, const char *const *ids, int column, int lane_height, GError **error)
{
  g_autoptr (CfPiece) piece = cf_piece_new (editor, ids);
  if (!cf_piece_trace (piece, error) || !check_attempt_readers (piece, error)
      || !check_block_variables (piece, error))
    return NULL;

  g_auto (GStrv) inside = cf_piece_dup_ids (piece);
  g_autofree char *entry = g_strdup (piece->entry->id);
  g_autofree char *next = piece->next ? g_strdup (piece->next->id) : NULL;
  g_autoptr (CfEdit) edit = cf_edit_open (editor, NULL, NULL);
  const CfNode *try = cf_editor_find (
      edit, cf_edit_add_guard (edit, piece->entry->x, piece->entry->y, lane_height));

  cf_edit_set_setting (edit, cf_node_get_target (try, "catch"), "behavior", "rethrow");
  cf_edit_enclose (edit, (const char *const *) inside, entry, try->id, next);
  cf_edit_set_target (edit, try->id, "success", entry);
  cf_edit_set_target (edit, try->id, "after", next);
  cf_edit_move (edit, (const char *const *) inside, column, 0);
  return try->id;
}

const CfNode *
cf_editor_find_try (CfEditor *editor, const CfNode *node)
{
  const CfStructure *structure = cf_editor_get_structure (editor);
  const CfNode *own = cf_structure_get_block (structure, node, CF_ROLE_TRY);

  return own ? own : find_try_around (structure, cf_structure_get_scope (structure, node));
}

/* The outermost selected Try, or else the innermost around the selection. */
static const CfNode *
find_try (CfEditor *editor, const char *const *ids, GError **error)
{
  g_autoptr (CfPiece) piece = cf_piece_new (editor, ids);
  const CfNode *found = NULL;
  const CfScope *around = NULL;

  for (guint i = 0; i < piece->nodes->len; i++)
    {
      const CfNode *node = piece->nodes->pdata[i];
      const CfScope *scope = cf_structure_get_scope (piece->structure, node);

      if (!scope || cf_piece_has (piece, scope->opener))
        continue;
      around = scope;
      if (cf_node_get_role (node) != CF_ROLE_TRY)
        continue;
      if (found)
        {
          cf_edit_refuse (error, _ ("Select one Try at a time."));
          return NULL;
        }
      found = node;
    }
  if (!found)
    found = find_try_around (piece->structure, around);
  if (!found)
    cf_edit_refuse (error, _ ("Select a Try, or a step inside one."));
  return found;
}

/* Swaps that wire each end of a scope to `next`. */
static GPtrArray *
plan_joining (const CfStructure *structure, const CfScope *scope, const char *next)
{
  GPtrArray *swaps = g_ptr_array_new ();

  for (guint i = 0; i < scope->nodes->len; i++)
    {
      CfNode *node = scope->nodes->pdata[i];
      CfNode *draft = cf_node_copy (node);
      g_autoptr (GPtrArray) ends = cf_node_list_ends (structure, node);

      for (guint k = 0; k < ends->len; k++)
        cf_node_set_target (draft, ends->pdata[k], next);
      g_ptr_array_add (swaps, cf_swap_new_node (node, draft));
    }
  return swaps;
}

gboolean
cf_edit_unwrap (CfEditor *editor, const char *const *ids, gboolean *stranded, GError **error)
{
  const CfNode *try = find_try (editor, ids, error);
  if (!try)
    return FALSE;

  const CfStructure *structure = cf_editor_get_structure (editor);
  const CfScope *body = cf_structure_get_exit_scope (structure, try, "success");
  const CfNode *first = body->nodes->len > 0 ? body->nodes->pdata[0] : NULL;
  g_autofree char *id = g_strdup (try->id);
  g_autofree char *next = g_strdup (cf_node_get_target (try, "after"));
  g_autofree char *entry = g_strdup (first ? first->id : next);
  g_autoptr (GPtrArray) swaps = plan_joining (structure, body, next);
  g_autoptr (GPtrArray) steps = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (GPtrArray) blocks = g_ptr_array_new_null_terminated (3, g_free, TRUE);

  *stranded = FALSE;
  for (CfRole role = CF_ROLE_TRY; role <= CF_ROLE_FINALLY; role++)
    {
      const CfNode *block = cf_structure_get_block (structure, try, role);

      if (block)
        g_ptr_array_add (blocks, g_strdup (block->id));
      *stranded |= block && block != try && cf_node_get_target (block, "success");
    }
  for (guint i = 0; first && i < body->nodes->len; i++)
    g_ptr_array_add (steps, ((CfNode *) body->nodes->pdata[i])->id);

  g_autoptr (CfPiece) piece = cf_piece_new (editor, (const char *const *) steps->pdata);
  g_auto (GStrv) moved = cf_piece_dup_ids (piece);
  g_autoptr (CfEdit) edit = cf_edit_open (editor, NULL, NULL);

  for (guint i = 0; i < swaps->len; i++)
    cf_edit_apply (edit, swaps->pdata[i]);
  if (first)
    cf_edit_move (edit, (const char *const *) moved, try->x - first->x, try->y - first->y);
  cf_edit_enclose (edit, CF_NO_EXITS, id, entry, NULL);
  cf_edit_delete (edit, (const char *const *) blocks->pdata);
  return TRUE;
}

static gboolean
rethrows (const CfStructure *structure, const CfNode *block)
{
  const CfNode *catch = cf_structure_get_block (structure, block, CF_ROLE_CATCH);
  return catch && cf_node_setting_is (catch, "behavior", "rethrow");
}

/* A task, a Try that rethrows, or a step with no other way out, such as a Throw. */
static gboolean
is_expected_to_fail (const CfStructure *structure, const CfNode *node)
{
  g_autoptr (GPtrArray) exits = cf_node_list_exits (node);

  if (cf_node_get_role (node) == CF_ROLE_TRY)
    return rethrows (structure, node);
  return cf_node_type_is_task (node->type)
         || (exits->len == 1 && g_str_equal (exits->pdata[0], "exception"));
}

/* The nodes of Start's flow that are expected to fail where no Catch and no Exception wire would
 * take it. And Start, whose wire takes any other failure, such as that of an expression. */
static GPtrArray *
list_exposed (const CfStructure *structure, const CfNode *start)
{
  const GPtrArray *scopes = cf_structure_get_scopes (structure);
  g_autofree gboolean *open = g_new0 (gboolean, scopes->len + 1);
  GPtrArray *exposed = g_ptr_array_new ();

  if (!start)
    return exposed;
  if (!cf_node_get_target (start, "exception"))
    g_ptr_array_add (exposed, (gpointer) start);
  for (guint i = 0; i < scopes->len; i++)
    {
      const CfScope *scope = scopes->pdata[i];

      open[i] = scope->parent
                    ? open[scope->parent->index] && !cf_scope_is_guarded (structure, scope)
                          && !rethrows (structure, scope->opener)
                    : scope->opener == start;
      for (guint k = 0; open[i] && k < scope->nodes->len; k++)
        {
          CfNode *node = scope->nodes->pdata[k];
          if (is_expected_to_fail (structure, node) && !cf_node_get_target (node, "exception"))
            g_ptr_array_add (exposed, node);
        }
    }
  return exposed;
}

/* Start's comes first, as it is the one that hears of these failures now. */
static const char *
find_handler (CfEditor *editor, const CfNode *start)
{
  const GPtrArray *roots = cf_structure_get_roots (cf_editor_get_structure (editor));
  const CfNode *own = cf_editor_find (editor, cf_node_get_target (start, "exception"));

  if (own && cf_node_get_role (own) == CF_ROLE_HANDLER)
    return own->id;
  for (guint i = 0; i < roots->len; i++)
    {
      const CfNode *opener = ((const CfScope *) roots->pdata[i])->opener;
      if (opener && cf_node_get_role (opener) == CF_ROLE_HANDLER)
        return opener->id;
    }
  return NULL;
}

const char *
cf_edit_wire_exceptions (CfEditor *editor, int x, int y, guint *count, GError **error)
{
  const CfWorkflow *workflow = cf_editor_get_workflow (editor);
  const CfNode *start = cf_workflow_get_start (workflow);
  g_autoptr (GPtrArray) exposed = list_exposed (cf_editor_get_structure (editor), start);

  *count = exposed->len;
  if (exposed->len == 0)
    {
      cf_edit_refuse (error, _ ("Every failure already goes to a Catch or along a wire."));
      return NULL;
    }

  g_autofree char *handler = g_strdup (find_handler (editor, start));
  g_autoptr (CfEdit) edit = cf_edit_open (editor, NULL, NULL);
  if (!handler)
    handler = g_strdup (
        cf_edit_add (edit, cf_registry_find (workflow->registry, "WorkflowException"), x, y));
  for (guint i = 0; i < exposed->len; i++)
    cf_edit_set_target (edit, ((const CfNode *) exposed->pdata[i])->id, "exception", handler);
  return cf_editor_find (edit, handler)->id;
}
