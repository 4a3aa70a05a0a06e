/* Each lane is laid out by itself, the innermost first, and then the groups of the top level. */
#include "scene/layout/layout.h"

#include "scene/branches.h"
#include "scene/layout/group.h"

static void
move_card (CfLayout *self, const CfNode *node, CfPoint to)
{
  CfRect *card = &cf_nesting_get_place (self->nesting, node)->card;

  card->x = to.x;
  card->y = to.y;
}

/* Leaves the lane's head at 0, 0 and its boxes beside it. */
static void
place_lane (CfLayout *self, CfLane *lane)
{
  g_autoptr (GPtrArray) roots = g_ptr_array_new ();
  guint first = lane->exit ? (guint) (lane - lane->frame->lanes) - 1 : 0;
  guint end = lane->exit ? first + 1 : cf_layout_count_ports (self, lane->head);

  for (guint port = first; port < end; port++)
    g_ptr_array_add (roots, cf_layout_follow (self, lane, lane->head, port));
  for (guint i = 0; i < lane->boxes->len; i++)
    g_ptr_array_add (roots, cf_layout_get_cell (self, ((CfBox *) lane->boxes->pdata[i])->node));
  cf_layout_place_group (
      self, roots, (CfPoint){ CF_CARD_WIDTH + CF_COLUMN_GAP + (lane->exit ? CF_FORK_ROOM : 0), 0 },
      FALSE);

  move_card (self, lane->head, (CfPoint){ 0, 0 });
  for (guint i = 0; i < lane->boxes->len; i++)
    {
      CfBox *box = lane->boxes->pdata[i];
      box->rect = cf_cell_get_rect (cf_layout_get_cell (self, box->node));
    }
}

/* Each branch was laid out level with the Parallel's card. This puts one below the other. */
static void
stack_branches (CfLayout *self, CfBox *box)
{
  double floor = box->lanes[1].needed.y;

  for (guint i = 1; i < box->n_lanes; i++)
    {
      const CfLane *lane = &box->lanes[i];

      for (guint j = 0; j < lane->boxes->len; j++)
        {
          CfBox *inner = lane->boxes->pdata[j];
          CfCell *cell = cf_layout_get_cell (self, inner->node);

          cell->at.y += floor - lane->needed.y;
          inner->rect = cf_cell_get_rect (cell);
        }
      if (lane->boxes->len > 0)
        floor += lane->needed.height;
    }
  cf_nesting_measure_box (self->nesting, box);
}

/* Leaves each head's card where it stands from the first. */
static void
size_box (CfLayout *self, CfBox *box)
{
  CfCell *cell = &self->cells[box->node->index];

  cell->box = box;
  move_card (self, box->node, (CfPoint){ 0, 0 });
  for (guint i = 0; i < box->n_lanes; i++)
    place_lane (self, &box->lanes[i]);
  cf_nesting_measure_box (self->nesting, box);

  if (cf_box_is_parallel (box))
    {
      stack_branches (self, box);
      cell->extent = box->rect;
      return;
    }

  cell->extent = box->n_lanes ? box->lanes[0].needed : box->rect;
  for (guint i = 1; i < box->n_lanes; i++)
    {
      CfRect needed = box->lanes[i].needed;

      move_card (self, box->lanes[i].head,
                 (CfPoint){ 0, cf_rect_bottom (cell->extent) - needed.y });
      needed.y = cf_rect_bottom (cell->extent);
      cell->extent = cf_rect_union (cell->extent, needed);
    }
}

/* Tells each handler how far to the right the wires into it begin. */
static void
measure_reach (CfLayout *self)
{
  g_autofree double *edges = g_new0 (double, self->nesting->workflow->nodes->len);

  for (guint i = 0; i < self->nesting->boxes->len; i++)
    {
      const CfBox *box = self->nesting->boxes->pdata[i];
      const CfBox *frame = box->parent->frame;
      const CfCell *cell = cf_layout_get_cell (self, box->node);
      double *edge = &edges[box->node->index];

      if (frame)
        *edge = edges[frame->node->index];
      else if (cell->seen)
        *edge = cf_rect_right (cf_cell_get_rect (cell)) + CF_COLUMN_GAP;
    }
  for (guint i = 0; i < self->nesting->ports->len; i++)
    {
      const CfPort *port = &g_array_index (self->nesting->ports, CfPort, i);
      const CfNode *target =
          port->kind == CF_PORT_EXCEPTION ? cf_nesting_get_target (self->nesting, port) : NULL;
      double edge = edges[cf_nesting_get_place (self->nesting, port->node)->box->node->index];

      if (target && cf_node_get_role (target) == CF_ROLE_HANDLER)
        cf_layout_get_cell (self, target)->reach =
            MAX (cf_layout_get_cell (self, target)->reach, edge);
    }
}

typedef enum
{
  GROUP_START,
  GROUP_HANDLER,
  GROUP_LOOSE,
  GROUP_CYCLE,
} Group;

static Group
get_group (const CfCell *cell, const CfNode *node)
{
  CfRole role = cf_node_get_role (node);

  if (role == CF_ROLE_START)
    return GROUP_START;
  if (role == CF_ROLE_HANDLER)
    return GROUP_HANDLER;
  return cell->entered ? GROUP_CYCLE : GROUP_LOOSE;
}

/* Stacks Start's flow, then each handler's, then whatever is loose. */
static void
place_top (CfLayout *self)
{
  const CfLane *top = &self->nesting->top;
  g_autoptr (GPtrArray) roots = g_ptr_array_new ();
  gboolean wrapped = FALSE;
  double y = 0;

  for (guint i = 0; i < top->boxes->len; i++)
    {
      const CfNode *node = ((CfBox *) top->boxes->pdata[i])->node;
      for (guint port = 0; port < cf_layout_count_ports (self, node); port++)
        {
          CfCell *target = cf_layout_follow (self, top, node, port);
          if (target)
            target->entered = TRUE;
        }
    }

  for (Group group = GROUP_START; group <= GROUP_CYCLE; group++)
    {
      /* Below several rows a handler begins one more, and its trunk runs down their left. */
      if (group == GROUP_HANDLER && !wrapped)
        measure_reach (self);
      for (guint i = 0; i < top->boxes->len; i++)
        {
          const CfNode *node = ((CfBox *) top->boxes->pdata[i])->node;
          CfCell *cell = cf_layout_get_cell (self, node);

          if (cell->seen || get_group (cell, node) != group)
            continue;
          g_ptr_array_set_size (roots, 0);
          g_ptr_array_add (roots, cell);
          y = cf_layout_place_group (self, roots, (CfPoint){ cell->reach, y }, y > 0) + CF_ROW_GAP;
          wrapped |= self->wrapped;
          y += self->wrapped ? CF_LANE_TOP : 0;
        }
    }
}

void
cf_layout_arrange (CfNesting *nesting)
{
  g_autofree CfCell *cells = g_new0 (CfCell, nesting->workflow->nodes->len);
  CfLayout self = { nesting, cells };

  for (guint i = nesting->boxes->len; i-- > 0;)
    size_box (&self, nesting->boxes->pdata[i]);
  place_top (&self);

  for (guint i = 0; i < nesting->boxes->len; i++)
    {
      const CfBox *box = nesting->boxes->pdata[i];
      CfPoint at = cf_layout_get_cell (&self, box->node)->at;

      if (box->parent->head)
        {
          CfRect head = cf_nesting_get_place (nesting, box->parent->head)->card;
          at = (CfPoint){ head.x + at.x, head.y + at.y };
        }
      move_card (&self, box->node, at);
      for (guint j = 1; j < box->n_lanes && !box->lanes[j].exit; j++)
        {
          const CfNode *head = box->lanes[j].head;
          move_card (&self, head,
                     (CfPoint){ at.x, at.y + cf_nesting_get_place (nesting, head)->card.y });
        }
    }
}
