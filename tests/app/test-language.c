/* The window in a pseudo-locale. Hidden pages and closed menus are read too. */
#include "app/driver.h"
#include "app/window/private.h"
#include "nodes/registry.h"
#include "support/pseudo-locale.h"
#include "value/translations.h"

/* GTK's own words, names of keys, paths, JSON, and the sample values that follow “e.g.”. */
#define FOREIGN                                                                                    \
  "^(\\(None\\)|Clear entry|Search…)$|\\b(Ctrl|Shift|Alt)\\b.*|\\S*\\.catchflow|\\S*/\\S*|"      \
  "^ +\".*|^д\\.ж\\. .*"

static void
read_widget (GtkWidget *widget, GString *text)
{
  static const char *const properties[] = { "tooltip-text", "placeholder-text" };

  /* GTK and libadwaita translate their own parts. */
  if (GTK_IS_WINDOW_CONTROLS (widget) || GTK_IS_SHORTCUT_LABEL (widget))
    return;
  if (GTK_IS_LABEL (widget))
    g_string_append_printf (text, "%s\n", gtk_label_get_text (GTK_LABEL (widget)));
  for (guint i = 0; i < G_N_ELEMENTS (properties); i++)
    {
      g_autofree char *value = NULL;

      if (g_object_class_find_property (G_OBJECT_GET_CLASS (widget), properties[i]))
        g_object_get (widget, properties[i], &value, NULL);
      if (value)
        g_string_append_printf (text, "%s\n", value);
    }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    read_widget (child, text);
}

static void
assert_speaks (gpointer widget)
{
  g_autoptr (GString) text = g_string_new (NULL);

  desktop_settle ();
  read_widget (widget, text);
  g_assert_true (g_regex_match_simple ("\\p{Cyrillic}", text->str, 0, 0));
  assert_translated (text->str, FOREIGN);
}

static void
test_run (Driver *driver)
{
  assert_speaks (driver->window);
  driver_open_sketch (driver, "s Start >t\n"
                              "t TryBlock >x catch>c\n"
                              "x Throw message=1\n"
                              "c CatchBlock >y\n"
                              "y Throw message=2\n"
                              "d Delay duration=1s");
  driver_run (driver);
  desktop_photograph ("pseudo-locale");
  assert_speaks (driver->window);
}

static void
test_settings (Driver *driver)
{
  g_autoptr (GString) sketch = g_string_new (NULL);
  guint count = 0;

  for (CfRegistry type = cf_nodes_get_registry (); *type; type++)
    g_string_append_printf (sketch, "n%u %s\n", count++, (*type)->name);
  driver_open_sketch (driver, sketch->str);
  assert_speaks (driver->window);
  for (guint i = 0; i < count; i++)
    {
      g_autofree char *id = g_strdup_printf ("n%u", i);

      cf_canvas_reveal (driver->window->canvas, id);
      assert_speaks (driver->window->inspector);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_autoptr (Folder) locale = folder_new ();
  pseudo_locale_use (locale);
  cf_use_translations ();
  driver_add_test ("/window/language/run", test_run);
  driver_add_test ("/window/language/settings", test_settings);
  return driver_run_tests ();
}
