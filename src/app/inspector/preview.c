#include "app/inspector/code-view.h"
#include "app/inspector/values-pane.h"
#include "app/widgets/common.h"
#include "app/widgets/text.h"

typedef struct
{
  CfCodeView *view;
  GtkWidget *label;
  guint idle;
} Preview;

static void
update (gpointer data)
{
  Preview *self = data;
  CfValuesPane *pane = cf_values_pane_find (self->label);
  CfPreviewKind kind = CF_PREVIEW_NOTE;

  self->idle = 0;
  if (!pane)
    return;

  const char *text = cf_code_view_get_template (self->view);
  CfSetting setting = { .kind = cf_code_view_get_kind (self->view) };
  g_autofree char *words =
      text && !cf_code_view_is_faulty (self->view)
              && (setting.kind == CF_SETTING_EXPRESSION || strstr (text, "{{"))
          ? cf_glimpse_preview (cf_values_pane_get_glimpse (pane), &setting, text, &kind)
          : NULL;
  g_autofree char *line =
      words ? g_strconcat (kind == CF_PREVIEW_VALUE ? "= " : "", words, NULL) : NULL;

  cf_label_show (GTK_LABEL (self->label), line);
  gtk_widget_set_tooltip_text (self->label, kind == CF_PREVIEW_NOTE ? NULL : words);
  cf_widget_set_style (self->label, "code", kind == CF_PREVIEW_VALUE);
  cf_widget_set_tone (self->label, kind == CF_PREVIEW_FAULT ? CF_TONE_WARNING : CF_TONE_PLAIN);
}

/* It waits until what was typed has been drawn. */
static void
queue_update (GtkWidget *label)
{
  Preview *self = g_object_get_data (G_OBJECT (label), "preview");

  if (!self->idle)
    self->idle = g_idle_add_once (update, self);
}

static void
on_mapped (GtkWidget *label, GtkWidget *view)
{
  CfValuesPane *pane = cf_values_pane_find (view);

  if (!pane)
    return;
  g_signal_handlers_disconnect_by_data (pane, label);
  g_signal_connect_object (pane, "changed", G_CALLBACK (queue_update), label, G_CONNECT_SWAPPED);
  queue_update (label);
}

static void
free_preview (gpointer data)
{
  Preview *self = data;

  g_clear_handle_id (&self->idle, g_source_remove);
  g_free (self);
}

GtkWidget *
cf_preview_new (CfCodeView *view)
{
  GtkWidget *label = cf_label_new (NULL, "caption preview");

  g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_END, "lines", 2, NULL);
  g_object_set_data_full (G_OBJECT (label), "preview",
                          g_memdup2 (&(Preview){ view, label }, sizeof (Preview)), free_preview);
  g_signal_connect_object (view, "map", G_CALLBACK (on_mapped), label, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)), "changed",
                           G_CALLBACK (queue_update), label, G_CONNECT_SWAPPED);
  return label;
}
