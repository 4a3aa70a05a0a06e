#include "debug/testing/testing.h"

#include "debug/testing/verdict.h"
#include "engine/report.h"

static void
free_result (gpointer data)
{
  CfTestResult *result = data;

  g_free (result->name);
  g_strfreev (result->differences);
  g_free (result);
}

static void
free_exit_name (gpointer data)
{
  CfExitName *name = data;

  g_free (name->node);
  g_free (name->exit);
  g_free (name);
}

void
cf_test_report_free (CfTestReport *self)
{
  g_ptr_array_unref (self->results);
  g_ptr_array_unref (self->untaken);
  g_free (self);
}

/* Every program of one workflow numbers its exits alike. */
static void
note_exits (const CfRun *run, gboolean *taken)
{
  const CfProgram *program = cf_run_get_program (run);

  for (const CfOp *op = program->ops; op < program->ops + program->n_ops; op++)
    for (const CfExit *exit = op->exits; exit < op->exits + op->n_exits; exit++)
      taken[exit->index] |= cf_run_took_exit (run, exit);
}

static GStrv
find_differences (const CfTest *test, const CfWorkflow *workflow, GCancellable *cancellable,
                  gboolean *taken)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CfRehearsal) rehearsal = cf_rehearsal_new (test, workflow, &error);
  if (rehearsal == NULL)
    return g_strdupv ((char *[]){ error->message, NULL });

  const CfRun *run = cf_rehearsal_run (
      rehearsal, (CfRehearsalOptions){ .cancellable = cancellable, .trace = TRUE });
  g_autofree char *unfinished = cf_verdict_judge_end (rehearsal, run);
  note_exits (run, taken);
  if (unfinished != NULL)
    return g_strdupv ((char *[]){ unfinished, NULL });

  g_auto (CfValue) report = cf_run_report (run);
  g_autoptr (GStrvBuilder) differences = g_strv_builder_new ();
  for (guint i = 0; i < test->items->len; i++)
    {
      g_autofree char *difference =
          cf_verdict_judge_item (&g_array_index (test->items, CfTestItem, i), report);
      if (difference != NULL)
        g_strv_builder_add (differences, difference);
    }
  return g_strv_builder_end (differences);
}

static gboolean
is_worth_taking (const CfOp *op, const CfExit *exit)
{
  gboolean chooses = op->type->role == CF_ROLE_STEP && cf_op_find_exit (op, "success") == NULL;
  return exit->to != NULL || (chooses && exit != op->exception);
}

static void
list_untaken (CfTestReport *self, const CfProgram *program, const gboolean *taken)
{
  for (const CfOp *op = program->ops; op < program->ops + program->n_ops; op++)
    for (const CfExit *exit = op->exits; exit < op->exits + op->n_exits; exit++)
      {
        if (!is_worth_taking (op, exit))
          continue;
        self->exits++;
        if (taken[exit->index])
          continue;

        CfExitName name = { cf_value_dup_text (op->id), g_strdup (exit->name) };
        g_ptr_array_add (self->untaken, g_memdup2 (&name, sizeof name));
      }
}

CfTestReport *
cf_tests_run (const CfWorkflow *workflow, GCancellable *cancellable, GError **error)
{
  g_autoptr (CfProgram) program = cf_program_new (workflow, (CfProgramOptions){ 0 }, error);
  if (program == NULL)
    return NULL;

  g_autofree gboolean *taken = g_new0 (gboolean, program->n_exits);
  g_autoptr (CfTestReport) self = g_new0 (CfTestReport, 1);
  self->results = g_ptr_array_new_with_free_func (free_result);
  self->untaken = g_ptr_array_new_with_free_func (free_exit_name);
  for (guint i = 0; i < workflow->tests->len; i++)
    {
      const CfTest *test = workflow->tests->pdata[i];
      CfTestResult *result = g_new (CfTestResult, 1);
      gint64 began = g_get_monotonic_time ();

      result->name = g_strdup (test->name);
      result->differences = find_differences (test, workflow, cancellable, taken);
      result->seconds = (double) (g_get_monotonic_time () - began) / G_USEC_PER_SEC;
      self->failed += result->differences[0] != NULL;
      g_ptr_array_add (self->results, result);
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
    }
  list_untaken (self, program, taken);
  return g_steal_pointer (&self);
}

CfRecording *
cf_test_record (const CfTest *test, const CfWorkflow *workflow, GError **error)
{
  g_autoptr (CfRehearsal) rehearsal = cf_rehearsal_new (test, workflow, error);

  return rehearsal != NULL ? cf_rehearsal_record (rehearsal, workflow, (CfRehearsalOptions){ 0 })
                           : NULL;
}
