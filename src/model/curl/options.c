#include "model/curl/options.h"

#include "model/node-type.h"

typedef enum
{
  UNKNOWN,
  NEEDLESS, /* it concerns the terminal, or is what a request does anyway */
  GET,
  HEAD,
  /* The rest take a value. */
  UNKEPT,
  MULTIPART,
  URL,
  METHOD,
  HEADER,
  DATA,
  RAW_DATA,
  ENCODED_DATA,
  JSON,
  LOGIN,
  TOKEN,
  UPLOAD,
  OUTPUT,
  TIMEOUT,
} Meaning;

typedef struct
{
  Meaning meaning;
  const char *names; /* each with a space on both sides */
  const char *header;
} Option;

static const Option options[] = {
  { NEEDLESS, " -s --silent -S --show-error -v --verbose -L --location -f --fail --fail-with-body "
              "-g --globoff --compressed -# --progress-bar --no-progress-meter --basic " },
  { GET, " -G --get " },
  { HEAD, " -I --head " },
  { MULTIPART, " -F --form --form-string " },
  { UNKEPT, " -x --proxy -U --proxy-user -E --cert --key --cacert --capath "
            "--pass -c --cookie-jar -w --write-out -D --dump-header -K --config -r --range -C "
            "--continue-at --resolve --connect-to --connect-timeout --retry --retry-delay "
            "--retry-max-time --max-redirs --limit-rate --interface --unix-socket --aws-sigv4 "
            "--proxy-header --noproxy --url-query --cert-type --key-type -z -y -Y " },
  { URL, " --url " },
  { METHOD, " -X --request " },
  { HEADER, " -H --header ", "" },
  { HEADER, " -A --user-agent ", "User-Agent: " },
  { HEADER, " -e --referer ", "Referer: " },
  { HEADER, " -b --cookie ", "Cookie: " },
  { DATA, " -d --data --data-ascii --data-binary " },
  { RAW_DATA, " --data-raw " },
  { ENCODED_DATA, " --data-urlencode " },
  { JSON, " --json " },
  { LOGIN, " -u --user " },
  { TOKEN, " --oauth2-bearer " },
  { UPLOAD, " -T --upload-file " },
  { OUTPUT, " -o --output " },
  { TIMEOUT, " -m --max-time " },
};

static const Option *
find_option (const char *name)
{
  static const Option unknown = { UNKNOWN };
  g_autofree char *spaced = g_strconcat (" ", name, " ", NULL);

  for (guint i = 0; !strchr (name, ' ') && i < G_N_ELEMENTS (options); i++)
    if (strstr (options[i].names, spaced))
      return &options[i];
  return &unknown;
}

static gboolean
set (char **field, const char *text)
{
  g_free (*field);
  *field = g_strdup (text);
  return TRUE;
}

static gboolean
set_file (CfCurlOptions *self, const char *path)
{
  return !self->file && !self->data && !g_str_equal (path, "-") && set (&self->file, path);
}

static gboolean
add_data (CfCurlOptions *self, Meaning meaning, const char *value)
{
  const char *mark = value + strcspn (value, "=@");

  self->json |= meaning == JSON;
  if ((meaning == DATA || meaning == JSON) && *value == '@')
    return set_file (self, value + 1);
  if (self->file || (meaning == ENCODED_DATA && *mark == '@' && !strchr (mark, '=')))
    return FALSE;

  if (!self->data)
    self->data = g_string_new (NULL);
  else if (meaning != JSON)
    g_string_append_c (self->data, '&');
  if (meaning != ENCODED_DATA)
    {
      g_string_append (self->data, value);
      return TRUE;
    }

  mark = strchr (value, '=');
  if (mark && mark > value)
    g_string_append_len (self->data, value, mark + 1 - value);
  g_string_append_uri_escaped (self->data, mark ? mark + 1 : value, NULL, FALSE);
  return TRUE;
}

static gboolean
add_header (CfCurlOptions *self, const char *start, const char *value)
{
  /* With no =, cookies come from a file; with no :, so do headers. */
  if (g_str_has_prefix (start, "Cookie") ? !strchr (value, '=') : !*start && !strpbrk (value, ":;"))
    return FALSE;
  g_ptr_array_add (self->headers, g_strconcat (start, value, NULL));
  return TRUE;
}

/* Returns whether it is kept. */
static gboolean
apply (CfCurlOptions *self, const Option *option, const char *value)
{
  switch (option->meaning)
    {
    case NEEDLESS:
      return TRUE;
    case GET:
      return self->get = TRUE;
    case HEAD:
      return self->head = TRUE;
    case MULTIPART:
      self->multipart = TRUE;
      return FALSE;
    case URL:
      return !self->url && set (&self->url, value);
    case METHOD:
      return set (&self->method, value);
    case HEADER:
      return add_header (self, option->header, value);
    case DATA:
    case RAW_DATA:
    case ENCODED_DATA:
    case JSON:
      return add_data (self, option->meaning, value);
    case LOGIN:
      return set (&self->login, value);
    case TOKEN:
      return set (&self->token, value);
    case UPLOAD:
      return self->upload = set_file (self, value);
    case OUTPUT:
      return !g_str_equal (value, "-") && !g_str_has_prefix (value, "/dev/")
             && set (&self->output, value);
    case TIMEOUT:
      return set (&self->timeout, value);
    default:
      return FALSE;
    }
}

/* `attached` is what follows the name in its word. Returns whether it took a value. */
static gboolean
read_option (CfCurlOptions *self, const char *name, const char *attached, const char *const **next)
{
  const Option *option = find_option (name);
  gboolean takes_value = option->meaning >= UNKEPT;
  const char *value = attached;

  if (takes_value && !*attached)
    value = **next ? *(*next)++ : NULL;
  if (!value || !apply (self, option, value))
    g_ptr_array_add (self->dropped, g_strdup (name));
  return takes_value;
}

/* One that looks like an address is preferred, as another may be an unknown option's value. */
static void
read_address (CfCurlOptions *self, const char *word)
{
  if (self->url)
    g_ptr_array_add (self->dropped, g_strdup (_ ("a further argument")));
  if (!self->url || (!strstr (self->url, "://") && strstr (word, "://")))
    set (&self->url, word);
}

void
cf_curl_options_read (CfCurlOptions *self, const char *const *words)
{
  *self = (CfCurlOptions){ .headers = g_ptr_array_new_with_free_func (g_free),
                           .dropped = g_ptr_array_new_with_free_func (g_free) };
  while (*words)
    {
      const char *word = *words++;

      if (g_str_has_prefix (word, "--"))
        {
          g_autofree char *name = g_strndup (word, strcspn (word, "="));
          const char *end = word + strlen (name);
          read_option (self, name, end + (*end == '='), &words);
        }
      else if (word[0] != '-' || !g_ascii_isgraph (word[1]))
        read_address (self, word);
      else
        while (g_ascii_isgraph (*++word)
               && !read_option (self, (char[]){ '-', *word, 0 }, word + 1, &words))
          continue;
    }
}

void
cf_curl_options_clear (CfCurlOptions *self)
{
  g_free (self->url);
  g_free (self->method);
  g_free (self->login);
  g_free (self->token);
  g_free (self->file);
  g_free (self->output);
  g_free (self->timeout);
  g_clear_pointer (&self->headers, g_ptr_array_unref);
  g_clear_pointer (&self->dropped, g_ptr_array_unref);
  if (self->data)
    g_string_free (self->data, TRUE);
}
