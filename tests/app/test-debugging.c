/* Breakpoints, stepping, mending a failure and looking back, in the real window. */
#include "app/diagram.h"
#include "app/window/private.h"
#include "support/sketch.h"
#include "support/web-server.h"

#define BANNER "Diagram Shown"

static void
step (const char *keys, const char *expected)
{
  driver_press (keys);
  desktop_expect (RUN_BAR, expected);
}

static void
open_guarded (Driver *driver, WebServer *web)
{
  g_autofree char *sketch = g_strdup_printf ("start Start >t\n"
                                             "t TryBlock >fetch catch>c\n"
                                             "fetch HttpRequest url=%s/status/200 >say\n"
                                             "say Log message=Fetched\n"
                                             "c CatchBlock finally>f\n"
                                             "f FinallyBlock >tidy\n"
                                             "tidy HttpRequest url=%s/status/204",
                                             web->url, web->url);
  driver_open_sketch (driver, sketch);
}

static void
break_at (Driver *driver, const char *id)
{
  diagram_select (driver, id);
  driver_press ("F9");
}

static void
test_keyboard (Driver *driver)
{
  driver_open_sketch (driver, "$shop=North\n"
                              "start Start >t\n"
                              "t TryBlock >first catch>c\n"
                              "first Log message=«First {{ $var.shop }}» >second\n"
                              "second Log message=«Then {{ $var.shop }}»\n"
                              "c CatchBlock");
  driver_press ("ctrl+Right ctrl+Right F9");
  step ("ctrl+F5", "^Paused at the breakpoint on “t”");
  step ("F11", "^Paused before “first”");
  step ("F10", "^Paused before “second”");

  driver_press ("ctrl+shift+v");
  driver_press ("Return");
  driver_enter ("\"South\"");
  desktop_expect ("Variable List", "South");

  step ("alt+Left", "^Earlier: before “first”");
  desktop_expect ("Variable List", "North");
  step ("alt+Right", "^Paused before “second”");
  step ("F5", "^Succeeded");

  cf_window_show_panel (driver->window, "log");
  desktop_expect ("Log Lines", "(?s)First North.*Then South");
}

static void
test_past (Driver *driver)
{
  g_autoptr (WebServer) web = web_server_start ();

  open_guarded (driver, web);
  break_at (driver, "say");
  driver_run (driver);
  desktop_expect (RUN_BAR, "^Succeeded");
  web_server_assert_requests (web, "['GET /status/200', 'GET /status/204']");

  step ("alt+Left", "^Earlier: before “tidy”");
  g_assert_cmpint (diagram_get_look (driver, "fetch"), ==, LOOK_PLAIN);
  CfPoint at = driver_locate (driver_find (driver->window, GTK_TYPE_SCALE, "Timeline"));
  desktop_sendf ("mousemove %.0f %.0f mousedown 1 mousemove 5 %.0f mouseup 1", at.x, at.y, at.y);
  desktop_expect (RUN_BAR, "^Earlier: before “start”");
  g_assert_cmpint (diagram_get_look (driver, "fetch"), ==, LOOK_FADED);

  step ("alt+Right", "^Earlier: before “t”");
  step ("F11", "^Earlier: before “fetch”");
  step ("F10", "^Earlier: before “say”");
  step ("shift+F11", "^Succeeded");
  web_server_assert_requests (web, "[]");
}

static void
test_condition (Driver *driver)
{
  driver_open_sketch (driver, "start Start >each\n"
                              "each Loop items=$range(9) body>say\n"
                              "say Log message=«Item {{ $item }}»");
  diagram_select (driver, "say");
  driver_press ("shift+F9");
  driver_enter ("$item % 2 ==");
  g_assert_cmpuint (g_hash_table_size (driver->window->controls.breakpoints), ==, 0);
  desktop_photograph_both ("debug-condition");
  driver_enter (" 1\t3");
  step ("ctrl+F5", "^Paused at the breakpoint on “say”");
  driver_find (driver->window, GTK_TYPE_LABEL, "Log (5)");
  driver_press ("F5");
  driver_find (driver->window, GTK_TYPE_LABEL, "Log (7)");
  AWAIT (cf_window_is_paused (driver->window));

  CfPoint dot = cf_canvas_to_widget (driver->window->canvas,
                                     cf_card_get_dot (diagram_get_card (driver, "say")));
  dot = desktop_locate (GTK_WIDGET (driver->window->canvas), dot);
  desktop_sendf ("mousemove %.0f %.0f click 1", dot.x, dot.y);
  g_assert_cmpuint (g_hash_table_size (driver->window->controls.breakpoints), ==, 0);
  step ("F5", "^Succeeded");
  g_assert_false (cf_editor_is_modified (driver_get_editor (driver)));
}

static void
test_run_to (Driver *driver)
{
  driver_open_sketch (driver, "start Start >a\na Log message=a >b\nb Log message=b");
  break_at (driver, "b");
  driver_fill (driver, "Id", "last");
  driver_press ("Return");
  AWAIT (g_hash_table_contains (driver->window->controls.breakpoints, "last"));

  diagram_select (driver, "a");
  desktop_sendf ("click 3");
  desktop_photograph_both ("debug-menu");
  driver_click (driver->window, "Run to Here");
  desktop_expect (RUN_BAR, "^Paused before “a”");
  step ("F5", "^Paused at the breakpoint");
}

static void
test_pause (Driver *driver)
{
  driver_open_sketch (driver, "start Start >each\n"
                              "each Loop items=$range(9000) body>wait\n"
                              "wait Delay duration=50ms");
  step ("F5", "^Running");
  step ("F6", "^Paused before");
  step ("F5", "^Running");
}

static void
test_try_again (Driver *driver)
{
  g_autoptr (WebServer) web = web_server_start ();
  g_autofree char *sketch = g_strdup_printf ("start Start >fetch\n"
                                             "fetch HttpRequest url=%s/status/404 >say\n"
                                             "say Log message=Fetched",
                                             web->url);
  g_autofree char *mended = g_strconcat (web->url, "/status/200", NULL);

  driver_open_sketch (driver, sketch);
  step ("ctrl+F5", "^Paused: “fetch” has failed");
  diagram_assert_selection (driver, "fetch");
  const CfNodePicture *fetch =
      g_hash_table_lookup (cf_runner_get_picture (driver->window->run.runner)->nodes, "fetch");
  g_assert_cmpint (fetch->state, ==, CF_NODE_FAILED);

  diagram_select (driver, "say");
  driver_press ("Delete ctrl+r");
  driver_await_dialog ("This Run Cannot Take the Edits");
  desktop_photograph_both ("debug-refused");
  driver_answer (driver, "This Run Cannot Take the Edits", "Cancel");
  driver_press ("ctrl+z");

  diagram_select (driver, "fetch");
  driver_press ("Return");
  driver_fill (driver, "URL", "{{ (");
  driver_click (driver->window, "Try Again");
  driver_await_dialog ("This Run Cannot Take the Edits");
  desktop_expect ("This Run Cannot Take the Edits", "^fetch: In “URL”");
  driver_answer (driver, "This Run Cannot Take the Edits", "Cancel");
  driver_fill (driver, "URL", mended);
  driver_click (driver->window, "Try Again");
  desktop_expect (RUN_BAR, "^Succeeded");
  web_server_assert_requests (web, "['GET /status/404', 'GET /status/200']");
  desktop_expect (INSPECTOR, "^Earlier error$");
}

static void
test_rename (Driver *driver)
{
  driver_open_sketch (driver,
                      "start Start >log\nlog Log message=a >delay\ndelay Delay duration=1ms");
  break_at (driver, "delay");
  step ("ctrl+F5", "^Paused at the breakpoint");
  diagram_select (driver, "log");
  driver_press ("F2");
  driver_enter ("Greet");
  step ("F5", "^Succeeded");

  diagram_select (driver, "delay");
  driver_press ("F2");
  driver_enter ("Rest");
  g_assert_cmpint (diagram_get_look (driver, "delay"), ==, LOOK_PLAIN);

  /* The run knows nothing of a node that came after it. */
  driver_press ("Escape ctrl+k");
  driver_enter ("log");
  driver_press ("Escape F2");
  driver_enter ("Part");
  g_assert_nonnull (driver_get_node (driver, "part"));

  driver_click (driver->window, "Clear the Run");
  diagram_select (driver, "delay");
  driver_press ("F2");
  driver_enter ("Nap");
  g_assert_nonnull (driver_get_node (driver, "nap"));
}

static void
test_supply (Driver *driver)
{
  driver_open_sketch (driver, "start Start >t\n"
                              "t TryBlock >read catch>c after>reject\n"
                              "read ImportText path=missing.txt >echo\n"
                              "echo Log message=«{{ $prev.shop }}»\n"
                              "c CatchBlock behavior=continue\n"
                              "reject Throw message=No");
  step ("ctrl+F5", "^Paused: “reject” has failed");
  driver_click (driver->window, "Let It Fail");
  desktop_expect (RUN_BAR, "^Failed");

  g_action_group_activate_action (G_ACTION_GROUP (driver->window), "pause-on",
                                  g_variant_new_string ("any"));
  step ("ctrl+F5", "^Paused: “read” has failed");
  driver_click (driver->window, "Supply Output…");
  GtkWindow *dialog = driver_await_dialog ("Supply an Output");
  driver_type ("{\"shop\": \"North\"");
  g_assert_false (adw_message_dialog_get_response_enabled (ADW_MESSAGE_DIALOG (dialog), "use"));
  desktop_photograph_both ("debug-supply");
  driver_type ("}");
  driver_answer (driver, "Supply an Output", "Supply");
  desktop_expect (RUN_BAR, "^Paused: “reject” has failed");
  cf_window_show_panel (driver->window, "log");
  desktop_expect ("Log Lines", "North");
}

static void
test_sub_workflow (Driver *driver)
{
  g_autofree char *path = g_build_filename (driver->files->folder, "inner.catchflow", NULL);
  g_autofree char *inner = sketch_to_xml ("start Start >one\none Log message=1 >two\n"
                                          "two Log message=2");

  driver_write_known (path, inner);
  driver_open_sketch (driver, "start Start >bill\n"
                              "bill SubWorkflow path=inner.catchflow >say\n"
                              "say Log message=Billed");
  break_at (driver, "bill");
  step ("ctrl+F5", "^Paused at the breakpoint on “bill”");
  step ("F11", "^Paused before “start”");
  step ("F10", "^Paused before “one”");
  desktop_expect (BANNER, "›  bill$");

  step ("ctrl+Right ctrl+Right Delete", "^Paused before “one”");
  diagram_assert_selection (driver, "one");
  g_assert_false (cf_editor_can_undo (driver->window->exhibit));
  desktop_photograph_both ("debug-call");

  step ("shift+F11", "^Paused before “say”");
  g_assert_null (driver->window->exhibit);
  step ("alt+Left", "^Earlier: before “two”");
  g_assert_nonnull (driver->window->exhibit);
  step ("F5", "^Paused before “say”");
  g_assert_false (cf_editor_is_modified (driver_get_editor (driver)));
}

static void
test_inner_breakpoint (Driver *driver)
{
  g_autofree char *path = g_build_filename (driver->files->folder, "inner.catchflow", NULL);
  g_autofree char *inner = sketch_to_xml ("start Start >say\nsay Log message=Inside");

  driver_write_known (path, inner);
  driver_open_sketch (driver, "start Start >first\n"
                              "first SubWorkflow path=inner.catchflow >say\n"
                              "say Log message=Outside >second\n"
                              "second SubWorkflow path=./inner.catchflow");
  break_at (driver, "first");
  step ("ctrl+F5", "^Paused at the breakpoint on “first”");
  step ("F11", "^Paused before “start”");
  step ("F10", "^Paused before “say”");
  step ("F9 F5", "^Paused at the breakpoint on “say”");
  desktop_expect (BANNER, "›  second$");
  desktop_photograph_both ("debug-inner");
  step ("F5", "^Succeeded");

  step ("ctrl+F5", "^Paused at the breakpoint on “first”");
  step ("F5", "^Paused at the breakpoint on “say”");
  desktop_expect (BANNER, "›  first$");
  step ("F9 F5", "^Succeeded");
}

static void
test_counts (Driver *driver)
{
  driver_open_sketch (driver, "start Start >each\n"
                              "each Loop items=$range(2) body>odd\n"
                              "odd IfCondition condition=$item.no.such exception>say\n"
                              "say Log message=x");
  driver_run (driver);
  desktop_expect (RUN_BAR, "^6 steps$");
  driver_find (driver->window, GTK_TYPE_LABEL, "6 / 6");

  step ("alt+Left", "^Earlier: before “say”");
  driver_find (driver->window, GTK_TYPE_LABEL, "5 / 6");
  const CfNodePicture *say =
      g_hash_table_lookup (cf_runner_get_picture (driver->window->run.runner)->nodes, "say");
  g_assert_cmpint (say->state, ==, CF_NODE_DONE);
}

static void
test_finally (Driver *driver)
{
  g_autoptr (WebServer) web = web_server_start ();

  open_guarded (driver, web);
  break_at (driver, "fetch");
  step ("ctrl+F5", "^Paused at the breakpoint");

  g_autoptr (CfRunner) first = g_object_ref (driver->window->run.runner);
  driver_press ("ctrl+F5");
  AWAIT (driver->window->run.runner != first && cf_window_is_paused (driver->window));
  web_server_assert_requests (web, "['GET /status/204']");

  cf_window_close (driver->window);
  AWAIT (driver->window == NULL);
  web_server_assert_requests (web, "['GET /status/204']");
}

static void
test_own_diagram (Driver *driver)
{
  g_autoptr (CfWorkflow) other = sketch_load ("start Start >old\nold Throw message=Long-ago");
  g_autoptr (CfRunner) runner = cf_runner_start (other, (CfRunnerOptions){ 0 }, NULL);

  driver_open_sketch (driver, "start Start >say\nsay Log message=Now");
  diagram_select (driver, "say");
  driver_press ("Right");
  AWAIT (cf_runner_get_state (runner) == CF_RUNNER_OVER);
  g_assert_true (cf_window_show_runner (driver->window, runner, "Last night"));
  desktop_expect (BANNER, "^Last night$");
  step ("ctrl+z alt+Left", "^Earlier: “old” has just failed");

  driver_click (driver->window, "Back to Editing");
  g_assert_null (driver->window->exhibit);
  g_assert_true (cf_editor_can_undo (driver_get_editor (driver)));
}

/* Also where the pictures in the documentation come from. */
static void
test_small_window (Driver *driver)
{
  g_autoptr (WebServer) web = web_server_start ();
  g_autofree char *sketch =
      g_strdup_printf ("@name=Orders\nstart Start @name=Start >t\n"
                       "t TryBlock @name=«Take the order» >note catch>c\n"
                       "note Log @name=«Note the order» message=Received >read\n"
                       "read HttpRequest @name=«Read the prices» url=%s/status/404\n"
                       "c CatchBlock @name=«Pass it on» behavior=rethrow finally>f\n"
                       "f FinallyBlock @name=«Clean up» >tidy\n"
                       "tidy Log @name=«Release the stock» message=Released",
                       web->url);

  driver_open_sketch (driver, sketch);
  break_at (driver, "note");
  step ("Escape ctrl+F5", "^Paused at the breakpoint");
  desktop_photograph_both ("debug-paused");
  step ("F5", "has failed");
  desktop_photograph_both ("debug-error");

  driver_shrink (driver);
  g_assert_true (diagram_is_in_sight (driver, "read"));
  desktop_photograph_both ("debug-small");
  step ("alt+Left alt+Left", "^Earlier: before “Note the order”");
  g_assert_true (diagram_is_in_sight (driver, "note"));
  desktop_photograph_both ("debug-past");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_add_test ("/debugging/by-keyboard", test_keyboard);
  driver_add_test ("/debugging/past", test_past);
  driver_add_test ("/debugging/condition", test_condition);
  driver_add_test ("/debugging/run-to", test_run_to);
  driver_add_test ("/debugging/pause", test_pause);
  driver_add_test ("/debugging/try-again", test_try_again);
  driver_add_test ("/debugging/rename", test_rename);
  driver_add_test ("/debugging/supply", test_supply);
  driver_add_test ("/debugging/sub-workflow", test_sub_workflow);
  driver_add_test ("/debugging/inner-breakpoint", test_inner_breakpoint);
  driver_add_test ("/debugging/counts", test_counts);
  driver_add_test ("/debugging/finally", test_finally);
  driver_add_test ("/debugging/own-diagram", test_own_diagram);
  driver_add_test ("/debugging/small-window", test_small_window);
  return driver_run_tests ();
}
