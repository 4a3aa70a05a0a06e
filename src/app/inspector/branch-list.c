#include "app/inspector/parts.h"
#include "scene/edit/frames.h"

#define MAX_ROWS 200

typedef struct
{
  CfEditor *editor;
  CfForm *form;
  GtkBox *rows;
  GtkLabel *problem;
  gboolean renaming; /* the rows then stay as they are, though the order of the names may change */
} BranchList;

static const char *
get_branch (GtkWidget *control)
{
  return g_object_get_data (G_OBJECT (gtk_widget_get_parent (control)), "branch");
}

static void
set_branch (GtkWidget *control, const char *name)
{
  g_object_set_data_full (G_OBJECT (gtk_widget_get_parent (control)), "branch", g_strdup (name),
                          g_free);
}

static void
on_typed (GtkWidget *entry, BranchList *self)
{
  const char *name = gtk_editable_get_text (GTK_EDITABLE (entry));
  g_autoptr (GError) error = NULL;

  self->renaming = TRUE;
  if (cf_edit_rename_branch (self->editor, cf_form_get_id (self->form), get_branch (entry), name,
                             &error))
    set_branch (entry, name);
  self->renaming = FALSE;
  cf_label_show (self->problem, error ? error->message : NULL);
  cf_widget_set_style (entry, "error", error != NULL);
}

static void
on_remove_clicked (GtkWidget *button, BranchList *self)
{
  g_autofree char *branch = g_strdup (get_branch (button));
  cf_remove_branch (self->editor, cf_form_get_id (self->form), branch);
}

static void
add_row (BranchList *self, const char *branch)
{
  g_autofree char *label = g_strdup_printf (_ ("Name of branch %s"), branch);
  g_autofree char *action = g_strdup_printf (_ ("Remove branch %s"), branch);
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", branch, "hexpand", TRUE, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic",
                                    "has-frame", FALSE, "focus-on-click", FALSE, "tooltip-text",
                                    _ ("Remove the Branch and Its Steps"), NULL);

  cf_widget_set_label (entry, label);
  cf_widget_set_label (button, action);
  cf_widget_set_style (entry, "code", TRUE);
  gtk_box_append (row, entry);
  gtk_box_append (row, button);
  gtk_box_append (self->rows, GTK_WIDGET (row));
  set_branch (entry, branch);
  g_signal_connect (entry, "changed", G_CALLBACK (on_typed), self);
  g_signal_connect (button, "clicked", G_CALLBACK (on_remove_clicked), self);
}

static void
on_refreshed (BranchList *self)
{
  if (self->renaming)
    return;

  const CfNode *node =
      cf_workflow_find (cf_editor_get_workflow (self->editor), cf_form_get_id (self->form));
  g_autoptr (GPtrArray) exits = cf_node_list_exits (node);

  /* Or GTK would move the focus to some other field, and typing would change that. */
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->rows)))
    gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (self->rows)), NULL);
  cf_gtk_box_clear (self->rows);
  cf_label_show (self->problem, NULL);
  for (guint i = 0; i < MIN (exits->len, MAX_ROWS); i++)
    if (cf_node_is_branch (node, exits->pdata[i]))
      add_row (self, exits->pdata[i]);
  if (exits->len > MAX_ROWS)
    gtk_box_append (self->rows,
                    cf_label_new (_ ("Only the first ones are listed here."), "caption dim-label"));
}

GtkWidget *
cf_branch_list_new (CfEditor *editor, CfForm *form)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));
  BranchList *self = g_new (BranchList, 1);

  *self = (BranchList){ editor, form, GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6)),
                        GTK_LABEL (cf_label_new (NULL, "caption error")) };
  g_object_set_data_full (G_OBJECT (form), "branches", self, g_free);
  gtk_box_append (box, cf_label_new (_ ("Branches"), "heading"));
  gtk_box_append (box, GTK_WIDGET (self->rows));
  gtk_box_append (box, GTK_WIDGET (self->problem));
  gtk_box_append (
      box,
      cf_label_new (
          _ ("To add one, drop a step on the last lane, or drag from the + on the card to a step."),
          "caption dim-label"));
  g_signal_connect_swapped (form, "refreshed", G_CALLBACK (on_refreshed), self);
  return GTK_WIDGET (box);
}
