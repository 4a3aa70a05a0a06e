#include "export/relay/server.h"

#include "export/relay/parcel.h"
#include "export/relay/turns.h"
#include "value/json.h"

typedef struct
{
  const CfWorkflow *workflow;
  CfHost *host;
  CfTurns *turns;
  FILE *input;
  FILE *output;
  GHashTable *errands; /* by the id of the message */

  /* A thread reads, so that a cancel is heard even while a task holds this one. */
  GAsyncQueue *messages; /* CfValue, handed over whole; undefined after the last */
  GMutex lock;
  GHashTable *cancelled; /* ids, until their message is seen to */
} Server;

/* What a task looks at, of a run that is somewhere else. */
typedef struct
{
  CfTicket id;
  CfProgram program;
  CfOp op;
  CfValue settings;
} Errand;

static void
free_errand (gpointer data)
{
  Errand *errand = data;

  g_free (errand->program.folder);
  cf_value_unref (errand->settings);
  g_free (errand);
}

static void
reply (Server *self, CfTicket id, const char *key, CfValue value)
{
  g_auto (CfValue) message =
      CF_OBJECT ({ CF_LITERAL ("id"), CF_NUMBER (id) }, { cf_string_new_static (key), value });
  g_autofree char *line = cf_json_print (message, 0);

  (void) fprintf (self->output, "%s\n", line);
  (void) fflush (self->output);
}

static void
refuse (Server *self, CfTicket id, const char *reason)
{
  g_autofree char *valid = g_utf8_make_valid (reason, -1);
  reply (self, id, "error", cf_string_new (valid, -1));
}

static CfTicket
get_id (CfValue message)
{
  CfValue id = cf_object_get (message, "id");
  return id.type == CF_VALUE_NUMBER && id.number > 0 && id.number < 0x1p53 ? (CfTicket) id.number
                                                                           : 0;
}

static gpointer
read_messages (gpointer data)
{
  Server *self = data;
  g_autofree char *line = NULL;
  size_t capacity = 0;
  ssize_t length;

  while ((length = getline (&line, &capacity, self->input)) >= 0)
    {
      CfValue message = CF_UNDEFINED;
      cf_json_parse (line, length, &message, NULL);
      if (cf_object_get (message, "cancel").type != CF_VALUE_UNDEFINED)
        {
          g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
          g_hash_table_add (self->cancelled, GSIZE_TO_POINTER (get_id (message)));
        }
      message = cf_value_or_null (message);
      g_async_queue_push (self->messages, g_memdup2 (&message, sizeof message));
      cf_host_wake (self->host);
    }
  g_async_queue_push (self->messages, g_new0 (CfValue, 1));
  cf_host_wake (self->host);
  return NULL;
}

static gboolean
is_cancelled (CfTicket id, gpointer data)
{
  Server *self = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return g_hash_table_contains (self->cancelled, GSIZE_TO_POINTER (id));
}

static void
end_errand (CfTicket id, CfOutcome outcome, gpointer data)
{
  Server *self = data;
  const Errand *errand = g_hash_table_lookup (self->errands, &id);

  if (errand->op.type->callee_setting != NULL && outcome.kind == CF_OUTCOME_PART)
    {
      g_autofree char *path = cf_value_dup_text (cf_object_get (outcome.value, "path"));
      cf_object_set (&outcome.value, "path", cf_parcel_pack_path (path));
    }
  reply (self, id, "reply", cf_parcel_pack_outcome (outcome));
  cf_value_unref (outcome.value);
  g_hash_table_remove (self->errands, &id);
}

static void
start_errand (Server *self, CfTicket id, CfValue parcel)
{
  g_auto (CfValue) request = CF_UNDEFINED;
  cf_parcel_open (parcel, &request, NULL);

  g_autofree char *type_name = cf_value_dup_text (cf_object_get (request, "type"));
  const CfNodeType *type = cf_registry_find (self->workflow->registry, type_name);
  if (type == NULL || !cf_node_type_is_task (type) || g_hash_table_contains (self->errands, &id))
    {
      refuse (self, id, _ ("That is not a task that can be started."));
      return;
    }

  g_autofree char *folder = cf_value_dup_text (cf_object_get (request, "folder"));
  Errand *errand = g_new0 (Errand, 1);
  errand->id = id;
  errand->op.type = type;
  errand->program.folder = *folder != '\0' ? g_canonicalize_filename (folder, NULL)
                                           : g_path_get_dirname (self->workflow->path);
  errand->settings = cf_list_new (0);
  for (guint i = 0; i < cf_node_type_count_settings (type); i++)
    cf_list_append (
        &errand->settings,
        cf_value_ref (cf_object_get (cf_object_get (request, "settings"), type->settings[i].name)));
  g_hash_table_add (self->errands, errand);

  CfWorld *world = cf_host_get_world (self->host);
  world->start_task (world, id, &(CfRequest){ &errand->program, &errand->op, errand->settings });
}

static void
cancel_errand (Server *self, CfTicket id)
{
  CfWorld *world = cf_host_get_world (self->host);

  g_mutex_lock (&self->lock);
  g_hash_table_remove (self->cancelled, GSIZE_TO_POINTER (id));
  g_mutex_unlock (&self->lock);
  world->cancel_task (world, id);
}

static void
obey (Server *self, CfValue message)
{
  CfTicket id = get_id (message);
  CfValue turn = cf_object_get (message, "advance");
  g_autoptr (GError) error = NULL;
  CfValue answer;

  if (cf_object_get (message, "cancel").type != CF_VALUE_UNDEFINED)
    cancel_errand (self, id);
  else if (cf_object_get (message, "perform").type == CF_VALUE_STRING)
    start_errand (self, id, cf_object_get (message, "perform"));
  else if (turn.type != CF_VALUE_OBJECT)
    refuse (self, id, _ ("A message is one line of JSON with “advance”, “perform” or “cancel”."));
  else if (cf_turns_take (self->turns, turn, &answer, &error))
    reply (self, id, "reply", answer);
  else
    refuse (self, id, error->message);
}

static gboolean
see_to_messages (gpointer data)
{
  Server *self = data;
  CfValue *place;

  if (self->input != NULL && (place = g_async_queue_try_pop (self->messages)) != NULL)
    {
      g_auto (CfValue) message = *place;
      g_free (place);
      if (message.type != CF_VALUE_UNDEFINED)
        {
          obey (self, message);
          cf_host_wake (self->host);
          return TRUE;
        }

      g_autoptr (GList) errands = g_hash_table_get_keys (self->errands);
      for (const GList *link = errands; link != NULL; link = link->next)
        cancel_errand (self, ((const Errand *) link->data)->id);
      self->input = NULL;
    }
  return self->input != NULL || g_hash_table_size (self->errands) > 0;
}

void
cf_relay_serve (const CfWorkflow *workflow, const char *environment, CfHost *host, FILE *input,
                FILE *output)
{
  g_autoptr (CfTurns) turns = cf_turns_new (workflow, environment, host);
  g_autoptr (GHashTable) errands =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, free_errand, NULL);
  g_autoptr (GHashTable) cancelled = g_hash_table_new (NULL, NULL);
  g_autoptr (GAsyncQueue) messages = g_async_queue_new ();
  Server self = { workflow, host, turns, input, output, errands, messages, .cancelled = cancelled };

  g_mutex_init (&self.lock);
  GThread *reader = g_thread_new ("messages", read_messages, &self);
  cf_host_serve (host, &(CfHostClient){ see_to_messages, end_errand, is_cancelled, &self });
  g_thread_join (reader);
  g_mutex_clear (&self.lock);
}
