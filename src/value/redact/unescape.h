/* Undoes one kind of escaping in any text, and remembers where each byte came from. */
#pragma once

#include <glib.h>

typedef enum
{
  CF_ESCAPING_PERCENT,
  CF_ESCAPING_JSON,
  CF_ESCAPING_HTML,
  CF_ESCAPING_WRAPPED, /* line breaks, as in a mail's base64 */
  CF_ESCAPING_COUNT,
} CfEscaping;

typedef struct
{
  GString *text;
  GArray *marks;
} CfUnescaped;

/* NULL if the text has no such escape. Whatever is malformed stays as it is. */
CfUnescaped *cf_unescaped_new (CfEscaping escaping, const char *text, gsize length);
void cf_unescaped_free (CfUnescaped *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfUnescaped, cf_unescaped_free)

/* Turns a range of `self->text` into the range of the original that spells it. */
void cf_unescaped_trace (const CfUnescaped *self, gsize *start, gsize *end);
