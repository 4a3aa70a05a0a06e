#include "drivers/network/url.h"

#include <arpa/inet.h>

static char *
dup_part (CURLU *parts, CURLUPart which, unsigned int flags)
{
  char *part = NULL;
  char *copy;

  curl_url_get (parts, which, &part, flags);
  copy = g_strdup (part);
  curl_free (part);
  return copy;
}

static gboolean
has_scheme (const char *text, const char *scheme)
{
  gsize length = strlen (scheme);

  if (g_ascii_strncasecmp (text, scheme, length) != 0)
    return FALSE;
  text += length + (g_ascii_tolower (text[length]) == 's');
  return g_str_has_prefix (text, "://") && text[3] != '/';
}

static gboolean
is_loopback (const char *host)
{
  struct in_addr address;

  if (inet_pton (AF_INET, host, &address) == 1)
    return ntohl (address.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
  return g_str_equal (host, "localhost") || g_str_equal (host, "[::1]");
}

/* libcurl's own way would change the case of escapes, which a signature may cover. */
static void
add_query (char **address, const char *query)
{
  g_autofree char *old = *address;
  const char *joint;

  old[strcspn (old, "#")] = '\0';
  joint = strchr (old, '?') == NULL ? "?" : g_str_has_suffix (old, "?") ? "" : "&";
  *address = g_strconcat (old, joint, query, NULL);
}

/* libcurl's own conversion of international names depends on the locale. */
static CURLUcode
settle_origin (CfUrl *self)
{
  g_autofree char *scheme = dup_part (self->parts, CURLUPART_SCHEME, 0);
  g_autofree char *port = dup_part (self->parts, CURLUPART_PORT, CURLU_NO_DEFAULT_PORT);
  g_autofree char *user = dup_part (self->parts, CURLUPART_USER, 0);
  g_autofree char *typed = dup_part (self->parts, CURLUPART_HOST, 0);
  g_autofree char *host = g_utf8_validate (typed, -1, NULL) ? g_hostname_to_ascii (typed) : NULL;

  if (host == NULL)
    return CURLUE_BAD_HOSTNAME;
  self->origin = g_strconcat (scheme, "://", host, port ? ":" : NULL, port, NULL);
  self->is_loopback = is_loopback (host);
  self->has_login = user != NULL;
  return g_str_is_ascii (typed) ? CURLUE_OK : curl_url_set (self->parts, CURLUPART_HOST, host, 0);
}

static char *
escape (const char *text)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (text));

  return g_uri_escape_string (trimmed, ":/?#[]@!$&'()*+,;=%", FALSE);
}

CfUrl *
cf_url_parse (const char *text, const char *scheme, const char *query, GError **error)
{
  g_autofree char *escaped = escape (text ? text : "");
  g_autoptr (CfUrl) self = g_new0 (CfUrl, 1);
  CURLUcode result;

  if (!has_scheme (escaped, scheme))
    {
      cf_network_refuse (error, _ ("the address must begin with %s:// or %ss:// and a server"),
                         scheme, scheme);
      return NULL;
    }

  if (query != NULL)
    add_query (&escaped, query);
  self->parts = curl_url ();
  result = curl_url_set (self->parts, CURLUPART_URL, escaped, 0);
  if (result == CURLUE_OK)
    result = settle_origin (self);
  if (result == CURLUE_OK)
    return g_steal_pointer (&self);

  cf_network_refuse (error, _ ("the address is malformed (%s)"), curl_url_strerror (result));
  return NULL;
}

void
cf_url_free (CfUrl *self)
{
  curl_url_cleanup (self->parts);
  g_free (self->origin);
  g_free (self);
}

char *
cf_url_resolve (const char *base, const char *reference)
{
  g_autofree char *escaped = escape (reference);
  CURLU *parts = curl_url ();
  char *resolved = NULL;

  if (curl_url_set (parts, CURLUPART_URL, base, 0) == CURLUE_OK
      && curl_url_set (parts, CURLUPART_URL, escaped, 0) == CURLUE_OK)
    resolved = dup_part (parts, CURLUPART_URL, 0);
  curl_url_cleanup (parts);
  /* libcurl decodes the escapes in a host name, which may give any bytes. */
  if (resolved != NULL && !g_utf8_validate (resolved, -1, NULL))
    g_clear_pointer (&resolved, g_free);
  return resolved;
}

long
cf_url_get_port (const CfUrl *self)
{
  g_autofree char *port = dup_part (self->parts, CURLUPART_PORT, CURLU_DEFAULT_PORT);

  return strtol (port, NULL, 10);
}

char *
cf_url_dup_without_login (const CfUrl *self)
{
  g_autofree char *path = dup_part (self->parts, CURLUPART_PATH, 0);
  g_autofree char *query = dup_part (self->parts, CURLUPART_QUERY, 0);

  return g_strconcat (self->origin, path, query ? "?" : NULL, query, NULL);
}

void
cf_url_copy_login (CfUrl *self, const CfUrl *from)
{
  g_autofree char *user = dup_part (from->parts, CURLUPART_USER, 0);
  g_autofree char *password = dup_part (from->parts, CURLUPART_PASSWORD, 0);

  curl_url_set (self->parts, CURLUPART_USER, user, 0);
  curl_url_set (self->parts, CURLUPART_PASSWORD, password, 0);
  self->has_login = from->has_login;
}

static void
append_encoded (GString *out, CfValue value)
{
  g_auto (CfValue) text = cf_value_to_string (value);
  g_autofree char *encoded =
      text.length ? g_uri_escape_bytes ((const guint8 *) text.chars, text.length, NULL) : NULL;

  g_string_append (out, encoded ? encoded : "");
}

char *
cf_url_encode_rows (CfValue rows)
{
  GString *out;

  if (rows.length == 0)
    return NULL;

  out = g_string_new (NULL);
  for (guint i = 0; i < rows.length; i++)
    {
      g_string_append (out, i > 0 ? "&" : "");
      append_encoded (out, rows.items[i].items[0]);
      g_string_append_c (out, '=');
      append_encoded (out, rows.items[i].items[1]);
    }
  return g_string_free (out, FALSE);
}
