#include "export/export.h"

#include "model/file/json-form.h"

static gboolean
make (CfExport *export, const CfWorkflow *workflow, CfExportOptions options, GError **error)
{
  g_autofree char *json = cf_workflow_print_json (workflow);

  cf_export_add (export, NULL, json);
  return TRUE;
}

const CfTarget cf_json_target = { "json", N_ ("The definition as JSON, which Catchflow also reads"),
                                  make, N_ ("JSON"), "json" };
