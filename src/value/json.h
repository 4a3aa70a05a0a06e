/* Values to and from JSON text, with every digit and character kept. */
#pragma once

#include "value/value.h"

#include <gio/gio.h>

#define CF_JSON_MAX_NESTING 1000

#define CF_JSON_ERROR (cf_json_error_quark ())
GQuark cf_json_error_quark (void);

/* Accepts a byte-order mark. A message reads "line 3: cause". Of repeated keys the last wins, and
 * an escape for half a surrogate pair becomes U+FFFD. */
gboolean cf_json_parse (const char *text, gssize length, CfValue *result, GError **error);
gboolean cf_json_parse_cancellable (const char *text, gsize length, GCancellable *cancellable,
                                    CfValue *result, GError **error);
/* Asks `keep_going` every thousand values or so. If that says no, it fails and sets no error. */
gboolean cf_json_parse_string (CfValue text, GSourceFunc keep_going, gpointer data, CfValue *result,
                               GError **error);

/* An `indent` of 0 gives one line with no spaces. So does a part that lies very deep. Undefined,
 * NaN and Infinity are written as null. */
void cf_json_append (CfValue value, guint indent, GString *out);
char *cf_json_print (CfValue value, guint indent);

typedef struct
{
  CfValue indent;       /* text, which is empty for one line */
  guint indented_depth; /* deeper parts stay on one line */
  gboolean omits_undefined_members;
  /* NULL, or asked after each value and in long text. If it says no, the JSON is left unfinished.
   */
  gboolean (*keep_going) (const GString *out, gpointer data);
  gpointer data;
} CfJsonStyle;

void cf_json_append_styled (CfValue value, const CfJsonStyle *style, GString *out);
