#include "model/edit/regions.h"

#include "model/structure.h"

#define LEAPS_OF_ANY_DEPTH (CF_LEAP_LOOP | CF_LEAP_STOP | CF_LEAP_HANDLER)

/* A member of a disjoint set. Only the leader's region counts. */
typedef struct Member Member;
struct Member
{
  CfRegion region;
  Member *leader;
  guint size;
  gboolean settled;
};

struct CfRegions
{
  const CfWorkflow *workflow;
  const CfStructure *structure; /* these three only while it is being made */
  const CfNode *from;
  const char *exit;
  GArray *members; /* one for each node, by index, then one for each scope; never reallocated */
  Member *lifted;
};

static Member *
find_leader (Member *member)
{
  while (member->leader)
    {
      if (member->leader->leader)
        member->leader = member->leader->leader;
      member = member->leader;
    }
  return member;
}

static Member *
find_home (CfRegions *self, const CfNode *node)
{
  return find_leader (&g_array_index (self->members, Member, node->index));
}

/* Two scopes stay apart even where a faulty wire already ties them. */
static void
join (Member *a, Member *b)
{
  if (a == b || (a->region.opener && b->region.opener))
    return;

  Member *leader = a->size >= b->size ? a : b;
  Member *follower = leader == a ? b : a;
  follower->leader = leader;
  leader->size += follower->size + 1;
  leader->region.leaps |= follower->region.leaps;
  if (follower->region.opener)
    leader->region.opener = follower->region.opener;
}

static Member *
enter_exit (CfRegions *self, const CfNode *node, const char *exit)
{
  const CfScope *entered = cf_structure_get_exit_scope (self->structure, node, exit);
  if (!cf_node_is_branch (node, exit) && (!entered || entered->opener != node))
    return find_home (self, node);

  Member scope = { .region.opener = node };
  g_array_append_val (self->members, scope);
  return &g_array_index (self->members, Member, self->members->len - 1);
}

static CfLeap
get_own_leap (const CfNode *node)
{
  switch (cf_node_get_role (node))
    {
    case CF_ROLE_BREAK:
    case CF_ROLE_CONTINUE:
      return CF_LEAP_LOOP;
    case CF_ROLE_RETRY:
      return CF_LEAP_RETRY;
    case CF_ROLE_STOP:
      return CF_LEAP_STOP;
    default:
      return 0;
    }
}

static void
follow_wires (CfRegions *self, const CfNode *node)
{
  find_home (self, node)->region.leaps |= get_own_leap (node);
  for (guint i = 0; i < node->wires->len; i++)
    {
      const CfWire *wire = &g_array_index (node->wires, CfWire, i);
      const CfNode *target = cf_workflow_find (self->workflow, wire->to);
      if (!target || (node == self->from && g_str_equal (wire->exit, self->exit)))
        continue;

      Member *source = enter_exit (self, node, wire->exit);
      if (cf_node_get_role (target) == CF_ROLE_HANDLER)
        source->region.leaps |= CF_LEAP_HANDLER;
      if (!cf_node_is_root (target))
        join (source, find_home (self, target));
    }
}

static Member *
find_outer (CfRegions *self, const Member *member)
{
  const CfNode *opener = member->region.opener;
  return opener && !cf_node_is_root (opener) ? find_home (self, opener) : NULL;
}

/* The leaps that pass through an opener to the scope around it. */
static CfLeap
get_passing (const CfNode *opener)
{
  switch (cf_node_get_role (opener))
    {
    case CF_ROLE_FINALLY:
      return CF_LEAP_HANDLER;
    case CF_ROLE_LOOP:
    case CF_ROLE_PARALLEL:
      return CF_LEAP_STOP | CF_LEAP_HANDLER;
    default:
      return LEAPS_OF_ANY_DEPTH;
    }
}

static CfLeap
get_barred (CfRole opener)
{
  switch (opener)
    {
    case CF_ROLE_CATCH:
      return 0;
    case CF_ROLE_TRY:
    case CF_ROLE_LOOP:
      return CF_LEAP_RETRY;
    case CF_ROLE_FINALLY:
      return CF_LEAP_RETRY | CF_LEAP_LOOP | CF_LEAP_STOP;
    case CF_ROLE_HANDLER:
      return CF_LEAP_RETRY | CF_LEAP_LOOP | CF_LEAP_HANDLER;
    default:
      return CF_LEAP_RETRY | CF_LEAP_LOOP;
    }
}

static void
inherit (CfRegion *region, const CfRegion *outer)
{
  region->outermost = outer ? outer->outermost : region;
  if (!region->opener)
    return;

  region->barrier = cf_node_get_role (region->opener);
  region->barred = get_barred (region->barrier);
  if (!outer)
    return;
  if (get_passing (region->opener) & CF_LEAP_LOOP)
    region->barrier = outer->barrier;
  region->barred |= outer->barred & get_passing (region->opener);
}

/* Appends `member` and the regions around it to `order`, outer ones first. */
static void
settle (CfRegions *self, Member *member, GPtrArray *order)
{
  g_auto (GQueue) stack = G_QUEUE_INIT;
  for (; member && !member->settled; member = find_outer (self, member))
    {
      member->settled = TRUE;
      g_queue_push_head (&stack, member);
    }

  /* In a faulty file scopes may nest in a circle, which is cut here. */
  const CfRegion *outer = member && member->region.outermost ? &member->region : NULL;
  while ((member = g_queue_pop_head (&stack)))
    {
      inherit (&member->region, outer);
      outer = &member->region;
      g_ptr_array_add (order, member);
    }
}

static void
nest (CfRegions *self)
{
  g_autoptr (GPtrArray) order = g_ptr_array_new ();
  for (guint i = 0; i < self->members->len; i++)
    settle (self, find_leader (&g_array_index (self->members, Member, i)), order);

  for (guint i = order->len; i-- > 0;)
    {
      const Member *member = order->pdata[i];
      Member *outer = find_outer (self, member);
      if (outer)
        outer->region.leaps |= member->region.leaps & get_passing (member->region.opener);
    }
}

CfRegions *
cf_regions_new (const CfWorkflow *workflow, const CfNode *from, const char *exit)
{
  const GPtrArray *nodes = workflow->nodes;
  guint room = nodes->len + 1;
  for (guint i = 0; i < nodes->len; i++)
    room += ((const CfNode *) nodes->pdata[i])->wires->len;

  g_autoptr (CfStructure) structure = cf_structure_new (workflow);
  CfRegions *self = g_new (CfRegions, 1);
  *self = (CfRegions){ workflow, structure, from, exit };
  self->members = g_array_sized_new (FALSE, TRUE, sizeof (Member), room);
  g_array_set_size (self->members, nodes->len);
  self->lifted = enter_exit (self, from, exit);

  /* Loose scopes come last, so that a stray piece cannot move what really runs. */
  const GPtrArray *scopes = cf_structure_get_scopes (structure);
  for (guint i = 0; i < scopes->len; i++)
    {
      const CfScope *scope = scopes->pdata[i];
      if (scope->opener && cf_node_is_root (scope->opener))
        follow_wires (self, scope->opener);
      for (guint k = 0; k < scope->nodes->len; k++)
        follow_wires (self, scope->nodes->pdata[k]);
    }

  nest (self);
  return self;
}

void
cf_regions_free (CfRegions *self)
{
  g_array_unref (self->members);
  g_free (self);
}

const CfRegion *
cf_regions_get_home (CfRegions *self, const CfNode *node)
{
  return &find_home (self, node)->region;
}

const CfRegion *
cf_regions_get_lifted (CfRegions *self)
{
  return &find_leader (self->lifted)->region;
}
