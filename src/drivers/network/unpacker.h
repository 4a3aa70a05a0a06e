/* Unpacks a compressed response as it arrives. libcurl could, but it takes one that is cut short
 * for whole, and puts no bound on how far one grows. */
#pragma once

#include <glib.h>

typedef struct CfUnpacker CfUnpacker;
typedef gboolean (*CfByteSink) (gpointer data, const char *bytes, gsize length, GError **error);

/* For the Content-Encoding of a response, which may be empty. Fails if it is not known. */
CfUnpacker *cf_unpacker_new (const char *encoding, CfByteSink sink, gpointer data, GError **error);
void cf_unpacker_free (CfUnpacker *self);

gboolean cf_unpacker_feed (CfUnpacker *self, const char *bytes, gsize length, GError **error);
/* Whether what it was fed has come to its proper end. */
gboolean cf_unpacker_is_whole (const CfUnpacker *self);
