/* Adds and removes environments, and edits their variables. */
#include "app/secrets/pages.h"

#include "app/application.h"
#include "app/inspector/rows.h"
#include "app/inspector/slot.h"
#include "app/widgets/common.h"
#include "app/widgets/text.h"
#include "model/environments.h"

struct _CfEnvironmentsPage
{
  AdwPreferencesPage parent_instance;

  GtkBox *cards;
  GtkEditable *new_name;
  GtkLabel *problem;

  CfEditor *editor;
};

G_DEFINE_FINAL_TYPE (CfEnvironmentsPage, cf_environments_page, ADW_TYPE_PREFERENCES_PAGE)

static const CfSetting variables_setting = {
  .title = N_ ("Variables"),
  .kind = CF_SETTING_VALUE,
  .rows = CF_ROWS_VARIABLES,
};

static void
show_problem (CfEnvironmentsPage *self)
{
  const GPtrArray *problems = cf_editor_get_problems (self->editor);
  const char *first = NULL;

  for (guint i = 0; i < problems->len && !first; i++)
    if (((const CfProblem *) problems->pdata[i])->environment)
      first = ((const CfProblem *) problems->pdata[i])->message;
  cf_label_show (self->problem, first);
}

static void
on_rows_edited (CfEnvironmentsPage *self, CfRows *rows)
{
  g_auto (GStrv) cells = cf_rows_dup_cells (rows);

  cf_edit_set_environment (self->editor, g_object_get_data (G_OBJECT (rows), "environment"),
                           (const char *const *) cells);
  show_problem (self);
}

static GtkWidget *
build_heading (const char *name)
{
  g_autofree char *label = g_strdup_printf (_ ("Remove “%s”"), name);
  GtkWidget *heading = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *title = cf_label_new (name, "heading");
  GtkWidget *remove = g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic",
                                    "has-frame", FALSE, "tooltip-text", label, NULL);

  cf_widget_set_label (remove, label);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (remove), "s", name);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (remove), "environments.remove");
  gtk_widget_set_hexpand (title, TRUE);
  gtk_box_append (GTK_BOX (heading), title);
  gtk_box_append (GTK_BOX (heading), remove);
  return heading;
}

static void
add_card (CfEnvironmentsPage *self, const CfNamedEnvironment *environment)
{
  GtkWidget *card = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  CfRows *rows = cf_rows_new (&variables_setting);
  g_auto (GStrv) cells = cf_variables_dup_cells (environment->variables);

  cf_rows_set_cells (rows, (const char *const *) cells);
  g_object_set_data_full (G_OBJECT (rows), "environment", g_strdup (environment->name), g_free);
  g_signal_connect_swapped (rows, "edited", G_CALLBACK (on_rows_edited), self);
  gtk_widget_set_css_classes (card, (const char **) CF_NAMES ("card", "environment"));
  gtk_box_append (GTK_BOX (card), build_heading (environment->name));
  gtk_box_append (GTK_BOX (card), GTK_WIDGET (rows));
  gtk_box_append (self->cards, card);
}

static void
show_environments (CfEnvironmentsPage *self)
{
  const GPtrArray *environments = cf_editor_get_workflow (self->editor)->environments;

  cf_gtk_box_clear (self->cards);
  for (guint i = 0; i < environments->len; i++)
    add_card (self, environments->pdata[i]);
  gtk_widget_set_visible (GTK_WIDGET (self->cards), environments->len > 0);
  show_problem (self);
}

static void
on_add (CfEnvironmentsPage *self)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->new_name)));
  g_autoptr (GError) error = NULL;

  if (!cf_edit_add_environment (self->editor, name, &error))
    {
      cf_label_show (self->problem, error->message);
      return;
    }
  gtk_editable_set_text (self->new_name, "");
  show_environments (self);
}

static void
remove_activated (GtkWidget *widget, const char *action, GVariant *name)
{
  CfEnvironmentsPage *self = CF_ENVIRONMENTS_PAGE (widget);

  cf_edit_remove_environment (self->editor, g_variant_get_string (name, NULL));
  gtk_widget_grab_focus (GTK_WIDGET (self->new_name));
  show_environments (self);
}

AdwPreferencesPage *
cf_environments_page_new (CfEditor *editor)
{
  CfEnvironmentsPage *self = g_object_new (CF_TYPE_ENVIRONMENTS_PAGE, NULL);

  self->editor = g_object_ref (editor);
  show_environments (self);
  return ADW_PREFERENCES_PAGE (self);
}

static void
cf_environments_page_finalize (GObject *object)
{
  g_object_unref (CF_ENVIRONMENTS_PAGE (object)->editor);
  G_OBJECT_CLASS (cf_environments_page_parent_class)->finalize (object);
}

static void
cf_environments_page_class_init (CfEnvironmentsPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = cf_environments_page_finalize;
  gtk_widget_class_install_action (widget_class, "environments.remove", "s", remove_activated);
  gtk_widget_class_set_template_from_resource (widget_class, CF_RESOURCE ("environments-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, CfEnvironmentsPage, cards);
  gtk_widget_class_bind_template_child (widget_class, CfEnvironmentsPage, new_name);
  gtk_widget_class_bind_template_child (widget_class, CfEnvironmentsPage, problem);
  gtk_widget_class_bind_template_callback (widget_class, on_add);
}

static void
cf_environments_page_init (CfEnvironmentsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
