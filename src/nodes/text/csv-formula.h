/* Cells that a spreadsheet would run. Writing puts an apostrophe before them, and reading takes it
 * off again. */
#pragma once

#include <glib.h>

#define CF_CSV_GUARD '\''

/* True of a formula after any number of apostrophes, so that reading undoes exactly what writing
 * did. A number is no formula. */
gboolean cf_csv_needs_guard (const char *cell, gsize length);
