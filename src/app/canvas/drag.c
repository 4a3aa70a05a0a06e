/* What a press, a drag and a release do: select, move, wire and pan. */
#include "app/canvas/private.h"
#include "model/edit/edits.h"
#include "scene/branches.h"
#include "scene/edit/room.h"
#include "scene/edit/snap.h"

/* A wire that ends this near to a card ends on it. */
#define TARGET_REACH 14.0
#define SNAP_PIXELS 10.0

static const CfBox *
get_box (CfCanvas *self, const CfNode *node)
{
  return cf_nesting_get_place (cf_scene_get_nesting (cf_canvas_get_scene (self)), node)->box;
}

static void
begin_move (CfCanvas *self, const CfHit *hit)
{
  CfDrag *drag = &self->drag;

  if (drag->adding || !cf_canvas_is_selected (self, hit->node))
    cf_canvas_select_node (self, hit->node->id, drag->adding);
  if (!cf_canvas_is_selected (self, hit->node))
    return;

  const CfBox *box = get_box (self, hit->node);
  gboolean alone = g_hash_table_size (self->selected_nodes) == 1
                   && g_hash_table_size (self->selected_notes) == 0;
  gboolean loose = alone && box->node->type
                   && cf_box_is_loose (box, cf_scene_get_nesting (cf_canvas_get_scene (self)));
  g_autoptr (GPtrArray) inside = g_ptr_array_new ();

  cf_box_collect (box, inside);
  drag->kind = CF_DRAG_MOVE;
  drag->node = hit->node;
  drag->anchor = (CfPoint){ hit->node->x, hit->node->y };
  drag->loose = loose && (inside->len == 1 || box->folded || hit->kind == CF_HIT_TITLE);
  if (hit->kind == CF_HIT_TITLE && alone)
    drag->moved = g_steal_pointer (&inside);
  else
    drag->moved = cf_canvas_list_selected (self);
  drag->moving = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < drag->moved->len; i++)
    g_hash_table_add (drag->moving, drag->moved->pdata[i]);
}

static void
begin_note_move (CfCanvas *self, const CfNote *note)
{
  CfDrag *drag = &self->drag;

  if (drag->adding || !cf_canvas_is_note_selected (self, note))
    cf_canvas_select_note (self, note->serial, drag->adding);
  if (!cf_canvas_is_note_selected (self, note))
    return;
  drag->kind = CF_DRAG_MOVE;
  drag->note = note;
  drag->anchor = (CfPoint){ note->x, note->y };
  drag->moved = cf_canvas_list_selected (self);
}

static void
begin_wire (CfCanvas *self, const CfHit *hit)
{
  self->drag.kind = CF_DRAG_WIRE;
  self->drag.port = hit->port;
  self->drag.lifted = hit->kind == CF_HIT_WIRE_END;
  self->drag.wiring =
      cf_wiring_new (cf_editor_get_workflow (self->editor), hit->node->id, hit->port->exit);
}

void
cf_canvas_begin_drag (CfCanvas *self, gboolean panning, gboolean adding)
{
  cf_canvas_cancel_drag (self);

  CfHit hit = cf_canvas_hit (self, self->pointer);
  self->fitting = FALSE;
  self->drag = (CfDrag){ .start = cf_canvas_get_pointer (self), .adding = adding };
  if (panning)
    self->drag.kind = CF_DRAG_PAN;
  else if (cf_canvas_find_dot (self, self->pointer))
    g_signal_emit_by_name (self, "dot-clicked", cf_canvas_find_dot (self, self->pointer)->id);
  else if (cf_canvas_find_toggle (self, self->pointer))
    cf_canvas_toggle_frame (self, cf_canvas_find_toggle (self, self->pointer));
  else if (self->read_only)
    cf_canvas_select_node (self, hit.node && hit.kind > CF_HIT_LANE ? hit.node->id : NULL, adding);
  else if (hit.kind == CF_HIT_PORT || hit.kind == CF_HIT_WIRE_END)
    begin_wire (self, &hit);
  else if (hit.kind == CF_HIT_CARD || hit.kind == CF_HIT_TITLE)
    begin_move (self, &hit);
  else if (hit.kind == CF_HIT_NOTE)
    begin_note_move (self, hit.note);
  else if (hit.kind == CF_HIT_WIRE)
    cf_canvas_select_wire (self, hit.port, adding);
  else if (hit.kind == CF_HIT_MESSAGE)
    cf_canvas_select_node (self, hit.node->id, adding);
  else
    self->drag.kind = CF_DRAG_BAND;
}

static void
update_move (CfCanvas *self, CfPoint travel)
{
  CfDrag *drag = &self->drag;
  CfPoint at = { drag->anchor.x + travel.x, drag->anchor.y + travel.y };

  at = drag->moving ? cf_snap_to_cards (cf_canvas_get_scene (self), at, drag->moving,
                                        cf_canvas_get_view (self),
                                        fmin (SNAP_PIXELS / self->zoom, 2 * CF_GRID))
                    : (CfPoint){ cf_snap (at.x), cf_snap (at.y) };

  CfPoint by = { at.x - drag->anchor.x, at.y - drag->anchor.y };
  if (cf_point_distance (by, drag->by) == 0)
    return;

  CfPoint step = { by.x - drag->by.x, by.y - drag->by.y };
  cf_canvas_repaint (
      self, cf_scene_shift (cf_canvas_get_scene (self), drag->moved, self->selected_notes, step));
  drag->by = by;
}

void
cf_canvas_update_drag (CfCanvas *self)
{
  CfPoint pointer = cf_canvas_get_pointer (self);
  CfPoint travel = { pointer.x - self->drag.start.x, pointer.y - self->drag.start.y };

  if (!self->drag.under_way)
    return;
  if (self->drag.kind == CF_DRAG_PAN)
    cf_canvas_pan (self, round (travel.x * self->zoom), round (travel.y * self->zoom));
  else if (self->drag.kind == CF_DRAG_MOVE)
    update_move (self, travel);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
cf_canvas_cancel_drag (CfCanvas *self)
{
  if (self->drag.by.x != 0 || self->drag.by.y != 0)
    cf_canvas_forget_scene (self);
  g_clear_pointer (&self->drag.moved, g_ptr_array_unref);
  g_clear_pointer (&self->drag.moving, g_hash_table_unref);
  g_clear_pointer (&self->drag.wiring, cf_wiring_free);
  self->drag = (CfDrag){ CF_DRAG_NONE };
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

const CfNode *
cf_canvas_get_wire_target (CfCanvas *self)
{
  CfPoint pointer = cf_canvas_get_pointer (self);
  g_autoptr (GPtrArray) items =
      cf_scene_query (cf_canvas_get_scene (self), cf_rect_around (pointer, TARGET_REACH));
  const CfNode *near = NULL;

  for (guint i = items->len; i-- > 0;)
    {
      const CfItem *item = items->pdata[i];

      if (item->kind != CF_ITEM_CARD
          || cf_point_distance (pointer, self->drag.port->at) < 2 * TARGET_REACH)
        continue;
      if (cf_rect_contains (item->rect, pointer))
        return item->node;
      if (item->node != self->drag.port->node
          && cf_rect_contains (cf_rect_grow (item->rect, TARGET_REACH), pointer))
        near = item->node;
    }
  return near;
}

CfLanding
cf_canvas_get_move_landing (CfCanvas *self)
{
  if (!self->drag.node || (!self->drag.loose && self->drag.moved->len != 1))
    return (CfLanding){ 0 };

  const CfBox *box = get_box (self, self->drag.node);
  if (!self->drag.loose)
    return cf_landing_rewire (cf_canvas_get_scene (self), box, cf_canvas_get_pointer (self));
  return cf_landing_at_point (cf_canvas_get_scene (self), box->node->type, box,
                              cf_canvas_get_pointer (self));
}

static void
finish_move (CfCanvas *self, GError **error)
{
  g_autoptr (GPtrArray) moved = g_ptr_array_ref (self->drag.moved);
  g_autofree char *id = self->drag.node ? g_strdup (self->drag.node->id) : NULL;
  CfLanding landing = cf_canvas_get_move_landing (self);

  if (landing.port)
    {
      cf_landing_move (&landing, self->editor, get_box (self, self->drag.node), error);
      return;
    }
  if (self->drag.by.x == 0 && self->drag.by.y == 0)
    return;

  /* A card left lying on a lane that it is not in would seem protected by it. */
  cf_editor_begin (self->editor, NULL);
  cf_canvas_move (self, moved, self->drag.by);
  if (id && g_hash_table_size (self->selected_nodes) == 1)
    cf_make_room (self->editor, id);
  cf_editor_end (self->editor);
}

static gboolean
opens_lane (CfCanvas *self, const CfPort *port, const CfNode *target)
{
  if (port->spare)
    return target->type
           && cf_box_is_loose (get_box (self, target),
                               cf_scene_get_nesting (cf_canvas_get_scene (self)));
  return port->kind == CF_PORT_PAIRING && !cf_node_get_target (port->node, port->exit);
}

void
cf_canvas_wire (CfCanvas *self, const CfPort *port, const CfNode *target, GError **error)
{
  g_autofree char *from = g_strdup (port->node->id);
  g_autofree char *exit = g_strdup (port->exit);
  g_autofree char *to = target ? g_strdup (target->id) : NULL;

  if (!target)
    {
      if (self->drag.lifted)
        cf_edit_unwire (self->editor, from, exit);
      else if (cf_point_distance (cf_canvas_get_pointer (self), port->at) >= 2 * TARGET_REACH)
        cf_canvas_search_from (self, port);
    }
  else if (opens_lane (self, port, target) && !cf_canvas_get_refusal (self))
    {
      /* The new lane comes to its frame, rather than stretch the frame to where it was. */
      CfLanding landing = cf_landing_at_port (cf_canvas_get_scene (self), target->type, port);
      cf_landing_move (&landing, self->editor, get_box (self, target), error);
    }
  else
    {
      /* A lane grows around what is wired into it. */
      cf_editor_begin (self->editor, NULL);
      if (cf_edit_wire (self->editor, from, exit, to, error)
          && get_box (self, cf_workflow_find (cf_editor_get_workflow (self->editor), to))
                 ->parent->frame)
        cf_make_room (self->editor, to);
      cf_editor_end (self->editor);
    }
}

/* A click on the empty place of a lane asks for its first step. */
static void
click_ground (CfCanvas *self)
{
  const CfScene *scene = cf_canvas_get_scene (self);
  const CfLane *lane = cf_canvas_hit (self, self->pointer).lane;
  gboolean is_vacant =
      lane && lane->frame && lane->boxes->len == 0 && !self->read_only
      && !cf_box_is_parallel (lane->frame) && !cf_scene_has_picture (scene)
      && cf_rect_contains (cf_lane_get_vacancy (lane, cf_scene_get_nesting (scene)),
                           cf_canvas_get_pointer (self));

  cf_canvas_select_node (self, is_vacant ? lane->head->id : NULL, FALSE);
  if (is_vacant)
    cf_canvas_search (self);
}

static void
finish_click (CfCanvas *self)
{
  const CfDrag *drag = &self->drag;

  if (drag->kind == CF_DRAG_WIRE && drag->lifted)
    cf_canvas_select_wire (self, drag->port, drag->adding);
  else if (drag->kind == CF_DRAG_WIRE)
    cf_canvas_select_node (self, drag->port->node->id, drag->adding);
  else if (drag->note && !drag->adding)
    cf_canvas_select_note (self, drag->note->serial, FALSE);
  else if (drag->kind == CF_DRAG_MOVE && !drag->adding)
    cf_canvas_select_node (self, drag->node->id, FALSE);
  else if (drag->kind == CF_DRAG_BAND && !drag->adding)
    click_ground (self);
}

void
cf_canvas_finish_drag (CfCanvas *self)
{
  g_autoptr (GError) error = NULL;

  if (!self->drag.under_way)
    finish_click (self);
  else if (self->drag.kind == CF_DRAG_BAND)
    cf_canvas_select_area (self, cf_rect_between (self->drag.start, cf_canvas_get_pointer (self)),
                           self->drag.adding);
  else if (self->drag.kind == CF_DRAG_MOVE)
    finish_move (self, &error);
  else if (self->drag.kind == CF_DRAG_WIRE)
    cf_canvas_wire (self, self->drag.port, cf_canvas_get_wire_target (self), &error);

  cf_canvas_cancel_drag (self);
  if (error)
    cf_canvas_refuse (self, error->message);
}
