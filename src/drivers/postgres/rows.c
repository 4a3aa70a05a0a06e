#include "drivers/postgres/values.h"

#include "value/json.h"

Oid
cf_postgres_find_element_type (Oid type)
{
  static const Oid arrays[][2] = {
    { 199, CF_OID_JSON },     { 1000, CF_OID_BOOL },      { 1001, CF_OID_BYTEA },
    { 1003, CF_OID_NAME },    { 1005, CF_OID_INT2 },      { 1007, CF_OID_INT4 },
    { 1009, CF_OID_TEXT },    { 1014, CF_OID_BPCHAR },    { 1015, CF_OID_VARCHAR },
    { 1016, CF_OID_INT8 },    { 1021, CF_OID_FLOAT4 },    { 1022, CF_OID_FLOAT8 },
    { 1182, CF_OID_DATE },    { 1115, CF_OID_TIMESTAMP }, { 1185, CF_OID_TIMESTAMPTZ },
    { 1231, CF_OID_NUMERIC }, { 2951, CF_OID_UUID },      { 3807, CF_OID_JSONB },
  };

  for (guint i = 0; i < G_N_ELEMENTS (arrays); i++)
    if (arrays[i][0] == type)
      return arrays[i][1];
  return CF_OID_UNKNOWN;
}

static CfValue
read_bytes (const char *text)
{
  size_t length = 0;
  unsigned char *bytes = PQunescapeBytea ((const unsigned char *) text, &length);
  CfValue value = cf_sql_bytes_new (bytes, length);

  PQfreemem (bytes);
  return value;
}

/* Undefined for what ISO 8601 cannot say, such as infinity. */
static CfValue
read_timestamp (const char *text, gboolean has_zone)
{
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();
  g_autofree char *whole = g_strdup (text);
  const char *point = text + strcspn (text, ".");
  int digits = *point != '\0' ? (int) strspn (point + 1, "0123456789") : 0;

  /* GLib would take the fraction through a double, so its digits are carried across. */
  if (digits > 0)
    g_strlcpy (whole + (point - text), point + 1 + digits, strlen (point));

  g_autoptr (GDateTime) local = g_date_time_new_from_iso8601 (whole, utc);
  g_autoptr (GDateTime) time = local != NULL ? g_date_time_to_utc (local) : NULL;
  if (time == NULL)
    return CF_UNDEFINED;

  g_autofree char *rest = g_date_time_format (time, "%m-%dT%H:%M:%S");
  return cf_string_printf ("%04d-%s.%.*s%.*s%s", g_date_time_get_year (time), rest, digits,
                           point + (digits > 0), MAX (3 - digits, 0), "000", has_zone ? "Z" : "");
}

static CfValue
read_scalar (Oid type, const char *text)
{
  CfValue value = CF_UNDEFINED;
  gsize length = strlen (text);

  switch (type)
    {
    case CF_OID_BOOL:
      return CF_BOOLEAN (text[0] == 't');
    case CF_OID_BYTEA:
      return read_bytes (text);
    case CF_OID_INT2:
    case CF_OID_INT4:
    case CF_OID_INT8:
    case CF_OID_OID:
    case CF_OID_FLOAT4:
    case CF_OID_FLOAT8:
    case CF_OID_NUMERIC:
      if (g_ascii_isdigit (text[text[0] == '-']))
        value = cf_number_new_from_digits (text, length);
      break;
    case CF_OID_JSON:
    case CF_OID_JSONB:
      cf_json_parse (text, (gssize) length, &value, NULL);
      break;
    case CF_OID_TIMESTAMP:
    case CF_OID_TIMESTAMPTZ:
      value = read_timestamp (text, type == CF_OID_TIMESTAMPTZ);
      break;
    default:
      break;
    }
  return value.type != CF_VALUE_UNDEFINED ? value : cf_sql_text_new (text, length);
}

static CfValue
read_element (Oid type, const char **position)
{
  g_autoptr (GString) text = g_string_new (NULL);
  const char *at = *position;
  gboolean is_quoted = *at == '"';

  for (at += is_quoted; strchr (is_quoted ? "\"" : ",}", *at) == NULL; at++)
    {
      at += at[0] == '\\' && at[1] != '\0';
      g_string_append_c (text, *at);
    }
  *position = at + (*at == '"');
  return !is_quoted && g_str_equal (text->str, "NULL") ? CF_NULL : read_scalar (type, text->str);
}

static CfValue
read_array (Oid type, const char **at, guint dimension)
{
  CfValue list = cf_list_new (0);

  for (++*at; **at != '}' && **at != '\0'; *at += **at == ',')
    cf_list_append (&list, **at == '{' && dimension < CF_POSTGRES_MAX_DIMENSIONS
                               ? read_array (type, at, dimension + 1)
                               : read_element (type, at));
  *at += **at == '}';
  return list;
}

static CfValue
read_cell (const PGresult *result, int row, int column)
{
  const char *text = PQgetvalue (result, row, column);
  Oid type = PQftype (result, column);

  if (PQgetisnull (result, row, column))
    return CF_NULL;

  Oid element =
      text[0] == '{' || text[0] == '[' ? cf_postgres_find_element_type (type) : CF_OID_UNKNOWN;
  if (element == CF_OID_UNKNOWN)
    return read_scalar (type, text);

  /* Bounds come first if one does not start at 1: [0:1]={7,7} */
  const char *elements = strchr (text, '{');
  return elements != NULL ? read_array (element, &elements, 1) : read_scalar (type, text);
}

gboolean
cf_postgres_read_rows (CfSqlJob *job, const PGresult *result)
{
  int count = PQnfields (result);

  if (job->result.rows.type == CF_VALUE_UNDEFINED)
    {
      CfValue names = cf_list_new (count);

      for (int i = 0; i < count; i++)
        cf_list_append (&names, cf_sql_name_new (PQfname (result, i)));
      cf_sql_result_set_columns (&job->result, names);
    }
  for (int row = 0; count == 0 && row < PQntuples (result); row++)
    {
      if (!cf_sql_job_admit_cell (job, 0))
        return FALSE;
      cf_list_append (&job->result.rows, cf_object_new (0));
    }
  for (int row = 0; row < PQntuples (result); row++)
    for (int i = 0; i < count; i++)
      {
        if (!cf_sql_job_admit_cell (job, PQgetlength (result, row, i)))
          return FALSE;
        cf_sql_result_add_cell (&job->result, read_cell (result, row, i));
      }
  return TRUE;
}
