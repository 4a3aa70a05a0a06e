/* Turns a checked workflow into a program. The checks have passed, so nothing here can fail. */
#include "engine/program.h"

#include "model/check/check.h"
#include "model/environments.h"

#define DEFAULT_PREFIX "__exception"
#define MAX_UNINDEXED_EXITS 8

typedef struct
{
  const CfWorkflow *workflow;
  const CfStructure *structure;
  CfProgram *program;
  GPtrArray *output_uses; /* CfReference */
  gboolean reads_any_output;
} Compiler;

static guint
find_slot (CfValue *slots, const char *name)
{
  CfValue known = cf_object_get (*slots, name);
  if (known.type == CF_VALUE_NUMBER)
    return (guint) known.number;
  guint slot = slots->length;
  cf_object_put (slots, cf_string_new (name, -1), CF_NUMBER (slot));
  return slot;
}

static void
find_exception_slots (CfProgram *program, const char *prefix, guint *slots)
{
  static const char *const endings[] = { "_type__", "_message__", "_stacktrace__" };

  for (guint i = 0; i < CF_EXCEPTION_VARIABLES; i++)
    {
      g_autofree char *name = g_strconcat (prefix, endings[i], NULL);
      slots[i] = find_slot (&program->variables, name);
    }
}

static CfTemplate *
bind (Compiler *self, CfTemplate *template)
{
  for (guint i = 0; i < cf_template_count_references (template); i++)
    {
      CfReference *use = cf_template_get_reference (template, i);
      if (use->name == NULL)
        self->reads_any_output |= use->root == CF_ROOT_OUTPUT;
      else if (use->root == CF_ROOT_VAR)
        use->slot = find_slot (&self->program->variables, use->name);
      else if (use->root == CF_ROOT_SECRET)
        use->slot = find_slot (&self->program->secrets, use->name);
      else if (use->root == CF_ROOT_OUTPUT)
        g_ptr_array_add (self->output_uses, use);
    }
  return template;
}

static CfField
compile_field (Compiler *self, const CfSetting *setting, const char *text)
{
  CfField field = { .setting = setting, .note = self->program->n_notes++ };
  if (text == NULL)
    return field;

  g_autoptr (CfTemplate) template = cf_setting_parse (setting, text, NULL);
  if (!cf_template_is_plain (template))
    field.template = bind (self, g_steal_pointer (&template));
  else if (cf_template_evaluate (template, NULL, &field.constant, NULL))
    cf_setting_convert (setting, &field.constant, NULL);
  return field;
}

static CfRow
compile_row (Compiler *self, const CfSetting *setting, const char *key, const char *text)
{
  CfRow row = {
    .key = cf_string_new (key, -1),
    .value = compile_field (self, setting, text != NULL ? text : ""),
  };

  if (setting->rows == CF_ROWS_VARIABLES || setting == &cf_variable_setting)
    row.variable = find_slot (&self->program->variables, key);
  if (setting->rows == CF_ROWS_CASES && cf_template_is_condition (key))
    row.condition = bind (self, cf_template_parse (key, CF_TEMPLATE_EXPRESSION, NULL));
  return row;
}

static void
index_cases (CfArgument *cases)
{
  cases->texts = cf_object_new (0);
  cases->conditions = cf_list_new (0);
  for (guint i = 0; i < cases->n_rows; i++)
    if (cases->rows[i].condition != NULL)
      cf_list_append (&cases->conditions, CF_NUMBER (i));
    else if (cf_object_find (cases->texts, cases->rows[i].key) == NULL)
      cf_object_put (&cases->texts, cf_value_ref (cases->rows[i].key), CF_NUMBER (i));
}

static CfArgument
compile_argument (Compiler *self, const CfNode *node, const CfSetting *setting)
{
  if (setting->rows == CF_ROWS_NONE)
    return (CfArgument){ compile_field (self, setting, cf_node_get_setting (node, setting->name)) };

  GArray *rows = g_array_new (FALSE, FALSE, sizeof (CfRow));
  for (guint i = 0; i < node->params->len; i++)
    {
      const CfParam *param = &g_array_index (node->params, CfParam, i);
      if (param->key == NULL || !g_str_equal (param->name, setting->name))
        continue;
      CfRow row = compile_row (self, setting, param->key, param->text);
      g_array_append_val (rows, row);
    }
  guint count = rows->len;
  CfArgument table = { .n_rows = count, .rows = (CfRow *) g_array_free (rows, FALSE) };
  if (setting->rows == CF_ROWS_CASES)
    index_cases (&table);
  return table;
}

static const char *
name_onward_exit (CfRole role)
{
  if (role == CF_ROLE_TRY)
    return "after";
  return role == CF_ROLE_LOOP || role == CF_ROLE_PARALLEL ? "done" : "success";
}

static void
compile_exits (Compiler *self, const CfNode *node, CfOp *op)
{
  g_autoptr (GPtrArray) names = cf_node_list_exits (node);

  op->n_exits = names->len;
  op->exit_places = cf_object_new (0);
  op->exits = g_new0 (CfExit, names->len);
  for (guint i = 0; i < names->len; i++)
    {
      const char *target = cf_node_get_target (node, names->pdata[i]);
      const CfScope *scope = cf_structure_get_exit_scope (self->structure, node, names->pdata[i]);
      op->exits[i] = (CfExit){
        .name = g_strdup (names->pdata[i]),
        .to = target ? &self->program->ops[cf_workflow_find (self->workflow, target)->index] : NULL,
        .index = self->program->n_exits++,
        .opens_scope = scope != NULL && scope->opener == node,
      };
      if (names->len > MAX_UNINDEXED_EXITS)
        find_slot (&op->exit_places, names->pdata[i]);
      if (op->inward == NULL && op->exits[i].opens_scope)
        op->inward = &op->exits[i];
    }
  op->onward = cf_op_find_exit (op, name_onward_exit (op->type->role));
  op->exception = cf_op_find_exit (op, "exception");
}

static void
compile_node (Compiler *self, const CfNode *node, CfOp *op)
{
  guint n_settings = cf_node_type_count_settings (node->type);

  *op = (CfOp){
    .type = node->type,
    .index = node->index,
    .output = CF_NO_SLOT,
    .id = cf_string_new (node->id, -1),
    .name = cf_string_new (cf_node_get_name (node), -1),
    .arguments = g_new0 (CfArgument, n_settings),
    .first_note = self->program->n_notes,
  };
  for (guint i = 0; i < n_settings; i++)
    op->arguments[i] = compile_argument (self, node, &node->type->settings[i]);
  op->end_note = self->program->n_notes;
  cf_policy_read (node, &op->policy, NULL);
  compile_exits (self, node, op);
}

static void
pair_try (CfProgram *program, CfOp *op)
{
  op->to_catch = cf_op_find_exit (op, "catch");
  if (op->to_catch->to == NULL)
    return;

  const CfOp *catch = op->to_catch->to;
  const CfExit *to_finally = cf_op_find_exit (catch, "finally");
  const char *const *behaviors = cf_node_type_find_setting (catch->type, "behavior")->choices;
  g_autofree char *prefix = cf_value_dup_text (cf_op_get_constant (catch, "errorVariablePrefix"));

  op->to_finally = to_finally->to != NULL ? to_finally : NULL;
  op->transaction = cf_op_get_constant (op, "transaction").boolean;
  while (!cf_string_is (cf_op_get_constant (catch, "behavior"), behaviors[op->behavior]))
    op->behavior++;
  find_exception_slots (program, prefix, op->exception_variables);
}

static void number_scope (Compiler *self, const CfScope *scope, const gboolean *is_read);

static void
number_inside (Compiler *self, const CfNode *node, const gboolean *is_read)
{
  const GPtrArray *opened = cf_structure_get_opened (self->structure, node);

  for (guint i = 0; opened != NULL && i < opened->len; i++)
    number_scope (self, opened->pdata[i], is_read);
}

static void
number_node (Compiler *self, const CfNode *node, const gboolean *is_read)
{
  static const CfRole lanes[] = { CF_ROLE_CATCH, CF_ROLE_FINALLY };
  CfOp *op = &self->program->ops[node->index];

  if (is_read[node->index] || self->reads_any_output)
    op->output = self->program->n_outputs++;
  op->first_inner = self->program->n_outputs;
  number_inside (self, node, is_read);
  for (guint i = 0; op->type->role == CF_ROLE_TRY && i < G_N_ELEMENTS (lanes); i++)
    {
      const CfNode *lane = cf_structure_get_block (self->structure, node, lanes[i]);
      if (lane != NULL)
        number_node (self, lane, is_read);
    }
  op->end_inner = self->program->n_outputs;
}

static void
number_scope (Compiler *self, const CfScope *scope, const gboolean *is_read)
{
  for (guint i = 0; i < scope->nodes->len; i++)
    {
      CfRole role = cf_node_get_role (scope->nodes->pdata[i]);
      if (role != CF_ROLE_CATCH && role != CF_ROLE_FINALLY)
        number_node (self, scope->nodes->pdata[i], is_read);
    }
}

/* Only outputs that are read get a slot, and the slots inside a block are one range. */
static void
number_outputs (Compiler *self)
{
  g_autofree gboolean *is_read = g_new0 (gboolean, self->program->n_ops);
  const GPtrArray *roots = cf_structure_get_roots (self->structure);
  CfReference **uses = (CfReference **) self->output_uses->pdata;

  for (guint i = 0; i < self->output_uses->len; i++)
    is_read[cf_workflow_find (self->workflow, uses[i]->name)->index] = TRUE;
  for (guint i = 0; i < roots->len; i++)
    {
      const CfScope *root = roots->pdata[i];
      if (root->opener != NULL)
        number_node (self, root->opener, is_read);
    }
  for (guint i = 0; i < self->output_uses->len; i++)
    uses[i]->slot =
        self->program->ops[cf_workflow_find (self->workflow, uses[i]->name)->index].output;
}

/* An override is data: it may spell a number, but its braces are never evaluated. */
static void
declare_override (Compiler *self, const char *override)
{
  const char *text = strchr (override, '=') + 1;
  g_autofree char *name = g_strndup (override, text - override - 1);
  gboolean has_braces = strstr (text, "{{") != NULL;
  CfRow row = compile_row (self, &cf_variable_setting, name, has_braces ? "" : text);

  if (has_braces)
    cf_value_replace (&row.value.constant, cf_string_new (text, -1));
  g_array_append_val (self->program->declared, row);
}

static void
declare_variables (Compiler *self, const char *const *overrides)
{
  GArray *declared = self->program->declared;

  for (guint i = 0; overrides != NULL && overrides[i] != NULL; i++)
    declare_override (self, overrides[i]);

  guint n_overrides = declared->len;
  g_autoptr (GPtrArray) variables =
      cf_workflow_list_variables (self->workflow, self->program->environment);
  for (guint i = 0; i < variables->len; i++)
    {
      const CfParam *variable = variables->pdata[i];
      gboolean overridden = FALSE;
      for (guint k = 0; k < n_overrides; k++)
        overridden |= cf_string_is (g_array_index (declared, CfRow, k).key, variable->name);
      if (overridden)
        continue;
      CfRow row = compile_row (self, &cf_variable_setting, variable->name, variable->text);
      g_array_append_val (declared, row);
    }
}

static gboolean
check (const CfWorkflow *workflow, const CfStructure *structure, const char *const *overrides,
       GError **error)
{
  g_autoptr (GPtrArray) problems = cf_workflow_check_for_run (workflow, structure);

  if (cf_problems_count (problems, CF_SEVERITY_ERROR) > 0)
    {
      const CfProblem *first = problems->pdata[0];
      g_set_error (error, CF_PROGRAM_ERROR, CF_PROGRAM_ERROR_INVALID, "%s:%d: %s",
                   workflow->path != NULL ? workflow->path : _ ("Untitled"), first->line,
                   first->message);
      return FALSE;
    }
  for (guint i = 0; overrides != NULL && overrides[i] != NULL; i++)
    if (overrides[i][0] == '=' || strchr (overrides[i], '=') == NULL
        || !g_utf8_validate (overrides[i], -1, NULL))
      {
        g_set_error_literal (error, CF_PROGRAM_ERROR, CF_PROGRAM_ERROR_OVERRIDE,
                             _ ("Give each variable as NAME=TEXT, in UTF-8."));
        return FALSE;
      }
  return TRUE;
}

gboolean
cf_program_check_environment (const CfWorkflow *workflow, CfProgramOptions options, GError **error)
{
  const GPtrArray *known = workflow->environments;
  if (options.environment == NULL || cf_environments_find (known, options.environment) != NULL
      || (options.inherited && known->len == 0))
    return TRUE;

  g_autoptr (GString) list = g_string_new (NULL);
  for (guint i = 0; i < known->len; i++)
    g_string_append_printf (list, "%s%s", i > 0 ? ", " : "",
                            ((const CfNamedEnvironment *) known->pdata[i])->name);
  g_set_error (error, CF_PROGRAM_ERROR, CF_PROGRAM_ERROR_ENVIRONMENT,
               _ ("%s has no environment “%s”. It has: %s."),
               workflow->path != NULL ? workflow->path : _ ("Untitled"), options.environment,
               known->len > 0 ? list->str : _ ("only the default"));
  return FALSE;
}

static char *
find_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path != NULL ? path : ".");
  return g_canonicalize_filename (folder, NULL);
}

static CfProgram *
compile (const CfWorkflow *workflow, CfProgramOptions options, CfValue variables, GError **error)
{
  g_autoptr (CfStructure) structure = cf_structure_new (workflow);
  if (!check (workflow, structure, options.overrides, error)
      || !cf_program_check_environment (workflow, options, error))
    return NULL;

  CfProgram *program = g_rc_box_new0 (CfProgram);
  g_autoptr (GPtrArray) output_uses = g_ptr_array_new ();
  Compiler compiler = { workflow, structure, program, output_uses, options.keeps_outputs };
  guint default_slots[CF_EXCEPTION_VARIABLES];

  *program = (CfProgram){
    .registry = workflow->registry,
    .id = cf_string_new (workflow->id, -1),
    .name = cf_string_new (workflow->name != NULL ? workflow->name : workflow->id, -1),
    .folder = find_folder (workflow->path),
    .environment = g_strdup (options.environment),
    .path = g_strdup (workflow->path),
    .overrides = g_strdupv ((GStrv) options.overrides),
    .keeps_outputs = options.keeps_outputs,
    .ops = g_new0 (CfOp, workflow->nodes->len),
    .n_ops = workflow->nodes->len,
    .declared = g_array_new (FALSE, FALSE, sizeof (CfRow)),
    .variables = cf_value_ref (variables),
    .secrets = cf_object_new (0),
  };
  program->start = &program->ops[cf_workflow_get_start (workflow)->index];
  cf_workflow_read_timeouts (workflow, &program->timeout, &program->cleanup_timeout, NULL);
  find_exception_slots (program, DEFAULT_PREFIX, default_slots);

  declare_variables (&compiler, options.overrides);
  for (guint i = 0; i < program->n_ops; i++)
    compile_node (&compiler, workflow->nodes->pdata[i], &program->ops[i]);
  for (guint i = 0; i < program->n_ops; i++)
    if (program->ops[i].type->role == CF_ROLE_TRY)
      pair_try (program, &program->ops[i]);
  number_outputs (&compiler);
  return program;
}

CfProgram *
cf_program_new (const CfWorkflow *workflow, CfProgramOptions options, GError **error)
{
  g_auto (CfValue) variables = cf_object_new (0);
  return compile (workflow, options, variables, error);
}

CfProgram *
cf_program_new_like (const CfWorkflow *workflow, const CfProgram *older, GError **error)
{
  CfProgramOptions options = { (const char *const *) older->overrides, older->environment,
                               .keeps_outputs = older->keeps_outputs };
  return compile (workflow, options, older->variables, error);
}
