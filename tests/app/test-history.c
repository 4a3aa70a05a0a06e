/* Recorded runs in the window: the History and exported runs. */
#include "app/diagram.h"
#include "app/runs.h"
#include "app/window/private.h"
#include "debug/history/run-file.h"
#include "debug/history/store.h"
#include "nodes/registry.h"

#include <glib/gstdio.h>

#define RUNS "Runs"

#define PICKY                                                                                      \
  "start Start >t\n"                                                                               \
  "t TryBlock >soft catch>c after>hard\n"                                                          \
  "soft IfCondition condition=$json.soft true>grumble\n"                                           \
  "grumble Throw message=Late\n"                                                                   \
  "c CatchBlock behavior=continue\n"                                                               \
  "hard IfCondition condition=$json.hard true>reject\n"                                            \
  "reject Throw message=«<b>Shut</b> & gone»"

static void
run_with (Driver *driver, const char *input)
{
  driver_fill (driver, "Run input", input);
  driver_run (driver);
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
  driver_add_test ("/window/history/browsing", test_browsing);
  driver_add_test ("/window/history/thousands", test_thousands);
  driver_add_test ("/window/history/diagram-as-it-was", test_diagram_as_it_was);
  driver_add_test ("/window/history/unwritable-store", test_unwritable_store);
  driver_add_test ("/window/history/two-exported-runs", test_two_exported_runs);
  driver_add_test ("/window/history/exported-run", test_exported_run);
  return driver_run_tests ();
}
