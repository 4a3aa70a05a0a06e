/* Workflows for tests, one node a line:
 *
 *   id Type  >next  exit>target  setting=value  table[key]=value  @attribute=value  retry.on=503
 *
 * Keys and values with spaces go between « and ». A line such as "@timeout=1s" sets attributes of
 * the workflow, whose id is wf_case, and "$name=value" declares a variable. */
#pragma once

#include "model/workflow.h"

char *sketch_to_xml (const char *sketch);
CfWorkflow *sketch_load (const char *sketch);
