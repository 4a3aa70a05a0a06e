/* A list of checksums in the folder tells the files that an export may replace from the user's. */
#include "export/export.h"

#include "model/file/disk.h"

#include <glib/gstdio.h>

#define LEDGER ".catchflow-exports"

/* A folder's files are listed with this before their names, unlike the single files beside them. */
#define IN_FOLDER "./"
#define SUM_LENGTH 64
#define GAP "  "

typedef struct
{
  char *folder;
  GHashTable *listed; /* the ledger's lines as they were */
  GHashTable *wanted; /* the name of each file of this export, as the ledger spells it */
  GString *fresh;     /* the lines for those files */
  GString *others;    /* the lines that are not this export's to change */
  GPtrArray *stale;   /* paths */
} Plan;

static void
plan_clear (Plan *self)
{
  g_free (self->folder);
  g_hash_table_unref (self->listed);
  g_hash_table_unref (self->wanted);
  g_string_free (self->fresh, TRUE);
  g_string_free (self->others, TRUE);
  g_ptr_array_unref (self->stale);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Plan, plan_clear)

static char *
make_entry (const char *name, GBytes *bytes)
{
  g_autofree char *checksum = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes);
  g_autofree char *escaped = g_strescape (name, NULL);

  return g_strconcat (checksum, GAP, escaped, NULL);
}

/* The line that the file would have now: NULL if it is absent, and empty if it is no plain file. */
static char *
read_entry (const char *path, const char *name)
{
  GStatBuf status;
  if (g_lstat (path, &status) != 0)
    return NULL;

  g_autoptr (GMappedFile) file =
      S_ISREG (status.st_mode) ? g_mapped_file_new (path, FALSE, NULL) : NULL;
  g_autoptr (GBytes) bytes = file != NULL ? g_mapped_file_get_bytes (file) : NULL;
  return bytes != NULL ? make_entry (name, bytes) : g_strdup ("");
}

static gboolean
refuse (const char *path, GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
               _ ("“%s” is in the way: no export wrote it, or it has been changed since. "
                  "Move it, or export somewhere else."),
               path);
  return FALSE;
}

/* Sets `path` unless the user has that very file there, which then stays the user's. */
static gboolean
plan_file (Plan *self, const char *name, GBytes *bytes, char **path, GError **error)
{
  g_autofree char *place = g_build_filename (
      self->folder, name + (g_str_has_prefix (name, IN_FOLDER) ? strlen (IN_FOLDER) : 0), NULL);
  g_autofree char *entry = make_entry (name, bytes);
  g_autofree char *present = read_entry (place, name);

  g_hash_table_add (self->wanted, g_strdup (name));
  if (present != NULL && !g_hash_table_contains (self->listed, present))
    return g_str_equal (present, entry) || refuse (place, error);
  g_string_append_printf (self->fresh, "%s\n", entry);
  *path = g_steal_pointer (&place);
  return TRUE;
}

static gboolean
plan_old_line (Plan *self, const char *line, gboolean is_folder, GError **error)
{
  g_autofree char *name = g_strcompress (line + SUM_LENGTH + strlen (GAP));
  if (g_hash_table_contains (self->wanted, name))
    return TRUE;
  if (!is_folder || !g_str_has_prefix (name, IN_FOLDER) || strstr (name, "/../") != NULL)
    {
      g_string_append_printf (self->others, "%s\n", line);
      return TRUE;
    }

  g_autofree char *path = g_build_filename (self->folder, name + strlen (IN_FOLDER), NULL);
  g_autofree char *present = read_entry (path, name);
  if (present == NULL)
    return TRUE;
  if (!g_hash_table_contains (self->listed, present))
    return refuse (path, error);
  g_ptr_array_add (self->stale, g_steal_pointer (&path));
  return TRUE;
}

static gboolean
remove_stale (const Plan *self, GError **error)
{
  for (guint i = 0; i < self->stale->len; i++)
    {
      char *path = self->stale->pdata[i];
      int fault = g_unlink (path) == 0 ? 0 : errno;
      if (fault != 0 && fault != ENOENT)
        {
          g_set_error (error, G_IO_ERROR, g_io_error_from_errno (fault),
                       _ ("Could not remove “%s”: %s"), path, cf_disk_describe (fault));
          return FALSE;
        }
      /* And the folders that this has emptied. */
      do
        *strrchr (path, G_DIR_SEPARATOR) = '\0';
      while (strlen (path) > strlen (self->folder) && g_rmdir (path) == 0);
    }
  return TRUE;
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
  g_auto (Plan) plan = {
    is_folder ? g_strdup (*output != '\0' ? output : ".") : g_path_get_dirname (output),
    g_hash_table_new (g_str_hash, g_str_equal),
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    g_string_new (NULL),
    g_string_new (NULL),
    g_ptr_array_new_with_free_func (g_free),
  };
  g_autofree char *ledger = g_build_filename (plan.folder, LEDGER, NULL);
  g_autofree char *old = NULL;
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  if (!is_folder && g_str_has_suffix (output, G_DIR_SEPARATOR_S))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY,
                   _ ("“%s” names a folder, and this export is one file. Add a name for it."),
                   output);
      return FALSE;
    }
  if (!g_file_get_contents (ledger, &old, NULL, NULL))
    old = g_strdup ("");

  g_auto (GStrv) lines = g_strsplit (old, "\n", -1);
  for (GStrv line = lines; *line != NULL; line++)
    if (strlen (*line) > SUM_LENGTH + strlen (GAP))
      g_hash_table_add (plan.listed, *line);
  for (guint i = 0; i < self->files->len; i++)
    {
      g_autofree char *name =
          is_folder ? g_strconcat (IN_FOLDER, files[i].name, NULL) : g_path_get_basename (output);
      char *path = NULL;
      if (!plan_file (&plan, name, files[i].bytes, &path, error))
        return FALSE;
      g_ptr_array_add (paths, path);
    }
  for (GStrv line = lines; *line != NULL; line++)
    if (g_hash_table_contains (plan.listed, *line)
        && !plan_old_line (&plan, *line, is_folder, error))
      return FALSE;

  /* It lists the old and the new meanwhile, so an export that was cut short can be repeated. */
  g_autofree char *both = g_strconcat (plan.fresh->str, old, NULL);
  if (!write_file (ledger, both, strlen (both), error))
    return FALSE;
  for (guint i = 0; i < self->files->len; i++)
    if (paths->pdata[i] != NULL
        && !write_file (paths->pdata[i], g_bytes_get_data (files[i].bytes, NULL),
                        g_bytes_get_size (files[i].bytes), error))
      return FALSE;
  g_string_append (plan.others, plan.fresh->str);
  return remove_stale (&plan, error)
         && write_file (ledger, plan.others->str, plan.others->len, error);
}
