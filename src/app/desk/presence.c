/* Bringing a window to the user's notice. Each launch is a process of its own, so a window owns a
 * name on the session bus for its file, by which a later launch finds it. */
#include "app/desk/desk.h"
#include "app/window-private.h"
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

void
cf_window_announce_file (CfWindow *self, const char *path)
{
  GApplication *application = g_application_get_default ();
  GDBusConnection *bus = path ? g_application_get_dbus_connection (application) : NULL;
  char *name = path ? name_on_bus (path) : NULL;

  g_object_set_data (G_OBJECT (self), "bus-owner", NULL);
  g_object_set_data_full (G_OBJECT (self), "bus-name", name, g_free);
  if (!bus)
    return;

  guint id =
      g_bus_own_name_on_connection (bus, name, G_BUS_NAME_OWNER_FLAGS_NONE, NULL, NULL, NULL, NULL);
  /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
  g_object_set_data_full (G_OBJECT (self), "bus-owner", GUINT_TO_POINTER (id), disown);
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

static void
show_window_activated (GSimpleAction *action, GVariant *id, gpointer application)
{
  GtkWindow *window = gtk_application_get_window_by_id (application, g_variant_get_uint32 (id));

  if (window)
    gtk_window_present (window);
}

void
cf_application_add_presence (GtkApplication *application)
{
  static const GActionEntry actions[] = {
    { "raise", raise_activated, "s" },
    { "show-window", show_window_activated, "u" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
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
  g_autofree char *key = g_strdup_printf ("run-%u", id);
  g_autoptr (GNotification) notification = g_notification_new (name);

  g_notification_set_body (notification, status);
  g_notification_set_default_action_and_target (notification, "app.show-window", "u", id);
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
