#include "drivers/network/response.h"

#include "value/json.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

long
cf_response_get_status (CURL *handle)
{
  long status = 0;

  curl_easy_getinfo (handle, CURLINFO_RESPONSE_CODE, &status);
  return status >= 200 ? status : 0;
}

const char *
cf_response_get_redirect (CURL *handle)
{
  long status = cf_response_get_status (handle);
  char *location = NULL;

  if ((status >= 301 && status <= 303) || status == 307 || status == 308)
    curl_easy_getinfo (handle, CURLINFO_REDIRECT_URL, &location);
  return location;
}

gint64
cf_response_get_retry_after (CURL *handle)
{
  curl_off_t seconds = 0;

  curl_easy_getinfo (handle, CURLINFO_RETRY_AFTER, &seconds);
  return CLAMP (seconds, 0, G_MAXINT32) * 1000;
}

char *
cf_response_dup_encoding (CURL *handle)
{
  GString *list = g_string_new (NULL);
  struct curl_header *header;

  for (gsize i = 0;
       curl_easy_header (handle, "Content-Encoding", i, CURLH_HEADER, -1, &header) == CURLHE_OK;
       i++)
    g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", header->value);

  g_autofree char *bytes = g_string_free (list, FALSE);
  return g_strstrip (g_utf8_make_valid (bytes, -1));
}

static gboolean
is_json (const char *type)
{
  g_autofree char *essence = g_strstrip (g_strndup (type, strcspn (type, ";")));

  return g_str_has_suffix (essence, "/json") || g_str_has_suffix (essence, "+json");
}

/* NULL where no conversion is needed. */
static char *
dup_charset (const char *type)
{
  const char *name = strstr (type, "charset=");
  g_autofree char *charset = NULL;

  if (name == NULL)
    return NULL;
  name += strlen ("charset=");
  name += *name == '"';
  charset = g_strndup (name, strcspn (name, "\";, /"));
  return g_strv_contains (CF_NAMES ("utf-8", ""), charset) ? NULL : g_steal_pointer (&charset);
}

static gboolean
decode_text (const char *type, const char *text, gsize length, CfValue *body, GError **error)
{
  g_autoptr (GError) fault = NULL;

  if (g_str_has_prefix (text, BYTE_ORDER_MARK))
    {
      text += strlen (BYTE_ORDER_MARK);
      length -= strlen (BYTE_ORDER_MARK);
    }
  if (is_json (type) && cf_json_parse (text, (gssize) length, body, &fault))
    return TRUE;

  *body = cf_string_new (text, (gssize) length);
  return fault == NULL
         || cf_network_refuse (error, _ ("the response is not the JSON that it claims to be (%s)"),
                               fault->message);
}

gboolean
cf_response_decode (CURL *handle, const GString *bytes, CfValue *body, GError **error)
{
  g_autofree char *type = NULL;
  g_autofree char *charset = NULL;
  g_autofree char *converted = NULL;
  const char *text = bytes->str;
  gsize length = bytes->len;
  struct curl_header *declared = NULL;

  *body = CF_NULL;
  if (length == 0)
    return TRUE;

  /* The last counts. CURLINFO_CONTENT_TYPE could give that of an interim response. */
  if (curl_easy_header (handle, "Content-Type", 0, CURLH_HEADER, -1, &declared) == CURLHE_OK)
    curl_easy_header (handle, "Content-Type", declared->amount - 1, CURLH_HEADER, -1, &declared);
  type = g_ascii_strdown (declared ? declared->value : "", -1);
  charset = dup_charset (type);
  if (charset != NULL)
    text = converted = g_convert (text, (gssize) length, "UTF-8", charset, NULL, &length, NULL);
  if (text == NULL || !g_utf8_validate_len (text, length, NULL))
    return cf_network_refuse (error,
                              _ ("the response is not text in %s. Set saveTo to keep it as a file"),
                              charset && g_str_is_ascii (charset) ? charset : "UTF-8");
  return decode_text (type, text, length, body, error);
}

static CfValue
new_valid_string (const char *bytes)
{
  g_autofree char *text = g_utf8_make_valid (bytes, -1);

  return cf_string_new (g_strchomp (text), -1);
}

static CfValue
read_headers (CURL *handle)
{
  CfValue headers = cf_object_new (0);
  struct curl_header *header = NULL;

  while ((header = curl_easy_nextheader (handle, CURLH_HEADER, -1, header)) != NULL)
    {
      g_autofree char *lower = g_ascii_strdown (header->name, -1);
      g_auto (CfValue) value = new_valid_string (header->value);
      CfValue name = new_valid_string (lower);
      CfValue joined = cf_value_ref (cf_object_lookup (headers, name));

      if (joined.type == CF_VALUE_UNDEFINED)
        joined = cf_value_ref (value);
      else
        {
          cf_string_append (&joined, ", ", 2);
          cf_string_append (&joined, value.chars, value.length);
        }
      cf_object_put (&headers, name, joined);
    }
  return headers;
}

CfValue
cf_response_describe (CURL *handle, CfValue body)
{
  return CF_OBJECT ({ CF_LITERAL ("statusCode"), CF_NUMBER (cf_response_get_status (handle)) },
                    { CF_LITERAL ("headers"), read_headers (handle) },
                    { CF_LITERAL ("body"), body });
}
