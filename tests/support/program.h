/* Runs the built `catchflow` in a folder. `arguments` are split as a shell would. */
#pragma once

#include "support/folder.h"
#include "value/value.h"

#include <gio/gio.h>

GSubprocess *catchflow_start (Folder *folder, const char *arguments);
/* A shell runs `script`, in which "$@" is the command. With NULL there is no shell. */
GSubprocess *catchflow_start_in_shell (Folder *folder, const char *script, const char *arguments);
/* {exit, out, err}, and `json` if standard output was JSON. */
CfValue catchflow_finish (GSubprocess *child, const char *input);
CfValue catchflow (Folder *folder, const char *arguments);
void assert_catchflow (Folder *folder, const char *arguments, const char *wanted);
