/* What lies beneath the debugger's panels: outlines, landmarks, and trials of one node. */
#include "debug/trial/trial.h"
#include "debug/views/landmarks.h"
#include "debug/views/outline.h"
#include "debug/views/preview.h"
#include "support/run.h"
#include "support/sketch.h"

#define SECRET "hunter2-hunter2"

static CfSession *
record (const char *sketch)
{
  g_autoptr (CfWorkflow) workflow = sketch_load (sketch);
  g_autoptr (GError) error = NULL;
  CfSession *session =
      cf_session_new (cf_recording_new (workflow, (CfProgramOptions){ 0 }, CF_UNDEFINED),
                      (CfSessionOptions){ .rewinds = TRUE }, &error);

  g_assert_no_error (error);
  cf_session_drive (session, NULL);
  return session;
}

static void
test_cut_secret (void)
{
  g_autoptr (CfRedactor) redactor = cf_redactor_new ();

  cf_redactor_add (redactor, CF_LITERAL (SECRET));
  for (int padding = 0; padding < 200; padding++)
    {
      g_auto (CfValue) text = cf_string_printf ("%*s%s%9000s", padding, "", SECRET, "");
      g_autofree char *preview = cf_value_preview (text, redactor);

      g_assert_null (strchr (preview, 'h'));
      g_assert_cmpuint (strlen (preview), <, 200);
    }
}

static void
test_drop (void)
{
  g_autoptr (CfOutline) root = cf_outline_new (NULL);

  cf_outline_add (root, "x", "$prev",
                  CF_OBJECT ({ CF_LITERAL ("a b"), CF_NUMBER (1) }, { CF_LITERAL ("c"), CF_NULL }));
  g_autoptr (GListModel) top = g_list_model_get_item (G_LIST_MODEL (root), 0);
  g_autoptr (CfOutline) first = g_list_model_get_item (top, 0);
  cf_outline_drop (root);
  g_autoptr (CfOutline) second = g_list_model_get_item (top, 1);

  g_assert_cmpstr (cf_outline_get_row (first)->path, ==, "$prev[\"a b\"]");
  g_assert_null (cf_outline_dup_value (first));
  g_assert_null (cf_outline_get_row (second)->text);
}

static void
test_many_errors (void)
{
  g_autoptr (CfSession) session =
      record ("start Start >each\neach Loop items=$range(30000) body>say done>end\n"
              "say IfCondition condition=«$item % 10 == 3 && $item.a.b» exception>shrug\nshrug Log "
              "message=x\nend Throw message=last");
  g_autoptr (CfLandmarks) found =
      cf_landmarks_find (session, (CfPassFilter){ .text = "2999", .failed = TRUE }, NULL);
  const CfErrorMark *first = found->errors.head->data;
  const CfErrorMark *last = found->errors.tail->data;

  g_assert_cmpuint (found->n_errors, ==, 3001);
  g_assert_cmpuint (found->errors.length, ==, CF_MAX_LANDMARKS);
  g_assert_cmpstr (first->handler_name, ==, "shrug");
  g_assert_cmpuint (first->handled, ==, first->raised + 1);
  g_assert_true (last->escaped && !first->escaped);
  g_assert_cmpuint (found->passes->len, ==, 1);
  g_assert_cmpstr (g_array_index (found->passes, CfPassMark, 0).item, ==, "29993");
}

static gpointer
find_passes (gpointer loan)
{
  g_autoptr (CfSession) copy = cf_loan_open (loan, NULL);
  return cf_landmarks_find (copy, (CfPassFilter){ 0 }, NULL);
}

/* The lender is freed at once, and its secret stays hidden. */
static void
test_loan (void)
{
  g_setenv ("CATCHFLOW_SECRET_LENT", SECRET, TRUE);
  CfSession *session =
      record ("start Start >q\n"
              "q DatabaseQuery database=:memory: sql=«select 9007199254740993 n, '' e» >each\n"
              "each Loop items=«[$prev, $secret.LENT]» body>say\nsay Log message=x");
  g_autoptr (CfLandmarks) wanted = cf_landmarks_find (session, (CfPassFilter){ 0 }, NULL);
  GThread *thread = g_thread_new ("loan", find_passes, cf_session_lend (session));

  cf_session_free (session);
  g_autoptr (CfLandmarks) found = g_thread_join (thread);
  g_assert_cmpuint (found->passes->len, ==, 2);
  g_assert_cmpstr (g_array_index (found->passes, CfPassMark, 0).item, ==,
                   g_array_index (wanted->passes, CfPassMark, 0).item);
  g_assert_cmpstr (g_array_index (found->passes, CfPassMark, 1).item, ==, "\"" CF_REDACTED "\"");
}

static void
keep_result (GObject *source, GAsyncResult *result, gpointer place)
{
  *(GAsyncResult **) place = g_object_ref (result);
}

static CfValue
try_step (const char *sketch, CfSession *session, GCancellable *cancellable, GError **error)
{
  g_autoptr (CfWorkflow) workflow = sketch_load (sketch);
  g_autoptr (GAsyncResult) result = NULL;

  cf_trial_async (workflow, cf_workflow_find (workflow, "x"), NULL, session, CF_PRESENT,
                  cancellable, keep_result, &result);
  if (cancellable)
    g_timeout_add_once (50, (GSourceOnceFunc) g_cancellable_cancel, cancellable);
  while (!result)
    g_main_context_iteration (NULL, TRUE);
  return cf_trial_finish (result, error);
}

static void
test_trial (void)
{
  g_autoptr (CfSession) session = record (
      "$key=«{{ $secret.KEY }}»\nstart Start >each\neach Loop items=«['a', 'b']» body>boom\n"
      "boom Throw message=bang exception>x\nx Log message=old");
  g_autoptr (GError) error = NULL;
  g_auto (CfValue) outcome =
      try_step ("each Loop\nx Log message=«{{ $item }} {{ $index }} {{ $error.message }} {{ "
                "$prev.error.message }} {{ $output.each.item }} {{ $var.key }}»",
                session, NULL, &error);

  g_assert_no_error (error);
  assert_matches (cf_object_get (outcome, "log"), "['b 1 bang bang b [redacted]']");

  g_auto (CfValue) choice =
      try_step ("$n=2\nx IfCondition condition=«$var.n > 1»", NULL, NULL, &error);
  g_assert_no_error (error);
  assert_matches (cf_object_get (choice, "exit"), "'true'");
}

static void
test_trial_deep_value (void)
{
  g_autoptr (CfSession) session =
      record ("$deep=«{{ $range(1500).reduce(a => [a], 0) }}»\nstart Start >x\nx Log message=old");
  g_autoptr (GError) error = NULL;
  g_auto (CfValue) outcome = try_step ("x Log message={{$var.deep.length}}", session, NULL, &error);

  g_assert_no_error (error);
  assert_matches (cf_object_get (outcome, "log"), "['1']");
}

static void
test_trial_refused (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) lack = NULL;
  g_autoptr (GError) cancel = NULL;

  try_step ("x Log message=«{{ $item }}»", NULL, NULL, &lack);
  g_assert_error (lack, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED);
  try_step ("x Delay duration=1h", NULL, cancellable, &cancel);
  g_assert_error (cancel, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_setenv ("CATCHFLOW_SECRET_KEY", SECRET, TRUE);
  g_test_add_func ("/outline/cut-secret", test_cut_secret);
  g_test_add_func ("/outline/drop", test_drop);
  g_test_add_func ("/landmarks/many", test_many_errors);
  g_test_add_func ("/landmarks/loan", test_loan);
  g_test_add_func ("/trial/values", test_trial);
  g_test_add_func ("/trial/deep-value", test_trial_deep_value);
  g_test_add_func ("/trial/refused", test_trial_refused);
  return g_test_run ();
}
