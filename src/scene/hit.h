/* What lies under a point of a scene. */
#pragma once

#include "scene/scene.h"

/* A later kind wins over an earlier one. */
typedef enum
{
  CF_HIT_NOTHING,
  CF_HIT_LANE,
  CF_HIT_TITLE, /* the strip at the top of a lane */
  CF_HIT_NOTE,
  CF_HIT_WIRE,
  CF_HIT_WIRE_END,
  CF_HIT_MESSAGE,
  CF_HIT_CARD,
  CF_HIT_PORT,
} CfHitKind;

typedef struct
{
  CfHitKind kind;
  const CfNode *node; /* for a lane or its title, the lane's head */
  const CfPort *port; /* of a port, a wire or its end */
  const CfLane *lane; /* the innermost under the point, whatever else was hit */
  const CfNote *note;
} CfHit;

/* Ports and wires are hit from as far as `reach`. */
CfHit cf_scene_hit (const CfScene *scene, CfPoint point, double reach);

/* Plain text that explains what was hit, or NULL. */
char *cf_hit_describe (const CfHit *hit, const CfScene *scene);
