#include "app/debugger/pages.h"

GtkBox *
cf_page_init (CfPage *self, void (*show) (CfPage *self), GDestroyNotify destroy)
{
  self->widget = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  self->show = show;
  g_object_set_data_full (G_OBJECT (self->widget), "page", self, destroy);
  return GTK_BOX (self->widget);
}

CfOutline *
cf_page_new_outline (const CfPage *self)
{
  return cf_outline_new (self->sight->run ? cf_run_get_redactor (self->sight->run) : NULL);
}

GtkBox *
cf_page_add_bar (CfPage *self)
{
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  gtk_widget_add_css_class (bar, "bar");
  gtk_box_append (GTK_BOX (self->widget), bar);
  return GTK_BOX (bar);
}

GtkDropDown *
cf_page_new_choice (const char *label)
{
  GtkDropDown *choice = GTK_DROP_DOWN (gtk_drop_down_new (NULL, NULL));
  g_autoptr (GtkListItemFactory) whole = g_object_ref (gtk_drop_down_get_factory (choice));

  cf_drop_down_ellipsize (choice, -1);
  gtk_drop_down_set_list_factory (choice, whole);
  cf_widget_set_label (choice, label);
  return choice;
}
