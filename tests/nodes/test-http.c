#include "model/workflow.h"
#include "support/run.h"
#include "support/sketch.h"
#include "support/web-server.h"

#include <glib/gstdio.h>

#define API "url=«{{ $var.api }}"
#define RETRY " retry.attempts=3 retry.delay=1ms"
#define LOGIN " headers[X-API-Key]=key-1234 headers[Cookie]=a=b headers[Accept]=text/csv"

static WebServer *web;

static CfValue
run (const char *settings, const char *input)
{
  g_autofree char *sketch = g_strconcat ("start Start >call\ncall HttpRequest ", settings, NULL);

  cf_value_unref (web_server_take_requests (web));
  return run_sketch (sketch, (RunOptions){ .input = input,
                                           .folder = web->server->folder,
                                           .variables = (const char *const *) web->variables });
}

static CfValue
get_result (const char *settings, const char *input)
{
  g_auto (CfValue) report = run (settings, input);

  assert_matches (report, "{'error': null}");
  return cf_value_ref (cf_object_get (report, "result"));
}

static void
assert_result (const char *settings, const char *wanted)
{
  g_auto (CfValue) result = get_result (settings, NULL);

  assert_matches (result, wanted);
}

static void
assert_requests (guint wanted)
{
  g_auto (CfValue) requests = web_server_take_requests (web);

  g_assert_cmpuint (requests.length, ==, wanted);
}

static void
assert_fails (const char *settings, guint requests, const char *wanted)
{
  g_auto (CfValue) report = run (settings, NULL);

  g_test_message ("%s", settings);
  assert_matches (cf_object_get (report, "error"), wanted);
  assert_requests (requests);
}

static char *
get_path (const char *name)
{
  return g_build_filename (web->server->folder, name, NULL);
}

static void
assert_file (const char *name, const char *wanted, gsize wanted_length)
{
  g_autofree char *path = get_path (name);
  g_autofree char *bytes = NULL;
  gsize length;

  g_assert_true (g_file_get_contents (path, &bytes, &length, NULL));
  g_assert_cmpmem (bytes, length, wanted, wanted_length);
}

static void
test_address (void)
{
  assert_result (API "/echo/caf é?a=b c» query[q]=«x&y=ü +» query[n]=«{{ 2 }}» query[q]=«»",
                 "{'method': 'GET', "
                 "'url': '/echo/caf%20%C3%A9?a=b%20c&q=x%26y%3D%C3%BC%20%2B&n=2&q='}");
  assert_result (API "/echo/a%2Fb#part» query[k]=v", "{'url': '/echo/a%2Fb?k=v'}");
  assert_fails ("url=«{{ 'file:///nothing' }}»" RETRY, 0, "{'message': '/must begin with http/'}");
  assert_fails ("url=«{{ 'http://127.0.0.1:port/' }}»", 0, "{'message': '/malformed/'}");
}

static void
test_bodies (void)
{
  g_autofree char *path = get_path ("up.txt");

  assert_result (API "/echo» method=post json=«{ n: {{ [1, 'é'].length }} }»",
                 "{'method': 'POST', 'body': '/^{.n.:2}$/', "
                 "'headers': {'content-type': 'application/json'}}");
  assert_result (API "/echo» method=PATCH form[«a b»]=«1&2» form[c]=é",
                 "{'method': 'PATCH', 'body': 'a%20b=1%262&c=%C3%A9', "
                 "'headers': {'content-type': 'application/x-www-form-urlencoded'}}");
  assert_result (API "/echo» method=DELETE body=héllo headers[content-type]=text/x",
                 "{'method': 'DELETE', 'body': 'héllo', 'headers': {'content-type': 'text/x'}}");
  assert_result (API "/echo» method=POST", "{'body': '', 'headers': {'content-length': '0'}}");
  assert_result (API "/echo» method=HEAD", "null");

  g_assert_true (g_file_set_contents (path, "from a file", -1, NULL));
  assert_result (API "/redirect/307?to=/echo» method=POST bodyFile=up.txt",
                 "{'method': 'POST', 'body': 'from a file', 'headers': {'content-length': '11'}}");
  assert_result (API "/redirect/303?to=/echo» method=PUT bodyFile=up.txt",
                 "{'method': 'GET', 'body': ''}");
  assert_fails (API "/echo» method=PUT bodyFile=absent", 0, "{'message': '/absent.*not be read/'}");
  assert_fails (API "/echo» method=PUT bodyFile=.", 0, "{'message': '/is not a file/'}");
}

static void
test_headers (void)
{
  g_auto (CfValue) echo = get_result (API "/echo» headers[X-Note]=«{{ $json.note }}»",
                                      "{\"note\": \"a\\r\\nX-Extra: 1\"}");

  assert_matches (echo, "{'headers': {'x-note': '/^a +X-Extra: 1$/'}}");
  assert_result (API "/echo» method=PUT body=abc headers[Content-Length]=1 headers[X-Empty]=«»",
                 "{'body': 'abc', 'headers': {'x-empty': ''}}");
  assert_result (API "/echo» bearerToken=tok-12345",
                 "{'headers': {'authorization': '/^Bearer .+/'}}");
  assert_result (API "/echo» user=ann password=pass-12345",
                 "{'headers': {'authorization': '/^Basic .+/'}}");
  assert_fails (API "/echo» headers[X:y]=1", 0, "{'message': '/name of a header/'}");
  assert_fails (API "/echo» bearerToken=«{{ 'abcd\\nefgh' }}»", 0, "{'message': '/line break/'}");
}

static void
test_responses (void)
{
  assert_result (API "/reply/201?text=hi&X-Many=1&x-many=2» fullResponse=true",
                 "{'statusCode': 201, 'headers': {'x-many': '1, 2'}, 'body': 'hi'}");
  assert_result (API "/reply/200?text=[1]» query[content-type]=application/problem+JSON", "[1]");
  assert_result (API "/reply/200?text=[1]&content-type=text/plain»", "'[1]'");
  assert_result (API "/reply/200?content-type=application/json»", "null");
  assert_result (API "/reply/200?hex=efbbbf61»", "'a'");
  assert_result (API "/reply/200?hex=e9&content-type=text/plain;charset=%22ISO-8859-1%22»", "'é'");
  assert_result (API "/headers/1000»", "null");
  assert_result (API "/gzip/5»", "'aaaaa'");
  assert_result (API "/gzip/0»", "null");
  assert_result (API "/gzip/5» method=HEAD", "null");
  assert_result (API "/reply/200?content-encoding=deflate&hex=789c4b040000620062»", "'a'");
  assert_result (API "/bomb/2» >size\nsize StopWorkflow result=«{{ $prev.length }}»", "2097152");
  assert_fails (API "/reply/200?hex=ff00»" RETRY, 1, "{'message': '/not text.*saveTo/'}");
  assert_fails (API "/reply/200?text=[1&content-type=application/json»", 1,
                "{'message': '/not the JSON/', 'statusCode': 200, 'body': '[1'}");
  assert_fails (API "/gzip/134217729»" RETRY, 1, "{'message': '/larger than 128 MiB.*saveTo/'}");
}

static void
test_errors (void)
{
  g_autofree char *closed =
      g_strdup_printf ("url=http://ann:pw@127.0.0.1:%u/a?key=k", server_pick_port ());

  assert_fails (API "/status/404»", 1,
                "{'type': 'HttpRequestException', 'errorCode': 'HTTP_REQUEST_FAILED', "
                "'message': '/^GET http://[0-9.:]+/status/404 failed: .* 404 Not Found.$/', "
                "'statusCode': 404, 'headers': {'content-type': 'application/json'}, "
                "'body': {'reason': 'status 404'}}");
  assert_fails (API "/status/401»" RETRY, 1,
                "{'type': 'UnauthorizedException', 'errorCode': 'HTTP_REQUEST_FAILED'}");
  assert_fails (API "/status/403»", 1, "{'type': 'UnauthorizedException'}");
  assert_fails (API "/reply/500?hex=ff»", 1, "{'message': '/500/', 'body': null}");
  assert_fails (closed, 0, "{'message': '/^GET http://[0-9.:]+ failed: .*refused/'}");
  assert_fails (API "/hang» @timeout=500ms", 1, "{'type': 'TimeoutException'}");
}

#define RAW(length, text) API "/raw/" #length "» query[text]=«{{ '" text "' }}»"
#define OK "HTTP/1.1 200 OK\\r\\n"
#define HINTS "HTTP/1.1 103 Early Hints\\r\\ncontent-type: application/json\\r\\n\\r\\n"

static void
test_heads (void)
{
  assert_result (RAW (0, HINTS OK "\\r\\nhi") " saveTo=kept", "{}");
  assert_fails (RAW (0, OK "a: b\\r\\n") " saveTo=kept" RETRY, 3, "{'message': '/cut short/'}");
  assert_fails (RAW (0, HINTS OK "a: b") " method=POST" RETRY, 1, "{'message': '/cut short/'}");
  assert_file ("kept", "hi", 2);

  assert_result (RAW (0, HINTS OK "\\nhi"), "'hi'");
  assert_fails (RAW (0, HINTS) " method=POST" RETRY, 1,
                "{'message': '/outcome is unknown/', 'statusCode': null}");
}

static void
test_long_heads (void)
{
  assert_fails (RAW (110000, OK "a: *\\r\\n\\r\\n") RETRY, 1, "{'message': '/header.*too long/'}");
  assert_fails (API "/echo» method=POST headers[a]=«{{ 'a'.repeat(1100000) }}»" RETRY, 0,
                "{'message': '/longer than 512 KiB/'}");
  assert_fails (API "/echo» method=POST query[a]=«{{ 'a'.repeat(1100000) }}»", 0,
                "{'message': '/longer than 512 KiB/'}");
  assert_fails (API "/echo» password=«{{ 'a'.repeat(8100000) }}»", 0,
                "{'message': '/longer than 512 KiB/'}");
}

static void
test_retries (void)
{
  assert_fails (API "/status/500»" RETRY, 3, "{'statusCode': 500}");
  assert_fails (API "/status/404»" RETRY, 1, "{'statusCode': 404}");
  assert_fails (API "/status/500» method=POST" RETRY, 1, "{'statusCode': 500}");
  assert_fails (API "/status/429» method=POST" RETRY, 3, "{'statusCode': 429}");
  assert_fails (API "/status/503» method=PATCH" RETRY, 3, "{'statusCode': 503}");
  assert_fails (API "/cut»" RETRY, 3, "{'type': 'HttpRequestException'}");
  assert_fails (API "/cut» method=POST" RETRY, 1, "{'type': 'HttpRequestException'}");
  assert_fails (API "/hang» method=POST @timeout=500ms" RETRY, 1, "{'type': 'TimeoutException'}");
  assert_fails (API "/redirect/303?to=/status/503» method=POST" RETRY, 2, "{'statusCode': 503}");
}

static void
test_retry_after (void)
{
  gint64 start = g_get_real_time ();
  g_autoptr (GDateTime) later = NULL;
  g_autofree char *settings = NULL;

  assert_result (API "/flaky/1?retry-after=1»" RETRY, "{'ok': true}");
  g_assert_cmpint (g_get_real_time () - start, >=, G_USEC_PER_SEC);

  later = g_date_time_new_from_unix_utc (g_get_real_time () / G_USEC_PER_SEC + 2);
  settings = g_date_time_format (later, API "/flaky/1?retry-after=%a, %d %b %Y %T GMT»" RETRY);
  assert_result (settings, "{'ok': true}");
  g_assert_cmpint (g_get_real_time () / G_USEC_PER_SEC, >=, g_date_time_to_unix (later));
}

static void
test_reuse (void)
{
  g_auto (CfValue) same = get_result (API "/echo» >next\n"
                                          "next HttpRequest " API "/echo» method=POST >end\n"
                                          "end StopWorkflow result=«{{ $prev.port - "
                                          "$output.call.port }}»",
                                      NULL);

  assert_matches (same, "0");
  assert_fails (API "/echo» >pay\npay HttpRequest " API "/drop» method=POST body=once" RETRY, 2,
                "{'nodeId': 'pay', 'message': '/closed before/'}");
  assert_fails (API "/echo» >pay\npay HttpRequest " API "/drop» method=PATCH" RETRY, 2,
                "{'nodeId': 'pay', 'message': '/closed before/'}");
}

static void
assert_anonymous (const char *settings)
{
  g_auto (CfValue) echo = get_result (settings, NULL);
  CfValue headers = cf_object_get (echo, "headers");

  assert_matches (headers, "{'accept': 'text/csv'}");
  for (const char *const *name = CF_NAMES ("authorization", "x-api-key", "cookie"); *name; name++)
    g_assert_cmpint (cf_object_get (headers, *name).type, ==, CF_VALUE_UNDEFINED);
}

static void
test_redirects (void)
{
  g_autofree char *in_url = g_strdup_printf (
      "url=http://ann:pw@127.0.0.1:%u/redirect/302?to=%s/echo" LOGIN, web->port, web->other_url);

  server_trust (web->server);
  assert_result (API "/redirect/302?to=/echo» user=ann password=pass-12345" LOGIN,
                 "{'headers': {'x-api-key': 'key-1234', 'authorization': '/^Basic/'}}");
  assert_anonymous (API "/redirect/302?to={{ $var.other }}/echo» bearerToken=tok-12345" LOGIN);
  assert_anonymous (API
                    "/redirect/308?to={{ $var.secure }}/echo» user=a password=pass-12345" LOGIN);
  assert_anonymous (in_url);

  assert_result (API "/redirect/302?to=/echo» method=POST body=a", "{'method': 'GET', 'body': ''}");
  assert_result (API "/redirect/308?to=/echo» method=POST body=a",
                 "{'method': 'POST', 'body': 'a'}");
  assert_fails (API "/redirect/307?to={{ $var.other }}/echo» method=POST body=a", 1,
                "{'message': '/body is not passed on/', 'statusCode': 307}");
  assert_fails (API "/redirect/302»" RETRY, 21, "{'message': '/more than 20 times/'}");
  assert_fails (API "/redirect/302?to={{ $var.smtp }}»", 1,
                "{'message': '/redirect was refused/'}");
}

static void
test_tls (void)
{
  g_autofree char *wrong_name =
      g_strconcat ("url=https://localhost", strrchr (web->secure_url, ':'), "/echo", NULL);

  server_trust (NULL);
  assert_fails ("url=«{{ $var.secure }}/echo»", 0, "{'message': '/certificate.*SSL_CERT_FILE/'}");
  server_trust (web->server);
  assert_result ("url=«{{ $var.secure }}/status/200»", "{'ok': true}");
  assert_fails (wrong_name, 0, "{'message': '/certificate/'}");
}

static void
test_retiring_server (void)
{
  server_trust (web->server);
  assert_result ("url=«{{ $var.secure }}/retiring» method=POST", "{'ok': true}");
  assert_requests (1);
}

/* Any name under localhost is loopback to libcurl, but only localhost itself skips the proxy. */
static void
test_secure_proxy (void)
{
  g_autofree char *settings = g_strdup_printf ("url=http://far.localhost:%u/echo", web->port);

  server_trust (web->server);
  g_setenv ("no_proxy", "none", TRUE);
  g_setenv ("http_proxy", web->secure_url, TRUE);
  assert_result (settings, "{'url': '/^http://far.localhost/'}");
  g_unsetenv ("http_proxy");
}

static void
test_absent_proxy (void)
{
  g_autofree char *settings = g_strdup_printf ("url=http://far.localhost:%u/echo", web->port);
  g_autofree char *closed = g_strdup_printf ("url=http://far.localhost:%u/", server_pick_port ());
  g_autofree char *proxy = g_strdup_printf ("http://ann:pw@127.0.0.1:%u", server_pick_port ());

  g_setenv ("no_proxy", "none", TRUE);
  g_setenv ("http_proxy", proxy, TRUE);
  assert_fails (settings, 0, "{'message': '/the proxy could not be reached [^@]*127.0.0.1/'}");
  g_unsetenv ("http_proxy");
  assert_fails (closed, 0, "{'message': '/the server could not be reached/'}");
}

static void
test_save (void)
{
  g_autofree char *folder = get_path ("saved");
  g_autofree char *path = get_path ("saved/a.bin");
  g_autoptr (GDir) listing = NULL;
  GStatBuf info;

  g_mkdir (folder, 0700);
  assert_result (API "/redirect/302» query[to]=/reply/200?hex=ff0001 saveTo=saved/a.bin",
                 "{'path': '/saved/a.bin$/'}");
  assert_file ("saved/a.bin", "\xff\0\1", 3);

  assert_fails (API "/status/500» saveTo=saved/a.bin", 1, "{'body': {'reason': 'status 500'}}");
  assert_fails (API "/cut» saveTo=saved/a.bin", 1, "{'type': 'HttpRequestException'}");
  assert_fails (API "/hang» saveTo=saved/b @timeout=500ms", 1, "{'type': 'TimeoutException'}");
  assert_fails (API "/echo» saveTo=absent/a", 0, "{'message': '/could not be written/'}");
  assert_fails (API "/echo» saveTo=saved", 0, "{'message': '/must name a file/'}");
  assert_file ("saved/a.bin", "\xff\0\1", 3);

  g_chmod (path, 0640);
  assert_result (API "/gzip/3» saveTo=saved/a.bin fullResponse=true", "{'statusCode': 200}");
  assert_file ("saved/a.bin", "aaa", 3);
  g_assert_no_errno (g_stat (path, &info));
  g_assert_cmpint (info.st_mode & 0777, ==, 0640);

  listing = g_dir_open (folder, 0, NULL);
  g_assert_cmpstr (g_dir_read_name (listing), ==, "a.bin");
  g_assert_null (g_dir_read_name (listing));
}

static void
test_save_through_link (void)
{
  g_autofree char *link = get_path ("latest");

  g_assert_no_errno (symlink ("not-yet", link));
  assert_result (API "/gzip/3» saveTo=latest", "{}");
  assert_file ("not-yet", "aaa", 3);
  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));
}

/* Only root can give a file to another owner. */
static void
test_save_keeps_owner (void)
{
  g_autofree char *path = get_path ("theirs");
  uid_t owner = geteuid () == 0 ? 1 : geteuid ();
  GStatBuf info;

  g_assert_true (g_file_set_contents (path, "old", -1, NULL));
  g_assert_no_errno (chown (path, owner, (gid_t) -1));
  assert_result (API "/gzip/3» saveTo=theirs", "{}");
  g_assert_no_errno (g_stat (path, &info));
  g_assert_cmpuint (info.st_uid, ==, owner);
}

static void
assert_summary (const char *settings, const char *wanted)
{
  g_autofree char *sketch = g_strconcat ("call HttpRequest ", settings, NULL);
  g_autoptr (CfWorkflow) workflow = sketch_load (sketch);
  CfNode *node = cf_workflow_find (workflow, "call");
  g_autofree char *summary = node->type->summarize (node);

  g_assert_cmpstr (summary, ==, wanted);
}

static void
test_summary (void)
{
  assert_summary (API "/payments/charge» method=post", "POST /payments/charge");
  assert_summary ("url=«https://example.org/a/{{ $json?.id }}?key=k»", "GET /a/{{ $json?.id }}");
  assert_summary ("url=https://ann:pw@example.org?key=k", "GET example.org");
  assert_summary (API "»", "GET {{ $var.api }}");
  assert_summary ("", NULL);
}

int
main (int argc, char **argv)
{
  g_autoptr (WebServer) server = NULL;

  g_test_init (&argc, &argv, NULL);
  web = server = web_server_start ();
  g_test_add_func ("/http/address", test_address);
  g_test_add_func ("/http/bodies", test_bodies);
  g_test_add_func ("/http/headers", test_headers);
  g_test_add_func ("/http/responses", test_responses);
  g_test_add_func ("/http/errors", test_errors);
  g_test_add_func ("/http/heads", test_heads);
  g_test_add_func ("/http/long-heads", test_long_heads);
  g_test_add_func ("/http/retries", test_retries);
  g_test_add_func ("/http/retry-after", test_retry_after);
  g_test_add_func ("/http/reuse", test_reuse);
  g_test_add_func ("/http/redirects", test_redirects);
  g_test_add_func ("/http/tls", test_tls);
  g_test_add_func ("/http/retiring-server", test_retiring_server);
  g_test_add_func ("/http/secure-proxy", test_secure_proxy);
  g_test_add_func ("/http/absent-proxy", test_absent_proxy);
  g_test_add_func ("/http/save", test_save);
  g_test_add_func ("/http/save-through-link", test_save_through_link);
  g_test_add_func ("/http/save-keeps-owner", test_save_keeps_owner);
  g_test_add_func ("/http/summary", test_summary);
  return g_test_run ();
}
