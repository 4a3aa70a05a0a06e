#include "value/private.h"

static void
append_in_place (CfValue *string, const char *text, gsize length)
{
  memcpy ((char *) string->data + string->length, text, length);
  string->length += length;
  cf_buffer_of (*string)->used = string->length;
}

CfValue
cf_string_new (const char *text, gssize length)
{
  if (text == NULL)
    return CF_NULL;

  gsize size = length < 0 ? strlen (text) : (gsize) length;
  if (size == 0)
    return CF_LITERAL ("");

  CfValue string = cf_string_new_sized (size);
  append_in_place (&string, text, size);
  return string;
}

CfValue
cf_string_new_static (const char *text)
{
  if (text == NULL)
    return CF_NULL;
  return (CfValue){ .type = CF_VALUE_STRING, .length = strlen (text), .chars = text };
}

CfValue
cf_string_printf (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return cf_string_new (text, -1);
}

CfValue
cf_string_new_sized (gsize capacity)
{
  return cf_buffer_new (CF_VALUE_STRING, capacity, capacity);
}

gboolean
cf_string_has_room (CfValue string, gsize more)
{
  return cf_buffer_has_room (string, more);
}

void
cf_string_append (CfValue *string, const char *text, gsize length)
{
  if (length == 0)
    return;
  if (cf_buffer_has_room (*string, length))
    {
      append_in_place (string, text, length);
      return;
    }

  /* The old buffer is released last, as `text` may lie in it. */
  gsize needed = string->length + length;
  gsize capacity = MAX (needed, MIN (needed + string->length + 8, G_MAXUINT32));
  CfValue longer = cf_string_new_sized (capacity);
  if (string->length > 0)
    append_in_place (&longer, string->chars, string->length);
  append_in_place (&longer, text, length);
  cf_value_replace (string, longer);
}

gboolean
cf_string_is (CfValue value, const char *text)
{
  return value.type == CF_VALUE_STRING && cf_string_holds (value, text, strlen (text));
}

guint32
cf_text_hash (const char *text, gsize length)
{
  /* An address differs from run to run, so data cannot be made of keys that collide. */
  static const char seed;
  guint64 hash = (guintptr) &seed;

  for (gsize i = 0; i < length; i++)
    {
      hash = (hash ^ (guchar) text[i]) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
      hash ^= hash >> 32;
    }
  return (guint32) hash;
}
