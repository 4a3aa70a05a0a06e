/* Small screens, large text, high contrast and touchpads. */
#include "app/diagram.h"
#include "app/window/private.h"

#define SKETCH "start Start >a\na Log message=1"
#define SMALL_WIDTH 1024
#define SMALL_HEIGHT 600

static double
get_zoom (Driver *driver)
{
  double zoom = 0;

  g_object_get (driver->window->canvas, "zoom", &zoom, NULL);
  return zoom;
}

static void
test_small_window (Driver *driver)
{
  CfWindow *window = driver->window;
  g_autoptr (GString) words = g_string_new (NULL);

  gtk_window_set_default_size (GTK_WINDOW (window), SMALL_WIDTH, SMALL_HEIGHT);
  driver_open_sketch (driver,
                      "@name=«A workflow with a name that takes up all of the room»\n" SKETCH);
  driver_run (driver);
  driver_press ("F7");
  AWAIT (gtk_widget_get_width (GTK_WIDGET (window)) <= SMALL_WIDTH);
  g_assert_cmpint (gtk_widget_get_height (GTK_WIDGET (window)), <=, SMALL_HEIGHT);
  g_assert_false (pango_layout_is_ellipsized (gtk_label_get_layout (window->environment_label)));

  for (guint i = 0; i < 8; i++)
    g_string_append (words, "A refusal may take many words. ");
  cf_window_notify (window, words->str);
  GtkWidget *label = driver_find (window, GTK_TYPE_LABEL, words->str);
  desktop_photograph ("small");

  int width = 0;
  int height = 0;
  graphene_rect_t bounds;
  pango_layout_get_pixel_size (gtk_label_get_layout (GTK_LABEL (label)), &width, &height);
  g_assert_true (gtk_widget_compute_bounds (label, GTK_WIDGET (window->toasts), &bounds));
  g_assert_cmpfloat (bounds.size.height, >=, height);
  g_assert_cmpfloat (bounds.origin.x + width, <=,
                     gtk_widget_get_width (GTK_WIDGET (window->toasts)));
  g_assert_cmpfloat (bounds.origin.y, >=, 0);
  g_assert_cmpfloat (bounds.origin.y + bounds.size.height, <=,
                     gtk_widget_get_height (GTK_WIDGET (window->toasts)));
}

static void
test_large_text (Driver *driver)
{
  g_object_set (gtk_settings_get_default (), "gtk-xft-dpi", 120 * 1024, NULL);
  driver_open_sketch (driver, "start Start >a\na Command program=true");
  g_assert_cmpfloat (get_zoom (driver), ==, 1.25);

  int width = gtk_widget_get_width (GTK_WIDGET (driver->window->inspector));
  diagram_select (driver, "a");
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (driver->window->inspector)), ==, width);
  gtk_settings_reset_property (gtk_settings_get_default (), "gtk-xft-dpi");
}

/* The X server of the tests has no touchpad, so this begins at the gesture. */
static void
test_pinch (Driver *driver)
{
  g_autoptr (GListModel) controllers =
      gtk_widget_observe_controllers (GTK_WIDGET (driver->window->canvas));

  driver_open_sketch (driver, SKETCH);
  double before = get_zoom (driver);
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (!GTK_IS_GESTURE_ZOOM (controller))
        continue;
      g_signal_emit_by_name (controller, "begin", NULL);
      g_signal_emit_by_name (controller, "scale-changed", 1.5);
      g_signal_emit_by_name (controller, "scale-changed", 2.0);
    }
  g_assert_cmpfloat (get_zoom (driver), ==, 2 * before);
}

static void
test_high_contrast (Driver *driver)
{
  guint32 outline = cf_color_get_strong_rgb (CF_COLOR_OUTLINE, FALSE);
  guint count = 0;

  driver_open_sketch (driver, SKETCH);
  CfRect card = diagram_get_card (driver, "a");
  CfPoint corner =
      desktop_locate (GTK_WIDGET (driver->window->canvas),
                      cf_canvas_to_widget (driver->window->canvas, (CfPoint){ card.x, card.y }));
  g_autoptr (GArray) pixels = desktop_capture ((CfRect){ corner.x, corner.y - 2, card.width, 4 });
  for (guint i = 0; i < pixels->len; i++)
    count += g_array_index (pixels, guint32, i) == outline;
  g_assert_cmpuint (count, >, (guint) card.width / 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_setenv ("ADW_DEBUG_HIGH_CONTRAST", "1", TRUE);
  driver_add_test ("/window/displays/high-contrast", test_high_contrast);
  driver_add_test ("/window/displays/pinch", test_pinch);
  driver_add_test ("/window/displays/large-text", test_large_text);
  driver_add_test ("/window/displays/small-window", test_small_window);
  return driver_run_tests ();
}
