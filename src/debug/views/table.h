/* A list of objects as rows and columns of short text. As a GListModel it has a blank item for each
 * row, so that a view asks only for the cells in sight. */
#pragma once

#include "value/value.h"

#include <gio/gio.h>

#define CF_TYPE_TABLE (cf_table_get_type ())
G_DECLARE_FINAL_TYPE (CfTable, cf_table, CF, TABLE, GObject)

/* Of a redacted value, or else of its first member that is such a list. NULL if there is none. */
CfTable *cf_table_new (CfValue value);

guint cf_table_count_columns (CfTable *self);
char *cf_table_dup_title (CfTable *self, guint column);
char *cf_table_dup_cell (CfTable *self, guint row, guint column); /* empty if the row lacks it */
