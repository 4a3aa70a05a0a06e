/* The `bpmn` target, and what it tells of each node that BPMN runs differently. */
#include "export/export.h"

#include "export/bpmn/map.h"

typedef struct
{
  CfExport *export;
  const CfWorkflow *workflow;
  const CfNode *node;
} Subject;

static void
note_if (Subject subject, gboolean applies, const char *sentence)
{
  if (applies)
    cf_export_note (subject.export, subject.workflow, subject.node, sentence);
}

static gboolean
has_expression (const CfNode *node)
{
  for (guint i = 0; i < node->params->len; i++)
    {
      const CfParam *param = &g_array_index (node->params, CfParam, i);
      const CfSetting *setting = cf_node_type_find_setting (node->type, param->name);

      if (setting != NULL && !cf_text_is_blank (param->text)
          && (setting->kind == CF_SETTING_EXPRESSION || setting->rows == CF_ROWS_CASES
              || strstr (param->text, "{{") != NULL))
        return TRUE;
    }
  return FALSE;
}

static gboolean
has_own (const CfNode *node, const char *name, const char *usual)
{
  return cf_node_get_setting (node, name) != NULL && !cf_node_setting_is (node, name, usual);
}

static void
note_blocks (Subject subject)
{
  const CfNode *node = subject.node;
  CfRole role = cf_node_get_role (node);

  note_if (subject, role == CF_ROLE_START && !cf_text_is_blank (subject.workflow->timeout),
           _ ("The workflow’s timeout is kept only as text, so nothing ends a run that is late."));
  note_if (subject,
           role == CF_ROLE_START
               && subject.workflow->variables->len + subject.workflow->environments->len > 0,
           _ ("The workflow’s variables are kept only as text. Give them to the process when you "
              "start it."));
  note_if (subject, role == CF_ROLE_TRY && has_own (node, "transaction", "false"),
           _ ("BPMN has no database transaction: a failure rolls nothing back."));
  note_if (subject, role == CF_ROLE_TRY && !cf_text_is_blank (node->timeout),
           _ ("Its timeout is a timer that ends the body at once, so a Finally inside the body "
              "does not run then."));
  note_if (subject, role == CF_ROLE_CATCH,
           _ ("$error and the exception variables are not set for it. The worker that reports a "
              "failure must pass on the details."));
  note_if (subject, role == CF_ROLE_FINALLY,
           _ ("It does not run if the process is cancelled, and is not told how the Try ended."));
  note_if (subject, role == CF_ROLE_HANDLER,
           _ ("It is a process of its own, which is not told which task failed."));
  note_if (subject, role == CF_ROLE_PARALLEL,
           _ ("A branch that fails or stops does not cancel the others, which run to their ends "
              "first. Their outputs are not gathered."));
  note_if (subject, role == CF_ROLE_LOOP && has_own (node, "concurrency", "1"),
           _ ("Its passes run one at a time, as BPMN cannot limit how many run at once."));
  note_if (subject, role == CF_ROLE_LOOP && cf_node_get_setting (node, "collect") != NULL,
           _ ("What it collects is kept only as text, so it gives no list."));
}

static void
note_job (Subject subject)
{
  const CfNode *node = subject.node;

  note_if (subject, has_expression (node),
           _ ("Its expressions are not FEEL. They are kept as text for its worker to evaluate."));
  note_if (subject, node->retries || !cf_text_is_blank (node->timeout),
           _ ("Its timeout and retries are kept as text for its worker to apply."));
  note_if (subject, node->type->callee_setting != NULL,
           _ ("The workflow that it runs is not in the file. Export that one too."));
}

static void
add_notes (CfExport *export, const CfWorkflow *workflow, const CfBpmn *bpmn)
{
  g_autofree const CfBpmnElement **mapped = g_new0 (const CfBpmnElement *, workflow->nodes->len);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  for (guint i = 0; i < bpmn->elements->len; i++)
    {
      const CfBpmnElement *element = bpmn->elements->pdata[i];
      if (element->node != NULL)
        mapped[element->node->index] = element;
    }

  g_ptr_array_extend (nodes, workflow->nodes, NULL, NULL);
  g_ptr_array_sort (nodes, cf_nodes_compare);
  for (guint i = 0; i < nodes->len; i++)
    {
      Subject subject = { export, workflow, nodes->pdata[i] };
      const CfBpmnElement *element = mapped[subject.node->index];

      note_if (subject, element == NULL, _ ("No run can reach it, so it is left out."));
      if (element != NULL)
        note_blocks (subject);
      if (element != NULL && element->kind == CF_BPMN_SERVICE)
        note_job (subject);
    }
}

static gboolean
make (CfExport *export, const CfWorkflow *workflow, CfExportOptions options, GError **error)
{
  g_autoptr (CfStructure) structure = cf_structure_new (workflow);
  g_autoptr (CfBpmn) bpmn = cf_bpmn_new ();

  cf_bpmn_map (bpmn, workflow, structure);
  cf_bpmn_lay_out (bpmn);

  g_autofree char *xml = cf_bpmn_print (bpmn, workflow, options.environment);
  cf_export_add (export, NULL, xml);
  add_notes (export, workflow, bpmn);
  export->next_steps = g_strdup (
      _ ("Open it in Camunda Modeler or another BPMN tool. To run it there, each service "
         "task needs a worker of yours for its job type, such as catchflow.HttpRequest."));
  return TRUE;
}

const CfTarget cf_bpmn_target = {
  .name = "bpmn",
  .help = N_ ("A BPMN 2.0 diagram, for Camunda Modeler and other tools"),
  .make = make,
  .title = N_ ("BPMN"),
  .extension = "bpmn",
};
