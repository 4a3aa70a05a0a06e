/* Where $secret.NAME comes from: an environment variable, else a systemd credential, else the
 * keyring. */
#pragma once

#include <glib.h>

typedef enum
{
  CF_SECRET_MISSING,
  CF_SECRET_VARIABLE,
  CF_SECRET_CREDENTIAL,
  CF_SECRET_KEYRING,
} CfSecretSource;

/* The secrets of one environment that have been looked for. One thread uses it at a time. */
typedef struct CfSecrets CfSecrets;

CfSecrets *cf_secrets_new (void);
void cf_secrets_free (CfSecrets *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfSecrets, cf_secrets_free)

/* Looks for those not yet found, which may wait for the keyring (see CfKeyringRequest). The error
 * names every one that is missing. */
gboolean cf_secrets_fetch (CfSecrets *self, const char *environment, const char *const *names,
                           gboolean attended, GError **error);
void cf_secrets_add_all (CfSecrets *self, const CfSecrets *others);

const char **cf_secrets_list_names (const CfSecrets *self);                /* free only the array */
const char *cf_secrets_get_text (const CfSecrets *self, const char *name); /* or NULL */
CfSecretSource cf_secrets_get_source (const CfSecrets *self, const char *name);
/* Why the last fetch could not ask the keyring, or NULL. */
const char *cf_secrets_get_keyring_fault (const CfSecrets *self);
