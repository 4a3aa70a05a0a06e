/* What a file holds that has no meaning here, remembered beside the element it belongs to so that
 * saving loses nothing. The reader fills it in; after that it is shared and never changes. */
#pragma once

#include "model/workflow.h"

typedef enum
{
  CF_KEPT_BEFORE,    /* a comment above the element */
  CF_KEPT_ATTRIBUTE, /* name="value" */
  CF_KEPT_IN_TEXT,   /* a comment or element in the middle of its text */
  CF_KEPT_CHILD,     /* an unknown child, or a comment above one */
  CF_KEPT_LAST,      /* a comment below its last child */
  CF_KEPT_AFTER,     /* a comment below the root element */
} CfKeptPlace;

/* The elements that have no struct of their own in the model. */
typedef enum
{
  CF_KEPT_RETRY,
  CF_KEPT_POSITION,
  CF_KEPT_INPUT,
  CF_KEPT_LAYOUT,
  CF_KEPT_PARTS,
} CfKeptPart;

typedef struct
{
  CfKeptPlace place;
  char *xml;
  char *name;   /* of an element or attribute, else NULL */
  gsize offset; /* where in the text it stood */
} CfKeptItem;

struct CfKept
{
  GArray *items; /* CfKeptItem, in the order of the file */
  char *text;    /* the text that the offsets refer to */
  CfKept *parts[CF_KEPT_PARTS];
};

/* NULL stands for nothing kept, everywhere. */
CfKept *cf_kept_ref (CfKept *self);
void cf_kept_unref (CfKept *self);

void cf_kept_add (CfKept **self, CfKeptItem item);                    /* takes its strings */
void cf_kept_set_part (CfKept **self, CfKeptPart part, CfKept *kept); /* takes `kept` */

const CfKept *cf_kept_get_part (const CfKept *self, CfKeptPart part);
/* The item in `place` that follows `previous` (NULL for the first), or NULL. */
const CfKeptItem *cf_kept_next (const CfKept *self, CfKeptPlace place, const CfKeptItem *previous);
