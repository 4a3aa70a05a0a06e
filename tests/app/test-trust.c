/* A workflow from elsewhere says what it would do before it first runs. Content stays known from
 * one test to the next, so no two tests use the same. */
#include "app/diagram.h"
#include "app/window/private.h"
#include "support/sketch.h"

#define QUESTION "Trust This Workflow?"
#define LIST "What Will Happen"

static void
write_foreign (Driver *driver, const char *name, const char *sketch)
{
  g_autofree char *path = g_build_filename (driver->files->folder, name, NULL);
  g_autofree char *xml = sketch_to_xml (sketch);

  g_assert_true (g_file_set_contents (path, xml, -1, NULL));
}

static void
open_foreign (Driver *driver, const char *sketch)
{
  write_foreign (driver, "orders.catchflow", sketch);
  driver_reopen (driver);
  desktop_settle ();
}

static gboolean
exists (Driver *driver, const char *name)
{
  g_autofree char *path = g_build_filename (driver->files->folder, name, NULL);
  return g_file_test (path, G_FILE_TEST_EXISTS);
}

static void
decline (Driver *driver, const char *keys, const char *pattern)
{
  driver_press (keys);
  driver_await_dialog (QUESTION);
  desktop_expect (LIST, pattern);
  driver_answer (driver, QUESTION, "Cancel");
  g_assert_null (driver->window->run.runner);
}

static void
approve (Driver *driver)
{
  driver_press ("F5");
  driver_answer (driver, QUESTION, "Trust and Run");
  desktop_expect (RUN_BAR, "^Succeeded");
}

static void
test_list (Driver *driver)
{
  write_foreign (driver, "inner.catchflow",
                 "start Start >d\nd FileOperation operation=delete path=old.csv");
  open_foreign (driver,
                "@name=Orders\nstart Start >c\n"
                "c Command program=echo arguments[1]=«a <b>» stdin=hello >h\n"
                "h HttpRequest url=http://me:pw@127.0.0.1:1/{{$json.id}} saveTo={{$json.name}}.zip "
                "bearerToken={{$secret.TOKEN}} >k\n"
                "k FileOperation operation=copy path=kept.csv to=copy.csv >q\n"
                "q DatabaseQuery database=:memory: sql=«select 1» >s\n"
                "s SubWorkflow path=inner.catchflow >t\n"
                "t SubWorkflow path={{$json.next}}");
  driver_press ("F5");
  driver_await_dialog (QUESTION);
  desktop_photograph_both ("trust");
  desktop_expect (LIST, "^Runs commands\necho 'a <b>'  \\[Input: hello]$");
  desktop_expect (LIST, "^Reads secrets\nTOKEN$");
  desktop_expect (LIST, "^Connects to\n127.0.0.1:1$");
  desktop_expect (LIST, "^Writes\ncopy.csv\n{{\\$json.name}}.zip\nAn expression decides");
  desktop_expect (LIST, "^Deletes or moves\nold.csv\nIn inner.catchflow$");
  desktop_expect (LIST, "^Runs workflows.*\n{{\\$json.next}}\nAn expression decides");
  driver_answer (driver, QUESTION, "Cancel");
}

static void
test_first_run (Driver *driver)
{
  open_foreign (driver, "start Start >w\nw WriteFile path=first.txt content=x");
  decline (driver, "F5", "^first.txt$");
  decline (driver, "ctrl+F5", "^first.txt$");
  g_assert_false (exists (driver, "first.txt"));
  approve (driver);
  g_assert_true (exists (driver, "first.txt"));

  driver_reopen (driver);
  driver_run (driver);
  open_foreign (driver, "start Start >w\nw WriteFile path=second.txt content=x");
  decline (driver, "F5", "^second.txt$");
}

static void
test_harmless (Driver *driver)
{
  open_foreign (driver, "start Start >a\na Log message=harmless");
  driver_run (driver);
  desktop_expect (RUN_BAR, "^Succeeded");
}

static void
test_saving (Driver *driver)
{
  open_foreign (driver, "start Start >w\nw WriteFile path=saved.txt content=x");
  diagram_select (driver, "w");
  driver_fill (driver, "Content", "y");
  driver_press ("ctrl+s");
  g_assert_false (cf_editor_is_modified (driver_get_editor (driver)));
  decline (driver, "F5", "^saved.txt$");
  driver_reopen (driver);
  decline (driver, "F5", "^saved.txt$");
}

static void
test_undo (Driver *driver)
{
  open_foreign (driver, "start Start >w\nw WriteFile path=theirs.txt content=x");
  diagram_select (driver, "w");
  driver_fill (driver, "File", "mine.txt");
  approve (driver);
  while (cf_editor_can_undo (driver_get_editor (driver)))
    cf_editor_undo (driver_get_editor (driver));
  decline (driver, "F5", "^theirs.txt$");
  driver_reopen (driver);
  decline (driver, "F5", "^theirs.txt$");
}

static void
test_callee (Driver *driver)
{
  write_foreign (driver, "inner.catchflow", "start Start >w\nw WriteFile path=one.txt content=x");
  driver_open_sketch (driver, "start Start >s\ns SubWorkflow path=inner.catchflow");
  approve (driver);
  write_foreign (driver, "inner.catchflow", "start Start >w\nw WriteFile path=two.txt content=x");
  decline (driver, "F5", "^two.txt\nIn inner.catchflow$");
  g_assert_false (exists (driver, "two.txt"));
}

static void
test_step (Driver *driver)
{
  open_foreign (driver, "start Start >w\nw WriteFile path=step.txt content=x");
  diagram_select (driver, "w");
  driver_click (driver->window->inspector, "Run This Step for Real");
  GtkWindow *question = driver_await_dialog (QUESTION);
  g_assert_false (exists (driver, "step.txt"));
  driver_click (question, "Trust and Run");
  AWAIT (exists (driver, "step.txt"));
  gtk_window_close (driver_await_dialog ("Run This Step"));
}

static void
test_connection (Driver *driver)
{
  open_foreign (driver, "start Start >q\nq DatabaseQuery database=probe.db");
  diagram_select (driver, "q");
  driver_click (driver->window->inspector, "Test Connection");
  driver_await_dialog (QUESTION);
  desktop_expect (LIST, "^Writes\nprobe.db$");
  driver_answer (driver, QUESTION, "Trust and Run");
  desktop_expect (INSPECTOR, "“probe.db” does not exist yet");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_add_test ("/window/trust/list", test_list);
  driver_add_test ("/window/trust/first-run", test_first_run);
  driver_add_test ("/window/trust/harmless", test_harmless);
  driver_add_test ("/window/trust/saving-is-no-approval", test_saving);
  driver_add_test ("/window/trust/undo-asks-again", test_undo);
  driver_add_test ("/window/trust/changed-callee", test_callee);
  driver_add_test ("/window/trust/run-this-step", test_step);
  driver_add_test ("/window/trust/test-connection", test_connection);
  return driver_run_tests ();
}
