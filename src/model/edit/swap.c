#include "model/edit/swap.h"

#include "model/environments.h"
#include "model/note.h"
#include "model/test.h"

#define EVERY_CHANGE (CF_CHANGE_LAYOUT | CF_CHANGE_SETTINGS | CF_CHANGE_STRUCTURE)

typedef enum
{
  SWAP_NODE,
  SWAP_PRESENCE,
  SWAP_TEXT,
  SWAP_VARIABLES,
  SWAP_ENVIRONMENTS,
  SWAP_NOTES,
  SWAP_TESTS,
} Kind;

struct CfSwap
{
  Kind kind;
  gpointer part;
  gpointer other; /* for SWAP_PRESENCE: the node while it is out of the workflow, else NULL */
};

static CfSwap *
swap_new (Kind kind, gpointer part, gpointer other)
{
  return g_memdup2 (&(CfSwap){ kind, part, other }, sizeof (CfSwap));
}

CfSwap *
cf_swap_new_node (CfNode *node, CfNode *other)
{
  return swap_new (SWAP_NODE, node, other);
}

CfSwap *
cf_swap_new_arrival (CfNode *node)
{
  node->index = G_MAXUINT;
  return swap_new (SWAP_PRESENCE, node, node);
}

CfSwap *
cf_swap_new_removal (CfNode *node)
{
  return swap_new (SWAP_PRESENCE, node, NULL);
}

CfSwap *
cf_swap_new_text (char **field, char *other)
{
  return swap_new (SWAP_TEXT, field, other);
}

CfSwap *
cf_swap_new_variables (GArray **variables, GArray *other)
{
  return swap_new (SWAP_VARIABLES, variables, other);
}

CfSwap *
cf_swap_new_notes (GArray **notes, GArray *other)
{
  return swap_new (SWAP_NOTES, notes, other);
}

CfSwap *
cf_swap_new_environments (GPtrArray **environments, GPtrArray *other)
{
  return swap_new (SWAP_ENVIRONMENTS, environments, other);
}

CfSwap *
cf_swap_new_tests (GPtrArray **tests, GPtrArray *other)
{
  return swap_new (SWAP_TESTS, tests, other);
}

void
cf_swap_free (CfSwap *self)
{
  if (self->kind == SWAP_TEXT)
    g_free (self->other);
  else if (self->kind == SWAP_VARIABLES || self->kind == SWAP_NOTES)
    g_array_unref (self->other);
  else if (self->kind == SWAP_ENVIRONMENTS || self->kind == SWAP_TESTS)
    g_ptr_array_unref (self->other);
  else if (self->other)
    cf_node_free (self->other);
  g_free (self);
}

static gboolean
same_text (const char *a, const char *b)
{
  return g_strcmp0 (a, b) == 0;
}

gconstpointer
cf_swap_get_part (const CfSwap *self)
{
  gboolean renames = self->kind == SWAP_NODE
                     && !same_text (((CfNode *) self->part)->id, ((CfNode *) self->other)->id);
  return renames || self->kind == SWAP_PRESENCE ? NULL : self->part;
}

CfNode *
cf_swap_get_node (const CfSwap *self)
{
  return self->kind == SWAP_NODE ? self->part : NULL;
}

CfNode *
cf_swap_get_presence (const CfSwap *self)
{
  return self->kind == SWAP_PRESENCE ? self->part : NULL;
}

static gboolean
same_params (const GArray *a, const GArray *b)
{
  if (a->len != b->len)
    return FALSE;
  for (guint i = 0; i < a->len; i++)
    {
      const CfParam *p = &g_array_index (a, CfParam, i);
      const CfParam *q = &g_array_index (b, CfParam, i);
      if (!same_text (p->name, q->name) || !same_text (p->key, q->key)
          || !same_text (p->text, q->text) || !p->kept != !q->kept)
        return FALSE;
    }
  return TRUE;
}

static gboolean
same_environments (const GPtrArray *a, const GPtrArray *b)
{
  if (a->len != b->len)
    return FALSE;
  for (guint i = 0; i < a->len; i++)
    {
      const CfNamedEnvironment *p = a->pdata[i];
      const CfNamedEnvironment *q = b->pdata[i];
      if (!same_text (p->name, q->name) || !same_params (p->variables, q->variables)
          || !p->kept != !q->kept)
        return FALSE;
    }
  return TRUE;
}

static gboolean
same_wires (const GArray *a, const GArray *b)
{
  if (a->len != b->len)
    return FALSE;
  for (guint i = 0; i < a->len; i++)
    {
      const CfWire *p = &g_array_index (a, CfWire, i);
      const CfWire *q = &g_array_index (b, CfWire, i);
      if (!same_text (p->exit, q->exit) || !same_text (p->to, q->to) || !p->kept != !q->kept)
        return FALSE;
    }
  return TRUE;
}

static gboolean
same_exits (const CfNode *a, const CfNode *b)
{
  g_autoptr (GPtrArray) p = cf_node_list_exits (a);
  g_autoptr (GPtrArray) q = cf_node_list_exits (b);
  if (p->len != q->len)
    return FALSE;
  for (guint i = 0; i < p->len; i++)
    if (!same_text (p->pdata[i], q->pdata[i]))
      return FALSE;
  return TRUE;
}

static gboolean
same_settings (const CfNode *a, const CfNode *b)
{
  for (guint i = 0; i < CF_RETRY_FIELDS; i++)
    if (!same_text (a->retry[i], b->retry[i]))
      return FALSE;
  return same_text (a->name, b->name) && same_text (a->timeout, b->timeout)
         && !a->retries == !b->retries && same_params (a->params, b->params);
}

static CfChange
compare_nodes (const CfNode *a, const CfNode *b)
{
  if (!same_text (a->id, b->id) || a->type != b->type)
    return EVERY_CHANGE;

  CfChange change = 0;
  if (!a->placed != !b->placed || a->x != b->x || a->y != b->y || !a->collapsed != !b->collapsed)
    change |= CF_CHANGE_LAYOUT;
  if (!same_settings (a, b))
    change |= CF_CHANGE_SETTINGS;
  if (!same_wires (a->wires, b->wires) || !same_exits (a, b))
    change |= CF_CHANGE_STRUCTURE;
  return change;
}

CfChange
cf_swap_compare (const CfSwap *self)
{
  switch (self->kind)
    {
    case SWAP_NODE:
      return compare_nodes (self->part, self->other);
    case SWAP_TEXT:
      return same_text (*(char **) self->part, self->other) ? 0 : CF_CHANGE_SETTINGS;
    case SWAP_VARIABLES:
      return same_params (*(GArray **) self->part, self->other) ? 0 : CF_CHANGE_SETTINGS;
    case SWAP_NOTES:
      return cf_notes_equal (*(GArray **) self->part, self->other) ? 0 : CF_CHANGE_LAYOUT;
    case SWAP_ENVIRONMENTS:
      return same_environments (*(GPtrArray **) self->part, self->other) ? 0 : CF_CHANGE_SETTINGS;
    case SWAP_TESTS:
      return cf_tests_equal (*(GPtrArray **) self->part, self->other) ? 0 : CF_CHANGE_SETTINGS;
    default:
      return EVERY_CHANGE;
    }
}

static void
exchange_pointers (gpointer *a, gpointer *b)
{
  gpointer held = *a;
  *a = *b;
  *b = held;
}

/* Undoes cf_workflow_steal() down to the order of the nodes, which is the order of drawing. */
static void
put_back (CfWorkflow *workflow, CfNode *node)
{
  guint index = MIN (node->index, workflow->nodes->len);

  cf_workflow_add (workflow, node);
  gpointer *last = &workflow->nodes->pdata[node->index];
  exchange_pointers (last, &workflow->nodes->pdata[index]);
  ((CfNode *) *last)->index = node->index;
  node->index = index;
}

static void
exchange_nodes (CfWorkflow *workflow, CfNode *node, CfNode *other)
{
  gboolean renamed = !same_text (node->id, other->id);
  if (renamed)
    cf_workflow_steal (workflow, node);
  else /* Callers borrow this very string. */
    exchange_pointers ((gpointer *) &node->id, (gpointer *) &other->id);

  CfNode held = *node;
  *node = *other;
  *other = held;
  node->index = held.index;

  if (renamed)
    put_back (workflow, node);
}

void
cf_swap_apply (CfSwap *self, CfWorkflow *workflow)
{
  if (self->kind != SWAP_NODE && self->kind != SWAP_PRESENCE)
    {
      exchange_pointers (self->part, &self->other);
      return;
    }

  CfNode *node = self->part;
  if (self->kind == SWAP_NODE)
    exchange_nodes (workflow, node, self->other);
  else if (self->other)
    put_back (workflow, g_steal_pointer (&self->other));
  else
    self->other = cf_workflow_steal (workflow, node);
}
