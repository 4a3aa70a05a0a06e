/* Reads the HTTP response that a finished handle holds. */
#pragma once

#include "drivers/network/network.h"

char *cf_response_dup_encoding (CURL *handle);       /* its Content-Encoding, which may be empty */
long cf_response_get_status (CURL *handle);          /* 0 if no final one came */
const char *cf_response_get_redirect (CURL *handle); /* where to go on, or NULL */
gint64 cf_response_get_retry_after (CURL *handle);   /* milliseconds, or 0 */

/* Null, text, or the value of JSON. After a failure `body` is the text if there is any, or null. */
gboolean cf_response_decode (CURL *handle, const GString *bytes, CfValue *body, GError **error);

/* {statusCode, headers, body}; takes `body`. */
CfValue cf_response_describe (CURL *handle, CfValue body);
