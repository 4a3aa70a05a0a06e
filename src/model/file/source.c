#include "model/file/source.h"

#include "model/file/file.h"
#include "model/file/json-form.h"

char *
cf_digest_text (const char *text, gsize length)
{
  return g_compute_checksum_for_data (G_CHECKSUM_SHA256, (const guchar *) text, length);
}

char *
cf_digest_file (const char *path)
{
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return g_strdup (CF_DIGEST_ABSENT);

  g_autoptr (GString) text =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? cf_workflow_read_text (path, NULL) : NULL;
  return text ? cf_digest_text (text->str, text->len) : g_strdup (CF_DIGEST_UNREADABLE);
}

char *
cf_digest_workflow (const CfWorkflow *workflow)
{
  g_autofree char *text = cf_workflow_print_for (workflow, workflow->path);
  return cf_digest_text (text, strlen (text));
}

/* Content is known if this empty file exists, so that processes need not take turns. */
static char *
locate (const char *digest)
{
  return g_build_filename (g_get_user_state_dir (), "catchflow", "known", digest, NULL);
}

gboolean
cf_digest_is_known (const char *digest)
{
  g_autofree char *path = locate (digest);
  return g_file_test (path, G_FILE_TEST_IS_REGULAR);
}

gboolean
cf_digest_make_known (const char *digest, GError **error)
{
  g_autofree char *path = locate (digest);
  g_autofree char *folder = g_path_get_dirname (path);

  /* If this fails, the write does too, and says why. */
  g_mkdir_with_parents (folder, 0700);
  return g_file_set_contents_full (path, "", 0, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

void
cf_source_clear (CfSource *self)
{
  g_free (self->digest);
  g_free (self->approved);
  *self = (CfSource){ NULL };
}

CfWorkflow *
cf_source_load (CfSource *self, const char *path, CfRegistry registry, GError **error)
{
  g_autoptr (GString) text = cf_workflow_read_text (path, error);
  if (!text)
    return NULL;

  self->digest = cf_digest_text (text->str, text->len);
  self->foreign = !cf_digest_is_known (self->digest);
  return cf_workflow_parse (text->str, (gssize) text->len, path, registry, error);
}
