#include "value/redact/unescape.h"

#include <string.h>

#define MAX_CODE_DIGITS 8

/* The escape at [source, source_end) became [start, end). */
typedef struct
{
  gsize start;
  gsize end;
  gsize source;
  gsize source_end;
} Mark;

/* A reader takes the escape at `at` and returns its length, or returns 0 and appends nothing. */
typedef gsize (*Reader) (const char *at, gsize left, GString *out);

static gboolean
read_code (const char *at, gsize count, int base, gunichar *code)
{
  *code = 0;
  for (gsize i = 0; i < count; i++)
    {
      int digit = g_ascii_xdigit_value (at[i]);

      if (digit < 0 || digit >= base)
        return FALSE;
      *code = *code * base + digit;
    }
  return count > 0;
}

static gsize
append_code (gunichar code, gsize taken, GString *out)
{
  if (!g_unichar_validate (code))
    return 0;
  g_string_append_unichar (out, code);
  return taken;
}

static gsize
read_percent (const char *at, gsize left, GString *out)
{
  gunichar byte;

  if (left < 3 || !read_code (at + 1, 2, 16, &byte))
    return 0;
  g_string_append_c (out, (char) byte);
  return 3;
}

static gboolean
read_utf16_unit (const char *at, gsize left, gunichar *unit)
{
  return left >= 6 && at[0] == '\\' && at[1] == 'u' && read_code (at + 2, 4, 16, unit);
}

static gsize
read_json (const char *at, gsize left, GString *out)
{
  static const char letters[] = "\"'\\/bfnrt";
  static const char meanings[] = "\"'\\/\b\f\n\r\t";
  const char *letter = left >= 2 ? memchr (letters, at[1], sizeof letters - 1) : NULL;
  gunichar code;
  gunichar low;

  if (letter != NULL)
    return append_code (meanings[letter - letters], 2, out);
  if (!read_utf16_unit (at, left, &code))
    return 0;
  if (code >> 10 == 0xd800 >> 10 && read_utf16_unit (at + 6, left - 6, &low))
    return append_code (0x10000 + ((code & 0x3ff) << 10) + (low & 0x3ff), 12, out);
  return append_code (code, 6, out);
}

static gsize
read_html (const char *at, gsize left, GString *out)
{
  static const char *const names[] = { "&amp;", "&lt;", "&gt;", "&quot;", "&apos;" };
  static const char meanings[] = "&<>\"'";
  const char *end = memchr (at, ';', MIN (left, MAX_CODE_DIGITS + sizeof "&#x"));
  gunichar code;

  if (end == NULL)
    return 0;

  gsize length = end - at + 1;
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (length == strlen (names[i]) && memcmp (at, names[i], length) == 0)
      return append_code (meanings[i], length, out);
  if (at[1] != '#')
    return 0;

  gboolean is_hex = g_ascii_tolower (at[2]) == 'x';
  const char *digits = at + 2 + is_hex;
  return read_code (digits, end - digits, is_hex ? 16 : 10, &code) ? append_code (code, length, out)
                                                                   : 0;
}

static const struct
{
  char initial;
  Reader read;
} escapings[CF_ESCAPING_COUNT] = {
  [CF_ESCAPING_PERCENT] = { '%', read_percent },
  [CF_ESCAPING_JSON] = { '\\', read_json },
  [CF_ESCAPING_HTML] = { '&', read_html },
  [CF_ESCAPING_WRAPPED] = { '\n', NULL },
};

CfUnescaped *
cf_unescaped_new (CfEscaping escaping, const char *text, gsize length)
{
  char initial = escapings[escaping].initial;
  const char *at = memchr (text, initial, length);
  gsize done = 0;

  if (at == NULL)
    return NULL;

  g_autoptr (CfUnescaped) self = g_new (CfUnescaped, 1);
  *self = (CfUnescaped){ g_string_sized_new (length), g_array_new (FALSE, FALSE, sizeof (Mark)) };
  for (; at != NULL; at = memchr (text + done, initial, length - done))
    {
      gsize offset = at - text;
      gboolean is_break = escaping == CF_ESCAPING_WRAPPED;
      Mark mark = { .source = offset - (is_break && offset > done && at[-1] == '\r') };

      g_string_append_len (self->text, text + done, (gssize) (mark.source - done));
      mark.start = self->text->len;
      gsize taken = is_break ? 1 : escapings[escaping].read (at, length - offset, self->text);
      mark.end = self->text->len;
      mark.source_end = done = offset + MAX (taken, 1);
      if (taken > 0)
        g_array_append_val (self->marks, mark);
      else
        g_string_append_c (self->text, initial);
    }
  g_string_append_len (self->text, text + done, (gssize) (length - done));
  return self->marks->len > 0 ? g_steal_pointer (&self) : NULL;
}

void
cf_unescaped_free (CfUnescaped *self)
{
  g_string_free (self->text, TRUE);
  g_array_unref (self->marks);
  g_free (self);
}

/* The source of the one byte at `offset`. */
static Mark
trace_byte (const CfUnescaped *self, gsize offset)
{
  const Mark *marks = (const Mark *) self->marks->data;
  guint low = 0;

  for (guint high = self->marks->len; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (marks[middle].start <= offset)
        low = middle + 1;
      else
        high = middle;
    }

  Mark before = low > 0 ? marks[low - 1] : (Mark){ 0 };
  if (offset < before.end)
    return before;

  gsize source = before.source_end + (offset - before.end);
  return (Mark){ .source = source, .source_end = source + 1 };
}

void
cf_unescaped_trace (const CfUnescaped *self, gsize *start, gsize *end)
{
  *start = trace_byte (self, *start).source;
  *end = trace_byte (self, *end - 1).source_end;
}
