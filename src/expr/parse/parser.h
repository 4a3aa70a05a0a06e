/* Builds the tree of a template. The first error ends the tokens, so every function here returns
 * a node and none needs to check for failure. */
#pragma once

#include "expr/syntax.h"

typedef struct
{
  CfLexer lexer;
  CfTree *tree;
  guint nesting;
  gboolean reads_match_details;
  const char *argument_start;
  CfValue locals[CF_MAX_LOCALS]; /* the names of the parameters in scope, by slot */
  guint local_count;
} CfParser;

typedef CfSyntax *(*CfParse) (CfParser *self);

/* parser.c: operators */
CfSyntax *cf_parse_expression (CfParser *self);
CfSyntax *cf_parser_begin (CfParser *self, CfSyntaxKind kind);
CfSyntax *cf_parser_wrap (CfParser *self, CfSyntaxKind kind, CfSyntax *a);
CfSyntax *cf_parser_finish (CfParser *self, CfSyntax *node);
CfSyntax *cf_parser_nest (CfParser *self, CfParse parse);
CfSyntax *cf_parser_take_constant (CfParser *self, CfValue value); /* for the current token */

/* access.c: names, members and calls */
CfSyntax *cf_parse_name (CfParser *self);
CfSyntax *cf_parse_access (CfParser *self);
gboolean cf_find_root (const CfLexer *lexer, CfRoot *root);

/* literal.c */
CfSyntax *cf_parse_primary (CfParser *self);
CfSyntax *cf_parse_key (CfParser *self);
CfSyntax *cf_parse_quoted (CfParser *self, const char *opener);
CfSyntax *cf_parse_spread (CfParser *self, CfParse parse);
CfSyntax *cf_parse_items (CfParser *self, CfSyntax *node, CfParse parse_item, char closer);

/* arrow.c */
gboolean cf_parser_is_at_arrow (const CfParser *self);
CfSyntax *cf_parse_arrow (CfParser *self);

/* holes.c: holes, and what stands around them */
CfSyntax *cf_parse_sql (CfParser *self);
CfSyntax *cf_parse_hole (CfParser *self, const char **position);
gboolean cf_parse_template (CfTree *tree, CfTemplateKind kind, GError **error);
