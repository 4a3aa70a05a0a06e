/* Toasts and alerts. */
#include "app/widgets/question.h"
#include "app/widgets/text.h"
#include "app/window/private.h"

#define TOAST_TRIM 110 /* its margins and its button */

void
cf_window_notify (CfWindow *self, const char *text)
{
  AdwToast *toast = adw_toast_new ("");
  GtkWidget *label = cf_label_new (text, NULL);

  /* A toast's own title is markup, and a single line. */
  gtk_label_set_natural_wrap_mode (GTK_LABEL (label), GTK_NATURAL_WRAP_NONE);
  cf_label_fit (GTK_LABEL (label), gtk_widget_get_width (GTK_WIDGET (self->toasts)) - TOAST_TRIM);
  adw_toast_set_custom_title (toast, label);
  if (self->toast)
    adw_toast_dismiss (self->toast);
  g_set_weak_pointer (&self->toast, toast);
  adw_toast_overlay_add_toast (self->toasts, toast);
}

void
cf_window_alert (CfWindow *self, const char *heading, const char *text)
{
  g_autofree char *body = cf_text_clip (text, CF_PARAGRAPH_LENGTH);
  AdwMessageDialog *dialog = cf_question_new (self, heading, body, NULL, NULL, NULL);

  adw_message_dialog_add_response (dialog, "close", _ ("_Close"));
  cf_question_present (dialog);
}
