/* Edits of the diagram: nodes, positions and wires. */
#include "model/edit/edits.h"

#include "model/edit/editor-private.h"
#include "model/edit/wiring.h"

#define MAX_STEM_LENGTH 40

char *
cf_make_id_stem (const char *title)
{
  g_autofree char *plain = g_str_to_ascii (title ? title : "", "C");
  GString *stem = g_string_new (NULL);
  gboolean begins_word = FALSE;

  for (const char *p = plain; *p && stem->len < MAX_STEM_LENGTH; p++)
    {
      if (g_ascii_isalnum (*p))
        g_string_append_c (stem, begins_word ? g_ascii_toupper (*p) : g_ascii_tolower (*p));
      begins_word = stem->len > 0 && !g_ascii_isalnum (*p) && (begins_word || *p == ' ');
    }
  if (g_ascii_isdigit (*stem->str))
    g_string_prepend_c (stem, '_');
  return g_string_free (stem, FALSE);
}

static CfNode *
make_fresh_node (const CfWorkflow *workflow, const CfNodeType *type)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < workflow->nodes->len; i++)
    g_hash_table_add (names, (char *) cf_node_get_name (workflow->nodes->pdata[i]));

  g_autofree char *stem = cf_make_id_stem (type->title);
  const char *title = _ (type->title);
  for (guint n = 1;; n++)
    {
      g_autofree char *id = n == 1 ? g_strdup (stem) : g_strdup_printf ("%s%u", stem, n);
      g_autofree char *name = n == 1 ? g_strdup (title) : g_strdup_printf ("%s %u", title, n);
      if (cf_workflow_find (workflow, id) || g_hash_table_contains (names, name))
        continue;

      CfNode *node = cf_node_new (workflow->registry, id, type->name);
      node->name = g_steal_pointer (&name);
      return node;
    }
}

const char *
cf_edit_add (CfEditor *editor, const CfNodeType *type, int x, int y)
{
  const CfWorkflow *workflow = cf_editor_get_workflow (editor);
  const CfNode *start = type->role == CF_ROLE_START ? cf_workflow_get_start (workflow) : NULL;
  if (start)
    return start->id;

  g_autoptr (CfEdit) edit = cf_edit_open (editor, NULL, NULL);
  CfNode *node = make_fresh_node (workflow, type);
  node->placed = TRUE;
  node->x = x;
  node->y = y;
  cf_edit_apply (edit, cf_swap_new_arrival (node));
  return node->id;
}

void
cf_edit_set_target (CfEditor *editor, const char *from, const char *exit, const char *to)
{
  CfNode *node = cf_editor_find (editor, from);
  if (!node)
    return;

  g_autoptr (CfEdit) edit = cf_edit_open (editor, NULL, NULL);
  CfNode *draft = cf_node_copy (node);
  cf_node_set_target (draft, exit, to);
  cf_edit_apply (edit, cf_swap_new_node (node, draft));
}

const char *
cf_edit_add_guard (CfEditor *editor, int x, int y, int lane_height)
{
  CfRegistry registry = cf_editor_get_workflow (editor)->registry;
  g_autoptr (CfEdit) edit = cf_edit_open (editor, NULL, NULL);

  const char *try = cf_edit_add (edit, cf_registry_find (registry, "TryBlock"), x, y);
  const char *catch =
      cf_edit_add (edit, cf_registry_find (registry, "CatchBlock"), x, y + lane_height);
  const char *finally =
      cf_edit_add (edit, cf_registry_find (registry, "FinallyBlock"), x, y + 2 * lane_height);
  cf_edit_set_target (edit, try, "catch", catch);
  cf_edit_set_target (edit, catch, "finally", finally);
  return try;
}

gboolean
cf_edit_wire (CfEditor *editor, const char *from, const char *exit, const char *to, GError **error)
{
  g_autoptr (CfWiring) wiring = cf_wiring_new (cf_editor_get_workflow (editor), from, exit);
  const char *refusal = cf_wiring_get_refusal (wiring, cf_editor_find (editor, to));
  if (refusal)
    return cf_edit_refuse (error, "%s", refusal);
  cf_edit_set_target (editor, from, exit, to);
  return TRUE;
}

void
cf_edit_unwire (CfEditor *editor, const char *from, const char *exit)
{
  cf_edit_set_target (editor, from, exit, NULL);
}

/* The exit by which the flow goes on from a node, or NULL. */
static char *
find_way_on (const CfNode *node)
{
  CfRole role = cf_node_get_role (node);
  if (role == CF_ROLE_TRY)
    return g_strdup ("after");
  if (role == CF_ROLE_LOOP || role == CF_ROLE_PARALLEL)
    return g_strdup ("done");

  g_autoptr (GPtrArray) exits = cf_node_list_exits (node);
  if (exits->len == 0 || g_str_equal (exits->pdata[0], "exception"))
    return NULL;
  return g_strdup (exits->pdata[0]);
}

static gboolean
takes_any_wire (const CfNode *node)
{
  CfRole role = cf_node_get_role (node);
  return role != CF_ROLE_START && role != CF_ROLE_CATCH && role != CF_ROLE_FINALLY
         && role != CF_ROLE_HANDLER;
}

gboolean
cf_edit_insert (CfEditor *editor, const char *from, const char *exit, const char *id,
                GError **error)
{
  const CfNode *source = cf_editor_find (editor, from);
  const CfNode *next = source ? cf_editor_find (editor, cf_node_get_target (source, exit)) : NULL;
  const CfNode *node = cf_editor_find (editor, id);

  g_autoptr (CfEdit) edit = cf_edit_open (editor, NULL, NULL);
  if (!cf_edit_wire (edit, from, exit, id, error))
    return FALSE;

  g_autofree char *way_on = find_way_on (node);
  if (!next || next == node || !way_on)
    return TRUE;

  /* What stays in its scope follows even if it has a fault of its own. */
  if (takes_any_wire (node) && takes_any_wire (next))
    cf_edit_set_target (edit, id, way_on, next->id);
  else
    cf_edit_wire (edit, id, way_on, next->id, NULL);
  return TRUE;
}

/* Returns each node once. */
static GPtrArray *
find_nodes (CfEditor *editor, const char *const *ids)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *nodes = g_ptr_array_new ();
  for (; *ids; ids++)
    {
      CfNode *node = cf_editor_find (editor, *ids);
      if (node && g_hash_table_add (seen, node))
        g_ptr_array_add (nodes, node);
    }
  return nodes;
}

static void
remove_wires_to (CfEdit *edit, CfNode *node, GHashTable *ids)
{
  CfNode *draft = NULL;
  for (guint i = node->wires->len; i-- > 0;)
    if (g_hash_table_contains (ids, g_array_index (node->wires, CfWire, i).to))
      {
        draft = draft ? draft : cf_node_copy (node);
        g_array_remove_index (draft->wires, i);
      }
  if (draft)
    cf_edit_apply (edit, cf_swap_new_node (node, draft));
}

void
cf_edit_delete (CfEditor *editor, const char *const *ids)
{
  g_autoptr (GPtrArray) doomed = find_nodes (editor, ids);
  g_autoptr (GHashTable) gone = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (CfEdit) edit = cf_edit_open (editor, NULL, NULL);

  for (guint i = 0; i < doomed->len; i++)
    {
      CfNode *node = doomed->pdata[i];
      cf_edit_apply (edit, cf_swap_new_removal (node));
      if (!cf_editor_find (editor, node->id))
        g_hash_table_add (gone, node->id);
    }

  const GPtrArray *nodes = cf_editor_get_workflow (editor)->nodes;
  for (guint i = 0; i < nodes->len; i++)
    remove_wires_to (edit, nodes->pdata[i], gone);
}

static void
move_node (CfEdit *edit, CfNode *node, CfShift shift)
{
  CfNode *draft = cf_node_copy (node);

  draft->placed = TRUE;
  draft->x += shift.dx;
  draft->y += shift.dy;
  cf_edit_apply (edit, cf_swap_new_node (node, draft));
}

void
cf_edit_move (CfEditor *editor, const char *const *ids, int dx, int dy)
{
  g_autoptr (GPtrArray) nodes = find_nodes (editor, ids);
  g_autoptr (CfEdit) edit = cf_edit_open (editor, NULL, NULL);

  for (guint i = 0; i < nodes->len; i++)
    move_node (edit, nodes->pdata[i], (CfShift){ dx, dy });
}

void
cf_edit_move_each (CfEditor *editor, const CfShift *shifts)
{
  const GPtrArray *nodes = cf_editor_get_workflow (editor)->nodes;
  g_autoptr (CfEdit) edit = cf_edit_open (editor, NULL, NULL);

  for (guint i = 0; i < nodes->len; i++)
    if (shifts[i].dx != 0 || shifts[i].dy != 0)
      move_node (edit, nodes->pdata[i], shifts[i]);
}

void
cf_edit_set_collapsed (CfEditor *editor, const char *id, gboolean collapsed)
{
  CfNode *node = cf_editor_find (editor, id);

  if (!node)
    return;

  g_autoptr (CfEdit) edit = cf_edit_open (editor, NULL, NULL);
  CfNode *draft = cf_node_copy (node);
  draft->placed = TRUE;
  draft->collapsed = collapsed;
  cf_edit_apply (edit, cf_swap_new_node (node, draft));
}
