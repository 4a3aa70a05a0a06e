/* Recorded runs in the window: the History, exported runs, resuming and continuing. */
#include "app/diagram.h"
#include "app/window/private.h"
#include "debug/history/history.h"
#include "debug/history/run-file.h"
#include "debug/history/store.h"
#include "model/edit/edits.h"
#include "nodes/registry.h"
#include "support/sketch.h"
#include "support/web-server.h"

#include <glib/gstdio.h>

#define RUNS "Runs"
#define FACTS "What Will Happen"
#define RESUME "Resume the Interrupted Run?"
#define CONTINUE "Continue the Failed Run?"

#define PICKY                                                                                      \
  "start Start >t\n"                                                                               \
  "t TryBlock >soft catch>c after>hard\n"                                                          \
  "soft IfCondition condition=$json.soft true>grumble\n"                                           \
  "grumble Throw message=Late\n"                                                                   \
  "c CatchBlock behavior=continue\n"                                                               \
  "hard IfCondition condition=$json.hard true>reject\n"                                            \
  "reject Throw message=«<b>Shut</b> & gone»"

static GPtrArray *
list_runs (const char *status)
{
  g_autoptr (GError) error = NULL;
  GPtrArray *runs = cf_history_list ((CfHistoryFilter){ .status = status }, &error);

  g_assert_no_error (error);
  return runs;
}

static guint
count_runs (const char *status)
{
  g_autoptr (GPtrArray) runs = list_runs (status);
  return runs->len;
}

static void
forget_runs (void)
{
  g_autoptr (GPtrArray) runs = list_runs (NULL);

  for (guint i = 0; i < runs->len; i++)
    g_assert_true (cf_history_delete (((CfPastRun *) runs->pdata[i])->execution_id, NULL));
}

static void
open_with_server (Driver *driver, WebServer *web, const char *sketch)
{
  g_autoptr (GString) text = g_string_new (sketch);

  forget_runs ();
  g_string_replace (text, "WEB", web->url, 0);
  driver_open_sketch (driver, text->str);
}

static void
run_with (Driver *driver, const char *input)
{
  driver_fill (driver, "Run input", input);
  driver_run (driver);
}

static GtkWindow *
open_history (void)
{
  driver_press ("ctrl+h");
  return driver_await_dialog ("History");
}

static void
filter (GtkWindow *history, const char *label, const char *option)
{
  GtkWidget *list = gtk_widget_get_last_child (driver_find (history, GTK_TYPE_DROP_DOWN, label));

  driver_click (history, label);
  driver_click (list, option);
  AWAIT (!gtk_widget_get_mapped (list));
}

static void
open_run (Driver *driver, const char *status)
{
  GtkWindow *history = open_history ();

  driver_click (history, status);
  driver_answer (driver, "History", "Open");
  AWAIT (driver->window->run.origin != NULL);
}

static void
test_browsing (Driver *driver)
{
  driver_open_sketch (driver, PICKY);
  forget_runs ();
  open_history ();
  desktop_expect (RUNS, "^No Runs Yet$");
  driver_press ("Escape");
  desktop_focus (GTK_WINDOW (driver->window));
  run_with (driver, "{}");
  run_with (driver, "{\"hard\": true}");
  run_with (driver, "{\"soft\": true}");

  GtkWindow *history = open_history ();
  desktop_expect (RUNS, "(?s)^1 error handled$.*^reject: <b>Shut</b> & gone$.*^No errors$");
  desktop_photograph_both ("history");
  driver_click (history, "With handled errors");
  driver_find (history, GTK_TYPE_LABEL, "1 run");
  desktop_expect (RUNS, "^1 error handled$");
  filter (history, "Status", "Failed");
  desktop_expect (RUNS, "^No Matching Runs$");
  driver_click (history, "With handled errors");
  desktop_expect (RUNS, "^reject: ");
  filter (history, "Status", "Any status");
  driver_find (history, GTK_TYPE_LABEL, "3 runs");
  filter (history, "Failed Task", "reject");
  driver_find (history, GTK_TYPE_LABEL, "1 run");

  driver_click (history, "Delete…");
  driver_await_dialog ("Delete the Run?");
  desktop_photograph_both ("history-delete");
  driver_answer (driver, "Delete the Run?", "Delete");
  desktop_expect (RUNS, "^No Matching Runs$");
  g_assert_cmpuint (count_runs (NULL), ==, 2);
  g_assert_cmpuint (count_runs ("failed"), ==, 0);
  gtk_window_close (history);
}

static void
test_thousands (Driver *driver)
{
  g_autoptr (CfStore) store = cf_store_open (NULL);

  driver_open_sketch (driver, PICKY);
  forget_runs ();
  driver_run (driver);
  g_assert_true (cf_store_execute (
      store,
      "WITH RECURSIVE n (i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 9000)"
      " INSERT INTO runs (id, workflow_id, workflow_name, status, started, ended, steps,"
      " failed_task_name, message) SELECT i, 'other', 'Nightly ' || i, 'failed', i, i + 5, 3,"
      " iif (i % 3, 'Charge', printf ('%.300c', 'W')), 'Refused' FROM n",
      NULL));

  GtkWindow *history = open_history ();
  driver_find (history, GTK_TYPE_LABEL, "1 run");
  driver_click (history, "All");
  driver_find (history, GTK_TYPE_LABEL, "9001 runs");
  driver_find (history, GTK_TYPE_LABEL, "Nightly 9000");
  filter (history, "Failed Task", "Charge");
  driver_find (history, GTK_TYPE_LABEL, "6000 runs");
  driver_click (history, "Nightly 8999");
  driver_press ("End");
  driver_find (history, GTK_TYPE_LABEL, "Nightly 1");
  desktop_photograph_both ("history-thousands");
  gtk_window_close (history);
  g_assert_true (cf_store_execute (store, "DELETE FROM runs", NULL));
}

static void
test_diagram_as_it_was (Driver *driver)
{
  driver_open_sketch (driver, PICKY);
  forget_runs ();
  run_with (driver, "{\"hard\": true}");
  diagram_select (driver, "reject");
  driver_press ("Delete");
  g_assert_null (driver_get_node (driver, "reject"));

  driver_shrink (driver);
  open_run (driver, "Failed");
  desktop_expect (RUN_BAR, "^Failed task:\nreject$");
  g_assert_nonnull (cf_workflow_find (cf_editor_get_workflow (driver->window->exhibit), "reject"));
  g_assert_null (driver_get_node (driver, "reject"));
  g_assert_cmpuint (count_runs (NULL), ==, 1);
  desktop_photograph_both ("history-run");

  driver_click (driver->window, "Continue from Failure…");
  desktop_expect (FACTS, "^Your changes cannot be used\nNodes or wires have changed");
  desktop_photograph_both ("continue-misfit");
  driver_answer (driver, CONTINUE, "Cancel");
  g_assert_cmpuint (count_runs (NULL), ==, 1);
}

#define GUARDED(url)                                                                               \
  "start Start >t\n"                                                                               \
  "t TryBlock >lock catch>c\n"                                                                     \
  "lock HttpRequest url=WEB/status/201 fullResponse=true >charge\n"                                \
  "charge HttpRequest url=" url " @timeout=0\n"                                                    \
  "c CatchBlock behavior=rethrow finally>f\n"                                                      \
  "f FinallyBlock >unlock\n"                                                                       \
  "unlock HttpRequest url=WEB/status/202"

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
  g_assert_nonnull (cf_workflow_find (cf_editor_get_workflow (driver->window->exhibit), "charge"));
  g_assert_nonnull (driver_get_node (driver, "takePayment"));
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
}

static void
test_offer_at_start (Driver *driver)
{
  g_autoptr (WebServer) web = web_server_start ();
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (driver->window));

  kill_a_run (driver, web);
  cf_window_close_unasked (driver->window);
  AWAIT (driver->window == NULL);
  g_application_activate (G_APPLICATION (application));
  g_set_weak_pointer (&driver->window, gtk_application_get_windows (application)->data);

  /* However soon the offer is ready, it waits for the window, whose size limits its own. */
  guint windows = g_list_model_get_n_items (gtk_window_get_toplevels ());
  g_usleep (G_USEC_PER_SEC);
  AWAIT (g_list_model_get_n_items (gtk_window_get_toplevels ()) > windows);
  g_assert_cmpint (gtk_widget_get_height (GTK_WIDGET (driver->window)), >, 0);
  driver_answer (driver, RESUME, "Resume");
  desktop_expect (RUN_BAR, "^Failed");
  web_server_assert_requests (web, "['GET /status/202']");
}

static void
test_unwritable_store (Driver *driver)
{
  g_autofree char *folder = g_build_filename (g_get_user_data_dir (), "catchflow", NULL);
  g_autofree char *aside = g_strconcat (folder, "-aside", NULL);

  driver_open_sketch (driver, PICKY);
  driver_run (driver);
  g_assert_no_errno (g_rename (folder, aside));
  g_assert_true (g_file_set_contents (folder, "", 0, NULL));

  driver_run (driver);
  desktop_expect (RUN_BAR, "^Succeeded");
  g_assert_true (g_str_has_prefix (
      gtk_label_get_text (GTK_LABEL (adw_toast_get_custom_title (driver->window->toast))),
      "Runs are not being recorded."));
  desktop_photograph_both ("unrecorded");
  adw_toast_dismiss (driver->window->toast);
  AWAIT (driver->window->toast == NULL);
  driver_run (driver);
  desktop_expect (RUN_BAR, "^Succeeded");
  g_assert_null (driver->window->toast);

  g_assert_no_errno (g_remove (folder));
  g_assert_no_errno (g_rename (aside, folder));
}

static GFile *
export_newest (Driver *driver, const char *name)
{
  g_autoptr (GPtrArray) runs = list_runs (NULL);
  g_autoptr (CfRecording) recording = cf_history_load (((CfPastRun *) runs->pdata[0])->execution_id,
                                                       cf_nodes_get_registry (), NULL);
  GFile *file = g_file_new_build_filename (driver->files->folder, name, NULL);

  g_assert_true (cf_run_file_save (recording, g_file_peek_path (file), NULL));
  return file;
}

static void
test_two_exported_runs (Driver *driver)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (driver->window));

  driver_open_sketch (driver, PICKY);
  driver_run (driver);

  g_autoptr (GFile) first = export_newest (driver, "first.catchflow-run");
  g_autoptr (GFile) second = export_newest (driver, "second.catchflow-run");
  cf_window_open (driver->window, first);
  cf_window_open (driver->window, second);
  AWAIT (g_list_length (gtk_application_get_windows (application)) == 3);

  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (application));
  for (GList *link = windows; link; link = link->next)
    cf_window_close_unasked (link->data);
}

static void
test_exported_run (Driver *driver)
{
  g_autoptr (WebServer) web = web_server_start ();
  g_autofree char *path = g_build_filename (driver->files->folder, "night.json", NULL);

  open_with_server (driver, web, GUARDED ("WEB/status/404"));
  driver_run (driver);
  web_server_assert_requests (web, "['GET /status/201', 'GET /status/404', 'GET /status/202']");
  GtkWindow *history = open_history ();
  driver_find (history, GTK_TYPE_LABEL, "1 run");
  driver_choose_file (driver, "alt+e", "Export Run", path);
  AWAIT (g_file_test (path, G_FILE_TEST_EXISTS));
  gtk_window_close (history);
  cf_window_close_unasked (driver->window);
  AWAIT (driver->window == NULL);

  driver_new_window (driver);
  driver_choose_file (driver, "ctrl+o", "Open Workflow", path);
  desktop_expect (RUN_BAR, "^Failed task:\ncharge$");
  desktop_photograph_both ("exported");
  for (const char *const *name = CF_NAMES ("run", "debug", "continue-failed", "resume-interrupted");
       *name; name++)
    g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (driver->window), *name));

  CfRunner *runner = driver->window->run.runner;
  guint64 end = cf_run_get_moment (cf_runner_get_view (runner));
  driver_press ("F5 ctrl+F5 alt+Left alt+Left");
  g_assert_true (driver->window->run.runner == runner);
  g_assert_cmpuint (cf_run_get_moment (cf_runner_get_view (runner)), <, end);
  web_server_assert_requests (web, "[]");
  g_assert_cmpuint (count_runs (NULL), ==, 1);

  /* As a file named on the command line is opened. */
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (driver->window));
  g_autoptr (GFile) file = g_file_new_for_path (path);
  cf_window_close_unasked (driver->window);
  AWAIT (driver->window == NULL);
  g_application_open (G_APPLICATION (application), &file, 1, "");
  g_set_weak_pointer (&driver->window, gtk_application_get_windows (application)->data);
  desktop_expect (RUN_BAR, "^Failed task:\ncharge$");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_setenv ("CATCHFLOW_SECRET_KEY", "sesame-seed", TRUE);
  driver_add_test ("/window/history/browsing", test_browsing);
  driver_add_test ("/window/history/thousands", test_thousands);
  driver_add_test ("/window/history/diagram-as-it-was", test_diagram_as_it_was);
  driver_add_test ("/window/history/continuing", test_continuing);
  driver_add_test ("/window/history/continuing-after-a-rename", test_continuing_after_a_rename);
  driver_add_test ("/window/history/continuing-a-transaction", test_continuing_a_transaction);
  driver_add_test ("/window/history/continuing-in-its-environment",
                   test_continuing_in_its_environment);
  driver_add_test ("/window/history/resuming", test_resuming);
  driver_add_test ("/window/history/dismissing-and-repeating", test_dismissing_and_repeating);
  driver_add_test ("/window/history/offer-at-start", test_offer_at_start);
  driver_add_test ("/window/history/unwritable-store", test_unwritable_store);
  driver_add_test ("/window/history/two-exported-runs", test_two_exported_runs);
  driver_add_test ("/window/history/exported-run", test_exported_run);
  return driver_run_tests ();
}
