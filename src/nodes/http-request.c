#include "drivers/driver.h"
#include "engine/step.h"
#include "model/workflow.h"

extern const CfNodeType cf_http_request_node;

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

static char *
check (const CfNode *node)
{
  if (cf_node_get_setting (node, "nextUrl") == NULL || cf_node_get_setting (node, "saveTo") == NULL)
    return NULL;
  return g_strdup (_ ("“nextUrl” and “saveTo” exclude each other, as each page would replace the "
                      "last. Keep only one."));
}

static void
perform (CfTask *task)
{
  cf_driver_perform (task, "network", "cf_http_perform");
}

static guint
find_setting (const char *name)
{
  return cf_node_type_find_setting (&cf_http_request_node, name) - cf_http_request_node.settings;
}

/* The driver finds the page to fetch in the place of `nextUrl`. Takes `turn`. */
static void
fetch_page (CfStep *step, CfValue turn)
{
  CfValue old = cf_step_get_settings (step);
  CfValue renewed = cf_list_new (old.length);
  guint place = find_setting ("nextUrl");

  for (guint i = 0; i < old.length; i++)
    cf_list_append (&renewed, cf_value_ref (i == place ? turn : old.items[i]));
  cf_value_unref (turn);
  cf_step_repeat_task (step, renewed);
}

static CfValue
get_evaluated (CfStep *step, const char *name)
{
  return cf_step_get_settings (step).items[find_setting (name)];
}

static void
keep_page (CfStep *step, CfValue *pages)
{
  CfValue page = cf_step_get_part (step);
  CfValue kept = cf_value_ref (cf_object_get (page, "body"));

  if (cf_value_is_truthy (get_evaluated (step, "fullResponse")))
    kept = CF_OBJECT ({ CF_LITERAL ("statusCode"), cf_object_get (page, "statusCode") },
                      { CF_LITERAL ("headers"), cf_value_ref (cf_object_get (page, "headers")) },
                      { CF_LITERAL ("body"), kept });
  if (pages->type == CF_VALUE_UNDEFINED)
    *pages = cf_list_new (1);
  cf_list_append (pages, kept);
}

/* An interrupted expression brings it here again, so nothing is kept before that has a value. */
static void
resume (CfStep *step)
{
  CfValue *pages = cf_step_get_memo (step);
  CfValue base = cf_object_get (cf_step_get_part (step), "url");
  g_auto (CfValue) next = CF_UNDEFINED;

  if (!cf_step_evaluate (step, find_setting ("nextUrl"), &next))
    return;

  keep_page (step, pages);
  if (!cf_step_allow (step, *pages))
    return;
  if (cf_value_is_nullish (next) || cf_string_is (next, ""))
    cf_step_finish (step, cf_value_steal (pages));
  else if (next.type != CF_VALUE_STRING)
    cf_step_reject (step, CF_EXPR_ERROR_FAILED,
                    cf_string_printf (_ ("“nextUrl” must give an address, or null after the last "
                                         "page, not %s."),
                                      cf_value_describe_type (next)));
  else if (pages->length >= get_evaluated (step, "maxPages").number)
    cf_step_fail (step, cf_string_new_static (cf_http_request_node.error_type),
                  cf_string_new_static (cf_http_request_node.error_code),
                  cf_string_printf (_ ("There is more after page %u. Raise “maxPages”, or make "
                                       "“nextUrl” give null after the last page."),
                                    pages->length));
  else
    fetch_page (step, CF_OBJECT ({ CF_LITERAL ("url"), cf_value_steal (&next) },
                                 { CF_LITERAL ("base"), cf_value_ref (base) },
                                 { CF_LITERAL ("number"), CF_NUMBER (pages->length + 1) }));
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
    .multiline = TRUE, .advanced = TRUE, .bulky = TRUE },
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
    .example = "export.zip", .effect = CF_EFFECT_WRITE, .advanced = TRUE },
  { "fullResponse", N_ ("Full response"), CF_SETTING_BOOLEAN,
    N_ ("Makes the output {statusCode, headers, body} instead of the body alone."),
    .fallback = "false", .advanced = TRUE },
  { "nextUrl", N_ ("Next page"), CF_SETTING_EXPRESSION,
    N_ ("The address of the next page, or null after the last. It sees the latest response as "
        "$page: {statusCode, headers, body, links, url}."),
    .example = "$page.links.next", .effect = CF_EFFECT_HOST, .advanced = TRUE, .deferred = TRUE },
  { "maxPages", N_ ("Most pages"), CF_SETTING_COUNT,
    N_ ("The step fails if there are more pages than this."), .fallback = "1000",
    .advanced = TRUE },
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
                     "otherwise text. With a next page, a list of them."),
  .summarize = summarize,
  .check = check,
  .perform = perform,
  .resume = resume,
  .error_type = "HttpRequestException",
  .error_code = "HTTP_REQUEST_FAILED",
  .timeout = "30s",
};
