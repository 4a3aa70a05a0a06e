#include "scene/draw/decor.h"

#include "scene/draw/draw.h"

enum
{
  TAG_HEIGHT = 18,
  TAG_INSET = 16,
};

typedef struct
{
  CfDot dot;
  CfColor here;
  char *tag;
  CfColor tag_color;
  CfColor tint;
  GHashTable *traces; /* an exit to its CfColor */
  GHashTable *signs;  /* an exit to its text */
} Entry;

struct CfDecor
{
  GHashTable *entries; /* by id */
  GHashTable *notes;   /* a serial to its CfColor */
};

static void
free_entry (gpointer data)
{
  Entry *entry = data;

  g_clear_pointer (&entry->traces, g_hash_table_unref);
  g_clear_pointer (&entry->signs, g_hash_table_unref);
  g_free (entry->tag);
  g_free (entry);
}

CfDecor *
cf_decor_new (void)
{
  CfDecor *self = g_new (CfDecor, 1);

  self->entries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_entry);
  self->notes = g_hash_table_new (NULL, NULL);
  return self;
}

void
cf_decor_free (CfDecor *self)
{
  g_hash_table_unref (self->entries);
  g_hash_table_unref (self->notes);
  g_free (self);
}

static Entry *
ensure_entry (CfDecor *self, const char *id)
{
  if (!g_hash_table_contains (self->entries, id))
    g_hash_table_insert (self->entries, g_strdup (id), g_new0 (Entry, 1));
  return g_hash_table_lookup (self->entries, id);
}

void
cf_decor_set_dot (CfDecor *self, const char *id, CfDot dot)
{
  ensure_entry (self, id)->dot = dot;
}

void
cf_decor_set_here (CfDecor *self, const char *id, CfColor color)
{
  ensure_entry (self, id)->here = color;
}

void
cf_decor_set_tag (CfDecor *self, const char *id, const char *text, CfColor color)
{
  Entry *entry = ensure_entry (self, id);

  g_free (entry->tag);
  entry->tag = g_strdup (text);
  entry->tag_color = color;
}

void
cf_decor_set_tint (CfDecor *self, const char *id, CfColor color)
{
  ensure_entry (self, id)->tint = color;
}

void
cf_decor_set_note_tint (CfDecor *self, guint serial, CfColor color)
{
  g_hash_table_insert (self->notes, GUINT_TO_POINTER (serial), GUINT_TO_POINTER (color));
}

void
cf_decor_trace (CfDecor *self, const char *id, const char *exit, CfColor color)
{
  Entry *entry = ensure_entry (self, id);

  if (!entry->traces)
    entry->traces = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_hash_table_insert (entry->traces, g_strdup (exit), GUINT_TO_POINTER (color));
}

void
cf_decor_sign_wire (CfDecor *self, const char *id, const char *exit, const char *sign)
{
  Entry *entry = ensure_entry (self, id);

  if (!entry->signs)
    entry->signs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_hash_table_insert (entry->signs, g_strdup (exit), (char *) sign);
}

CfPoint
cf_card_get_dot (CfRect card)
{
  return (CfPoint){ card.x + 3, cf_rect_bottom (card) - 3 };
}

static const Entry *
find_entry (const GPtrArray *layers, guint layer, const CfNode *node)
{
  return g_hash_table_lookup (((const CfDecor *) layers->pdata[layer])->entries, node->id);
}

/* A collapsed card stands in for what it hides, and above all for where a run stands. */
static const Entry *
find_item_entry (const GPtrArray *layers, guint layer, const CfItem *item)
{
  const Entry *found = find_entry (layers, layer, item->node);

  for (guint i = 0; item->folded && i < item->folded->len; i++)
    {
      const Entry *entry = find_entry (layers, layer, item->folded->pdata[i]);
      if (entry && (!found || (entry->here && !found->here)))
        found = entry;
    }
  return found;
}

gboolean
cf_decor_has_dot (const GPtrArray *layers, const CfNode *node)
{
  for (guint i = 0; i < layers->len; i++)
    {
      const Entry *entry = find_entry (layers, i, node);
      if (entry && entry->dot != CF_DOT_NONE)
        return TRUE;
    }
  return FALSE;
}

const char *
cf_decor_get_tag (const GPtrArray *layers, const CfNode *node)
{
  for (guint i = layers->len; i-- > 0;)
    {
      const Entry *entry = find_entry (layers, i, node);
      if (entry && entry->tag)
        return entry->tag;
    }
  return NULL;
}

gboolean
cf_decor_outlines (const GPtrArray *layers, const CfNode *node)
{
  for (guint i = 0; i < layers->len; i++)
    {
      const Entry *entry = find_entry (layers, i, node);
      if (entry && (entry->here || entry->tint))
        return TRUE;
    }
  return FALSE;
}

static CfColor
get_trace (const Entry *entry, const CfPort *port)
{
  return entry->traces ? GPOINTER_TO_UINT (g_hash_table_lookup (entry->traces, port->exit)) : 0;
}

static void
draw_over_card (CfDrawing *drawing, const CfScene *scene, const Entry *entry, const CfItem *item)
{
  guint n_ports;
  const CfPort *ports = cf_nesting_get_ports (cf_scene_get_nesting (scene), item->node, &n_ports);

  /* A run has not been at the node that it is about to begin. */
  if (entry->here && cf_scene_is_faded (scene, item->node))
    cf_draw_card_as (drawing, scene, item, FALSE);
  if (entry->tint)
    CF_DRAW (drawing, RECT, item->rect, .radius = CF_CARD_RADIUS, .width = 2,
             .fill = { entry->tint, drawing->detail == CF_DETAIL_BLOCKS ? 1 : 0.12F },
             .ink = { entry->tint, 1 });
  if (entry->here)
    {
      CF_DRAW (drawing, RECT, cf_rect_grow (item->rect, 8), .radius = CF_CARD_RADIUS + 8,
               .width = 7, .ink = { entry->here, 0.25F });
      CF_DRAW (drawing, RECT, cf_rect_grow (item->rect, 1), .radius = CF_CARD_RADIUS + 1,
               .width = 3, .ink = { entry->here, 1 });
    }
  if (entry->tint || entry->here)
    cf_draw_trim (drawing, scene, item->node);
  for (guint i = 0; i < n_ports; i++)
    if (get_trace (entry, &ports[i]))
      cf_draw_disc (drawing, ports[i].at, CF_PORT_RADIUS + 1,
                    (CfInk){ get_trace (entry, &ports[i]), 1 }, CF_INK (NONE));
}

static CfPoint
find_middle_of_longest_run (const CfRoute *route)
{
  CfPoint middle = route->points[0];
  double longest = 0;

  for (guint i = 1; i < route->length; i++)
    {
      CfPoint a = route->points[i - 1];
      CfPoint b = route->points[i];
      double length = ABS (a.x - b.x) + ABS (a.y - b.y);

      if (length > longest)
        middle = (CfPoint){ (a.x + b.x) / 2, (a.y + b.y) / 2 };
      longest = MAX (longest, length);
    }
  return middle;
}

static void
draw_over_wire (CfDrawing *drawing, const Entry *entry, const CfItem *item)
{
  CfInk ink = { get_trace (entry, item->port), 1 };
  const char *sign = entry->signs ? g_hash_table_lookup (entry->signs, item->port->exit) : NULL;

  cf_draw_lit_wire (drawing, item->port, *item->route, ink);
  if (!sign)
    return;

  CfPoint at = find_middle_of_longest_run (item->route);
  cf_draw_disc (drawing, at, CF_BADGE_RADIUS, ink, CF_INK (NONE));
  CF_DRAW (drawing, TEXT, cf_rect_around (at, CF_BADGE_RADIUS), .text = sign, .size = 14,
           .bold = TRUE, .align = CF_ALIGN_CENTER, .ink = CF_INK (CARD));
}

void
cf_draw_decor (CfDrawing *drawing, const CfScene *scene, const GPtrArray *layers,
               const CfItem *item)
{
  for (guint i = 0; item->note && i < layers->len; i++)
    {
      CfColor tint = GPOINTER_TO_UINT (g_hash_table_lookup (
          ((const CfDecor *) layers->pdata[i])->notes, GUINT_TO_POINTER (item->note->serial)));

      if (tint)
        CF_DRAW (drawing, RECT, item->rect, .radius = CF_NOTE_RADIUS, .width = 2,
                 .fill = { tint, 0.12F }, .ink = { tint, 1 });
    }
  for (guint i = 0; item->node && i < layers->len; i++)
    {
      const Entry *entry = find_item_entry (layers, i, item);

      if (entry && item->kind == CF_ITEM_CARD)
        draw_over_card (drawing, scene, entry, item);
      else if (entry && item->kind == CF_ITEM_WIRE && get_trace (entry, item->port))
        draw_over_wire (drawing, entry, item);
    }
}

static void
draw_dot (CfDrawing *drawing, CfRect card, CfDot dot)
{
  CfPoint at = cf_card_get_dot (card);

  cf_draw_disc (drawing, at, CF_DOT_RADIUS + 2, CF_INK (CARD), CF_INK (NONE));
  cf_draw_disc (drawing, at, CF_DOT_RADIUS, CF_INK (ERROR), CF_INK (NONE));
  for (int y = -3; dot == CF_DOT_CONDITIONAL && y < 3; y += 4)
    CF_DRAW (drawing, RECT, { at.x - 4, at.y + y, 8, 2 }, .fill = CF_INK (CARD));
}

static void
draw_pointer (CfDrawing *drawing, CfRect card, CfColor color)
{
  CfPoint at = { card.x - 2, card.y + CF_INPUT_Y };
  CfRoute arrow = { { { at.x - 3, at.y - 5 }, { at.x + 5.5, at.y }, { at.x - 3, at.y + 5 } }, 3 };

  cf_draw_disc (drawing, at, 11, (CfInk){ color, 1 }, CF_INK (NONE));
  CF_DRAW (drawing, FIGURE, .path = arrow, .fill = CF_INK (CARD));
}

/* The first is on the card's upper edge, and the rest hang from its lower one. */
static void
draw_tag (CfDrawing *drawing, CfRect card, const Entry *entry, guint place)
{
  double middle = place == 0 ? card.y : cf_rect_bottom (card) + (place - 1) * (TAG_HEIGHT + 2);

  CF_DRAW (
      drawing, TEXT,
      { card.x + TAG_INSET, middle - TAG_HEIGHT / 2.0, card.width - 2 * TAG_INSET, TAG_HEIGHT },
      .text = entry->tag, .size = 11, .bold = TRUE, .radius = TAG_HEIGHT / 2.0,
      .ink = CF_INK (CARD), .fill = { entry->tag_color, 1 });
}

void
cf_draw_decor_trim (CfDrawing *drawing, const GPtrArray *layers, const CfItem *card)
{
  guint tags = 0;

  for (guint i = 0; i < layers->len; i++)
    {
      const Entry *entry = find_item_entry (layers, i, card);

      if (entry && entry->dot)
        draw_dot (drawing, card->rect, entry->dot);
      if (entry && entry->here)
        draw_pointer (drawing, card->rect, entry->here);
      if (entry && entry->tag)
        draw_tag (drawing, card->rect, entry, tags++);
    }
}
