/* A value as one short, redacted line. Its cost does not grow with the value. */
#pragma once

#include "value/redact/redactor.h"

/* As JSON. `redactor` is NULL for a value that is redacted already. */
char *cf_value_preview (CfValue value, CfRedactor *redactor);
/* The same, but text has no quotes. */
char *cf_value_preview_bare (CfValue value, CfRedactor *redactor);
