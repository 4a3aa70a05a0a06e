/* A recording as JSON lines: a head, then one line for each entry. The store and run files both
 * hold these, and every later release must read them. docs/history.md gives the format. */
#pragma once

#include "debug/history/seal.h"
#include "debug/recording.h"

/* `sealer` may be NULL. Both append one line, and fail on a value that is nested too deep. */
gboolean cf_journal_write_head (const CfRecording *recording, CfSealer *sealer, GString *out,
                                GError **error);
gboolean cf_journal_write_entry (const CfEntry *entry, CfSealer *sealer, GString *out,
                                 GError **error);

/* Both fill in a recording, and restore its data with its `secrets`. */
gboolean cf_journal_read_head (CfRecording *recording, const char *line, gsize length,
                               GError **error);
gboolean cf_journal_read_entries (CfRecording *recording, const char *lines, gsize length,
                                  GError **error);
