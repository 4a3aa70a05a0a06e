/* The store, run files and recovery. Each test begins with an empty data folder. */
#include "debug/history/history.h"
#include "debug/history/journal-value.h"
#include "debug/history/keeper.h"
#include "debug/history/recovery.h"
#include "debug/history/run-file.h"
#include "debug/history/store.h"
#include "debug/testing/testing.h"
#include "engine/report.h"
#include "nodes/registry.h"
#include "support/program.h"
#include "support/run.h"
#include "support/sketch.h"
#include "value/json.h"

#include <glib/gstdio.h>

#define SECRET "tr0ub4 dör&\"/"
#define ECHO "Command program=printf arguments[1]=%s arguments[2]="

/* The command line and this process share it. */
static Folder *folder;

static void
record (const char *sketch, const char *options, const char *wanted)
{
  g_autofree char *arguments = g_strconcat ("run a --record ", options, NULL);

  folder_write_sketch (folder, "a", sketch);
  assert_catchflow (folder, arguments, wanted);
}

static CfSession *
open_recording (CfRecording *recording)
{
  g_autoptr (GError) error = NULL;

  g_assert_nonnull (recording);
  CfSession *session =
      cf_session_open (recording, (CfSessionOptions){ .trace = TRUE, .rewinds = TRUE }, &error);
  g_assert_no_error (error);
  return session;
}

static CfSession *
open_newest (void)
{
  g_autoptr (GPtrArray) runs = cf_history_list ((CfHistoryFilter){ 0 }, NULL);
  const CfPastRun *newest = runs->pdata[0];

  return open_recording (cf_history_load (newest->execution_id, cf_nodes_get_registry (), NULL));
}

static void
assert_report (CfSession *session, const char *wanted)
{
  g_auto (CfValue) report = report_briefly (cf_session_get_run (session));
  assert_matches (report, wanted);
}

static void
execute (const char *sql)
{
  g_autoptr (CfStore) store = cf_store_open (NULL);
  g_autoptr (GError) error = NULL;

  cf_store_execute (store, sql, &error);
  g_assert_no_error (error);
}

static gboolean
file_holds (const char *name, const char *text)
{
  g_autofree char *path = g_build_filename (folder->path, name, NULL);
  g_autofree char *bytes = NULL;
  gsize length;

  g_assert_true (g_file_get_contents (path, &bytes, &length, NULL));
  return memmem (bytes, length, text, strlen (text)) != NULL;
}

static void
test_listing (void)
{
  record ("start Start", "", "{'exit': 0}");
  record ("start Start >a\na Throw message=no", "", "{'exit': 1}");
  record ("@name=other\nstart Start >a\na ImportText path=none exception>b\nb Log message=x", "",
          "{'exit': 0}");
  assert_catchflow (folder, "history --json",
                    "{'json': {'runs': [{'workflowName': 'other', 'started': '/^2.*Z$/'}, "
                    "{'status': 'failed', 'exceptionMessage': 'no'}, {'status': 'succeeded'}]}}");
  assert_catchflow (folder, "history --json --workflow other --status succeeded",
                    "{'json': {'runs': [{'steps': 3}]}}");
  assert_catchflow (folder, "history --json --failed-task a --workflow a",
                    "{'json': {'runs': [{'status': 'failed'}]}}");
  assert_catchflow (folder, "history --handled", "{'out': '/^exec.*wf_case, 1 handled$/'}");
  assert_catchflow (folder, "history --status lost", "{'exit': 2, 'err': '/interrupted/'}");
  assert_catchflow (folder, "history show x", "{'exit': 2, 'err': '/no run “x”/'}");
}

static void
test_no_timeout (void)
{
  record ("@timeout=1ms\nstart Start >a\na Delay duration=50ms", "--timeout 0", "{'exit': 0}");

  g_autoptr (CfSession) session = open_newest ();
  g_autoptr (CfTest) test = cf_test_new_from_session (session, "t", NULL, NULL);
  assert_report (session, "{'status': 'succeeded'}");
  g_assert_cmpstr (get_test_item (test, CF_TEST_STATUS)->text, ==, "succeeded");
}

static void
test_privacy (void)
{
  g_autoptr (CfStore) store = cf_store_open (NULL);

  for (const char *const *name = CF_NAMES ("", "runs.db", "runs.db-wal", "runs.db-shm");
       *name != NULL; name++)
    {
      g_autofree char *path = g_build_filename (folder->path, "catchflow", "history", *name, NULL);
      GStatBuf status;

      g_assert_cmpint (g_stat (path, &status), ==, 0);
      g_assert_cmpint (status.st_mode & 077, ==, 0);
    }
}

#define CLEANS_UP                                                                                  \
  "start Start >t\nt TryBlock >a catch>c\na Command program=false\n"                               \
  "c CatchBlock behavior=rethrow finally>f\nf FinallyBlock >b\nb Command program=true >l\n"        \
  "l Log message=clean"

static void
test_unusable_store (void)
{
  CfStore *holder = cf_store_open (NULL);

  g_assert_true (cf_store_execute (holder, "BEGIN IMMEDIATE", NULL));
  record (CLEANS_UP, "", "{'exit': 1, 'err': '/(?s)keeps it locked.*clean/'}");
  cf_store_free (holder);
  execute ("PRAGMA user_version = 2");
  record (CLEANS_UP, "", "{'exit': 1, 'err': '/(?s)format version 2.*clean/'}");
  folder_write (folder, "catchflow/history/runs.db", "This is not a database.");
  record (CLEANS_UP, "", "{'exit': 1, 'err': '/(?s)damaged.*clean/'}");
  assert_catchflow (folder, "history", "{'exit': 2, 'err': '/damaged/'}");
}

static void
test_limit (void)
{
  record ("@name=dead\nstart Start", "", "{'exit': 0}");
  execute ("UPDATE runs SET status = 'running', ended = NULL");
  g_setenv ("CATCHFLOW_HISTORY_MEGABYTES", "1", TRUE);
  record ("@name=old\nstart Start >a\na Command program=seq arguments[1]=60000", "", "{'exit': 0}");
  for (int i = 0; i < 2; i++)
    record ("start Start >a\na Command program=seq arguments[1]=60000", "", "{'err': ''}");
  g_unsetenv ("CATCHFLOW_HISTORY_MEGABYTES");
  assert_catchflow (folder, "history --json",
                    "{'json': {'runs': [{'workflowName': 'wf_case'}, {'workflowName': 'wf_case'}, "
                    "{'workflowName': 'dead', 'status': 'interrupted'}]}}");
}

static char *
print_sealed (CfValue value, CfSealer *sealer)
{
  GString *text = g_string_new (NULL);

  g_assert_true (cf_journal_write_value (value, sealer, text));
  return g_string_free (text, FALSE);
}

static CfValue
read_sealed (const char *text, const CfSecrets *secrets)
{
  g_auto (CfValue) json = parse_json (text);
  CfValue value;

  g_assert_true (cf_journal_read_value (json, secrets, &value));
  return value;
}

static void
test_values (void)
{
  static const char text[] =
      "[{\"$undefined\":true},null,{\"$number\":\"9007199254740993\"},{\"$number\":\"-0\"},"
      "{\"$number\":\"NaN\"},0.1,1e+21,9223372036854776000,\"a\\u0000b\","
      "{\"$members\":[\"$oid\",\"x\"]},{\"$a\":1,\"\":{}}]";
  g_auto (CfValue) value = read_sealed (text, NULL);
  g_autofree char *again = print_sealed (value, NULL);

  g_assert_cmpstr (again, ==, text);
  g_assert_cmpint (value.items[0].type, ==, CF_VALUE_UNDEFINED);
  g_assert_cmpint (value.items[2].type, ==, CF_VALUE_EXACT);
  assert_matches (value.items[9], "{'$oid': 'x'}");
}

static void
test_spellings (void)
{
  g_autoptr (CfSecrets) secrets = cf_secrets_new ();
  g_autoptr (CfSealer) sealer = cf_sealer_new ();
  g_auto (CfValue) value =
      parse_json ("[{\"tr0ub4 dör&\\\"/\": 1748213}, \"tr0ub4+d%C3%B6r%26%22%2F\", "
                  "\"tr0ub4 d\\\\u00f6r&\\\\\\\"/\", \"<b>tr0ub4 dör&amp;&quot;/</b>\"]");

  g_setenv ("CATCHFLOW_SECRET_PIN", "74821", TRUE);
  g_assert_true (cf_secrets_fetch (secrets, NULL, CF_NAMES ("KEY", "PIN"), FALSE, NULL));
  cf_sealer_learn (sealer, secrets);
  for (int i = 0; i < 9; i++)
    {
      g_autofree char *login = g_strdup_printf ("%.*s" SECRET "%.*s", i / 3, "u:", i % 3, "!!");
      g_autofree char *encoded = g_base64_encode ((guchar *) login, strlen (login));
      g_autofree char *escaped = g_uri_escape_string (encoded, NULL, FALSE);

      cf_list_append (&value, cf_string_printf ("Basic %s %s", encoded, escaped));
    }

  g_autofree char *text = print_sealed (value, sealer);
  g_auto (CfValue) restored = read_sealed (text, secrets);
  g_assert_false (g_regex_match_simple ("tr0ub4|74821|dHIwdW|RyMHVi|0cjB1Y", text, 0, 0));
  g_assert_true (cf_value_equal (value, restored));
  g_assert_false (cf_sealer_has_lost (sealer));

  g_autofree char *odd = print_sealed (CF_LITERAL ("%74r0ub4 dör&\"/!"), sealer);
  g_assert_cmpstr (odd, ==, "{\"$text\":[\"\",null,\"!\"]}");
  g_assert_true (cf_sealer_has_lost (sealer));
}

/* Only the sub-workflow reads the secret, and nothing tells beforehand which one that is. */
static void
test_late_secret (void)
{
  folder_write (folder, "key", SECRET);
  folder_write (folder, "in", "[\"tr0ub4 dör&\\\"/\"]");
  folder_write_sketch (folder, "b", "start Start >a\na " ECHO "«{{ $secret.KEY }}»");
  record ("$v=1\nstart Start >a\na ImportText path=key >b\nb SubWorkflow path=«{{ 'b' }}» >end\n"
          "end StopWorkflow result=«{{ [$json[0], $var.v].map(s => s === $prev.stdout) }}»",
          "--input in --var 'v=" SECRET "'", "{'exit': 0}");
  g_assert_false (file_holds ("catchflow/history/runs.db", "tr0ub4"));

  g_autoptr (CfSession) session = open_newest ();
  assert_report (session, "{'result': [true, true]}");
}

/* What is erased stays in the files for as long as somebody reads an earlier state. */
static void
test_lingering_reader (void)
{
  g_autoptr (CfStore) reader = cf_store_open (NULL);
  g_autoptr (GError) error = NULL;

  g_assert_true (cf_store_execute (reader, "BEGIN; SELECT * FROM runs", NULL));
  folder_write_sketch (folder, "b", "start Start >a\na " ECHO "«{{ $secret.KEY }}»");
  record ("start Start >a\na SubWorkflow path=«{{ 'b' }}»", "", "{'exit': 0, 'err': '/erased/'}");

  g_autoptr (GPtrArray) runs = cf_history_list ((CfHistoryFilter){ 0 }, NULL);
  g_assert_false (cf_history_delete (((CfPastRun *) runs->pdata[0])->execution_id, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_BUSY);
  assert_catchflow (folder, "history --json", "{'json': {'runs': []}}");
}

/* To the file x. Returns its id. */
static char *
export_newest (void)
{
  g_autoptr (CfSession) stored = open_newest ();
  char *id = cf_value_dup_text (cf_run_get_id (cf_session_get_run (stored)));
  g_autofree char *arguments = g_strconcat ("history export --output x ", id, NULL);

  assert_catchflow (folder, arguments, "{'exit': 0}");
  return id;
}

#define CONFIDES                                                                                   \
  "$login=«{{ $json.password }}»\nstart Start >a\na " ECHO                                         \
  "«fetched-token {{ $secret.KEY }}» >b\n"                                                       \
  "b VariableAssignment secret=true set[token]=«{{ $prev.stdout.slice(0, 13) }}» "               \
  "set[again]=«{{ $var.login }}» >s\ns SubWorkflow path=b >z\nz Throw message=«no {{ $prev }}»"
#define CONFIDED "tr0ub4|fetched-token|given-word|written-|url-word"

static void
test_export (void)
{
  g_autofree char *path = g_build_filename (folder->path, "x", NULL);
  g_autoptr (GError) error = NULL;

  folder_write (folder, "in", "{\"password\": \"given-word\"}");
  folder_write_sketch (
      folder, "b",
      "start Start >a\na " ECHO "«written-bearer!» exception>b\n"
      "b HttpRequest url=http://127.0.0.1/ headers[Authorization]=«Bearer written-bearer» >c\n"
      "c HttpRequest url=http://me:url-word@127.0.0.1/ bearerToken=written-token");
  record (CONFIDES, "--input in", "{'exit': 1}");
  g_assert_true (file_holds ("catchflow/history/runs.db", "fetched-token"));

  g_autofree char *id = export_newest ();
  g_autofree char *show = g_strconcat ("history show --json --trace ", id, NULL);
  assert_catchflow (folder, show,
                    "{'json': {'status': 'failed'}, 'out': '/(?s)^(?!.*(" CONFIDED "))/'}");
  assert_catchflow (folder, "history --json", "{'out': '/(?s)^(?!.*(" CONFIDED "))/'}");

  g_autofree char *text = folder_read (folder, "x");
  g_assert_false (g_regex_match_simple (CONFIDED, text, 0, 0));
  folder_write (folder, "b", "gone");

  g_autoptr (CfSession) session =
      open_recording (cf_run_file_load (path, cf_nodes_get_registry (), NULL));
  assert_report (session, "{'status': 'failed', 'path': 'start a b s z'}");
  g_assert_null (cf_recovery_new (session, NULL));
  g_assert_false (cf_session_revive (session, 1, TRUE, &error));
  g_assert_nonnull (strstr (error->message, "only for looking at"));
}

/* The run never read the test's data, so nothing knows which of that is secret. */
static void
test_export_without_tests (void)
{
  folder_write (folder, "a",
                "<workflow version='1' id='w'><node id='start' type='Start'/><!-- private -->"
                "<test name='t'><input>{\"password\": \"private\"}</input></test></workflow>");
  assert_catchflow (folder, "run a --record", "{'exit': 0}");
  g_free (export_newest ());
  g_assert_false (file_holds ("x", "private"));
}

static char *
read_fixture (const char *name)
{
  char *text = NULL;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "tests/debug/fixtures", name, NULL), &text, NULL, NULL));
  return text;
}

#define FIXTURE_REPORT                                                                             \
  "{'status': 'failed', 'path': 'start key t sub nap c f done', 'error': {'type': "                \
  "'InterruptedException'}, 'variables': {'n': 9007199254740993, 'same': true}}"

static void
test_version_1 (void)
{
  g_autofree char *dump = read_fixture ("store-1.sql");
  g_autofree char *file = read_fixture ("run-1" CF_RUN_FILE_SUFFIX);
  g_autofree char *path = g_build_filename (folder->path, "x", NULL);

  execute ("DROP TABLE batches; DROP TABLE runs");
  execute (dump);
  folder_write (folder, "x", file);

  g_autoptr (CfSession) stored = open_newest ();
  g_autoptr (CfSession) exported =
      open_recording (cf_run_file_load (path, cf_nodes_get_registry (), NULL));
  assert_report (stored, FIXTURE_REPORT);
  assert_report (exported, FIXTURE_REPORT);
}

static void
test_damaged_file (void)
{
  g_autofree char *text = read_fixture ("run-1" CF_RUN_FILE_SUFFIX);
  g_autofree char *path = g_build_filename (folder->path, "x", NULL);
  gsize length = strlen (text);

  for (gsize i = 0; i < 2 * length; i += 13)
    {
      g_autofree char *spoilt = g_strndup (text, MIN (i, length));
      g_autoptr (GError) error = NULL;

      if (i >= length)
        spoilt[i - length] ^= 1;
      g_assert_true (g_file_set_contents_full (path, spoilt, -1, 0, 0600, NULL));
      g_assert_null (cf_run_file_load (path, cf_nodes_get_registry (), &error));
      g_assert_nonnull (error);
    }
  folder_write (folder, "x", "{\"format\": \"catchflow-run\", \"version\": 2}\n");
  assert_catchflow (folder, "history show x", "{'exit': 2, 'err': '/format version 2/'}");
}

#define FRAGILE(try)                                                                               \
  "start Start >make\nmake DatabaseQuery database=a.db sql=«create table t (n)» >t\n"            \
  "t TryBlock " try " >put catch>c\n"                                                              \
  "put DatabaseQuery database=a.db sql=«insert into t values (1)» >a\na ImportText path=late\n"  \
  "c CatchBlock behavior=rethrow finally>f\nf FinallyBlock >b\nb Command program=true"

static void
assert_recovery (const char *sketch, const char *node, const char *const *tasks)
{
  record (sketch, "", "{'exit': 1}");
  folder_write (folder, "late", "");

  g_autoptr (CfSession) session = open_newest ();
  g_autoptr (CfRecovery) recovery = cf_recovery_new (session, NULL);
  g_autoptr (CfKeeper) keeper = cf_keeper_new (session, NULL);
  g_assert_cmpstr (recovery->node_id, ==, node);
  g_assert_cmpstrv (recovery->finallys, CF_NAMES ("f"));
  g_assert_cmpstrv (recovery->tasks, tasks);
  g_assert_cmpint (recovery->tries_again, ==, recovery->reason == NULL);
  g_assert_true (cf_session_revive (session, recovery->moment, TRUE, NULL));
  if (recovery->tries_again)
    g_assert_true (cf_session_deliver (session, (CfEvent){ CF_EVENT_TRY_AGAIN }, NULL));
  cf_session_drive (session, NULL);

  g_autoptr (CfSession) second = open_newest ();
  assert_report (second, "{'status': 'succeeded', 'path': 'start make t put a f b'}");
  assert_catchflow (folder, "history --json",
                    "{'json': {'runs': [{'status': 'succeeded'}, {'status': 'failed'}]}}");
}

static void
test_continuing (void)
{
  assert_recovery (FRAGILE (""), "a", CF_NAMES ("b"));
}

static void
test_continuing_a_transaction (void)
{
  assert_recovery (FRAGILE ("transaction=true"), "t", CF_NAMES ("put", "a", "b"));
}

static void
run_afresh (gconstpointer test)
{
  remove_tree (folder->path);
  g_assert_cmpint (g_mkdir (folder->path, 0700), ==, 0);
  ((GTestFunc) test) ();
}

int
main (int argc, char **argv)
{
  g_autoptr (Folder) data = folder_new ();

  folder = data;
  g_setenv ("XDG_DATA_HOME", folder->path, TRUE);
  g_test_init (&argc, &argv, NULL);
  g_setenv ("CATCHFLOW_SECRET_KEY", SECRET, TRUE);
  g_test_add_data_func ("/history/listing", test_listing, run_afresh);
  g_test_add_data_func ("/history/no-timeout", test_no_timeout, run_afresh);
  g_test_add_data_func ("/history/privacy", test_privacy, run_afresh);
  g_test_add_data_func ("/history/unusable-store", test_unusable_store, run_afresh);
  g_test_add_data_func ("/history/limit", test_limit, run_afresh);
  g_test_add_data_func ("/history/values", test_values, run_afresh);
  g_test_add_data_func ("/history/spellings", test_spellings, run_afresh);
  g_test_add_data_func ("/history/late-secret", test_late_secret, run_afresh);
  g_test_add_data_func ("/history/lingering-reader", test_lingering_reader, run_afresh);
  g_test_add_data_func ("/history/export", test_export, run_afresh);
  g_test_add_data_func ("/history/export-without-tests", test_export_without_tests, run_afresh);
  g_test_add_data_func ("/history/version-1", test_version_1, run_afresh);
  g_test_add_data_func ("/history/damaged-file", test_damaged_file, run_afresh);
  g_test_add_data_func ("/history/continuing", test_continuing, run_afresh);
  g_test_add_data_func ("/history/continuing-a-transaction", test_continuing_a_transaction,
                        run_afresh);
  return g_test_run ();
}
