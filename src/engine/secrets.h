/* Where $secret.NAME comes from: the environment, else a systemd credential. */
#pragma once

#include "value/value.h"

gboolean cf_secret_find (const char *name, CfValue *secret, GError **error);
