#include "app/export/parts.h"
#include "app/window/private.h"

static void
on_activated (GtkWidget *row, CfWindow *window)
{
  g_autofree char *id = g_strdup (g_object_get_data (G_OBJECT (row), "node"));

  gtk_window_close (GTK_WINDOW (gtk_widget_get_root (row)));
  gtk_widget_activate_action (GTK_WIDGET (window), "win.reveal", "s", id);
}

static char *
name_place (const CfExportNote *note, const CfWorkflow *workflow)
{
  if (g_strcmp0 (note->path, workflow->path) == 0 || !note->path)
    return note->node ? g_strdup (note->node) : cf_workflow_dup_title (workflow);

  g_autofree char *file = g_filename_display_basename (note->path);
  return note->node ? g_strdup_printf (_ ("%s in %s"), note->node, file) : g_steal_pointer (&file);
}

GtkWidget *
cf_export_note_row_new (CfWindow *window, const CfExportNote *note, gboolean refusal)
{
  const CfWorkflow *shown = cf_editor_get_workflow (cf_window_get_shown_editor (window));
  const CfNode *node = note->node && g_strcmp0 (note->path, shown->path) == 0
                           ? cf_workflow_find (shown, note->node)
                           : NULL;
  g_autofree char *place = node ? g_strdup (cf_node_get_name (node)) : name_place (note, shown);
  g_autofree char *title = cf_text_clip (place, CF_LINE_LENGTH);
  g_autofree char *sentence = cf_text_clip (note->sentence, CF_PARAGRAPH_LENGTH);
  AdwActionRow *row =
      g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", node != NULL, NULL);
  GtkWidget *icon = gtk_image_new ();

  g_object_set (row, "title", title, "subtitle", refusal ? "" : sentence, NULL);
  cf_image_set_tone (GTK_IMAGE (icon), refusal ? CF_TONE_ERROR : CF_TONE_WARNING);
  adw_action_row_add_prefix (row, icon);
  if (node)
    {
      adw_action_row_add_suffix (row, gtk_image_new_from_icon_name ("go-next-symbolic"));
      g_object_set_data_full (G_OBJECT (row), "node", g_strdup (node->id), g_free);
      g_signal_connect (row, "activated", G_CALLBACK (on_activated), window);
    }
  return GTK_WIDGET (row);
}
