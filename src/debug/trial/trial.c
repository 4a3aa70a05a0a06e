/* The trial is a run of a Start, a stand-in for each node whose output is read, and the node. */
#include "debug/trial/trial.h"

#include "debug/trial/excerpt.h"
#include "engine/insight.h"
#include "engine/report.h"
#include "engine/step.h"
#include "value/json.h"

#define MAX_LINES 1000

typedef struct
{
  CfExcerpt excerpt;
  CfValue roots; /* shared with nothing, as they go to another thread */
  CfRedactor *redactor;
} Trial;

static void
free_trial (gpointer data)
{
  Trial *self = data;

  cf_excerpt_clear (&self->excerpt);
  cf_redactor_free (self->redactor);
  cf_value_unref (self->roots);
  g_free (self);
}

gboolean
cf_trial_suits (const CfNode *node)
{
  return node->type && node->type->role == CF_ROLE_STEP;
}

typedef struct
{
  const char *id;
  guint64 until;
  guint64 found;
} Search;

static gboolean
is_entering (CfRun *run, const char *id)
{
  CfPosition position = cf_step_get_position (cf_run_get_current (run));

  return position.arrival && position.call_depth == 0 && cf_string_is (position.op->id, id);
}

static gboolean
note_visit (CfRun *run, gpointer data)
{
  Search *search = data;

  if (is_entering (run, search->id))
    search->found = cf_run_get_moment (run);
  return cf_run_get_moment (run) >= search->until;
}

guint64
cf_trial_find_visit (CfSession *session, const char *id, guint64 until)
{
  CfRun *present = cf_session_get_run (session);
  Search search = { id, until, CF_PRESENT };

  if (until >= cf_run_get_moment (present) && cf_run_is_at_moment (present)
      && is_entering (present, id))
    return cf_run_get_moment (present);

  CfRun *replay = cf_session_replay (session, &(CfObserver){ note_visit, .data = &search });
  g_clear_pointer (&replay, cf_run_free);
  return search.found;
}

/* Takes `all`. What it picks is no longer wanted. */
static CfValue
pick (CfValue all, GHashTable *wanted, gboolean wants_all)
{
  CfValue picked = cf_object_new (0);

  for (guint i = 0; i < all.length; i++)
    {
      g_autofree char *name = cf_value_dup_text (all.members[i].key);
      if (g_hash_table_remove (wanted, name) || wants_all)
        cf_object_put (&picked, cf_value_ref (all.members[i].key),
                       cf_value_ref (all.members[i].value));
    }
  cf_value_unref (all);
  return picked;
}

/* For a node that the run did not reach: the output of one that is wired to it. */
static CfValue
guess_prev (const CfWorkflow *source, const CfNode *node, CfStep *step)
{
  g_auto (CfValue) outputs = cf_step_read_root (step, CF_ROOT_OUTPUT);

  for (guint i = 0; i < source->nodes->len; i++)
    {
      const CfNode *other = source->nodes->pdata[i];
      CfValue output = cf_object_get (outputs, other->id);

      if (output.type != CF_VALUE_UNDEFINED
          && g_strcmp0 (cf_node_get_target (other, "success"), node->id) == 0)
        return cf_value_ref (output);
    }
  return cf_step_read_root (step, CF_ROOT_PREV);
}

static void
put_defined (CfValue *object, const char *key, CfValue value)
{
  if (value.type != CF_VALUE_UNDEFINED)
    cf_object_set (object, key, value);
}

static CfValue
read_roots (CfExcerpt *excerpt, const CfWorkflow *source, CfStep *step)
{
  static const char *const keys[] = {
    [CF_ROOT_JSON] = "json",   [CF_ROOT_PREV] = "prev",   [CF_ROOT_ITEM] = "item",
    [CF_ROOT_INDEX] = "index", [CF_ROOT_ERROR] = "error", [CF_ROOT_CTX] = "ctx",
  };
  CfValue roots = cf_object_new (0);

  cf_object_set (
      &roots, "var",
      pick (cf_step_read_root (step, CF_ROOT_VAR), excerpt->variables, excerpt->all_variables));
  cf_object_set (
      &roots, "output",
      pick (cf_step_read_root (step, CF_ROOT_OUTPUT), excerpt->outputs, excerpt->all_outputs));
  cf_excerpt_declare (excerpt, source);

  /* Some nodes read $prev or $error without a word of it in their settings. */
  for (CfRoot root = 0; root < G_N_ELEMENTS (keys); root++)
    if (keys[root] && (excerpt->uses[root] || root == CF_ROOT_PREV || root == CF_ROOT_ERROR))
      put_defined (&roots, keys[root], cf_step_read_root (step, root));
  return roots;
}

/* A node that was added, or given another id, since the run. */
static gboolean
is_newer_node (gpointer id, gpointer unused, gpointer run)
{
  return cf_program_find (cf_run_get_program (run), id) == NULL;
}

static CfTrialBasis
borrow_from_run (Trial *self, const CfWorkflow *source, const CfNode *node, CfSession *session,
                 guint64 moment, CfValue *roots)
{
  guint64 visit = cf_trial_find_visit (session, node->id, moment);
  g_autoptr (CfRun) past = cf_session_copy_moment (session, MIN (visit, moment));
  CfRun *run = past ? past : cf_session_get_run (session);
  CfStep *step = cf_run_get_current (run);

  if (cf_step_get_position (step).call_depth > 0)
    return CF_BASIS_SAMPLE;
  cf_redactor_add_all (self->redactor, cf_run_get_redactor (run));
  *roots = read_roots (&self->excerpt, source, step);
  if (visit != CF_PRESENT && !g_hash_table_find (self->excerpt.outputs, is_newer_node, run))
    return CF_BASIS_VISIT;
  put_defined (roots, "prev", guess_prev (source, node, step));
  return CF_BASIS_RUN;
}

/* Real work must not go ahead with a blank where a value belongs. */
static gboolean
check_roots (const CfExcerpt *excerpt, CfValue roots, CfTrialBasis basis, GError **error)
{
  guint lacking = basis == CF_BASIS_SAMPLE ? 1U << CF_ROOT_OUTPUT | 1U << CF_ROOT_ERROR : 0;

  if (basis == CF_BASIS_RUN && g_hash_table_size (excerpt->outputs) > 0)
    lacking |= 1U << CF_ROOT_OUTPUT;
  if (basis != CF_BASIS_VISIT && cf_object_get (roots, "item").type == CF_VALUE_UNDEFINED)
    lacking |= 1U << CF_ROOT_ITEM;
  if (basis != CF_BASIS_VISIT && cf_object_get (roots, "index").type == CF_VALUE_UNDEFINED)
    lacking |= 1U << CF_ROOT_INDEX;

  const char *use = cf_excerpt_find_use (excerpt, lacking);
  if (use)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("This step reads %s, and needs a run to give that a value. Run the workflow as "
                    "far as this step first."),
                 use);
  return use == NULL;
}

static void
pass_on (CfStep *step)
{
  cf_step_finish (step, CF_UNDEFINED);
}

static void
add_nodes (CfExcerpt *excerpt, const CfWorkflow *source, const CfNode *node, CfValue outputs)
{
  static const CfNodeType stand_in = { "StandIn", "StandIn", .run = pass_on };

  for (guint i = 0; i < source->nodes->len; i++)
    {
      const char *id = ((const CfNode *) source->nodes->pdata[i])->id;

      if (g_str_equal (id, node->id) || cf_workflow_find (excerpt->workflow, id)
          || (!g_hash_table_contains (excerpt->outputs, id)
              && cf_object_get (outputs, id).type == CF_VALUE_UNDEFINED))
        continue;
      cf_excerpt_append (
          excerpt, cf_node_new ((const CfNodeType *[]){ &stand_in, NULL }, id, stand_in.name));
    }

  CfNode *copy = cf_node_copy (node);
  g_array_set_size (copy->wires, 0);
  cf_excerpt_append (excerpt, copy);
}

/* A variable has a slot only if the workflow names it. */
static void
declare_all (CfWorkflow *workflow, CfValue variables)
{
  g_autoptr (GHashTable) declared = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < workflow->variables->len; i++)
    g_hash_table_add (declared, g_array_index (workflow->variables, CfParam, i).name);
  for (guint i = 0; i < variables.length; i++)
    {
      g_autofree char *name = cf_value_dup_text (variables.members[i].key);
      if (g_hash_table_contains (declared, name))
        continue;

      CfParam variable = { g_steal_pointer (&name), NULL, g_strdup ("null") };
      g_array_append_val (workflow->variables, variable);
    }
}

typedef struct
{
  const char *id;
  CfValue roots;
  CfValue log;
} Stage;

static gboolean
set_stage (CfRun *run, gpointer data)
{
  const Stage *stage = data;

  if (is_entering (run, stage->id))
    cf_step_assume (cf_run_get_current (run), stage->roots);
  return FALSE;
}

static void
keep_line (const char *level, const char *node, const char *message, guint64 moment, gpointer data)
{
  Stage *stage = data;

  if (stage->log.length < MAX_LINES)
    cf_list_append (&stage->log, cf_string_new (message, -1));
}

static CfValue
list_assigned (CfRun *run, const CfOp *op)
{
  CfValue assigned = CF_UNDEFINED;

  for (guint i = 0; i < cf_node_type_count_settings (op->type); i++)
    for (guint k = 0;
         op->type->settings[i].rows == CF_ROWS_VARIABLES && k < op->arguments[i].n_rows; k++)
      {
        const CfRow *row = &op->arguments[i].rows[k];
        CfValue value = cf_step_read_variable (cf_run_get_current (run), row->variable);

        if (assigned.type == CF_VALUE_UNDEFINED)
          assigned = cf_object_new (0);
        cf_object_put (&assigned, cf_value_ref (row->key),
                       cf_redactor_hide (cf_run_get_redactor (run), cf_value_or_null (value)));
      }
  return assigned;
}

static CfValue
describe_outcome (CfRun *run, const Stage *stage)
{
  const CfOp *op = cf_program_find (cf_run_get_program (run), stage->id);
  g_auto (CfValue) visit = cf_run_inspect (run, op);
  g_auto (CfValue) errors = cf_run_list_errors (run);
  CfValue settings = cf_object_get (visit, "settings");
  CfValue outcome = cf_object_new (0);

  if (cf_run_get_status (run) != CF_STATUS_SUCCEEDED)
    cf_object_set (&outcome, "error", cf_value_ref (errors.items[0]));
  else
    put_defined (&outcome, "variables", list_assigned (run, op));
  put_defined (&outcome, "output", cf_value_ref (cf_object_get (visit, "output")));
  for (const CfExit *exit = op->exits; exit < op->exits + op->n_exits; exit++)
    if (exit != op->onward && cf_run_took_exit (run, exit))
      cf_object_set (&outcome, "exit", cf_string_new (exit->name, -1));
  if (stage->log.length > 0)
    cf_object_set (&outcome, "log", cf_value_ref (stage->log));
  if (settings.length > 0)
    cf_object_set (&outcome, "settings", cf_value_ref (settings));
  return outcome;
}

static void
on_cancelled (GCancellable *cancellable, gpointer host)
{
  cf_host_cancel (host);
}

static CfValue
perform (const Trial *self, Stage *stage, CfValue input, GCancellable *cancellable, GError **error)
{
  const CfExcerpt *excerpt = &self->excerpt;
  g_autoptr (CfSecrets) secrets = cf_excerpt_fetch_secrets (excerpt, cancellable, error);
  g_autoptr (CfProgram) program =
      secrets ? cf_program_new (excerpt->workflow,
                                (CfProgramOptions){ .environment = excerpt->environment }, error)
              : NULL;
  if (!program)
    return CF_UNDEFINED;

  g_autoptr (CfHost) host = cf_host_new ((CfHostListener){ keep_line, .data = stage });
  cf_host_add_secrets (host, secrets);
  g_autoptr (CfRun) run =
      cf_run_new (program, (CfRunOptions){ input, .inspect = TRUE, .redactor = self->redactor },
                  cf_host_get_world (host), error);
  if (!run)
    return CF_UNDEFINED;

  CfObserver observer = { set_stage, .data = stage };
  gulong watch =
      cancellable ? g_cancellable_connect (cancellable, G_CALLBACK (on_cancelled), host, NULL) : 0;
  cf_run_observe (run, &observer);
  cf_host_drive (host, run);
  g_cancellable_disconnect (cancellable, watch);
  return describe_outcome (run, stage);
}

static CfValue
run_trial (Trial *self, GCancellable *cancellable, GError **error)
{
  const char *sample = self->excerpt.workflow->input;
  g_auto (CfValue) roots = cf_value_steal (&self->roots);
  g_auto (CfValue) input = CF_UNDEFINED;

  if (cf_text_is_blank (sample))
    input = cf_value_ref (cf_object_get (roots, "json"));
  else if (!cf_json_parse (sample, -1, &input, error))
    {
      g_prefix_error_literal (error, _ ("The input is not JSON: "));
      return CF_UNDEFINED;
    }

  Stage stage = { self->excerpt.last->id, roots, cf_list_new (0) };
  CfValue outcome = perform (self, &stage, input, cancellable, error);
  cf_value_unref (stage.log);
  return outcome;
}

static void
free_outcome (gpointer outcome)
{
  cf_value_clear (outcome);
  g_free (outcome);
}

/* The outcome changes threads only once all that shared its values is gone. */
static void
work (GTask *task, gpointer source, gpointer trial, GCancellable *cancellable)
{
  GError *error = NULL;
  CfValue outcome = run_trial (trial, cancellable, &error);

  if (error)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, g_memdup2 (&outcome, sizeof outcome), free_outcome);
}

CfTrialBasis
cf_trial_async (const CfWorkflow *workflow, const CfNode *node, const char *environment,
                CfSession *session, guint64 moment, GCancellable *cancellable,
                GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);
  Trial *trial = g_new0 (Trial, 1);
  CfExcerpt *excerpt = &trial->excerpt;
  CfTrialBasis basis = CF_BASIS_SAMPLE;
  g_auto (CfValue) roots = CF_UNDEFINED;
  GError *error = NULL;

  g_task_set_task_data (task, trial, free_trial);
  trial->redactor = cf_redactor_new ();
  cf_excerpt_init (excerpt, workflow, workflow->registry, environment);
  cf_excerpt_note_node (excerpt, node);
  /* One environment's secrets must not go to another's addresses. */
  if (session && g_strcmp0 (cf_session_get_recording (session)->environment, environment) == 0)
    basis = borrow_from_run (trial, workflow, node, session, moment, &roots);
  if (basis == CF_BASIS_SAMPLE)
    cf_excerpt_declare (excerpt, workflow);
  if (excerpt->all_variables)
    declare_all (excerpt->workflow, cf_object_get (roots, "var"));
  add_nodes (excerpt, workflow, node, cf_object_get (roots, "output"));

  if (!cf_excerpt_check (excerpt, &error) || !check_roots (excerpt, roots, basis, &error))
    {
      g_task_return_error (task, error);
      return basis;
    }
  trial->roots = cf_value_copy_apart (roots);
  if (basis == CF_BASIS_SAMPLE)
    excerpt->workflow->input = g_strdup (workflow->input);
  g_task_run_in_thread (task, work);
  return basis;
}

CfValue
cf_trial_finish (GAsyncResult *result, GError **error)
{
  g_autofree CfValue *outcome = g_task_propagate_pointer (G_TASK (result), error);

  return outcome ? *outcome : CF_UNDEFINED;
}
