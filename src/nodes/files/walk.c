#include "nodes/files/walk.h"

#include "model/file/disk.h"
#include "model/node-type.h"

#include <dirent.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <stdint.h>
#include <unistd.h>

#define MAX_DEPTH 200
#define MAX_LISTED 1000000

gboolean
cf_entry_find (CfEntry *entry, const char *path)
{
  *entry = (CfEntry){ .folder = AT_FDCWD, .name = path };
  return lstat (path, &entry->status) == 0;
}

static char *
dup_path (const CfEntry *entry)
{
  if (entry->parent == NULL)
    return g_strdup (entry->name);

  g_autofree char *folder = dup_path (entry->parent);
  return g_build_filename (folder, entry->name, NULL);
}

char *
cf_entry_dup_stamp (const CfEntry *entry)
{
  const struct stat *status = &entry->status;

  return g_strdup_printf ("%ju %jd %jd.%ld", (uintmax_t) status->st_ino, (intmax_t) status->st_size,
                          (intmax_t) status->st_mtim.tv_sec, status->st_mtim.tv_nsec);
}

static gboolean
set_error (CfWalk *self, const CfEntry *entry, GIOErrorEnum code, const char *cause)
{
  g_set_error_literal (self->error, G_IO_ERROR, code, cause);
  if (entry != NULL && entry->parent != NULL)
    {
      g_autofree char *path = dup_path (entry);
      g_prefix_error (self->error, _ ("at “%s”: "), path);
    }
  return FALSE;
}

gboolean
cf_walk_refuse (CfWalk *self, const CfEntry *entry, const char *cause)
{
  return set_error (self, entry, G_IO_ERROR_INVALID_ARGUMENT, cause);
}

gboolean
cf_walk_fail (CfWalk *self, const CfEntry *entry, int number)
{
  self->last_errno = number;
  return set_error (self, entry, g_io_error_from_errno (number), cf_disk_describe (number));
}

static gboolean
admit_entry (CfWalk *self, const CfEntry *folder)
{
  if (folder->depth >= MAX_DEPTH)
    g_set_error (self->error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                 _ ("its folders are nested more than %d deep"), MAX_DEPTH);
  else if (self->is_listing && ++self->listed > MAX_LISTED)
    g_set_error (self->error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                 _ ("it has more than %d entries. List a smaller folder"), MAX_LISTED);
  else
    return !g_cancellable_set_error_if_cancelled (self->cancellable, self->error);
  return FALSE;
}

static gboolean
visit_all (CfWalk *self, const CfEntry *folder, DIR *stream, CfVisit visit, gpointer data)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  const struct dirent *found;

  for (errno = 0; (found = readdir (stream)) != NULL; errno = 0)
    {
      if (g_str_equal (found->d_name, ".") || g_str_equal (found->d_name, ".."))
        continue;
      if (!admit_entry (self, folder))
        return FALSE;
      g_ptr_array_add (names, g_strdup (found->d_name));
    }
  if (errno != 0)
    return cf_walk_fail (self, folder, errno);

  g_ptr_array_sort (names, cf_names_compare);
  for (guint i = 0; i < names->len; i++)
    {
      CfEntry entry = { folder, dirfd (stream), names->pdata[i], folder->depth + 1 };

      if (g_cancellable_set_error_if_cancelled (self->cancellable, self->error))
        return FALSE;
      if (fstatat (entry.folder, entry.name, &entry.status, AT_SYMLINK_NOFOLLOW) != 0)
        {
          if (errno != ENOENT)
            return cf_walk_fail (self, &entry, errno);
        }
      else if (!visit (self, &entry, data))
        return FALSE;
    }
  return TRUE;
}

gboolean
cf_walk_into (CfWalk *self, const CfEntry *folder, CfVisit visit, gpointer data)
{
  int descriptor =
      openat (folder->folder, folder->name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  DIR *stream = descriptor >= 0 ? fdopendir (descriptor) : NULL;
  if (stream == NULL)
    {
      cf_walk_fail (self, folder, errno);
      if (descriptor >= 0)
        close (descriptor);
      return FALSE;
    }

  gboolean is_done = visit_all (self, folder, stream, visit, data);
  closedir (stream);
  return is_done;
}

gboolean
cf_status_is_same (const struct stat *a, const struct stat *b)
{
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

gboolean
cf_folder_holds (const struct stat *folder, const char *path)
{
  g_autofree char *real = realpath (path, NULL);
  struct stat status;

  for (char *slash; real != NULL && (slash = strrchr (real, '/')) != NULL; *slash = '\0')
    if (stat (real, &status) == 0 && cf_status_is_same (&status, folder))
      return TRUE;
  return stat ("/", &status) == 0 && cf_status_is_same (&status, folder);
}
