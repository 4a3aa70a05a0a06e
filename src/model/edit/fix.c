/* Carries out the fixes that the checks offer. */
#include "model/edit/edits.h"

#include "model/edit/piece.h"

char *
cf_fix_dup_label (const CfFix *self)
{
  static const char *const labels[CF_FIX_KINDS] = {
    [CF_FIX_ADD_START] = N_ ("Add a Start"),
    [CF_FIX_ADD_CATCH] = N_ ("Add a Catch"),
    [CF_FIX_ADD_TRY] = N_ ("Add a Try"),
    [CF_FIX_ADD_GUARD] = N_ ("Add a Try and a Catch"),
    [CF_FIX_HANDLE_FAILURE] = N_ ("Wire to Workflow Exception"),
    [CF_FIX_DELETE_NODE] = N_ ("Delete the Node"),
    [CF_FIX_REMOVE_SETTING] = N_ ("Remove the Setting"),
    [CF_FIX_MOVE_TIMEOUT] = N_ ("Make It the Timeout"),
    [CF_FIX_REMOVE_TIMEOUT] = N_ ("Remove the Timeout"),
    [CF_FIX_REMOVE_RETRY] = N_ ("Remove the Retry"),
    [CF_FIX_REMOVE_WIRE] = N_ ("Remove the Wire"),
    [CF_FIX_DECLARE_VARIABLE] = N_ ("Declare the Variable"),
  };

  if (self->kind == CF_FIX_NONE)
    return NULL;
  return labels[self->kind] ? g_strdup (_ (labels[self->kind]))
                            : g_strdup_printf (_ ("Use “%s”"), self->to);
}

static void
mend_wire (CfNode *draft, const CfFix *fix)
{
  for (guint i = draft->wires->len; i-- > 0;)
    {
      CfWire *wire = &g_array_index (draft->wires, CfWire, i);

      if (!g_str_equal (wire->exit, fix->what))
        continue;
      if (fix->kind == CF_FIX_RENAME_EXIT)
        cf_text_replace (&wire->exit, fix->to);
      else if (g_str_equal (wire->to, fix->to))
        g_array_remove_index (draft->wires, i);
      else
        continue;
      return;
    }
}

static void
mend_node (CfEdit *edit, CfNode *node, const CfFix *fix)
{
  CfNode *draft = cf_node_copy (node);

  switch (fix->kind)
    {
    case CF_FIX_SET_TYPE:
      cf_text_replace (&draft->type_name, fix->to);
      draft->type = cf_registry_find (cf_editor_peek (edit)->registry, fix->to);
      break;
    case CF_FIX_SET_SETTING:
      cf_node_set_setting (draft, fix->what, fix->to);
      break;
    case CF_FIX_RENAME_SETTING:
      for (guint i = 0; i < draft->params->len; i++)
        if (g_str_equal (g_array_index (draft->params, CfParam, i).name, fix->what))
          cf_text_replace (&g_array_index (draft->params, CfParam, i).name, fix->to);
      break;
    case CF_FIX_MOVE_TIMEOUT:
      cf_text_replace (&draft->timeout, cf_node_get_setting (node, fix->what));
      G_GNUC_FALLTHROUGH;
    case CF_FIX_REMOVE_SETTING:
      cf_node_set_setting (draft, fix->what, NULL);
      break;
    case CF_FIX_REMOVE_TIMEOUT:
      cf_text_replace (&draft->timeout, NULL);
      break;
    default:
      mend_wire (draft, fix);
      break;
    }
  cf_node_key_lists (draft);
  cf_node_order_wires (draft);
  cf_edit_apply (edit, cf_swap_new_node (node, draft));
}

static const char *
add (CfEdit *edit, const char *type, int x, int y)
{
  return cf_edit_add (edit, cf_registry_find (cf_editor_peek (edit)->registry, type), x, y);
}

/* The wiring rules are not asked, as they refuse much in a diagram that has faults. */
static const char *
join (CfEdit *edit, const char *from, const char *exit, const char *to)
{
  cf_edit_set_target (edit, from, exit, to);
  return to;
}

/* What led to the lone Catch or Finally leads to its new Try. */
static const char *
add_try (CfEdit *edit, const CfNode *block, int lane)
{
  gboolean is_catch = cf_node_get_role (block) == CF_ROLE_CATCH;
  const char *try = add (edit, "TryBlock", block->x, block->y - (is_catch ? 1 : 2) * lane);

  cf_edit_enclose (edit, CF_NO_EXITS, block->id, try, NULL);

  const char *catch = is_catch ? block->id : add (edit, "CatchBlock", block->x, block->y - lane);
  join (edit, try, "catch", catch);
  if (!is_catch)
    join (edit, catch, "finally", block->id);
  return try;
}

static const char *
add_start (CfEdit *edit, int column)
{
  const GPtrArray *roots = cf_structure_get_roots (cf_editor_get_structure (edit));
  const CfNode *first = NULL;

  for (guint i = 0; !first && i < roots->len; i++)
    {
      const CfScope *scope = roots->pdata[i];
      first = !scope->opener && scope->nodes->len > 0 ? scope->nodes->pdata[0] : NULL;
    }

  const char *start = add (edit, "Start", first ? first->x - column : 0, first ? first->y : 0);
  if (first)
    cf_edit_wire (edit, start, "success", first->id, NULL);
  return cf_workflow_get_start (cf_editor_peek (edit))->id;
}

static const char *
handle_failure (CfEdit *edit, const CfNode *node, int column, int lane)
{
  const GPtrArray *nodes = cf_editor_peek (edit)->nodes;
  int bottom = node->y;

  for (guint i = 0; i < nodes->len; i++)
    {
      const CfNode *other = nodes->pdata[i];

      bottom = MAX (bottom, other->y);
      if (cf_node_get_role (other) != CF_ROLE_HANDLER)
        continue;
      join (edit, node->id, "exception", other->id);
      return NULL;
    }
  return join (edit, node->id, "exception",
               add (edit, "WorkflowException", node->x + column, bottom + lane));
}

static void
declare_variable (CfEdit *edit, const char *name)
{
  GArray **variables = &cf_editor_peek (edit)->variables;
  GArray *draft = cf_params_copy (*variables);
  CfParam variable = { .name = g_strdup (name), .text = g_strdup ("null") };

  /* Others may read it, and it reads none. */
  g_array_prepend_val (draft, variable);
  cf_edit_apply (edit, cf_swap_new_variables (variables, draft));
}

static const char *
fix_node (CfEdit *edit, CfNode *node, const CfFix *fix, int column, int lane)
{
  switch (fix->kind)
    {
    case CF_FIX_ADD_CATCH:
      return join (edit, fix->node, "catch", add (edit, "CatchBlock", node->x, node->y + lane));
    case CF_FIX_ADD_TRY:
    case CF_FIX_ADD_GUARD:
      return add_try (edit, node, lane);
    case CF_FIX_HANDLE_FAILURE:
      return handle_failure (edit, node, column, lane);
    case CF_FIX_DELETE_NODE:
      cf_edit_delete (edit, CF_NAMES (fix->node));
      return NULL;
    case CF_FIX_REMOVE_RETRY:
      cf_edit_set_retries (edit, fix->node, FALSE);
      return NULL;
    default:
      mend_node (edit, node, fix);
      return NULL;
    }
}

char *
cf_edit_fix (CfEditor *editor, const CfFix *offer, int column, int lane)
{
  /* The offer goes with its problem, at the first change. */
  g_autofree char *id = g_strdup (offer->node);
  g_autofree char *what = g_strdup (offer->what);
  g_autofree char *to = g_strdup (offer->to);
  const CfFix fix = { offer->kind, id, what, to };
  g_autoptr (CfEdit) edit = cf_edit_open (editor, NULL, NULL);
  CfNode *node = cf_editor_find (edit, id);

  if (fix.kind == CF_FIX_ADD_START)
    return g_strdup (add_start (edit, column));
  if (fix.kind == CF_FIX_DECLARE_VARIABLE)
    declare_variable (edit, what);
  else if (fix.kind == CF_FIX_RESPELL_OUTPUT || fix.kind == CF_FIX_RESPELL_VARIABLE)
    cf_edit_respell (edit, fix.kind == CF_FIX_RESPELL_OUTPUT ? CF_ROOT_OUTPUT : CF_ROOT_VAR, what,
                     to);
  else if (node)
    return g_strdup (fix_node (edit, node, &fix, column, lane));
  return NULL;
}
