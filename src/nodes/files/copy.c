#include "nodes/files/walk.h"

#include "model/file/disk.h"

#include <fcntl.h>
#include <unistd.h>

#define BLOCK_SIZE ((gsize) 128 * 1024)

/* The functions that return an int give 0 or an errno. */

/* Blocks of zeroes become holes, so that a sparse file stays small. */
static int
pour (int from, int to, GCancellable *cancellable)
{
  g_autofree char *block = g_malloc (BLOCK_SIZE);
  off_t size = 0;
  gssize count;

  while ((count = TEMP_FAILURE_RETRY (read (from, block, BLOCK_SIZE))) > 0)
    {
      int number = 0;

      size += count;
      if (g_cancellable_is_cancelled (cancellable))
        number = ECANCELED;
      else if (block[0] != 0 || memcmp (block, block + 1, count - 1) != 0)
        number = cf_disk_write (to, block, count, NULL);
      else if (lseek (to, size, SEEK_SET) < 0)
        number = errno;
      if (number != 0)
        return number;
    }
  return count == 0 && ftruncate (to, size) == 0 && fsync (to) == 0 ? 0 : errno;
}

static int
copy_file (const CfEntry *entry, const char *path, GCancellable *cancellable)
{
  int from = openat (entry->folder, entry->name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (from < 0)
    return errno;

  int to = open (path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  int number = to < 0 ? errno : pour (from, to, cancellable);
  if (to >= 0 && close (to) != 0 && number == 0)
    number = errno;
  close (from);
  return number;
}

static int
copy_link (const CfEntry *entry, const char *path)
{
  char target[PATH_MAX + 1] = "";

  return readlinkat (entry->folder, entry->name, target, PATH_MAX) >= 0
                 && symlink (target, path) == 0
             ? 0
             : errno;
}

/* Not every file system or user can set these. A folder stays open to its owner, who may yet have
 * to merge it or take it back. */
static void
copy_attributes (const struct stat *status, const char *path, gboolean keeps_owner)
{
  G_GNUC_UNUSED gboolean owned = keeps_owner
                                 && (lchown (path, status->st_uid, status->st_gid) == 0
                                     || lchown (path, (uid_t) -1, status->st_gid) == 0);

  if (S_ISDIR (status->st_mode))
    chmod (path, (status->st_mode & ALLPERMS) | S_IRWXU);
  else if (S_ISREG (status->st_mode))
    chmod (path, status->st_mode & ACCESSPERMS);
  utimensat (AT_FDCWD, path, (struct timespec[]){ status->st_atim, status->st_mtim },
             AT_SYMLINK_NOFOLLOW);
}

static gboolean
copy_into (CfWalk *self, const CfEntry *entry, gpointer folder)
{
  g_autofree char *path = g_build_filename (folder, entry->name, NULL);

  return cf_walk_duplicate (self, entry, path);
}

gboolean
cf_walk_duplicate (CfWalk *self, const CfEntry *entry, const char *to)
{
  mode_t mode = entry->status.st_mode;
  int number = CF_DISK_NOT_ORDINARY;

  if (S_ISREG (mode))
    number = copy_file (entry, to, self->cancellable);
  else if (S_ISLNK (mode))
    number = copy_link (entry, to);
  else if (S_ISDIR (mode))
    number = mkdir (to, 0700) == 0 ? 0 : errno;
  if (number != 0)
    return cf_walk_fail (self, entry, number);

  if (S_ISDIR (mode))
    {
      if (!cf_walk_into (self, entry, copy_into, (gpointer) to))
        return FALSE;
      cf_disk_sync_folder (to);
    }
  else if (self->copied != NULL)
    g_hash_table_add (self->copied, cf_entry_dup_stamp (entry));
  copy_attributes (&entry->status, to, self->copied != NULL);
  return TRUE;
}
