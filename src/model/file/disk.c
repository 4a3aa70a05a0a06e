#include "model/file/disk.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define MAX_SYMBOLIC_LINKS 40
#define WRITE_BYTES ((gsize) 1024 * 1024)

const char *
cf_disk_describe (int number)
{
  return number == CF_DISK_NOT_ORDINARY ? _ ("it is not an ordinary file") : g_strerror (number);
}

int
cf_disk_write (int descriptor, const char *bytes, gsize length, GCancellable *cancellable)
{
  while (length > 0)
    {
      if (g_cancellable_is_cancelled (cancellable))
        return ECANCELED;
      gssize count = TEMP_FAILURE_RETRY (write (descriptor, bytes, MIN (length, WRITE_BYTES)));
      if (count < 0)
        return errno;
      bytes += count;
      length -= count;
    }
  return 0;
}

char *
cf_disk_follow_links (const char *path)
{
  char *target = g_strdup (path);
  for (guint i = 0; i < MAX_SYMBOLIC_LINKS; i++)
    {
      g_autofree char *link = g_file_read_link (target, NULL);
      if (!link)
        break;
      g_autofree char *folder = g_path_get_dirname (target);
      g_free (target);
      target = g_path_is_absolute (link) ? g_strdup (link) : g_build_filename (folder, link, NULL);
    }
  return target;
}

void
cf_disk_copy_owner (int descriptor, const struct stat *old)
{
  G_GNUC_UNUSED gboolean owned = fchown (descriptor, old->st_uid, old->st_gid) == 0
                                 || fchown (descriptor, (uid_t) -1, old->st_gid) == 0;
}

static int
fill (int descriptor, const char *bytes, gsize length, const GStatBuf *old,
      GCancellable *cancellable)
{
  if (old)
    {
      cf_disk_copy_owner (descriptor, old);
      fchmod (descriptor, old->st_mode & ALLPERMS);
    }
  int number = cf_disk_write (descriptor, bytes, length, cancellable);
  return number != 0 || fsync (descriptor) == 0 ? number : errno;
}

void
cf_disk_sync_folder (const char *folder)
{
  int descriptor = g_open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
  if (descriptor < 0)
    return;
  fsync (descriptor);
  close (descriptor);
}

/* g_file_set_contents_full() would put the umask on the old file's mode, and drop its owner. */
static int
replace (const char *target, const char *bytes, gsize length, const GStatBuf *old, int mode,
         GCancellable *cancellable)
{
  g_autofree char *folder = g_path_get_dirname (target);
  g_autofree char *temporary = g_build_filename (folder, CF_DISK_TEMPORARY_NAME, NULL);
  int descriptor = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, old ? 0600 : mode);
  if (descriptor < 0)
    return errno;

  int number = fill (descriptor, bytes, length, old, cancellable);
  if (close (descriptor) != 0 && number == 0)
    number = errno;
  if (number == 0 && g_cancellable_is_cancelled (cancellable))
    number = ECANCELED;
  if (number == 0 && g_rename (temporary, target) != 0)
    number = errno;
  if (number == 0)
    cf_disk_sync_folder (folder);
  else
    g_unlink (temporary);
  return number;
}

static int
replace_or_create (const char *path, const char *bytes, gsize length, int mode,
                   GCancellable *cancellable)
{
  g_autofree char *target = cf_disk_follow_links (path);
  GStatBuf old;

  gboolean exists = g_stat (target, &old) == 0;
  if (exists ? eaccess (target, W_OK) != 0 : errno != ENOENT)
    return errno;
  if (exists && !S_ISREG (old.st_mode))
    return CF_DISK_NOT_ORDINARY;
  return replace (target, bytes, length, exists ? &old : NULL, mode, cancellable);
}

int
cf_disk_replace (const char *path, const char *bytes, gsize length, GCancellable *cancellable)
{
  return replace_or_create (path, bytes, length, 0666, cancellable);
}

int
cf_disk_replace_privately (const char *path, const char *bytes, gsize length)
{
  return replace_or_create (path, bytes, length, 0600, NULL);
}
