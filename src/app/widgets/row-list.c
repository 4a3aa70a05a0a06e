#include "app/widgets/row-list.h"

#define INDENT 18
#define MAX_INDENT 12
#define TITLE_WIDTH 48

typedef struct
{
  CfDescribeRowFunc describe;
  gpointer data;
  GtkStringList *blanks; /* one for each row */
  GHashTable *bound;     /* GtkListItem */
} Rows;

static Rows *
get_rows (GtkListView *self)
{
  return g_object_get_data (G_OBJECT (self), "rows");
}

static void
free_rows (gpointer rows)
{
  g_hash_table_unref (((Rows *) rows)->bound);
  g_free (rows);
}

static void
on_setup (Rows *rows, GtkListItem *item)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);

  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END,
                                "single-line-mode", TRUE, "max-width-chars", TITLE_WIDTH, NULL));
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END,
                                               "single-line-mode", TRUE, "max-width-chars", 1,
                                               "hexpand", TRUE, "xalign", 0.0, NULL));
  gtk_list_item_set_child (item, box);
}

static void
fill (Rows *rows, GtkListItem *item)
{
  CfRowText text = rows->describe (rows->data, gtk_list_item_get_position (item));
  g_autofree char *title = text.title;
  g_autofree char *detail = text.detail;
  g_autofree char *sentence = g_strjoin (": ", title, detail, NULL);
  GtkWidget *box = gtk_list_item_get_child (item);
  GtkWidget *first = gtk_widget_get_first_child (box);
  GtkWidget *last = gtk_widget_get_last_child (box);

  gtk_label_set_text (GTK_LABEL (first), title);
  gtk_label_set_text (GTK_LABEL (last), detail);
  cf_widget_set_style (first, "strong", text.strong);
  cf_widget_set_style (first, "dim-label", text.dim);
  cf_widget_set_tone (last, text.tone);
  gtk_widget_set_margin_start (box, INDENT * (int) MIN (text.indent, MAX_INDENT));
  gtk_widget_set_tooltip_text (box, sentence);
  cf_widget_set_label (gtk_widget_get_parent (box), sentence);
}

static void
on_bind (Rows *rows, GtkListItem *item)
{
  g_hash_table_add (rows->bound, item);
  fill (rows, item);
}

static void
on_unbind (Rows *rows, GtkListItem *item)
{
  g_hash_table_remove (rows->bound, item);
}

GtkListView *
cf_row_list_new (const char *label, gboolean many, CfDescribeRowFunc describe, gpointer data)
{
  Rows *rows = g_new (Rows, 1);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  *rows = (Rows){ describe, data, gtk_string_list_new (NULL), g_hash_table_new (NULL, NULL) };
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (on_setup), rows);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (on_bind), rows);
  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (on_unbind), rows);

  GListModel *model = G_LIST_MODEL (rows->blanks);
  GtkWidget *view =
      gtk_list_view_new (many ? GTK_SELECTION_MODEL (gtk_multi_selection_new (model))
                              : GTK_SELECTION_MODEL (gtk_single_selection_new (model)),
                         factory);
  g_object_set_data_full (G_OBJECT (view), "rows", rows, free_rows);
  gtk_widget_add_css_class (view, "lines");
  cf_widget_set_label (view, label);
  return GTK_LIST_VIEW (view);
}

void
cf_row_list_refill (GtkListView *self, guint count)
{
  Rows *rows = get_rows (self);
  guint old = g_list_model_get_n_items (G_LIST_MODEL (rows->blanks));
  guint kept = MIN (old, count);
  g_autofree const char **added = g_new0 (const char *, count - kept + 1);

  for (guint i = 0; i < count - kept; i++)
    added[i] = "";
  if (count != old)
    gtk_string_list_splice (rows->blanks, kept, old - kept, added);

  g_autoptr (GList) items = g_hash_table_get_keys (rows->bound);
  for (GList *link = items; link; link = link->next)
    fill (rows, link->data);
}

void
cf_row_list_select (GtkListView *self, guint position)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "list.select-item", "(ubb)", position, FALSE,
                              FALSE);
}

void
cf_row_list_scroll_to (GtkListView *self, guint position, gboolean focus)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "list.scroll-to-item", "u", position);

  g_autoptr (GList) items = g_hash_table_get_keys (get_rows (self)->bound);
  for (GList *link = items; focus && link; link = link->next)
    if (gtk_list_item_get_position (link->data) == position)
      {
        gtk_widget_grab_focus (gtk_widget_get_parent (gtk_list_item_get_child (link->data)));
        return;
      }
}

guint
cf_row_list_get_focus (GtkListView *self)
{
  GtkWidget *row = gtk_widget_get_focus_child (GTK_WIDGET (self));
  g_autoptr (GList) items = g_hash_table_get_keys (get_rows (self)->bound);

  for (GList *link = items; link; link = link->next)
    if (gtk_widget_get_parent (gtk_list_item_get_child (link->data)) == row)
      return gtk_list_item_get_position (link->data);
  return GTK_INVALID_LIST_POSITION;
}
