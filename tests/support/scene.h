/* Places in a scene, by the ids in a sketch. */
#pragma once

#include "scene/scene.h"

static inline CfPoint
scene_get_exit (const CfScene *scene, const char *id, const char *exit)
{
  const CfNesting *nesting = cf_scene_get_nesting (scene);
  return cf_nesting_find_port (nesting, cf_workflow_find (nesting->workflow, id), exit)->at;
}
