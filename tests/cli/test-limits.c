/* The limits of docs/limits.md, and stopping, with the memory and processor time of a run capped.
 */
#include "support/mongo-server.h"
#include "support/postgres-server.h"
#include "support/program.h"
#include "support/run.h"
#include "support/web-server.h"

#include <fcntl.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* AddressSanitizer reserves terabytes of addresses, so there it must be the one to count. */
#ifdef __SANITIZE_ADDRESS__
#define MEMORY_CAP "export ASAN_OPTIONS=$ASAN_OPTIONS:hard_rss_limit_mb=1000:quarantine_size_mb=16"
#else
#define MEMORY_CAP "ulimit -d 1000000"
#endif
#define CAPS MEMORY_CAP "; ulimit -t 30; exec \"$@\""

/* A run whose work begins at the node `w`. */
#define GUARDED                                                                                    \
  "start Start >t\nt TryBlock >w catch>c after>end\nend StopWorkflow result=0\n"                   \
  "c CatchBlock >caught finally>f\n"                                                               \
  "caught Log message=«caught {{ $error.type }}: {{ $error.message }}»\n"                        \
  "f FinallyBlock >clean\nclean Log message=«cleaned up»\n"

#define SET(expression) "w VariableAssignment set[x]=«{{ " expression " }}»"
#define HEAVY "$range(24).reduce(x => [x, x], [])" /* more than half of what a value may weigh */
#define TOO_HEAVY "ExpressionException: .*limit of 2 GiB"
#define TOO_DEEP "ExpressionException: .*nested more than 2000 deep"

#define SQL(text) "w DatabaseQuery database={{$var.db}} password={{$var.password}} sql=«" text "»"
#define COUNTING "with recursive n (i) as (select 1 union all select i from n) "
#define TOO_MUCH_SQL "DatabaseException: .*larger than 256 MB"
#define MONGO " MongoDB uri={{$var.uri}} password={{$var.password}} collection=a operation="
#define GET(route) "w HttpRequest url=«{{ $var.api }}/" route "»"
#define MAIL "w EmailSmtp server={{$var.smtp}} from=a@example.org "
#define TOO_MANY_ADDRESSES "MailException: .*more than 1000 recipients"
#define LONG_JSON "«{{ ['a'.repeat(1e6)].map(text => $range(300).map(n => text)) }}»"
#define TOO_DEEP_FOLDER "IOException: .*nested more than 200 deep"

#define MAX_ENTRIES 1000000
#define LINKS_TO_A_FILE 50000

typedef struct
{
  const char *name;
  const char *work;
  const char *error;
} Excess;

static const Excess excesses[] = {
  { "range", SET ("$range(20000001)"), "ExpressionException: .*limit of 20000000 items" },
  { "text", SET ("'ab'.repeat(2e8)"), "ExpressionException: .*limit of 256 MiB" },
  { "holes", "w VariableAssignment set[x]=«{{ $var.x }}{{ $var.x }}.» >w", "limit of 256 MiB" },
  { "pattern", SET ("/(a+)+$/.test('a'.repeat(50) + '!')"), "needs too much work" },
  { "json", SET ("JSON.parse('['.repeat(1e6))"), "nested more than 1000 deep" },
  { "doubling", SET ("[$var.x, $var.x]") " >w", TOO_HEAVY },
  { "nesting", SET ("[$var.x]") " >w", TOO_DEEP },
  { "all-variables", SET ("$var") " >w", TOO_DEEP },
  { "append-itself", "w VariableAssignment append[x]=«{{ $var.x }}» >w", TOO_HEAVY },
  { "append", SET ("$range(2e7)") " append[x]=1", "longer than the limit of 20000000 items" },
  { "collect", "w Loop items=$range(9) collect=«" HEAVY "» body>b\nb IfCondition condition=true",
    TOO_HEAVY },
  { "branches", "w Parallel a>a b>b done>w\na IfCondition condition=1\nb IfCondition condition=1",
    TOO_HEAVY },
  { "log", SET ("'a'.repeat(1e6)") " >l\nl Log message=«{{ $range(300).map(n => $var.x) }}»",
    "limit of 256 MiB" },
  { "table",
    "w WriteFile path=t.csv format=text content=«{{ 'h'.repeat(1e6) + '\\n1'.repeat(1e4) }}» >r\n"
    "r ImportText path=t.csv",
    TOO_HEAVY },
  { "imported-file", "w ImportText path=huge", "IOException: .*limit of 512 MB" },
  { "calls", "w SubWorkflow path=itself", "nested more than 32 deep" },
  { "called-file", "w SubWorkflow path=huge", "FormatException: .*larger than 32 MB" },
  { "list-as-text", "w DatabaseInsert database=:memory: data={} table=" LONG_JSON,
    "ExpressionException: .*limit of 256 MiB" },
  { "output", "w Command program=yes", "CommandException: .*limit of 64 MB" },
  { "error-output", "w Command program=sh arguments=-c arguments=«yes >&2»",
    "CommandException: .*limit of 64 MB" },
};

static const Excess on_sqlite[] = {
  { "rows", SQL (COUNTING "select {{ 'x'.repeat(1e4) }} from n"), TOO_MUCH_SQL },
  { "cell", SQL ("select zeroblob (9e8)"), TOO_MUCH_SQL },
  { NULL },
};

static const Excess on_postgres[] = {
  { "rows", SQL (COUNTING "select repeat ('x', 100000) from n"), TOO_MUCH_SQL },
  { NULL },
};

static const Excess on_mongodb[] = {
  { "document", "w" MONGO "insert document=«{ a: {{ 'x'.repeat(2 ** 24) }} }»",
    "DatabaseException: .*larger than MongoDB’s 16 M" },
  { "nesting", "w" MONGO "insert document=«{{ $range(102).reduce(a => ({ a }), 1) }}»",
    "DatabaseException: .*nested more than 100" },
  { "find",
    "w Loop items=$range(5) body>i done>r\n"
    "i" MONGO "update upsert=true filter=«{ _id: {{ $item }} }» "
    "document=«{ a: {{ 'x'.repeat(14e6) }} }»\n"
    "r" MONGO "find",
    "DatabaseException: .*more than 64 MB" },
  { NULL },
};

static const Excess on_the_web[] = {
  { "response", GET ("bomb/4096"), "HttpRequestException: .*larger than 128 MiB" },
  { "unpacking", GET ("bomb/4096") " saveTo=a", "HttpRequestException: .*more than 200 times" },
  { "headers", GET ("headers/1001"), "HttpRequestException: .*more than 1000 headers" },
  { "list-in-a-row", GET ("echo") " query[a]=" LONG_JSON,
    "ExpressionException: .*limit of 256 MiB" },
  { "redirects", GET ("redirect/302"), "HttpRequestException: .*more than 20 times" },
  { "slack", "w SlackNode webhook={{$var.api}}/services/T0/B0/good message={{'a'.repeat(40001)}}",
    "SlackException: .*40000 characters" },
  { "to", MAIL "to=«{{ $range(1001).map(n => n + '@example.org') }}»", TOO_MANY_ADDRESSES },
  { "cc", MAIL "cc=«{{ 'a@b,'.repeat(1001) }}»", TOO_MANY_ADDRESSES },
  { "bcc", MAIL "bcc=«{{ 'a@b,'.repeat(1e7) }}»", TOO_MANY_ADDRESSES },
  { NULL },
};

static const Excess on_deep_folders[] = {
  { "list", "w FileOperation operation=list path=d recursive=true", TOO_DEEP_FOLDER },
  { "copy", "w FileOperation operation=copy path=d to=e recursive=true", TOO_DEEP_FOLDER },
  { "delete", "w FileOperation operation=delete path=d recursive=true", TOO_DEEP_FOLDER },
  { NULL },
};

static void
assert_capped (Folder *folder, const char *arguments, const char *wanted)
{
  g_autoptr (GSubprocess) child = catchflow_start_in_shell (folder, CAPS, arguments);
  g_auto (CfValue) ended = catchflow_finish (child, NULL);

  assert_matches (ended, wanted);
}

static void
write_huge (Folder *folder)
{
  g_autofree char *path = g_build_filename (folder->path, "huge", NULL);

  folder_write (folder, "huge", "");
  g_assert_no_errno (truncate (path, (off_t) 1 << 33));
}

/* `variables` is a line of a sketch. */
static void
assert_caught (Folder *folder, const char *variables, const Excess *excess)
{
  g_autofree char *sketch = g_strconcat (variables, "\n" GUARDED, excess->work, NULL);
  g_autofree char *wanted =
      g_strdup_printf ("{'exit': 0, 'err': '/(?s)caught .*%s.*cleaned up/'}", excess->error);

  g_test_message ("%s", excess->name);
  folder_write_sketch (folder, "w", sketch);
  assert_capped (folder, "run w --json", wanted);
}

static void
assert_each_caught (Folder *folder, const char *variables, const Excess *table)
{
  for (; table->name != NULL; table++)
    assert_caught (folder, variables, table);
}

static void
test_excess (gconstpointer excess)
{
  g_autoptr (Folder) folder = folder_new ();

  folder_write_sketch (folder, "itself", "start Start >w\nw SubWorkflow path=itself");
  write_huge (folder);
  assert_caught (folder, "", excess);
}

static void
test_sqlite (void)
{
  g_autoptr (Folder) folder = folder_new ();

  assert_each_caught (folder, "$db=a.db $password=unused", on_sqlite);
}

static void
test_postgres (void)
{
  g_autoptr (PostgresServer) server = postgres_server_start ();
  if (server == NULL)
    return;

  g_autoptr (Folder) folder = folder_new ();
  g_autofree char *variables =
      g_strconcat ("$password=" POSTGRES_SERVER_PASSWORD " $db=", server->url, NULL);
  assert_each_caught (folder, variables, on_postgres);
}

static void
test_mongodb (void)
{
  g_autoptr (MongoServer) server = mongo_server_start ();
  if (server == NULL)
    return;

  g_autoptr (Folder) folder = folder_new ();
  g_autofree char *variables =
      g_strconcat ("$password=" MONGO_SERVER_PASSWORD " $uri=", server->uri, NULL);
  assert_each_caught (folder, variables, on_mongodb);
}

static void
test_web (void)
{
  g_autoptr (WebServer) server = web_server_start ();
  g_autoptr (Folder) folder = folder_new ();
  g_autofree char *variables = g_strdup_printf ("$api=%s $smtp=%s", server->url, server->smtp_url);

  assert_each_caught (folder, variables, on_the_web);

  g_auto (CfValue) chats = web_server_take_chats (server);
  g_auto (CfValue) mails = web_server_take_mails (server);
  g_assert_cmpuint (chats.length + mails.length, ==, 0);
}

static void
test_deep_folders (void)
{
  g_autoptr (Folder) folder = folder_new ();
  g_autoptr (GString) path = g_string_new (folder->path);

  for (guint i = 0; i < 202; i++)
    g_string_append (path, "/d");
  g_assert_no_errno (g_mkdir_with_parents (path->str, 0700));
  assert_each_caught (folder, "", on_deep_folders);
}

/* Links in memory are the quickest entries to make and to remove. */
static Folder *
make_crowded_folder (void)
{
  Folder *folder = g_new (Folder, 1);
  struct statvfs memory;
  gboolean fits =
      statvfs ("/dev/shm", &memory) == 0 && memory.f_ffree > (fsfilcnt_t) 2 * MAX_ENTRIES;
  char file[16];
  char name[16];

  folder->path = g_build_filename (fits ? "/dev/shm" : g_get_tmp_dir (), "catchflow-XXXXXX", NULL);
  g_assert_nonnull (g_mkdtemp (folder->path));
  int inside = open (folder->path, O_RDONLY | O_CLOEXEC);
  for (guint i = 0; i <= MAX_ENTRIES; i++)
    {
      g_snprintf (name, sizeof name, "%u", i);
      if (i % LINKS_TO_A_FILE > 0)
        {
          g_assert_no_errno (linkat (inside, file, inside, name, 0));
          continue;
        }
      g_strlcpy (file, name, sizeof file);
      folder_write (folder, file, "");
    }
  close (inside);
  return folder;
}

static void
test_crowded_folder (void)
{
  g_autoptr (Folder) crowded = make_crowded_folder ();
  g_autoptr (Folder) folder = folder_new ();
  g_autofree char *variables = g_strdup_printf ("$path=«%s»", crowded->path);

  assert_caught (folder, variables,
                 &(Excess){ "list", "w FileOperation operation=list path={{$var.path}}",
                            "IOException: .*more than 1000000 entries" });
}

/* Indented all the way, this result would take 3.8 GB. */
static void
test_deep_report (void)
{
  g_autoptr (Folder) folder = folder_new ();

  folder_write_sketch (folder, "w",
                       "start Start >z\n"
                       "z StopWorkflow result=«{{ $range(1900).reduce(x => [x], $range(1e6)) }}»");
  assert_capped (folder, "run w --json", "{'exit': 0, 'out': '/,999998,999999]/'}");
}

/* `piece` comes `times` times, with its count for # and the next for +; then `closing` as often. */
static void
assert_refused (const char *before, const char *piece, const char *closing, guint times,
                const char *after, const char *cause)
{
  g_autoptr (Folder) folder = folder_new ();
  g_autoptr (GString) xml = g_string_new ("<workflow version='1'>");
  g_autofree char *wanted = g_strdup_printf ("{'exit': 2, 'err': '/%s/'}", cause);

  g_string_append (xml, before);
  for (guint i = 0; i < times; i++)
    for (const char *at = piece; *at != '\0'; at++)
      if (*at == '#' || *at == '+')
        g_string_append_printf (xml, "%u", i + (*at == '+'));
      else
        g_string_append_c (xml, *at);
  for (guint i = 0; i < times; i++)
    g_string_append (xml, closing);
  g_string_append (xml, after);
  g_string_append (xml, "</workflow>");
  folder_write (folder, "w", xml->str);
  assert_capped (folder, "run w", wanted);
}

static void
test_workflow_file (void)
{
  g_autoptr (Folder) folder = folder_new ();
  g_autofree char *brackets = g_strnfill (100000, '[');

  write_huge (folder);
  assert_capped (folder, "run huge", "{'exit': 2, 'err': '/larger than 32 MB/'}");
  folder_write (folder, "deep.json", brackets);
  folder_write_sketch (folder, "w", "start Start");
  assert_capped (folder, "run w --input deep.json", "{'exit': 2, 'err': '/more than 1000 deep/'}");

  assert_refused ("", "<node id='n#' type='Break'/>", "", 100001, "", "more than 100000 nodes");
  assert_refused ("", "<a>", "</a>", 100000, "", "nested more than 100 deep");
  assert_refused ("<node id='s' type='Start'/><variable name='x'>{{ ", "(", ")", 100000,
                  " }}</variable>", "more than 256 deep");
  assert_refused ("<node id='s' type='Start'><exit name='success' to='n0'/></node>",
                  "<node id='n#' type='Parallel'><exit name='a' to='n+'/></node>", "", 2000,
                  "<node id='n2000' type='StopWorkflow'/>", "VAL_TOO_DEEP");
}

/* None of these ends by itself within the cap. */
static const char *const endless[] = {
  "IfCondition condition=true true>busy",
  "IfCondition condition=«[$range(1e5)].some(a => a.some(x => a.some(y => false)))»",
  "IfCondition condition=«/a+\\d/.test('a'.repeat(1e7))»",
  ("DatabaseQuery database=d.db "
   "sql=«with recursive n(i) as (select 1 union all select i from n) select count(*) from n»"),
};

static void
interrupt_when_busy (GSubprocess *child)
{
  char byte = '\0';

  while (byte != '\n')
    g_assert_cmpint (
        g_input_stream_read (g_subprocess_get_stderr_pipe (child), &byte, 1, NULL, NULL), ==, 1);
  g_usleep (100 * G_TIME_SPAN_MILLISECOND);
  g_subprocess_send_signal (child, SIGINT);
}

static void
test_stopping (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (endless); i++)
    {
      g_autoptr (Folder) folder = folder_new ();
      g_autofree char *sketch =
          g_strconcat (GUARDED "w Log message=began >busy\nbusy ", endless[i], NULL);
      g_autoptr (GString) bounded = g_string_new (sketch);

      folder_write_sketch (folder, "w", sketch);
      g_autoptr (GSubprocess) child = catchflow_start_in_shell (folder, CAPS, "run w --json");
      interrupt_when_busy (child);
      g_auto (CfValue) ended = catchflow_finish (child, NULL);
      assert_matches (ended, "{'exit': 130, 'err': '/cleaned up/'}");
      assert_capped (folder, "run w --json --timeout 200ms",
                     "{'exit': 124, 'json': {'error': {'errorCode': 'TIMEOUT'}}}");

      g_string_replace (bounded, "TryBlock", "TryBlock @timeout=200ms", 1);
      folder_write_sketch (folder, "w", bounded->str);
      assert_capped (folder, "run w --json",
                     "{'exit': 0, 'err': '/(?s)caught TimeoutException.*cleaned up/'}");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (excesses); i++)
    {
      g_autofree char *path = g_strconcat ("/limits/", excesses[i].name, NULL);
      g_test_add_data_func (path, &excesses[i], test_excess);
    }
  g_test_add_func ("/limits/deep-report", test_deep_report);
  g_test_add_func ("/limits/sqlite", test_sqlite);
  g_test_add_func ("/limits/postgres", test_postgres);
  g_test_add_func ("/limits/mongodb", test_mongodb);
  g_test_add_func ("/limits/web", test_web);
  g_test_add_func ("/limits/deep-folders", test_deep_folders);
  g_test_add_func ("/limits/crowded-folder", test_crowded_folder);
  g_test_add_func ("/limits/workflow-file", test_workflow_file);
  g_test_add_func ("/limits/stopping", test_stopping);
  return g_test_run ();
}
