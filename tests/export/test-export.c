/* What every target refuses, and which files an export may touch. */
#include "support/program.h"
#include "support/run.h"

#define PLAIN "start Start >a\na StopWorkflow result=«{{ $json.n + 1 }}»"

static gboolean
exists (Folder *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder->path, name, NULL);
  return g_file_test (path, G_FILE_TEST_EXISTS);
}

static void
test_refusals (void)
{
  g_autoptr (Folder) folder = folder_new ();
  folder_write_sketch (folder, "invalid.catchflow", "start Start >t\nt TryBlock");
  folder_write_sketch (folder, "password.catchflow",
                       "start Start >a\na HttpRequest url=http://127.0.0.1 bearerToken=hunter2x");
  folder_write_sketch (folder, "calls.catchflow",
                       "start Start >a\na SubWorkflow path=password.catchflow");
  folder_write_sketch (folder, "lost.catchflow",
                       "start Start >a\na SubWorkflow path=none.catchflow");
  folder_write (folder, "cut.catchflow", "<workflow");
  folder_write_sketch (folder, "calls-cut.catchflow",
                       "start Start >a\na SubWorkflow path=cut.catchflow");
  folder_write_sketch (folder, "transaction.catchflow",
                       "start Start >t\nt TryBlock transaction=true catch>c\nc CatchBlock");

  assert_catchflow (folder, "export invalid.catchflow --to json --output out",
                    "{'exit': 2, 'err': '/invalid.catchflow:[0-9]+: error: t: /'}");
  assert_catchflow (folder, "export none.catchflow --to json --output out",
                    "{'exit': 2, 'err': '/none.catchflow/'}");
  assert_catchflow (folder, "export lost.catchflow --to json --output out --env far",
                    "{'exit': 2, 'err': '/no environment “far”/'}");
  assert_catchflow (folder, "export calls-cut.catchflow --to systemd --output out",
                    "{'exit': 2, 'err': '/calls-cut.catchflow:[0-9]+: a: .*/cut.catchflow:1/'}");
  assert_catchflow (folder, "export password.catchflow --to json --output out",
                    "{'exit': 2, 'err': '/password.catchflow:[0-9]+: a: /'}");
  assert_catchflow (folder, "export calls.catchflow --to systemd --output out",
                    "{'exit': 2, 'err': '/password.catchflow:[0-9]+: a: /'}");
  assert_catchflow (folder, "export lost.catchflow --to systemd --output out",
                    "{'exit': 2, 'err': '/a: .*none.catchflow/'}");
  assert_catchflow (folder, "export transaction.catchflow --to temporal --output out",
                    "{'exit': 2, 'err': '/t: A transaction/'}");
  assert_catchflow (
      folder,
      "export transaction.catchflow --to systemd --output out --schedule 'daily\nUser=root'",
      "{'exit': 2, 'err': '/calendar/'}");
  assert_catchflow (folder, "export transaction.catchflow --to paper --output out",
                    "{'exit': 2, 'err': '/temporal/'}");
  assert_catchflow (folder, "export transaction.catchflow --to json --output out/",
                    "{'exit': 2, 'err': '/is one file/'}");
  g_assert_false (exists (folder, "out"));
}

static void
test_only_its_own_files_are_replaced (void)
{
  g_autoptr (Folder) folder = folder_new ();
  folder_write_sketch (folder, "a.catchflow", PLAIN);

  assert_catchflow (folder, "export a.catchflow --to json --output a.catchflow",
                    "{'exit': 2, 'err': '/in the way/'}");
  assert_catchflow (folder, "export a.catchflow --to temporal --output one", "{'exit': 0}");
  assert_catchflow (folder, "export a.catchflow --to temporal --output two", "{'exit': 0}");
  g_autofree char *first = folder_read (folder, "one/.catchflow-exports");
  g_autofree char *second = folder_read (folder, "two/.catchflow-exports");
  g_assert_cmpstr (first, ==, second);

  folder_write_sketch (folder, "a.catchflow", "start Start >a\na ImportText path=here.txt");
  folder_write (folder, "two/README.md", "Mine");
  assert_catchflow (folder, "export a.catchflow --to temporal --output one",
                    "{'exit': 0, 'err': '/a: It uses a local file/'}");
  assert_catchflow (folder, "export a.catchflow --to temporal --output two",
                    "{'exit': 2, 'err': '/README.md.* in the way/'}");
  assert_catchflow (folder, "check two/workflow/a.catchflow", "{'out': '/no problems/'}");
}

static void
test_nothing_lingers (void)
{
  g_autoptr (Folder) folder = folder_new ();
  const char *scheduled = "export a.catchflow --to systemd --output out --schedule daily";
  const char *unscheduled = "export a.catchflow --to systemd --output out";
  const char *head = "<workflow version='1' id='w'><node id='s' type='Start'>";
  g_autofree char *calling =
      g_strconcat (head,
                   "<exit name='success' to='a'/></node><node id='a' type='SubWorkflow'>"
                   "<param name='path'>parts/b.json</param></node></workflow>",
                   NULL);
  g_autofree char *alone = g_strconcat (head, "</node></workflow>", NULL);

  folder_write (folder, "a.catchflow", alone);
  assert_catchflow (folder, "export a.catchflow --to json --output parts/b.json", "{'exit': 0}");
  assert_catchflow (folder, "export a.catchflow --to json --output out/a.json", "{'exit': 0}");
  folder_write (folder, "a.catchflow", calling);
  assert_catchflow (folder, scheduled, "{'exit': 0}");
  g_autofree char *callee = folder_read (folder, "out/workflow/parts/b.json");
  g_assert_true (g_str_has_prefix (callee, "{"));

  folder_write (folder, "a.catchflow", alone);
  folder_write (folder, "out/notes.txt", "Mine");
  assert_catchflow (folder, unscheduled, "{'exit': 0}");
  g_assert_false (exists (folder, "out/catchflow-w.timer"));
  g_assert_false (exists (folder, "out/workflow/parts"));
  g_assert_true (exists (folder, "out/notes.txt") && exists (folder, "out/a.json"));
  g_autofree char *readme = folder_read (folder, "out/README.md");
  g_assert_nonnull (strstr (readme, "systemctl disable --now catchflow-w.timer"));

  assert_catchflow (folder, scheduled, "{'exit': 0}");
  folder_write (folder, "out/catchflow-w.timer", "Changed");
  assert_catchflow (folder, unscheduled, "{'exit': 2, 'err': '/timer.* in the way/'}");
}

static void
test_a_twin_stays_the_users (void)
{
  g_autoptr (Folder) folder = folder_new ();
  folder_write_sketch (folder, "a.catchflow", PLAIN);
  assert_catchflow (folder, "export a.catchflow --to json --output a.json", "{'exit': 0}");

  g_autofree char *json = folder_read (folder, "a.json");
  folder_write (folder, "mine.json", json);
  assert_catchflow (folder, "export a.catchflow --to json --output mine.json", "{'exit': 0}");
  folder_write_sketch (folder, "a.catchflow", "start Start");
  assert_catchflow (folder, "export a.catchflow --to json --output mine.json",
                    "{'exit': 2, 'err': '/in the way/'}");
}

static void
test_a_call_by_way_of_the_parent (void)
{
  g_autoptr (Folder) folder = folder_new ();
  folder_write_sketch (folder, "b.catchflow", "start Start >a\na StopWorkflow result=7");
  assert_catchflow (folder, "export b.catchflow --to json --output lib/b.json", "{'exit': 0}");
  folder_write_sketch (folder, "lib/a.catchflow",
                       "start Start >a\na SubWorkflow path=../lib/b.json");

  assert_catchflow (folder, "export lib/a.catchflow --to temporal --output out", "{'exit': 0}");
  g_autofree char *json = folder_read (folder, "out/definition.json");
  g_auto (CfValue) definition = parse_json (json);
  g_autofree char *entry = cf_value_dup_text (cf_object_get (definition, "file"));
  g_autofree char *run = g_strconcat ("run --json out/", entry, NULL);
  assert_catchflow (folder, run, "{'exit': 0, 'json': {'result': '7'}}");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/export/nothing-lingers", test_nothing_lingers);
  g_test_add_func ("/export/a-twin-stays-the-users", test_a_twin_stays_the_users);
  g_test_add_func ("/export/refusals", test_refusals);
  g_test_add_func ("/export/only-its-own-files-are-replaced", test_only_its_own_files_are_replaced);
  g_test_add_func ("/export/a-call-by-way-of-the-parent", test_a_call_by_way_of_the_parent);
  return g_test_run ();
}
