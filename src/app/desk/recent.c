/* The files that were last opened or saved, and files that are dragged in. */
#include "app/desk/desk.h"
#include "app/widgets/common.h"
#include "app/widgets/text.h"
#include "app/window/private.h"

#define KEY "recent-files"
#define MAX_RECENT 6
#define ROW_CHARS 40

void
cf_recent_add (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *uri = g_file_get_uri (file);
  g_auto (GStrv) old = g_settings_get_strv (cf_settings_get (), KEY);
  const char *uris[MAX_RECENT + 1] = { uri };

  for (guint i = 0, count = 1; old[i] && count < MAX_RECENT; i++)
    if (!g_str_equal (old[i], uri))
      uris[count++] = old[i];
  g_settings_set_strv (cf_settings_get (), KEY, uris);
}

static GtkWidget *
build_label (const char *text, const char *styles)
{
  GtkWidget *label = cf_label_new (text, styles);

  g_object_set (label, "wrap", FALSE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars",
                ROW_CHARS, NULL);
  return label;
}

static GtkWidget *
build_row (const char *uri, const char *path)
{
  g_autoptr (GFile) home = g_file_new_for_path (g_get_home_dir ());
  g_autofree char *parent = g_path_get_dirname (path);
  g_autoptr (GFile) folder = g_file_new_for_path (parent);
  g_autofree char *inside = g_file_get_relative_path (home, folder);
  g_autofree char *brief = inside ? g_build_filename ("~", inside, NULL) : g_strdup (parent);
  g_autofree char *place = g_filename_display_name (brief);
  g_autofree char *name = g_filename_display_basename (path);
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2,
                              "margin-top", 7, "margin-bottom", 7, "margin-start", 10, "margin-end",
                              10, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);

  gtk_box_append (box, build_label (name, NULL));
  gtk_box_append (box, build_label (place, "caption dim-label"));
  cf_widget_set_label (row, name);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", uri);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.open-recent");
  return row;
}

void
cf_recent_fill (GtkListBox *list)
{
  g_auto (GStrv) uris = g_settings_get_strv (cf_settings_get (), KEY);

  for (guint i = 0; uris[i]; i++)
    {
      g_autofree char *path = g_filename_from_uri (uris[i], NULL, NULL);
      if (path && g_file_test (path, G_FILE_TEST_EXISTS))
        gtk_list_box_append (list, build_row (uris[i], path));
    }
}

static void
fill_popover (GtkPopover *popover)
{
  GtkListBox *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (list), "navigation-sidebar");
  gtk_list_box_set_placeholder (list, g_object_new (GTK_TYPE_LABEL, "label", _ ("No recent files"),
                                                    "margin-top", 12, "margin-bottom", 12,
                                                    "margin-start", 24, "margin-end", 24, NULL));
  cf_recent_fill (list);
  gtk_popover_set_child (popover, GTK_WIDGET (list));
}

static void
on_popup (GtkMenuButton *button, gpointer unused)
{
  if (!gtk_menu_button_get_popover (button))
    gtk_menu_button_set_popover (button, gtk_popover_new ());
  fill_popover (gtk_menu_button_get_popover (button));
}

static void
open_recent_activated (GSimpleAction *action, GVariant *uri, gpointer self)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  gtk_menu_button_popdown (CF_WINDOW (self)->recent_button);
  cf_window_open (self, file);
}

static gboolean
on_drop (CfWindow *self, const GValue *value)
{
  for (GSList *link = g_value_get_boxed (value); link; link = link->next)
    cf_window_open (self, link->data);
  return TRUE;
}

void
cf_window_add_opening (CfWindow *self)
{
  static const GActionEntry actions[] = { { "open-recent", open_recent_activated, "s" } };
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  gtk_menu_button_set_create_popup_func (self->recent_button, on_popup, NULL, NULL);

  /* Before the canvas, which would take a file's name for a node's. */
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (target), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}
