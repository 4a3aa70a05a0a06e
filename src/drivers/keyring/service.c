/* The keyring's side of engine/host/keyring.h: the Secret Service, through libsecret. */
#include "engine/host/keyring.h"

#include <glib/gi18n-lib.h>
#include <gmodule.h>
#include <libsecret/secret.h>

#define SERVICE_NAME "org.freedesktop.secrets"

static const SecretSchema schema = {
  "io.github.catchflow.Secret",
  SECRET_SCHEMA_NONE,
  { { "name", SECRET_SCHEMA_ATTRIBUTE_STRING }, { "environment", SECRET_SCHEMA_ATTRIBUTE_STRING } },
};

typedef struct
{
  const CfKeyringRequest *request;
  SecretService *service;
  GCancellable *cancellable;
} Visit;

static gboolean
is_running (GCancellable *cancellable)
{
  g_autoptr (GDBusConnection) bus = g_bus_get_sync (G_BUS_TYPE_SESSION, cancellable, NULL);
  if (bus == NULL)
    return FALSE;

  g_autoptr (GVariant) owner = g_dbus_connection_call_sync (
      bus, "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus", "GetNameOwner",
      g_variant_new ("(s)", SERVICE_NAME), NULL, G_DBUS_CALL_FLAGS_NONE, -1, cancellable, NULL);
  return owner != NULL;
}

/* The default environment is named too, since a search matches any value of what it leaves out. */
static GHashTable *
describe (const Visit *self, const char *name)
{
  const char *environment = self->request->environment;
  return secret_attributes_build (&schema, "name", name, "environment",
                                  environment != NULL ? environment : "", NULL);
}

/* Leaves `item` NULL if there is none. One that stays locked is an error. */
static gboolean
find_item (const Visit *self, const char *name, SecretItem **item, GError **error)
{
  g_autoptr (GHashTable) attributes = describe (self, name);
  g_autolist (SecretItem) items = secret_service_search_sync (
      self->service, &schema, attributes,
      self->request->attended ? SECRET_SEARCH_UNLOCK : SECRET_SEARCH_NONE, self->cancellable,
      error);

  if (items == NULL)
    return *error == NULL;
  /* Only this tells for sure: an item's own flag lags behind an unlocking. */
  if (!secret_item_load_secret_sync (items->data, self->cancellable, error))
    return FALSE;
  *item = g_object_ref (items->data);
  return TRUE;
}

static gboolean
read_texts (const Visit *self, GHashTable *texts, GError **error)
{
  for (const char *const *name = self->request->names; *name != NULL; name++)
    {
      g_autoptr (SecretItem) item = NULL;
      if (!find_item (self, *name, &item, error))
        return FALSE;
      if (item == NULL)
        continue;

      g_autoptr (SecretValue) value = secret_item_get_secret (item);
      gsize length = 0;
      const char *bytes = secret_value_get (value, &length);
      g_hash_table_insert (texts, g_strdup (*name), g_strndup (bytes, length));
    }
  return TRUE;
}

static gboolean
store (const Visit *self, const char *name, GError **error)
{
  const char *environment = self->request->environment;
  g_autoptr (GHashTable) attributes = describe (self, name);
  g_autoptr (SecretValue) value = secret_value_new (self->request->text, -1, "text/plain");
  g_autofree char *label = environment != NULL
                               ? g_strdup_printf ("Catchflow: %s (%s)", name, environment)
                               : g_strdup_printf ("Catchflow: %s", name);

  return secret_service_store_sync (self->service, &schema, attributes, SECRET_COLLECTION_DEFAULT,
                                    label, value, self->cancellable, error);
}

static gboolean
serve (const Visit *self, GHashTable *texts, GError **error)
{
  g_autoptr (SecretItem) item = NULL;

  if (self->request->verb == CF_KEYRING_READ)
    return read_texts (self, texts, error);
  if (self->request->verb == CF_KEYRING_STORE)
    return store (self, self->request->names[0], error);
  return find_item (self, self->request->names[0], &item, error)
         && (item == NULL || secret_item_delete_sync (item, self->cancellable, error));
}

G_MODULE_EXPORT CfKeyringDriver cf_keyring_serve;

gboolean
cf_keyring_serve (const CfKeyringRequest *request, GHashTable *texts, GFunc answered, gpointer data,
                  GCancellable *cancellable, GError **error)
{
  g_autoptr (SecretService) service = NULL;
  g_autoptr (GError) fault = NULL;

  if (request->attended || is_running (cancellable))
    service = secret_service_open_sync (SECRET_TYPE_SERVICE, NULL, SECRET_SERVICE_OPEN_SESSION,
                                        cancellable, NULL);
  if (service == NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _ ("There is no keyring in this session."));
      return FALSE;
    }

  answered ((gpointer) request, data);
  if (serve (&(Visit){ request, service, cancellable }, texts, &fault))
    return TRUE;

  if (fault == NULL || g_error_matches (fault, SECRET_ERROR, SECRET_ERROR_IS_LOCKED))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                         _ ("The keyring is locked."));
  else
    {
      g_dbus_error_strip_remote_error (fault);
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The keyring refused: %s."),
                   fault->message);
    }
  return FALSE;
}
