#include "export/paint/tracing.h"

/* How far towards the corner a curve's handles reach, for it to be a quarter of a circle. */
#define HANDLE 0.5523

typedef struct
{
  const CfShape *shape;
  cairo_t *cr;
  CfCoatFunc func;
  gpointer data;
} Tracer;

static void
finish (const Tracer *self, CfCoat coat)
{
  self->func (self->cr, coat, self->data);
  cairo_new_path (self->cr);
}

static void
add_bend (cairo_t *cr, CfBend bend)
{
  CfPoint first = cf_point_advance (bend.from, bend.corner, bend.radius * HANDLE);
  CfPoint second = cf_point_advance (bend.to, bend.corner, bend.radius * HANDLE);

  cairo_line_to (cr, bend.from.x, bend.from.y);
  if (bend.radius > 0)
    cairo_curve_to (cr, first.x, first.y, second.x, second.y, bend.to.x, bend.to.y);
}

static void
add_rect (const Tracer *self, double inset)
{
  CfRect rect = cf_rect_grow (self->shape->rect, -inset);
  double right = cf_rect_right (rect);
  double bottom = cf_rect_bottom (rect);
  CfPoint corners[] = {
    { rect.x, rect.y }, { right, rect.y }, { right, bottom }, { rect.x, bottom }
  };

  for (guint i = 0; i < 4; i++)
    {
      gboolean square = i < 2 ? self->shape->square_top : self->shape->square_bottom;
      double radius = square ? 0 : fmax (0, self->shape->radius - inset);

      add_bend (self->cr,
                cf_bend_round (corners[(i + 3) % 4], corners[i], corners[(i + 1) % 4], radius));
    }
  cairo_close_path (self->cr);
}

static void
trace_rect (const Tracer *self)
{
  const CfShape *shape = self->shape;

  if (shape->fill.color)
    {
      add_rect (self, 0);
      finish (self, (CfCoat){ shape->fill });
    }
  if (shape->ink.color && shape->width > 0)
    {
      add_rect (self, shape->width / 2);
      finish (self, (CfCoat){ shape->ink, shape->width });
    }
}

/* Dashes count from the origin, so that those of wires which share a run keep in step. */
static void
trace_dashes (const Tracer *self, CfPoint from, CfPoint to)
{
  const CfShape *shape = self->shape;
  CfRect run = cf_rect_between (from, to);
  double start = from.y == to.y ? run.x : run.y;

  cairo_move_to (self->cr, run.x, run.y);
  cairo_line_to (self->cr, cf_rect_right (run), cf_rect_bottom (run));
  finish (self, (CfCoat){ shape->ink, shape->width, .dash = shape->dash,
                          .phase = start - floor (start / shape->dash) * shape->dash });
}

static void
trace_line (const Tracer *self)
{
  const CfShape *shape = self->shape;
  const CfPoint *points = shape->path.points;
  CfPoint end = points[shape->path.length - 1];
  CfPoint from = points[0];
  CfCoat solid = { shape->ink, shape->width };

  cairo_move_to (self->cr, from.x, from.y);
  for (guint i = 1; i + 1 < shape->path.length; i++)
    {
      CfBend bend = cf_bend_round (points[i - 1], points[i], points[i + 1], shape->radius);

      if (shape->dash > 0)
        trace_dashes (self, from, bend.from);
      add_bend (self->cr, bend);
      if (shape->dash > 0)
        finish (self, solid);
      from = bend.to;
    }
  if (shape->dash > 0)
    {
      trace_dashes (self, from, end);
      return;
    }
  cairo_line_to (self->cr, end.x, end.y);
  finish (self, solid);
}

static void
add_figure (const Tracer *self)
{
  const CfRoute *path = &self->shape->path;

  for (guint i = 0; i < path->length; i++)
    cairo_line_to (self->cr, path->points[i].x, path->points[i].y);
  if (self->shape->fill.color)
    cairo_close_path (self->cr);
}

static void
trace_figure (const Tracer *self)
{
  const CfShape *shape = self->shape;

  if (shape->fill.color)
    {
      add_figure (self);
      finish (self, (CfCoat){ shape->fill });
    }
  if (shape->width > 0)
    {
      add_figure (self);
      finish (self, (CfCoat){ shape->fill.color ? shape->fill : shape->ink, shape->width, TRUE });
    }
}

void
cf_shape_trace (const CfShape *shape, cairo_t *cr, CfCoatFunc func, gpointer data)
{
  static void (*const trace[]) (const Tracer *) = {
    [CF_SHAPE_RECT] = trace_rect,
    [CF_SHAPE_LINE] = trace_line,
    [CF_SHAPE_FIGURE] = trace_figure,
  };

  cairo_new_path (cr);
  trace[shape->kind](&(Tracer){ shape, cr, func, data });
}

void
cf_coat_apply (cairo_t *cr, CfCoat coat, gpointer unused)
{
  double dashes[] = { coat.dash * CF_DASH_SHARE, coat.dash * (1 - CF_DASH_SHARE) };

  cairo_set_line_width (cr, coat.width);
  cairo_set_line_cap (cr, coat.round ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
  cairo_set_line_join (cr, coat.round ? CAIRO_LINE_JOIN_ROUND : CAIRO_LINE_JOIN_MITER);
  cairo_set_dash (cr, dashes, coat.dash > 0 ? 2 : 0, coat.phase);
  (coat.width > 0 ? cairo_stroke : cairo_fill) (cr);
}
