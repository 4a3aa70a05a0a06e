#include "app/debugger/output-dialog.h"

#include "app/inspector/text-input.h"
#include "app/widgets/question.h"
#include "value/json.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  AdwMessageDialog *dialog;
  CfTextInput *input;
  GtkLabel *note;
  char *id;
  char *last_output; /* or NULL */
  char *long_text;   /* stands in for the input's, if it is too long to show */
  void (*use) (CfWindow *window, const char *id, const char *json);
} Form;

static void
free_form (gpointer data)
{
  Form *form = data;

  g_free (form->id);
  g_free (form->last_output);
  g_free (form->long_text);
  g_free (form);
}

static void
on_edited (Form *form)
{
  const char *text = cf_text_input_get_text (form->input);
  g_autoptr (GError) error = NULL;
  g_auto (CfValue) value = CF_UNDEFINED;
  gboolean valid = !cf_text_is_blank (text) && cf_json_parse (text, -1, &value, &error);
  /* Translators: %s reads "line 3: cause" */
  g_autofree char *fault = error ? g_strdup_printf (_ ("In %s"), error->message) : NULL;

  g_clear_pointer (&form->long_text, g_free);
  cf_label_show (form->note, fault);
  cf_widget_set_tone (form->note, CF_TONE_ERROR);
  adw_message_dialog_set_response_enabled (form->dialog, "use", valid);
}

static void
fill (Form *form, const char *text)
{
  gsize length = strlen (text);

  cf_text_input_set_text (form->input, length > CF_MAX_TYPED_BYTES ? "" : text);
  on_edited (form);
  if (length <= CF_MAX_TYPED_BYTES)
    return;

  g_autofree char *size = g_format_size (length);
  g_autofree char *note = g_strdup_printf (
      _ ("This output is too long to show (%s). It is used whole, unless you type another."), size);
  form->long_text = g_strdup (text);
  cf_label_show (form->note, note);
  cf_widget_set_tone (form->note, CF_TONE_PLAIN);
  adw_message_dialog_set_response_enabled (form->dialog, "use", TRUE);
}

static void
take_last_output (Form *form)
{
  fill (form, form->last_output);
}

static void
on_answered (CfWindow *window, const char *response, GObject *dialog)
{
  Form *form = g_object_get_data (dialog, "form");

  if (g_str_equal (response, "use"))
    form->use (window, form->id,
               form->long_text ? form->long_text : cf_text_input_get_text (form->input));
}

void
cf_output_dialog_show (CfWindow *window, CfOutputQuestion question)
{
  static const CfSetting json = { .kind = CF_SETTING_JSON, .multiline = TRUE };
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 8));
  GtkWidget *last = gtk_button_new_with_mnemonic (_ ("Take the _Last Run’s Output"));
  Form *form = g_new (Form, 1);

  *form = (Form){
    cf_question_new_with_cancel (window, question.heading, question.body, G_CALLBACK (on_answered)),
    cf_text_input_new (&json, _ ("Output"), "{\"id\": 17}"),
    GTK_LABEL (cf_label_new (NULL, "caption")),
    g_strdup (question.id),
    g_strdup (question.last_output),
    .use = question.use,
  };
  g_object_set_data_full (G_OBJECT (form->dialog), "form", form, free_form);
  gtk_label_set_max_width_chars (form->note, 30);
  gtk_widget_set_visible (last, form->last_output != NULL);
  gtk_box_append (box, GTK_WIDGET (form->input));
  gtk_box_append (box, GTK_WIDGET (form->note));
  gtk_box_append (box, last);
  g_signal_connect_swapped (form->input, "edited", G_CALLBACK (on_edited), form);
  g_signal_connect_swapped (last, "clicked", G_CALLBACK (take_last_output), form);

  adw_message_dialog_set_extra_child (form->dialog, GTK_WIDGET (box));
  adw_message_dialog_add_response (form->dialog, "use", question.verb);
  adw_message_dialog_set_response_appearance (form->dialog, "use", ADW_RESPONSE_SUGGESTED);
  fill (form, question.text);
  gtk_window_present (GTK_WINDOW (form->dialog));
  gtk_widget_grab_focus (GTK_WIDGET (form->input));
  g_signal_emit_by_name (gtk_window_get_focus (GTK_WINDOW (form->dialog)), "select-all", TRUE);
}
