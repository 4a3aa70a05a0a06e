#include "engine/report.h"
#include "engine/step.h"

static void
run (CfStep *step)
{
  g_auto (CfValue) error = cf_step_read_root (step, CF_ROOT_ERROR);
  g_autofree char *name = cf_value_dup_text (cf_object_get (error, "nodeName"));
  /* The sentence is data that programs match, so it is not translated. */
  CfValue output =
      CF_OBJECT ({ CF_LITERAL ("result"),
                   cf_string_printf ("The exception thrown by the %s task was handled", name) });

  cf_error_name_failed_task (error, cf_step_get_program (step)->registry, &output);
  cf_step_finish (step, output);
}

static char *
summarize (const CfNode *node)
{
  return g_strdup (_ ("Fails the run"));
}

const CfNodeType cf_workflow_exception_node = {
  .name = "WorkflowException",
  .title = N_ ("Workflow Exception"),
  .help =
      N_ ("One place for failures that should end the run. Wire any number of Exception exits "
          "here, and an alert after it. Then each pending Finally runs, and the run has failed."),
  .icon = "exception",
  .keywords = N_ ("error handler alert fail"),
  .category = CF_CATEGORY_FAILURES,
  .role = CF_ROLE_HANDLER,
  .exits = CF_NAMES ("success"),
  .output_help = N_ ("What failed, and why."),
  .outputs = CF_OUTPUTS ({ "result", N_ ("A sentence that names the failed task") },
                         { "exceptionMessage", N_ ("The error’s message") },
                         { "failedTaskName", N_ ("The name of the node that failed") },
                         { "failedTaskId", N_ ("Its id") },
                         { "failedTaskType", N_ ("The English title of its type") }),
  .summarize = summarize,
  .run = run,
};
