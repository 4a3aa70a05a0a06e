#include "scene/draw/drawing.h"

/* More than any shape has room for. */
#define MAX_CHARACTERS 300
#define SPECK 12 /* pixels, below which one more or less stands out */
#define FULL_DETAIL_ZOOM 0.55
#define NAMES_ZOOM 0.35
#define SHAPES_ZOOM 0.2

CfDetail
cf_detail_for_zoom (double zoom)
{
  if (zoom >= FULL_DETAIL_ZOOM)
    return CF_DETAIL_FULL;
  if (zoom >= NAMES_ZOOM)
    return CF_DETAIL_NAMES;
  return zoom >= SHAPES_ZOOM ? CF_DETAIL_SHAPES : CF_DETAIL_BLOCKS;
}

CfBend
cf_bend_round (CfPoint before, CfPoint corner, CfPoint after, double radius)
{
  radius = fmin (radius,
                 fmin (cf_point_distance (before, corner), cf_point_distance (corner, after)) / 2);
  return (CfBend){ cf_point_advance (corner, before, radius), corner,
                   cf_point_advance (corner, after, radius), radius };
}

static void
clear_shape (gpointer shape)
{
  g_free ((char *) ((CfShape *) shape)->text);
}

CfDrawing *
cf_drawing_new (CfPoint corner, CfRect area, CfDetail detail)
{
  CfDrawing *self = g_new (CfDrawing, 1);
  CfPoint origin = cf_rect_clamp (area, corner);

  /* On the grid, so that the dashes of wires that share a run keep in step. */
  origin = (CfPoint){ cf_snap (origin.x), cf_snap (origin.y) };
  *self = (CfDrawing){ origin, area, detail, g_array_new (FALSE, FALSE, sizeof (CfShape)) };
  g_array_set_clear_func (self->shapes, clear_shape);
  return self;
}

void
cf_drawing_free (CfDrawing *self)
{
  g_array_unref (self->shapes);
  g_free (self);
}

static char *
copy_as_one_line (const char *text)
{
  const char *end = text;

  for (guint i = 0; *end && i < MAX_CHARACTERS; i++)
    end = g_utf8_find_next_char (end, NULL);
  return g_strdelimit (g_utf8_make_valid (text, end - text), "\n\r\t", ' ');
}

static CfPoint
localize (const CfDrawing *self, CfPoint point)
{
  point = cf_rect_clamp (self->area, point);
  return (CfPoint){ point.x - self->origin.x, point.y - self->origin.y };
}

void
cf_drawing_add (CfDrawing *self, CfShape shape)
{
  static const double smallest_text[] = { [CF_DETAIL_BLOCKS] = INFINITY,
                                          [CF_DETAIL_SHAPES] = CF_FAR_TEXT_SIZE,
                                          [CF_DETAIL_NAMES] = 0,
                                          [CF_DETAIL_FULL] = 0 };
  CfRect rect = shape.path.length ? cf_route_get_bounds (&shape.path) : shape.rect;

  if ((shape.kind == CF_SHAPE_TEXT && shape.size < smallest_text[self->detail])
      || !cf_rect_overlaps (rect, self->area))
    return;

  if (shape.path.length == 0)
    shape.rect =
        cf_rect_between (localize (self, (CfPoint){ rect.x, rect.y }),
                         localize (self, (CfPoint){ cf_rect_right (rect), cf_rect_bottom (rect) }));
  for (guint i = 0; i < shape.path.length; i++)
    shape.path.points[i] = localize (self, shape.path.points[i]);
  if (shape.text)
    shape.text = shape.prose ? g_strdup (shape.text) : copy_as_one_line (shape.text);
  g_array_append_val (self->shapes, shape);
}

/* Rounds as part of the whole diagram, so that edges which met still do. */
static double
fit_edge (double origin, double offset, double zoom)
{
  return floor ((origin + offset) * zoom + 0.5) - round (origin * zoom);
}

static CfRect
fit_rect (CfPoint origin, CfRect rect, double zoom)
{
  CfRect fitted = { fit_edge (origin.x, rect.x, zoom), fit_edge (origin.y, rect.y, zoom) };

  fitted.width = fmax (1, fit_edge (origin.x, cf_rect_right (rect), zoom) - fitted.x);
  fitted.height = fmax (1, fit_edge (origin.y, cf_rect_bottom (rect), zoom) - fitted.y);
  if (rect.width == rect.height) /* a disc stays round */
    fitted.width = fitted.height;
  return fitted;
}

static void
fit_shape (CfShape *shape, CfPoint origin, double zoom)
{
  shape->rect = fit_rect (origin, shape->rect, zoom);
  shape->radius *= zoom;
  shape->size *= zoom;
  shape->dash *= zoom;
  if (shape->width > 0)
    shape->width = fmax (1, shape->width * zoom);
  if (shape->kind == CF_SHAPE_LINE)
    shape->width = floor (shape->width + 0.35);

  for (guint i = 0; i < shape->path.length; i++)
    {
      CfPoint *point = &shape->path.points[i];
      double half = shape->width / 2 / zoom;

      if (shape->kind == CF_SHAPE_LINE)
        *point = (CfPoint){ fit_edge (origin.x, point->x - half, zoom) + shape->width / 2,
                            fit_edge (origin.y, point->y - half, zoom) + shape->width / 2 };
      else
        *point = (CfPoint){ (origin.x + point->x) * zoom - round (origin.x * zoom),
                            (origin.y + point->y) * zoom - round (origin.y * zoom) };
    }
}

void
cf_drawing_fit_to_pixels (CfDrawing *self, double zoom)
{
  for (guint i = 0; i < self->shapes->len; i++)
    {
      CfShape *shape = &g_array_index (self->shapes, CfShape, i);
      CfRect rect = shape->rect;

      fit_shape (shape, self->origin, zoom);
      /* Specks keep one size wherever they lie, or their rows would show as stripes. */
      if (self->detail == CF_DETAIL_BLOCKS && rect.width * zoom < SPECK)
        {
          shape->rect.width = fmax (1, round (rect.width * zoom));
          shape->rect.height = fmax (1, round (rect.height * zoom));
        }
    }
  self->origin = (CfPoint){ round (self->origin.x * zoom), round (self->origin.y * zoom) };
}

guint
cf_drawing_hash (gconstpointer self)
{
  const GArray *shapes = ((const CfDrawing *) self)->shapes;
  guint hash = 0;

  for (guint i = 0; i < shapes->len; i++)
    {
      const CfShape *shape = &g_array_index (shapes, CfShape, i);

      hash = hash * 31 + shape->ink.color + (shape->text ? g_str_hash (shape->text) : 0);
      hash = hash * 31 + (guint) (gint64) (shape->rect.width * 1021 + shape->rect.height);
      for (guint j = 0; j < shape->path.length; j++)
        hash =
            hash * 31 + (guint) (gint64) (shape->path.points[j].x * 1021 + shape->path.points[j].y);
    }
  return hash;
}

static gboolean
inks_equal (CfInk a, CfInk b)
{
  return a.color == b.color && a.alpha == b.alpha;
}

static gboolean
shapes_equal (const CfShape *a, const CfShape *b)
{
  if (a->path.length != b->path.length)
    return FALSE;
  for (guint i = 0; i < a->path.length; i++)
    if (cf_point_distance (a->path.points[i], b->path.points[i]) > 0)
      return FALSE;
  return a->kind == b->kind && cf_rect_encloses (a->rect, b->rect)
         && cf_rect_encloses (b->rect, a->rect) && inks_equal (a->ink, b->ink)
         && inks_equal (a->fill, b->fill) && a->width == b->width && a->radius == b->radius
         && a->square_top == b->square_top && a->square_bottom == b->square_bottom
         && a->dash == b->dash && g_strcmp0 (a->text, b->text) == 0 && a->size == b->size
         && a->bold == b->bold && a->wraps == b->wraps && a->prose == b->prose
         && a->align == b->align;
}

gboolean
cf_drawing_equal (gconstpointer a, gconstpointer b)
{
  const CfDrawing *first = a;
  const CfDrawing *second = b;

  if (first->detail != second->detail || first->shapes->len != second->shapes->len)
    return FALSE;
  for (guint i = 0; i < first->shapes->len; i++)
    if (!shapes_equal (&g_array_index (first->shapes, CfShape, i),
                       &g_array_index (second->shapes, CfShape, i)))
      return FALSE;
  return TRUE;
}
