/* A real MongoDB server for tests (mongod), which demands a login and offers TLS. */
#pragma once

#include "support/server.h"

#define MONGO_SERVER_USER "robot"
#define MONGO_SERVER_PASSWORD "m0ngo-Pass"

typedef struct
{
  Server *server;
  char *uri; /* for the `uri` setting: has the user and the database "shop", but no password */
  guint16 port;
} MongoServer;

/* Without mongod, it skips the test and gives NULL. It takes seconds, so share one. */
MongoServer *mongo_server_start (void);
void mongo_server_free (MongoServer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MongoServer, mongo_server_free)

/* Kills it, unless it is dead already, and starts it again on the same port. */
void mongo_server_restart (MongoServer *self);
/* The same, but it shuts down in good order. */
void mongo_server_restart_gently (MongoServer *self);

/* Runs a command without the product's own driver. Both ways it is Extended JSON, in which ' may
 * stand for ". */
CfValue mongo_server_command (MongoServer *self, const char *database, const char *command);
/* Every document of a collection in "shop". */
CfValue mongo_server_read (MongoServer *self, const char *collection);
/* The next command of that name, such as "insert", waits this long before it is carried out.
 * Another stall waits for that too, unless the server is restarted first. */
void mongo_server_stall (MongoServer *self, const char *command, guint milliseconds);
