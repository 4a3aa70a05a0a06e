#include "temporal-rig.h"

#include "support/text.h"
#include "value/json.h"

static const char workflow[] =
    "start Start >outer\n"
    "outer TryBlock >which catch>c\n"
    "c CatchBlock behavior=rethrow finally>f\n"
    "f FinallyBlock >release\n"
    "release HttpRequest method=POST url=«{{ $var.api }}/status/200?release»\n"
    "which Switch expression=$var.case cases[rich]=rich cases[hang]=hang cases[wait]=wait "
    "cases[long]=long cases[size]=size size>size rich>each hang>hang wait>begun long>many\n"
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
    "size StopWorkflow result=«{{ $json.padding.length }}»\n"
    "hang HttpRequest url=«{{ $var.api }}/hang»\n"
    "begun HttpRequest url=«{{ $var.api }}/status/200?begun» >nap\n"
    "nap Delay duration=15s\n"
    "many Loop items=$range(1400) concurrency=25 collect=$index body>one done>sum\n"
    "one ImportText path=child.catchflow\n"
    "sum StopWorkflow result=«{{ $prev.reduce((a, b) => a + b) }}»";

Rig rig;
static CfValue queue;

GSubprocess *
rig_spawn (const char *command)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE
                                 | G_SUBPROCESS_FLAGS_STDERR_PIPE);

  g_subprocess_launcher_set_cwd (launcher, rig.folder->path);
  return g_subprocess_launcher_spawn (launcher, NULL, "sh", "-c", command, NULL);
}

void
assert_ends (GSubprocess *child, const char *wanted)
{
  g_auto (CfValue) ended = catchflow_finish (child, NULL);

  g_object_unref (child);
  assert_matches (ended, wanted);
}

void
rig_start_temporal (void)
{
  g_autofree char *number = g_strdup_printf ("%u", rig.port);

  server_start (rig.temporal,
                CF_NAMES ("temporal", "server", "start-dev", "--ip", "127.0.0.1", "--port", number,
                          "--headless", "--db-filename", "history.db", "--dynamic-config-value",
                          "frontend.enableServerVersionCheck=false", "--dynamic-config-value",
                          "history.timerProcessorMaxTimeShift=\"20ms\""));
  server_await_port (rig.temporal, rig.port);
  assert_ends (
      rig_spawn (
          "for i in $(seq 100); do temporal workflow count && exit; sleep 0.3; done; exit 1"),
      "{'exit': 0}");
}

Server *
rig_start_worker (void)
{
  Server *worker = server_new ();
  g_autofree char *out = g_build_filename (rig.folder->path, "out", NULL);
  g_autofree char *shell = g_build_filename (rig.folder->path, "mortal-sh", NULL);
  g_autofree char *await =
      g_strdup_printf ("cd '%s'; for i in $(seq 600); do grep -qs RUNNING server.log && exit; "
                       "sleep 0.3; done; cat server.log; exit 1",
                       worker->folder);

  server_start (worker,
                CF_NAMES ("npm", "run", "--prefix", out, "--script-shell", shell, "worker"));
  assert_ends (rig_spawn (await), "{'exit': 0}");
  return worker;
}

static void
install (void)
{
  g_autofree char *path = g_strconcat (g_test_get_filename (G_TEST_BUILT, "src/cli", NULL), ":",
                                       g_getenv ("PATH"), NULL);
  g_autofree char *address = g_strdup_printf ("127.0.0.1:%u", rig.port = server_pick_port ());

  g_setenv ("PATH", path, TRUE);
  g_setenv ("TEMPORAL_ADDRESS", address, TRUE);
  g_setenv ("TEMPORAL_VERSION_CHECK_DISABLED", "1", TRUE);
  g_setenv ("CATCHFLOW_SECRET_key", SECRET, TRUE);
  g_setenv ("npm_config_prefer_offline", "true", TRUE);
  g_setenv ("npm_config_audit", "false", TRUE);
  g_setenv ("npm_config_update_notifier", "false", TRUE);
  g_unsetenv ("INIT_CWD");
  rig.folder = folder_new ();
  folder_write_sketch (rig.folder, "main.catchflow", workflow);
  folder_write_sketch (rig.folder, "child.catchflow", "start Start >a\na Delay duration=10ms");
  folder_write (rig.folder, "in.json", "{\"codes\": [200, 503, 404], \"id\": 9007199254740993}");
  /* With this as its shell, a worker dies with the npm that started it. */
  folder_write (rig.folder, "mortal-sh", "#!/bin/sh\nexec setpriv --pdeathsig KILL sh \"$@\"\n");
  assert_catchflow (rig.folder, "export main.catchflow --to temporal --output out", "{'exit': 0}");
  /* Installing compiles it, with `strict` on. */
  assert_ends (rig_spawn ("chmod +x mortal-sh && cd out && npm install && npm run lint"),
               "{'exit': 0}");
  assert_ends (rig_spawn ("cd out && npm run -s worker"),
               "{'exit': 2, 'err': '/CATCHFLOW_PAYLOAD_KEY/'}");
  g_setenv ("CATCHFLOW_PAYLOAD_KEY", "0123456789abcdef0123456789abcdef", TRUE);
}

gboolean
rig_set_up (void)
{
  if (!server_require ("temporal"))
    return FALSE;
  if (rig.folder != NULL)
    return TRUE;

  install ();
  rig.web = web_server_start ();
  rig.temporal = server_new ();
  rig_start_temporal ();
  rig.worker = rig_start_worker ();
  return TRUE;
}

char *
print_steadily (CfValue report)
{
  const char *varying =
      "exec_\\w+|<[\\w-]{36}@|127.0.0.1:\\d+|\\d{4}-[\\d:.T-]+Z|\\w+, \\d+ \\w+ [\\d :]+GMT";

  return text_rewrite (cf_json_print (report, 1), CF_NAMES (varying, ""));
}

void
rig_tear_down (void)
{
  g_clear_pointer (&rig.worker, server_free);
  g_clear_pointer (&rig.temporal, server_free);
  g_clear_pointer (&rig.web, web_server_free);
  g_clear_pointer (&rig.folder, folder_free);
}

void
rig_queue (const char *name, const char *sketch, const char *input, const char *cancel_at)
{
  g_autofree char *file = g_strconcat (name, ".catchflow", NULL);
  g_autofree char *export = g_strdup_printf ("export %s --to temporal --output %s", file, name);

  folder_write_sketch (rig.folder, file, sketch);
  assert_catchflow (rig.folder, export, "{'exit': 0}");
  if (queue.type == CF_VALUE_UNDEFINED)
    queue = cf_list_new (0);
  cf_list_append (&queue, CF_OBJECT ({ CF_LITERAL ("name"), cf_string_new (name, -1) },
                                     { CF_LITERAL ("input"), cf_string_new (input, -1) },
                                     { CF_LITERAL ("cancelAt"), cf_string_new (cancel_at, -1) }));
}

GSubprocess *
rig_run_queue (void)
{
  g_autofree char *json = cf_json_print (queue, 0);
  g_autofree char *script =
      g_shell_quote (g_test_get_filename (G_TEST_DIST, "tests/export/temporal-queue.cjs", NULL));
  g_autofree char *variables = g_strjoinv (" ", rig.web->variables);
  g_autofree char *command = g_strdup_printf ("exec node %s %s", script, variables);

  cf_value_clear (&queue);
  folder_write (rig.folder, "queue.json", json);
  return rig_spawn (command);
}

CfValue
rig_await_queue (GSubprocess *child)
{
  assert_ends (child, "{'exit': 0}");

  g_autofree char *json = folder_read (rig.folder, "reports.json");
  return parse_json (json);
}
