#include "app/desktop.h"

#include "support/server.h"

#include <X11/Xutil.h>
#include <adwaita.h>
#include <gdk/x11/gdkx.h>
#include <sys/prctl.h>

#define PATIENCE (60 * G_TIME_SPAN_SECOND)
#define POLL_MS 10

/* One bus serves the session and AT-SPI, and can start nothing but the AT-SPI registry. */
#define BUS_CONFIG                                                                                 \
  "<busconfig><type>session</type><listen>%s</listen>"                                             \
  "<servicedir>/usr/share/dbus-1/accessibility-services</servicedir>"                              \
  "<policy context='default'><allow own='*'/><allow send_destination='*'/>"                        \
  "<allow receive_sender='*'/></policy></busconfig>"

static Server *home;
static GSubprocess *x_server;
static GSubprocess *bus;

static Display *
get_display (void)
{
  return gdk_x11_display_get_xdisplay (gdk_display_get_default ());
}

static gboolean
wake (gpointer unused)
{
  return G_SOURCE_CONTINUE;
}

void
desktop_turn (gint64 since, const char *what)
{
  if (g_get_monotonic_time () - since > PATIENCE)
    {
      desktop_photograph ("failure");
      g_error ("Waited in vain for %s", what);
    }

  guint alarm = g_timeout_add (POLL_MS, wake, NULL);
  g_main_context_iteration (NULL, TRUE);
  g_source_remove (alarm);
}

static void
end_with_parent (gpointer unused)
{
  prctl (PR_SET_PDEATHSIG, SIGTERM);
}

GSubprocess *
desktop_spawn (const char *const *argv)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  g_autoptr (GError) error = NULL;

  g_subprocess_launcher_set_child_setup (launcher, end_with_parent, NULL, NULL);
  GSubprocess *process = g_subprocess_launcher_spawnv (launcher, argv, &error);
  g_assert_no_error (error);
  return process;
}

static void
keep_result (GObject *source, GAsyncResult *result, gpointer place)
{
  *(GAsyncResult **) place = g_object_ref (result);
}

char *
desktop_finish (GSubprocess *process, int status)
{
  g_autoptr (GAsyncResult) result = NULL;
  char *output = NULL;

  g_subprocess_communicate_utf8_async (process, NULL, NULL, keep_result, &result);
  AWAIT (result != NULL);
  g_assert_true (g_subprocess_communicate_utf8_finish (process, result, &output, NULL, NULL));
  g_assert_true (g_subprocess_get_if_exited (process));
  g_assert_cmpint (g_subprocess_get_exit_status (process), ==, status);
  return output;
}

/* A server prints its address once it is ready. */
static char *
read_address (GSubprocess *server)
{
  g_autoptr (GDataInputStream) lines =
      g_data_input_stream_new (g_subprocess_get_stdout_pipe (server));

  g_filter_input_stream_set_close_base_stream (G_FILTER_INPUT_STREAM (lines), FALSE);
  char *address = g_data_input_stream_read_line (lines, NULL, NULL, NULL);
  g_assert_nonnull (address);
  return address;
}

static void
start_x_server (void)
{
  g_autofree char *size = g_strdup_printf ("%dx%dx24", DESKTOP_WIDTH, DESKTOP_HEIGHT);

  /* With -r, a key that a busy machine releases late does not repeat. */
  x_server = desktop_spawn ((const char *[]){ "Xvfb", "-displayfd", "1", "-screen", "0", size,
                                              "-nolisten", "tcp", "-noreset", "-r", NULL });
  g_autofree char *number = read_address (x_server);
  g_autofree char *display = g_strconcat (":", number, NULL);
  g_setenv ("DISPLAY", display, TRUE);
}

static void
start_bus (void)
{
  g_autofree char *path = g_build_filename (home->folder, "bus.conf", NULL);
  g_autofree char *folder = g_dbus_address_escape_value (home->folder);
  g_autofree char *address = g_strdup_printf ("unix:path=%s/bus", folder);
  g_autofree char *config = g_markup_printf_escaped (BUS_CONFIG, address);

  g_assert_true (g_file_set_contents (path, config, -1, NULL));
  g_setenv ("DBUS_SESSION_BUS_ADDRESS", address, TRUE);
  g_setenv ("AT_SPI_BUS_ADDRESS", address, TRUE);
  bus = desktop_spawn (
      (const char *[]){ "dbus-daemon", "--print-address", "--config-file", path, NULL });
  g_free (read_address (bus));
}

void
desktop_start (void)
{
  static const char *const folders[] = { "HOME",           "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                                         "XDG_CACHE_HOME", "XDG_STATE_HOME",  "XDG_RUNTIME_DIR" };
  static const char *const settings[][2] = {
    { "GDK_BACKEND", "x11" },
    { "GDK_SCALE", "1" },
    { "G_DEBUG", "fatal-criticals" },
    { "GDK_DEBUG", "gl-disable" },
    { "GSK_RENDERER", "cairo" },
    { "GSETTINGS_BACKEND", "memory" },
    { "GIO_USE_VFS", "local" },
    { "GTK_IM_MODULE", "simple" },
    { "GIO_USE_VOLUME_MONITOR", "unix" },
    { "ADW_DISABLE_PORTAL", "1" },
  };
  static const char *const unwanted[] = { "GTK_A11Y", "GTK_THEME", "LANGUAGE", "SESSION_MANAGER" };
  g_autofree char *schemas = g_test_build_filename (G_TEST_BUILT, "data", NULL);

  home = server_new ();
  for (guint i = 0; i < G_N_ELEMENTS (folders); i++)
    g_setenv (folders[i], home->folder, TRUE);
  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    g_setenv (settings[i][0], settings[i][1], TRUE);
  g_setenv ("GSETTINGS_SCHEMA_DIR", schemas, TRUE);
  for (guint i = 0; i < G_N_ELEMENTS (unwanted); i++)
    g_unsetenv (unwanted[i]);
  start_x_server ();
  start_bus ();
}

static void
stop (GSubprocess *server)
{
  g_subprocess_send_signal (server, SIGTERM);
  g_subprocess_wait (server, NULL, NULL);
  g_object_unref (server);
}

void
desktop_stop (void)
{
  stop (g_steal_pointer (&bus));
  stop (g_steal_pointer (&x_server));
  g_clear_pointer (&home, server_free);
}

static void
handle_events (void)
{
  XSync (get_display (), False);
  AWAIT (XPending (get_display ()) == 0);
}

static void
set_flag (gboolean *flag)
{
  *flag = TRUE;
}

static void
await_frame (GtkWidget *window)
{
  if (!gtk_widget_get_mapped (window))
    return;

  g_autoptr (GdkFrameClock) clock = g_object_ref (gtk_widget_get_frame_clock (window));
  gboolean painted = FALSE;
  gulong handler = g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (set_flag), &painted);

  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  AWAIT (painted || !gtk_widget_get_mapped (window));
  g_clear_signal_handler (&handler, clock);
}

void
desktop_settle (void)
{
  handle_events ();

  g_autolist (GtkWidget) windows = gtk_window_list_toplevels ();
  for (GList *link = windows; link; link = link->next)
    g_object_ref (link->data);
  for (GList *link = windows; link; link = link->next)
    await_frame (link->data);
  handle_events ();
}

void
desktop_send (const char *const *words)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_add (builder, "xdotool");
  g_strv_builder_addv (builder, (const char **) words);
  g_auto (GStrv) argv = g_strv_builder_end (builder);
  g_autoptr (GSubprocess) xdotool = desktop_spawn ((const char *const *) argv);
  g_free (desktop_finish (xdotool, 0));
  desktop_settle ();
}

void
desktop_sendf (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_auto (GStrv) words = g_strsplit (line, " ", -1);
  desktop_send ((const char *const *) words);
}

static Window
get_x_window (GtkWidget *widget)
{
  return gdk_x11_surface_get_xid (gtk_native_get_surface (gtk_widget_get_native (widget)));
}

/* There is no window manager to do this. */
void
desktop_focus (GtkWindow *window)
{
  desktop_settle ();
  XSetInputFocus (get_display (), get_x_window (GTK_WIDGET (window)), RevertToPointerRoot,
                  CurrentTime);
  AWAIT (gtk_window_is_active (window));
}

CfPoint
desktop_locate (GtkWidget *widget, CfPoint point)
{
  GtkNative *native = gtk_widget_get_native (widget);
  CfPoint inset = { 0 };
  Window child = None;
  int x = 0;
  int y = 0;

  gtk_widget_translate_coordinates (widget, GTK_WIDGET (native), point.x, point.y, &point.x,
                                    &point.y);
  gtk_native_get_surface_transform (native, &inset.x, &inset.y);
  XTranslateCoordinates (get_display (), get_x_window (widget), DefaultRootWindow (get_display ()),
                         0, 0, &x, &y, &child);
  return (CfPoint){ x + inset.x + point.x, y + inset.y + point.y };
}

char *
desktop_read (const char *part)
{
  const char *program = g_test_get_filename (G_TEST_BUILT, "tests", "app", "read-screen", NULL);
  g_autoptr (GSubprocess) reader = desktop_spawn ((const char *[]){ program, part, NULL });

  return desktop_finish (reader, 0);
}

void
desktop_expect (const char *part, const char *pattern)
{
  for (gint64 since = g_get_monotonic_time ();;)
    {
      g_autofree char *text = desktop_read (part);
      if (g_regex_match_simple (pattern, text, G_REGEX_MULTILINE, 0))
        return;

      g_autofree char *what =
          g_strdup_printf ("/%s/ in “%s”, which says:\n%s", pattern, part, text);
      desktop_turn (since, what);
    }
}

GArray *
desktop_capture (CfRect area)
{
  XImage *image =
      XGetImage (get_display (), DefaultRootWindow (get_display ()), (int) area.x, (int) area.y,
                 (guint) area.width, (guint) area.height, AllPlanes, ZPixmap);
  GArray *pixels = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      {
        guint32 rgb = XGetPixel (image, x, y) & 0xffffff;
        g_array_append_val (pixels, rgb);
      }
  XDestroyImage (image);
  return pixels;
}

void
desktop_photograph (const char *name)
{
  const char *folder = g_getenv ("CATCHFLOW_SCREENSHOTS");
  if (!folder)
    return;

  g_autofree char *path = g_strdup_printf ("%s/%s.png", folder, name);
  g_autoptr (GArray) pixels = desktop_capture ((CfRect){ 0, 0, DESKTOP_WIDTH, DESKTOP_HEIGHT });
  cairo_surface_t *image = cairo_image_surface_create_for_data (
      (guchar *) pixels->data, CAIRO_FORMAT_RGB24, DESKTOP_WIDTH, DESKTOP_HEIGHT,
      DESKTOP_WIDTH * (int) sizeof (guint32));

  g_assert_cmpint (cairo_surface_write_to_png (image, path), ==, CAIRO_STATUS_SUCCESS);
  cairo_surface_destroy (image);
}

void
desktop_photograph_both (const char *name)
{
  g_autofree char *dark = g_strconcat (name, "-dark", NULL);

  if (!g_getenv ("CATCHFLOW_SCREENSHOTS"))
    return;
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      ADW_COLOR_SCHEME_FORCE_DARK);
  desktop_settle ();
  desktop_photograph (dark);
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (), ADW_COLOR_SCHEME_DEFAULT);
  desktop_settle ();
  desktop_photograph (name);
}
