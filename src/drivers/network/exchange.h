/* One HTTP request and its response, on the connections that a run's tasks share. */
#pragma once

#include "drivers/network/download.h"
#include "drivers/network/pool.h"
#include "drivers/network/request.h"
#include "drivers/network/unpacker.h"

typedef struct
{
  CfTransfer transfer;
  CfTask *task;
  CfRequest request; /* the caller makes it */
  void (*done) (CfTransfer *transfer, CURLcode result);
  CfUnpacker *unpacker; /* once a body has begun */
  GString *bytes;
  CfDownload *download; /* if set, it gets the body of a success */
  GError *fault;        /* a reason of our own to give up */
  char *reason;         /* the words after the status, such as "Not Found" */
  guint header_lines;
  gboolean has_head;  /* the empty line after the final response's headers has come */
  gboolean sent;      /* the present request has begun to leave */
  gboolean performed; /* a POST or PATCH was answered by a redirect to its result */
  char detail[CURL_ERROR_SIZE];
} CfExchange;

/* `self` starts as zeroes, at the head of a block from g_new0(). */
void cf_exchange_init (CfExchange *self, CfTask *task, void (*done) (CfTransfer *, CURLcode));
/* Returns the task, which is ended last because that may free the pool. */
CfTask *cf_exchange_free (CfExchange *self);

/* `done` follows, at once if there is a `fault` already. It may send again. */
void cf_exchange_send (CfExchange *self);

long cf_exchange_get_status (CfExchange *self); /* 0 if none came */
gboolean cf_exchange_has_success_status (CfExchange *self);

/* For a failure: its type and advice, and its cause as the end of a sentence. */
CfFailure cf_exchange_judge (CfExchange *self, CURLcode result);
char *cf_exchange_explain (CfExchange *self, CURLcode result);
