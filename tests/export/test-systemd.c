/* The systemd export, with systemd itself as the judge. */
#include "shell.h"
#include "support/server.h"

#include <signal.h>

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
  g_auto (CfValue) ended = shell_run (folder, "systemd-analyze verify --man=no ./catchflow-*");
  g_autofree char *complaints = cf_value_dup_text (cf_object_get (ended, "err"));

  assert_matches (ended, "{'exit': 0}");
  g_assert_null (strstr (complaints, "catchflow-"));
}

static void
test_run_and_resume (void)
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
test_text_stays_text (void)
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
  assert_shell (out,
                "SYSTEMD_LOG_LEVEL=debug systemd-analyze verify --man=no "
                "./catchflow-w.timer ./catchflow-w.service >read 2>/dev/null",
                "{'exit': 0}");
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
test_ships_only_what_runs (void)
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
  assert_shell (folder, "diff -r one two", "{'exit': 0}");
  assert_shell (folder, "grep -qr secret.key one && ! grep -qr private one", "{'exit': 0}");
  /* The README's commands are sound shell, ask for the secret and start the timer. */
  assert_shell (
      folder,
      "sed -n '/^```sh$/,/^```$/{/^```/!p}' one/README.md >script && sh -n script && "
      "grep -q '> /etc/catchflow/w/key$' script && grep -q 'enable --now catchflow-w.timer' script",
      "{'exit': 0}");
}

static void
test_stop_leaves_time_for_finally (void)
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

static void
assert_schedule (Folder *folder, const char *schedule, gboolean valid)
{
  g_autoptr (GSubprocess) systemd =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL,
                        "systemd-analyze", "calendar", schedule, NULL);
  g_autofree char *export =
      g_strdup_printf ("export a.catchflow --to systemd --output out --schedule '%s'", schedule);

  g_test_message ("%s", schedule);
  g_assert_cmpint (g_subprocess_wait_check (systemd, NULL, NULL), ==, valid);
  assert_catchflow (folder, export, valid ? "{'exit': 0}" : "{'exit': 2, 'err': '/calendar/'}");
}

static void
test_schedules (void)
{
  static const char *const good[] = {
    "Hourly",
    "semi-annually",
    "daily UTC",
    "monday",
    "Sat,Sun",
    "Mon-Fri 9..17:00",
    "Wed, 17:48",
    "*:0/5",
    "10-15",
    "*-02~03",
    "Fri *-*-1,15 2:30:1.5",
    "02:30 UTC",
  };
  static const char *const bad[] = {
    "",    "soon",      "every day",   "5",       "5 minutes",
    "2am", "0 2 * * *", "daily 02:30", "Mon Fri", "2030-01-01T02:30",
  };

  if (!server_require ("systemd-analyze"))
    return;

  g_autoptr (Folder) folder = folder_new ();
  folder_write_sketch (folder, "a.catchflow", "start Start");
  for (guint i = 0; i < G_N_ELEMENTS (good); i++)
    assert_schedule (folder, good[i], TRUE);
  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    assert_schedule (folder, bad[i], FALSE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/export/systemd/run-and-resume", test_run_and_resume);
  g_test_add_func ("/export/systemd/text-stays-text", test_text_stays_text);
  g_test_add_func ("/export/systemd/ships-only-what-runs", test_ships_only_what_runs);
  g_test_add_func ("/export/systemd/stop-leaves-time-for-finally",
                   test_stop_leaves_time_for_finally);
  g_test_add_func ("/export/systemd/schedules", test_schedules);
  return g_test_run ();
}
