/* Mail addresses as people write them: ann@example.org, "Lee, Bo" <bo@example.org>. */
#pragma once

#include "drivers/network/network.h"

typedef struct
{
  char *name; /* may be empty */
  char *address;
} CfMailbox;

/* An array of CfMailbox, from text with commas or semicolons, or from a list of such texts. */
GArray *cf_mailboxes_parse (CfValue value, GError **error);
