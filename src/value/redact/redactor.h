/* Hides secrets, plain or percent-, JSON-, HTML- or base64-encoded, in text that leaves the
 * program. */
#pragma once

#include "value/value.h"

#define CF_REDACTED "[redacted]"

typedef struct CfRedactor CfRedactor;

CfRedactor *cf_redactor_new (void);
void cf_redactor_free (CfRedactor *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfRedactor, cf_redactor_free)

/* Learns a secret; of a list or an object, every text and number in it. Repeats are cheap. */
void cf_redactor_add (CfRedactor *self, CfValue secret);
void cf_redactor_add_all (CfRedactor *self, const CfRedactor *other); /* they share no value */
/* The one after the user's name, and those that PostgreSQL takes as options after the path. */
void cf_redactor_add_url_password (CfRedactor *self, CfValue url);
void cf_redactor_add_option_passwords (CfRedactor *self, CfValue url);

char *cf_redactor_hide_text (CfRedactor *self, const char *text);
/* In keys too. A number that holds a secret becomes text. */
CfValue cf_redactor_hide (CfRedactor *self, CfValue value);

typedef struct
{
  gsize start;
  gsize end;
} CfSpan;

/* The CfSpan of each thing that it would hide, in order, with overlaps as one; or NULL. */
GArray *cf_redactor_find (CfRedactor *self, const char *text, gsize length);
/* At most `most` bytes of a string, with no part of a secret that the cut divides. */
CfValue cf_redactor_hide_start (CfRedactor *self, CfValue string, gsize most);

CfValue cf_redactor_list (CfRedactor *self); /* the secrets that it has learnt */
