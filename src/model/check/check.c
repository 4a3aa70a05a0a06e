#include "model/check/checker.h"
#include "model/test.h"

#define MAX_UNCHECKED 32 /* forgetting a node takes a pass over all, so more are checked afresh */

static void
clear_problem (gpointer data)
{
  CfProblem *problem = data;
  g_free (problem->node);
  g_free (problem->setting);
  g_free (problem->environment);
  g_free (problem->message);
  g_free ((char *) problem->fix.node);
  g_free ((char *) problem->fix.what);
  g_free ((char *) problem->fix.to);
}

static void
release_problem (gpointer problem)
{
  g_rc_box_release_full (problem, clear_problem);
}

/* Takes `message`. */
static void
add_problem (CfChecker *self, CfSeverity severity, const char *code, CfSite site, char *message)
{
  CfProblem *problem = g_rc_box_new0 (CfProblem);
  int own_line = site.node ? site.node->line : self->workflow->line;

  problem->code = code;
  problem->severity = severity;
  problem->line = site.line ? site.line : own_line;
  problem->node = site.node ? g_strdup (site.node->id) : NULL;
  problem->setting = g_strdup (site.setting);
  problem->message = message;
  if (site.environment)
    {
      problem->environment = g_strdup (site.environment);
      problem->message = g_strdup_printf (_ ("Environment “%s”: %s"), site.environment, message);
      g_free (message);
    }
  g_ptr_array_add (self->problems, problem);
}

void
cf_checker_error (CfChecker *self, const char *code, CfSite site, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  add_problem (self, CF_SEVERITY_ERROR, code, site, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

void
cf_checker_warn (CfChecker *self, const char *code, CfSite site, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  add_problem (self, CF_SEVERITY_WARNING, code, site, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

void
cf_checker_offer (CfChecker *self, CfFixKind kind, const CfNode *node, const char *what,
                  const char *to)
{
  CfProblem *problem = self->problems->pdata[self->problems->len - 1];

  if (!node || cf_workflow_find (self->workflow, node->id) == node)
    problem->fix = (CfFix){ kind, g_strdup (node ? node->id : ""), g_strdup (what ? what : ""),
                            g_strdup (to ? to : "") };
}

/* Deleting a node that an expression or a test names would turn a warning into an error. */
static void
withdraw_deletions (CfChecker *self)
{
  g_autoptr (GHashTable) tested = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->workflow->tests->len; i++)
    {
      const GArray *items = ((const CfTest *) self->workflow->tests->pdata[i])->items;
      for (guint k = 0; k < items->len; k++)
        {
          const CfTestItem *item = &g_array_index (items, CfTestItem, k);
          g_autofree GStrv ids = item->kind == CF_TEST_PATH ? cf_test_item_split_path (item) : NULL;

          for (guint n = 0; ids && ids[n]; n++)
            g_hash_table_add (tested, ids[n]);
          if (cf_test_item_is_answer (item))
            g_hash_table_add (tested, g_strdup (item->name));
        }
    }
  for (guint i = 0; i < self->problems->len; i++)
    {
      const CfProblem *problem = self->problems->pdata[i];
      if (problem->fix.kind != CF_FIX_DELETE_NODE
          || !(cf_uses_has_output (self->uses, problem->node)
               || g_hash_table_contains (tested, problem->node)))
        continue;

      /* A copy takes its place, as the kept one is listed again once the node is not named. */
      add_problem (self, problem->severity, problem->code,
                   (CfSite){ cf_workflow_find (self->workflow, problem->node) },
                   g_strdup (problem->message));
      g_ptr_array_remove_index_fast (self->problems, i);
    }
}

char *
cf_checker_advise (const CfSuggestion *spelling, const char *advice)
{
  return spelling->best ? g_strdup_printf (_ ("Did you mean “%s”?"), spelling->best)
                        : g_strdup (advice);
}

const char *
cf_checker_name_setting (const CfChecker *self, const CfNode *node, const char *key)
{
  const CfSetting *setting = self->naming == CF_NAMING_TITLES && node && key
                                 ? cf_node_type_find_setting (node->type, key)
                                 : NULL;
  return setting ? _ (setting->title) : key;
}

const CfSurroundings *
cf_checker_look_around (const CfChecker *self, const CfScope *scope)
{
  static const CfSurroundings nothing = { NULL };
  return scope ? &self->surroundings[scope->index] : &nothing;
}

const CfSurroundings *
cf_checker_look_around_node (const CfChecker *self, const CfNode *node)
{
  return cf_checker_look_around (self, cf_structure_get_scope (self->structure, node));
}

static void
survey (CfChecker *self)
{
  const GPtrArray *scopes = cf_structure_get_scopes (self->structure);

  self->surroundings = g_new0 (CfSurroundings, scopes->len + 1);
  for (guint i = 0; i < scopes->len; i++)
    {
      const CfScope *scope = scopes->pdata[i];
      CfRole role = cf_scope_get_role (scope);
      CfSurroundings around = *cf_checker_look_around (self, scope->parent);

      if (role == CF_ROLE_LOOP || role == CF_ROLE_FINALLY || role == CF_ROLE_PARALLEL)
        around.turn = scope->opener;
      if (role == CF_ROLE_CATCH || role == CF_ROLE_FINALLY)
        around.lane = scope;
      around.in_loop |= role == CF_ROLE_LOOP;
      around.in_finally |= role == CF_ROLE_FINALLY;
      around.in_handler |= role == CF_ROLE_HANDLER;
      around.guarded = around.guarded || cf_scope_is_guarded (self->structure, scope);
      self->surroundings[i] = around;
    }
}

static int
compare_problems (gconstpointer a, gconstpointer b)
{
  const CfProblem *first = *(const CfProblem *const *) a;
  const CfProblem *second = *(const CfProblem *const *) b;
  if (first->severity != second->severity)
    return first->severity == CF_SEVERITY_ERROR ? -1 : 1;
  return first->line != second->line ? first->line - second->line
                                     : g_strcmp0 (first->node, second->node);
}

/* Its problems take the place of the last such, at the head of the list. */
static void
check_wiring (CfChecker *self, const CfStructure *structure)
{
  GPtrArray *others = self->problems;

  g_ptr_array_remove_range (others, 0, self->n_wiring_problems);
  g_free (self->surroundings);
  self->problems = g_ptr_array_new_with_free_func (release_problem);
  self->structure = structure;
  self->start = cf_workflow_get_start (self->workflow);
  self->rewired = FALSE;

  survey (self);
  cf_check_flow (self);
  cf_check_wires (self);
  self->n_wiring_problems = self->problems->len;
  if (others->len > 0)
    g_ptr_array_extend_and_steal (self->problems, others);
  else
    g_ptr_array_unref (others);
}

CfChecker *
cf_checker_new (const CfWorkflow *workflow, const CfStructure *structure, CfNaming naming)
{
  CfChecker *self = g_new0 (CfChecker, 1);

  self->workflow = workflow;
  self->unchecked = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->naming = naming;
  self->uses = cf_uses_new ();
  self->problems = g_ptr_array_new_with_free_func (release_problem);

  check_wiring (self, structure);
  cf_check_settings (self);
  cf_check_extras (self);
  return self;
}

void
cf_checker_free (CfChecker *self)
{
  cf_uses_free (self->uses);
  g_hash_table_unref (self->unchecked);
  g_free (self->surroundings);
  g_ptr_array_unref (self->problems);
  g_free (self);
}

static gboolean
has_problem (const CfChecker *self, const char *code)
{
  for (guint i = 0; i < self->problems->len; i++)
    if (g_str_equal (((const CfProblem *) self->problems->pdata[i])->code, code))
      return TRUE;
  return FALSE;
}

/* The problems of such nodes cannot be told apart. */
static gboolean
shares_ids (const CfWorkflow *workflow)
{
  return g_hash_table_size (workflow->nodes_by_id) < workflow->nodes->len;
}

gboolean
cf_checker_expect_change (CfChecker *self, const CfNode *node, gboolean rewires)
{
  if (shares_ids (self->workflow) || g_hash_table_size (self->unchecked) >= MAX_UNCHECKED)
    return FALSE;

  /* The wiring's checks read a Catch's behavior, and name the nodes around a crossing. */
  self->rewired = self->rewired || rewires || cf_node_get_role (node) == CF_ROLE_CATCH
                  || has_problem (self, "VAL_WIRE_CROSSES_SCOPE");
  if (!g_hash_table_add (self->unchecked, g_strdup (node->id)))
    return TRUE;
  for (guint i = self->problems->len; i-- > self->n_wiring_problems;)
    if (g_strcmp0 (((const CfProblem *) self->problems->pdata[i])->node, node->id) == 0)
      g_ptr_array_remove_index (self->problems, i);
  cf_uses_forget (self->uses, node);
  return TRUE;
}

gboolean
cf_checker_expect_presence (CfChecker *self, const CfNode *node)
{
  /* An expression may read its output, or be offered its id as a spelling. */
  return cf_checker_expect_change (self, node, TRUE) && !cf_uses_has_output (self->uses, node->id)
         && !has_problem (self, "VAL_EXPRESSION");
}

gboolean
cf_checker_catch_up (CfChecker *self, const CfStructure *structure)
{
  GHashTableIter iter;
  gpointer id;

  if (g_hash_table_size (self->unchecked) == 0)
    return TRUE;
  if (shares_ids (self->workflow))
    return FALSE;

  self->searches = 0;
  if (self->rewired)
    check_wiring (self, structure);
  g_hash_table_iter_init (&iter, self->unchecked);
  while (g_hash_table_iter_next (&iter, &id, NULL))
    {
      const CfNode *node = cf_workflow_find (self->workflow, id);

      if (!node)
        continue;
      cf_check_node_settings (self, node);
      cf_check_node_extras (self, node);
    }
  g_hash_table_remove_all (self->unchecked);
  return TRUE;
}

static gpointer
share_problem (gconstpointer problem, gpointer unused)
{
  return g_rc_box_acquire ((gpointer) problem);
}

static GPtrArray *
list_problems (CfChecker *self, gboolean with_tests)
{
  /* What depends on many nodes at once is judged anew, on a copy of the list. */
  CfChecker whole = *self;

  whole.problems = g_ptr_array_copy (self->problems, share_problem, NULL);
  cf_check_uses (&whole);
  if (with_tests)
    cf_check_tests (&whole);
  withdraw_deletions (&whole);
  g_ptr_array_sort (whole.problems, compare_problems);
  return whole.problems;
}

GPtrArray *
cf_checker_list_problems (CfChecker *self)
{
  return list_problems (self, TRUE);
}

GPtrArray *
cf_workflow_check_for_run (const CfWorkflow *workflow, const CfStructure *structure)
{
  g_autoptr (CfChecker) checker = cf_checker_new (workflow, structure, CF_NAMING_KEYS);
  return list_problems (checker, FALSE);
}

GPtrArray *
cf_workflow_check (const CfWorkflow *workflow, const CfStructure *structure)
{
  g_autoptr (CfChecker) checker = cf_checker_new (workflow, structure, CF_NAMING_KEYS);
  return cf_checker_list_problems (checker);
}

guint
cf_problems_count (const GPtrArray *problems, CfSeverity severity)
{
  guint count = 0;
  for (guint i = 0; i < problems->len; i++)
    count += ((const CfProblem *) problems->pdata[i])->severity == severity;
  return count;
}
