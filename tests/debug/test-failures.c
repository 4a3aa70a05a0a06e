/* Exploration, and the route of a failure beside what the engine does. */
#include "debug/session.h"
#include "debug/testing/exploration.h"
#include "debug/testing/rehearsal.h"
#include "debug/testing/route.h"
#include "engine/insight.h"
#include "engine/report.h"
#include "support/generator.h"
#include "support/run.h"
#include "support/sketch.h"

#define WORKFLOWS 600

static const char nested[] = "start Start >t exception>alarm\n"
                             "t TryBlock >a catch>c after>if\n"
                             "a ImportText path=a retry.attempts=3 retry.delay=1h\n"
                             "c CatchBlock >b finally>f\n"
                             "b ImportText path=b exception>d\n"
                             "d ImportText path=d\n"
                             "f FinallyBlock\n"
                             "if IfCondition condition=$output.a?.more true>e\n"
                             "e ImportText path=e\n"
                             "alarm WorkflowException >g\n"
                             "g SlackNode webhook=«{{ $secret.HOOK }}» message=help";

static CfExploration *
explore (const CfWorkflow *workflow, CfExplorationOptions options)
{
  CfExploration *exploration = cf_exploration_new (workflow, options);
  g_autoptr (GError) error = NULL;

  cf_exploration_run (exploration, NULL, &error);
  g_assert_no_error (error);
  return exploration;
}

static char *
describe (const CfExploration *exploration)
{
  const GPtrArray *results = cf_exploration_get_results (exploration);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < results->len; i++)
    {
      const CfExplored *result = results->pdata[i];
      g_autofree char *leads = g_strjoinv (" ", result->leads);
      g_autofree char *finallys = g_strjoinv (" ", result->finallys);

      g_string_append_printf (text, "%s%s(%s) %s %s [%s]\n", result->reached ? "" : "!",
                              result->node, leads, cf_status_get_name (result->status),
                              result->handled_by != NULL ? result->handled_by : "-", finallys);
    }
  return g_string_free (text, FALSE);
}

static void
test_nested (void)
{
  g_autoptr (CfWorkflow) workflow = sketch_load (nested);
  g_autoptr (CfExploration) exploration = explore (workflow, (CfExplorationOptions){ 0 });
  g_autofree char *text = describe (exploration);

  g_assert_cmpstr (text, ==,
                   "a() succeeded c [f]\n"
                   "b(a) succeeded d [f]\n"
                   "d(a b) failed alarm [f]\n"
                   "g(a b d) failed - []\n"
                   "!e() succeeded - []\n");

  const CfExplored *deepest = cf_exploration_get_results (exploration)->pdata[2];
  g_autoptr (CfSession) session =
      cf_session_open (cf_exploration_record (exploration, deepest, NULL),
                       (CfSessionOptions){ .trace = TRUE, .rewinds = TRUE }, NULL);
  g_auto (CfValue) report = report_briefly (cf_session_get_run (session));
  assert_matches (report, "{'status': 'failed', 'path': 'start t a c b d f alarm g'}");
}

static void
test_mocks (void)
{
  g_autoptr (CfWorkflow) workflow = sketch_load (nested);
  g_autoptr (CfMarks) mocks = cf_marks_new ();
  CfTest *saved = cf_test_new ("saved", NULL);

  cf_test_add (saved, CF_TEST_OUTPUT, "gone", "1");
  cf_test_add (saved, CF_TEST_OUTPUT, "a", "{\"more\": true}");
  g_ptr_array_add (workflow->tests, saved);
  g_autoptr (CfExploration) from_test = explore (workflow, (CfExplorationOptions){ 0 });
  g_autofree char *reached = describe (from_test);
  g_assert_nonnull (strstr (reached, "\ne() failed alarm []"));

  g_assert_true (cf_marks_set_output (mocks, "a", "{}", NULL));
  g_autoptr (CfExploration) mocked = explore (workflow, (CfExplorationOptions){ .mocks = mocks });
  g_autofree char *unreached = describe (mocked);
  g_assert_nonnull (strstr (unreached, "!e()"));
}

static void
test_endless_and_cancelled (void)
{
  g_autoptr (CfWorkflow) workflow = sketch_load ("start Start >a\na ImportText path=a exception>a");
  g_autoptr (CfExploration) exploration = explore (workflow, (CfExplorationOptions){ 0 });
  g_autofree char *text = describe (exploration);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (text, ==, "a() running a []\n");
  g_cancellable_cancel (cancellable);
  g_assert_false (cf_exploration_run (exploration, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_route (void)
{
  g_autoptr (CfWorkflow) workflow = sketch_load (nested);
  g_autoptr (CfStructure) structure = cf_structure_new (workflow);
  g_autoptr (CfFailureRoute) route = cf_failure_route_new (workflow, structure, "a");
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < route->stages->len; i++)
    {
      const CfStage *stage = route->stages->pdata[i];
      g_string_append_printf (text, "%s: %s\n", stage->node, stage->sentence);
    }
  g_assert_cmpstr (text->str, ==,
                   "a: “a” is tried up to 3 times, unless that cannot help or may do harm.\n"
                   "c: The Catch “c” handles the error.\n"
                   "f: The Finally “f” runs.\n"
                   "if: The failure is handled, and the run goes on after “t”.\n");
  g_assert_null (cf_failure_route_new (workflow, structure, "t"));
}

typedef struct
{
  const char *task;
  guint failures;
  guint earlier_errors;
  gboolean disturbed; /* by what a route cannot foresee: an error, a choice or a rival branch */
  gboolean handler_ran;
  GPtrArray *wires; /* "exit>node" for each node that began after the failure */
} Witness;

static gboolean
is_inside (const CfStep *step, const char *kind)
{
  g_auto (CfValue) scopes = cf_step_list_scopes (step);

  for (guint i = 0; i < scopes.length; i++)
    if (cf_string_is (cf_object_get (scopes.items[i], "kind"), kind))
      return TRUE;
  return FALSE;
}

static void
watch (CfRun *run, gpointer data)
{
  Witness *self = data;
  CfStep *step = cf_run_get_current (run);
  CfPosition position = cf_step_get_position (step);
  g_autofree char *id = cf_value_dup_text (position.op->id);

  self->handler_ran |= position.op->type->role == CF_ROLE_HANDLER;
  self->disturbed |= position.op->type->role == CF_ROLE_STOP && is_inside (step, "branch");
  if (position.error.type == CF_VALUE_OBJECT)
    {
      gboolean is_own = g_str_equal (id, self->task)
                        && cf_string_is (cf_object_get (position.error, "type"), "IOException");
      self->disturbed |=
          is_own ? self->earlier_errors > 0 && is_inside (step, "finally") : self->failures > 0;
      self->disturbed |= is_own && self->handler_ran && !is_inside (step, "handler");
      *(is_own ? &self->failures : &self->earlier_errors) += 1;
    }
  else if (self->failures > 0)
    {
      self->disturbed |= g_str_equal (position.op->type->name, "IfCondition");
      g_ptr_array_add (self->wires, g_strdup_printf ("%s>%s", position.arrival->name, id));
    }
}

static void
assert_agrees (const CfFailureRoute *route, const CfExplored *result, const Witness *witness)
{
  const char *receiver = NULL;
  guint next = 0;

  for (guint i = 0; i < route->stages->len; i++)
    {
      const CfStage *stage = route->stages->pdata[i];
      if (stage->from == NULL || stage->kind == CF_STAGE_END)
        continue;

      g_autofree char *wire = g_strdup_printf ("%s>%s", stage->exit, stage->node);
      while (next < witness->wires->len && !g_str_equal (witness->wires->pdata[next], wire))
        next++;
      g_assert_cmpuint (next++, <, witness->wires->len);
      if (receiver == NULL && stage->kind != CF_STAGE_FINALLY)
        receiver = stage->node;
    }
  if (witness->earlier_errors == 0 || route->handled)
    g_assert_cmpstr (result->handled_by, ==, receiver);
  if (witness->earlier_errors == 0 || !route->handled)
    g_assert_cmpint (result->status, ==, route->handled ? CF_STATUS_SUCCEEDED : CF_STATUS_FAILED);
}

static guint
compare_routes (guint32 seed)
{
  g_autofree char *sketch = generate_sketch (seed);
  g_autoptr (CfWorkflow) workflow = sketch_load (sketch);
  g_autoptr (CfStructure) structure = cf_structure_new (workflow);
  g_autoptr (CfExploration) exploration = explore (workflow, (CfExplorationOptions){ 0 });
  g_autoptr (CfTest) blank = cf_test_new (NULL, NULL);
  g_autoptr (CfRehearsal) rehearsal = cf_rehearsal_new (blank, workflow, NULL);
  const GPtrArray *results = cf_exploration_get_results (exploration);
  guint compared = 0;

  for (guint i = 0; i < results->len; i++)
    {
      const CfExplored *result = results->pdata[i];
      g_autoptr (CfFailureRoute) route = cf_failure_route_new (workflow, structure, result->node);
      g_autoptr (GPtrArray) wires = g_ptr_array_new_with_free_func (g_free);
      g_autoptr (GStrvBuilder) ids = g_strv_builder_new ();
      Witness witness = { result->node, .wires = wires };

      g_strv_builder_addv (ids, (const char **) result->leads);
      g_strv_builder_add (ids, result->node);
      g_auto (GStrv) failing = g_strv_builder_end (ids);
      cf_rehearsal_run (rehearsal,
                        (CfRehearsalOptions){ (const char *const *) failing, watch, &witness });
      if (witness.failures == 0 || witness.disturbed || result->status > CF_STATUS_FAILED)
        continue;
      g_test_message ("seed %u, task %s", seed, result->node);
      assert_agrees (route, result, &witness);
      compared++;
    }
  return compared;
}

static void
test_generated_routes (void)
{
  guint compared = 0;

  for (guint32 seed = 0; seed < WORKFLOWS; seed++)
    compared += compare_routes (seed);
  g_assert_cmpuint (compared, >, WORKFLOWS / 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/exploration/nested", test_nested);
  g_test_add_func ("/exploration/mocks", test_mocks);
  g_test_add_func ("/exploration/endless-and-cancelled", test_endless_and_cancelled);
  g_test_add_func ("/route/stages", test_route);
  g_test_add_func ("/route/generated", test_generated_routes);
  return g_test_run ();
}
