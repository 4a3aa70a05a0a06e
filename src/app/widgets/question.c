#include "app/widgets/question.h"

#include <glib/gi18n-lib.h>

#define LINE_CHARS 50
#define MAX_FACTS_HEIGHT 320 /* so that the answers stay on a small screen */
#define MAX_NAMES 20

/* A click keeps a closed dialog alive for longer than the window that it points to. */
static void
let_go_of_parent (GtkWindow *dialog)
{
  gtk_window_set_transient_for (dialog, NULL);
}

AdwMessageDialog *
cf_question_new (gpointer window, const char *heading, const char *body, GCallback answered,
                 gpointer data, GDestroyNotify free)
{
  GtkWidget *self = adw_message_dialog_new (window, heading, body);

  g_object_set_data_full (G_OBJECT (self), "subject", data, free);
  if (answered)
    g_signal_connect (self, "response", answered, data);
  g_signal_connect (self, "response", G_CALLBACK (let_go_of_parent), NULL);
  return ADW_MESSAGE_DIALOG (self);
}

AdwMessageDialog *
cf_question_new_with_cancel (gpointer widget, const char *heading, const char *body,
                             GCallback answered)
{
  AdwMessageDialog *self = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (widget)), heading, body));

  adw_message_dialog_add_response (self, "close", _ ("_Cancel"));
  g_signal_connect (self, "response", G_CALLBACK (let_go_of_parent), NULL);
  g_signal_connect_object (self, "response", answered, widget, G_CONNECT_SWAPPED);
  return self;
}

static gboolean
present_once_sized (GtkWidget *parent, GdkFrameClock *clock, gpointer dialog)
{
  if (gtk_widget_get_height (parent) == 0)
    return G_SOURCE_CONTINUE;

  /* A dialog takes its limits from the size that its parent has as it is given one. */
  let_go_of_parent (dialog);
  gtk_window_set_transient_for (dialog, GTK_WINDOW (parent));
  gtk_window_present (dialog);
  return G_SOURCE_REMOVE;
}

void
cf_question_present (AdwMessageDialog *self)
{
  GtkWidget *parent = GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (self)));

  if (present_once_sized (parent, NULL, self) == G_SOURCE_CONTINUE)
    gtk_widget_add_tick_callback (parent, present_once_sized, g_object_ref (self), g_object_unref);
}

void
cf_question_add_row (AdwMessageDialog *self, GtkWidget *widget)
{
  GtkWidget *facts = g_object_get_data (G_OBJECT (self), "facts");

  if (!facts)
    {
      facts = gtk_box_new (GTK_ORIENTATION_VERTICAL, 12);
      g_object_set_data (G_OBJECT (self), "facts", facts);
      cf_widget_set_label (facts, _ ("What Will Happen"));

      GtkWidget *viewport = g_object_new (GTK_TYPE_VIEWPORT, "child", facts, "vscroll-policy",
                                          GTK_SCROLL_NATURAL, "scroll-to-focus", TRUE, NULL);
      adw_message_dialog_set_extra_child (
          self,
          g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy",
                        GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                        MAX_FACTS_HEIGHT, "overlay-scrolling", FALSE, "margin-top", 6, NULL));
    }
  gtk_box_append (GTK_BOX (facts), widget);
}

void
cf_question_add_fact (AdwMessageDialog *self, CfTone tone, const char *title, const char *text)
{
  if (!text || !*text)
    return;

  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10));
  GtkBox *words = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 2));
  GtkWidget *icon = g_object_new (GTK_TYPE_IMAGE, "valign", GTK_ALIGN_START, "margin-top", 1, NULL);
  g_autofree char *clipped = cf_text_clip (text, CF_PARAGRAPH_LENGTH);

  cf_image_set_tone (GTK_IMAGE (icon), tone);
  g_object_set_data (G_OBJECT (self), "last-fact", words);
  cf_question_extend_fact (self, cf_label_new (title, "heading"));
  cf_question_extend_fact (self, cf_label_new (clipped, NULL));
  gtk_widget_set_hexpand (GTK_WIDGET (words), TRUE);
  gtk_box_append (row, icon);
  gtk_box_append (row, GTK_WIDGET (words));
  cf_question_add_row (self, GTK_WIDGET (row));
}

void
cf_question_extend_fact (AdwMessageDialog *self, GtkWidget *widget)
{
  /* A scroller takes its height from the text at its natural width, so that must be the real one.
   */
  if (GTK_IS_LABEL (widget) && !gtk_widget_has_css_class (widget, "heading"))
    g_object_set (widget, "width-chars", LINE_CHARS, "max-width-chars", LINE_CHARS, NULL);
  gtk_box_append (g_object_get_data (G_OBJECT (self), "last-fact"), widget);
}

void
cf_question_add_names (AdwMessageDialog *self, CfTone tone, const char *title, GStrv names)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint count = names ? g_strv_length (names) : 0;

  for (guint i = 0; i < MIN (count, MAX_NAMES); i++)
    {
      g_autofree char *name = cf_text_clip (names[i], CF_LINE_LENGTH);
      g_string_append_printf (text, i > 0 ? _ (", “%s”") : _ ("“%s”"), name);
    }
  if (count > MAX_NAMES)
    g_string_append_printf (
        text, g_dngettext (GETTEXT_PACKAGE, " and %u more", " and %u more", count - MAX_NAMES),
        count - MAX_NAMES);
  cf_question_add_fact (self, tone, title, text->str);
}
