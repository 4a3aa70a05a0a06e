#include "app/widgets/lists.h"

static void
show_if_empty (GListModel *model, guint position, guint removed, guint added, GtkWidget *label)
{
  gtk_widget_set_visible (label, g_list_model_get_n_items (model) == 0);
}

GtkWidget *
cf_list_frame_new (GtkListView *view, const char *label, const char *placeholder)
{
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                      GTK_POLICY_EXTERNAL, "child", view, NULL);
  GtkWidget *frame = g_object_new (GTK_TYPE_OVERLAY, "child", scroller, "vexpand", TRUE, NULL);
  GtkWidget *hint = cf_label_new (placeholder, "dim-label");

  /* An overlay would give wrapping text the height of its narrowest shape, and so push it away. */
  g_object_set (hint, "xalign", 0.5, "wrap", FALSE, "ellipsize", PANGO_ELLIPSIZE_END, "can-target",
                FALSE, NULL);
  gtk_overlay_add_overlay (GTK_OVERLAY (frame), hint);
  cf_widget_set_label (frame, label);
  g_signal_connect_object (gtk_list_view_get_model (view), "items-changed",
                           G_CALLBACK (show_if_empty), hint, 0);
  return frame;
}

void
cf_list_frame_set_placeholder (GtkWidget *frame, const char *placeholder)
{
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (frame)), placeholder);
}

GtkWidget *
cf_cell_add (GtkBox *row, const char *text, const char *styles, int width)
{
  GtkWidget *cell = cf_label_new (text, styles);

  g_object_set (cell, "wrap", FALSE, "visible", TRUE, "single-line-mode", TRUE, "valign",
                GTK_ALIGN_CENTER, "ellipsize",
                width < 0 ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END, "max-width-chars", width,
                "hexpand", width == 0, NULL);
  gtk_box_append (row, cell);
  return cell;
}

typedef struct
{
  CfFillRowFunc fill;
  gpointer data;
} Filler;

static void
on_bind (const Filler *filler, GtkListItem *item)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  const char *position = gtk_string_object_get_string (gtk_list_item_get_item (item));

  filler->fill (filler->data, GTK_BOX (row), (guint) g_ascii_strtoull (position, NULL, 10));
  gtk_list_item_set_child (item, row);
}

GtkListView *
cf_list_new_view (CfFillRowFunc fill, gpointer data)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  Filler *filler = g_memdup2 (&(Filler){ fill, data }, sizeof (Filler));
  GtkWidget *view = gtk_list_view_new (GTK_SELECTION_MODEL (gtk_no_selection_new (NULL)), factory);

  g_object_set_data_full (G_OBJECT (factory), "filler", filler, g_free);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (on_bind), filler);
  gtk_widget_add_css_class (view, "lines");
  return GTK_LIST_VIEW (view);
}

void
cf_list_refill (GtkListView *view, guint count)
{
  g_autoptr (GtkStringList) positions = gtk_string_list_new (NULL);

  for (guint i = 0; i < count; i++)
    gtk_string_list_take (positions, g_strdup_printf ("%u", i));
  gtk_no_selection_set_model (GTK_NO_SELECTION (gtk_list_view_get_model (view)),
                              G_LIST_MODEL (positions));
}

static void
on_choice_setup (GtkListItemFactory *factory, GtkListItem *item, gpointer width)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                               PANGO_ELLIPSIZE_MIDDLE, "max-width-chars",
                                               GPOINTER_TO_INT (width), NULL));
}

static void
on_choice_bind (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

void
cf_drop_down_ellipsize (GtkDropDown *choice, int width)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (on_choice_setup), GINT_TO_POINTER (width));
  g_signal_connect (factory, "bind", G_CALLBACK (on_choice_bind), NULL);
  gtk_drop_down_set_factory (choice, factory);
}
