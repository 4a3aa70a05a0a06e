/* A real server for tests: a child process with a temporary folder, on free loopback ports.
 * It dies with the test program, however that ends. See web-server.h and mail-server.h. */
#pragma once

#include "value/value.h"

typedef struct
{
  char *folder;
  GPid pid;
} Server;

Server *server_new (void);
void server_free (Server *self); /* stops it, and removes its folder */
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Server, server_free)

/* A port that nothing listens on, and that no earlier call gave. */
guint16 server_pick_port (void);

/* Whether `program` is on the PATH. If it is not, the test is marked as skipped. */
gboolean server_require (const char *program);

/* Runs `argv` in the folder, with its output in server.log there. */
void server_start (Server *self, const char *const *argv);
void server_await_port (Server *self, guint16 port);

/* Writes cert.pem and key.pem for 127.0.0.1 in the folder. The certificate is its own authority. */
void server_make_certificate (Server *self);
/* Makes this process and its later children trust that certificate, or none for NULL. */
void server_trust (Server *self);

/* The body of a plain HTTP request to a loopback port, made without the product's own client. */
char *server_fetch (guint16 port, const char *method, const char *path);
CfValue server_fetch_json (guint16 port, const char *path);
