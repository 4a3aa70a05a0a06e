#include "value/json.h"
#include "value/private.h"

#include <math.h>

/* Deeper parts stay on one line, or the spaces could be a thousand times the data. */
#define MAX_INDENTED_DEPTH 16

typedef struct
{
  CfValue container;
  guint next;
} Level;

static void
append_escape (guchar byte, GString *out)
{
  static const char letters[] = {
    ['\b'] = 'b', ['\t'] = 't', ['\n'] = 'n', ['\f'] = 'f', ['\r'] = 'r', ['"'] = '"', ['\\'] = '\\'
  };

  g_string_append_c (out, '\\');
  if (letters[byte] != 0)
    g_string_append_c (out, letters[byte]);
  else
    g_string_append_printf (out, "u%04x", byte);
}

void
cf_json_escape (CfValue string, GString *out)
{
  guint written = 0;

  for (guint i = 0; i < string.length; i++)
    {
      guchar byte = string.chars[i];

      if (byte >= ' ' && byte != '"' && byte != '\\')
        continue;
      g_string_append_len (out, string.chars + written, i - written);
      append_escape (byte, out);
      written = i + 1;
    }
  g_string_append_len (out, string.chars + written, string.length - written);
}

static void
append_string (CfValue string, GString *out)
{
  g_string_append_c (out, '"');
  cf_json_escape (string, out);
  g_string_append_c (out, '"');
}

static void
append_scalar (CfValue value, GString *out)
{
  if (value.type == CF_VALUE_STRING)
    append_string (value, out);
  else if (value.type == CF_VALUE_NUMBER && isfinite (value.number))
    cf_number_append (value.number, out);
  else if (value.type == CF_VALUE_EXACT)
    g_string_append_len (out, value.chars, value.length);
  else if (value.type == CF_VALUE_BOOLEAN)
    g_string_append (out, value.boolean ? "true" : "false");
  else
    g_string_append (out, "null");
}

static void
begin_line (guint indent, gsize depth, GString *out)
{
  if (indent == 0)
    return;

  g_string_append_c (out, '\n');
  for (gsize i = 0; i < indent * depth; i++)
    g_string_append_c (out, ' ');
}

/* Writes what comes before the next child of `level`, and returns that child. */
static CfValue
begin_child (Level *level, guint indent, gsize depth, GString *out)
{
  guint position = level->next++;

  if (depth > MAX_INDENTED_DEPTH)
    indent = 0;
  if (position > 0)
    g_string_append_c (out, ',');
  begin_line (indent, depth, out);
  if (level->container.type == CF_VALUE_LIST)
    return level->container.items[position];

  append_string (level->container.members[position].key, out);
  g_string_append_c (out, ':');
  if (indent > 0)
    g_string_append_c (out, ' ');
  return level->container.members[position].value;
}

void
cf_json_append (CfValue value, guint indent, GString *out)
{
  g_autofree Level *levels = NULL;
  gsize capacity = 0;
  gsize depth = 0;

  for (;;)
    {
      if (cf_value_is_container (value))
        {
          if (depth == capacity)
            {
              capacity = capacity * 2 + 8;
              levels = g_renew (Level, levels, capacity);
            }
          levels[depth++] = (Level){ value, 0 };
          g_string_append_c (out, value.type == CF_VALUE_LIST ? '[' : '{');
        }
      else
        append_scalar (value, out);

      while (depth > 0 && levels[depth - 1].next == levels[depth - 1].container.length)
        {
          CfValue finished = levels[--depth].container;

          if (finished.length > 0 && depth < MAX_INDENTED_DEPTH)
            begin_line (indent, depth, out);
          g_string_append_c (out, finished.type == CF_VALUE_LIST ? ']' : '}');
        }
      if (depth == 0)
        return;
      value = begin_child (&levels[depth - 1], indent, depth, out);
    }
}

char *
cf_json_print (CfValue value, guint indent)
{
  GString *text = g_string_new (NULL);

  cf_json_append (value, indent, text);
  return g_string_free (text, FALSE);
}
