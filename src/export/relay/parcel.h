/* Users' data on its way through another system: JSON inside a string, so that nothing there parses
 * it and rounds its numbers. */
#pragma once

#include "engine/world.h"

CfValue cf_parcel_pack (CfValue value);
gboolean cf_parcel_open (CfValue parcel, CfValue *value, GError **error); /* undefined stays so */

CfValue cf_parcel_pack_request (const CfRequest *request);
CfValue cf_parcel_pack_outcome (CfOutcome outcome);
gboolean cf_parcel_unpack_outcome (CfValue parcel, CfOutcome *outcome, GError **error);
