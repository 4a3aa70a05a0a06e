/* Bringing a window to the user's notice. Each launch is a process of its own, so a window owns a
 * name on the session bus for its file, by which a later launch finds it. */
#include "app/desk/desk.h"
#include "app/window/private.h"
#include "config.h"

#define PATIENCE_MS 2000

char *
cf_path_resolve (const char *path)
{
  char *target = realpath (path, NULL);
  return target ? target : g_strdup (path);
}

static char *
name_on_bus (const char *path)
{
  g_autofree char *target = cf_path_resolve (path);
  g_autofree char *digest = cf_digest_text (target, strlen (target));

  return g_strconcat (CF_APP_ID ".File_", digest, NULL);
}

static CfWindow *
find_by_name (GtkApplication *application, const char *name)
{
  for (GList *link = gtk_application_get_windows (application); link; link = link->next)
    if (g_strcmp0 (g_object_get_data (link->data, "bus-name"), name) == 0)
      return link->data;
  return NULL;
}

CfWindow *
cf_application_find_window (GtkApplication *application, const char *path)
{
  g_autofree char *name = path ? name_on_bus (path) : NULL;
  return name ? find_by_name (application, name) : NULL;
}

static void
disown (gpointer id)
{
  g_bus_unown_name (GPOINTER_TO_UINT (id));
}

/* Or waits in line for it, for as long as `owner` lives. */
static void
own_name (gpointer owner, GDBusConnection *bus, const char *name)
{
  guint id =
      g_bus_own_name_on_connection (bus, name, G_BUS_NAME_OWNER_FLAGS_NONE, NULL, NULL, NULL, NULL);
  /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
  g_object_set_data_full (owner, "bus-owner", GUINT_TO_POINTER (id), disown);
}

void
cf_window_announce_file (CfWindow *self, const char *path)
{
  GApplication *application = g_application_get_default ();
  GDBusConnection *bus = path ? g_application_get_dbus_connection (application) : NULL;
  char *name = path ? name_on_bus (path) : NULL;

  g_object_set_data (G_OBJECT (self), "bus-owner", NULL);
  g_object_set_data_full (G_OBJECT (self), "bus-name", name, g_free);
  if (bus)
    own_name (self, bus, name);
}

static const char *
get_own_name (GApplication *application)
{
  GDBusConnection *bus = g_application_get_dbus_connection (application);
  return bus ? g_dbus_connection_get_unique_name (bus) : "";
}

gboolean
cf_application_raise (GtkApplication *application, const char *path)
{
  GDBusConnection *bus = g_application_get_dbus_connection (G_APPLICATION (application));
  g_autofree char *name = name_on_bus (path);
  CfWindow *window = find_by_name (application, name);

  if (window)
    gtk_window_present (GTK_WINDOW (window));
  if (window || !bus)
    return window != NULL;

  g_autoptr (GVariant) reply = g_dbus_connection_call_sync (
      bus, name, g_application_get_dbus_object_path (G_APPLICATION (application)),
      "org.gtk.Actions", "Activate", g_variant_new_parsed ("('raise', [<%s>], @a{sv} {})", name),
      NULL, G_DBUS_CALL_FLAGS_NO_AUTO_START, PATIENCE_MS, NULL, NULL);
  return reply != NULL;
}

static void
raise_activated (GSimpleAction *action, GVariant *name, gpointer application)
{
  CfWindow *window = find_by_name (application, g_variant_get_string (name, NULL));

  if (window)
    gtk_window_present (GTK_WINDOW (window));
}

/* GNOME tells whichever launch owns the application's name, so that one passes the word on. */
static void
show_window_activated (GSimpleAction *action, GVariant *target, gpointer application)
{
  GDBusConnection *bus = g_application_get_dbus_connection (application);
  const char *launch = NULL;
  guint id = 0;

  g_variant_get (target, "(&su)", &launch, &id);
  GtkWindow *window = gtk_application_get_window_by_id (application, id);
  gboolean is_ours = g_str_equal (launch, get_own_name (application));

  if (is_ours && window)
    gtk_window_present (window);
  else if (!is_ours && bus && g_dbus_is_unique_name (launch))
    g_dbus_connection_call (bus, launch, g_application_get_dbus_object_path (application),
                            "org.gtk.Actions", "Activate",
                            g_variant_new_parsed ("('show-window', [%v], @a{sv} {})", target), NULL,
                            G_DBUS_CALL_FLAGS_NO_AUTO_START, PATIENCE_MS, NULL, NULL, NULL);
}

void
cf_application_add_presence (GtkApplication *application)
{
  static const GActionEntry actions[] = {
    { "raise", raise_activated, "s" },
    { "show-window", show_window_activated, "(su)" },
  };
  GDBusConnection *bus = g_application_get_dbus_connection (G_APPLICATION (application));

  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  if (bus)
    own_name (application, bus, CF_APP_ID);
}

/* It says how the run ended and no more, as it may show on a locked screen. */
static void
on_finished (CfWindow *self, CfRunner *runner)
{
  const gint64 *began = g_object_get_data (G_OBJECT (runner), "began");
  gint64 seconds = (g_get_monotonic_time () - *began) / G_USEC_PER_SEC;

  if (self->closing || gtk_window_is_active (GTK_WINDOW (self))
      || seconds < g_settings_get_int (cf_settings_get (), "notify-after"))
    return;

  guint id = gtk_application_window_get_id (GTK_APPLICATION_WINDOW (self));
  g_autofree char *name = cf_window_dup_name (self);
  g_autofree char *status = cf_picture_describe_status (cf_runner_get_picture (runner));
  const char *launch = get_own_name (g_application_get_default ());
  g_autofree char *key = g_strdup_printf ("run%s-%u", launch, id);
  g_autoptr (GNotification) notification = g_notification_new (name);

  g_notification_set_body (notification, status);
  g_notification_set_default_action_and_target (notification, "app.show-window", "(su)", launch,
                                                id);
  g_application_send_notification (g_application_get_default (), key, notification);
}

static void
on_runner_changed (CfWindow *self)
{
  gint64 now = g_get_monotonic_time ();

  if (!self->run.runner)
    return;
  g_object_set_data_full (G_OBJECT (self->run.runner), "began", g_memdup2 (&now, sizeof now),
                          g_free);
  g_signal_connect_object (self->run.runner, "finished", G_CALLBACK (on_finished), self,
                           G_CONNECT_SWAPPED);
}

void
cf_window_add_notifications (CfWindow *self)
{
  g_signal_connect (self, "runner-changed", G_CALLBACK (on_runner_changed), NULL);
}
