/* What a node did in a run: its error or output, and its settings as evaluated. */
#pragma once

#include "debug/views/picture.h"
#include "model/workflow.h"

#include <gtk/gtk.h>

/* `visit` is from cf_runner_inspect(). The others may be NULL. */
GtkWidget *cf_visit_view_new (CfValue visit, const CfNodePicture *picture, const CfNode *node);
