#include "debug/recording.h"

#include "model/file/file.h"
#include "value/time.h"

gboolean
cf_run_timeout_parse (const char *text, gint64 *timeout, GError **error)
{
  if (!cf_duration_parse (text, timeout, error))
    return FALSE;
  if (*timeout == 0)
    *timeout = -1;
  return TRUE;
}

static void
clear_entry (gpointer entry)
{
  cf_value_unref (((CfEntry *) entry)->event.outcome.value);
}

CfRecording *
cf_recording_new (const CfWorkflow *workflow, CfProgramOptions options, CfValue input)
{
  CfRecording *self = g_new0 (CfRecording, 1);

  self->overrides = g_strdupv ((GStrv) options.overrides);
  self->environment = g_strdup (options.environment);
  self->input = cf_value_ref (input);
  self->entries = g_array_new (FALSE, FALSE, sizeof (CfEntry));
  g_array_set_clear_func (self->entries, clear_entry);
  if (workflow == NULL)
    return self;

  self->registry = workflow->registry;
  self->path = workflow->path != NULL ? g_canonicalize_filename (workflow->path, NULL) : NULL;
  self->xml = cf_workflow_print (workflow);
  return self;
}

static CfRecording *
copy_with (const CfRecording *self, CfValue (*copy_value) (CfValue value))
{
  CfProgramOptions options = { (const char *const *) self->overrides, self->environment };
  CfRecording *copy = cf_recording_new (NULL, options, CF_UNDEFINED);

  copy->input = copy_value (self->input);
  copy->registry = self->registry;
  copy->path = g_strdup (self->path);
  copy->xml = g_strdup (self->xml);
  copy->timeout = self->timeout;
  copy->is_marked = self->is_marked;
  copy->dead_end = g_strdup (self->dead_end);
  copy->forgotten = self->forgotten;
  if (self->secrets != NULL)
    cf_secrets_add_all (copy->secrets = cf_secrets_new (), self->secrets);
  g_array_append_vals (copy->entries, self->entries->data, self->entries->len);
  for (guint i = 0; i < copy->entries->len; i++)
    {
      CfOutcome *outcome = &g_array_index (copy->entries, CfEntry, i).event.outcome;
      outcome->value = copy_value (outcome->value);
    }
  return copy;
}

CfRecording *
cf_recording_copy (const CfRecording *self)
{
  return copy_with (self, cf_value_ref);
}

CfRecording *
cf_recording_copy_apart (const CfRecording *self)
{
  return copy_with (self, cf_value_copy_apart);
}

void
cf_recording_free (CfRecording *self)
{
  g_free (self->path);
  g_free (self->xml);
  g_free (self->dead_end);
  g_clear_pointer (&self->secrets, cf_secrets_free);
  g_strfreev (self->overrides);
  g_free (self->environment);
  cf_value_unref (self->input);
  g_array_unref (self->entries);
  g_free (self);
}

CfWorkflow *
cf_recording_load_workflow (const CfRecording *self, GError **error)
{
  return cf_workflow_parse (self->xml, -1, self->path, self->registry, error);
}

char *
cf_recording_dup_latest_xml (const CfRecording *self)
{
  for (guint i = self->entries->len; i-- > 0;)
    {
      const CfEntry *entry = &g_array_index (self->entries, CfEntry, i);

      if (entry->kind == CF_ENTRY_EVENT && entry->event.kind == CF_EVENT_AMEND)
        return cf_value_dup_text (entry->event.outcome.value);
    }
  return g_strdup (self->xml);
}

CfProgram *
cf_recording_compile (const CfRecording *self, GError **error)
{
  g_autoptr (CfWorkflow) workflow = cf_recording_load_workflow (self, error);
  CfProgramOptions options = { (const char *const *) self->overrides, self->environment,
                               .keeps_outputs = TRUE };

  return workflow != NULL ? cf_program_new (workflow, options, error) : NULL;
}
