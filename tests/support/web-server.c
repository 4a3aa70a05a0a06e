#include "support/web-server.h"

#include "support/match.h"

static char *
pick_url (const char *scheme)
{
  return g_strdup_printf ("%s://127.0.0.1:%u", scheme, server_pick_port ());
}

WebServer *
web_server_start (void)
{
  g_autofree char *script =
      g_test_build_filename (G_TEST_DIST, "tests", "support", "web-server.mjs", NULL);
  g_autofree char *variables = NULL;
  WebServer *self = g_new0 (WebServer, 1);

  self->server = server_new ();
  self->port = server_pick_port ();
  self->url = g_strdup_printf ("http://127.0.0.1:%u", self->port);
  self->other_url = pick_url ("http");
  self->secure_url = pick_url ("https");
  self->smtp_url = pick_url ("smtp");
  variables = g_strdup_printf ("api=%s other=%s secure=%s smtp=%s", self->url, self->other_url,
                               self->secure_url, self->smtp_url);
  self->variables = g_strsplit (variables, " ", -1);

  /* It opens its ports in order, so the last one answers for all. */
  server_make_certificate (self->server);
  server_start (self->server, (const char *[]){ "node", script, self->smtp_url, self->secure_url,
                                                self->other_url, self->url, NULL });
  server_await_port (self->server, self->port);
  return self;
}

void
web_server_free (WebServer *self)
{
  server_free (self->server);
  g_free (self->url);
  g_free (self->other_url);
  g_free (self->secure_url);
  g_free (self->smtp_url);
  g_strfreev (self->variables);
  g_free (self);
}

CfValue
web_server_take_requests (WebServer *self)
{
  return server_fetch_json (self->port, "/take/requests");
}

void
web_server_assert_requests (WebServer *self, const char *wanted)
{
  g_auto (CfValue) requests = web_server_take_requests (self);
  assert_matches (requests, wanted);
}

CfValue
web_server_take_mails (WebServer *self)
{
  return server_fetch_json (self->port, "/take/mails");
}

CfValue
web_server_take_chats (WebServer *self)
{
  return server_fetch_json (self->port, "/take/chats");
}
