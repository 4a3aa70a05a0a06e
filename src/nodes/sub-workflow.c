#include "engine/step.h"
#include "engine/task.h"
#include "model/file/file.h"
#include "nodes/registry.h"
#include "nodes/summary.h"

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

/* Undefined after a failure. */
static CfValue
read_xml (const char *path, GError **error)
{
  /* A pipe would hold the engine's thread. */
  if (g_file_test (path, G_FILE_TEST_EXISTS) && !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    {
      g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_FAILED, _ ("“%s” is not an ordinary file."),
                   path);
      return CF_UNDEFINED;
    }

  g_autoptr (GString) text = cf_workflow_read_text (path, error);
  if (text == NULL)
    return CF_UNDEFINED;
  if (text->len <= CF_MAX_FILE_BYTES && g_utf8_validate_len (text->str, text->len, NULL))
    return cf_string_new (text->str, (gssize) text->len);

  /* A value holds only UTF-8. The parser knows the other encodings, and says what is wrong. */
  g_autoptr (CfWorkflow) workflow =
      cf_workflow_parse (text->str, (gssize) text->len, path, cf_nodes_get_registry (), error);
  g_autofree char *printed = workflow != NULL ? cf_workflow_print (workflow) : NULL;
  return printed != NULL ? cf_string_new (printed, -1) : CF_UNDEFINED;
}

static const char *
get_error_type (const GError *error)
{
  if (error->domain != G_FILE_ERROR)
    return NULL;
  return error->code == G_FILE_ERROR_NOENT || error->code == G_FILE_ERROR_NOTDIR
             ? "FileNotFoundException"
             : "IOException";
}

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
      CfValue xml = read_xml (resolved, &error);
      if (error != NULL)
        {
          cf_task_fail (task, (CfFailure){ get_error_type (error) }, "%s", error->message);
          return;
        }
      cf_object_put (known, cf_string_new (path, -1),
                     CF_OBJECT ({ CF_LITERAL ("path"), cf_string_new (path, -1) },
                                { CF_LITERAL ("xml"), xml }));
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
