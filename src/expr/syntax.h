/* The tree that the parser builds and the evaluator walks. */
#pragma once

#include "expr/characters.h"
#include "expr/parse/lexer.h"

#define CF_MAX_SYNTAX_DEPTH 256
#define CF_MAX_LOCALS 64

typedef struct CfBuiltin CfBuiltin;
typedef struct CfPattern CfPattern;

typedef enum
{
  CF_SYNTAX_CONSTANT,      /* value */
  CF_SYNTAX_ROOT,          /* reference */
  CF_SYNTAX_SLOT,          /* reference, which has a name */
  CF_SYNTAX_LOCAL,         /* slot */
  CF_SYNTAX_MEMBER,        /* a[b] */
  CF_SYNTAX_CHAIN,         /* a, as far as a `?.` in it skips */
  CF_SYNTAX_UNARY,         /* symbol a */
  CF_SYNTAX_BINARY,        /* a symbol b */
  CF_SYNTAX_LOGICAL,       /* a symbol b, where b may be skipped */
  CF_SYNTAX_CONDITIONAL,   /* a ? b : c */
  CF_SYNTAX_LIST,          /* [items] */
  CF_SYNTAX_OBJECT,        /* {items}, which are pairs and spreads */
  CF_SYNTAX_PAIR,          /* a: b */
  CF_SYNTAX_SPREAD,        /* ...a */
  CF_SYNTAX_INTERPOLATION, /* items joined as a template literal does */
  CF_SYNTAX_TEXT,          /* items joined as a template does: constants and holes */
  CF_SYNTAX_HOLE,          /* {{ a }} */
  CF_SYNTAX_CALL,          /* builtin (items) */
  CF_SYNTAX_METHOD,        /* a.value (items), with `methods` to choose from */

  /* These are never values: they only stand as arguments. */
  CF_SYNTAX_ARROW,    /* (a's items) => b, which owns the slots from `slot` up to `end_slot` */
  CF_SYNTAX_FUNCTION, /* builtin */
  CF_SYNTAX_PATTERN,  /* pattern */
} CfSyntaxKind;

/* What a method can be called on. */
typedef enum
{
  CF_RECEIVER_STRING,
  CF_RECEIVER_LIST,
  CF_RECEIVER_NUMBER,
  CF_RECEIVER_PATTERN,
  CF_RECEIVER_ANY,
  CF_N_RECEIVERS,
} CfReceiver;

/* Parameters reuse LOCAL, LIST, OBJECT, PAIR and SPREAD, with a default value in `c`. */
typedef struct CfSyntax CfSyntax;
struct CfSyntax
{
  CfSyntaxKind kind;
  CfToken symbol;
  CfSyntax *a, *b, *c;
  CfValue value;
  CfReference reference;
  char *name; /* the reference's */
  CfSyntax *items, *last_item, *next;
  guint count;
  guint slot, end_slot;
  guint depth;
  guint optional : 1;      /* reached by `?.` */
  guint optional_call : 1; /* called by `?.(` */
  guint parenthesized : 1;
  guint reads_match_details : 1; /* of the root: `groups` or `index` is a key in the template */
  guint final : 1;               /* its value goes straight into a hole's result */
  const CfBuiltin *builtin;
  const CfBuiltin *methods[CF_N_RECEIVERS];
  CfPattern *pattern;
  CfCharacters characters; /* of the text that it last counted in */
  GTimeZone *zone;         /* the last one used, as GLib reloads a zone that nobody holds */
  const char *start, *end;
  char *source;
};

typedef struct
{
  char *text;
  CfSyntax *root;
  GPtrArray *nodes;
  GPtrArray *references;
  gboolean has_holes;
} CfTree;

void cf_tree_init (CfTree *self, const char *text);
void cf_tree_clear (CfTree *self);
CfSyntax *cf_tree_add (CfTree *self, CfSyntaxKind kind, const char *start);

void cf_syntax_append (CfSyntax *self, CfSyntax *item);
void cf_syntax_mark_final (CfSyntax *self);

/* Its part of the template's text, for messages. */
const char *cf_syntax_get_source (CfSyntax *self);
