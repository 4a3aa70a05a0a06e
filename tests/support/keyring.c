#include "support/keyring.h"

#include "engine/host/keyring.h"
#include "model/node-type.h"

#define MAX_POLLS 3000
#define POLL_INTERVAL (10 * G_TIME_SPAN_MILLISECOND)

#define BUS_CONFIG                                                                                 \
  "<busconfig><type>session</type><listen>%s</listen><policy context='default'>"                   \
  "<allow own='*'/><allow send_destination='*'/><allow receive_sender='*'/></policy></busconfig>"

#define DAEMON                                                                                     \
  "export HOME=\"$PWD\" XDG_DATA_HOME=\"$PWD\" XDG_RUNTIME_DIR=\"$PWD\"; printf test >password; "  \
  "exec gnome-keyring-daemon --foreground --unlock --components=secrets <password"

static void
pause_briefly (guint polls)
{
  g_assert_cmpuint (polls, <, MAX_POLLS);
  g_usleep (POLL_INTERVAL);
}

Server *
keyring_start_bus (void)
{
  Server *self = server_new ();
  g_autofree char *path = g_build_filename (self->folder, "bus.conf", NULL);
  g_autofree char *socket = g_build_filename (self->folder, "bus", NULL);
  g_autofree char *escaped = g_dbus_address_escape_value (socket);
  g_autofree char *address = g_strconcat ("unix:path=", escaped, NULL);
  g_autofree char *config = g_markup_printf_escaped (BUS_CONFIG, address);

  g_assert_true (g_file_set_contents (path, config, -1, NULL));
  g_setenv ("DBUS_SESSION_BUS_ADDRESS", address, TRUE);
  server_start (self, CF_NAMES ("dbus-daemon", "--config-file", path));
  for (guint polls = 0; !g_file_test (socket, G_FILE_TEST_EXISTS); polls++)
    pause_briefly (polls);
  return self;
}

static gboolean
answers (void)
{
  g_autoptr (GHashTable) texts =
      cf_keyring_ask ((CfKeyringRequest){ CF_KEYRING_READ, NULL, CF_NAMES ("any") }, NULL);
  return texts != NULL;
}

Server *
keyring_start (void)
{
  if (!server_require ("gnome-keyring-daemon"))
    return NULL;

  Server *self = server_new ();
  server_start (self, CF_NAMES ("sh", "-c", DAEMON));
  for (guint polls = 0; !answers (); polls++)
    pause_briefly (polls);
  return self;
}

void
keyring_lock (void)
{
  g_autoptr (GDBusConnection) bus = g_bus_get_sync (G_BUS_TYPE_SESSION, NULL, NULL);
  g_autoptr (GVariant) locked = g_dbus_connection_call_sync (
      bus, "org.freedesktop.secrets", "/org/freedesktop/secrets", "org.freedesktop.Secret.Service",
      "Lock", g_variant_new_parsed ("([objectpath '/org/freedesktop/secrets/collection/login'],)"),
      NULL, G_DBUS_CALL_FLAGS_NONE, -1, NULL, NULL);

  g_assert_nonnull (locked);
}

void
keyring_store (const char *environment, const char *name, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GHashTable) done = cf_keyring_ask (
      (CfKeyringRequest){ CF_KEYRING_STORE, environment, CF_NAMES (name), text }, &error);

  g_assert_no_error (error);
  g_assert_nonnull (done);
}

void
keyring_assert (const char *environment, const char *name, const char *wanted)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GHashTable) texts =
      cf_keyring_ask ((CfKeyringRequest){ CF_KEYRING_READ, environment, CF_NAMES (name) }, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (g_hash_table_lookup (texts, name), ==, wanted);
}
