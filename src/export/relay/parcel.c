#include "export/relay/parcel.h"

#include "debug/history/journal.h"
#include "value/json.h"

#define COMPRESSED "gzip:"
#define MAX_PLAIN_BYTES 16384

/* Takes the converter. */
static GBytes *
convert (gpointer converter, const void *data, gsize length, GError **error)
{
  g_autoptr (GInputStream) source =
      g_memory_input_stream_new_from_data (data, (gssize) length, NULL);
  g_autoptr (GInputStream) converted = g_converter_input_stream_new (source, converter);
  g_autoptr (GOutputStream) sink = g_memory_output_stream_new_resizable ();

  g_object_unref (converter);
  if (g_output_stream_splice (sink, converted, G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET, NULL, error)
      < 0)
    return NULL;
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (sink));
}

static CfValue
wrap (const GString *text)
{
  if (text->len <= MAX_PLAIN_BYTES)
    return cf_string_new (text->str, (gssize) text->len);

  g_autoptr (GBytes) small = convert (g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1),
                                      text->str, text->len, NULL);
  g_autofree char *letters =
      g_base64_encode (g_bytes_get_data (small, NULL), g_bytes_get_size (small));
  return cf_string_printf (COMPRESSED "%s", letters);
}

static GBytes *
unwrap (CfValue parcel, GError **error)
{
  g_autofree char *text = cf_value_dup_text (parcel);
  gsize length = parcel.length;

  if (!g_str_has_prefix (text, COMPRESSED))
    return g_bytes_new (parcel.chars, length);

  g_autofree guchar *small = g_base64_decode (text + strlen (COMPRESSED), &length);
  return convert (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP), small, length, error);
}

static const char *
get_text (GBytes *bytes)
{
  return g_bytes_get_size (bytes) > 0 ? g_bytes_get_data (bytes, NULL) : "";
}

CfValue
cf_parcel_pack (CfValue value)
{
  g_autoptr (GString) json = g_string_new (NULL);

  cf_json_append (value, 0, json);
  return wrap (json);
}

gboolean
cf_parcel_open (CfValue parcel, CfValue *value, GError **error)
{
  if (parcel.type != CF_VALUE_STRING)
    return TRUE;

  g_autoptr (GBytes) json = unwrap (parcel, error);
  return json != NULL
         && cf_json_parse (get_text (json), (gssize) g_bytes_get_size (json), value, error);
}

CfValue
cf_parcel_pack_path (const char *path)
{
  g_autofree char *here = g_get_current_dir ();
  gsize length = strlen (here);
  gboolean is_inside = g_str_has_prefix (path, here) && path[length] == G_DIR_SEPARATOR;
  g_autofree char *shown = g_filename_display_name (is_inside ? path + length + 1 : path);

  return cf_string_new (shown, -1);
}

CfValue
cf_parcel_pack_request (const CfRequest *request)
{
  const CfNodeType *type = request->op->type;
  CfValue settings = cf_object_new (request->settings.length);

  for (guint i = 0; i < request->settings.length; i++)
    if (request->settings.items[i].type != CF_VALUE_UNDEFINED)
      cf_object_set (&settings, type->settings[i].name, cf_value_ref (request->settings.items[i]));

  g_auto (CfValue) fields =
      CF_OBJECT ({ CF_LITERAL ("type"), cf_string_new_static (type->name) },
                 { CF_LITERAL ("settings"), settings },
                 { CF_LITERAL ("folder"),
                   request->depth > 0 ? cf_parcel_pack_path (request->program->folder) : CF_NULL });
  return cf_parcel_pack (fields);
}

/* An outcome travels as the journal entry that it would make. */
CfValue
cf_parcel_pack_outcome (CfOutcome outcome)
{
  g_autoptr (GString) line = g_string_new (NULL);
  g_autoptr (GError) error = NULL;

  if (cf_journal_write_entry (&(CfEntry){ .event.outcome = outcome }, NULL, line, &error))
    return wrap (line);
  return cf_parcel_pack_too_large (cf_string_new (error->message, -1), CF_RETRY_MAY_HARM);
}

CfValue
cf_parcel_pack_too_large (CfValue message, CfRetryAdvice advice)
{
  g_auto (CfValue) fault = CF_OBJECT ({ CF_LITERAL ("type"), CF_LITERAL ("ExpressionException") },
                                      { CF_LITERAL ("errorCode"), CF_LITERAL ("TOO_LARGE") },
                                      { CF_LITERAL ("message"), message });
  return cf_parcel_pack_outcome ((CfOutcome){ CF_OUTCOME_FAILED, fault, advice });
}

gboolean
cf_parcel_unpack_outcome (CfValue parcel, CfOutcome *outcome, GError **error)
{
  g_autoptr (CfRecording) read = cf_recording_new (NULL, (CfProgramOptions){ 0 }, CF_UNDEFINED);
  g_autoptr (GBytes) line = unwrap (parcel, error);

  if (line == NULL
      || !cf_journal_read_entries (read, get_text (line), g_bytes_get_size (line), error))
    return FALSE;
  *outcome = read->entries->len > 0 ? g_array_index (read->entries, CfEntry, 0).event.outcome
                                    : (CfOutcome){ 0 };
  cf_value_ref (outcome->value);
  return TRUE;
}
