/* The question before the first run of a workflow from elsewhere. */
#include "app/widgets/question.h"
#include "app/window/private.h"
#include "model/review/review.h"

#define LIST_WIDTH 440
#define MAX_LINES 200 /* of one kind */

typedef struct
{
  CfReview *review;
  CfEditor *editor;
  void (*again) (gpointer subject);
  gpointer subject; /* weak */
} Question;

static void
free_question (gpointer data)
{
  Question *self = data;

  cf_review_free (self->review);
  g_object_unref (self->editor);
  g_clear_weak_pointer (&self->subject);
  g_free (self);
}

static void
on_answered (GtkWindow *dialog, const char *response, Question *question)
{
  CfWindow *self = CF_WINDOW (gtk_window_get_transient_for (dialog));
  g_autoptr (GError) error = NULL;

  if (!g_str_equal (response, "run") || self->editor != question->editor)
    return;
  if (!cf_review_approve (question->review, self->editor, &self->safety.source, &error))
    {
      cf_window_alert (self, _ ("Could Not Record Your Approval"), error->message);
      return;
    }
  cf_window_update_draft (self);
  if (question->subject)
    question->again (question->subject);
}

static void
add_remark (GtkBox *box, const char *text, CfTone tone)
{
  GtkWidget *label = cf_label_new (text, tone == CF_TONE_PLAIN ? "caption dim-label" : "caption");

  cf_widget_set_tone (label, tone);
  gtk_box_append (box, label);
}

static GtkWidget *
build_line (const CfEffect *effect)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 1));
  g_autofree char *text = cf_text_clip (effect->text, CF_PARAGRAPH_LENGTH);
  g_autofree char *place = effect->callee ? g_strdup_printf (_ ("In %s"), effect->callee) : NULL;

  gtk_box_append (box, cf_label_new (text, "monospace"));
  if (!g_str_equal (text, effect->text))
    add_remark (box, _ ("The rest is too long to show. Read it in the workflow."), CF_TONE_ERROR);
  if (effect->computed)
    add_remark (box, _ ("An expression decides this during the run"), CF_TONE_WARNING);
  else if (effect->kind == CF_EFFECT_UNSEEN)
    add_remark (box, _ ("This file cannot be read now"), CF_TONE_WARNING);
  if (place)
    add_remark (box, place, CF_TONE_PLAIN);
  return GTK_WIDGET (box);
}

static void
add_group (GtkBox *groups, const GPtrArray *effects, CfEffectKind kind)
{
  static const char *const looks[CF_EFFECTS][2] = {
    [CF_EFFECT_COMMAND] = { N_ ("Runs commands"), "cf-command-symbolic" },
    [CF_EFFECT_SECRET] = { N_ ("Reads secrets"), "dialog-password-symbolic" },
    [CF_EFFECT_HOST] = { N_ ("Connects to"), "cf-http-symbolic" },
    [CF_EFFECT_WRITE] = { N_ ("Writes"), "cf-write-file-symbolic" },
    [CF_EFFECT_DELETE] = { N_ ("Deletes or moves"), "user-trash-symbolic" },
    [CF_EFFECT_UNSEEN] = { N_ ("Runs workflows that may do anything"), "cf-workflow-symbolic" },
  };
  g_autoptr (GtkWidget) lines = g_object_ref_sink (gtk_box_new (GTK_ORIENTATION_VERTICAL, 4));
  guint count = 0;

  gtk_box_append (GTK_BOX (lines), cf_label_new (_ (looks[kind][0]), "heading"));
  for (guint i = 0; i < effects->len; i++)
    if (((const CfEffect *) effects->pdata[i])->kind == kind && count++ < MAX_LINES)
      gtk_box_append (GTK_BOX (lines), build_line (effects->pdata[i]));
  if (count == 0)
    return;
  if (count > MAX_LINES)
    {
      g_autofree char *text = g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE, "%u more is not shown. Read it in the workflow.",
                       "%u more are not shown. Read them in the workflow.", count - MAX_LINES),
          count - MAX_LINES);
      add_remark (GTK_BOX (lines), text, CF_TONE_ERROR);
    }

  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12));
  gtk_widget_set_hexpand (lines, TRUE);
  gtk_box_append (row, g_object_new (GTK_TYPE_IMAGE, "icon-name", looks[kind][1], "valign",
                                     GTK_ALIGN_START, "accessible-role",
                                     GTK_ACCESSIBLE_ROLE_PRESENTATION, "margin-top", 1, NULL));
  gtk_box_append (row, lines);
  gtk_box_append (groups, GTK_WIDGET (row));
}

static void
ask (CfWindow *self, Question *question)
{
  g_autofree char *name = cf_window_dup_name (self);
  g_autofree char *body = g_strdup_printf (
      question->review->foreign
          ? _ ("“%s” was made or changed elsewhere. Run it only if you trust it with all of this.")
          : _ ("“%s” calls a workflow that was made or changed elsewhere. Run it only if you trust "
               "it with all of this."),
      name);
  AdwMessageDialog *dialog = cf_question_new (self, _ ("Trust This Workflow?"), body,
                                              G_CALLBACK (on_answered), question, free_question);
  GtkBox *groups = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 14));

  for (CfEffectKind kind = CF_EFFECT_COMMAND; kind < CF_EFFECTS; kind++)
    add_group (groups, question->review->effects, kind);
  gtk_widget_set_size_request (GTK_WIDGET (groups), LIST_WIDTH, -1);
  cf_question_add_row (dialog, GTK_WIDGET (groups));
  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "run", _ ("_Trust and Run"),
                                    NULL);
  adw_message_dialog_set_response_appearance (dialog, "run", ADW_RESPONSE_SUGGESTED);
  /* A key that was meant for the window must not run anything. */
  adw_message_dialog_set_default_response (dialog, "close");
  gtk_window_present (GTK_WINDOW (dialog));
}

gboolean
cf_window_may_run (CfWindow *self, void (*again) (gpointer subject), gpointer subject)
{
  CfReview *review = cf_review_new (cf_editor_get_workflow (self->editor), &self->safety.source);
  if (!review)
    return TRUE;

  Question *question = g_new (Question, 1);
  *question = (Question){ review, g_object_ref (self->editor), again };
  g_set_weak_pointer (&question->subject, subject);
  ask (self, question);
  return FALSE;
}
