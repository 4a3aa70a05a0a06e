#include "scene/nesting.h"

#include "scene/branches.h"

enum
{
  MAX_LANES = 3,
  EXCEPTION_INSET = 40,
};

gboolean
cf_role_heads_lane (CfRole role)
{
  return role == CF_ROLE_TRY || role == CF_ROLE_CATCH || role == CF_ROLE_FINALLY
         || role == CF_ROLE_LOOP || role == CF_ROLE_PARALLEL;
}

CfPlace *
cf_nesting_get_place (const CfNesting *self, const CfNode *node)
{
  return &self->places[node->index];
}

const CfPort *
cf_nesting_get_ports (const CfNesting *self, const CfNode *node, guint *n_ports)
{
  const CfPlace *place = cf_nesting_get_place (self, node);

  *n_ports = place->n_ports;
  return place->n_ports ? &g_array_index (self->ports, CfPort, place->first_port) : NULL;
}

const CfPort *
cf_nesting_find_port (const CfNesting *self, const CfNode *node, const char *exit)
{
  guint n_ports;
  const CfPort *ports = cf_nesting_get_ports (self, node, &n_ports);

  for (guint i = 0; i < n_ports; i++)
    if (g_str_equal (ports[i].exit, exit))
      return &ports[i];
  return NULL;
}

const CfNode *
cf_nesting_get_target (const CfNesting *self, const CfPort *port)
{
  const char *id = cf_node_get_target (port->node, port->exit);
  return id ? cf_workflow_find (self->workflow, id) : NULL;
}

static CfPort
classify_exit (const CfNode *node, const char *exit)
{
  CfRole role = cf_node_get_role (node);
  CfPort port = { node, exit, CF_PORT_SIDE };

  if (g_str_equal (exit, "exception"))
    port.kind = CF_PORT_EXCEPTION;
  else if ((role == CF_ROLE_TRY && g_str_equal (exit, "catch"))
           || (role == CF_ROLE_CATCH && g_str_equal (exit, "finally")))
    port.kind = CF_PORT_PAIRING;

  port.on_frame = cf_role_heads_lane (role)
                  && (port.kind == CF_PORT_EXCEPTION
                      || g_str_equal (exit, role == CF_ROLE_TRY ? "after" : "done"));
  port.labelled = port.kind == CF_PORT_SIDE && !g_str_equal (exit, "success")
                  && (port.on_frame || !cf_role_heads_lane (role));
  return port;
}

/* Puts a name that no branch has after those of the branches, and returns it. */
static const char *
add_spare_exit (CfNesting *self, const CfNode *node, GPtrArray *exits)
{
  g_autoptr (GString) name = g_string_new (NULL);
  guint count = 0;

  while (cf_node_is_branch (node, exits->pdata[count]))
    count++;
  for (guint n = count + 1; name->len == 0 || cf_node_get_target (node, name->str); n++)
    g_string_printf (name, "branch%u", n);
  g_ptr_array_insert (exits, (int) count, g_string_chunk_insert (self->exits, name->str));
  return exits->pdata[count];
}

static void
add_card (CfNesting *self, const CfNode *node)
{
  g_autoptr (GPtrArray) exits = cf_node_list_exits (node);
  CfPlace *place = cf_nesting_get_place (self, node);
  const char *spare =
      cf_node_get_role (node) == CF_ROLE_PARALLEL ? add_spare_exit (self, node, exits) : NULL;
  guint on_side = 0;

  place->first_port = self->ports->len;
  place->n_ports = exits->len;
  for (guint i = 0; i < exits->len; i++)
    {
      CfPort port = classify_exit (node, exits->pdata[i]);
      port.spare = port.exit == spare;
      port.exit = g_string_chunk_insert_const (self->exits, port.exit);
      on_side += !spare && port.kind == CF_PORT_SIDE && !port.on_frame;
      g_array_append_val (self->ports, port);
    }
  place->card = (CfRect){ node->x, node->y, CF_CARD_WIDTH,
                          CF_CARD_HEIGHT + CF_EXIT_PITCH * (MAX (on_side, 1) - 1.0) };
}

/* The heads of the lanes in a node's frame. Blocks of different scopes share no frame. */
static guint
list_heads (const CfStructure *structure, const CfNode *node, const CfNode **heads)
{
  static const CfRole roles[MAX_LANES] = { CF_ROLE_TRY, CF_ROLE_CATCH, CF_ROLE_FINALLY };
  CfRole role = cf_node_get_role (node);
  guint count = 0;

  if (role == CF_ROLE_LOOP || role == CF_ROLE_PARALLEL)
    heads[count++] = node;
  else if (cf_role_heads_lane (role))
    for (guint i = 0; i < MAX_LANES; i++)
      {
        const CfNode *head =
            roles[i] == role ? node : cf_structure_get_block (structure, node, roles[i]);
        if (head
            && cf_structure_get_scope (structure, head) == cf_structure_get_scope (structure, node))
          heads[count++] = head;
      }
  return count;
}

static void
add_branch_lanes (const CfNesting *self, CfBox *box)
{
  guint n_ports;
  const CfPort *ports = cf_nesting_get_ports (self, box->node, &n_ports);

  box->lanes = g_renew (CfLane, box->lanes, 1 + n_ports);
  for (guint i = 0; i < n_ports && !ports[i].on_frame; i++)
    box->lanes[box->n_lanes++] = (CfLane){ box, box->node, g_ptr_array_new (), ports[i].exit };
}

static CfBox *
add_box (CfNesting *self, const CfStructure *structure, const CfNode *node)
{
  const CfNode *heads[MAX_LANES];
  guint n_heads = list_heads (structure, node, heads);
  CfBox *box = g_new0 (CfBox, 1);

  box->lanes = g_new0 (CfLane, n_heads);
  for (guint i = 0; i < n_heads; i++)
    if (!cf_nesting_get_place (self, heads[i])->box)
      {
        box->lanes[box->n_lanes++] = (CfLane){ box, heads[i], g_ptr_array_new () };
        cf_nesting_get_place (self, heads[i])->box = box;
      }
  box->node = box->n_lanes ? box->lanes[0].head : node;
  cf_nesting_get_place (self, node)->box = box;
  if (cf_box_is_parallel (box))
    add_branch_lanes (self, box);
  return box;
}

static void
free_box (gpointer data)
{
  CfBox *box = data;

  for (guint i = 0; i < box->n_lanes; i++)
    g_ptr_array_unref (box->lanes[i].boxes);
  g_clear_pointer (&box->folded, g_ptr_array_unref);
  g_free (box->lanes);
  g_free (box);
}

static CfLane *
find_parent (CfNesting *self, const CfStructure *structure, const CfBox *box)
{
  const CfScope *scope = cf_structure_get_scope (structure, box->node);
  CfBox *frame = scope && scope->opener ? cf_nesting_get_place (self, scope->opener)->box : NULL;

  if (frame && cf_box_is_parallel (frame))
    {
      const CfScope *first = cf_structure_get_opened (structure, scope->opener)->pdata[0];
      return &frame->lanes[1 + scope->index - first->index];
    }
  for (guint i = 0; frame && i < frame->n_lanes; i++)
    if (frame->lanes[i].head == scope->opener)
      return &frame->lanes[i];
  return &self->top;
}

CfNesting *
cf_nesting_new (const CfWorkflow *workflow, const CfStructure *structure)
{
  CfNesting *self = g_new0 (CfNesting, 1);
  g_autoptr (GPtrArray) boxes = g_ptr_array_new ();

  self->workflow = workflow;
  self->top.boxes = g_ptr_array_new ();
  self->boxes = g_ptr_array_new_with_free_func (free_box);
  self->places = g_new0 (CfPlace, workflow->nodes->len);
  self->ports = g_array_new (FALSE, FALSE, sizeof (CfPort));
  self->exits = g_string_chunk_new (64);
  self->notes = g_new (CfRect, workflow->notes->len);

  for (guint i = 0; i < workflow->notes->len; i++)
    self->notes[i] = cf_note_measure (&g_array_index (workflow->notes, CfNote, i));
  for (guint i = 0, handlers = 0; i < workflow->nodes->len; i++)
    {
      add_card (self, workflow->nodes->pdata[i]);
      if (cf_node_get_role (workflow->nodes->pdata[i]) == CF_ROLE_HANDLER)
        self->places[i].rank = handlers++;
      if (!self->places[i].box)
        g_ptr_array_add (boxes, add_box (self, structure, workflow->nodes->pdata[i]));
    }
  for (guint i = 0; i < boxes->len; i++)
    {
      CfBox *box = boxes->pdata[i];
      box->parent = find_parent (self, structure, box);
      g_ptr_array_add (box->parent->boxes, box);
    }

  g_ptr_array_extend (self->boxes, self->top.boxes, NULL, NULL);
  for (guint i = 0; i < self->boxes->len; i++)
    {
      const CfBox *box = self->boxes->pdata[i];
      for (guint j = 0; j < box->n_lanes; j++)
        g_ptr_array_extend (self->boxes, box->lanes[j].boxes, NULL, NULL);
    }
  cf_nesting_measure (self);
  return self;
}

void
cf_nesting_free (CfNesting *self)
{
  g_ptr_array_unref (self->top.boxes);
  g_ptr_array_unref (self->boxes);
  g_array_unref (self->ports);
  g_free (self->places);
  g_free (self->notes);
  g_string_chunk_free (self->exits);
  g_free (self);
}

CfRect
cf_lane_get_vacancy (const CfLane *lane, const CfNesting *nesting)
{
  CfRect head = cf_nesting_get_place (nesting, lane->head)->card;
  return (CfRect){ cf_rect_right (head) + CF_COLUMN_GAP, head.y, CF_VACANCY_WIDTH, CF_CARD_HEIGHT };
}

static void
measure_lane (CfNesting *self, CfLane *lane)
{
  CfRect content = cf_nesting_get_place (self, lane->head)->card;

  if (lane->exit && lane->boxes->len > 0)
    content = ((const CfBox *) lane->boxes->pdata[0])->rect;
  else if (lane->boxes->len == 0 && !cf_box_is_parallel (lane->frame))
    content = cf_rect_union (content, cf_lane_get_vacancy (lane, self));
  for (guint i = 0; i < lane->boxes->len; i++)
    {
      const CfBox *box = lane->boxes->pdata[i];
      CfRect rect = box->rect;

      rect.width += box->margin;
      content = cf_rect_union (content, rect);
    }
  lane->needed = (CfRect){ content.x - CF_LANE_LEFT, content.y - CF_LANE_TOP,
                           content.width + CF_LANE_LEFT + CF_LANE_RIGHT,
                           content.height + CF_LANE_TOP + CF_LANE_BOTTOM };
}

/* Lanes fill their frame from top to bottom, in whatever order their cards were left. */
static void
share_frame (CfBox *box)
{
  for (guint i = 0; i < box->n_lanes; i++)
    {
      CfLane *lane = &box->lanes[i];
      double end = cf_rect_bottom (box->rect);

      for (guint j = 0; j < box->n_lanes; j++)
        {
          double other = box->lanes[j].needed.y;
          if (other > lane->needed.y || (other == lane->needed.y && j > i))
            end = MIN (end, other);
        }
      lane->rect = (CfRect){ box->rect.x, lane->needed.y, box->rect.width, end - lane->needed.y };
    }
}

void
cf_nesting_measure_box (CfNesting *self, CfBox *box)
{
  guint n_ports;
  const CfPort *ports = cf_nesting_get_ports (self, box->node, &n_ports);

  box->margin = 0;
  for (guint i = 0; i < n_ports; i++)
    if (ports[i].labelled)
      box->margin = ports[i].on_frame ? CF_LABEL_WIDTH / 2 - 5 : CF_LABEL_WIDTH;

  if (box->folded)
    cf_nesting_get_place (self, box->node)->card.height = CF_CARD_HEIGHT;
  box->rect = cf_nesting_get_place (self, box->node)->card;
  for (guint i = 0; i < box->n_lanes; i++)
    {
      measure_lane (self, &box->lanes[i]);
      box->rect = cf_rect_union (box->rect, box->lanes[i].needed);
    }
  if (cf_box_is_parallel (box))
    cf_box_measure_branches (box);
  else
    share_frame (box);
}

static void
place_ports (CfNesting *self, CfPlace *place)
{
  if (place->hidden)
    place->card = place->box->rect;

  double y = place->card.y + CF_INPUT_Y;

  for (guint i = 0; i < place->n_ports; i++)
    {
      CfPort *port = &g_array_index (self->ports, CfPort, place->first_port + i);
      CfRect rect = port->on_frame ? place->box->rect : place->card;

      if (port->kind == CF_PORT_EXCEPTION)
        port->at = (CfPoint){ cf_rect_right (rect) - EXCEPTION_INSET, cf_rect_bottom (rect) };
      else if (port->kind == CF_PORT_PAIRING)
        port->at = (CfPoint){ cf_rect_center (rect).x, cf_rect_bottom (rect) };
      else if (port->on_frame)
        port->at = (CfPoint){ cf_rect_right (rect), place->card.y + CF_INPUT_Y };
      else
        {
          port->at = (CfPoint){ cf_rect_right (rect), y };
          /* The wires of a Parallel fork from one point. */
          y += cf_box_is_parallel (place->box) ? 0 : CF_EXIT_PITCH;
        }
    }
}

void
cf_nesting_measure (CfNesting *self)
{
  for (guint i = self->boxes->len; i-- > 0;)
    cf_nesting_measure_box (self, self->boxes->pdata[i]);
  for (guint i = 0; i < self->workflow->nodes->len; i++)
    place_ports (self, &self->places[i]);
}

void
cf_nesting_shift (CfNesting *self, const GPtrArray *nodes, CfPoint by)
{
  for (guint i = 0; i < nodes->len; i++)
    {
      CfRect *card = &cf_nesting_get_place (self, nodes->pdata[i])->card;

      card->x += by.x;
      card->y += by.y;
    }
  cf_nesting_measure (self);
}

void
cf_nesting_shift_notes (CfNesting *self, GHashTable *serials, CfPoint by)
{
  const GArray *notes = self->workflow->notes;

  for (guint i = 0; i < notes->len; i++)
    if (g_hash_table_contains (serials, GUINT_TO_POINTER (g_array_index (notes, CfNote, i).serial)))
      {
        self->notes[i].x += by.x;
        self->notes[i].y += by.y;
      }
}

/* Empties `pending` without recursion, since frames nest to any depth. */
static void
collect (GPtrArray *pending, GPtrArray *nodes)
{
  while (pending->len > 0)
    {
      const CfBox *box = g_ptr_array_steal_index (pending, pending->len - 1);

      if (box->n_lanes == 0)
        g_ptr_array_add (nodes, (gpointer) box->node);
      if (box->folded)
        g_ptr_array_extend (nodes, box->folded, NULL, NULL);
      for (guint i = 0; i < box->n_lanes; i++)
        {
          if (!box->lanes[i].exit)
            g_ptr_array_add (nodes, (gpointer) box->lanes[i].head);
          g_ptr_array_extend (pending, box->lanes[i].boxes, NULL, NULL);
        }
    }
}

void
cf_box_collect (const CfBox *box, GPtrArray *nodes)
{
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();

  g_ptr_array_add (pending, (gpointer) box);
  collect (pending, nodes);
}

void
cf_lane_collect (const CfLane *lane, GPtrArray *nodes)
{
  g_autoptr (GPtrArray) pending = g_ptr_array_copy (lane->boxes, NULL, NULL);

  if (!lane->exit)
    g_ptr_array_add (nodes, (gpointer) lane->head);
  collect (pending, nodes);
}
