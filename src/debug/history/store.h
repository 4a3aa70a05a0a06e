/* One connection to the history's database, and the lock files beside it. */
#pragma once

#include "value/value.h"

typedef struct CfStore CfStore;

CfStore *cf_store_open (GError **error); /* makes it if there is none */
void cf_store_free (CfStore *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfStore, cf_store_free)

/* Takes the parameters. `rows`, unless NULL, is set to a list of objects even on failure. */
gboolean cf_store_query (CfStore *self, const char *sql, CfValue *parameters, guint count,
                         CfValue *rows, GError **error);
#define CF_PARAMETERS(...)                                                                         \
  (CfValue[]){ __VA_ARGS__ }, sizeof ((CfValue[]){ __VA_ARGS__ }) / sizeof (CfValue)
gboolean cf_store_execute (CfStore *self, const char *sql, GError **error);

gint64 cf_row_get_number (CfValue row, const char *column);
char *cf_row_dup_text (CfValue row, const char *column); /* or NULL */

gint64 cf_store_get_limit (void); /* in bytes */
/* Deletes the oldest finished runs, but never that one, until the store is within its limit. */
gboolean cf_store_prune (CfStore *self, const char *spared_id, GError **error);
/* Takes what was deleted or replaced out of the files. G_IO_ERROR_BUSY if a reader prevents it. */
gboolean cf_store_scrub (CfStore *self, GError **error);

/* A run's lock is held for as long as the descriptor is open, which no child inherits.
 * -1, with G_IO_ERROR_BUSY if another holds it. */
int cf_store_lock (CfStore *self, const char *id, GError **error);
gboolean cf_store_is_locked (CfStore *self, const char *id);
void cf_store_remove_lock (CfStore *self, const char *id);
/* Notes that a run has gone on past its journal. This needs neither the database nor any room. */
void cf_store_mark_broken (CfStore *self, int lock);
gboolean cf_store_is_broken (CfStore *self, const char *id);
