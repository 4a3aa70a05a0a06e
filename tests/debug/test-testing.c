/* Marks, and tests: made from runs, edited, saved and run. */
#include "debug/testing/marks.h"
#include "debug/testing/testing.h"
#include "engine/report.h"
#include "model/edit/edits.h"
#include "model/file/file.h"
#include "support/generator.h"
#include "support/run.h"
#include "support/sketch.h"

#define WORKFLOWS 150

static CfSession *
start (const CfWorkflow *workflow, CfHostListener listener, const char *input)
{
  g_auto (CfValue) json = parse_json (input);
  CfSession *session = cf_session_new (cf_recording_new (workflow, (CfProgramOptions){ 0 }, json),
                                       (CfSessionOptions){ listener, .rewinds = TRUE }, NULL);

  cf_host_skip_waits (cf_session_get_host (session));
  return session;
}

static guint attempts;

static gboolean
count_attempts (const CfRequest *request, CfOutcome *outcome, gpointer marks)
{
  attempts++;
  return cf_marks_substitute (request, outcome, marks);
}

static void
test_marks_retry (void)
{
  static const struct
  {
    const char *settings, *type, *code;
    guint attempts;
  } cases[] = {
    { "method=POST", NULL, "HTTP_REQUEST_FAILED", 3 },
    { "method=GET", "TimeoutException", "TIMEOUT", 3 },
    { "method=POST", "TimeoutException", "TIMEOUT", 1 },
    { "method=GET", "UnauthorizedException", "HTTP_REQUEST_FAILED", 1 },
    { "method=GET", "InterruptedException", "INTERRUPTED", 1 },
    { "retry.on=INTERRUPTED", "InterruptedException", "INTERRUPTED", 3 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *sketch =
          g_strconcat ("start Start >a\na HttpRequest url=http://127.0.0.1:1 retry.attempts=3 ",
                       cases[i].settings, NULL);
      g_autoptr (CfWorkflow) workflow = sketch_load (sketch);
      g_autoptr (CfMarks) marks = cf_marks_new ();
      g_autoptr (CfSession) session =
          start (workflow, (CfHostListener){ .data = marks, .substitute = count_attempts }, NULL);

      attempts = 0;
      cf_marks_set_failure (marks, "a", cases[i].type);
      cf_session_drive (session, NULL);
      g_auto (CfValue) errors = cf_run_list_errors (cf_session_get_run (session));
      g_assert_true (cf_string_is (cf_object_get (errors.items[0], "errorCode"), cases[i].code));
      g_assert_cmpuint (attempts, ==, cases[i].attempts);
    }
}

/* Fails the second visit, and otherwise answers with the visit and the first setting. */
static gboolean
echo (const CfRequest *request, CfOutcome *outcome, gpointer data)
{
  if (request->visit == 2)
    *outcome = (CfOutcome){ CF_OUTCOME_FAILED,
                            parse_json ("{\"type\": \"IOException\", \"message\": \"a < b\"}") };
  else
    *outcome = (CfOutcome){ .value = cf_value_ref (request->settings.items[0]) };
  return TRUE;
}

/* The workflow with the session's test in it, saved and opened again. */
static CfWorkflow *
save_test (CfSession *session, GStrv *left_out)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CfTest) test = cf_test_new_from_session (session, "fresh", left_out, &error);
  g_assert_no_error (error);

  const CfRecording *recording = cf_session_get_recording (session);
  g_autoptr (CfEditor) editor = cf_editor_new (cf_recording_load_workflow (recording, NULL));
  cf_edit_add_test (editor, test);
  g_autofree char *xml = cf_workflow_print (cf_editor_get_workflow (editor));
  return cf_workflow_parse (xml, -1, NULL, recording->registry, NULL);
}

static void
assert_passes (const CfWorkflow *workflow)
{
  g_autoptr (CfTestReport) report = cf_tests_run (workflow, NULL, NULL);
  const CfTestResult *result = report->results->pdata[0];

  g_assert_cmpstr (result->differences[0], ==, NULL);
}

static void
test_from_session (void)
{
  g_setenv ("CATCHFLOW_SECRET_KEY", "hunter2hunter2", TRUE);
  g_autoptr (CfWorkflow) workflow =
      sketch_load ("start Start >each\n"
                   "each Loop items=$range($json.n) body>a done>set\n"
                   "a ImportText path=«x{{ $secret.KEY }}» exception>note\n"
                   "note VariableAssignment set[why]=«{{ $error.message }}»\n"
                   "set VariableAssignment set[id]=«{{ $ctx.executionId }}»");
  g_autoptr (CfSession) session =
      start (workflow, (CfHostListener){ .substitute = echo }, "{\"n\":5}");
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) left_out = NULL;

  g_assert_null (cf_test_new_from_session (session, "early", NULL, &error));
  g_assert_nonnull (strstr (error->message, "has ended"));
  cf_session_drive (session, NULL);
  g_unsetenv ("CATCHFLOW_SECRET_KEY");

  g_autoptr (CfWorkflow) saved = save_test (session, &left_out);
  g_autofree char *xml = cf_workflow_print (saved);
  g_assert_null (strstr (xml, "hunter2"));
  g_assert_nonnull (strstr (xml, "    <output node=\"a\">\"x[redacted]\"</output>\n"
                                 "    <failure node=\"a\" type=\"IOException\">"
                                 "{\"message\":\"a &lt; b\"}</failure>\n"
                                 "    <output node=\"a\">\"x[redacted]\"</output>\n"
                                 "    <status>succeeded</status>\n"
                                 "    <path>start each a a note a a a set</path>\n"
                                 "    <expect variable=\"why\">\"a &lt; b\"</expect>\n"
                                 "  </test>"));
  g_assert_cmpuint (g_strv_length (left_out), ==, 1);
  assert_passes (saved);

  g_autoptr (CfSession) opened = cf_session_open (
      cf_test_record (saved->tests->pdata[0], saved, NULL), (CfSessionOptions){ 0 }, NULL);
  g_assert_cmpuint (cf_run_count_steps (cf_session_get_run (opened)), ==, 9);
}

static gboolean
is_at_third_moment (CfRun *run, gpointer data)
{
  return cf_run_get_moment (run) == 3;
}

static void
test_from_cancelled_session (void)
{
  g_autoptr (CfWorkflow) workflow =
      sketch_load ("start Start >t\nt TryBlock >a catch>c\na ImportText path=a >b\n"
                   "b ImportText path=b\nc CatchBlock finally>f\nf FinallyBlock");
  g_autoptr (CfSession) session = start (workflow, (CfHostListener){ .substitute = echo }, NULL);
  g_auto (GStrv) left_out = NULL;

  cf_session_drive (session, &(CfObserver){ is_at_third_moment });
  cf_session_deliver (session, (CfEvent){ CF_EVENT_CANCEL }, NULL);
  cf_session_drive (session, NULL);

  g_autoptr (CfWorkflow) saved = save_test (session, &left_out);
  g_assert_cmpstr (left_out[0], ==, NULL);
  g_assert_cmpstr (get_test_item (saved->tests->pdata[0], CF_TEST_STATUS)->text, ==, "cancelled");
  assert_passes (saved);
}

static void
test_generated (void)
{
  guint whole = 0;

  for (guint32 seed = 0; seed < WORKFLOWS; seed++)
    {
      g_autofree char *sketch = generate_sketch (seed);
      g_autoptr (CfWorkflow) workflow = sketch_load (sketch);
      g_autoptr (CfSession) session =
          start (workflow, (CfHostListener){ .substitute = echo }, NULL);
      g_auto (GStrv) left_out = NULL;

      cf_session_drive (session, NULL);
      g_autoptr (CfWorkflow) saved = save_test (session, &left_out);
      assert_passes (saved);
      whole += left_out[0] == NULL;
    }
  /* The rest keep an error's time in a variable, or race a timer. */
  g_assert_cmpuint (whole, >, WORKFLOWS * 9 / 10);
}

static void
test_edits (void)
{
  g_autoptr (CfEditor) editor =
      cf_editor_new (sketch_load ("start Start >a\na ImportText path=a >ab\nab ImportText path=b"));
  const CfWorkflow *workflow = cf_editor_get_workflow (editor);
  g_autoptr (CfTest) test = cf_test_new ("one", NULL);

  cf_test_add (test, CF_TEST_OUTPUT, "a", "1");
  cf_test_add (test, CF_TEST_PATH, NULL, "start a\n ab");
  cf_edit_add_test (editor, test);
  g_assert_true (cf_edit_set_id (editor, "a", "read", NULL));
  g_assert_cmpstr (get_test_item (workflow->tests->pdata[0], CF_TEST_PATH)->text, ==,
                   "start read\n ab");
  assert_passes (workflow);

  cf_edit_delete (editor, CF_NAMES ("read"));
  g_assert_cmpuint (cf_problems_count (cf_editor_get_problems (editor), CF_SEVERITY_ERROR), ==, 0);
  g_autoptr (CfTestReport) report = cf_tests_run (workflow, NULL, NULL);
  g_assert_cmpuint (report->failed, ==, 1);

  cf_edit_remove_test (editor, 0);
  g_assert_cmpuint (workflow->tests->len, ==, 0);
  for (guint i = 0; i < 3; i++)
    cf_editor_undo (editor);
  g_assert_cmpstr (get_test_item (workflow->tests->pdata[0], CF_TEST_OUTPUT)->name, ==, "a");
  cf_editor_undo (editor);
  g_assert_cmpuint (workflow->tests->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/marks/retry", test_marks_retry);
  g_test_add_func ("/tests/from-session", test_from_session);
  g_test_add_func ("/tests/from-cancelled-session", test_from_cancelled_session);
  g_test_add_func ("/tests/generated", test_generated);
  g_test_add_func ("/tests/edits", test_edits);
  return g_test_run ();
}
