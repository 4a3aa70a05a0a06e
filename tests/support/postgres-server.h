/* A real PostgreSQL server for tests, which demands a password and offers TLS. */
#pragma once

#include "support/server.h"

#define POSTGRES_SERVER_USER "robot"
#define POSTGRES_SERVER_PASSWORD "pg-s3cret-Pass"

typedef struct
{
  Server *server;
  char *url; /* for the `database` setting: it names the user, but holds no password */
  guint16 port;
} PostgresServer;

/* Takes a second or two, so share one. Without PostgreSQL, it skips the test and gives NULL. */
PostgresServer *postgres_server_start (void);
void postgres_server_free (PostgresServer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PostgresServer, postgres_server_free)

/* Ends it as a crash would, from any thread; then starts it again with its data, on its port. */
void postgres_server_kill (PostgresServer *self);
void postgres_server_revive (PostgresServer *self);

/* What psql prints for `sql`, which must succeed: a line for each row, with | between cells. */
char *postgres_server_query (PostgresServer *self, const char *sql);
void postgres_server_clear (PostgresServer *self); /* drops every table */
