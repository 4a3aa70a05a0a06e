/* Makes a recording fit to leave the machine. */
#pragma once

#include "debug/recording.h"
#include "value/redactor.h"

/* Teaches the redactor each credential that is written out in the recording's definitions. */
void cf_censor_learn (const CfRecording *recording, CfRedactor *redactor);
/* A copy with no secret, password, `secret` variable or credential in it, and no file of its own.
 * Fails if the run cannot be followed without them. */
CfRecording *cf_censor_copy (const CfRecording *recording, GError **error);
