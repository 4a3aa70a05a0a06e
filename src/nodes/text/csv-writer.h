/* Rows as CSV text that csv-reader.h reads back, and in which a spreadsheet finds no formula. */
#pragma once

#include "value/value.h"

#include <gio/gio.h>

typedef struct
{
  char delimiter;
  const char *newline;
  const GString *head; /* the start of the file that the rows are added to, or NULL */
} CfCsvStyle;

/* `content` is an object, a list of objects or of lists, or CSV text. It is only read, so it may
 * belong to another thread. A header in `head` decides the delimiter and the columns. */
gboolean cf_csv_write (CfValue content, CfCsvStyle style, GString *out, GCancellable *cancellable,
                       GError **error);
