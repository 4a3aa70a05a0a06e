#include "app/export/parts.h"
#include "app/widgets/common.h"
#include "app/widgets/text.h"

typedef enum
{
  KIND_SERVER,
  KIND_DEFINITION,
  KIND_PICTURE,
  KINDS,
} Kind;

static const struct
{
  const char *title;
  const char *icon;
} kinds[] = {
  [KIND_SERVER] = { N_ ("For a Server"), "cf-command-symbolic" },
  [KIND_DEFINITION] = { N_ ("For Other Tools"), "cf-documents-symbolic" },
  [KIND_PICTURE] = { N_ ("As a Picture"), "cf-workflow-symbolic" },
};

static Kind
get_kind (const CfTarget *target)
{
  if (target->is_picture)
    return KIND_PICTURE;
  return target->extension ? KIND_DEFINITION : KIND_SERVER;
}

static const CfTarget *
get_target (GtkListBoxRow *row)
{
  return row ? g_object_get_data (G_OBJECT (row), "target") : NULL;
}

static void
update_header (GtkListBoxRow *row, GtkListBoxRow *before, gpointer unused)
{
  Kind kind = get_kind (get_target (row));

  if (before && get_kind (get_target (before)) == kind)
    gtk_list_box_row_set_header (row, NULL);
  else if (!gtk_list_box_row_get_header (row))
    gtk_list_box_row_set_header (row,
                                 cf_label_new (_ (kinds[kind].title), "caption-heading dim-label"));
}

static GtkListBoxRow *
build_row (const CfTarget *target)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10));
  GtkListBoxRow *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "focusable", FALSE, NULL);

  gtk_box_append (box, gtk_image_new_from_icon_name (kinds[get_kind (target)].icon));
  gtk_box_append (box, gtk_label_new (_ (target->title)));
  cf_widget_set_label (row, _ (target->title));
  g_object_set_data (G_OBJECT (row), "target", (gpointer) target);
  return row;
}

static void
on_row_selected (GtkListBox *list, GtkListBoxRow *selected)
{
  gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (list)) != NULL;
  GtkListBoxRow *row;

  for (int i = 0; selected && (row = gtk_list_box_get_row_at_index (list, i)); i++)
    gtk_widget_set_focusable (GTK_WIDGET (row), row == selected);
  if (selected && had_focus)
    gtk_widget_grab_focus (GTK_WIDGET (selected));
}

void
cf_list_box_make_one_stop (GtkListBox *list)
{
  g_signal_connect (list, "row-selected", G_CALLBACK (on_row_selected), NULL);
}

void
cf_export_targets_fill (GtkListBox *list, const CfTarget *selected)
{
  cf_list_box_make_one_stop (list);
  gtk_list_box_set_header_func (list, update_header, NULL, NULL);
  for (Kind kind = 0; kind < KINDS; kind++)
    for (const CfTarget *const *target = cf_targets; *target; target++)
      if (get_kind (*target) == kind)
        {
          GtkListBoxRow *row = build_row (*target);

          gtk_list_box_append (list, GTK_WIDGET (row));
          if (*target == selected || !gtk_list_box_get_selected_row (list))
            gtk_list_box_select_row (list, row);
        }
}

const CfTarget *
cf_export_targets_get_selected (GtkListBox *list)
{
  return get_target (gtk_list_box_get_selected_row (list));
}
