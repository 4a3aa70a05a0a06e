#include "expr/operators.h"
#include "expr/parse/parser.h"

#include <glib/gi18n-lib.h>

static CfSyntax *parse_json (CfParser *self);

static gboolean
opens_hole (const char *text)
{
  return text[0] == '{' && text[1] == '{';
}

/* From its opening braces to just past its closing ones. */
CfSyntax *
cf_parse_hole (CfParser *self, const char **position)
{
  CfSyntax *hole = cf_tree_add (self->tree, CF_SYNTAX_HOLE, *position);
  CfLexer *lexer = &self->lexer;
  CfExprError outer_code = lexer->code;

  self->tree->has_holes = TRUE;
  lexer->code = CF_EXPR_ERROR_SYNTAX;
  cf_lexer_resume (lexer, *position + 2);
  hole->a = cf_parse_expression (self);
  if (lexer->token != '}' || *lexer->end != '}')
    cf_lexer_fail_expecting (lexer, _ ("“}}”"));
  lexer->code = outer_code;

  *position = lexer->previous_end = lexer->error ? lexer->text_end : lexer->end + 1;
  return cf_parser_finish (self, hole);
}

static CfSyntax *
parse_hole_as_token (CfParser *self)
{
  const char *at = self->lexer.start;
  CfSyntax *hole = cf_parse_hole (self, &at);

  cf_lexer_resume (&self->lexer, at);
  return hole;
}

static CfSyntax *
parse_json_member (CfParser *self)
{
  CfToken token = self->lexer.token;
  CfSyntax *pair = cf_parser_begin (self, CF_SYNTAX_PAIR);

  if (token == '[')
    cf_lexer_fail_expecting (&self->lexer, _ ("a key"));
  if (token == '"' || token == '\'' || opens_hole (self->lexer.start))
    pair->a = parse_json (self);
  else
    pair->a = cf_parse_key (self);
  cf_lexer_expect (&self->lexer, ':');
  pair->b = parse_json (self);
  return cf_parser_finish (self, pair);
}

static CfSyntax *
parse_json_scalar (CfParser *self)
{
  CfLexer *lexer = &self->lexer;
  gboolean negative = cf_lexer_accept (lexer, '-');

  if (lexer->token == CF_TOKEN_NUMBER)
    {
      g_auto (CfValue) number = cf_lexer_get_number (lexer);
      return cf_parser_take_constant (self, negative ? cf_negate (number) : cf_value_ref (number));
    }
  if (negative
      || !(cf_lexer_is (lexer, "true") || cf_lexer_is (lexer, "false")
           || cf_lexer_is (lexer, "null")))
    cf_lexer_fail_expecting (lexer, _ ("a JSON value or a {{ hole }}"));
  return cf_parse_primary (self);
}

static CfSyntax *
parse_json_value (CfParser *self)
{
  const char *start = self->lexer.start;

  switch (self->lexer.token)
    {
    case '"':
    case '\'':
      return cf_parse_quoted (self, "{{");
    case '[':
      return cf_parse_items (self, cf_parser_begin (self, CF_SYNTAX_LIST), parse_json, ']');
    case '{':
      /* Of three braces, the first opens an object whose first key is a hole. */
      if (opens_hole (start) && start[2] != '{')
        return parse_hole_as_token (self);
      return cf_parse_items (self, cf_parser_begin (self, CF_SYNTAX_OBJECT), parse_json_member,
                             '}');
    default:
      return parse_json_scalar (self);
    }
}

static CfSyntax *
parse_json (CfParser *self)
{
  return cf_parser_nest (self, parse_json_value);
}

static CfSyntax *
parse_whole_json (CfParser *self)
{
  self->lexer.code = CF_EXPR_ERROR_MALFORMED;
  cf_lexer_resume (&self->lexer, self->lexer.text);

  CfSyntax *node = parse_json (self);
  if (self->lexer.token != CF_TOKEN_END)
    cf_lexer_fail_expecting (&self->lexer, _ ("the end of the JSON"));
  return node;
}

static CfSyntax *
parse_whole_expression (CfParser *self)
{
  CfLexer *lexer = &self->lexer;

  self->tree->has_holes = TRUE;
  cf_lexer_resume (lexer, lexer->text);
  if (opens_hole (lexer->start))
    {
      CfSyntax *hole = parse_hole_as_token (self);

      /* As text, `{{ a }} > 5` would be true whatever it held. */
      if (lexer->token != CF_TOKEN_END)
        cf_lexer_fail (lexer, lexer->start,
                       _ ("put the whole expression inside one pair of {{ }}"));
      return hole;
    }

  CfSyntax *hole = cf_parser_wrap (self, CF_SYNTAX_HOLE, cf_parse_expression (self));
  if (lexer->token != CF_TOKEN_END)
    cf_lexer_fail_expecting (lexer, _ ("an operator or the end"));
  return cf_parser_finish (self, hole);
}

static CfSyntax *
parse_text (CfParser *self)
{
  const CfLexer *lexer = &self->lexer;
  CfSyntax *node = cf_tree_add (self->tree, CF_SYNTAX_TEXT, lexer->text);
  const char *first = cf_skip_spaces (lexer->text, lexer->text_end);
  const char *last = cf_skip_spaces_back (first, lexer->text_end);

  node->end = lexer->text_end;
  for (const char *at = lexer->text; *at;)
    {
      CfSyntax *part;

      if (opens_hole (at))
        part = cf_parse_hole (self, &at);
      else
        {
          part = cf_tree_add (self->tree, CF_SYNTAX_CONSTANT, at);
          while (*at && !opens_hole (at))
            at++;
          part->value = cf_string_new (part->start, at - part->start);
          part->end = at;
        }
      if (part->kind == CF_SYNTAX_HOLE && part->start == first && part->end == last)
        return part;
      cf_syntax_append (node, part);
    }
  return node;
}

gboolean
cf_parse_template (CfTree *tree, CfTemplateKind kind, GError **error)
{
  CfParser parser = {
    .lexer = { tree->text, strchr (tree->text, '\0'), .code = CF_EXPR_ERROR_SYNTAX },
    .tree = tree,
  };
  const char *invalid;

  if (!g_utf8_validate (tree->text, -1, &invalid))
    cf_lexer_fail (&parser.lexer, invalid, _ ("the text is not valid UTF-8"));
  else if (kind == CF_TEMPLATE_JSON || kind == CF_TEMPLATE_FILTER)
    tree->root = parse_whole_json (&parser);
  else if (kind == CF_TEMPLATE_SQL)
    tree->root = cf_parse_sql (&parser);
  else if (kind == CF_TEMPLATE_EXPRESSION)
    tree->root = parse_whole_expression (&parser);
  else
    tree->root = parse_text (&parser);

  if (parser.lexer.error)
    {
      g_propagate_error (error, parser.lexer.error);
      return FALSE;
    }
  tree->root->reads_match_details = parser.reads_match_details;
  cf_syntax_mark_final (tree->root);
  return TRUE;
}
