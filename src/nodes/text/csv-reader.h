/* CSV text as a list of objects with text cells. */
#pragma once

#include "value/value.h"

#include <gio/gio.h>

typedef struct
{
  char delimiter; /* 0 to take it from the file */
  gboolean has_header;
} CfCsvOptions;

/* Repeated names become name_2, name_3…, and a column with no name is column1, column2… by its
 * place. Empty rows are left out, and short ones are filled with empty cells. */
gboolean cf_csv_read (const GString *text, CfCsvOptions options, GCancellable *cancellable,
                      CfValue *rows, GError **error);
