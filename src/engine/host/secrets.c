#include "engine/host/secrets.h"

#include "engine/host/keyring.h"

#include <glib/gi18n-lib.h>

#define PREFIX "CATCHFLOW_SECRET_"

typedef struct
{
  CfSecretSource source;
  char text[];
} Secret;

struct CfSecrets
{
  GHashTable *found; /* name to Secret */
  GError *keyring_fault;
};

CfSecrets *
cf_secrets_new (void)
{
  CfSecrets *self = g_new0 (CfSecrets, 1);

  self->found = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return self;
}

void
cf_secrets_free (CfSecrets *self)
{
  g_hash_table_unref (self->found);
  g_clear_error (&self->keyring_fault);
  g_free (self);
}

static gboolean
add (CfSecrets *self, const char *name, const char *text, CfSecretSource source)
{
  if (text == NULL)
    return FALSE;

  gsize size = strlen (text) + 1;
  Secret *secret = g_malloc (sizeof *secret + size);
  secret->source = source;
  g_strlcpy (secret->text, text, size);
  g_hash_table_insert (self->found, g_strdup (name), secret);
  return TRUE;
}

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

static gboolean
find_nearby (CfSecrets *self, const char *name)
{
  g_autofree char *variable = g_strconcat (PREFIX, name, NULL);
  if (g_hash_table_contains (self->found, name)
      || add (self, name, g_getenv (variable), CF_SECRET_VARIABLE))
    return TRUE;

  g_autofree char *credential = read_credential (name);
  return add (self, name, credential, CF_SECRET_CREDENTIAL);
}

static void
report_missing (const CfSecrets *self, const char *environment, GStrv names, GError **error)
{
  guint count = g_strv_length (names);
  g_autofree char *list = g_strjoinv ("”, “", names);
  g_autofree char *variables = g_strjoinv (", " PREFIX, names);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text,
                   g_dngettext (GETTEXT_PACKAGE,
                                "The secret “%s” is not set. Set the environment variable %s%s.",
                                "The secrets “%s” are not set. Set the environment variables %s%s.",
                                count),
                   list, PREFIX, variables);
  g_string_append_c (text, ' ');
  if (self->keyring_fault != NULL)
    g_string_append (text, self->keyring_fault->message);
  else if (environment != NULL)
    g_string_append_printf (text, _ ("Or choose “%s” in the designer, and use its Secrets page."),
                            environment);
  else
    g_string_append (text, _ ("Or use the designer’s Secrets page."));
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, text->str);
}

gboolean
cf_secrets_fetch (CfSecrets *self, const char *environment, const char *const *names,
                  gboolean attended, GError **error)
{
  g_autoptr (GPtrArray) wanted = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (GPtrArray) missing = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (GHashTable) kept = NULL;

  g_clear_error (&self->keyring_fault);
  for (guint i = 0; names[i] != NULL; i++)
    if (!find_nearby (self, names[i]))
      g_ptr_array_add (wanted, (char *) names[i]);
  if (wanted->len > 0)
    kept = cf_keyring_ask ((CfKeyringRequest){ CF_KEYRING_READ, environment,
                                               (const char *const *) wanted->pdata,
                                               .attended = attended },
                           &self->keyring_fault);

  for (guint i = 0; i < wanted->len; i++)
    if (kept == NULL
        || !add (self, wanted->pdata[i], g_hash_table_lookup (kept, wanted->pdata[i]),
                 CF_SECRET_KEYRING))
      g_ptr_array_add (missing, wanted->pdata[i]);
  if (missing->len > 0)
    report_missing (self, environment, (GStrv) missing->pdata, error);
  return missing->len == 0;
}

void
cf_secrets_add_all (CfSecrets *self, const CfSecrets *others)
{
  GHashTableIter iter;
  gpointer name = NULL;
  gpointer secret = NULL;

  g_hash_table_iter_init (&iter, others->found);
  while (g_hash_table_iter_next (&iter, &name, &secret))
    add (self, name, ((Secret *) secret)->text, ((Secret *) secret)->source);
}

const char **
cf_secrets_list_names (const CfSecrets *self)
{
  return (const char **) g_hash_table_get_keys_as_array (self->found, NULL);
}

const char *
cf_secrets_get_text (const CfSecrets *self, const char *name)
{
  const Secret *secret = g_hash_table_lookup (self->found, name);
  return secret != NULL ? secret->text : NULL;
}

CfSecretSource
cf_secrets_get_source (const CfSecrets *self, const char *name)
{
  const Secret *secret = g_hash_table_lookup (self->found, name);
  return secret != NULL ? secret->source : CF_SECRET_MISSING;
}

const char *
cf_secrets_get_keyring_fault (const CfSecrets *self)
{
  return self->keyring_fault != NULL ? self->keyring_fault->message : NULL;
}
