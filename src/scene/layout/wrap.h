/* Breaks a long flow into rows, as a paragraph is broken into lines. */
#pragma once

#include "scene/geometry.h"

/* A step of the flow's main way, with the side ways that leave it. */
typedef struct
{
  CfRect rect;   /* where it lies while the flow is one row */
  gboolean tied; /* to the stage before it, so it cannot begin a row */
  CfPoint shift; /* the result */
} CfStage;

/* Chooses the rows that show largest in a window. Returns whether there is more than one. */
gboolean cf_wrap_stages (CfStage *stages, guint n_stages);
