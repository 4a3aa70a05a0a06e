/* The keys that move the selection or the view, or go from card to card. */
#include "app/canvas/private.h"

/* The node in sight at the other end of a wire. An Exception wire is the last resort. */
static const CfNode *
follow_wire (const CfNesting *nesting, const CfNode *from, gboolean forward)
{
  const CfNode *found = NULL;

  for (guint i = 0; i < nesting->ports->len; i++)
    {
      const CfPort *port = &g_array_index (nesting->ports, CfPort, i);
      const char *id = cf_node_get_target (port->node, port->exit);

      if (!id || (forward ? port->node != from : !g_str_equal (id, from->id)))
        continue;

      const CfNode *other = forward ? cf_workflow_find (nesting->workflow, id) : port->node;
      if (!other || nesting->places[other->index].hidden)
        continue;
      if (!g_str_equal (port->exit, "exception"))
        return other;
      found = found ? found : other;
    }
  return found;
}

static void
select_toward (CfCanvas *self, CfPoint direction)
{
  const GPtrArray *nodes = cf_editor_get_workflow (self->editor)->nodes;
  const CfNode *from = cf_canvas_get_selected_node (self);
  const CfNesting *nesting = cf_scene_get_nesting (cf_canvas_get_scene (self));
  const CfNode *wired =
      from && direction.x != 0 ? follow_wire (nesting, from, direction.x > 0) : NULL;
  const CfNode *best = wired;
  double least = INFINITY;

  for (guint i = 0; !wired && i < nodes->len; i++)
    {
      const CfNode *node = nodes->pdata[i];
      CfPoint way = { node->x - (from ? from->x : 0), node->y - (from ? from->y : 0) };
      double ahead = way.x * direction.x + way.y * direction.y;
      /* One that is in line wins over a nearer one to the side. */
      double cost = ahead + 4 * fabs (way.x * direction.y - way.y * direction.x);

      if (!from)
        cost = cf_node_get_role (node) != CF_ROLE_START;
      if ((!from || ahead > 0) && cost < least && !nesting->places[i].hidden)
        {
          best = node;
          least = cost;
        }
    }
  if (best)
    cf_canvas_reveal (self, best->id);
}

/* Arrows move the selection, or else the view. */
static void
nudge (CfCanvas *self, double x, double y)
{
  g_autoptr (GPtrArray) nodes = cf_canvas_list_selected (self);

  if (self->read_only || (nodes->len == 0 && g_hash_table_size (self->selected_notes) == 0))
    {
      cf_canvas_pan (self, -x * CF_COLUMN_GAP, -y * CF_COLUMN_GAP);
      return;
    }
  cf_editor_begin (self->editor, "nudge");
  cf_canvas_move (self, nodes, (CfPoint){ x * CF_GRID, y * CF_GRID });
  cf_editor_end (self->editor);
}

static void
hold_space (CfCanvas *self, gboolean held)
{
  self->space_held = held;
  cf_canvas_update_cursor (self);
}

static gboolean
on_key_pressed (CfCanvas *self, guint key, guint code, GdkModifierType keys)
{
  gboolean is_arrow = key >= GDK_KEY_Left && key <= GDK_KEY_Down;
  CfPoint direction = { (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                        (key == GDK_KEY_Down) - (key == GDK_KEY_Up) };

  if ((keys & GDK_ALT_MASK) || ((keys & GDK_CONTROL_MASK) && !is_arrow))
    return GDK_EVENT_PROPAGATE;

  if (keys & GDK_CONTROL_MASK)
    select_toward (self, direction);
  else if (key == GDK_KEY_space)
    hold_space (self, TRUE);
  else if (key == GDK_KEY_Escape && self->drag.kind != CF_DRAG_NONE)
    cf_canvas_cancel_drag (self);
  else if (key == GDK_KEY_Escape)
    cf_canvas_select_node (self, NULL, FALSE);
  else if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
           && (g_hash_table_size (self->selected_nodes) == 1 || cf_canvas_get_selected_note (self)))
    cf_canvas_activate_node (self);
  else if (is_arrow)
    nudge (self, direction.x, direction.y);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
on_key_released (CfCanvas *self, guint key)
{
  if (key == GDK_KEY_space)
    hold_space (self, FALSE);
}

static void
on_focus_changed (CfCanvas *self)
{
  self->space_held = FALSE;
}

void
cf_canvas_init_keys (CfCanvas *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (keys, "key-released", G_CALLBACK (on_key_released), self);
  g_signal_connect (self, "notify::has-focus", G_CALLBACK (on_focus_changed), NULL);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
