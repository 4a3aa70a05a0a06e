#include "expr/parse/parser.h"

#include <glib/gi18n-lib.h>

static CfSyntax *parse_parameter (CfParser *self);

gboolean
cf_parser_is_at_arrow (const CfParser *self)
{
  CfLexer ahead = self->lexer;
  guint depth = 0;

  if (ahead.token != CF_TOKEN_NAME && ahead.token != '(')
    return FALSE;

  do
    {
      const char *at = ahead.end;
      gboolean closed;

      depth += (ahead.token == '(') - (ahead.token == ')');
      if (ahead.token == '"' || ahead.token == '\'' || ahead.token == '`')
        cf_value_unref (cf_lexer_read_text (&ahead, &at, (char) ahead.token, NULL, &closed));
      cf_lexer_resume (&ahead, at);
    }
  while (depth > 0 && depth < CF_MAX_SYNTAX_DEPTH && ahead.token != CF_TOKEN_END);

  g_clear_error (&ahead.error);
  return ahead.token == CF_TOKEN_ARROW;
}

static CfSyntax *
parse_local (CfParser *self)
{
  CfSyntax *node = cf_parser_begin (self, CF_SYNTAX_LOCAL);

  if (self->lexer.token != CF_TOKEN_NAME)
    cf_lexer_fail_expecting (&self->lexer, _ ("a parameter’s name"));
  else if (self->local_count == CF_MAX_LOCALS)
    cf_lexer_fail (&self->lexer, node->start, _ ("more than %d parameters are in use at once"),
                   CF_MAX_LOCALS);
  else
    {
      node->value = cf_lexer_get_word (&self->lexer);
      node->slot = self->local_count++;
      self->locals[node->slot] = node->value;
    }
  cf_lexer_next (&self->lexer);
  return cf_parser_finish (self, node);
}

static CfSyntax *
parse_position (CfParser *self)
{
  if (self->lexer.token == ',')
    return cf_parser_begin (self, CF_SYNTAX_CONSTANT);
  return cf_parse_spread (self, parse_parameter);
}

static CfSyntax *
parse_property (CfParser *self)
{
  if (self->lexer.token == CF_TOKEN_SPREAD)
    return cf_parse_spread (self, parse_local);

  const char *start = self->lexer.start;
  CfSyntax *pair = cf_parser_wrap (self, CF_SYNTAX_PAIR, cf_parse_key (self));
  if (!cf_lexer_accept (&self->lexer, ':'))
    cf_lexer_resume (&self->lexer, start);
  pair->b = parse_parameter (self);
  return cf_parser_finish (self, pair);
}

static CfSyntax *
parse_target (CfParser *self)
{
  if (self->lexer.token == '[')
    return cf_parse_items (self, cf_parser_begin (self, CF_SYNTAX_LIST), parse_position, ']');
  if (self->lexer.token == '{')
    return cf_parse_items (self, cf_parser_begin (self, CF_SYNTAX_OBJECT), parse_property, '}');
  return parse_local (self);
}

static CfSyntax *
parse_parameter (CfParser *self)
{
  CfSyntax *node = cf_parser_nest (self, parse_target);

  if (cf_lexer_accept (&self->lexer, '='))
    node->c = cf_parse_expression (self);
  return cf_parser_finish (self, node);
}

CfSyntax *
cf_parse_arrow (CfParser *self)
{
  CfSyntax *node = cf_parser_begin (self, CF_SYNTAX_ARROW);

  node->slot = self->local_count;
  node->a = cf_parser_begin (self, CF_SYNTAX_LIST);
  if (self->lexer.token == '(')
    cf_parse_items (self, node->a, parse_parameter, ')');
  else
    cf_syntax_append (node->a, parse_local (self));
  node->end_slot = self->local_count;

  cf_lexer_accept (&self->lexer, CF_TOKEN_ARROW);
  if (self->lexer.token == '{')
    cf_lexer_fail (&self->lexer, self->lexer.start,
                   _ ("a function is one expression, with no statements; to give an object, put it "
                      "in parentheses: x => ({ … })"));
  node->b = cf_parse_expression (self);
  self->local_count = node->slot;
  return cf_parser_finish (self, node);
}
