/* The desktop keyring, where each environment has secrets of its own. A request blocks its thread,
 * but never for long: an answer that does not come is an error. */
#pragma once

#include <gio/gio.h>

typedef enum
{
  CF_KEYRING_READ,
  CF_KEYRING_STORE,
  CF_KEYRING_REMOVE,
} CfKeyringVerb;

typedef struct
{
  CfKeyringVerb verb;
  const char *environment;  /* NULL for the default */
  const char *const *names; /* just one, except to read */
  const char *text;         /* to store */
  gboolean attended;        /* the keyring may be started, and may ask to be unlocked */
} CfKeyringRequest;

/* What was read, name to text, which is empty for the other verbs. NULL on failure. */
GHashTable *cf_keyring_ask (CfKeyringRequest request, GError **error);

/* What the keyring module does. It calls `answered` once the keyring has shown a sign of life. */
typedef gboolean CfKeyringDriver (const CfKeyringRequest *request, GHashTable *texts,
                                  GFunc answered, gpointer data, GCancellable *cancellable,
                                  GError **error);
