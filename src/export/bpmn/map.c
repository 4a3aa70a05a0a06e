/* Scopes, wires, and the nodes that open no scope. */
#include "export/bpmn/map.h"

#include "model/policy.h"

CfBpmnElement *
cf_bpmn_append_node (CfBpmn *bpmn, CfBpmnFlow *flow, CfBpmnKind kind, const CfNode *node)
{
  CfBpmnElement *element = cf_bpmn_append (bpmn, flow, kind, cf_node_get_name (node));

  element->node = node;
  element->job = node->type->name;
  return element;
}

const char *
cf_bpmn_print_duration (CfBpmn *bpmn, gint64 milliseconds)
{
  const char *fraction =
      milliseconds % 1000 != 0 ? cf_bpmn_format (bpmn, ".%03d", (int) (milliseconds % 1000)) : "";

  return cf_bpmn_format (bpmn, "PT%" G_GINT64_FORMAT "%sS", milliseconds / 1000, fraction);
}

static CfBpmnElement *
map_process (CfBpmnMapper *mapper, const CfNode *opener, const char *name)
{
  CfBpmnElement *process = cf_bpmn_add (mapper->bpmn, NULL, CF_BPMN_PROCESS, name);
  CfBpmnScope scope = { mapper, opener };

  cf_bpmn_fill (&scope, process, "success");
  mapper->fallible[opener->index] = scope.fallible;
  return process;
}

static void
call_handler (CfBpmnScope *scope, CfBpmnFlow *flow, const CfNode *handler)
{
  CfBpmnMapper *mapper = scope->mapper;
  CfBpmnElement *call =
      cf_bpmn_append (mapper->bpmn, flow, CF_BPMN_CALL, cf_node_get_name (handler));
  CfBpmnFlow *onward = cf_bpmn_leave (mapper->bpmn, call);

  if (mapper->entries[handler->index] == NULL)
    mapper->entries[handler->index] = map_process (mapper, handler, call->name);
  call->other = mapper->entries[handler->index];
  cf_bpmn_jump (scope, onward, CF_BPMN_WAY_HANDLER, NULL);
  if (mapper->fallible[handler->index])
    cf_bpmn_connect (cf_bpmn_attach (mapper->bpmn, call, CF_BPMN_ON_ERROR, "Error"), onward->to);
}

void
cf_bpmn_follow (CfBpmnScope *scope, CfBpmnFlow *flow, const CfNode *node, const char *exit)
{
  const char *id = cf_node_get_target (node, exit);
  CfNode *target = id != NULL ? cf_workflow_find (scope->mapper->workflow, id) : NULL;

  if (target == NULL)
    cf_bpmn_jump (scope, flow, g_str_equal (exit, "exception") ? CF_BPMN_WAY_ERROR : scope->at_end,
                  NULL);
  else if (cf_node_get_role (target) == CF_ROLE_HANDLER)
    call_handler (scope, flow, target);
  else
    {
      g_queue_push_tail (&scope->waiting, flow);
      g_queue_push_tail (&scope->waiting, target);
    }
}

void
cf_bpmn_route_errors (CfBpmnScope *scope, CfBpmnElement *activity, const CfNode *node)
{
  if (cf_node_get_target (node, "exception") == NULL)
    scope->fallible = TRUE;
  else
    cf_bpmn_follow (scope,
                    cf_bpmn_attach (scope->mapper->bpmn, activity, CF_BPMN_ON_ERROR, "Error"), node,
                    "exception");
}

/* The node's job names the exit, and a gateway takes it. The last exit is the default. */
static void
map_choice (CfBpmnScope *scope, CfBpmnFlow *flow, const CfNode *node, const GPtrArray *exits)
{
  CfBpmn *bpmn = scope->mapper->bpmn;
  CfBpmnElement *gateway = cf_bpmn_append (bpmn, flow, CF_BPMN_CHOICE, "Result?");
  const char *variable = cf_bpmn_name_variable (bpmn, "exit", node);

  for (guint i = 0; i < exits->len; i++)
    {
      CfBpmnFlow *branch = cf_bpmn_leave (bpmn, gateway);
      g_autoptr (GString) quoted = g_string_new (exits->pdata[i]);

      branch->name = cf_bpmn_format (bpmn, "%s", quoted->str);
      g_string_replace (quoted, "\\", "\\\\", 0);
      g_string_replace (quoted, "\"", "\\\"", 0);
      if (i + 1 < exits->len)
        branch->condition = cf_bpmn_format (bpmn, "%s = \"%s\"", variable, quoted->str);
      cf_bpmn_follow (scope, branch, node, branch->name);
    }
}

static void
map_job (CfBpmnScope *scope, CfBpmnFlow *flow, const CfNode *node)
{
  CfBpmn *bpmn = scope->mapper->bpmn;
  CfBpmnElement *task = cf_bpmn_append_node (bpmn, flow, CF_BPMN_SERVICE, node);
  CfBpmnFlow *onward = cf_bpmn_leave (bpmn, task);
  g_autoptr (GPtrArray) exits = cf_node_list_exits (node);

  g_ptr_array_set_size (exits, (int) exits->len - 1); /* without `exception` */
  if (cf_node_get_role (node) == CF_ROLE_STOP)
    cf_bpmn_jump (scope, onward, CF_BPMN_WAY_STOP, NULL);
  else if (exits->len == 0)
    cf_bpmn_append (bpmn, onward, CF_BPMN_ERROR_END, "Failed");
  else if (exits->len == 1)
    cf_bpmn_follow (scope, onward, node, exits->pdata[0]);
  else
    map_choice (scope, onward, node, exits);
  cf_bpmn_route_errors (scope, task, node);
}

static void
map_step (CfBpmnScope *scope, CfBpmnFlow *flow, const CfNode *node)
{
  CfBpmn *bpmn = scope->mapper->bpmn;
  gint64 milliseconds;

  if (!g_str_equal (node->type->name, "Delay") || cf_node_get_target (node, "exception") != NULL
      || !cf_policy_read_duration (cf_node_type_find_setting (node->type, "duration"),
                                   cf_node_get_setting (node, "duration"), &milliseconds, NULL))
    {
      map_job (scope, flow, node);
      return;
    }

  CfBpmnElement *timer = cf_bpmn_append_node (bpmn, flow, CF_BPMN_WAIT, node);
  timer->expression = cf_bpmn_print_duration (bpmn, milliseconds);
  cf_bpmn_follow (scope, cf_bpmn_leave (bpmn, timer), node, "success");
}

static void
map_retry (CfBpmnScope *scope, CfBpmnFlow *flow, const CfNode *node)
{
  CfBpmn *bpmn = scope->mapper->bpmn;
  CfBpmnElement *gateway = cf_bpmn_append_node (bpmn, flow, CF_BPMN_CHOICE, node);
  CfBpmnFlow *again = cf_bpmn_leave (bpmn, gateway);
  CfBpmnFlow *exhausted = cf_bpmn_leave (bpmn, gateway);
  const char *text = cf_node_get_setting (node, "attempts");
  g_auto (CfValue) attempts = cf_string_new (text, -1);

  cf_setting_convert (cf_node_type_find_setting (node->type, "attempts"), &attempts, NULL);
  again->name = "attempts left";
  again->condition =
      cf_bpmn_format (bpmn, "%s < %.0f",
                      cf_bpmn_name_variable (bpmn, "attempt", scope->block->node), attempts.number);
  cf_bpmn_jump (scope, again, CF_BPMN_WAY_RETRY, NULL);
  exhausted->name = "exhausted";
  if (cf_node_get_target (node, "exhausted") != NULL)
    cf_bpmn_follow (scope, exhausted, node, "exhausted");
  else
    cf_bpmn_jump (scope, exhausted, CF_BPMN_WAY_ERROR, NULL);
}

static void
map_node (CfBpmnScope *scope, CfBpmnFlow *flow, const CfNode *node)
{
  switch (cf_node_get_role (node))
    {
    case CF_ROLE_TRY:
      cf_bpmn_map_try (scope, flow, node);
      break;
    case CF_ROLE_LOOP:
      cf_bpmn_map_loop (scope, flow, node);
      break;
    case CF_ROLE_PARALLEL:
      cf_bpmn_map_parallel (scope, flow, node);
      break;
    case CF_ROLE_RETRY:
      map_retry (scope, flow, node);
      break;
    case CF_ROLE_BREAK:
      cf_bpmn_jump (scope, flow, CF_BPMN_WAY_BREAK, node);
      break;
    case CF_ROLE_CONTINUE:
      cf_bpmn_jump (scope, flow, CF_BPMN_WAY_CONTINUE, node);
      break;
    case CF_ROLE_STOP:
      if (cf_node_get_setting (node, "result") != NULL)
        map_job (scope, flow, node);
      else
        cf_bpmn_jump (scope, flow, CF_BPMN_WAY_STOP, node);
      break;
    default:
      map_step (scope, flow, node);
    }
}

void
cf_bpmn_fill (CfBpmnScope *scope, CfBpmnElement *container, const char *exit)
{
  CfBpmnMapper *mapper = scope->mapper;
  CfBpmnElement *start = cf_bpmn_add (mapper->bpmn, container, CF_BPMN_START, "Begin");
  CfBpmnFlow *flow = cf_bpmn_leave (mapper->bpmn, start);

  if (scope->block == NULL)
    {
      start->node = scope->opener;
      start->name = cf_node_get_name (scope->opener);
    }
  if (scope->block == NULL && cf_node_get_target (scope->opener, "exception") != NULL)
    cf_bpmn_map_watched (scope, flow, scope->opener);
  else
    cf_bpmn_follow (scope, flow, scope->opener, exit);

  while ((flow = g_queue_pop_head (&scope->waiting)) != NULL)
    {
      const CfNode *node = g_queue_pop_head (&scope->waiting);
      if (mapper->entries[node->index] != NULL)
        cf_bpmn_connect (flow, mapper->entries[node->index]);
      else
        map_node (scope, flow, node);
      mapper->entries[node->index] = flow->to;
    }
}

void
cf_bpmn_map (CfBpmn *bpmn, const CfWorkflow *workflow, const CfStructure *structure)
{
  g_autofree CfBpmnElement **entries = g_new0 (CfBpmnElement *, workflow->nodes->len);
  g_autofree gboolean *fallible = g_new0 (gboolean, workflow->nodes->len);
  CfBpmnMapper mapper = { bpmn, workflow, structure, entries, fallible };

  map_process (&mapper, cf_workflow_get_start (workflow),
               cf_text_is_blank (workflow->name) ? "Workflow" : workflow->name);
  cf_bpmn_add_merges (bpmn);
}
