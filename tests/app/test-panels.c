/* The debugger's panels, and Run This Step, in the real window. */
#include "app/canvas/minimap.h"
#include "app/diagram.h"
#include "app/window/private.h"
#include "model/edit/edits.h"

#define PANEL "Debug Panel"
#define RESULT "Step Result"

static const char orders[] = "$total=0\n$key=«{{ $secret.KEY }}»\n$big=«{{ $range(1000000) }}»\n"
                             "start Start >each\n"
                             "each Loop items=«[{sku: 'apple', n: 1}, {sku: 'pear', n: 2}, {sku: "
                             "'plum', n: 3}]» body>guard\n"
                             "guard TryBlock >add catch>rescue\n"
                             "add VariableAssignment set[total]=«{{ $var.total + $item.n }}» >say\n"
                             "say Log message=«{{ $item.n == 2 ? $item.no.such : $item.sku }}»\n"
                             "rescue CatchBlock finally>tidy\n"
                             "tidy FinallyBlock";

static void
turn_to (Driver *driver, const char *page)
{
  driver_click (driver_find (driver->window, GTK_TYPE_STACK_SWITCHER, "Debug Pages"), page);
}

static void
pause_at (Driver *driver, const char *sketch, const char *id)
{
  driver_open_sketch (driver, sketch);
  diagram_select (driver, id);
  driver_shrink (driver);
  driver_press ("F9 ctrl+F5");
  desktop_expect (RUN_BAR, "^Paused");
}

static void
assert_clipboard (Driver *driver, const char *wanted)
{
  g_auto (GValue) text = G_VALUE_INIT;

  g_value_init (&text, G_TYPE_STRING);
  g_assert_true (gdk_content_provider_get_value (
      gdk_clipboard_get_content (gtk_widget_get_clipboard (GTK_WIDGET (driver->window))), &text,
      NULL));
  g_assert_cmpstr (g_value_get_string (&text), ==, wanted);
}

static void
finish (void)
{
  driver_press ("shift+F5");
  desktop_expect (RUN_BAR, "^Cancelled");
}

static void
test_variables (Driver *driver)
{
  pause_at (driver, orders, "say");
  desktop_expect (PANEL, "^total\nchanged\n1$");
  desktop_expect (PANEL, "^key\n\"\\[redacted\\]\"$");

  driver_press ("ctrl+shift+v Return");
  driver_enter ("forty");
  desktop_expect (PANEL, "as JSON, such as");
  desktop_photograph_both ("panels-variables");
  driver_press ("ctrl+a");
  driver_enter ("40");
  desktop_expect (PANEL, "^total\nchanged\n40$");
  driver_press ("Down ctrl+c");
  assert_clipboard (driver, "[redacted]");
  driver_press ("Down Right Down Right Down Right Down Down ctrl+shift+c");
  assert_clipboard (driver, "$var.big[1]");

  driver_press ("alt+Left");
  desktop_expect (PANEL, "(?s)^total\n0$.*^0 … 99$");
  driver_press ("ctrl+shift+c");
  assert_clipboard (driver, "$var.big[1]");
  driver_press ("alt+End F5");
  desktop_expect (PANEL, "^total\nchanged\n42$");

  turn_to (driver, "Data");
  desktop_expect (PANEL, "^Item\n.*pear");
  turn_to (driver, "Scopes");
  desktop_expect (PANEL, "(?s)^Finally pending: tidy$.*^pass 2: ");
  desktop_photograph_both ("panels-scopes");
  turn_to (driver, "Watch");
  gtk_widget_grab_focus (driver_find (driver->window, GTK_TYPE_ENTRY, "Expression to watch"));
  driver_enter ("$var.total * 2");
  driver_enter ("$item.a.b");
  desktop_expect (PANEL, "^84$");
  desktop_photograph_both ("panels-watch");
  driver_press ("alt+Left");
  desktop_expect (PANEL, "^80$");
  finish ();
}

static void
test_branches (Driver *driver)
{
  pause_at (driver,
            "start Start >each\neach Loop items=«['a', 'b']» concurrency=2 body>wait\n"
            "wait Delay duration=«{{ $index == 0 ? '1h' : '1ms' }}» >say\nsay Log message=x",
            "say");
  turn_to (driver, "Data");
  desktop_expect (PANEL, "^Item\n\"b\"$");
  /* The minimap would lie over the paused node. */
  g_assert_false (
      gtk_widget_get_can_target (driver_find (driver->window, CF_TYPE_MINIMAP, "Minimap")));
  desktop_photograph_both ("panels-branches");
  gtk_drop_down_set_selected (
      GTK_DROP_DOWN (driver_find (driver->window, GTK_TYPE_DROP_DOWN, "Branch")), 0);
  desktop_expect (PANEL, "^Item\n\"a\"$");
  finish ();
}

static void
test_landmarks (Driver *driver)
{
  driver_open_sketch (driver, orders);
  driver_shrink (driver);
  driver_run (driver);
  driver_click (driver->window, "Details");
  turn_to (driver, "Scopes");

  GtkWidget *hint = driver_find (driver->window, GTK_TYPE_LABEL,
                                 "No scope is open. Pause a run or step back to see them.");
  g_assert_cmpint (gtk_widget_get_height (hint), ==,
                   gtk_widget_get_height (gtk_widget_get_parent (hint)));

  turn_to (driver, "Errors");
  driver_click (driver->window, "Raised at say");
  desktop_expect (RUN_BAR, "^Earlier: .*say");
  driver_click (driver->window, "Handled by rescue");
  desktop_expect (RUN_BAR, "^Earlier: before “rescue”");
  desktop_photograph_both ("panels-errors");

  turn_to (driver, "Passes");
  desktop_expect (PANEL, "(?s)apple.*pear[^\n]*\nfailed\n.*plum");
  desktop_photograph_both ("panels-passes");
  driver_click (driver->window, "Failed Only");
  desktop_expect (PANEL, "\\A(?![\\s\\S]*apple)[\\s\\S]*\"pear");
  driver_click (driver->window, "Failed Only");
  gtk_widget_grab_focus (driver_find (driver->window, GTK_TYPE_SEARCH_ENTRY, "Search items"));
  driver_type ("PLUM");
  desktop_expect (PANEL, "\\A(?![\\s\\S]*\"pear)[\\s\\S]*plum");
  driver_press ("Tab Tab Return");
  desktop_expect (RUN_BAR, "^Earlier: before “guard”");

  driver_click (driver->window, "Log (1)");
  desktop_expect ("Log Lines", "\\A(?![\\s\\S]*plum)[\\s\\S]*apple");
  desktop_photograph_both ("panels-log");
  driver_click (driver->window->log, "apple");
  desktop_expect (RUN_BAR, "^Earlier: before “tidy”");
  driver_press ("alt+End");
  desktop_expect ("Log Lines", "plum");

  /* Without the run there is no way back to the later lines. */
  driver_click (driver->window->log, "apple");
  driver_click (driver->window, "Clear the Run");
  desktop_expect ("Log Lines", "plum");
}

/* The window's thread is this test's, so an answer at once would have been worked out on it. */
static void
test_replay_aside (Driver *driver)
{
  driver_open_sketch (driver, orders);
  driver_run (driver);
  driver_click (driver->window, "Details");

  GtkStack *pages = gtk_stack_switcher_get_stack (
      GTK_STACK_SWITCHER (driver_find (driver->window, GTK_TYPE_STACK_SWITCHER, "Debug Pages")));
  GtkWidget *passes = gtk_widget_get_last_child (GTK_WIDGET (pages));
  GtkWidget *frame = gtk_widget_get_prev_sibling (gtk_widget_get_last_child (passes));
  gtk_stack_set_visible_child (pages, passes);
  g_assert_cmpstr (gtk_label_get_text (GTK_LABEL (gtk_widget_get_last_child (frame))), ==,
                   "Looking through the run…");

  /* The run goes while it is being looked through. */
  g_action_group_activate_action (G_ACTION_GROUP (driver->window), "clear-run", NULL);
  desktop_expect (PANEL, "^No pass of a Loop to show$");
  driver_run (driver);
  desktop_expect (PANEL, "plum");
}

static void
test_trial (Driver *driver)
{
  driver_open_sketch (driver, "start Start >nowhere\n"
                              "rows Loop\n"
                              "make VariableAssignment set[n]=«{{ 6 * 7 }}»");
  diagram_select (driver, "make");
  driver_click (driver->window->inspector, "Run This Step");
  driver_await_dialog ("Run This Step");
  desktop_expect (RESULT, "(?s)succeeded.*^n\n42$");
  desktop_photograph_both ("trial-tree");
  driver_press ("Escape");
}

static void
test_trial_after_edit (Driver *driver)
{
  driver_open_sketch (driver,
                      "start Start >a\na Log message=a >b\nb Log message=«{{ $output.a }}»");
  driver_run (driver);
  g_assert_true (cf_edit_set_id (driver_get_editor (driver), "a", "first", NULL));
  gtk_widget_activate_action (GTK_WIDGET (driver->window), "win.run-step", "s", "b");
  driver_await_dialog ("Run This Step");
  desktop_expect (RESULT, "^This step reads \\$output.first, and needs a run");
  driver_press ("Escape");
}

static void
test_table (Driver *driver)
{
  driver_open_sketch (
      driver, "start Start >q\nq DatabaseQuery database=:memory: sql=«with recursive n(i) as "
              "(select 1 union all select i + 1 from n where i < 5000) select i as id, 'Customer ' "
              "|| i as name, 1 a, 2 b, 3 c, 4 d, 5 e, 6 f, 7 g, 8 h, 'far' last from n»");
  diagram_select (driver, "q");
  driver_click (driver->window->inspector, "Run This Step for Real");
  GtkWindow *dialog = driver_await_dialog ("Run This Step");
  driver_find (dialog, GTK_TYPE_BUTTON, "Later Columns");
  desktop_photograph_both ("trial-table");
  driver_click (dialog, "Later Columns");
  desktop_expect (RESULT, "^5000 rows, columns 11 to 11 of 11$");
  driver_press ("Escape");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_setenv ("CATCHFLOW_SECRET_KEY", "hunter2-hunter2", TRUE);
  driver_add_test ("/window/panels/variables", test_variables);
  driver_add_test ("/window/panels/branches", test_branches);
  driver_add_test ("/window/panels/landmarks", test_landmarks);
  driver_add_test ("/window/panels/replay-aside", test_replay_aside);
  driver_add_test ("/window/panels/trial", test_trial);
  driver_add_test ("/window/panels/trial-after-edit", test_trial_after_edit);
  driver_add_test ("/window/panels/table", test_table);
  return driver_run_tests ();
}
