/* Failures on purpose: the trace, marks, tests and exploration. */
#include "app/diagram.h"
#include "app/window/private.h"
#include "model/edit/edits.h"
#include "support/sketch.h"

#define FOOTER "If It Fails"
#define TESTS "Test Results"
#define FAILURES "Explored Failures"
#define SAVE_TEST "Save Run as Test"

static const char guarded[] = "start Start >t\n"
                              "t TryBlock >write catch>c after>read\n"
                              "write WriteFile path=out.json content=«{{ [1, 2, 3, 4, 5] }}»\n"
                              "c CatchBlock finally>f\n"
                              "f FinallyBlock\n"
                              "read ImportText path=out.json >check\n"
                              "check IfCondition condition=«$prev?.length > 0»";

static gboolean
remove_written (Driver *driver)
{
  g_autofree char *path = g_build_filename (driver->files->folder, "out.json", NULL);
  return remove (path) == 0;
}

static const GPtrArray *
get_tests (Driver *driver)
{
  return cf_editor_get_workflow (driver_get_editor (driver))->tests;
}

/* The tags and tints reach the middle of a card's upper edge, and its face. */
static guint
hash_card (Driver *driver, const char *id)
{
  GtkWidget *canvas = GTK_WIDGET (driver->window->canvas);
  CfRect card = cf_rect_grow (diagram_get_card (driver, id), CF_GRID);
  CfPoint from = cf_canvas_to_widget (CF_CANVAS (canvas), (CfPoint){ card.x, card.y });
  CfPoint to = cf_canvas_to_widget (CF_CANVAS (canvas),
                                    (CfPoint){ cf_rect_right (card), cf_rect_bottom (card) });

  g_assert_true (diagram_is_in_sight (driver, id));
  desktop_settle ();
  g_autoptr (GArray) pixels = desktop_capture (
      cf_rect_between (desktop_locate (canvas, from), desktop_locate (canvas, to)));
  g_autoptr (GBytes) bytes = g_bytes_new (pixels->data, pixels->len * sizeof (guint32));
  return g_bytes_hash (bytes);
}

static void
make_fail (Driver *driver, const char *id, const char *type)
{
  diagram_select (driver, id);
  driver_click (driver->window->inspector, "Make This Fail");
  desktop_photograph_both ("faults-types");
  driver_click (driver->window->inspector, type);
}

static void
test_trace (Driver *driver)
{
  driver_open_sketch (driver, guarded);
  guint plain = hash_card (driver, "c");

  diagram_select (driver, "write");
  desktop_expect (FOOTER, "^If it fails, “c” handles that$");
  g_assert_cmpuint (hash_card (driver, "c"), !=, plain);
  driver_click (driver->window->inspector, "If it fails, “c” handles that");
  desktop_expect (FOOTER, "(?s)Catch “c”.*Finally “f”.*goes on after “t”");
  desktop_photograph_both ("faults-trace");

  diagram_select (driver, "read");
  desktop_expect (FOOTER, "^If it fails, the run fails$");
  g_assert_cmpuint (hash_card (driver, "c"), ==, plain);
  diagram_wire (driver, "read", "exception", "check");
  diagram_select (driver, "read");
  desktop_expect (FOOTER, "^If it fails, “check” handles that$");
}

static void
test_marks (Driver *driver)
{
  driver_open_sketch (driver, guarded);
  make_fail (driver, "write", "TimeoutException");
  diagram_select (driver, "read");
  driver_press ("Menu");
  driver_click (driver->window->canvas, "Use This Output…");

  GtkWindow *dialog = driver_await_dialog ("Use This Output");
  driver_type ("[\"given\"");
  g_assert_false (adw_message_dialog_get_response_enabled (ADW_MESSAGE_DIALOG (dialog), "use"));
  desktop_photograph_both ("faults-output");
  driver_type ("]");
  driver_answer (driver, "Use This Output", "Use");
  desktop_expect ("Marks", "^2 tasks are marked$");
  g_assert_false (cf_editor_can_undo (driver_get_editor (driver)));
  g_assert_false (cf_editor_is_modified (driver_get_editor (driver)));

  driver_press ("F5");
  driver_await_dialog ("Ignore the Marks?");
  desktop_photograph_both ("faults-ignore");
  driver_answer (driver, "Ignore the Marks?", "Cancel");
  g_assert_null (driver->window->run.runner);
  driver_press ("F5");
  driver_answer (driver, "Ignore the Marks?", "Debug");
  desktop_expect (RUN_BAR, "^Succeeded.*1 error");
  desktop_expect (INSPECTOR, "\"given\"");
  g_assert_false (remove_written (driver));

  driver_press ("F5");
  driver_answer (driver, "Ignore the Marks?", "Run for Real");
  desktop_expect (RUN_BAR, "^Execution path of t: try_success$");
  g_assert_true (remove_written (driver));

  driver_click (driver->window->inspector, "Use This Output…");
  driver_click (driver_await_dialog ("Use This Output"), "Take the Last Run’s Output");
  driver_answer (driver, "Use This Output", "Use");
  g_assert_nonnull (strchr (cf_marks_get (driver->window->faults.marks, "read")->text, '5'));

  driver_click (driver->window, "Clear All");
  driver_run (driver);
  g_assert_true (remove_written (driver));
}

static void
test_marks_follow (Driver *driver)
{
  driver_open_sketch (driver, guarded);
  make_fail (driver, "write", "TimeoutException");
  driver_fill (driver, "Id", "store");
  g_assert_nonnull (cf_marks_get (driver->window->faults.marks, "store"));
  driver_press ("ctrl+z");
  diagram_select (driver, "write");
  desktop_expect (FOOTER, "fails with TimeoutException$");

  /* As when the file is read again. */
  g_autoptr (CfEditor) reloaded =
      cf_editor_new (cf_workflow_copy (cf_editor_get_workflow (driver_get_editor (driver))));
  cf_window_set_editor (driver->window, reloaded);
  diagram_select (driver, "write");
  desktop_expect (FOOTER, "fails with TimeoutException$");

  driver_press ("Delete");
  g_assert_cmpuint (cf_marks_count (driver->window->faults.marks), ==, 0);
}

static void
test_mark_while_paused (Driver *driver)
{
  driver_open_sketch (driver, guarded);
  diagram_select (driver, "t");
  driver_press ("F9 ctrl+F5");
  AWAIT (cf_window_is_paused (driver->window));
  make_fail (driver, "write", "TimeoutException");
  make_fail (driver, "read", "TimeoutException");
  driver_click (driver->window->inspector, "Clear the Mark");
  driver_press ("F5");
  desktop_expect (RUN_BAR, "out.json");
  g_assert_false (remove_written (driver));

  driver_press ("shift+F5");
  driver_await_end (driver);
}

static void
test_tests (Driver *driver)
{
  driver_open_sketch (driver, guarded);
  driver_run (driver);
  g_assert_true (remove_written (driver));
  driver_click (driver->window, "Tests");
  desktop_photograph_both ("faults-no-tests");
  driver_click (driver->window, "Save Run as Test…");

  GtkWindow *dialog = driver_await_dialog (SAVE_TEST);
  driver_type ("<b>All well");
  driver_click (dialog, "Keep: Output of “write”");
  driver_click (dialog, "Output of “read”");
  desktop_photograph_both ("faults-save");
  driver_click (dialog, "Shorten Lists to Three Items");
  driver_answer (driver, SAVE_TEST, "Save Test");
  desktop_expect (TESTS, "^1 of 1 passed");
  desktop_expect (TESTS, "^<b>All well$");
  desktop_expect (TESTS, "^t\nNo test takes its “catch” exit");
  desktop_photograph_both ("faults-tests");
  g_assert_cmpstr (get_test_item (get_tests (driver)->pdata[0], CF_TEST_OUTPUT)->text, ==,
                   "[1,2,3]");

  cf_edit_set_setting (driver_get_editor (driver), "check", "condition", "$prev.no.such");
  desktop_expect (TESTS, "^Not run$");
  driver_click (driver->window, "Run This Test");
  desktop_expect (TESTS, "(?s)^1 of 1 failed.*succeeded");
  driver_click (driver->window, "Open in the Debugger");
  desktop_expect (RUN_BAR, "^Failed");
  g_assert_nonnull (driver->window->exhibit);
  g_assert_false (remove_written (driver));

  driver_click (driver->window, "Delete This Test");
  desktop_expect (TESTS, "^No tests$");
  driver_press ("ctrl+z");
  desktop_expect (TESTS, "^1 test$");
  driver_press ("ctrl+z ctrl+z");
  g_assert_false (cf_editor_can_undo (driver_get_editor (driver)));
  g_assert_cmpuint (get_tests (driver)->len, ==, 0);
}

static void
test_editing_a_part (Driver *driver)
{
  driver_open_sketch (driver, "start Start >each\n"
                              "each Loop items=$range(2) body>say\n"
                              "say Command program=echo arguments[1]=«{{ $item }}»");
  driver_run (driver);
  driver_click (driver->window, "Tests");
  driver_click (driver->window, "Save Run as Test…");

  GtkWindow *dialog = driver_await_dialog (SAVE_TEST);
  driver_click (dialog, "Output of “say”, visit 2");
  driver_click (dialog, "Data");
  driver_press ("ctrl+a");
  driver_type ("[7");
  desktop_expect (SAVE_TEST, "^Output of “say”, visit 2: .*JSON");
  driver_type ("]");
  driver_answer (driver, SAVE_TEST, "Save Test");
  desktop_expect (TESTS, "^1 of 1 passed");

  const CfTestItem *first = get_test_item (get_tests (driver)->pdata[0], CF_TEST_OUTPUT);
  g_assert_nonnull (strstr (first[0].text, "stdout"));
  g_assert_cmpstr (first[1].text, ==, "[7]");
}

static void
test_explore (Driver *driver)
{
  driver_open_sketch (driver, guarded);
  driver_click (driver->window->panel_buttons, "Failures");
  driver_press ("ctrl+9");
  guint plain = hash_card (driver, "read");

  driver_click (driver->window, "Explore Failures");
  desktop_expect (FAILURES, "^The run survives 1 of 2 failures$");
  desktop_expect (FAILURES, "^write\nThe run succeeds. “c” gets the error. Clean-up: “f”.$");
  desktop_expect (FAILURES, "^read\nThe run fails. Nothing handles the error.$");
  g_assert_cmpuint (hash_card (driver, "read"), !=, plain);
  desktop_photograph_both ("faults-explored");

  cf_edit_set_setting (driver_get_editor (driver), "write", "content", "[]");
  desktop_expect (FAILURES, "^Out of date");
  g_assert_cmpuint (hash_card (driver, "read"), ==, plain);

  /* The window's thread is this test's, so a run shown at once would have been simulated on it. */
  gtk_widget_activate_action (GTK_WIDGET (driver->window), "win.open-failure", "i", 0);
  g_assert_null (driver->window->run.runner);
  AWAIT (driver->window->run.runner);
  driver_click (driver->window, "Open in the Debugger");
  desktop_expect (RUN_BAR, "^Execution path of t: catch_handled$");
  g_assert_false (remove_written (driver));
}

static void
test_explore_last_run (Driver *driver)
{
  driver_open_sketch (driver, "start Start >write\n"
                              "write WriteFile path=out.json content=1 >check\n"
                              "check IfCondition condition=«$prev != null» true>read\n"
                              "read ImportText path=out.json");
  driver_click (driver->window->panel_buttons, "Failures");
  driver_click (driver->window, "Explore Failures");
  desktop_expect (FAILURES, "^read\nNot reached");
  driver_run (driver);
  driver_click (driver->window, "Explore Failures");
  desktop_expect (FAILURES, "^read\nThe run fails");

  /* That run is no longer the last. */
  driver_run (driver);
  driver_click (driver->window, "Clear the Run");
  g_assert_null (driver->window->faults.last_run);
}

/* A test reads no secret, so nothing ends its wait for `nap`. */
static void
test_explore_unrepeatable_run (Driver *driver)
{
  driver_open_sketch (driver, "start Start >p\n"
                              "p Parallel a>nap b>check\n"
                              "nap Command program=sleep arguments[1]=30\n"
                              "check IfCondition condition=«$secret.KEY.length == 6» true>quit\n"
                              "quit StopWorkflow");
  driver_run (driver);
  driver_click (driver->window->panel_buttons, "Failures");
  driver_click (driver->window, "Explore Failures");
  desktop_expect (FAILURES, "^nap\nThe run fails");
  g_assert_nonnull (driver->window->toast);
  g_assert_true (g_pattern_match_simple (
      "The last run’s outputs are not used.*“nap”*",
      gtk_label_get_text (GTK_LABEL (adw_toast_get_custom_title (driver->window->toast)))));
}

static void
test_cancel (Driver *driver)
{
  g_autoptr (GString) sketch = g_string_new ("start Start >each\n"
                                             "each Loop items=$range(100000) body>idle done>w0\n"
                                             "idle IfCondition condition=«$range(999).length»\n");

  for (int i = 0; i < 100; i++)
    g_string_append_printf (sketch, "w%d WriteFile path=a content=b >w%d\n", i, i + 1);
  g_string_append (sketch, "w100 StopWorkflow");
  driver_open_sketch (driver, sketch->str);
  driver_click (driver->window->panel_buttons, "Failures");
  driver_click (driver->window, "Explore Failures");
  driver_click (driver->window->faults.failures, "Cancel");
  desktop_expect (FAILURES, "^Cancelled$");
  g_assert_null (driver->window->faults.exploration);

  /* The window then closes in the middle of it. */
  driver_click (driver->window, "Explore Failures");
  desktop_expect (FAILURES, "^Failing each task");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_setenv ("CATCHFLOW_SECRET_KEY", "sesame", TRUE);
  driver_add_test ("/window/faults/cancel", test_cancel);
  driver_add_test ("/window/faults/trace", test_trace);
  driver_add_test ("/window/faults/marks", test_marks);
  driver_add_test ("/window/faults/marks-follow", test_marks_follow);
  driver_add_test ("/window/faults/mark-while-paused", test_mark_while_paused);
  driver_add_test ("/window/faults/tests", test_tests);
  driver_add_test ("/window/faults/editing-a-part", test_editing_a_part);
  driver_add_test ("/window/faults/explore", test_explore);
  driver_add_test ("/window/faults/explore-last-run", test_explore_last_run);
  driver_add_test ("/window/faults/explore-unrepeatable-run", test_explore_unrepeatable_run);
  return driver_run_tests ();
}
