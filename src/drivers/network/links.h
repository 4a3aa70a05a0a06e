/* The Link header of RFC 8288. */
#pragma once

#include "value/value.h"

/* An object from each relation, in lower case, to its first target, resolved against `base`. */
CfValue cf_links_parse (const char *header, const char *base);
