/* Values spelled as JSON, and patterns that they must match. */
#pragma once

#include "value/value.h"

CfValue parse_json (const char *json); /* undefined for NULL */

/* `wanted` is JSON, in which ' may stand for ". Objects match on the keys that it names, lists
 * match whole, null also matches nothing, and the text "/pattern/" is a regular expression. */
void assert_matches (CfValue got, const char *wanted);
