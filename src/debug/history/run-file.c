/* A line that names the format, the journal, and a line with the checksum of those. */
#include "debug/history/run-file.h"

#include "debug/history/censor.h"
#include "debug/history/journal.h"
#include "model/file/disk.h"
#include "nodes/text/text-file.h"
#include "value/json.h"

#include <glib/gstdio.h>

#define FORMAT "catchflow-run"
#define OPENING "{\"format\":\"" FORMAT "\""
#define VERSION 1
#define MAX_MEGABYTES 1024

static char *
print_last_line (const char *text, gsize length)
{
  g_autofree char *sum = g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, (gssize) length);
  return g_strdup_printf ("{\"sha256\":\"%s\"}", sum);
}

gboolean
cf_run_file_save (const CfRecording *recording, const char *path, GError **error)
{
  g_autoptr (CfRecording) copy = cf_censor_copy (recording, error);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, OPENING ",\"version\":%d,\"marked\":%s}\n", VERSION,
                   recording->is_marked ? "true" : "false");
  if (copy == NULL || !cf_journal_write_head (copy, NULL, text, error))
    return FALSE;
  for (guint i = 0; i < copy->entries->len; i++)
    if (!cf_journal_write_entry (&g_array_index (copy->entries, CfEntry, i), NULL, text, error))
      return FALSE;

  g_autofree char *last = print_last_line (text->str, text->len);
  g_string_append_printf (text, "%s\n", last);

  int fault = cf_disk_replace_privately (path, text->str, text->len);
  g_autofree char *shown = g_filename_display_name (path);
  if (fault != 0)
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (fault), _ ("Could not write “%s”: %s"),
                 shown, cf_disk_describe (fault));
  return fault == 0;
}

static gboolean
refuse (GError **error, const char *reason)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, reason);
  return FALSE;
}

static gboolean
read_text (CfRecording *recording, const char *text, gsize length, GError **error)
{
  g_autofree char *sample = print_last_line ("", 0);
  gsize first_length = strcspn (text, "\n");
  g_auto (CfValue) first = CF_UNDEFINED;

  if (!cf_json_parse (text, (gssize) first_length, &first, NULL)
      || !cf_string_is (cf_object_get (first, "format"), FORMAT))
    return refuse (error, _ ("This is not a run that “catchflow history export” wrote."));
  if (!cf_value_equal (cf_object_get (first, "version"), CF_NUMBER (VERSION)))
    {
      g_autofree char *version = cf_json_print (cf_object_get (first, "version"), 0);
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                   _ ("It has format version %s, and this Catchflow reads version %d. Use a newer "
                      "Catchflow."),
                   version, VERSION);
      return FALSE;
    }

  const char *end = text + length - MIN (length, strlen (sample));
  const char *head = text + first_length + 1;
  const char *entries = head < end ? memchr (head, '\n', end - head) : NULL;
  g_autofree char *last = print_last_line (text, end - text);
  if (entries == NULL || !g_str_equal (end, last))
    return refuse (error, _ ("The file is damaged or cut short. Export the run again."));

  entries++;
  recording->is_marked = cf_value_is_truthy (cf_object_get (first, "marked"));
  return cf_journal_read_head (recording, head, entries - head, error)
         && cf_journal_read_entries (recording, entries, end - entries, error);
}

static gboolean
read_file (CfRecording *recording, const char *path, GError **error)
{
  g_autofree char *text = NULL;
  GStatBuf status;
  gsize length;

  if (g_stat (path, &status) == 0
      && (!S_ISREG (status.st_mode) || status.st_size > (goffset) MAX_MEGABYTES << 20))
    return refuse (error, _ ("This is not a plain file, or is too large to be a run."));
  if (!g_file_get_contents (path, &text, &length, error))
    return FALSE;

  /* Mail and version control may change line breaks, which the checksum must not mind. */
  cf_text_tidy (&(GString){ text, length, length + 1 });
  return read_text (recording, text, strlen (g_strchomp (text)), error);
}

CfRecording *
cf_run_file_load (const char *path, CfRegistry registry, GError **error)
{
  g_autoptr (CfRecording) recording =
      cf_recording_new (NULL, (CfProgramOptions){ 0 }, CF_UNDEFINED);
  g_autofree char *name = g_filename_display_name (path);

  if (!read_file (recording, path, error))
    {
      g_prefix_error (error, "%s: ", name);
      return NULL;
    }
  g_clear_pointer (&recording->path, g_free);
  recording->registry = registry;
  recording->dead_end = g_strdup (_ ("An exported run is only for looking at."));
  return g_steal_pointer (&recording);
}

gboolean
cf_run_file_recognize (const char *path)
{
  g_autoptr (GMappedFile) file =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new (path, FALSE, NULL) : NULL;
  g_autofree char *lower = g_ascii_strdown (path, -1);

  return g_str_has_suffix (lower, CF_RUN_FILE_SUFFIX)
         || (file != NULL && g_mapped_file_get_length (file) >= strlen (OPENING)
             && memcmp (g_mapped_file_get_contents (file), OPENING, strlen (OPENING)) == 0);
}
