/* Values to and from JSON text, with every digit and character kept. */
#pragma once

#include "value/value.h"

#define CF_JSON_ERROR (cf_json_error_quark ())
GQuark cf_json_error_quark (void);

/* Accepts a byte-order mark. A message reads "line 3: cause". */
gboolean cf_json_parse (const char *text, gssize length, CfValue *result, GError **error);

/* An `indent` of 0 gives one line with no spaces. Undefined is written as null. */
void cf_json_append (CfValue value, guint indent, GString *out);
char *cf_json_print (CfValue value, guint indent);
