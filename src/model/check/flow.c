/* Checks each node's identity and its place among the scopes. */
#include "model/check/checker.h"

static void
report_unreachable (CfChecker *self, const CfNode *node)
{
  const CfScope *scope = cf_structure_get_scope (self->structure, node);
  CfRole role = cf_node_get_role (node);

  cf_checker_warn (
      self, "WARN_UNREACHABLE", (CfSite){ node },
      _ ("No path from Start reaches this node, so it never runs. Wire it in or delete it."));
  /* A block or its body would leave the rest in pieces. With no Start, the fault is that. */
  if ((role == CF_ROLE_STEP || role == CF_ROLE_HANDLER || role == CF_ROLE_STOP)
      && !(scope && scope->opener) && self->start)
    cf_checker_offer (self, CF_FIX_DELETE_NODE, node, NULL, NULL);
}

static void
check_id (CfChecker *self, const CfNode *node)
{
  if (!cf_id_is_valid (node->id))
    cf_checker_error (
        self, "VAL_SETTING", (CfSite){ node },
        _ ("“%s” cannot be an id. Use letters, digits and _, and do not begin with a digit."),
        node->id);
  if (cf_workflow_find (self->workflow, node->id) != node)
    cf_checker_error (self, "VAL_DUPLICATE_ID", (CfSite){ node },
                      _ ("Another node has the id “%s”. Give each node an id of its own."),
                      node->id);
  else if (!cf_structure_is_reachable (self->structure, node))
    report_unreachable (self, node);
}

static void
report_unknown_type (CfChecker *self, const CfNode *node)
{
  CfSuggestion spelling = { node->type_name };
  for (CfRegistry type = self->workflow->registry; *type; type++)
    {
      /* The palette says Try where the file says TryBlock. */
      if (g_ascii_strcasecmp ((*type)->title, node->type_name) == 0)
        spelling = (CfSuggestion){ node->type_name, (*type)->name };
      cf_suggestion_consider (&spelling, (*type)->name);
    }

  g_autofree char *advice = cf_checker_advise (&spelling, _ ("“catchflow nodes” lists the types."));
  cf_checker_error (self, "VAL_UNKNOWN_TYPE", (CfSite){ node },
                    _ ("There is no node type “%s”. %s"), node->type_name, advice);
  if (spelling.best)
    cf_checker_offer (self, CF_FIX_SET_TYPE, node, NULL, spelling.best);
}

static void
check_catch (CfChecker *self, const CfNode *node)
{
  const CfNode *try = cf_structure_get_block (self->structure, node, CF_ROLE_TRY);

  if (!try)
    {
      cf_checker_error (self, "VAL_CATCH_WITHOUT_TRY", (CfSite){ node },
                        _ ("This Catch belongs to no Try. Wire a Try’s “catch” exit to it."));
      cf_checker_offer (self, CF_FIX_ADD_TRY, node, NULL, NULL);
    }
  /* A Try with no steps yet has no error to lose. */
  else if (cf_node_get_target (try, "success") && !cf_node_get_target (node, "success")
           && cf_node_setting_is (node, "behavior", "continue"))
    {
      cf_checker_warn (
          self, "WARN_EMPTY_CATCH", (CfSite){ node },
          _ ("This Catch is empty and continues, so it swallows every error. Add a step "
             "that reports the error, or change its behavior."));
      cf_checker_offer (self, CF_FIX_SET_SETTING, node, "behavior", "rethrow");
    }
}

/* Why the node may not stand where it does, or NULL. */
static const char *
judge_jump (const CfChecker *self, const CfNode *node)
{
  const CfScope *scope = cf_structure_get_scope (self->structure, node);
  const CfSurroundings *around = cf_checker_look_around (self, scope);

  if (cf_node_get_role (node) == CF_ROLE_RETRY)
    return cf_scope_get_role (scope) == CF_ROLE_CATCH
               ? NULL
               : _ ("A Retry works only directly in the body of a Catch. Move it there.");
  if (cf_node_get_role (node) == CF_ROLE_STOP)
    return around->in_finally ? _ ("A Stop may not cut a Finally short. Move it after the Try.")
                              : NULL;
  if (!around->in_loop)
    return _ ("There is no Loop around this node. Move it into the body of one.");
  if (cf_node_get_role (around->turn) == CF_ROLE_FINALLY)
    return _ ("This would jump out of a Finally and cut it short. Move it after the Try.");
  if (cf_node_get_role (around->turn) == CF_ROLE_PARALLEL)
    return _ ("This would jump out of a Parallel branch. Move it after the Parallel.");
  return NULL;
}

static void
check_role (CfChecker *self, const CfNode *node)
{
  const char *fault = NULL;

  switch (cf_node_get_role (node))
    {
    case CF_ROLE_START:
      if (node != self->start)
        cf_checker_error (self, "VAL_START", (CfSite){ node },
                          _ ("The workflow already begins at “%s”. Keep only one Start."),
                          self->start->id);
      break;
    case CF_ROLE_TRY:
      if (cf_structure_get_block (self->structure, node, CF_ROLE_CATCH))
        break;
      cf_checker_error (self, "VAL_TRY_WITHOUT_CATCH", (CfSite){ node },
                        _ ("This Try has no Catch. Wire its “catch” exit to a Catch of its own."));
      cf_checker_offer (self, CF_FIX_ADD_CATCH, node, NULL, NULL);
      break;
    case CF_ROLE_CATCH:
      check_catch (self, node);
      break;
    case CF_ROLE_FINALLY:
      if (cf_structure_get_block (self->structure, node, CF_ROLE_CATCH))
        break;
      cf_checker_error (
          self, "VAL_FINALLY_WITHOUT_CATCH", (CfSite){ node },
          _ ("This Finally belongs to no Catch. Wire a Catch’s “finally” exit to it."));
      cf_checker_offer (self, CF_FIX_ADD_GUARD, node, NULL, NULL);
      break;
    case CF_ROLE_RETRY:
    case CF_ROLE_BREAK:
    case CF_ROLE_CONTINUE:
    case CF_ROLE_STOP:
      fault = judge_jump (self, node);
      if (fault)
        cf_checker_error (self, "VAL_MISPLACED_JUMP", (CfSite){ node }, "%s", fault);
      break;
    default:
      break;
    }
}

static void
check_failure_is_handled (CfChecker *self, const CfNode *node)
{
  const CfSurroundings *around = cf_checker_look_around_node (self, node);

  if (cf_node_type_is_task (node->type) && cf_structure_is_reachable (self->structure, node)
      && !around->guarded && !around->in_handler && !cf_node_get_target (node, "exception"))
    {
      cf_checker_warn (self, "WARN_UNHANDLED_FAILURE", (CfSite){ node },
                       _ ("Nothing handles a failure of this task. Wire its Exception exit or that "
                          "of Start, or put it in a Try."));
      cf_checker_offer (self, CF_FIX_HANDLE_FAILURE, node, NULL, NULL);
    }
}

static void
check_depth (CfChecker *self)
{
  const GPtrArray *scopes = cf_structure_get_scopes (self->structure);

  for (guint i = 0; i < scopes->len; i++)
    {
      const CfScope *scope = scopes->pdata[i];
      if (scope->depth <= CF_MAX_SCOPE_DEPTH)
        continue;
      cf_checker_error (
          self, "VAL_TOO_DEEP", (CfSite){ scope->opener },
          _ ("Blocks are nested more than %d deep here. Put some of them one after another."),
          CF_MAX_SCOPE_DEPTH);
      return;
    }
}

void
cf_check_flow (CfChecker *self)
{
  const CfNode *start = self->start;
  gboolean all_handled = start && cf_node_get_target (start, "exception");

  if (!start)
    {
      cf_checker_error (self, "VAL_START", (CfSite){ NULL },
                        _ ("The workflow has no Start. Add one, and wire it to the first step."));
      cf_checker_offer (self, CF_FIX_ADD_START, NULL, NULL, NULL);
    }
  for (guint i = 0; i < self->workflow->nodes->len; i++)
    {
      const CfNode *node = self->workflow->nodes->pdata[i];
      check_id (self, node);
      if (!node->type)
        report_unknown_type (self, node);
      check_role (self, node);
      if (!all_handled)
        check_failure_is_handled (self, node);
    }
  check_depth (self);
}
