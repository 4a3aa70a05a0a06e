#include "debug/testing/route.h"

#include "model/policy.h"

#define LONGEST_LANE 2000

typedef struct
{
  const CfWorkflow *workflow;
  const CfStructure *structure;
  CfFailureRoute *route;
  gboolean halted; /* nothing can deal with the failure any more */
  gboolean handler_ran;
} Walk;

static void
free_stage (gpointer data)
{
  CfStage *stage = data;

  g_free (stage->node);
  g_free (stage->from);
  g_free (stage->sentence);
  g_free (stage);
}

void
cf_failure_route_free (CfFailureRoute *self)
{
  g_ptr_array_unref (self->stages);
  g_free (self);
}

static const CfNode *
follow (const Walk *self, const CfNode *from, const char *exit)
{
  return from != NULL ? cf_workflow_find (self->workflow, cf_node_get_target (from, exit)) : NULL;
}

/* Takes `sentence`. The stage is at `node`, or with an `exit` at where that leads from it. */
static void
add (Walk *self, CfStageKind kind, const CfNode *node, const char *exit, char *sentence)
{
  const CfNode *at = exit != NULL ? follow (self, node, exit) : node;
  CfStage stage = { kind, .sentence = sentence };

  if (at != NULL)
    stage.node = g_strdup (at->id);
  if (at != NULL && exit != NULL)
    {
      stage.from = g_strdup (node->id);
      stage.exit = exit;
    }
  g_ptr_array_add (self->route->stages, g_memdup2 (&stage, sizeof stage));
}

static void
add_retries (Walk *self, const CfNode *task)
{
  g_auto (CfPolicy) policy = { 0 };
  if (!cf_policy_read (task, &policy, NULL) || policy.attempts < 2)
    return;

  const char *name = cf_node_get_name (task);
  g_autofree char *on = policy.on != NULL ? g_strjoinv (", ", policy.on) : NULL;
  add (self, CF_STAGE_RETRY, task, NULL,
       on != NULL ? g_strdup_printf (_ ("“%s” is tried up to %u times, if it fails with %s."), name,
                                     policy.attempts, on)
                  : g_strdup_printf (_ ("“%s” is tried up to %u times, unless that cannot help or "
                                        "may do harm."),
                                     name, policy.attempts));
}

/* TRUE if the exit deals with the failure. */
static gboolean
take_exception_exit (Walk *self, const CfNode *node)
{
  const CfNode *target = follow (self, node, "exception");
  if (target == NULL)
    return FALSE;

  if (cf_node_get_role (target) != CF_ROLE_HANDLER)
    {
      add (self, CF_STAGE_EXIT, node, "exception",
           g_strdup_printf (_ ("The Exception exit of “%s” leads to “%s”."),
                            cf_node_get_name (node), cf_node_get_name (target)));
      add (self, CF_STAGE_END, target, NULL,
           g_strdup (_ ("The failure is handled, and the run goes on from there.")));
      return TRUE;
    }
  add (self, CF_STAGE_HANDLER, node, "exception",
       g_strdup_printf (_ ("The Workflow Exception “%s” runs. Nothing can undo the failure now."),
                        cf_node_get_name (target)));
  self->halted = self->handler_ran = TRUE;
  return FALSE;
}

static gboolean
is_jump (const CfNode *node)
{
  CfRole role = cf_node_get_role (node);
  return role == CF_ROLE_BREAK || role == CF_ROLE_CONTINUE || role == CF_ROLE_STOP;
}

/* `steps` counts down, as a lane may lead back into itself. */
static const CfNode *
walk_lane (const Walk *self, const CfNode *opener, guint *steps)
{
  const CfNode *node = opener;

  while (*steps > 0)
    {
      gboolean is_try = node != opener && cf_node_get_role (node) == CF_ROLE_TRY;
      const char *const *exits =
          is_try ? CF_NAMES ("after") : CF_NAMES ("success", "done", "exhausted");
      const CfNode *next = NULL;

      (*steps)--;
      const CfNode *inner_end = is_try ? walk_lane (self, node, steps) : node;
      if (is_jump (inner_end))
        return inner_end;
      for (guint i = 0; next == NULL && exits[i] != NULL; i++)
        next = follow (self, node, exits[i]);
      if (next == NULL)
        break;
      node = next;
    }
  return node;
}

/* The last node of a Catch's lane, as far as that does not depend on data. */
static const CfNode *
find_lane_end (const Walk *self, const CfNode *catch)
{
  guint steps = LONGEST_LANE;
  return walk_lane (self, catch, &steps);
}

/* TRUE if the Catch deals with the failure. `goes_on` is whether the Try's `after` follows. */
static gboolean
enter_catch (Walk *self, const CfNode *guard, const CfNode *catch, gboolean *goes_on)
{
  const CfNode *last = find_lane_end (self, catch);
  CfRole role = cf_node_get_role (last);
  gboolean jumps = is_jump (last);
  gboolean throws = g_str_equal (last->type_name, "Throw") && !follow (self, last, "exception");
  gboolean stops = cf_node_setting_is (catch, "behavior", "stop");
  gboolean rethrows = cf_node_setting_is (catch, "behavior", "rethrow");
  gboolean handles = jumps || !(stops || rethrows || throws || role == CF_ROLE_RETRY);
  const char *name = cf_node_get_name (catch);
  char *sentence;

  if (handles)
    sentence = g_strdup_printf (_ ("The Catch “%s” handles the error."), name);
  else if (role == CF_ROLE_RETRY)
    sentence = g_strdup_printf (
        _ ("The Catch “%s” runs its Try again, and gives up if every attempt fails."), name);
  else if (stops)
    sentence = g_strdup_printf (_ ("The Catch “%s” runs, and then stops the run."), name);
  else
    sentence = g_strdup_printf (_ ("The Catch “%s” runs, and then passes an error on."), name);
  add (self, CF_STAGE_CATCH, guard, "catch", sentence);
  self->halted = stops && !handles;
  *goes_on = !jumps;
  return handles;
}

/* Out of a Try's body or its Catch. TRUE if the failure has been dealt with. */
static gboolean
leave_guard (Walk *self, const CfNode *guard, gboolean from_body)
{
  const CfNode *catch = cf_structure_get_block (self->structure, guard, CF_ROLE_CATCH);
  const CfNode *finally = cf_structure_get_block (self->structure, guard, CF_ROLE_FINALLY);
  gboolean goes_on = TRUE;
  if (catch == NULL)
    return FALSE;

  gboolean handled = from_body && !self->halted && enter_catch (self, guard, catch, &goes_on);
  self->halted |= !from_body && cf_node_setting_is (catch, "behavior", "stop");
  if (finally != NULL)
    add (self, CF_STAGE_FINALLY, catch, "finally",
         g_strdup_printf (_ ("The Finally “%s” runs."), cf_node_get_name (finally)));
  if (handled && goes_on)
    add (self, CF_STAGE_END, guard, "after",
         g_strdup_printf (_ ("The failure is handled, and the run goes on after “%s”."),
                          cf_node_get_name (guard)));
  else if (handled)
    add (self, CF_STAGE_END, NULL, NULL,
         g_strdup_printf (_ ("The failure is handled, and “%s” decides what follows."),
                          cf_node_get_name (find_lane_end (self, catch))));
  return handled;
}

static void
end_unhandled (Walk *self, const CfNode *root)
{
  const char *sentence = _ ("The run fails.");

  if (root == NULL)
    sentence = _ ("No Start leads here, so the task never runs.");
  else if (cf_node_get_role (root) == CF_ROLE_HANDLER)
    sentence = _ ("The run has failed already, and this error is added to its report.");
  else if (!self->handler_ran && cf_node_get_role (root) == CF_ROLE_START
           && follow (self, root, "exception") != NULL
           && cf_node_get_role (follow (self, root, "exception")) == CF_ROLE_HANDLER)
    take_exception_exit (self, root);
  add (self, CF_STAGE_END, NULL, NULL, g_strdup (sentence));
}

/* TRUE if the failure is dealt with on its way out. */
static gboolean
unwind (Walk *self, const CfNode *node)
{
  for (const CfScope *scope = cf_structure_get_scope (self->structure, node);;
       scope = scope->parent)
    {
      if (!self->halted && take_exception_exit (self, node))
        return TRUE;
      if (scope == NULL || scope->parent == NULL)
        {
          end_unhandled (self, scope != NULL ? scope->opener : NULL);
          return FALSE;
        }

      CfRole role = cf_node_get_role (scope->opener);
      const CfNode *guard = cf_structure_get_block (self->structure, scope->opener, CF_ROLE_TRY);
      node = guard != NULL ? guard : scope->opener;
      if (role == CF_ROLE_LOOP || role == CF_ROLE_PARALLEL)
        add (self, CF_STAGE_ESCAPE, node, NULL,
             g_strdup_printf (_ ("The failure ends “%s”."), cf_node_get_name (node)));
      else if (role != CF_ROLE_FINALLY && leave_guard (self, node, role == CF_ROLE_TRY))
        return TRUE;
    }
}

CfFailureRoute *
cf_failure_route_new (const CfWorkflow *workflow, const CfStructure *structure, const char *id)
{
  const CfNode *task = cf_workflow_find (workflow, id);
  if (task == NULL || task->type == NULL || !cf_node_type_is_task (task->type))
    return NULL;

  CfFailureRoute *route = g_new (CfFailureRoute, 1);
  Walk walk = { workflow, structure, route };

  route->stages = g_ptr_array_new_with_free_func (free_stage);
  add_retries (&walk, task);
  route->handled = unwind (&walk, task);
  return route;
}
