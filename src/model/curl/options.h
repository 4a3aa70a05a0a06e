/* What the words of a curl command ask for. */
#pragma once

#include <glib.h>

typedef struct
{
  char *url;
  char *method;
  char *login; /* user:password */
  char *token;
  char *file; /* to send */
  char *output;
  char *timeout;
  GPtrArray *headers; /* whole lines */
  GString *data;      /* or NULL */
  gboolean json;
  gboolean get; /* the data belongs in the query */
  gboolean head;
  gboolean upload;
  gboolean multipart; /* its parts cannot be kept, but its method can */
  GPtrArray *dropped; /* the names of what cannot be kept, and never its values */
} CfCurlOptions;

/* `words` follow the program's name. */
void cf_curl_options_read (CfCurlOptions *self, const char *const *words);
void cf_curl_options_clear (CfCurlOptions *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CfCurlOptions, cf_curl_options_clear)
