#include "app/export/parts.h"
#include "app/widgets/common.h"
#include "app/widgets/text.h"

#include <gtksourceview/gtksource.h>

#define MAX_FILES 200
#define LIST_WIDTH 240

typedef struct
{
  GtkWidget *side;
  GtkListBox *list;
  GtkScrolledWindow *page;
  GtkLabel *text;
  char *chosen; /* the name that was last selected, which outlives a change of options */
} Files;

static void
files_free (gpointer data)
{
  g_free (((Files *) data)->chosen);
  g_free (data);
}

static GtkSourceLanguage *
find_language (const char *name)
{
  static const char *const endings[][2] = {
    { ".service", "ini" }, { ".timer", "ini" },     { ".catchflow", "xml" }, { ".bpmn", "xml" },
    { ".json", "json" },   { ".ts", "typescript" }, { ".mjs", "js" },        { ".md", "markdown" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (name, endings[i][0]))
      return gtk_source_language_manager_get_language (gtk_source_language_manager_get_default (),
                                                       endings[i][1]);
  return NULL;
}

static void
add_style (PangoAttrList *styles, GtkTextTag *tag, guint start, guint end)
{
  g_autoptr (GdkRGBA) color = NULL;
  gboolean colored;

  g_object_get (tag, "foreground-set", &colored, "foreground-rgba", &color, NULL);
  if (!colored)
    return;

  PangoAttribute *style = pango_attr_foreground_new ((guint16) (color->red * G_MAXUINT16),
                                                     (guint16) (color->green * G_MAXUINT16),
                                                     (guint16) (color->blue * G_MAXUINT16));
  style->start_index = start;
  style->end_index = end;
  pango_attr_list_insert (styles, style);
}

/* A label shows the text, as a GtkTextView moves its scrollbar in the middle of a frame. */
static void
highlight (GtkLabel *label)
{
  Files *self = g_object_get_data (G_OBJECT (label), "files");
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  GtkSourceStyleScheme *scheme = gtk_source_style_scheme_manager_get_scheme (
      gtk_source_style_scheme_manager_get_default (), dark ? "Adwaita-dark" : "Adwaita");
  g_autoptr (GtkSourceBuffer) buffer =
      g_object_new (GTK_SOURCE_TYPE_BUFFER, "highlight-matching-brackets", FALSE, "style-scheme",
                    scheme, "language", self->chosen ? find_language (self->chosen) : NULL, "text",
                    gtk_label_get_text (label), NULL);
  g_autoptr (PangoAttrList) styles = pango_attr_list_new ();
  GtkTextIter at;
  GtkTextIter next;

  gtk_text_buffer_get_bounds (GTK_TEXT_BUFFER (buffer), &at, &next);
  gtk_source_buffer_ensure_highlight (buffer, &at, &next);
  for (guint start = 0; !gtk_text_iter_is_end (&at); at = next)
    {
      next = at;
      gtk_text_iter_forward_to_tag_toggle (&next, NULL);

      g_autofree char *piece = gtk_text_iter_get_text (&at, &next);
      g_autoptr (GSList) tags = gtk_text_iter_get_tags (&at);
      guint end = start + strlen (piece);
      for (const GSList *tag = tags; tag; tag = tag->next)
        add_style (styles, tag->data, start, end);
      start = end;
    }
  gtk_label_set_attributes (label, styles);
}

static void
on_selected (Files *self, GObject *row)
{
  if (!row)
    return;

  gsize length;
  const char *bytes = g_bytes_get_data (g_object_get_data (row, "bytes"), &length);
  g_autofree char *start = g_strndup (bytes, MIN (length, (gsize) 4 * (CF_PAGE_LENGTH + 1)));

  g_free (self->chosen);
  self->chosen = g_strdup (g_object_get_data (row, "name"));
  cf_label_show (self->text, start);
  highlight (self->text);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->page), 0);
}

static GtkWidget *
build_row (const char *name, GBytes *bytes)
{
  g_autofree char *shown = g_filename_display_name (name);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", shown, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_MIDDLE, "tooltip-text", shown, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", label, NULL);

  cf_widget_set_label (row, shown);
  g_object_set_data_full (G_OBJECT (row), "name", g_strdup (name), g_free);
  g_object_set_data_full (G_OBJECT (row), "bytes", g_bytes_ref (bytes),
                          (GDestroyNotify) g_bytes_unref);
  return row;
}

void
cf_export_files_show (GtkWidget *files, const CfExport *export, const char *single_name)
{
  Files *self = g_object_get_data (G_OBJECT (files), "files");
  int selected = -1;

  gtk_list_box_unselect_all (self->list);
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, 0));)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (guint i = 0; i < MIN (export->files->len, MAX_FILES); i++)
    {
      const CfExportFile *file = &g_array_index (export->files, CfExportFile, i);

      gtk_list_box_append (self->list,
                           build_row (file->name ? file->name : single_name, file->bytes));
      /* The first that is not one of the workflows says most about the target. */
      if (file->name
          && (g_strcmp0 (file->name, self->chosen) == 0
              || (selected < 0 && !strchr (file->name, '/'))))
        selected = (int) i;
    }
  gtk_list_box_select_row (self->list,
                           gtk_list_box_get_row_at_index (self->list, MAX (selected, 0)));
  gtk_widget_set_visible (self->side, export->files->len > 1);
}

GtkWidget *
cf_export_files_new (void)
{
  gtk_source_init ();

  Files *self = g_new0 (Files, 1);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  self->list =
      g_object_new (GTK_TYPE_LIST_BOX, "css-classes", CF_NAMES ("navigation-sidebar"), NULL);
  self->side = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hscrollbar-policy",
                             GTK_POLICY_NEVER, "width-request", LIST_WIDTH, "css-classes",
                             CF_NAMES ("export-files"), NULL);
  self->text = GTK_LABEL (cf_label_new (NULL, "monospace export-text"));
  g_object_set (self->text, "yalign", 0.0, "selectable", TRUE, "can-focus", FALSE, NULL);
  self->page = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->text, "hexpand", TRUE,
                             "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
  cf_list_box_make_one_stop (self->list);
  cf_widget_set_label (self->list, _ ("Files"));
  cf_widget_set_label (self->page, _ ("Text of the File"));
  gtk_box_append (GTK_BOX (box), self->side);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->page));

  g_object_set_data (G_OBJECT (self->text), "files", self);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (highlight),
                           self->text, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->list, "row-selected", G_CALLBACK (on_selected), self);
  g_object_set_data_full (G_OBJECT (box), "files", self, files_free);
  return box;
}
