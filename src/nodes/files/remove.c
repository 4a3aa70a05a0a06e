#include "nodes/files/walk.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <unistd.h>

gboolean
cf_walk_check_removable (CfWalk *self, const CfEntry *entry)
{
  const struct stat *status = &entry->status;

  if (!S_ISDIR (status->st_mode))
    return TRUE;
  if (cf_folder_holds (status, "/"))
    return cf_walk_refuse (self, NULL, _ ("it is the root folder"));
  if (cf_folder_holds (status, self->home))
    return cf_walk_refuse (self, NULL, _ ("it is the home folder, or holds it"));
  if (cf_folder_holds (status, self->workflow_folder))
    return cf_walk_refuse (self, NULL, _ ("it is the workflow’s own folder, or holds it"));
  if (g_str_has_suffix (entry->name, "/.") || g_str_has_suffix (entry->name, "/.."))
    return cf_walk_refuse (self, NULL, _ ("its path ends in “.” or “..”. Give the folder’s name"));
  return TRUE;
}

static gboolean
unlink_entry (CfWalk *self, const CfEntry *entry)
{
  if (unlinkat (entry->folder, entry->name, S_ISDIR (entry->status.st_mode) ? AT_REMOVEDIR : 0)
      == 0)
    self->has_changed = TRUE;
  else if (errno == ENOTEMPTY && !self->recursive)
    return cf_walk_refuse (self, entry,
                           _ ("the folder is not empty. Set “recursive” to delete all in it"));
  else if (errno != ENOENT)
    return cf_walk_fail (self, entry, errno);
  return TRUE;
}

static gboolean
remove_entry (CfWalk *self, const CfEntry *entry, gpointer data)
{
  if (!S_ISDIR (entry->status.st_mode))
    {
      g_autofree char *stamp = self->copied != NULL ? cf_entry_dup_stamp (entry) : NULL;

      if (stamp != NULL && !g_hash_table_contains (self->copied, stamp))
        return cf_walk_refuse (self, entry, _ ("it changed during the move, so it was kept"));
    }
  else if (entry->parent != NULL && entry->status.st_dev != entry->parent->status.st_dev)
    return cf_walk_refuse (self, entry, _ ("another file system is mounted there. Unmount it"));
  else if (self->recursive && !cf_walk_into (self, entry, remove_entry, NULL))
    return FALSE;
  return unlink_entry (self, entry);
}

gboolean
cf_walk_remove (CfWalk *self, const CfEntry *entry)
{
  return remove_entry (self, entry, NULL);
}

gboolean
cf_walk_delete (CfWalk *self, const char *path)
{
  CfEntry top;

  if (!cf_entry_find (&top, path))
    return errno == ENOENT || cf_walk_fail (self, NULL, errno);
  return cf_walk_check_removable (self, &top) && cf_walk_remove (self, &top);
}
