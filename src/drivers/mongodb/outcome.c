/* Turns a finished call into the task's output, or into an error with advice on retrying. */
#include "drivers/mongodb/call.h"

/* The server's codes. */
#define UNAUTHORIZED 13
#define AUTHENTICATION_FAILED 18

static const char *
get_server (const CfMongoCall *self)
{
  const mongoc_host_list_t *first = mongoc_uri_get_hosts (self->uri);

  return first != NULL ? first->host_and_port : mongoc_uri_get_srv_hostname (self->uri);
}

static double
count_changes (const CfMongoCall *self)
{
  static const char *const keys[] = { "insertedCount", "modifiedCount", "upsertedCount",
                                      "deletedCount" };
  double sum = 0;

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (cf_object_get (self->reply, keys[i]).type == CF_VALUE_NUMBER)
      sum += cf_object_get (self->reply, keys[i]).number;
  return sum;
}

static gboolean
is_cut_short (const char *message)
{
  static const char *const signs[] = { "socket error", "socket delivery", "interrupted",
                                       "shutdown",     "shut down",       "shutting down" };

  for (guint i = 0; i < G_N_ELEMENTS (signs); i++)
    if (strcasestr (message, signs[i]) != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
is_unauthorized (const bson_error_t *error)
{
  if (error->domain == MONGOC_ERROR_SERVER)
    return error->code == UNAUTHORIZED || error->code == AUTHENTICATION_FAILED;

  /* The library gives the same code to whatever ends a login, and keeps only the message. So that
   * must tell of a broken connection, a shutdown or an election. */
  return error->domain == MONGOC_ERROR_CLIENT && error->code == MONGOC_ERROR_CLIENT_AUTHENTICATE
         && !is_cut_short (error->message);
}

/* The library has no code for this. */
static gboolean
is_untrusted (const bson_error_t *error)
{
  return error->domain != MONGOC_ERROR_SERVER
         && strstr (error->message, "certificate verify failed") != NULL;
}

/* The network, a shutdown, an election, or a cursor that the server has dropped. */
static gboolean
may_pass (const bson_error_t *error)
{
  static const guint32 codes[] = { 6,   7,    43,    89,    91,    134,   189,
                                   262, 9001, 10107, 11600, 11602, 13435, 13436 };

  for (guint i = 0; i < G_N_ELEMENTS (codes); i++)
    if (error->domain == MONGOC_ERROR_SERVER && error->code == codes[i])
      return TRUE;
  return error->domain != MONGOC_ERROR_SERVER && error->domain != MONGOC_ERROR_BSON
         && !is_unauthorized (error) && !is_untrusted (error);
}

/* With `many`, the server does not say how far it came before an error. */
static gboolean
is_outcome_unknown (const CfMongoCall *self)
{
  if (self->operation < CF_MONGODB_INSERT || self->stage != CF_MONGODB_SENT
      || is_unauthorized (&self->error) || self->error.domain == MONGOC_ERROR_BSON)
    return FALSE;
  return cf_object_get (self->reply, "writeErrors").length == 0
         || (self->many && self->operation != CF_MONGODB_INSERT);
}

static char *
explain (const bson_error_t *error)
{
  if (is_untrusted (error))
    return g_strdup (_ ("the server’s certificate could not be verified. Check the host’s name, or "
                        "name a private authority’s certificate file in SSL_CERT_FILE"));

  char *cause = g_strdup (error->message);
  /* The library cuts a long message, which could leave a part of a secret in a quoted value. */
  if (strlen (cause) == sizeof error->message - 1)
    cause[strcspn (cause, "\"'{")] = '\0';
  if (g_str_has_suffix (g_strchomp (cause), "."))
    cause[strlen (cause) - 1] = '\0';
  return cause;
}

static void
fail (const CfMongoCall *self, CfTask *task)
{
  CfFailure failure = {
    .type = is_unauthorized (&self->error) ? "UnauthorizedException" : NULL,
    .advice = may_pass (&self->error) ? CF_RETRY_MAY_HELP : CF_RETRY_CANNOT_HELP,
  };
  g_autofree char *cause = explain (&self->error);
  g_autofree char *effect = NULL;
  guint changed = (guint) count_changes (self);

  if (is_outcome_unknown (self))
    effect = g_strdup (_ ("The outcome is unknown: the write may have taken effect."));
  else if (changed > 0)
    effect = g_strdup_printf (_ ("Documents written before that: %u."), changed);
  if (effect != NULL)
    failure.advice = CF_RETRY_MAY_HARM;

  cf_task_fail (task, failure, _ ("The call to MongoDB at %s failed: %s.%s%s"), get_server (self),
                cause, effect ? " " : "", effect ? effect : "");
}

void
cf_mongo_call_end_task (const CfMongoCall *self, CfTask *task)
{
  if (self->failed)
    {
      fail (self, task);
      return;
    }
  if (self->operation < CF_MONGODB_INSERT)
    cf_task_mark_harmless (task);
  if (self->operation == CF_MONGODB_PROBE)
    cf_task_succeed (task,
                     cf_string_printf (_ ("Connected to the database “%s” at %s."),
                                       mongoc_uri_get_database (self->uri), get_server (self)));
  else
    cf_task_succeed (task,
                     CF_OBJECT ({ CF_LITERAL ("documents"), cf_value_ref (self->found) },
                                { CF_LITERAL ("changed"), CF_NUMBER (count_changes (self)) }));
}
