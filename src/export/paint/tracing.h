/* Turns rectangles, lines and figures into Cairo paths, each with how to ink it. */
#pragma once

#include "scene/draw/drawing.h"

#include <cairo.h>

typedef struct
{
  CfInk ink;
  double width;   /* of a stroke; 0 to fill the path */
  gboolean round; /* its ends and corners */
  double dash;    /* as in CfShape */
  double phase;   /* how far into a period the path starts */
} CfCoat;

typedef void (*CfCoatFunc) (cairo_t *cr, CfCoat coat, gpointer data);

/* Calls `func` with each path as the current one of `cr`. */
void cf_shape_trace (const CfShape *shape, cairo_t *cr, CfCoatFunc func, gpointer data);
/* A CfCoatFunc that paints in the colour that `cr` has already. */
void cf_coat_apply (cairo_t *cr, CfCoat coat, gpointer unused);
