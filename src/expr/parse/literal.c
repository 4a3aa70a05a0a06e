#include "expr/parse/parser.h"
#include "expr/pattern.h"

#include <glib/gi18n-lib.h>

static CfSyntax *
parse_substitution (CfParser *self, const char **position)
{
  cf_lexer_resume (&self->lexer, *position + 2);
  CfSyntax *node = cf_parse_expression (self);
  if (self->lexer.token != '}')
    cf_lexer_expect (&self->lexer, '}');
  *position = self->lexer.end;
  return node;
}

/* `opener` starts an expression inside the quotes: "${", "{{" or NULL. */
CfSyntax *
cf_parse_quoted (CfParser *self, const char *opener)
{
  gboolean has_holes = g_strcmp0 (opener, "{{") == 0;
  CfSyntax *node = cf_parser_begin (self, has_holes ? CF_SYNTAX_TEXT : CF_SYNTAX_INTERPOLATION);
  const char *at = self->lexer.end;
  gboolean closed = FALSE;

  while (!closed)
    {
      CfSyntax *piece = cf_parser_begin (self, CF_SYNTAX_CONSTANT);

      piece->value = cf_lexer_read_text (&self->lexer, &at, *node->start, opener, &closed);
      if (closed && !node->items)
        node = piece;
      else if (piece->value.length > 0)
        cf_syntax_append (node, piece);
      if (!closed)
        cf_syntax_append (node, (has_holes ? cf_parse_hole : parse_substitution) (self, &at));
    }
  cf_lexer_resume (&self->lexer, at);
  return cf_parser_finish (self, node);
}

static CfSyntax *
parse_pattern (CfParser *self)
{
  CfSyntax *node = cf_parser_begin (self, CF_SYNTAX_PATTERN);
  g_autoptr (GError) error = NULL;
  const char *end = node->start;

  node->pattern = cf_pattern_read (&end, &error);
  if (error)
    cf_lexer_fail (&self->lexer, node->start, "%s", error->message);
  cf_lexer_resume (&self->lexer, end);
  return cf_parser_finish (self, node);
}

/* What `parse` reads, with or without `...` before it. */
CfSyntax *
cf_parse_spread (CfParser *self, CfParse parse)
{
  if (self->lexer.token != CF_TOKEN_SPREAD)
    return parse (self);

  CfSyntax *node = cf_parser_begin (self, CF_SYNTAX_SPREAD);
  cf_lexer_next (&self->lexer);
  node->a = parse (self);
  return cf_parser_finish (self, node);
}

/* From the opening bracket to just past the closing one. */
CfSyntax *
cf_parse_items (CfParser *self, CfSyntax *node, CfParse parse_item, char closer)
{
  cf_lexer_next (&self->lexer);
  while (self->lexer.token != closer)
    {
      cf_syntax_append (node, parse_item (self));
      if (!cf_lexer_accept (&self->lexer, ','))
        break;
    }
  cf_lexer_expect (&self->lexer, closer);
  return cf_parser_finish (self, node);
}

static CfSyntax *
parse_enclosed (CfParser *self, char closer)
{
  cf_lexer_next (&self->lexer);
  CfSyntax *node = cf_parse_expression (self);
  cf_lexer_expect (&self->lexer, closer);
  return node;
}

static CfSyntax *
parse_key (CfParser *self)
{
  CfLexer *lexer = &self->lexer;

  if (lexer->token == '[')
    return parse_enclosed (self, ']');
  if (lexer->token == '"' || lexer->token == '\'' || lexer->token == CF_TOKEN_NUMBER)
    return cf_parse_primary (self);
  if (!cf_lexer_is_word (lexer))
    cf_lexer_fail_expecting (lexer, _ ("a key"));
  return cf_parser_take_constant (self, cf_lexer_get_word (lexer));
}

CfSyntax *
cf_parse_key (CfParser *self)
{
  CfSyntax *key = parse_key (self);

  self->reads_match_details |=
      cf_string_is (key->value, "groups") || cf_string_is (key->value, "index");
  return key;
}

static CfSyntax *
parse_item (CfParser *self)
{
  return cf_parse_spread (self, cf_parse_expression);
}

static CfSyntax *
parse_member (CfParser *self)
{
  if (self->lexer.token == CF_TOKEN_SPREAD)
    return parse_item (self);

  gboolean is_name = self->lexer.token == CF_TOKEN_NAME;
  CfSyntax *pair = cf_parser_wrap (self, CF_SYNTAX_PAIR, cf_parse_key (self));

  if (is_name && (self->lexer.token == ',' || self->lexer.token == '}'))
    cf_lexer_resume (&self->lexer, pair->start);
  else
    cf_lexer_expect (&self->lexer, ':');
  pair->b = cf_parse_expression (self);
  return cf_parser_finish (self, pair);
}

static CfSyntax *
parse_parentheses (CfParser *self)
{
  const char *start = self->lexer.start;
  CfSyntax *node = parse_enclosed (self, ')');

  node->parenthesized = TRUE;
  node->start = start;
  return cf_parser_finish (self, node);
}

CfSyntax *
cf_parse_primary (CfParser *self)
{
  switch (self->lexer.token)
    {
    case CF_TOKEN_NAME:
      return cf_parse_name (self);
    case CF_TOKEN_NUMBER:
      return cf_parser_take_constant (self, cf_lexer_get_number (&self->lexer));
    case '"':
    case '\'':
      return cf_parse_quoted (self, NULL);
    case '`':
      return cf_parse_quoted (self, "${");
    case '/':
      return parse_pattern (self);
    case '(':
      return parse_parentheses (self);
    case '[':
      return cf_parse_items (self, cf_parser_begin (self, CF_SYNTAX_LIST), parse_item, ']');
    case '{':
      return cf_parse_items (self, cf_parser_begin (self, CF_SYNTAX_OBJECT), parse_member, '}');
    default:
      cf_lexer_fail_expecting (&self->lexer, _ ("a value"));
      return cf_parser_begin (self, CF_SYNTAX_CONSTANT);
    }
}
