/* The test is a run of a workflow of two nodes: a Start, and the task with `probe` as its work. */
#include "debug/trial/probe.h"

#include "debug/runner.h"
#include "debug/trial/excerpt.h"

#define TASK_ID "probe"

typedef struct
{
  CfNodeType type;
  CfSetting *settings;
  const CfNodeType *registry[3]; /* Start and `type` alone, so that the real work is out of reach */
  CfExcerpt excerpt;
} Probe;

static void
free_probe (gpointer data)
{
  Probe *self = data;

  cf_excerpt_clear (&self->excerpt);
  g_free (self->settings);
  g_free (self);
}

static void
derive_type (Probe *self, const CfNodeType *type)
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

static void
add_task (CfExcerpt *excerpt, const CfNode *node, const char *timeout)
{
  CfNode *task = cf_node_new (excerpt->workflow->registry, TASK_ID, node->type_name);

  task->name = g_strdup (cf_node_get_name (node));
  task->timeout = g_strdup (timeout);
  for (guint i = 0; i < node->params->len; i++)
    {
      const CfParam *param = &g_array_index (node->params, CfParam, i);
      const CfSetting *setting = cf_node_type_find_setting (node->type, param->name);

      if (setting && setting->connection)
        cf_node_add_row (task, param->name, param->key, param->text);
    }
  cf_excerpt_note_node (excerpt, task);
  cf_excerpt_append (excerpt, task);
}

static gboolean
check_uses (const CfExcerpt *excerpt, GError **error)
{
  const char *unknown =
      cf_excerpt_find_use (excerpt, ~(1U << CF_ROOT_VAR | 1U << CF_ROOT_JSON | 1U << CF_ROOT_SECRET
                                      | 1U << CF_ROOT_CTX | 1U << CF_ROOT_NOW));
  /* Or the test would quietly reach for some default in its place. */
  g_autoptr (GList) missing = g_hash_table_get_keys (excerpt->variables);

  if (unknown)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("%s has a value only during a run. Run the workflow to test this connection."),
                 unknown);
  else if (missing)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("The variable “%s” is not set before a run. Add it to the workflow’s variables "
                    "to test this connection."),
                 (const char *) missing->data);
  return !unknown && !missing;
}

static void
on_cancelled (GCancellable *cancellable, gpointer runner)
{
  cf_runner_stop (runner);
}

static char *
run_probe (const CfExcerpt *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (CfSecrets) secrets = cf_excerpt_fetch_secrets (self, cancellable, error);
  if (!secrets)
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
work (GTask *task, gpointer source, gpointer probe, GCancellable *cancellable)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  GError *error = NULL;

  g_main_context_push_thread_default (context);
  char *answer = run_probe (&((Probe *) probe)->excerpt, cancellable, &error);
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
  Probe *probe = g_new0 (Probe, 1);
  GError *error = NULL;

  g_task_set_task_data (task, probe, free_probe);
  derive_type (probe, node->type);
  probe->registry[0] = cf_registry_find (workflow->registry, "Start");
  probe->registry[1] = &probe->type;
  cf_excerpt_init (&probe->excerpt, workflow, probe->registry, environment);
  add_task (&probe->excerpt, node, timeout);
  cf_excerpt_declare (&probe->excerpt, workflow);

  if (!check_uses (&probe->excerpt, &error) || !cf_excerpt_check (&probe->excerpt, &error))
    {
      g_task_return_error (task, error);
      return;
    }
  if (probe->excerpt.uses[CF_ROOT_JSON])
    probe->excerpt.workflow->input = g_strdup (workflow->input);
  g_task_run_in_thread (task, work);
}

char *
cf_probe_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
