#include "model/edit/extraction.h"

#include "model/environments.h"

typedef struct
{
  CfExtraction *plan;
  const CfPiece *piece;
  GHashTable *set_inside; /* these three hold the names of variables */
  GHashTable *set_outside;
  GHashTable *set_in_block;
  gboolean guarded;    /* the run may go on after a failure of the piece */
  gboolean concurrent; /* other steps may run at the same time */
  gboolean repeats;
  gboolean recovers_inside; /* an Exception exit leads to an ordinary step */
  gboolean recovers_outside;
  GError *error; /* the first reason to refuse */
} Survey;

const char *
cf_extraction_name_root (CfRoot root)
{
  static const char *const names[CF_ROOT_PAGE + 1] = {
    [CF_ROOT_JSON] = "json",   [CF_ROOT_PREV] = "prev",   [CF_ROOT_ITEM] = "item",
    [CF_ROOT_INDEX] = "index", [CF_ROOT_ERROR] = "error", [CF_ROOT_CTX] = "ctx",
  };
  return names[root];
}

gboolean
cf_cargo_is_empty (const CfCargo *self)
{
  return g_tree_nnodes (self->variables) + g_tree_nnodes (self->outputs) == 0;
}

static void
object (Survey *self, const CfNode *node, const char *reason)
{
  if (!self->error)
    cf_edit_refuse (&self->error, _ ("“%s”: %s"), cf_node_get_name (node), reason);
}

static void
load (Survey *self, GTree *names, const CfNode *node, const char *name)
{
  if (!name)
    object (self, node, _ ("It reads $var or $output as a whole. Name what it needs."));
  else if (!cf_id_is_valid (name))
    object (self, node, _ ("Only a name made of letters, digits and _ can be passed. Rename it."));
  else
    g_tree_insert (names, g_strdup (name), NULL);
}

static gboolean
handles_error (const CfPiece *piece, const CfNode *node, gboolean within)
{
  return cf_piece_find_around (piece, node, CF_ROLE_CATCH, within)
         || cf_piece_find_around (piece, node, CF_ROLE_FINALLY, within)
         || cf_piece_find_around (piece, node, CF_ROLE_HANDLER, within);
}

/* Whether a node may run after the piece has failed half way. */
static gboolean
follows_failure (const Survey *self, const CfNode *node)
{
  for (const CfScope *scope = cf_structure_get_scope (self->piece->structure, node); scope;
       scope = scope->parent)
    if (scope == self->piece->scope)
      return FALSE;
  return self->guarded || cf_piece_find_around (self->piece, node, CF_ROLE_HANDLER, FALSE);
}

static void
return_variable (Survey *self, const CfNode *reader, const char *name)
{
  if (name ? !g_hash_table_contains (self->set_inside, name)
           : g_hash_table_size (self->set_inside) == 0)
    return;
  load (self, self->plan->out.variables, reader, name);
  load (self, self->plan->in.variables, reader, name);
  if (name && g_hash_table_contains (self->set_in_block, name))
    object (self, reader, _ ("It uses a block variable, which a sub-workflow cannot hand back."));
  if (self->concurrent)
    object (self, reader,
            _ ("It shares a variable with steps that run at the same time. Leave the step that "
               "sets it out of the selection."));
  if (follows_failure (self, reader) || (self->guarded && self->repeats))
    object (self, reader,
            _ ("It uses a variable that would be lost if the sub-workflow failed. Leave the step "
               "that sets it out of the selection."));
}

static void
use_variable (Survey *self, const CfNode *node, const char *name)
{
  gboolean inside = cf_piece_has (self->piece, node);

  if (!inside || self->repeats)
    return_variable (self, node, name);
  if (!inside || (name && g_str_has_suffix (name, "__") && handles_error (self->piece, node, TRUE)))
    return;
  if (!name || !g_hash_table_contains (self->set_inside, name)
      || g_hash_table_contains (self->set_outside, name))
    load (self, self->plan->in.variables, node, name);
}

static gboolean
is_error_from_outside (Survey *self, const CfNode *node)
{
  if (handles_error (self->piece, node, TRUE))
    return FALSE;
  if (self->recovers_inside && (self->recovers_outside || handles_error (self->piece, node, FALSE)))
    object (self, node, _ ("Its $error may come from inside or outside the selection."));
  return !self->recovers_inside;
}

static gboolean
is_from_outside (Survey *self, const CfMention *mention)
{
  const CfNode *node = mention->node;

  switch (mention->root)
    {
    case CF_ROOT_JSON:
      return TRUE;
    case CF_ROOT_PREV:
      return cf_prev_reach_covers (&self->plan->entering, node, mention->setting);
    case CF_ROOT_ITEM:
    case CF_ROOT_INDEX:
      return !g_str_equal (mention->setting, "collect")
             && !cf_piece_find_around (self->piece, node, CF_ROLE_LOOP, TRUE);
    case CF_ROOT_ERROR:
      return is_error_from_outside (self, node);
    case CF_ROOT_CTX:
      return !g_str_has_prefix (mention->rest, ".attemptNumber")
             || !(cf_piece_find_around (self->piece, node, CF_ROLE_TRY, TRUE)
                  || handles_error (self->piece, node, TRUE));
    default:
      return FALSE;
    }
}

static char *
read_inside (CfMention *mention, gpointer data)
{
  Survey *self = data;

  if (mention->root == CF_ROOT_VAR)
    use_variable (self, mention->node, mention->name);
  if (mention->root == CF_ROOT_OUTPUT
      && !cf_piece_has (self->piece, cf_workflow_find (self->piece->workflow, mention->name)))
    {
      load (self, self->plan->in.outputs, mention->node, mention->name);
      return mention->name ? cf_mention_spell_as (mention, "$json.output", mention->name) : NULL;
    }
  if (!is_from_outside (self, mention))
    return NULL;
  self->plan->roots |= 1U << mention->root;
  return g_strconcat ("$json.", cf_extraction_name_root (mention->root), NULL);
}

static char *
read_outside (CfMention *mention, gpointer data)
{
  Survey *self = data;
  const CfNode *node = mention->node;

  if (mention->root == CF_ROOT_VAR)
    use_variable (self, node, mention->name);
  if (mention->root == CF_ROOT_ERROR && self->recovers_inside
      && !handles_error (self->piece, node, FALSE))
    object (self, node, _ ("Its $error may come from inside or outside the selection."));
  if (mention->root != CF_ROOT_OUTPUT
      || (mention->name
          && !cf_piece_has (self->piece, cf_workflow_find (self->piece->workflow, mention->name))))
    return NULL;
  load (self, self->plan->out.outputs, node, mention->name);
  if (follows_failure (self, node))
    object (self, node,
            _ ("It reads an output that would be lost if the sub-workflow failed. Select the "
               "whole block."));
  return NULL;
}

static gboolean
leads_back (const CfPiece *piece)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();

  g_ptr_array_add (pending, (gpointer) piece->next);
  for (const CfScope *scope = piece->scope; scope->parent; scope = scope->parent)
    g_ptr_array_add (pending, (gpointer) scope->opener);

  /* From each block around it, the walk goes on outside that block. */
  for (guint i = 0, seeds = pending->len; i < pending->len; i++)
    {
      const CfNode *node = pending->pdata[i];

      for (guint k = 0; node && k < node->wires->len; k++)
        {
          const CfWire *wire = &g_array_index (node->wires, CfWire, k);
          CfNode *target = cf_workflow_find (piece->workflow, wire->to);

          if (i > 0 && i < seeds
              && cf_structure_get_exit_scope (piece->structure, node, wire->exit)
                     != cf_structure_get_scope (piece->structure, node))
            continue;
          if (target && g_hash_table_add (seen, target))
            g_ptr_array_add (pending, target);
          if (target && (target == piece->entry || cf_node_get_role (target) == CF_ROLE_RETRY))
            return TRUE;
        }
    }
  return FALSE;
}

static void
look_around (Survey *self)
{
  self->repeats = leads_back (self->piece);
  for (const CfScope *scope = self->piece->scope; scope->parent; scope = scope->parent)
    {
      CfRole role = cf_node_get_role (scope->opener);

      self->guarded |= role == CF_ROLE_CATCH || cf_scope_is_guarded (self->piece->structure, scope);
      self->repeats |= role == CF_ROLE_LOOP;
      self->concurrent |=
          role == CF_ROLE_PARALLEL
          || (role == CF_ROLE_LOOP && !cf_node_setting_is (scope->opener, "concurrency", "1"));
    }
}

static void
note_effects (Survey *self, const CfNode *node)
{
  gboolean inside = cf_piece_has (self->piece, node);
  const CfNode *rescuer =
      cf_workflow_find (self->piece->workflow, cf_node_get_target (node, "exception"));

  if (rescuer && cf_node_get_role (rescuer) != CF_ROLE_HANDLER)
    *(inside ? &self->recovers_inside : &self->recovers_outside) = TRUE;
  for (guint i = 0; i < node->params->len; i++)
    {
      const CfParam *param = &g_array_index (node->params, CfParam, i);

      if (!cf_param_sets_variable (node, param))
        continue;
      g_hash_table_add (inside ? self->set_inside : self->set_outside, param->key);
      if (cf_node_setting_is (node, "scope", "block"))
        g_hash_table_add (self->set_in_block, param->key);
    }
}

static void
note_declared (Survey *self, const GArray *variables)
{
  for (guint i = 0; i < variables->len; i++)
    g_hash_table_add (self->set_outside, g_array_index (variables, CfParam, i).name);
}

static void
note_uses (Survey *self, const CfNode *node)
{
  if (cf_piece_has (self->piece, node))
    g_ptr_array_add (self->plan->steps, cf_node_rewrite (node, read_inside, self));
  else
    cf_node_read_mentions (node, read_outside, self);
  for (guint i = 0; i < node->params->len; i++)
    {
      const CfParam *param = &g_array_index (node->params, CfParam, i);
      if (cf_param_sets_variable (node, param) && g_str_equal (param->name, "append"))
        use_variable (self, node, param->key);
    }
}

static GError *
survey (CfExtraction *plan)
{
  const CfWorkflow *workflow = plan->piece->workflow;
  g_autoptr (GHashTable) set_inside = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) set_outside = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) set_in_block = g_hash_table_new (g_str_hash, g_str_equal);
  Survey self = { plan, plan->piece, set_inside, set_outside, set_in_block };

  plan->entering = cf_piece_follow_prev (plan->piece, TRUE);
  plan->roots = plan->entering.gets_out ? 1U << CF_ROOT_PREV : 0;
  look_around (&self);
  note_declared (&self, workflow->variables);
  for (guint i = 0; i < workflow->environments->len; i++)
    note_declared (&self, ((CfNamedEnvironment *) workflow->environments->pdata[i])->variables);
  for (guint i = 0; i < workflow->nodes->len; i++)
    note_effects (&self, workflow->nodes->pdata[i]);
  for (guint i = 0; i < workflow->nodes->len; i++)
    note_uses (&self, workflow->nodes->pdata[i]);

  if (!cf_cargo_is_empty (&plan->out))
    plan->leaving = cf_piece_follow_prev (plan->piece, FALSE);
  if (plan->entering.unsure || plan->leaving.unsure)
    object (&self, plan->entering.unsure ? plan->entering.unsure : plan->leaving.unsure,
            _ ("It uses the latest output, which would be another. Read $output.ID in place of "
               "$prev, or select more steps."));
  return self.error;
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer data)
{
  return strcmp (a, b);
}

static CfCargo
new_cargo (void)
{
  return (CfCargo){ g_tree_new_full (compare_names, NULL, g_free, NULL),
                    g_tree_new_full (compare_names, NULL, g_free, NULL) };
}

CfExtraction *
cf_extraction_new (CfEditor *editor, const char *const *ids, GError **error)
{
  g_autoptr (CfExtraction) self = g_new0 (CfExtraction, 1);

  self->piece = cf_piece_new (editor, ids);
  self->steps = g_ptr_array_new_with_free_func ((GDestroyNotify) cf_node_free);
  self->in = new_cargo ();
  self->out = new_cargo ();
  if (!cf_piece_trace (self->piece, error) || !cf_extraction_check_flow (self, editor, error))
    return NULL;

  GError *objection = survey (self);
  if (!objection)
    return g_steal_pointer (&self);
  g_propagate_error (error, objection);
  return NULL;
}

void
cf_extraction_free (CfExtraction *self)
{
  cf_piece_free (self->piece);
  g_ptr_array_unref (self->steps);
  g_tree_unref (self->in.variables);
  g_tree_unref (self->in.outputs);
  g_tree_unref (self->out.variables);
  g_tree_unref (self->out.outputs);
  g_clear_pointer (&self->entering.sure, g_hash_table_unref);
  g_clear_pointer (&self->leaving.sure, g_hash_table_unref);
  g_free (self);
}
