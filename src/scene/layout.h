/* Automatic layout, left to right, from the scope tree and in linear time. */
#pragma once

#include "model/workflow.h"

/* Gives a position to each node that has none, and moves no other. */
void cf_layout_place_missing (CfWorkflow *workflow);
