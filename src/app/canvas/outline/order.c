/* The order in which a flow is read. */
#include "app/canvas/outline/private.h"

static void
push_nodes (GPtrArray *stack, const GPtrArray *nodes)
{
  for (guint i = nodes->len; i-- > 0;)
    g_ptr_array_add (stack, nodes->pdata[i]);
}

static void
push_scopes (GPtrArray *stack, const GPtrArray *scopes)
{
  for (guint i = scopes ? scopes->len : 0; i-- > 0;)
    {
      const CfScope *scope = scopes->pdata[i];

      push_nodes (stack, scope->nodes);
      if (scope->opener)
        g_ptr_array_add (stack, (gpointer) scope->opener);
    }
}

static const CfNode *
find_target (const CfNesting *nesting, const CfPort *port)
{
  const char *id = cf_node_get_target (port->node, port->exit);

  return id ? cf_workflow_find (nesting->workflow, id) : NULL;
}

/* By node index. */
static guint *
count_ways_in (const CfNesting *nesting)
{
  guint *ways_in = g_new0 (guint, nesting->workflow->nodes->len);

  for (guint i = 0; i < nesting->ports->len; i++)
    {
      const CfNode *target = find_target (nesting, &g_array_index (nesting->ports, CfPort, i));
      if (target)
        ways_in[target->index]++;
    }
  return ways_in;
}

/* A path is followed until it joins another, so that its steps can be selected as a range. */
static void
push_followers (GPtrArray *stack, const CfNesting *nesting, const CfStructure *structure,
                const CfNode *node, const guint *ways_in)
{
  guint count = 0;
  const CfPort *ports = cf_nesting_get_ports (nesting, node, &count);

  while (count-- > 0)
    {
      const CfNode *target = find_target (nesting, &ports[count]);

      if (target && ways_in[target->index] == 1
          && cf_structure_get_scope (structure, target) == cf_structure_get_scope (structure, node)
          && cf_node_get_role (target) != CF_ROLE_HANDLER)
        g_ptr_array_add (stack, (gpointer) target);
    }
}

GPtrArray *
cf_outline_view_order_nodes (const CfNesting *nesting, const CfStructure *structure)
{
  const GPtrArray *nodes = nesting->workflow->nodes;
  GPtrArray *ordered = g_ptr_array_sized_new (nodes->len);
  g_autoptr (GPtrArray) stack = g_ptr_array_new ();
  g_autofree gboolean *listed = g_new0 (gboolean, nodes->len);
  g_autofree guint *ways_in = count_ways_in (nesting);

  push_nodes (stack, nodes);
  push_scopes (stack, cf_structure_get_roots (structure));
  while (stack->len > 0)
    {
      CfNode *node = g_ptr_array_steal_index (stack, stack->len - 1);

      if (listed[node->index])
        continue;
      listed[node->index] = TRUE;
      g_ptr_array_add (ordered, node);
      push_followers (stack, nesting, structure, node, ways_in);
      push_scopes (stack, cf_structure_get_opened (structure, node));
    }
  return ordered;
}
