/* The page that a window shows in place of a workflow, until one is begun or opened. */
#include "app/application.h"
#include "app/desk/desk.h"
#include "app/examples.h"
#include "app/window/private.h"

/* Their keys would work on the blank workflow that the page covers. Returns their names. */
static GStrv
suspend_commands (CfWindow *self)
{
  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (self));
  g_autoptr (GStrvBuilder) suspended = g_strv_builder_new ();

  for (GStrv name = names; *name; name++)
    {
      GAction *action = g_action_map_lookup_action (G_ACTION_MAP (self), *name);

      if (!G_IS_SIMPLE_ACTION (action) || !g_action_get_enabled (action)
          || g_strv_contains (CF_NAMES ("open", "open-recent", "history"), *name))
        continue;
      cf_window_enable (self, *name, FALSE);
      g_strv_builder_add (suspended, *name);
    }
  return g_strv_builder_end (suspended);
}

static void
on_example_chosen (CfWindow *self, GtkListBoxRow *row)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GFile) copy = cf_example_copy (g_object_get_data (G_OBJECT (row), "file"), &error);

  if (!copy)
    {
      cf_window_alert (self, _ ("Could Not Copy the Example"), error->message);
      return;
    }

  g_autoptr (GFile) folder = g_file_get_parent (copy);
  g_autofree char *place = g_file_get_parse_name (folder);
  g_autofree char *text = g_strdup_printf (_ ("This is your own copy, in %s"), place);
  cf_window_open (self, copy);
  cf_window_notify (self, text);
}

static GtkWidget *
build_row (const CfExample *example)
{
  GtkWidget *row =
      g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE, NULL);

  g_object_set (row, "title", example->name, "subtitle", example->needs, NULL);
  g_object_set_data (G_OBJECT (row), "file", (gpointer) example->file);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                             gtk_image_new_from_icon_name ("go-next-symbolic"));
  return row;
}

void
cf_window_show_welcome (CfWindow *self)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (CF_RESOURCE ("welcome.ui"));
  g_autoptr (GPtrArray) examples = cf_examples_list ();
  GtkListBox *list = GTK_LIST_BOX (gtk_builder_get_object (builder, "examples"));
  GtkListBox *recent = GTK_LIST_BOX (gtk_builder_get_object (builder, "recent"));

  cf_recent_fill (recent);
  gtk_widget_set_visible (GTK_WIDGET (gtk_builder_get_object (builder, "recent_group")),
                          gtk_list_box_get_row_at_index (recent, 0) != NULL);
  for (guint i = 0; i < examples->len; i++)
    gtk_list_box_append (list, build_row (examples->pdata[i]));
  g_signal_connect_swapped (list, "row-activated", G_CALLBACK (on_example_chosen), self);

  self->workspace =
      g_object_ref (adw_application_window_get_content (ADW_APPLICATION_WINDOW (self)));
  adw_application_window_set_content (ADW_APPLICATION_WINDOW (self),
                                      GTK_WIDGET (gtk_builder_get_object (builder, "welcome")));
  gtk_window_set_title (GTK_WINDOW (self), g_get_application_name ());
  gtk_window_set_focus (GTK_WINDOW (self), GTK_WIDGET (gtk_builder_get_object (builder, "new")));
  self->suspended = suspend_commands (self);
}

gboolean
cf_window_leave_welcome (CfWindow *self)
{
  g_autoptr (GtkWidget) workspace = g_steal_pointer (&self->workspace);
  g_auto (GStrv) suspended = g_steal_pointer (&self->suspended);

  if (!workspace)
    return FALSE;
  for (GStrv name = suspended; *name; name++)
    cf_window_enable (self, *name, TRUE);
  adw_application_window_set_content (ADW_APPLICATION_WINDOW (self), workspace);
  gtk_window_set_title (GTK_WINDOW (self), adw_window_title_get_title (self->title));
  gtk_window_set_focus (GTK_WINDOW (self), GTK_WIDGET (self->canvas));
  return TRUE;
}
