/* The mail that a task's settings describe: envelope, headers and MIME parts. It holds no values,
 * so another thread may send it. */
#pragma once

#include "drivers/network/network.h"

typedef struct
{
  char *id; /* with its angle brackets */
  struct curl_slist *recipients;
  struct curl_slist *headers;
  curl_mime *parts;
} CfMessage;

/* Sets up `handle`, which borrows from `self`, to send it. `self` starts as zeroes, and must be
 * cleared even after a failure. */
gboolean cf_message_init (CfMessage *self, CfTask *task, CURL *handle, GError **error);
void cf_message_clear (CfMessage *self);
