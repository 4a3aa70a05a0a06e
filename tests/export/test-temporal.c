/* One export, installed as its README says, on a real Temporal server with two workers. */
#include "support/program.h"
#include "support/run.h"
#include "support/web-server.h"
#include "value/json.h"

#include <signal.h>
#include <sys/wait.h>

#define SECRET "hunter2x-sesame"
#define PATIENCE (120 * G_TIME_SPAN_SECOND)

static const char workflow[] =
    "start Start >outer\n"
    "outer TryBlock >which catch>c\n"
    "c CatchBlock behavior=rethrow finally>f\n"
    "f FinallyBlock >release\n"
    "release HttpRequest method=POST url=«{{ $var.api }}/status/200?release»\n"
    "which Switch expression=$var.case cases[rich]=rich cases[hang]=hang cases[wait]=wait "
    "cases[long]=long rich>each hang>hang wait>begun long>many\n"
    "each Loop items=$json.codes collect=«$error ?? $prev» body>t done>both\n"
    "t TryBlock >get catch>tc\n"
    "get HttpRequest url=«{{ $var.api }}/status/{{ $item }}» bearerToken=«{{ $secret.key }}» "
    "retry.attempts=2 retry.delay=10ms\n"
    "tc CatchBlock >again\n"
    "again Retry attempts=2 exhausted>note\n"
    "note VariableAssignment append[failed]=«{{ $error.statusCode }}» set[token]=«{{ $secret.key "
    "}}»\n"
    "both Parallel only>call done>slow\n"
    "call SubWorkflow path=child.catchflow input=«{{ $json.id }}»\n"
    "slow HttpRequest url=«{{ $var.api }}/hang» @timeout=300ms exception>last\n"
    "last Throw message=«{{ $output.call }} {{ $error.type }}»\n"
    "hang HttpRequest url=«{{ $var.api }}/hang»\n"
    "begun HttpRequest url=«{{ $var.api }}/status/200?begun» >nap\n"
    "nap Delay duration=5s\n"
    "many Loop items=$range(1400) concurrency=25 collect=$index body>one done>sum\n"
    "one ImportText path=child.catchflow\n"
    "sum StopWorkflow result=«{{ $prev.reduce((a, b) => a + b) }}»";

static Folder *folder;
static WebServer *web;
static Server *temporal;
static Server *workers[2];
static guint16 port;

static GSubprocess *
spawn (const char *command)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE
                                 | G_SUBPROCESS_FLAGS_STDERR_PIPE);

  g_subprocess_launcher_set_cwd (launcher, folder->path);
  return g_subprocess_launcher_spawn (launcher, NULL, "sh", "-c", command, NULL);
}

static void
assert_ends (GSubprocess *child, const char *wanted)
{
  g_auto (CfValue) ended = catchflow_finish (child, NULL);

  g_object_unref (child);
  assert_matches (ended, wanted);
}

static GSubprocess *
start_case (const char *name)
{
  g_autofree char *command =
      g_strdup_printf ("exec node out/lib/start.js --var api=%s --var case=%s", web->url, name);
  g_auto (CfValue) earlier = web_server_take_requests (web);

  return spawn (command);
}

static void
start_temporal (void)
{
  g_autofree char *number = g_strdup_printf ("%u", port);

  server_start (temporal,
                CF_NAMES ("temporal", "server", "start-dev", "--ip", "127.0.0.1", "--port", number,
                          "--headless", "--db-filename", "history.db", "--dynamic-config-value",
                          "frontend.enableServerVersionCheck=false"));
  server_await_port (temporal, port);
  assert_ends (
      spawn ("for i in $(seq 100); do temporal workflow count && exit; sleep 0.3; done; exit 1"),
      "{'exit': 0}");
}

static void
kill_server (Server *server)
{
  kill (server->pid, SIGKILL);
  waitpid (server->pid, NULL, 0);
  server->pid = 0;
}

static void
install (void)
{
  g_autofree char *path = g_strconcat (g_test_get_filename (G_TEST_BUILT, "src/cli", NULL), ":",
                                       g_getenv ("PATH"), NULL);
  g_autofree char *address = g_strdup_printf ("127.0.0.1:%u", port = server_pick_port ());

  g_setenv ("PATH", path, TRUE);
  g_setenv ("TEMPORAL_ADDRESS", address, TRUE);
  g_setenv ("TEMPORAL_VERSION_CHECK_DISABLED", "1", TRUE);
  g_setenv ("CATCHFLOW_SECRET_key", SECRET, TRUE);
  g_unsetenv ("INIT_CWD");
  folder = folder_new ();
  folder_write_sketch (folder, "main.catchflow", workflow);
  folder_write_sketch (folder, "child.catchflow", "start Start >a\na Delay duration=10ms");
  folder_write (folder, "in.json", "{\"codes\": [200, 503, 404], \"id\": 9007199254740993}");
  assert_catchflow (folder, "export main.catchflow --to temporal --output out", "{'exit': 0}");
  assert_ends (
      spawn ("cd out && npm install --prefer-offline --no-audit --no-fund && npm run lint"),
      "{'exit': 0}");
  assert_ends (spawn ("cd out && npm run -s worker"),
               "{'exit': 2, 'err': '/CATCHFLOW_PAYLOAD_KEY/'}");
  g_setenv ("CATCHFLOW_PAYLOAD_KEY", "0123456789abcdef0123456789abcdef", TRUE);
}

static gboolean
set_up (void)
{
  if (!server_require ("temporal"))
    return FALSE;
  if (folder != NULL)
    return TRUE;

  install ();
  web = web_server_start ();
  temporal = server_new ();
  start_temporal ();

  g_autofree char *script = g_build_filename (folder->path, "out/lib/worker.js", NULL);
  for (guint i = 0; i < G_N_ELEMENTS (workers); i++)
    server_start (workers[i] = server_new (), CF_NAMES ("node", script));
  return TRUE;
}

/* Without what differs from run to run. */
static char *
print_steadily (CfValue report)
{
  g_autoptr (GRegex) varying =
      g_regex_new ("exec_\\w+|\\d{4}-[\\d:.T-]+Z|\\w+, \\d+ \\w+ [\\d :]+GMT", 0, 0, NULL);
  g_autofree char *text = cf_json_print (report, 1);

  return g_regex_replace_literal (varying, text, -1, 0, "", 0, NULL);
}

static void
test_same_report (void)
{
  if (!set_up ())
    return;

  g_autofree char *options =
      g_strdup_printf ("--input in.json --var api=%s --var case=rich", web->url);
  g_autofree char *here = g_strconcat ("run main.catchflow --json --trace ", options, NULL);
  g_autofree char *there = g_strconcat ("npm run --prefix out -s start -- ", options, NULL);
  g_autoptr (GSubprocess) child = spawn (there);
  g_auto (CfValue) relayed = catchflow_finish (child, NULL);
  g_auto (CfValue) local = catchflow (folder, here);
  g_autofree char *got = print_steadily (cf_object_get (relayed, "json"));
  g_autofree char *wanted = print_steadily (cf_object_get (local, "json"));

  assert_matches (relayed,
                  "{'exit': 1, 'json': {'exceptionMessage': '9007199254740993 TimeoutException', "
                  "'variables': {'failed': [503, 404], 'token': '[redacted]'}}}");
  g_assert_cmpstr (got, ==, wanted);
}

static void
await_request (void)
{
  for (gint64 deadline = g_get_monotonic_time () + PATIENCE; g_get_monotonic_time () < deadline;
       g_usleep (50000))
    {
      g_auto (CfValue) requests = web_server_take_requests (web);
      if (requests.length > 0)
        return;
    }
  g_assert_not_reached ();
}

static void
assert_released_once (void)
{
  g_auto (CfValue) requests = web_server_take_requests (web);
  assert_matches (requests, "['POST /status/200?release']");
}

/* Runs a shell command with $id set to the workflow id that the starter has announced. */
static void
command_run (GSubprocess *run, const char *command)
{
  GString *line = g_string_new (NULL);
  char letter;

  while (g_input_stream_read (g_subprocess_get_stderr_pipe (run), &letter, 1, NULL, NULL) == 1
         && letter != '\n')
    g_string_append_c (line, letter);

  g_autofree char *announced = g_string_free (line, FALSE);
  g_autofree char *script = g_strdup_printf ("id=%s; %s", strrchr (announced, ' ') + 1, command);
  assert_ends (spawn (script), "{'exit': 0}");
}

static void
test_cancel (void)
{
  if (!set_up ())
    return;

  GSubprocess *run = start_case ("hang");
  await_request ();
  command_run (run, "temporal workflow cancel --workflow-id $id");
  assert_ends (run, "{'exit': 130, 'json': {'tries': [{'executionPath': 'cancelled'}]}}");
  assert_released_once ();
}

static void
test_long_run (void)
{
  if (!set_up ())
    return;

  assert_ends (start_case ("long"), "{'exit': 0, 'json': {'result': 979300, 'steps': 1407}}");
  assert_released_once ();
  assert_ends (spawn ("temporal workflow list"), "{'out': '/ContinuedAsNew/'}");
}

static void
test_kills (void)
{
  if (!set_up ())
    return;

  GSubprocess *run = start_case ("wait");
  await_request ();
  /* Until the request is safely over, and the run is in its Delay. */
  command_run (
      run,
      "until temporal workflow show --workflow-id $id | grep -q ActivityTaskCompleted; do :; done");
  kill_server (workers[0]);
  kill_server (temporal);
  start_temporal ();
  assert_ends (run, "{'exit': 0, 'json': {'tries': [{'executionPath': 'try_success'}]}}");
  assert_released_once ();
}

static void
test_history_holds_no_secret (void)
{
  if (!set_up ())
    return;

  g_autofree char *search = g_strdup_printf ("cd '%s' && cat history.db* | grep -aoE '" SECRET
                                             "|catchflow.advance' | sort -u",
                                             temporal->folder);
  assert_ends (spawn (search), "{'out': 'catchflow.advance\\n'}");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/temporal/same-report", test_same_report);
  g_test_add_func ("/temporal/history-holds-no-secret", test_history_holds_no_secret);
  g_test_add_func ("/temporal/cancel", test_cancel);
  g_test_add_func ("/temporal/long-run", test_long_run);
  g_test_add_func ("/temporal/kills", test_kills);

  int status = g_test_run ();
  for (guint i = 0; i < G_N_ELEMENTS (workers); i++)
    g_clear_pointer (&workers[i], server_free);
  g_clear_pointer (&temporal, server_free);
  g_clear_pointer (&web, web_server_free);
  g_clear_pointer (&folder, folder_free);
  return status;
}
