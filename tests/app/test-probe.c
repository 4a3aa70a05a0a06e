/* Test Connection, in the window and beneath it. */
#include "app/diagram.h"
#include "app/window/private.h"
#include "debug/trial/probe.h"
#include "support/mail-server.h"
#include "support/sketch.h"

/* It lets connections in, and never says a word. */
static GSocketListener *
listen_silently (char **sketch)
{
  GSocketListener *listener = g_socket_listener_new ();
  g_autoptr (GSocketAddress) loopback = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketAddress) address = NULL;

  g_assert_true (g_socket_listener_add_address (listener, loopback, G_SOCKET_TYPE_STREAM,
                                                G_SOCKET_PROTOCOL_TCP, NULL, &address, NULL));
  *sketch = g_strdup_printf ("start Start >m\nm EmailSmtp server=smtp://127.0.0.1:%u",
                             g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (address)));
  return listener;
}

static void
test_login (Driver *driver)
{
  g_autoptr (MailServer) mail = mail_server_start (MAIL_SERVER_STARTTLS);
  if (!mail)
    return;

  g_autofree char *sketch =
      g_strdup_printf ("$host=%s\n$server=«{{ $var.host }}»\n$unused=«{{ $secret.ABSENT }}»\n"
                       "start Start >nowhere\n"
                       "m EmailSmtp server=«{{ $var.server }}» user=«{{ $json.user }}» "
                       "password=«{{ $secret.MAIL }}» subject=«{{ ( }}»",
                       mail->url);
  driver_open_sketch (driver, sketch);
  driver_fill (driver, "Run input", "{\"user\": \"" MAIL_SERVER_USER "\"}");
  diagram_select (driver, "m");
  driver_click (driver->window->inspector, "Test Connection");
  desktop_expect (INSPECTOR, "(?i)logged in");
  desktop_photograph_both ("probe");

  driver_fill (driver, "User", "stranger");
  g_autofree char *stale = desktop_read (INSPECTOR);
  g_assert_false (g_regex_match_simple ("(?i)logged in", stale, 0, 0));
  driver_click (driver->window->inspector, "Test Connection");
  desktop_expect (INSPECTOR, "535");
  g_autofree char *refusal = desktop_read (INSPECTOR);
  g_assert_null (strstr (refusal, MAIL_SERVER_PASSWORD));
  g_assert_cmpuint (mail_server_count (mail), ==, 0);
  desktop_photograph_both ("probe-refused");
}

static void
await_hang_up (GSocket *socket)
{
  AWAIT (g_socket_condition_check (socket, G_IO_IN | G_IO_HUP) != 0);
}

static void
test_cancel (Driver *driver)
{
  g_autofree char *sketch = NULL;
  g_autoptr (GSocketListener) listener = listen_silently (&sketch);

  driver_open_sketch (driver, sketch);
  diagram_select (driver, "m");
  driver_click (driver->window->inspector, "Test Connection");
  g_autoptr (GSocket) first = g_socket_listener_accept_socket (listener, NULL, NULL, NULL);
  driver_click (driver->window->inspector, "Cancel Test");
  await_hang_up (first);

  driver_click (driver->window->inspector, "Test Connection");
  g_autoptr (GSocket) second = g_socket_listener_accept_socket (listener, NULL, NULL, NULL);
  diagram_select (driver, "start");
  await_hang_up (second);
}

static void
keep_error (GObject *source, GAsyncResult *result, gpointer error)
{
  g_autofree char *answer = cf_probe_finish (result, error);
  g_assert_null (answer);
}

static void
assert_fails (const char *sketch, const char *pattern)
{
  g_autoptr (CfWorkflow) workflow = sketch_load (sketch);
  g_autoptr (GError) error = NULL;

  cf_probe_async (workflow, cf_workflow_find (workflow, "m"), NULL, "200ms", NULL, keep_error,
                  &error);
  AWAIT (error);
  if (!g_regex_match_simple (pattern, error->message, 0, 0))
    g_error ("“%s” does not match %s", error->message, pattern);
}

static void
test_faults (Driver *driver)
{
  g_autofree char *sketch = NULL;
  g_autoptr (GSocketListener) listener = listen_silently (&sketch);

  assert_fails (sketch, "200 ?ms");
  assert_fails ("m EmailSmtp", "“Server” is required");
  assert_fails ("m EmailSmtp server=«{{ $prev.url }}»", "^\\$prev has a value only during a run");
  assert_fails ("m EmailSmtp server=«{{ $var.later }}»", "“later” is not set before a run");
  assert_fails ("m EmailSmtp server=«{{ $secret.ABSENT }}»", "ABSENT");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_setenv ("CATCHFLOW_SECRET_MAIL", MAIL_SERVER_PASSWORD, TRUE);
  driver_add_test ("/window/probe/login", test_login);
  driver_add_test ("/window/probe/cancel", test_cancel);
  driver_add_test ("/window/probe/faults", test_faults);
  return driver_run_tests ();
}
