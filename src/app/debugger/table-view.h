/* Shows a CfTable, a few columns at a time. */
#pragma once

#include "debug/views/table.h"

#include <gtk/gtk.h>

GtkWidget *cf_table_view_new (CfTable *table);
