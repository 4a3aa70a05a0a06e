#include "temporal-rig.h"

#include <signal.h>
#include <sys/wait.h>

#define PATIENCE (120 * G_TIME_SPAN_SECOND)

static GSubprocess *
start_case (const char *name)
{
  g_autofree char *command =
      g_strdup_printf ("exec node out/lib/start.js --var api=%s --var case=%s", rig.web->url, name);
  g_auto (CfValue) earlier = web_server_take_requests (rig.web);

  return rig_spawn (command);
}

static void
kill_server (Server *server)
{
  kill (server->pid, SIGKILL);
  waitpid (server->pid, NULL, 0);
  server->pid = 0;
}

static void
test_same_report (void)
{
  if (!rig_set_up ())
    return;

  g_autofree char *options =
      g_strdup_printf ("--input in.json --var api=%s --var case=rich", rig.web->url);
  g_autofree char *here = g_strconcat ("run main.catchflow --json --trace ", options, NULL);
  g_autofree char *there = g_strconcat ("npm run --prefix out -s start -- ", options, NULL);
  g_autoptr (GSubprocess) child = rig_spawn (there);
  g_auto (CfValue) relayed = catchflow_finish (child, NULL);
  g_auto (CfValue) local = catchflow (rig.folder, here);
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
      g_auto (CfValue) requests = web_server_take_requests (rig.web);
      if (requests.length > 0)
        return;
    }
  g_assert_not_reached ();
}

static void
assert_released_once (void)
{
  g_auto (CfValue) requests = web_server_take_requests (rig.web);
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
  assert_ends (rig_spawn (script), "{'exit': 0}");
}

static void
test_cancel (void)
{
  if (!rig_set_up ())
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
  if (!rig_set_up ())
    return;

  assert_ends (start_case ("long"), "{'exit': 0, 'json': {'result': 979300, 'steps': 1407}}");
  assert_released_once ();
  assert_ends (rig_spawn ("temporal workflow list"), "{'out': '/ContinuedAsNew/'}");
}

static void
test_kills (void)
{
  if (!rig_set_up ())
    return;

  Server *survivor = rig_start_worker ();
  GSubprocess *run = start_case ("wait");
  await_request ();
  /* Until the request is safely over, and the run is in its Delay. */
  command_run (
      run,
      "until temporal workflow show --workflow-id $id | grep -q ActivityTaskCompleted; do :; done");
  server_free (rig.worker);
  rig.worker = survivor;
  kill_server (rig.temporal);
  rig_start_temporal ();
  assert_ends (run, "{'exit': 0, 'json': {'tries': [{'executionPath': 'try_success'}]}}");
  assert_released_once ();
}

static void
test_history_holds_no_secret (void)
{
  if (!rig_set_up ())
    return;

  g_autofree char *search = g_strdup_printf ("cd '%s' && cat history.db* | grep -aoE '" SECRET
                                             "|catchflow.advance' | sort -u",
                                             rig.temporal->folder);
  assert_ends (rig_spawn (search), "{'out': 'catchflow.advance\\n'}");
}

/* The server has no TLS and no other namespace, so each of these shows by failing. */
static void
test_environment (void)
{
  if (!rig_set_up ())
    return;

  assert_ends (rig_spawn ("TEMPORAL_NAMESPACE=elsewhere node out/lib/start.js"),
               "{'exit': 2, 'err': '/elsewhere/'}");
  assert_ends (rig_spawn ("TEMPORAL_API_KEY=k node out/lib/worker.js"),
               "{'exit': 2, 'err': '/(?i)transport/'}");
  assert_ends (rig_spawn ("TEMPORAL_TLS=yes node out/lib/start.js"),
               "{'exit': 2, 'err': '/true or false/'}");
  assert_ends (
      rig_spawn ("TEMPORAL_API_KEY=k TEMPORAL_TLS=false TEMPORAL_GRPC_META_MY_TEAM=ops "
                 "TEMPORAL_TLS_SERVER_CA_CERT_DATA=pem "
                 "node -p 'JSON.stringify(require(`./out/lib/settings`).connectionOptions())'"),
      "{'json': {'apiKey': 'k', 'tls': false, 'metadata': {'my-team': 'ops'}}}");
}

#define AUTHORITY "TEMPORAL_TLS_SERVER_CA_CERT_PATH=gate.pem "
#define NAME "TEMPORAL_TLS_SERVER_NAME=gate.localhost "
#define IDENTITY                                                                                   \
  "TEMPORAL_TLS_CLIENT_CERT_PATH=gate.pem TEMPORAL_TLS_CLIENT_KEY_DATA=\"$(cat gate.key)\" "
#define API_KEY "TEMPORAL_API_KEY=sesame "

static GSubprocess *
spawn_at (guint16 port, const char *command)
{
  g_autofree char *line =
      g_strdup_printf ("export TEMPORAL_ADDRESS=127.0.0.1:%u; %s", port, command);

  return rig_spawn (line);
}

/* The export is another one, so only the worker that goes through the gate can serve it. */
static void
test_tls (void)
{
  if (!rig_set_up ())
    return;

  g_autoptr (Server) gate = server_new ();
  guint16 port = server_pick_port ();
  g_autofree char *number = g_strdup_printf ("%u", port);

  folder_write_sketch (rig.folder, "safe.catchflow",
                       "start Start >a\na ImportText path=safe.catchflow");
  assert_catchflow (rig.folder, "export safe.catchflow --to temporal --output safe", "{'exit': 0}");
  assert_ends (
      rig_spawn ("cp -r out/lib safe && ln -s ../out/node_modules safe && "
                 "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 "
                 "-subj /CN=gate -keyout gate.key -out gate.pem -addext basicConstraints=CA:FALSE "
                 "-addext subjectAltName=DNS:gate.localhost"),
      "{'exit': 0}");
  server_start (gate,
                CF_NAMES ("node",
                          g_test_get_filename (G_TEST_DIST, "tests/export/temporal-gate.mjs", NULL),
                          rig.folder->path, number));
  server_await_port (gate, port);

  assert_ends (spawn_at (port,
                         "export " AUTHORITY NAME IDENTITY API_KEY "; "
                         "setpriv --pdeathsig KILL node safe/lib/worker.js >worker.log 2>&1 & "
                         "timeout 120 node safe/lib/start.js"),
               "{'exit': 0, 'json': {'status': 'succeeded'}}");
  assert_ends (spawn_at (port, AUTHORITY NAME IDENTITY "node safe/lib/start.js"),
               "{'exit': 2, 'err': '/no such key/'}");
  assert_ends (spawn_at (port, NAME IDENTITY API_KEY "node safe/lib/worker.js"),
               "{'exit': 2, 'err': '/(?i)certificate/'}");
  assert_ends (spawn_at (port, AUTHORITY IDENTITY API_KEY "node safe/lib/worker.js"),
               "{'exit': 2, 'err': '/(?i)certificate/'}");
  assert_ends (spawn_at (port, NAME IDENTITY API_KEY "node safe/lib/start.js"),
               "{'exit': 2, 'err': '/(?i)certificate/'}");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/temporal/same-report", test_same_report);
  g_test_add_func ("/temporal/history-holds-no-secret", test_history_holds_no_secret);
  g_test_add_func ("/temporal/cancel", test_cancel);
  g_test_add_func ("/temporal/environment", test_environment);
  g_test_add_func ("/temporal/tls", test_tls);
  add_parity_tests ();
  add_limit_tests ();
  g_test_add_func ("/temporal/long-run", test_long_run);
  g_test_add_func ("/temporal/last/kills", test_kills);

  int status = g_test_run ();
  rig_tear_down ();
  return status;
}
