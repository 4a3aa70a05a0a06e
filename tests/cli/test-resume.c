/* Real runs, killed with SIGKILL and resumed. */
#include "support/program.h"
#include "support/run.h"
#include "support/web-server.h"

#include <signal.h>
#include <stdio.h>

#define KILLS 200
#define AT_ONCE 4

/* Each workflow logs its id where it is to be killed. */
#define SAY_ID "Log message=«{{ $ctx.executionId }}»"

static char *
read_id (GSubprocess *child)
{
  g_autoptr (GDataInputStream) log = g_data_input_stream_new (g_subprocess_get_stderr_pipe (child));
  g_autofree char *line = g_data_input_stream_read_line (log, NULL, NULL, NULL);

  g_filter_input_stream_set_close_base_stream (G_FILTER_INPUT_STREAM (log), FALSE);
  if (line == NULL || strstr (line, "exec_") == NULL)
    g_error ("The run said: %s", line);
  return g_strdup (strstr (line, "exec_"));
}

static void
kill_child (GSubprocess *child)
{
  g_subprocess_send_signal (child, SIGKILL);
  g_assert_true (g_subprocess_wait (child, NULL, NULL));
}

static CfValue
ask (Folder *folder, const char *command, const char *id)
{
  g_autofree char *arguments = g_strjoin (" ", command, id, NULL);
  return catchflow (folder, arguments);
}

static void
assert_answer (Folder *folder, const char *command, const char *id, const char *wanted)
{
  g_auto (CfValue) ended = ask (folder, command, id);
  assert_matches (ended, wanted);
}

typedef struct
{
  gint64 delay;
  gboolean kills_twice;
  char *id;
  CfValue report;
  gboolean was_resumed;
} Victim;

static void
kill_and_resume (gpointer data, gpointer folder)
{
  Victim *victim = data;
  g_autoptr (GSubprocess) child = catchflow_start (folder, "run a --record");

  victim->id = read_id (child);
  g_usleep (victim->delay);
  kill_child (child);
  if (victim->kills_twice)
    {
      g_autofree char *arguments = g_strconcat ("resume ", victim->id, NULL);
      g_autoptr (GSubprocess) second = catchflow_start (folder, arguments);
      g_usleep (victim->delay);
      kill_child (second);
    }

  g_auto (CfValue) ended = ask (folder, "resume --json --trace", victim->id);
  victim->was_resumed = cf_object_get (ended, "exit").number != 2;
  if (!victim->was_resumed)
    {
      assert_matches (ended, "{'err': '/has ended/'}");
      cf_value_replace (&ended, ask (folder, "history show --json --trace", victim->id));
    }
  victim->report = cf_value_ref (cf_object_get (ended, "json"));
}

static guint
count (CfValue list, const char *part, const char *other_part)
{
  guint found = 0;

  for (guint i = 0; i < list.length; i++)
    {
      g_autofree char *text = cf_value_dup_text (list.items[i]);
      found += strstr (text, part) != NULL && strstr (text, other_part) != NULL;
    }
  return found;
}

static void
check_victim (const Victim *victim, CfValue requests)
{
  static const char *const tasks[] = { "=first", "=item0", "=item1", "=item2", "=release" };
  gboolean entered = count (cf_object_get (victim->report, "path"), "guard", "") > 0;
  gboolean succeeded = cf_string_is (cf_object_get (victim->report, "status"), "succeeded");

  assert_matches (victim->report, "{'status': '/^(succeeded|failed)$/'}");
  for (guint i = 0; i < G_N_ELEMENTS (tasks); i++)
    {
      g_assert_cmpuint (count (requests, victim->id, tasks[i]), <=, 1);
      g_assert_cmpuint (count (requests, victim->id, tasks[i]), >=, succeeded);
    }
  if (!succeeded)
    assert_matches (victim->report, "{'error': {'type': 'InterruptedException'}}");
  if (count (cf_object_get (victim->report, "errors"), "InterruptedException",
             "\"nodeId\":\"release\"")
      == 0)
    g_assert_cmpuint (count (requests, victim->id, "=release"), ==, entered);
}

/* The name of the request follows. */
#define REQUEST                                                                                    \
  "HttpRequest retry.attempts=3 url=«{{ $var.api }}/slow/5?run={{ $ctx.executionId }}&is="

static void
test_kills (void)
{
  static const char nodes[] = "start Start >say\n"
                              "say " SAY_ID " >first\n"
                              "first " REQUEST "first» >guard\n"
                              "guard TryBlock >nap catch>c\n"
                              "nap Delay duration=10ms >each\n"
                              "each Loop items=$range(3) concurrency=2 body>item\n"
                              "item " REQUEST "item{{ $index }}»\n"
                              "c CatchBlock behavior=rethrow finally>f\n"
                              "f FinallyBlock >rest\n"
                              "rest Delay duration=10ms >release\n"
                              "release " REQUEST "release»";
  g_autoptr (WebServer) web = web_server_start ();
  g_autoptr (Folder) folder = folder_new ();
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  g_autofree char *sketch = g_strdup_printf ("$api=%s\n%s", web->url, nodes);
  g_autofree Victim *victims = g_new0 (Victim, KILLS);
  GThreadPool *pool = g_thread_pool_new (kill_and_resume, folder, AT_ONCE, TRUE, NULL);
  guint resumed = 0;

  folder_write_sketch (folder, "a", sketch);
  for (guint i = 0; i < KILLS; i++)
    {
      victims[i] = (Victim){ g_rand_int_range (random, 0, 90000), i % 5 == 0 };
      g_thread_pool_push (pool, &victims[i], NULL);
    }
  g_thread_pool_free (pool, FALSE, TRUE);

  g_auto (CfValue) requests = web_server_take_requests (web);
  for (Victim *victim = victims; victim < victims + KILLS; victim++)
    {
      g_autofree char *id = victim->id;
      g_auto (CfValue) report = victim->report;
      g_autofree char *at = cf_value_dup_text (cf_object_get (report, "failedTaskId"));

      g_test_message ("%s resumed: %d, failed at: %s", id, victim->was_resumed, at);
      check_victim (victim, requests);
      resumed += victim->was_resumed;
    }
  g_assert_cmpuint (resumed, >, 0);
}

/* It holds on, with a task in flight, until the file `go` is there. */
#define HOLD                                                                                       \
  "Command program=sh arguments[1]=-c arguments[2]=«echo > held; i=0; until [ -e go ] || "        \
  "[ $((i += 1)) -gt 600 ]; do sleep 0.05; done»"

static GSubprocess *
hold (Folder *folder, const char *arguments, char **id)
{
  GSubprocess *child = catchflow_start (folder, arguments);
  g_autofree char *held = g_build_filename (folder->path, "held", NULL);

  if (id != NULL)
    *id = read_id (child);
  while (remove (held) != 0)
    g_usleep (5000);
  return child;
}

static char *
interrupt (Folder *folder, const char *arguments)
{
  char *id;
  g_autoptr (GSubprocess) child = hold (folder, arguments, &id);

  kill_child (child);
  folder_write (folder, "go", "");
  return id;
}

static void
test_liveness (void)
{
  g_autoptr (Folder) folder = folder_new ();
  g_autofree char *id = NULL;

  folder_write_sketch (folder, "a", "start Start >say\nsay " SAY_ID " >a\na " HOLD);
  g_autoptr (GSubprocess) first = hold (folder, "run a --record", &id);
  assert_catchflow (folder, "history --json", "{'json': {'runs': [{'status': 'running'}]}}");
  assert_answer (folder, "resume", id, "{'exit': 2, 'err': '/still alive/'}");
  kill_child (first);
  assert_catchflow (folder, "history --json --status interrupted",
                    "{'json': {'runs': [{'status': 'interrupted', 'resumable': true}]}}");
  assert_answer (folder, "history show", id, "{'out': '/ends at “a”/'}");

  g_autofree char *arguments = g_strconcat ("resume --repeat ", id, NULL);
  g_autoptr (GSubprocess) second = hold (folder, arguments, NULL);
  assert_answer (folder, "resume", id, "{'exit': 2, 'err': '/still alive/'}");
  kill_child (second);
  folder_write (folder, "go", "");
  assert_answer (folder, "resume --repeat", id, "{'exit': 0, 'err': ''}");
  assert_answer (folder, "resume", id, "{'exit': 2, 'err': '/has ended/'}");
}

static void
test_lost_transaction (void)
{
  g_autoptr (Folder) folder = folder_new ();

  folder_write_sketch (
      folder, "a",
      "start Start >say\nsay " SAY_ID " >make\n"
      "make DatabaseQuery database=a.db sql=«create table t (n)» >t\n"
      "t TryBlock transaction=true >put catch>c after>end\n"
      "put DatabaseQuery database=a.db sql=«insert into t values (1)» >a\na " HOLD " >more\n"
      "more DatabaseQuery database=a.db sql=«insert into t values (2)»\n"
      "c CatchBlock >why finally>f\nwhy Log message=«{{ $error.type }} {{ $error.message }}»\n"
      "f FinallyBlock >last\nlast DatabaseQuery database=a.db sql=«insert into t values (3)»\n"
      "end DatabaseQuery database=a.db sql=«select group_concat(n) as n from t»");
  g_autofree char *id = interrupt (folder, "run a --record");
  assert_answer (folder, "resume --repeat", id,
                 "{'exit': 0, 'err': '/InterruptedException.*rolled back/', 'out': '/n.:.3.}/'}");
}

/* The run is resumed from another folder, with its workflow gone. */
static void
test_data (void)
{
  g_autoptr (Folder) folder = folder_new ();
  g_autoptr (Folder) elsewhere = folder_new ();

  g_setenv ("CATCHFLOW_SECRET_KEY", "pa ss/wörd", TRUE);
  folder_write_sketch (elsewhere, "a",
                       "start Start >say\nsay " SAY_ID " >echo\n"
                       "echo Command program=printf arguments[1]=%s "
                       "arguments[2]=«{{ $secret.KEY }} {{ encodeURIComponent($secret.KEY) }}» >a\n"
                       "a " HOLD " exception>put\nput Command program=tee arguments[1]=out "
                       "stdin=«{{ $output.echo.stdout }} {{ $var.v }}»");

  g_autofree char *arguments = g_strdup_printf ("run %s/a --record --var v=7", elsewhere->path);

  g_autoptr (GSubprocess) child = catchflow_start (folder, arguments);
  g_autofree char *id = read_id (child);
  g_autofree char *held = NULL;
  while ((held = folder_read (elsewhere, "held")) == NULL)
    g_usleep (5000);
  kill_child (child);
  folder_write (elsewhere, "go", "");
  folder_write (elsewhere, "a", "gone");

  g_unsetenv ("CATCHFLOW_SECRET_KEY");
  assert_answer (folder, "resume", id, "{'exit': 2, 'err': '/CATCHFLOW_SECRET_KEY/'}");
  g_setenv ("CATCHFLOW_SECRET_KEY", "pa ss/wörd", TRUE);
  assert_answer (folder, "resume", id, "{'exit': 0}");

  g_autofree char *out = folder_read (elsewhere, "out");
  g_assert_cmpstr (out, ==, "pa ss/wörd pa%20ss%2Fw%C3%B6rd 7");
}

static void
test_marked (void)
{
  g_autoptr (Folder) folder = folder_new ();

  folder_write_sketch (
      folder, "a", "start Start >say\nsay " SAY_ID " >a\na " HOLD " >b\nb Command program=true");
  g_autofree char *id = interrupt (folder, "run a --record --fail b");
  assert_catchflow (folder, "history --json",
                    "{'json': {'runs': [{'marked': true, 'resumable': false}]}}");
  assert_answer (folder, "resume --repeat", id, "{'exit': 2, 'err': '/mocked or made to fail/'}");
  assert_catchflow (folder, "resume --workflow a",
                    "{'exit': 0, 'err': '/cannot be resumed.*mocked/'}");
}

static void
test_broken_journal (void)
{
  g_autoptr (Folder) folder = folder_new ();

  folder_write_sketch (folder, "a",
                       "start Start >say\nsay " SAY_ID " >big\n"
                       "big Command program=seq arguments[1]=200000 >a\na " HOLD);
  g_setenv ("CATCHFLOW_HISTORY_MEGABYTES", "1", TRUE);
  g_autofree char *id = interrupt (folder, "run a --record");
  assert_catchflow (folder, "history --json",
                    "{'json': {'runs': [{'whole': false, 'resumable': false}]}}");
  assert_answer (folder, "resume", id, "{'exit': 2, 'err': '/could do a task twice/'}");
  assert_catchflow (folder, "resume --workflow a", "{'exit': 0, 'err': '/could do a task twice/'}");
  assert_catchflow (folder, "run a --record", "{'exit': 0, 'err': '/no longer recorded/'}");
  assert_catchflow (folder, "history --json --limit 1",
                    "{'json': {'runs': [{'status': 'succeeded', 'whole': false}]}}");
  g_unsetenv ("CATCHFLOW_HISTORY_MEGABYTES");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/resume/liveness", test_liveness);
  g_test_add_func ("/resume/lost-transaction", test_lost_transaction);
  g_test_add_func ("/resume/data", test_data);
  g_test_add_func ("/resume/marked", test_marked);
  g_test_add_func ("/resume/broken-journal", test_broken_journal);
  g_test_add_func ("/resume/kills", test_kills);
  return g_test_run ();
}
