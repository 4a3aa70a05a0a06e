/* Expressions that are evaluated at each moment that is viewed. */
#include "app/debugger/pages.h"

typedef struct
{
  CfPage page;
  GPtrArray *expressions;
} Watch;

static void
add_result (CfOutline *root, CfStep *step, const char *expression)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CfTemplate) template = cf_template_parse (expression, CF_TEMPLATE_EXPRESSION, &error);
  CfValue value = CF_UNDEFINED;

  if (template && step && cf_step_watch (step, template, &value, &error)
      && value.type != CF_VALUE_UNDEFINED)
    cf_outline_add (root, expression, expression, value);
  else if (g_error_matches (error, CF_EXPR_ERROR, CF_EXPR_ERROR_INTERRUPTED))
    cf_outline_add_note (root, expression, _ ("This takes too long to watch."), TRUE);
  else
    cf_outline_add_note (root, expression, error ? error->message : _ ("no value here"),
                         error != NULL);
}

static void
show (CfPage *page)
{
  static const CfRowAction removal = { N_ ("Remove Watch"),
                                       "edit-delete-symbolic",
                                       { GDK_KEY_Delete, GDK_KEY_BackSpace } };
  const GPtrArray *expressions = ((Watch *) page)->expressions;
  CfOutline *root = cf_page_new_outline (page);

  for (guint i = 0; i < expressions->len; i++)
    add_result (root, page->sight->step, expressions->pdata[i]);
  cf_value_tree_show (page->tree, root, &removal);
}

static void
add_watch (Watch *self, GtkEditable *entry)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (entry)));

  if (*text && !g_ptr_array_find_with_equal_func (self->expressions, text, g_str_equal, NULL))
    g_ptr_array_add (self->expressions, g_steal_pointer (&text));
  gtk_editable_set_text (entry, "");
  show (&self->page);
}

static void
remove_watch (Watch *self, CfOutline *row)
{
  guint index;

  if (g_ptr_array_find_with_equal_func (self->expressions, cf_outline_get_row (row)->name,
                                        g_str_equal, &index))
    g_ptr_array_remove_index (self->expressions, index);
  show (&self->page);
}

static void
free_watch (gpointer self)
{
  g_ptr_array_unref (((Watch *) self)->expressions);
  g_free (self);
}

CfPage *
cf_watch_page_new (void)
{
  Watch *self = g_new0 (Watch, 1);
  GtkBox *box = cf_page_init (&self->page, show, free_watch);
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "hexpand", TRUE, "max-length", CF_PARAGRAPH_LENGTH,
                    "placeholder-text", _ ("Add an expression, such as $var.total * 2"), NULL);

  self->expressions = g_ptr_array_new_with_free_func (g_free);
  self->page.tree = cf_value_tree_new (
      _ ("Watch List"), _ ("Expressions are evaluated at each step that you look at"));
  gtk_widget_add_css_class (GTK_WIDGET (self->page.tree), "watches");
  cf_widget_set_label (entry, _ ("Expression to watch"));
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (add_watch), self);
  g_signal_connect_swapped (self->page.tree, "acted", G_CALLBACK (remove_watch), self);
  gtk_box_append (cf_page_add_bar (&self->page), entry);
  gtk_box_append (box, GTK_WIDGET (self->page.tree));
  return &self->page;
}
