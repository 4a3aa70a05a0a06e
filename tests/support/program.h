/* Runs the built `catchflow` in a folder. `arguments` are split as a shell would. */
#pragma once

#include "support/folder.h"
#include "value/value.h"

#include <gio/gio.h>

GSubprocess *catchflow_start (Folder *folder, const char *arguments);
/* {exit, out, err}, and `json` if standard output was JSON. */
CfValue catchflow_finish (GSubprocess *child, const char *input);
CfValue catchflow (Folder *folder, const char *arguments);
void assert_catchflow (Folder *folder, const char *arguments, const char *wanted);
