#include "drivers/driver.h"
#include "model/workflow.h"

/* The first of `stops` outside the holes, or the end of the text. */
static const char *
find_outside_holes (const char *at, const char *stops)
{
  while (*at != '\0' && strchr (stops, *at) == NULL)
    {
      const char *close = g_str_has_prefix (at, "{{") ? strstr (at, "}}") : NULL;

      at = close != NULL ? close + 2 : at + 1;
    }
  return at;
}

/* The path, or else the server. A login or a query may hold a credential. */
static char *
summarize (const CfNode *node)
{
  const char *url = cf_node_get_setting (node, "url");
  const char *method = cf_node_get_setting (node, "method");
  g_autofree char *verb = NULL;
  const char *start;
  const char *path;
  const char *end;
  const char *login;

  if (url == NULL)
    return NULL;

  path = find_outside_holes (url, "/?#");
  start = g_str_has_prefix (path, "//") ? path + 2 : url;
  path = find_outside_holes (start, "/?#");
  end = find_outside_holes (path, "?#");
  login = memrchr (start, '@', path - start);
  if (end - path > 1)
    start = path;
  else if (login != NULL)
    start = login + 1;

  verb = strstr (method, "{{") ? g_strdup (method) : g_ascii_strup (method, -1);
  return g_strdup_printf ("%s %.*s", verb, (int) (end - start), start);
}

static void
perform (CfTask *task)
{
  cf_driver_perform (task, "network", "cf_http_perform");
}

static const CfSetting settings[] = {
  { "method", N_ ("Method"), CF_SETTING_CHOICE,
    N_ ("What the server is asked to do. A POST or PATCH is retried only if it surely had no "
        "effect."),
    .fallback = "GET",
    .choices = CF_NAMES ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS") },
  { "url", N_ ("URL"), CF_SETTING_URL,
    N_ ("An http:// or https:// address. Inserted values are percent-encoded, except for a base "
        "address at the very start."),
    .example = "https://example.org/orders/{{ $json.id }}", .required = TRUE },
  { "query", N_ ("Query"), CF_SETTING_TEXT,
    N_ ("Parameters that are encoded and added to those in the URL."), .rows = CF_ROWS_NAMES,
    .key_title = N_ ("Name"), .value_title = N_ ("Value") },
  { "headers", N_ ("Headers"), CF_SETTING_HEADER,
    N_ ("Headers to send. One that could hold a credential follows no redirect to another origin."),
    .rows = CF_ROWS_NAMES, .key_title = N_ ("Name"), .value_title = N_ ("Value") },
  { "json", N_ ("JSON body"), CF_SETTING_JSON,
    N_ ("Sent as application/json. Keys need no quotes, and inserted values keep their types."),
    .example = "{ amount: {{ $json.amount }} }", .one_of = "body", .multiline = TRUE },
  { "form", N_ ("Form body"), CF_SETTING_TEXT,
    N_ ("Fields that are sent the way a web page sends a form."), .rows = CF_ROWS_NAMES,
    .key_title = N_ ("Field"), .value_title = N_ ("Value"), .one_of = "body", .advanced = TRUE },
  { "body", N_ ("Text body"), CF_SETTING_TEXT,
    N_ ("Sent as it is. Add a Content-Type header unless it is plain text."), .one_of = "body",
    .multiline = TRUE, .advanced = TRUE },
  { "bodyFile", N_ ("File body"), CF_SETTING_PATH, N_ ("A file of any size to send as the body."),
    .example = "report.pdf", .one_of = "body", .advanced = TRUE },
  { "bearerToken", N_ ("Bearer token"), CF_SETTING_TEXT,
    N_ ("Sent in the Authorization header. Use a secret, so that it stays out of the workflow "
        "file."),
    .example = "{{ $secret.API_TOKEN }}", .one_of = "login", .secret = TRUE },
  { "user", N_ ("User"), CF_SETTING_TEXT, N_ ("The name for basic authentication."),
    .one_of = "login", .advanced = TRUE },
  { "password", N_ ("Password"), CF_SETTING_TEXT, N_ ("The password for basic authentication."),
    .example = "{{ $secret.API_PASSWORD }}", .secret = TRUE, .advanced = TRUE },
  { "saveTo", N_ ("Save to"), CF_SETTING_PATH,
    N_ ("A file for a response of any size or kind. It is replaced only after a whole, successful "
        "response, and the output is then its path, as {path}."),
    .example = "export.zip", .advanced = TRUE },
  { "fullResponse", N_ ("Full response"), CF_SETTING_BOOLEAN,
    N_ ("Makes the output {statusCode, headers, body} instead of the body alone."),
    .fallback = "false", .advanced = TRUE },
  { NULL },
};

const CfNodeType cf_http_request_node = {
  .name = "HttpRequest",
  .title = N_ ("HTTP request"),
  .help = N_ ("Calls a web service. It fails if there is no answer, or the status is not 2xx."),
  .icon = "http",
  .keywords = N_ ("api rest web url fetch get post download upload webhook"),
  .category = CF_CATEGORY_TASKS,
  .settings = settings,
  .output_help = N_ ("The body of the response: a value if it is JSON, null if it is empty, and "
                     "otherwise text."),
  .summarize = summarize,
  .perform = perform,
  .error_type = "HttpRequestException",
  .error_code = "HTTP_REQUEST_FAILED",
  .timeout = "30s",
};
