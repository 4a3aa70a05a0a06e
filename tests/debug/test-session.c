/* Stepping, going back, amending and reviving, on the real host with tasks that do no work. */
#include "debug/history/amendment.h"
#include "debug/stepper.h"
#include "engine/report.h"
#include "engine/step.h"
#include "model/file/file.h"
#include "support/generator.h"
#include "support/run.h"
#include "support/sketch.h"
#include "value/json.h"

#define WORKFLOWS 150

static guint tasks_done;

static gboolean
substitute (const CfRequest *request, CfOutcome *outcome, gpointer data)
{
  tasks_done++;
  if (request->op->type->role == CF_ROLE_TRY
      || !cf_string_is (request->settings.items[0], "hopeless"))
    *outcome = (CfOutcome){ .value = CF_NUMBER (request->visit) };
  else
    *outcome = (CfOutcome){ CF_OUTCOME_FAILED,
                            CF_OBJECT ({ CF_LITERAL ("type"), CF_LITERAL ("IOException") },
                                       { CF_LITERAL ("message"), CF_LITERAL ("no") }) };
  return TRUE;
}

static const CfSessionOptions options = { { .substitute = substitute },
                                          .trace = TRUE,
                                          .rewinds = TRUE };

static CfSession *
start_in_real_time (const char *sketch)
{
  g_autoptr (CfWorkflow) workflow = sketch_load (sketch);
  g_autoptr (GError) error = NULL;
  CfSession *session = cf_session_new (
      cf_recording_new (workflow, (CfProgramOptions){ 0 }, CF_UNDEFINED), options, &error);

  g_assert_no_error (error);
  return session;
}

static CfSession *
start (const char *sketch)
{
  CfSession *session = start_in_real_time (sketch);

  cf_host_skip_waits (cf_session_get_host (session));
  return session;
}

/* As if it had been stored as it stands, and its process had died. */
static CfSession *
reopen (CfSession *session)
{
  CfRecording *copy = cf_recording_copy (cf_session_get_recording (session));
  g_autoptr (GError) error = NULL;
  CfSession *opened = cf_session_open (copy, options, &error);
  g_assert_no_error (error);
  cf_host_skip_waits (cf_session_get_host (opened));
  return opened;
}

static char *
describe (CfRun *run)
{
  CfStep *step = cf_run_get_current (run);
  CfPosition position = cf_step_get_position (step);
  g_auto (CfValue) seen =
      CF_OBJECT ({ CF_LITERAL ("node"), cf_value_ref (position.op->id) },
                 { CF_LITERAL ("raised"), cf_value_ref (position.error) },
                 { CF_LITERAL ("scopes"), cf_step_list_scopes (step) },
                 { CF_LITERAL ("errors"), cf_run_list_errors (run) },
                 { CF_LITERAL ("variables"), cf_step_read_root (step, CF_ROOT_VAR) },
                 { CF_LITERAL ("outputs"), cf_step_read_root (step, CF_ROOT_OUTPUT) },
                 { CF_LITERAL ("prev"), cf_step_read_root (step, CF_ROOT_PREV) },
                 { CF_LITERAL ("visit"), cf_run_inspect (run, position.op) });

  return cf_json_print (seen, 0);
}

/* Without what differs from run to run. */
static char *
print_report (CfRun *run)
{
  g_autoptr (GRegex) varying = g_regex_new ("exec_\\w+|\\d{4}-[\\d:.T-]+Z", 0, 0, NULL);
  g_auto (CfValue) report = cf_run_report (run);
  g_autofree char *text = cf_json_print (report, 0);

  return g_regex_replace_literal (varying, text, -1, 0, "", 0, NULL);
}

static char *
generate_steady_sketch (guint32 seed)
{
  g_autofree char *jittery = generate_sketch (seed);
  GString *sketch = g_string_new (jittery);

  g_string_replace (sketch, "retry.delay", "retry.jitter=0 retry.delay", 0);
  return g_string_free (sketch, FALSE);
}

static void
test_there_and_back (void)
{
  guint64 moments = 0;

  for (guint32 seed = 1; seed <= WORKFLOWS; seed++)
    {
      g_autofree char *sketch = generate_steady_sketch (seed);
      g_autoptr (CfSession) plain = start (sketch);
      g_autoptr (CfSession) stepped = start (sketch);
      g_autoptr (CfStepper) stepper = cf_stepper_new ();
      g_autoptr (GPtrArray) seen = g_ptr_array_new_with_free_func (g_free);

      cf_session_drive (plain, NULL);
      cf_stepper_aim (stepper, cf_session_get_run (stepped), CF_STRIDE_INTO, NULL);
      while (cf_session_drive (stepped, cf_stepper_get_observer (stepper)) == CF_RUN_PAUSED)
        g_ptr_array_add (seen, describe (cf_session_get_run (stepped)));

      g_autoptr (CfSession) opened = reopen (stepped);
      g_autofree char *wanted = print_report (cf_session_get_run (plain));
      g_autofree char *got = print_report (cf_session_get_run (stepped));
      g_autofree char *replayed = print_report (cf_session_get_run (opened));
      g_assert_cmpstr (got, ==, wanted);
      g_assert_cmpstr (replayed, ==, wanted);

      guint before = tasks_done;
      g_assert_cmpuint (seen->len, ==, cf_run_get_moment (cf_session_get_run (stepped)));
      for (guint moment = seen->len; moment-- > 0; moments++)
        {
          g_autofree char *back = describe (cf_session_seek (stepped, moment));
          g_assert_cmpstr (back, ==, seen->pdata[moment]);
        }
      g_assert_cmpuint (tasks_done, ==, before);
    }
  g_assert_cmpuint (moments, >, (guint64) WORKFLOWS * 5);
}

static char *
stride (CfSession *session, CfStepper *stepper, CfStride how, const char *id)
{
  CfRun *run = cf_session_get_run (session);

  cf_stepper_aim (stepper, run, how, id);
  if (cf_session_drive (session, cf_stepper_get_observer (stepper)) == CF_RUN_FINISHED)
    return g_strdup ("end");
  return cf_value_dup_text (cf_step_get_position (cf_run_get_current (run)).op->id);
}

static void
assert_stride (CfSession *session, CfStepper *stepper, CfStride how, const char *wanted)
{
  g_autofree char *id = stride (session, stepper, how, wanted);
  g_assert_cmpstr (id, ==, wanted);
}

static void
assert_watch (CfRun *run, const char *expression, const char *wanted)
{
  g_autoptr (CfTemplate) template = cf_template_parse (expression, CF_TEMPLATE_EXPRESSION, NULL);
  g_auto (CfValue) value = CF_UNDEFINED;

  g_assert_true (cf_step_watch (cf_run_get_current (run), template, &value, NULL));
  assert_matches (value, wanted);
}

static void
assert_report (CfSession *session, const char *wanted)
{
  g_auto (CfValue) report = report_briefly (cf_session_get_run (session));
  assert_matches (report, wanted);
}

#define NESTED                                                                                       \
  "$n=0\nstart Start >l\nl Loop items=$range(6) body>t done>z\nt TryBlock >a catch>c after>b\na "    \
  "ImportText path=ok\n"                                                                             \
  "c CatchBlock finally>f\nf FinallyBlock\nb VariableAssignment set[n]=«{{ $var.n + 1 }}»\nz Log " \
  "message=done"

static void
test_strides (void)
{
  g_autoptr (CfSession) session = start (NESTED);
  g_autoptr (CfStepper) stepper = cf_stepper_new ();

  assert_stride (session, stepper, CF_STRIDE_TO_NODE, "l");
  assert_stride (session, stepper, CF_STRIDE_INTO, "t");
  assert_stride (session, stepper, CF_STRIDE_OVER, "b");
  assert_stride (session, stepper, CF_STRIDE_OVER, "t");
  assert_stride (session, stepper, CF_STRIDE_INTO, "a");

  g_auto (CfValue) scopes = cf_step_list_scopes (cf_run_get_current (cf_session_get_run (session)));
  assert_matches (scopes, "[{'kind': 'try', 'pendingFinally': {'nodeId': 'f'}}, {'kind': 'pass', "
                          "'index': 1}, {'kind': 'start'}]");
  assert_stride (session, stepper, CF_STRIDE_OUT, "b");
  assert_stride (session, stepper, CF_STRIDE_OUT, "z");
  assert_stride (session, stepper, CF_STRIDE_CONTINUE, "end");
}

static void
test_breakpoints (void)
{
  g_autoptr (CfSession) session = start (NESTED);
  g_autoptr (CfStepper) stepper = cf_stepper_new ();
  CfRun *run = cf_session_get_run (session);

  cf_stepper_set_breakpoint (stepper, NULL, "b", &(CfBreakpoint){ (char *) "$item % 2 == 1", 2 });
  assert_stride (session, stepper, CF_STRIDE_CONTINUE, "b");
  assert_watch (run, "[$item, $output.a, $var.unknown]", "[3, 4, null]");

  CfValue change = CF_OBJECT ({ CF_LITERAL ("name"), CF_LITERAL ("n") },
                              { CF_LITERAL ("value"), CF_NUMBER (100) });
  g_assert_true (cf_session_deliver (
      session, (CfEvent){ CF_EVENT_SET_VARIABLE, .outcome.value = change }, NULL));
  cf_stepper_set_breakpoint (stepper, NULL, "b", NULL);
  cf_stepper_set_breakpoint (stepper, NULL, "z", &(CfBreakpoint){ (char *) "$json.a.b" });
  assert_stride (session, stepper, CF_STRIDE_CONTINUE, "z");
  g_assert_cmpint (cf_stepper_get_reason (stepper), ==, CF_PAUSE_BAD_CONDITION);
  assert_watch (run, "$var.n", "103");
  assert_watch (cf_session_seek (session, cf_run_get_moment (run) - 1), "$var.n", "102");
}

static void
test_pause_counts_against_no_timeout (void)
{
  g_autoptr (CfSession) session = start_in_real_time (
      "@timeout=1s\nstart Start >a\na ImportText path=ok >b\nb ImportText path=ok");
  g_autoptr (CfStepper) stepper = cf_stepper_new ();

  assert_stride (session, stepper, CF_STRIDE_TO_NODE, "a");
  g_usleep (G_USEC_PER_SEC * 11 / 10);
  assert_stride (session, stepper, CF_STRIDE_CONTINUE, "end");
  assert_report (session, "{'status': 'succeeded'}");
}

#define FAILING(path)                                                                              \
  "start Start >t\nt TryBlock >a catch>c after>b\na ImportText path=hopeless\nc CatchBlock\n"      \
  "b ImportText path=" path                                                                        \
  " >d\nd ImportText path=hopeless >z\nz StopWorkflow result=«{{ [$output.b, $prev] }}»"

static CfEvent
amendment (const char *sketch)
{
  g_autoptr (CfWorkflow) workflow = sketch_load (sketch);
  g_autofree char *xml = cf_workflow_print (workflow);

  return (CfEvent){ CF_EVENT_AMEND, .outcome.value = cf_string_new (xml, -1) };
}

static void
test_mending (void)
{
  g_autoptr (CfSession) session = start (FAILING ("hopeless"));
  g_autoptr (CfStepper) stepper = cf_stepper_new ();

  cf_stepper_set_error_mode (stepper, CF_ERRORS_PAUSE_IF_UNHANDLED);
  assert_stride (session, stepper, CF_STRIDE_CONTINUE, "b");
  g_assert_false (cf_session_deliver (session, amendment ("start Start"), NULL));
  g_assert_true (
      cf_session_deliver (session, amendment (FAILING ("«{{ $var.fresh ?? 'ok' }}»")), NULL));
  g_assert_true (cf_session_deliver (session, (CfEvent){ CF_EVENT_TRY_AGAIN }, NULL));
  assert_stride (session, stepper, CF_STRIDE_CONTINUE, "d");
  g_assert_true (cf_session_deliver (
      session, (CfEvent){ CF_EVENT_SUPPLY, .outcome.value = CF_LITERAL ("by hand") }, NULL));
  assert_stride (session, stepper, CF_STRIDE_CONTINUE, "end");

  g_autoptr (CfSession) opened = reopen (session);
  assert_report (opened, "{'result': [1, 'by hand'], 'path': 'start t a c b d z', 'handled': {'a': "
                         "1, 'b': 1, 'd': 1}}");
}

static void
test_continuing_a_failed_run (void)
{
  g_autoptr (CfSession) failed =
      start ("start Start >a\na ImportText path=ok >b\nb ImportText path=hopeless");
  cf_session_drive (failed, NULL);
  g_autoptr (CfSession) again = reopen (failed);
  g_auto (CfValue) first = cf_run_report (cf_session_get_run (failed));

  tasks_done = 0;
  g_assert_true (
      cf_session_revive (again, cf_run_get_moment (cf_session_get_run (failed)) - 1, TRUE, NULL));
  g_assert_true (cf_session_deliver (
      again, amendment ("start Start >a\na ImportText path=ok >b\nb ImportText path=ok"), NULL));
  g_assert_true (cf_session_deliver (again, (CfEvent){ CF_EVENT_TRY_AGAIN }, NULL));
  cf_session_drive (again, NULL);

  g_autoptr (CfSession) opened = reopen (again);
  g_auto (CfValue) second = cf_run_report (cf_session_get_run (opened));
  assert_matches (second, "{'status': 'succeeded', 'steps': 3}");
  g_assert_cmpuint (tasks_done, ==, 1);
  g_assert_false (
      cf_value_equal (cf_object_get (first, "executionId"), cf_object_get (second, "executionId")));
}

static void
test_fitting_renamed_nodes (void)
{
  static const struct
  {
    const char *sketch;
    gboolean fits;
  } cases[] = {
    { "go Start >z\nz ImportText path=ok >y\ny ImportText path={{$output.z}}", TRUE },
    { "start Start >b\nb ImportText path=ok >a\na ImportText path=ok", FALSE },
    { "start Start >a\na ImportText path=ok >y\ny Log message=other", FALSE },
    { "start Start >a\na ImportText path=ok >y\ny ImportText path=ok >b\nb ImportText path=ok",
      FALSE },
    { "a ImportText path=ok", FALSE },
  };
  g_autoptr (CfSession) failed =
      start ("start Start >a\na ImportText path=ok >b\nb ImportText path=hopeless");

  cf_session_drive (failed, NULL);
  guint64 moment = cf_run_get_moment (cf_session_get_run (failed)) - 1;
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (CfWorkflow) mended = sketch_load (cases[i].sketch);
      g_autofree char *xml = cf_amendment_fit (failed, moment, mended, NULL);

      g_assert_cmpint (xml != NULL, ==, cases[i].fits);
      g_assert_true (xml == NULL || strstr (xml, "{{$output.a}}") != NULL);
    }
}

static void
die_at_second_task (CfSession *session, gboolean durably, gpointer survivor)
{
  if (durably && tasks_done == 1 && *(CfSession **) survivor == NULL)
    *(CfSession **) survivor = reopen (session);
}

static void
assert_revival (const char *sketch, gboolean repeat, const char *wanted)
{
  g_autoptr (CfSession) session = start (sketch);
  g_autoptr (CfSession) survivor = NULL;

  tasks_done = 0;
  cf_session_set_store (session, die_at_second_task, &survivor);
  cf_session_drive (session, NULL);
  g_assert_cmpint (cf_run_get_status (cf_session_get_run (survivor)), ==, CF_STATUS_RUNNING);
  g_assert_true (cf_session_revive (survivor, CF_PRESENT, repeat, NULL));
  cf_session_drive (survivor, NULL);

  g_autoptr (CfSession) opened = reopen (survivor);
  assert_report (survivor, wanted);
  assert_report (opened, wanted);
}

#define GUARDED(try, task)                                                                         \
  "@timeout=1h\nstart Start >t\nt TryBlock " try " >a catch>c\na " task " >b\nb " task             \
  " retry.attempts=2\n"                                                                            \
  "c CatchBlock behavior=rethrow finally>f\nf FinallyBlock"

static void
test_reviving (void)
{
  assert_revival (
      GUARDED ("", "ImportText path=ok"), FALSE,
      "{'path': 'start t a b c f', 'errors': [{'type': 'InterruptedException', 'nodeId': 'b'}]}");
  assert_revival (GUARDED ("", "ImportText path=ok"), TRUE,
                  "{'path': 'start t a b f', 'status': 'succeeded'}");
  assert_revival (GUARDED ("transaction=true", "DatabaseQuery database=a.db sql=«select 1»"), TRUE,
                  "{'path': 'start t a b c f', 'errors': [{'type': 'InterruptedException', "
                  "'message': '/rolled back/'}]}");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/session/strides", test_strides);
  g_test_add_func ("/session/breakpoints", test_breakpoints);
  g_test_add_func ("/session/pause-counts-against-no-timeout",
                   test_pause_counts_against_no_timeout);
  g_test_add_func ("/session/mending", test_mending);
  g_test_add_func ("/session/continuing-a-failed-run", test_continuing_a_failed_run);
  g_test_add_func ("/session/fitting-renamed-nodes", test_fitting_renamed_nodes);
  g_test_add_func ("/session/there-and-back", test_there_and_back);
  g_test_add_func ("/session/reviving", test_reviving);
  return g_test_run ();
}
