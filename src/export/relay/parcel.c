#include "export/relay/parcel.h"

#include "debug/journal.h"
#include "value/json.h"

CfValue
cf_parcel_pack (CfValue value)
{
  g_autoptr (GString) json = g_string_new (NULL);

  cf_json_append (value, 0, json);
  return cf_string_new (json->str, (gssize) json->len);
}

gboolean
cf_parcel_open (CfValue parcel, CfValue *value, GError **error)
{
  return parcel.type != CF_VALUE_STRING
         || cf_json_parse (parcel.chars, parcel.length, value, error);
}

CfValue
cf_parcel_pack_request (const CfRequest *request)
{
  const CfNodeType *type = request->op->type;
  CfValue settings = cf_object_new (request->settings.length);

  for (guint i = 0; i < request->settings.length; i++)
    if (request->settings.items[i].type != CF_VALUE_UNDEFINED)
      cf_object_set (&settings, type->settings[i].name, cf_value_ref (request->settings.items[i]));

  g_autofree char *folder = g_filename_display_name (request->program->folder);
  g_auto (CfValue) fields = CF_OBJECT (
      { CF_LITERAL ("type"), cf_string_new_static (type->name) },
      { CF_LITERAL ("settings"), settings },
      { CF_LITERAL ("folder"), request->depth > 0 ? cf_string_new (folder, -1) : CF_NULL });
  return cf_parcel_pack (fields);
}

/* An outcome travels as the journal entry that it would make. */
CfValue
cf_parcel_pack_outcome (CfOutcome outcome)
{
  g_autoptr (GString) line = g_string_new (NULL);
  g_autoptr (GError) error = NULL;

  if (cf_journal_write_entry (&(CfEntry){ .event.outcome = outcome }, NULL, line, &error))
    return cf_string_new (line->str, (gssize) line->len);

  g_auto (CfValue) fault =
      CF_OBJECT ({ CF_LITERAL ("type"), CF_LITERAL ("ExpressionException") },
                 { CF_LITERAL ("errorCode"), CF_LITERAL ("TOO_LARGE") },
                 { CF_LITERAL ("message"), cf_string_new (error->message, -1) });
  return cf_parcel_pack_outcome ((CfOutcome){ CF_OUTCOME_FAILED, fault, CF_RETRY_MAY_HARM });
}

gboolean
cf_parcel_unpack_outcome (CfValue parcel, CfOutcome *outcome, GError **error)
{
  g_autoptr (CfRecording) read = cf_recording_new (NULL, (CfProgramOptions){ 0 }, CF_UNDEFINED);

  if (!cf_journal_read_entries (read, parcel.chars, parcel.length, error))
    return FALSE;
  *outcome = read->entries->len > 0 ? g_array_index (read->entries, CfEntry, 0).event.outcome
                                    : (CfOutcome){ 0 };
  cf_value_ref (outcome->value);
  return TRUE;
}
