/* Copying and moving. A copy is made under a hidden name, and gets its own only once it is whole.
 */
#include "nodes/files/walk.h"

#include "model/file/disk.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <unistd.h>

#define EXISTS N_ ("the destination exists. Set “overwrite” to replace it")

static gboolean
is_folder (const char *path)
{
  CfEntry entry;

  return cf_entry_find (&entry, path) && S_ISDIR (entry.status.st_mode);
}

/* Gives 0 or an errno. */
static int
rename_entry (const CfEntry *entry, const char *to, gboolean overwrite)
{
  CfEntry there;

  if (renameat2 (entry->folder, entry->name, AT_FDCWD, to, overwrite ? 0 : RENAME_NOREPLACE) == 0)
    return 0;
  if (overwrite || errno != EINVAL)
    return errno;

  /* NFS has no RENAME_NOREPLACE. */
  return cf_entry_find (&there, to) ? EEXIST : rename_entry (entry, to, TRUE);
}

static gboolean place (CfWalk *self, const CfEntry *entry, const char *to);

static gboolean
place_in (CfWalk *self, const CfEntry *entry, gpointer folder)
{
  g_autofree char *to = g_build_filename (folder, entry->name, NULL);

  return place (self, entry, to);
}

/* Within one file system. A folder is merged into one that is there, which loses nothing else. */
static gboolean
place (CfWalk *self, const CfEntry *entry, const char *to)
{
  if (self->overwrite && S_ISDIR (entry->status.st_mode) && is_folder (to))
    return cf_walk_into (self, entry, place_in, (gpointer) to)
           && (unlinkat (entry->folder, entry->name, AT_REMOVEDIR) == 0
               || cf_walk_fail (self, entry, errno));

  int number = rename_entry (entry, to, self->overwrite);
  if (number == EEXIST)
    return cf_walk_refuse (self, NULL, _ (EXISTS));
  if (number != 0)
    return cf_walk_fail (self, entry, number);
  self->has_changed = TRUE;
  return TRUE;
}

static gboolean
copy_whole (CfWalk *self, const CfEntry *entry, const char *to)
{
  g_autofree char *folder = is_folder (to) ? g_strdup (to) : g_path_get_dirname (to);
  g_autofree char *hidden = g_build_filename (folder, CF_DISK_TEMPORARY_NAME, NULL);
  CfEntry made;

  if (g_mkdtemp (hidden) == NULL)
    return cf_walk_fail (self, NULL, errno);

  g_autofree char *copy = g_build_filename (hidden, "copy", NULL);
  gboolean is_done = cf_walk_duplicate (self, entry, copy)
                     && !g_cancellable_set_error_if_cancelled (self->cancellable, self->error)
                     && (cf_entry_find (&made, copy) || cf_walk_fail (self, NULL, errno))
                     && place (self, &made, to);
  if (cf_entry_find (&made, copy))
    cf_walk_remove (&(CfWalk){ .recursive = TRUE }, &made);
  rmdir (hidden);
  cf_disk_sync_folder (folder);
  return is_done;
}

/* Why `entry` cannot go to `to`, or NULL. */
static const char *
find_objection (CfWalk *self, const CfEntry *entry, const char *to)
{
  g_autofree char *around_from = g_path_get_dirname (entry->name);
  g_autofree char *around_to = g_path_get_dirname (to);
  gboolean moves_folder = S_ISDIR (entry->status.st_mode);
  struct stat source;
  struct stat target;
  CfEntry there;

  if (stat (entry->name, &source) == 0 && stat (to, &target) == 0
      && cf_status_is_same (&source, &target))
    return _ ("they are one and the same");
  if (moves_folder && cf_folder_holds (&entry->status, around_to))
    return _ ("a folder cannot go inside itself");
  if (!cf_entry_find (&there, to))
    return NULL;
  if (S_ISDIR (there.status.st_mode) && (!moves_folder || !self->overwrite))
    return _ ("the destination is a folder that exists. To go inside it, end “to” with a slash");
  if (!self->overwrite)
    return _ (EXISTS);
  if (!moves_folder)
    return S_ISREG (there.status.st_mode) || S_ISLNK (there.status.st_mode)
               ? NULL
               : _ ("the destination is not an ordinary file");
  if (!S_ISDIR (there.status.st_mode))
    return _ ("a folder cannot replace a file");
  if (cf_folder_holds (&there.status, around_from))
    return _ ("a folder cannot be merged into one that holds it");
  return self->recursive ? NULL : _ ("both are folders. Set “recursive” to merge them");
}

static gboolean
check_destination (CfWalk *self, const CfEntry *entry, const char *to)
{
  g_autofree char *folder = g_path_get_dirname (to);
  const char *objection = find_objection (self, entry, to);

  if (objection != NULL)
    return cf_walk_refuse (self, NULL, objection);
  if (g_file_test (folder, G_FILE_TEST_IS_DIR))
    return TRUE;
  g_set_error_literal (self->error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                       _ ("the destination’s folder does not exist. Make that first"));
  return FALSE;
}

gboolean
cf_walk_copy (CfWalk *self, const char *from, const char *to)
{
  g_autofree char *real = realpath (from, NULL);
  CfEntry top;

  if (real == NULL || !cf_entry_find (&top, real))
    return cf_walk_fail (self, NULL, errno);
  if (S_ISDIR (top.status.st_mode) && !self->recursive)
    return cf_walk_refuse (self, NULL, _ ("it is a folder. Set “recursive” to copy all in it"));
  return check_destination (self, &top, to) && copy_whole (self, &top, to);
}

/* The original goes only once its copy is on the disk, and only as far as it has not changed. */
static gboolean
move_by_copying (CfWalk *self, const CfEntry *entry, const char *to)
{
  g_autoptr (GHashTable) copied = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  CfEntry now;

  self->copied = copied;
  self->recursive = TRUE;
  gboolean is_done = copy_whole (self, entry, to)
                     && (!cf_entry_find (&now, entry->name) || cf_walk_remove (self, &now));
  self->copied = NULL;
  return is_done;
}

gboolean
cf_walk_move (CfWalk *self, const char *from, const char *to)
{
  CfEntry top;

  if (!cf_entry_find (&top, from))
    return cf_walk_fail (self, NULL, errno);
  if (!cf_walk_check_removable (self, &top) || !check_destination (self, &top, to))
    return FALSE;
  if (place (self, &top, to))
    return TRUE;
  if (self->last_errno != EXDEV)
    return FALSE;
  g_clear_error (self->error);
  return move_by_copying (self, &top, to);
}
