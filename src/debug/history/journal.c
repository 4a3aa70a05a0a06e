#include "debug/history/journal.h"

#include "debug/history/journal-value.h"
#include "value/json.h"

#define LARGEST_WHOLE 9007199254740991.0

static const struct
{
  const char *name;
  CfEntryKind entry;
  CfEventKind event;
  const char *number; /* the key of the event's ticket, if it has one */
} kinds[] = {
  { "task", CF_ENTRY_EVENT, CF_EVENT_TASK, "ticket" },
  { "timer", CF_ENTRY_EVENT, CF_EVENT_TIMER, "ticket" },
  { "clock", CF_ENTRY_CLOCK, .number = "time" },
  { "random", CF_ENTRY_RANDOM, .number = "bits" },
  { "reached", CF_ENTRY_TICK },
  { "stall", CF_ENTRY_STALL },
  { "no-secret", CF_ENTRY_NO_SECRET },
  { "cancel", CF_ENTRY_EVENT, CF_EVENT_CANCEL },
  { "set-variable", CF_ENTRY_EVENT, CF_EVENT_SET_VARIABLE },
  { "amend", CF_ENTRY_EVENT, CF_EVENT_AMEND },
  { "try-again", CF_ENTRY_EVENT, CF_EVENT_TRY_AGAIN },
  { "supply", CF_ENTRY_EVENT, CF_EVENT_SUPPLY },
  { "revive", CF_ENTRY_EVENT, CF_EVENT_REVIVE },
};

/* In both, the first is what an absent key means. */
static const char *const outcomes[] = {
  [CF_OUTCOME_DONE] = "done",
  [CF_OUTCOME_FAILED] = "failed",
  [CF_OUTCOME_PART] = "part",
  NULL,
};
static const char *const advices[] = {
  [CF_RETRY_MAY_HELP] = "may-help",
  [CF_RETRY_CANNOT_HELP] = "cannot-help",
  [CF_RETRY_MAY_HARM] = "may-harm",
  [CF_RETRY_AS_TOLD] = "as-told",
  NULL,
};
G_STATIC_ASSERT (CF_OUTCOME_DONE == 0 && CF_RETRY_MAY_HELP == 0);

static gboolean
write_member (const char *key, CfValue value, CfSealer *sealer, GString *out, GError **error)
{
  if (value.type == CF_VALUE_UNDEFINED)
    return TRUE;

  g_string_append_printf (out, ",\"%s\":", key);
  if (cf_journal_write_value (value, sealer, out))
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                       _ ("A value is nested too deep to be recorded."));
  return FALSE;
}

static CfValue
new_text (const char *text)
{
  g_autofree char *valid = text != NULL ? g_utf8_make_valid (text, -1) : NULL;
  return valid != NULL ? cf_string_new (valid, -1) : CF_UNDEFINED;
}

gboolean
cf_journal_write_head (const CfRecording *recording, CfSealer *sealer, GString *out, GError **error)
{
  g_autofree char *uri =
      recording->path != NULL ? g_filename_to_uri (recording->path, NULL, NULL) : NULL;
  CfValue overrides = cf_list_new (0);

  for (GStrv each = recording->overrides; each != NULL && *each != NULL; each++)
    cf_list_append (&overrides, new_text (*each));

  g_auto (CfValue) head =
      CF_OBJECT ({ CF_LITERAL ("file"), new_text (uri) },
                 { CF_LITERAL ("environment"), new_text (recording->environment) },
                 { CF_LITERAL ("variables"), overrides },
                 { CF_LITERAL ("input"), cf_value_ref (recording->input) },
                 { CF_LITERAL ("workflow"), new_text (recording->xml) });

  g_string_append_printf (out, "{\"timeout\":%" G_GINT64_FORMAT, recording->timeout);
  for (guint i = 0; i < head.length; i++)
    {
      g_autofree char *key = cf_value_dup_text (head.members[i].key);
      if (!write_member (key, head.members[i].value, sealer, out, error))
        return FALSE;
    }
  g_string_append (out, "}\n");
  return TRUE;
}

gboolean
cf_journal_write_entry (const CfEntry *entry, CfSealer *sealer, GString *out, GError **error)
{
  const CfOutcome *outcome = &entry->event.outcome;
  guint kind = 0;

  for (; kinds[kind].entry != entry->kind
         || (entry->kind == CF_ENTRY_EVENT && kinds[kind].event != entry->event.kind);
       kind++)
    g_assert (kind + 1 < G_N_ELEMENTS (kinds));

  g_string_append_printf (out, "{\"tick\":%" G_GUINT64_FORMAT ",\"kind\":\"%s\"", entry->tick,
                          kinds[kind].name);
  if (kinds[kind].number != NULL)
    g_string_append_printf (out,
                            entry->event.ticket > (guint64) LARGEST_WHOLE
                                ? ",\"%s\":\"%" G_GUINT64_FORMAT "\""
                                : ",\"%s\":%" G_GUINT64_FORMAT,
                            kinds[kind].number, entry->event.ticket);
  if (outcome->kind != CF_OUTCOME_DONE)
    g_string_append_printf (out, ",\"outcome\":\"%s\"", outcomes[outcome->kind]);
  if (outcome->advice != CF_RETRY_MAY_HELP)
    g_string_append_printf (out, ",\"retry\":\"%s\"", advices[outcome->advice]);
  if (outcome->retry_after > 0)
    g_string_append_printf (out, ",\"retryAfter\":%" G_GINT64_FORMAT, outcome->retry_after);
  if (!write_member ("value", outcome->value, sealer, out, error))
    return FALSE;
  g_string_append (out, "}\n");
  return TRUE;
}

/* A number or its digits; 0 if absent. */
static gboolean
read_whole (CfValue line, const char *key, guint64 most, guint64 *number)
{
  CfValue value = cf_object_get (line, key);
  g_autofree char *digits = cf_value_dup_text (value);

  *number = 0;
  return value.type == CF_VALUE_UNDEFINED
         || g_ascii_string_to_unsigned (digits, 10, 0, most, number, NULL);
}

/* -1 if it is none of them. */
static int
read_name (CfValue name, const char *const *names)
{
  for (int i = 0; names[i] != NULL; i++)
    if (name.type == CF_VALUE_UNDEFINED || cf_string_is (name, names[i]))
      return i;
  return -1;
}

static gboolean
read_entry (CfRecording *recording, CfValue line)
{
  GArray *entries = recording->entries;
  int outcome = read_name (cf_object_get (line, "outcome"), outcomes);
  int advice = read_name (cf_object_get (line, "retry"), advices);
  guint64 retry_after;
  guint kind = 0;

  while (!cf_string_is (cf_object_get (line, "kind"), kinds[kind].name))
    if (++kind == G_N_ELEMENTS (kinds))
      return FALSE;
  if (outcome < 0 || advice < 0 || !read_whole (line, "retryAfter", G_MAXINT64, &retry_after))
    return FALSE;

  CfEntry entry = {
    kinds[kind].entry,
    .event = { kinds[kind].event,
               .outcome = { outcome, CF_UNDEFINED, advice, (gint64) retry_after } },
  };
  if (!read_whole (line, "tick", G_MAXINT64, &entry.tick)
      || (entries->len > 0 && entry.tick < g_array_index (entries, CfEntry, entries->len - 1).tick)
      || (kinds[kind].number != NULL
          && !read_whole (line, kinds[kind].number, G_MAXUINT64, &entry.event.ticket))
      || !cf_journal_read_value (cf_object_get (line, "value"), recording->secrets,
                                 &entry.event.outcome.value))
    return FALSE;
  g_array_append_val (entries, entry);
  return TRUE;
}

gboolean
cf_journal_read_entries (CfRecording *recording, const char *lines, gsize length, GError **error)
{
  for (const char *end = lines + length; lines < end;)
    {
      const char *stop = memchr (lines, '\n', end - lines);
      g_auto (CfValue) line = CF_UNDEFINED;

      if (stop == NULL || !cf_json_parse (lines, stop - lines, &line, NULL)
          || !read_entry (recording, line))
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                       _ ("Entry %u of the recording is damaged."), recording->entries->len + 1);
          return FALSE;
        }
      lines = stop + 1;
    }
  return TRUE;
}

static char *
dup_text (CfValue value)
{
  return value.type == CF_VALUE_STRING ? cf_value_dup_text (value) : NULL;
}

static gboolean
read_timeout (CfValue head, gint64 *timeout)
{
  g_autofree char *digits = cf_value_dup_text (cf_object_get (head, "timeout"));
  return g_ascii_string_to_signed (digits, 10, -1, G_MAXINT64, timeout, NULL);
}

gboolean
cf_journal_read_head (CfRecording *recording, const char *line, gsize length, GError **error)
{
  g_auto (CfValue) json = CF_UNDEFINED;
  g_auto (CfValue) head = CF_UNDEFINED;
  gint64 timeout;

  if (!cf_json_parse (line, (gssize) length, &json, NULL)
      || !cf_journal_read_value (json, recording->secrets, &head) || !read_timeout (head, &timeout)
      || cf_object_get (head, "workflow").type != CF_VALUE_STRING
      || cf_object_get (head, "variables").type != CF_VALUE_LIST)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                           _ ("The beginning of the recording is damaged."));
      return FALSE;
    }

  g_autofree char *uri = dup_text (cf_object_get (head, "file"));
  CfValue overrides = cf_object_get (head, "variables");

  recording->path = uri != NULL ? g_filename_from_uri (uri, NULL, NULL) : NULL;
  recording->xml = dup_text (cf_object_get (head, "workflow"));
  recording->environment = dup_text (cf_object_get (head, "environment"));
  recording->input = cf_value_ref (cf_object_get (head, "input"));
  recording->timeout = timeout;
  recording->overrides = g_new0 (char *, overrides.length + 1);
  for (guint i = 0; i < overrides.length; i++)
    recording->overrides[i] = cf_value_dup_text (overrides.items[i]);
  return TRUE;
}
