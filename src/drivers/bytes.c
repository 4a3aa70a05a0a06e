#include "drivers/bytes.h"

/* The first byte that is not UTF-8, or `end`. */
static const char *
find_fault (const char *at, const char *end)
{
  while (!g_utf8_validate_len (at, end - at, &at) && *at == '\0')
    at++;
  return at;
}

gboolean
cf_bytes_are_text (const char *bytes, gsize length)
{
  return find_fault (bytes, bytes + length) == bytes + length;
}

CfValue
cf_bytes_to_text (const char *bytes, gsize length)
{
  const char *end = bytes + length;
  const char *fault = find_fault (bytes, end);
  CfValue text = cf_string_new (bytes, fault - bytes);

  while (fault < end)
    {
      const char *rest = fault + 1;

      fault = find_fault (rest, end);
      cf_string_append (&text, "\uFFFD", strlen ("\uFFFD"));
      cf_string_append (&text, rest, fault - rest);
    }
  return text;
}

/* GLib's decoder skips what it cannot read, so only the way back shows a fault. */
guchar *
cf_bytes_from_base64 (CfValue base64, gsize *length)
{
  g_autofree char *text = cf_value_dup_text (base64);
  g_autofree guchar *bytes = g_base64_decode (text, length);
  g_autofree char *again = g_base64_encode (bytes, *length);

  return cf_string_is (base64, again) ? g_steal_pointer (&bytes) : NULL;
}
