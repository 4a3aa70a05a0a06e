/* Offers to resume a run that was interrupted. */
#include "app/history/parts.h"
#include "debug/history/loose-ends.h"
#include "model/file/file.h"

#include <glib/gstdio.h>

#define REFUSAL _ ("Could Not Resume the Run")

typedef struct
{
  char *path;       /* of the workflow whose runs are looked for, or NULL */
  CfStoredRun *run; /* NULL until one is found */
  gboolean unasked; /* the window has brought it up by itself */
  guint others;
  gboolean repeat;
} Offer;

static Offer *
offer_new (const char *id)
{
  Offer *self = g_new0 (Offer, 1);

  self->run = id ? cf_stored_run_new (id) : NULL;
  return self;
}

static void
offer_free (gpointer data)
{
  Offer *self = data;

  g_free (self->path);
  g_clear_pointer (&self->run, cf_stored_run_free);
  g_free (self);
}

static char *
locate_dismissals (void)
{
  return g_build_filename (g_get_user_state_dir (), "catchflow", "dismissed", NULL);
}

/* An offer has been dismissed if this empty file exists. */
static char *
locate_dismissal (const char *id)
{
  g_autofree char *folder = locate_dismissals ();
  g_autofree char *name = g_uri_escape_string (id, NULL, FALSE);

  return g_build_filename (folder, name, NULL);
}

/* Those of runs that have ended or been deleted. */
static void
prune_dismissals (void)
{
  g_autofree char *place = locate_dismissals ();
  g_autoptr (GDir) folder = g_dir_open (place, 0, NULL);

  for (const char *name; folder && (name = g_dir_read_name (folder));)
    {
      g_autofree char *path = g_build_filename (place, name, NULL);
      g_autofree char *id = g_uri_unescape_string (name, NULL);
      g_autoptr (GError) error = NULL;
      g_autoptr (CfPastRun) past = id ? cf_history_find (id, &error) : NULL;

      if (past ? past->ended != 0 : g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
        g_remove (path);
    }
}

static void
dismiss (CfWindow *self, const char *id)
{
  g_autofree char *path = locate_dismissal (id);
  g_autofree char *folder = locate_dismissals ();
  g_autoptr (GError) error = NULL;

  g_mkdir_with_parents (folder, 0700);
  if (g_file_set_contents (path, "", 0, &error))
    cf_window_notify (self, _ ("The run can still be resumed from the History"));
  else
    cf_window_alert (self, _ ("Could Not Dismiss the Run"), error->message);
}

/* It is read again, since it may have gone on elsewhere while the question stood. */
static gboolean
prepare (gpointer data, GError **error)
{
  return cf_stored_run_load_to_go_on (((Offer *) data)->run, error);
}

static gboolean
refuse_unless_interrupted (CfWindow *self, const Offer *offer, const GError *error)
{
  if (error)
    cf_window_alert (self, REFUSAL, error->message);
  else if (g_str_equal (offer->run->past->status, "interrupted"))
    return FALSE;
  else
    cf_window_alert (self, REFUSAL,
                     g_str_equal (offer->run->past->status, "running")
                         ? _ ("The run is still going, in another window or program.")
                         : _ ("The run has ended in the meantime."));
  return TRUE;
}

static gboolean
is_document (CfWindow *self, const CfRecording *recording)
{
  const CfWorkflow *document = cf_editor_get_workflow (self->editor);
  g_autofree char *xml = cf_workflow_print (document);
  g_autofree char *recorded = cf_recording_dup_latest_xml (recording);

  return g_strcmp0 (document->path, recording->path) == 0 && g_str_equal (xml, recorded);
}

static void
resume (gpointer window, gpointer data, const GError *error)
{
  const Offer *offer = data;

  if (refuse_unless_interrupted (window, offer, error))
    return;

  CfRevival how = { CF_PRESENT, offer->repeat,
                    is_document (window, cf_runner_get_recording (offer->run->runner)) };
  if (cf_window_revive (window, offer->run, how, REFUSAL))
    cf_controls_go (window, CF_STRIDE_CONTINUE, NULL);
}

static void
on_answered (GtkWindow *dialog, const char *response, const char *id)
{
  static const CfErrandType resuming = { prepare, resume, offer_free };
  CfWindow *self = CF_WINDOW (gtk_window_get_transient_for (dialog));
  GtkCheckButton *repeat = g_object_get_data (G_OBJECT (dialog), "repeat");

  if (g_str_equal (response, "dismiss"))
    dismiss (self, id);
  if (!g_str_equal (response, "resume"))
    return;

  Offer *offer = offer_new (id);
  offer->repeat = repeat && gtk_check_button_get_active (repeat);
  cf_errand_start (&resuming, self, offer);
}

static void
explain_tasks (AdwMessageDialog *dialog, GStrv tasks)
{
  guint count = g_strv_length (tasks);
  if (count == 0)
    return;

  GtkWidget *repeat = gtk_check_button_new_with_mnemonic (
      g_dngettext (GETTEXT_PACKAGE, "Re_peat it instead, though it may then happen twice",
                   "Re_peat them instead, though they may then happen twice", count));
  GtkWidget *fate =
      cf_label_new (g_dngettext (GETTEXT_PACKAGE,
                                 "It may or may not have taken effect, so it will fail with an "
                                 "InterruptedException.",
                                 "They may or may not have taken effect, so they will fail with an "
                                 "InterruptedException.",
                                 count),
                    NULL);

  cf_question_add_names (dialog, CF_TONE_WARNING,
                         g_dngettext (GETTEXT_PACKAGE, "Task in flight", "Tasks in flight", count),
                         tasks);
  cf_question_extend_fact (dialog, fate);
  cf_question_extend_fact (dialog, repeat);
  g_object_set_data (G_OBJECT (dialog), "repeat", repeat);
}

static void
explain (AdwMessageDialog *dialog, const Offer *offer)
{
  CfRunner *runner = offer->run->runner;
  g_autoptr (CfLooseEnds) ends = cf_loose_ends_new (cf_runner_get_view (runner));
  g_autofree char *others =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u more is in the History.",
                                    "%u more are in the History.", offer->others),
                       offer->others);

  explain_tasks (dialog, ends->tasks);
  cf_question_add_names (dialog, CF_TONE_WARNING,
                         _ ("Try that has lost its transaction, and will fail"), ends->tries);
  cf_question_add_names (dialog, CF_TONE_PLAIN, _ ("Finally that has yet to run"), ends->finallys);
  cf_question_add_environment (dialog, cf_runner_get_recording (runner));
  if (offer->others > 0)
    cf_question_add_fact (dialog, CF_TONE_PLAIN, _ ("Other interrupted runs"), others);
}

static void
ask (gpointer window, gpointer data, const GError *error)
{
  const Offer *offer = data;

  if (offer->unasked ? error || !offer->run || CF_WINDOW (window)->run.active
                     : refuse_unless_interrupted (window, offer, error))
    return;

  g_autofree char *name = cf_past_run_dup_name (offer->run->past);
  g_autofree char *time = cf_describe_time (offer->run->past->started);
  g_autofree char *body = g_strdup_printf (
      _ ("The run of “%s” that began on %s never ended. It can go on from where it was, and no "
         "finished task will be done twice."),
      name, time);
  AdwMessageDialog *dialog =
      cf_question_new (window, _ ("Resume the Interrupted Run?"), body, G_CALLBACK (on_answered),
                       g_strdup (offer->run->id), g_free);

  explain (dialog, offer);
  adw_message_dialog_add_response (dialog, "close", offer->unasked ? _ ("_Later") : _ ("_Cancel"));
  if (offer->unasked)
    adw_message_dialog_add_response (dialog, "dismiss", _ ("_Dismiss"));
  adw_message_dialog_add_response (dialog, "resume", _ ("_Resume"));
  adw_message_dialog_set_response_appearance (dialog, "resume", ADW_RESPONSE_SUGGESTED);
  /* A key that was meant for the window must not resume anything. */
  adw_message_dialog_set_default_response (dialog, "close");
  cf_question_present (dialog);
}

static gboolean
find (gpointer data, GError **error)
{
  Offer *offer = data;
  g_autoptr (GPtrArray) runs = cf_history_list (
      (CfHistoryFilter){ .workflow = offer->path, .status = "interrupted" }, error);

  prune_dismissals ();
  for (guint i = 0; runs && i < runs->len; i++)
    {
      const CfPastRun *past = runs->pdata[i];
      g_autofree char *dismissal = locate_dismissal (past->execution_id);

      if (!past->can_resume || g_file_test (dismissal, G_FILE_TEST_EXISTS))
        continue;
      if (offer->run)
        offer->others++;
      else
        offer->run = cf_stored_run_new (past->execution_id);
    }
  return offer->run ? cf_stored_run_load (offer->run, error) : runs != NULL;
}

void
cf_window_offer_to_resume (CfWindow *self, const char *path)
{
  static const CfErrandType finding = { find, ask, offer_free };
  Offer *offer = offer_new (NULL);

  offer->path = g_strdup (path);
  offer->unasked = TRUE;
  cf_errand_start (&finding, self, offer);
}

void
cf_window_ask_to_resume (CfWindow *self, const char *id)
{
  static const CfErrandType asking = { prepare, ask, offer_free };
  cf_errand_start (&asking, self, offer_new (id));
}
