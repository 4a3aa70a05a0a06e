/* Values to BSON and back. What JSON has no form for is spelled as in Extended JSON. */
#pragma once

#include "value/value.h"

#include <bson/bson.h>

/* MongoDB's own limits on a document. */
#define CF_BSON_MAX_BYTES (16 << 20)
#define CF_BSON_MAX_NESTING 100

G_DEFINE_AUTOPTR_CLEANUP_FUNC (bson_t, bson_destroy)

/* Adds an object's members to `document`. */
gboolean cf_bson_append_members (bson_t *document, CfValue object, GError **error);
/* The result shares nothing, so it may be handed to another thread. */
CfValue cf_bson_to_value (const bson_t *document);

/* Sets an error with that message, and gives FALSE. */
gboolean cf_mongodb_refuse (GError **error, const char *message);
