/* The node types to choose from. A row can be dragged; activating it runs win.add-node. */
#pragma once

#include "model/node-type.h"

#include <gtk/gtk.h>

#define CF_TYPE_PALETTE (cf_palette_get_type ())
G_DECLARE_FINAL_TYPE (CfPalette, cf_palette, CF, PALETTE, GtkBox)

void cf_palette_start_search (CfPalette *self);

/* `type` is NULL for an unknown one. */
char *cf_node_type_dup_icon_name (const CfNodeType *type);
GtkWidget *cf_node_type_build_face (const CfNodeType *type); /* its icon and title */
gboolean cf_node_type_matches (const CfNodeType *type, const char *search);
