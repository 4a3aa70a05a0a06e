#include "expr/builtins.h"
#include "expr/parse/parser.h"
#include "expr/suggest.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *name;
  CfRoot root;
} roots[] = {
  { "$json", CF_ROOT_JSON },     { "$var", CF_ROOT_VAR },       { "$mem", CF_ROOT_VAR },
  { "$output", CF_ROOT_OUTPUT }, { "$prev", CF_ROOT_PREV },     { "$item", CF_ROOT_ITEM },
  { "$index", CF_ROOT_INDEX },   { "$error", CF_ROOT_ERROR },   { "$ctx", CF_ROOT_CTX },
  { "$now", CF_ROOT_NOW },       { "$secret", CF_ROOT_SECRET }, { "$page", CF_ROOT_PAGE },
};

gboolean
cf_find_root (const CfLexer *lexer, CfRoot *root)
{
  for (guint i = 0; i < G_N_ELEMENTS (roots); i++)
    if (cf_lexer_is (lexer, roots[i].name))
      {
        *root = roots[i].root;
        return TRUE;
      }
  return FALSE;
}

static void
fail_unknown (CfParser *self, const char *position, const char *kind, const CfSuggestion *guess)
{
  if (guess->best)
    cf_lexer_fail (&self->lexer, position, _ ("“%s” is not a known %s; did you mean “%s”?"),
                   guess->typed, kind, guess->best);
  else
    cf_lexer_fail (&self->lexer, position, _ ("“%s” is not a known %s"), guess->typed, kind);
}

static void
suggest_from (CfSuggestion *guess, const CfBuiltin *const *tables)
{
  for (; *tables; tables++)
    for (const CfBuiltin *builtin = *tables; builtin->name; builtin++)
      cf_suggestion_consider (guess, builtin->name);
}

static void
fail_unknown_name (CfParser *self, const char *position, const char *name)
{
  CfSuggestion guess = { .typed = name };

  if (g_str_equal (name, "new") || g_str_equal (name, "Date"))
    cf_lexer_fail (&self->lexer, position,
                   _ ("there is no “%s” here; for dates, use $now, $date() and its relatives"),
                   name);

  for (guint i = 0; i < G_N_ELEMENTS (roots); i++)
    cf_suggestion_consider (&guess, roots[i].name);
  suggest_from (&guess, cf_global_tables);
  fail_unknown (self, position, name[0] == '$' ? _ ("root or helper") : _ ("name"), &guess);
}

static CfSyntax *
parse_global (CfParser *self)
{
  CfSyntax *node = cf_parser_begin (self, CF_SYNTAX_FUNCTION);
  CfLexer *lexer = &self->lexer;
  g_autoptr (GString) name = g_string_new_len (lexer->start, lexer->end - lexer->start);

  cf_lexer_next (lexer);
  if (g_ascii_isupper (name->str[0]) && !g_str_equal (name->str, "NaN")
      && !g_str_equal (name->str, "Infinity") && !g_str_equal (name->str, "Date")
      && cf_lexer_accept (lexer, '.'))
    {
      g_string_append_printf (name, ".%.*s", (int) (lexer->end - lexer->start), lexer->start);
      cf_lexer_next (lexer);
    }

  node->builtin = cf_builtin_find (cf_global_tables, name->str);
  if (!node->builtin)
    fail_unknown_name (self, node->start, name->str);
  else if (!node->builtin->run)
    {
      node->kind = CF_SYNTAX_CONSTANT;
      node->value = node->builtin->constant;
    }
  return cf_parser_finish (self, node);
}

CfSyntax *
cf_parse_name (CfParser *self)
{
  g_auto (CfValue) name = cf_lexer_get_word (&self->lexer);
  guint slot = self->local_count;
  CfRoot root = CF_ROOT_JSON;

  while (slot > 0 && !cf_value_equal (self->locals[slot - 1], name))
    slot--;
  if (slot == 0 && !cf_find_root (&self->lexer, &root))
    return parse_global (self);

  CfSyntax *node = cf_parser_begin (self, slot > 0 ? CF_SYNTAX_LOCAL : CF_SYNTAX_ROOT);
  if (slot > 0)
    node->slot = slot - 1;
  else
    {
      const char *text = self->tree->text;
      node->reference = (CfReference){ root, NULL, 0, node->start - text, self->lexer.end - text };
      g_ptr_array_add (self->tree->references, &node->reference);
    }
  cf_lexer_next (&self->lexer);
  return cf_parser_finish (self, node);
}

/* Functions, regular expressions and $secret as a whole are not values. */
static CfSyntax *
require_value (CfParser *self, CfSyntax *node)
{
  if (node->kind == CF_SYNTAX_FUNCTION)
    cf_lexer_fail (&self->lexer, node->start, _ ("%s is a function; call it, as in %s(…)"),
                   cf_syntax_get_source (node), cf_syntax_get_source (node));
  else if (node->kind == CF_SYNTAX_PATTERN)
    cf_lexer_fail (&self->lexer, node->start,
                   _ ("a regular expression must be used at once, as in /a/.test(text) or "
                      "text.match(/a/)"));
  else if (node->kind == CF_SYNTAX_ROOT && node->reference.root == CF_ROOT_SECRET)
    cf_lexer_fail (&self->lexer, node->start, _ ("name the secret, as in $secret.TOKEN"));
  return node;
}

static CfSyntax *
parse_argument (CfParser *self)
{
  if (cf_parser_is_at_arrow (self))
    return cf_parse_arrow (self);

  /* Only here may a function or a regular expression stand alone. */
  self->argument_start = self->lexer.start;
  return cf_parse_spread (self, cf_parse_expression);
}

static CfSyntax *
parse_call (CfParser *self, CfSyntax *function)
{
  if (function->kind != CF_SYNTAX_FUNCTION)
    cf_lexer_fail (&self->lexer, function->start, _ ("%s is not a function"),
                   cf_syntax_get_source (function));
  else
    function->kind = CF_SYNTAX_CALL;
  return cf_parse_items (self, function, parse_argument, ')');
}

static CfSyntax *
parse_method (CfParser *self, CfSyntax *receiver, CfSyntax *key)
{
  CfSyntax *node = cf_parser_wrap (self, CF_SYNTAX_METHOD, receiver);
  g_autofree char *name = cf_value_dup_text (key->value);
  CfSuggestion guess = { .typed = name };
  gboolean known = FALSE;

  node->value = cf_value_ref (key->value);
  for (guint i = 0; i < CF_N_RECEIVERS; i++)
    if ((i == CF_RECEIVER_PATTERN) == (receiver->kind == CF_SYNTAX_PATTERN))
      {
        node->methods[i] = cf_builtin_find (cf_method_tables[i], name);
        known |= node->methods[i] != NULL;
      }

  if (!known)
    {
      for (guint i = 0; i < CF_N_RECEIVERS; i++)
        suggest_from (&guess, cf_method_tables[i]);
      if (g_strcmp0 (guess.best, name) == 0)
        guess.best = NULL;
      fail_unknown (self, key->start, _ ("method"), &guess);
    }
  if (receiver->kind != CF_SYNTAX_PATTERN)
    require_value (self, receiver);
  node->optional_call = cf_lexer_accept (&self->lexer, CF_TOKEN_OPTIONAL);
  return cf_parse_items (self, node, parse_argument, ')');
}

static gboolean
is_at_call (const CfParser *self)
{
  CfLexer ahead = self->lexer;

  cf_lexer_accept (&ahead, CF_TOKEN_OPTIONAL);
  return ahead.token == '(';
}

static gboolean
has_slots (const CfSyntax *node)
{
  CfRoot root = node->reference.root;

  return node->kind == CF_SYNTAX_ROOT
         && (root == CF_ROOT_VAR || root == CF_ROOT_OUTPUT || root == CF_ROOT_SECRET);
}

static CfSyntax *
name_slot (CfParser *self, CfSyntax *root, const CfSyntax *key)
{
  root->kind = CF_SYNTAX_SLOT;
  root->name = cf_value_dup_text (key->value);
  root->reference.name = root->name;
  root->reference.end = self->lexer.previous_end - self->tree->text;
  return cf_parser_finish (self, root);
}

/* From the key on: past the dot, or at the bracket. */
static CfSyntax *
parse_member (CfParser *self, CfSyntax *object, gboolean dotted, gboolean optional)
{
  if (dotted && !cf_lexer_is_word (&self->lexer))
    cf_lexer_fail_expecting (&self->lexer, _ ("a property’s name"));

  CfSyntax *key = cf_parse_key (self);
  gboolean named = key->kind == CF_SYNTAX_CONSTANT && key->value.type == CF_VALUE_STRING;
  CfSyntax *node;

  if (named && is_at_call (self))
    node = parse_method (self, object, key);
  else if (named && has_slots (object))
    return name_slot (self, object, key);
  else
    {
      node = cf_parser_wrap (self, CF_SYNTAX_MEMBER, require_value (self, object));
      node->b = key;
    }
  node->optional = optional;
  return cf_parser_finish (self, node);
}

CfSyntax *
cf_parse_access (CfParser *self)
{
  CfLexer *lexer = &self->lexer;
  gboolean is_argument = lexer->start == self->argument_start;
  CfSyntax *node = cf_parse_primary (self);
  gboolean may_skip = FALSE;

  for (;;)
    {
      gboolean optional = cf_lexer_accept (lexer, CF_TOKEN_OPTIONAL);

      if (lexer->token == '(')
        node = parse_call (self, node);
      else if (lexer->token == '[')
        node = parse_member (self, node, FALSE, optional);
      else if (optional || cf_lexer_accept (lexer, '.'))
        node = parse_member (self, node, TRUE, optional);
      else
        break;
      may_skip |= optional || (node->optional_call && !node->parenthesized);
    }

  if (may_skip)
    return cf_parser_finish (self, cf_parser_wrap (self, CF_SYNTAX_CHAIN, node));
  if (is_argument && node->kind >= CF_SYNTAX_ARROW && (lexer->token == ',' || lexer->token == ')'))
    return node;
  return require_value (self, node);
}
