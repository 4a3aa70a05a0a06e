#include "expr/syntax.h"

#include "expr/pattern.h"

static void
free_node (gpointer data)
{
  CfSyntax *node = data;

  cf_value_unref (node->value);
  cf_characters_clear (&node->characters);
  g_clear_pointer (&node->pattern, cf_pattern_free);
  g_clear_pointer (&node->zone, g_time_zone_unref);
  g_free (node->name);
  g_free (node->source);
  g_free (node);
}

void
cf_tree_init (CfTree *self, const char *text)
{
  *self = (CfTree){
    .text = g_strdup (text),
    .nodes = g_ptr_array_new_with_free_func (free_node),
    .references = g_ptr_array_new (),
  };
}

void
cf_tree_clear (CfTree *self)
{
  g_ptr_array_unref (self->references);
  g_ptr_array_unref (self->nodes);
  g_free (self->text);
}

CfSyntax *
cf_tree_add (CfTree *self, CfSyntaxKind kind, const char *start)
{
  CfSyntax *node = g_new0 (CfSyntax, 1);

  node->kind = kind;
  node->start = node->end = start;
  g_ptr_array_add (self->nodes, node);
  return node;
}

void
cf_syntax_append (CfSyntax *self, CfSyntax *item)
{
  *(self->last_item ? &self->last_item->next : &self->items) = item;
  self->last_item = item;
  self->count++;
}

/* A final list or object stores null for undefined as it is built, which spares a search of the
 * whole result each time that a long list grows by one item. */
void
cf_syntax_mark_final (CfSyntax *self)
{
  gboolean joins = self->kind == CF_SYNTAX_METHOD && cf_string_is (self->value, "concat");

  self->final = TRUE;
  if (self->kind == CF_SYNTAX_LIST || self->kind == CF_SYNTAX_OBJECT || joins)
    for (CfSyntax *item = self->items; item; item = item->next)
      cf_syntax_mark_final (item);
  if (self->kind == CF_SYNTAX_PAIR || self->kind == CF_SYNTAX_LOGICAL
      || self->kind == CF_SYNTAX_CONDITIONAL)
    cf_syntax_mark_final (self->b);
  if (self->kind == CF_SYNTAX_HOLE)
    cf_syntax_mark_final (self->a);
  if (self->kind == CF_SYNTAX_CONDITIONAL)
    cf_syntax_mark_final (self->c);
}

const char *
cf_syntax_get_source (CfSyntax *self)
{
  if (!self->source)
    self->source = g_strndup (self->start, self->end - self->start);
  return self->source;
}
