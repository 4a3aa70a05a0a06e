/* The Tests panel. */
#include "app/window/private.h"
#include "model/edit/edits.h"
#include "model/file/file.h"

#define ALL (-1)

typedef struct
{
  CfWindow *window;
  int number; /* of the one test to run, or ALL */
  char *xml;
  char *path;
  CfRegistry registry;
  CfTestReport *report;
} Job;

static const GPtrArray *
get_tests (CfWindow *window)
{
  return cf_editor_get_workflow (window->editor)->tests;
}

void
cf_tests_panel_draw (CfWindow *window)
{
  const CfTestReport *coverage = window->faults.coverage;
  CfDecor *decor =
      coverage && cf_faults_may_colour (window, window->faults.tests) ? cf_decor_new () : NULL;

  for (guint i = 0; decor && i < coverage->untaken->len; i++)
    {
      const CfExitName *exit = coverage->untaken->pdata[i];

      cf_decor_trace (decor, exit->node, exit->exit, CF_COLOR_WARNING);
      cf_decor_set_tag (decor, exit->node, _ ("Untested exit"), CF_COLOR_WARNING);
    }
  cf_canvas_set_decor (window->canvas, "results-tests", decor);
  cf_trace_update (window);
}

static void
list_untaken (CfWindow *window, const GPtrArray *untaken)
{
  for (guint i = 0; i < untaken->len; i++)
    {
      const CfExitName *exit = untaken->pdata[i];
      g_autofree char *name = cf_faults_dup_name (window, exit->node);
      g_autofree char *text = g_strdup_printf (_ ("No test takes its “%s” exit."), exit->exit);

      cf_results_add (window->faults.tests, CF_TONE_WARNING, name, text, exit->node, -1);
    }
}

static void
summarize (CfWindow *window, guint passed, guint failed)
{
  const CfTestReport *coverage = window->faults.coverage;
  guint count = get_tests (window)->len;
  g_autoptr (GString) text = g_string_new (NULL);
  CfTone tone = CF_TONE_PLAIN;

  if (failed > 0)
    g_string_printf (text, _ ("%u of %u failed"), failed, passed + failed);
  else if (passed > 0)
    g_string_printf (text, _ ("%u of %u passed"), passed, count);
  else if (count > 0)
    g_string_printf (text, g_dngettext (GETTEXT_PACKAGE, "%u test", "%u tests", count), count);
  else
    g_string_assign (text, _ ("No tests"));
  if (coverage)
    g_string_append_printf (text, _ (" · %u of %u exits taken"),
                            coverage->exits - coverage->untaken->len, coverage->exits);
  if (passed + failed > 0)
    tone = failed > 0 ? CF_TONE_ERROR : CF_TONE_SUCCESS;
  cf_results_set_summary (window->faults.tests, tone, text->str);
}

static void
show (CfWindow *window)
{
  CfFaults *faults = &window->faults;
  const GPtrArray *tests = get_tests (window);
  guint passed = 0;
  guint failed = 0;

  for (guint i = 0; i < tests->len; i++)
    {
      const char *name = ((const CfTest *) tests->pdata[i])->name;
      GStrv differences = faults->verdicts->pdata[i];
      g_autofree char *text = differences ? g_strjoinv ("\n", differences) : NULL;

      if (!differences)
        cf_results_add (faults->tests, CF_TONE_PLAIN, name, _ ("Not run"), NULL, (int) i);
      else if (*differences)
        cf_results_add (faults->tests, CF_TONE_ERROR, name, text, NULL, (int) i);
      else
        cf_results_add (faults->tests, CF_TONE_SUCCESS, name, _ ("Passed"), NULL, (int) i);
      passed += differences && !*differences;
      failed += differences && *differences;
    }
  if (faults->coverage)
    list_untaken (window, faults->coverage->untaken);
  cf_results_show (faults->tests);
  summarize (window, passed, failed);
  cf_window_enable (window, "run-tests", tests->len > 0);
  cf_tests_panel_draw (window);
}

void
cf_tests_panel_reset (CfWindow *window)
{
  CfFaults *faults = &window->faults;

  cf_results_cancel (faults->tests);
  g_clear_pointer (&faults->coverage, cf_test_report_free);
  g_ptr_array_set_size (faults->verdicts, 0);
  g_ptr_array_set_size (faults->verdicts, (int) get_tests (window)->len);
  show (window);
}

static gboolean
work (gpointer data, GCancellable *cancellable, GError **error)
{
  Job *job = data;
  g_autoptr (CfWorkflow) workflow =
      cf_workflow_parse (job->xml, -1, job->path, job->registry, error);

  if (workflow && job->number != ALL)
    {
      g_ptr_array_set_size (workflow->tests, job->number + 1);
      g_ptr_array_remove_range (workflow->tests, 0, job->number);
    }
  job->report = workflow ? cf_tests_run (workflow, cancellable, error) : NULL;
  return job->report != NULL;
}

static void
done (gpointer data)
{
  Job *job = data;
  CfFaults *faults = &job->window->faults;

  for (guint i = 0; i < job->report->results->len; i++)
    {
      const CfTestResult *result = job->report->results->pdata[i];
      gpointer *verdict = &faults->verdicts->pdata[MAX (job->number, 0) + i];

      g_strfreev (*verdict);
      *verdict = result->differences ? g_strdupv (result->differences) : g_new0 (char *, 1);
    }
  if (job->number == ALL)
    {
      g_clear_pointer (&faults->coverage, cf_test_report_free);
      faults->coverage = g_steal_pointer (&job->report);
    }
  show (job->window);
}

static void
free_job (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->report, cf_test_report_free);
  g_free (job->xml);
  g_free (job->path);
  g_free (job);
}

static void
run (CfWindow *window, int number)
{
  static const CfJobType type = { work, done, free_job };
  const CfWorkflow *workflow = cf_editor_get_workflow (window->editor);

  if (!cf_window_check_problems (window))
    return;

  Job job = { window, number, cf_workflow_print (workflow), g_strdup (workflow->path),
              workflow->registry };
  cf_window_show_panel (window, "tests");
  cf_results_start (window->faults.tests, _ ("Testing…"), &type, g_memdup2 (&job, sizeof job));
}

void
cf_tests_panel_add (CfWindow *window, const CfTest *test)
{
  cf_edit_add_test (window->editor, test);
  run (window, ALL);
}

static void
run_all_activated (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  cf_explore_clear_run (window);
  run (window, ALL);
}

static const CfTest *
get_test (CfWindow *window, GVariant *number)
{
  guint index = g_variant_get_int32 (number);

  return index < get_tests (window)->len ? get_tests (window)->pdata[index] : NULL;
}

static void
run_activated (GSimpleAction *action, GVariant *number, gpointer window)
{
  if (get_test (window, number))
    run (window, g_variant_get_int32 (number));
}

static void
open_activated (GSimpleAction *action, GVariant *number, gpointer data)
{
  CfWindow *window = data;

  if (get_test (window, number) && cf_window_check_problems (window))
    cf_faults_open_test (window, g_variant_get_int32 (number));
}

static void
delete_activated (GSimpleAction *action, GVariant *number, gpointer data)
{
  CfWindow *window = data;

  if (!get_test (window, number))
    return;
  /* Undo is out of reach while another diagram is shown. */
  if (window->exhibit)
    cf_explore_clear_run (window);
  cf_edit_remove_test (window->editor, g_variant_get_int32 (number));
  cf_window_notify (window, _ ("Test deleted. Undo brings it back."));
}

typedef struct
{
  CfWindow *window;
  CfLoan *loan;
  char *name;
  CfTest *test;
  GStrv left_out;
} Draft;

static gboolean
make_draft (gpointer data, GCancellable *cancellable, GError **error)
{
  Draft *draft = data;

  draft->test = cf_test_new_from_loan (draft->loan, draft->name, &draft->left_out, error);
  return draft->test != NULL;
}

static void
show_draft (gpointer data)
{
  Draft *draft = data;

  show (draft->window);
  cf_test_dialog_show (draft->window, g_steal_pointer (&draft->test),
                       (const char *const *) draft->left_out);
}

static void
free_draft (gpointer data)
{
  Draft *draft = data;

  g_clear_pointer (&draft->test, cf_test_free);
  g_strfreev (draft->left_out);
  g_free (draft->name);
  g_free (draft);
}

static void
save_activated (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  static const CfJobType type = { make_draft, show_draft, free_draft };
  CfWindow *window = data;

  if (!window->run.runner || window->run.active)
    {
      cf_window_notify (window, _ ("Run the workflow to its end first, then save that run"));
      return;
    }

  Draft draft = { window, cf_session_lend (cf_runner_get_session (window->run.runner)),
                  g_strdup_printf (_ ("Test %u"), get_tests (window)->len + 1) };
  cf_results_start (window->faults.tests, _ ("Making a test of the run…"), &type,
                    g_memdup2 (&draft, sizeof draft));
}

void
cf_tests_panel_init (CfWindow *window)
{
  static const GActionEntry actions[] = {
    { "save-test", save_activated },          { "run-tests", run_all_activated },
    { "run-test", run_activated, "i" },       { "open-test", open_activated, "i" },
    { "delete-test", delete_activated, "i" },
  };
  static const CfRowCommand commands[] = {
    { "media-playback-start-symbolic", N_ ("Run This Test"), "win.run-test" },
    { "cf-step-into-symbolic", N_ ("Open in the Debugger"), "win.open-test" },
    { "user-trash-symbolic", N_ ("Delete This Test"), "win.delete-test" },
    { NULL },
  };
  CfResults *panel = cf_results_new (_ ("Test Results"), commands);

  window->faults.tests = panel;
  window->faults.verdicts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  cf_results_add_button (panel, _ ("Save Run as Test…"), "win.save-test");
  cf_results_add_button (panel, _ ("Run All"), "win.run-tests");
  cf_results_set_placeholder (
      panel, _ ("Save a run as a test. It can then be repeated with no real task and no wait."));
  cf_faults_add_panel (window, "tests", _ ("Tests"), panel, cf_tests_panel_draw);
}
