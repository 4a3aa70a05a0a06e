#include "model/checker.h"

static void
free_problem (gpointer data)
{
  CfProblem *problem = data;
  g_free (problem->node);
  g_free (problem->setting);
  g_free (problem->environment);
  g_free (problem->message);
  g_free (problem);
}

/* Takes `message`. */
static void
add_problem (CfChecker *self, CfSeverity severity, const char *code, CfSite site, char *message)
{
  CfProblem *problem = g_new0 (CfProblem, 1);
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

char *
cf_checker_advise (const CfSuggestion *spelling, const char *advice)
{
  return spelling->best ? g_strdup_printf (_ ("Did you mean “%s”?"), spelling->best)
                        : g_strdup (advice);
}

CfRole
cf_scope_get_role (const CfScope *scope)
{
  return scope && scope->opener ? cf_node_get_role (scope->opener) : CF_ROLE_STEP;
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

static gboolean
handles_failure (const CfChecker *self, const CfScope *scope)
{
  if (!scope->opener)
    return FALSE;
  if (cf_scope_get_role (scope) == CF_ROLE_TRY)
    return TRUE;

  /* What escapes a Catch or a Finally takes the exit of their Try. */
  const CfNode *try = cf_structure_get_block (self->structure, scope->opener, CF_ROLE_TRY);
  return cf_node_get_target (try ? try : scope->opener, "exception") != NULL;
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
      around.guarded = around.guarded || handles_failure (self, scope);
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

GPtrArray *
cf_workflow_check (const CfWorkflow *workflow, const CfStructure *structure)
{
  CfChecker self = {
    .workflow = workflow,
    .structure = structure,
    .uses = cf_uses_new (),
    .problems = g_ptr_array_new_with_free_func (free_problem),
  };

  survey (&self);
  cf_check_flow (&self);
  cf_check_wires (&self);
  cf_check_settings (&self);
  cf_check_extras (&self);
  cf_check_uses (&self);
  cf_check_tests (&self);

  cf_uses_free (self.uses);
  g_free (self.surroundings);
  g_ptr_array_sort (self.problems, compare_problems);
  return self.problems;
}

guint
cf_problems_count (const GPtrArray *problems, CfSeverity severity)
{
  guint count = 0;
  for (guint i = 0; i < problems->len; i++)
    count += ((const CfProblem *) problems->pdata[i])->severity == severity;
  return count;
}
