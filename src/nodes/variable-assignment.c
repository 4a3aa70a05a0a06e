#include "engine/step.h"
#include "nodes/summary.h"
#include "value/weight.h"

enum
{
  SETTING_SET,
  SETTING_APPEND,
  SETTING_SCOPE,
  SETTING_SECRET
};

#define USUAL_ROWS 8

typedef struct
{
  CfValue *place;
  CfValue before;
} Change;

typedef struct
{
  CfStep *step;
  gboolean in_block;
  gboolean secret;
  Change *changes;
  guint n_changes;
  guint n_rows;
} Assignment;

static gboolean
append_to (CfStep *step, const CfRow *row, CfValue list, CfValue *item)
{
  if (!cf_value_is_nullish (list) && list.type != CF_VALUE_LIST)
    {
      g_autofree char *name = cf_value_dup_text (row->key);
      cf_step_reject (
          step, CF_EXPR_ERROR_FAILED,
          cf_string_printf (
              _ ("The variable “%s” is %s, not a list, so nothing can be appended to it."), name,
              cf_value_describe_type (list)));
      return FALSE;
    }
  if (list.length >= CF_MAX_LIST_ITEMS)
    {
      g_autofree char *name = cf_value_dup_text (row->key);
      cf_step_reject (
          step, CF_EXPR_ERROR_FAILED,
          cf_string_printf (_ ("The list “%s” would be longer than the limit of %u items."), name,
                            CF_MAX_LIST_ITEMS));
      return FALSE;
    }
  list = list.type == CF_VALUE_LIST ? cf_value_ref (list) : cf_list_new (1);
  cf_list_append (&list, *item);
  *item = list;
  return cf_step_allow (step, list);
}

/* Only the last row may reuse its variable's object, as the others may have to be undone. */
static gboolean
evaluate_row (Assignment *self, const CfRow *row, CfValue *place, CfValue *value)
{
  if (place != NULL && place->type == CF_VALUE_OBJECT && self->n_changes + 1 == self->n_rows)
    return cf_step_evaluate_over (self->step, &row->value, place, value);
  return cf_step_evaluate_field (self->step, &row->value, value);
}

static gboolean
apply_rows (Assignment *self, const CfArgument *table, gboolean appends)
{
  for (const CfRow *row = table->rows; row != NULL && row < table->rows + table->n_rows; row++)
    {
      g_auto (CfValue) value = CF_UNDEFINED;
      CfValue *place =
          self->in_block ? NULL : cf_step_locate_variable (self->step, row->variable, FALSE);
      if (!evaluate_row (self, row, appends ? NULL : place, &value))
        return FALSE;
      value = cf_value_or_null (value);
      if (self->secret)
        cf_step_keep_secret (self->step, value);

      if (self->in_block)
        place = cf_step_locate_variable (self->step, row->variable, TRUE);
      if (appends
          && !append_to (
              self->step, row,
              self->in_block ? cf_step_read_variable (self->step, row->variable) : *place, &value))
        return FALSE;
      self->changes[self->n_changes++] = (Change){ place, *place };
      *place = cf_value_steal (&value);
    }
  return TRUE;
}

static void
run (CfStep *step)
{
  const CfArgument *arguments = cf_step_get_argument (step, 0);
  guint n_rows = arguments[SETTING_SET].n_rows + arguments[SETTING_APPEND].n_rows;
  Change usual[USUAL_ROWS];
  Change *many = n_rows > USUAL_ROWS ? g_new (Change, n_rows) : NULL;
  Assignment self = {
    .step = step,
    .in_block = arguments[SETTING_SCOPE].field.constant.chars[0] == 'b',
    .secret = arguments[SETTING_SECRET].field.constant.boolean,
    .changes = many != NULL ? many : usual,
    .n_rows = n_rows,
  };
  gboolean applied = apply_rows (&self, &arguments[SETTING_SET], FALSE)
                     && apply_rows (&self, &arguments[SETTING_APPEND], TRUE);

  for (guint i = self.n_changes; i-- > 0;)
    if (applied)
      cf_value_unref (self.changes[i].before);
    else
      cf_value_replace (self.changes[i].place, self.changes[i].before);
  g_clear_pointer (&many, g_free);
  if (applied)
    cf_step_finish (step, CF_UNDEFINED);
}

static char *
summarize (const CfNode *node)
{
  g_autofree char *set = cf_summarize_keys (node, "set");
  g_autofree char *appended = cf_summarize_keys (node, "append");

  if (appended == NULL)
    return g_steal_pointer (&set);
  return set != NULL ? g_strdup_printf (_ ("%s; add to %s"), set, appended)
                     : g_strdup_printf (_ ("Add to %s"), appended);
}

const CfNodeType cf_variable_assignment_node = {
  .name = "VariableAssignment",
  .title = N_ ("Set variables"),
  .help = N_ ("Stores values for later steps to read as $var.NAME. Rows apply in order, and if one "
              "fails none does."),
  .icon = "variables",
  .keywords = N_ ("assign store append list value"),
  .category = CF_CATEGORY_DATA,
  .settings = CF_SETTINGS (
      { "set", N_ ("Set"), CF_SETTING_VALUE,
        N_ ("Plain 2.5, true, false and null are those values; other plain text stays text."),
        .rows = CF_ROWS_VARIABLES, .key_title = N_ ("Variable"), .value_title = N_ ("Value") },
      { "append", N_ ("Append"), CF_SETTING_VALUE,
        N_ ("Adds an item to a list, which is made if there is none. These rows follow those "
            "above."),
        .rows = CF_ROWS_VARIABLES, .key_title = N_ ("List"), .value_title = N_ ("Item") },
      { "scope", N_ ("Scope"), CF_SETTING_CHOICE,
        N_ ("A “block” variable ends with the innermost Try or Loop pass."), .fallback = "workflow",
        .choices = CF_NAMES ("workflow", "block"), .fixed = TRUE, .advanced = TRUE },
      { "secret", N_ ("Secret"), CF_SETTING_BOOLEAN,
        N_ ("Keeps these values out of logs and reports."), .fallback = "false", .fixed = TRUE,
        .advanced = TRUE }),
  .summarize = summarize,
  .run = run,
};
