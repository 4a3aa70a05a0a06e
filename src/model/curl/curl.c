#include "model/curl/curl.h"

#include "model/check/credentials.h"
#include "model/curl/options.h"
#include "model/curl/shell-words.h"
#include "model/edit/editor-private.h"
#include "value/json.h"

#define FORM_TYPE "application/x-www-form-urlencoded"
#define JSON_TYPE "application/json"
#define SECRET_STEM_LENGTH 32

static char *
replace (const char *text, const char *old, const char *new)
{
  g_auto (GStrv) pieces = g_strsplit (text, old, -1);
  return g_strjoinv (new, pieces);
}

/* A hole that reads the credential. A shell variable leaves a secret of its name to fill in. */
static char *
conceal (CfCurl *self, const char *label, const char *value)
{
  g_auto (GStrv) variable = g_regex_split_simple ("^\\$\\{?([A-Z][A-Z0-9_]*)\\}?$", value, 0, 0);
  if (variable[0] && variable[1])
    return g_strdup_printf ("{{ $secret.%s }}", variable[1]);

  g_autofree char *stem = g_ascii_strup (label, (gssize) strnlen (label, SECRET_STEM_LENGTH));
  g_strcanon (stem, G_CSET_A_2_Z G_CSET_DIGITS, '_');
  char *name =
      g_strdup_printf ("%s%s_%08X", g_ascii_isalpha (*stem) ? "" : "KEY", stem, g_random_int ());
  g_hash_table_insert (self->secrets, name, g_strdup (value));
  return g_strdup_printf ("{{ $secret.%s }}", name);
}

static gboolean
is_credential (const char *label, const char *value)
{
  return *value && (cf_name_suggests_credential (label) || cf_text_suggests_credential (value));
}

static void
put (CfCurl *self, const char *setting, const char *key, const char *value)
{
  const char *label = key ? key : setting;
  g_autofree char *text = is_credential (label, value) ? conceal (self, label, value)
                                                       : replace (value, "{{", "{{ '{{' }}");

  if (key || *text)
    cf_node_add_row (self->request, setting, key, text);
}

/* Adds a row for each name=value, or none at all if any is something else. */
static gboolean
put_fields (CfCurl *self, const char *setting, const char *encoded)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  g_auto (GStrv) fields = g_strsplit (encoded, "&", -1);

  for (char **field = fields; *field; field++)
    {
      const char *equals = strchr (g_strdelimit (*field, "+", ' '), '=');
      if (!equals || equals == *field || strchr ("{[<", **field))
        return FALSE;
      g_ptr_array_add (cells, g_uri_unescape_segment (*field, equals, NULL));
      g_ptr_array_add (cells, g_uri_unescape_string (equals + 1, NULL));
    }
  for (guint i = 0; i < cells->len; i++)
    if (!cells->pdata[i] || !g_utf8_validate (cells->pdata[i], -1, NULL))
      return FALSE;
  for (guint i = 0; i < cells->len; i += 2)
    put (self, setting, cells->pdata[i], cells->pdata[i + 1]);
  return cells->len > 0;
}

/* Browsers put a backslash before brackets, so that curl does not take them for a range. */
static char *
tidy_url (const char *url)
{
  GString *tidy = g_string_new (strstr (url, "://") ? "" : "http://");

  for (; *url && *url != '#'; url++)
    if (*url == '{' || *url == '}' || *url == ' ')
      g_string_append_printf (tidy, "%%%02X", (guint) *url);
    else if (*url != '\\' || !url[1] || !strchr ("[]{}", url[1]))
      g_string_append_c (tidy, *url);
  return g_string_free (tidy, FALSE);
}

static void
take_login (char *url, CfCurlOptions *options)
{
  char *host = strstr (url, "://");
  if (!host)
    return;

  host += strlen ("://");
  const char *at = memrchr (host, '@', strcspn (host, "/?"));
  if (!at)
    return;
  if (!options->login)
    options->login = g_uri_unescape_segment (host, at, NULL);
  if (!options->login || !g_utf8_validate (options->login, -1, NULL))
    {
      g_free (options->login);
      options->login = g_strndup (host, at - host);
    }
  memmove (host, at + 1, strlen (at + 1) + 1);
}

static void
put_url (CfCurl *self, CfCurlOptions *options)
{
  g_autofree char *given = tidy_url (options->url);
  const char *joint = strchr (given, '?') ? "&" : "?";
  g_autofree char *url =
      g_strjoin (joint, given, options->get && options->data ? options->data->str : NULL, NULL);

  take_login (url, options);
  char *query = strchr (url, '?');
  if (query && put_fields (self, "query", query + 1))
    *query = '\0';

  g_autofree char *text = is_credential ("url", url) ? conceal (self, "url", url) : tidy_url (url);
  cf_node_add_row (self->request, "url", NULL, text);
}

/* Returns the Content-Type, which is left for the body to deal with. */
static char *
put_headers (CfCurl *self, CfCurlOptions *options)
{
  gboolean says_accept = FALSE;
  char *type = NULL;

  for (guint i = 0; i < options->headers->len; i++)
    {
      char *name = options->headers->pdata[i];
      char *mark = strpbrk (name, ":;");
      gboolean may_be_empty = *mark == ';';
      const char *value = g_strstrip (mark + 1);

      *mark = '\0';
      says_accept |= g_ascii_strcasecmp (g_strstrip (name), "Accept") == 0;
      if (!*value && !may_be_empty)
        continue;
      if (g_ascii_strcasecmp (name, "Content-Type") == 0 && !type)
        type = g_strdup (value);
      else if (g_ascii_strcasecmp (name, "Authorization") == 0 && !options->token && !options->login
               && g_ascii_strncasecmp (value, "Bearer ", strlen ("Bearer ")) == 0)
        options->token = g_strdup (value + strlen ("Bearer "));
      else if (g_ascii_strcasecmp (name, "Content-Length") != 0)
        put (self, "headers", name, value);
    }
  if (options->json && !says_accept)
    put (self, "headers", "Accept", JSON_TYPE);
  return type;
}

static void
put_login (CfCurl *self, CfCurlOptions *options)
{
  char *colon = options->login ? strchr (options->login, ':') : NULL;

  if (options->token)
    put (self, "bearerToken", NULL, options->token);
  if (options->token && options->login)
    g_ptr_array_add (self->dropped, g_strdup ("--user"));
  if (options->token || !options->login)
    return;

  if (colon)
    *colon = '\0';
  /* A name with no password is an API key, and curl would ask for one that is left out. */
  g_autofree char *key = colon && colon[1] ? NULL : conceal (self, "user", options->login);
  if (key)
    cf_node_add_row (self->request, "user", NULL, key);
  else
    put (self, "user", NULL, options->login);
  put (self, "password", NULL, colon ? colon + 1 : "");
}

static char *
decode_string (const char *start, const char *end)
{
  g_auto (CfValue) value = CF_UNDEFINED;

  cf_json_parse (start, end - start, &value, NULL);
  return cf_value_dup_text (value);
}

/* The text of valid JSON as a template, with its own layout and digits. */
static char *
make_json_template (CfCurl *self, const char *json)
{
  GString *text = g_string_new (NULL);
  g_autofree char *key = g_strdup ("");

  for (const char *start; (start = strchr (json, '"'));)
    {
      g_string_append_len (text, json, start - json);
      for (json = start + 1; *json != '"'; json++)
        json += *json == '\\';
      json++;

      g_autofree char *value = decode_string (start, json);
      g_autofree char *quoted = g_strndup (start, json - start);
      gboolean is_key = json[strspn (json, " \t\r\n")] == ':';
      g_autofree char *piece = !is_key && is_credential (key, value)
                                   ? conceal (self, key, value)
                                   : replace (quoted, "{{", "\\u007b\\u007b");

      g_string_append_printf (text, *piece == '"' ? "%s" : "\"%s\"", piece);
      if (is_key)
        {
          g_free (key);
          key = g_steal_pointer (&value);
        }
    }
  return g_string_free (g_string_append (text, json), FALSE);
}

/* Returns the Content-Type that the setting implies, if any. */
static const char *
put_data (CfCurl *self, const char *data, const char *type)
{
  g_autofree char *kind = g_ascii_strdown (type, -1);
  g_auto (CfValue) value = CF_UNDEFINED;

  if (strstr (kind, "json") && cf_json_parse (data, -1, &value, NULL))
    {
      g_autofree char *text = make_json_template (self, data);
      cf_node_add_row (self->request, "json", NULL, text);
      return JSON_TYPE;
    }
  if (g_str_has_prefix (kind, FORM_TYPE) && put_fields (self, "form", data))
    return FORM_TYPE;
  put (self, "body", NULL, data);
  return NULL;
}

static void
put_body (CfCurl *self, const CfCurlOptions *options, const char *type)
{
  gboolean has_data = options->data && !options->get;
  const char *implied = NULL;

  if (!type && !options->upload && (has_data || options->file))
    type = options->json ? JSON_TYPE : FORM_TYPE;
  if (has_data)
    implied = put_data (self, options->data->str, type ? type : FORM_TYPE);
  else if (options->file)
    put (self, "bodyFile", NULL, options->file);
  if (type && g_strcmp0 (type, implied) != 0)
    put (self, "headers", "Content-Type", type);
}

static void
put_method (CfCurl *self, const CfCurlOptions *options)
{
  const char *const *known = cf_node_type_find_setting (self->request->type, "method")->choices;
  g_autofree char *given = options->method ? g_ascii_strup (options->method, -1) : NULL;
  const char *method = options->head     ? "HEAD"
                       : options->upload ? "PUT"
                       : !options->get && (options->data || options->file || options->multipart)
                           ? "POST"
                           : "GET";

  if (given && g_strv_contains (known, given))
    method = given;
  else if (given)
    g_ptr_array_add (self->dropped, g_strdup ("--request"));
  if (!g_str_equal (method, "GET"))
    put (self, "method", NULL, method);
}

/* Where the arguments begin, or NULL. A prompt may have been copied too. */
static const char *
skip_program (const char *text)
{
  text += strspn (text, "$ \t\r\n");
  if (!g_str_has_prefix (text, "curl"))
    return NULL;
  text += strlen ("curl");
  return *text == ' ' || *text == '\t' ? text : NULL;
}

gboolean
cf_curl_recognize (const char *text)
{
  return skip_program (text) != NULL;
}

static CfCurl *
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, message);
  return NULL;
}

CfCurl *
cf_curl_parse (const char *text, CfRegistry registry, GError **error)
{
  const char *rest = skip_program (text);

  if (!rest)
    return refuse (error, _ ("That is not a curl command. Copy one that begins with “curl”."));
  if (strlen (text) > (gsize) CF_MAX_CURL_KILOBYTES << 10)
    return refuse (error, _ ("The command is too long. Put its body in a file, and send that."));
  if (g_str_has_prefix (rest, " ^\""))
    return refuse (error, _ ("That command is quoted for Windows. Copy it for bash or POSIX."));

  g_auto (GStrv) words = cf_shell_split (rest, &rest, error);
  if (!words)
    return NULL;

  g_auto (CfCurlOptions) options = { NULL };
  cf_curl_options_read (&options, (const char *const *) words);
  if (!options.url)
    return refuse (error, _ ("The command has no address. Copy the whole of it."));

  CfCurl *self = g_new (CfCurl, 1);
  *self = (CfCurl){ cf_node_new (registry, "request", "HttpRequest"),
                    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                    g_steal_pointer (&options.dropped) };
  put_method (self, &options);
  put_url (self, &options);
  g_autofree char *type = put_headers (self, &options);
  put_body (self, &options, type);
  put_login (self, &options);
  put (self, "saveTo", NULL, options.output ? options.output : "");
  self->request->timeout = g_steal_pointer (&options.timeout);
  if (!cf_text_is_blank (rest))
    g_ptr_array_add (self->dropped, g_strdup (_ ("what follows the command")));
  return self;
}

void
cf_curl_free (CfCurl *self)
{
  cf_node_free (self->request);
  g_hash_table_unref (self->secrets);
  g_ptr_array_unref (self->dropped);
  g_free (self);
}

void
cf_edit_fill_from_curl (CfEditor *editor, const char *id, const CfCurl *curl)
{
  CfNode *node = cf_editor_find (editor, id);
  if (!node)
    return;

  g_autoptr (CfEdit) edit = cf_edit_open (editor, NULL, NULL);
  CfNode *draft = cf_node_copy (node);
  g_array_unref (draft->params);
  draft->params = cf_params_copy (curl->request->params);
  cf_text_replace (&draft->timeout, curl->request->timeout);
  cf_edit_apply (edit, cf_swap_new_node (node, draft));
}
