/* What an HTTP task sends: made from its settings, and changed by each redirect. */
#pragma once

#include "drivers/network/url.h"

typedef struct
{
  char *method;
  CfUrl *url;
  char *label;        /* names the request in messages, with no login and no query */
  GPtrArray *headers; /* lines, as libcurl takes them */
  char *user;
  char *password;
  GString *body; /* at most one of these two */
  FILE *body_file;
  goffset body_file_size;
  guint redirects;
  struct curl_slist *applied_headers;
} CfRequest;

/* `self` starts as zeroes. Even after a failure it has a label, and must be cleared. */
gboolean cf_request_init (CfRequest *self, CfTask *task, GError **error);
/* The same for a POST of `json`, with no label. `token` may be NULL. */
gboolean cf_request_init_post (CfRequest *self, const char *address, const char *token,
                               CfValue json, GError **error);
void cf_request_clear (CfRequest *self);

/* Sets up `handle`, which borrows from `self`, to send it. */
void cf_request_apply (CfRequest *self, CURL *handle);

gboolean cf_request_redirect (CfRequest *self, long status, const char *location, GError **error);
/* Aims a new request at a later page. Only its own origin gets its credentials. */
gboolean cf_request_turn_page (CfRequest *self, const char *address, GError **error);

/* Whether sending it twice does no more than sending it once. */
gboolean cf_request_is_repeatable (const CfRequest *self);
