#include "drivers/network/request.h"

#include "config.h"
#include "value/json.h"

#include <errno.h>

#define MAX_REDIRECTS 20
#define MAX_HEAD_KIB 512

/* Any other header could hold a credential, so only these follow a redirect to another origin. */
static const char *const harmless_headers[] = { "Accept", "Accept-Encoding", "Accept-Language",
                                                "Range",  "User-Agent",      NULL };
/* libcurl works these out from the body, and a wrong one would corrupt the connection. */
static const char *const framing_headers[] = { "Content-Length", "Transfer-Encoding", "Expect",
                                               NULL };

static gboolean
is_header (const char *line, const char *const *names)
{
  gsize length = strcspn (line, ":;");

  for (; *names != NULL; names++)
    if (strlen (*names) == length && g_ascii_strncasecmp (line, *names, length) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
has_header (CfRequest *self, const char *name)
{
  for (guint i = 0; i < self->headers->len; i++)
    if (is_header (self->headers->pdata[i], CF_NAMES (name)))
      return TRUE;
  return FALSE;
}

static gboolean
is_token (const char *name)
{
  for (const char *at = name; *at != '\0'; at++)
    if (!g_ascii_isalnum (*at) && strchr ("!#$%&'*+-.^_`|~", *at) == NULL)
      return FALSE;
  return *name != '\0';
}

static gboolean
add_header (CfRequest *self, const char *name, const char *value, GError **error)
{
  if (!is_token (name))
    return cf_network_refuse (
        error, _ ("“%s” cannot be the name of a header. Use letters, digits and hyphens"), name);
  if (strpbrk (value, "\r\n") != NULL)
    return cf_network_refuse (error, _ ("the %s header cannot hold a line break"), name);

  /* To libcurl, "Name;" is an empty header and "Name:" is none. */
  if (!is_header (name, framing_headers))
    g_ptr_array_add (self->headers, g_strconcat (name, *value ? ": " : ";", value, NULL));
  return TRUE;
}

static gboolean
read_headers (CfRequest *self, CfValue rows, GError **error)
{
  for (guint i = 0; i < rows.length; i++)
    {
      g_autofree char *name = cf_value_dup_text (rows.items[i].items[0]);
      g_autofree char *value = cf_value_dup_text (rows.items[i].items[1]);

      if (!add_header (self, g_strstrip (name), g_strstrip (value), error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_token (CfRequest *self, const char *token, GError **error)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (token));
  g_autofree char *value = g_strconcat ("Bearer ", trimmed, NULL);

  return add_header (self, "Authorization", value, error);
}

static gboolean
read_login (CfRequest *self, CfTask *task, GError **error)
{
  g_autofree char *token = cf_network_dup_setting (task, "bearerToken");

  self->user = cf_network_dup_setting (task, "user");
  self->password = cf_network_dup_setting (task, "password");
  if (token == NULL)
    return TRUE;
  if (has_header (self, "Authorization"))
    return cf_network_refuse (error, _ ("set bearerToken or an Authorization header, not both"));
  return add_token (self, token, error);
}

static gboolean
suggest_type (CfRequest *self, const char *type, GError **error)
{
  return has_header (self, "Content-Type") || add_header (self, "Content-Type", type, error);
}

static gboolean
open_body_file (CfRequest *self, CfTask *task, const char *name, GError **error)
{
  g_autofree char *path = cf_task_resolve_path (task, name);
  g_autofree char *type = NULL;

  if (!cf_network_inspect_file (path, &self->body_file_size, &type, error))
    return FALSE;
  self->body_file = fopen (path, "rbe");
  if (self->body_file == NULL)
    return cf_network_refuse (error, _ ("“%s” could not be read (%s)"), name, g_strerror (errno));
  return suggest_type (self, type, error);
}

static gboolean
read_body (CfRequest *self, CfTask *task, GError **error)
{
  g_autofree char *file = cf_task_dup_text (task, "bodyFile");
  g_autofree char *form = cf_url_encode_rows (cf_task_get (task, "form"));
  CfValue json = cf_task_get (task, "json");
  CfValue text = cf_task_get (task, "body");

  if (file != NULL)
    return open_body_file (self, task, file, error);
  if (form != NULL)
    {
      self->body = g_string_new (form);
      return suggest_type (self, "application/x-www-form-urlencoded", error);
    }
  if (text.type == CF_VALUE_LIST || text.type == CF_VALUE_OBJECT)
    json = text;
  if (json.type != CF_VALUE_UNDEFINED)
    {
      self->body = g_string_new (NULL);
      cf_json_append (json, 0, self->body);
      return suggest_type (self, "application/json", error);
    }
  if (cf_value_is_nullish (text))
    return TRUE;
  self->body = g_string_new (NULL);
  cf_value_append_text (text, self->body);
  return suggest_type (self, "text/plain; charset=utf-8", error);
}

/* Further on, libcurl says that it is out of memory, and then leaves a login out in silence. */
static gboolean
check_head_size (CfRequest *self, const char *address, const char *query, GError **error)
{
  const char *parts[] = { address, query, self->user, self->password };
  gsize size = 0;

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    size += parts[i] != NULL ? strlen (parts[i]) : 0;
  for (guint i = 0; i < self->headers->len; i++)
    size += strlen (self->headers->pdata[i]);
  return size <= (gsize) MAX_HEAD_KIB << 10
         || cf_network_refuse (error,
                               _ ("its address, login and headers are longer than %d KiB. Send "
                                  "large data in the body"),
                               MAX_HEAD_KIB);
}

gboolean
cf_request_init (CfRequest *self, CfTask *task, GError **error)
{
  g_autofree char *address = cf_task_dup_text (task, "url");
  g_autofree char *query = cf_url_encode_rows (cf_task_get (task, "query"));

  self->method = cf_task_dup_text (task, "method");
  self->headers = g_ptr_array_new_with_free_func (g_free);
  self->url = cf_url_parse (address, "http", query, error);
  if (self->url == NULL)
    {
      self->label = g_strdup (_ ("The HTTP request"));
      return FALSE;
    }

  /* The address may be a secret, which is only recognised whole: show all of it, or no path. */
  self->label =
      g_strconcat (self->method, " ", strpbrk (address, "@?#") ? self->url->origin : address, NULL);
  return read_headers (self, cf_task_get (task, "headers"), error) && read_login (self, task, error)
         && check_head_size (self, address, query, error) && read_body (self, task, error);
}

gboolean
cf_request_init_post (CfRequest *self, const char *address, const char *token, CfValue json,
                      GError **error)
{
  self->method = g_strdup ("POST");
  self->headers = g_ptr_array_new_with_free_func (g_free);
  self->body = g_string_new (NULL);
  cf_json_append (json, 0, self->body);
  self->url = cf_url_parse (address, "http", NULL, error);
  return self->url != NULL && suggest_type (self, "application/json; charset=utf-8", error)
         && (token == NULL || add_token (self, token, error));
}

static void
drop_body (CfRequest *self)
{
  if (self->body != NULL)
    g_string_free (g_steal_pointer (&self->body), TRUE);
  g_clear_pointer (&self->body_file, fclose);
}

static void
drop_login (CfRequest *self)
{
  g_clear_pointer (&self->user, g_free);
  g_clear_pointer (&self->password, g_free);
}

void
cf_request_clear (CfRequest *self)
{
  drop_body (self);
  drop_login (self);
  g_free (self->method);
  g_free (self->label);
  g_clear_pointer (&self->url, cf_url_free);
  g_clear_pointer (&self->headers, g_ptr_array_unref);
  curl_slist_free_all (self->applied_headers);
}

gboolean
cf_request_is_repeatable (const CfRequest *self)
{
  return !g_str_equal (self->method, "POST") && !g_str_equal (self->method, "PATCH");
}

static int
seek_file (void *file, curl_off_t offset, int origin)
{
  return fseeko (file, offset, origin) == 0 ? CURL_SEEKFUNC_OK : CURL_SEEKFUNC_FAIL;
}

/* libcurl would wait for ever on a file that has shrunk, if it were told of a plain end. */
static size_t
read_file (char *buffer, size_t size, size_t count, void *data)
{
  CfRequest *self = data;
  goffset left = self->body_file_size - ftello (self->body_file);
  size_t got = fread (buffer, 1, MIN (count, (size_t) left), self->body_file);

  return got == 0 && left > 0 ? CURL_READFUNC_ABORT : got;
}

static void
apply_body (CfRequest *self, CURL *handle)
{
  curl_easy_setopt (handle, CURLOPT_HTTPGET, 1L);
  if (g_str_equal (self->method, "HEAD"))
    curl_easy_setopt (handle, CURLOPT_NOBODY, 1L);
  else if (self->body_file != NULL)
    {
      curl_easy_setopt (handle, CURLOPT_UPLOAD, 1L);
      curl_easy_setopt (handle, CURLOPT_INFILESIZE_LARGE, (curl_off_t) self->body_file_size);
      curl_easy_setopt (handle, CURLOPT_READFUNCTION, read_file);
      curl_easy_setopt (handle, CURLOPT_READDATA, self);
      curl_easy_setopt (handle, CURLOPT_SEEKFUNCTION, seek_file);
      curl_easy_setopt (handle, CURLOPT_SEEKDATA, self->body_file);
      seek_file (self->body_file, 0, SEEK_SET);
    }
  else if (self->body != NULL || g_strv_contains (CF_NAMES ("POST", "PUT", "PATCH"), self->method))
    {
      curl_easy_setopt (handle, CURLOPT_POSTFIELDSIZE_LARGE,
                        (curl_off_t) (self->body ? self->body->len : 0));
      curl_easy_setopt (handle, CURLOPT_POSTFIELDS, self->body ? self->body->str : "");
    }
}

static void
apply_headers (CfRequest *self, CURL *handle)
{
  /* These two turn off headers that libcurl would add to a request with a body. */
  struct curl_slist *lines = curl_slist_append (NULL, "Expect:");

  if (!has_header (self, "Content-Type"))
    lines = curl_slist_append (lines, "Content-Type:");
  for (guint i = 0; i < self->headers->len; i++)
    lines = curl_slist_append (lines, self->headers->pdata[i]);
  curl_easy_setopt (handle, CURLOPT_HTTPHEADER, lines);
  curl_slist_free_all (self->applied_headers);
  self->applied_headers = lines;
}

void
cf_request_apply (CfRequest *self, CURL *handle)
{
  curl_easy_setopt (handle, CURLOPT_URL, NULL); /* libcurl keeps the text of the last one */
  curl_easy_setopt (handle, CURLOPT_CURLU, self->url->parts);
  curl_easy_setopt (handle, CURLOPT_PROXY, self->url->is_loopback ? "" : NULL);
  curl_easy_setopt (handle, CURLOPT_CUSTOMREQUEST, self->method);
  curl_easy_setopt (handle, CURLOPT_USERAGENT, "Catchflow/" CF_VERSION);
  curl_easy_setopt (handle, CURLOPT_ACCEPT_ENCODING, "gzip");
  curl_easy_setopt (handle, CURLOPT_HTTP_CONTENT_DECODING, 0L); /* see unpacker.h */
  curl_easy_setopt (handle, CURLOPT_USERNAME, self->user ? self->user : self->password ? "" : NULL);
  curl_easy_setopt (handle, CURLOPT_PASSWORD, self->password);
  apply_body (self, handle);
  apply_headers (self, handle);
}

static gboolean
becomes_get (CfRequest *self, long status)
{
  if (status == 303)
    return !g_str_equal (self->method, "HEAD");
  return status < 303 && g_str_equal (self->method, "POST");
}

static void
remove_headers (CfRequest *self, const char *const *names, gboolean named)
{
  for (guint i = self->headers->len; i-- > 0;)
    if (is_header (self->headers->pdata[i], names) == named)
      g_ptr_array_remove_index (self->headers, i);
}

/* Takes `next`, unless that would carry a body to another origin. */
static gboolean
move (CfRequest *self, CfUrl **next)
{
  if (!g_str_equal ((*next)->origin, self->url->origin))
    {
      if (self->body != NULL || self->body_file != NULL)
        return FALSE;
      drop_login (self);
      remove_headers (self, harmless_headers, FALSE);
    }

  cf_url_free (self->url);
  self->url = g_steal_pointer (next);
  return TRUE;
}

gboolean
cf_request_redirect (CfRequest *self, long status, const char *location, GError **error)
{
  g_autoptr (CfUrl) next = cf_url_parse (location, "http", NULL, error);

  if (next == NULL)
    {
      g_prefix_error_literal (error, _ ("a redirect was refused: "));
      return FALSE;
    }
  if (++self->redirects > MAX_REDIRECTS)
    return cf_network_refuse (error, _ ("it was redirected more than %d times"), MAX_REDIRECTS);

  if (becomes_get (self, status))
    {
      g_free (self->method);
      self->method = g_strdup ("GET");
      drop_body (self);
      remove_headers (self, CF_NAMES ("Content-Type", "Content-Encoding"), TRUE);
    }
  return move (self, &next)
         || cf_network_refuse (error,
                               _ ("it was redirected to %s, and a body is not passed on to "
                                  "another origin. If you trust that one, use it as the URL"),
                               next->origin);
}

gboolean
cf_request_turn_page (CfRequest *self, const char *address, GError **error)
{
  g_autoptr (CfUrl) next = cf_url_parse (address, "http", NULL, error);

  if (next == NULL)
    return FALSE;
  if (!next->has_login && g_str_equal (next->origin, self->url->origin))
    cf_url_copy_login (next, self->url);
  return move (self, &next)
         || cf_network_refuse (error,
                               _ ("that page is at %s, and a body is not passed on to another "
                                  "origin. If you trust that one, use it as the URL"),
                               next->origin);
}
