/* Templates: text with {{ expression }} holes. Parse once, bind names to slots, evaluate often.
 * A template holds values, so it too belongs to one thread at a time. */
#pragma once

#include "value/value.h"

#define CF_EXPR_ERROR (cf_expr_error_quark ())
GQuark cf_expr_error_quark (void);

typedef enum
{
  CF_EXPR_ERROR_SYNTAX,        /* when parsing: bad syntax or an unknown root, with the column */
  CF_EXPR_ERROR_MALFORMED,     /* when parsing: the text around the holes does not fit its kind */
  CF_EXPR_ERROR_KEY_NOT_FOUND, /* a property of null or undefined was read */
  CF_EXPR_ERROR_ARGUMENT_NULL, /* null or undefined where a value is required */
  CF_EXPR_ERROR_FAILED,        /* any other fault */
  CF_EXPR_ERROR_INTERRUPTED,   /* `should_stop` said so */
} CfExprError;

/* How a hole's value is put into the text around it, so that data stays data. */
typedef enum
{
  CF_TEMPLATE_TEXT,       /* a hole alone keeps its type; anything else is text */
  CF_TEMPLATE_VALUE,      /* the same, and plain `-1`, `true` or `null` is that value */
  CF_TEMPLATE_EXPRESSION, /* an expression, with or without braces */
  CF_TEMPLATE_URL,
  CF_TEMPLATE_JSON,   /* gives the value, not its text */
  CF_TEMPLATE_FILTER, /* JSON for MongoDB to match */
  CF_TEMPLATE_HEADER,
  CF_TEMPLATE_HTML,
  CF_TEMPLATE_SLACK,
  CF_TEMPLATE_ARGUMENT, /* of a command */
  CF_TEMPLATE_PATH,
  CF_TEMPLATE_DATABASE, /* a URL or a path, by how it begins */
  CF_TEMPLATE_SQL,      /* gives a list of statements: ["… $1 … $2", first, second] */
} CfTemplateKind;

typedef enum
{
  CF_ROOT_JSON,
  CF_ROOT_VAR,
  CF_ROOT_OUTPUT,
  CF_ROOT_PREV,
  CF_ROOT_ITEM,
  CF_ROOT_INDEX,
  CF_ROOT_ERROR,
  CF_ROOT_CTX,
  CF_ROOT_NOW,
  CF_ROOT_SECRET,
  CF_ROOT_PAGE,
} CfRoot;

/* One use of a root. For $var, $output and $secret, `name` is the member that the text names
 * ($var.total, $var['total']); it is NULL where the root is used whole or by a computed name,
 * which $secret never is. A binder sets `slot` for each use with a name. */
typedef struct
{
  CfRoot root;
  const char *name;
  guint slot;
  guint start; /* the use's bytes in the template's text */
  guint end;
} CfReference;

/* What an expression can see. Results are the caller's. */
typedef struct CfEnvironment CfEnvironment;
struct CfEnvironment
{
  CfValue (*read_root) (CfEnvironment *self, CfRoot root);
  CfValue (*read_slot) (CfEnvironment *self, CfRoot root, guint slot);
  guint64 (*draw_random) (CfEnvironment *self);
  gboolean (*should_stop) (CfEnvironment *self); /* asked a few times in a millisecond of work */

  /* Hints that spare work. An evaluation that succeeds may have emptied `replaced`. */
  CfValue *replaced;    /* NULL, or where the result is sure to be put */
  gboolean gives_count; /* a template that is only $range(n) gives n */
};

typedef struct CfTemplate CfTemplate;

CfTemplate *cf_template_parse (const char *text, CfTemplateKind kind, GError **error);
void cf_template_free (CfTemplate *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfTemplate, cf_template_free)

guint cf_template_count_references (const CfTemplate *self);
CfReference *cf_template_get_reference (const CfTemplate *self, guint index);

/* Whether it is plain text, which evaluates with a NULL environment. */
gboolean cf_template_is_plain (const CfTemplate *self);

gboolean cf_template_is_range (const CfTemplate *self);

gboolean cf_template_evaluate (const CfTemplate *self, CfEnvironment *environment, CfValue *result,
                               GError **error);
/* Replaces a result of it by the text that a hole would show, within the limits of evaluating. */
gboolean cf_template_show (const CfTemplate *self, CfEnvironment *environment, CfValue *result,
                           GError **error);

/* Whether a Switch case is a condition: in braces, or starting with a root such as $var. */
gboolean cf_template_is_condition (const char *text);
