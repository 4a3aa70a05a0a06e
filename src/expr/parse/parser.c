#include "expr/parse/parser.h"

#include <glib/gi18n-lib.h>

enum
{
  LOOSEST = 1,
  LOGICAL_AND = 2,
};

static void
fail_too_deep (CfParser *self)
{
  cf_lexer_fail (&self->lexer, self->lexer.start,
                 _ ("the expression is nested or chained more than %d deep; split it into steps"),
                 CF_MAX_SYNTAX_DEPTH);
}

CfSyntax *
cf_parser_begin (CfParser *self, CfSyntaxKind kind)
{
  return cf_tree_add (self->tree, kind, self->lexer.start);
}

CfSyntax *
cf_parser_wrap (CfParser *self, CfSyntaxKind kind, CfSyntax *a)
{
  CfSyntax *node = cf_tree_add (self->tree, kind, a->start);

  node->a = a;
  return node;
}

static guint
deeper (guint depth, const CfSyntax *child)
{
  return child ? MAX (depth, child->depth + 1) : depth;
}

CfSyntax *
cf_parser_finish (CfParser *self, CfSyntax *node)
{
  node->end = MAX (node->start, self->lexer.previous_end);
  node->depth = deeper (deeper (deeper (0, node->a), node->b), node->c);
  for (const CfSyntax *item = node->items; item; item = item->next)
    node->depth = deeper (node->depth, item);

  if (node->depth > CF_MAX_SYNTAX_DEPTH)
    fail_too_deep (self);
  return node;
}

/* Every cycle in the grammar passes through here, which bounds the stack. */
CfSyntax *
cf_parser_nest (CfParser *self, CfParse parse)
{
  if (self->nesting >= CF_MAX_SYNTAX_DEPTH)
    {
      fail_too_deep (self);
      return cf_parser_begin (self, CF_SYNTAX_CONSTANT);
    }

  self->nesting++;
  CfSyntax *node = parse (self);
  self->nesting--;
  return node;
}

CfSyntax *
cf_parser_take_constant (CfParser *self, CfValue value)
{
  CfSyntax *node = cf_parser_begin (self, CF_SYNTAX_CONSTANT);

  node->value = value;
  cf_lexer_next (&self->lexer);
  return cf_parser_finish (self, node);
}

static CfSyntax *
parse_unary (CfParser *self)
{
  CfToken token = self->lexer.token;

  if (token != '!' && token != '-' && token != '+' && token != '~' && token != CF_TOKEN_TYPEOF)
    return cf_parse_access (self);

  CfSyntax *node = cf_parser_begin (self, CF_SYNTAX_UNARY);
  node->symbol = token;
  cf_lexer_next (&self->lexer);
  node->a = cf_parser_nest (self, parse_unary);
  if (self->lexer.token == CF_TOKEN_POWER)
    cf_lexer_fail (&self->lexer, node->start, _ ("add parentheses to say what “**” raises"));
  return cf_parser_finish (self, node);
}

static CfSyntax *
parse_power (CfParser *self)
{
  CfSyntax *base = parse_unary (self);

  if (!cf_lexer_accept (&self->lexer, CF_TOKEN_POWER))
    return base;

  CfSyntax *node = cf_parser_wrap (self, CF_SYNTAX_BINARY, base);
  node->symbol = CF_TOKEN_POWER;
  node->b = cf_parser_nest (self, parse_power);
  return cf_parser_finish (self, node);
}

/* 0 for a token that is no binary operator. */
static guint
get_precedence (CfToken token)
{
  static const CfToken levels[][6] = {
    { CF_TOKEN_OR, CF_TOKEN_NULLISH },
    { CF_TOKEN_AND },
    { '|' },
    { '^' },
    { '&' },
    { CF_TOKEN_SAME, CF_TOKEN_NOT_SAME, CF_TOKEN_EQUAL, CF_TOKEN_NOT_EQUAL },
    { '<', '>', CF_TOKEN_AT_MOST, CF_TOKEN_AT_LEAST, CF_TOKEN_IN },
    { CF_TOKEN_SHIFT_LEFT, CF_TOKEN_SHIFT_RIGHT, CF_TOKEN_SHIFT_UNSIGNED },
    { '+', '-' },
    { '*', '/', '%' },
  };

  for (guint level = 0; level < G_N_ELEMENTS (levels); level++)
    for (const CfToken *member = levels[level]; *member; member++)
      if (*member == token)
        return level + LOOSEST;
  return 0;
}

static gboolean
mixes_nullish (const CfSyntax *node, const CfSyntax *operand)
{
  return node->kind == CF_SYNTAX_LOGICAL && operand->kind == CF_SYNTAX_LOGICAL
         && !operand->parenthesized
         && (node->symbol == CF_TOKEN_NULLISH) != (operand->symbol == CF_TOKEN_NULLISH);
}

static CfSyntax *
parse_binary (CfParser *self, guint loosest)
{
  CfSyntax *node = parse_power (self);
  guint precedence;

  while ((precedence = get_precedence (self->lexer.token)) >= loosest)
    {
      const char *position = self->lexer.start;

      node = cf_parser_wrap (self, precedence <= LOGICAL_AND ? CF_SYNTAX_LOGICAL : CF_SYNTAX_BINARY,
                             node);
      node->symbol = self->lexer.token;
      cf_lexer_next (&self->lexer);
      node->b = parse_binary (self, precedence + 1);
      if (mixes_nullish (node, node->a) || mixes_nullish (node, node->b))
        cf_lexer_fail (&self->lexer, position, _ ("add parentheses to mix “??” with “||” or “&&”"));
      cf_parser_finish (self, node);
    }
  return node;
}

static CfSyntax *
parse_conditional (CfParser *self)
{
  CfSyntax *condition = parse_binary (self, LOOSEST);

  if (!cf_lexer_accept (&self->lexer, '?'))
    return condition;

  CfSyntax *node = cf_parser_wrap (self, CF_SYNTAX_CONDITIONAL, condition);
  node->b = cf_parse_expression (self);
  cf_lexer_expect (&self->lexer, ':');
  node->c = cf_parse_expression (self);
  return cf_parser_finish (self, node);
}

CfSyntax *
cf_parse_expression (CfParser *self)
{
  return cf_parser_nest (self, parse_conditional);
}
