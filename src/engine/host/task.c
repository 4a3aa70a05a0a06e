#include "engine/host/private.h"

CfValue
cf_task_get (CfTask *self, const char *setting)
{
  const CfNodeType *type = self->request.op->type;
  return self->request.settings.items[cf_node_type_find_setting (type, setting) - type->settings];
}

char *
cf_task_dup_text (CfTask *self, const char *setting)
{
  CfValue value = cf_task_get (self, setting);
  return cf_value_is_nullish (value) ? NULL : cf_value_dup_text (value);
}

char *
cf_task_resolve_path (CfTask *self, const char *path)
{
  return g_path_is_absolute (path) ? g_strdup (path)
                                   : g_build_filename (self->request.program->folder, path, NULL);
}

void
cf_task_end (CfTask *self, CfOutcome outcome)
{
  self->outcome = outcome;
  self->ended = TRUE;
  g_queue_push_tail (&self->host->ended, self);
}

static CfRetryAdvice
advise_on_success (const CfTask *self)
{
  return self->harmless ? CF_RETRY_MAY_HELP : CF_RETRY_MAY_HARM;
}

void
cf_task_succeed (CfTask *self, CfValue output)
{
  cf_task_end (self, (CfOutcome){ CF_OUTCOME_DONE, output, advise_on_success (self) });
}

void
cf_task_hand_back (CfTask *self, CfValue part)
{
  cf_task_end (self, (CfOutcome){ CF_OUTCOME_PART, part, advise_on_success (self) });
}

void
cf_task_mark_harmless (CfTask *self)
{
  self->harmless = TRUE;
}

const CfTransactions *
cf_task_get_transactions (CfTask *self)
{
  return &self->request.transactions;
}

void
cf_task_fail (CfTask *self, CfFailure failure, const char *format, ...)
{
  const CfNodeType *type = self->request.op->type;
  CfValue fields = failure.details.type == CF_VALUE_OBJECT ? failure.details : cf_object_new (3);
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  /* Servers and file names put any bytes they like into a message. */
  g_autofree char *valid = g_utf8_make_valid (message, -1);
  cf_object_set (&fields, "type",
                 cf_string_new (failure.type != NULL ? failure.type : type->error_type, -1));
  cf_object_set (&fields, "errorCode", cf_string_new (type->error_code, -1));
  cf_object_set (&fields, "message", cf_string_new (valid, -1));
  cf_task_end (self, (CfOutcome){ CF_OUTCOME_FAILED, fields, failure.advice, failure.retry_after });
}

GCancellable *
cf_task_get_cancellable (CfTask *self)
{
  if (self->cancellable == NULL)
    self->cancellable = g_cancellable_new ();
  return self->cancellable;
}

gboolean
cf_task_should_stop (CfTask *self)
{
  const CfHostClient *client = self->host->client;

  return client != NULL ? client->should_stop (self->ticket, client->data)
                        : cf_host_should_stop (self->host, self->ticket);
}

gpointer
cf_task_get_shared (CfTask *self, const CfShared *shared)
{
  GArray *all = self->host->shared;

  for (guint i = 0; i < all->len; i++)
    if (g_array_index (all, CfMade, i).shared == shared)
      return g_array_index (all, CfMade, i).thing;

  CfMade made = { shared, shared->create () };
  g_array_append_val (all, made);
  return made.thing;
}
