/* Bytes from outside as text, and back. GLib's own functions take NUL for a fault, which a value
 * may hold. */
#pragma once

#include "value/value.h"

gboolean cf_bytes_are_text (const char *bytes, gsize length);
/* Each byte that is not UTF-8 becomes U+FFFD. */
CfValue cf_bytes_to_text (const char *bytes, gsize length);
/* NULL unless `base64` is padded base64 text. */
guchar *cf_bytes_from_base64 (CfValue base64, gsize *length);
