#include "nodes/text/csv-grid.h"

#include "nodes/text/csv-formula.h"
#include "nodes/text/text-file.h"

#include <csv.h>
#include <glib/gi18n-lib.h>

#define CHUNK_SIZE ((gsize) 256 * 1024)
#define STRICT_OPTIONS (CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL)

typedef struct
{
  CfCsvGrid *grid;
  CfCsvRow row;
  guint line; /* where the cell that is being read began */
} Reader;

gboolean
cf_csv_cell_is_blank (CfValue cell)
{
  for (guint i = 0; i < cell.length; i++)
    if (!g_ascii_isspace (cell.chars[i]))
      return FALSE;
  return TRUE;
}

gboolean
cf_csv_check_size (gsize cells, guint line, GError **error)
{
  return cells <= CF_CSV_MAX_CELLS
         || cf_text_fail (
             error, line,
             _ ("the table has more than %d million cells. Split it into smaller files"),
             CF_CSV_MAX_CELLS / 1000000);
}

static void
on_cell (void *text, size_t length, void *data)
{
  Reader *self = data;
  const char *chars = length > 0 ? text : "";
  gsize guard = *chars == CF_CSV_GUARD && cf_csv_needs_guard (chars, length);
  CfValue cell = cf_string_new (chars + guard, (gssize) (length - guard));

  self->line += cf_text_count_breaks (text, length);
  self->row.width++;
  self->row.filled += !cf_csv_cell_is_blank (cell);
  cf_list_append (&self->grid->cells, cell);
}

static void
on_row_end (int terminator, void *data)
{
  Reader *self = data;
  gboolean is_empty = self->row.filled == 0;

  if (!is_empty)
    g_array_append_val (self->grid->rows, self->row);
  self->row = (CfCsvRow){ .line = ++self->line,
                          .first = self->grid->cells.length,
                          .follows_gap = is_empty };
}

/* Cells keep their spaces. */
static int
is_never_space (unsigned char character)
{
  return FALSE;
}

static gboolean
feed (Reader *self, struct csv_parser *parser, const char *text, gsize length,
      GCancellable *cancellable, GError **error)
{
  for (gsize done = 0; done < length;)
    {
      gsize size = MIN (CHUNK_SIZE, length - done);
      gsize taken = csv_parse (parser, text + done, size, on_cell, on_row_end, self);

      done += taken;
      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !cf_csv_check_size (self->grid->cells.length, self->line, error))
        return FALSE;
      if (taken == size)
        continue;
      if (parser->quoted)
        return cf_text_fail (error, self->line,
                             _ ("a quoted cell has no closing quote, or has text after it. Close "
                                "it, and write a quote inside it twice"));

      /* A quote in an unquoted cell, as in 5" nail, is only text. */
      csv_set_opts (parser, CSV_REPALL_NL);
      csv_parse (parser, text + done++, 1, on_cell, on_row_end, self);
      csv_set_opts (parser, STRICT_OPTIONS);
    }

  return csv_fini (parser, on_cell, on_row_end, self) == 0
         || cf_text_fail (
             error, self->line,
             _ ("a quote is never closed. Close it, or check whether the file was cut off"));
}

gboolean
cf_csv_grid_read (CfCsvGrid *self, const char *text, gsize length, char delimiter, guint first_line,
                  GCancellable *cancellable, GError **error)
{
  Reader reader = { .grid = self, .row.line = first_line, .line = first_line };
  struct csv_parser parser;

  *self = (CfCsvGrid){ cf_list_new (0), g_array_new (FALSE, FALSE, sizeof (CfCsvRow)) };
  csv_init (&parser, STRICT_OPTIONS);
  csv_set_delim (&parser, delimiter);
  csv_set_space_func (&parser, is_never_space);
  csv_set_realloc_func (&parser, g_realloc);
  csv_set_free_func (&parser, g_free);
  /* Its buffer grows by a fixed step, which is slow for a huge cell unless the step is large. */
  csv_set_blk_size (&parser, length / 16 + 128);

  gboolean is_read = feed (&reader, &parser, text, length, cancellable, error);
  csv_free (&parser);
  return is_read;
}

void
cf_csv_grid_clear (CfCsvGrid *self)
{
  cf_value_clear (&self->cells);
  g_clear_pointer (&self->rows, g_array_unref);
}
