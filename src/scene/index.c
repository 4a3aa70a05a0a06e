/* Entries are sorted along a Z-order curve, so that halving the list also halves the plane. */
#include "scene/index.h"

#include <stdlib.h>

typedef struct
{
  guint64 key;
  guint entry;
  CfRect rect;
  CfRect bounds; /* of the range that has this entry in its middle */
} Slot;

struct CfIndex
{
  guint length;
  Slot slots[];
};

/* Puts a zero between the bits of a coordinate. */
static guint64
spread (double coordinate)
{
  guint64 bits = (guint32) ((gint64) (coordinate / 32) + 0x55555555);

  bits = (bits | bits << 16) & 0x0000ffff0000ffff;
  bits = (bits | bits << 8) & 0x00ff00ff00ff00ff;
  bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0f;
  bits = (bits | bits << 2) & 0x3333333333333333;
  return (bits | bits << 1) & 0x5555555555555555;
}

static int
compare_slots (const void *a, const void *b)
{
  const Slot *first = a;
  const Slot *second = b;
  return (first->key > second->key) - (first->key < second->key);
}

static CfRect
enclose (Slot *slots, guint length)
{
  guint half = length / 2;
  Slot *middle = &slots[half];

  middle->bounds = middle->rect;
  if (half > 0)
    middle->bounds = cf_rect_union (middle->bounds, enclose (slots, half));
  if (length > half + 1)
    middle->bounds = cf_rect_union (middle->bounds, enclose (middle + 1, length - half - 1));
  return middle->bounds;
}

CfIndex *
cf_index_new (const GArray *rects)
{
  CfIndex *self = g_malloc (sizeof *self + rects->len * sizeof (Slot));

  self->length = rects->len;
  for (guint i = 0; i < rects->len; i++)
    {
      CfRect rect = g_array_index (rects, CfRect, i);
      CfPoint center = cf_rect_center (rect);
      self->slots[i] = (Slot){ spread (center.x) | spread (center.y) << 1, i, rect };
    }
  qsort (self->slots, self->length, sizeof (Slot), compare_slots);
  if (self->length > 0)
    enclose (self->slots, self->length);
  return self;
}

void
cf_index_move (CfIndex *self, const GArray *rects)
{
  g_return_if_fail (rects->len == self->length);

  for (guint i = 0; i < self->length; i++)
    self->slots[i].rect = g_array_index (rects, CfRect, self->slots[i].entry);
  if (self->length > 0)
    enclose (self->slots, self->length);
}

void
cf_index_free (CfIndex *self)
{
  g_free (self);
}

static gboolean
search (const Slot *slots, guint length, const CfRect *area, CfIndexFunc func, gpointer data)
{
  guint half = length / 2;
  const Slot *middle = &slots[half];

  if (length == 0 || !cf_rect_overlaps (middle->bounds, *area))
    return FALSE;
  if (cf_rect_overlaps (middle->rect, *area) && (!func || func (middle->entry, middle->rect, data)))
    return TRUE;
  return search (slots, half, area, func, data)
         || search (middle + 1, length - half - 1, area, func, data);
}

gboolean
cf_index_search (const CfIndex *self, CfRect area, CfIndexFunc func, gpointer data)
{
  return search (self->slots, self->length, &area, func, data);
}

CfRect
cf_index_get_bounds (const CfIndex *self)
{
  return self->length > 0 ? self->slots[self->length / 2].bounds : (CfRect){ 0 };
}
