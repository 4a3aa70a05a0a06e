/* A server's address, from the text that a person typed or a redirect gave. */
#pragma once

#include "drivers/network/network.h"

typedef struct
{
  CURLU *parts;
  char *origin; /* scheme, host and port: safe to show, and to compare */
  gboolean is_loopback;
  gboolean has_login;
} CfUrl;

/* Accepts `scheme` and its TLS form, such as http and https. `query` is encoded, or NULL. */
CfUrl *cf_url_parse (const char *text, const char *scheme, const char *query, GError **error);
void cf_url_free (CfUrl *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfUrl, cf_url_free)

/* The absolute form of `reference`, or NULL if it has none. */
char *cf_url_resolve (const char *base, const char *reference);
long cf_url_get_port (const CfUrl *self);
char *cf_url_dup_without_login (const CfUrl *self);
void cf_url_copy_login (CfUrl *self, const CfUrl *from);

/* A table setting as name=value&…, or NULL if it has no rows. */
char *cf_url_encode_rows (CfValue rows);
