/* Pieces of the line under a node's name on its card. */
#pragma once

#include "model/workflow.h"

/* The setting on one line, with `{{ $var.x }}` shortened to `$var.x`; NULL if it is absent. */
char *cf_summarize_setting (const CfNode *node, const char *setting);
/* The keys of a table's rows, joined by commas; NULL if it has none. */
char *cf_summarize_keys (const CfNode *node, const char *setting);
