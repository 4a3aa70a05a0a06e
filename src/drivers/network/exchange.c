#include "drivers/network/exchange.h"

#include "drivers/network/response.h"

#define MAX_BODY_MIB 128
#define MAX_HEADERS 1000
#define FRAMING_LINES 2 /* the status before the headers, and the empty line after them */

static gpointer
create_pool (void)
{
  return cf_pool_new ();
}

static const CfShared shared_pool = { create_pool, (GDestroyNotify) cf_pool_free };

CfTask *
cf_exchange_free (CfExchange *self)
{
  CfTask *task = self->task;

  curl_easy_cleanup (self->transfer.handle);
  cf_request_clear (&self->request);
  g_string_free (self->bytes, TRUE);
  g_clear_pointer (&self->download, cf_download_free);
  g_clear_pointer (&self->unpacker, cf_unpacker_free);
  g_clear_error (&self->fault);
  g_free (self->reason);
  g_free (self);
  return task;
}

long
cf_exchange_get_status (CfExchange *self)
{
  return self->sent ? cf_response_get_status (self->transfer.handle) : 0;
}

gboolean
cf_exchange_has_success_status (CfExchange *self)
{
  return cf_exchange_get_status (self) / 100 == 2;
}

/* When a reused connection dies, libcurl sends the request again on a new one without asking. */
static int
allow_sending (void *data, char *server, char *client, int server_port, int client_port)
{
  CfExchange *self = data;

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
  CfExchange *self = data;
  const gsize before_reason = strlen ("HTTP/1.1 200 ");

  if (length > before_reason && memcmp (line, "HTTP/1.", strlen ("HTTP/1.")) == 0)
    {
      g_free (self->reason);
      self->reason = g_utf8_make_valid (line + before_reason, (gssize) (length - before_reason));
    }
  self->has_head |= (*line == '\r' || *line == '\n') && cf_exchange_get_status (self) != 0;
  if (++self->header_lines <= MAX_HEADERS + FRAMING_LINES)
    return length;
  cf_network_refuse (&self->fault, _ ("the response has more than %d headers"), MAX_HEADERS);
  return CURL_WRITEFUNC_ERROR;
}

static gboolean
keep_bytes (gpointer data, const char *bytes, gsize length, GError **error)
{
  CfExchange *self = data;

  if (self->download != NULL && cf_exchange_has_success_status (self))
    return cf_download_write (self->download, bytes, length, error);
  if (self->bytes->len + length > (gsize) MAX_BODY_MIB << 20)
    return cf_network_refuse (
        error, _ ("the response is larger than %d MiB. Set saveTo to keep it as a file"),
        MAX_BODY_MIB);
  g_string_append_len (self->bytes, bytes, (gssize) length);
  return TRUE;
}

static size_t
receive_body (char *bytes, size_t size, size_t length, void *data)
{
  CfExchange *self = data;

  if (self->fault == NULL && self->unpacker == NULL)
    {
      g_autofree char *encoding = cf_response_dup_encoding (self->transfer.handle);
      self->unpacker = cf_unpacker_new (encoding, keep_bytes, self, &self->fault);
    }
  if (self->fault != NULL || !cf_unpacker_feed (self->unpacker, bytes, length, &self->fault))
    return CURL_WRITEFUNC_ERROR;
  return length;
}

static void
end_transfer (CfTransfer *transfer, CURLcode result)
{
  CfExchange *self = (CfExchange *) transfer;

  /* To libcurl, a connection that closes among the headers is a response with no body. */
  if (result == CURLE_OK
      && (!self->has_head || (self->unpacker != NULL && !cf_unpacker_is_whole (self->unpacker))))
    result = CURLE_PARTIAL_FILE;
  /* That is its word for a header over 100 KiB. */
  if (result == CURLE_OUT_OF_MEMORY && self->sent && !self->has_head && self->fault == NULL)
    cf_network_refuse (&self->fault, _ ("a header of the response is too long"));
  self->done (transfer, result);
}

static gboolean
asks_to_come_back (long status)
{
  return status == 408 || status == 429 || status == 503;
}

static CfRetryAdvice
advise (CfExchange *self, CURLcode result, long status)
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

CfFailure
cf_exchange_judge (CfExchange *self, CURLcode result)
{
  long status = cf_exchange_get_status (self);

  return (CfFailure){
    .type = status == 401 || status == 403 ? "UnauthorizedException" : NULL,
    .advice = advise (self, result, status),
    .retry_after = status != 0 ? cf_response_get_retry_after (self->transfer.handle) : 0,
  };
}

/* Only libcurl's message tells what it dialled. A port other than the server's is a proxy's. */
static gboolean
missed_proxy (CfExchange *self, CURLcode result)
{
  const char *dialled = strstr (self->detail, " port ");

  return result == CURLE_COULDNT_CONNECT && dialled != NULL
         && strtol (dialled + strlen (" port "), NULL, 10) != cf_url_get_port (self->request.url);
}

static char *
find_cause (CfExchange *self, CURLcode result)
{
  long status = cf_exchange_get_status (self);

  if (self->fault != NULL && status < 400)
    return g_strdup (self->fault->message);
  if (missed_proxy (self, result))
    return g_strdup_printf (_ ("the proxy could not be reached (%s)"), self->detail);
  if (result != CURLE_OK && status < 400)
    return cf_network_explain (self->transfer.handle, result, self->detail);
  if (self->reason == NULL || *g_strstrip (self->reason) == '\0')
    return g_strdup_printf (_ ("the server answered %ld"), status);
  return g_strdup_printf (_ ("the server answered %ld %s"), status, self->reason);
}

char *
cf_exchange_explain (CfExchange *self, CURLcode result)
{
  g_autofree char *cause = find_cause (self, result);

  if (cf_exchange_get_status (self) == 0 && advise (self, result, 0) == CF_RETRY_MAY_HARM)
    return g_strdup_printf (_ ("%s, so the outcome is unknown"), cause);
  return g_steal_pointer (&cause);
}

void
cf_exchange_send (CfExchange *self)
{
  self->sent = self->has_head = FALSE;
  self->header_lines = 0;
  g_clear_pointer (&self->reason, g_free);
  g_clear_pointer (&self->unpacker, cf_unpacker_free);
  g_string_truncate (self->bytes, 0);
  if (self->fault != NULL || self->transfer.pool == NULL)
    {
      self->transfer.done (&self->transfer, CURLE_FAILED_INIT);
      return;
    }
  cf_request_apply (&self->request, self->transfer.handle);
  cf_pool_start (self->transfer.pool, &self->transfer);
}

void
cf_exchange_init (CfExchange *self, CfTask *task, void (*done) (CfTransfer *, CURLcode))
{
  CURL *handle = cf_network_new_handle ("http,https", self->detail);

  self->task = task;
  self->done = done;
  self->bytes = g_string_new (NULL);
  self->transfer = (CfTransfer){ handle, cf_task_get_cancellable (task), end_transfer,
                                 cf_task_get_shared (task, &shared_pool) };
  /* An HTTP/2 server turns requests away unread whenever it retires a busy connection, and libcurl
   * does not tell those from one that was lost. A POST could then not be sent again. */
  curl_easy_setopt (handle, CURLOPT_HTTP_VERSION, (long) CURL_HTTP_VERSION_1_1);
  curl_easy_setopt (handle, CURLOPT_PREREQFUNCTION, allow_sending);
  curl_easy_setopt (handle, CURLOPT_PREREQDATA, self);
  curl_easy_setopt (handle, CURLOPT_HEADERFUNCTION, receive_header);
  curl_easy_setopt (handle, CURLOPT_HEADERDATA, self);
  curl_easy_setopt (handle, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
  curl_easy_setopt (handle, CURLOPT_WRITEFUNCTION, receive_body);
  curl_easy_setopt (handle, CURLOPT_WRITEDATA, self);
}
