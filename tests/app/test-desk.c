/* Recent files, dropped files, remembered layout and notifications. */
#include "app/desk/desk.h"
#include "app/driver.h"
#include "app/window/private.h"
#include "config.h"
#include "support/sketch.h"

#include <unistd.h>

#define SKETCH "@name=Orders\nstart Start >a\na Log message=hello"
#define NOTIFICATIONS "org.freedesktop.Notifications"

static void
replace_window (Driver *driver)
{
  cf_window_close (driver->window);
  AWAIT (!driver->window);
  driver_new_window (driver);
}

static void
await_document (Driver *driver)
{
  AWAIT (g_strcmp0 (cf_editor_get_workflow (driver_get_editor (driver))->path, driver->path) == 0);
}

static void
choose_recent (Driver *driver, const char *picture)
{
  driver_find (driver->window, GTK_TYPE_LIST_BOX_ROW, "orders.catchflow");
  desktop_photograph_both (picture);
  driver_click_row (driver->window, "orders.catchflow");
  await_document (driver);
}

static void
test_recent (Driver *driver)
{
  driver_open_sketch (driver, SKETCH);
  replace_window (driver);
  cf_window_show_welcome (driver->window);
  choose_recent (driver, "recent-welcome");
  replace_window (driver);
  driver_click (driver->window, "Recent Files");
  choose_recent (driver, "recent-menu");
}

static void
test_open_twice (Driver *driver)
{
  g_autofree char *link = g_build_filename (driver->files->folder, "link.catchflow", NULL);
  g_autoptr (GFile) file = g_file_new_for_path (link);
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (driver->window));

  driver_open_sketch (driver, SKETCH);
  g_assert_no_errno (symlink (driver->path, link));
  cf_window_open (driver->window, file);
  g_assert_cmpuint (g_list_length (gtk_application_get_windows (application)), ==, 1);

  /* It ends by itself only if it has no window. */
  g_autoptr (GSubprocess) process = driver_spawn_designer (link);
  g_free (desktop_finish (process, 0));
}

static void
test_layout (Driver *driver)
{
  GtkWidget *paned =
      gtk_widget_get_ancestor (GTK_WIDGET (driver->window->inspector), GTK_TYPE_PANED);
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (driver->window));

  driver_press ("ctrl+shift+F9");
  driver_press ("ctrl+m");
  gtk_paned_set_position (GTK_PANED (paned), 777);
  desktop_settle ();
  int width = gtk_widget_get_width (GTK_WIDGET (driver->window->inspector));
  cf_window_close (driver->window);
  AWAIT (!driver->window);

  g_set_weak_pointer (&driver->window, cf_window_new (application));
  gtk_window_present (GTK_WINDOW (driver->window));
  desktop_focus (GTK_WINDOW (driver->window));
  g_assert_cmpint (g_settings_get_int (cf_settings_get (), "window-width"), ==, DESKTOP_WIDTH);
  g_assert_false (gtk_widget_get_visible (GTK_WIDGET (driver->window->palette)));
  g_assert_false (gtk_widget_get_visible (driver->window->minimap));
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (driver->window->inspector)), ==, width);
}

/* A file manager offers a file as text too, which the canvas would take. */
static void
test_drop (Driver *driver)
{
  g_autofree char *xml = sketch_to_xml (SKETCH);
  g_autoptr (GFile) file = g_file_new_for_path (driver->path);
  g_autoptr (GSList) files = g_slist_append (NULL, file);
  GdkContentProvider *forms[] = { gdk_content_provider_new_typed (GDK_TYPE_FILE_LIST, files),
                                  gdk_content_provider_new_typed (G_TYPE_STRING, driver->path) };
  g_autoptr (GdkContentProvider) content =
      gdk_content_provider_new_union (forms, G_N_ELEMENTS (forms));
  GtkWidget *icon = gtk_label_new ("A file");
  GtkWindow *manager = g_object_new (GTK_TYPE_WINDOW, "child", icon, "decorated", FALSE, NULL);

  driver_write_known (driver->path, xml);
  gtk_widget_add_controller (icon, g_object_new (GTK_TYPE_DRAG_SOURCE, "content", content, NULL));
  gtk_window_present (manager);
  desktop_focus (manager);

  /* GTK leaks the text of a drag that comes from its own process. */
  driver_check_leaks_now ();
  CfPoint from = driver_locate (icon);
  CfPoint to = driver_locate (GTK_WIDGET (driver->window->canvas));
  desktop_sendf ("mousemove %.0f %.0f mousedown 1 sleep 0.2", from.x, from.y);
  desktop_sendf ("mousemove %.0f %.0f", from.x + 20, from.y + 20);
  desktop_sendf ("mousemove %.0f %.0f", to.x - 10, to.y);
  desktop_sendf ("mousemove %.0f %.0f", to.x, to.y);
  desktop_sendf ("mouseup 1");
  await_document (driver);
  gtk_window_destroy (manager);
}

/* Among the windows under the pointer. */
static gboolean
is_on_top (gpointer window)
{
  GdkSeat *seat = gdk_display_get_default_seat (gdk_display_get_default ());

  return gdk_device_get_surface_at_position (gdk_seat_get_pointer (seat), NULL, NULL)
         == gtk_native_get_surface (window);
}

static GStrv
list_launches (GDBusConnection *bus)
{
  g_autoptr (GVariant) reply = g_dbus_connection_call_sync (
      bus, "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus",
      "ListQueuedOwners", g_variant_new ("(s)", CF_APP_ID), NULL, G_DBUS_CALL_FLAGS_NONE, -1, NULL,
      NULL);
  GStrv names = NULL;

  g_assert_nonnull (reply);
  g_variant_get (reply, "(^as)", &names);
  return names;
}

static void
on_notified (GDBusConnection *bus, const char *sender, const char *path, const char *interface,
             const char *method, GVariant *arguments, GDBusMethodInvocation *call, gpointer heard)
{
  g_ptr_array_add (heard, g_variant_print (arguments, FALSE));
  g_dbus_method_invocation_return_value (call, g_variant_new ("(u)", 1));
}

static void
test_notification (Driver *driver)
{
  static const GDBusInterfaceVTable table = { on_notified };
  g_autoptr (GDBusNodeInfo) shell = g_dbus_node_info_new_for_xml (
      "<node><interface name='" NOTIFICATIONS "'><method name='Notify'>"
      "<arg type='s'/><arg type='u'/><arg type='s'/><arg type='s'/><arg type='s'/><arg type='as'/>"
      "<arg type='a{sv}'/><arg type='i'/><arg type='u' "
      "direction='out'/></method></interface></node>",
      NULL);
  g_autoptr (GPtrArray) heard = g_ptr_array_new_with_free_func (g_free);
  GDBusConnection *bus = g_application_get_dbus_connection (g_application_get_default ());
  guint object = g_dbus_connection_register_object (
      bus, "/org/freedesktop/Notifications", shell->interfaces[0], &table, heard, NULL, NULL);
  guint name = g_bus_own_name_on_connection (bus, NOTIFICATIONS, G_BUS_NAME_OWNER_FLAGS_NONE, NULL,
                                             NULL, NULL, NULL);
  GtkWindow *other = GTK_WINDOW (cf_window_new (GTK_APPLICATION (g_application_get_default ())));

  g_settings_set_int (cf_settings_get (), "notify-after", 0);
  driver_open_sketch (driver, SKETCH);
  driver_run (driver);
  g_assert_cmpuint (heard->len, ==, 0);

  desktop_sendf ("mousemove 500 400");
  gtk_window_present (other);
  desktop_focus (other);
  AWAIT (!gtk_window_is_active (GTK_WINDOW (driver->window)) && is_on_top (other));
  g_action_group_activate_action (G_ACTION_GROUP (driver->window), "run", NULL);
  AWAIT (heard->len == 1);
  g_assert_nonnull (strstr (heard->pdata[0], "'Orders', 'Succeeded'"));

  /* The reply, with the notification's number, must arrive before the click. */
  g_strfreev (list_launches (bus));
  desktop_settle ();
  g_dbus_connection_emit_signal (bus, NULL, "/org/freedesktop/Notifications", NOTIFICATIONS,
                                 "ActionInvoked", g_variant_new ("(us)", 1, "default"), NULL);
  AWAIT (is_on_top (driver->window));

  gtk_window_destroy (other);
  g_bus_unown_name (name);
  g_dbus_connection_unregister_object (bus, object);
}

/* GNOME's way to report a click, which may reach any launch. */
static void
expect_click_to_raise (Driver *driver, const char *receiver)
{
  GApplication *application = g_application_get_default ();
  GDBusConnection *bus = g_application_get_dbus_connection (application);
  GtkWindow *other = GTK_WINDOW (cf_window_new (GTK_APPLICATION (application)));
  guint id = gtk_application_window_get_id (GTK_APPLICATION_WINDOW (driver->window));

  desktop_sendf ("mousemove 500 400");
  gtk_window_present (other);
  desktop_focus (other);
  AWAIT (!gtk_window_is_active (GTK_WINDOW (driver->window)) && is_on_top (other));
  g_dbus_connection_call (bus, receiver, g_application_get_dbus_object_path (application),
                          "org.freedesktop.Application", "ActivateAction",
                          g_variant_new_parsed ("('show-window', [<(%s, %u)>], @a{sv} {})",
                                                g_dbus_connection_get_unique_name (bus), id),
                          NULL, G_DBUS_CALL_FLAGS_NONE, -1, NULL, NULL, NULL);
  AWAIT (is_on_top (driver->window));
  gtk_window_destroy (other);
}

static void
test_notification_among_launches (Driver *driver)
{
  GDBusConnection *bus = g_application_get_dbus_connection (g_application_get_default ());
  g_auto (GStrv) launches = list_launches (bus);

  expect_click_to_raise (driver, CF_APP_ID);

  g_autoptr (GSubprocess) process = driver_spawn_designer (NULL);
  for (gint64 since = g_get_monotonic_time (); !launches[1];)
    {
      desktop_turn (since, "a second launch");
      g_strfreev (launches);
      launches = list_launches (bus);
    }

  /* Its window covers the others as it opens. */
  desktop_sendf ("search --sync --onlyvisible --pid %s", g_subprocess_get_identifier (process));
  expect_click_to_raise (driver, launches[1]);
  g_subprocess_force_exit (process);
  g_subprocess_wait (process, NULL, NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_add_test ("/window/desk/recent", test_recent);
  driver_add_test ("/window/desk/open-twice", test_open_twice);
  driver_add_test ("/window/desk/layout", test_layout);
  driver_add_test ("/window/desk/notification", test_notification);
  driver_add_test ("/window/desk/notification-among-launches", test_notification_among_launches);
  driver_add_test ("/window/desk/drop", test_drop);
  return driver_run_tests ();
}
