/* Checks where each wire begins and ends. */
#include "model/check/checker.h"

/* With more exits than this, a message does not list them. */
#define MAX_LISTED_EXITS 12

typedef struct
{
  CfChecker *checker;
  guint *arrivals;   /* by node: the wires seen so far into an unpaired block */
  gboolean *crossed; /* by node: already reported as reached from two scopes */
  /* An exit's name, to the last node that has it, and to the last that has wired it. */
  GHashTable *offered;
  GHashTable *taken;
} Wires;

static void
offer_removal (CfChecker *self, const CfNode *node, const CfWire *wire)
{
  cf_checker_offer (self, CF_FIX_REMOVE_WIRE, node, wire->exit, wire->to);
}

static void
report_unknown_exit (CfChecker *self, CfSite site, const CfWire *wire, const GPtrArray *exits)
{
  const char *name = wire->exit;
  CfSuggestion spelling = { name };
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < MIN (exits->len, MAX_LISTED_EXITS); i++)
    {
      cf_suggestion_consider (&spelling, exits->pdata[i]);
      g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", (const char *) exits->pdata[i]);
    }
  g_autofree char *known = exits->len > 0 && exits->len <= MAX_LISTED_EXITS
                               ? g_strdup_printf (_ ("Use one of: %s."), list->str)
                               : g_strdup (_ ("Remove the wire."));
  g_autofree char *advice = cf_checker_advise (&spelling, known);
  cf_checker_error (self, "VAL_BAD_WIRE", site, _ ("This node has no exit “%s”. %s"), name, advice);
  if (spelling.best && !cf_node_get_target (site.node, spelling.best))
    cf_checker_offer (self, CF_FIX_RENAME_EXIT, site.node, name, spelling.best);
  else
    offer_removal (self, site.node, wire);
}

static const char *
describe_wanted_role (CfRole role)
{
  if (role == CF_ROLE_CATCH)
    return _ ("A Try’s “catch” exit leads only to a Catch. Wire it to one.");
  if (role == CF_ROLE_FINALLY)
    return _ ("A Catch’s “finally” exit leads only to a Finally. Wire it to one.");
  return _ ("Start’s Exception exit leads only to a Workflow Exception. Wire it to one.");
}

/* Whether a wire into a Catch or Finally comes on top of the one that pairs it, or of any other. */
static gboolean
is_second_wire (Wires *self, const CfNode *node, CfRole wanted, const CfNode *target)
{
  CfRole owner_role = cf_node_get_role (target) == CF_ROLE_CATCH ? CF_ROLE_TRY : CF_ROLE_CATCH;
  const CfNode *owner = cf_structure_get_block (self->checker->structure, target, owner_role);
  if (owner)
    return owner != node || wanted == CF_ROLE_STEP;
  return self->arrivals[target->index]++ > 0;
}

/* Why the wire may not end at `target`, or NULL. */
static const char *
judge_target (Wires *self, const CfNode *node, const char *exit, const CfNode *target)
{
  CfRole wanted = cf_node_get_wanted_role (node, exit);
  CfRole role = cf_node_get_role (target);

  if (wanted != CF_ROLE_STEP && role != wanted)
    return describe_wanted_role (wanted);
  if (role == CF_ROLE_START)
    return _ ("No wire may lead into Start. Lead it to the node after Start.");
  if (role == CF_ROLE_HANDLER && !g_str_equal (exit, "exception"))
    return _ ("Only an Exception exit may lead into a Workflow Exception. Remove this wire.");
  if (role == CF_ROLE_HANDLER && cf_checker_look_around_node (self->checker, node)->in_handler)
    return _ ("The branch of a Workflow Exception cannot lead into a Workflow Exception. Remove "
              "this wire, or lead it to an ordinary node.");
  if (role == CF_ROLE_CATCH && is_second_wire (self, node, wanted, target))
    return _ ("A Catch takes one wire, from the “catch” exit of its Try. Remove this one.");
  if (role == CF_ROLE_FINALLY && is_second_wire (self, node, wanted, target))
    return _ ("A Finally takes one wire, from the “finally” exit of its Catch. Remove this one.");
  return NULL;
}

static char *
describe_scope (const CfScope *scope)
{
  if (!scope->opener || cf_scope_get_role (scope) == CF_ROLE_START)
    return g_strdup (_ ("the main path"));
  if (cf_scope_get_role (scope) == CF_ROLE_PARALLEL)
    return g_strdup_printf (_ ("the branch “%s” of “%s”"), scope->exit,
                            cf_node_get_name (scope->opener));
  return g_strdup_printf (_ ("the body of “%s”"), cf_node_get_name (scope->opener));
}

static gboolean
lies_within (const CfScope *scope, const CfScope *outer)
{
  while (scope && scope != outer)
    scope = scope->parent;
  return scope != NULL;
}

static void
check_crossing (Wires *self, const CfNode *node, const char *exit, const CfNode *target)
{
  const CfScope *from = cf_structure_get_exit_scope (self->checker->structure, node, exit);
  const CfScope *to = cf_structure_get_scope (self->checker->structure, target);

  /* A loose node will join whichever scope it is wired into. */
  if (!from || !to || from == to || !from->opener || self->crossed[target->index])
    return;
  if (!to->opener && !lies_within (from, to))
    return;

  g_autofree char *home = describe_scope (to);
  g_autofree char *other = describe_scope (from);
  self->crossed[target->index] = TRUE;
  cf_checker_error (self->checker, "VAL_WIRE_CROSSES_SCOPE", (CfSite){ target },
                    _ ("This node is reached both from %s and from %s, but can live in only one. "
                       "Remove the wire from the “%s” exit of “%s”."),
                    home, other, exit, cf_node_get_name (node));
  cf_checker_offer (self->checker, CF_FIX_REMOVE_WIRE, node, exit, target->id);
}

static void
check_end (Wires *self, CfSite site, const CfWire *wire)
{
  const CfNode *target = cf_workflow_find (self->checker->workflow, wire->to);
  if (!target)
    {
      cf_checker_error (self->checker, "VAL_BAD_WIRE", site,
                        _ ("The exit “%s” leads to “%s”, but no node has that id. Rewire it."),
                        wire->exit, wire->to);
      offer_removal (self->checker, site.node, wire);
      return;
    }

  const char *fault = judge_target (self, site.node, wire->exit, target);
  if (fault)
    {
      cf_checker_error (self->checker, "VAL_BAD_WIRE", site, "%s", fault);
      offer_removal (self->checker, site.node, wire);
    }
  else
    check_crossing (self, site.node, wire->exit, target);
}

static void
check_node (Wires *self, const CfNode *node)
{
  g_autoptr (GPtrArray) exits = cf_node_list_exits (node);

  for (guint i = 0; i < exits->len; i++)
    g_hash_table_insert (self->offered, exits->pdata[i], (gpointer) node);
  for (guint i = 0; i < node->wires->len; i++)
    {
      CfWire *wire = &g_array_index (node->wires, CfWire, i);
      CfSite site = { node, NULL, wire->line };

      if (g_hash_table_lookup (self->offered, wire->exit) != node)
        report_unknown_exit (self->checker, site, wire, exits);
      else if (g_hash_table_lookup (self->taken, wire->exit) == node)
        {
          cf_checker_error (self->checker, "VAL_BAD_WIRE", site,
                            _ ("The exit “%s” has more than one wire. Keep only one."), wire->exit);
          offer_removal (self->checker, node, wire);
        }
      else
        g_hash_table_insert (self->taken, wire->exit, (gpointer) node);
      check_end (self, site, wire);
    }
}

void
cf_check_wires (CfChecker *self)
{
  const GPtrArray *nodes = self->workflow->nodes;
  g_autofree guint *arrivals = g_new0 (guint, nodes->len + 1);
  g_autofree gboolean *crossed = g_new0 (gboolean, nodes->len + 1);
  g_autoptr (GHashTable) offered = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);
  Wires wires = { self, arrivals, crossed, offered, taken };

  for (guint i = 0; i < nodes->len; i++)
    check_node (&wires, nodes->pdata[i]);
}
