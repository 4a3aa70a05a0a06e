/* Reads a whole file as UTF-8 text. It blocks, so call it on a thread. */
#pragma once

#include <gio/gio.h>

#define CF_TEXT_FILE_MAX_MEGABYTES 512

/* The content is at fault, not the disk. A message reads "line 3: cause". */
#define CF_TEXT_ERROR (cf_text_error_quark ())
GQuark cf_text_error_quark (void);

gboolean cf_text_fail (GError **error, gsize line, const char *format, ...) G_GNUC_PRINTF (3, 4);
gsize cf_text_count_breaks (const char *text, gsize length);
/* Drops a byte-order mark, and makes each CRLF an LF. */
void cf_text_tidy (GString *text);

/* "csv", "json" or "text", by the extension. */
const char *cf_text_file_get_format (const char *path);

/* The text has no byte-order mark and no NUL, and each CRLF has become LF. */
GString *cf_text_file_read (const char *path, const char *encoding, GCancellable *cancellable,
                            GError **error);

/* The type of exception for a fault in reading or parsing a file. */
const char *cf_text_file_get_error_type (const GError *error);
