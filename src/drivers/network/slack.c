/* The Slack task: posts to an incoming webhook or through the Web API, and reads the verdict. */
#include "drivers/network/exchange.h"
#include "drivers/network/response.h"

#define MIN_WAIT_MILLISECONDS 1000
#define MAX_MESSAGE_CHARACTERS 40000 /* Slack would drop the rest, and still say "ok" */
#define MAX_CODE_LENGTH 64
#define UNAUTHORIZED "UnauthorizedException"

typedef struct
{
  CfExchange exchange;
  gboolean is_probe;
} Call;

/* Slack's codes that need more than the usual: a SlackException that no retry would mend. */
typedef struct
{
  const char *code;
  const char *type;
  CfRetryAdvice advice;
  const char *hint;
} Refusal;

static const char check_token[] = N_ ("Check the token.");
static const char check_webhook[] = N_ ("Check the webhook’s address, or make a new one.");

static const Refusal refusals[] = {
  { "not_authed", UNAUTHORIZED, CF_RETRY_CANNOT_HELP, check_token },
  { "invalid_auth", UNAUTHORIZED, CF_RETRY_CANNOT_HELP, check_token },
  { "account_inactive", UNAUTHORIZED, CF_RETRY_CANNOT_HELP, check_token },
  { "token_expired", UNAUTHORIZED, CF_RETRY_CANNOT_HELP, check_token },
  { "token_revoked", UNAUTHORIZED, CF_RETRY_CANNOT_HELP, check_token },
  { "not_allowed_token_type", UNAUTHORIZED, CF_RETRY_CANNOT_HELP, check_token },
  { "no_permission", UNAUTHORIZED, CF_RETRY_CANNOT_HELP },
  { "access_denied", UNAUTHORIZED, CF_RETRY_CANNOT_HELP },
  { "team_access_not_granted", UNAUTHORIZED, CF_RETRY_CANNOT_HELP },
  { "missing_scope", UNAUTHORIZED, CF_RETRY_CANNOT_HELP,
    N_ ("Give the app the chat:write scope.") },
  { "invalid_token", UNAUTHORIZED, CF_RETRY_CANNOT_HELP, check_webhook },
  { "no_service", UNAUTHORIZED, CF_RETRY_CANNOT_HELP, check_webhook },
  { "no_service_id", UNAUTHORIZED, CF_RETRY_CANNOT_HELP, check_webhook },
  { "no_active_hooks", UNAUTHORIZED, CF_RETRY_CANNOT_HELP, check_webhook },
  { "no_team", UNAUTHORIZED, CF_RETRY_CANNOT_HELP, check_webhook },
  { "team_disabled", UNAUTHORIZED, CF_RETRY_CANNOT_HELP, check_webhook },
  { "channel_not_found", NULL, CF_RETRY_CANNOT_HELP, N_ ("Check the channel’s name or ID.") },
  { "not_in_channel", NULL, CF_RETRY_CANNOT_HELP, N_ ("Invite the app to the channel.") },
  { "no_text", NULL, CF_RETRY_CANNOT_HELP, N_ ("The message is empty.") },
  { "ratelimited", NULL, CF_RETRY_MAY_HELP },
  { "rate_limited", NULL, CF_RETRY_MAY_HELP },
  { "service_unavailable", NULL, CF_RETRY_MAY_HELP },
  { "request_timeout", NULL, CF_RETRY_MAY_HELP },
  { "team_added_to_org", NULL, CF_RETRY_MAY_HELP },
  { "org_login_required", NULL, CF_RETRY_MAY_HELP },
  { "internal_error", NULL, CF_RETRY_MAY_HARM },
  { "fatal_error", NULL, CF_RETRY_MAY_HARM },
};

static const Refusal *
find_refusal (const char *code)
{
  for (guint i = 0; i < G_N_ELEMENTS (refusals); i++)
    if (g_strcmp0 (refusals[i].code, code) == 0)
      return &refusals[i];
  return NULL;
}

/* "ok", an error's code, or NULL. A webhook answers with the bare word, the API with JSON. Other
 * text is never passed on: a page from some other server may quote the webhook's path. */
static char *
dup_verdict (CfValue answer)
{
  CfValue ok = cf_object_get (answer, "ok");
  CfValue word = answer.type == CF_VALUE_STRING ? answer : cf_object_get (answer, "error");
  g_autofree char *code = g_strstrip (cf_value_dup_text (word));
  gsize length = strspn (code, G_CSET_a_2_z G_CSET_DIGITS "_");

  if (cf_value_equal (ok, CF_BOOLEAN (TRUE)))
    return g_strdup ("ok");
  if (length == 0 || length > MAX_CODE_LENGTH || code[length] != '\0')
    return NULL;
  return g_steal_pointer (&code);
}

static void
give_up (Call *self, CfFailure failure, const char *cause, const char *hint)
{
  gboolean is_probe = self->is_probe;

  cf_task_fail (cf_exchange_free (&self->exchange), failure,
                is_probe ? _ ("Connecting to Slack failed: %s.%s%s")
                         : _ ("Posting to Slack failed: %s.%s%s"),
                cause, hint ? " " : "", hint ? _ (hint) : "");
}

static void
fail (Call *self, CURLcode result, const char *code)
{
  CfExchange *exchange = &self->exchange;
  long status = cf_exchange_get_status (exchange);
  gboolean in_success = result == CURLE_OK && cf_exchange_has_success_status (exchange);
  const Refusal *refusal = find_refusal (code);
  CfFailure failure = cf_exchange_judge (exchange, result);
  g_autofree char *cause = NULL;

  if (code != NULL)
    cause = g_strdup_printf (_ ("it answered “%s”"), code);
  else if (in_success)
    cause = g_strdup (_ ("the answer is not one that Slack gives. Check the address"));
  else
    cause = cf_exchange_explain (exchange, result);

  if (refusal != NULL)
    {
      failure.type = refusal->type;
      failure.advice = refusal->advice;
    }
  else if (in_success && code != NULL)
    failure.advice = CF_RETRY_CANNOT_HELP;
  if (status == 429 && !self->is_probe)
    {
      failure.advice = CF_RETRY_AS_TOLD;
      failure.retry_after = MAX (failure.retry_after, MIN_WAIT_MILLISECONDS);
    }
  if (status != 0)
    failure.details = CF_OBJECT ({ CF_LITERAL ("statusCode"), CF_NUMBER (status) },
                                 { CF_LITERAL ("slackError"), cf_string_new (code, -1) });
  give_up (self, failure, cause, refusal ? refusal->hint : NULL);
}

static CfValue
describe_login (CfValue answer)
{
  g_autofree char *user = cf_value_dup_text (cf_object_get (answer, "user"));
  g_autofree char *team = cf_value_dup_text (cf_object_get (answer, "team"));

  if (*team == '\0')
    return cf_string_new (_ ("Slack knows this webhook. Nothing was posted."), -1);
  return cf_string_printf (_ ("Logged in to the Slack workspace “%s” as %s."), team, user);
}

static void
conclude (CfTransfer *transfer, CURLcode result)
{
  Call *self = (Call *) transfer;
  CfExchange *exchange = &self->exchange;
  g_auto (CfValue) answer = CF_NULL;
  g_autofree char *code = NULL;
  gboolean accepted;

  if (result == CURLE_OK)
    cf_response_decode (transfer->handle, exchange->bytes, &answer, NULL);
  code = dup_verdict (answer);
  accepted = g_strcmp0 (code, "ok") == 0 && cf_exchange_has_success_status (exchange);

  /* Only a webhook that exists complains of a missing text. */
  if (self->is_probe && (accepted || g_strcmp0 (code, "no_text") == 0))
    cf_task_succeed (cf_exchange_free (exchange), describe_login (answer));
  else if (accepted)
    cf_task_succeed (cf_exchange_free (exchange), CF_UNDEFINED);
  else
    fail (self, result, code);
}

static void
call (CfTask *task, const char *method, CfValue arguments, gboolean is_probe)
{
  Call *self = g_new0 (Call, 1);
  CfExchange *exchange = &self->exchange;
  g_autofree char *webhook = cf_network_dup_setting (task, "webhook");
  g_autofree char *token = cf_network_dup_setting (task, "token");
  g_autofree char *api = cf_value_dup_text (cf_task_get (task, "apiUrl"));
  g_autofree char *address = g_build_path ("/", g_strstrip (api), method, NULL);
  g_autofree char *text = cf_value_dup_text (cf_object_get (arguments, "text"));

  self->is_probe = is_probe;
  cf_exchange_init (exchange, task, conclude);
  if (g_utf8_strlen (text, -1) > MAX_MESSAGE_CHARACTERS)
    cf_network_refuse (&exchange->fault,
                       _ ("the message is longer than the %d characters that Slack keeps. Shorten "
                          "it, for example with slice()"),
                       MAX_MESSAGE_CHARACTERS);
  else if (webhook != NULL)
    cf_request_init_post (&exchange->request, webhook, NULL, arguments, &exchange->fault);
  else if (token != NULL)
    cf_request_init_post (&exchange->request, address, token, arguments, &exchange->fault);
  else
    cf_network_refuse (&exchange->fault, _ ("the webhook or token is empty"));
  cf_exchange_send (exchange);
}

void
cf_slack_perform (CfTask *task)
{
  CfValue channel = cf_task_get (task, "channel");
  /* Or else Slack would find mentions and links in inserted text, and fetch the links. */
  g_auto (CfValue) arguments =
      CF_OBJECT ({ CF_LITERAL ("text"), cf_value_to_string (cf_task_get (task, "message")) },
                 { CF_LITERAL ("parse"), CF_LITERAL ("none") },
                 { CF_LITERAL ("link_names"), CF_BOOLEAN (FALSE) },
                 { CF_LITERAL ("unfurl_links"), CF_BOOLEAN (FALSE) },
                 { CF_LITERAL ("unfurl_media"), CF_BOOLEAN (FALSE) });

  if (channel.type != CF_VALUE_UNDEFINED)
    cf_object_set (&arguments, "channel", cf_value_to_string (channel));
  call (task, "chat.postMessage", arguments, FALSE);
}

void
cf_slack_probe (CfTask *task)
{
  g_auto (CfValue) nothing = cf_object_new (0);

  call (task, "auth.test", nothing, TRUE);
}
