/* Loads a workflow in either form, checks and compiles it, and saves it in both. Nothing runs. */
#include "engine/program.h"
#include "fuzz/target.h"
#include "model/check/check.h"
#include "model/diff/diff.h"
#include "model/file/file.h"
#include "model/file/json-form.h"
#include "nodes/registry.h"

static void
check_and_compile (const CfWorkflow *workflow)
{
  g_autoptr (CfStructure) structure = cf_structure_new (workflow);
  g_autoptr (GPtrArray) problems = cf_workflow_check (workflow, structure);

  for (guint i = 0; i < problems->len; i++)
    g_assert_true (g_utf8_validate (((CfProblem *) problems->pdata[i])->message, -1, NULL));
  if (cf_problems_count (problems, CF_SEVERITY_ERROR) > 0)
    return;

  g_autoptr (GError) error = NULL;
  g_autoptr (CfProgram) program = cf_program_new (workflow, (CfProgramOptions){ 0 }, &error);
  g_assert_no_error (error);
  g_assert_nonnull (program);
}

static CfWorkflow *
reopen (const char *saved, const char *canonical)
{
  g_autoptr (GError) error = NULL;
  CfWorkflow *again = cf_workflow_parse (saved, -1, NULL, cf_nodes_get_registry (), &error);
  g_assert_no_error (error);

  g_autofree char *printed = cf_workflow_print (again);
  g_assert_cmpstr (printed, ==, canonical);
  return again;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CfWorkflow) workflow = cf_workflow_parse ((const char *) data, (gssize) size, NULL,
                                                       cf_nodes_get_registry (), &error);
  if (!workflow)
    {
      g_assert_true (error && g_utf8_validate (error->message, -1, NULL));
      return 0;
    }
  check_and_compile (workflow);

  g_autofree char *xml = cf_workflow_print (workflow);
  g_autoptr (CfWorkflow) from_xml = reopen (xml, xml);
  g_autoptr (GPtrArray) differences = cf_workflow_diff (workflow, from_xml);
  if (differences->len > 0)
    g_error ("Saving changed it: %s", ((CfDifference *) differences->pdata[0])->message);

  g_autofree char *json = cf_workflow_print_json (workflow);
  cf_workflow_free (reopen (json, xml));
  return 0;
}
