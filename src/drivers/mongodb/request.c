/* Reads a task's settings into a call, and refuses what is unsafe to send. */
#include "drivers/mongodb/call.h"

static _Thread_local gboolean was_warned;

/* Other drivers' addresses often have these, and no call is the less safe without them. */
static gboolean
names_harmless_option (const char *warning)
{
  static const char *const names[] = { "\"maxconnecting\"", "\"servermonitoringmode\"",
                                       "\"timeoutms\"", "\"uuidrepresentation\"" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (strcasestr (warning, names[i]) != NULL)
      return TRUE;
  return FALSE;
}

void
cf_mongo_note_warning (mongoc_log_level_t level, const char *domain, const char *message,
                       void *data)
{
  was_warned |= level <= MONGOC_LOG_LEVEL_WARNING && !names_harmless_option (message);
}

static gboolean
read_address (CfMongoCall *self, CfTask *task, GError **error)
{
  g_autofree char *address = cf_task_dup_text (task, "uri");
  g_autofree char *password = cf_task_dup_text (task, "password");

  was_warned = FALSE;
  /* The library's own message may quote a part of a password. */
  self->uri = mongoc_uri_new_with_error (address, NULL);
  if (self->uri == NULL)
    return cf_mongodb_refuse (error, _ ("the address or one of its options is not valid; it should "
                                        "look like mongodb://user@host/database"));
  if (was_warned)
    return cf_mongodb_refuse (error,
                              _ ("an option in the address is unknown, outdated or repeated; "
                                 "correct it or take it out"));
  if (mongoc_uri_get_database (self->uri) == NULL)
    return cf_mongodb_refuse (error, _ ("the address names no database; add /NAME after the host"));
  if (!mongoc_write_concern_is_acknowledged (mongoc_uri_get_write_concern (self->uri)))
    return cf_mongodb_refuse (error, _ ("w=0 would hide failures; take it out of the address"));
  if (password != NULL && *password != '\0')
    {
      if (mongoc_uri_get_username (self->uri) == NULL)
        return cf_mongodb_refuse (
            error, _ ("a password needs a user, as in mongodb://user@host/database"));
      mongoc_uri_set_password (self->uri, password);
    }

  /* The task's timeout rules, not the library's five minutes, which 0 also stands for. */
  if (mongoc_uri_get_option_as_int32 (self->uri, MONGOC_URI_SOCKETTIMEOUTMS, 0) == 0)
    mongoc_uri_set_option_as_int32 (self->uri, MONGOC_URI_SOCKETTIMEOUTMS, G_MAXINT32);
  self->identity =
      g_strdup_printf ("%zu %s%s", strlen (address), address, password ? password : "");
  return TRUE;
}

/* See expr/filter.h. */
static gboolean
has_empty_clause (CfValue value)
{
  for (guint i = 0; value.type == CF_VALUE_LIST && i < value.length; i++)
    if (has_empty_clause (value.items[i]))
      return TRUE;

  for (guint i = 0; value.type == CF_VALUE_OBJECT && i < value.length; i++)
    {
      CfValue key = value.members[i].key;
      CfValue inner = value.members[i].value;

      if (cf_string_is (key, "$and") && inner.type == CF_VALUE_LIST && inner.length == 1
          && inner.items[0].type == CF_VALUE_OBJECT && inner.items[0].length == 0)
        return TRUE;
      if (!cf_string_is (key, "$eq") && has_empty_clause (inner))
        return TRUE;
    }
  return FALSE;
}

static gboolean
read_filter (CfMongoCall *self, CfValue filter, GError **error)
{
  gboolean writes = self->operation >= CF_MONGODB_INSERT;

  self->filter = bson_new ();
  if (filter.type != CF_VALUE_OBJECT)
    return !writes || cf_mongodb_refuse (error, _ ("an update or a delete needs a filter"));
  if (!cf_bson_append_members (self->filter, filter, error))
    return FALSE;
  if (writes && has_empty_clause (filter))
    return cf_mongodb_refuse (error,
                              _ ("the filter came out empty from data, and would match "
                                 "every document; if that is meant, write {} as the filter"));
  return TRUE;
}

static gboolean
add_document (CfMongoCall *self, CfValue fields, GError **error)
{
  if (fields.type != CF_VALUE_OBJECT)
    return cf_mongodb_refuse (error, _ ("the document must be an object with the fields to write"));
  for (guint i = 0; i < fields.length; i++)
    {
      g_autofree char *name = cf_value_dup_text (fields.members[i].key);

      if (name[0] == '$' || strstr (name, ".$") != NULL)
        return cf_mongodb_refuse (error, _ ("a document holds fields, not operators, so a field’s "
                                            "name cannot start with $"));
    }

  g_autoptr (bson_t) document = bson_new ();
  if (self->operation == CF_MONGODB_INSERT && !cf_object_find (fields, CF_LITERAL ("_id")))
    {
      bson_oid_t id;

      bson_oid_init (&id, NULL);
      BSON_APPEND_OID (document, "_id", &id);
    }
  if (!cf_bson_append_members (document, fields, error))
    return FALSE;
  g_ptr_array_add (self->documents, self->operation == CF_MONGODB_INSERT
                                        ? g_steal_pointer (&document)
                                        : BCON_NEW ("$set", BCON_DOCUMENT (document)));
  return TRUE;
}

static gboolean
read_documents (CfMongoCall *self, CfValue given, GError **error)
{
  if (given.type != CF_VALUE_LIST || self->operation == CF_MONGODB_UPDATE)
    return add_document (self, given, error);
  for (guint i = 0; i < given.length; i++)
    if (!add_document (self, given.items[i], error))
      return FALSE;
  return TRUE;
}

static gboolean
read_operation (CfMongoCall *self, CfTask *task, GError **error)
{
  static const char *const names[] = {
    [CF_MONGODB_FIND] = "find",     [CF_MONGODB_COUNT] = "count",   [CF_MONGODB_INSERT] = "insert",
    [CF_MONGODB_UPDATE] = "update", [CF_MONGODB_DELETE] = "delete",
  };
  CfValue collection = cf_task_get (task, "collection");

  for (guint i = CF_MONGODB_FIND; i < G_N_ELEMENTS (names); i++)
    if (cf_string_is (cf_task_get (task, "operation"), names[i]))
      self->operation = i;
  self->many = cf_value_is_truthy (cf_task_get (task, "many"));
  self->upsert = cf_value_is_truthy (cf_task_get (task, "upsert"));
  self->collection = cf_value_dup_text (collection);
  if (cf_value_is_container (collection) || *self->collection == '\0'
      || strchr (self->collection, '$') != NULL || strlen (self->collection) < collection.length)
    return cf_mongodb_refuse (error, _ ("the collection’s name must be text with no $ in it"));

  if (self->operation != CF_MONGODB_INSERT
      && !read_filter (self, cf_task_get (task, "filter"), error))
    return FALSE;
  return (self->operation != CF_MONGODB_INSERT && self->operation != CF_MONGODB_UPDATE)
         || read_documents (self, cf_task_get (task, "document"), error);
}

CfMongoCall *
cf_mongo_call_new (CfTask *task, gboolean probe, GError **error)
{
  g_autoptr (CfMongoCall) self = g_new0 (CfMongoCall, 1);

  self->documents = g_ptr_array_new_with_free_func ((GDestroyNotify) bson_destroy);
  if (!read_address (self, task, error) || (!probe && !read_operation (self, task, error)))
    return NULL;
  return g_steal_pointer (&self);
}

void
cf_mongo_call_free (CfMongoCall *self)
{
  g_clear_pointer (&self->client, cf_mongo_close_client);
  g_clear_pointer (&self->uri, mongoc_uri_destroy);
  g_clear_pointer (&self->filter, bson_destroy);
  g_ptr_array_unref (self->documents);
  cf_value_unref (self->reply);
  cf_value_unref (self->found);
  g_free (self->identity);
  g_free (self->collection);
  g_free (self);
}
