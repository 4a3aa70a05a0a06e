#include "app/inspector/parts.h"
#include "app/safety/safety.h"
#include "app/secrets/keeper.h"
#include "debug/trial/probe.h"

#define TIMEOUT "15s"

typedef struct
{
  CfEditor *editor;
  CfForm *form;
  GtkButton *button;
  GtkSpinner *spinner;
  GtkImage *icon;
  GtkLabel *answer;
  GCancellable *test; /* while one is under way */
  gboolean put_off;   /* until a typed password is in the keyring */
} ProbeRow;

static void
show (ProbeRow *self, CfTone tone, const char *text)
{
  g_autofree char *clipped = text ? cf_text_clip (text, CF_PARAGRAPH_LENGTH) : NULL;

  gtk_button_set_label (self->button, self->test ? _ ("Cancel Test") : _ ("Test Connection"));
  gtk_spinner_set_spinning (self->spinner, self->test != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->spinner), self->test != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->icon), text != NULL);
  cf_image_set_tone (self->icon, tone);
  cf_widget_set_tone (self->answer, tone);
  cf_label_show (self->answer, clipped);
}

static void
cancel (ProbeRow *self)
{
  g_cancellable_cancel (self->test);
  g_clear_object (&self->test);
}

/* An answer speaks only for the settings that it was given. */
static void
reset (ProbeRow *self)
{
  cancel (self);
  show (self, CF_TONE_PLAIN, NULL);
}

static void
on_answered (GObject *source, GAsyncResult *result, gpointer row)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *answer = cf_probe_finish (result, &error);
  ProbeRow *self = row;

  /* The row may be gone. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  g_clear_object (&self->test);
  show (self, error ? CF_TONE_ERROR : CF_TONE_SUCCESS, error ? error->message : answer);
  cf_widget_keep_in_sight (GTK_WIDGET (self->answer));
}

static void
click_again (gpointer button)
{
  if (gtk_widget_get_realized (button))
    g_signal_emit_by_name (button, "clicked");
}

static void
on_clicked (ProbeRow *self)
{
  const CfWorkflow *workflow = cf_editor_get_workflow (self->editor);
  CfSecretKeeper *keeper = cf_secret_keeper_get (self->editor);

  if (self->test)
    {
      reset (self);
      return;
    }
  cf_secret_keeper_commit (keeper);
  self->put_off = cf_secret_keeper_is_busy (keeper);
  if (self->put_off
      || !cf_window_may_run (CF_WINDOW (gtk_widget_get_root (GTK_WIDGET (self->button))),
                             click_again, self->button))
    return;
  self->test = g_cancellable_new ();
  show (self, CF_TONE_PLAIN, NULL);
  cf_probe_async (workflow, cf_workflow_find (workflow, cf_form_get_id (self->form)),
                  cf_secret_keeper_get_environment (keeper), TIMEOUT, self->test, on_answered,
                  self);
}

static void
on_keyring_settled (GObject *form)
{
  ProbeRow *self = g_object_get_data (form, "probe");

  if (self->put_off && gtk_widget_get_realized (GTK_WIDGET (form)))
    on_clicked (self);
}

static void
on_keyring_failed (GObject *form)
{
  ((ProbeRow *) g_object_get_data (form, "probe"))->put_off = FALSE;
}

GtkWidget *
cf_probe_row_new (CfEditor *editor, CfForm *form)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));
  GtkBox *line = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10));
  ProbeRow *self = g_new (ProbeRow, 1);

  *self = (ProbeRow){ editor,
                      form,
                      GTK_BUTTON (gtk_button_new ()),
                      GTK_SPINNER (gtk_spinner_new ()),
                      GTK_IMAGE (gtk_image_new ()),
                      GTK_LABEL (cf_label_new (NULL, "notice")) };
  g_object_set_data_full (G_OBJECT (form), "probe", self, g_free);
  gtk_label_set_selectable (self->answer, TRUE);
  gtk_box_append (line, GTK_WIDGET (self->button));
  gtk_box_append (line, GTK_WIDGET (self->spinner));
  gtk_box_append (line, GTK_WIDGET (self->icon));
  gtk_box_append (box, GTK_WIDGET (line));
  gtk_box_append (box, GTK_WIDGET (self->answer));
  g_signal_connect_swapped (self->button, "clicked", G_CALLBACK (on_clicked), self);
  g_signal_connect_swapped (form, "refreshed", G_CALLBACK (reset), self);
  g_signal_connect_swapped (form, "unrealize", G_CALLBACK (cancel), self);
  g_signal_connect_object (cf_secret_keeper_get (editor), "settled",
                           G_CALLBACK (on_keyring_settled), form, G_CONNECT_SWAPPED);
  g_signal_connect_object (cf_secret_keeper_get (editor), "failed", G_CALLBACK (on_keyring_failed),
                           form, G_CONNECT_SWAPPED);
  return GTK_WIDGET (box);
}
