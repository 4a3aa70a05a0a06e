#include "value/json.h"
#include "value/private.h"

#include <math.h>

/* Deeper parts stay on one line, or the spaces could be a thousand times the data. */
#define MAX_INDENTED_DEPTH 16
#define PIECE_BYTES (16u << 10)

typedef struct
{
  CfValue container;
  guint next;
  gboolean has_children; /* that are written */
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

static void
append_escaped (const char *text, gsize length, GString *out)
{
  const char *written = text;

  for (const char *at = text; at < text + length; at++)
    if ((guchar) *at < ' ' || *at == '"' || *at == '\\')
      {
        g_string_append_len (out, written, at - written);
        append_escape (*at, out);
        written = at + 1;
      }
  g_string_append_len (out, written, text + length - written);
}

static inline gboolean
keep_going (const CfJsonStyle *style, const GString *out)
{
  return style->keep_going == NULL || style->keep_going (out, style->data);
}

static void
append_string (CfValue string, const CfJsonStyle *style, GString *out)
{
  g_string_append_c (out, '"');
  for (gsize done = 0; done < string.length && (done == 0 || keep_going (style, out));
       done += PIECE_BYTES)
    append_escaped (string.chars + done, MIN (string.length - done, PIECE_BYTES), out);
  g_string_append_c (out, '"');
}

static void
append_scalar (CfValue value, const CfJsonStyle *style, GString *out)
{
  if (value.type == CF_VALUE_STRING)
    append_string (value, style, out);
  else if (value.type == CF_VALUE_NUMBER && isfinite (value.number))
    cf_number_append (value.number, out);
  else if (value.type == CF_VALUE_EXACT)
    g_string_append_len (out, value.chars, value.length);
  else if (value.type == CF_VALUE_BOOLEAN)
    g_string_append (out, value.boolean ? "true" : "false");
  else
    g_string_append (out, "null");
}

static inline gboolean
is_indented (const CfJsonStyle *style, gsize depth)
{
  return style->indent.length > 0 && depth <= style->indented_depth;
}

static void
begin_line (CfValue indent, gsize depth, GString *out)
{
  g_string_append_c (out, '\n');
  for (gsize i = 0; i < depth; i++)
    g_string_append_len (out, indent.chars, indent.length);
}

/* Writes what comes before the next child of `level` and returns that child, or else closes it. */
static const CfValue *
advance (Level *level, gsize depth, const CfJsonStyle *style, GString *out)
{
  CfValue container = level->container;
  gboolean is_list = container.type == CF_VALUE_LIST;

  while (!is_list && style->omits_undefined_members && level->next < container.length
         && container.members[level->next].value.type == CF_VALUE_UNDEFINED)
    level->next++;
  if (level->next == container.length)
    {
      if (level->has_children && is_indented (style, depth))
        begin_line (style->indent, depth - 1, out);
      g_string_append_c (out, is_list ? ']' : '}');
      return NULL;
    }

  guint position = level->next++;
  if (level->has_children)
    g_string_append_c (out, ',');
  level->has_children = TRUE;
  if (is_indented (style, depth))
    begin_line (style->indent, depth, out);
  if (is_list)
    return &container.items[position];

  append_string (container.members[position].key, style, out);
  g_string_append_c (out, ':');
  if (is_indented (style, depth))
    g_string_append_c (out, ' ');
  return &container.members[position].value;
}

void
cf_json_append_styled (CfValue value, const CfJsonStyle *style, GString *out)
{
  g_autofree Level *levels = NULL;
  gsize capacity = 0;
  gsize depth = 0;

  for (const CfValue *next = &value; next != NULL && keep_going (style, out);)
    {
      if (cf_value_is_container (*next))
        {
          if (depth == capacity)
            {
              capacity = capacity * 2 + 8;
              levels = g_renew (Level, levels, capacity);
            }
          levels[depth++] = (Level){ *next };
          g_string_append_c (out, next->type == CF_VALUE_LIST ? '[' : '{');
        }
      else
        append_scalar (*next, style, out);

      next = NULL;
      while (depth > 0 && (next = advance (&levels[depth - 1], depth, style, out)) == NULL)
        depth--;
    }
}

void
cf_json_append (CfValue value, guint indent, GString *out)
{
  CfJsonStyle style = { CF_LITERAL ("        "), MAX_INDENTED_DEPTH };

  style.indent.length = MIN (style.indent.length, indent);
  cf_json_append_styled (value, &style, out);
}

char *
cf_json_print (CfValue value, guint indent)
{
  GString *text = g_string_new (NULL);

  cf_json_append (value, indent, text);
  return g_string_free (text, FALSE);
}
