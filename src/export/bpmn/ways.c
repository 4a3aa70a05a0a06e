/* How a path leaves its scope. */
#include "export/bpmn/map.h"

static const struct
{
  const char *value;
  const char *label;
  const char *action;
} ways[CF_BPMN_WAYS] = {
  [CF_BPMN_WAY_RETRY] = { "retry", "retry", "Ask for a retry" },
  [CF_BPMN_WAY_CONTINUE] = { "continue", "next item", "Skip to the next item" },
  [CF_BPMN_WAY_BREAK] = { "break", "break", "Leave the loop" },
  [CF_BPMN_WAY_STOP] = { "stop", "stop", "Stop the run" },
  [CF_BPMN_WAY_ERROR] = { "error", "error", "Keep the error" },
  [CF_BPMN_WAY_HALT] = { "halt", "fatal error", "Fail the run" },
  [CF_BPMN_WAY_HANDLER] = { "exception", "workflow exception", "Fail the run" },
};

const char *
cf_bpmn_name_variable (CfBpmn *bpmn, const char *purpose, const CfNode *node)
{
  return cf_bpmn_format (bpmn, "%s_%s", purpose, node->id);
}

CfBpmnElement *
cf_bpmn_append_script (CfBpmn *bpmn, CfBpmnFlow *flow, const char *name, const char *variable,
                       const char *expression)
{
  CfBpmnElement *script = cf_bpmn_append (bpmn, flow, CF_BPMN_SCRIPT, name);

  script->variable = variable;
  script->expression = expression;
  return script;
}

CfBpmnElement *
cf_bpmn_remember (CfBpmn *bpmn, CfBpmnFlow *flow, CfBpmnBlock *block, CfBpmnWay way)
{
  const char *variable = cf_bpmn_name_variable (bpmn, "pending", block->node);
  g_autoptr (GString) feel = g_string_new (NULL);

  /* Parallel branches end in any order, so a stronger way may be one that is mapped later. */
  guint rivals = cf_node_get_role (block->node) == CF_ROLE_PARALLEL ? G_MAXUINT : block->ways;
  for (guint rival = CF_BPMN_WAY_ERROR; rival < CF_BPMN_WAYS; rival++)
    if (rival > way && (rivals & CF_BPMN_BIT (rival)))
      g_string_append_printf (feel, "%s %s = \"%s\"", feel->len > 0 ? " or" : "if", variable,
                              ways[rival].value);
  if (feel->len > 0)
    g_string_append_printf (feel, " then %s else ", variable);
  block->ways |= CF_BPMN_BIT (way);
  return cf_bpmn_append_script (bpmn, flow, ways[way].action, variable,
                                cf_bpmn_format (bpmn, "%s\"%s\"", feel->str, ways[way].value));
}

CfBpmnFlow *
cf_bpmn_leave_if (CfBpmn *bpmn, CfBpmnElement *gateway, const CfBpmnBlock *block, CfBpmnWay way)
{
  CfBpmnFlow *flow = cf_bpmn_leave (bpmn, gateway);

  flow->name = ways[way].label;
  flow->condition = cf_bpmn_format (
      bpmn, "%s = \"%s\"", cf_bpmn_name_variable (bpmn, "pending", block->node), ways[way].value);
  return flow;
}

/* A task raises the error again, as an end event alone would replace it with its own, and
 * bpmn-engine hands that to every boundary event in the process. */
static CfBpmnElement *
rethrow (CfBpmnScope *scope, CfBpmnFlow *flow)
{
  CfBpmn *bpmn = scope->mapper->bpmn;
  CfBpmnElement *task = cf_bpmn_append (bpmn, flow, CF_BPMN_SERVICE, "Rethrow the error");

  task->job = "Rethrow";
  scope->fallible = TRUE;
  return cf_bpmn_append (bpmn, cf_bpmn_leave (bpmn, task), CF_BPMN_ERROR_END, "Failed");
}

/* Whether nothing beyond the scope needs to know that it was left in this way. */
static gboolean
ends_here (const CfBpmnScope *scope, CfBpmnWay way)
{
  CfRole role = cf_node_get_role (scope->opener);

  return way == CF_BPMN_WAY_END || (role == CF_ROLE_LOOP && way == CF_BPMN_WAY_CONTINUE)
         || (role == CF_ROLE_START && way == CF_BPMN_WAY_STOP)
         || (role == CF_ROLE_HANDLER && way != CF_BPMN_WAY_ERROR);
}

void
cf_bpmn_jump (CfBpmnScope *scope, CfBpmnFlow *flow, CfBpmnWay way, const CfNode *node)
{
  CfBpmn *bpmn = scope->mapper->bpmn;
  CfRole role = cf_node_get_role (scope->opener);
  gboolean keeps_errors =
      role == CF_ROLE_CATCH || role == CF_ROLE_FINALLY || role == CF_ROLE_PARALLEL;
  CfBpmnElement *element;

  if (way == CF_BPMN_WAY_ERROR)
    way = MAX (way, scope->at_end);
  if (ends_here (scope, way))
    element = cf_bpmn_append (bpmn, flow, CF_BPMN_END, way == CF_BPMN_WAY_END ? "Done" : "Ended");
  else if (scope->block == NULL || (way == CF_BPMN_WAY_ERROR && !keeps_errors))
    element = rethrow (scope, flow);
  else
    {
      element = cf_bpmn_remember (bpmn, flow, scope->block, way);
      cf_bpmn_append (bpmn, cf_bpmn_leave (bpmn, element), CF_BPMN_END, "Ended");
    }

  element->node = node;
  if (node != NULL)
    element->name = cf_node_get_name (node);
}
