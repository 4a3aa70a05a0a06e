/* The designer with no pointer, and as a screen reader finds it. */
#include "app/diagram.h"
#include "app/window/private.h"

#define OUTLINE "Nodes and Exits"
#define MANY_NODES 10000
#define MAX_KEYS 40

static gboolean
focus_says (Driver *driver, const char *label)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (driver->window));

  if (GTK_IS_TEXT (focus))
    focus = gtk_widget_get_parent (focus);
  if (!focus
      || !gtk_test_accessible_has_property (GTK_ACCESSIBLE (focus), GTK_ACCESSIBLE_PROPERTY_LABEL))
    return FALSE;

  g_autofree char *difference = gtk_test_accessible_check_property (
      GTK_ACCESSIBLE (focus), GTK_ACCESSIBLE_PROPERTY_LABEL, label);
  return difference == NULL;
}

static void
press_until (Driver *driver, const char *key, const char *label)
{
  for (guint presses = 0; !focus_says (driver, label); presses++)
    {
      if (presses == MAX_KEYS)
        g_error ("%s never leads to “%s”", key, label);
      driver_press (key);
    }
}

static void
go_to_row (Driver *driver, const char *label)
{
  driver_press ("F7 Home");
  press_until (driver, "Down", label);
}

static void
add (const char *title)
{
  driver_press ("ctrl+shift+f");
  driver_enter (title);
}

static void
set (Driver *driver, const char *label, const char *text)
{
  driver_press ("Return");
  press_until (driver, "Tab", label);
  driver_type (text);
  driver_press ("Escape");
  g_assert_true (gtk_widget_has_focus (GTK_WIDGET (driver->window->canvas)));
}

static void
wire (Driver *driver, const char *dialog, const char *target)
{
  g_autoptr (GtkWindow) window = NULL;

  driver_press ("Return");
  window = g_object_ref (driver_await_dialog (dialog));
  driver_enter (target);
  AWAIT (!gtk_widget_get_mapped (GTK_WIDGET (window)));
  desktop_focus (GTK_WINDOW (driver->window));
}

static void
test_whole_workflow (Driver *driver)
{
  driver_press ("ctrl+Right");
  add ("Try");
  add ("Import text");
  set (driver, "File", "missing.csv");
  go_to_row (driver, "Exit “success” of Finally: not wired");
  add ("Log");
  set (driver, "Message", "Cleaned up");
  driver_press ("Escape");
  add ("Workflow Exception");
  add ("Log");
  set (driver, "Message", "Lost");
  go_to_row (driver, "Exit “exception” of Try: not wired");
  wire (driver, "Wire Exit “exception” of Try", "workflow");
  g_assert_cmpstr (driver_get_target (driver, "try", "exception"), ==, "workflowException");
  AWAIT (focus_says (driver, "Exit “exception” of Try: wired to Workflow Exception"));

  driver_choose_file (driver, "ctrl+s", "Save Workflow", driver->path);
  AWAIT (!cf_editor_is_modified (driver_get_editor (driver)));
  g_autofree char *saved = driver_read_file (driver);
  g_assert_nonnull (strstr (saved, "Cleaned up"));
  driver_run (driver);
  desktop_expect (RUN_BAR, "^Execution path of Try: catch_handled$");
  desktop_expect (OUTLINE, "^Import text: failed and was handled, .*missing\\.csv");
  desktop_expect (OUTLINE, "^Exit “success” of Finally: wired to Log, taken$");
  desktop_expect (OUTLINE, "^Workflow Exception: not reached");
  desktop_photograph_both ("outline");

  g_autofree char *bar = desktop_read (RUN_BAR);
  g_assert_cmpstr (strstr (bar, "Gtk"), ==, NULL);
}

static void
test_wires (Driver *driver)
{
  driver_open_sketch (driver, "start Start >a\na Log message=1 >b\nb Log message=2\nc Log");
  go_to_row (driver, "Exit “success” of a: wired to b");
  desktop_expect (OUTLINE, "^c: Log, error: ");

  driver_press ("Return");
  driver_await_dialog ("Wire Exit “success” of a");
  desktop_expect ("Targets", "^start: not allowed\\. \\w+");
  driver_enter ("start");
  desktop_photograph ("targets");
  g_assert_cmpstr (driver_get_target (driver, "a", "success"), ==, "b");
  driver_press ("Escape");
  desktop_focus (GTK_WINDOW (driver->window));

  wire (driver, "Wire Exit “success” of a", "c");
  g_assert_cmpstr (driver_get_target (driver, "a", "success"), ==, "c");
  driver_press ("Delete");
  g_assert_null (driver_get_target (driver, "a", "success"));
  AWAIT (focus_says (driver, "Exit “success” of a: not wired"));
  driver_press ("Delete ctrl+z");
  g_assert_cmpstr (driver_get_target (driver, "a", "success"), ==, "c");
}

static void
test_selection (Driver *driver)
{
  driver_open_sketch (driver, "start Start >a\na Log message=1 >b\nb Log message=2");
  diagram_select (driver, "a");
  driver_press ("F7 F9");
  AWAIT (focus_says (driver, "a: Log, breakpoint"));
  driver_press ("shift+Down");
  diagram_assert_selection (driver, "a b");
  driver_press ("Home");
  diagram_assert_selection (driver, "start");
}

static void
test_wrap_branch (Driver *driver)
{
  driver_open_sketch (driver, "start Start >if\nif IfCondition condition=true true>a false>c\n"
                              "a Log message=1 >b\nb Log message=2 >end\nc Log message=3 >end\n"
                              "end Log message=4");
  diagram_select (driver, "a");
  driver_press ("F7 shift+Down ctrl+t");
  g_assert_cmpstr (driver_get_target (driver, "try", "success"), ==, "a");
  g_assert_cmpstr (driver_get_target (driver, "a", "success"), ==, "b");
  g_assert_cmpstr (driver_get_target (driver, "try", "after"), ==, "end");
}

static void
test_opens_at_selection (Driver *driver)
{
  g_autoptr (GString) sketch = g_string_new ("start Start\n");

  for (guint i = 0; i < 12; i++)
    g_string_append_printf (sketch, "n%02u Log message=x\n", i);
  driver_open_sketch (driver, sketch->str);
  cf_canvas_reveal (driver->window->canvas, "n11");
  driver_press ("F7");

  GtkScrollable *list = GTK_SCROLLABLE (driver_find (driver->window, GTK_TYPE_LIST_VIEW, OUTLINE));
  AWAIT (gtk_adjustment_get_value (gtk_scrollable_get_vadjustment (list)) > 0);
}

static void
test_many_nodes (Driver *driver)
{
  g_autoptr (GString) sketch = g_string_new ("start Start >n0\n");

  for (guint i = 0; i < MANY_NODES; i++)
    g_string_append_printf (sketch, "n%u Log message=x >n%u\n", i, i + 1);
  g_string_append_printf (sketch, "n%u Log message=x", MANY_NODES);
  driver_open_sketch (driver, sketch->str);
  driver_press ("F7 End");
  diagram_assert_selection (driver, "n" G_STRINGIFY (MANY_NODES));

  GtkWidget *list = driver_find (driver->window, GTK_TYPE_LIST_VIEW, OUTLINE);
  g_autoptr (GListModel) widgets = gtk_widget_observe_children (list);
  g_assert_cmpuint (g_list_model_get_n_items (widgets), <, MANY_NODES / 10);
}

static void
test_spare_continue (Driver *driver)
{
  driver_open_sketch (driver, "start Start >a\na Log message=1");
  diagram_select (driver, "a");
  driver_press ("F9 ctrl+F5");
  AWAIT (cf_window_is_paused (driver->window));
  driver_run (driver);
  driver_press ("F5");
  g_assert_true (driver->window->run.debugging);
  driver_run (driver);
  g_assert_false (driver->window->run.debugging);
}

static void
test_keys_after_submenu (Driver *driver)
{
  driver_open_sketch (driver, "start Start >a\na Log message=1");
  GtkWidget *menu = GTK_WIDGET (gtk_menu_button_get_popover (driver->window->menu_button));

  driver_click (driver->window, "Main Menu");
  driver_click (menu, "Edit");
  driver_click (menu, "Wire All Exception Exits");
  AWAIT (cf_editor_is_modified (driver_get_editor (driver)));
  driver_press ("ctrl+z");
  g_assert_false (cf_editor_is_modified (driver_get_editor (driver)));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_add_test ("/window/keyboard/wires", test_wires);
  driver_add_test ("/window/keyboard/selection", test_selection);
  driver_add_test ("/window/keyboard/wrap-branch", test_wrap_branch);
  driver_add_test ("/window/keyboard/opens-at-selection", test_opens_at_selection);
  driver_add_test ("/window/keyboard/spare-continue", test_spare_continue);
  driver_add_test ("/window/keyboard/after-submenu", test_keys_after_submenu);
  driver_add_test ("/window/keyboard/many-nodes", test_many_nodes);
  driver_add_test ("/window/keyboard/whole-workflow", test_whole_workflow);
  return driver_run_tests ();
}
