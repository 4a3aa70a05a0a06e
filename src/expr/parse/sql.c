/* Splits SQL into statements, and turns each hole into a parameter. It knows only as much of SQL as
 * that takes: quotes, comments, brackets and the bodies of triggers and functions. */
#include "expr/parse/parser.h"

#include <glib/gi18n-lib.h>

/* CREATE OR REPLACE CONSTRAINT TRIGGER */
#define WORDS_THAT_NAME_A_KIND 5

typedef struct
{
  CfParser *parser;
  const char *at;
  const char *first; /* the statement's first token */
  const char *last;  /* the token before this one */
  const char *numbered;
  guint tokens;
  int brackets;
  gboolean may_have_body;
  gboolean in_body;
} Scan;

static gboolean
is_word_part (char byte)
{
  return g_ascii_isalnum (byte) || byte == '_' || byte == '$' || (guchar) byte >= 0x80;
}

static gboolean
is_word (const char *text, const char *word)
{
  return g_ascii_strncasecmp (text, word, strlen (word)) == 0
         && !is_word_part (text[strlen (word)]);
}

static const char *
skip_past (const char *at, const char *closer)
{
  const char *found = strstr (at, closer);

  return found != NULL ? found + strlen (closer) : strchr (at, '\0');
}

/* Comments nest in PostgreSQL and not in SQLite, so one that never balances ends early. */
static const char *
skip_comment (const char *start)
{
  guint depth = 0;

  if (g_str_has_prefix (start, "--"))
    return start + strcspn (start, "\r\n");
  for (const char *at = start; *at != '\0'; at++)
    if (at[0] == '/' && at[1] == '*')
      {
        depth++;
        at++;
      }
    else if (at[0] == '*' && at[1] == '/')
      {
        if (--depth == 0)
          return at + 2;
        at++;
      }
  return skip_past (start + 2, "*/");
}

static const char *
skip_quoted (const char *at, gboolean has_escapes)
{
  char quote = *at++;

  for (; *at != '\0'; at++)
    if ((at[0] == quote && at[1] == quote) || (has_escapes && at[0] == '\\' && at[1] != '\0'))
      at++;
    else if (*at == quote)
      return at + 1;
  return at;
}

static const char *
skip_token (const char *start)
{
  const char *at = start + 1;

  if (strchr ("'\"`", *start) != NULL)
    return skip_quoted (start, FALSE);
  if (g_ascii_tolower (*start) == 'e' && *at == '\'')
    return skip_quoted (at, TRUE);
  while (is_word_part (*start) && is_word_part (*at) && (*start != '$' || *at != '$'))
    at++;
  if (*start != '$' || *at != '$')
    return at;

  g_autofree char *tag = g_strndup (start, at + 1 - start);
  return skip_past (at + 1, tag);
}

static gboolean
controls_transaction (const Scan *self, const char *token)
{
  static const char *const words[] = { "abort",   "begin",    "commit",    "end",
                                       "release", "rollback", "savepoint", "start" };

  if (self->tokens == 1)
    return is_word (self->first, "prepare") && is_word (token, "transaction");
  for (guint i = 0; self->tokens == 0 && i < G_N_ELEMENTS (words); i++)
    if (is_word (token, words[i]))
      return TRUE;
  return FALSE;
}

static void
note_token (Scan *self, const char *token)
{
  if (self->tokens == 0)
    self->first = token;
  if (controls_transaction (self, token))
    cf_lexer_fail (&self->parser->lexer, self->first,
                   _ ("SQL cannot begin or end a transaction by itself; put the tasks in a Try and "
                      "set its “transaction” to true"));

  if (self->tokens < WORDS_THAT_NAME_A_KIND && is_word (self->first, "create"))
    self->may_have_body |=
        is_word (token, "trigger") || is_word (token, "function") || is_word (token, "procedure");
  if (self->may_have_body && self->brackets == 0 && is_word (token, "begin"))
    self->in_body = TRUE;
  else if (self->in_body && *self->last == ';' && is_word (token, "end"))
    self->in_body = FALSE;

  if (token[0] == '$' && g_ascii_isdigit (token[1]))
    self->numbered = token;
  self->brackets += (*token == '(') - (*token == ')');
  self->last = token;
  self->tokens++;
}

/* Both databases read $1, so long as it does not run into its neighbours. */
static void
add_parameter (Scan *self, CfSyntax *statement, GString *text)
{
  note_token (self, self->at);
  cf_syntax_append (statement, cf_parse_hole (self->parser, &self->at));
  if (text->len > 0 && is_word_part (text->str[text->len - 1]))
    g_string_append_c (text, ' ');
  g_string_append_printf (text, "$%u", statement->count - 1);
  if (is_word_part (*self->at) || *self->at == '(')
    g_string_append_c (text, ' ');
}

static void
add_text (Scan *self, GString *text)
{
  const char *start = self->at;
  gboolean is_comment = g_str_has_prefix (start, "--") || g_str_has_prefix (start, "/*");

  self->at = is_comment ? skip_comment (start) : skip_token (start);
  if (!is_comment && !g_ascii_isspace (*start))
    note_token (self, start);
  if (self->tokens > 0)
    g_string_append_len (text, start, self->at - start);

  const char *hole = g_strstr_len (start, self->at - start, "{{");
  if (hole != NULL)
    cf_lexer_fail (&self->parser->lexer, hole,
                   is_comment ? _ ("a hole cannot stand in an SQL comment; remove it")
                              : _ ("a hole is sent as a parameter, so it cannot stand inside SQL "
                                   "quotes; remove them, or join the text inside the hole"));
}

/* NULL if it is empty. */
static CfSyntax *
parse_statement (CfParser *parser, const char **position)
{
  Scan scan = { parser, *position };
  CfSyntax *statement = cf_tree_add (parser->tree, CF_SYNTAX_LIST, scan.at);
  CfSyntax *constant = cf_tree_add (parser->tree, CF_SYNTAX_CONSTANT, scan.at);
  g_autoptr (GString) text = g_string_new (NULL);

  cf_syntax_append (statement, constant);
  while (*scan.at != '\0' && (*scan.at != ';' || scan.in_body || scan.brackets > 0))
    if (g_str_has_prefix (scan.at, "{{"))
      add_parameter (&scan, statement, text);
    else
      add_text (&scan, text);
  if (scan.numbered != NULL && statement->count > 1)
    cf_lexer_fail (&parser->lexer, scan.numbered,
                   _ ("holes are numbered for you; write a {{ hole }} in place of this parameter"));

  constant->value = cf_string_new (text->str, (gssize) text->len);
  constant->end = statement->end = scan.at;
  *position = scan.at + (*scan.at == ';');
  if (scan.tokens == 1 && statement->count > 1)
    cf_lexer_fail (&parser->lexer, scan.first,
                   _ ("a hole is sent as a parameter, never as SQL; write the statement out"));
  return scan.tokens > 0 ? statement : NULL;
}

CfSyntax *
cf_parse_sql (CfParser *self)
{
  const char *at = self->lexer.text;
  CfSyntax *script = cf_tree_add (self->tree, CF_SYNTAX_LIST, at);

  self->lexer.code = CF_EXPR_ERROR_MALFORMED;
  while (*at != '\0' && self->lexer.error == NULL)
    {
      CfSyntax *statement = parse_statement (self, &at);

      if (statement != NULL)
        cf_syntax_append (script, statement);
    }
  script->end = at;
  return script;
}
