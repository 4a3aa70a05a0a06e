/* The node types that Catchflow has. */
#pragma once

#include "model/node-type.h"

CfRegistry cf_nodes_get_registry (void);
