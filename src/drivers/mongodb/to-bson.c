#include "drivers/mongodb/convert.h"

#include "drivers/bytes.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

typedef struct
{
  gsize bytes; /* at least this many are written */
  guint depth;
  GError **error;
} Writer;

gboolean
cf_mongodb_refuse (GError **error, const char *message)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, message);
  return FALSE;
}

static gboolean
append_id (bson_t *out, const char *key, CfValue value)
{
  g_autofree char *hex = cf_value_dup_text (value);
  bson_oid_t id;

  if (!bson_oid_is_valid (hex, strlen (hex)))
    return FALSE;
  bson_oid_init_from_string (&id, hex);
  return BSON_APPEND_OID (out, key, &id);
}

static gboolean
read_integer (CfValue value, gint64 *integer)
{
  g_autofree char *digits = cf_value_dup_text (value);

  return g_ascii_string_to_signed (digits, 10, G_MININT64, G_MAXINT64, integer, NULL);
}

static gboolean
append_date (bson_t *out, const char *key, CfValue value)
{
  gint64 milliseconds;

  if (value.type != CF_VALUE_STRING)
    return read_integer (value.type == CF_VALUE_OBJECT ? cf_object_get (value, "$numberLong")
                                                       : value,
                         &milliseconds)
           && BSON_APPEND_DATE_TIME (out, key, milliseconds);

  g_autofree char *text = cf_value_dup_text (value);
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();
  g_autoptr (GDateTime) instant = g_date_time_new_from_iso8601 (text, utc);
  if (instant == NULL)
    return FALSE;
  milliseconds =
      g_date_time_to_unix (instant) * 1000 + g_date_time_get_microsecond (instant) / 1000;
  return BSON_APPEND_DATE_TIME (out, key, milliseconds);
}

static gboolean
append_bytes (bson_t *out, const char *key, CfValue value)
{
  g_autofree char *kind = cf_value_dup_text (cf_object_get (value, "subType"));
  guint64 subtype = 0;
  gsize length = 0;
  g_autofree guchar *bytes = cf_bytes_from_base64 (cf_object_get (value, "base64"), &length);

  return bytes != NULL
         && (*kind == '\0' || g_ascii_string_to_unsigned (kind, 16, 0, G_MAXUINT8, &subtype, NULL))
         && BSON_APPEND_BINARY (out, key, (bson_subtype_t) subtype, bytes, length);
}

static gboolean
append_decimal (bson_t *out, const char *key, CfValue value)
{
  g_autofree char *digits = cf_value_dup_text (value);
  bson_decimal128_t decimal;

  return bson_decimal128_from_string (digits, &decimal)
         && BSON_APPEND_DECIMAL128 (out, key, &decimal);
}

static gboolean
append_long (bson_t *out, const char *key, CfValue value)
{
  gint64 integer;

  return read_integer (value, &integer) && BSON_APPEND_INT64 (out, key, integer);
}

static gboolean
append_double (bson_t *out, const char *key, CfValue value)
{
  g_autofree char *digits = cf_value_dup_text (value);
  char *end;
  double number = g_ascii_strtod (digits, &end);

  return end != digits && *end == '\0' && BSON_APPEND_DOUBLE (out, key, number);
}

/* Only types that match nothing but themselves: data must not become a pattern or code. */
static const struct
{
  const char *key;
  gboolean (*append) (bson_t *out, const char *key, CfValue value);
} types[] = {
  { "$oid", append_id },          { "$date", append_date },
  { "$binary", append_bytes },    { "$numberDecimal", append_decimal },
  { "$numberLong", append_long }, { "$numberDouble", append_double },
};

static gboolean
append_number (Writer *self, bson_t *out, const char *key, CfValue number)
{
  gint64 integer;

  if (read_integer (number, &integer))
    return integer == (gint32) integer ? BSON_APPEND_INT32 (out, key, (gint32) integer)
                                       : BSON_APPEND_INT64 (out, key, integer);
  if (number.type == CF_VALUE_NUMBER)
    return BSON_APPEND_DOUBLE (out, key, number.number);
  return append_decimal (out, key, number)
         || cf_mongodb_refuse (self->error, _ ("a number does not fit the 34 digits of MongoDB’s "
                                               "decimals; store it as text"));
}

static gboolean append_children (Writer *self, bson_t *out, CfValue container);

static gboolean
append_container (Writer *self, bson_t *out, const char *key, CfValue value)
{
  gboolean is_list = value.type == CF_VALUE_LIST;
  bson_t child;

  for (guint i = 0; !is_list && value.length == 1 && i < G_N_ELEMENTS (types); i++)
    if (cf_string_is (value.members[0].key, types[i].key))
      {
        g_autofree char *fault = NULL;
        guint32 before = out->len;

        if (types[i].append (out, key, value.members[0].value))
          {
            self->bytes += out->len - before - strlen (key) - 2;
            return TRUE;
          }
        fault = g_strdup_printf (_ ("“%s” is not a valid %s"), key, types[i].key);
        return cf_mongodb_refuse (self->error, fault);
      }

  if (self->depth == CF_BSON_MAX_NESTING)
    return cf_mongodb_refuse (self->error, _ ("a document is nested more than 100 levels deep"));
  (is_list ? bson_append_array_begin : bson_append_document_begin) (out, key, -1, &child);
  self->depth++;
  gboolean done = append_children (self, &child, value);
  self->depth--;
  (is_list ? bson_append_array_end : bson_append_document_end) (out, &child);
  return done;
}

static gboolean
append_value (Writer *self, bson_t *out, const char *key, CfValue value)
{
  self->bytes += strlen (key) + 2 + (value.type == CF_VALUE_STRING ? value.length : 0);
  if (self->bytes > CF_BSON_MAX_BYTES)
    return cf_mongodb_refuse (self->error, _ ("a document is larger than MongoDB’s 16 MB"));

  if (cf_value_is_container (value))
    return append_container (self, out, key, value);
  if (cf_value_is_numeric (value))
    return append_number (self, out, key, value);
  if (value.type == CF_VALUE_STRING)
    return bson_append_utf8 (out, key, -1, value.chars, (int) value.length);
  if (value.type == CF_VALUE_BOOLEAN)
    return BSON_APPEND_BOOL (out, key, value.boolean);
  return BSON_APPEND_NULL (out, key);
}

static gboolean
append_children (Writer *self, bson_t *out, CfValue container)
{
  gboolean is_list = container.type == CF_VALUE_LIST;

  for (guint i = 0; i < container.length; i++)
    {
      g_autofree char *key = cf_value_dup_text (is_list ? CF_NUMBER (i) : container.members[i].key);

      if (!is_list && strlen (key) < container.members[i].key.length)
        return cf_mongodb_refuse (self->error, _ ("a field’s name cannot hold a NUL character"));
      if (!append_value (self, out, key, is_list ? container.items[i] : container.members[i].value))
        return FALSE;
    }
  return TRUE;
}

gboolean
cf_bson_append_members (bson_t *document, CfValue object, GError **error)
{
  return append_children (&(Writer){ .error = error }, document, object);
}
