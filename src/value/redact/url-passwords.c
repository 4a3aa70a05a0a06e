/* Finds the passwords in an address, for a redactor to learn. */
#include "value/redact/redactor.h"

#include <string.h>

static void
add_encoded (CfRedactor *self, const char *start, const char *end)
{
  g_auto (CfValue) written = cf_string_new (start, end - start);
  g_autofree char *password = g_uri_unescape_segment (start, end, NULL);
  cf_redactor_add (self, written);

  g_autofree char *valid = password != NULL ? g_utf8_make_valid (password, -1) : NULL;
  g_auto (CfValue) secret = cf_string_new (valid, -1);
  cf_redactor_add (self, secret);
}

void
cf_redactor_add_url_password (CfRedactor *self, CfValue url)
{
  if (url.type != CF_VALUE_STRING || memchr (url.chars, '@', url.length) == NULL)
    return;

  g_autofree char *text = cf_value_dup_text (url);
  const char *login = strstr (text, "//");
  if (login == NULL)
    return;

  /* Not GUri: a database's address may list several hosts, and have ? or # in its password. */
  login += strlen ("//");
  gboolean is_web = g_ascii_strncasecmp (text, "http", strlen ("http")) == 0;
  const char *at = memrchr (login, '@', strcspn (login, is_web ? "/?#" : "/"));
  const char *colon = at != NULL ? memchr (login, ':', at - login) : NULL;
  if (colon != NULL)
    add_encoded (self, colon + 1, at);
}

void
cf_redactor_add_option_passwords (CfRedactor *self, CfValue url)
{
  if (url.type != CF_VALUE_STRING || memchr (url.chars, '?', url.length) == NULL)
    return;

  g_autofree char *text = cf_value_dup_text (url);
  for (const char *at = text; (at = strstr (at, "password=")) != NULL;)
    {
      at += strlen ("password=");
      add_encoded (self, at, at + strcspn (at, "&"));
    }
}
