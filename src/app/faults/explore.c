/* The Failures panel: what comes of each task's failure, as a list and as colours. */
#include "app/errand.h"
#include "app/secrets/keeper.h"
#include "app/window/private.h"

typedef struct
{
  CfWindow *window;
  CfExploration *exploration;
} Job;

typedef enum
{
  UNREACHED,
  SURVIVED,
  CAUGHT,
  UNHANDLED,
  ENDLESS,
} Fate;

static const struct
{
  const char *tag;
  CfColor color;
  CfTone tone;
} fates[] = {
  [UNREACHED] = { N_ ("Not reached"), CF_COLOR_DIM_TEXT, CF_TONE_PLAIN },
  [SURVIVED] = { N_ ("Handled"), CF_COLOR_SUCCESS, CF_TONE_SUCCESS },
  [CAUGHT] = { N_ ("Caught, run fails"), CF_COLOR_WARNING, CF_TONE_WARNING },
  [UNHANDLED] = { N_ ("Unhandled"), CF_COLOR_ERROR, CF_TONE_ERROR },
  [ENDLESS] = { N_ ("Never ends"), CF_COLOR_ERROR, CF_TONE_ERROR },
};

static const char *const endings[] = {
  [CF_STATUS_RUNNING] = N_ ("The run never ends."),
  [CF_STATUS_SUCCEEDED] = N_ ("The run succeeds."),
  [CF_STATUS_FAILED] = N_ ("The run fails."),
  [CF_STATUS_CANCELLED] = N_ ("The run is cancelled."),
  [CF_STATUS_TIMED_OUT] = N_ ("The run times out."),
};

static Fate
get_fate (const CfExplored *result)
{
  if (!result->reached)
    return UNREACHED;
  if (result->status == CF_STATUS_RUNNING)
    return ENDLESS;
  if (result->status == CF_STATUS_SUCCEEDED)
    return SURVIVED;
  return result->handled_by ? CAUGHT : UNHANDLED;
}

void
cf_explore_draw (CfWindow *window)
{
  CfFaults *faults = &window->faults;
  const GPtrArray *results =
      faults->exploration && !faults->outdated && cf_faults_may_colour (window, faults->failures)
          ? cf_exploration_get_results (faults->exploration)
          : NULL;
  CfDecor *decor = results ? cf_decor_new () : NULL;

  for (guint i = 0; results && i < results->len; i++)
    {
      const CfExplored *result = results->pdata[i];
      Fate fate = get_fate (result);

      cf_decor_set_tag (decor, result->node, _ (fates[fate].tag), fates[fate].color);
      if (fate != UNREACHED)
        cf_decor_set_tint (decor, result->node, fates[fate].color);
    }
  cf_canvas_set_decor (window->canvas, "results-failures", decor);
}

static char *
quote_names (CfWindow *window, char *const *ids)
{
  GString *text = g_string_new (NULL);

  for (; *ids && text->len < CF_PARAGRAPH_LENGTH; ids++)
    {
      g_autofree char *name = cf_faults_dup_name (window, *ids);
      g_string_append (text, text->len > 0 ? ", " : "");
      g_string_append_printf (text, _ ("“%s”"), name);
    }
  return g_string_free (text, text->len == 0);
}

static char *
describe (CfWindow *window, const CfExplored *result)
{
  if (!result->reached)
    return g_strdup (_ ("Not reached. Give the tasks before it outputs that lead here."));

  GString *text = g_string_new (_ (endings[result->status]));
  g_autofree char *handler = quote_names (window, (char *[]){ result->handled_by, NULL });
  g_autofree char *finallys = quote_names (window, result->finallys);
  g_autofree char *leads = quote_names (window, result->leads);

  if (handler)
    g_string_append_printf (text, _ (" %s gets the error."), handler);
  else
    g_string_append (text, _ (" Nothing handles the error."));
  if (finallys)
    g_string_append_printf (text, _ (" Clean-up: %s."), finallys);
  if (leads)
    g_string_append_printf (text, _ (" Reached by also failing %s."), leads);
  return g_string_free (text, FALSE);
}

static void
summarize (CfResults *panel, guint count, const guint *tally)
{
  guint fatal = count - tally[SURVIVED] - tally[UNREACHED];
  g_autoptr (GString) text = g_string_new (NULL);
  CfTone tone = fatal + tally[UNREACHED] > 0 ? CF_TONE_WARNING : CF_TONE_SUCCESS;

  g_string_printf (text,
                   g_dngettext (GETTEXT_PACKAGE, "The run survives %u of %u failure",
                                "The run survives %u of %u failures", count - tally[UNREACHED]),
                   tally[SURVIVED], count - tally[UNREACHED]);
  if (tally[UNREACHED] > 0)
    g_string_append_printf (text, _ (" · %u not reached"), tally[UNREACHED]);
  if (count == 0)
    cf_results_set_summary (panel, CF_TONE_PLAIN, _ ("The workflow has no tasks"));
  else
    cf_results_set_summary (panel, tally[UNHANDLED] + tally[ENDLESS] > 0 ? CF_TONE_ERROR : tone,
                            text->str);
}

static gboolean
work (gpointer job, GCancellable *cancellable, GError **error)
{
  return cf_exploration_run (((Job *) job)->exploration, cancellable, error);
}

static void
done (gpointer data)
{
  Job *job = data;
  CfFaults *faults = &job->window->faults;
  const GPtrArray *results = cf_exploration_get_results (job->exploration);
  guint tally[G_N_ELEMENTS (fates)] = { 0 };

  for (guint i = 0; i < results->len; i++)
    {
      const CfExplored *result = results->pdata[i];
      g_autofree char *name = cf_faults_dup_name (job->window, result->node);
      g_autofree char *text = describe (job->window, result);

      tally[get_fate (result)]++;
      cf_results_add (faults->failures, fates[get_fate (result)].tone, name, text, result->node,
                      result->reached ? (int) i : -1);
    }
  g_clear_pointer (&faults->exploration, cf_exploration_unref);
  faults->exploration = g_steal_pointer (&job->exploration);
  faults->outdated = FALSE;
  cf_results_show (faults->failures);
  cf_results_set_outdated (faults->failures, FALSE);
  summarize (faults->failures, results->len, tally);
  cf_explore_draw (job->window);
}

static void
free_job (gpointer job)
{
  g_clear_pointer (&((Job *) job)->exploration, cf_exploration_unref);
  g_free (job);
}

void
cf_explore_outdate (CfWindow *window)
{
  CfFaults *faults = &window->faults;
  gboolean awaited = faults->awaited;

  faults->awaited = FALSE;
  if (!cf_results_cancel (faults->failures) && !awaited && !faults->exploration)
    return;
  faults->outdated = TRUE;
  cf_results_set_outdated (faults->failures, TRUE);
  cf_results_set_summary (faults->failures, CF_TONE_PLAIN, _ ("Out of date: explore again"));
  cf_explore_draw (window);
}

static void
explore (CfWindow *window)
{
  static const CfJobType type = { work, done, free_job };
  const CfWorkflow *workflow = cf_editor_get_workflow (window->editor);
  CfExplorationOptions options = {
    .input = cf_text_is_blank (workflow->input) ? NULL : workflow->input,
    .environment = cf_secret_keeper_get_environment (cf_secret_keeper_get (window->editor)),
    .mocks = window->faults.marks,
    .recorded = window->faults.last_run,
  };
  Job job = { window, cf_exploration_new (workflow, options) };

  if (window->faults.last_run_fault)
    cf_window_notify (window, window->faults.last_run_fault);
  cf_results_start (window->faults.failures, _ ("Failing each task in turn…"), &type,
                    g_memdup2 (&job, sizeof job));
}

typedef struct
{
  CfRunner *runner; /* kept, as freeing it would wait for the loan */
  CfLoan *loan;
  CfTest *test;
} Recall;

static gboolean
recall (gpointer data, GError **error)
{
  Recall *job = data;

  job->test = cf_test_new_from_loan (job->loan, NULL, NULL, error);
  return job->test != NULL;
}

static void
on_recalled (gpointer data, gpointer job, const GError *error)
{
  CfWindow *window = data;
  gboolean awaited = window->faults.awaited;

  window->faults.last_run = g_steal_pointer (&((Recall *) job)->test);
  if (error)
    window->faults.last_run_fault =
        g_strdup_printf (_ ("The last run’s outputs are not used. %s"), error->message);
  window->faults.recalling = window->faults.awaited = FALSE;
  if (awaited)
    explore (window);
}

static void
free_recall (gpointer data)
{
  Recall *job = data;

  g_clear_pointer (&job->test, cf_test_free);
  g_object_unref (job->runner);
  g_free (job);
}

void
cf_explore_forget_run (CfWindow *window)
{
  g_clear_pointer (&window->faults.last_run, cf_test_free);
  g_clear_pointer (&window->faults.last_run_fault, g_free);
}

void
cf_explore_clear_run (CfWindow *window)
{
  static const CfErrandType type = { recall, on_recalled, free_recall };
  CfRunner *runner = window->run.runner;

  if (!runner || window->run.active)
    return;
  if (!window->run.origin)
    {
      Recall job = { g_object_ref (runner), cf_session_lend (cf_runner_get_session (runner)) };

      cf_explore_forget_run (window);
      window->faults.recalling = TRUE;
      cf_errand_start (&type, window, g_memdup2 (&job, sizeof job));
    }
  cf_window_show_runner (window, NULL, NULL);
}

static void
explore_activated (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CfWindow *window = data;

  if (!cf_window_check_problems (window))
    return;
  cf_explore_clear_run (window);
  cf_window_show_panel (window, "failures");
  window->faults.awaited = window->faults.recalling;
  if (!window->faults.awaited)
    {
      explore (window);
      return;
    }
  cf_results_cancel (window->faults.failures);
  cf_results_set_summary (window->faults.failures, CF_TONE_PLAIN, _ ("Looking through the run…"));
}

static void
open_activated (GSimpleAction *action, GVariant *number, gpointer data)
{
  CfWindow *window = data;
  const CfExploration *exploration = window->faults.exploration;
  guint index = g_variant_get_int32 (number);

  if (exploration && index < cf_exploration_get_results (exploration)->len)
    cf_faults_open_failure (window, cf_exploration_get_results (exploration)->pdata[index]);
}

void
cf_explore_init (CfWindow *window)
{
  static const GActionEntry actions[] = {
    { "explore", explore_activated },
    { "open-failure", open_activated, "i" },
  };
  static const CfRowCommand commands[] = {
    { "cf-step-into-symbolic", N_ ("Open in the Debugger"), "win.open-failure" },
    { NULL },
  };
  CfResults *panel = cf_results_new (_ ("Explored Failures"), commands);

  window->faults.failures = panel;
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  g_signal_connect (window, "run-made", G_CALLBACK (cf_explore_forget_run), NULL);
  cf_results_add_button (panel, _ ("Explore Failures"), "win.explore");
  cf_results_set_summary (panel, CF_TONE_PLAIN, _ ("Not explored yet"));
  cf_results_set_placeholder (panel, _ ("See what comes of each task’s failure. The other tasks "
                                        "answer from your marks, the last run or a test, so "
                                        "nothing real is touched."));
  cf_faults_add_panel (window, "failures", _ ("Failures"), panel, cf_explore_draw);
}
