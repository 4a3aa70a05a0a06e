#include "debug/views/glimpse.h"

#include "debug/views/preview.h"
#include "engine/insight.h"
#include "engine/step.h"
#include "model/edit/piece.h"
#include "model/environments.h"
#include "value/json.h"
#include "value/time.h"

#define LONGEST_EVALUATION (8 * G_TIME_SPAN_MILLISECOND)
/* Finding a visit replays the run. Of a longer one, the values at its end have to do. */
#define MAX_REPLAYED_MOMENTS 50000
#define MAX_EARLIER_NODES 20
#define MAX_EARLIER_VARIABLES 100

const CfOutputField cf_error_fields[] = {
  { "message", N_ ("What went wrong") },
  { "type", N_ ("Its kind, such as TimeoutException") },
  { "errorCode", N_ ("A short code for it") },
  { "nodeName", N_ ("The name of the node that failed") },
  { "nodeId", N_ ("The id of that node") },
  { "nodeType", N_ ("The type of that node") },
  { "timestamp", N_ ("When it failed") },
  { "stackTrace", N_ ("The blocks around that node") },
  { NULL },
};

static CfValue
hand_out (CfGlimpse *self, CfValue value)
{
  g_autoptr (GArray) secrets = value.type == CF_VALUE_STRING
                                   ? cf_redactor_find (self->redactor, value.chars, value.length)
                                   : NULL;

  self->met_secret |= secrets != NULL;
  self->lacked |= value.type == CF_VALUE_UNDEFINED && self->basis != CF_BASIS_VISIT;
  return cf_value_ref (value);
}

static CfValue
read_root (CfEnvironment *environment, CfRoot root)
{
  CfGlimpse *self = (CfGlimpse *) environment;

  self->lacked |= root == CF_ROOT_PAGE;
  if (root == CF_ROOT_NOW)
    return cf_timestamp_new (g_get_real_time () / G_TIME_SPAN_MILLISECOND);
  return hand_out (self, self->roots[root]);
}

static CfValue
read_slot (CfEnvironment *environment, CfRoot root, guint slot)
{
  CfGlimpse *self = (CfGlimpse *) environment;
  const char *name = cf_template_get_reference (self->template, slot)->name;

  self->met_secret |= root == CF_ROOT_SECRET;
  return hand_out (self, cf_object_get (self->roots[root], name));
}

static guint64
draw_random (CfEnvironment *environment)
{
  return (guint64) g_random_int () << 32 | g_random_int ();
}

static gboolean
is_late (CfEnvironment *environment)
{
  return g_get_monotonic_time () > ((CfGlimpse *) environment)->deadline;
}

static CfValue
evaluate (CfGlimpse *self, CfTemplate *template, GError **error)
{
  CfValue value = CF_UNDEFINED;

  for (guint i = 0; i < cf_template_count_references (template); i++)
    cf_template_get_reference (template, i)->slot = i;
  self->template = template;
  self->lacked = self->met_secret = FALSE;
  cf_template_evaluate (template, &self->environment, &value, error);
  if (self->lacked || self->met_secret)
    cf_value_clear (&value);
  return value;
}

static void
start_clock (CfGlimpse *self)
{
  self->deadline = g_get_monotonic_time () + LONGEST_EVALUATION;
}

CfValue
cf_glimpse_evaluate (CfGlimpse *self, CfTemplate *template)
{
  start_clock (self);
  return evaluate (self, template, NULL);
}

char *
cf_glimpse_preview (CfGlimpse *self, const CfSetting *setting, const char *text,
                    CfPreviewKind *kind)
{
  g_autoptr (CfTemplate) template = cf_setting_parse (setting, text, NULL);
  g_autoptr (GError) error = NULL;

  if (!template || cf_template_is_plain (template))
    return NULL;

  start_clock (self);
  g_auto (CfValue) value = evaluate (self, template, &error);
  *kind = CF_PREVIEW_NOTE;
  if (self->met_secret)
    return g_strdup (_ ("Not shown, as it uses a secret"));
  if (self->lacked)
    return g_strdup (self->basis == CF_BASIS_RUN ? _ ("Known only while a run is at this step")
                                                 : _ ("Known once a run gets here"));
  if (g_error_matches (error, CF_EXPR_ERROR, CF_EXPR_ERROR_INTERRUPTED))
    return g_strdup (_ ("Too slow to preview"));

  *kind = error ? CF_PREVIEW_FAULT : CF_PREVIEW_VALUE;
  if (error)
    return cf_value_preview_bare (cf_string_new_static (error->message), self->redactor);
  return value.type == CF_VALUE_UNDEFINED ? g_strdup ("undefined")
                                          : cf_value_preview (value, self->redactor);
}

typedef struct
{
  const CfNode *from;
  const char *exit;
  guint next; /* another wire to the same node, counted from 1 */
} Arrival;

static void
note_variables (CfGlimpse *self, const CfNode *node)
{
  for (guint i = 0; i < node->params->len && self->assigned->len / 2 < MAX_EARLIER_VARIABLES; i++)
    {
      const CfParam *row = &g_array_index (node->params, CfParam, i);
      gboolean is_new = cf_param_sets_variable (node, row) && !cf_text_is_blank (row->key);

      for (guint k = 0; is_new && k < self->assigned->len; k += 2)
        is_new = !g_str_equal (self->assigned->pdata[k], row->key);
      if (!is_new)
        continue;
      g_ptr_array_add (self->assigned, g_strdup (row->key));
      g_ptr_array_add (self->assigned, g_strdup (cf_node_get_name (node)));
    }
}

static void
note_arrival (CfGlimpse *self, const Arrival *arrival, gboolean is_new)
{
  const CfNode *from = arrival->from;
  CfRole role = cf_node_get_role (from);
  gboolean failed = g_str_equal (arrival->exit, "exception");

  self->after_failure |= failed || role == CF_ROLE_CATCH || role == CF_ROLE_FINALLY;
  self->in_loop |= role == CF_ROLE_LOOP && g_str_equal (arrival->exit, "body");
  if (is_new)
    note_variables (self, from);
  if (is_new && !failed && from->type && from->type->output_help
      && self->earlier->len < MAX_EARLIER_NODES)
    g_ptr_array_add (self->earlier, g_strdup (from->id));
}

/* Follows the wires backwards. */
static void
look_back (CfGlimpse *self, const CfWorkflow *workflow, const CfNode *node)
{
  g_autoptr (GArray) arrivals = g_array_new (FALSE, FALSE, sizeof (Arrival));
  g_autofree guint *first = g_new0 (guint, workflow->nodes->len);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();

  for (guint i = 0; i < workflow->nodes->len; i++)
    {
      const CfNode *from = workflow->nodes->pdata[i];

      for (guint k = 0; k < from->wires->len; k++)
        {
          const CfWire *wire = &g_array_index (from->wires, CfWire, k);
          const CfNode *to = cf_workflow_find (workflow, wire->to);

          if (!to)
            continue;
          g_array_append_vals (arrivals, &(Arrival){ from, wire->exit, first[to->index] }, 1);
          first[to->index] = arrivals->len;
        }
    }

  g_hash_table_add (seen, (gpointer) node);
  g_ptr_array_add (queue, (gpointer) node);
  for (guint i = 0; i < queue->len; i++)
    for (guint at = first[((CfNode *) queue->pdata[i])->index]; at > 0;)
      {
        const Arrival *arrival = &g_array_index (arrivals, Arrival, at - 1);
        gboolean is_new = g_hash_table_add (seen, (gpointer) arrival->from);

        note_arrival (self, arrival, is_new);
        if (is_new)
          g_ptr_array_add (queue, (gpointer) arrival->from);
        at = arrival->next;
      }
}

static void
read_run (CfGlimpse *self, const CfNode *node, CfSession *session, guint64 moment)
{
  guint64 length = MIN (moment, cf_run_get_moment (cf_session_get_run (session)));
  guint64 visit =
      length <= MAX_REPLAYED_MOMENTS ? cf_trial_find_visit (session, node->id, moment) : CF_PRESENT;
  g_autoptr (CfRun) past = cf_session_copy_moment (session, MIN (visit, moment));
  CfRun *run = past ? past : cf_session_get_run (session);
  CfStep *step = cf_run_get_current (run);

  if (cf_step_get_position (step).call_depth > 0)
    return;
  self->basis = visit == CF_PRESENT ? CF_BASIS_RUN : CF_BASIS_VISIT;
  cf_redactor_add_all (self->redactor, cf_run_get_redactor (run));
  for (CfRoot root = CF_ROOT_JSON; root <= CF_ROOT_CTX; root++)
    self->roots[root] = cf_step_read_root (step, root);
  /* That there is no error now says nothing of a visit to a handler. */
  if (self->basis == CF_BASIS_RUN && self->after_failure
      && self->roots[CF_ROOT_ERROR].type == CF_VALUE_NULL)
    self->roots[CF_ROOT_ERROR] = CF_UNDEFINED;
}

static void
read_sample (CfGlimpse *self, const CfWorkflow *workflow, const char *environment)
{
  g_autoptr (GPtrArray) variables = cf_workflow_list_variables (workflow, environment);

  cf_json_parse (cf_text_is_blank (workflow->input) ? "{}" : workflow->input, -1,
                 &self->roots[CF_ROOT_JSON], NULL);
  self->roots[CF_ROOT_VAR] = cf_object_new (0);
  self->roots[CF_ROOT_CTX] =
      CF_OBJECT ({ CF_LITERAL ("workflowId"), cf_string_new (workflow->id, -1) },
                 { CF_LITERAL ("workflowName"), cf_string_new (workflow->name, -1) },
                 { CF_LITERAL ("executionId"), CF_LITERAL ("preview") },
                 { CF_LITERAL ("attemptNumber"), CF_NUMBER (1) });

  start_clock (self);
  for (guint i = 0; i < variables->len; i++)
    {
      const CfParam *variable = variables->pdata[i];
      g_autoptr (CfTemplate) template =
          cf_template_parse (variable->text ? variable->text : "", CF_TEMPLATE_VALUE, NULL);
      CfValue value = template && variable->name ? evaluate (self, template, NULL) : CF_UNDEFINED;

      if (value.type != CF_VALUE_UNDEFINED)
        cf_object_put (&self->roots[CF_ROOT_VAR], cf_string_new (variable->name, -1), value);
    }
}

CfGlimpse *
cf_glimpse_new (const CfWorkflow *workflow, const char *id, const char *environment,
                CfSession *session, guint64 moment)
{
  CfGlimpse *self = g_new0 (CfGlimpse, 1);
  const CfNode *node = id ? cf_workflow_find (workflow, id) : NULL;

  self->environment = (CfEnvironment){ read_root, read_slot, draw_random, is_late };
  self->redactor = cf_redactor_new ();
  self->earlier = g_ptr_array_new_with_free_func (g_free);
  self->assigned = g_ptr_array_new_with_free_func (g_free);
  if (node)
    look_back (self, workflow, node);
  if (node && session
      && g_strcmp0 (cf_session_get_recording (session)->environment, environment) == 0)
    read_run (self, node, session, moment);
  if (self->basis == CF_BASIS_SAMPLE)
    read_sample (self, workflow, environment);
  if (self->basis != CF_BASIS_VISIT)
    cf_value_replace (&self->roots[CF_ROOT_PREV],
                      cf_value_ref (self->earlier->len > 0 ? cf_object_get (
                                        self->roots[CF_ROOT_OUTPUT], self->earlier->pdata[0])
                                                           : self->roots[CF_ROOT_JSON]));
  return self;
}

void
cf_glimpse_free (CfGlimpse *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (self->roots); i++)
    cf_value_unref (self->roots[i]);
  cf_redactor_free (self->redactor);
  g_ptr_array_unref (self->earlier);
  g_ptr_array_unref (self->assigned);
  g_free (self);
}

static void
expect (CfOutline *root, const char *path, const char *help, const CfOutputField *fields)
{
  CfOutline *row = cf_outline_expect (root, path, path, help);

  for (; fields && fields->name; fields++)
    {
      g_autofree char *member = g_strconcat (path, ".", fields->name, NULL);
      cf_outline_expect (row, fields->name, member, fields->help ? _ (fields->help) : "");
    }
}

static void
expect_variable (CfOutline *root, const char *name, const char *setter)
{
  g_autofree char *quoted = cf_json_print (cf_string_new_static (name), 0);
  g_autofree char *path = cf_id_is_valid (name) ? g_strconcat ("$var.", name, NULL)
                                                : g_strdup_printf ("$var[%s]", quoted);
  g_autofree char *help = g_strdup_printf (_ ("Set by “%s”"), setter);

  expect (root, path, help, NULL);
}

CfOutline *
cf_glimpse_outline (CfGlimpse *self, const CfWorkflow *workflow)
{
  static const char *const names[] = {
    [CF_ROOT_JSON] = "$json",   [CF_ROOT_VAR] = "$var",   [CF_ROOT_OUTPUT] = "$output",
    [CF_ROOT_PREV] = "$prev",   [CF_ROOT_ITEM] = "$item", [CF_ROOT_INDEX] = "$index",
    [CF_ROOT_ERROR] = "$error",
  };
  CfOutline *root = cf_outline_new (self->redactor);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (self->roots[i].type != CF_VALUE_OBJECT || self->roots[i].length > 0)
      cf_outline_add (root, names[i], names[i], cf_value_ref (self->roots[i]));
  for (guint i = 0; i < self->assigned->len; i += 2)
    if (cf_object_get (self->roots[CF_ROOT_VAR], self->assigned->pdata[i]).type
        == CF_VALUE_UNDEFINED)
      expect_variable (root, self->assigned->pdata[i], self->assigned->pdata[i + 1]);
  if (self->in_loop && self->basis != CF_BASIS_VISIT)
    expect (root, "$item", _ ("The Loop’s present item"), NULL);
  if (self->after_failure && self->roots[CF_ROOT_ERROR].type == CF_VALUE_UNDEFINED)
    expect (root, "$error", _ ("The error being handled"), cf_error_fields);
  for (guint i = 0; i < self->earlier->len; i++)
    {
      const CfNode *node = cf_workflow_find (workflow, self->earlier->pdata[i]);
      g_autofree char *path = g_strconcat ("$output.", self->earlier->pdata[i], NULL);

      if (node && cf_object_get (self->roots[CF_ROOT_OUTPUT], node->id).type == CF_VALUE_UNDEFINED)
        expect (root, path, cf_node_get_name (node), node->type->outputs);
    }
  cf_outline_add (root, "$ctx", "$ctx", cf_value_ref (self->roots[CF_ROOT_CTX]));
  return root;
}
