/* Continues a failed run from the failed task, with the settings as they are now. */
#include "app/history/parts.h"
#include "app/problems.h"
#include "debug/history/amendment.h"
#include "debug/history/recovery.h"
#include "model/file/file.h"
#include "model/review/review.h"
#include "nodes/registry.h"

#define REFUSAL _ ("Could Not Continue the Run")

typedef struct
{
  CfStoredRun *run;
  CfRecovery *recovery;
  gboolean on_document;
  gboolean has_old_ids; /* the run keeps them, so it cannot be shown on the document */
  char *xml;            /* of the fix: the document's, or else the file's */
  GError *misfit;       /* why the run cannot take that */
} Plan;

static void
clear_plan (gpointer data)
{
  Plan *self = data;

  cf_stored_run_free (self->run);
  g_clear_pointer (&self->recovery, cf_recovery_free);
  g_free (self->xml);
  g_clear_error (&self->misfit);
}

static void
release_plan (gpointer self)
{
  g_rc_box_release_full (self, clear_plan);
}

/* A change from elsewhere must not run before the user has seen what it does. */
static CfWorkflow *
load_known (const CfRecording *recording, GError **error)
{
  g_auto (CfSource) source = { NULL };
  g_autoptr (CfWorkflow) fix =
      cf_source_load (&source, recording->path, cf_nodes_get_registry (), error);
  g_autofree char *xml = fix ? cf_workflow_print (fix) : NULL;
  g_autoptr (CfReview) review =
      xml && !g_str_equal (xml, recording->xml) ? cf_review_new (fix, &source) : NULL;

  if (!review)
    return g_steal_pointer (&fix);
  g_set_error_literal (
      error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
      _ ("The file was changed elsewhere. Open it, and continue the run from its window."));
  return NULL;
}

/* NULL if there is none that the run can take. */
static CfWorkflow *
read_fix (Plan *self)
{
  CfSession *session = cf_runner_get_session (self->run->runner);
  const char *path = cf_session_get_recording (session)->path;
  CfRegistry registry = cf_nodes_get_registry ();
  g_autoptr (CfWorkflow) fix = NULL;

  if (self->xml)
    fix = cf_workflow_parse (self->xml, -1, path, registry, &self->misfit);
  else if (path && (fix = load_known (cf_session_get_recording (session), &self->misfit)))
    self->xml = cf_workflow_print (fix);

  g_autofree char *written = g_steal_pointer (&self->xml);
  self->xml = fix ? cf_amendment_fit (session, self->recovery->moment, fix, &self->misfit) : NULL;
  self->has_old_ids = g_strcmp0 (self->xml, written) != 0;
  self->on_document &= self->xml != NULL;
  return self->xml ? g_steal_pointer (&fix) : NULL;
}

static gboolean
prepare (gpointer data, GError **error)
{
  Plan *self = data;

  if (cf_stored_run_load_to_go_on (self->run, error))
    self->recovery = cf_recovery_new (cf_runner_get_session (self->run->runner), error);
  if (!self->recovery)
    return FALSE;

  g_autoptr (CfWorkflow) fix = self->misfit ? NULL : read_fix (self);
  return !fix || cf_stored_run_fetch_secrets (self->run, fix, error);
}

static gboolean
mend (const Plan *self, GError **error)
{
  CfRunner *runner = self->run->runner;

  if (self->xml
      && !cf_runner_deliver (
          runner, (CfEvent){ CF_EVENT_AMEND, .outcome.value = cf_string_new (self->xml, -1) },
          error))
    return FALSE;
  return !self->recovery->tries_again
         || cf_runner_deliver (runner, (CfEvent){ CF_EVENT_TRY_AGAIN }, error);
}

static void
on_answered (GtkWindow *dialog, const char *response, const Plan *plan)
{
  CfWindow *self = CF_WINDOW (gtk_window_get_transient_for (dialog));
  CfRevival how = { plan->recovery->moment, .repeat = TRUE,
                    .on_document = plan->on_document && !plan->has_old_ids };
  g_autoptr (GError) error = NULL;

  if (!g_str_equal (response, "continue") || !cf_window_revive (self, plan->run, how, REFUSAL))
    return;
  if (!mend (plan, &error))
    {
      cf_window_alert (self, REFUSAL, error->message);
      return;
    }
  if (self->run.origin)
    {
      g_free (self->run.xml);
      self->run.xml = cf_recording_dup_latest_xml (cf_runner_get_recording (plan->run->runner));
    }
  cf_controls_go (self, CF_STRIDE_CONTINUE, NULL);
}

static char *
describe_settings (const Plan *plan)
{
  if (plan->on_document)
    return g_strdup (_ ("As they are now in this window"));
  if (!plan->xml)
    return g_strdup (_ ("As they were in that run"));

  g_autofree char *name = g_filename_display_basename (plan->run->past->path);
  return g_strdup_printf (_ ("As they are now saved in “%s”"), name);
}

static void
explain (AdwMessageDialog *dialog, const Plan *plan)
{
  const CfRecovery *recovery = plan->recovery;
  const CfRecording *recording = cf_runner_get_recording (plan->run->runner);
  g_autofree char *settings = describe_settings (plan);

  if (plan->misfit)
    cf_question_add_fact (dialog, CF_TONE_ERROR, _ ("Your changes cannot be used"),
                          plan->misfit->message);
  cf_question_add_fact (dialog, CF_TONE_WARNING, _ ("Why it starts there"), recovery->reason);
  cf_question_add_names (dialog, CF_TONE_WARNING,
                         _ ("Finally that has already run, and may run again"), recovery->finallys);
  cf_question_add_names (dialog, CF_TONE_WARNING, _ ("Tasks that may be done again"),
                         recovery->tasks);
  if (recording->is_marked)
    cf_question_add_fact (dialog, CF_TONE_WARNING, _ ("Some outcomes were made up"),
                          _ ("The run had marks. From here on, every task is real."));
  cf_question_add_fact (dialog, CF_TONE_PLAIN, _ ("Settings"), settings);
  cf_question_add_environment (dialog, recording);
}

static void
ask (gpointer window, gpointer data, const GError *error)
{
  Plan *plan = data;

  if (error)
    {
      cf_window_alert (window, REFUSAL, error->message);
      return;
    }

  g_autofree char *name = cf_text_clip (plan->recovery->node_name, CF_LINE_LENGTH);
  g_autofree char *body = g_strdup_printf (
      _ ("It goes on from “%s”. The tasks before that are not done again: their recorded outputs "
         "are used."),
      name);
  AdwMessageDialog *dialog =
      cf_question_new (window, _ ("Continue the Failed Run?"), body, G_CALLBACK (on_answered),
                       g_rc_box_acquire (plan), release_plan);

  explain (dialog, plan);
  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "continue",
                                    plan->misfit ? _ ("C_ontinue Without Them") : _ ("C_ontinue"),
                                    NULL);
  if (!plan->misfit)
    adw_message_dialog_set_response_appearance (dialog, "continue", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "close");
  gtk_window_present (GTK_WINDOW (dialog));
}

static gboolean
is_run_of_document (CfWindow *self)
{
  const CfWorkflow *document = cf_editor_get_workflow (self->editor);
  const CfRecording *recording = cf_runner_get_recording (self->run.runner);

  if (!self->run.origin)
    return TRUE;
  if (recording->path)
    return g_strcmp0 (recording->path, document->path) == 0;

  g_autoptr (CfWorkflow) recorded = cf_recording_load_workflow (recording, NULL);
  return recorded && g_strcmp0 (recorded->id, document->id) == 0;
}

static void
ask_again (gpointer self)
{
  g_autofree char *id = g_object_steal_data (self, "run-to-continue");
  cf_window_ask_to_continue (self, id);
}

void
cf_window_ask_to_continue (CfWindow *self, const char *id)
{
  static const CfErrandType planning = { prepare, ask, release_plan };

  g_object_set_data_full (G_OBJECT (self), "run-to-continue", g_strdup (id), g_free);
  if (is_run_of_document (self) && !cf_window_may_run (self, ask_again, self))
    return;

  Plan *plan = g_rc_box_new0 (Plan);
  plan->run = cf_stored_run_new (id);
  plan->on_document = is_run_of_document (self) && cf_problems_check (self->editor, &plan->misfit);
  if (plan->on_document)
    plan->xml = cf_workflow_print (cf_editor_get_workflow (self->editor));
  cf_errand_start (&planning, self, plan);
}
