/* A list of checksums in the folder tells the files that an export may replace from the user's. */
#include "export/export.h"

#include "model/disk.h"

#include <glib/gstdio.h>

#define LEDGER ".catchflow-exports"

static char *
make_entry (const char *name, GBytes *bytes)
{
  g_autofree char *checksum = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes);
  g_autofree char *escaped = g_strescape (name, NULL);

  return g_strdup_printf ("%s  %s\n", checksum, escaped);
}

static gboolean
may_replace (const char *path, const char *name, GBytes *wanted, const char *ledger)
{
  GStatBuf status;
  if (g_lstat (path, &status) != 0)
    return TRUE;

  g_autoptr (GMappedFile) file =
      S_ISREG (status.st_mode) ? g_mapped_file_new (path, FALSE, NULL) : NULL;
  if (file == NULL)
    return FALSE;

  g_autoptr (GBytes) present = g_mapped_file_get_bytes (file);
  g_autofree char *entry = make_entry (name, present);
  return g_bytes_equal (present, wanted) || strstr (ledger, entry) != NULL;
}

static gboolean
write_file (const char *path, const char *bytes, gsize length, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  int fault = g_mkdir_with_parents (folder, 0777) == 0 ? cf_disk_replace (path, bytes, length, NULL)
                                                       : errno;

  if (fault != 0)
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (fault), _ ("Could not write “%s”: %s"),
                 path, cf_disk_describe (fault));
  return fault == 0;
}

gboolean
cf_export_write (const CfExport *self, const char *output, GError **error)
{
  const CfExportFile *files = (const CfExportFile *) self->files->data;
  gboolean is_folder = files[0].name != NULL;
  g_autofree char *folder = is_folder ? g_strdup (output) : g_path_get_dirname (output);
  g_autofree char *base = g_path_get_basename (output);
  g_autofree char *ledger_path = g_build_filename (folder, LEDGER, NULL);
  g_autofree char *old = NULL;

  g_file_get_contents (ledger_path, &old, NULL, NULL);
  g_autoptr (GString) ledger = g_string_new (old);
  for (guint i = 0; i < self->files->len; i++)
    {
      const char *name = is_folder ? files[i].name : base;
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *entry = make_entry (name, files[i].bytes);

      if (!may_replace (path, name, files[i].bytes, old != NULL ? old : ""))
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                       _ ("“%s” is in the way: no export wrote it, or it has been changed since. "
                          "Move it, or export somewhere else."),
                       path);
          return FALSE;
        }
      if (strstr (ledger->str, entry) == NULL)
        g_string_append (ledger, entry);
    }

  /* The list goes first and keeps its old lines, so an export that was cut short can be repeated.
   */
  if (!write_file (ledger_path, ledger->str, ledger->len, error))
    return FALSE;
  for (guint i = 0; i < self->files->len; i++)
    {
      g_autofree char *path = g_build_filename (folder, is_folder ? files[i].name : base, NULL);
      if (!write_file (path, g_bytes_get_data (files[i].bytes, NULL),
                       g_bytes_get_size (files[i].bytes), error))
        return FALSE;
    }
  return TRUE;
}
