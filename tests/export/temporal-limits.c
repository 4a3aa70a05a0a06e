/* Runs that meet Temporal's limits, lose a task, change worker, or never wait. Each is the body of
 * a Try with a Finally. */
#include "temporal-rig.h"

#define FINALLY                                                                                    \
  "start Start >t\nt TryBlock >a catch>c\nc CatchBlock behavior=rethrow finally>f\n"               \
  "f FinallyBlock >release\nrelease HttpRequest method=POST url=«{{ $var.api "                    \
  "}}/status/200?release»\n"
#define NOISE "ImportText path=../../noise.txt"
#define POST "HttpRequest method=POST url=«{{ $var.api }}/status/200»"
#define TEN(text) text text text text text text text text text text
#define LONG_ID "a" TEN (TEN (TEN ("a")))
#define ENDLESS                                                                                    \
  "a Loop items=$range(100000) body>b\nb Loop items=$range(100000) body>n\nn IfCondition "         \
  "condition=$index"
#define SLOW "a IfCondition condition=«$range(100000).some(x => $range(100000).some(y => y < 0))»"

static const struct
{
  const char *name;
  const char *sketch;
  const char *cancel_at;
  const char *wanted;
} cases[] = {
  { "mislaid",
    FINALLY "a Log message=a >mislaid\nmislaid HttpRequest method=POST @timeout=1h url=«{{ "
            "$var.api }}/status/200?mislaid»",
    NULL, "{'status': 'succeeded'}" },
  { "silent",
    FINALLY "a Log message=a >silent\nsilent HttpRequest method=POST @timeout=1h url=«{{ $var.api "
            "}}/hang?silent»",
    NULL, "{'status': 'failed', 'failedTaskId': 'silent', 'error': {'errorCode': 'INTERRUPTED'}}" },
  { "lost",
    FINALLY "a Log message=a >lost\nlost HttpRequest method=POST @timeout=25s retry.attempts=2 "
            "url=«{{ $var.api }}/status/200?lost»",
    NULL, "{'status': 'failed', 'exceptionMessage': '/may have taken effect/'}" },
  { "long-id", FINALLY "a Log message=a >" LONG_ID "\n" LONG_ID " " POST, NULL,
    "{'status': 'succeeded'}" },
  { "snapshot",
    FINALLY "a Loop items=$range(100) body>read\nread " NOISE " >add\n"
            "add VariableAssignment append[all]=«{{ $prev }}»",
    NULL,
    "{'status': 'failed', 'failedTaskId': 'read', 'exceptionMessage': '/history in Temporal is "
    "full/', 'omitted': ['variables']}" },
  { "compressed",
    FINALLY "a " POST " json=«[{{ 'x'.repeat(5000000) }}]» >b\nb VariableAssignment set[big]=«{{ "
            "'x'.repeat(5000000) }}»",
    NULL, "{'status': 'succeeded', 'omitted': null, 'variables': {'big': '/^x{1000}/'}}" },
  { "settings", FINALLY "a " NOISE " >b\nb " POST " json=«[{{ $prev }}, {{ $prev }}]»", NULL,
    "{'status': 'failed', 'failedTaskId': 'b', 'error': {'errorCode': 'TOO_LARGE', 'message': "
    "'/settings of “b”/'}}" },
  { "output", FINALLY "a ImportText path=../../more-noise.json", NULL,
    "{'status': 'failed', 'failedTaskId': 'a', 'error': {'errorCode': 'TOO_LARGE'}}" },
  { "many-at-once",
    FINALLY "a " NOISE " >each\neach Loop items=$range(6) concurrency=6 body>b done>z\nb " POST
            " json=«[{{ $output.a }}]»\nz StopWorkflow result=1",
    NULL, "{'status': 'succeeded', 'steps': 13}" },
  /* Each of these two would put 64 MB in one history. */
  { "outputs-at-once",
    FINALLY "a Loop items=$range(40) concurrency=40 body>pass\npass TryBlock >read catch>caught\n"
            "read " NOISE "\ncaught CatchBlock >note\n"
            "note VariableAssignment set[why]=«{{ $error.errorCode }} {{ $error.message }}»",
    NULL,
    "{'status': 'succeeded', 'handled': {'read': 40}, 'variables': {'why': '/^TOO_LARGE .*“read”.*"
    "750 kB.*Lower the concurrency/'}}" },
  { "settings-at-once",
    FINALLY "a " NOISE " >each\neach Loop items=$range(40) concurrency=40 body>b\nb " POST
            " json=«[{{ $output.a }}]»",
    NULL, "{'status': 'failed', 'exceptionMessage': '/history in Temporal is full/'}" },
  { "result", FINALLY "a " NOISE " >b\nb StopWorkflow result=«{{ [$prev, $prev] }}»", NULL,
    "{'status': 'failed', 'omitted': ['result'], 'error': {'errorCode': 'TOO_LARGE', 'nodeId': "
    "'/./'}}" },
  { "loop-cancelled", FINALLY ENDLESS, "", "{'status': 'cancelled'}" },
  { "loop-timed-out", "@timeout=2s\n" FINALLY ENDLESS, NULL, "{'status': 'timed_out'}" },
  { "expression-cancelled", FINALLY SLOW, "",
    "{'status': 'cancelled', 'path': ['start', 't', 'a', 'f', 'release']}" },
  { "expression-timed-out", "@timeout=2s\n" FINALLY SLOW, NULL,
    "{'status': 'timed_out', 'failedTaskId': 'a'}" },
};

/* Text that does not compress. */
static void
write_noise (const char *name, guint length, const char *quote)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (length);
  g_autofree guchar *bytes = g_malloc (length);

  for (guint i = 0; i < length; i++)
    bytes[i] = (guchar) g_rand_int (random);

  g_autofree char *letters = g_base64_encode (bytes, length);
  g_autofree char *text = g_strconcat (quote, letters, quote, NULL);
  folder_write (rig.folder, name, text);
}

static guint
count (CfValue requests, const char *request)
{
  guint found = 0;

  for (guint i = 0; i < requests.length; i++)
    found += cf_string_is (requests.items[i], request);
  return found;
}

static void
test_limits (void)
{
  if (!rig_set_up ())
    return;

  write_noise ("noise.txt", 1200000, "");
  write_noise ("more-noise.json", 2000000, "\"");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    rig_queue (cases[i].name, cases[i].sketch, NULL, cases[i].cancel_at);

  g_auto (CfValue) earlier = web_server_take_requests (rig.web);
  g_auto (CfValue) reports = rig_await_queue (rig_run_queue ());
  g_auto (CfValue) requests = web_server_take_requests (rig.web);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_matches (cf_object_get (reports, cases[i].name), cases[i].wanted);
  g_assert_cmpuint (count (requests, "POST /status/200?release"), ==, G_N_ELEMENTS (cases));
  g_assert_cmpuint (count (requests, "POST /status/200?mislaid"), ==, 1);
  g_assert_cmpuint (count (requests, "POST /hang?silent"), ==, 1);
  g_assert_cmpuint (count (requests, "POST /status/200?lost"), ==, 1);
}

static void
test_other_folder (void)
{
  if (!rig_set_up ())
    return;

  assert_ends (rig_spawn ("mkdir lib far"), "{'exit': 0}");
  folder_write_sketch (rig.folder, "lib/reader.catchflow",
                       "start Start >near\nnear ImportText path=place.txt >far_read\n"
                       "far_read ImportText path=place.txt >end\n"
                       "end StopWorkflow result=«{{ $output.near + $prev }}»");
  rig_queue ("near",
             "start Start >call\ncall SubWorkflow path=lib/reader.catchflow >far_call\n"
             "far_call SubWorkflow path=lib/reader.catchflow >end\n"
             "end StopWorkflow result=«{{ $output.call }} {{ $prev }}»",
             NULL, NULL);
  assert_ends (rig_spawn ("cp -r near far/away"), "{'exit': 0}");
  folder_write (rig.folder, "near/workflow/lib/place.txt", "N");
  folder_write (rig.folder, "far/away/workflow/lib/place.txt", "F");

  g_auto (CfValue) reports = rig_await_queue (rig_run_queue ());
  assert_matches (reports, "{'near': {'result': 'NF NF'}}");
}

static void
test_large_input (void)
{
  if (!rig_set_up ())
    return;

  g_autofree char *padding = g_strnfill (5000000, 'x');
  g_autofree char *input = g_strdup_printf ("{\"padding\": \"%s\"}", padding);
  g_autofree char *command = g_strdup_printf (
      "cd out && npm run -s start -- --input ../large.json --var case=size --var api=%s",
      rig.web->url);

  folder_write (rig.folder, "large.json", input);
  assert_ends (rig_spawn (command), "{'exit': 0, 'json': {'result': 5000000}}");
  write_noise ("large.json", 2000000, "\"");
  assert_ends (rig_spawn (command),
               "{'exit': 2, 'err': '/input of the Start node.*nothing was run/'}");
}

void
add_limit_tests (void)
{
  g_test_add_func ("/temporal/limits/runs", test_limits);
  g_test_add_func ("/temporal/limits/input", test_large_input);
  g_test_add_func ("/temporal/limits/other-folder", test_other_folder);
}
