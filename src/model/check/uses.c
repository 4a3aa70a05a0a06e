/* Checks what expressions read against what the workflow provides where they stand. */
#include "model/check/checker.h"

#define DEFAULT_PREFIX "__exception"
#define MAX_FAULTS_IN_SETTING 10
#define MAX_SEARCHES 20 /* for a near spelling, since each looks at every name */

typedef struct
{
  CfSite site;
  gboolean decides; /* the value chooses between two ways */
} Read;

typedef struct
{
  char *name;
  GPtrArray *setters; /* CfNode, or NULL for a <variable> */
  GArray *reads;      /* Read */
} Variable;

struct CfUses
{
  GPtrArray *variables;
  GHashTable *by_name;
  GArray *error_reads;    /* Read, of $error */
  GHashTable *outputs;    /* the id of each node whose output is read, to those Read */
  GStringChunk *settings; /* their names, since even moving a node replaces its own */
};

static void
free_variable (gpointer data)
{
  Variable *variable = data;
  g_free (variable->name);
  g_ptr_array_unref (variable->setters);
  g_array_unref (variable->reads);
  g_free (variable);
}

CfUses *
cf_uses_new (void)
{
  CfUses *self = g_new0 (CfUses, 1);
  self->variables = g_ptr_array_new_with_free_func (free_variable);
  self->by_name = g_hash_table_new (g_str_hash, g_str_equal);
  self->error_reads = g_array_new (FALSE, FALSE, sizeof (Read));
  self->outputs =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  self->settings = g_string_chunk_new (256);
  return self;
}

void
cf_uses_free (CfUses *self)
{
  g_hash_table_unref (self->by_name);
  g_ptr_array_unref (self->variables);
  g_array_unref (self->error_reads);
  g_string_chunk_free (self->settings);
  g_hash_table_unref (self->outputs);
  g_free (self);
}

gboolean
cf_uses_has_output (const CfUses *self, const char *id)
{
  return g_hash_table_contains (self->outputs, id);
}

static void
forget_reads (GArray *reads, const CfNode *node)
{
  for (guint i = reads->len; i-- > 0;)
    if (g_array_index (reads, Read, i).site.node == node)
      g_array_remove_index (reads, i);
}

static gboolean
forget_output (gpointer id, gpointer reads, gpointer node)
{
  forget_reads (reads, node);
  return ((GArray *) reads)->len == 0;
}

void
cf_uses_forget (CfUses *self, const CfNode *node)
{
  forget_reads (self->error_reads, node);
  g_hash_table_foreach_remove (self->outputs, forget_output, (gpointer) node);
  for (guint i = 0; i < self->variables->len; i++)
    {
      Variable *variable = self->variables->pdata[i];

      forget_reads (variable->reads, node);
      for (guint j = variable->setters->len; j-- > 0;)
        if (variable->setters->pdata[j] == node)
          g_ptr_array_remove_index_fast (variable->setters, j);
    }
}

static Variable *
ensure_variable (CfUses *self, const char *name)
{
  Variable *variable = g_hash_table_lookup (self->by_name, name);
  if (variable)
    return variable;

  variable = g_new (Variable, 1);
  *variable =
      (Variable){ g_strdup (name), g_ptr_array_new (), g_array_new (FALSE, FALSE, sizeof (Read)) };
  g_ptr_array_add (self->variables, variable);
  g_hash_table_insert (self->by_name, variable->name, variable);
  return variable;
}

static GArray *
ensure_output (CfUses *self, const char *id)
{
  if (!cf_uses_has_output (self, id))
    g_hash_table_insert (self->outputs, g_strdup (id), g_array_new (FALSE, FALSE, sizeof (Read)));
  return g_hash_table_lookup (self->outputs, id);
}

void
cf_check_assignment (CfChecker *self, const CfNode *node, const char *name)
{
  g_ptr_array_add (ensure_variable (self->uses, name)->setters, (gpointer) node);
}

/* One warning for a setting is enough. */
static void
add_read (GArray *reads, Read read)
{
  Read *last = reads->len > 0 ? &g_array_index (reads, Read, reads->len - 1) : NULL;
  if (last && last->site.node == read.site.node
      && g_strcmp0 (last->site.setting, read.site.setting) == 0)
    last->decides |= read.decides;
  else
    g_array_append_val (reads, read);
}

/* Whether a `? :` follows in the same hole. */
static gboolean
precedes_choice (const char *text)
{
  text += strcspn (text, "?}$");
  return text[0] == '?' && text[1] != '?' && text[1] != '.';
}

/* Why the use can never work, or NULL. */
static char *
judge_reference (const CfChecker *self, const CfSetting *setting, const CfReference *use)
{
  if (use->root == CF_ROOT_OUTPUT && use->name && !cf_workflow_find (self->workflow, use->name))
    return g_strdup_printf (
        _ ("no node has the id “%s”. After $output comes a node’s id, not its name."), use->name);
  if (use->root == CF_ROOT_PAGE && !setting->deferred)
    return g_strdup (_ (
        "$page exists only in the setting that finds the next page. Use $prev or $output here."));
  return NULL;
}

static void
report_reference (CfChecker *self, CfSite site, const char *text, guint start, const char *fault)
{
  const char *line_start = text;
  guint line = 1;

  for (const char *at = text; (at = memchr (at, '\n', text + start - at)); line++)
    line_start = ++at;
  glong column = g_utf8_pointer_to_offset (line_start, text + start) + 1;
  if (line > 1)
    cf_checker_error (self, "VAL_EXPRESSION", site, _ ("In “%s”: line %u, column %ld: %s"),
                      cf_checker_name_setting (self, site.node, site.setting), line, column, fault);
  else
    cf_checker_error (self, "VAL_EXPRESSION", site, _ ("In “%s”: column %ld: %s"),
                      cf_checker_name_setting (self, site.node, site.setting), column, fault);
}

static void
offer_near_id (CfChecker *self, const CfReference *use)
{
  CfSuggestion spelling = { use->name };

  if (use->root != CF_ROOT_OUTPUT || self->searches++ >= MAX_SEARCHES)
    return;
  for (guint i = 0; i < self->workflow->nodes->len; i++)
    {
      const CfNode *node = self->workflow->nodes->pdata[i];
      if (node->name && g_ascii_strcasecmp (node->name, use->name) == 0)
        spelling = (CfSuggestion){ use->name, node->id };
      cf_suggestion_consider (&spelling, node->id);
    }
  if (spelling.best)
    cf_checker_offer (self, CF_FIX_RESPELL_OUTPUT, NULL, use->name, spelling.best);
}

void
cf_check_references (CfChecker *self, CfSite site, const CfSetting *setting, const char *text,
                     const CfTemplate *parsed)
{
  guint faults = 0;

  if (site.setting)
    site.setting = g_string_chunk_insert_const (self->uses->settings, site.setting);
  for (guint i = 0; i < cf_template_count_references (parsed); i++)
    {
      const CfReference *use = cf_template_get_reference (parsed, i);
      Read read = { site,
                    setting->kind == CF_SETTING_EXPRESSION || precedes_choice (text + use->end) };
      g_autofree char *fault = judge_reference (self, setting, use);

      if (fault && faults++ < MAX_FAULTS_IN_SETTING)
        {
          report_reference (self, site, text, use->start, fault);
          offer_near_id (self, use);
        }
      if (use->root == CF_ROOT_OUTPUT && use->name)
        add_read (ensure_output (self->uses, use->name), read);
      if (use->root == CF_ROOT_VAR && use->name)
        add_read (ensure_variable (self->uses, use->name)->reads, read);
      else if (use->root == CF_ROOT_ERROR)
        add_read (self->uses->error_reads, read);
    }
}

static const CfScope *
get_scope (const CfChecker *self, const CfNode *node)
{
  return node ? cf_structure_get_scope (self->structure, node) : NULL;
}

/* The innermost Catch or Finally body around a scope. Past the nesting limit there are none. */
static const CfScope *
get_lane (const CfChecker *self, const CfScope *scope)
{
  return scope && scope->depth <= CF_MAX_SCOPE_DEPTH ? cf_checker_look_around (self, scope)->lane
                                                     : NULL;
}

/* The prefix of an exception variable's name, or NULL for any other. */
static char *
dup_prefix (const char *name)
{
  static const char *const suffixes[] = { "_type__", "_message__", "_stacktrace__" };
  for (guint i = 0; i < G_N_ELEMENTS (suffixes); i++)
    if (g_str_has_suffix (name, suffixes[i]))
      return g_strndup (name, strlen (name) - strlen (suffixes[i]));
  return NULL;
}

static gboolean
lane_sets_prefix (const CfChecker *self, const CfScope *lane, const char *prefix)
{
  const CfNode *catch = cf_structure_get_block (self->structure, lane->opener, CF_ROLE_CATCH);
  if (cf_scope_get_role (lane) == CF_ROLE_FINALLY && g_str_equal (prefix, DEFAULT_PREFIX))
    return TRUE;
  return catch && g_strcmp0 (cf_node_get_setting (catch, "errorVariablePrefix"), prefix) == 0;
}

static void
offer_variable (CfChecker *self, const char *name)
{
  CfSuggestion spelling = { name };

  if (self->searches++ >= MAX_SEARCHES)
    return;
  for (guint i = 0; i < self->uses->variables->len; i++)
    {
      const Variable *other = self->uses->variables->pdata[i];
      if (other->setters->len > 0)
        cf_suggestion_consider (&spelling, other->name);
    }
  /* Any two very short names are near each other. */
  if (spelling.best && strlen (name) > 2 * spelling.distance)
    cf_checker_offer (self, CF_FIX_RESPELL_VARIABLE, NULL, name, spelling.best);
  else if (cf_name_is_valid (name))
    cf_checker_offer (self, CF_FIX_DECLARE_VARIABLE, NULL, name, NULL);
}

static void
check_unset_read (CfChecker *self, const Variable *variable, CfSite site)
{
  g_autofree char *prefix = dup_prefix (variable->name);
  if (!prefix)
    {
      cf_checker_warn (
          self, "WARN_UNSET_VARIABLE", site,
          _ ("Nothing sets the variable “%s”. Check its spelling, or declare it in the workflow."),
          variable->name);
      offer_variable (self, variable->name);
      return;
    }

  for (const CfScope *lane = get_lane (self, get_scope (self, site.node)); lane;
       lane = get_lane (self, lane->parent))
    if (lane_sets_prefix (self, lane, prefix))
      return;
  cf_checker_warn (self, "WARN_NO_EXCEPTION_HERE", site,
                   _ ("“%s” is never set here. Read it inside a Catch with the prefix “%s” or "
                      "inside its Finally, or copy it to another variable there."),
                   variable->name, prefix);
}

static gboolean
block_sets (const CfChecker *self, const CfScope *lane, CfRole role, GHashTable *setting_blocks)
{
  return g_hash_table_contains (setting_blocks,
                                cf_structure_get_block (self->structure, lane->opener, role));
}

/* The nodes in whose scopes, at any depth, the variable is set. */
static GHashTable *
find_setting_blocks (const CfChecker *self, const Variable *variable)
{
  GHashTable *blocks = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < variable->setters->len; i++)
    {
      const CfScope *scope = get_scope (self, variable->setters->pdata[i]);
      while (scope && scope->opener && scope->depth <= CF_MAX_SCOPE_DEPTH
             && g_hash_table_add (blocks, (gpointer) scope->opener))
        scope = scope->parent;
    }
  return blocks;
}

static gboolean
tells_success_by_catch (const CfChecker *self, const CfNode *reader, GHashTable *blocks)
{
  for (const CfScope *lane = get_lane (self, get_scope (self, reader)); lane;
       lane = get_lane (self, lane->parent))
    if (cf_scope_get_role (lane) == CF_ROLE_FINALLY
        && block_sets (self, lane, CF_ROLE_CATCH, blocks)
        && !block_sets (self, lane, CF_ROLE_TRY, blocks)
        && !block_sets (self, lane, CF_ROLE_FINALLY, blocks))
      return TRUE;
  return FALSE;
}

static void
check_variable (CfChecker *self, const Variable *variable)
{
  g_autoptr (GHashTable) blocks = NULL;

  for (guint i = 0; i < variable->reads->len; i++)
    {
      Read read = g_array_index (variable->reads, Read, i);
      if (variable->setters->len == 0)
        {
          check_unset_read (self, variable, read.site);
          continue;
        }
      if (!read.decides
          || !cf_checker_look_around (self, get_scope (self, read.site.node))->in_finally)
        continue;
      if (!blocks)
        blocks = find_setting_blocks (self, variable);
      if (tells_success_by_catch (self, read.site.node, blocks))
        cf_checker_warn (
            self, "WARN_CANCEL_LOOKS_LIKE_SUCCESS", read.site,
            _ ("Within this Try only the Catch sets “%s”. A cancel or timeout skips the Catch, and "
               "would pass for success. Test $var.__exception_type__ != null instead."),
            variable->name);
    }
}

static void
add_targets (const CfChecker *self, const CfNode *node, const char *exit, GHashTable *seen,
             GPtrArray *queue)
{
  for (guint i = 0; i < node->wires->len; i++)
    {
      const CfWire *wire = &g_array_index (node->wires, CfWire, i);
      CfNode *target = cf_workflow_find (self->workflow, wire->to);
      if (target && (!exit || g_str_equal (wire->exit, exit)) && g_hash_table_add (seen, target))
        g_ptr_array_add (queue, target);
    }
}

static void
check_error_reads (CfChecker *self)
{
  g_autoptr (GHashTable) after_failure = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();

  for (guint i = 0; i < self->workflow->nodes->len; i++)
    add_targets (self, self->workflow->nodes->pdata[i], "exception", after_failure, queue);
  for (guint i = 0; i < queue->len; i++)
    add_targets (self, queue->pdata[i], NULL, after_failure, queue);

  for (guint i = 0; i < self->uses->error_reads->len; i++)
    {
      CfSite site = g_array_index (self->uses->error_reads, Read, i).site;
      const CfSurroundings *around = cf_checker_look_around (self, get_scope (self, site.node));
      if (!around->lane && !around->in_handler && !g_hash_table_contains (after_failure, site.node))
        cf_checker_warn (self, "WARN_NO_EXCEPTION_HERE", site,
                         _ ("$error is never set here. Read it in a Catch, a Finally or a Workflow "
                            "Exception, or after an Exception exit."));
    }
}

void
cf_check_uses (CfChecker *self)
{
  for (guint i = 0; i < self->uses->variables->len; i++)
    check_variable (self, self->uses->variables->pdata[i]);
  if (self->uses->error_reads->len > 0)
    check_error_reads (self);
}
