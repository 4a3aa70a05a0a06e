/* A pasted curl command as an HTTP request. Its text stays text, and each credential in it is
 * replaced by a $secret. */
#pragma once

#include "model/edit/editor.h"

#define CF_MAX_CURL_KILOBYTES 1024

typedef struct
{
  CfNode *request;     /* in no workflow */
  GHashTable *secrets; /* the value for each new secret's name, to be put in the keyring */
  GPtrArray *dropped;  /* the names of the options that could not be kept */
} CfCurl;

gboolean cf_curl_recognize (const char *text);
CfCurl *cf_curl_parse (const char *text, CfRegistry registry, GError **error);
void cf_curl_free (CfCurl *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfCurl, cf_curl_free)

/* Replaces the settings of an HTTP request in the workflow. */
void cf_edit_fill_from_curl (CfEditor *editor, const char *id, const CfCurl *curl);
