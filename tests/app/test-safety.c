/* Neither the end of the program nor another program loses work. */
#include "app/diagram.h"
#include "app/window/private.h"
#include "engine/host/startup.h"
#include "support/sketch.h"

#include <glib/gstdio.h>
#include <sys/resource.h>

#define OFFER "Restore Unsaved Work?"
#define OVERWRITE "Overwrite the Changed File?"
#define BANNER "File Changed"
#define SKETCH(message) "start Start >a\na Log message=" message

static void
write_sketch (Driver *driver, const char *sketch)
{
  g_autofree char *xml = sketch_to_xml (sketch);
  g_assert_true (g_file_set_contents (driver->path, xml, -1, NULL));
}

static gboolean
file_has (const char *path, const char *wanted)
{
  g_autofree char *text = NULL;
  return g_file_get_contents (path, &text, NULL, NULL) && strstr (text, wanted);
}

static gboolean
has_draft (const char *wanted)
{
  g_autofree char *place = g_build_filename (g_get_user_state_dir (), "catchflow", "drafts", NULL);
  g_autoptr (GDir) folder = g_dir_open (place, 0, NULL);

  for (const char *name; folder && (name = g_dir_read_name (folder));)
    {
      g_autofree char *path = g_build_filename (place, name, NULL);
      GStatBuf status;

      if (!g_str_has_suffix (name, ".draft") || !file_has (path, wanted))
        continue;
      g_assert_no_errno (g_stat (path, &status));
      g_assert_cmpint (status.st_mode & 077, ==, 0);
      return TRUE;
    }
  return FALSE;
}

static const char *
get_message (Driver *driver)
{
  return cf_node_get_setting (driver_get_node (driver, "a"), "message");
}

static void
edit (Driver *driver)
{
  diagram_select (driver, "a");
  driver_fill (driver, "Message", "mine");
}

/* The real program, in which every node that can be deleted has been. */
static GSubprocess *
edit_in_program (Driver *driver)
{
  write_sketch (driver, "@name=Victim\n" SKETCH ("before"));

  GSubprocess *process = driver_spawn_designer (driver->path);
  desktop_sendf ("search --sync --onlyvisible --name Victim windowfocus --sync");
  driver_press ("ctrl+a Delete");
  desktop_sendf ("search --sync --onlyvisible --name .+Victim");
  return process;
}

static void
test_kill (Driver *driver)
{
  g_autoptr (GSubprocess) process = edit_in_program (driver);

  AWAIT (has_draft ("Victim"));
  g_assert_null (cf_draft_claim ());
  g_subprocess_force_exit (process);
  g_subprocess_wait (process, NULL, NULL);

  g_autoptr (GSubprocess) next = driver_spawn_designer (NULL);
  desktop_expect (OFFER, "“Victim” had changes");
  g_subprocess_force_exit (next);
  g_subprocess_wait (next, NULL, NULL);

  cf_window_offer_drafts (driver->window);
  driver_await_dialog (OFFER);
  desktop_photograph_both ("restore");

  /* A window that has no size yet must not squeeze the offer. */
  int width = driver_measure_dialog (OFFER);
  driver_answer (driver, OFFER, "Later");
  driver_restart (driver);
  g_assert_cmpint (driver_measure_dialog (OFFER), ==, width);
  driver_answer (driver, OFFER, "Later");

  write_sketch (driver, SKETCH ("meanwhile"));
  cf_window_offer_drafts (driver->window);
  driver_answer (driver, OFFER, "Restore");
  g_assert_null (driver_get_node (driver, "a"));
  g_assert_true (driver->window->safety.source.foreign);
  desktop_expect (BANNER, "has changed this file");

  driver_press ("ctrl+s");
  driver_await_dialog (OVERWRITE);
  g_assert_true (file_has (driver->path, "meanwhile"));
  driver_answer (driver, OVERWRITE, "Overwrite");
  g_assert_true (file_has (driver->path, "Victim"));
  g_assert_false (has_draft (""));
}

static void
test_terminate (Driver *driver)
{
  g_autoptr (GSubprocess) process = edit_in_program (driver);

  g_subprocess_send_signal (process, SIGTERM);
  g_free (desktop_finish (process, 0));
  g_assert_true (has_draft ("Victim"));
  cf_window_offer_drafts (driver->window);
  driver_answer (driver, OFFER, "Discard");
  g_assert_false (has_draft (""));
  g_assert_true (file_has (driver->path, "before"));
}

static void
test_own_draft (Driver *driver)
{
  driver_open_sketch (driver, SKETCH ("before"));
  edit (driver);
  AWAIT (has_draft (">mine<"));
  g_assert_null (cf_draft_claim ());
  driver_press ("ctrl+w");
  driver_answer (driver, "Save Changes?", "Discard");
  g_assert_false (has_draft (""));
}

/* A limit on the size of files cuts a write short as a full disk does. */
static void
test_failed_draft (Driver *driver)
{
  struct rlimit usual;

  driver_open_sketch (driver, SKETCH ("before"));
  edit (driver);
  AWAIT (has_draft (">mine<"));

  cf_prepare_process ();
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &usual));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 100, usual.rlim_max }));
  driver_fill (driver, "Message", "later");
  AWAIT (driver->window->safety.draft_has_failed);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &usual));
  g_assert_true (has_draft (">mine<"));

  driver_fill (driver, "Message", "last");
  AWAIT (has_draft (">last<"));
  driver_press ("ctrl+s");
  AWAIT (!has_draft (""));
}

static void
test_reload (Driver *driver)
{
  driver_open_sketch (driver, SKETCH ("before"));
  write_sketch (driver, SKETCH ("theirs"));
  driver_find (driver->window, GTK_TYPE_LABEL, "Reload");
  desktop_photograph_both ("changed");
  driver_click (driver->window, "Reload");
  g_assert_cmpstr (get_message (driver), ==, "theirs");

  edit (driver);
  write_sketch (driver, SKETCH ("again"));
  driver_click (driver->window, "Reload");
  driver_answer (driver, "Discard Your Changes?", "Cancel");
  driver_click (driver->window, "Keep Mine");
  g_assert_cmpstr (get_message (driver), ==, "mine");
  g_assert_true (file_has (driver->path, "again"));
}

static void
test_missed_change (Driver *driver)
{
  driver_open_sketch (driver, SKETCH ("before"));
  g_file_monitor_cancel (driver->window->safety.monitor);
  edit (driver);
  write_sketch (driver, SKETCH ("theirs"));
  driver_press ("ctrl+w");
  driver_click (driver_await_dialog ("Save Changes?"), "Save");
  driver_answer (driver, OVERWRITE, "Cancel");
  g_assert_true (file_has (driver->path, "theirs"));
  g_assert_cmpstr (get_message (driver), ==, "mine");
}

static void
test_removal (Driver *driver)
{
  driver_open_sketch (driver, SKETCH ("before"));
  g_assert_no_errno (g_unlink (driver->path));
  AWAIT (has_draft ("before"));
  driver_click (driver->window, "Save It Again");
  g_assert_true (file_has (driver->path, "before"));
  g_assert_false (cf_editor_is_modified (driver_get_editor (driver)));
}

static void
test_close_during_run (Driver *driver)
{
  g_autofree char *path = g_build_filename (driver->files->folder, "done.txt", NULL);

  driver_open_sketch (driver, "start Start >t\n"
                              "t TryBlock >wait catch>c\n"
                              "wait Delay duration=1h\n"
                              "c CatchBlock finally>f\n"
                              "f FinallyBlock >slow\n"
                              "slow Delay duration=200ms >tidy\n"
                              "tidy WriteFile path=done.txt content=tidied");
  driver_press ("F5");
  desktop_expect (RUN_BAR, "^Running");
  driver_press ("ctrl+w");
  AWAIT (driver->window == NULL);
  g_assert_true (file_has (path, "tidied"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_add_test ("/window/outside/reload-and-keep", test_reload);
  driver_add_test ("/window/outside/missed", test_missed_change);
  driver_add_test ("/window/outside/removed", test_removal);
  driver_add_test ("/window/close/during-run", test_close_during_run);
  driver_add_test ("/window/draft/own", test_own_draft);
  driver_add_test ("/window/draft/full-disk", test_failed_draft);
  driver_add_test ("/window/draft/terminate", test_terminate);
  driver_add_test ("/window/draft/kill", test_kill);
  return driver_run_tests ();
}
