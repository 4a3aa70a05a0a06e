#include "engine/secrets.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

static char *
read_credential (const char *name)
{
  const char *folder = g_getenv ("CREDENTIALS_DIRECTORY");
  if (folder == NULL || strchr (name, '/') != NULL)
    return NULL;

  g_autofree char *path = g_build_filename (folder, name, NULL);
  char *text = NULL;
  gsize length;
  /* Editors and `echo` end a file with a line break that is no part of the secret. */
  if (g_file_get_contents (path, &text, &length, NULL) && length > 0 && text[length - 1] == '\n')
    text[length - 1] = '\0';
  return text;
}

gboolean
cf_secret_find (const char *name, CfValue *secret, GError **error)
{
  g_autofree char *variable = g_strconcat ("CATCHFLOW_SECRET_", name, NULL);
  g_autofree char *text = g_strdup (g_getenv (variable));

  if (text == NULL)
    text = read_credential (name);
  if (text == NULL)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                   _ ("The secret “%s” is not set. Put it in the environment as %s."), name,
                   variable);
      return FALSE;
    }
  if (!g_utf8_validate (text, -1, NULL))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                   _ ("The secret “%s” is not UTF-8 text."), name);
      return FALSE;
    }
  *secret = cf_string_new (text, -1);
  return TRUE;
}
