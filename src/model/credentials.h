/* Credentials that are written out in a workflow. */
#pragma once

#include "model/workflow.h"

/* Those in one of a node's settings or, with a NULL node, in a variable. */
GStrv cf_param_list_credentials (const CfNode *node, const CfParam *param);
