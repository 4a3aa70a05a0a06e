/* Workflows to and from the disk. */
#include "model/file/file.h"

#include "model/file/disk.h"
#include "model/file/json-form.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define READ_BYTES 65536

static gboolean
fail (GError **error, const char *path, int number, const char *action, const char *cause)
{
  g_autofree char *name = g_filename_display_name (path);
  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (number), "%s: %s: %s", name, action,
               cause ? cause : cf_disk_describe (number));
  return FALSE;
}

/* Gives 0 or an errno. Stops once past the size limit, since `path` may be a stream with no end. */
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

GString *
cf_workflow_read_text (const char *path, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  int number = read_file (path, text);
  if (number == 0)
    return g_steal_pointer (&text);
  fail (error, path, number, _ ("cannot be read"), NULL);
  return NULL;
}

CfWorkflow *
cf_workflow_load (const char *path, CfRegistry registry, GError **error)
{
  g_autoptr (GString) text = cf_workflow_read_text (path, error);
  return text ? cf_workflow_parse (text->str, (gssize) text->len, path, registry, error) : NULL;
}

gboolean
cf_workflow_save (const CfWorkflow *self, const char *path, GError **error)
{
  const char *action = _ ("cannot be saved");
  g_autofree char *text = cf_workflow_print_for (self, path);

  if (strlen (text) > CF_MAX_FILE_BYTES || self->nodes->len > CF_MAX_NODES)
    return fail (error, path, EFBIG, action,
                 _ ("the workflow is too large to open again; split it"));

  int number = cf_disk_replace (path, text, strlen (text), NULL);
  return number == 0 || fail (error, path, number, action, NULL);
}
