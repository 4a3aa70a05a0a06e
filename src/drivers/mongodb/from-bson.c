#include "drivers/mongodb/convert.h"

#include "drivers/bytes.h"
#include "value/json.h"
#include "value/time.h"

#include <math.h>

/* The years 1 to 9999, in milliseconds. */
#define FIRST_INSTANT G_GINT64_CONSTANT (-62135596800000)
#define LAST_INSTANT G_GINT64_CONSTANT (253402300799999)

static CfValue
read_extended_json (const bson_iter_t *iter)
{
  g_autoptr (bson_t) holder = bson_new ();
  g_auto (CfValue) parsed = CF_UNDEFINED;

  bson_append_iter (holder, "value", -1, iter);
  char *json = bson_as_canonical_extended_json (holder, NULL);
  if (json != NULL)
    cf_json_parse (json, -1, &parsed, NULL);
  bson_free (json);
  return cf_value_ref (cf_value_or_null (cf_object_get (parsed, "value")));
}

static CfValue read_children (bson_iter_t *iter, gboolean is_list);

static CfValue
read_value (const bson_iter_t *iter)
{
  const bson_value_t *found = bson_iter_value ((bson_iter_t *) iter);
  char digits[BSON_DECIMAL128_STRING];
  bson_iter_t child;

  switch (found->value_type)
    {
    case BSON_TYPE_DOCUMENT:
    case BSON_TYPE_ARRAY:
      return bson_iter_recurse (iter, &child) ? read_children (&child, BSON_ITER_HOLDS_ARRAY (iter))
                                              : CF_NULL;
    case BSON_TYPE_UTF8:
      return cf_bytes_to_text (found->value.v_utf8.str, found->value.v_utf8.len);
    case BSON_TYPE_NULL:
      return CF_NULL;
    case BSON_TYPE_BOOL:
      return CF_BOOLEAN (found->value.v_bool);
    case BSON_TYPE_INT32:
      return CF_NUMBER (found->value.v_int32);
    case BSON_TYPE_INT64:
      g_snprintf (digits, sizeof digits, "%" G_GINT64_FORMAT, found->value.v_int64);
      return cf_number_new_from_digits (digits, strlen (digits));
    case BSON_TYPE_DOUBLE:
      if (isfinite (found->value.v_double))
        return CF_NUMBER (found->value.v_double);
      break;
    case BSON_TYPE_DECIMAL128:
      bson_decimal128_to_string (&found->value.v_decimal128, digits);
      if (g_ascii_isdigit (digits[digits[0] == '-']))
        return cf_number_new_from_digits (digits, strlen (digits));
      break;
    case BSON_TYPE_OID:
      bson_oid_to_string (&found->value.v_oid, digits);
      return CF_OBJECT ({ CF_LITERAL ("$oid"), cf_string_new (digits, -1) });
    case BSON_TYPE_DATE_TIME:
      if (found->value.v_datetime >= FIRST_INSTANT && found->value.v_datetime <= LAST_INSTANT)
        return CF_OBJECT ({ CF_LITERAL ("$date"), cf_timestamp_new (found->value.v_datetime) });
      break;
    default:
      break;
    }
  return read_extended_json (iter);
}

static CfValue
read_children (bson_iter_t *iter, gboolean is_list)
{
  CfValue container = is_list ? cf_list_new (0) : cf_object_new (0);

  while (bson_iter_next (iter))
    if (is_list)
      cf_list_append (&container, read_value (iter));
    else
      {
        CfValue key = cf_bytes_to_text (bson_iter_key (iter), bson_iter_key_len (iter));
        cf_object_put (&container, key, read_value (iter));
      }
  return container;
}

CfValue
cf_bson_to_value (const bson_t *document)
{
  bson_iter_t iter;

  return bson_iter_init (&iter, document) ? read_children (&iter, FALSE) : CF_NULL;
}
