#include "task-check.h"

#include "model/file/file.h"
#include "support/program.h"
#include "support/sketch.h"

#include <fcntl.h>
#include <signal.h>

#define SHELL(script) "Command program=sh arguments[]=-c arguments[]=«" script "» "

static void
test_arguments (void)
{
  g_autoptr (Folder) folder = folder_new ();

  assert_gives (folder,
                "Command program=printf arguments=<%s> arguments=« a b » arguments= "
                "arguments[x]=«{{ '$(id); *' }}» arguments[x]=n={{[1]}}",
                "{'stdout': '< a b ><><$(id); *><n=[1]>', 'stderr': ''}");
  assert_fails (folder, "Command program=echo arguments=a{{null}}", "ArgumentNullException",
                "Arguments");
  assert_fails (folder, "Command program=echo arguments={{'a\\0'}}", "ExpressionException", "NUL");
}

static void
test_saved_without_keys (void)
{
  g_autoptr (CfWorkflow) workflow =
      sketch_load ("run Command arguments=b arguments[]= arguments[why]=a");
  g_autofree char *text = cf_workflow_print (workflow);

  g_assert_nonnull (strstr (text, "<param name=\"arguments\">b</param>\n"
                                  "    <param name=\"arguments\"></param>\n"
                                  "    <param name=\"arguments\" key=\"why\">a</param>\n"));
}

static void
test_places (void)
{
  g_autoptr (Folder) folder = folder_new ();

  assert_shell (folder, "mkdir sub; printf '#!/bin/sh\\nls' > list; echo 'touch ran' > plain; "
                        "touch sub/inside; chmod +x list plain");
  assert_gives (folder, "Command program=./list", "{'stdout': 'list\\nplain\\nsub\\n'}");
  assert_gives (folder, "Command program=./list folder=sub", "{'stdout': 'inside\\n'}");
  assert_fails (folder, "Command program=./list folder=no", "CommandException", "no folder");
  assert_fails (folder, "Command program=«ls -l»", "CommandException", "PATH");
  assert_fails (folder, "Command program=./plain", "CommandException", "not a program");
  assert_fails (folder, "Command program=sub/inside", "CommandException", "executable");
}

static void
test_inherits_nothing (void)
{
  g_autoptr (Folder) folder = folder_new ();
  int inheritable = fcntl (STDERR_FILENO, F_DUPFD, 50);

  assert_gives (folder,
                SHELL ("echo $CATCHFLOW_SECRET_A$CREDENTIALS_DIRECTORY$CATCHFLOW_PAYLOAD_KEY"
                       "$PLAIN $ADDED") "env[ADDED]={{1+1}}",
                "{'stdout': 'plain 2\\n'}");
  assert_gives (folder, "Command program=ls arguments=/proc/self/fd",
                "{'stdout': '0\\n1\\n2\\n3\\n'}");
  assert_gives (folder, "Command program=cat arguments=/proc/self/status",
                "{'stdout': '/SigBlk:.0+\\nSigIgn:.0+\\n/'}");
  /* It leads its own group and session, out of a terminal's reach. */
  assert_gives (folder, "Command program=cat arguments=/proc/self/stat",
                "{'stdout': '/^([0-9]+) .cat. . [0-9]+ \\\\1 \\\\1 0 /'}");
  close (inheritable);
}

static void
test_streams (void)
{
  g_autoptr (Folder) folder = folder_new ();

  assert_gives (folder,
                SHELL ("tee /dev/stderr") "stdin={{'é'.repeat(2e6)}} >end\n"
                                          "end StopWorkflow result=«{{ [$prev.stdout.length, "
                                          "$prev.stderr.length] }}»",
                "[2000000, 2000000]");
  assert_gives (folder, "Command program=true stdin={{'a'.repeat(2e6)}}", "{'stdout': ''}");
  assert_gives (folder, "Command program=cat", "{'stdout': ''}");
  assert_gives (folder, "Command program=cat stdin={{[1]}}", "{'stdout': '[1]'}");
  assert_gives (folder,
                "Command program=wc arguments=-c "
                "stdin=«{{ ['a'.repeat(1e6)].flatMap(text => $range(300).map(n => text)) }}»",
                "{'stdout': '300000901\\n'}");
  assert_gives (folder, SHELL ("printf 'a\\0b'; printf 'c\\351d' >&2"),
                "{'stdout': 'a\\u0000b', 'stderr': 'c\uFFFDd'}");
  assert_fails (folder, SHELL ("printf '\\351'"), "CommandException", "succeeded.*not UTF-8");
  assert_fails (folder, "Command program=yes", "CommandException", "limit of 64 MB");
}

static void
test_failure (void)
{
  g_autoptr (Folder) folder = folder_new ();
  g_auto (CfValue) failed = run_task (
      folder, SHELL ("echo ran >> log; echo why >&2; exit 3") "retry.attempts=3 retry.delay=1ms");
  g_auto (CfValue) killed = run_task (folder, SHELL ("kill -9 $$"));

  assert_matches (failed, "{'error': {'type': 'CommandException', 'errorCode': 'COMMAND_FAILED',"
                          "'exitCode': 3, 'stderr': 'why\\n', 'message': '/code 3: why$/'}}");
  assert_holds (folder, "log", "ran\n");
  assert_matches (killed, "{'error': {'exitCode': 137, 'message': '/signal 9/'}}");
}

static void
test_retried_until_it_starts (void)
{
  g_autoptr (Folder) folder = folder_new ();
  g_auto (CfValue) report = run_sketch (
      "start Start >both\n"
      "both Parallel a>run b>wait\n"
      "run Command program=true folder=late retry.attempts=100 retry.delay=20ms retry.factor=1.1\n"
      "wait Delay >make duration=50ms\n"
      "make FileOperation operation=makeFolder path=late",
      (RunOptions){ .folder = folder->path });

  assert_matches (report, "{'status': 'succeeded'}");
}

/* The child lives until the folder is gone. */
static void
test_background_child (void)
{
  g_autoptr (Folder) folder = folder_new ();

  assert_gives (folder, SHELL ("touch here; while test -e here; do sleep 0.1; done & echo done"),
                "{'stdout': 'done\\n'}");
}

/* One grandchild ignores SIGTERM, and one is in a group of its own. Each holds the lock. */
static void
test_cancel (void)
{
  g_autoptr (Folder) folder = folder_new ();
  g_autofree char *ready = g_build_filename (folder->path, "ready", NULL);

  folder_write (
      folder, "script",
      "exec 9> lock; flock 9\n"
      "trap 'echo asked > log; exit' TERM\n"
      "timeout 600 sh -c 'touch apart; sleep 600' &\n"
      "(trap '' TERM; until test -e apart; do sleep 0.01; done; touch ready; sleep 600) &\n"
      "wait\n");
  folder_write_sketch (folder, "a.catchflow",
                       "start Start >try\ntry TryBlock >run catch>catch\n"
                       "run Command program=sh arguments=script\n"
                       "catch CatchBlock finally>finally\nfinally FinallyBlock >look\n"
                       "look Command program=flock arguments=-n arguments=lock arguments=touch "
                       "arguments=free");

  g_autoptr (GSubprocess) child = catchflow_start (folder, "run a.catchflow --json");
  while (!g_file_test (ready, G_FILE_TEST_EXISTS))
    g_usleep (G_TIME_SPAN_MILLISECOND);
  g_subprocess_send_signal (child, SIGINT);

  g_auto (CfValue) end = catchflow_finish (child, NULL);
  assert_matches (end, "{'exit': 130, 'json': {'errors': [{'message': '/outcome.*unknown/'}]}}");
  assert_holds (folder, "log", "asked\n");
  assert_holds (folder, "free", "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_setenv ("CATCHFLOW_SECRET_A", "secret", TRUE);
  g_setenv ("CREDENTIALS_DIRECTORY", "credentials", TRUE);
  g_setenv ("CATCHFLOW_PAYLOAD_KEY", "key", TRUE);
  g_setenv ("PLAIN", "plain", TRUE);
  g_test_add_func ("/command/arguments", test_arguments);
  g_test_add_func ("/command/saved-without-keys", test_saved_without_keys);
  g_test_add_func ("/command/places", test_places);
  g_test_add_func ("/command/inherits-nothing", test_inherits_nothing);
  g_test_add_func ("/command/streams", test_streams);
  g_test_add_func ("/command/failure", test_failure);
  g_test_add_func ("/command/retried-until-it-starts", test_retried_until_it_starts);
  g_test_add_func ("/command/background-child", test_background_child);
  g_test_add_func ("/command/cancel", test_cancel);
  return g_test_run ();
}
