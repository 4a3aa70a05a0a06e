/* Parallel branches and notes on the canvas. */
#include "app/diagram.h"
#include "app/window/private.h"
#include "scene/branches.h"
#include "support/web-server.h"

static const CfNesting *
get_nesting (Driver *driver)
{
  return cf_scene_get_nesting (cf_canvas_get_scene (driver->window->canvas));
}

static const CfBox *
get_box (Driver *driver, const char *id)
{
  return cf_nesting_get_place (get_nesting (driver), driver_get_node (driver, id))->box;
}

static void
test_drawing_branches (Driver *driver)
{
  driver_open_sketch (driver, "start Start >p\np Parallel\nloose Delay duration=1s");
  diagram_drop (driver, "Log",
                cf_rect_center (cf_box_get_spare_lane (get_box (driver, "p"))->rect));
  g_assert_cmpstr (driver_get_target (driver, "p", "branch1"), ==, "log");

  diagram_wire (driver, "p", "branch2", "loose");
  g_assert_cmpstr (driver_get_target (driver, "p", "branch2"), ==, "loose");
  g_assert_false (cf_rect_overlaps (get_box (driver, "log")->parent->needed,
                                    get_box (driver, "loose")->parent->needed));

  diagram_drop (driver, "Log", diagram_beside (driver, "loose", 0.45, 0));
  g_assert_cmpstr (driver_get_target (driver, "loose", "success"), ==, "log2");
  g_assert_cmpstr (get_box (driver, "log2")->parent->exit, ==, "branch2");
}

static void
test_editing_branches (Driver *driver)
{
  driver_open_sketch (driver, "start Start >p\n"
                              "p Parallel a>one ab>two done>tell\n"
                              "one Delay duration=1s >more\n"
                              "more Delay duration=1s\n"
                              "two Delay duration=1s\n"
                              "tell Log message=«{{ $output.p.a }} {{ $output.p.ab }}»");
  diagram_select (driver, "p");
  driver_fill (driver, "Name of branch a", "in stock");
  g_assert_cmpstr (driver_get_target (driver, "p", "in stock"), ==, "one");
  g_assert_cmpstr (cf_node_get_setting (driver_get_node (driver, "tell"), "message"), ==,
                   "{{ $output.p['in stock'] }} {{ $output.p.ab }}");
  driver_press ("ctrl+z");
  g_assert_cmpstr (driver_get_target (driver, "p", "a"), ==, "one");

  driver_fill (driver, "Name of branch ab", "a");
  desktop_expect (INSPECTOR, "^Another exit is named “a”");
  g_assert_cmpstr (driver_get_target (driver, "p", "ab"), ==, "two");

  driver_click (driver->window->inspector, "Remove branch a");
  g_assert_null (driver_get_target (driver, "p", "a"));
  g_assert_null (driver_get_node (driver, "more"));
  g_assert_cmpfloat (diagram_get_card (driver, "two").y, ==, diagram_get_card (driver, "p").y);
  driver_press ("ctrl+z");
  g_assert_cmpstr (driver_get_target (driver, "one", "success"), ==, "more");
}

static gboolean
is_marked (Driver *driver, const char *id, CfNodeState state)
{
  const CfNodePicture *visit = cf_scene_get_visit (cf_canvas_get_scene (driver->window->canvas),
                                                   driver_get_node (driver, id));
  return visit && visit->state == state;
}

static void
test_running_branches (Driver *driver)
{
  g_autoptr (WebServer) web = web_server_start ();
  g_autofree char *sketch = g_strdup_printf ("start Start >p\n"
                                             "p Parallel prices>ask stock>t wait>each done>tell\n"
                                             "ask HttpRequest url=%s/hang @timeout=0\n"
                                             "t TryBlock transaction=true >nap catch>c\n"
                                             "nap Delay duration=1h\n"
                                             "c CatchBlock\n"
                                             "each Loop items=$range(9) concurrency=4 body>doze\n"
                                             "doze Delay duration=1h\n"
                                             "tell Log message=Done",
                                             web->url);

  driver_open_sketch (driver, sketch);
  diagram_select (driver, "p");
  desktop_photograph_both ("parallel");
  driver_press ("F5");
  AWAIT (is_marked (driver, "ask", CF_NODE_RUNNING) && is_marked (driver, "nap", CF_NODE_RUNNING)
         && is_marked (driver, "doze", CF_NODE_RUNNING));
  desktop_photograph_both ("parallel-running");

  driver_click (driver->window, "Stop");
  desktop_expect (RUN_BAR, "^Cancelled");
  g_assert_true (is_marked (driver, "ask", CF_NODE_INTERRUPTED));
}

static void
test_notes (Driver *driver)
{
  driver_open_sketch (driver, "start Start >tell\ntell Log message=Hello");
  const CfWorkflow *workflow = cf_editor_get_workflow (driver_get_editor (driver));

  driver_click (driver->window->palette, "Add Note");
  driver_type ("Needs a <mail> server & a login, which the environment of the run supplies.");
  driver_press ("Return Return");
  driver_type ("Ask first.");
  CfRect before = get_nesting (driver)->notes[0];
  g_assert_false (cf_rect_overlaps (before, diagram_get_card (driver, "tell")));
  desktop_photograph_both ("note");

  CfPoint middle = cf_rect_center (before);
  diagram_drag (driver, middle, (CfPoint){ middle.x - 100, middle.y + 50 });
  driver_press ("Right ctrl+s");
  g_autofree char *file = driver_read_file (driver);
  g_autofree char *wanted = g_strdup_printf (
      "<note x=\"%.0f\" y=\"%.0f\" width=\"280\">Needs a &lt;mail", before.x - 90, before.y + 50);
  g_assert_nonnull (strstr (file, wanted));
  g_assert_nonnull (strstr (file, "supplies.\n\nAsk first.</note>"));

  driver_press ("Delete");
  g_assert_cmpuint (workflow->notes->len, ==, 0);
  desktop_expect (INSPECTOR, "^Run input$");
  driver_press ("ctrl+z ctrl+z ctrl+z");
  g_assert_cmpfloat (get_nesting (driver)->notes[0].x, ==, before.x);
  driver_press ("ctrl+z");
  g_assert_cmpstr (g_array_index (workflow->notes, CfNote, 0).text, ==, "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_add_test ("/window/branches/draw", test_drawing_branches);
  driver_add_test ("/window/branches/edit", test_editing_branches);
  driver_add_test ("/window/branches/run", test_running_branches);
  driver_add_test ("/window/notes", test_notes);
  return driver_run_tests ();
}
