/* A value as a tree of short, redacted lines. Each CfOutline is one row, and the GListModel of the
 * rows under it, which are made when asked for. Long lists are divided into ranges.
 *
 * Only the root holds values. Once it is dropped, rows keep their text and tell nothing more. */
#pragma once

#include "value/redact/redactor.h"

#include <gio/gio.h>

#define CF_OUTLINE_MAX_ROWS 100 /* under any row but the root */

#define CF_TYPE_OUTLINE (cf_outline_get_type ())
G_DECLARE_FINAL_TYPE (CfOutline, cf_outline, CF, OUTLINE, GObject)

typedef struct
{
  char *name;
  char *text;
  char *path;  /* the expression that gives it, or NULL */
  char *place; /* the same for this row of any outline */
  gboolean changed;
  gboolean is_fault;
  gboolean is_summary;  /* the text describes the value, and does not spell it */
  gboolean is_expected; /* it has no value yet, and the text is a sentence about it */
} CfOutlineRow;

/* The redactor lasts until the drop, and is NULL for values that are redacted already. */
CfOutline *cf_outline_new (CfRedactor *redactor);
/* Fill a root before it is shown. Each takes its values, and an undefined one adds nothing. */
void cf_outline_add (CfOutline *root, const char *name, const char *path, CfValue value);
/* A row for each member of an object, marked where it differs from a `before` that is defined. */
void cf_outline_add_members (CfOutline *root, const char *path, CfValue object, CfValue before);
void cf_outline_add_note (CfOutline *root, const char *name, const char *text, gboolean is_fault);
/* A row with no value yet, under the root or another such row. The result is borrowed. */
CfOutline *cf_outline_expect (CfOutline *parent, const char *name, const char *path,
                              const char *help);
void cf_outline_drop (CfOutline *root);

const CfOutlineRow *cf_outline_get_row (CfOutline *self);
/* All of it, redacted: text as it is and the rest as JSON. NULL if it has no value. */
char *cf_outline_dup_value (CfOutline *self);
/* As JSON to edit. NULL if it is long, or if part of it is hidden. */
char *cf_outline_dup_source (CfOutline *self);
