/* Users' data on its way through another system: JSON inside a string, so that nothing there parses
 * it and rounds its numbers. A long one is compressed, as "gzip:" and Base64. */
#pragma once

#include "engine/world.h"

/* Temporal takes 2 MB in one piece, and a parcel does not travel alone. */
#define CF_MAX_PARCEL_BYTES 1800000

CfValue cf_parcel_pack (CfValue value);
gboolean cf_parcel_open (CfValue parcel, CfValue *value, GError **error); /* undefined stays so */

/* Each host runs in the export's folder, wherever its machine keeps that. So a path inside it
 * travels as a relative one. */
CfValue cf_parcel_pack_path (const char *path);

CfValue cf_parcel_pack_request (const CfRequest *request);
CfValue cf_parcel_pack_outcome (CfOutcome outcome);
CfValue cf_parcel_pack_too_large (CfValue message, CfRetryAdvice advice); /* takes the message */
gboolean cf_parcel_unpack_outcome (CfValue parcel, CfOutcome *outcome, GError **error);
