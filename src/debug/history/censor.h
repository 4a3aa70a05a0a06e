/* Makes a recording fit to leave the machine. */
#pragma once

#include "debug/recording.h"
#include "value/redact/redactor.h"

/* Adds the XML of each amendment and sub-workflow from that entry on to the keys of an object. */
void cf_censor_gather (const CfRecording *recording, guint first, CfValue *definitions);
/* Teaches the redactor each credential that is written out in the recording's definitions, or in
 * `earlier` ones gathered from entries that it has forgotten, which may be undefined. */
void cf_censor_learn (const CfRecording *recording, CfValue earlier, CfRedactor *redactor);
/* A copy with no secret, password, `secret` variable or credential in it, and no file of its own.
 * Fails if the run cannot be followed without them. */
CfRecording *cf_censor_copy (const CfRecording *recording, GError **error);
