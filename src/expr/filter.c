#include "expr/filter.h"

#include "expr/convert.h"
#include "expr/evaluator.h"

#include <glib/gi18n-lib.h>

/* What MongoDB makes of a value in each part of a filter. */
typedef enum
{
  PLACE_CLAUSE,
  PLACE_CLAUSES,
  PLACE_FIELD, /* a value to equal, or operators */
  PLACE_CHOICE,
  PLACE_CHOICES,
  PLACE_PATTERN,
  PLACE_FORMULA, /* text that starts with $ names a field */
  PLACE_CODE,
  PLACE_LITERAL,
} Place;

static gboolean
is_operator (CfValue key)
{
  return key.length > 0 && key.chars[0] == '$';
}

static Place
place_member (Place outer, CfValue key)
{
  static const struct
  {
    const char *name;
    Place place;
  } operators[] = {
    { "$and", PLACE_CLAUSES },      { "$or", PLACE_CLAUSES },  { "$nor", PLACE_CLAUSES },
    { "$elemMatch", PLACE_CLAUSE }, { "$not", PLACE_FIELD },   { "$in", PLACE_CHOICES },
    { "$nin", PLACE_CHOICES },      { "$all", PLACE_CHOICES }, { "$regex", PLACE_PATTERN },
    { "$expr", PLACE_FORMULA },     { "$where", PLACE_CODE },  { "$jsonSchema", PLACE_CODE },
  };

  if (outer == PLACE_FORMULA && cf_string_is (key, "$function"))
    return PLACE_CODE;
  if (outer == PLACE_FORMULA && cf_string_is (key, "$literal"))
    return PLACE_LITERAL;
  if (outer >= PLACE_FORMULA)
    return outer;
  for (guint i = 0; i < G_N_ELEMENTS (operators); i++)
    if (cf_string_is (key, operators[i].name))
      return operators[i].place;
  return outer == PLACE_CLAUSE && !is_operator (key) ? PLACE_FIELD : PLACE_LITERAL;
}

static Place
place_item (Place outer)
{
  if (outer == PLACE_CLAUSES)
    return PLACE_CLAUSE;
  if (outer == PLACE_CHOICES)
    return PLACE_CHOICE;
  return outer >= PLACE_FORMULA ? outer : PLACE_LITERAL;
}

static void
check_field_name (CfEvaluation *evaluation, CfValue key)
{
  if (is_operator (key))
    cf_fail (evaluation, _ ("a field’s name from data cannot start with $; write operators in the "
                            "filter itself"));
}

static CfValue protect (CfEvaluation *evaluation, CfValue value, Place place);

static CfValue
protect_clause (CfEvaluation *evaluation, CfValue value)
{
  if (value.type != CF_VALUE_OBJECT)
    return cf_fail_type (evaluation, evaluation->site, value, _ ("an object"));
  if (value.length == 0)
    {
      CfValue clauses = cf_list_new (1);

      cf_list_append (&clauses, cf_value_ref (value));
      return CF_OBJECT ({ CF_LITERAL ("$and"), clauses });
    }

  CfValue clause = cf_object_new (value.length);
  for (guint i = 0; i < value.length && cf_keep_going (evaluation, 1); i++)
    {
      check_field_name (evaluation, value.members[i].key);
      cf_add_member (evaluation, &clause, cf_value_ref (value.members[i].key),
                     protect (evaluation, value.members[i].value, PLACE_FIELD));
    }
  return clause;
}

static CfValue
protect_items (CfEvaluation *evaluation, CfValue value, Place place)
{
  if (value.type != CF_VALUE_LIST)
    return cf_fail_type (evaluation, evaluation->site, value, _ ("a list"));

  CfValue list = cf_list_new (value.length);
  for (guint i = 0; i < value.length && cf_keep_going (evaluation, 1); i++)
    cf_add_item (evaluation, &list, protect (evaluation, value.items[i], place));
  return list;
}

static CfValue
protect_pattern (CfEvaluation *evaluation, CfValue value)
{
  g_auto (CfValue) text = CF_LITERAL ("");

  cf_add_shown (evaluation, &text, value);
  g_autofree char *escaped = g_regex_escape_string (text.chars, (int) text.length);
  return cf_string_new (escaped, -1);
}

/* Data in the form that only matches itself in that place. */
static CfValue
protect (CfEvaluation *evaluation, CfValue value, Place place)
{
  if (cf_value_is_nullish (value))
    return cf_raise (evaluation, CF_EXPR_ERROR_ARGUMENT_NULL,
                     _ ("%s gives null, which would match every document that lacks the field"),
                     cf_syntax_get_source (evaluation->site));

  switch (place)
    {
    case PLACE_CLAUSE:
      return protect_clause (evaluation, value);
    case PLACE_CLAUSES:
    case PLACE_CHOICES:
      return protect_items (evaluation, value, place_item (place));
    case PLACE_FIELD:
      return CF_OBJECT ({ CF_LITERAL ("$eq"), cf_value_ref (value) });
    case PLACE_FORMULA:
      return CF_OBJECT ({ CF_LITERAL ("$literal"), cf_value_ref (value) });
    case PLACE_PATTERN:
      return protect_pattern (evaluation, value);
    case PLACE_CODE:
      return cf_fail (evaluation, _ ("data cannot go into $where, $function or $jsonSchema"));
    case PLACE_CHOICE:
      if (cf_object_get (value, "$elemMatch").type != CF_VALUE_UNDEFINED)
        return cf_fail (evaluation, _ ("$elemMatch cannot come from data"));
      return cf_value_ref (value);
    default:
      return cf_value_ref (value);
    }
}

static CfValue build (CfEvaluation *evaluation, CfSyntax *node, Place place);

static CfValue
build_text (CfEvaluation *evaluation, CfSyntax *node, Place place)
{
  g_auto (CfValue) text = CF_LITERAL ("");

  for (CfSyntax *item = node->items; item; item = item->next)
    {
      g_auto (CfValue) part =
          build (evaluation, item, place == PLACE_PATTERN ? place : PLACE_LITERAL);
      cf_add_shown (evaluation, &text, part);
    }
  return protect (evaluation, text, place == PLACE_PATTERN ? PLACE_LITERAL : place);
}

static CfValue
build_object (CfEvaluation *evaluation, CfSyntax *node, Place place)
{
  CfValue object = cf_object_new (node->count);

  for (CfSyntax *pair = node->items; pair && !evaluation->error; pair = pair->next)
    {
      g_auto (CfValue) name =
          build (evaluation, pair->a, place == PLACE_CODE ? place : PLACE_LITERAL);
      CfValue key = cf_to_string (evaluation, name);

      if (pair->a->kind != CF_SYNTAX_CONSTANT)
        check_field_name (evaluation, key);
      /* The later one would silently replace a condition. */
      if (cf_object_find (object, key))
        cf_raise (evaluation, CF_EXPR_ERROR_FAILED,
                  _ ("the key %s is there twice; join its conditions with $and"),
                  cf_syntax_get_source (pair->a));
      cf_add_member (evaluation, &object, key,
                     build (evaluation, pair->b, place_member (place, key)));
    }
  return object;
}

static CfValue
build (CfEvaluation *evaluation, CfSyntax *node, Place place)
{
  if (node->kind == CF_SYNTAX_OBJECT)
    return build_object (evaluation, node, place);
  if (node->kind == CF_SYNTAX_TEXT)
    return build_text (evaluation, node, place);
  if (node->kind == CF_SYNTAX_LIST)
    {
      CfValue list = cf_list_new (node->count);

      for (CfSyntax *item = node->items; item; item = item->next)
        cf_add_item (evaluation, &list, build (evaluation, item, place_item (place)));
      return list;
    }
  if (node->kind != CF_SYNTAX_HOLE)
    return cf_evaluate (evaluation, node);

  g_auto (CfValue) value = cf_evaluate (evaluation, node);
  evaluation->site = node->a;
  return protect (evaluation, value, place);
}

CfValue
cf_filter_evaluate (CfEvaluation *evaluation, CfSyntax *root)
{
  if (root->kind != CF_SYNTAX_OBJECT && root->kind != CF_SYNTAX_HOLE)
    return cf_raise (evaluation, CF_EXPR_ERROR_MALFORMED,
                     _ ("a filter is an object, such as { status: \"open\" }"));
  return build (evaluation, root, PLACE_CLAUSE);
}
