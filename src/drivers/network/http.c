/* The HTTP request task: sends, follows redirects, and judges the outcome. */
#include "drivers/network/download.h"
#include "drivers/network/pool.h"
#include "drivers/network/request.h"
#include "drivers/network/response.h"

#define MAX_BODY_MIB 128
#define MAX_HEADER_LINES 1000

typedef struct
{
  CfTransfer transfer;
  CfTask *task;
  CfRequest request;
  GString *bytes;
  CfDownload *download;
  char *saved_path;
  GError *fault; /* a reason of our own to give up */
  char *reason;  /* the words after the status, such as "Not Found" */
  guint header_lines;
  gboolean sent;      /* the present request has begun to leave */
  gboolean performed; /* a POST or PATCH was answered by a redirect to its result */
  char detail[CURL_ERROR_SIZE];
} Exchange;

static gpointer
create_pool (void)
{
  return cf_pool_new ();
}

static const CfShared shared_pool = { create_pool, (GDestroyNotify) cf_pool_free };

/* Returns the task, which is ended last because that may free the pool. */
static CfTask *
exchange_free (Exchange *self)
{
  CfTask *task = self->task;

  curl_easy_cleanup (self->transfer.handle);
  cf_request_clear (&self->request);
  g_string_free (self->bytes, TRUE);
  g_clear_pointer (&self->download, cf_download_free);
  g_clear_error (&self->fault);
  g_free (self->saved_path);
  g_free (self->reason);
  g_free (self);
  return task;
}

static gboolean
is_success (long status)
{
  return status >= 200 && status < 300;
}

/* When a reused connection dies, libcurl sends the request again on a new one without asking. */
static int
allow_sending (void *data, char *server, char *client, int server_port, int client_port)
{
  Exchange *self = data;

  if (self->sent && !cf_request_is_repeatable (&self->request))
    {
      cf_network_refuse (&self->fault, _ ("the connection closed before the server answered"));
      return CURL_PREREQFUNC_ABORT;
    }
  self->sent = TRUE;
  return CURL_PREREQFUNC_OK;
}

static size_t
receive_header (char *line, size_t size, size_t length, void *data)
{
  Exchange *self = data;
  const gsize before_reason = strlen ("HTTP/1.1 200 ");

  if (length > before_reason && memcmp (line, "HTTP/1.", strlen ("HTTP/1.")) == 0)
    {
      g_free (self->reason);
      self->reason = g_utf8_make_valid (line + before_reason, (gssize) (length - before_reason));
    }
  if (++self->header_lines <= MAX_HEADER_LINES)
    return length;
  cf_network_refuse (&self->fault, _ ("the response has more than %d headers"), MAX_HEADER_LINES);
  return CURL_WRITEFUNC_ERROR;
}

static size_t
receive_body (char *bytes, size_t size, size_t length, void *data)
{
  Exchange *self = data;

  if (self->fault != NULL)
    return CURL_WRITEFUNC_ERROR;

  if (self->download != NULL && is_success (cf_response_get_status (self->transfer.handle)))
    cf_download_write (self->download, bytes, length, &self->fault);
  else if (self->bytes->len + length <= (gsize) MAX_BODY_MIB << 20)
    g_string_append_len (self->bytes, bytes, (gssize) length);
  else
    cf_network_refuse (&self->fault,
                       _ ("the response is larger than %d MiB. Set saveTo to keep it as a file"),
                       MAX_BODY_MIB);
  return self->fault == NULL ? length : CURL_WRITEFUNC_ERROR;
}

static gboolean
asks_to_come_back (long status)
{
  return status == 408 || status == 429 || status == 503;
}

static CfRetryAdvice
advise (Exchange *self, CURLcode result, long status)
{
  gboolean declined = asks_to_come_back (status) || (status >= 400 && status < 500);

  if (self->performed || (self->sent && !declined && !cf_request_is_repeatable (&self->request)))
    return CF_RETRY_MAY_HARM;
  if (asks_to_come_back (status) || status >= 500)
    return CF_RETRY_MAY_HELP;
  if (status >= 300 || self->fault != NULL || cf_network_is_untrusted (result))
    return CF_RETRY_CANNOT_HELP;
  return CF_RETRY_MAY_HELP;
}

static char *
explain (Exchange *self, CURLcode result, long status)
{
  if (self->fault != NULL && status < 400)
    return g_strdup (self->fault->message);
  if (result != CURLE_OK && status < 400)
    return cf_network_explain (self->transfer.handle, result, self->detail);
  if (self->reason == NULL || *g_strstrip (self->reason) == '\0')
    return g_strdup_printf (_ ("the server answered %ld"), status);
  return g_strdup_printf (_ ("the server answered %ld %s"), status, self->reason);
}

static void
fail (Exchange *self, CURLcode result)
{
  CURL *handle = self->transfer.handle;
  long status = self->sent ? cf_response_get_status (handle) : 0;
  g_autofree char *cause = explain (self, result, status);
  g_autofree char *label = g_steal_pointer (&self->request.label);
  g_autofree char *detour = self->request.redirects ? g_strdup (self->request.url->origin) : NULL;
  CfFailure failure = {
    .type = status == 401 || status == 403 ? "UnauthorizedException" : NULL,
    .advice = advise (self, result, status),
  };

  if (status != 0)
    {
      CfValue body = CF_NULL;

      if (result == CURLE_OK)
        cf_response_decode (handle, self->bytes, &body, NULL);
      failure.details = cf_response_describe (handle, body);
      failure.retry_after = cf_response_get_retry_after (handle);
    }

  if (detour != NULL)
    cf_task_fail (exchange_free (self), failure, _ ("%s failed after a redirect to %s: %s."), label,
                  detour, cause);
  else
    cf_task_fail (exchange_free (self), failure, _ ("%s failed: %s."), label, cause);
}

static gboolean
take_body (Exchange *self, CfValue *body)
{
  if (self->download == NULL)
    return cf_response_decode (self->transfer.handle, self->bytes, body, &self->fault);

  *body = CF_OBJECT ({ CF_LITERAL ("path"), cf_string_new (self->saved_path, -1) });
  return cf_download_keep (self->download, &self->fault);
}

static void
succeed (Exchange *self, CfValue output)
{
  if (cf_value_is_truthy (cf_task_get (self->task, "fullResponse")))
    output = cf_response_describe (self->transfer.handle, output);
  cf_task_succeed (exchange_free (self), output);
}

static void
send_request (Exchange *self)
{
  self->sent = FALSE;
  self->header_lines = 0;
  g_clear_pointer (&self->reason, g_free);
  g_string_truncate (self->bytes, 0);
  cf_request_apply (&self->request, self->transfer.handle);
  cf_pool_start (self->transfer.pool, &self->transfer);
}

/* libcurl could follow redirects itself, but it would pass most headers on to any server. */
static gboolean
redirect (Exchange *self, long status, const char *location)
{
  self->performed |= status <= 303 && !cf_request_is_repeatable (&self->request);
  return cf_request_redirect (&self->request, status, location, &self->fault);
}

static void
conclude (CfTransfer *transfer, CURLcode result)
{
  Exchange *self = (Exchange *) transfer;
  long status = result == CURLE_OK ? cf_response_get_status (transfer->handle) : 0;
  const char *location = status != 0 ? cf_response_get_redirect (transfer->handle) : NULL;
  g_auto (CfValue) body = CF_UNDEFINED;

  if (location != NULL && redirect (self, status, location))
    send_request (self);
  else if (is_success (status) && take_body (self, &body))
    succeed (self, cf_value_steal (&body));
  else
    fail (self, result);
}

/* This comes before the request, which should not be made if its answer cannot be kept. */
static gboolean
prepare_download (Exchange *self)
{
  g_autofree char *name = cf_task_dup_text (self->task, "saveTo");
  g_autofree char *path = name ? cf_task_resolve_path (self->task, name) : NULL;

  if (path == NULL)
    return TRUE;
  self->saved_path = g_filename_display_name (path);
  self->download = cf_download_new (path, &self->fault);
  return self->download != NULL;
}

void
cf_http_perform (CfTask *task)
{
  Exchange *self = g_new0 (Exchange, 1);
  CURL *handle = cf_network_new_handle ("http,https", self->detail);

  self->task = task;
  self->bytes = g_string_new (NULL);
  self->transfer = (CfTransfer){ handle, cf_task_get_cancellable (task), conclude,
                                 cf_task_get_shared (task, &shared_pool) };
  curl_easy_setopt (handle, CURLOPT_PREREQFUNCTION, allow_sending);
  curl_easy_setopt (handle, CURLOPT_PREREQDATA, self);
  curl_easy_setopt (handle, CURLOPT_HEADERFUNCTION, receive_header);
  curl_easy_setopt (handle, CURLOPT_HEADERDATA, self);
  curl_easy_setopt (handle, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
  curl_easy_setopt (handle, CURLOPT_WRITEFUNCTION, receive_body);
  curl_easy_setopt (handle, CURLOPT_WRITEDATA, self);

  if (cf_request_init (&self->request, task, &self->fault) && prepare_download (self)
      && self->transfer.pool != NULL)
    send_request (self);
  else
    fail (self, CURLE_FAILED_INIT);
}
