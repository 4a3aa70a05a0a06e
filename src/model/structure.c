#include "model/structure.h"

/* What is known of one node. */
typedef struct
{
  CfScope *scope;
  GPtrArray *opened;
  const CfNode *previous; /* a Catch's Try, or a Finally's Catch */
  const CfNode *next;     /* a Try's Catch, or a Catch's Finally */
  gboolean visited;
  gboolean reachable;
} Place;

struct CfStructure
{
  const CfWorkflow *workflow;
  Place *places; /* by the node's index */
  guint count;
  GPtrArray *scopes;
  GPtrArray *roots;
  GPtrArray *entries; /* while building, for each scope: the nodes that its exit is wired to */
  guint filled;       /* how many scopes have their nodes */
};

typedef struct
{
  const CfNode *node;
  guint wire;
} Visit;

static Place *
place_of (const CfStructure *self, const CfNode *node)
{
  return &self->places[node->index];
}

static CfNode *
follow (const CfStructure *self, const CfNode *node, guint wire)
{
  return cf_workflow_find (self->workflow, g_array_index (node->wires, CfWire, wire).to);
}

gboolean
cf_node_is_root (const CfNode *node)
{
  return cf_node_get_role (node) == CF_ROLE_START || cf_node_get_role (node) == CF_ROLE_HANDLER;
}

/* The exit at which a node opens its one scope, or NULL. */
static const char *
get_opening_exit (const CfNode *node)
{
  switch (cf_node_get_role (node))
    {
    case CF_ROLE_START:
    case CF_ROLE_TRY:
    case CF_ROLE_CATCH:
    case CF_ROLE_FINALLY:
    case CF_ROLE_HANDLER:
      return "success";
    case CF_ROLE_LOOP:
      return "body";
    default:
      return NULL;
    }
}

/* Of two nodes that claim one block, the first by id gets it, whatever the file's order. */
static void
pair (CfStructure *self, const CfNode *node, const char *exit, CfRole role)
{
  const CfNode *block = cf_workflow_find (self->workflow, cf_node_get_target (node, exit));
  if (!block || cf_node_get_role (block) != role)
    return;

  const CfNode *rival = place_of (self, block)->previous;
  if (rival && cf_nodes_compare (&rival, &node) <= 0)
    return;
  if (rival)
    place_of (self, rival)->next = NULL;
  place_of (self, block)->previous = node;
  place_of (self, node)->next = block;
}

static const CfNode *
get_first_block (const CfStructure *self, const CfNode *node)
{
  while (place_of (self, node)->previous)
    node = place_of (self, node)->previous;
  return node;
}

/* Appends the unvisited nodes that `from` leads to, each after those that it leads to in turn. */
static void
visit (CfStructure *self, const CfNode *from, GPtrArray *finished)
{
  if (place_of (self, from)->visited)
    return;

  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (Visit));
  place_of (self, from)->visited = TRUE;
  g_array_append_vals (stack, &(Visit){ from }, 1);
  while (stack->len > 0)
    {
      Visit *top = &g_array_index (stack, Visit, stack->len - 1);
      if (top->wire == top->node->wires->len)
        {
          g_ptr_array_add (finished, (gpointer) top->node);
          g_array_set_size (stack, stack->len - 1);
          continue;
        }
      const CfNode *target = follow (self, top->node, top->wire++);
      if (!target || place_of (self, target)->visited)
        continue;
      place_of (self, target)->visited = TRUE;
      g_array_append_vals (stack, &(Visit){ target }, 1);
    }
}

static void
free_scope (gpointer data)
{
  CfScope *scope = data;
  g_ptr_array_unref (scope->nodes);
  g_free ((char *) scope->exit);
  g_free (scope);
}

static CfScope *
add_scope (CfStructure *self, const CfNode *opener, const char *exit)
{
  CfScope *scope = g_new (CfScope, 1);
  CfScope *parent = opener ? place_of (self, opener)->scope : NULL;

  *scope = (CfScope){
    opener,           g_strdup (exit), parent, g_ptr_array_new (), parent ? parent->depth + 1 : 0,
    self->scopes->len
  };
  g_ptr_array_add (self->scopes, scope);
  g_ptr_array_add (self->entries, g_ptr_array_new ());
  if (!parent)
    g_ptr_array_add (self->roots, scope);
  if (opener)
    g_ptr_array_add (place_of (self, opener)->opened, scope);
  return scope;
}

static void
open_scopes (CfStructure *self, const CfNode *node)
{
  const char *exit = get_opening_exit (node);
  if (!exit && cf_node_get_role (node) != CF_ROLE_PARALLEL)
    return;

  place_of (self, node)->opened = g_ptr_array_new ();
  if (exit)
    {
      add_scope (self, node, exit);
      return;
    }
  g_autoptr (GPtrArray) exits = cf_node_list_exits (node);
  for (guint i = 0; i < exits->len; i++)
    if (cf_node_is_branch (node, exits->pdata[i]))
      add_scope (self, node, exits->pdata[i]);
}

/* Gives a node its home, unless it has one. A paired block comes only with the one before it. */
static void
settle (CfStructure *self, const CfNode *node, CfScope *scope)
{
  if (cf_node_is_root (node) || place_of (self, node)->scope || place_of (self, node)->previous)
    return;
  for (; node; node = place_of (self, node)->next)
    {
      place_of (self, node)->scope = scope;
      g_ptr_array_add (scope->nodes, (gpointer) node);
    }
}

static void
spread (CfStructure *self, const CfNode *node)
{
  CfScope *home = place_of (self, node)->scope;

  open_scopes (self, node);
  for (guint i = 0; i < node->wires->len; i++)
    {
      const char *exit = g_array_index (node->wires, CfWire, i).exit;
      const CfScope *scope = cf_structure_get_exit_scope (self, node, exit);
      CfNode *target = follow (self, node, i);
      if (!target || !scope)
        continue;
      if (scope == home)
        settle (self, target, home);
      else
        g_ptr_array_add (self->entries->pdata[scope->index], target);
    }
}

/* A scope is complete before those inside it begin, so a wire that leaves a body does not drag
 * the rest of the workflow into it. */
static void
fill_scopes (CfStructure *self)
{
  for (; self->filled < self->scopes->len; self->filled++)
    {
      CfScope *scope = self->scopes->pdata[self->filled];
      const GPtrArray *entries = self->entries->pdata[self->filled];
      for (guint i = 0; i < entries->len; i++)
        settle (self, entries->pdata[i], scope);
      for (guint i = 0; i < scope->nodes->len; i++)
        spread (self, scope->nodes->pdata[i]);
    }
}

static GPtrArray *
list_by_role (const CfStructure *self, CfRole role)
{
  GPtrArray *nodes = g_ptr_array_new ();
  for (guint i = 0; i < self->workflow->nodes->len; i++)
    if (cf_node_get_role (self->workflow->nodes->pdata[i]) == role)
      g_ptr_array_add (nodes, self->workflow->nodes->pdata[i]);
  g_ptr_array_sort (nodes, cf_nodes_compare);
  return nodes;
}

static void
add_roots (CfStructure *self, const GPtrArray *openers)
{
  for (guint i = 0; i < openers->len; i++)
    {
      spread (self, openers->pdata[i]);
      fill_scopes (self);
    }
}

static void
mark_reachable (CfStructure *self, const GPtrArray *starts)
{
  g_autoptr (GPtrArray) reached = g_ptr_array_new ();
  for (guint i = 0; i < starts->len; i++)
    visit (self, starts->pdata[i], reached);
  for (guint i = 0; i < reached->len; i++)
    place_of (self, reached->pdata[i])->reachable = TRUE;
}

/* Backwards, the order in which visits finish has each node before those it leads to (cycles
 * aside), so every loose scope begins at the head of its piece of the diagram. */
static void
add_loose_scopes (CfStructure *self)
{
  g_autoptr (GPtrArray) homeless = g_ptr_array_new ();
  g_autoptr (GPtrArray) finished = g_ptr_array_new ();

  for (guint i = 0; i < self->workflow->nodes->len; i++)
    {
      CfNode *node = self->workflow->nodes->pdata[i];
      self->places[i].visited = self->places[i].scope || cf_node_is_root (node);
      if (!self->places[i].visited)
        g_ptr_array_add (homeless, node);
    }
  g_ptr_array_sort (homeless, cf_nodes_compare);
  for (guint i = homeless->len; i-- > 0;)
    visit (self, homeless->pdata[i], finished);
  for (guint i = finished->len; i-- > 0;)
    {
      if (place_of (self, finished->pdata[i])->scope)
        continue;
      settle (self, get_first_block (self, finished->pdata[i]), add_scope (self, NULL, NULL));
      fill_scopes (self);
    }
}

CfStructure *
cf_structure_new (const CfWorkflow *workflow)
{
  CfStructure *self = g_new0 (CfStructure, 1);
  self->workflow = workflow;
  self->count = workflow->nodes->len;
  self->places = g_new0 (Place, self->count + 1);
  self->scopes = g_ptr_array_new_with_free_func (free_scope);
  self->roots = g_ptr_array_new ();
  self->entries = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < workflow->nodes->len; i++)
    {
      const CfNode *node = workflow->nodes->pdata[i];
      if (cf_node_get_role (node) == CF_ROLE_TRY)
        pair (self, node, "catch", CF_ROLE_CATCH);
      else if (cf_node_get_role (node) == CF_ROLE_CATCH)
        pair (self, node, "finally", CF_ROLE_FINALLY);
    }

  g_autoptr (GPtrArray) starts = list_by_role (self, CF_ROLE_START);
  g_autoptr (GPtrArray) handlers = list_by_role (self, CF_ROLE_HANDLER);
  mark_reachable (self, starts);
  add_roots (self, starts);
  add_roots (self, handlers);
  add_loose_scopes (self);
  g_clear_pointer (&self->entries, g_ptr_array_unref);
  return self;
}

void
cf_structure_free (CfStructure *self)
{
  if (!self)
    return;
  /* The workflow may have changed or gone by now, so it cannot be asked for the count. */
  for (guint i = 0; i < self->count; i++)
    g_clear_pointer (&self->places[i].opened, g_ptr_array_unref);
  g_ptr_array_unref (self->roots);
  g_ptr_array_unref (self->scopes);
  g_free (self->places);
  g_free (self);
}

const GPtrArray *
cf_structure_get_roots (const CfStructure *self)
{
  return self->roots;
}

const GPtrArray *
cf_structure_get_scopes (const CfStructure *self)
{
  return self->scopes;
}

const CfScope *
cf_structure_get_scope (const CfStructure *self, const CfNode *node)
{
  return place_of (self, node)->scope;
}

const GPtrArray *
cf_structure_get_opened (const CfStructure *self, const CfNode *node)
{
  const GPtrArray *opened = place_of (self, node)->opened;
  return opened && opened->len > 0 ? opened : NULL;
}

static int
compare_exit (const void *exit, const void *scope)
{
  return strcmp (exit, (*(const CfScope *const *) scope)->exit);
}

const CfScope *
cf_structure_get_exit_scope (const CfStructure *self, const CfNode *node, const char *exit)
{
  const GPtrArray *opened = cf_structure_get_opened (self, node);
  const CfScope *const *found =
      opened ? bsearch (exit, opened->pdata, opened->len, sizeof (gpointer), compare_exit) : NULL;
  return found ? *found : place_of (self, node)->scope;
}

gboolean
cf_structure_is_reachable (const CfStructure *self, const CfNode *node)
{
  return place_of (self, node)->reachable;
}

const CfNode *
cf_structure_get_block (const CfStructure *self, const CfNode *node, CfRole role)
{
  for (node = get_first_block (self, node); node; node = place_of (self, node)->next)
    if (cf_node_get_role (node) == role)
      return node;
  return NULL;
}

CfRole
cf_scope_get_role (const CfScope *scope)
{
  return scope && scope->opener ? cf_node_get_role (scope->opener) : CF_ROLE_STEP;
}

gboolean
cf_scope_is_guarded (const CfStructure *structure, const CfScope *scope)
{
  if (!scope->parent)
    return FALSE;

  /* What escapes a Catch or a Finally takes the exit of their Try. */
  const CfNode *try = cf_structure_get_block (structure, scope->opener, CF_ROLE_TRY);
  return try == scope->opener || cf_node_get_target (try ? try : scope->opener, "exception");
}
