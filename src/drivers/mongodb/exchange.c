/* The part of a call that waits for the server, on a worker. */
#include "drivers/mongodb/call.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (mongoc_collection_t, mongoc_collection_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (mongoc_cursor_t, mongoc_cursor_destroy)

void
cf_mongo_close_client (mongoc_client_t *client)
{
  /* With its sessions forgotten, it has nothing to tell a server that may never answer. */
  mongoc_client_reset (client);
  mongoc_client_destroy (client);
}

static gboolean
run_command (CfMongoCall *self, const bson_t *command)
{
  const mongoc_read_prefs_t *where =
      self->operation < CF_MONGODB_INSERT ? mongoc_client_get_read_prefs (self->client) : NULL;

  return mongoc_client_command_simple (self->client, mongoc_uri_get_database (self->uri), command,
                                       where, NULL, &self->error);
}

/* The ping finds a dead connection while it is still sure that nothing was written. A client
 * outside a pool tries each server once, so a refusal is prompt. */
static gboolean
connect_client (CfMongoCall *self)
{
  g_autoptr (bson_t) ping = BCON_NEW ("ping", BCON_INT32 (1));

  if (self->client != NULL && run_command (self, ping))
    return TRUE;
  g_clear_pointer (&self->client, cf_mongo_close_client);
  self->client = mongoc_client_new_from_uri_with_error (self->uri, &self->error);
  if (self->client == NULL)
    return FALSE;
  mongoc_client_set_error_api (self->client, MONGOC_ERROR_API_VERSION_2);
  return run_command (self, ping);
}

/* Any user may ask this, but unlike a ping it needs a login. */
static gboolean
probe (CfMongoCall *self)
{
  g_autoptr (bson_t) command =
      BCON_NEW ("listCollections", BCON_INT32 (1), "nameOnly", BCON_BOOL (true),
                "authorizedCollections", BCON_BOOL (true));

  return run_command (self, command);
}

static gboolean
find (CfMongoCall *self, mongoc_collection_t *collection)
{
  g_autoptr (mongoc_cursor_t) cursor =
      mongoc_collection_find_with_opts (collection, self->filter, NULL, NULL);
  const bson_t *document;
  gsize bytes = 0;

  while (g_atomic_int_get (&self->stage) != CF_MONGODB_ABANDONED
         && mongoc_cursor_next (cursor, &document))
    {
      bytes += document->len;
      if (bytes > (gsize) CF_MONGODB_MAX_RESULT_MB << 20)
        {
          bson_set_error (&self->error, MONGOC_ERROR_BSON, MONGOC_ERROR_BSON_INVALID,
                          _ ("the documents come to more than %d MB; narrow the filter"),
                          CF_MONGODB_MAX_RESULT_MB);
          return FALSE;
        }
      cf_list_append (&self->found, cf_bson_to_value (document));
    }
  return !mongoc_cursor_error (cursor, &self->error);
}

static gboolean
count (CfMongoCall *self, mongoc_collection_t *collection)
{
  gint64 number =
      mongoc_collection_count_documents (collection, self->filter, NULL, NULL, NULL, &self->error);

  cf_value_replace (&self->found, CF_NUMBER (number));
  return number >= 0;
}

static gboolean
change (CfMongoCall *self, mongoc_collection_t *collection)
{
  const bson_t **documents = (const bson_t **) self->documents->pdata;
  g_autoptr (bson_t) options = NULL;
  bson_t reply;
  gboolean done;

  if (self->operation == CF_MONGODB_DELETE)
    done = (self->many ? mongoc_collection_delete_many : mongoc_collection_delete_one) (
        collection, self->filter, NULL, &reply, &self->error);
  else if (self->operation == CF_MONGODB_UPDATE)
    {
      options = BCON_NEW ("validate", BCON_BOOL (false), "upsert", BCON_BOOL (self->upsert));
      done = (self->many ? mongoc_collection_update_many : mongoc_collection_update_one) (
          collection, self->filter, documents[0], options, &reply, &self->error);
    }
  else if (self->documents->len == 0)
    return TRUE;
  else
    {
      options = BCON_NEW ("validate", BCON_BOOL (false));
      done = mongoc_collection_insert_many (collection, documents, self->documents->len, options,
                                            &reply, &self->error);
      for (guint i = 0; done && i < self->documents->len; i++)
        cf_list_append (&self->found, cf_bson_to_value (documents[i]));
    }
  self->reply = cf_bson_to_value (&reply);
  bson_destroy (&reply);
  return done;
}

static gboolean
operate (CfMongoCall *self)
{
  if (self->operation == CF_MONGODB_PROBE)
    return probe (self);

  g_autoptr (mongoc_collection_t) collection = mongoc_client_get_collection (
      self->client, mongoc_uri_get_database (self->uri), self->collection);
  self->found = cf_list_new (0);
  if (self->operation == CF_MONGODB_FIND)
    return find (self, collection);
  return self->operation == CF_MONGODB_COUNT ? count (self, collection) : change (self, collection);
}

void
cf_mongo_call_run (CfMongoCall *self)
{
  self->failed =
      !connect_client (self)
      || !g_atomic_int_compare_and_exchange (&self->stage, CF_MONGODB_CONNECTING, CF_MONGODB_SENT)
      || !operate (self);
  if (self->failed && self->error.domain != MONGOC_ERROR_SERVER)
    g_clear_pointer (&self->client, cf_mongo_close_client);
}
