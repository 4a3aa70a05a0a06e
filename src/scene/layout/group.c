#include "scene/layout/group.h"

#include "scene/layout/wrap.h"

typedef struct
{
  double x;
  double width;
  double floor; /* where the next box may begin */
} Column;

/* A depth-first search that adds the first cell of each row, and every cell as it is finished. */
static void
explore (CfLayout *self, CfCell *cell, GPtrArray *rows, GPtrArray *finished)
{
  if (!cell || cell->seen)
    return;
  cell->seen = TRUE;
  g_ptr_array_add (rows, cell);

  while (cell)
    {
      const CfNode *node = cell->box->node;

      if (cell->cursor == cf_layout_count_ports (self, node))
        {
          g_ptr_array_add (finished, cell);
          cell->finished = finished->len;
          cell = cell->parent;
          continue;
        }

      guint n_ports;
      guint port = cell->cursor++;
      CfPortKind kind = cf_nesting_get_ports (self->nesting, node, &n_ports)[port].kind;
      CfCell *target = cf_layout_follow (self, cell->box->parent, node, port);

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
make_columns (CfLayout *self, const GPtrArray *finished, double x)
{
  Column *columns = g_new0 (Column, finished->len);

  for (guint i = finished->len; i-- > 0;)
    {
      CfCell *cell = finished->pdata[i];
      Column *column = &columns[cell->column];

      column->width = MAX (column->width, cell->extent.width + cell->box->margin);
      for (guint port = 0; port < cf_layout_count_ports (self, cell->box->node); port++)
        {
          CfCell *target = cf_layout_follow (self, cell->box->parent, cell->box->node, port);
          if (target && !target->placed && target->finished < cell->finished)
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
place_row (CfCell *first, Column *columns)
{
  double y = first->parent ? first->parent->at.y + CF_CARD_HEIGHT + CF_ROW_GAP : 0;

  if (first->parent)
    y = MAX (y, first->parent->at.y + cf_rect_bottom (first->parent->extent) + CF_GRID * 2);
  for (CfCell *cell = first; cell; cell = cell->next)
    y = MAX (y, columns[cell->column].floor - cell->extent.y);
  for (CfCell *cell = first; cell; cell = cell->next)
    {
      cell->at = (CfPoint){ columns[cell->column].x - cell->extent.x, y };
      columns[cell->column].floor = y + cf_rect_bottom (cell->extent) + CF_ROW_GAP;
    }
}

/* Returns how many there are. */
static guint
number_stages (const GPtrArray *finished)
{
  CfCell *last = finished->pdata[0];
  guint count = 1;

  for (guint i = 1; i < finished->len; i++)
    if (((CfCell *) finished->pdata[i])->column > last->column)
      last = finished->pdata[i];
  last->main = TRUE;
  for (; last->parent; last = last->parent, count++)
    last->parent->main = TRUE;
  for (guint i = finished->len; i-- > 0;)
    {
      CfCell *cell = finished->pdata[i];
      cell->stage = cell->parent ? cell->parent->stage + cell->main : 0;
    }
  return count;
}

/* Only wires into a row's first box may come from the row before, so that they read as one. */
static void
tie_stages (CfLayout *self, const GPtrArray *finished, CfStage *stages, guint n_stages)
{
  g_autofree guint *ends = g_new0 (guint, n_stages); /* the last stage that is tied to each */

  for (guint i = 0; i < finished->len; i++)
    {
      const CfCell *cell = finished->pdata[i];

      for (guint port = 0; port < cf_layout_count_ports (self, cell->box->node); port++)
        {
          const CfCell *target = cf_layout_follow (self, cell->box->parent, cell->box->node, port);

          if (!target || target->placed)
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
wrap_group (CfLayout *self, const GPtrArray *finished)
{
  guint n_stages = number_stages (finished);
  g_autofree CfStage *stages = g_new0 (CfStage, n_stages);

  for (guint i = 0; i < finished->len; i++)
    {
      const CfCell *cell = finished->pdata[i];
      CfRect *rect = &stages[cell->stage].rect;

      *rect = rect->width > 0 ? cf_rect_union (*rect, cf_cell_get_rect (cell))
                              : cf_cell_get_rect (cell);
    }
  tie_stages (self, finished, stages, n_stages);
  if (!cf_wrap_stages (stages, n_stages))
    return FALSE;
  for (guint i = 0; i < finished->len; i++)
    {
      CfCell *cell = finished->pdata[i];

      cell->at.x += stages[cell->stage].shift.x;
      cell->at.y += stages[cell->stage].shift.y;
    }
  return TRUE;
}

double
cf_layout_place_group (CfLayout *self, const GPtrArray *roots, CfPoint corner, gboolean below)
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
    top = MIN (top, cf_cell_get_rect (finished->pdata[i]).y);
  for (guint i = 0; i < finished->len; i++)
    {
      CfCell *cell = finished->pdata[i];

      cell->at.y += corner.y - top;
      cell->placed = TRUE;
      bottom = MAX (bottom, cf_rect_bottom (cf_cell_get_rect (cell)));
    }
  return bottom;
}
