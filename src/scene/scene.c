#include "scene/scene.h"

#include "scene/draw/draw.h"
#include "scene/fold.h"

enum
{
  OVERHANG = 16,     /* badges, ports and arrowheads reach this far out of an item */
  MAX_BLOCKED = 100, /* wires with no free way; past that, in a tangle, none is sought */
  MESSAGE_GAP = 9,
  MESSAGE_LINE = 15,
  MESSAGE_PADDING = 10,
  MESSAGE_SLACK = 36,    /* of a line, lost to padding and to wrapping */
  MESSAGE_CHARACTER = 6, /* about the width of one */
};

struct CfScene
{
  CfNesting *nesting;
  CfIndex *obstacles;
  GArray *items;    /* CfItem */
  GArray *messages; /* CfItem */
  CfRoute *routes;
  CfIndex *index;       /* of `items` */
  GHashTable *problems; /* a CfNode to an array of CfProblem */
  GPtrArray *problem_list;
  CfPicture *picture;
  GHashTable *sums; /* a collapsed card's CfNode to its CfNodePicture */
};

static void
add_item (CfScene *self, CfItem item)
{
  item.number = cf_scene_count_items (self);
  g_array_append_val (item.kind == CF_ITEM_MESSAGE ? self->messages : self->items, item);
}

static gboolean
is_disturbed (const CfRoute *route, const CfPort *port, CfRect area)
{
  return route->points[0].x != port->at.x || route->points[0].y != port->at.y
         || cf_rect_overlaps (cf_route_get_bounds (route), area);
}

/* Routes every wire, or else those that something in `disturbed` may have moved. */
static void
add_items (CfScene *self, const CfRect *disturbed)
{
  const CfNesting *nesting = self->nesting;
  guint blocked = 0;

  for (guint i = 0; i < nesting->boxes->len; i++)
    {
      const CfBox *box = nesting->boxes->pdata[i];
      if (box->n_lanes > 0)
        add_item (self, (CfItem){ CF_ITEM_FRAME, .node = box->node, .rect = box->rect });
    }
  for (guint i = 0; i < nesting->workflow->notes->len; i++)
    add_item (self, (CfItem){ CF_ITEM_NOTE, .rect = nesting->notes[i],
                              .note = &g_array_index (nesting->workflow->notes, CfNote, i) });
  for (guint i = 0; i < nesting->ports->len; i++)
    {
      const CfPort *port = &g_array_index (nesting->ports, CfPort, i);
      const CfNode *target = cf_nesting_get_target (nesting, port);
      CfRoute *route = &self->routes[i];

      if (!target)
        continue;
      if (!disturbed || is_disturbed (route, port, *disturbed))
        *route = cf_route_to_node (nesting, blocked < MAX_BLOCKED ? self->obstacles : NULL, port,
                                   target);
      blocked += route->blocked;
      add_item (self,
                (CfItem){ CF_ITEM_WIRE, .node = port->node, .rect = cf_route_get_bounds (route),
                          .port = port, .route = route });
    }
  for (guint i = 0; i < nesting->workflow->nodes->len; i++)
    if (!nesting->places[i].hidden)
      add_item (self, (CfItem){ CF_ITEM_CARD, .node = nesting->workflow->nodes->pdata[i],
                                .rect = nesting->places[i].card,
                                .folded = nesting->places[i].box->folded });
}

static GArray *
list_extents (const CfScene *self)
{
  GArray *rects = g_array_sized_new (FALSE, FALSE, sizeof (CfRect), self->items->len);

  for (guint i = 0; i < self->items->len; i++)
    {
      const CfItem *item = &g_array_index (self->items, CfItem, i);
      CfRect rect = cf_rect_grow (item->rect, OVERHANG);

      if (item->kind != CF_ITEM_WIRE && item->node
          && cf_nesting_get_place (self->nesting, item->node)->box->margin)
        rect.width += CF_LABEL_WIDTH;
      g_array_append_val (rects, rect);
    }
  return rects;
}

static void
add_problem (CfScene *self, CfProblem *problem)
{
  const CfNode *node =
      problem->node ? cf_workflow_find (self->nesting->workflow, problem->node) : NULL;

  if (!node)
    return;

  const CfPlace *place = cf_nesting_get_place (self->nesting, node);
  gpointer card = (gpointer) (place->hidden ? place->box->node : node);
  if (!g_hash_table_contains (self->problems, card))
    g_hash_table_insert (self->problems, card, g_ptr_array_new ());
  g_ptr_array_add (g_hash_table_lookup (self->problems, card), problem);
}

void
cf_scene_set_problems (CfScene *self, const GPtrArray *problems)
{
  g_autoptr (GPtrArray) old = self->problem_list;

  self->problem_list = problems ? g_ptr_array_ref ((GPtrArray *) problems) : NULL;
  g_hash_table_remove_all (self->problems);
  for (guint i = 0; problems && i < problems->len; i++)
    add_problem (self, problems->pdata[i]);
}

CfScene *
cf_scene_new (CfNesting *nesting, const GPtrArray *problems)
{
  CfScene *self = g_new0 (CfScene, 1);

  self->nesting = nesting;
  self->obstacles = cf_obstacles_new (nesting);
  self->items = g_array_new (FALSE, FALSE, sizeof (CfItem));
  self->messages = g_array_new (FALSE, FALSE, sizeof (CfItem));
  self->routes = g_new (CfRoute, nesting->ports->len);
  self->problems = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  self->sums = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  add_items (self, NULL);
  g_autoptr (GArray) extents = list_extents (self);
  self->index = cf_index_new (extents);
  cf_scene_set_problems (self, problems);
  return self;
}

/* An area with no width is none. */
static void
include (CfRect *area, CfRect rect)
{
  *area = area->width > 0 ? cf_rect_union (*area, rect) : rect;
}

static void
include_change (CfRect *area, CfRect before, CfRect after)
{
  if (!cf_rect_encloses (before, after) || !cf_rect_encloses (after, before))
    include (area, cf_rect_grow (cf_rect_union (before, after), CF_LABEL_WIDTH + OVERHANG));
}

static CfRect
get_present_rect (const CfScene *self, const CfItem *item)
{
  const CfPlace *place = cf_nesting_get_place (self->nesting, item->node);
  return item->kind == CF_ITEM_FRAME ? place->box->rect : place->card;
}

CfRect
cf_scene_shift (CfScene *self, const GPtrArray *nodes, GHashTable *notes, CfPoint by)
{
  g_autoptr (GArray) old = self->items;
  CfRect disturbed = { 0 };

  cf_nesting_shift (self->nesting, nodes, by);
  cf_nesting_shift_notes (self->nesting, notes, by);
  cf_obstacles_move (self->obstacles, self->nesting);
  for (guint i = 0; i < old->len; i++)
    {
      const CfItem *item = &g_array_index (old, CfItem, i);
      if (item->kind == CF_ITEM_FRAME || item->kind == CF_ITEM_CARD)
        include_change (&disturbed, item->rect, get_present_rect (self, item));
    }

  self->items = g_array_sized_new (FALSE, FALSE, sizeof (CfItem), old->len);
  g_array_set_size (self->messages, 0);
  add_items (self, &disturbed);
  g_autoptr (GArray) extents = list_extents (self);
  cf_index_move (self->index, extents);
  cf_scene_set_picture (self, self->picture);

  /* Lanes and wires can change within bounds that do not. */
  CfRect changed = disturbed;
  for (guint i = 0; i < old->len; i++)
    {
      CfRect before = g_array_index (old, CfItem, i).rect;

      include_change (&changed, before, g_array_index (self->items, CfItem, i).rect);
      if (cf_rect_overlaps (before, disturbed))
        include (&changed, g_array_index (extents, CfRect, i));
    }
  return changed;
}

void
cf_scene_free (CfScene *self)
{
  g_clear_pointer (&self->picture, cf_picture_unref);
  g_hash_table_unref (self->sums);
  g_hash_table_unref (self->problems);
  g_clear_pointer (&self->problem_list, g_ptr_array_unref);
  cf_index_free (self->index);
  g_free (self->routes);
  g_array_unref (self->messages);
  g_array_unref (self->items);
  cf_index_free (self->obstacles);
  cf_nesting_free (self->nesting);
  g_free (self);
}

static gboolean
is_card (guint entry, CfRect rect, gpointer scene)
{
  return entry < ((CfScene *) scene)->nesting->workflow->nodes->len;
}

/* Takes the roomiest place below or above the card that hides no other. With no room, there is
 * nothing shown, and the message is left to the tooltip. */
static void
add_message (CfScene *self, const CfNode *node, const char *message)
{
  static const struct
  {
    double width, lines;
  } sizes[] = { { CF_CARD_WIDTH + 50, 4 }, { CF_CARD_WIDTH + 50, 2 }, { CF_CARD_WIDTH, 1 } };
  CfRect card = cf_nesting_get_place (self->nesting, node)->card;
  double length = (double) g_utf8_strlen (message, -1) * MESSAGE_CHARACTER;
  gboolean busy_below = cf_node_get_target (node, "exception")
                        || cf_nesting_get_place (self->nesting, node)->box->folded;

  for (guint i = 0; i < 2 * G_N_ELEMENTS (sizes); i++)
    {
      guint size = i / 2;
      double width = CLAMP (length + MESSAGE_SLACK, CF_CARD_WIDTH, sizes[size].width);
      double needed = ceil (length / (width - MESSAGE_SLACK));
      double height = CLAMP (needed, 1, sizes[size].lines) * MESSAGE_LINE + MESSAGE_PADDING;
      gboolean above = (i % 2 == 0) == busy_below;
      CfRect rect = { cf_rect_center (card).x - width / 2,
                      above ? card.y - MESSAGE_GAP - 4 - height
                            : cf_rect_bottom (card) + MESSAGE_GAP,
                      width, height };

      if (!cf_index_search (self->obstacles, cf_rect_grow (rect, 2), is_card, self))
        {
          add_item (self, (CfItem){ CF_ITEM_MESSAGE, .node = node, .rect = rect });
          return;
        }
    }
}

void
cf_scene_set_picture (CfScene *self, CfPicture *picture)
{
  g_autoptr (CfPicture) old = self->picture;
  GHashTableIter iter;
  CfNodePicture *visit;

  self->picture = picture ? cf_picture_ref (picture) : NULL;
  g_array_set_size (self->messages, 0);
  g_hash_table_remove_all (self->sums);
  if (!picture)
    return;

  g_hash_table_iter_init (&iter, picture->nodes);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &visit))
    {
      CfNode *node = cf_workflow_find (self->nesting->workflow, visit->id);
      const CfPlace *place = node ? cf_nesting_get_place (self->nesting, node) : NULL;

      if (!place || place->hidden)
        continue;
      if (place->box->folded)
        {
          visit = cf_box_sum_up_visits (place->box, picture);
          g_hash_table_insert (self->sums, node, visit);
        }
      if (visit->message && (visit->state == CF_NODE_FAILED || visit->state == CF_NODE_HANDLED))
        add_message (self, node, visit->message);
    }
}

const CfNesting *
cf_scene_get_nesting (const CfScene *self)
{
  return self->nesting;
}

CfRect
cf_scene_get_bounds (const CfScene *self)
{
  CfRect bounds = cf_index_get_bounds (self->index);

  for (guint i = 0; i < self->messages->len; i++)
    bounds = cf_rect_union (bounds, g_array_index (self->messages, CfItem, i).rect);
  return bounds;
}

guint
cf_scene_count_items (const CfScene *self)
{
  return self->items->len + self->messages->len;
}

CfRect
cf_scene_get_card (const CfScene *self, const char *id)
{
  return cf_nesting_get_place (self->nesting, cf_workflow_find (self->nesting->workflow, id))->card;
}

CfRoute
cf_scene_route (const CfScene *self, const CfPort *port, const CfNode *target)
{
  return cf_route_to_node (self->nesting, self->obstacles, port, target);
}

static gboolean
mark (guint entry, CfRect rect, gpointer marks)
{
  ((char *) marks)[entry] = 1;
  return FALSE;
}

/* Where wires share a run, the one that was taken lies on top. */
static int
compare_depth (gconstpointer a, gconstpointer b, gpointer scene)
{
  const CfItem *first = *(CfItem *const *) a;
  const CfItem *second = *(CfItem *const *) b;
  int order = 0;

  if (first->port && second->port)
    order = cf_scene_is_taken (scene, first->port) - cf_scene_is_taken (scene, second->port);
  return order ? order : (int) first->number - (int) second->number;
}

GPtrArray *
cf_scene_query (const CfScene *self, CfRect area)
{
  GPtrArray *found = g_ptr_array_new ();
  guint count = self->items->len;
  /* Reading marks back puts the items in order far sooner than sorting would. */
  g_autofree char *marks = g_malloc0 (count + 1);

  cf_index_search (self->index, area, mark, marks);
  for (const char *at = marks; (at = memchr (at, 1, marks + count - at)); at++)
    g_ptr_array_add (found, &g_array_index (self->items, CfItem, at - marks));
  if (self->picture)
    g_ptr_array_sort_with_data (found, compare_depth, (gpointer) self);
  for (guint i = 0; i < self->messages->len; i++)
    {
      CfItem *message = &g_array_index (self->messages, CfItem, i);
      if (cf_rect_overlaps (cf_rect_grow (message->rect, OVERHANG), area))
        g_ptr_array_add (found, message);
    }
  return found;
}

gboolean
cf_items_is_covered (const GPtrArray *items, guint index)
{
  const CfItem *item = items->pdata[index];
  const CfItem *upper = index + 1 < items->len ? items->pdata[index + 1] : NULL;

  return upper && item->kind == CF_ITEM_CARD && upper->kind == CF_ITEM_CARD
         && cf_rect_encloses (upper->rect, item->rect);
}

CfDrawing *
cf_scene_draw (const CfScene *self, const CfItem *item, CfRect area, CfDetail detail)
{
  static void (*const draw[]) (CfDrawing *, const CfScene *, const CfItem *) = {
    [CF_ITEM_FRAME] = cf_draw_frame,     [CF_ITEM_NOTE] = cf_draw_note,
    [CF_ITEM_WIRE] = cf_draw_wire,       [CF_ITEM_CARD] = cf_draw_card,
    [CF_ITEM_MESSAGE] = cf_draw_message,
  };
  CfDrawing *drawing = cf_drawing_new ((CfPoint){ item->rect.x, item->rect.y }, area, detail);

  draw[item->kind](drawing, self, item);
  return drawing;
}

const GPtrArray *
cf_scene_get_problems (const CfScene *self, const CfNode *node)
{
  return g_hash_table_lookup (self->problems, node);
}

gboolean
cf_scene_has_picture (const CfScene *self)
{
  return self->picture != NULL;
}

const CfNodePicture *
cf_scene_get_visit (const CfScene *self, const CfNode *node)
{
  if (!self->picture)
    return NULL;

  const CfNodePicture *sum = g_hash_table_lookup (self->sums, node);
  return sum ? sum : g_hash_table_lookup (self->picture->nodes, node->id);
}

gboolean
cf_scene_is_faded (const CfScene *self, const CfNode *node)
{
  return self->picture && !cf_scene_get_visit (self, node);
}

gboolean
cf_scene_is_taken (const CfScene *self, const CfPort *port)
{
  const CfNodePicture *visit = cf_scene_get_visit (self, port->node);

  if (self->picture && port->kind == CF_PORT_PAIRING)
    {
      const CfNode *target = cf_nesting_get_target (self->nesting, port);
      return visit && target && cf_scene_get_visit (self, target);
    }
  return visit && visit->exits && g_strv_contains ((const char *const *) visit->exits, port->exit);
}
