#include "engine/host/keyring.h"

#include "engine/host/module.h"

#include <glib/gi18n-lib.h>

#define MACHINE_PATIENCE (5 * G_TIME_SPAN_SECOND)
#define PERSON_PATIENCE (2 * G_TIME_SPAN_MINUTE)

/* Not every wait in D-Bus can be cancelled, so the work has a thread that can be left behind. */
typedef struct
{
  CfKeyringRequest request; /* owns its strings */
  CfKeyringDriver *driver;
  GCancellable *cancellable;
  GAsyncQueue *news; /* &alive, if a person may need time, and then &done */
  GHashTable *texts;
  GError *error;
} Errand;

static char alive, done;

static void
clear_errand (gpointer data)
{
  Errand *self = data;

  g_free ((char *) self->request.environment);
  g_strfreev ((GStrv) self->request.names);
  g_free ((char *) self->request.text);
  g_object_unref (self->cancellable);
  g_async_queue_unref (self->news);
  g_hash_table_unref (self->texts);
  g_clear_error (&self->error);
}

static void
on_answered (gpointer request, gpointer data)
{
  Errand *self = data;

  if (self->request.attended)
    g_async_queue_push (self->news, &alive);
}

static gpointer
run_errand (gpointer data)
{
  Errand *self = data;

  self->driver (&self->request, self->texts, on_answered, self, self->cancellable, &self->error);
  g_async_queue_push (self->news, &done);
  g_atomic_rc_box_release_full (self, clear_errand);
  return NULL;
}

/* Without one of these, GIO would launch a bus. */
static gboolean
has_session_bus (void)
{
  const char *address = g_getenv ("DBUS_SESSION_BUS_ADDRESS");
  if (address != NULL)
    return *address != '\0' && strstr (address, "autolaunch:") == NULL;

  g_autofree char *path = g_build_filename (g_get_user_runtime_dir (), "bus", NULL);
  return g_file_test (path, G_FILE_TEST_EXISTS);
}

static GHashTable *
await_errand (Errand *self, GError **error)
{
  gpointer news = g_async_queue_timeout_pop (self->news, MACHINE_PATIENCE);

  if (news == &alive)
    news = g_async_queue_timeout_pop (self->news, PERSON_PATIENCE);
  if (news == NULL)
    {
      g_cancellable_cancel (self->cancellable);
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT,
                           _ ("The keyring does not answer."));
      return NULL;
    }
  if (self->error == NULL)
    return g_hash_table_ref (self->texts);
  g_propagate_error (error, g_steal_pointer (&self->error));
  return NULL;
}

GHashTable *
cf_keyring_ask (CfKeyringRequest request, GError **error)
{
  if (!has_session_bus ())
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _ ("There is no keyring in this session."));
      return NULL;
    }

  CfKeyringDriver *driver =
      (CfKeyringDriver *) cf_module_find ("keyring", "cf_keyring_serve", error);
  if (driver == NULL)
    return NULL;

  Errand *errand = g_atomic_rc_box_new (Errand);
  *errand = (Errand){
    .request = { request.verb, g_strdup (request.environment),
                 (const char *const *) g_strdupv ((GStrv) request.names), g_strdup (request.text),
                 request.attended },
    .driver = driver,
    .cancellable = g_cancellable_new (),
    .news = g_async_queue_new (),
    .texts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
  };
  g_thread_unref (g_thread_new ("keyring", run_errand, g_atomic_rc_box_acquire (errand)));

  GHashTable *texts = await_errand (errand, error);
  g_atomic_rc_box_release_full (errand, clear_errand);
  return texts;
}
