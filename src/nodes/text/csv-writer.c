#include "nodes/text/csv-writer.h"

#include "nodes/text/csv-formula.h"
#include "nodes/text/csv-reader.h"
#include "nodes/text/text-file.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define DELIMITERS ",;\t|"

typedef struct
{
  CfCsvStyle style;
  GString *out;
  CfValue names;  /* of the columns */
  CfValue places; /* the place of each name among them */
  gboolean has_header;
} Writer;

static void
writer_clear (Writer *self)
{
  cf_value_clear (&self->names);
  cf_value_clear (&self->places);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Writer, writer_clear)

static gboolean
holds_any (const char *text, gsize length, const char *set)
{
  for (; *set != '\0'; set++)
    if (memchr (text, *set, length) != NULL)
      return TRUE;
  return FALSE;
}

static void
quote_from (GString *out, gsize start)
{
  g_autoptr (GString) cell = g_string_new_len (out->str + start, (gssize) (out->len - start));

  g_string_append_c (g_string_truncate (out, start), '"');
  for (gsize i = 0; i < cell->len; i++)
    {
      if (cell->str[i] == '"')
        g_string_append_c (out, '"');
      g_string_append_c (out, cell->str[i]);
    }
  g_string_append_c (out, '"');
}

/* Returns whether it had to be quoted. */
static gboolean
write_cell (Writer *self, CfValue cell)
{
  GString *out = self->out;
  gsize start = out->len;

  cf_value_append_text (cell, out);
  if (cf_csv_needs_guard (out->str + start, out->len - start))
    g_string_insert_c (out, (gssize) start, CF_CSV_GUARD);
  if (!holds_any (out->str + start, out->len - start, DELIMITERS "\"\r\n")
      && memchr (out->str + start, self->style.delimiter, out->len - start) == NULL)
    return FALSE;
  quote_from (out, start);
  return TRUE;
}

/* A row with any quotes begins with one. No other delimiter can then make sense of it, so a reader
 * that has to find the delimiter finds the right one. */
static void
write_row (Writer *self, const CfValue *cells, guint count)
{
  GString *out = self->out;
  gsize start = out->len;
  gsize first_end = start;
  gboolean has_quotes = FALSE;

  for (guint i = 0; i < count; i++)
    {
      if (i > 0)
        g_string_append_c (out, self->style.delimiter);
      has_quotes |= write_cell (self, cells[i]);
      first_end = i == 0 ? out->len : first_end;
    }
  if (has_quotes && out->str[start] != '"')
    g_string_insert_c (g_string_insert_c (out, (gssize) first_end, '"'), (gssize) start, '"');
  g_string_append (out, self->style.newline);
}

static void
add_column (Writer *self, CfValue key)
{
  CfValue name = cf_string_new (key.chars, key.length);

  cf_object_put (&self->places, cf_value_ref (name), CF_NUMBER (self->names.length));
  cf_list_append (&self->names, name);
}

static gboolean
follow_head (Writer *self, GError **error)
{
  const GString *head = self->style.head;
  g_auto (CfCsvGrid) grid = { 0 };
  char delimiter = 0;

  if (!g_utf8_validate_len (head->str, head->len, NULL))
    {
      g_set_error_literal (error, CF_TEXT_ERROR, 0,
                           _ ("it is not UTF-8 text, which new rows are. Save it as UTF-8"));
      return FALSE;
    }

  /* The head may end inside a cell, which matters only if that is the header's. */
  g_autoptr (GString) text = g_string_new_len (head->str, (gssize) head->len);
  g_autoptr (GError) fault = NULL;
  cf_text_tidy (text);
  if (!cf_csv_split (text, &delimiter, NULL, &grid, &fault) && grid.rows->len == 0)
    {
      g_propagate_error (error, g_steal_pointer (&fault));
      return FALSE;
    }
  if (grid.rows->len == 0)
    return TRUE;

  g_auto (CfValue) names = cf_csv_name_columns (&grid);
  for (guint i = 0; i < names.length; i++)
    add_column (self, names.items[i]);
  self->style.delimiter = delimiter;
  self->has_header = TRUE;
  return TRUE;
}

/* Reading trims the names in a header. */
static CfValue
find_place (const Writer *self, CfValue key)
{
  CfValue place = cf_object_lookup (self->places, key);
  if (place.type == CF_VALUE_NUMBER)
    return place;

  g_autofree char *trimmed = cf_value_dup_text (key);
  return cf_object_get (self->places, g_strstrip (trimmed));
}

static gboolean
write_object (Writer *self, CfValue row, GError **error)
{
  g_autofree CfValue *cells = g_new0 (CfValue, self->names.length + 1);

  for (guint i = 0; i < row.length; i++)
    {
      const CfMember *member = &row.members[i];
      CfValue place = find_place (self, member->key);

      if (cf_value_is_nullish (member->value))
        continue;
      if (place.type != CF_VALUE_NUMBER || !cf_value_is_nullish (cells[(guint) place.number]))
        {
          g_autofree char *name = cf_value_dup_text (member->key);
          g_set_error (error, CF_TEXT_ERROR, 0,
                       _ ("its header has no column “%s”. Add that column to the file, or leave "
                          "it out of the rows"),
                       name);
          return FALSE;
        }
      cells[(guint) place.number] = member->value;
    }
  write_row (self, cells, self->names.length);
  return TRUE;
}

static gboolean
repeats_header (const Writer *self, CfValue row)
{
  for (guint i = 0; i < row.length; i++)
    if (row.items[i].type != CF_VALUE_STRING
        || !cf_value_equal (find_place (self, row.items[i]), CF_NUMBER (i)))
      return FALSE;
  return row.length == self->names.length;
}

static gboolean
write_list (Writer *self, CfValue row, guint position, GError **error)
{
  if (self->has_header && row.length > self->names.length)
    {
      g_set_error (error, CF_TEXT_ERROR, 0,
                   _ ("row %u has %u cells, but the header has %u. Add columns to the header"),
                   position + 1, row.length, self->names.length);
      return FALSE;
    }
  if (position > 0 || !self->has_header || !repeats_header (self, row))
    write_row (self, row.items, row.length);
  return TRUE;
}

/* Its columns are the keys of all the rows, in the order that they first appear. */
static void
write_header (Writer *self, const CfValue *rows, guint count)
{
  for (guint i = 0; i < count; i++)
    for (guint k = 0; rows[i].type == CF_VALUE_OBJECT && k < rows[i].length; k++)
      if (cf_object_find (self->places, rows[i].members[k].key) == NULL)
        add_column (self, rows[i].members[k].key);
  self->has_header = self->names.length > 0;
  if (self->has_header)
    write_row (self, self->names.items, self->names.length);
}

static gboolean
write_rows (Writer *self, const CfValue *rows, guint count, GCancellable *cancellable,
            GError **error)
{
  if (!self->has_header)
    write_header (self, rows, count);
  if (!cf_csv_check_size ((gsize) count * self->names.length, count, error))
    return FALSE;

  for (guint i = 0; i < count; i++)
    {
      if (!cf_value_is_container (rows[i]))
        {
          g_set_error (error, CF_TEXT_ERROR, 0,
                       _ ("row %u is %s, but a CSV row is an object or a list of cells. To write "
                          "one item a line, set “format” to lines"),
                       i + 1, cf_value_describe_type (rows[i]));
          return FALSE;
        }
      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !(rows[i].type == CF_VALUE_OBJECT ? write_object (self, rows[i], error)
                                               : write_list (self, rows[i], i, error)))
        return FALSE;
    }
  return TRUE;
}

/* Text is taken apart, as its cells may be formulas too. */
static gboolean
write_text (Writer *self, CfValue content, GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) text = g_string_new_len (content.chars, content.length);
  g_auto (CfCsvGrid) grid = { 0 };
  char delimiter = 0;

  if (strlen (text->str) < text->len)
    return cf_text_fail (error, cf_text_count_breaks (text->str, strlen (text->str)) + 1,
                         _ ("there is a NUL character. Remove it, or set “format” to text"));
  cf_text_tidy (text);
  if (self->has_header && strchr (text->str, self->style.delimiter) != NULL)
    delimiter = self->style.delimiter;
  if (!cf_csv_split (text, &delimiter, cancellable, &grid, error))
    return FALSE;
  if (!self->has_header)
    self->style.delimiter = delimiter;

  for (guint i = 0; i < grid.rows->len; i++)
    {
      const CfCsvRow *row = cf_csv_grid_get_row (&grid, i);
      CfValue cells = { CF_VALUE_LIST, .length = row->width,
                        .items = grid.cells.items + row->first };

      if (!write_list (self, cells, i, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
cf_csv_write (CfValue content, CfCsvStyle style, GString *out, GCancellable *cancellable,
              GError **error)
{
  g_auto (Writer) self = { style, out, cf_list_new (0), cf_object_new (0) };

  if (style.head != NULL && !follow_head (&self, error))
    return FALSE;
  if (content.type == CF_VALUE_STRING)
    return write_text (&self, content, cancellable, error);
  if (content.type == CF_VALUE_LIST)
    return write_rows (&self, content.items, content.length, cancellable, error);
  return write_rows (&self, &content, 1, cancellable, error);
}
