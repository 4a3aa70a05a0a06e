#include "model/edit/piece.h"

static void
take (CfPiece *self, const CfNode *node)
{
  if (node && cf_node_get_role (node) != CF_ROLE_START
      && g_hash_table_add (self->members, (gpointer) node))
    g_ptr_array_add (self->nodes, (gpointer) node);
}

static void
take_block (CfPiece *self, const CfNode *node)
{
  const GPtrArray *opened = cf_structure_get_opened (self->structure, node);

  if (cf_node_get_role (node) == CF_ROLE_HANDLER)
    return;
  for (CfRole role = CF_ROLE_TRY; role <= CF_ROLE_FINALLY; role++)
    take (self, cf_structure_get_block (self->structure, node, role));
  for (guint i = 0; opened && i < opened->len; i++)
    {
      const CfScope *scope = opened->pdata[i];
      for (guint k = 0; k < scope->nodes->len; k++)
        take (self, scope->nodes->pdata[k]);
    }
}

CfPiece *
cf_piece_new (CfEditor *editor, const char *const *ids)
{
  CfPiece *self = g_new (CfPiece, 1);

  *self = (CfPiece){ cf_editor_get_workflow (editor), cf_editor_get_structure (editor),
                     g_ptr_array_new (), g_hash_table_new (NULL, NULL) };
  for (; *ids; ids++)
    take (self, cf_workflow_find (self->workflow, *ids));
  for (guint i = 0; i < self->nodes->len; i++)
    take_block (self, self->nodes->pdata[i]);
  g_ptr_array_sort (self->nodes, cf_nodes_compare);
  return self;
}

void
cf_piece_free (CfPiece *self)
{
  g_ptr_array_unref (self->nodes);
  g_hash_table_unref (self->members);
  g_free (self);
}

gboolean
cf_piece_has (const CfPiece *self, const CfNode *node)
{
  return g_hash_table_contains (self->members, node);
}

const CfNode *
cf_piece_find_around (const CfPiece *self, const CfNode *node, CfRole role, gboolean within)
{
  for (const CfScope *scope = cf_structure_get_scope (self->structure, node);
       scope && scope->opener; scope = scope->parent)
    if (cf_node_get_role (scope->opener) == role && cf_piece_has (self, scope->opener) == within)
      return scope->opener;
  return NULL;
}

GStrv
cf_piece_dup_ids (const CfPiece *self)
{
  GStrv ids = g_new0 (char *, self->nodes->len + 1);

  for (guint i = 0; i < self->nodes->len; i++)
    ids[i] = g_strdup (((const CfNode *) self->nodes->pdata[i])->id);
  return ids;
}

gboolean
cf_exit_leads_on (const CfStructure *structure, const CfNode *node, const char *exit)
{
  return !g_str_equal (exit, "exception") && cf_node_get_wanted_role (node, exit) == CF_ROLE_STEP
         && cf_structure_get_exit_scope (structure, node, exit)
                == cf_structure_get_scope (structure, node);
}

GPtrArray *
cf_node_list_ends (const CfStructure *structure, const CfNode *node)
{
  g_autoptr (GPtrArray) exits = cf_node_list_exits (node);
  GPtrArray *ends = g_ptr_array_new ();

  for (guint i = 0; i < exits->len; i++)
    if (cf_exit_leads_on (structure, node, exits->pdata[i])
        && !cf_node_get_target (node, exits->pdata[i]))
      g_ptr_array_add (ends, exits->pdata[i]);
  return ends;
}

gboolean
cf_param_sets_variable (const CfNode *node, const CfParam *param)
{
  const CfSetting *setting = cf_node_type_find_setting (node->type, param->name);
  return setting && setting->rows == CF_ROWS_VARIABLES && param->key;
}

static gboolean
find_scope (CfPiece *self, GError **error)
{
  for (guint i = 0; i < self->nodes->len; i++)
    {
      const CfNode *node = self->nodes->pdata[i];
      const CfScope *scope = cf_structure_get_scope (self->structure, node);

      if (!scope)
        return cf_edit_refuse (error, _ ("“%s” stands by itself. Leave it out of the selection."),
                               cf_node_get_name (node));
      if (cf_piece_has (self, scope->opener))
        continue;
      if (self->scope && scope != self->scope)
        return cf_edit_refuse (
            error, _ ("These steps are not in one lane. Select steps that follow each other."));
      if (cf_node_get_role (node) == CF_ROLE_RETRY)
        return cf_edit_refuse (
            error, _ ("“%s” works only directly inside its Catch. Leave it out of the selection."),
            cf_node_get_name (node));
      self->scope = scope;
    }
  return self->scope || cf_edit_refuse (error, _ ("Select one or more steps first."));
}

static gboolean
enter (CfPiece *self, const CfNode *node, GError **error)
{
  if (self->entry && self->entry != node)
    return cf_edit_refuse (error,
                           _ ("The flow enters the selection at both “%s” and “%s”. Select steps "
                              "that have one way in."),
                           cf_node_get_name (self->entry), cf_node_get_name (node));
  self->entry = node;
  return TRUE;
}

static gboolean
leave (CfPiece *self, const CfNode *node, const char *exit, const CfNode *target, GError **error)
{
  if (cf_node_get_role (target) == CF_ROLE_HANDLER)
    return TRUE;
  if (!cf_exit_leads_on (self->structure, node, exit)
      || cf_structure_get_scope (self->structure, node) != self->scope)
    return cf_edit_refuse (error,
                           _ ("The “%s” exit of “%s” leads out of the selection. Select “%s” too, "
                              "or remove that wire."),
                           exit, cf_node_get_name (node), cf_node_get_name (target));
  if (self->next && self->next != target)
    return cf_edit_refuse (error,
                           _ ("The flow leaves the selection for both “%s” and “%s”. Select steps "
                              "that have one way on."),
                           cf_node_get_name (self->next), cf_node_get_name (target));
  self->next = target;
  return TRUE;
}

static gboolean
follow_wires (CfPiece *self, const CfNode *node, GError **error)
{
  gboolean inside = cf_piece_has (self, node);

  for (guint i = 0; i < node->wires->len; i++)
    {
      const CfWire *wire = &g_array_index (node->wires, CfWire, i);
      const CfNode *target = cf_workflow_find (self->workflow, wire->to);

      if (target && inside != cf_piece_has (self, target)
          && !(inside ? leave (self, node, wire->exit, target, error)
                      : enter (self, target, error)))
        return FALSE;
    }
  return TRUE;
}

/* A path that ends inside the piece would go on after it, once the piece was one step. */
static gboolean
check_ends (const CfPiece *self, GError **error)
{
  for (guint i = 0; self->next && i < self->scope->nodes->len; i++)
    {
      const CfNode *node = self->scope->nodes->pdata[i];
      g_autoptr (GPtrArray) ends = cf_node_list_ends (self->structure, node);

      if (ends->len > 0 && cf_piece_has (self, node))
        return cf_edit_refuse (error,
                               _ ("The path that ends at the “%s” exit of “%s” would go on to "
                                  "“%s”. Wire that exit, or select the steps that follow too."),
                               (char *) ends->pdata[0], cf_node_get_name (node),
                               cf_node_get_name (self->next));
    }
  return TRUE;
}

gboolean
cf_piece_trace (CfPiece *self, GError **error)
{
  if (!find_scope (self, error))
    return FALSE;
  if (cf_piece_has (self, self->scope->nodes->pdata[0]))
    self->entry = self->scope->nodes->pdata[0];
  for (guint i = 0; i < self->workflow->nodes->len; i++)
    if (!follow_wires (self, self->workflow->nodes->pdata[i], error))
      return FALSE;
  if (!self->entry)
    return cf_edit_refuse (error, _ ("No wire leads into these steps. Wire them in first."));
  return check_ends (self, error);
}

void
cf_node_redirect (CfNode *node, const char *from, const char *to)
{
  for (guint i = node->wires->len; i-- > 0;)
    {
      CfWire *wire = &g_array_index (node->wires, CfWire, i);

      if (g_strcmp0 (wire->to, from) != 0)
        continue;
      if (to)
        cf_text_replace (&wire->to, to);
      else
        g_array_remove_index (node->wires, i);
    }
}

void
cf_edit_enclose (CfEdit *edit, const char *const *ids, const char *from, const char *to,
                 const char *next)
{
  const GPtrArray *nodes = cf_editor_get_workflow (edit)->nodes;
  g_autoptr (GHashTable) inside = g_hash_table_new (NULL, NULL);

  for (; *ids; ids++)
    g_hash_table_add (inside, cf_editor_find (edit, *ids));
  for (guint i = 0; i < nodes->len; i++)
    {
      CfNode *draft = cf_node_copy (nodes->pdata[i]);

      if (g_hash_table_contains (inside, nodes->pdata[i]))
        cf_node_redirect (draft, next, NULL);
      else
        cf_node_redirect (draft, from, to);
      cf_edit_apply (edit, cf_swap_new_node (nodes->pdata[i], draft));
    }
}
