/* The test is a run of a workflow of two nodes: a Start, and the task with `probe` as its work. */
#include "debug/probe.h"

#include "debug/runner.h"
#include "model/check.h"
#include "model/environments.h"

#define TASK_ID "probe"

typedef struct
{
  CfNodeType type;
  CfSetting *settings;
  const CfNodeType *registry[3]; /* Start and `type` alone, so that the real work is out of reach */
  CfWorkflow *workflow;
  char *environment;
  GHashTable *wanted; /* the names of the variables that are read and not yet found */
  gboolean wants_all;
  gboolean wants_input;
} Trial;

static void
free_trial (gpointer data)
{
  Trial *self = data;

  cf_workflow_free (self->workflow);
  g_hash_table_unref (self->wanted);
  g_free (self->settings);
  g_free (self->environment);
  g_free (self);
}

static void
derive_type (Trial *self, const CfNodeType *type)
{
  guint count = cf_node_type_count_settings (type);

  self->settings = g_memdup2 (type->settings, (count + 1) * sizeof (CfSetting));
  for (CfSetting *setting = self->settings; setting->name; setting++)
    if (!setting->connection)
      {
        setting->required = FALSE;
        setting->fallback = NULL;
      }
  self->type = (CfNodeType){ type->name,
                             type->title,
                             .settings = self->settings,
                             .perform = type->probe,
                             .error_type = type->error_type,
                             .error_code = type->error_code };
}

/* Notes what a text reads. A fault in its syntax is left to the checks. */
static gboolean
note_uses (Trial *self, const CfSetting *setting, const char *text, GError **error)
{
  g_autoptr (CfTemplate) template = cf_setting_parse (setting, text, NULL);

  for (guint i = 0; template && i < cf_template_count_references (template); i++)
    {
      const CfReference *use = cf_template_get_reference (template, i);

      if (use->root == CF_ROOT_VAR && use->name)
        g_hash_table_add (self->wanted, g_strdup (use->name));
      else if (use->root == CF_ROOT_VAR)
        self->wants_all = TRUE;
      else if (use->root == CF_ROOT_JSON)
        self->wants_input = TRUE;
      else if (use->root != CF_ROOT_SECRET && use->root != CF_ROOT_CTX && use->root != CF_ROOT_NOW)
        {
          g_set_error (
              error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
              _ ("%.*s has a value only during a run. Run the workflow to test this connection."),
              (int) (use->end - use->start), text + use->start);
          return FALSE;
        }
    }
  return TRUE;
}

static gboolean
add_nodes (Trial *self, const CfNode *node, const char *timeout, GError **error)
{
  CfNode *start = cf_node_new (self->workflow->registry, "start", "Start");
  CfNode *task = cf_node_new (self->workflow->registry, TASK_ID, node->type_name);

  task->name = g_strdup (cf_node_get_name (node));
  task->timeout = g_strdup (timeout);
  cf_node_set_target (start, "success", TASK_ID);
  cf_workflow_add (self->workflow, start);
  cf_workflow_add (self->workflow, task);

  for (guint i = 0; i < node->params->len; i++)
    {
      const CfParam *param = &g_array_index (node->params, CfParam, i);
      const CfSetting *setting = cf_node_type_find_setting (node->type, param->name);

      if (!setting || !setting->connection)
        continue;
      cf_node_add_row (task, param->name, param->key, param->text);
      if (!note_uses (self, setting, param->text, error))
        return FALSE;
    }
  return TRUE;
}

/* Backwards, since a variable may read those before it. */
static gboolean
add_variables (Trial *self, const CfWorkflow *source, GError **error)
{
  static const CfSetting setting = { .kind = CF_SETTING_VALUE };
  g_autoptr (GPtrArray) variables = cf_workflow_list_variables (source, self->environment);

  for (guint i = variables->len; i-- > 0;)
    {
      const CfParam *variable = variables->pdata[i];

      if (!g_hash_table_remove (self->wanted, variable->name) && !self->wants_all)
        continue;
      CfParam copy = { g_strdup (variable->name), NULL, g_strdup (variable->text) };
      g_array_prepend_val (self->workflow->variables, copy);
      if (!note_uses (self, &setting, variable->text, error))
        return FALSE;
    }

  /* Or the test would quietly reach for some default in its place. */
  g_autoptr (GList) missing = g_hash_table_get_keys (self->wanted);
  if (missing)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("The variable “%s” is not set before a run. Add it to the workflow’s variables "
                    "to test this connection."),
                 (const char *) missing->data);
  return !missing;
}

static gboolean
check_trial (const Trial *self, GError **error)
{
  g_autoptr (CfStructure) structure = cf_structure_new (self->workflow);
  g_autoptr (GPtrArray) problems = cf_workflow_check (self->workflow, structure);

  if (cf_problems_count (problems, CF_SEVERITY_ERROR) == 0)
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                       ((const CfProblem *) problems->pdata[0])->message);
  return FALSE;
}

static void
on_cancelled (GCancellable *cancellable, gpointer runner)
{
  cf_runner_stop (runner);
}

static char *
run_trial (const Trial *self, GCancellable *cancellable, GError **error)
{
  g_auto (GStrv) names = cf_workflow_list_secrets (self->workflow, self->environment);
  g_autoptr (CfSecrets) secrets = cf_secrets_new ();
  if (!cf_secrets_fetch (secrets, self->environment, (const char *const *) names, TRUE, error)
      || g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  g_autoptr (CfRunner) runner = cf_runner_start (
      self->workflow, (CfRunnerOptions){ self->workflow->input, self->environment, secrets },
      error);
  if (!runner)
    return NULL;

  gulong watch = cancellable
                     ? g_cancellable_connect (cancellable, G_CALLBACK (on_cancelled), runner, NULL)
                     : 0;
  while (cf_runner_get_picture (runner)->status == CF_STATUS_RUNNING)
    g_main_context_iteration (g_main_context_get_thread_default (), TRUE);
  g_cancellable_disconnect (cancellable, watch);

  const CfPicture *picture = cf_runner_get_picture (runner);
  g_auto (CfValue) visit = cf_runner_inspect (runner, TASK_ID);
  if (picture->status == CF_STATUS_SUCCEEDED)
    return cf_value_dup_text (cf_object_get (visit, "output"));
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                       picture->message ? picture->message : _ ("Cancelled"));
  return NULL;
}

static void
work (GTask *task, gpointer source, gpointer trial, GCancellable *cancellable)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  GError *error = NULL;

  g_main_context_push_thread_default (context);
  char *answer = run_trial (trial, cancellable, &error);
  g_main_context_pop_thread_default (context);
  if (error)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, answer, g_free);
}

void
cf_probe_async (const CfWorkflow *workflow, const CfNode *node, const char *environment,
                const char *timeout, GCancellable *cancellable, GAsyncReadyCallback callback,
                gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);
  Trial *trial = g_new0 (Trial, 1);
  GError *error = NULL;

  g_task_set_task_data (task, trial, free_trial);
  derive_type (trial, node->type);
  trial->environment = g_strdup (environment);
  trial->wanted = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  trial->registry[0] = cf_registry_find (workflow->registry, "Start");
  trial->registry[1] = &trial->type;
  trial->workflow = cf_workflow_new (trial->registry);
  trial->workflow->id = g_strdup (workflow->id);
  trial->workflow->name = g_strdup (workflow->name);
  trial->workflow->path = g_strdup (workflow->path);
  if (environment)
    cf_environments_add (trial->workflow->environments, environment);

  if (!add_nodes (trial, node, timeout, &error) || !add_variables (trial, workflow, &error)
      || !check_trial (trial, &error))
    {
      g_task_return_error (task, error);
      return;
    }
  trial->workflow->input = trial->wants_input ? g_strdup (workflow->input) : NULL;
  g_task_run_in_thread (task, work);
}

char *
cf_probe_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
