/* Building a workflow step by step, without leaving the keyboard. */
#include "app/diagram.h"
#include "app/window/private.h"
#include "support/sketch.h"

#define assert_leads(id, exit, to) g_assert_cmpstr (driver_get_target (driver, id, exit), ==, to)
#define assert_set(id, name, text)                                                                 \
  g_assert_cmpstr (cf_node_get_setting (driver_get_node (driver, id), name), ==, text)

static void
enter (const char *const *texts)
{
  for (; *texts; texts++)
    driver_enter (*texts);
}

static void
add (const char *title)
{
  driver_press ("ctrl+k");
  enter (CF_NAMES (title));
}

static void
test_typing_on (Driver *driver)
{
  add ("import");
  assert_leads ("start", "success", "importText");
  desktop_expect (INSPECTOR, "^“File” is required");
  driver_type ("orders.csv");
  assert_set ("importText", "path", "orders.csv");

  add ("set var");
  assert_leads ("importText", "success", "setVariables");
  driver_type ("total\t0");
  const CfParam *row =
      &g_array_index (driver_get_node (driver, "setVariables")->params, CfParam, 0);
  g_assert_cmpstr (row->key, ==, "total");
  g_assert_cmpstr (row->text, ==, "0");

  driver_press ("Escape");
  g_assert_true (gtk_widget_is_focus (GTK_WIDGET (driver->window->canvas)));
  diagram_drop (driver, "Delay", diagram_beside (driver, "importText", 0.5, 0));
  driver_type ("2s");
  assert_set ("delay", "duration", "2s");

  driver_click (driver->window->palette, "Log");
  driver_type ("Hello");
  assert_set ("log", "message", "Hello");
}

static void
test_moving_between_fields (Driver *driver)
{
  add ("database query");
  driver_type ("orders.db");
  driver_press ("shift+Tab");
  enter (CF_NAMES ("Count"));
  driver_type ("select 1");
  const CfNode *query = driver_get_node (driver, driver_get_target (driver, "start", "success"));
  g_assert_cmpstr (query->name, ==, "Count");
  g_assert_cmpstr (cf_node_get_setting (query, "sql"), ==, "select 1");

  add ("set var");
  enter (CF_NAMES ("a", "1", "b", "2"));
  driver_press ("Return Return");
  const GArray *rows = driver_get_node (driver, "setVariables")->params;
  g_assert_cmpuint (rows->len, ==, 2);
  g_assert_cmpstr (g_array_index (rows, CfParam, 1).key, ==, "b");
  g_assert_cmpstr (g_array_index (rows, CfParam, 1).text, ==, "2");
}

static void
test_growing_switch (Driver *driver)
{
  add ("try");
  add ("switch");
  driver_press ("Tab Return");
  enter (CF_NAMES ("1", "a", "2", "b", "3", "c", "4", "d", "5", "e"));
  g_assert_cmpfloat (cf_rect_bottom (diagram_get_card (driver, "switch")), <,
                     diagram_get_card (driver, "catch").y - CF_LANE_TOP);

  GtkWidget *cell = gtk_window_get_focus (GTK_WINDOW (driver->window));
  GtkWidget *viewport = gtk_widget_get_ancestor (cell, GTK_TYPE_VIEWPORT);
  AWAIT (driver_locate (cell).y
         < driver_locate (viewport).y + gtk_widget_get_height (viewport) / 2.0);

  /* The room that an exit takes is undone with the cell that named it. */
  int y = driver_get_node (driver, "catch")->y;
  enter (CF_NAMES ("6", "last"));
  g_assert_cmpint (driver_get_node (driver, "catch")->y, >, y);
  driver_press ("Escape ctrl+z");
  g_assert_cmpint (driver_get_node (driver, "catch")->y, ==, y);
  g_assert_cmpuint (driver_get_node (driver, "switch")->params->len, ==, 6);
}

static void
test_empty_lane (Driver *driver)
{
  add ("try");
  driver_press ("ctrl+9");
  diagram_drag (driver, diagram_beside (driver, "finally", 1, 0),
                diagram_beside (driver, "finally", 1, 0));
  enter (CF_NAMES ("delay"));
  assert_leads ("finally", "success", "delay");
}

static void
test_open_end (Driver *driver)
{
  desktop_sendf ("mousemove 600 600");
  add ("try");
  assert_leads ("start", "success", "try");
  g_assert_cmpuint (cf_editor_get_problems (driver_get_editor (driver))->len, ==, 0);

  driver_press ("Escape");
  desktop_sendf ("mousemove 0 0");
  add ("condition");
  assert_leads ("try", "after", "condition");

  /* Now there are two ends. */
  driver_press ("Escape Escape");
  add ("log");
  g_assert_nonnull (driver_get_node (driver, "log"));
  assert_leads ("condition", "true", NULL);
  assert_leads ("condition", "false", NULL);

  add ("workflow exc");
  g_assert_nonnull (driver_get_node (driver, "workflowException"));
  assert_leads ("log", "success", NULL);
}

static void
test_tall_outline (Driver *driver)
{
  driver_press ("F8 F7");
  AWAIT (gtk_widget_get_height (GTK_WIDGET (driver->window->panels)) > DESKTOP_HEIGHT / 3);
}

static void
test_other_process (Driver *driver)
{
  g_autofree char *xml = sketch_to_xml ("@name=Giver\nstart Start >t\nt TryBlock >a catch>k\n"
                                        "k CatchBlock behavior=rethrow\na Log message=Grüße >b\n"
                                        "b Log message={{$output.a}}\n");
  g_autofree char *path = g_build_filename (driver->files->folder, "giver.catchflow", NULL);

  driver_write_known (path, xml);
  driver_open_sketch (driver, "start Start >a\na Log message=mine\n");
  /* GTK leaks a stream for each read of another program's clipboard. */
  driver_check_leaks_now ();

  g_autoptr (GSubprocess) giver = driver_spawn_designer (path);
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (driver->window));

  desktop_sendf ("search --sync --onlyvisible --name Giver windowfocus --sync");
  driver_press ("ctrl+a ctrl+c");
  AWAIT (gdk_content_formats_contain_gtype (gdk_clipboard_get_formats (clipboard), G_TYPE_STRING));
  g_assert_false (gdk_clipboard_is_local (clipboard));

  desktop_focus (GTK_WINDOW (driver->window));
  driver_press ("ctrl+v");
  AWAIT (driver_get_node (driver, "t") != NULL);
  assert_leads ("t", "catch", "k");
  assert_leads ("t", "success", "a2");
  assert_set ("a", "message", "mine");
  assert_set ("a2", "message", "Grüße");
  assert_set ("b", "message", "{{$output.a2}}");
  g_subprocess_force_exit (giver);
  g_subprocess_wait (giver, NULL, NULL);
}

static void
test_after_closed_menu (Driver *driver)
{
  CfPoint at = driver_locate (GTK_WIDGET (driver->window->canvas));

  desktop_sendf ("mousemove %.0f %.0f click 3", at.x, at.y);
  driver_find (driver->window->canvas, GTK_TYPE_LABEL, "Add Node…");
  driver_press ("Escape");
  add ("delay");
  assert_leads ("start", "success", "delay");
}

static void
test_offers_each_once (Driver *driver)
{
  add ("stop");
  driver_press ("ctrl+k");

  GtkWidget *row =
      driver_find (driver->window->canvas, GTK_TYPE_LIST_BOX_ROW, "Workflow Exception");
  for (GtkWidget *next = row; (next = gtk_widget_get_next_sibling (next));)
    g_assert_true (g_object_get_data (G_OBJECT (next), "type")
                   != g_object_get_data (G_OBJECT (row), "type"));
  driver_press ("Escape");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_add_test ("/window/typing-on", test_typing_on);
  driver_add_test ("/window/moving-between-fields", test_moving_between_fields);
  driver_add_test ("/window/growing-switch", test_growing_switch);
  driver_add_test ("/window/empty-lane", test_empty_lane);
  driver_add_test ("/window/open-end", test_open_end);
  driver_add_test ("/window/after-closed-menu", test_after_closed_menu);
  driver_add_test ("/window/offers-each-once", test_offers_each_once);
  driver_add_test ("/window/tall-outline", test_tall_outline);
  driver_add_test ("/window/other-process", test_other_process);
  return driver_run_tests ();
}
