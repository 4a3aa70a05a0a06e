/* Tidying, snapping, collapsed frames, the minimap and Find. */
#include "app/canvas/minimap.h"
#include "app/canvas/private.h"
#include "app/diagram.h"
#include "app/window/private.h"
#include "model/edit/edits.h"

static const char guarded[] = "start Start >try\n"
                              "try TryBlock >read catch>catch after>end\n"
                              "read Delay duration=«{{ 'soon' }}»\n"
                              "catch CatchBlock >tell\n"
                              "tell Log message=«Stock is late»\n"
                              "end Log message=«stock done»";

static const CfBox *
get_box (Driver *driver, const char *id)
{
  return cf_nesting_get_place (cf_scene_get_nesting (cf_canvas_get_scene (driver->window->canvas)),
                               driver_get_node (driver, id))
      ->box;
}

static void
click_at (GtkWidget *widget, CfPoint point)
{
  CfPoint at = desktop_locate (widget, point);
  desktop_sendf ("mousemove %.0f %.0f click 1", at.x, at.y);
}

static void
test_tidying (Driver *driver)
{
  driver_open_sketch (driver, "start Start >a\na Log message=a >b\nb Log message=b");
  CfRect tidy = diagram_get_card (driver, "b");

  /* Off the grid, so that only a snap to this card can reach it. */
  cf_edit_move (driver_get_editor (driver), (const char *const[]){ "a", NULL }, 0, 143);
  CfPoint to = diagram_beside (driver, "a", 1, 0);
  diagram_drag (driver, diagram_beside (driver, "b", 0, 0), (CfPoint){ to.x, to.y + 6 });
  g_assert_cmpfloat (diagram_get_card (driver, "b").y, ==, tidy.y + 143);

  driver_press ("ctrl+l");
  g_assert_cmpfloat (diagram_get_card (driver, "b").y, ==, tidy.y);
  driver_press ("ctrl+z");
  g_assert_cmpfloat (diagram_get_card (driver, "a").y, ==, tidy.y + 143);

  driver_press ("ctrl+a");
  gtk_widget_activate_action (GTK_WIDGET (driver->window), "win.line-up", "s", "bottom");
  g_assert_cmpfloat (diagram_get_card (driver, "start").y, ==, tidy.y + 143);
}

static void
test_collapsing (Driver *driver)
{
  driver_open_sketch (driver, guarded);
  CfCanvas *canvas = driver->window->canvas;
  int inside = driver_get_node (driver, "read")->y;

  diagram_select (driver, "read");
  /* Off the diagram, where no tooltip can come to cover the chevron. */
  desktop_sendf ("mousemove 0 0");
  driver_press ("ctrl+bracketleft");
  g_assert_nonnull (get_box (driver, "try")->folded);
  diagram_assert_selection (driver, "try");
  driver_press ("Down");
  g_assert_cmpint (driver_get_node (driver, "read")->y, ==, inside + CF_GRID);
  driver_press ("Delete");
  g_assert_null (driver_get_node (driver, "tell"));
  driver_press ("ctrl+z ctrl+l ctrl+s");
  g_autofree char *saved = driver_read_file (driver);
  g_assert_nonnull (strstr (saved, "collapsed=\"true\""));
  desktop_photograph_both ("collapsed");

  driver_run (driver);
  const CfNodePicture *visit =
      cf_scene_get_visit (cf_canvas_get_scene (canvas), driver_get_node (driver, "try"));
  g_assert_cmpint (visit->state, ==, CF_NODE_HANDLED);
  g_assert_true (g_str_has_prefix (visit->message, "read: "));
  g_assert_cmpuint (visit->paths[CF_PATH_CATCH_HANDLED], ==, 1);
  desktop_photograph_both ("collapsed-run");

  click_at (GTK_WIDGET (canvas),
            cf_canvas_to_widget (canvas, cf_box_get_toggle (get_box (driver, "try"))));
  g_assert_null (get_box (driver, "try")->folded);
  g_assert_false (cf_rect_overlaps (get_box (driver, "try")->rect, get_box (driver, "end")->rect));
}

static void
count_call (guint *calls)
{
  (*calls)++;
}

static void
test_finding_comes_to_rest (Driver *driver)
{
  guint changes = 0;

  driver_open_sketch (driver, guarded);
  driver_press ("ctrl+f");
  driver_type ("stock");
  desktop_expect ("Find", "^1 of 2$");

  gulong watch = g_signal_connect_swapped (driver->window->canvas, "content-changed",
                                           G_CALLBACK (count_call), &changes);
  gint64 until = g_get_monotonic_time () + G_USEC_PER_SEC / 2;

  AWAIT (g_get_monotonic_time () > until);
  g_signal_handler_disconnect (driver->window->canvas, watch);
  g_assert_cmpuint (changes, ==, 0);
}

static void
test_finding (Driver *driver)
{
  driver_open_sketch (driver, guarded);
  guint note = cf_edit_add_note (driver_get_editor (driver), 0, 400);

  cf_edit_set_note_text (driver_get_editor (driver), note, "Ask about STOCK");
  driver_press ("ctrl+f");
  driver_type ("stock");
  desktop_expect ("Find", "^1 of 3$");
  diagram_assert_selection (driver, "end");
  driver_press ("Return");
  diagram_assert_selection (driver, "tell");
  desktop_photograph_both ("find");
  driver_press ("ctrl+g");
  g_assert_cmpuint (cf_canvas_get_selected_note (driver->window->canvas), ==, note);
  driver_press ("shift+Return");
  desktop_expect ("Find", "^2 of 3$");
  driver_type ("s");
  desktop_expect ("Find", "^No matches$");
  driver_press ("Escape");
  g_assert_true (gtk_widget_is_focus (GTK_WIDGET (driver->window->canvas)));
}

static gboolean
shows_red (GtkWidget *widget)
{
  CfPoint corner = desktop_locate (widget, (CfPoint){ 0, 0 });
  g_autoptr (GArray) pixels = desktop_capture ((CfRect){
      corner.x, corner.y, gtk_widget_get_width (widget), gtk_widget_get_height (widget) });

  for (guint i = 0; i < pixels->len; i++)
    {
      guint32 rgb = g_array_index (pixels, guint32, i);
      if ((rgb >> 16) > ((rgb >> 8) & 0xff) + 0x60)
        return TRUE;
    }
  return FALSE;
}

static void
test_minimap (Driver *driver)
{
  driver_open_sketch (driver, guarded);
  GtkWidget *map = driver_find (driver->window, CF_TYPE_MINIMAP, "Minimap");

  g_assert_false (gtk_widget_get_can_target (map));
  driver_press ("ctrl+0");
  AWAIT (gtk_widget_get_can_target (map));
  click_at (map, (CfPoint){ 10, 40 });
  g_assert_true (diagram_is_in_sight (driver, "start"));
  g_assert_false (diagram_is_in_sight (driver, "end"));

  CfPoint to = desktop_locate (map, (CfPoint){ gtk_widget_get_width (map) - 20, 40 });
  desktop_sendf ("mousedown 1 mousemove %.0f %.0f mouseup 1", to.x, to.y);
  g_assert_true (diagram_is_in_sight (driver, "end"));

  g_assert_false (shows_red (map));
  driver_run (driver);
  AWAIT (shows_red (map));
  desktop_photograph_both ("minimap");
  driver_press ("ctrl+m");
  g_assert_false (gtk_widget_get_visible (map));
}

static void
test_minimap_size (Driver *driver)
{
  GtkWidget *map = driver->window->minimap;
  GtkWidget *canvas = GTK_WIDGET (driver->window->canvas);

  driver_open_sketch (driver, guarded);
  driver_press ("ctrl+0");
  AWAIT (gtk_widget_get_can_target (map));
  int before = gtk_widget_get_width (map);

  driver_shrink (driver);
  AWAIT (gtk_widget_get_width (map) < before);
  desktop_settle ();
  g_assert_cmpint (5 * gtk_widget_get_width (map), <=, gtk_widget_get_width (canvas));
  g_assert_cmpint (5 * gtk_widget_get_height (map), <=, gtk_widget_get_height (canvas));
  desktop_photograph_both ("minimap-small");
  click_at (map, (CfPoint){ gtk_widget_get_width (map) - 10, gtk_widget_get_height (map) / 3.0 });
  g_assert_true (diagram_is_in_sight (driver, "end"));
}

static void
test_fitting_far (Driver *driver)
{
  driver_open_sketch (driver, guarded);
  cf_edit_move (driver->window->editor, CF_NAMES ("end"), 50000, 0);
  driver_press ("ctrl+9");
  AWAIT (diagram_is_in_sight (driver, "start") && diagram_is_in_sight (driver, "end"));
}

static void
test_finding_deletes_nothing (Driver *driver)
{
  driver_open_sketch (driver, guarded);
  driver_press ("ctrl+f");
  driver_type ("stock");
  diagram_assert_selection (driver, "end");
  driver_press ("Tab BackSpace");
  g_assert_nonnull (driver_get_node (driver, "end"));
  driver_click (driver->window, "Close Find");
  driver_press ("BackSpace");
  g_assert_null (driver_get_node (driver, "end"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_add_test ("/window/arranging/tidy", test_tidying);
  driver_add_test ("/window/arranging/collapse", test_collapsing);
  driver_add_test ("/window/arranging/find", test_finding);
  driver_add_test ("/window/arranging/find-comes-to-rest", test_finding_comes_to_rest);
  driver_add_test ("/window/arranging/find-deletes-nothing", test_finding_deletes_nothing);
  driver_add_test ("/window/arranging/minimap", test_minimap);
  driver_add_test ("/window/arranging/minimap-size", test_minimap_size);
  driver_add_test ("/window/arranging/fit-far", test_fitting_far);
  return driver_run_tests ();
}
