#include "export/export.h"

#include "engine/program.h"
#include "model/check/check.h"

#include <gio/gio.h>

const CfTarget *const cf_targets[] = {
  &cf_json_target, &cf_systemd_target, &cf_temporal_target, &cf_bpmn_target,
  &cf_svg_target,  &cf_png_target,     &cf_pdf_target,      NULL,
};

typedef CfExportNote CfRefusalPrivate;

static CfExportNote
make_note (const CfWorkflow *workflow, int line, const char *node, const char *sentence)
{
  return (CfExportNote){
    g_strdup (workflow->path), g_strdup (node), g_strdup (sentence),
    g_strdup_printf ("%s:%d: %s%s%s", workflow->path != NULL ? workflow->path : _ ("Untitled"),
                     line, node != NULL ? node : "", node != NULL ? ": " : "", sentence)
  };
}

static void
cf_refusal_private_init (CfExportNote *note)
{
  *note = (CfExportNote){ NULL };
}

static void
cf_refusal_private_copy (const CfExportNote *note, CfExportNote *copy)
{
  *copy = (CfExportNote){ g_strdup (note->path), g_strdup (note->node), g_strdup (note->sentence),
                          g_strdup (note->message) };
}

static void
cf_refusal_private_clear (CfExportNote *note)
{
  g_free (note->path);
  g_free (note->node);
  g_free (note->sentence);
  g_free (note->message);
}

GQuark cf_refusal_quark (void);
G_DEFINE_EXTENDED_ERROR (CfRefusal, cf_refusal)

const CfExportNote *
cf_export_error_get_note (const GError *error)
{
  return error->domain == cf_refusal_quark () ? cf_refusal_get_private (error) : NULL;
}

static void
free_note (gpointer note)
{
  cf_refusal_private_clear (note);
  g_free (note);
}

static gboolean
refuse_at (GError **error, const CfWorkflow *workflow, int line, const char *node,
           const char *sentence)
{
  CfExportNote note = make_note (workflow, line, node, sentence);
  GError *refusal = g_error_new_literal (cf_refusal_quark (), 0, note.message);

  *cf_refusal_get_private (refusal) = note;
  g_propagate_error (error, refusal);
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
  CfExportNote note = node != NULL ? make_note (workflow, node->line, node->id, sentence)
                                   : make_note (workflow, workflow->line, NULL, sentence);
  g_ptr_array_add (self->notes, g_memdup2 (&note, sizeof note));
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

/* In one pass, so that a value is never searched for keys. */
char *
cf_export_fill (const char *resource, const char *const *pairs)
{
  g_autofree char *path = g_strconcat ("/io/github/catchflow/Catchflow/export/", resource, NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, 0, NULL);
  GString *text = g_string_new (NULL);

  for (const char *rest = g_bytes_get_data (bytes, NULL); *rest != '\0';)
    {
      const char *const *pair = pairs;
      while (pair != NULL && *pair != NULL && !g_str_has_prefix (rest, *pair))
        pair += 2;

      gboolean found = pair != NULL && *pair != NULL;
      g_string_append_len (text, found ? pair[1] : rest, found ? -1 : 1);
      rest += found ? strlen (pair[0]) : 1;
    }
  return g_string_free (text, FALSE);
}

gboolean
cf_export_check (const CfWorkflow *workflow, const char *environment, gboolean is_callee,
                 GError **error)
{
  g_autoptr (CfStructure) structure = cf_structure_new (workflow);
  g_autoptr (GPtrArray) problems = cf_workflow_check (workflow, structure);
  for (guint i = 0; i < problems->len; i++)
    {
      const CfProblem *problem = problems->pdata[i];
      if (problem->severity == CF_SEVERITY_ERROR || g_str_equal (problem->code, "WARN_CREDENTIAL"))
        return refuse_at (error, workflow, problem->line, problem->node, problem->message);
    }
  return cf_program_check_environment (
      workflow, (CfProgramOptions){ .environment = environment, .inherited = is_callee }, error);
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
  self->notes = g_ptr_array_new_with_free_func (free_note);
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
