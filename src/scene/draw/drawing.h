/* A list of shapes, from back to front: all that a painter needs to know. */
#pragma once

#include "scene/draw/color.h"
#include "scene/route.h"

#define CF_BEND_RADIUS 10.0
#define CF_DASH 10.0
#define CF_DASH_SHARE 0.6     /* of each period that is inked */
#define CF_TEXT_PADDING 0.7   /* beside text that has a fill, as a share of its size */
#define CF_FAR_TEXT_SIZE 24.0 /* the smallest that shows with CF_DETAIL_SHAPES */
#define CF_PROSE_LEADING 1.4  /* from line to line, as a share of the size */

typedef enum
{
  CF_SHAPE_RECT,   /* `fill`, and an outline in `ink` just inside `rect` */
  CF_SHAPE_LINE,   /* level and upright runs along `path`, with rounded bends */
  CF_SHAPE_FIGURE, /* a small closed figure in `fill`, or an open one in `ink`, along `path` */
  CF_SHAPE_TEXT,   /* plain text, centred in the height of `rect` and cut short to fit it */
  CF_SHAPE_ICON,   /* cf-TEXT-symbolic */
} CfShapeKind;

typedef enum
{
  CF_ALIGN_START,
  CF_ALIGN_CENTER,
  CF_ALIGN_END,
} CfAlign;

typedef struct
{
  CfShapeKind kind;
  CfRect rect;
  CfRoute path;
  CfInk ink;
  CfInk fill;   /* behind text, it is a rounded plate only as wide as the text */
  double width; /* of an outline or a line */
  double radius;
  gboolean square_top;
  gboolean square_bottom;
  double dash; /* the period of its dashes, from the origin; 0 for a solid line */
  const char *text;
  double size;
  gboolean bold;  /* it may also shrink a little, to fit */
  gboolean wraps; /* onto as many lines as fit */
  gboolean prose; /* it wraps from the top, keeps its line breaks, and may shrink to fit */
  CfAlign align;
} CfShape;

/* How much is worth drawing at some zoom. */
typedef enum
{
  CF_DETAIL_BLOCKS,
  CF_DETAIL_SHAPES,
  CF_DETAIL_NAMES, /* all but summaries, whose room goes to larger names */
  CF_DETAIL_FULL,
} CfDetail;

CfDetail cf_detail_for_zoom (double zoom);

/* A quarter of a circle, around the inside of `corner`. */
typedef struct
{
  CfPoint from;
  CfPoint corner;
  CfPoint to;
  double radius;
} CfBend;

/* It takes at most half of the run on either side. */
CfBend cf_bend_round (CfPoint before, CfPoint corner, CfPoint after, double radius);

typedef struct
{
  CfPoint origin; /* shapes are measured from here, so a thing that moves keeps its shapes */
  CfRect area;    /* shapes are cut to it, since a wire or a frame may be miles long */
  CfDetail detail;
  GArray *shapes; /* CfShape */
} CfDrawing;

/* `area` should reach well past what will show. The origin is put near `corner`. */
CfDrawing *cf_drawing_new (CfPoint corner, CfRect area, CfDetail detail);
void cf_drawing_free (CfDrawing *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfDrawing, cf_drawing_free)

/* Takes a shape in diagram coordinates and copies its text. Drops one that is too fine to see. */
void cf_drawing_add (CfDrawing *self, CfShape shape);
#define CF_DRAW(drawing, kind, ...)                                                                \
  cf_drawing_add (drawing, (CfShape){ CF_SHAPE_##kind, __VA_ARGS__ })

/* Scales a drawing, origin and all, and puts its edges on whole pixels. Add nothing after it. */
void cf_drawing_fit_to_pixels (CfDrawing *self, double zoom);

/* Two drawings are equal if they would look the same at the same origin. */
guint cf_drawing_hash (gconstpointer self);
gboolean cf_drawing_equal (gconstpointer a, gconstpointer b);
