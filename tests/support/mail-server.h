/* A real mail server for tests (mailpit), which demands TLS and a login. */
#pragma once

#include "support/server.h"

#define MAIL_SERVER_USER "robot"
#define MAIL_SERVER_PASSWORD "s3cret-Pass"

typedef enum
{
  MAIL_SERVER_STARTTLS,
  MAIL_SERVER_SMTPS,
} MailServerKind;

typedef struct
{
  Server *server;
  char *url; /* for the `server` setting */
  guint16 api_port;
} MailServer;

/* Its certificate is trusted from now on. Without mailpit, it skips the test and gives NULL. */
MailServer *mail_server_start (MailServerKind kind);
void mail_server_free (MailServer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MailServer, mail_server_free)

guint mail_server_count (MailServer *self);
/* The newest mail, decoded: {From, To, Cc, Bcc, Subject, Text, HTML, Attachments, MessageID}. */
CfValue mail_server_read (MailServer *self);
/* A piece of it: "raw", or "part/2". */
char *mail_server_read_piece (MailServer *self, const char *piece);
