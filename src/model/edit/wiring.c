#include "model/edit/wiring.h"

#include "model/edit/regions.h"

struct CfWiring
{
  CfRegions *regions; /* NULL if there is no such exit */
  const CfNode *from;
  gboolean is_exception;
  CfRole partner;      /* the only role that the exit may lead to, or CF_ROLE_STEP */
  GHashTable *entered; /* the nodes that other wires lead to */
};

static gboolean
has_exit (const CfNode *node, const char *exit)
{
  g_autoptr (GPtrArray) exits = cf_node_list_exits (node);
  return cf_node_is_branch (node, exit)
         || g_ptr_array_find_with_equal_func (exits, exit, g_str_equal, NULL);
}

CfWiring *
cf_wiring_new (const CfWorkflow *workflow, const char *from, const char *exit)
{
  CfWiring *self = g_new0 (CfWiring, 1);
  self->entered = g_hash_table_new (NULL, NULL);
  self->from = cf_workflow_find (workflow, from);
  if (!self->from || !has_exit (self->from, exit))
    return self;

  self->regions = cf_regions_new (workflow, self->from, exit);
  self->is_exception = g_str_equal (exit, "exception");
  self->partner = cf_node_get_wanted_role (self->from, exit);
  for (guint i = 0; self->partner != CF_ROLE_STEP && i < workflow->nodes->len; i++)
    {
      const CfNode *node = workflow->nodes->pdata[i];
      for (guint k = 0; k < node->wires->len; k++)
        {
          const CfWire *wire = &g_array_index (node->wires, CfWire, k);
          if (node != self->from || !g_str_equal (wire->exit, exit))
            g_hash_table_add (self->entered, cf_workflow_find (workflow, wire->to));
        }
    }
  return self;
}

void
cf_wiring_free (CfWiring *self)
{
  g_clear_pointer (&self->regions, cf_regions_free);
  g_hash_table_unref (self->entered);
  g_free (self);
}

static const char *
refuse_pairing (const CfWiring *self, const CfNode *target)
{
  CfRole role = cf_node_get_role (target);
  gboolean taken = g_hash_table_contains (self->entered, target);

  if (self->partner == CF_ROLE_CATCH && role != CF_ROLE_CATCH)
    return _ ("This exit pairs the Try with a Catch. Steps go after the Catch.");
  if (self->partner == CF_ROLE_FINALLY && role != CF_ROLE_FINALLY)
    return _ ("This exit pairs the Catch with a Finally. Steps go after the Finally.");
  if (self->partner == CF_ROLE_HANDLER && role != CF_ROLE_HANDLER)
    return _ ("Start’s Exception exit leads only to a Workflow Exception.");

  if (role == CF_ROLE_START)
    return _ ("Nothing leads into Start. Wire to the step after it.");
  if (role == CF_ROLE_HANDLER && !self->is_exception)
    return _ ("Only an Exception exit leads to a Workflow Exception.");
  if (role == CF_ROLE_CATCH && self->partner != role)
    return _ ("A Catch is wired from its Try. Failures inside the Try reach it by themselves.");
  if (role == CF_ROLE_FINALLY && self->partner != role)
    return _ ("A Finally is wired from its Catch, and then runs however the Try ends.");
  if (role == CF_ROLE_CATCH && taken)
    return _ ("This Catch is taken. Each Try needs one of its own.");
  if (role == CF_ROLE_FINALLY && taken)
    return _ ("This Finally is taken. Each Catch needs one of its own.");
  return NULL;
}

static const char *
refuse_leaps (CfLeap leaps, const CfRegion *region)
{
  CfLeap barred = leaps & region->barred;

  if (barred & CF_LEAP_HANDLER)
    return _ (
        "A Workflow Exception’s branch cannot lead to a Workflow Exception. Use a Try there.");
  if (barred & CF_LEAP_RETRY)
    return _ ("Retry works only directly inside a Catch.");
  if (barred & CF_LEAP_STOP)
    return _ ("A Finally always runs to its end, so Stop cannot be inside it.");
  if (!barred)
    return NULL;
  if (region->barrier == CF_ROLE_FINALLY)
    return _ ("A Finally always runs to its end, so Break and Continue cannot leave it.");
  if (region->barrier == CF_ROLE_PARALLEL)
    return _ ("Break and Continue cannot leave a Parallel branch.");
  return _ ("Break and Continue work only inside a Loop.");
}

static const char *
explain_crossing (const CfRegion *source, const CfRegion *target)
{
  /* Speak of the block that the wire would leave or, from the main flow, of the one it enters. */
  CfRole left = source->opener ? cf_node_get_role (source->opener) : CF_ROLE_START;
  switch (left)
    {
    case CF_ROLE_TRY:
    case CF_ROLE_CATCH:
    case CF_ROLE_FINALLY:
      return _ ("A wire cannot leave its lane. To go on, use the Try’s After exit.");
    case CF_ROLE_LOOP:
      return _ (
          "A wire cannot leave a Loop, which repeats by itself. To go on, use its Done exit.");
    case CF_ROLE_PARALLEL:
      return _ ("A wire cannot leave its branch. To go on, use the Parallel’s Done exit.");
    case CF_ROLE_HANDLER:
      return _ ("A Workflow Exception’s branch cannot rejoin the flow. To recover, use a Try.");
    default:
      break;
    }
  if (cf_node_get_role (target->opener) == CF_ROLE_HANDLER)
    return _ (
        "This step belongs to a Workflow Exception’s branch. Wire an Exception exit to that.");
  return _ ("This step belongs inside a block. Wire to the Try or Loop around it.");
}

static const char *
refuse_joining (const CfRegion *source, const CfRegion *target)
{
  if (source == target)
    return NULL;
  if ((source->opener && target->opener) || source->outermost == target->outermost)
    return explain_crossing (source, target);
  return source->opener ? refuse_leaps (target->leaps, source)
                        : refuse_leaps (source->leaps, target);
}

const char *
cf_wiring_get_refusal (CfWiring *self, const CfNode *target)
{
  if (!self->regions)
    return _ ("There is no such exit.");
  if (!target)
    return _ ("There is no such node.");
  if (target == self->from)
    return _ ("A node cannot lead to itself. To repeat it, use a Loop or retries.");

  const char *refusal = refuse_pairing (self, target);
  if (refusal)
    return refusal;

  const CfRegion *source = cf_regions_get_lifted (self->regions);
  if (cf_node_get_role (target) == CF_ROLE_HANDLER)
    return refuse_leaps (CF_LEAP_HANDLER, source);
  return refuse_joining (source, cf_regions_get_home (self->regions, target));
}
