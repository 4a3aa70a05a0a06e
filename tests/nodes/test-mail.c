#include "support/mail-server.h"
#include "support/run.h"
#include "support/web-server.h"

#define FROM " from=robot@example.org"
#define PLAIN "server=«{{ $var.smtp }}»" FROM
#define LOGIN " user=" MAIL_SERVER_USER " password=" MAIL_SERVER_PASSWORD
#define RETRY " retry.attempts=2 retry.delay=1ms"

static WebServer *web;

static CfValue
run (const char *settings, const char *input)
{
  g_autofree char *sketch = g_strconcat ("start Start >mail\nmail EmailSmtp ", settings, NULL);

  g_test_message ("%s", settings);
  return run_sketch (sketch, (RunOptions){ .input = input,
                                           .folder = web->server->folder,
                                           .variables = (const char *const *) web->variables });
}

static CfValue
run_with (MailServer *server, const char *settings, const char *input)
{
  g_autofree char *all = g_strdup_printf ("server=%s %s", server->url, settings);

  return run (all, input);
}

static CfValue
send_and_read (MailServer *server, const char *settings, const char *input)
{
  g_auto (CfValue) report = run_with (server, settings, input);

  assert_matches (report, "{'error': null, 'result': {'messageId': '/^<.+@example.org>$/'}}");
  return mail_server_read (server);
}

static void
assert_outcome (const char *settings, const char *error, const char *mails)
{
  g_auto (CfValue) report = run (settings, NULL);
  g_auto (CfValue) arrived = web_server_take_mails (web);

  assert_matches (cf_object_get (report, "error"), error);
  assert_matches (arrived, mails);
}

static void
test_addresses (void)
{
  g_autoptr (MailServer) server = mail_server_start (MAIL_SERVER_STARTTLS);
  g_auto (CfValue) mail = CF_UNDEFINED;

  if (server == NULL)
    return;
  mail = send_and_read (server,
                        "from=«Zoë Ångström <robot@example.org>» subject=Hello body=Hi "
                        "to=«a@example.org, \"Lee, Bo\" <b@example.org>;» cc=«{{ $json.cc }}» "
                        "bcc=e@example.org" LOGIN,
                        "{\"cc\": [\"c@bücher.example\", \"\\\"Ü, D\\\" <d@example.org>\"]}");
  assert_matches (mail, "{'From': {'Name': 'Zoë Ångström', 'Address': 'robot@example.org'}, "
                        "'To': [{'Address': 'a@example.org'}, {'Name': 'Lee, Bo'}], "
                        "'Cc': [{'Address': 'c@xn--bcher-kva.example'}, {'Name': 'Ü, D'}], "
                        "'Bcc': [{'Address': 'e@example.org'}], 'Subject': 'Hello', 'Text': 'Hi'}");
}

static void
test_content (void)
{
  g_autoptr (MailServer) server = mail_server_start (MAIL_SERVER_SMTPS);
  g_autofree char *path = g_build_filename (web->server->folder, "data.bin", NULL);
  g_autofree char *attached = NULL;
  g_autofree char *raw = NULL;
  g_auto (CfValue) mail = CF_UNDEFINED;
  g_auto (CfValue) html_only = CF_UNDEFINED;

  if (server == NULL)
    return;
  g_assert_true (g_file_set_contents (path, "\xff\n.\n\xfe", -1, NULL));
  mail = send_and_read (server,
                        "to=a@example.org subject=«{{ 'größe €'.repeat(200) }}» "
                        "body=«{{ 'é'.repeat(2000) + '\\n.\\nend' }}» html=«<b>{{ '<i>' }}</b>» "
                        "attachments[Übersicht.bin]=data.bin attachments[*]=data.bin" FROM LOGIN,
                        NULL);
  assert_matches (mail,
                  "{'Subject': '/^(größe €){200}$/', 'Text': '/^é{2000}\\r\\n[.]\\r\\nend$/', "
                  "'HTML': '<b>&lt;i&gt;</b>', "
                  "'Attachments': [{'FileName': 'Übersicht.bin'}, {'FileName': 'data.bin'}]}");
  attached = mail_server_read_piece (server, "part/2");
  g_assert_cmpstr (attached, ==, "\xff\n.\n\xfe");
  raw = mail_server_read_piece (server, "raw");
  g_assert_true (g_str_is_ascii (raw));
  g_assert_false (g_regex_match_simple ("[^\r\n]{100}", raw, 0, 0));

  html_only = send_and_read (server, "to=a@example.org html=<p>Hi</p>" FROM LOGIN, NULL);
  assert_matches (html_only, "{'Subject': '', 'HTML': '<p>Hi</p>', 'Attachments': []}");
}

static void
test_security (void)
{
  g_autoptr (MailServer) server = mail_server_start (MAIL_SERVER_STARTTLS);
  g_auto (CfValue) wrong = CF_UNDEFINED;
  g_auto (CfValue) anonymous = CF_UNDEFINED;
  g_auto (CfValue) untrusted = CF_UNDEFINED;

  if (server == NULL)
    return;
  wrong = run_with (server, "to=a@example.org user=robot password=not-this-one" FROM, NULL);
  assert_matches (wrong, "{'error': {'type': 'UnauthorizedException', 'errorCode': 'MAIL_FAILED', "
                         "'message': '/rejected the login .535/'}}");
  anonymous = run_with (server, "to=a@example.org" FROM, NULL);
  assert_matches (anonymous, "{'error': {'type': 'UnauthorizedException'}}");

  server_trust (NULL);
  untrusted = run_with (server, "to=a@example.org" FROM LOGIN, NULL);
  assert_matches (untrusted, "{'error': {'type': 'MailException', 'message': '/certificate/'}}");
  g_assert_cmpuint (mail_server_count (server), ==, 0);
}

static void
test_login_needs_tls (void)
{
  /* This reaches the test's own server too, but is not a loopback address. */
  g_autofree char *remote = g_strconcat ("server=smtp://0.0.0.0", strrchr (web->smtp_url, ':'),
                                         " to=a@example.org" FROM LOGIN, NULL);

  assert_outcome (remote, "{'message': '/offers no TLS/'}", "[]");
  assert_outcome (PLAIN " to=a@example.org" LOGIN, "null", "[{'to': ['a@example.org']}]");
}

static void
test_headers (void)
{
  assert_outcome (
      PLAIN " to=a@example.org bcc=hidden@example.org", "null",
      "[{'to': ['a@example.org', 'hidden@example.org'], 'data': '/(?s)^(?!.*hidden)"
      "(?=.*Message-ID: <).*\\nDate: [A-Z].., [0-9]+ [A-Z].. [0-9 :]+ [-+][0-9]+\\n/'}]");
  assert_outcome (PLAIN " to=«{{ 'A\\r\\nX-Extra: 1 <a@example.org>' }}» "
                        "subject=«{{ 'Hi\\r\\nX-Extra: 1' }}»",
                  "null", "[{'to': ['a@example.org'], 'data': '/(?s)^(?!.*\\nX-Extra)/'}]");
  assert_outcome (PLAIN " to=«{{ 'a@example.org\\r\\nBcc: b@example.org' }}»",
                  "{'message': '/is not an address/'}", "[]");
  assert_outcome (PLAIN " cc=«{{ 'a@example.org\\0, b@example.org' }}»", "null",
                  "[{'to': ['a@example.org', 'b@example.org']}]");
}

static void
test_bad_settings (void)
{
  assert_outcome (PLAIN " to=«Lee, Bo <b@example.org>»", "{'message': '/“Lee” is not an/'}", "[]");
  assert_outcome (PLAIN " to=«{{ [] }}»", "{'message': '/no recipient/'}", "[]");
  assert_outcome (PLAIN " to=«{{ $range(1001).map(n => n + '@example.org') }}»",
                  "{'message': '/more than 1000/'}", "[]");
  assert_outcome (PLAIN " to=a@example.org attachments[a]=absent.pdf",
                  "{'type': 'MailException', 'message': '/absent.pdf.*not be read/'}", "[]");
  assert_outcome ("server=«{{ $var.api }}» to=a@example.org" FROM,
                  "{'message': '/must begin with smtp/'}", "[]");
}

static void
test_refusals (void)
{
  assert_outcome (PLAIN " to=«a@example.org, refused@example.org, b@example.org»",
                  "{'type': 'MailException', 'errorCode': 'MAIL_FAILED', "
                  "'message': '/<refused@example.org> .550 no such user see the manual/'}",
                  "[]");
  assert_outcome (PLAIN " to=spam@example.org", "{'message': '/554 looks like spam/'}", "[]");
}

static void
assert_attempts (const char *recipient, guint wanted)
{
  g_autofree char *settings =
      g_strdup_printf (PLAIN " to=%s@example.org @timeout=1s" RETRY, recipient);
  g_auto (CfValue) requests = CF_UNDEFINED;

  cf_value_unref (web_server_take_requests (web));
  cf_value_unref (run (settings, NULL));
  cf_value_unref (web_server_take_mails (web));
  requests = web_server_take_requests (web);
  g_assert_cmpuint (requests.length, ==, wanted);
}

static void
test_retries (void)
{
  assert_attempts ("busy", 2);
  assert_attempts ("refused", 1);
  assert_attempts ("spam", 1);
  assert_attempts ("cut", 1);
  assert_attempts ("silent", 1);
}

static void
test_silence (void)
{
  g_autofree char *mute = g_strdup_printf (
      "server=smtp://127.0.0.1:%u to=a@example.org @timeout=200ms" FROM, web->port);

  assert_outcome (mute, "{'type': 'TimeoutException'}", "[]");
  assert_outcome (PLAIN " to=silent@example.org @timeout=1s", "{'type': 'TimeoutException'}",
                  "[{}]");
  assert_outcome (PLAIN " to=cut@example.org", "{'message': '/may still arrive/'}", "[{}]");
  assert_outcome (PLAIN " to=rude@example.org @timeout=1h", "null", "[{}]");
}

int
main (int argc, char **argv)
{
  g_autoptr (WebServer) server = NULL;

  g_test_init (&argc, &argv, NULL);
  web = server = web_server_start ();
  g_test_add_func ("/mail/addresses", test_addresses);
  g_test_add_func ("/mail/content", test_content);
  g_test_add_func ("/mail/security", test_security);
  g_test_add_func ("/mail/login-needs-tls", test_login_needs_tls);
  g_test_add_func ("/mail/headers", test_headers);
  g_test_add_func ("/mail/bad-settings", test_bad_settings);
  g_test_add_func ("/mail/refusals", test_refusals);
  g_test_add_func ("/mail/retries", test_retries);
  g_test_add_func ("/mail/silence", test_silence);
  return g_test_run ();
}
