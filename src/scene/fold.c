#include "scene/fold.h"

static void
hide_content (CfNesting *self, CfBox *box)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  cf_box_collect (box, nodes);
  g_ptr_array_remove_fast (nodes, (gpointer) box->node);
  for (guint i = 0; i < nodes->len; i++)
    {
      CfPlace *place = cf_nesting_get_place (self, nodes->pdata[i]);

      place->box = box;
      place->hidden = TRUE;
    }
  for (guint i = 0; i < box->n_lanes; i++)
    g_ptr_array_unref (box->lanes[i].boxes);
  box->n_lanes = 0;
  box->folded = g_steal_pointer (&nodes);
}

static gboolean
shows (const CfNesting *self, const CfPlace *place, const CfPort *port)
{
  if (!place->box->folded || (!place->hidden && port->on_frame))
    return TRUE;

  const CfNode *target = cf_nesting_get_target (self, port);
  return target && cf_nesting_get_place (self, target)->box != place->box;
}

static void
drop_hidden_ports (CfNesting *self)
{
  guint kept = 0;

  for (guint i = 0; i < self->workflow->nodes->len; i++)
    {
      CfPlace *place = &self->places[i];
      guint first = kept;

      for (guint j = 0; j < place->n_ports; j++)
        {
          CfPort port = g_array_index (self->ports, CfPort, place->first_port + j);

          if (!shows (self, place, &port))
            continue;
          port.on_frame &= !place->box->folded;
          g_array_index (self->ports, CfPort, kept++) = port;
        }
      place->first_port = first;
      place->n_ports = kept - first;
    }
  g_array_set_size (self->ports, kept);
}

void
cf_nesting_fold (CfNesting *self)
{
  gpointer *boxes = self->boxes->pdata;
  gboolean any = FALSE;
  guint kept = 0;

  for (guint i = 0; i < self->boxes->len; i++)
    {
      CfBox *box = boxes[i];

      if (cf_nesting_get_place (self, box->node)->hidden)
        continue;
      if (box->n_lanes > 0 && box->node->collapsed)
        {
          hide_content (self, box);
          any = TRUE;
        }
      boxes[i] = boxes[kept];
      boxes[kept++] = box;
    }
  if (!any)
    return;
  g_ptr_array_set_size (self->boxes, (int) kept);
  drop_hidden_ports (self);
  cf_nesting_measure (self);
}

CfNesting *
cf_nesting_new_folded (CfEditor *editor)
{
  CfNesting *self =
      cf_nesting_new (cf_editor_get_workflow (editor), cf_editor_get_structure (editor));

  cf_nesting_fold (self);
  return self;
}

const CfBox *
cf_nesting_find_frame (const CfNesting *self, const CfNode *node)
{
  const CfBox *box = cf_nesting_get_place (self, node)->box;
  return box->n_lanes > 0 || box->folded ? box : box->parent->frame;
}

GPtrArray *
cf_nesting_add_hidden (const CfNesting *self, const GPtrArray *nodes)
{
  g_autoptr (GHashTable) opened = g_hash_table_new (NULL, NULL);
  GPtrArray *all = g_ptr_array_new ();

  for (guint i = 0; i < nodes->len; i++)
    {
      CfBox *box = cf_nesting_get_place (self, nodes->pdata[i])->box;
      if (box->folded && box->node == nodes->pdata[i] && g_hash_table_add (opened, box))
        cf_box_collect (box, all);
    }
  for (guint i = 0; i < nodes->len; i++)
    if (!g_hash_table_contains (opened, cf_nesting_get_place (self, nodes->pdata[i])->box))
      g_ptr_array_add (all, nodes->pdata[i]);
  return all;
}

CfPoint
cf_box_get_toggle (const CfBox *box)
{
  if (box->folded)
    return (CfPoint){ cf_rect_center (box->rect).x, cf_rect_bottom (box->rect) + 3 };
  return (CfPoint){ box->rect.x + CF_LANE_LEFT + 1, box->rect.y + CF_LANE_TOP / 2.0 };
}

static gboolean
is_worse (const CfNodePicture *visit, const CfNodePicture *other)
{
  static const int ranks[] = {
    [CF_NODE_DONE] = 0,    [CF_NODE_HANDLED] = 1, [CF_NODE_INTERRUPTED] = 2,
    [CF_NODE_RUNNING] = 3, [CF_NODE_FAILED] = 4,
  };

  if (visit->state == other->state)
    return visit->message && !other->message;
  return ranks[visit->state] > ranks[other->state];
}

CfNodePicture *
cf_box_sum_up_visits (const CfBox *box, const CfPicture *picture)
{
  const CfNodePicture *own = g_hash_table_lookup (picture->nodes, box->node->id);
  const CfNodePicture *worst = own;

  if (!own)
    return NULL;
  for (guint i = 0; i < box->folded->len; i++)
    {
      const CfNode *node = box->folded->pdata[i];
      const CfNodePicture *visit = g_hash_table_lookup (picture->nodes, node->id);

      if (visit && is_worse (visit, worst))
        worst = visit;
    }

  g_autofree char *message = worst != own && worst->message
                                 ? g_strdup_printf ("%s: %s", worst->name, worst->message)
                                 : g_strdup (own->message);
  gsize size = message ? strlen (message) + 1 : 0;
  CfNodePicture *sum = g_malloc (sizeof *sum + size);

  *sum = *own;
  sum->state = worst->state;
  sum->failures = worst->failures;
  sum->message = message ? memcpy (sum + 1, message, size) : NULL;
  return sum;
}
