/* Drivers hold the tasks that need a heavy library. Each is a module beside the core library,
 * loaded on first use, so a run that needs none starts fast and stays small. */
#pragma once

#include "engine/task.h"

/* Hands `task` to the `perform` function that the driver exports under the name `function`, or
 * fails it if the driver cannot be loaded. Both names must be static. */
void cf_driver_perform (CfTask *task, const char *driver, const char *function);
/* Whatever the driver exports under that name, or NULL after failing `task`. */
gpointer cf_driver_find (CfTask *task, const char *driver, const char *symbol);
