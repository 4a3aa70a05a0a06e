/* Hides secrets, plain or percent-, JSON-, HTML- or base64-encoded, in text that leaves the
 * program. */
#pragma once

#include "value/value.h"

typedef struct CfRedactor CfRedactor;

CfRedactor *cf_redactor_new (void);
void cf_redactor_free (CfRedactor *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfRedactor, cf_redactor_free)

/* Learns a secret; of a list or an object, every text and number in it. Repeats are cheap. */
void cf_redactor_add (CfRedactor *self, CfValue secret);

char *cf_redactor_hide_text (CfRedactor *self, const char *text);
/* In keys too. A number that holds a secret becomes text. */
CfValue cf_redactor_hide (CfRedactor *self, CfValue value);
