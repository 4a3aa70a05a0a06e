/* HTTP and HTTPS servers for tests, and an SMTP server that misbehaves on request.
 * web-server.mjs lists their routes. */
#pragma once

#include "support/server.h"

typedef struct
{
  Server *server;
  guint16 port;
  char *url;        /* http://127.0.0.1:PORT */
  char *other_url;  /* the same routes at another origin */
  char *secure_url; /* the same over TLS, after server_trust() */
  char *smtp_url;
  GStrv variables; /* those four as api, other, secure and smtp, for RunOptions */
} WebServer;

WebServer *web_server_start (void);
void web_server_free (WebServer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WebServer, web_server_free)

/* What arrived since the last call: ["GET /status/503", "MAIL FROM:<…>"], and [{to, data}]. */
CfValue web_server_take_requests (WebServer *self);
void web_server_assert_requests (WebServer *self, const char *wanted); /* takes them too */
CfValue web_server_take_mails (WebServer *self);
CfValue web_server_take_chats (WebServer *self); /* [{text, channel}], as posted to Slack */
