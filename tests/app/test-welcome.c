/* The welcome page and its examples. */
#include "app/driver.h"
#include "app/examples.h"
#include "app/window/private.h"

static char *
open_example (Driver *driver, const CfExample *example)
{
  cf_window_show_welcome (driver->window);
  driver_click_row (driver->window, example->name);
  AWAIT (cf_editor_get_workflow (driver_get_editor (driver))->path);
  desktop_settle ();
  return g_strdup (cf_editor_get_workflow (driver_get_editor (driver))->path);
}

static void
test_new (Driver *driver)
{
  cf_window_show_welcome (driver->window);
  desktop_photograph_both ("welcome");
  driver_press ("F5 ctrl+F5 F11 ctrl+shift+e");
  g_assert_null (driver->window->run.runner);
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (driver->window), "export"));

  driver_click (driver->window, "New Workflow");
  driver_find (driver->window, GTK_TYPE_LABEL, "Draw a Workflow");
  driver_run (driver);
  desktop_expect (RUN_BAR, "^Succeeded");
}

static void
test_copies (Driver *driver)
{
  g_autoptr (GPtrArray) examples = cf_examples_list ();
  g_autofree char *first = open_example (driver, examples->pdata[0]);
  g_autofree char *kept = NULL;

  g_assert_true (g_str_has_prefix (first, g_get_home_dir ()));
  desktop_photograph_both ("example");
  driver_run (driver);
  desktop_expect (RUN_BAR, "^Succeeded");
  cf_window_close (driver->window);
  AWAIT (!driver->window);

  g_assert_true (g_file_set_contents (first, "mine", -1, NULL));
  driver_new_window (driver);
  g_autofree char *second = open_example (driver, examples->pdata[0]);
  g_assert_cmpstr (first, !=, second);
  g_assert_true (g_file_get_contents (first, &kept, NULL, NULL));
  g_assert_cmpstr (kept, ==, "mine");
}

static void
assert_copied (const char *source, const char *copy)
{
  g_autoptr (GDir) folder = g_dir_open (source, 0, NULL);

  g_assert_cmpstr (g_file_test (copy, G_FILE_TEST_EXISTS) ? copy : NULL, ==, copy);
  for (const char *name; folder && (name = g_dir_read_name (folder));)
    {
      g_autofree char *inner_source = g_build_filename (source, name, NULL);
      g_autofree char *inner_copy = g_build_filename (copy, name, NULL);
      assert_copied (inner_source, inner_copy);
    }
}

static void
test_all_are_offered (Driver *driver)
{
  const char *source = g_test_get_filename (G_TEST_DIST, "data", "examples", NULL);
  g_autoptr (GDir) folder = g_dir_open (source, 0, NULL);
  g_autoptr (GPtrArray) examples = cf_examples_list ();
  g_autoptr (GFile) copy = cf_example_copy (((CfExample *) examples->pdata[0])->file, NULL);
  g_autofree char *place = g_path_get_dirname (g_file_peek_path (copy));
  guint count = 0;

  for (const char *name; (name = g_dir_read_name (folder));)
    {
      g_autofree char *from = g_build_filename (source, name, NULL);
      g_autofree char *to = g_build_filename (place, name, NULL);

      if (g_str_has_suffix (name, ".catchflow"))
        count++;
      else
        assert_copied (from, to);
    }
  g_assert_cmpuint (examples->len, ==, count);
}

static void
test_shortcuts (Driver *driver)
{
  cf_window_show_welcome (driver->window);
  driver_press ("ctrl+question");

  GtkWindow *list = driver_await_dialog ("Keyboard Shortcuts");
  g_assert_cmpint (gtk_widget_get_height (GTK_WIDGET (list)), <=, 600);
  desktop_expect ("Keyboard Shortcuts",
                  "(?s)^Save as$.*^Wrap in Try$.*^Step over\\n(\\N*\\n){0,2}F10$");
  desktop_photograph_both ("shortcuts");
  driver_press ("Escape");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_add_test ("/window/welcome/new", test_new);
  driver_add_test ("/window/welcome/copies", test_copies);
  driver_add_test ("/window/welcome/all-are-offered", test_all_are_offered);
  driver_add_test ("/window/shortcuts", test_shortcuts);
  return driver_run_tests ();
}
