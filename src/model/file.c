/* Workflows to and from the disk. */
#include "model/file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define MAX_SYMBOLIC_LINKS 40
#define READ_BYTES 65536

static gboolean
fail (GError **error, const char *path, int number, const char *action, const char *cause)
{
  g_autofree char *name = g_filename_display_name (path);
  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (number), "%s: %s: %s", name, action,
               cause ? cause : g_strerror (number));
  return FALSE;
}

/* The functions that return an int give 0 or an errno. */

/* Stops once past the size limit, since `path` may be a stream with no end. */
static int
read_file (const char *path, GString *text)
{
  int descriptor = g_open (path, O_RDONLY | O_CLOEXEC, 0);
  if (descriptor < 0)
    return errno;

  g_autofree char *chunk = g_malloc (READ_BYTES);
  gssize count = 0;
  while (text->len <= CF_MAX_FILE_BYTES
         && (count = TEMP_FAILURE_RETRY (read (descriptor, chunk, READ_BYTES))) > 0)
    g_string_append_len (text, chunk, count);
  int number = count < 0 ? errno : 0;
  close (descriptor);
  return number;
}

CfWorkflow *
cf_workflow_load (const char *path, CfRegistry registry, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  int number = read_file (path, text);
  if (number == 0)
    return cf_workflow_parse (text->str, (gssize) text->len, path, registry, error);
  fail (error, path, number, _ ("cannot be read"), NULL);
  return NULL;
}

/* Where a chain of links ends, whether or not a file is there yet. */
static char *
follow_links (const char *path)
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

static int
fill (int descriptor, const char *text, const GStatBuf *old)
{
  if (old)
    {
      /* Only root may give a file away, and some file systems have no owners or modes at all.
       * Where these fail, the file stays private. */
      G_GNUC_UNUSED gboolean owned = fchown (descriptor, old->st_uid, old->st_gid) == 0
                                     || fchown (descriptor, (uid_t) -1, old->st_gid) == 0;
      fchmod (descriptor, old->st_mode & ALLPERMS);
    }
  for (gsize left = strlen (text); left > 0;)
    {
      gssize count = TEMP_FAILURE_RETRY (write (descriptor, text, left));
      if (count < 0)
        return errno;
      text += count;
      left -= count;
    }
  return fsync (descriptor) == 0 ? 0 : errno;
}

/* Makes a rename durable, on the file systems that can. */
static void
sync_folder (const char *folder)
{
  int descriptor = g_open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
  if (descriptor < 0)
    return;
  fsync (descriptor);
  close (descriptor);
}

/* g_file_set_contents_full() would put the umask on the old file's mode, and drop its owner. */
static int
replace (const char *target, const char *text, const GStatBuf *old)
{
  g_autofree char *folder = g_path_get_dirname (target);
  g_autofree char *temporary = g_build_filename (folder, ".catchflow-XXXXXX", NULL);
  int descriptor = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, old ? 0600 : 0666);
  if (descriptor < 0)
    return errno;

  int number = fill (descriptor, text, old);
  if (close (descriptor) != 0 && number == 0)
    number = errno;
  if (number == 0 && g_rename (temporary, target) != 0)
    number = errno;
  if (number == 0)
    sync_folder (folder);
  else
    g_unlink (temporary);
  return number;
}

gboolean
cf_workflow_save (const CfWorkflow *self, const char *path, GError **error)
{
  const char *action = _ ("cannot be saved");
  g_autofree char *text = cf_workflow_print (self);
  g_autofree char *target = follow_links (path);
  GStatBuf old;

  if (strlen (text) > CF_MAX_FILE_BYTES || self->nodes->len > CF_MAX_NODES)
    return fail (error, path, EFBIG, action,
                 _ ("the workflow is too large to open again; split it"));

  gboolean exists = g_stat (target, &old) == 0;
  if (exists ? eaccess (target, W_OK) != 0 : errno != ENOENT)
    return fail (error, path, errno, action, NULL);
  if (exists && !S_ISREG (old.st_mode))
    return fail (error, path, EINVAL, action, _ ("it is not an ordinary file"));

  int number = replace (target, text, exists ? &old : NULL);
  return number == 0 || fail (error, path, number, action, NULL);
}
