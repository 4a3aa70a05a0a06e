#include "model/file/file.h"
#include "model/file/json-form.h"
#include "nodes/registry.h"
#include "support/generator.h"
#include "support/program.h"
#include "support/run.h"
#include "support/server.h"
#include "support/sketch.h"

#include <signal.h>

#define PLAIN "start Start >a\na StopWorkflow result=«{{ $json.n + 1 }}»"

/* And leaves the JSON in `exports`. */
static void
assert_round_trip (const CfWorkflow *workflow, Folder *exports)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *wanted = cf_workflow_print (workflow);
  g_autofree char *json = cf_workflow_print_json (workflow);
  g_autoptr (CfWorkflow) back = cf_workflow_parse (json, -1, NULL, workflow->registry, &error);

  g_assert_no_error (error);
  g_autofree char *got = cf_workflow_print (back);
  g_assert_cmpstr (got, ==, wanted);

  g_autofree char *name = g_strdup_printf ("%u.json", g_str_hash (json));
  folder_write (exports, name, json);
}

static gboolean
run_script (Folder *folder, const char *script, const char *argument, char **complaints)
{
  int status;

  g_assert_true (g_spawn_sync (folder->path, (char **) CF_NAMES ("sh", "-c", script, argument),
                               NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, complaints, &status,
                               NULL));
  return status == 0;
}

static void
assert_schema (Folder *exports, const char *complaint)
{
  g_autofree char *given = g_test_build_filename (G_TEST_DIST, "data/catchflow.schema.json", NULL);
  g_autofree char *schema = g_canonicalize_filename (given, NULL);
  g_autofree char *complaints = NULL;

  if (!server_require ("jsonschema"))
    return;
  gboolean valid =
      run_script (exports, "jsonschema $(printf -- '-i %s ' *.json) \"$0\"", schema, &complaints);
  g_test_message ("%s", complaints);
  g_assert_cmpint (valid, ==, complaint == NULL);
  g_assert_true (valid || strstr (complaints, complaint) != NULL);
}

static void
test_json_schema_refuses (void)
{
  g_autoptr (Folder) exports = folder_new ();

  folder_write (exports, "a.json", "{\"version\": 1, \"id\": \"w\", \"nodes\": [{\"id\": \"a\"}]}");
  assert_schema (exports, "'type' is a required property");
}

static void
test_json_lines (void)
{
  g_autoptr (Folder) folder = folder_new ();
  folder_write (
      folder, "a.json",
      "{\"version\": 1, \"id\": \"w\", \"name\": \"{:\\\"\\n\\n\\n\\n\\n\\n\\\\\", \"nodes\": [\n"
      "{\"id\": \"s\", \"type\": \"Start\", \"xmlBefore\": \"<!--\\n\\n\\n-->\", \"exits\": [\n"
      "  {\"name\": \"success\", \"to\": \"t\"}]},\n"
      "{\"id\": \"t\", \"type\": \"TryBlock\"},\n"
      "{\"id\": \"a\", \"type\": \"Log\", \"params\": [{\"name\": \"message\", \"text\": \"m\"},\n"
      "  {\"name\": \"level\", \"text\": \"inof\"}]}]}");
  folder_write (folder, "typeless.json", "{\"version\": 1, \"nodes\": [\n\n{\"id\": \"a\"}]}");
  folder_write (folder, "twice.json", "{\"version\": 1, \"nodes\": [\n{\"id\": {}, \"id\": 2}]}");
  folder_write (folder, "kept.json", "{\"version\": 1, \"nodes\": [\n{\"xmlInside\": \"<a>\"}]}");

  assert_catchflow (folder, "run a.json",
                    "{'exit': 2, 'err': '/(?s)(?=.*a.json:4:)(?=.*a.json:6:)/'}");
  assert_catchflow (folder, "check typeless.json", "{'err': '/typeless.json:3: .*no type/'}");
  assert_catchflow (folder, "check twice.json", "{'err': '/twice.json:2: .*same key twice/'}");
  assert_catchflow (folder, "check kept.json", "{'err': '/kept.json:2: .*xmlInside/'}");
}

static void
test_json_round_trips (void)
{
  const char *examples = g_test_get_filename (G_TEST_DIST, "data/examples", NULL);
  g_autoptr (GDir) folder = g_dir_open (examples, 0, NULL);
  g_autoptr (Folder) exports = folder_new ();
  guint count = 0;

  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    if (g_str_has_suffix (name, ".catchflow"))
      {
        g_autofree char *path = g_build_filename (examples, name, NULL);
        g_autoptr (CfWorkflow) example = cf_workflow_load (path, cf_nodes_get_registry (), NULL);
        assert_round_trip (example, exports);
        count++;
      }
  g_assert_cmpuint (count, >, 10);

  for (guint32 seed = 1; seed <= 100; seed++)
    {
      g_autofree char *sketch = generate_sketch (seed);
      g_autoptr (CfWorkflow) generated = sketch_load (sketch);
      assert_round_trip (generated, exports);
    }
  assert_schema (exports, NULL);
}

static void
test_json_keeps_what_it_does_not_know (void)
{
  g_autoptr (CfWorkflow) odd = cf_workflow_parse (
      "<!-- top --><workflow xmlns:x='urn:x' version='1' id='w' nodes='3' x:y='é&#10;'>"
      "<input> {\"a\": \"]]&gt;\"} </input><x:later a='1'>text<b/></x:later>"
      "<environment name='prod'><!-- why --><variable name='v'>${a} %s</variable></environment>"
      "<node id='s' type='Start' text='t'><!-- inside --></node>"
      "<node id='a' type='Log'><param name='message'> a&#13;\n<char code='27'/>\"b\" "
      "</param><param name='level'> </param></node>"
      "<test name='t'><output node='a'>1</output><status>failed</status></test>"
      "<layout><at node='s' x='1' y='2'/><shade/></layout></workflow><!-- end -->",
      -1, NULL, cf_nodes_get_registry (), NULL);
  g_autoptr (Folder) exports = folder_new ();

  assert_round_trip (odd, exports);
  assert_schema (exports, NULL);
}

static void
test_json_is_read_and_saved (void)
{
  g_autoptr (Folder) folder = folder_new ();
  folder_write_sketch (folder, "a.catchflow", PLAIN);
  folder_write (folder, "in.json", "{\"n\": 1}");
  folder_write (folder, "odd.json", "{\"version\": 1, \"id\": \"w\", \"nodes\": 3}");
  folder_write (folder, "cut.json", "{\"version\": 1,\n\"id\":");

  assert_catchflow (folder, "export a.catchflow --to json --output a.json", "{'exit': 0}");
  g_autofree char *exported = folder_read (folder, "a.json");
  assert_catchflow (folder, "run a.json --input in.json --json", "{'json': {'result': 2}}");
  assert_catchflow (folder, "fmt a.json", "{'exit': 0}");
  g_autofree char *formatted = folder_read (folder, "a.json");
  g_assert_cmpstr (formatted, ==, exported);

  assert_catchflow (folder, "check in.json", "{'exit': 2, 'err': '/not a workflow/'}");
  assert_catchflow (folder, "check odd.json", "{'exit': 2, 'err': '/nodes.* must be a list/'}");
  assert_catchflow (folder, "check cut.json", "{'exit': 2, 'err': '/cut.json: line 2/'}");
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
  folder_write_sketch (folder, "transaction.catchflow",
                       "start Start >t\nt TryBlock transaction=true catch>c\nc CatchBlock");

  assert_catchflow (folder, "export invalid.catchflow --to json --output out", "{'exit': 2}");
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

  g_autofree char *out = g_build_filename (folder->path, "out", NULL);
  g_assert_false (g_file_test (out, G_FILE_TEST_EXISTS));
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

static gboolean
exists (Folder *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder->path, name, NULL);
  return g_file_test (path, G_FILE_TEST_EXISTS);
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

/* The words of ExecStart after the program, as systemd would split them. */
static char *
read_arguments (Folder *folder, const char *name)
{
  g_autofree char *unit = folder_read (folder, name);
  const char *line = strstr (unit, "ExecStart=/usr/bin/env catchflow ")
                     + strlen ("ExecStart=/usr/bin/env catchflow ");

  return g_strndup (line, strcspn (line, "\n"));
}

static void
assert_verified (Folder *folder)
{
  g_autofree char *complaints = NULL;

  g_assert_true (
      run_script (folder, "systemd-analyze verify --man=no ./catchflow-*", NULL, &complaints));
  g_assert_null (strstr (complaints, "catchflow-"));
}

static void
test_systemd (void)
{
  if (!server_require ("systemd-analyze"))
    return;

  g_autoptr (Folder) source = folder_new ();
  g_autoptr (Folder) out = folder_new ();
  g_autofree char *export = g_strdup_printf (
      "export a.catchflow --to systemd --schedule 'Mon..Fri 02:30' --output '%s'", out->path);
  folder_write_sketch (source, "b.catchflow",
                       "start Start >a\na Log message=«begun {{ $secret.key }}» >b\nb Delay "
                       "duration=2s >x\nx Throw");
  folder_write (
      source, "a.catchflow",
      "<workflow version='1' id='wf/1' name='100% \"${odd}\"&#10;User=root\\'><input>{\"sample\": "
      "1}</input>"
      "<node id='s' type='Start'><exit name='success' to='t'/></node>"
      "<node id='t' type='TryBlock'><exit name='success' to='a'/><exit name='catch' to='c'/></node>"
      "<node id='a' type='SubWorkflow'><param name='path'>b.catchflow</param></node>"
      "<node id='c' type='CatchBlock'><param name='behavior'>stop</param><exit name='finally' "
      "to='f'/></node>"
      "<node id='f' type='FinallyBlock'><exit name='success' to='z'/></node>"
      "<node id='z' type='Log'><param name='message'>cleaned</param></node></workflow>");
  assert_catchflow (source, export, "{'exit': 0}");
  assert_verified (out);

  g_autofree char *unit = folder_read (out, "catchflow-wf_1.service");
  g_autofree char *shipped = folder_read (out, "workflow/a.catchflow");
  g_assert_nonnull (strstr (unit, "\nLoadCredential=key:/etc/catchflow/wf_1/key\n"));
  g_assert_null (strstr (unit, "\nUser=root"));
  g_assert_null (strstr (shipped, "sample"));

  g_autofree char *run = read_arguments (out, "catchflow-wf_1.service");
  g_autofree char *resume = read_arguments (out, "catchflow-wf_1-resume.service");
  folder_write (source, "key", "hunter2x");
  g_setenv ("CREDENTIALS_DIRECTORY", source->path, TRUE);
  assert_catchflow (out, resume, "{'exit': 0, 'err': ''}");

  g_autoptr (GSubprocess) killed = catchflow_start (out, run);
  char first;
  g_assert_cmpint (
      g_input_stream_read (g_subprocess_get_stderr_pipe (killed), &first, 1, NULL, NULL), ==, 1);
  g_subprocess_send_signal (killed, SIGKILL);
  g_assert_true (g_subprocess_wait (killed, NULL, NULL));
  assert_catchflow (out, resume,
                    "{'exit': 1, 'err': '/(?s)cleaned.*catchflow history export exec_/'}");
  g_unsetenv ("CREDENTIALS_DIRECTORY");
}

#define ODD "\"q\" 'r' 100% %h $HOME ${PATH} ]]> \\n;"
#define ODD_XML "&quot;q&quot; &apos;r&apos; 100% %h $HOME ${PATH} ]]&gt; \\n;&#10;User=root"

static void
test_systemd_text_stays_text (void)
{
  if (!server_require ("systemd-analyze"))
    return;

  g_autoptr (Folder) source = folder_new ();
  g_autoptr (Folder) out = folder_new ();
  g_autofree char *file = g_shell_quote (ODD "\n.catchflow");
  g_autofree char *export = g_strdup_printf (
      "export %s --to systemd --env prod --schedule daily --output '%s'", file, out->path);
  g_autofree char *run = g_strconcat ("run --json workflow/", file, NULL);

  folder_write (source, ODD "\n.catchflow",
                "<workflow version='1' id='w' name='" ODD_XML "'><environment name='prod'/>"
                "<node id='s' type='Start'><exit name='success' to='a'/></node>"
                "<node id='a' type='StopWorkflow' name='" ODD_XML "'><param name='result'>" ODD_XML
                "</param></node></workflow>");
  assert_catchflow (source, export, "{'exit': 0}");
  assert_verified (out);

  /* What systemd has read. It prints a word in quotes, and halves each $$ only as it starts. */
  g_assert_true (run_script (out,
                             "SYSTEMD_LOG_LEVEL=debug systemd-analyze verify --man=no "
                             "./catchflow-w.timer ./catchflow-w.service >read 2>/dev/null",
                             NULL, NULL));
  g_autofree char *read = folder_read (out, "read");
  g_assert_nonnull (
      strstr (read, "Description: \"q\" 'r' 100% %h $HOME ${PATH} ]]>  n; User=root\n"));
  g_assert_nonnull (strstr (read,
                            "catchflow run --record --env=prod \"workflow/\\\"q\\\" 'r' 100% %h "
                            "\\$\\$HOME \\$\\${PATH} ]]> \\\\n;\\n.catchflow\"\n"));
  g_assert_nonnull (strstr (read, "User: catchflow\n"));
  g_assert_nonnull (strstr (read, "Persistent: yes\n"));
  g_assert_nonnull (strstr (read, "OnFailure: catchflow-w-resume.service"));

  g_auto (CfValue) ran = catchflow (out, run);
  g_autofree char *result =
      cf_value_dup_text (cf_object_get (cf_object_get (ran, "json"), "result"));
  g_assert_cmpstr (result, ==, ODD "\nUser=root");
}

static void
test_systemd_ships_only_what_runs (void)
{
  g_autoptr (Folder) folder = folder_new ();
  const char *extras =
      "<input>{\"private\": 1}</input><test name='private'><status>failed</status></test>";
  g_autofree char *caller = g_strdup_printf (
      "<workflow version='1' id='w'>%s<node id='s' type='Start'><exit name='success' "
      "to='a'/></node>"
      "<node id='a' type='SubWorkflow'><param name='path'>b.catchflow</param></node></workflow>",
      extras);
  g_autofree char *callee = g_strdup_printf ("<workflow version='1' id='b'>%s<node id='s' "
                                             "type='Start'><exit name='success' to='a'/></node>"
                                             "<node id='a' type='ImportText'><param name='path'>{{ "
                                             "$secret.key }}</param></node></workflow>",
                                             extras);
  g_autofree char *again = g_strdup_printf (
      "export '%s/a.catchflow' --to systemd --schedule daily --output two", folder->path);

  folder_write (folder, "a.catchflow", caller);
  folder_write (folder, "b.catchflow", callee);
  g_setenv ("CATCHFLOW_SECRET_KEY", "private-value", TRUE);
  g_setenv ("CATCHFLOW_SECRET_key", "private-value", TRUE);
  assert_catchflow (folder, "export a.catchflow --to systemd --schedule daily --output one",
                    "{'exit': 0, 'err': '/b.catchflow:1: a: It uses a local file/'}");
  g_unsetenv ("CATCHFLOW_SECRET_KEY");
  g_unsetenv ("CATCHFLOW_SECRET_key");
  assert_catchflow (folder, again, "{'exit': 0}");
  g_assert_true (run_script (folder, "diff -r one two", NULL, NULL));
  g_assert_true (
      run_script (folder, "grep -qr secret.key one && ! grep -qr private one", NULL, NULL));
  /* The README's commands are sound shell, ask for the secret and start the timer. */
  g_assert_true (run_script (
      folder,
      "sed -n '/^```sh$/,/^```$/{/^```/!p}' one/README.md >script && sh -n script && "
      "grep -q '> /etc/catchflow/w/key$' script && grep -q 'enable --now catchflow-w.timer' script",
      NULL, NULL));
}

static void
test_systemd_stop_leaves_time_for_finally (void)
{
  g_autoptr (Folder) source = folder_new ();
  g_autoptr (Folder) out = folder_new ();
  g_autofree char *export =
      g_strdup_printf ("export a.catchflow --to systemd --output '%s'", out->path);

  folder_write (
      source, "a.catchflow",
      "<workflow version='1' id='w' cleanupTimeout='100s'>"
      "<node id='s' type='Start'><exit name='success' to='t'/></node>"
      "<node id='t' type='TryBlock'><exit name='success' to='a'/><exit name='catch' to='c'/></node>"
      "<node id='a' type='Log'><param name='message'>begun</param><exit name='success' "
      "to='b'/></node>"
      "<node id='b' type='Delay'><param name='duration'>60s</param></node>"
      "<node id='c' type='CatchBlock'><exit name='finally' to='f'/></node>"
      "<node id='f' type='FinallyBlock'><exit name='success' to='z'/></node>"
      "<node id='z' type='Log'><param name='message'>cleaned</param></node></workflow>");
  assert_catchflow (source, export, "{'exit': 0}");

  g_autofree char *unit = folder_read (out, "catchflow-w.service");
  g_assert_nonnull (strstr (unit, "\nKillMode=mixed\nTimeoutStopSec=215\n"));

  g_autofree char *run = read_arguments (out, "catchflow-w.service");
  g_autoptr (GSubprocess) stopped = catchflow_start (out, run);
  char first;
  g_assert_cmpint (
      g_input_stream_read (g_subprocess_get_stderr_pipe (stopped), &first, 1, NULL, NULL), ==, 1);
  g_subprocess_send_signal (stopped, SIGTERM);

  g_auto (CfValue) ended = catchflow_finish (stopped, NULL);
  g_autofree char *said = cf_value_dup_text (cf_object_get (ended, "err"));
  g_autofree char *resume = read_arguments (out, "catchflow-w-resume.service");
  g_assert_nonnull (strstr (said, "cleaned"));
  assert_catchflow (out, resume, "{'exit': 0, 'err': ''}");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/export/json/round-trips", test_json_round_trips);
  g_test_add_func ("/export/json/keeps-what-it-does-not-know",
                   test_json_keeps_what_it_does_not_know);
  g_test_add_func ("/export/json/is-read-and-saved", test_json_is_read_and_saved);
  g_test_add_func ("/export/json/schema-refuses", test_json_schema_refuses);
  g_test_add_func ("/export/json/lines", test_json_lines);
  g_test_add_func ("/export/nothing-lingers", test_nothing_lingers);
  g_test_add_func ("/export/a-twin-stays-the-users", test_a_twin_stays_the_users);
  g_test_add_func ("/export/refusals", test_refusals);
  g_test_add_func ("/export/only-its-own-files-are-replaced", test_only_its_own_files_are_replaced);
  g_test_add_func ("/export/systemd", test_systemd);
  g_test_add_func ("/export/systemd-text-stays-text", test_systemd_text_stays_text);
  g_test_add_func ("/export/systemd-ships-only-what-runs", test_systemd_ships_only_what_runs);
  g_test_add_func ("/export/systemd-stop-leaves-time-for-finally",
                   test_systemd_stop_leaves_time_for_finally);
  return g_test_run ();
}
