/* Each lane is laid out by itself, the innermost first. A box's column is the length of the
 * longest way to it; a row is a run of first exits, and lies below whatever its columns hold.
 * A flow that comes out long is then wrapped. */
#include "scene/layout/layout.h"

#include "scene/branches.h"
#include "scene/layout/wrap.h"

typedef struct Cell Cell;
struct Cell
{
  CfBox *box;
  Cell *parent; /* the cell from which it was first reached */
  Cell *next;   /* in its row */
  guint cursor; /* the next port to follow */
  guint column;
  guint finished; /* when its search ended, from 1 */
  guint stage;    /* of the nearest cell on the main way, among itself and its parents */
  gboolean main;  /* it is on the way to the last column */
  gboolean seen;
  gboolean entered; /* a wire from its own lane leads to it */
  CfPoint at;       /* its card, from its lane's head card */
  CfRect extent;    /* its box, from its card */
  double reach;     /* for a handler: the right edge of all that leads to it */
};

typedef struct
{
  CfNesting *nesting;
  Cell *cells;      /* by the index of a box's node */
  gboolean wrapped; /* the last group was */
} Layout;

typedef struct
{
  double x;
  double width;
  double floor; /* where the next box may begin */
} Column;

static Cell *
get_cell (Layout *self, const CfNode *node)
{
  return &self->cells[cf_nesting_get_place (self->nesting, node)->box->node->index];
}

/* The cell in `lane` that a node's port leads to. Handlers are laid out apart. */
static Cell *
follow (Layout *self, const CfLane *lane, const CfNode *node, guint port)
{
  guint n_ports;
  const CfPort *ports = cf_nesting_get_ports (self->nesting, node, &n_ports);
  const CfNode *target = cf_nesting_get_target (self->nesting, &ports[port]);

  if (!target || cf_node_get_role (target) == CF_ROLE_HANDLER)
    return NULL;

  const CfBox *box = cf_nesting_get_place (self->nesting, target)->box;
  return box->parent == lane && box->node != node ? get_cell (self, target) : NULL;
}

static guint
count_ports (Layout *self, const CfNode *node)
{
  return cf_nesting_get_place (self->nesting, node)->n_ports;
}

/* A depth-first search that adds the first cell of each row, and every cell as it is finished. */
static void
explore (Layout *self, Cell *cell, GPtrArray *rows, GPtrArray *finished)
{
  if (!cell || cell->seen)
    return;
  cell->seen = TRUE;
  g_ptr_array_add (rows, cell);

  while (cell)
    {
      const CfNode *node = cell->box->node;

      if (cell->cursor == count_ports (self, node))
        {
          g_ptr_array_add (finished, cell);
          cell->finished = finished->len;
          cell = cell->parent;
          continue;
        }

      guint n_ports;
      guint port = cell->cursor++;
      CfPortKind kind = cf_nesting_get_ports (self->nesting, node, &n_ports)[port].kind;
      Cell *target = follow (self, cell->box->parent, node, port);

      if (!target || target->seen)
        continue;
      if (!cell->next && kind == CF_PORT_SIDE && (port == 0 || cell->box->n_lanes > 0))
        cell->next = target;
      else
        g_ptr_array_add (rows, target);
      target->seen = TRUE;
      target->parent = cell;
      cell = target;
    }
}

static Column *
make_columns (Layout *self, const GPtrArray *finished, double x)
{
  Column *columns = g_new0 (Column, finished->len);

  for (guint i = finished->len; i-- > 0;)
    {
      Cell *cell = finished->pdata[i];
      Column *column = &columns[cell->column];

      column->width = MAX (column->width, cell->extent.width + cell->box->margin);
      for (guint port = 0; port < count_ports (self, cell->box->node); port++)
        {
          Cell *target = follow (self, cell->box->parent, cell->box->node, port);
          if (target && target->column != G_MAXUINT && target->finished < cell->finished)
            target->column = MAX (target->column, cell->column + 1);
        }
    }
  for (guint i = 0; i < finished->len; i++)
    {
      columns[i].x = x;
      columns[i].floor = -INFINITY;
      x += columns[i].width + CF_COLUMN_GAP;
    }
  return columns;
}

static void
place_row (Cell *first, Column *columns)
{
  double y = first->parent ? first->parent->at.y + CF_CARD_HEIGHT + CF_ROW_GAP : 0;

  if (first->parent)
    y = MAX (y, first->parent->at.y + cf_rect_bottom (first->parent->extent) + CF_GRID * 2);
  for (Cell *cell = first; cell; cell = cell->next)
    y = MAX (y, columns[cell->column].floor - cell->extent.y);
  for (Cell *cell = first; cell; cell = cell->next)
    {
      cell->at = (CfPoint){ columns[cell->column].x - cell->extent.x, y };
      columns[cell->column].floor = y + cf_rect_bottom (cell->extent) + CF_ROW_GAP;
    }
}

static CfRect
get_rect (const Cell *cell)
{
  return (CfRect){ cell->at.x + cell->extent.x, cell->at.y + cell->extent.y, cell->extent.width,
                   cell->extent.height };
}

/* Returns how many there are. */
static guint
number_stages (const GPtrArray *finished)
{
  Cell *last = finished->pdata[0];
  guint count = 0;

  for (guint i = 1; i < finished->len; i++)
    if (((Cell *) finished->pdata[i])->column > last->column)
      last = finished->pdata[i];
  for (Cell *cell = last; cell; cell = cell->parent, count++)
    cell->main = TRUE;
  for (guint i = finished->len; i-- > 0;)
    {
      Cell *cell = finished->pdata[i];
      cell->stage = cell->parent ? cell->parent->stage + cell->main : 0;
    }
  return count;
}

/* Only wires into a row's first box may come from the row before, so that they read as one. */
static void
tie_stages (Layout *self, const GPtrArray *finished, CfStage *stages, guint n_stages)
{
  g_autofree guint *ends = g_new0 (guint, n_stages); /* the last stage that is tied to each */

  for (guint i = 0; i < finished->len; i++)
    {
      const Cell *cell = finished->pdata[i];

      for (guint port = 0; port < count_ports (self, cell->box->node); port++)
        {
          const Cell *target = follow (self, cell->box->parent, cell->box->node, port);

          if (!target || target->column == G_MAXUINT)
            continue;
          if (target->stage > cell->stage)
            ends[cell->stage] = MAX (ends[cell->stage], target->stage - target->main);
          else
            ends[target->stage] = MAX (ends[target->stage], cell->stage);
        }
    }
  for (guint i = 1, end = 0; i < n_stages; i++)
    {
      end = MAX (end, ends[i - 1]);
      stages[i].tied = i <= end;
    }
}

static gboolean
wrap_group (Layout *self, const GPtrArray *finished)
{
  guint n_stages = number_stages (finished);
  g_autofree CfStage *stages = g_new0 (CfStage, n_stages);

  for (guint i = 0; i < finished->len; i++)
    {
      const Cell *cell = finished->pdata[i];
      CfRect *rect = &stages[cell->stage].rect;

      *rect = rect->width > 0 ? cf_rect_union (*rect, get_rect (cell)) : get_rect (cell);
    }
  tie_stages (self, finished, stages, n_stages);
  if (!cf_wrap_stages (stages, n_stages))
    return FALSE;
  for (guint i = 0; i < finished->len; i++)
    {
      Cell *cell = finished->pdata[i];

      cell->at.x += stages[cell->stage].shift.x;
      cell->at.y += stages[cell->stage].shift.y;
    }
  return TRUE;
}

/* Lays out all that `roots` lead to, from `corner` rightward and down, and returns its lower edge.
 * Unless `below`, the first row's cards stand at the corner, and frames may rise above it. */
static double
place_group (Layout *self, const GPtrArray *roots, CfPoint corner, gboolean below)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();
  g_autoptr (GPtrArray) finished = g_ptr_array_new ();
  double top = 0;
  double bottom = corner.y;

  for (guint i = 0; i < roots->len; i++)
    explore (self, roots->pdata[i], rows, finished);

  g_autofree Column *columns = make_columns (self, finished, corner.x);
  for (guint i = 0; i < rows->len; i++)
    place_row (rows->pdata[i], columns);
  self->wrapped = finished->len > 0 && wrap_group (self, finished);
  for (guint i = 0; below && i < finished->len; i++)
    top = MIN (top, get_rect (finished->pdata[i]).y);
  for (guint i = 0; i < finished->len; i++)
    {
      Cell *cell = finished->pdata[i];

      cell->at.y += corner.y - top;
      cell->column = G_MAXUINT; /* later groups leave it alone */
      bottom = MAX (bottom, cf_rect_bottom (get_rect (cell)));
    }
  return bottom;
}

static void
move_card (Layout *self, const CfNode *node, CfPoint to)
{
  CfRect *card = &cf_nesting_get_place (self->nesting, node)->card;

  card->x = to.x;
  card->y = to.y;
}

/* Leaves the lane's head at 0, 0 and its boxes beside it. */
static void
place_lane (Layout *self, CfLane *lane)
{
  g_autoptr (GPtrArray) roots = g_ptr_array_new ();
  guint first = lane->exit ? (guint) (lane - lane->frame->lanes) - 1 : 0;
  guint end = lane->exit ? first + 1 : count_ports (self, lane->head);

  for (guint port = first; port < end; port++)
    g_ptr_array_add (roots, follow (self, lane, lane->head, port));
  for (guint i = 0; i < lane->boxes->len; i++)
    g_ptr_array_add (roots, get_cell (self, ((CfBox *) lane->boxes->pdata[i])->node));
  place_group (self, roots,
               (CfPoint){ CF_CARD_WIDTH + CF_COLUMN_GAP + (lane->exit ? CF_FORK_ROOM : 0), 0 },
               FALSE);

  move_card (self, lane->head, (CfPoint){ 0, 0 });
  for (guint i = 0; i < lane->boxes->len; i++)
    {
      CfBox *box = lane->boxes->pdata[i];
      box->rect = get_rect (get_cell (self, box->node));
    }
}

/* Each branch was laid out level with the Parallel's card. This puts one below the other. */
static void
stack_branches (Layout *self, CfBox *box)
{
  double floor = box->lanes[1].needed.y;

  for (guint i = 1; i < box->n_lanes; i++)
    {
      const CfLane *lane = &box->lanes[i];

      for (guint j = 0; j < lane->boxes->len; j++)
        {
          CfBox *inner = lane->boxes->pdata[j];
          Cell *cell = get_cell (self, inner->node);

          cell->at.y += floor - lane->needed.y;
          inner->rect = get_rect (cell);
        }
      if (lane->boxes->len > 0)
        floor += lane->needed.height;
    }
  cf_nesting_measure_box (self->nesting, box);
}

/* Leaves each head's card where it stands from the first. */
static void
size_box (Layout *self, CfBox *box)
{
  Cell *cell = &self->cells[box->node->index];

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
measure_reach (Layout *self)
{
  g_autofree double *edges = g_new0 (double, self->nesting->workflow->nodes->len);

  for (guint i = 0; i < self->nesting->boxes->len; i++)
    {
      const CfBox *box = self->nesting->boxes->pdata[i];
      const CfBox *frame = box->parent->frame;
      const Cell *cell = get_cell (self, box->node);
      double *edge = &edges[box->node->index];

      if (frame)
        *edge = edges[frame->node->index];
      else if (cell->seen)
        *edge = cf_rect_right (get_rect (cell)) + CF_COLUMN_GAP;
    }
  for (guint i = 0; i < self->nesting->ports->len; i++)
    {
      const CfPort *port = &g_array_index (self->nesting->ports, CfPort, i);
      const CfNode *target =
          port->kind == CF_PORT_EXCEPTION ? cf_nesting_get_target (self->nesting, port) : NULL;
      double edge = edges[cf_nesting_get_place (self->nesting, port->node)->box->node->index];

      if (target && cf_node_get_role (target) == CF_ROLE_HANDLER)
        get_cell (self, target)->reach = MAX (get_cell (self, target)->reach, edge);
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
get_group (const Cell *cell, const CfNode *node)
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
place_top (Layout *self)
{
  const CfLane *top = &self->nesting->top;
  g_autoptr (GPtrArray) roots = g_ptr_array_new ();
  gboolean wrapped = FALSE;
  double y = 0;

  for (guint i = 0; i < top->boxes->len; i++)
    {
      const CfNode *node = ((CfBox *) top->boxes->pdata[i])->node;
      for (guint port = 0; port < count_ports (self, node); port++)
        {
          Cell *target = follow (self, top, node, port);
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
          Cell *cell = get_cell (self, node);

          if (cell->seen || get_group (cell, node) != group)
            continue;
          g_ptr_array_set_size (roots, 0);
          g_ptr_array_add (roots, cell);
          y = place_group (self, roots, (CfPoint){ cell->reach, y }, y > 0) + CF_ROW_GAP;
          wrapped |= self->wrapped;
          y += self->wrapped ? CF_LANE_TOP : 0;
        }
    }
}

void
cf_layout_arrange (CfNesting *nesting)
{
  g_autofree Cell *cells = g_new0 (Cell, nesting->workflow->nodes->len);
  Layout self = { nesting, cells };

  for (guint i = nesting->boxes->len; i-- > 0;)
    size_box (&self, nesting->boxes->pdata[i]);
  place_top (&self);

  for (guint i = 0; i < nesting->boxes->len; i++)
    {
      const CfBox *box = nesting->boxes->pdata[i];
      CfPoint at = get_cell (&self, box->node)->at;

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
