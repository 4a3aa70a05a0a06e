/* The chooser only picks a folder: a Save chooser would offer to replace the user's files. */
#include "app/export/parts.h"
#include "app/window/private.h"

#define MAX_STEM_LENGTH 50

/* A relative path begins beside the workflow. NULL if the entry is empty. */
static GFile *
read_file (GtkEntry *entry)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (entry));

  if (*text == '\0')
    return NULL;
  if (*text == '~' || g_uri_peek_scheme (text))
    return g_file_parse_name (text);
  return g_file_resolve_relative_path (g_object_get_data (G_OBJECT (entry), "home"), text);
}

static GFile *
read_folder (GtkEntry *entry)
{
  g_autoptr (GFile) file = read_file (entry);
  GFile *folder = file ? g_file_get_parent (file) : NULL;

  return folder ? folder : g_object_ref (g_object_get_data (G_OBJECT (entry), "home"));
}

static void
show (GtkEntry *entry, GFile *folder, const char *name)
{
  g_autoptr (GFile) file = g_file_get_child (folder, name);
  g_autofree char *text = g_file_get_parse_name (file);

  gtk_editable_set_text (GTK_EDITABLE (entry), text);
  gtk_editable_set_position (GTK_EDITABLE (entry), -1);
}

void
cf_export_place_init (GtkEntry *entry, const CfWorkflow *workflow)
{
  g_autofree char *folder =
      workflow->path ? g_path_get_dirname (workflow->path) : g_strdup (g_get_home_dir ());
  g_autofree char *title = cf_workflow_dup_title (workflow);
  char *stem = workflow->path ? g_path_get_basename (workflow->path)
                              : g_strdelimit (cf_text_clip (title, MAX_STEM_LENGTH), "/", '-');
  char *dot = workflow->path ? strrchr (stem, '.') : NULL;

  if (dot && dot != stem)
    *dot = '\0';
  g_object_set_data_full (G_OBJECT (entry), "stem", stem, g_free);
  g_object_set_data_full (G_OBJECT (entry), "home", g_file_new_for_path (folder), g_object_unref);
}

void
cf_export_place_follow (GtkEntry *entry, const CfTarget *target)
{
  g_autoptr (GFile) folder = read_folder (entry);
  g_autofree char *name =
      g_strconcat (g_object_get_data (G_OBJECT (entry), "stem"), target->extension ? "." : "-",
                   target->extension ? target->extension : target->name, NULL);

  show (entry, folder, name);
}

char *
cf_export_place_dup_path (GtkEntry *entry, GError **error)
{
  g_autoptr (GFile) file = read_file (entry);

  if (!file)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                         _ ("Say where to write the export."));
  return file ? g_strdup (cf_file_require_path (file, error)) : NULL;
}

static void
on_chosen (GtkEntry *entry, int response, GtkFileChooser *chooser)
{
  g_autoptr (GFile) folder =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL;
  g_autoptr (GFile) file = read_file (entry);
  g_autofree char *name =
      file ? g_file_get_basename (file) : g_strdup (g_object_get_data (G_OBJECT (entry), "stem"));

  if (folder)
    show (entry, folder, name);
  g_object_set_data (G_OBJECT (entry), "chooser", NULL);
}

void
cf_export_place_browse (GtkEntry *entry)
{
  if (g_object_get_data (G_OBJECT (entry), "chooser"))
    return;

  g_autoptr (GFile) folder = read_folder (entry);
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      _ ("Choose a Folder"), GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (entry))),
      GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("_Select"), NULL);

  g_object_set_data_full (G_OBJECT (entry), "chooser", chooser, g_object_unref);
  if (g_file_is_native (folder))
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder, NULL);
  g_signal_connect_object (chooser, "response", G_CALLBACK (on_chosen), entry, G_CONNECT_SWAPPED);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}
