/* One call to MongoDB. It is prepared on the engine's thread and carried out on a worker, so it
 * holds none of the run's values. */
#pragma once

#include "drivers/mongodb/convert.h"
#include "engine/task.h"

#include <mongoc/mongoc.h>

#define CF_MONGODB_MAX_RESULT_MB 64

typedef enum
{
  CF_MONGODB_PROBE,
  CF_MONGODB_FIND,
  CF_MONGODB_COUNT,
  CF_MONGODB_INSERT, /* this and the rest are writes */
  CF_MONGODB_UPDATE,
  CF_MONGODB_DELETE,
} CfMongoOperation;

typedef enum
{
  CF_MONGODB_CONNECTING,
  CF_MONGODB_SENT,
  CF_MONGODB_ABANDONED,
} CfMongoStage;

typedef struct
{
  CfMongoOperation operation;
  mongoc_uri_t *uri;
  char *identity; /* calls with the same one may share a client */
  char *collection;
  bson_t *filter;
  GPtrArray *documents; /* those to insert, or the update */
  gboolean many;
  gboolean upsert;

  int stage;               /* atomic: a call that is abandoned while connecting is never sent */
  mongoc_client_t *client; /* one to try first; afterwards, one that is fit for reuse */

  gboolean failed;
  bson_error_t error;
  CfValue reply; /* of a write */
  CfValue found;
} CfMongoCall;

/* request.c */
CfMongoCall *cf_mongo_call_new (CfTask *task, gboolean probe, GError **error);
void cf_mongo_call_free (CfMongoCall *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfMongoCall, cf_mongo_call_free)
/* The library's log handler: only there does it tell of an option that it passes over. */
void cf_mongo_note_warning (mongoc_log_level_t level, const char *domain, const char *message,
                            void *data);

/* exchange.c: the first blocks, and the second does not wait for the server. */
void cf_mongo_call_run (CfMongoCall *self);
void cf_mongo_close_client (mongoc_client_t *client);

/* outcome.c */
void cf_mongo_call_end_task (const CfMongoCall *self, CfTask *task);
