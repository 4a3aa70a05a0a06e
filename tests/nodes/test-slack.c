/* Slack itself is never called: web-server.mjs stands in for it. */
#include "model/workflow.h"
#include "support/run.h"
#include "support/sketch.h"
#include "support/web-server.h"
#include "value/json.h"

#define HOOK(word) "webhook=«{{ $var.api }}/services/T0/B0hidden/" word "»"
#define TOKEN(word) "apiUrl=«{{ $var.api }}/slack/» channel=#alerts token=xoxb-" word
#define HI " message=Hi"
#define RETRY " retry.attempts=3 retry.delay=1ms"

static WebServer *web;

static CfValue
run (const char *settings, RunOptions options)
{
  g_autofree char *sketch = g_strconcat ("start Start >chat\nchat SlackNode ", settings, NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  CfValue report;

  g_test_message ("%s", settings);
  options.variables = (const char *const *) web->variables;
  report = run_sketch (sketch, options);
  cf_json_append (report, 0, text);
  g_assert_null (strstr (text->str, "B0hidden"));
  g_assert_null (strstr (text->str, "xoxb"));
  return report;
}

static void
assert_arrived (guint wanted_requests, const char *wanted_chats)
{
  g_auto (CfValue) requests = web_server_take_requests (web);
  g_auto (CfValue) chats = web_server_take_chats (web);

  g_assert_cmpuint (requests.length, ==, wanted_requests);
  assert_matches (chats, wanted_chats);
}

static void
assert_posts (const char *settings, const char *input, guint requests, const char *chats)
{
  g_auto (CfValue) report = run (settings, (RunOptions){ .input = input });

  assert_matches (report, "{'error': null}");
  assert_arrived (requests, chats);
}

static void
assert_fails (const char *settings, guint requests, const char *error)
{
  g_auto (CfValue) report = run (settings, (RunOptions){ 0 });

  assert_matches (cf_object_get (report, "error"), error);
  assert_arrived (requests, "[]");
}

static void
test_posting (void)
{
  assert_posts (HOOK ("good") HI, NULL, 1, "[{'text': 'Hi', 'channel': null}]");
  assert_posts (TOKEN ("good") " message=«{{ 7 }}»", NULL, 1,
                "[{'text': '7', 'channel': '#alerts'}]");
}

static void
test_escaping (void)
{
  assert_posts (HOOK ("good") " message=«<!here> {{ $json }}»",
                "\"<!channel> & <https://example.org|é>\"", 1,
                "[{'text': '<!here> &lt;!channel&gt; &amp; &lt;https://example.org|é&gt;',"
                " 'parse': 'none', 'link_names': false, 'unfurl_links': false}]");
  assert_posts (HOOK ("good") " message=«<@{{ 'U1' }}> <{{ 'https://example.org' }}|see>»", NULL, 1,
                "[{'text': '<@U1> <https://example.org|see>'}]");
  assert_fails (HOOK ("good") " message=«<{{ '!channel' }}|see>»", 0,
                "{'type': 'ExpressionException', 'message': '/into a mention/'}");
}

static void
test_refusals (void)
{
  assert_fails (TOKEN ("not_in_channel") HI RETRY, 1,
                "{'type': 'SlackException', 'errorCode': 'SLACK_FAILED', 'statusCode': 200,"
                " 'slackError': 'not_in_channel', 'message': '/Invite the app/'}");
  assert_fails (TOKEN ("invalid_auth") HI RETRY, 1, "{'type': 'UnauthorizedException'}");
  assert_fails (TOKEN ("something_new") HI RETRY, 1, "{'slackError': 'something_new'}");
  assert_fails (TOKEN ("internal_error") HI RETRY, 1, "{'type': 'SlackException'}");
  assert_fails (TOKEN ("service_unavailable") HI RETRY, 3, "{'type': 'SlackException'}");
  assert_fails (TOKEN ("request_timeout") HI RETRY, 3, "{'type': 'SlackException'}");
  assert_fails (TOKEN ("team_added_to_org") HI RETRY, 3, "{'type': 'SlackException'}");
  assert_fails (HOOK ("good") " message=«{{ 'é'.repeat(40001) }}»" RETRY, 0,
                "{'type': 'SlackException', 'message': '/40000 characters/'}");
  assert_posts (HOOK ("good") " message=«{{ 'é'.repeat(40000) }}»", NULL, 1, "[{}]");
  assert_fails (HOOK ("invalid_token") HI, 1, "{'type': 'UnauthorizedException'}");
  assert_fails (HOOK ("no_active_hooks") HI, 1, "{'type': 'UnauthorizedException'}");
  assert_fails (HOOK ("no_service_id") HI, 1, "{'type': 'UnauthorizedException'}");
  assert_fails (HOOK ("no_team") HI, 1, "{'message': '/Check the webhook/'}");
  assert_fails (HOOK ("team_disabled") HI, 1, "{'type': 'UnauthorizedException'}");
  assert_fails (TOKEN ("org_login_required") HI RETRY, 3, "{'type': 'SlackException'}");
  assert_fails (HOOK ("channel_is_archived") HI, 1,
                "{'type': 'SlackException', 'statusCode': 410}");
  assert_fails (HOOK ("rollup_error") HI RETRY, 1, "{'statusCode': 500}");
  assert_fails (HOOK ("good") " message=«{{ null }}»", 1, "{'message': '/is empty/'}");
}

static void
test_other_servers (void)
{
  g_autofree char *closed =
      g_strdup_printf ("webhook=http://127.0.0.1:%u/B0hidden" HI, server_pick_port ());

  assert_fails (closed, 0, "{'type': 'SlackException', 'message': '/could not be reached/'}");
  assert_fails ("webhook=B0hidden" HI, 0, "{'message': '/must begin with/'}");
  assert_fails ("apiUrl=«{{ $var.api }}» channel=a token=«{{ '' }}»" HI, 0,
                "{'message': '/is empty/'}");
  assert_fails ("webhook=«{{ $var.api }}/echo/B0hidden»" HI RETRY, 1,
                "{'message': '/not one that Slack gives/'}");
  assert_fails ("webhook=«{{ $var.api }}/redirect/307?B0hidden»" HI, 1, "{'statusCode': 307}");
  assert_fails ("webhook=«{{ $var.api }}/drop/B0hidden»" HI RETRY, 1, "{'type': 'SlackException'}");
  assert_fails ("webhook=«{{ $var.api }}/hang/B0hidden» @timeout=500ms" HI RETRY, 1,
                "{'type': 'TimeoutException', 'message': '/may have taken effect/'}");
}

static void
test_rate_limit (void)
{
  assert_posts (HOOK ("limited-1-1") HI, NULL, 2, "[{'text': 'Hi'}]");
  assert_posts (TOKEN ("limited-1-1") HI, NULL, 2, "[{'text': 'Hi'}]");
  assert_fails (HOOK ("limited-99-0") HI, 6, "{'statusCode': 429, 'slackError': 'ratelimited'}");
  assert_posts (HOOK ("limited-1-3") HI " @timeout=2500ms", NULL, 2, "[{'text': 'Hi'}]");
}

static void
test_cancel (void)
{
  g_auto (CfValue) report =
      run (HOOK ("limited-1-3600") HI " @timeout=2h", (RunOptions){ .cancel_at = "chat" });
  g_auto (CfValue) chats = web_server_take_chats (web);

  assert_matches (report, "{'status': 'cancelled'}");
  assert_matches (chats, "[]");
  cf_value_unref (web_server_take_requests (web));
}

static void
assert_check (const char *settings, const char *wanted)
{
  g_autofree char *sketch = g_strconcat ("chat SlackNode ", settings, NULL);
  g_autoptr (CfWorkflow) workflow = sketch_load (sketch);
  CfNode *node = cf_workflow_find (workflow, "chat");
  g_autofree char *problem = node->type->check (node);

  g_assert_nonnull (strstr (problem, wanted));
}

static void
test_checks (void)
{
  assert_check ("channel=a", "Give a “webhook”");
  assert_check ("token=t", "needs a “channel”");
  assert_check ("webhook=w channel=a", "its own channel");
}

int
main (int argc, char **argv)
{
  g_autoptr (WebServer) server = NULL;

  g_test_init (&argc, &argv, NULL);
  web = server = web_server_start ();
  g_test_add_func ("/slack/posting", test_posting);
  g_test_add_func ("/slack/escaping", test_escaping);
  g_test_add_func ("/slack/refusals", test_refusals);
  g_test_add_func ("/slack/other-servers", test_other_servers);
  g_test_add_func ("/slack/rate-limit", test_rate_limit);
  g_test_add_func ("/slack/cancel", test_cancel);
  g_test_add_func ("/slack/checks", test_checks);
  return g_test_run ();
}
