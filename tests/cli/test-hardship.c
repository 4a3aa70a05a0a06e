/* The real command line where the disk, its streams or a server let it down. Each time it says
 * why, runs its Finally and spoils nothing. */
#include "support/program.h"
#include "support/run.h"
#include "support/web-server.h"

#include <unistd.h>

/* A limit on the size of files cuts a write short as a full disk does, and needs no privilege. */
#define FULL(bytes) "exec prlimit --fsize=" #bytes " \"$@\""
#define LARGE "«{{ 'a'.repeat(200000) }}»"
#define SQL(text) "DatabaseQuery database=a.db sql=«" text "»"
#define GET(route) "HttpRequest url=«{{ $var.api }}/" route "»"
#define TIDIED "'err': '/tidied/'"

static WebServer *web;
static Folder *folder;

/* The workflow `a`, whose Try begins with `task`. */
static void
guard (const char *task)
{
  g_autofree char *sketch =
      g_strdup_printf ("$api=%s\nstart Start >t\nt TryBlock >task catch>c\n"
                       "c CatchBlock behavior=rethrow finally>f\nf FinallyBlock >tidy\n"
                       "tidy Log message=tidied\ntask %s",
                       web->url, task);

  folder_write_sketch (folder, "a", sketch);
}

static void
expect (const char *script, const char *arguments, const char *wanted)
{
  g_autoptr (GSubprocess) child = catchflow_start_in_shell (folder, script, arguments);
  g_auto (CfValue) ended = catchflow_finish (child, NULL);

  assert_matches (ended, wanted);
}

static void
assert_holds (const char *name, const char *text)
{
  g_autofree char *found = folder_read (folder, name);

  g_assert_cmpstr (found, ==, text);
}

static void
assert_unspoilt (void)
{
  g_autoptr (GDir) entries = g_dir_open (folder->path, 0, NULL);

  assert_holds ("old", "precious");
  for (const char *name; (name = g_dir_read_name (entries)) != NULL;)
    g_assert_false (g_regex_match_simple ("^\\.catchflow-.{6}$", name, 0, 0));
}

static void
assert_fails (const char *script, const char *task, const char *message)
{
  g_autofree char *wanted = g_strdup_printf (
      "{'exit': 1, " TIDIED ", 'json': {'error': {'nodeId': 'task', 'message': '/%s/'}}}", message);

  guard (task);
  expect (script, "run a --json", wanted);
  assert_unspoilt ();
}

static void
assert_gives (const char *task, const char *result)
{
  g_autofree char *sketch = g_strconcat ("start Start >task\ntask ", task, NULL);
  g_auto (CfValue) report = run_sketch (sketch, (RunOptions){ .folder = folder->path });

  assert_matches (cf_object_get (report, "result"), result);
}

static void
make_table (void)
{
  assert_gives (SQL ("create table t (n); insert into t values (1)"), "{'changed': 1}");
}

static void
assert_table_unspoilt (void)
{
  assert_gives (SQL ("select * from t, pragma_integrity_check"),
                "{'rows': [{'n': 1, 'integrity_check': 'ok'}]}");
}

static void
test_full_disk_in_tasks (void)
{
  make_table ();
  assert_fails (FULL (50000), "WriteFile path=old content=" LARGE, "old”: File too large");
  assert_fails (FULL (50000), "WriteFile path=old mode=append content=" LARGE, "File too large");
  assert_fails (FULL (50000), GET ("gzip/200000") " saveTo=old", "old” .*File too large");
  assert_fails (FULL (10), GET ("gzip/20") " saveTo=old", "old” .*File too large");
  assert_fails (FULL (50000), SQL ("delete from t; insert into t values (zeroblob(200000))"),
                "a.db” .*(too large|may be full)");
  assert_fails (NULL,
                SQL ("pragma max_page_count = 3; delete from t; "
                     "insert into t values (zeroblob(200000))"),
                "a.db” .*disk is full");
  assert_fails (FULL (50000),
                "TryBlock transaction=true >add catch>pass\npass CatchBlock behavior=rethrow\n"
                "add " SQL ("delete from t; insert into t values (zeroblob(200000))"),
                "a.db” could not be used");
  assert_table_unspoilt ();
}

static void
test_full_disk_in_commands (void)
{
  guard ("Log message=one");
  assert_catchflow (folder, "export a --to json --output a.json", "{'exit': 0}");
  g_autofree char *exported = folder_read (folder, "a.json");
  guard ("Log message=two");
  g_autofree char *workflow = folder_read (folder, "a");

  expect (FULL (300), "fmt a", "{'exit': 2, 'err': '/a: cannot be saved: File too large/'}");
  assert_holds ("a", workflow);
  expect (FULL (300), "export a --to json --output a.json",
          "{'exit': 2, 'err': '/a.json”: File too large/'}");
  assert_holds ("a.json", exported);
  assert_catchflow (folder, "export a --to json --output a.json", "{'exit': 0}");
  assert_unspoilt ();
}

static void
test_full_disk_in_history (void)
{
  guard ("Log message=hello");
  assert_catchflow (folder, "run a --record", "{'exit': 0}");
  expect (FULL (1000), "run a --record",
          "{'exit': 0, 'err': '/(?s)not recorded.*Make room.*tidied/'}");

  guard (GET ("gzip/500000"));
  expect (FULL (200000), "run a --record",
          "{'exit': 0, 'err': '/(?s)^(?=.*tidied).*no longer recorded.*room/'}");
  assert_catchflow (folder, "history --json",
                    "{'json': {'runs': [{'whole': false}, {'whole': true}]}}");

  g_auto (CfValue) large = catchflow (folder, "run a --record --json");
  g_autofree char *id =
      cf_value_dup_text (cf_object_get (cf_object_get (large, "json"), "executionId"));
  g_autofree char *export = g_strdup_printf ("history export %s --output old", id);
  expect (FULL (200000), export, "{'exit': 2, 'err': '/old”: File too large/'}");
  assert_unspoilt ();
}

static void
test_read_only_folder (void)
{
  /* Without this capability, modes bind root too. */
  const char *bound =
      geteuid () != 0 ? NULL
                      : "exec setpriv --bounding-set=-dac_override --inh-caps=-dac_override \"$@\"";

  make_table ();
  guard ("Log message=hello");
  g_autofree char *script = g_strdup_printf (
      "chmod 500 .; (%s); status=$?; chmod 700 .; exit $status", bound != NULL ? bound : "\"$@\"");
  expect (script, "run a --record", "{'exit': 0, 'err': '/(?s)not recorded.*denied.*tidied/'}");
  expect (script, "fmt a", "{'exit': 2, 'err': '/Permission denied/'}");
  expect (script, "export a --to systemd --output x", "{'exit': 2, 'err': '/Permission denied/'}");
  assert_fails (script, "WriteFile path=old content=new", "old”: Permission denied");
  assert_fails (script, "FileOperation operation=delete path=old", "Permission denied");
  assert_fails (script, GET ("gzip/3") " saveTo=old", "old” .*Permission denied");
  assert_fails (script, SQL ("delete from t"), "a.db” .*folder is read-only");
  assert_fails (script, "DatabaseQuery database=b.db sql=«select 1»", "b.db” .*Permission denied");
  assert_table_unspoilt ();
}

/* A pipe whose reader has gone, as descriptor 4. */
#define BREAK_PIPE "rm -f pipe; mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; "

static void
test_lost_output (void)
{
  static const char *const cases[][2] = {
    { "exec \"$@\" >&-", "Bad file descriptor" },
    { "exec \"$@\" >/dev/full", "No space left" },
    { BREAK_PIPE "exec \"$@\" >&4", "Broken pipe" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *lost = g_strdup_printf (
          "{'exit': 1, 'err': '/(?s)tidied.*output could not be written: %s/'}", cases[i][1]);

      guard (GET ("gzip/200000"));
      expect (cases[i][0], "run a --json --trace --record", lost);
      guard ("Throw message=sorry");
      expect (cases[i][0], "run a --json", "{'exit': 1, 'err': '/(?s)tidied.*Ended at.*sorry/'}");
    }
}

/* The Command tells what the program's standard streams are while a database and a connection are
 * open. */
static void
test_lost_streams (void)
{
  make_table ();
  guard ("DatabaseQuery database=a.db sql=«select 1» >get\n"
         "get HttpRequest url=«{{ $var.api }}/status/200» >say\n"
         "say Log message=hello >look\n"
         "look Command program=sh arguments[1]=-c "
         "arguments[2]=«cd /proc/$PPID/fd && readlink 0 1 2» >keep\n"
         "keep WriteFile path=streams content=«{{ $prev.stdout }}»");
  expect ("exec \"$@\" <&- >&- 2>&-", "run a --record", "{'exit': 1}");
  assert_holds ("streams", "/dev/null\n/dev/null\n/dev/null\n");
  assert_catchflow (folder, "history --json", "{'json': {'runs': [{'status': 'succeeded'}]}}");
  assert_table_unspoilt ();

  expect (BREAK_PIPE "exec \"$@\" 2>&4", "run a --json --trace",
          "{'exit': 0, 'json': {'tries': [{'executionPath': 'try_success'}]}}");
  expect ("exec \"$@\" <&-", "run a --input -", "{'exit': 2, 'err': '/standard input/'}");
}

/* The head of each file is sound, so the damage shows only in use. */
static void
test_damaged_stores (void)
{
  make_table ();
  guard ("Log message=hello");
  assert_catchflow (folder, "run a --record", "{'exit': 0}");
  expect ("for file in a.db catchflow/history/runs.db; do "
          "yes | head -c 4096 | dd of=$file bs=4096 seek=1 conv=notrunc status=none; done; \"$@\"",
          "run a --record", "{'exit': 0, 'err': '/(?s)^(?=.*tidied).*damaged: move it away/'}");
  assert_catchflow (folder, "history", "{'exit': 2, 'err': '/damaged/'}");
  assert_fails (NULL, SQL ("select * from t"), "a.db” .*malformed");
}

/* They share a new history, a database and a file. */
static void
test_runs_at_once (void)
{
  GSubprocess *children[4];

  make_table ();
  guard ("Loop items=$range(10) body>each\n"
         "each TryBlock transaction=true >read catch>pass\n"
         "pass CatchBlock behavior=rethrow\n"
         "read DatabaseQuery database=a.db sql=«select n from t» >add\n"
         "add DatabaseQuery database=a.db sql=«update t set n = {{ $prev.rows[0].n + 1 }}» >note\n"
         "note WriteFile path=notes mode=append content=x");
  for (guint i = 0; i < G_N_ELEMENTS (children); i++)
    children[i] = catchflow_start (folder, "run a --record");
  for (guint i = 0; i < G_N_ELEMENTS (children); i++)
    {
      g_autoptr (GSubprocess) child = children[i];
      g_auto (CfValue) ended = catchflow_finish (child, NULL);
      assert_matches (ended, "{'exit': 0, 'err': '[info] tidy: tidied\\n'}");
    }

  g_autofree char *notes = g_strnfill (40, 'x');
  assert_holds ("notes", notes);
  assert_gives (SQL ("select n from t"), "{'rows': [{'n': 41}]}");
  assert_catchflow (folder, "history --json --status succeeded",
                    "{'json': {'runs': [{'whole': true}, {'whole': true}, {'whole': true}, "
                    "{'whole': true}]}}");
}

static void
test_bad_servers (void)
{
  static const char *const cases[][2] = {
    { GET ("drip/10") " @timeout=300ms", "within 300ms" },
    { GET ("cut"), "cut short" },
    { GET ("gzip-cut/1000"), "cut short" },
    { GET ("reply/200?content-encoding=gzip&text=plain"), "is damaged" },
    { GET ("reply/200?content-encoding=gzip&content-encoding=gzip&text=a"), "“gzip, gzip”" },
    { GET ("redirect/302"), "more than 20 times" },
    { GET ("bomb/4096"), "larger than 128 MiB|unpacks to more than 200 times" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *saving = g_strconcat (cases[i][0], " saveTo=old", NULL);

      assert_fails (NULL, cases[i][0], cases[i][1]);
      assert_fails (NULL, saving, cases[i][1]);
    }
}

static void
run_test (gconstpointer test)
{
  folder = folder_new ();
  folder_write (folder, "old", "precious");
  ((GTestFunc) test) ();
  folder_free (folder);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/hardship/full-disk/tasks", test_full_disk_in_tasks, run_test);
  g_test_add_data_func ("/hardship/full-disk/commands", test_full_disk_in_commands, run_test);
  g_test_add_data_func ("/hardship/full-disk/history", test_full_disk_in_history, run_test);
  g_test_add_data_func ("/hardship/read-only-folder", test_read_only_folder, run_test);
  g_test_add_data_func ("/hardship/lost-output", test_lost_output, run_test);
  g_test_add_data_func ("/hardship/lost-streams", test_lost_streams, run_test);
  g_test_add_data_func ("/hardship/damaged-stores", test_damaged_stores, run_test);
  g_test_add_data_func ("/hardship/runs-at-once", test_runs_at_once, run_test);
  g_test_add_data_func ("/hardship/bad-servers", test_bad_servers, run_test);

  web = web_server_start ();
  int status = g_test_run ();
  web_server_free (web);
  return status;
}
