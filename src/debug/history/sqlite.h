/* SQLite for the history. It is a module, so a run that is not recorded never loads it. */
#pragma once

#include "value/value.h"

#include <gio/gio.h>

/* Errors are G_IO_ERROR: BUSY, NO_SPACE, INVALID_DATA for a damaged file, or else FAILED. */
typedef struct
{
  gpointer (*open) (const char *path, GError **error);
  void (*close) (gpointer database);
  /* Runs each statement with the list of `parameters`. Adds each row to `*rows`, unless that is
   * NULL, as an object of numbers, texts and nulls. */
  gboolean (*query) (gpointer database, const char *sql, CfValue parameters, CfValue *rows,
                     GError **error);
} CfHistorySqlite;

extern const CfHistorySqlite cf_history_sqlite;
