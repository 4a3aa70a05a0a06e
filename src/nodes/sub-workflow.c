#include "engine/step.h"
#include "engine/task.h"
#include "nodes/summary.h"
#include "nodes/text/text-file.h"

enum
{
  SETTING_PATH,
  SETTING_INPUT
};

static gpointer
create_definitions (void)
{
  return g_new0 (CfValue, 1);
}

static void
free_definitions (gpointer definitions)
{
  cf_value_clear (definitions);
  g_free (definitions);
}

/* Path to {path, xml}. A run reads each file once, so an edit cannot change it half way. */
static const CfShared definitions = { create_definitions, free_definitions };

static void
perform (CfTask *task)
{
  CfValue *known = cf_task_get_shared (task, &definitions);
  g_autofree char *given = cf_task_dup_text (task, "path");
  g_autofree char *resolved = cf_task_resolve_path (task, given);
  g_autofree char *path = g_filename_display_name (resolved);

  if (known->type == CF_VALUE_UNDEFINED)
    *known = cf_object_new (1);
  if (cf_object_get (*known, path).type == CF_VALUE_UNDEFINED)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GString) xml = cf_text_file_read (resolved, "UTF-8", NULL, &error);
      if (xml == NULL)
        {
          cf_task_fail (task, (CfFailure){ cf_text_file_get_error_type (error) },
                        _ ("Could not read “%s”: %s"), path, error->message);
          return;
        }
      cf_object_put (
          known, cf_string_new (path, -1),
          CF_OBJECT ({ CF_LITERAL ("path"), cf_string_new (path, -1) },
                     { CF_LITERAL ("xml"), cf_string_new (xml->str, (gssize) xml->len) }));
    }
  cf_task_mark_harmless (task);
  cf_task_hand_back (task, cf_value_ref (cf_object_get (*known, path)));
}

static void
resume (CfStep *step)
{
  CfValue definition = cf_step_get_part (step);

  cf_step_run_workflow (step, cf_object_get (definition, "path"), cf_object_get (definition, "xml"),
                        cf_step_get_settings (step).items[SETTING_INPUT]);
}

static char *
summarize (const CfNode *node)
{
  return cf_summarize_setting (node, "path");
}

const CfNodeType cf_sub_workflow_node = {
  .name = "SubWorkflow",
  .title = N_ ("Sub-workflow"),
  .help = N_ ("Runs another workflow, with variables of its own. Its failure is this step’s, and a "
              "cancel waits for its clean-up."),
  .icon = "workflow",
  .keywords = N_ ("call child execute include"),
  .category = CF_CATEGORY_TASKS,
  .settings = CF_SETTINGS ({ "path", N_ ("Workflow file"), CF_SETTING_PATH,
                             N_ ("Relative to this workflow."), .example = "refund.catchflow",
                             .required = TRUE },
                           { "input", N_ ("Input"), CF_SETTING_JSON, N_ ("What it gets as $json."),
                             .example = "{ orderId: {{ $item.id }} }", .multiline = TRUE }),
  .output_help = N_ ("The result of that run."),
  .summarize = summarize,
  .perform = perform,
  .resume = resume,
  .callee_setting = "path",
  .error_type = "FormatException",
  .error_code = "FILE_FAILED",
};
