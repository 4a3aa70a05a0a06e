/* Adding at a wire, the clipboard, and the commands that reshape the flow. */
#include "app/diagram.h"
#include "app/window/private.h"
#include "model/file/file.h"
#include "support/scene.h"

#define CHAIN                                                                                      \
  "start Start >a\n"                                                                               \
  "a Log message={{$json.n}} >b\n"                                                                 \
  "b Log message={{$output.a}} >c\n"                                                               \
  "c Log message=three\n"

#define assert_leads(id, exit, to) g_assert_cmpstr (driver_get_target (driver, id, exit), ==, to)

static char *
open_chain (Driver *driver)
{
  driver_open_sketch (driver, CHAIN);
  return cf_workflow_print (cf_editor_get_workflow (driver_get_editor (driver)));
}

static void
assert_undone (Driver *driver, const char *keys, const char *before)
{
  driver_press (keys);
  g_autofree char *after = cf_workflow_print (cf_editor_get_workflow (driver_get_editor (driver)));
  g_assert_cmpstr (after, ==, before);
}

static void
select_two (Driver *driver)
{
  diagram_drag (driver, diagram_beside (driver, "a", -0.45, -0.6),
                diagram_beside (driver, "b", 0.45, 0.6));
  diagram_assert_selection (driver, "a b");
}

static void
test_search (Driver *driver)
{
  g_autofree char *before = open_chain (driver);

  diagram_drag (driver,
                scene_get_exit (cf_canvas_get_scene (driver->window->canvas), "a", "exception"),
                diagram_beside (driver, "a", 0.4, 1));
  driver_find (driver->window, GTK_TYPE_LIST_BOX_ROW, "Workflow Exception");
  desktop_photograph_both ("node-search");
  /* Off the diagram, where no tooltip can come to cover a card. */
  desktop_sendf ("mousemove 0 0");
  driver_type ("delay");
  driver_press ("Return Escape");
  assert_leads ("a", "exception", "delay");
  assert_undone (driver, "ctrl+z", before);

  diagram_select (driver, "b");
  driver_press ("ctrl+k");
  driver_type ("break");
  driver_press ("Return Escape");
  g_assert_null (driver_get_node (driver, "break"));
  driver_press ("ctrl+k");
  driver_type ("delay");
  driver_press ("Return Escape");
  assert_leads ("b", "success", "delay");
  assert_leads ("delay", "success", "c");
  assert_undone (driver, "ctrl+z", before);
}

static void
test_insert_and_heal (Driver *driver)
{
  g_autofree char *before = open_chain (driver);

  diagram_drop (driver, "Delay", diagram_beside (driver, "a", 0.5, 0));
  assert_leads ("a", "success", "delay");
  assert_leads ("delay", "success", "b");

  diagram_drag (driver, diagram_beside (driver, "delay", 0, 0),
                diagram_beside (driver, "b", 0.5, 0));
  assert_leads ("a", "success", "b");
  assert_leads ("b", "success", "delay");
  assert_leads ("delay", "success", "c");

  driver_press ("Delete");
  assert_leads ("b", "success", "c");
  assert_undone (driver, "ctrl+z ctrl+z ctrl+z", before);
}

static void
test_clipboard (Driver *driver)
{
  g_autofree char *before = open_chain (driver);
  CfWindow *first = driver->window;

  select_two (driver);
  driver_press ("ctrl+d");
  diagram_assert_selection (driver, "a2 b2");
  g_assert_cmpstr (cf_node_get_setting (driver_get_node (driver, "b2"), "message"), ==,
                   "{{$output.a2}}");
  assert_undone (driver, "ctrl+z", before);

  select_two (driver);
  driver_press ("Menu");
  desktop_photograph_both ("group-menu");
  driver_press ("Escape"); /* by itself, as the menu takes every key until it has closed */
  driver_press ("ctrl+x");
  assert_leads ("start", "success", "c");
  assert_undone (driver, "ctrl+z", before);

  g_clear_weak_pointer (&driver->window);
  driver_new_window (driver);
  cf_window_close_unasked (first);
  driver_press ("ctrl+v");
  AWAIT (driver_get_node (driver, "a") != NULL);
  assert_leads ("a", "success", "b");

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (driver->window)), "milk, eggs");
  driver_press ("ctrl+v");
  driver_find (driver->window, GTK_TYPE_LABEL,
               "The clipboard holds no steps. Copy some from a workflow first.");
}

static void
test_guards (Driver *driver)
{
  g_autofree char *before = open_chain (driver);

  select_two (driver);
  driver_press ("ctrl+t");
  assert_leads ("start", "success", "try");
  assert_leads ("try", "after", "c");
  g_assert_cmpfloat (diagram_get_card (driver, "c").x, >,
                     cf_rect_right (diagram_get_card (driver, "b")));

  gtk_widget_activate_action (GTK_WIDGET (driver->window), "win.wire-exceptions", NULL);
  driver_find (driver->window, GTK_TYPE_LABEL, "Wired 2 Exception exits");
  assert_leads ("try", "exception", "workflowException");
  assert_leads ("c", "exception", NULL);
  assert_leads ("a", "exception", NULL);
  driver_press ("ctrl+9");
  desktop_photograph_both ("wrapped");
  driver_press ("ctrl+t");
  driver_find (driver->window, GTK_TYPE_LABEL,
               "“Workflow Exception” stands by itself. Leave it out of the selection.");

  diagram_select (driver, "try");
  driver_press ("ctrl+shift+t");
  assert_leads ("start", "success", "a");
  assert_leads ("b", "success", "c");
  assert_undone (driver, "ctrl+z ctrl+z ctrl+z", before);
}

static void
test_extract (Driver *driver)
{
  g_autofree char *before = open_chain (driver);

  select_two (driver);
  driver_press ("ctrl+e");
  driver_await_dialog ("Extract to Sub-Workflow");
  driver_type ("Report");
  desktop_photograph_both ("extract");
  driver_answer (driver, "Extract to Sub-Workflow", "Extract");
  assert_leads ("start", "success", "subworkflow");
  assert_leads ("subworkflow", "success", "c");
  driver_run (driver);
  desktop_expect (RUN_BAR, "(?i)succeeded");
  diagram_select (driver, "c");
  assert_undone (driver, "ctrl+z", before);
}

/* A submenu's own title takes its letter too. */
static void
test_menu_letters (Driver *driver)
{
  driver_open_sketch (driver, "start Start >a\n"
                              "a ImportText path=a.txt");
  driver_press ("F10");
  driver_find (driver->window, GTK_TYPE_LABEL, "Edit");
  driver_press ("e");
  driver_find (driver->window, GTK_TYPE_LABEL, "Wire All Exception Exits");
  driver_press ("l");
  AWAIT (driver_get_target (driver, "a", "exception"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_add_test ("/window/search", test_search);
  driver_add_test ("/window/insert-and-heal", test_insert_and_heal);
  driver_add_test ("/window/clipboard", test_clipboard);
  driver_add_test ("/window/guards", test_guards);
  driver_add_test ("/window/extract", test_extract);
  driver_add_test ("/window/reshaping/menu-letters", test_menu_letters);
  return driver_run_tests ();
}
