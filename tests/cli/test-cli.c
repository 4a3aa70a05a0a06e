/* The real `catchflow` program. */
#include "support/program.h"
#include "support/run.h"
#include "support/sketch.h"

#include <signal.h>

#define GUARDED                                                                                    \
  "start Start >t\nt TryBlock >a catch>c\nc CatchBlock finally>f\nf FinallyBlock >z\nz Log "       \
  "message=cleaned\n"

static void
test_statuses (void)
{
  g_autoptr (Folder) folder = folder_new ();
  folder_write_sketch (folder, "good.catchflow", GUARDED "a Throw @name=Charge message=declined");
  folder_write_sketch (folder, "bad.catchflow",
                       "start Start >a\na Throw @name=Charge message=declined");
  folder_write_sketch (folder, "slow.catchflow", GUARDED "a Delay duration=1h");

  assert_catchflow (folder, "run good.catchflow",
                    "{'exit': 0, 'err': '[info] z: cleaned\\n', 'out': '/^Succeeded, with 1 error "
                    "handled.*\\n.*catch_handled\\n.*Charge.*declined/'}");
  assert_catchflow (folder, "run bad.catchflow",
                    "{'exit': 1, 'out': '/^Failed.*\\n.*Charge.*declined/'}");
  assert_catchflow (folder, "run bad.catchflow --json",
                    "{'exit': 1, 'json': {'failedTaskName': 'Charge', 'steps': 2, 'path': null}}");
  assert_catchflow (folder, "run slow.catchflow --timeout 50ms",
                    "{'exit': 124, 'err': '/cleaned/', 'out': '/^Timed out/'}");
}

static void
test_signal (gconstpointer number)
{
  g_autoptr (Folder) folder = folder_new ();
  folder_write_sketch (folder, "a.catchflow",
                       GUARDED "a Log message=begun >b\nb Delay duration=1h");
  g_autoptr (GSubprocess) child = catchflow_start (folder, "run a.catchflow --json --trace");
  char first;

  g_assert_cmpint (
      g_input_stream_read (g_subprocess_get_stderr_pipe (child), &first, 1, NULL, NULL), ==, 1);
  g_subprocess_send_signal (child, GPOINTER_TO_INT (number));
  g_auto (CfValue) ended = catchflow_finish (child, NULL);
  assert_matches (ended, "{'exit': 130, 'err': '/cleaned/', 'json': {'status': 'cancelled', "
                         "'tries': [{'node': 't', 'executionPath': 'cancelled', 'attempts': 1}]}}");
}

static void
test_input (void)
{
  g_autoptr (Folder) folder = folder_new ();
  folder_write_sketch (folder, "a.catchflow",
                       "start Start >a\na StopWorkflow result=«{{ [$json, $var.v] }}»");
  folder_write (folder, "in.json", "\xef\xbb\xbf{\"n\": 1}\r\n");
  folder_write (folder, "cut.json", "{\n\"n\": ");

  assert_catchflow (folder, "run a.catchflow --json --input in.json --var v=é",
                    "{'json': {'result': [{'n': 1}, 'é']}}");
  assert_catchflow (folder, "run a.catchflow --input cut.json",
                    "{'exit': 2, 'out': '', 'err': '/cut.json: line 2/'}");
  assert_catchflow (folder, "run a.catchflow --input none.json",
                    "{'exit': 2, 'err': '/none.json: No such file/'}");

  g_autoptr (GSubprocess) child = catchflow_start (folder, "run a.catchflow --json --input -");
  g_auto (CfValue) ended = catchflow_finish (child, "[5]");
  assert_matches (ended, "{'json': {'result': [[5], null]}}");
}

static void
test_bad_usage (void)
{
  static const char *const lines[] = { "",
                                       "fly",
                                       "run",
                                       "run a.catchflow b",
                                       "run a.catchflow --wat",
                                       "run a.catchflow --var v",
                                       "run a.catchflow --timeout soon",
                                       "run none.catchflow",
                                       "check",
                                       "nodes Nothing" };
  g_autoptr (Folder) folder = folder_new ();
  folder_write_sketch (folder, "a.catchflow", "start Start");

  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    assert_catchflow (folder, lines[i], "{'exit': 2, 'out': '', 'err': '/^(catchflow|Usage): /'}");
}

static void
test_check (void)
{
  g_autoptr (Folder) folder = folder_new ();
  folder_write_sketch (folder, "good.catchflow", "start Start");
  folder_write_sketch (folder, "bad.catchflow", "start Start >t\nt TryBlock");
  folder_write (folder, "cut.catchflow", "<workflow version=\"1\" id=\"w\">\n<node");

  folder_write_sketch (folder, "-odd", "start Start");
  assert_catchflow (folder, "check good.catchflow -- -odd", "{'exit': 0, 'out': '/-odd: no/'}");
  assert_catchflow (folder, "check good.catchflow --json", "{'exit': 0, 'json': {'problems': []}}");
  assert_catchflow (
      folder, "check bad.catchflow cut.catchflow --json",
      "{'exit': 2, 'json': {'problems': [{'code': 'VAL_TRY_WITHOUT_CATCH', 'severity': 'error', "
      "'file': 'bad.catchflow', 'node': 't'}, {'code': 'VAL_FILE', 'line': 2}]}}");
  assert_catchflow (folder, "run bad.catchflow",
                    "{'exit': 2, 'out': '', 'err': '/^bad.catchflow:[0-9]+: error: t: .*Catch/'}");
  assert_catchflow (folder, "run cut.catchflow",
                    "{'exit': 2, 'err': '/^catchflow: cut.catchflow:2: [^\\n]*\\n$/'}");
}

static void
test_fmt (void)
{
  g_autoptr (Folder) folder = folder_new ();
  folder_write (folder, "a.catchflow",
                "<workflow version='1' id='w'><node id='a' type='Future'/><node id='s' "
                "type='Start'/></workflow>");

  assert_catchflow (folder, "fmt a.catchflow", "{'exit': 0}");
  g_autofree char *text = folder_read (folder, "a.catchflow");
  g_assert_nonnull (
      strstr (text, "\n  <node id=\"s\" type=\"Start\"/>\n  <node id=\"a\" type=\"Future\"/>\n"));
}

static void
test_nodes (void)
{
  g_autoptr (Folder) folder = folder_new ();

  assert_catchflow (folder, "nodes",
                    "{'exit': 0, 'out': '/WorkflowException .Workflow Exception./'}");
  assert_catchflow (folder, "nodes catch",
                    "{'exit': 0, 'out': '/(?s)behavior.*rethrow.*Exits: success, finally/'}");
}

static void
test_secrets (void)
{
  g_autoptr (Folder) folder = folder_new ();
  folder_write_sketch (
      folder, "a.catchflow",
      "start Start >a\na Log message=«{{ $secret.key }} {{ $secret.key.length }}»");
  folder_write (folder, "key", "from-a-file\n");

  assert_catchflow (folder, "run a.catchflow",
                    "{'exit': 2, 'err': '/^catchflow: .*CATCHFLOW_SECRET_key/'}");
  folder_write_sketch (folder, "b.catchflow",
                       "start Start >a\na Log message=begun >b\nb SubWorkflow path=a.catchflow");
  assert_catchflow (folder, "run b.catchflow",
                    "{'exit': 2, 'err': '/^catchflow: .*CATCHFLOW_SECRET_key/'}");
  g_setenv ("CREDENTIALS_DIRECTORY", folder->path, TRUE);
  assert_catchflow (folder, "run a.catchflow", "{'err': '[info] a: [redacted] 11\\n'}");
  g_setenv ("CATCHFLOW_SECRET_key", "first", TRUE);
  assert_catchflow (folder, "run a.catchflow", "{'err': '[info] a: [redacted] 5\\n'}");
}

static void
test_data_cannot_drive_the_terminal (void)
{
  g_autoptr (Folder) folder = folder_new ();
  folder_write_sketch (folder, "a.catchflow", "start Start >a\na Log message=«{{ '\\u001b[2J' }}»");

  assert_catchflow (folder, "run a.catchflow", "{'err': '[info] a: \\\\x1b[2J\\n'}");
}

static void
test_first_example (void)
{
  g_autoptr (Folder) folder = folder_new ();
  g_autofree char *line = g_strdup_printf (
      "run --json --trace '%s'",
      g_test_get_filename (G_TEST_DIST, "data/examples/first-run.catchflow", NULL));

  assert_catchflow (folder, line,
                    "{'exit': 0, 'err': '/catch_handled/', 'json': {'handled': {'prices': 1}, "
                    "'result': {'total': 4.5}}}");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cli/statuses", test_statuses);
  g_test_add_data_func ("/cli/sigint", GINT_TO_POINTER (SIGINT), test_signal);
  g_test_add_data_func ("/cli/sigterm", GINT_TO_POINTER (SIGTERM), test_signal);
  g_test_add_func ("/cli/input", test_input);
  g_test_add_func ("/cli/bad-usage", test_bad_usage);
  g_test_add_func ("/cli/check", test_check);
  g_test_add_func ("/cli/fmt", test_fmt);
  g_test_add_func ("/cli/nodes", test_nodes);
  g_test_add_func ("/cli/secrets", test_secrets);
  g_test_add_func ("/cli/data-cannot-drive-the-terminal", test_data_cannot_drive_the_terminal);
  g_test_add_func ("/cli/first-example", test_first_example);
  return g_test_run ();
}
