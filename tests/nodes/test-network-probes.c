#include "task-check.h"

#include "support/mail-server.h"
#include "support/web-server.h"

#define HOOK(word) "SlackNode message=Hi webhook=«{{ $var.api }}/services/T0/B0/" word "»"
#define TOKEN(word) "SlackNode message=Hi apiUrl=«{{ $var.api }}/slack» channel=a token=xoxb-" word
#define MAIL "EmailSmtp from=robot@example.org to=a@example.org"

static WebServer *web;

static void
assert_probe (const char *settings, const char *wanted)
{
  g_auto (CfValue) report =
      run_probe (settings, (RunOptions){ .variables = (const char *const *) web->variables });
  g_auto (CfValue) chats = web_server_take_chats (web);
  g_auto (CfValue) mails = web_server_take_mails (web);

  assert_matches (report, wanted);
  g_assert_cmpuint (chats.length + mails.length, ==, 0);
}

static void
test_slack (void)
{
  assert_probe (TOKEN ("good"), "{'result': '/“Acme” as robot/'}");
  assert_probe (TOKEN ("token_revoked"), "{'error': {'type': 'UnauthorizedException'}}");
  assert_probe (HOOK ("good"), "{'result': '/knows this webhook/'}");
  assert_probe (HOOK ("no_service"), "{'error': {'message': '/^Connecting to Slack failed/'}}");
}

static void
test_plain_mail (void)
{
  g_autofree char *closed =
      g_strdup_printf (MAIL " server=smtp://127.0.0.1:%u", server_pick_port ());

  assert_probe (MAIL " server=«{{ $var.smtp }}»", "{'result': '/without a login/'}");
  assert_probe (closed, "{'error': {'message': '/^Connecting to .* could not be reached/'}}");
}

static void
test_mail_login (void)
{
  g_autoptr (MailServer) server = mail_server_start (MAIL_SERVER_STARTTLS);

  if (server == NULL)
    return;

  g_autofree char *wrong =
      g_strconcat (MAIL " server=", server->url, " user=" MAIL_SERVER_USER " password=", NULL);
  g_autofree char *right = g_strconcat (wrong, MAIL_SERVER_PASSWORD, NULL);

  assert_probe (right, "{'result': '/^Logged in to smtp:/'}");
  assert_probe (wrong, "{'error': {'type': 'UnauthorizedException'}}");
  g_assert_cmpuint (mail_server_count (server), ==, 0);
}

int
main (int argc, char **argv)
{
  g_autoptr (WebServer) server = NULL;

  g_test_init (&argc, &argv, NULL);
  web = server = web_server_start ();
  g_test_add_func ("/probe/slack", test_slack);
  g_test_add_func ("/probe/plain-mail", test_plain_mail);
  g_test_add_func ("/probe/mail-login", test_mail_login);
  return g_test_run ();
}
