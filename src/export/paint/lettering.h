/* Fits a text shape into its room, in the same way for the canvas and for pictures. */
#pragma once

#include "scene/draw/drawing.h"

#include <pango/pangocairo.h>

typedef struct
{
  PangoLayout *layout;
  CfPoint at;    /* the layout's corner */
  CfShape plate; /* a rectangle to paint first; it has no ink if the text has no fill */
} CfLettering;

void cf_lettering_prepare (PangoContext *context);
/* A prepared context that needs no display, for one thread. */
PangoContext *cf_lettering_new_context (void);
#define CF_PICTURE_FONTS "Cantarell, sans-serif"

CfLettering cf_lettering_fit (PangoContext *context, const CfShape *shape);
void cf_lettering_clear (CfLettering *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CfLettering, cf_lettering_clear)
