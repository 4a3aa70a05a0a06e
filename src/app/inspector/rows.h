/* The editor for a table setting: add, remove and reorder rows of a key and a text.
 *
 * Signal: "edited", for the user's changes only. */
#pragma once

#include "model/node-type.h"

#include <gtk/gtk.h>

#define CF_TYPE_ROWS (cf_rows_get_type ())
G_DECLARE_FINAL_TYPE (CfRows, cf_rows, CF, ROWS, GtkBox)

CfRows *cf_rows_new (const CfSetting *setting); /* which must outlive it */

/* Cells are key, text, key, text… A row with neither is only a place to type, and is left out. */
void cf_rows_set_cells (CfRows *self, const char *const *cells);
GStrv cf_rows_dup_cells (CfRows *self);
