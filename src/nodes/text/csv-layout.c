#include "nodes/text/csv-layout.h"

#define SAMPLE_SIZE ((gsize) 256 * 1024)
#define SAMPLE_ROWS 20

/* Of two that fit equally well the earlier wins, as it is less likely to be part of a cell. */
static const char delimiters[] = { '\t', ';', ',', '|' };

static gboolean
has_number (const CfCsvGrid *grid, const CfCsvRow *row)
{
  for (guint column = 0; column < row->width; column++)
    {
      g_autofree char *text = cf_value_dup_text (cf_csv_grid_get_cell (grid, row, column));
      const char *start = g_strstrip (text);

      if (g_ascii_isdigit (start[*start == '-']))
        return TRUE;
    }
  return FALSE;
}

/* A spreadsheet pads a title with empty cells, so it looks like a header with one named column. */
static gboolean
is_padded_title (const CfCsvGrid *grid, const CfCsvRow *row, const CfCsvRow *header)
{
  if (header->follows_gap)
    return TRUE;
  return !cf_csv_cell_is_blank (cf_csv_grid_get_cell (grid, row, 0)) && header->filled > 2
         && !has_number (grid, header);
}

/* Tells a table below titles from a single column in which a cell holds the delimiter. */
static gboolean
begins_table (const CfCsvGrid *grid, guint position)
{
  guint rows = grid->rows->len - position;
  guint wide = 0;

  if (rows == 1)
    return cf_csv_grid_get_row (grid, position)->follows_gap;
  for (guint i = position; i < grid->rows->len; i++)
    wide += cf_csv_grid_get_row (grid, i)->width > 1;
  return wide >= 2 && wide * 2 >= rows;
}

guint
cf_csv_find_header (const CfCsvGrid *grid)
{
  guint count = grid->rows->len;
  guint first_wide = 0;

  while (first_wide < count && cf_csv_grid_get_row (grid, first_wide)->width == 1)
    first_wide++;
  if (first_wide == count || (first_wide > 0 && !begins_table (grid, first_wide)))
    return 0;

  guint first_full = first_wide;
  while (first_full < count && cf_csv_grid_get_row (grid, first_full)->filled == 1)
    first_full++;
  if (first_full == first_wide || first_full == count)
    return first_wide;
  return is_padded_title (grid, cf_csv_grid_get_row (grid, first_wide),
                          cf_csv_grid_get_row (grid, first_full))
             ? first_full
             : first_wide;
}

/* As in a sentence, where a space follows the comma. */
static gboolean
is_prose (const CfCsvGrid *grid, const CfCsvRow *row)
{
  CfValue first = cf_csv_grid_get_cell (grid, row, 0);
  CfValue second = cf_csv_grid_get_cell (grid, row, 1);

  return !cf_csv_cell_is_blank (first) && first.chars[0] != ' ' && !cf_csv_cell_is_blank (second)
         && second.chars[0] == ' ';
}

static gboolean
could_name_columns (const CfCsvGrid *grid, const CfCsvRow *row, const CfCsvRow *below)
{
  for (guint column = 1; column < row->filled; column++)
    if (cf_value_equal (cf_csv_grid_get_cell (grid, row, column - 1),
                        cf_csv_grid_get_cell (grid, row, column)))
      return FALSE;
  return row->filled >= MAX (below->filled, 2) && !has_number (grid, row);
}

static gboolean
has_numbers_below (const CfCsvGrid *grid, guint position)
{
  for (guint i = position + 1; i < MIN (grid->rows->len, position + SAMPLE_ROWS); i++)
    if (!has_number (grid, cf_csv_grid_get_row (grid, i)))
      return FALSE;
  return TRUE;
}

/* A row of words above numbers may be data with a value missing, so a second sign is needed: a gap
 * before it, more cells than any row above, or a number in the header. */
const CfCsvRow *
cf_csv_find_rival (const CfCsvGrid *grid, guint top)
{
  const CfCsvRow *header = cf_csv_grid_get_row (grid, top);
  /* A column of row names often has no name itself. */
  gboolean has_index = cf_csv_cell_is_blank (cf_csv_grid_get_cell (grid, header, 0));
  guint fullest = 0;

  for (guint i = top + 1; i + 1 < MIN (grid->rows->len, top + SAMPLE_ROWS); i++)
    {
      const CfCsvRow *row = cf_csv_grid_get_row (grid, i);
      const CfCsvRow *below = cf_csv_grid_get_row (grid, i + 1);
      gboolean is_next = i == top + 1;
      gboolean is_set_apart = row->follows_gap && !below->follows_gap;
      gboolean follows_title = is_next || is_set_apart;

      fullest = MAX (fullest, cf_csv_grid_get_row (grid, i - 1)->filled);
      if (!could_name_columns (grid, row, below))
        continue;
      if (follows_title && is_prose (grid, header) && !is_prose (grid, row))
        return row;
      if (has_numbers_below (grid, i)
          && ((is_next && is_set_apart) || (!has_index && row->filled > fullest)
              || (follows_title && has_number (grid, header))))
        return row;
    }
  return NULL;
}

/* How well the rows agree with the header, or G_MININT if there is no table. */
static int
rate (const CfCsvGrid *grid)
{
  guint header = cf_csv_find_header (grid);
  guint width = grid->rows->len > 0 ? cf_csv_grid_get_row (grid, header)->width : 0;
  int score = 0;

  if (width < 2)
    return G_MININT;
  for (guint i = header; i < grid->rows->len; i++)
    {
      guint cells = cf_csv_grid_get_row (grid, i)->width;

      if (cells == width)
        score += 2;
      else
        score += cells > 1 && cells < width ? 1 : -1;
    }
  return score;
}

char
cf_csv_find_delimiter (const char *text, gsize length)
{
  char best = ',';
  int best_score = G_MININT;

  for (gsize i = 0; i < G_N_ELEMENTS (delimiters); i++)
    {
      g_auto (CfCsvGrid) sample = { 0 };

      /* A fault only ends the sample. Reading the whole file reports it. */
      cf_csv_grid_read (&sample, text, MIN (length, SAMPLE_SIZE), delimiters[i], 1, NULL, NULL);
      int score = rate (&sample);
      if (score > best_score)
        {
          best = delimiters[i];
          best_score = score;
        }
    }
  return best;
}
