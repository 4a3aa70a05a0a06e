/* Continuing a failed run, and resuming an interrupted one. */
#include "app/diagram.h"
#include "app/history/history.h"
#include "app/runs.h"
#include "app/window/private.h"
#include "model/edit/edits.h"
#include "support/sketch.h"

#define RESUME "Resume the Interrupted Run?"

static void
test_continuing (Driver *driver)
{
  g_autoptr (WebServer) web = web_server_start ();
  g_autofree char *fixed =
      g_strconcat (web->url, "/status/200?{{ $output.lock.statusCode }}{{ $secret.KEY }}", NULL);

  open_with_server (driver, web, GUARDED ("WEB/status/404"));
  driver_run (driver);
  web_server_assert_requests (web, "['GET /status/201', 'GET /status/404', 'GET /status/202']");
  diagram_select (driver, "charge");
  cf_inspector_show_settings (driver->window->inspector);
  driver_fill (driver, "URL", "{{ (");
  driver_click (driver->window, "Continue from Failure…");
  desktop_expect (FACTS, "^Your changes cannot be used\ncharge: In “URL”");
  driver_answer (driver, CONTINUE, "Cancel");
  driver_fill (driver, "URL", fixed);
  desktop_photograph_both ("continue-bar");

  driver_click (driver->window, "Continue from Failure…");
  driver_await_dialog (CONTINUE);
  desktop_expect (FACTS, "^Finally that has already run.*\n“f”$");
  desktop_expect (FACTS, "^Tasks that may be done again\n.*“unlock”$");
  desktop_expect (FACTS, "^Environment\nDefault");
  desktop_photograph_both ("continue");
  web_server_assert_requests (web, "[]");
  driver_answer (driver, CONTINUE, "Continue");
  desktop_expect (RUN_BAR, "^Succeeded");
  web_server_assert_requests (web, "['GET /status/200?201sesame-seed', 'GET /status/202']");
  g_assert_null (driver->window->run.origin);
  g_assert_cmpuint (count_runs ("failed"), ==, 1);
  g_assert_cmpuint (count_runs ("succeeded"), ==, 1);
}

static const char *
get_shown_url (Driver *driver)
{
  return cf_node_get_setting (
      cf_workflow_find (cf_editor_get_workflow (driver->window->exhibit), "charge"), "url");
}

static void
test_continuing_after_a_rename (Driver *driver)
{
  g_autoptr (WebServer) web = web_server_start ();
  g_autofree char *fixed =
      g_strconcat (web->url, "/status/200?{{ $output.lock.statusCode }}", NULL);

  open_with_server (driver, web, GUARDED ("WEB/status/404"));
  driver_run (driver);
  web_server_assert_requests (web, "['GET /status/201', 'GET /status/404', 'GET /status/202']");
  cf_edit_set_setting (driver_get_editor (driver), "charge", "url", fixed);
  g_assert_true (cf_edit_set_id (driver_get_editor (driver), "lock", "reserve", NULL));
  g_assert_true (cf_edit_set_id (driver_get_editor (driver), "charge", "takePayment", NULL));

  driver_click (driver->window, "Continue from Failure…");
  desktop_expect (FACTS, "^Settings\nAs they are now in this window");
  driver_answer (driver, CONTINUE, "Continue");
  desktop_expect (RUN_BAR, "^Succeeded");
  web_server_assert_requests (web, "['GET /status/200?201', 'GET /status/202']");
  g_assert_cmpstr (get_shown_url (driver), ==, fixed);
  g_assert_nonnull (driver_get_node (driver, "takePayment"));
  desktop_expect ("Diagram Shown", "^Run of .* · continued$");
  desktop_photograph_both ("continued");

  driver_click (driver->window, "Back to Editing");
  open_run (driver, "Succeeded");
  g_assert_cmpstr (get_shown_url (driver), ==, fixed);
}

static void
test_continuing_a_transaction (Driver *driver)
{
  g_autoptr (WebServer) web = web_server_start ();

  open_with_server (driver, web,
                    "start Start >first\n"
                    "first HttpRequest url=WEB/status/201 >t\n"
                    "t TryBlock transaction=true >make catch>c after>read\n"
                    "make DatabaseQuery database=a.db sql=«create table a (b)» >send\n"
                    "send HttpRequest url=WEB/flaky/1\n"
                    "c CatchBlock behavior=rethrow\n"
                    "read DatabaseQuery database=a.db sql=«select * from a»");
  driver_run (driver);
  driver_click (driver->window, "Clear the Run");
  driver_shrink (driver);
  open_run (driver, "Failed");
  driver_click (driver->window, "Continue from Failure…");
  desktop_expect (FACTS, "^Why it starts there\n.*rolled back");
  desktop_expect (FACTS, "^Tasks that may be done again\n“make”");
  desktop_photograph_both ("continue-transaction");
  driver_answer (driver, CONTINUE, "Continue");
  desktop_expect (RUN_BAR, "^Succeeded");
  web_server_assert_requests (web, "['GET /status/201', 'GET /flaky/1', 'GET /flaky/1']");
}

static void
test_continuing_in_its_environment (Driver *driver)
{
  g_autoptr (WebServer) web = web_server_start ();
  GActionGroup *actions = G_ACTION_GROUP (driver->window);

  open_with_server (driver, web,
                    "start Start >send\nsend HttpRequest url=«WEB/flaky/1?{{ $var.shop ?? 0 }}»");
  g_assert_true (cf_edit_add_environment (driver_get_editor (driver), "live", NULL));
  cf_edit_set_environment (driver_get_editor (driver), "live",
                           CF_NAMES ("shop", "{{ $secret.KEY }}"));
  g_action_group_change_action_state (actions, "environment", g_variant_new_string ("live"));
  driver_run (driver);
  g_action_group_change_action_state (actions, "environment", g_variant_new_string (""));

  driver_click (driver->window, "Continue from Failure…");
  desktop_expect (FACTS, "^Environment\nlive, ");
  driver_answer (driver, CONTINUE, "Continue");
  desktop_expect (RUN_BAR, "^Succeeded");
  web_server_assert_requests (web, "['GET /flaky/1?sesame-seed', 'GET /flaky/1?sesame-seed']");
}

static gboolean
has_gathered (WebServer *web)
{
  g_auto (CfValue) requests = web_server_take_requests (web);

  return requests.length > 0
         && cf_value_equal (requests.items[requests.length - 1], CF_LITERAL ("GET /gather/2"));
}

/* Its `charge` is answered only when a second request joins it. */
static void
kill_a_run (Driver *driver, WebServer *web)
{
  g_autoptr (GString) sketch = g_string_new (GUARDED ("WEB/gather/2"));

  forget_runs ();
  g_string_replace (sketch, "WEB", web->url, 0);
  g_autofree char *xml = sketch_to_xml (sketch->str);
  driver_write_known (driver->path, xml);

  g_autoptr (GSubprocess) process =
      desktop_spawn (CF_NAMES (g_test_get_filename (G_TEST_BUILT, "src", "cli", "catchflow", NULL),
                               "run", "--record", driver->path));
  AWAIT (has_gathered (web));
  g_subprocess_force_exit (process);
  g_subprocess_wait (process, NULL, NULL);
  g_assert_cmpuint (count_runs ("interrupted"), ==, 1);
}

static void
test_resuming (Driver *driver)
{
  g_autoptr (WebServer) web = web_server_start ();

  kill_a_run (driver, web);
  driver_reopen (driver);
  driver_await_dialog (RESUME);
  desktop_expect (FACTS, "^Task in flight\n“charge”\n.*InterruptedException");
  desktop_expect (FACTS, "^Finally that has yet to run\n“f”$");
  desktop_photograph_both ("resume");
  driver_answer (driver, RESUME, "Later");

  driver_reopen (driver);
  driver_await_dialog (RESUME);
  web_server_assert_requests (web, "[]");
  driver_answer (driver, RESUME, "Resume");
  desktop_expect (RUN_BAR, "(?s)^Failed.*may or may not");
  web_server_assert_requests (web, "['GET /status/202']");
  g_assert_cmpuint (count_runs ("failed"), ==, 1);
  g_assert_cmpuint (count_runs (NULL), ==, 1);
}

static gboolean
has_dismissal (void)
{
  g_autofree char *place =
      g_build_filename (g_get_user_state_dir (), "catchflow", "dismissed", NULL);
  g_autoptr (GDir) folder = g_dir_open (place, 0, NULL);

  return g_dir_read_name (folder) != NULL;
}

static void
test_dismissing_and_repeating (Driver *driver)
{
  g_autoptr (WebServer) web = web_server_start ();

  kill_a_run (driver, web);
  driver_reopen (driver);
  driver_answer (driver, RESUME, "Dismiss");
  driver_reopen (driver);

  /* An offer would be in the way of these clicks. */
  open_run (driver, "Interrupted");
  desktop_expect (RUN_BAR, "^Interrupted");
  desktop_photograph_both ("interrupted");
  driver_press ("F7");
  desktop_expect ("Nodes and Exits", "^charge: HTTP request, interrupted");
  driver_click (driver->window, "Resume…");
  driver_click (driver_await_dialog (RESUME), "Repeat it instead, though it may then happen twice");
  driver_answer (driver, RESUME, "Resume");
  desktop_expect (RUN_BAR, "^Succeeded");
  web_server_assert_requests (web, "['GET /gather/2', 'GET /status/202']");

  g_assert_true (has_dismissal ());
  driver_reopen (driver);
  AWAIT (!has_dismissal ());
}

static void
test_offer_at_start (Driver *driver)
{
  g_autoptr (WebServer) web = web_server_start ();

  kill_a_run (driver, web);
  cf_window_offer_to_resume (driver->window, NULL);
  int width = driver_measure_dialog (RESUME);
  driver_answer (driver, RESUME, "Later");

  /* However soon the offer is ready, it waits for the window, whose size limits its own. */
  driver_restart (driver);
  g_usleep (G_USEC_PER_SEC);
  g_assert_cmpint (driver_measure_dialog (RESUME), ==, width);
  driver_answer (driver, RESUME, "Resume");
  desktop_expect (RUN_BAR, "^Failed");
  web_server_assert_requests (web, "['GET /status/202']");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_setenv ("CATCHFLOW_SECRET_KEY", "sesame-seed", TRUE);
  driver_add_test ("/window/recovery/continuing", test_continuing);
  driver_add_test ("/window/recovery/continuing-after-a-rename", test_continuing_after_a_rename);
  driver_add_test ("/window/recovery/continuing-a-transaction", test_continuing_a_transaction);
  driver_add_test ("/window/recovery/continuing-in-its-environment",
                   test_continuing_in_its_environment);
  driver_add_test ("/window/recovery/resuming", test_resuming);
  driver_add_test ("/window/recovery/dismissing-and-repeating", test_dismissing_and_repeating);
  driver_add_test ("/window/recovery/offer-at-start", test_offer_at_start);
  return driver_run_tests ();
}
