#include "support/mail-server.h"

MailServer *
mail_server_start (MailServerKind kind)
{
  gboolean smtps = kind == MAIL_SERVER_SMTPS;
  g_autofree char *logins = NULL;
  g_autofree char *command = NULL;
  g_auto (GStrv) argv = NULL;
  MailServer *self;
  guint16 port;

  if (!server_require ("mailpit"))
    return NULL;

  port = server_pick_port ();
  self = g_new0 (MailServer, 1);
  self->server = server_new ();
  self->url = g_strdup_printf ("%s://127.0.0.1:%u", smtps ? "smtps" : "smtp", port);
  self->api_port = server_pick_port ();

  logins = g_build_filename (self->server->folder, "logins", NULL);
  g_assert_true (g_file_set_contents (logins, MAIL_SERVER_USER ":" MAIL_SERVER_PASSWORD, -1, NULL));
  server_make_certificate (self->server);
  server_trust (self->server);

  command = g_strdup_printf ("mailpit --smtp 127.0.0.1:%u --listen 127.0.0.1:%u --database mail.db "
                             "--disable-version-check --smtp-disable-rdns --smtp-auth-file logins "
                             "--smtp-tls-cert cert.pem --smtp-tls-key key.pem --smtp-require-%s",
                             port, self->api_port, smtps ? "tls" : "starttls");
  argv = g_strsplit (command, " ", -1);
  server_start (self->server, (const char *const *) argv);
  server_await_port (self->server, port);
  server_await_port (self->server, self->api_port);
  return self;
}

void
mail_server_free (MailServer *self)
{
  server_free (self->server);
  g_free (self->url);
  g_free (self);
}

guint
mail_server_count (MailServer *self)
{
  g_auto (CfValue) list = server_fetch_json (self->api_port, "/api/v1/messages");

  return (guint) cf_object_get (list, "total").number;
}

CfValue
mail_server_read (MailServer *self)
{
  return server_fetch_json (self->api_port, "/api/v1/message/latest");
}

char *
mail_server_read_piece (MailServer *self, const char *piece)
{
  g_auto (CfValue) mail = mail_server_read (self);
  g_autofree char *id = cf_value_dup_text (cf_object_get (mail, "ID"));
  g_autofree char *path = g_strdup_printf ("/api/v1/message/%s/%s", id, piece);

  return server_fetch (self->api_port, "GET", path);
}
