/* Credentials that are written out in a workflow. */
#pragma once

#include "model/workflow.h"

/* It reads every row, so ask once for a node, which may be NULL. */
gboolean cf_node_has_secret_rows (const CfNode *node);
/* Those in one of a node's settings or, with a NULL node, in a variable. */
GStrv cf_param_list_credentials (const CfNode *node, const CfParam *param, gboolean secret_rows);

/* Guesses, for where a credential must not be missed. The first judges the name of a header, field
 * or variable; the second looks in text for such a name followed by = or :. */
gboolean cf_name_suggests_credential (const char *name);
gboolean cf_text_suggests_credential (const char *text);
