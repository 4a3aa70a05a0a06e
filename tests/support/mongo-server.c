#include "support/mongo-server.h"

#include "support/folder.h"
#include "support/match.h"

#include <mongoc/mongoc.h>
#include <sys/wait.h>

static CfValue
send_command (MongoServer *self, const char *login, const char *database, const char *command)
{
  g_autofree char *uri = g_strdup_printf ("mongodb://%s127.0.0.1:%u/admin", login, self->port);
  g_autofree char *json = g_strdelimit (g_strdup (command), "'", '"');
  mongoc_client_t *client = mongoc_client_new (uri);
  bson_error_t error;
  bson_t *request = bson_new_from_json ((const guint8 *) json, -1, &error);
  bson_t reply;

  if (!request || !mongoc_client_command_simple (client, database, request, NULL, &reply, &error))
    g_error ("%s: %s", command, error.message);

  char *text = bson_as_relaxed_extended_json (&reply, NULL);
  CfValue value = parse_json (text);
  bson_free (text);
  bson_destroy (&reply);
  bson_destroy (request);
  mongoc_client_reset (client); /* or it would log out, and complain if it had no login */
  mongoc_client_destroy (client);
  return value;
}

/* mongod wants the key and the certificate in one file. */
static void
make_certificate (Server *server)
{
  Folder folder = { server->folder };

  server_make_certificate (server);
  g_autofree char *key = folder_read (&folder, "key.pem");
  g_autofree char *certificate = folder_read (&folder, "cert.pem");
  g_autofree char *both = g_strconcat (key, certificate, NULL);
  folder_write (&folder, "both.pem", both);
}

static void
launch (MongoServer *self)
{
  g_autofree char *command =
      g_strdup_printf ("mongod --bind_ip 127.0.0.1 --port %u --dbpath . --nounixsocket --auth "
                       "--wiredTigerCacheSizeGB 0.25 --setParameter enableTestCommands=1 "
                       "--tlsMode allowTLS --tlsCertificateKeyFile both.pem --tlsCAFile cert.pem "
                       "--tlsAllowConnectionsWithoutCertificates "
                       "--setParameter diagnosticDataCollectionEnabled=false",
                       self->port);
  g_auto (GStrv) argv = g_strsplit (command, " ", -1);

  server_start (self->server, (const char *const *) argv);
  server_await_port (self->server, self->port);
}

MongoServer *
mongo_server_start (void)
{
  if (!server_require ("mongod"))
    return NULL;

  MongoServer *self = g_new0 (MongoServer, 1);
  self->server = server_new ();
  self->port = server_pick_port ();
  self->uri = g_strdup_printf ("mongodb://" MONGO_SERVER_USER "@127.0.0.1:%u/shop", self->port);
  mongoc_init ();
  make_certificate (self->server);
  launch (self);

  /* A server with no users lets a local client make the first. */
  cf_value_unref (send_command (
      self, "", "admin",
      "{'createUser': 'owner', 'pwd': 'owner', 'roles': ['root'], 'writeConcern': {'j': true}}"));
  cf_value_unref (mongo_server_command (self, "shop",
                                        "{'createUser': '" MONGO_SERVER_USER
                                        "', 'pwd': '" MONGO_SERVER_PASSWORD "', "
                                        "'roles': ['readWrite'], 'writeConcern': {'j': true}}"));
  return self;
}

void
mongo_server_free (MongoServer *self)
{
  server_free (self->server);
  g_free (self->uri);
  g_free (self);
}

static void
restart (MongoServer *self, int signal)
{
  kill (self->server->pid, signal);
  waitpid (self->server->pid, NULL, 0);
  launch (self);
}

void
mongo_server_restart (MongoServer *self)
{
  restart (self, SIGKILL);
}

void
mongo_server_restart_gently (MongoServer *self)
{
  restart (self, SIGTERM);
}

CfValue
mongo_server_command (MongoServer *self, const char *database, const char *command)
{
  return send_command (self, "owner:owner@", database, command);
}

CfValue
mongo_server_read (MongoServer *self, const char *collection)
{
  g_autofree char *command = g_strdup_printf ("{'find': '%s', 'batchSize': 100000}", collection);
  g_auto (CfValue) reply = mongo_server_command (self, "shop", command);

  return cf_value_ref (cf_object_get (cf_object_get (reply, "cursor"), "firstBatch"));
}

void
mongo_server_stall (MongoServer *self, const char *command, guint milliseconds)
{
  g_autofree char *request =
      g_strdup_printf ("{'configureFailPoint': 'failCommand', 'mode': {'times': 1}, 'data': "
                       "{'failCommands': ['%s'], 'blockConnection': true, 'blockTimeMS': %u}}",
                       command, milliseconds);

  cf_value_unref (mongo_server_command (self, "admin", request));
}
