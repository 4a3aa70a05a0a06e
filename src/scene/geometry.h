/* Points, rectangles and the measures of a diagram. One unit is a pixel at actual size. */
#pragma once

#include <glib.h>
#include <math.h>

enum
{
  CF_GRID = 10,
  CF_CARD_WIDTH = 200,
  CF_CARD_HEIGHT = 60, /* with at most one exit on its side */
  CF_CARD_RADIUS = 12,
  CF_INPUT_Y = 30, /* the input and the first exit, below a card's top */
  CF_EXIT_PITCH = 20,
  CF_LABEL_WIDTH = 50, /* kept free for the names of exits */
  CF_COLUMN_GAP = 60,
  CF_ROW_GAP = 60,
  CF_LANE_LEFT = 20,
  CF_LANE_RIGHT = 30,
  CF_LANE_TOP = 30, /* the strip that holds a lane's title */
  CF_LANE_BOTTOM = 30,
  CF_LANE_HEIGHT = CF_LANE_TOP + CF_CARD_HEIGHT + CF_LANE_BOTTOM,
  CF_FRAME_RADIUS = 16,
  CF_VACANCY_WIDTH = CF_CARD_WIDTH, /* what an empty lane keeps for its first step */
};

typedef struct
{
  double x, y;
} CfPoint;

typedef struct
{
  double x, y, width, height;
} CfRect;

static inline double
cf_snap (double value)
{
  return round (value / CF_GRID) * CF_GRID;
}

static inline double
cf_point_distance (CfPoint a, CfPoint b)
{
  return hypot (a.x - b.x, a.y - b.y);
}

/* The point that lies `distance` from `from` on the way to `to`, and no further. */
static inline CfPoint
cf_point_advance (CfPoint from, CfPoint to, double distance)
{
  double length = cf_point_distance (from, to);

  if (length <= distance)
    return to;
  return (CfPoint){ from.x + (to.x - from.x) * distance / length,
                    from.y + (to.y - from.y) * distance / length };
}

static inline double
cf_rect_right (CfRect rect)
{
  return rect.x + rect.width;
}

static inline double
cf_rect_bottom (CfRect rect)
{
  return rect.y + rect.height;
}

static inline CfPoint
cf_rect_center (CfRect rect)
{
  return (CfPoint){ rect.x + rect.width / 2, rect.y + rect.height / 2 };
}

static inline CfRect
cf_rect_between (CfPoint a, CfPoint b)
{
  return (CfRect){ MIN (a.x, b.x), MIN (a.y, b.y), fabs (a.x - b.x), fabs (a.y - b.y) };
}

static inline CfRect
cf_rect_around (CfPoint center, double radius)
{
  return (CfRect){ center.x - radius, center.y - radius, 2 * radius, 2 * radius };
}

static inline CfRect
cf_rect_grow (CfRect rect, double by)
{
  return (CfRect){ rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by };
}

static inline CfRect
cf_rect_union (CfRect a, CfRect b)
{
  return cf_rect_between ((CfPoint){ MIN (a.x, b.x), MIN (a.y, b.y) },
                          (CfPoint){ MAX (cf_rect_right (a), cf_rect_right (b)),
                                     MAX (cf_rect_bottom (a), cf_rect_bottom (b)) });
}

/* Rectangles that only touch do not overlap. */
static inline gboolean
cf_rect_overlaps (CfRect a, CfRect b)
{
  return a.x < cf_rect_right (b) && b.x < cf_rect_right (a) && a.y < cf_rect_bottom (b)
         && b.y < cf_rect_bottom (a);
}

static inline gboolean
cf_rect_contains (CfRect rect, CfPoint point)
{
  return point.x >= rect.x && point.x <= cf_rect_right (rect) && point.y >= rect.y
         && point.y <= cf_rect_bottom (rect);
}

/* The point of a rectangle that is nearest to `point`. */
static inline CfPoint
cf_rect_clamp (CfRect rect, CfPoint point)
{
  return (CfPoint){ CLAMP (point.x, rect.x, cf_rect_right (rect)),
                    CLAMP (point.y, rect.y, cf_rect_bottom (rect)) };
}

static inline gboolean
cf_rect_encloses (CfRect outer, CfRect inner)
{
  return cf_rect_contains (outer, (CfPoint){ inner.x, inner.y })
         && cf_rect_contains (outer, (CfPoint){ cf_rect_right (inner), cf_rect_bottom (inner) });
}
