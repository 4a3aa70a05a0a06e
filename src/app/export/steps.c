/* A folder's commands are taken from its README, so that the two never disagree. */
#include "app/export/parts.h"
#include "app/widgets/common.h"
#include "app/widgets/text.h"

#define FENCE "```"

static void
on_copy (GtkButton *button, GtkLabel *commands)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (button)),
                          g_object_get_data (G_OBJECT (commands), "whole"));
  gtk_button_set_icon_name (button, "object-select-symbolic");
}

static void
add_commands (GtkBox *box, const char *title, const char *commands)
{
  GtkWidget *card = g_object_new (GTK_TYPE_BOX, "spacing", 8, "css-classes",
                                  CF_NAMES ("card", "export-commands"), NULL);
  GtkWidget *text = cf_label_new (commands, "monospace");
  GtkWidget *copy =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "edit-copy-symbolic", "valign", GTK_ALIGN_START,
                    "has-frame", FALSE, "tooltip-text", _ ("Copy"), NULL);
  g_autofree char *name = g_strdup_printf (_ ("Copy: %s"), title);

  g_object_set (text, "hexpand", TRUE, "selectable", TRUE, "can-focus", FALSE, NULL);
  g_object_set_data_full (G_OBJECT (text), "whole", g_strdup (commands), g_free);
  cf_widget_set_label (copy, name);
  g_signal_connect (copy, "clicked", G_CALLBACK (on_copy), text);
  gtk_box_append (GTK_BOX (card), text);
  gtk_box_append (GTK_BOX (card), copy);
  gtk_box_append (box, cf_label_new (title, "heading"));
  gtk_box_append (box, card);
}

static void
add_readme (GtkBox *box, GBytes *readme)
{
  g_autofree char *text = g_strndup (g_bytes_get_data (readme, NULL), g_bytes_get_size (readme));
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autoptr (GString) commands = g_string_new (NULL);
  const char *title = _ ("Start it");
  gboolean inside = FALSE;

  for (GStrv line = lines; *line; line++)
    if (inside && g_str_equal (*line, FENCE))
      {
        add_commands (box, title, commands->str);
        g_string_truncate (commands, 0);
        inside = FALSE;
      }
    else if (inside)
      g_string_append_printf (commands, "%s%s", commands->len > 0 ? "\n" : "", *line);
    else if (g_str_has_prefix (*line, "## "))
      title = *line + strlen ("## ");
    else
      inside = g_str_equal (*line, FENCE "sh");
}

static void
add_with_path (GtkBox *box, const char *title, const char *command, const char *path)
{
  g_autofree char *shown = g_filename_display_name (path);
  g_autofree char *quoted = g_shell_quote (shown);
  g_autofree char *whole = g_strjoin (" ", command, quoted, NULL);

  add_commands (box, title, whole);
}

void
cf_export_steps_fill (GtkBox *box, const CfExportJob *job)
{
  const GArray *files = job->export->files;

  cf_gtk_box_clear (box);
  gtk_box_append (box, cf_label_new (job->export->next_steps, NULL));
  if (!job->target->extension)
    add_with_path (box, _ ("Go to the folder"), "cd", job->output);
  else if (job->target == &cf_json_target)
    add_with_path (box, _ ("Run it"), "catchflow run", job->output);
  else
    add_with_path (box, _ ("Open it"), "xdg-open", job->output);
  for (guint i = 0; i < files->len; i++)
    if (g_strcmp0 (g_array_index (files, CfExportFile, i).name, "README.md") == 0)
      add_readme (box, g_array_index (files, CfExportFile, i).bytes);
}
