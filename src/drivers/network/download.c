#include "drivers/network/download.h"

#include "drivers/network/network.h"
#include "model/file/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

struct CfDownload
{
  char *target;
  char *draft; /* NULL unless it exists */
  FILE *file;
};

static gboolean
refuse (CfDownload *self, GError **error)
{
  const char *cause = g_strerror (errno);
  g_autofree char *shown = g_filename_display_name (self->target);

  return cf_network_refuse (error, _ ("“%s” could not be written (%s)"), shown, cause);
}

static gboolean
open_draft (CfDownload *self, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (self->target);
  g_autofree char *draft = g_build_filename (folder, CF_DISK_TEMPORARY_NAME, NULL);
  struct stat old;
  gboolean replaces = stat (self->target, &old) == 0;
  int descriptor;

  if (!replaces && errno != ENOENT)
    return refuse (self, error);
  if (replaces && !S_ISREG (old.st_mode))
    return cf_network_refuse (error, _ ("saveTo must name a file, not a folder or a device"));
  if (replaces && access (self->target, W_OK) != 0)
    return refuse (self, error);

  descriptor = g_mkstemp_full (draft, O_WRONLY | O_CLOEXEC, replaces ? 0600 : 0666);
  if (descriptor < 0)
    return refuse (self, error);
  if (replaces)
    {
      cf_disk_copy_owner (descriptor, &old);
      fchmod (descriptor, old.st_mode & ACCESSPERMS);
    }
  self->draft = g_steal_pointer (&draft);
  self->file = fdopen (descriptor, "wb");
  return TRUE;
}

CfDownload *
cf_download_new (const char *path, GError **error)
{
  CfDownload *self = g_new0 (CfDownload, 1);

  /* A link stays a link: the file behind it is replaced. */
  self->target = cf_disk_follow_links (path);
  if (!open_draft (self, error))
    g_clear_pointer (&self, cf_download_free);
  return self;
}

void
cf_download_free (CfDownload *self)
{
  g_clear_pointer (&self->file, fclose);
  if (self->draft != NULL)
    unlink (self->draft);
  g_free (self->draft);
  g_free (self->target);
  g_free (self);
}

gboolean
cf_download_write (CfDownload *self, const char *bytes, gsize length, GError **error)
{
  return fwrite (bytes, 1, length, self->file) == length || refuse (self, error);
}

gboolean
cf_download_keep (CfDownload *self, GError **error)
{
  if (fflush (self->file) != 0 || fsync (fileno (self->file)) != 0
      || rename (self->draft, self->target) != 0)
    return refuse (self, error);

  g_autofree char *folder = g_path_get_dirname (self->target);
  cf_disk_sync_folder (folder);
  g_clear_pointer (&self->draft, g_free);
  return TRUE;
}
