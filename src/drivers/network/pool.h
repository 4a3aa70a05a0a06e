/* Runs any number of libcurl transfers on the thread-default GMainContext, and keeps their
 * connections for later ones. */
#pragma once

#include <curl/curl.h>
#include <gio/gio.h>

typedef struct CfPool CfPool;
typedef struct CfTransfer CfTransfer;

/* The caller fills the first three fields, and keeps the struct until `done` is called. */
struct CfTransfer
{
  CURL *handle;
  GCancellable *cancellable; /* fires on the pool's thread */
  /* A cancel is CURLE_ABORTED_BY_CALLBACK. It may start the transfer again, or free the pool. */
  void (*done) (CfTransfer *transfer, CURLcode result);

  CfPool *pool;
  gulong cancel_handler;
};

CfPool *cf_pool_new (void); /* NULL, with errno set, if no file descriptor is left */
void cf_pool_free (CfPool *self);

void cf_pool_start (CfPool *self, CfTransfer *transfer);
