#include "nodes/text/csv-reader.h"

#include "nodes/text/csv-layout.h"
#include "nodes/text/text-file.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Excel's first line may name the delimiter. */
#define HINT "sep="
#define HINT_LENGTH (sizeof HINT "X\n" - 1)

static char
read_hint (const GString *text)
{
  if (text->len < HINT_LENGTH || g_ascii_strncasecmp (text->str, HINT, strlen (HINT)) != 0
      || text->str[HINT_LENGTH - 1] != '\n')
    return 0;
  return text->str[strlen (HINT)];
}

static CfValue
read_name (const CfCsvGrid *grid, const CfCsvRow *header, guint column)
{
  g_autofree char *name = cf_value_dup_text (cf_csv_grid_get_cell (grid, header, column));

  return cf_string_new (g_strstrip (name), -1);
}

/* `taken` maps each name in use to the last number that was put after it. */
static CfValue
make_unique (CfValue *taken, CfValue wish)
{
  g_autofree char *stem = cf_value_dup_text (wish);
  CfValue last = cf_object_lookup (*taken, wish);
  guint number = last.type == CF_VALUE_NUMBER ? (guint) last.number : 1;
  CfValue name = cf_value_ref (wish);

  while (cf_object_find (*taken, name) != NULL)
    cf_value_replace (&name, cf_string_printf ("%s_%u", stem, ++number));
  cf_object_put (taken, cf_value_ref (name), CF_NULL);
  cf_object_put (taken, cf_value_ref (wish), CF_NUMBER (number));
  return name;
}

static CfValue
name_columns (const CfCsvGrid *grid, const CfCsvRow *header, guint width)
{
  g_auto (CfValue) taken = cf_object_new (width);
  g_auto (CfValue) given = cf_object_new (width);
  CfValue names = cf_list_new (width);

  /* A name that the file gives is never used for another column. */
  for (guint column = 0; column < width; column++)
    cf_object_put (&taken, read_name (grid, header, column), CF_NULL);

  for (guint column = 0; column < width; column++)
    {
      g_auto (CfValue) name = read_name (grid, header, column);

      if (name.length > 0 && cf_object_find (given, name) == NULL)
        {
          cf_object_put (&given, cf_value_ref (name), CF_NULL);
          cf_list_append (&names, cf_value_ref (name));
          continue;
        }
      if (name.length == 0)
        cf_value_replace (&name, cf_string_printf ("column%u", column + 1));
      cf_list_append (&names, make_unique (&taken, name));
    }
  return names;
}

/* A delimiter at the end of every line makes no column. */
static guint
count_columns (const CfCsvGrid *grid, guint top)
{
  guint width = 0;

  for (guint i = top; i < grid->rows->len; i++)
    {
      const CfCsvRow *row = cf_csv_grid_get_row (grid, i);

      for (guint column = width; column < row->width; column++)
        if (!cf_csv_cell_is_blank (cf_csv_grid_get_cell (grid, row, column)))
          width = column + 1;
    }
  return width;
}

static gboolean
check_widths (const CfCsvGrid *grid, guint top, char delimiter, GError **error)
{
  const CfCsvRow *header = cf_csv_grid_get_row (grid, top);

  for (guint i = top + 1; i < grid->rows->len; i++)
    {
      const CfCsvRow *row = cf_csv_grid_get_row (grid, i);
      g_autofree char *shown = NULL;

      if (row->width <= header->width)
        continue;
      shown = delimiter == '\t' ? g_strdup ("\\t") : g_strndup (&delimiter, 1);
      return cf_text_fail (error, row->line,
                           _ ("this row has %u cells, but the header on line %u has %u. Put quotes "
                              "around a cell that holds “%s”, or set “delimiter” or “firstLine”"),
                           row->width, header->line, header->width, shown);
    }
  return TRUE;
}

static gboolean
check_header (const CfCsvGrid *grid, guint top, CfCsvOptions options, GError **error)
{
  if (!check_widths (grid, top, options.delimiter, error))
    return FALSE;

  const CfCsvRow *rival = options.first_line == 0 ? cf_csv_find_rival (grid, top) : NULL;
  guint line = cf_csv_grid_get_row (grid, top)->line;

  return rival == NULL
         || cf_text_fail (error, line,
                          _ ("this could be the header, or a title above a header on line %u. Set "
                             "“firstLine” to %u or %u to say which"),
                          rival->line, line, rival->line);
}

/* For text with no final line break. Where only its last row is short, the rest of that is lost. */
static gboolean
check_end (const CfCsvGrid *grid, guint top, GError **error)
{
  const CfCsvRow *last = cf_csv_grid_get_row (grid, grid->rows->len - 1);
  guint width = cf_csv_grid_get_row (grid, top)->width;

  if (last->width >= width || last->first + last->width < grid->cells.length)
    return TRUE;
  for (guint i = top; i + 1 < grid->rows->len; i++)
    if (cf_csv_grid_get_row (grid, i)->width != width)
      return TRUE;
  return cf_text_fail (error, last->line,
                       _ ("the file seems cut off, as it ends after %u of this row’s %u cells. If "
                          "it is whole, end it with a line break"),
                       last->width, width);
}

static CfValue
make_object (const CfCsvGrid *grid, const CfCsvRow *row, CfValue names, CfMember *scratch)
{
  for (guint column = 0; column < names.length; column++)
    scratch[column] = (CfMember){ cf_value_ref (names.items[column]),
                                  cf_value_ref (cf_csv_grid_get_cell (grid, row, column)) };
  return cf_object_new_from (scratch, names.length);
}

static gboolean
make_objects (const CfCsvGrid *grid, CfCsvOptions options, gboolean ends_line,
              GCancellable *cancellable, CfValue *rows, GError **error)
{
  static const CfCsvRow no_header;
  guint top = options.has_header ? cf_csv_find_header (grid) : 0;
  const CfCsvRow *first = cf_csv_grid_get_row (grid, top);
  guint width = count_columns (grid, top);

  if ((options.has_header && !check_header (grid, top, options, error))
      || !cf_csv_check_size ((gsize) width * (grid->rows->len - top), first->line, error)
      || (!ends_line && !check_end (grid, top, error)))
    return FALSE;

  g_auto (CfValue) names = name_columns (grid, options.has_header ? first : &no_header, width);
  g_auto (CfValue) list = cf_list_new (grid->rows->len);
  g_autofree CfMember *scratch = g_new (CfMember, width);
  for (guint i = options.has_header ? top + 1 : top; i < grid->rows->len; i++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      cf_list_append (&list, make_object (grid, cf_csv_grid_get_row (grid, i), names, scratch));
    }
  *rows = cf_value_steal (&list);
  return TRUE;
}

static gboolean
split_from (const GString *text, guint first_line, char *delimiter, GCancellable *cancellable,
            CfCsvGrid *grid, GError **error)
{
  char hint = read_hint (text);
  const char *start = text->str;
  guint line = 1;

  for (; line < MAX (first_line, hint != 0 ? 2 : 1) && *start != '\0'; line++)
    {
      start += strcspn (start, "\r\n");
      start += *start != '\0';
    }

  gsize length = text->len - (start - text->str);
  if (*delimiter == 0)
    *delimiter = hint;
  if (*delimiter == 0)
    *delimiter = cf_csv_find_delimiter (start, length);
  return cf_csv_grid_read (grid, start, length, *delimiter, line, cancellable, error);
}

gboolean
cf_csv_split (const GString *text, char *delimiter, GCancellable *cancellable, CfCsvGrid *grid,
              GError **error)
{
  return split_from (text, 1, delimiter, cancellable, grid, error);
}

CfValue
cf_csv_name_columns (const CfCsvGrid *grid)
{
  const CfCsvRow *header = cf_csv_grid_get_row (grid, cf_csv_find_header (grid));

  return name_columns (grid, header, header->width);
}

gboolean
cf_csv_read (const GString *text, CfCsvOptions options, GCancellable *cancellable, CfValue *rows,
             GError **error)
{
  g_auto (CfCsvGrid) grid = { 0 };

  if (!split_from (text, options.first_line, &options.delimiter, cancellable, &grid, error))
    return FALSE;
  if (grid.rows->len > 0)
    return make_objects (&grid, options, strchr ("\r\n", text->str[text->len - 1]) != NULL,
                         cancellable, rows, error);

  *rows = cf_list_new (0);
  return TRUE;
}
