/* HTTP requests page after page, and side by side. */
#include "model/workflow.h"
#include "support/run.h"
#include "support/sketch.h"
#include "support/web-server.h"

#define API "url=«{{ $var.api }}"
#define BY_LINK " nextUrl=$page.links.next"
#define LOGIN " bearerToken=token-1234 headers[X-API-Key]=key-1234"
#define THEN(address) " nextUrl=«$page.body.page === 1 ? " address " : null»"

static WebServer *web;

static void
assert_run (const char *sketch, const char *input, guint wanted_requests, const char *wanted)
{
  RunOptions options = { .input = input, .variables = (const char *const *) web->variables };
  g_auto (CfValue) report = run_sketch (sketch, options);
  g_auto (CfValue) requests = web_server_take_requests (web);

  assert_matches (report, wanted);
  g_assert_cmpuint (requests.length, ==, wanted_requests);
}

static void
assert_pages (const char *settings, guint requests, const char *wanted)
{
  g_autofree char *sketch = g_strconcat ("start Start >call\ncall HttpRequest ", settings, NULL);

  g_test_message ("%s", settings);
  assert_run (sketch, NULL, requests, wanted);
}

static void
test_pages (void)
{
  assert_pages (API "/pages/3» query[size]=5" BY_LINK, 3,
                "{'result': [{'url': '/[?]size=5$/'}, {'url': '/[?]page=2$/'}, {'page': 3}]}");
  assert_pages (API "/pages/2» nextUrl=$page.body.next fullResponse=true", 2,
                "{'result': [{'statusCode': 200, 'links': null}, {'body': {'page': 2}}]}");
  assert_pages (API "/pages/2» nextUrl=''", 1, "{'result': [{'page': 1}]}");
  assert_pages (API "/pages/2»" THEN ("'?page=2'"), 2, "{'result': [{}, {'page': 2}]}");
  assert_pages (API "/redirect/302?to=/pages/2»" THEN ("'3?page=3'"), 3,
                "{'result': [{}, {'url': '/^.pages.3[?]page=3$/'}]}");
  assert_run ("start Start >l\nl Loop items=[1,2] collect=$prev.length body>call\n"
              "call HttpRequest " API "/pages/2»" BY_LINK,
              NULL, 4, "{'result': [2, 2]}");
}

static void
test_failures (void)
{
  assert_pages (API "/pages/3» maxPages=3" BY_LINK, 3, "{'error': null}");
  assert_pages (API "/pages/4» maxPages=3" BY_LINK, 3,
                "{'error': {'type': 'HttpRequestException', 'message': '/after page 3/'}}");
  assert_pages (API "/pages/2»" THEN ("'/status/404'"), 2,
                "{'error': {'statusCode': 404, 'message': '/^Page 2 of GET/'}}");
  assert_pages (API "/pages/2»" THEN ("'mailto://a'"), 1, "{'error': {'message': '/must begin/'}}");
  assert_pages (API "/pages/2» nextUrl=2", 1, "{'error': {'type': 'ExpressionException'}}");
  assert_pages (API "/pages/2» nextUrl=$page.a.b", 1,
                "{'error': {'type': 'KeyNotFoundException'}}");
  assert_pages (API "/pages/2» @timeout=500ms" THEN ("'/hang'"), 2,
                "{'error': {'type': 'TimeoutException'}}");
}

static void
test_retries (void)
{
  assert_pages (API "/flaky/1» retry.attempts=2 retry.delay=1ms "
                    "nextUrl=«$page.url.endsWith('again') ? null : '?a=again'»",
                4, "{'result': [{'ok': true}, {'ok': true}]}");
}

static void
test_credentials (void)
{
  g_autofree char *login =
      g_strdup_printf ("url=http://ann:pw@127.0.0.1:%u/pages/2" BY_LINK, web->port);

  assert_pages (
      API "/pages/2»" LOGIN BY_LINK, 2,
      "{'result': [{}, {'headers': {'authorization': '/^Bearer/', 'x-api-key': '/./'}}]}");
  assert_pages (login, 2, "{'result': [{}, {'headers': {'authorization': '/^Basic/'}}]}");
  assert_pages (API "/pages/3» query[at]=«{{ $var.other }}»" LOGIN BY_LINK, 3,
                "{'result': [{}, {'headers': {'authorization': null, 'x-api-key': null}},"
                " {'headers': {'authorization': null, 'x-api-key': null}}]}");
  assert_pages (API "/pages/2» query[at]=«{{ $var.other }}» user=ann password=pw-1234" BY_LINK, 2,
                "{'result': [{}, {'headers': {'authorization': null}}]}");
  assert_pages (API "/pages/2» query[at]=«{{ $var.other }}» method=POST body=a" BY_LINK, 1,
                "{'error': {'message': '/body is not passed on/'}}");
}

static void
test_links (void)
{
  static const char *const headers[] = {
    "<../echo/a,b;c>;rel=next",
    "</x>; rel=prev, </echo/a,b;c> ; REL = \\\"last NEXT\\\", </x>; rel=next",
    "</x>; title=\\\"\\\\\\\", </x>; rel=next\\\"; rel=up, </echo/a,b;c>; flag; rel=next; rel=up",
    "</x>; rel=next; anchor=\\\"#a\\\", </echo/a,b;c>; rel=next, <cut",
  };

  for (guint i = 0; i < G_N_ELEMENTS (headers); i++)
    {
      g_autofree char *input = g_strdup_printf ("\"%s\"", headers[i]);

      assert_run ("start Start >call\ncall HttpRequest " API
                  "/reply/200» query[link]=«{{ $json }}»" BY_LINK,
                  input, 2, "{'result': [null, {'url': '/^.echo.a,b;c$/'}]}");
    }
}

static void
test_no_download (void)
{
  g_autoptr (CfWorkflow) workflow = sketch_load ("call HttpRequest saveTo=a" BY_LINK);
  CfNode *node = cf_workflow_find (workflow, "call");
  g_autofree char *problem = node->type->check (node);

  g_assert_nonnull (strstr (problem, "exclude each other"));
}

/* The server answers nobody until that many requests are waiting. */
static void
test_overlap (void)
{
  assert_run ("start Start >l\nl Loop items=$range(200) concurrency=100 body>call\n"
              "call HttpRequest " API "/gather/100»",
              NULL, 200, "{'error': null}");
  assert_run ("start Start >p\np Parallel a>one b>two\n"
              "one HttpRequest " API "/gather/2»\ntwo HttpRequest " API "/gather/2»",
              NULL, 2, "{'error': null}");
}

int
main (int argc, char **argv)
{
  g_autoptr (WebServer) server = NULL;

  g_test_init (&argc, &argv, NULL);
  web = server = web_server_start ();
  g_test_add_func ("/paging/pages", test_pages);
  g_test_add_func ("/paging/failures", test_failures);
  g_test_add_func ("/paging/retries", test_retries);
  g_test_add_func ("/paging/credentials", test_credentials);
  g_test_add_func ("/paging/links", test_links);
  g_test_add_func ("/paging/no-download", test_no_download);
  g_test_add_func ("/concurrency/overlap", test_overlap);
  return g_test_run ();
}
