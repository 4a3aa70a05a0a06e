/* Neither closing nor a failed save loses work. */
#include "app/diagram.h"

#include <sys/resource.h>

#define QUESTION "Save Changes?"
#define FAILURE "Could Not Save the Workflow"

/* Returns what the file held before the edit. */
static char *
open_and_edit (Driver *driver)
{
  driver_open_sketch (driver, "start Start >a\n"
                              "a Log message=before");
  diagram_select (driver, "a");
  driver_fill (driver, "Message", "edited");
  return driver_read_file (driver);
}

static void
assert_file (Driver *driver, const char *wanted)
{
  g_autofree char *text = driver_read_file (driver);
  g_assert_cmpstr (text, ==, wanted);
}

static void
assert_edit_saved (Driver *driver)
{
  g_autofree char *text = driver_read_file (driver);
  g_assert_nonnull (strstr (text, "<param name=\"message\">edited</param>"));
}

static void
assert_edit_unsaved (Driver *driver)
{
  g_assert_nonnull (driver->window);
  g_assert_cmpstr (cf_node_get_setting (driver_get_node (driver, "a"), "message"), ==, "edited");
  g_assert_true (g_str_has_prefix (gtk_window_get_title (GTK_WINDOW (driver->window)), "•"));
}

static void
test_cancel_and_discard (Driver *driver)
{
  g_autofree char *before = open_and_edit (driver);

  driver_press ("ctrl+w");
  driver_answer (driver, QUESTION, "Cancel");
  assert_edit_unsaved (driver);

  driver_press ("ctrl+q");
  driver_answer (driver, QUESTION, "Discard");
  AWAIT (driver->window == NULL);
  assert_file (driver, before);
}

static void
test_save_on_close (Driver *driver)
{
  g_free (open_and_edit (driver));
  driver_press ("ctrl+w");
  driver_answer (driver, QUESTION, "Save");
  AWAIT (driver->window == NULL);
  assert_edit_saved (driver);
}

/* A limit on the size of files cuts a write short as a full disk does, and binds root too. */
static void
test_failed_save (Driver *driver)
{
  g_autofree char *before = open_and_edit (driver);
  struct rlimit usual;

  g_assert_true (signal (SIGXFSZ, SIG_IGN) != SIG_ERR);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &usual));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 100, usual.rlim_max }));
  driver_press ("ctrl+w");
  driver_click (driver_await_dialog (QUESTION), "Save");
  driver_await_dialog (FAILURE);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &usual));

  driver_answer (driver, FAILURE, "Close");
  assert_file (driver, before);
  assert_edit_unsaved (driver);

  driver_press ("ctrl+s");
  assert_edit_saved (driver);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_add_test ("/window/close/cancel-and-discard", test_cancel_and_discard);
  driver_add_test ("/window/close/save", test_save_on_close);
  driver_add_test ("/window/failed-save", test_failed_save);
  return driver_run_tests ();
}
