#include "drivers/postgres/values.h"

gboolean
cf_postgres_needs_description (CfValue statement)
{
  for (guint i = 1; i < statement.length; i++)
    if (statement.items[i].type == CF_VALUE_LIST)
      return TRUE;
  return FALSE;
}

/* A value has the type that it would have if it were written out in the SQL. */
static Oid
find_scalar_type (CfValue value)
{
  gint64 integer;

  if (value.type == CF_VALUE_BOOLEAN)
    return CF_OID_BOOL;
  if (!cf_value_is_numeric (value))
    return CF_OID_UNKNOWN;
  if (!cf_sql_get_integer (value, &integer))
    return CF_OID_NUMERIC;
  return integer >= G_MININT32 && integer <= G_MAXINT32 ? CF_OID_INT4 : CF_OID_INT8;
}

static void
append_hex (GString *out, const GString *bytes)
{
  g_string_append (out, "\\x");
  for (gsize i = 0; i < bytes->len; i++)
    {
      g_string_append_c (out, "0123456789abcdef"[(guchar) bytes->str[i] >> 4]);
      g_string_append_c (out, "0123456789abcdef"[(guchar) bytes->str[i] & 0xf]);
    }
}

static Oid
append_value (CfSqlJob *job, GString *out, CfValue value)
{
  if (!cf_value_is_container (value))
    {
      cf_value_append_text (value, out);
      return find_scalar_type (value);
    }

  g_autoptr (GString) spelt = g_string_new (NULL);
  CfSqlSpelling spelling = cf_sql_spell (value, spelt);

  if (spelling == CF_SQL_MALFORMED)
    cf_sql_job_fail (job, CF_RETRY_CANNOT_HELP, NULL, "%s", spelt->str);
  if (spelling == CF_SQL_BYTES)
    {
      append_hex (out, spelt);
      return CF_OID_BYTEA;
    }
  g_string_append_len (out, spelt->str, (gssize) spelt->len);
  return spelling == CF_SQL_DATE ? CF_OID_TIMESTAMPTZ : CF_OID_UNKNOWN;
}

static void
append_element (CfSqlJob *job, GString *out, CfValue item)
{
  g_autoptr (GString) text = g_string_new (NULL);

  append_value (job, text, item);
  g_string_append_c (out, '"');
  for (gsize i = 0; i < text->len; i++)
    {
      if (text->str[i] == '"' || text->str[i] == '\\')
        g_string_append_c (out, '\\');
      g_string_append_c (out, text->str[i]);
    }
  g_string_append_c (out, '"');
}

static void
append_array (CfSqlJob *job, GString *out, CfValue list, guint dimension)
{
  g_string_append_c (out, '{');
  for (guint i = 0; i < list.length; i++)
    {
      g_string_append (out, i > 0 ? "," : "");
      if (cf_value_is_nullish (list.items[i]))
        g_string_append (out, "NULL");
      else if (list.items[i].type == CF_VALUE_LIST && dimension < CF_POSTGRES_MAX_DIMENSIONS)
        append_array (job, out, list.items[i], dimension + 1);
      else
        append_element (job, out, list.items[i]);
    }
  g_string_append_c (out, '}');
}

static gboolean
takes_json (Oid type)
{
  return type == CF_OID_JSON || type == CF_OID_JSONB || type == CF_OID_TEXT
         || type == CF_OID_VARCHAR || type == CF_OID_BPCHAR;
}

static gboolean
takes_array (Oid type)
{
  return type == CF_OID_ANYARRAY || cf_postgres_find_element_type (type) != CF_OID_UNKNOWN;
}

char *
cf_postgres_ask_for_arrays (CfValue statement, const GArray *wanted)
{
  g_autoptr (GString) types = g_string_new (NULL);

  for (guint i = 0; i < wanted->len && i + 1 < statement.length; i++)
    {
      Oid type = g_array_index (wanted, Oid, i);

      if (statement.items[i + 1].type == CF_VALUE_LIST && !takes_json (type) && !takes_array (type))
        g_string_append_printf (types, "%s%u", types->len > 0 ? "," : "", type);
    }
  if (types->len == 0)
    return NULL;
  /* A domain is in the category of the type under it. */
  return g_strdup_printf (
      "SELECT oid FROM pg_catalog.pg_type WHERE typcategory = 'A' AND oid = ANY ('{%s}')",
      types->str);
}

void
cf_postgres_mark_arrays (GArray *wanted, const PGresult *result)
{
  for (int row = 0; row < PQntuples (result); row++)
    {
      Oid array = (Oid) g_ascii_strtoull (PQgetvalue (result, row, 0), NULL, 10);

      for (guint i = 0; i < wanted->len; i++)
        if (g_array_index (wanted, Oid, i) == array)
          g_array_index (wanted, Oid, i) = CF_OID_ANYARRAY;
    }
}

gboolean
cf_postgres_parameters_init (CfPostgresParameters *self, CfSqlJob *job, CfValue statement,
                             const GArray *wanted)
{
  if (statement.length - 1 > CF_POSTGRES_MAX_PARAMETERS)
    return cf_sql_job_fail (job, CF_RETRY_CANNOT_HELP, "54000",
                            _ ("a statement takes at most %d values"), CF_POSTGRES_MAX_PARAMETERS);

  self->count = (int) statement.length - 1;
  self->types = g_new0 (Oid, self->count);
  self->texts = g_new0 (char *, self->count);
  for (int i = 0; i < self->count; i++)
    {
      CfValue value = statement.items[i + 1];

      if (cf_value_is_nullish (value))
        continue;

      GString *text = g_string_new (NULL);
      if (value.type == CF_VALUE_LIST && (guint) i < wanted->len
          && takes_array (g_array_index (wanted, Oid, i)))
        append_array (job, text, value, 1);
      else
        self->types[i] = append_value (job, text, value);
      /* There the column says what it is. */
      if (job->inserts && self->types[i] != CF_OID_BYTEA)
        self->types[i] = CF_OID_UNKNOWN;
      if (strlen (text->str) < text->len)
        cf_sql_job_fail (job, CF_RETRY_CANNOT_HELP, "22021",
                         _ ("PostgreSQL cannot keep a NUL character in text. Send it as bytes"));
      /* libpq keeps a length in an int, and would cut a much longer one short. */
      if (text->len >= CF_POSTGRES_MAX_VALUE_BYTES)
        cf_sql_job_fail (job, CF_RETRY_CANNOT_HELP, "54000",
                         _ ("PostgreSQL takes no value of 1 GB or more. Send it in parts"));
      self->texts[i] = g_string_free (text, FALSE);
    }
  return job->cause == NULL;
}

void
cf_postgres_parameters_clear (CfPostgresParameters *self)
{
  for (int i = 0; i < self->count; i++)
    g_free (self->texts[i]);
  g_free (self->texts);
  g_free (self->types);
}
