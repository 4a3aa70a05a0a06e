/* The limits of docs/limits.md, and stopping, with the memory and processor time of a run capped.
 */
#include "support/program.h"
#include "support/run.h"
#include "support/web-server.h"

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

static void
test_excess (gconstpointer data)
{
  const Excess *excess = data;
  g_autoptr (Folder) folder = folder_new ();
  g_autofree char *sketch = g_strconcat (GUARDED, excess->work, NULL);
  g_autofree char *wanted =
      g_strdup_printf ("{'exit': 0, 'err': '/(?s)caught .*%s.*cleaned up/'}", excess->error);

  folder_write_sketch (folder, "w", sketch);
  folder_write_sketch (folder, "itself", "start Start >w\nw SubWorkflow path=itself");
  write_huge (folder);
  assert_capped (folder, "run w --json", wanted);
}

static void
test_response (void)
{
  g_autoptr (WebServer) server = web_server_start ();
  g_autofree char *work = g_strdup_printf ("w HttpRequest url=%s/bomb/4096", server->url);

  test_excess (&(Excess){ .work = work, .error = "HttpRequestException: .*larger than 128 MiB" });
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
  g_test_add_func ("/limits/response", test_response);
  g_test_add_func ("/limits/workflow-file", test_workflow_file);
  g_test_add_func ("/limits/stopping", test_stopping);
  return g_test_run ();
}
