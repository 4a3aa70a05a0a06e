/* Breadth first: a run with no failure finds the first tasks, and each task's failing run finds
 * those that only its failure leads to. So each task costs one run. */
#include "debug/testing/exploration.h"

#include "debug/testing/rehearsal.h"
#include "engine/insight.h"
#include "model/file/file.h"

/* A failing run is endless once it has done this much more than the run with no failure. */
#define WORK_FACTOR 10
#define SPARE_WORK 200000

struct CfExploration
{
  CfRegistry registry;
  char *path;
  char *xml;
  CfTest *test; /* what every run is given */
  GPtrArray *results;
};

static void
free_result (gpointer data)
{
  CfExplored *result = data;

  g_free (result->node);
  g_free (result->handled_by);
  g_strfreev (result->finallys);
  g_strfreev (result->leads);
  g_free (result);
}

/* Those of the tasks that have none yet. What is stale in `from` is passed over. */
static void
adopt_outputs (CfTest *test, const CfTest *from, const CfWorkflow *workflow, GHashTable *owners)
{
  for (guint i = 0; i < from->items->len; i++)
    {
      const CfTestItem *item = &g_array_index (from->items, CfTestItem, i);
      if (item->kind != CF_TEST_OUTPUT)
        continue;

      const CfTest *owner = g_hash_table_lookup (owners, item->name);
      g_autofree char *fault = cf_test_item_check (item, workflow);
      if (fault != NULL || (owner != NULL && owner != from))
        continue;
      g_hash_table_insert (owners, item->name, (gpointer) from);
      cf_test_add (test, item->kind, item->name, item->text);
    }
}

static void
add_outputs (CfTest *test, const CfWorkflow *workflow, CfExplorationOptions options)
{
  g_autoptr (CfTest) mocks = cf_test_new (NULL, NULL);
  g_autoptr (GHashTable) owners = g_hash_table_new (g_str_hash, g_str_equal);
  g_auto (GStrv) ids = options.mocks != NULL ? cf_marks_list (options.mocks) : NULL;

  for (guint i = 0; ids != NULL && ids[i] != NULL; i++)
    {
      const CfTestItem *mark = cf_marks_get (options.mocks, ids[i]);
      cf_test_add (mocks, mark->kind, mark->name, mark->text);
    }
  adopt_outputs (test, mocks, workflow, owners);
  if (options.recorded != NULL)
    adopt_outputs (test, options.recorded, workflow, owners);
  for (guint i = 0; i < workflow->tests->len; i++)
    adopt_outputs (test, workflow->tests->pdata[i], workflow, owners);
}

static gboolean
sets_variable (const CfTest *test, const char *name)
{
  for (guint i = 0; i < test->items->len; i++)
    if (g_strcmp0 (g_array_index (test->items, CfTestItem, i).name, name) == 0)
      return TRUE;
  return FALSE;
}

static void
adopt_givens (CfTest *test, const CfTest *from)
{
  if (test->environment == NULL)
    test->environment = g_strdup (from->environment);
  for (guint i = 0; i < from->items->len; i++)
    {
      const CfTestItem *item = &g_array_index (from->items, CfTestItem, i);
      if (item->kind == CF_TEST_INPUT || item->kind == CF_TEST_CLOCK
          || (item->kind == CF_TEST_VARIABLE && !sets_variable (test, item->name)))
        cf_test_add (test, item->kind, item->name, item->text);
    }
}

CfExploration *
cf_exploration_new (const CfWorkflow *workflow, CfExplorationOptions options)
{
  CfExploration *self = g_atomic_rc_box_new (CfExploration);
  CfTest *test = cf_test_new (NULL, options.environment);

  *self =
      (CfExploration){ workflow->registry, g_strdup (workflow->path), cf_workflow_print (workflow),
                       test, g_ptr_array_new_with_free_func (free_result) };
  for (guint i = 0; options.variables != NULL && options.variables[i] != NULL; i++)
    {
      g_auto (GStrv) parts = g_strsplit (options.variables[i], "=", 2);
      cf_test_add (test, CF_TEST_VARIABLE, parts[0], parts[0] != NULL ? parts[1] : NULL);
    }
  if (options.input != NULL)
    cf_test_add (test, CF_TEST_INPUT, NULL, options.input);
  else if (options.recorded != NULL || workflow->tests->len > 0)
    adopt_givens (test, options.recorded != NULL ? options.recorded : workflow->tests->pdata[0]);
  add_outputs (test, workflow, options);
  return self;
}

static void
clear (gpointer data)
{
  CfExploration *self = data;

  g_free (self->path);
  g_free (self->xml);
  cf_test_free (self->test);
  g_ptr_array_unref (self->results);
}

CfExploration *
cf_exploration_ref (CfExploration *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
cf_exploration_unref (CfExploration *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

typedef struct
{
  GPtrArray *results;
  gboolean *found;   /* by op: whether it has a result */
  CfTemplate *error; /* reads $error */

  /* Of one run. */
  GStrv failing;
  CfExplored *result; /* NULL in the run with no failure */
  gboolean has_failed;
  GStrvBuilder *finallys;
} Search;

static void
add_result (Search *self, const CfOp *op, gboolean reached)
{
  if (self->found[op->index] || !cf_node_type_is_task (op->type))
    return;

  CfExplored result = {
    .node = cf_value_dup_text (op->id),
    .reached = reached,
    .finallys = g_new0 (char *, 1),
    .leads = reached && self->failing != NULL ? g_strdupv (self->failing) : g_new0 (char *, 1),
  };
  self->found[op->index] = TRUE;
  g_ptr_array_add (self->results, g_memdup2 (&result, sizeof result));
}

/* Whether the branch is about to deal with the task's error, or with one that it caused. */
static gboolean
receives_error (Search *self, CfStep *step, const CfPosition *position)
{
  g_auto (CfValue) received = CF_UNDEFINED;

  if (position->op->type->role != CF_ROLE_CATCH
      && !g_str_equal (position->arrival->name, "exception"))
    return FALSE;
  cf_step_watch (step, self->error, &received, NULL);
  for (CfValue error = received; error.type == CF_VALUE_OBJECT;
       error = cf_object_get (error, "cause"))
    if (cf_string_is (cf_object_get (error, "nodeId"), self->result->node))
      return TRUE;
  return FALSE;
}

static void
watch (CfRun *run, gpointer data)
{
  Search *self = data;
  CfStep *step = cf_run_get_current (run);
  CfPosition position = cf_step_get_position (step);

  if (position.arrival == NULL)
    {
      self->has_failed |=
          self->result != NULL
          && cf_string_is (cf_object_get (position.error, "nodeId"), self->result->node);
      return;
    }
  add_result (self, position.op, TRUE);
  if (!self->has_failed)
    return;

  if (position.op->type->role == CF_ROLE_FINALLY)
    {
      g_autofree char *id = cf_value_dup_text (position.op->id);
      g_strv_builder_add (self->finallys, id);
    }
  else if (self->result->handled_by == NULL && receives_error (self, step, &position))
    self->result->handled_by = cf_value_dup_text (position.op->id);
}

static GStrv
list_failing (const CfExplored *result)
{
  g_autoptr (GStrvBuilder) ids = g_strv_builder_new ();

  g_strv_builder_addv (ids, (const char **) result->leads);
  g_strv_builder_add (ids, result->node);
  return g_strv_builder_end (ids);
}

static void
try_failure (Search *self, CfRehearsal *rehearsal, CfRehearsalOptions options, CfExplored *result)
{
  g_auto (GStrv) failing = list_failing (result);
  g_autoptr (GStrvBuilder) finallys = g_strv_builder_new ();

  *self = (Search){ self->results, self->found, self->error, failing, result, FALSE, finallys };
  options.failing = (const char *const *) failing;
  result->status = cf_run_get_status (cf_rehearsal_run (rehearsal, options));
  g_strfreev (result->finallys);
  result->finallys = g_strv_builder_end (finallys);
  *self = (Search){ self->results, self->found, self->error };
}

static void
search (GPtrArray *results, CfRehearsal *rehearsal, GCancellable *cancellable)
{
  const CfProgram *program = cf_rehearsal_get_program (rehearsal);
  g_autofree gboolean *found = g_new0 (gboolean, program->n_ops);
  g_autoptr (CfTemplate) error = cf_setting_parse (&cf_condition_setting, "$error", NULL);
  Search self = { results, found, error };
  CfRehearsalOptions options = { .watch = watch, .data = &self, .cancellable = cancellable };

  CfStatus status = cf_run_get_status (cf_rehearsal_run (rehearsal, options));
  options.max_work = SPARE_WORK;
  if (status != CF_STATUS_RUNNING)
    options.max_work += WORK_FACTOR * cf_rehearsal_get_work (rehearsal);
  for (guint i = 0; i < results->len && !g_cancellable_is_cancelled (cancellable); i++)
    try_failure (&self, rehearsal, options, results->pdata[i]);

  /* Failing a task that is never reached changes nothing. */
  guint reached = results->len;
  for (guint i = 0; i < program->n_ops; i++)
    add_result (&self, &program->ops[i], FALSE);
  for (guint i = reached; i < results->len; i++)
    ((CfExplored *) results->pdata[i])->status = status;
}

static CfRehearsal *
prepare (const CfExploration *self, CfWorkflow **workflow, GError **error)
{
  *workflow = cf_workflow_parse (self->xml, -1, self->path, self->registry, error);
  return *workflow != NULL ? cf_rehearsal_new (self->test, *workflow, error) : NULL;
}

gboolean
cf_exploration_run (CfExploration *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (CfWorkflow) workflow = NULL;
  g_autoptr (CfRehearsal) rehearsal = prepare (self, &workflow, error);
  if (rehearsal == NULL)
    return FALSE;

  g_ptr_array_set_size (self->results, 0);
  search (self->results, rehearsal, cancellable);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

const GPtrArray *
cf_exploration_get_results (const CfExploration *self)
{
  return self->results;
}

CfRecording *
cf_exploration_record (const CfExploration *self, const CfExplored *result, GError **error)
{
  g_autoptr (CfWorkflow) workflow = NULL;
  g_autoptr (CfRehearsal) rehearsal = prepare (self, &workflow, error);
  g_auto (GStrv) failing = list_failing (result);
  CfRehearsalOptions options = {
    .failing = (const char *const *) failing,
    .max_work = result->status == CF_STATUS_RUNNING ? SPARE_WORK : G_MAXUINT64,
  };

  return rehearsal != NULL ? cf_rehearsal_record (rehearsal, workflow, options) : NULL;
}
