/* What the parts of the outline share. */
#pragma once

#include "app/canvas/private.h"
#include "app/widgets/row-list.h"

/* order.c */
GPtrArray *cf_outline_view_order_nodes (const CfNesting *nesting, const CfStructure *structure);

/* words.c */
CfRowText cf_outline_view_describe_node (CfCanvas *canvas, const CfNode *node);
CfRowText cf_outline_view_describe_exit (CfCanvas *canvas, const CfPort *port);

/* targets.c: a dialog that wires the exit to the node that is chosen in it */
void cf_outline_view_choose_target (CfCanvas *canvas, const CfPort *port);
