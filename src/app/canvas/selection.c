/* The selected nodes, wires and notes. They are kept by name, so that they outlive edits. */
#include "app/canvas/private.h"
#include "model/edit/reshape.h"

static char *
name_wire (const CfPort *port)
{
  return g_strconcat (port->node->id, "\n", port->exit, NULL);
}

gboolean
cf_canvas_is_selected (CfCanvas *self, const CfNode *node)
{
  return g_hash_table_contains (self->selected_nodes, node->id);
}

gboolean
cf_canvas_is_wire_selected (CfCanvas *self, const CfPort *port)
{
  if (g_hash_table_size (self->selected_wires) == 0)
    return FALSE;

  g_autofree char *name = name_wire (port);
  return g_hash_table_contains (self->selected_wires, name);
}

gboolean
cf_canvas_is_note_selected (CfCanvas *self, const CfNote *note)
{
  return g_hash_table_contains (self->selected_notes, GUINT_TO_POINTER (note->serial));
}

static GStrv
dup_names (GHashTable *set)
{
  g_autofree GStrv names = (GStrv) g_hash_table_get_keys_as_array (set, NULL);
  return g_strdupv (names);
}

GStrv
cf_canvas_dup_selection (CfCanvas *self)
{
  return dup_names (self->selected_nodes);
}

GPtrArray *
cf_canvas_list_selected (CfCanvas *self)
{
  GPtrArray *nodes = g_ptr_array_new ();
  GHashTableIter iter;
  const char *id;

  g_hash_table_iter_init (&iter, self->selected_nodes);
  while (g_hash_table_iter_next (&iter, (gpointer *) &id, NULL))
    g_ptr_array_add (nodes, cf_workflow_find (cf_editor_get_workflow (self->editor), id));
  return nodes;
}

const CfNode *
cf_canvas_get_selected_node (CfCanvas *self)
{
  if (g_hash_table_size (self->selected_nodes) != 1)
    return NULL;

  g_autoptr (GPtrArray) nodes = cf_canvas_list_selected (self);
  return nodes->pdata[0];
}

static guint
count (CfCanvas *self)
{
  return g_hash_table_size (self->selected_nodes) + g_hash_table_size (self->selected_wires)
         + g_hash_table_size (self->selected_notes);
}

gboolean
cf_canvas_has_selection (CfCanvas *self)
{
  return count (self) > g_hash_table_size (self->selected_wires);
}

guint
cf_canvas_get_selected_note (CfCanvas *self)
{
  g_autoptr (GList) serials = g_hash_table_get_keys (self->selected_notes);
  return serials && count (self) == 1 ? GPOINTER_TO_UINT (serials->data) : 0;
}

static void
clear (CfCanvas *self)
{
  g_hash_table_remove_all (self->selected_nodes);
  g_hash_table_remove_all (self->selected_wires);
  g_hash_table_remove_all (self->selected_notes);
}

static void
choose (CfCanvas *self, GHashTable *set, const char *name, gboolean adding)
{
  g_autofree char *copy = g_strdup (name);

  if (!adding && (name ? count (self) == 1 && g_hash_table_contains (set, name) : !count (self)))
    return;
  if (!adding)
    clear (self);
  if (copy && !g_hash_table_remove (set, copy))
    g_hash_table_add (set, g_steal_pointer (&copy));
  cf_canvas_notify_selection (self);
}

void
cf_canvas_select_node (CfCanvas *self, const char *id, gboolean adding)
{
  choose (self, self->selected_nodes, id, adding);
}

void
cf_canvas_select_wire (CfCanvas *self, const CfPort *port, gboolean adding)
{
  g_autofree char *name = name_wire (port);
  choose (self, self->selected_wires, name, adding);
}

void
cf_canvas_select_note (CfCanvas *self, guint serial, gboolean adding)
{
  if (!adding && cf_canvas_get_selected_note (self) == serial)
    return;
  if (!adding)
    clear (self);
  if (!g_hash_table_remove (self->selected_notes, GUINT_TO_POINTER (serial)))
    g_hash_table_add (self->selected_notes, GUINT_TO_POINTER (serial));
  cf_canvas_notify_selection (self);
}

void
cf_canvas_select_area (CfCanvas *self, CfRect area, gboolean adding)
{
  g_autoptr (GPtrArray) items = cf_scene_query (cf_canvas_get_scene (self), area);

  if (!adding)
    clear (self);
  for (guint i = 0; i < items->len; i++)
    {
      const CfItem *item = items->pdata[i];
      if (item->kind == CF_ITEM_CARD && cf_rect_overlaps (item->rect, area))
        g_hash_table_add (self->selected_nodes, g_strdup (item->node->id));
      if (item->note && cf_rect_overlaps (item->rect, area))
        g_hash_table_add (self->selected_notes, GUINT_TO_POINTER (item->note->serial));
    }
  cf_canvas_notify_selection (self);
}

void
cf_canvas_select_many (CfCanvas *self, const char *const *ids, GHashTable *notes)
{
  g_autoptr (GList) serials = g_hash_table_get_keys (notes);

  clear (self);
  for (; *ids; ids++)
    g_hash_table_add (self->selected_nodes, g_strdup (*ids));
  for (GList *link = serials; link; link = link->next)
    g_hash_table_add (self->selected_notes, link->data);
  cf_canvas_notify_selection (self);
}

const CfPort *
cf_canvas_get_selected_wire (CfCanvas *self)
{
  g_auto (GStrv) names = dup_names (self->selected_wires);
  if (!names[0] || count (self) != 1)
    return NULL;

  g_auto (GStrv) parts = g_strsplit (names[0], "\n", 2);
  const CfNesting *nesting = cf_scene_get_nesting (cf_canvas_get_scene (self));
  return cf_nesting_find_port (nesting, cf_workflow_find (nesting->workflow, parts[0]), parts[1]);
}

void
cf_canvas_select_all (CfCanvas *self)
{
  if (self->editor)
    cf_canvas_select_area (self, cf_scene_get_bounds (cf_canvas_get_scene (self)), FALSE);
}

void
cf_canvas_select_none (CfCanvas *self)
{
  cf_canvas_select_node (self, NULL, FALSE);
}

void
cf_canvas_reveal (CfCanvas *self, const char *id)
{
  if (!self->editor || !id || !cf_workflow_find (cf_editor_get_workflow (self->editor), id))
    return;
  cf_canvas_scroll_to (self, cf_scene_get_card (cf_canvas_get_scene (self), id));
  cf_canvas_select_node (self, id, FALSE);
}

static gboolean
node_is_gone (gpointer id, gpointer value, gpointer workflow)
{
  return !cf_workflow_find (workflow, id);
}

static gboolean
wire_is_gone (gpointer name, gpointer value, gpointer workflow)
{
  g_auto (GStrv) parts = g_strsplit (name, "\n", 2);
  const CfNode *node = cf_workflow_find (workflow, parts[0]);

  return !node || !cf_node_get_target (node, parts[1]);
}

static gboolean
note_is_gone (gpointer serial, gpointer value, gpointer workflow)
{
  return !cf_notes_find (((CfWorkflow *) workflow)->notes, GPOINTER_TO_UINT (serial));
}

void
cf_canvas_prune_selection (CfCanvas *self)
{
  gpointer workflow = (gpointer) cf_editor_get_workflow (self->editor);
  g_auto (GStrv) ids =
      g_hash_table_size (self->selected_nodes) == 1 ? dup_names (self->selected_nodes) : NULL;
  const char *new_id = ids ? cf_editor_get_new_id (self->editor, ids[0]) : NULL;

  if (new_id)
    g_hash_table_add (self->selected_nodes, g_strdup (new_id));
  if (g_hash_table_foreach_remove (self->selected_nodes, node_is_gone, workflow)
          + g_hash_table_foreach_remove (self->selected_wires, wire_is_gone, workflow)
          + g_hash_table_foreach_remove (self->selected_notes, note_is_gone, workflow)
      > 0)
    cf_canvas_notify_selection (self);
}

void
cf_canvas_move (CfCanvas *self, const GPtrArray *nodes, CfPoint by)
{
  g_autoptr (GPtrArray) all =
      cf_nesting_add_hidden (cf_scene_get_nesting (cf_canvas_get_scene (self)), nodes);

  cf_move_nodes (self->editor, all, by);
  cf_edit_move_notes (self->editor, self->selected_notes, (int) by.x, (int) by.y);
}

void
cf_canvas_delete_selection (CfCanvas *self)
{
  g_auto (GStrv) wires = dup_names (self->selected_wires);
  g_auto (GStrv) ids = cf_canvas_dup_whole_selection (self);

  if (count (self) == 0 || self->read_only)
    return;
  cf_editor_begin (self->editor, NULL);
  for (guint i = 0; wires[i]; i++)
    {
      g_auto (GStrv) parts = g_strsplit (wires[i], "\n", 2);
      cf_edit_unwire (self->editor, parts[0], parts[1]);
    }
  cf_edit_remove (self->editor, (const char *const *) ids);
  cf_edit_delete_notes (self->editor, self->selected_notes);
  cf_editor_end (self->editor);
}
