#include "app/debugger/table-view.h"

#include "app/widgets/lists.h"

/* GTK makes a widget for each cell of some 200 rows, whether its column is in sight or not. */
#define COLUMNS_AT_ONCE 10
#define ROWS_MEASURED 30
#define MIN_CHARACTERS 4
#define MAX_CHARACTERS 36

typedef struct
{
  CfTable *table;
  GtkScrolledWindow *scroller;
  GtkWidget *summary, *earlier, *later;
  guint first;
} TableView;

static void
on_bind (GObject *factory, GtkListItem *item, CfTable *table)
{
  guint column = GPOINTER_TO_UINT (g_object_get_data (factory, "column"));
  g_autofree char *text = cf_table_dup_cell (table, gtk_list_item_get_position (item), column);

  gtk_inscription_set_text (GTK_INSCRIPTION (gtk_list_item_get_child (item)), text);
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item, gpointer width)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_INSCRIPTION, "min-chars",
                                               GPOINTER_TO_UINT (width), "text-overflow",
                                               GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, "valign",
                                               GTK_ALIGN_CENTER, NULL));
}

static guint
measure (CfTable *table, guint column)
{
  glong width = MIN_CHARACTERS;

  for (guint row = 0; row < MIN (ROWS_MEASURED, g_list_model_get_n_items (G_LIST_MODEL (table)));
       row++)
    {
      g_autofree char *text = cf_table_dup_cell (table, row, column);
      width = MAX (width, g_utf8_strlen (text, -1) + 2);
    }
  return MIN (width, MAX_CHARACTERS);
}

static void
add_column (GtkColumnView *view, CfTable *table, guint index)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autofree char *key = cf_table_dup_title (table, index);
  g_autofree char *title = cf_text_clip (key, MAX_CHARACTERS);

  g_object_set_data (G_OBJECT (factory), "column", GUINT_TO_POINTER (index));
  g_signal_connect (factory, "setup", G_CALLBACK (on_setup),
                    GUINT_TO_POINTER (measure (table, index)));
  g_signal_connect_object (factory, "bind", G_CALLBACK (on_bind), table, 0);

  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (title, factory);
  g_object_set (column, "resizable", TRUE, "expand", TRUE, NULL);
  gtk_column_view_append_column (view, column);
}

static void
show_columns (TableView *self)
{
  guint rows = g_list_model_get_n_items (G_LIST_MODEL (self->table));
  guint columns = cf_table_count_columns (self->table);
  guint end = MIN (columns, self->first + COLUMNS_AT_ONCE);
  GtkColumnView *view = g_object_new (GTK_TYPE_COLUMN_VIEW, "show-column-separators", TRUE,
                                      "show-row-separators", TRUE, "reorderable", FALSE, NULL);
  g_autoptr (GtkNoSelection) model =
      gtk_no_selection_new (g_object_ref (G_LIST_MODEL (self->table)));
  g_autoptr (GString) summary = g_string_new (NULL);

  for (guint i = self->first; i < end; i++)
    add_column (view, self->table, i);
  gtk_widget_add_css_class (GTK_WIDGET (view), "data-table");
  gtk_scrolled_window_set_child (self->scroller, GTK_WIDGET (view));
  gtk_column_view_set_model (view, GTK_SELECTION_MODEL (model));

  g_string_printf (summary, g_dngettext (GETTEXT_PACKAGE, "%u row", "%u rows", rows), rows);
  if (columns > COLUMNS_AT_ONCE)
    g_string_append_printf (summary, _ (", columns %u to %u of %u"), self->first + 1, end, columns);
  gtk_label_set_text (GTK_LABEL (self->summary), summary->str);
  gtk_widget_set_sensitive (self->earlier, self->first > 0);
  gtk_widget_set_sensitive (self->later, end < columns);
}

static void
on_turned (GtkWidget *button, TableView *self)
{
  self->first =
      button == self->later ? self->first + COLUMNS_AT_ONCE : self->first - COLUMNS_AT_ONCE;
  show_columns (self);
}

static GtkWidget *
add_button (TableView *self, GtkBox *bar, const char *icon, const char *title)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", title, "has-frame", FALSE,
                    "visible", cf_table_count_columns (self->table) > COLUMNS_AT_ONCE, NULL);

  cf_widget_set_label (button, title);
  g_signal_connect (button, "clicked", G_CALLBACK (on_turned), self);
  gtk_box_append (bar, button);
  return button;
}

static void
free_view (gpointer self)
{
  g_object_unref (((TableView *) self)->table);
  g_free (self);
}

GtkWidget *
cf_table_view_new (CfTable *table)
{
  TableView *self = g_new0 (TableView, 1);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkBox *bar =
      g_object_new (GTK_TYPE_BOX, "css-classes", (const char *[]){ "status-bar", NULL }, NULL);

  g_object_set_data_full (G_OBJECT (box), "view", self, free_view);
  self->table = g_object_ref (table);
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "vexpand", TRUE, NULL);
  self->summary = cf_cell_add (bar, NULL, "dim-label remark", 0);
  self->earlier = add_button (self, bar, "go-previous-symbolic", _ ("Earlier Columns"));
  self->later = add_button (self, bar, "go-next-symbolic", _ ("Later Columns"));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->scroller));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (bar));
  show_columns (self);
  return box;
}
