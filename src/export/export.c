#include "export/export.h"

#include "engine/program.h"
#include "model/check.h"

#include <gio/gio.h>

const CfTarget *const cf_targets[] = { &cf_json_target, &cf_systemd_target, &cf_temporal_target,
                                       NULL };

static char *
locate (const CfWorkflow *workflow, int line, const char *name, const char *sentence)
{
  return g_strdup_printf ("%s:%d: %s%s%s", workflow->path != NULL ? workflow->path : _ ("Untitled"),
                          line, name != NULL ? name : "", name != NULL ? ": " : "", sentence);
}

static gboolean
refuse_at (GError **error, const CfWorkflow *workflow, int line, const char *name,
           const char *sentence)
{
  g_autofree char *message = locate (workflow, line, name, sentence);

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, message);
  return FALSE;
}

gboolean
cf_export_refuse (GError **error, const CfWorkflow *workflow, const CfNode *node,
                  const char *sentence)
{
  return refuse_at (error, workflow, node->line, node->id, sentence);
}

void
cf_export_note (CfExport *self, const CfWorkflow *workflow, const CfNode *node,
                const char *sentence)
{
  g_ptr_array_add (self->notes, locate (workflow, node->line, node->id, sentence));
}

void
cf_export_take (CfExport *self, const char *name, GBytes *bytes)
{
  CfExportFile file = { g_strdup (name), bytes };
  g_array_append_val (self->files, file);
}

void
cf_export_add (CfExport *self, const char *name, const char *text)
{
  cf_export_take (self, name, g_bytes_new (text, strlen (text)));
}

gboolean
cf_export_check (const CfWorkflow *workflow, const char *environment, gboolean is_callee,
                 GError **error)
{
  g_autoptr (CfProgram) program = cf_program_new (
      workflow, (CfProgramOptions){ .environment = environment, .inherited = is_callee }, error);
  if (program == NULL)
    return FALSE;

  g_autoptr (CfStructure) structure = cf_structure_new (workflow);
  g_autoptr (GPtrArray) problems = cf_workflow_check (workflow, structure);
  for (guint i = 0; i < problems->len; i++)
    {
      const CfProblem *problem = problems->pdata[i];
      if (g_str_equal (problem->code, "WARN_CREDENTIAL"))
        return refuse_at (error, workflow, problem->line, problem->node, problem->message);
    }
  return TRUE;
}

static void
clear_file (gpointer data)
{
  CfExportFile *file = data;

  g_free (file->name);
  g_bytes_unref (file->bytes);
}

CfExport *
cf_export_new (const CfTarget *target, const CfWorkflow *workflow, CfExportOptions options,
               GError **error)
{
  g_autoptr (CfExport) self = g_new0 (CfExport, 1);

  self->files = g_array_new (FALSE, FALSE, sizeof (CfExportFile));
  self->notes = g_ptr_array_new_with_free_func (g_free);
  g_array_set_clear_func (self->files, clear_file);
  if (!cf_export_check (workflow, options.environment, FALSE, error)
      || !target->make (self, workflow, options, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
cf_export_free (CfExport *self)
{
  g_array_unref (self->files);
  g_ptr_array_unref (self->notes);
  g_free (self->next_steps);
  g_free (self);
}
