/* Sub-workflows. Each is an execution of its own inside the caller's run, so its tasks reach the
 * same world, and a cancel or a recording covers it too. */
#include "engine/machine.h"

#include "model/file/file.h"

#define MAX_CALL_DEPTH 32
#define MAX_CALLEES 20000

typedef struct
{
  CfValue xml;
  CfProgram *program;
} Callee;

static void
free_callee (gpointer data)
{
  Callee *callee = data;

  cf_value_unref (callee->xml);
  cf_program_unref (callee->program);
  g_free (callee);
}

GHashTable *
cf_callees_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_callee);
}

CfProgram *
cf_call_compile (CfStrand *strand, const char *path, CfValue xml, GError **error)
{
  CfRun *run = strand->run;

  const Callee *known = g_hash_table_lookup (run->callees, path);
  if (known != NULL && cf_value_equal (known->xml, xml))
    return known->program;

  g_autoptr (CfWorkflow) workflow =
      cf_workflow_parse (xml.chars, xml.length, path, strand->execution->program->registry, error);
  CfProgramOptions options = { .environment = strand->execution->program->environment,
                               .inherited = TRUE,
                               .keeps_outputs = strand->execution->program->keeps_outputs };
  CfProgram *program = workflow != NULL ? cf_program_new (workflow, options, error) : NULL;
  if (program != NULL)
    g_hash_table_insert (run->callees, g_strdup (path),
                         g_memdup2 (&(Callee){ cf_value_ref (xml), program }, sizeof (Callee)));
  return program;
}

static void
refuse (CfStrand *strand, CfValue message)
{
  const CfNodeType *type = strand->op->type;
  cf_step_fail (strand, cf_string_new_static (type->error_type),
                cf_string_new_static (type->error_code), message);
}

void
cf_step_run_workflow (CfStep *step, CfValue path, CfValue xml, CfValue input)
{
  if (step->execution->depth == MAX_CALL_DEPTH || step->run->n_callees == MAX_CALLEES)
    {
      refuse (step, cf_string_printf (_ ("Sub-workflows are nested more than %d deep, or more than "
                                         "%d are under way. Does one call itself without end?"),
                                      MAX_CALL_DEPTH, MAX_CALLEES));
      return;
    }

  g_autofree char *file = cf_value_dup_text (path);
  g_autoptr (GError) error = NULL;
  CfProgram *program = cf_call_compile (step, file, xml, &error);
  CfRunOptions options = { input, .inspect = step->execution->notes != NULL };
  if (program != NULL)
    step->callee = cf_execution_new_blank (step->run, program, options, &error);
  if (error != NULL)
    {
      g_autofree char *message = g_utf8_make_valid (error->message, -1);
      refuse (step, cf_string_new (message, -1));
      return;
    }

  cf_execution_begin (step->callee);
  step->callee->caller = step;
  step->run->n_callees++;
  step->callee->depth = step->execution->depth + 1;
  cf_attempt_start_timer (step);
  cf_strand_wait (step, CF_STRAND_CALL);
}

static CfValue
describe_failure (const CfStrand *caller, const CfExecution *callee)
{
  static const char *const shared[] = { "type",       "errorCode", "message",
                                        "statusCode", "sqlState",  "exitCode" };
  CfValue error = callee->error;
  CfValue fields = CF_OBJECT ({ CF_LITERAL ("cause"), cf_value_ref (error) });

  for (guint i = 0; i < G_N_ELEMENTS (shared); i++)
    if (cf_object_get (error, shared[i]).type != CF_VALUE_UNDEFINED)
      cf_object_set (&fields, shared[i], cf_value_ref (cf_object_get (error, shared[i])));
  /* A deeper call has already said where the failure began. */
  if (cf_string_is (cf_object_get (error, "nodeType"), caller->op->type->name))
    return fields;

  g_autofree char *workflow = cf_value_dup_text (callee->program->name);
  g_autofree char *node = cf_value_dup_text (cf_object_get (error, "nodeName"));
  g_autofree char *message = cf_value_dup_text (cf_object_get (error, "message"));
  cf_object_set (&fields, "message",
                 cf_string_printf (_ ("“%s” failed at “%s”: %s"), workflow, node, message));
  return fields;
}

/* The callee has no report of its own, so what it handled or left unhandled is the caller's. */
static void
adopt_errors (CfStrand *caller, const CfExecution *callee)
{
  CfTally *tally = &caller->execution->tallies[caller->op->index];

  for (guint i = 0; i < callee->errors.length; i++)
    cf_list_append (&caller->execution->errors, cf_value_ref (callee->errors.items[i]));
  if (callee->last_handled == NULL)
    return;
  for (guint i = 0; i < callee->program->n_ops; i++)
    {
      tally->failures += callee->tallies[i].handled;
      tally->handled += callee->tallies[i].handled;
    }
  cf_value_replace (&tally->error,
                    cf_value_ref (callee->tallies[callee->last_handled->index].error));
  tally->error_is_past = FALSE;
  caller->execution->last_handled = caller->op;
}

void
cf_call_end (CfStrand *caller)
{
  CfExecution *callee = g_steal_pointer (&caller->callee);
  gboolean failed = callee->status != CF_STATUS_SUCCEEDED;
  gboolean overtaken = caller->completion.way != CF_WAY_END || caller->timed_out;
  CfOutcome outcome = {
    .kind = failed ? CF_OUTCOME_FAILED : CF_OUTCOME_DONE,
    .value = failed ? describe_failure (caller, callee)
                    : cf_value_ref (cf_value_or_null (callee->result)),
    .advice = callee->had_effect ? CF_RETRY_MAY_HARM : callee->advice,
  };

  /* The caller's own cancel or timeout takes the place of the callee's, but of no other failure. */
  if (overtaken && callee->status == CF_STATUS_FAILED)
    cf_list_append (&callee->errors, cf_value_ref (callee->error));
  adopt_errors (caller, callee);
  cf_execution_free (callee);
  caller->run->n_callees--;
  cf_attempt_end (caller, outcome);
}
