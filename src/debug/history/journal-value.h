/* Any value as JSON. What JSON cannot say is an object whose only key begins with $. */
#pragma once

#include "debug/history/seal.h"

/* FALSE if it is nested too deep to be read again. `sealer` may be NULL. */
gboolean cf_journal_write_value (CfValue value, CfSealer *sealer, GString *out);
/* From what was parsed. FALSE if that is malformed. */
gboolean cf_journal_read_value (CfValue json, const CfSecrets *secrets, CfValue *value);
