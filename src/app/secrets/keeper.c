#include "app/secrets/keeper.h"

#include "engine/host/keyring.h"
#include "model/edit/edits.h"
#include "model/environments.h"
#include "model/secret-names.h"

#define SOLE_SECRET "^\\{\\{\\s*\\$secret\\.(\\w+)\\s*\\}\\}$"

/* One change to the keyring. */
typedef struct
{
  char *environment;
  char *name;
  char *text;
  char *id; /* with `setting`, where the text was typed; or NULL */
  char *setting;
  char *present; /* the secret that the setting names so far, or NULL */
} Change;

struct _CfSecretKeeper
{
  GObject parent_instance;

  CfEditor *editor; /* which owns this */
  char *environment;
  Change *typing;
  GQueue changes; /* the first is under way; one at a time, so that the last one typed wins */
};

G_DEFINE_FINAL_TYPE (CfSecretKeeper, cf_secret_keeper, G_TYPE_OBJECT)

static void
free_change (Change *change)
{
  g_free (change->environment);
  g_free (change->name);
  g_free (change->text);
  g_free (change->id);
  g_free (change->setting);
  g_free (change->present);
  g_free (change);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Change, free_change)

/* The keyring may take minutes, and the node be given another id meanwhile. */
static void
follow_ids (CfSecretKeeper *self)
{
  for (GList *link = self->changes.head; link; link = link->next)
    {
      Change *change = link->data;
      const char *id = change->id ? cf_editor_get_new_id (self->editor, change->id) : NULL;

      if (!id)
        continue;
      g_free (change->id);
      change->id = g_strdup (id);
    }
}

CfSecretKeeper *
cf_secret_keeper_get (CfEditor *editor)
{
  CfSecretKeeper *self = g_object_get_data (G_OBJECT (editor), "keeper");

  if (!self)
    {
      self = g_object_new (CF_TYPE_SECRET_KEEPER, NULL);
      self->editor = editor;
      g_signal_connect_swapped (editor, "changed", G_CALLBACK (follow_ids), self);
      g_object_set_data_full (G_OBJECT (editor), "keeper", self, g_object_unref);
    }
  return self;
}

const char *
cf_secret_keeper_get_environment (CfSecretKeeper *self)
{
  const CfWorkflow *workflow = cf_editor_get_workflow (self->editor);

  /* Once it is gone it stays unchosen, even if one of its name comes back. */
  if (!cf_environments_find (workflow->environments, self->environment))
    g_clear_pointer (&self->environment, g_free);
  return self->environment;
}

void
cf_secret_keeper_set_environment (CfSecretKeeper *self, const char *name)
{
  char *chosen = g_strdup (name);

  cf_secret_keeper_commit (self);
  g_free (self->environment);
  self->environment = chosen;
  g_signal_emit_by_name (self, "changed");
}

typedef struct
{
  char *environment;
  GStrv names;
  gboolean complete;
} Fetch;

static void
free_fetch (gpointer data)
{
  Fetch *fetch = data;

  g_free (fetch->environment);
  g_strfreev (fetch->names);
  g_free (fetch);
}

static void
fetch_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Fetch *fetch = data;
  CfSecrets *secrets = cf_secrets_new ();

  fetch->complete = cf_secrets_fetch (secrets, fetch->environment,
                                      (const char *const *) fetch->names, TRUE, NULL);
  g_task_return_pointer (task, secrets, (GDestroyNotify) cf_secrets_free);
}

void
cf_secret_keeper_fetch (CfSecretKeeper *self, GCancellable *cancellable, GAsyncReadyCallback done,
                        gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, done, data);
  Fetch *fetch = g_new0 (Fetch, 1);

  fetch->environment = g_strdup (cf_secret_keeper_get_environment (self));
  fetch->names =
      cf_workflow_list_secrets (cf_editor_get_workflow (self->editor), fetch->environment);
  g_task_set_task_data (task, fetch, free_fetch);
  g_task_run_in_thread (task, fetch_in_thread);
}

CfSecrets *
cf_secret_keeper_fetch_finish (GAsyncResult *result, gboolean *complete)
{
  if (complete)
    *complete = ((Fetch *) g_task_get_task_data (G_TASK (result)))->complete;
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

/* A made-up name is the setting's, and a random ending that no other workflow has. */
static gboolean
is_made_up (const char *name, const char *setting)
{
  return g_ascii_strncasecmp (name, setting, strlen (setting)) == 0
         && g_regex_match_simple ("^_[0-9A-F]{8}$", name + strlen (setting), 0, 0);
}

/* A name that a person chose may be shared with other workflows, so its value is left alone. */
static gboolean
choose_name (Change *change, GError **error)
{
  g_autoptr (CfSecrets) secrets = cf_secrets_new ();
  if (!change->present)
    return TRUE;

  cf_secrets_fetch (secrets, change->environment, CF_NAMES (change->present), TRUE, NULL);
  CfSecretSource source = cf_secrets_get_source (secrets, change->present);
  const char *fault = cf_secrets_get_keyring_fault (secrets);

  if (fault)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, fault);
  if (source == CF_SECRET_MISSING
      || (source == CF_SECRET_KEYRING && is_made_up (change->present, change->setting)))
    {
      g_free (change->name);
      change->name = g_steal_pointer (&change->present);
    }
  return fault == NULL;
}

static void
change_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Change *change = data;
  g_autoptr (GHashTable) answer = NULL;
  GError *error = NULL;

  if (choose_name (change, &error))
    answer =
        cf_keyring_ask ((CfKeyringRequest){ change->text ? CF_KEYRING_STORE : CF_KEYRING_REMOVE,
                                            change->environment, CF_NAMES (change->name),
                                            change->text, .attended = TRUE },
                        &error);
  if (answer)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
report_failure (CfSecretKeeper *self, const Change *change, const GError *error)
{
  g_autofree char *advice = g_strdup_printf (
      change->id ? _ ("You can write {{ $secret.%1$s }} in the field instead, and start Catchflow "
                      "with the environment variable CATCHFLOW_SECRET_%1$s set.")
                 : _ ("You can start Catchflow with the environment variable CATCHFLOW_SECRET_%1$s "
                      "set instead."),
      change->id ? "NAME" : change->name);
  g_autofree char *message = g_strjoin (" ", error->message, change->text ? advice : NULL, NULL);

  g_signal_emit_by_name (self, "failed", message);
}

static void
propose_names (Change *change, const CfNode *node)
{
  const char *text = node ? cf_node_get_setting (node, change->setting) : NULL;
  g_auto (GStrv) parts = g_regex_split_simple (SOLE_SECRET, text ? text : "", 0, 0);
  g_autofree char *name = g_strdup_printf ("%s_%08x", change->setting, g_random_int ());

  change->name = g_ascii_strup (name, -1);
  change->present = g_strdup (parts[0] ? parts[1] : NULL);
}

static void start_first_change (CfSecretKeeper *self);

static void
on_changed_keyring (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (CfEditor) editor = data;
  CfSecretKeeper *self = cf_secret_keeper_get (editor);
  const Change *change = g_queue_peek_head (&self->changes);
  g_autoptr (GError) error = NULL;
  g_autofree char *reference = g_strdup_printf ("{{ $secret.%s }}", change->name);

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    report_failure (self, change, error);
  else if (change->id)
    cf_edit_set_setting (editor, change->id, change->setting, reference);
  g_signal_emit_by_name (self, "changed");
  free_change (g_queue_pop_head (&self->changes));
  if (cf_secret_keeper_is_busy (self))
    start_first_change (self);
  else
    g_signal_emit_by_name (self, "settled");
}

static void
start_first_change (CfSecretKeeper *self)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_changed_keyring, g_object_ref (self->editor));
  Change *change = g_queue_peek_head (&self->changes);

  if (change->id)
    propose_names (change, cf_workflow_find (cf_editor_get_workflow (self->editor), change->id));
  g_task_set_task_data (task, change, NULL);
  g_task_run_in_thread (task, change_in_thread);
}

/* Takes `change`. */
static void
add_change (CfSecretKeeper *self, Change *change)
{
  change->environment = g_strdup (cf_secret_keeper_get_environment (self));
  g_queue_push_tail (&self->changes, change);
  if (self->changes.length == 1)
    start_first_change (self);
}

void
cf_secret_keeper_set_secret (CfSecretKeeper *self, const char *name, const char *text)
{
  Change change = { .name = g_strdup (name), .text = g_strdup (text) };
  add_change (self, g_memdup2 (&change, sizeof change));
}

/* Whether it is one {{ }} that reads something, with no text of its own that could be a password.
 */
static gboolean
is_expression (const char *text)
{
  if (!g_str_has_prefix (text, "{{") || !g_str_has_suffix (text, "}}") || strstr (text + 2, "{{")
      || strstr (text, "}}")[2])
    return FALSE;

  g_autoptr (CfTemplate) template = cf_template_parse (text, CF_TEMPLATE_TEXT, NULL);
  return template && cf_template_count_references (template) > 0;
}

gboolean
cf_secret_keeper_is_typing (CfSecretKeeper *self, const char *id, const char *setting)
{
  return self->typing && g_strcmp0 (self->typing->id, id) == 0
         && g_strcmp0 (self->typing->setting, setting) == 0;
}

void
cf_secret_keeper_type (CfSecretKeeper *self, const char *id, const char *setting, const char *text)
{
  Change change = { .text = g_strdup (text), .id = g_strdup (id), .setting = g_strdup (setting) };

  if (!cf_secret_keeper_is_typing (self, id, setting))
    cf_secret_keeper_commit (self);
  g_clear_pointer (&self->typing, free_change);
  self->typing = g_memdup2 (&change, sizeof change);
  if (is_expression (text))
    cf_secret_keeper_commit (self);
}

void
cf_secret_keeper_commit (CfSecretKeeper *self)
{
  g_autoptr (Change) change = g_steal_pointer (&self->typing);

  if (!change || !cf_workflow_find (cf_editor_get_workflow (self->editor), change->id))
    return;
  if (!*change->text || is_expression (change->text))
    cf_edit_set_setting (self->editor, change->id, change->setting, change->text);
  else if (g_regex_match_simple ("\\{\\{\\s*\\$", change->text, 0, 0))
    {
      g_signal_emit_by_name (self, "changed");
      g_signal_emit_by_name (self, "failed",
                             _ ("Type either the secret itself or one whole expression, such as {{ "
                                "$secret.NAME }}, with nothing around it."));
    }
  else
    add_change (self, g_steal_pointer (&change));
}

gboolean
cf_secret_keeper_is_busy (CfSecretKeeper *self)
{
  return self->changes.length > 0;
}

static void
cf_secret_keeper_finalize (GObject *object)
{
  g_free (CF_SECRET_KEEPER (object)->environment);
  g_clear_pointer (&CF_SECRET_KEEPER (object)->typing, free_change);
  G_OBJECT_CLASS (cf_secret_keeper_parent_class)->finalize (object);
}

static void
cf_secret_keeper_class_init (CfSecretKeeperClass *class)
{
  G_OBJECT_CLASS (class)->finalize = cf_secret_keeper_finalize;
  g_signal_new ("changed", CF_TYPE_SECRET_KEEPER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("settled", CF_TYPE_SECRET_KEEPER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("failed", CF_TYPE_SECRET_KEEPER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
cf_secret_keeper_init (CfSecretKeeper *self)
{
}
