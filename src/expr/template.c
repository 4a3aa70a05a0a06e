#include "expr/template.h"

#include "expr/builtins.h"
#include "expr/convert.h"
#include "expr/evaluator.h"
#include "expr/insertion.h"
#include "expr/parse/parser.h"

struct CfTemplate
{
  CfTree tree;
  const CfInsertion *insertion;
};

/* `-1` or `true` as that value, but only where it would print the same. Otherwise undefined. */
static CfValue
read_plain_value (const char *text)
{
  if (g_str_equal (text, "null"))
    return CF_NULL;
  if (g_str_equal (text, "true") || g_str_equal (text, "false"))
    return CF_BOOLEAN (text[0] == 't');

  g_auto (CfValue) number = cf_read_exact_number (text, strlen (text));
  g_auto (CfValue) printed = cf_value_to_string (number);
  if (cf_is_non_finite (number) || !cf_string_is (printed, text))
    return CF_UNDEFINED;

  /* A long decimal keeps its last zero, and 12e345 is more likely a code than a number. */
  if (number.type == CF_VALUE_EXACT
      && (strpbrk (text, "eE") || (strchr (text, '.') && g_str_has_suffix (text, "0"))))
    return CF_UNDEFINED;
  return cf_value_steal (&number);
}

/* Plain text is evaluated once. */
static gboolean
fold (CfTemplate *self, CfTemplateKind kind, GError **error)
{
  CfSyntax *constant = cf_tree_add (&self->tree, CF_SYNTAX_CONSTANT, self->tree.text);

  if (kind == CF_TEMPLATE_VALUE)
    constant->value = read_plain_value (self->tree.text);
  if (constant->value.type == CF_VALUE_UNDEFINED
      && !cf_template_evaluate (self, NULL, &constant->value, error))
    return FALSE;

  self->tree.root = constant;
  self->insertion = NULL;
  return TRUE;
}

CfTemplate *
cf_template_parse (const char *text, CfTemplateKind kind, GError **error)
{
  g_autoptr (CfTemplate) self = g_new (CfTemplate, 1);

  cf_tree_init (&self->tree, text);
  self->insertion = cf_insertion_find (kind);
  if (!cf_parse_template (&self->tree, kind, error)
      || (!self->tree.has_holes && !fold (self, kind, error)))
    return NULL;
  return g_steal_pointer (&self);
}

void
cf_template_free (CfTemplate *self)
{
  if (!self)
    return;
  cf_tree_clear (&self->tree);
  g_free (self);
}

guint
cf_template_count_references (const CfTemplate *self)
{
  return self->tree.references->len;
}

CfReference *
cf_template_get_reference (const CfTemplate *self, guint index)
{
  return g_ptr_array_index (self->tree.references, index);
}

gboolean
cf_template_is_plain (const CfTemplate *self)
{
  return !self->tree.has_holes;
}

gboolean
cf_template_is_range (const CfTemplate *self)
{
  const CfSyntax *root = self->tree.root;

  return root->kind == CF_SYNTAX_HOLE && root->a->kind == CF_SYNTAX_CALL
         && g_str_equal (root->a->builtin->name, "$range");
}

gboolean
cf_template_evaluate (const CfTemplate *self, CfEnvironment *environment, CfValue *result,
                      GError **error)
{
  CfValue locals[CF_MAX_LOCALS];
  CfSyntax *root = self->tree.root;
  CfEvaluation evaluation = {
    .environment = environment, .root = root, .site = root, .locals = locals
  };

  *result = self->insertion ? cf_insertion_evaluate (self->insertion, &evaluation, root)
                            : cf_evaluate (&evaluation, root);
  cf_check_fit (&evaluation, *result);
  if (G_LIKELY (!evaluation.error))
    return TRUE;

  cf_value_clear (result);
  g_propagate_error (error, evaluation.error);
  return FALSE;
}

gboolean
cf_template_show (const CfTemplate *self, CfEnvironment *environment, CfValue *result,
                  GError **error)
{
  CfEvaluation evaluation = { .environment = environment, .site = self->tree.root };
  g_auto (CfValue) value = *result;

  *result = CF_LITERAL ("");
  cf_add_shown (&evaluation, result, value);
  if (!evaluation.error)
    return TRUE;

  cf_value_clear (result);
  g_propagate_error (error, evaluation.error);
  return FALSE;
}

gboolean
cf_template_is_condition (const char *text)
{
  CfLexer lexer = { text, strchr (text, '\0') };
  CfRoot root;

  cf_lexer_resume (&lexer, text);
  return g_str_has_prefix (lexer.start, "{{") || cf_find_root (&lexer, &root);
}
