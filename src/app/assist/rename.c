#include "app/assist/assist.h"

#include "app/widgets/question.h"
#include "app/window/private.h"
#include "model/edit/edits.h"

typedef struct
{
  CfEditor *editor;
  char *name;
  AdwMessageDialog *dialog;
  GtkEditable *entry;
  GtkLabel *refusal;
} Question;

static void
free_question (gpointer data)
{
  Question *self = data;

  g_object_unref (self->editor);
  g_free (self->name);
  g_free (self);
}

static void
on_typed (Question *self)
{
  const char *name = gtk_editable_get_text (self->entry);
  g_autoptr (GError) error = NULL;
  gboolean is_new = *name && !g_str_equal (name, self->name);
  gboolean allowed = is_new && cf_editor_may_name_variable (self->editor, name, &error);

  cf_label_show (self->refusal, error ? error->message : NULL);
  cf_widget_set_style (self->entry, "error", error != NULL);
  adw_message_dialog_set_response_enabled (self->dialog, "rename", allowed);
}

static void
on_answered (GtkWindow *dialog, const char *response, Question *self)
{
  if (g_str_equal (response, "rename"))
    cf_edit_rename_variable (self->editor, self->name, gtk_editable_get_text (self->entry), NULL);
}

static CfWindow *
find_window (GtkWindow *window)
{
  return CF_IS_WINDOW (window) ? CF_WINDOW (window)
                               : CF_WINDOW (gtk_window_get_transient_for (window));
}

void
cf_ask_to_rename_variable (GtkWidget *origin, const char *name)
{
  GtkWindow *parent = GTK_WINDOW (gtk_widget_get_root (origin));
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 8));
  g_autofree char *shown = cf_text_clip (name, CF_LINE_LENGTH);
  Question *self = g_new (Question, 1);

  *self = (Question){
    g_object_ref (find_window (parent)->editor),
    g_strdup (name),
    cf_question_new (parent, _ ("Rename Variable"), NULL, G_CALLBACK (on_answered), self,
                     free_question),
    g_object_new (GTK_TYPE_ENTRY, "text", name, "activates-default", TRUE, NULL),
    GTK_LABEL (cf_label_new (NULL, "error caption")),
  };
  cf_widget_set_label (self->entry, _ ("New Name"));
  gtk_box_append (box, GTK_WIDGET (self->entry));
  gtk_box_append (box, GTK_WIDGET (self->refusal));

  adw_message_dialog_format_body (
      self->dialog, _ ("Everything that sets or reads “%s” will use the new name."), shown);
  adw_message_dialog_set_extra_child (self->dialog, GTK_WIDGET (box));
  adw_message_dialog_add_responses (self->dialog, "close", _ ("_Cancel"), "rename", _ ("_Rename"),
                                    NULL);
  adw_message_dialog_set_response_appearance (self->dialog, "rename", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (self->dialog, "rename");
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (on_typed), self);
  on_typed (self);
  gtk_window_present (GTK_WINDOW (self->dialog));
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}
