/* Colours by the part that they play, in a light and a dark palette. */
#pragma once

#include "model/node-type.h"

typedef enum
{
  CF_COLOR_NONE,
  CF_COLOR_CANVAS,
  CF_COLOR_CARD,
  CF_COLOR_SHADOW,
  CF_COLOR_OUTLINE,
  CF_COLOR_TEXT,
  CF_COLOR_DIM_TEXT,
  CF_COLOR_WIRE,
  CF_COLOR_FADED_WIRE,
  CF_COLOR_TAKEN_WIRE,
  CF_COLOR_ACCENT,
  CF_COLOR_SUCCESS,
  CF_COLOR_WARNING,
  CF_COLOR_ERROR,
  CF_COLOR_FADED_ERROR,
  CF_COLOR_ERROR_PAPER,
  CF_COLOR_FLOW,
  CF_COLOR_DATA,
  CF_COLOR_TRY_LANE,
  CF_COLOR_CATCH_LANE,
  CF_COLOR_FINALLY_LANE,
  CF_COLOR_FLOW_LANE,
  CF_COLOR_NOTE_PAPER,
  CF_COLOR_NOTE_EDGE,
  CF_COLOR_NOTE_TEXT,
  CF_COLORS,
} CfColor;

typedef struct
{
  CfColor color;
  float alpha;
} CfInk;

#define CF_INK(name) ((CfInk){ CF_COLOR_##name, 1 })

guint32 cf_color_get_rgb (CfColor color, gboolean dark);        /* 0xRRGGBB */
guint32 cf_color_get_strong_rgb (CfColor color, gboolean dark); /* for high contrast */
CfColor cf_color_for_type (const CfNodeType *type);             /* NULL for an unknown type */
