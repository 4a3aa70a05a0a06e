/* Environments and secrets in the window, with a real keyring. */
#include "app/diagram.h"
#include "app/secrets/keeper.h"
#include "app/window/private.h"
#include "model/edit/edits.h"
#include "model/file/file.h"
#include "model/secret-names.h"
#include "support/keyring.h"

#include <signal.h>

#define PAGES "Environments and Secrets"
#define FAILURE "Could Not Change the Secret"
#define PASSWORD "hun{{ter2"

static void
assert_no_password (CfEditor *editor)
{
  g_autofree char *xml = cf_workflow_print (cf_editor_get_workflow (editor));
  g_assert_null (strstr (xml, "hun"));
}

/* The run ends before the request, but still needs its secret. */
static void
open_request (Driver *driver)
{
  driver_open_sketch (driver, "start Start >if\n"
                              "if IfCondition condition=false true>a\n"
                              "a HttpRequest url=http://127.0.0.1/");
  g_signal_connect (driver_get_editor (driver), "changed", G_CALLBACK (assert_no_password), NULL);
  diagram_select (driver, "a");
}

static const char *
get_token (Driver *driver)
{
  return cf_node_get_setting (driver_get_node (driver, "a"), "bearerToken");
}

static char *
dup_secret_name (Driver *driver)
{
  g_auto (GStrv) names =
      cf_workflow_list_secrets (cf_editor_get_workflow (driver_get_editor (driver)), NULL);
  g_assert_cmpuint (g_strv_length (names), ==, 1);
  return g_strdup (names[0]);
}

static void
test_no_keyring (Driver *driver)
{
  open_request (driver);
  driver_fill (driver, "Bearer token", PASSWORD);
  driver_press ("F5");
  const char *body =
      adw_message_dialog_get_body (ADW_MESSAGE_DIALOG (driver_await_dialog (FAILURE)));
  g_assert_true (g_regex_match_simple ("no keyring.*CATCHFLOW_SECRET_NAME", body, 0, 0));
  driver_answer (driver, FAILURE, "Close");
  g_assert_null (get_token (driver));
  g_assert_null (driver->window->run.runner);

  driver_fill (driver, "Bearer token", "{{ $secret.TOKEN }}" PASSWORD);
  driver_press ("Return");
  driver_answer (driver, FAILURE, "Close");
  g_assert_cmpstr (get_token (driver), ==, "{{ $secret.TOKEN }}");
}

static void
test_typed_password (Driver *driver)
{
  g_autoptr (Server) keyring = keyring_start ();
  if (!keyring)
    return;

  /* The window stays live, and the save waits, while the keyring is slow. */
  open_request (driver);
  driver_fill (driver, "Bearer token", PASSWORD);
  g_assert_no_errno (kill (keyring->pid, SIGSTOP));
  driver_press ("ctrl+s");
  g_assert_null (get_token (driver));
  g_assert_no_errno (kill (keyring->pid, SIGCONT));
  AWAIT (get_token (driver) != NULL);

  g_autofree char *name = dup_secret_name (driver);
  g_autofree char *file = driver_read_file (driver);
  g_assert_nonnull (strstr (file, get_token (driver)));
  keyring_assert (NULL, name, PASSWORD);
  desktop_settle ();
  desktop_photograph_both ("typed-password");

  driver_fill (driver, "Bearer token", "hunter3");
  driver_run (driver);
  keyring_assert (NULL, name, "hunter3");
}

static void
test_slow_keyring (Driver *driver)
{
  g_autoptr (Server) keyring = keyring_start ();
  if (!keyring)
    return;

  open_request (driver);
  g_assert_no_errno (kill (keyring->pid, SIGSTOP));
  driver_fill (driver, "Bearer token", "hunter-mistyped");
  driver_press ("Return");
  driver_fill (driver, "Bearer token", PASSWORD);
  driver_fill (driver, "Id", "send");
  g_assert_no_errno (kill (keyring->pid, SIGCONT));
  AWAIT (!cf_secret_keeper_is_busy (cf_secret_keeper_get (driver_get_editor (driver))));

  g_autofree char *name = dup_secret_name (driver);
  keyring_assert (NULL, name, PASSWORD);
}

static void
test_shared_secret_is_kept (Driver *driver)
{
  g_autoptr (Server) keyring = keyring_start ();
  if (!keyring)
    return;

  keyring_store (NULL, "SHARED", "theirs");
  open_request (driver);
  driver_fill (driver, "Bearer token", "{{ $secret.SHARED }}");
  driver_fill (driver, "Bearer token", PASSWORD);
  diagram_select (driver, "start");
  AWAIT (!strstr (get_token (driver), "SHARED"));

  g_autofree char *name = dup_secret_name (driver);
  keyring_assert (NULL, name, PASSWORD);
  keyring_assert (NULL, "SHARED", "theirs");
}

static void
close_pages (Driver *driver)
{
  gtk_window_close (driver_await_dialog (PAGES));
  desktop_focus (GTK_WINDOW (driver->window));
}

/* Nothing on this desktop can ask for the keyring's password, which is as if it were refused. */
static void
test_locked_keyring (Driver *driver)
{
  g_autoptr (Server) keyring = keyring_start ();
  if (!keyring)
    return;

  keyring_store (NULL, "TOKEN", "locked-away");
  /* libsecret leaks when an unlocking is refused, so this test comes last. */
  driver_check_leaks_now ();
  keyring_lock ();
  open_request (driver);
  driver_fill (driver, "Bearer token", PASSWORD);
  driver_press ("ctrl+w");
  driver_answer (driver, FAILURE, "Close");
  g_assert_null (get_token (driver));

  driver_fill (driver, "Bearer token", "{{ $secret.TOKEN }}");
  driver_press ("F5");
  driver_find (driver_await_dialog (PAGES), GTK_TYPE_LABEL, "Not available");
  close_pages (driver);
}

static void
choose (Driver *driver, const char *item)
{
  driver_click (driver->window, "Environment");
  driver_click (gtk_menu_button_get_popover (driver->window->environment_button), item);
}

static void
test_environment (Driver *driver)
{
  g_autoptr (Server) keyring = keyring_start ();
  if (!keyring)
    return;

  keyring_store (NULL, "KEY", "for-the-default");
  driver_open_sketch (driver, "$host=local\nstart Start >a\n"
                              "a Throw message=«{{ $var.host }} {{ $secret.KEY.length }}»");
  driver_find (driver->window->environment_button, GTK_TYPE_LABEL, "Default");
  choose (driver, "Edit Environments…");
  driver_click (driver_await_dialog (PAGES), "New Environment");
  driver_enter ("prod");
  driver_click (driver_await_dialog (PAGES), "Add Row to Variables");
  driver_type ("host\tlive");
  desktop_photograph_both ("environments");
  close_pages (driver);
  choose (driver, "prod");
  driver_find (driver->window->environment_button, GTK_TYPE_LABEL, "prod");

  driver_press ("F5");
  driver_find (driver_await_dialog (PAGES), GTK_TYPE_LABEL, "Not set");
  desktop_photograph_both ("secret-missing");
  driver_click (driver_await_dialog (PAGES), "Set…");
  driver_await_dialog ("Set the Secret");
  driver_type ("sesame");
  desktop_photograph_both ("secret-entry");
  driver_press ("Return");
  driver_find (driver_await_dialog (PAGES), GTK_TYPE_LABEL, "In the keyring");
  desktop_photograph_both ("secret-set");
  close_pages (driver);
  driver_run (driver);
  desktop_expect (RUN_BAR, "live 6");

  choose (driver, "Secrets…");
  driver_click (driver_await_dialog (PAGES), "Remove “KEY”");
  driver_await_dialog ("Remove the Secret?");
  desktop_photograph_both ("secret-remove");
  driver_click (driver_await_dialog ("Remove the Secret?"), "Remove");
  driver_find (driver_await_dialog (PAGES), GTK_TYPE_LABEL, "Not set");
  close_pages (driver);
  keyring_assert ("prod", "KEY", NULL);
  keyring_assert (NULL, "KEY", "for-the-default");

  cf_edit_remove_environment (driver_get_editor (driver), "prod");
  driver_find (driver->window->environment_button, GTK_TYPE_LABEL, "Default");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_add_test ("/window/secrets/no-keyring", test_no_keyring);
  driver_add_test ("/window/secrets/typed-password", test_typed_password);
  driver_add_test ("/window/secrets/slow-keyring", test_slow_keyring);
  driver_add_test ("/window/secrets/shared-secret-is-kept", test_shared_secret_is_kept);
  driver_add_test ("/window/secrets/environment", test_environment);
  driver_add_test ("/window/secrets/locked-keyring", test_locked_keyring);
  return driver_run_tests ();
}
