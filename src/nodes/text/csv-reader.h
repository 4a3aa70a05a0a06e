/* CSV text as a list of objects with text cells. */
#pragma once

#include "nodes/text/csv-grid.h"

typedef struct
{
  char delimiter; /* 0 to take it from the file */
  gboolean has_header;
  guint first_line; /* those above it are left out; 0 if the file must tell */
} CfCsvOptions;

/* Repeated names become name_2, name_3…, and a column with no name is column1, column2… by its
 * place. Empty rows are left out, and short ones are filled with empty cells. */
gboolean cf_csv_read (const GString *text, CfCsvOptions options, GCancellable *cancellable,
                      CfValue *rows, GError **error);

/* Two steps of that. A `delimiter` of 0 becomes the text's own. Naming needs a grid with a row. */
gboolean cf_csv_split (const GString *text, char *delimiter, GCancellable *cancellable,
                       CfCsvGrid *grid, GError **error);
CfValue cf_csv_name_columns (const CfCsvGrid *grid);
