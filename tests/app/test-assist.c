/* Comparing, fixes, renaming a variable and pasting a curl command. */
#include "app/diagram.h"
#include "app/secrets/keeper.h"
#include "app/window/private.h"
#include "model/edit/edits.h"
#include "support/keyring.h"
#include "support/sketch.h"

static void
activate (Driver *driver, const char *action)
{
  g_action_group_activate_action (G_ACTION_GROUP (driver->window), action, NULL);
  desktop_settle ();
}

static void
test_compare (Driver *driver)
{
  driver_open_sketch (driver, "start Start >a\n"
                              "a Log @name=Greet message=one >b\n"
                              "b Delay @name=Wait duration=1s");
  activate (driver, "compare-saved");
  driver_find (driver->window, GTK_TYPE_LABEL, "No differences, layout aside");

  CfEditor *editor = driver_get_editor (driver);
  const CfNode *greet = driver_get_node (driver, "a");
  const char *id = cf_edit_add (editor, greet->type, greet->x, greet->y + 160);
  cf_edit_set_setting (editor, id, "message", "Failed");
  cf_edit_wire (editor, "a", "exception", id, NULL);
  cf_edit_set_setting (editor, "a", "message", "two");
  cf_edit_delete (editor, CF_NAMES ("b"));
  activate (driver, "compare-saved");
  desktop_expect ("Comparison", "^6 differences from the saved file$");
  desktop_expect ("Difference List", "^Message changed from “one” to “two”.$");
  desktop_photograph_both ("compare");

  driver_click (driver_find (driver->window, GTK_TYPE_WIDGET, "Difference List"), "Greet");
  diagram_assert_selection (driver, "a");
  driver_press ("Delete");
  driver_click (driver->window, "Back to Editing");
  g_assert_true (driver_get_editor (driver) == editor);
  g_assert_nonnull (driver_get_node (driver, "a"));
  g_assert_null (driver_get_node (driver, "b"));
}

static void
test_compare_ends (Driver *driver)
{
  driver_open_sketch (driver, "start Start");
  cf_edit_set_name (driver_get_editor (driver), "start", "Mine");
  activate (driver, "compare-saved");
  g_assert_nonnull (driver->window->exhibit);
  driver_press ("ctrl+s");
  g_assert_null (driver->window->exhibit);

  g_autofree char *theirs = sketch_to_xml ("start Start @name=Theirs");
  driver_write_known (driver->path, theirs);
  activate (driver, "compare-saved");
  g_assert_nonnull (driver->window->exhibit);
  driver_click (driver->window, "Reload");
  g_assert_null (driver->window->exhibit);
  g_assert_cmpstr (driver_get_node (driver, "start")->name, ==, "Theirs");
}

static void
test_fix (Driver *driver)
{
  driver_open_sketch (driver, "start Start >try\n"
                              "try TryBlock >a\n"
                              "a Log message={{$var.total}} level=inof");
  driver_press ("F5");
  desktop_photograph_both ("fixes");
  driver_click (driver->window, "Add a Catch");
  g_assert_cmpstr (driver_get_target (driver, "try", "catch"), ==, "catch");
  desktop_photograph ("fixed");
  driver_press ("ctrl+z");
  g_assert_false (cf_editor_is_modified (driver_get_editor (driver)));
}

static gboolean
has_focus_in (Driver *driver, GType type)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (driver->window));
  return focus && gtk_widget_get_ancestor (focus, type);
}

static void
test_fix_by_keyboard (Driver *driver)
{
  driver_open_sketch (driver, "start Start >try\ntry TryBlock");
  driver_press ("F8");
  AWAIT (has_focus_in (driver, GTK_TYPE_LIST_VIEW));
  if (!has_focus_in (driver, GTK_TYPE_BUTTON))
    driver_press ("Tab");
  driver_press ("space");
  AWAIT (driver_get_target (driver, "try", "catch"));
}

static void
test_rename (Driver *driver)
{
  driver_open_sketch (driver, "$n=1\n$m=2\nstart Start >a\na Log message={{$var.n}}");
  gtk_widget_activate_action (
      driver_find (driver->window, GTK_TYPE_MENU_BUTTON, "Variables, row 1"), "rows.rename", "u",
      0);
  GtkWindow *dialog = driver_await_dialog ("Rename Variable");
  driver_type ("m");
  driver_find (dialog, GTK_TYPE_LABEL, "The name “m” is in use. Choose a different one.");
  driver_press ("Return");
  desktop_photograph_both ("rename");
  driver_type ("ost");
  driver_answer (driver, "Rename Variable", "Rename");
  g_assert_cmpstr (cf_node_get_setting (driver_get_node (driver, "a"), "message"), ==,
                   "{{$var.most}}");
}

static void
test_curl (Driver *driver)
{
  g_autoptr (Server) keyring = keyring_start ();
  if (!keyring)
    return;

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (driver->window)),
                          "curl -k -u ann:hunter2 http://a.test/orders -d n=1");
  driver_press ("ctrl+v");
  driver_answer (driver, "Part of the Command Was Left Out", "Close");
  desktop_photograph ("curl");

  const char *password = cf_node_get_setting (driver_get_node (driver, "httpRequest"), "password");
  g_auto (GStrv) words = g_strsplit_set (password, ". ", -1);
  g_assert_cmpstr (words[1], ==, "$secret");
  AWAIT (!cf_secret_keeper_is_busy (cf_secret_keeper_get (driver_get_editor (driver))));
  keyring_assert (NULL, words[2], "hunter2");
  cf_editor_undo (driver_get_editor (driver));
  g_assert_false (cf_editor_can_undo (driver_get_editor (driver)));
}

static gboolean
admits (GtkFileFilter *filter, const char *name)
{
  g_autoptr (GFileInfo) info = g_file_info_new ();

  g_file_info_set_display_name (info, name);
  return gtk_filter_match (GTK_FILTER (filter), info);
}

static void
test_compare_chooser (Driver *driver)
{
  driver_open_sketch (driver, "start Start");
  driver_check_leaks_now (); /* GTK's file chooser leaks */
  gtk_widget_activate_action (GTK_WIDGET (driver->window), "win.compare", NULL);
  driver_await_dialog ("Compare With");

  GtkFileFilter *filter = gtk_file_chooser_get_filter (GTK_FILE_CHOOSER (driver->window->chooser));
  g_assert_cmpstr (gtk_file_filter_get_name (filter), ==, "Workflows");
  g_assert_true (admits (filter, "ORDERS.CATCHFLOW") && admits (filter, "orders.Json"));
  g_assert_false (admits (filter, "orders.csv"));
  driver_press ("Escape");
  AWAIT (!driver->window->chooser);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_add_test ("/window/compare", test_compare);
  driver_add_test ("/window/compare-ends", test_compare_ends);
  driver_add_test ("/window/fix", test_fix);
  driver_add_test ("/window/fix-by-keyboard", test_fix_by_keyboard);
  driver_add_test ("/window/rename-variable", test_rename);
  driver_add_test ("/window/curl", test_curl);
  driver_add_test ("/window/compare-chooser", test_compare_chooser);
  return driver_run_tests ();
}
