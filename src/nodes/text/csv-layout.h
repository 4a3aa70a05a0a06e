/* Finds the table in a CSV file as people save it: its delimiter, and its header below any titles.
 */
#pragma once

#include "nodes/text/csv-grid.h"

/* A comma if no other delimiter makes a table of the text. */
char cf_csv_find_delimiter (const char *text, gsize length);

/* The position of the header among the rows. */
guint cf_csv_find_header (const CfCsvGrid *grid);

/* A row that could as well be the header, as the one at `top` reads like a title; or NULL. */
const CfCsvRow *cf_csv_find_rival (const CfCsvGrid *grid, guint top);
