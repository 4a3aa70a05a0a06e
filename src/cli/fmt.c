#include "cli/command.h"

#include "model/file/file.h"
#include "nodes/registry.h"

static int
run (char **files)
{
  int status = CF_EXIT_SUCCEEDED;

  for (; *files != NULL; files++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (CfWorkflow) workflow = cf_workflow_load (*files, cf_nodes_get_registry (), &error);
      if (workflow == NULL || !cf_workflow_save (workflow, *files, &error))
        status = cf_complain ("%s", error->message);
    }
  return status;
}

const CfCommand cf_fmt_command = {
  "fmt", N_ ("FILE…"), N_ ("Rewrite workflows in canonical form"), 1, G_MAXUINT, NULL, run,
};
