#include "expr/parse/lexer.h"

#include "expr/characters.h"
#include "expr/convert.h"
#include "expr/fault.h"

#include <glib/gi18n-lib.h>

/* Longest first. */
static const struct
{
  const char *text;
  CfToken token;
} symbols[] = {
  { "===", CF_TOKEN_SAME },   { "!==", CF_TOKEN_NOT_SAME },  { ">>>", CF_TOKEN_SHIFT_UNSIGNED },
  { "...", CF_TOKEN_SPREAD }, { "==", CF_TOKEN_EQUAL },      { "!=", CF_TOKEN_NOT_EQUAL },
  { "<=", CF_TOKEN_AT_MOST }, { ">=", CF_TOKEN_AT_LEAST },   { "&&", CF_TOKEN_AND },
  { "||", CF_TOKEN_OR },      { "??", CF_TOKEN_NULLISH },    { "?.", CF_TOKEN_OPTIONAL },
  { "**", CF_TOKEN_POWER },   { "<<", CF_TOKEN_SHIFT_LEFT }, { ">>", CF_TOKEN_SHIFT_RIGHT },
  { "=>", CF_TOKEN_ARROW },   { "++", CF_TOKEN_OTHER },      { "--", CF_TOKEN_OTHER },
};

void
cf_lexer_fail (CfLexer *self, const char *position, const char *format, ...)
{
  const char *line_start = self->text;
  guint line = 1;
  va_list arguments;

  self->token = CF_TOKEN_END;
  if (self->error)
    return;

  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  for (const char *at = self->text; at < position; at++)
    if (*at == '\n')
      {
        line++;
        line_start = at + 1;
      }

  glong column = g_utf8_pointer_to_offset (line_start, position) + 1;
  if (strchr (self->text, '\n'))
    g_set_error (&self->error, CF_EXPR_ERROR, self->code, _ ("line %u, column %ld: %s"), line,
                 column, cause);
  else
    g_set_error (&self->error, CF_EXPR_ERROR, self->code, _ ("column %ld: %s"), column, cause);
  cf_expr_error_set_offset (self->error, position - self->text);
}

void
cf_lexer_fail_expecting (CfLexer *self, const char *wanted)
{
  if (self->token == CF_TOKEN_END)
    cf_lexer_fail (self, self->start, _ ("expected %s, but the text ends"), wanted);
  else if (self->token == '=')
    cf_lexer_fail (self, self->start, _ ("an expression cannot assign; to compare, write “===”"));
  else if (self->token == CF_TOKEN_ARROW)
    cf_lexer_fail (self, self->start, _ ("an arrow function can only be an argument of a call"));
  else
    cf_lexer_fail (self, self->start, _ ("expected %s, but found “%.*s”"), wanted,
                   (int) (self->end - self->start), self->start);
}

static const char *
skip_name (const char *at)
{
  while (*at == '$' || *at == '_' || g_unichar_isalnum (g_utf8_get_char (at))
         || g_unichar_ismark (g_utf8_get_char (at)))
    at = g_utf8_next_char (at);
  return at;
}

/* Takes in letters too, so that 12px is one bad number. */
static const char *
skip_number (const char *start)
{
  const char *at = start + strspn (start, "0123456789_");

  at = skip_name (at + (*at == '.'));
  if (g_ascii_tolower (at[-1]) == 'e' && (*at == '+' || *at == '-')
      && g_ascii_tolower (start[1]) != 'x')
    at = skip_name (at + 1);
  return at;
}

static const char *
skip_spaces_and_comments (const CfLexer *self, const char *at)
{
  for (;;)
    {
      at = cf_skip_spaces (at, self->text_end);
      const char *close = at[0] == '/' && at[1] == '*' ? strstr (at + 2, "*/") : NULL;
      if (close)
        at = close + 2;
      else if (strncmp (at, "//", 2) == 0)
        at += strcspn (at, "\n");
      else
        return at;
    }
}

static CfToken
read_symbol (CfLexer *self)
{
  const char *at = self->start;

  self->end = g_utf8_next_char (at);
  if (at[0] == '?' && at[1] == '.' && g_ascii_isdigit (at[2]))
    return '?';

  for (guint i = 0; i < G_N_ELEMENTS (symbols); i++)
    if (strncmp (at, symbols[i].text, strlen (symbols[i].text)) == 0)
      {
        self->end = at + strlen (symbols[i].text);
        return symbols[i].token;
      }
  return g_ascii_ispunct (*at) ? *at : CF_TOKEN_OTHER;
}

void
cf_lexer_resume (CfLexer *self, const char *position)
{
  const char *at = skip_spaces_and_comments (self, position);

  self->previous_end = position;
  self->start = self->end = at;
  if (self->error || !*at)
    self->token = CF_TOKEN_END;
  else if (g_ascii_isdigit (at[*at == '.']))
    {
      self->token = CF_TOKEN_NUMBER;
      self->end = skip_number (at);
    }
  else if (skip_name (at) > at)
    {
      self->end = skip_name (at);
      self->token = cf_lexer_is (self, "in") ? CF_TOKEN_IN : CF_TOKEN_NAME;
      if (cf_lexer_is (self, "typeof"))
        self->token = CF_TOKEN_TYPEOF;
    }
  else
    self->token = read_symbol (self);
}

void
cf_lexer_next (CfLexer *self)
{
  cf_lexer_resume (self, self->end);
}

gboolean
cf_lexer_accept (CfLexer *self, CfToken token)
{
  if (self->token != token)
    return FALSE;
  cf_lexer_next (self);
  return TRUE;
}

void
cf_lexer_expect (CfLexer *self, char symbol)
{
  if (cf_lexer_accept (self, symbol))
    return;

  g_autofree char *wanted = g_strdup_printf (_ ("“%c”"), symbol);
  cf_lexer_fail_expecting (self, wanted);
}

gboolean
cf_lexer_is (const CfLexer *self, const char *word)
{
  gsize length = self->end - self->start;
  return strlen (word) == length && memcmp (self->start, word, length) == 0;
}

gboolean
cf_lexer_is_word (const CfLexer *self)
{
  return self->token == CF_TOKEN_NAME || self->token == CF_TOKEN_IN
         || self->token == CF_TOKEN_TYPEOF;
}

CfValue
cf_lexer_get_word (const CfLexer *self)
{
  return cf_string_new (self->start, self->end - self->start);
}

CfValue
cf_lexer_get_number (CfLexer *self)
{
  g_autoptr (GString) digits = g_string_new_len (self->start, self->end - self->start);

  g_string_replace (digits, "_", "", 0);
  CfValue number = cf_read_exact_number (digits->str, digits->len);
  if ((number.type == CF_VALUE_NUMBER && isnan (number.number))
      || (digits->str[0] == '0' && g_ascii_isdigit (digits->str[1])))
    cf_lexer_fail (self, self->start, _ ("“%s” is not a number; put text in quotes"), digits->str);
  return number;
}

/* Up to U+10FFFF; anything else gives a number that is no character. */
static gunichar
read_hex (const char **at, gsize length)
{
  gunichar code = length > 0 && length <= 6 ? 0 : G_MAXINT32;

  for (gsize i = 0; i < length && code != G_MAXINT32; i++)
    code = g_ascii_isxdigit (**at) ? code * 16 + g_ascii_xdigit_value (*(*at)++) : G_MAXINT32;
  return code;
}

gunichar
cf_read_unicode_escape (const char **position)
{
  if (**position == '{')
    {
      ++*position;
      gunichar code = read_hex (position, strcspn (*position, "}"));
      if (**position != '}')
        return G_MAXINT32;
      ++*position;
      return code;
    }

  gunichar high = read_hex (position, 4);
  if (high >> 10 != 0xd800 >> 10 || strncmp (*position, "\\u", 2) != 0)
    return high;

  *position += 2;
  gunichar low = read_hex (position, 4);
  return low >> 10 == 0xdc00 >> 10 ? 0x10000 + ((high & 0x3ff) << 10) + (low & 0x3ff) : high;
}

static const char *
read_escape (CfLexer *self, const char *backslash, GString *out)
{
  static const char letters[] = "nrtbfv0";
  const char *letter = strchr (letters, backslash[1]);
  const char *at = g_utf8_next_char (backslash + 1);
  gunichar character = g_utf8_get_char (backslash + 1);

  if (character == '\n')
    return at;
  if (letter)
    character = (guchar) "\n\r\t\b\f\v"[letter - letters];
  else if (character == 'x')
    character = read_hex (&at, 2);
  else if (character == 'u')
    character = cf_read_unicode_escape (&at);

  if (g_unichar_validate (character))
    g_string_append_unichar (out, character);
  else
    cf_lexer_fail (self, backslash, _ ("this escape does not spell a Unicode character"));
  return at;
}

CfValue
cf_lexer_read_text (CfLexer *self, const char **position, char quote, const char *opener,
                    gboolean *closed)
{
  g_autoptr (GString) text = g_string_new (NULL);
  const char *at = *position;

  while (*at && *at != quote && !(opener && strncmp (at, opener, 2) == 0))
    if (*at == '\\' && at[1])
      at = read_escape (self, at, text);
    else
      g_string_append_c (text, *at++);

  if (!*at)
    cf_lexer_fail (self, *position - 1, _ ("this text has no closing %c"), quote);
  *closed = *at == quote || self->error;
  *position = at + (*at == quote);
  return cf_string_new (text->str, (gssize) text->len);
}
