#include "model/curl/shell-words.h"

#include <glib/gi18n-lib.h>

/* The length of a backslash and the line break that it cancels, or 0. */
static guint
measure_continuation (const char *at)
{
  if (g_str_has_prefix (at, "\\\r\n"))
    return 3;
  return g_str_has_prefix (at, "\\\n") ? 2 : 0;
}

static gunichar
read_digits (const char **at, int base, guint most)
{
  gunichar code = 0;

  for (int digit; most-- > 0 && (digit = g_ascii_xdigit_value (**at)) >= 0 && digit < base; (*at)++)
    code = code * base + digit;
  return code;
}

/* From just past a backslash in $'…'. */
static const char *
read_escape (GString *word, const char *at)
{
  static const char letters[] = "abefnrtv\\'\"?";
  static const char meanings[] = "\a\b\033\f\n\r\t\v\\'\"?";
  const char *known = strchr (letters, *at);

  if (known)
    {
      g_string_append_c (word, meanings[known - letters]);
      return at + 1;
    }
  if (*at >= '0' && *at <= '7')
    g_string_append_c (word, (char) read_digits (&at, 8, 3));
  else if (!strchr ("xuU", *at) || !g_ascii_isxdigit (at[1]))
    g_string_append_c (word, '\\');
  else if (*at++ == 'x')
    g_string_append_c (word, (char) read_digits (&at, 16, 2));
  else
    g_string_append_unichar (word, read_digits (&at, 16, at[-1] == 'u' ? 4 : 8));
  return at;
}

/* From just past the opening quote to just past the closing one; NULL if there is none. */
static const char *
read_quoted (GString *word, const char *at, char quote, gboolean escapes)
{
  while (*at && *at != quote)
    if (escapes && at[0] == '\\' && at[1])
      at = read_escape (word, at + 1);
    else if (quote == '"' && measure_continuation (at))
      at += measure_continuation (at);
    else
      {
        at += quote == '"' && at[0] == '\\' && at[1] && strchr ("\\\"$`", at[1]);
        g_string_append_c (word, *at++);
      }
  return *at ? at + 1 : NULL;
}

static const char *
read_word (GString *word, const char *at)
{
  while (at && *at && !strchr (" \t\r\n|;&<>", *at))
    if (measure_continuation (at))
      at += measure_continuation (at);
    else if (g_str_has_prefix (at, "$'"))
      at = read_quoted (word, at + 2, '\'', TRUE);
    else if (*at == '\'' || *at == '"')
      at = read_quoted (word, at + 1, *at, FALSE);
    else
      {
        at += at[0] == '\\' && at[1];
        g_string_append_c (word, *at++);
      }
  return at;
}

GStrv
cf_shell_split (const char *text, const char **rest, GError **error)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();

  while (*text && !strchr ("\r\n|;&<>#", *text))
    {
      if (*text == ' ' || *text == '\t' || measure_continuation (text))
        {
          text += MAX (1, measure_continuation (text));
          continue;
        }

      g_autoptr (GString) word = g_string_new (NULL);
      text = read_word (word, text);
      if (!text || !g_utf8_validate_len (word->str, word->len, NULL))
        {
          g_set_error_literal (
              error, G_SHELL_ERROR, G_SHELL_ERROR_BAD_QUOTING,
              text ? _ ("The command holds bytes that are not text. Put them in a "
                        "file, and send that as the file body.")
                   : _ ("A quotation mark is never closed. Copy the whole command."));
          return NULL;
        }
      g_strv_builder_add (words, word->str);
    }
  *rest = text;
  return g_strv_builder_end (words);
}
