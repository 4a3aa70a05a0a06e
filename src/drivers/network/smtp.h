/* One conversation with a mail server. libcurl blocks while it awaits the verdict on a mail and the
 * answer to QUIT, even in a multi handle, so this runs on a worker thread and not in the pool. */
#pragma once

#include "drivers/network/network.h"

typedef struct
{
  CURLcode result;
  int refusal_code; /* the 4xx or 5xx reply that ended it, or 0 */
  char *refusal;    /* the last line of that reply */
  char *recipient;  /* the one that was refused, or NULL */
  gboolean logged_in;
  gboolean data_sent; /* the server had asked for the mail itself */
} CfSmtpOutcome;

/* Blocks until it is over. A cancel from another thread ends it promptly. */
void cf_smtp_converse (CURL *handle, GCancellable *cancellable, CfSmtpOutcome *outcome);
void cf_smtp_outcome_clear (CfSmtpOutcome *outcome);
