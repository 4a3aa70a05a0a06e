/* The mail task: prepares the message, has a worker send it, and judges the outcome. */
#include "drivers/network/message.h"
#include "drivers/network/smtp.h"
#include "drivers/network/url.h"

typedef struct
{
  CfTask *task;
  gboolean is_probe;
  CURL *handle;
  CfUrl *server;
  CfMessage message;
  CfSmtpOutcome outcome;
  char detail[CURL_ERROR_SIZE];
} Delivery;

static void
delivery_free (Delivery *self)
{
  curl_easy_cleanup (self->handle);
  g_clear_pointer (&self->server, cf_url_free);
  cf_message_clear (&self->message);
  cf_smtp_outcome_clear (&self->outcome);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Delivery, delivery_free)

static gboolean
choose_server (Delivery *self, GError **error)
{
  g_autofree char *address = cf_task_dup_text (self->task, "server");
  g_autofree char *user = cf_network_dup_setting (self->task, "user");
  g_autofree char *password = cf_network_dup_setting (self->task, "password");

  self->server = cf_url_parse (address, "smtp", NULL, error);
  if (self->server == NULL)
    return FALSE;
  if (self->server->has_login)
    return cf_network_refuse (error, _ ("give the login as user and password, not in the address"));
  if (password != NULL && user == NULL)
    return cf_network_refuse (error, _ ("a password needs a user"));

  curl_easy_setopt (self->handle, CURLOPT_CURLU, self->server->parts);
  curl_easy_setopt (self->handle, CURLOPT_PROXY, "");
  curl_easy_setopt (self->handle, CURLOPT_USERNAME, user);
  curl_easy_setopt (self->handle, CURLOPT_PASSWORD, password);
  curl_easy_setopt (self->handle, CURLOPT_USE_SSL,
                    (long) (user && !self->server->is_loopback ? CURLUSESSL_ALL : CURLUSESSL_TRY));
  return TRUE;
}

static gboolean
is_unauthorized (const CfSmtpOutcome *outcome)
{
  return outcome->refusal_code == 530
         || (outcome->result == CURLE_LOGIN_DENIED && outcome->refusal_code / 100 != 4);
}

static CfRetryAdvice
advise (const CfSmtpOutcome *outcome)
{
  if (outcome->refusal_code != 0)
    return outcome->refusal_code < 500 ? CF_RETRY_MAY_HELP : CF_RETRY_CANNOT_HELP;
  if (outcome->data_sent)
    return CF_RETRY_MAY_HARM;
  if (is_unauthorized (outcome) || cf_network_is_untrusted (outcome->result)
      || outcome->result == CURLE_USE_SSL_FAILED)
    return CF_RETRY_CANNOT_HELP;
  return CF_RETRY_MAY_HELP;
}

static char *
explain (Delivery *self)
{
  const CfSmtpOutcome *outcome = &self->outcome;

  if (outcome->result == CURLE_USE_SSL_FAILED)
    return g_strdup (_ ("the server offers no TLS, and a login is never sent without it. Try its "
                        "port 587, or smtps://"));
  if (outcome->refusal == NULL && outcome->data_sent)
    return g_strdup (_ ("the connection ended before the server confirmed the mail, which may "
                        "still arrive"));
  if (outcome->refusal == NULL)
    return cf_network_explain (self->handle, outcome->result, self->detail);
  if (outcome->result == CURLE_LOGIN_DENIED)
    return g_strdup_printf (_ ("the server rejected the login (%s)"), outcome->refusal);
  if (outcome->recipient != NULL)
    return g_strdup_printf (_ ("the server refused the recipient %s (%s), so nobody got the mail"),
                            outcome->recipient, outcome->refusal);
  return g_strdup_printf (_ ("the server refused it (%s)"), outcome->refusal);
}

static CfValue
describe_success (Delivery *self)
{
  const char *origin = self->server->origin;

  if (!self->is_probe)
    return CF_OBJECT ({ CF_LITERAL ("messageId"), cf_string_new (self->message.id, -1) });
  if (self->outcome.logged_in)
    return cf_string_printf (_ ("Logged in to %s. No mail was sent."), origin);
  return cf_string_printf (_ ("Connected to %s without a login. No mail was sent."), origin);
}

static void
conclude (GObject *source, GAsyncResult *work, gpointer data)
{
  g_autoptr (Delivery) self = data;
  g_autofree char *cause = NULL;
  CfFailure failure = {
    .type = is_unauthorized (&self->outcome) ? "UnauthorizedException" : NULL,
    .advice = advise (&self->outcome),
  };

  if (self->outcome.result == CURLE_OK)
    {
      cf_task_succeed (self->task, describe_success (self));
      return;
    }
  cause = explain (self);
  cf_task_fail (self->task, failure,
                self->is_probe ? _ ("Connecting to %s failed: %s.")
                               : _ ("Sending mail through %s failed: %s."),
                self->server->origin, cause);
}

static void
deliver (GTask *work, gpointer source, gpointer data, GCancellable *cancellable)
{
  Delivery *self = data;

  cf_smtp_converse (self->handle, cancellable, &self->outcome);
  g_task_return_boolean (work, TRUE);
}

static void
begin (CfTask *task, gboolean is_probe)
{
  g_autoptr (Delivery) self = g_new0 (Delivery, 1);
  g_autoptr (GError) error = NULL;
  g_autoptr (GTask) work = NULL;

  self->task = task;
  self->is_probe = is_probe;
  self->handle = cf_network_new_handle ("smtp,smtps", self->detail);
  if (!choose_server (self, &error)
      || (!is_probe && !cf_message_init (&self->message, task, self->handle, &error)))
    {
      cf_task_fail (task, (CfFailure){ .advice = CF_RETRY_CANNOT_HELP },
                    is_probe ? _ ("No connection was made: %s.") : _ ("The mail was not sent: %s."),
                    error->message);
      return;
    }

  if (is_probe)
    {
      curl_easy_setopt (self->handle, CURLOPT_CUSTOMREQUEST, "NOOP");
      curl_easy_setopt (self->handle, CURLOPT_NOBODY, 1L);
    }
  work = g_task_new (NULL, cf_task_get_cancellable (task), conclude, self);
  g_task_set_task_data (work, g_steal_pointer (&self), NULL);
  g_task_run_in_thread (work, deliver);
}

void
cf_mail_perform (CfTask *task)
{
  begin (task, FALSE);
}

void
cf_mail_probe (CfTask *task)
{
  begin (task, TRUE);
}
