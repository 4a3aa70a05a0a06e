/* The nodes that open scopes, each of which becomes a subprocess. */
#include "export/bpmn/map.h"

#include "model/policy.h"

/* An activity for one scope, with no flow into it yet. An empty scope is drawn as a plain task. */
static CfBpmnElement *
add_lane (CfBpmnScope *inner, CfBpmnElement *parent, const char *exit, const char *name)
{
  gboolean is_empty = cf_node_get_target (inner->opener, exit) == NULL
                      && inner->at_end == CF_BPMN_WAY_END
                      && cf_node_get_role (inner->opener) != CF_ROLE_LOOP;
  CfBpmnElement *lane =
      cf_bpmn_add (inner->mapper->bpmn, parent, is_empty ? CF_BPMN_TASK : CF_BPMN_SUBPROCESS, name);

  if (!is_empty)
    cf_bpmn_fill (inner, lane, exit);
  return lane;
}

static CfBpmnElement *
add_guard_lane (CfBpmnScope *inner, CfBpmnElement *parent)
{
  const CfNode *node = inner->opener;
  const char *title = node->type->title;
  const char *name = cf_node_get_name (node);

  if (!g_str_has_prefix (name, title))
    name = cf_bpmn_format (inner->mapper->bpmn, "%s: %s", title, name);

  CfBpmnElement *lane = add_lane (inner, parent, "success", name);
  lane->node = node;
  return lane;
}

/* Leads into `activity`, first clearing what an earlier visit left in the block's variable. */
static void
enter (CfBpmn *bpmn, CfBpmnFlow *flow, const CfBpmnBlock *block, CfBpmnElement *activity)
{
  if (block->ways != 0)
    flow = cf_bpmn_leave (
        bpmn, cf_bpmn_append_script (bpmn, flow, "Reset the outcome",
                                     cf_bpmn_name_variable (bpmn, "pending", block->node), "null"));
  cf_bpmn_connect (flow, activity);
}

/* The flow on which an error of `activity` goes on, once it is in the block's variable. */
static CfBpmnFlow *
keep_error (CfBpmn *bpmn, CfBpmnElement *activity, CfBpmnBlock *block, CfBpmnWay way)
{
  CfBpmnFlow *failed = cf_bpmn_attach (bpmn, activity, CF_BPMN_ON_ERROR, "Error");

  return cf_bpmn_leave (bpmn, cf_bpmn_remember (bpmn, failed, block, way));
}

/* Leads `flow`, and the others (CfBpmnFlow) with it, to a gateway of their own. */
static CfBpmnFlow *
gather (CfBpmn *bpmn, CfBpmnFlow *flow, GPtrArray *others)
{
  if (others->len == 0)
    return flow;

  CfBpmnElement *merge = cf_bpmn_append (bpmn, flow, CF_BPMN_MERGE, NULL);
  for (guint i = 0; i < others->len; i++)
    cf_bpmn_connect (others->pdata[i], merge);
  g_ptr_array_set_size (others, 0);
  return cf_bpmn_leave (bpmn, merge);
}

/* After a block: takes up what is pending, or else goes on at `exit`, which may be NULL. */
static void
come_out (CfBpmnScope *scope, CfBpmnFlow *flow, const CfBpmnBlock *block, const char *exit)
{
  CfBpmn *bpmn = scope->mapper->bpmn;
  CfBpmnWay routed = exit != NULL ? CF_BPMN_WAY_ERROR : CF_BPMN_WAY_HALT;

  if (block->ways != 0)
    {
      CfBpmnElement *gateway = cf_bpmn_append (bpmn, flow, CF_BPMN_CHOICE, "Outcome?");
      flow = cf_bpmn_leave (bpmn, gateway);
      flow->name = "normal";
      for (CfBpmnWay way = 0; way < CF_BPMN_WAYS; way++)
        {
          if ((block->ways & CF_BPMN_BIT (way)) == 0)
            continue;

          CfBpmnFlow *pending = cf_bpmn_leave_if (bpmn, gateway, block, way);
          if (way == routed)
            cf_bpmn_follow (scope, pending, block->node, "exception");
          else
            cf_bpmn_jump (scope, pending, way, NULL);
        }
    }
  if (exit != NULL)
    cf_bpmn_follow (scope, flow, block->node, exit);
  else
    cf_bpmn_jump (scope, flow, CF_BPMN_WAY_END, NULL);
}

static CfBpmnWay
find_way_from_catch (const CfNode *catch)
{
  if (cf_node_setting_is (catch, "behavior", "stop"))
    return CF_BPMN_WAY_HALT;
  return cf_node_setting_is (catch, "behavior", "rethrow") ? CF_BPMN_WAY_ERROR : CF_BPMN_WAY_END;
}

static void
lead_to_catch (CfBpmn *bpmn, CfBpmnElement *body, CfBpmnElement *catch)
{
  g_auto (CfPolicy) policy = { 0 };

  cf_bpmn_connect (cf_bpmn_attach (bpmn, body, CF_BPMN_ON_ERROR, "Error"), catch);
  if (!cf_policy_read (body->node, &policy, NULL) || policy.timeout == 0)
    return;

  CfBpmnFlow *late = cf_bpmn_attach (bpmn, body, CF_BPMN_ON_TIMER, "Timeout");
  late->from->expression = cf_bpmn_print_duration (bpmn, policy.timeout);
  cf_bpmn_connect (late, catch);
}

/* Puts the count of attempts on `*entry`, and the way back to it on `*recovered`. Returns the flow
 * that leads back. */
static CfBpmnFlow *
add_attempts (CfBpmn *bpmn, const CfBpmnBlock *block, CfBpmnFlow **entry, CfBpmnFlow **recovered)
{
  const char *count = cf_bpmn_name_variable (bpmn, "attempt", block->node);
  CfBpmnElement *gateway = cf_bpmn_append (bpmn, *recovered, CF_BPMN_CHOICE, "Again?");

  *entry = cf_bpmn_leave (bpmn, cf_bpmn_append_script (bpmn, *entry, "First attempt", count, "1"));
  *recovered = cf_bpmn_leave (bpmn, gateway);
  return cf_bpmn_leave (
      bpmn, cf_bpmn_append_script (bpmn, cf_bpmn_leave_if (bpmn, gateway, block, CF_BPMN_WAY_RETRY),
                                   "Next attempt", count, cf_bpmn_format (bpmn, "%s + 1", count)));
}

static CfBpmnFlow *
add_finally (CfBpmnScope *scope, CfBpmnFlow *flow, CfBpmnBlock *block, const CfNode *node)
{
  CfBpmn *bpmn = scope->mapper->bpmn;
  CfBpmnScope inner = { scope->mapper, node, block };
  gboolean may_be_halting = block->ways >= CF_BPMN_BIT (CF_BPMN_WAY_HALT);
  CfBpmnElement *lane = add_guard_lane (&inner, flow->from->parent);
  g_autoptr (GPtrArray) others = g_ptr_array_new ();

  cf_bpmn_connect (flow, lane);
  if (inner.fallible && may_be_halting)
    g_ptr_array_add (others, keep_error (bpmn, lane, block, CF_BPMN_WAY_ERROR));
  else if (inner.fallible)
    cf_bpmn_route_errors (scope, lane, block->node);
  return gather (bpmn, cf_bpmn_leave (bpmn, lane), others);
}

void
cf_bpmn_map_try (CfBpmnScope *scope, CfBpmnFlow *flow, const CfNode *node)
{
  CfBpmnMapper *mapper = scope->mapper;
  CfBpmn *bpmn = mapper->bpmn;
  const CfNode *catch = cf_structure_get_block (mapper->structure, node, CF_ROLE_CATCH);
  const CfNode *finally = cf_structure_get_block (mapper->structure, node, CF_ROLE_FINALLY);
  CfBpmnBlock block = { node };
  CfBpmnScope in_body = { mapper, node, &block };
  CfBpmnScope in_catch = { mapper, catch, &block, find_way_from_catch (catch) };
  CfBpmnElement *body = add_guard_lane (&in_body, flow->from->parent);
  CfBpmnElement *recovery = add_guard_lane (&in_catch, flow->from->parent);
  CfBpmnFlow *recovered = cf_bpmn_leave (bpmn, recovery);
  CfBpmnFlow *again = NULL;
  g_autoptr (GPtrArray) others = g_ptr_array_new ();

  lead_to_catch (bpmn, body, recovery);
  if (block.ways & CF_BPMN_BIT (CF_BPMN_WAY_RETRY))
    again = add_attempts (bpmn, &block, &flow, &recovered);
  g_ptr_array_add (others, recovered);
  if (in_catch.fallible && (finally != NULL || in_catch.at_end == CF_BPMN_WAY_HALT))
    g_ptr_array_add (others,
                     keep_error (bpmn, recovery, &block, MAX (in_catch.at_end, CF_BPMN_WAY_ERROR)));
  else if (in_catch.fallible)
    cf_bpmn_route_errors (scope, recovery, node);

  CfBpmnFlow *onward = gather (bpmn, cf_bpmn_leave (bpmn, body), others);
  if (finally != NULL)
    onward = add_finally (scope, onward, &block, finally);
  enter (bpmn, flow, &block, body);
  if (again != NULL)
    cf_bpmn_connect (again, flow->to);
  block.ways &= ~CF_BPMN_BIT (CF_BPMN_WAY_RETRY);
  come_out (scope, onward, &block, "after");
}

void
cf_bpmn_map_loop (CfBpmnScope *scope, CfBpmnFlow *flow, const CfNode *node)
{
  CfBpmn *bpmn = scope->mapper->bpmn;
  CfBpmnBlock block = { node };
  CfBpmnScope inner = { scope->mapper, node, &block };
  CfBpmnElement *list = cf_bpmn_append_node (bpmn, flow, CF_BPMN_SERVICE, node);
  CfBpmnElement *passes = add_lane (&inner, list->parent, "body", list->name);

  list->name = "List the items";
  passes->variable = cf_bpmn_name_variable (bpmn, "items", node);
  if (block.ways != 0)
    passes->expression =
        cf_bpmn_format (bpmn, "%s != null", cf_bpmn_name_variable (bpmn, "pending", node));
  enter (bpmn, cf_bpmn_leave (bpmn, list), &block, passes);
  block.ways &= ~CF_BPMN_BIT (CF_BPMN_WAY_BREAK);
  come_out (scope, cf_bpmn_leave (bpmn, passes), &block, "done");
  cf_bpmn_route_errors (scope, list, node);
  if (inner.fallible)
    cf_bpmn_route_errors (scope, passes, node);
}

/* A branch keeps its error until all have ended: in BPMN it would end the others at once, and
 * their Finally lanes would not run. */
static void
add_branch (CfBpmnMapper *mapper, CfBpmnElement *fork, CfBpmnBlock *block, const char *exit)
{
  CfBpmn *bpmn = mapper->bpmn;
  CfBpmnScope inner = { mapper, block->node, block };
  CfBpmnElement *lane = add_lane (&inner, fork->parent, exit, exit);

  cf_bpmn_connect (cf_bpmn_leave (bpmn, fork), lane);
  cf_bpmn_append (bpmn, cf_bpmn_leave (bpmn, lane), CF_BPMN_END, "Done");
  if (inner.fallible)
    cf_bpmn_append (bpmn, keep_error (bpmn, lane, block, CF_BPMN_WAY_ERROR), CF_BPMN_END, "Ended");
}

void
cf_bpmn_map_parallel (CfBpmnScope *scope, CfBpmnFlow *flow, const CfNode *node)
{
  CfBpmn *bpmn = scope->mapper->bpmn;
  const GPtrArray *branches = cf_structure_get_opened (scope->mapper->structure, node);
  guint count = branches != NULL ? branches->len : 0;
  CfBpmnBlock block = { node };
  CfBpmnElement *frame =
      cf_bpmn_add (bpmn, flow->from->parent, count > 0 ? CF_BPMN_SUBPROCESS : CF_BPMN_TASK,
                   cf_node_get_name (node));

  frame->node = node;
  if (count > 0)
    {
      CfBpmnElement *fork = cf_bpmn_add (bpmn, frame, CF_BPMN_START, "Begin");
      if (count > 1)
        fork = cf_bpmn_append (bpmn, cf_bpmn_leave (bpmn, fork), CF_BPMN_FORK, NULL);
      for (guint i = 0; i < count; i++)
        add_branch (scope->mapper, fork, &block, ((const CfScope *) branches->pdata[i])->exit);
    }
  enter (bpmn, flow, &block, frame);
  come_out (scope, cf_bpmn_leave (bpmn, frame), &block, "done");
}

void
cf_bpmn_map_watched (CfBpmnScope *scope, CfBpmnFlow *flow, const CfNode *start)
{
  CfBpmn *bpmn = scope->mapper->bpmn;
  CfBpmnBlock block = { start };
  CfBpmnScope inner = { scope->mapper, start, &block };
  CfBpmnElement *lane = add_lane (&inner, flow->from->parent, "success", "Workflow");

  cf_bpmn_connect (flow, lane);
  come_out (scope, cf_bpmn_leave (bpmn, lane), &block, NULL);
  cf_bpmn_route_errors (scope, lane, start);
}
