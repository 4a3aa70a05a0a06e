/* Editing with the pointer and the keyboard. */
#include "app/diagram.h"
#include "app/window/private.h"
#include "model/edit/edits.h"

#define CHAIN                                                                                      \
  "start Start >a\n"                                                                               \
  "a Log message=one >b\n"                                                                         \
  "b Log message=two\n"

static void
test_refused_wire (Driver *driver)
{
  driver_open_sketch (driver, CHAIN "failed WorkflowException");
  diagram_wire (driver, "b", "success", "failed");
  driver_find (driver->window, GTK_TYPE_LABEL,
               "Only an Exception exit leads to a Workflow Exception.");
  g_assert_null (driver_get_target (driver, "b", "success"));
  g_assert_false (cf_editor_can_undo (driver_get_editor (driver)));

  diagram_wire (driver, "start", "exception", "failed");
  g_assert_cmpstr (driver_get_target (driver, "start", "exception"), ==, "failed");
}

static void
test_undo_and_redo (Driver *driver)
{
  diagram_drop (driver, "Try", diagram_beside (driver, "start", 1.2, 0));
  diagram_wire (driver, "start", "success", "try");
  diagram_select (driver, "try");
  driver_fill (driver, "Name", "Guard");
  diagram_select (driver, "start");

  driver_press ("ctrl+z");
  g_assert_cmpstr (driver_get_node (driver, "try")->name, ==, "Try");
  g_assert_cmpstr (driver_get_target (driver, "start", "success"), ==, "try");
  driver_press ("ctrl+z");
  g_assert_null (driver_get_target (driver, "start", "success"));
  driver_press ("ctrl+z");
  g_assert_null (driver_get_node (driver, "try"));
  g_assert_null (driver_get_node (driver, "finally"));
  g_assert_false (cf_editor_is_modified (driver_get_editor (driver)));

  driver_press ("ctrl+shift+z ctrl+shift+z ctrl+shift+z");
  g_assert_cmpstr (driver_get_node (driver, "guard")->name, ==, "Guard");
  g_assert_cmpstr (driver_get_target (driver, "start", "success"), ==, "guard");
  g_assert_cmpstr (driver_get_target (driver, "catch", "finally"), ==, "finally");
}

static void
test_band_move_delete (Driver *driver)
{
  driver_open_sketch (driver, CHAIN);
  double top = diagram_get_card (driver, "start").y;

  diagram_drag (driver, diagram_beside (driver, "a", -0.45, -0.6),
                diagram_beside (driver, "b", 0.45, 0.6));
  diagram_assert_selection (driver, "a b");
  desktop_expect (INSPECTOR, "^2 nodes selected$");

  diagram_drag (driver, diagram_beside (driver, "a", 0, 0), diagram_beside (driver, "a", 0, 1));
  g_assert_cmpfloat (diagram_get_card (driver, "start").y, ==, top);
  g_assert_cmpfloat (diagram_get_card (driver, "a").y, ==, top + CF_CARD_HEIGHT + CF_ROW_GAP);
  g_assert_cmpfloat (diagram_get_card (driver, "b").y, ==, top + CF_CARD_HEIGHT + CF_ROW_GAP);

  driver_press ("Delete");
  g_assert_null (driver_get_node (driver, "a"));
  g_assert_null (driver_get_node (driver, "b"));
  g_assert_null (driver_get_target (driver, "start", "success"));

  driver_press ("ctrl+z ctrl+z");
  g_assert_cmpstr (driver_get_target (driver, "start", "success"), ==, "a");
  g_assert_cmpfloat (diagram_get_card (driver, "b").y, ==, top);
}

static void
test_problem_jumps (Driver *driver)
{
  driver_open_sketch (driver, "start Start >a\n"
                              "a Log message=1 >b\n"
                              "b Log message=2 >c\n"
                              "c Log message=3 >d\n"
                              "d Log message=4 >pause\n"
                              "pause Delay @name=Pause");
  driver_press ("ctrl+0");
  g_assert_false (diagram_is_in_sight (driver, "pause"));
  desktop_expect ("Problems", "^1 error$");

  /* Instead of a run, the list opens. */
  driver_press ("F5");
  driver_click (driver_find (driver->window, GTK_TYPE_WIDGET, "Problem List"), "Pause");
  diagram_assert_selection (driver, "pause");
  g_assert_true (diagram_is_in_sight (driver, "pause"));

  driver_fill (driver, "Duration", "1ms");
  desktop_expect ("Problems", "^No problems$");
}

static void
test_arguments (Driver *driver)
{
  driver_open_sketch (driver,
                      "start Start >run\nrun Command program=echo arguments=one arguments=");
  diagram_select (driver, "run");
  driver_click (driver->window, "Add Row to Arguments");
  driver_type ("two words");

  const CfNode *node = driver_get_node (driver, "run");
  g_assert_cmpuint (node->params->len, ==, 4);
  g_assert_cmpstr (g_array_index (node->params, CfParam, 2).text, ==, "");
  g_assert_cmpstr (g_array_index (node->params, CfParam, 3).text, ==, "two words");
}

static void
test_id_follows_name (Driver *driver)
{
  driver_open_sketch (driver, "start Start >httpRequest8\n"
                              "httpRequest8 HttpRequest url=http://localhost >mine\n"
                              "mine Log message={{$output.httpRequest8}} >shipOrder\n"
                              "shipOrder Log message=x");
  GHashTable *breakpoints = driver->window->controls.breakpoints;

  diagram_select (driver, "httpRequest8");
  driver_press ("F9 F2");
  driver_type ("Ship order");
  g_assert_nonnull (driver_get_node (driver, "httpRequest8"));
  driver_press ("Escape");
  diagram_assert_selection (driver, "shipOrder2");
  g_assert_cmpstr (cf_node_get_setting (driver_get_node (driver, "mine"), "message"), ==,
                   "{{$output.shipOrder2}}");
  g_assert_true (g_hash_table_contains (breakpoints, "shipOrder2"));

  driver_press ("ctrl+z");
  g_assert_false (cf_editor_can_undo (driver_get_editor (driver)));
  diagram_assert_selection (driver, "httpRequest8");
  g_assert_true (g_hash_table_contains (breakpoints, "httpRequest8"));

  driver_press ("ctrl+shift+z F2");
  driver_type ("2nd (last) try");
  driver_press ("ctrl+s");
  g_autofree char *saved = driver_read_file (driver);
  g_assert_nonnull (strstr (saved, "$output._2ndLastTry"));

  diagram_select (driver, "mine");
  driver_fill (driver, "Name", "Say so");
  driver_press ("Return");
  g_assert_cmpstr (driver_get_node (driver, "mine")->name, ==, "Say so");
}

static gboolean
is_enabled (Driver *driver, const char *action)
{
  return g_action_group_get_action_enabled (G_ACTION_GROUP (driver->window), action);
}

static void
test_only_what_applies (Driver *driver)
{
  driver_open_sketch (driver, "start Start >t\nt TryBlock >a catch>c after>file\n"
                              "a Log message=1\nc CatchBlock\n"
                              "file FileOperation operation=copy path=old");
  diagram_select (driver, "start");
  g_assert_false (is_enabled (driver, "cut") || is_enabled (driver, "wrap"));
  diagram_select (driver, "a");
  g_assert_true (is_enabled (driver, "cut") && is_enabled (driver, "unwrap"));
  diagram_select (driver, "file");
  g_assert_false (is_enabled (driver, "unwrap"));

  desktop_expect (INSPECTOR, "^Overwrite$");
  driver_pick (driver, "Operation", "delete");
  desktop_expect (INSPECTOR, "(?s)\\A(?!.*^(To|Overwrite)$).*^Include contents$");
  desktop_photograph ("file-delete");
}

static void
test_along_wires (Driver *driver)
{
  driver_open_sketch (driver, CHAIN);
  cf_edit_move (driver_get_editor (driver), CF_NAMES ("a"), -600, 200);
  diagram_select (driver, "start");
  driver_press ("ctrl+Right");
  diagram_assert_selection (driver, "a");
  driver_press ("ctrl+Right ctrl+Left");
  diagram_assert_selection (driver, "a");

  driver_press ("F10 alt+e");
  driver_find (gtk_menu_button_get_popover (driver->window->menu_button), GTK_TYPE_LABEL,
               "Wrap in Try");
  driver_press ("alt+w");
  AWAIT (driver_get_node (driver, "try"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_add_test ("/window/refused-wire", test_refused_wire);
  driver_add_test ("/window/undo-and-redo", test_undo_and_redo);
  driver_add_test ("/window/band-move-delete", test_band_move_delete);
  driver_add_test ("/window/problem-jumps", test_problem_jumps);
  driver_add_test ("/window/arguments", test_arguments);
  driver_add_test ("/window/id-follows-name", test_id_follows_name);
  driver_add_test ("/window/only-what-applies", test_only_what_applies);
  driver_add_test ("/window/along-wires", test_along_wires);
  return driver_run_tests ();
}
