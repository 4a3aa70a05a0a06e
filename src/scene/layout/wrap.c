#include "scene/layout/wrap.h"

enum
{
  PITCH = CF_CARD_WIDTH + CF_COLUMN_GAP,
  MAX_SINGLE_ROW = 8 * PITCH,
  MIN_WIDTH = 4 * PITCH,
  GUTTER = 80, /* holds the Exception wires of the row above, and the wire into the row below */
  TRIALS = 16,
};

#define ASPECT 1.4 /* of the canvas in a usual window, less room for handlers below */
#define WIDENING 1.08

/* Adds to `rect` the stages that are tied to the first, and returns the one after them. */
static guint
take_tied (const CfStage *stages, guint n_stages, guint first, CfRect *rect)
{
  do
    *rect = cf_rect_union (*rect, stages[first++].rect);
  while (first < n_stages && stages[first].tied);
  return first;
}

/* Fills rows up to `limit`, and returns the bounds of them all. */
static CfRect
fill_rows (CfStage *stages, guint n_stages, double limit)
{
  CfRect bounds = stages[0].rect;

  for (guint first = 0, end; first < n_stages; first = end)
    {
      CfRect row = stages[first].rect;
      CfPoint shift = { 0, 0 };

      end = take_tied (stages, n_stages, first, &row);
      while (end < n_stages)
        {
          CfRect longer = row;
          guint next = take_tied (stages, n_stages, end, &longer);

          if (longer.width > MAX (limit, row.width))
            break;
          row = longer;
          end = next;
        }
      if (first > 0)
        shift = (CfPoint){ bounds.x - row.x, cf_rect_bottom (bounds) + GUTTER - row.y };
      for (guint i = first; i < end; i++)
        stages[i].shift = shift;
      bounds = cf_rect_union (bounds,
                              (CfRect){ row.x + shift.x, row.y + shift.y, row.width, row.height });
    }
  return bounds;
}

/* The height of the smallest canvas that shows it all. */
static double
get_need (CfRect bounds)
{
  return MAX (bounds.width / ASPECT, bounds.height);
}

gboolean
cf_wrap_stages (CfStage *stages, guint n_stages)
{
  CfRect whole = fill_rows (stages, n_stages, INFINITY);
  double least = get_need (whole);
  double best = INFINITY;

  if (whole.width <= MAX_SINGLE_ROW)
    return FALSE;

  /* Rows of plain cards are the lowest there can be, so no best width is much less than theirs. */
  double limit = MAX (MIN_WIDTH, sqrt (whole.width * (CF_CARD_HEIGHT + GUTTER)));
  for (guint i = 0; i < TRIALS; i++)
    {
      double need = get_need (fill_rows (stages, n_stages, limit));

      if (need < least)
        {
          least = need;
          best = limit;
        }
      limit *= WIDENING;
    }
  fill_rows (stages, n_stages, best);
  return stages[n_stages - 1].shift.y != 0;
}
