#include "drivers/sql/result.h"

#include "drivers/bytes.h"
#include "value/json.h"
#include "value/time.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_MILLISECONDS 8.64e15

void
cf_sql_result_forget_rows (CfSqlResult *self)
{
  cf_value_clear (&self->columns);
  cf_value_clear (&self->rows);
  cf_value_clear (&self->row);
  self->bytes = 0;
}

void
cf_sql_result_clear (CfSqlResult *self)
{
  cf_sql_result_forget_rows (self);
  self->changed = 0;
}

void
cf_sql_result_set_columns (CfSqlResult *self, CfValue names)
{
  g_auto (CfValue) last_numbers = cf_object_new (names.length);

  for (guint i = 0; i < names.length; i++)
    cf_object_put (&last_numbers, cf_value_ref (names.items[i]), CF_NUMBER (0));

  self->columns = cf_object_new (names.length);
  self->rows = cf_list_new (1);
  for (guint i = 0; i < names.length; i++)
    {
      g_autofree char *name = cf_value_dup_text (names.items[i]);
      CfValue key = cf_value_ref (names.items[i]);
      guint number = (guint) cf_object_lookup (last_numbers, key).number + 1;

      while (number > 1)
        {
          cf_value_replace (&key, cf_string_printf ("%s_%u", name, number));
          if (cf_object_find (last_numbers, key) == NULL)
            break;
          number++;
        }
      cf_object_put (&last_numbers, cf_value_ref (names.items[i]), CF_NUMBER (number));
      cf_object_put (&self->columns, key, CF_NULL);
    }
  cf_value_unref (names);
}

void
cf_sql_result_add_cell (CfSqlResult *self, CfValue cell)
{
  if (self->row.type == CF_VALUE_UNDEFINED)
    self->row = cf_object_new (self->columns.length);
  cf_object_put (&self->row, cf_value_ref (self->columns.members[self->row.length].key), cell);
  if (self->row.length == self->columns.length)
    cf_list_append (&self->rows, cf_value_steal (&self->row));
}

CfValue
cf_sql_bytes_new (const void *bytes, gsize length)
{
  g_autofree char *base64 = g_base64_encode (bytes, length);
  CfValue binary = CF_OBJECT ({ CF_LITERAL ("base64"), cf_string_new (base64, -1) },
                              { CF_LITERAL ("subType"), CF_LITERAL ("00") });

  return CF_OBJECT ({ CF_LITERAL ("$binary"), binary });
}

CfValue
cf_sql_text_new (const char *text, gsize length)
{
  return cf_bytes_are_text (text, length) ? cf_string_new (text, (gssize) length)
                                          : cf_sql_bytes_new (text, length);
}

CfValue
cf_sql_name_new (const char *name)
{
  return cf_bytes_to_text (name, strlen (name));
}

static CfSqlSpelling
spell_bytes (CfValue base64, GString *out)
{
  gsize length = 0;
  g_autofree guchar *bytes = cf_bytes_from_base64 (base64, &length);

  if (bytes == NULL)
    {
      g_string_append (out, _ ("a “$binary” value needs a “base64” of padded base64 text"));
      return CF_SQL_MALFORMED;
    }
  g_string_append_len (out, (const char *) bytes, (gssize) length);
  return CF_SQL_BYTES;
}

static CfSqlSpelling
spell_date (CfValue date, GString *out)
{
  g_autofree char *digits = cf_value_dup_text (cf_object_get (date, "$numberLong"));
  gint64 milliseconds;

  if (g_ascii_string_to_signed (digits, 10, G_MININT64, G_MAXINT64, &milliseconds, NULL))
    date = CF_NUMBER (milliseconds);

  g_auto (CfValue) text = date.type == CF_VALUE_NUMBER && fabs (date.number) <= MAX_MILLISECONDS
                              ? cf_timestamp_new ((gint64) date.number)
                              : cf_value_ref (date);
  if (text.type != CF_VALUE_STRING)
    {
      g_string_append (out, _ ("a “$date” value needs ISO 8601 text, or milliseconds since 1970"));
      return CF_SQL_MALFORMED;
    }
  cf_value_append_text (text, out);
  return CF_SQL_DATE;
}

CfSqlSpelling
cf_sql_spell (CfValue container, GString *out)
{
  if (container.type == CF_VALUE_OBJECT && container.length == 1)
    {
      const CfMember *only = container.members;

      if (cf_string_is (only->key, "$binary"))
        return spell_bytes (cf_object_get (only->value, "base64"), out);
      if (cf_string_is (only->key, "$date"))
        return spell_date (only->value, out);
    }
  cf_json_append (container, 0, out);
  return CF_SQL_JSON;
}

gboolean
cf_sql_get_integer (CfValue number, gint64 *integer)
{
  if (number.type == CF_VALUE_NUMBER && fabs (number.number) <= CF_MAX_SAFE_INTEGER)
    {
      *integer = (gint64) number.number;
      return (double) *integer == number.number;
    }

  /* Past that, a number is the digits that it shows. */
  g_autofree char *digits = cf_value_dup_text (number);
  return g_ascii_string_to_signed (digits, 10, G_MININT64, G_MAXINT64, integer, NULL);
}
