/* CSV text split into rows of cells, before any row is taken for a title or a header. No other
 * file knows of libcsv. */
#pragma once

#include "value/value.h"

#include <gio/gio.h>

#define CF_CSV_MAX_CELLS 100000000

typedef struct
{
  guint line;
  guint first; /* among the grid's cells */
  guint width;
  guint filled; /* how many of its cells are not blank */
  gboolean follows_gap;
} CfCsvRow;

typedef struct
{
  CfValue cells;
  GArray *rows; /* of CfCsvRow, without the empty ones */
} CfCsvGrid;

void cf_csv_grid_clear (CfCsvGrid *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CfCsvGrid, cf_csv_grid_clear)

/* After a failure the grid holds the rows before the fault. */
gboolean cf_csv_grid_read (CfCsvGrid *self, const char *text, gsize length, char delimiter,
                           guint first_line, GCancellable *cancellable, GError **error);

static inline const CfCsvRow *
cf_csv_grid_get_row (const CfCsvGrid *self, guint position)
{
  return &g_array_index (self->rows, CfCsvRow, position);
}

/* Borrowed, and empty past the end of a short row. */
static inline CfValue
cf_csv_grid_get_cell (const CfCsvGrid *self, const CfCsvRow *row, guint column)
{
  return column < row->width ? self->cells.items[row->first + column] : CF_LITERAL ("");
}

gboolean cf_csv_cell_is_blank (CfValue cell);
gboolean cf_csv_check_size (gsize cells, guint line, GError **error);
