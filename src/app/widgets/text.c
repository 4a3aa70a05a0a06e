#include "app/widgets/text.h"

#define MAX_CHARACTER_BYTES 4

char *
cf_text_clip (const char *text, guint length)
{
  gsize bytes = strnlen (text, ((gsize) length + 1) * MAX_CHARACTER_BYTES);
  g_autofree char *valid = g_utf8_make_valid (text, (gssize) bytes);

  if (g_utf8_strlen (valid, -1) <= length)
    return g_steal_pointer (&valid);
  *g_utf8_offset_to_pointer (valid, length) = '\0';
  return g_strconcat (valid, "…", NULL);
}

GtkWidget *
cf_label_new (const char *text, const char *styles)
{
  g_auto (GStrv) classes = g_strsplit (styles ? styles : "", " ", -1);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                   "xalign", 0.0, "css-classes", classes, NULL);

  cf_label_show (GTK_LABEL (label), text);
  return label;
}

void
cf_label_show (GtkLabel *label, const char *text)
{
  g_autofree char *clipped = cf_text_clip (text ? text : "", CF_PAGE_LENGTH);

  gtk_label_set_text (label, clipped);
  gtk_widget_set_visible (GTK_WIDGET (label), *clipped != '\0');
}

void
cf_label_fit (GtkLabel *label, int width)
{
  PangoFontMetrics *metrics =
      pango_context_get_metrics (gtk_widget_get_pango_context (GTK_WIDGET (label)), NULL, NULL);
  int character = MAX (pango_font_metrics_get_approximate_char_width (metrics),
                       pango_font_metrics_get_approximate_digit_width (metrics));

  gtk_label_set_max_width_chars (label, width > 0 ? width * PANGO_SCALE / MAX (character, 1) : -1);
  pango_font_metrics_unref (metrics);
}
