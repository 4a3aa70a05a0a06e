#include "drivers/network/smtp.h"

#include <sys/socket.h>

#define RECIPIENT_COMMAND "RCPT TO:"
#define MAX_REFUSAL_BYTES 1000
/* How soon a cancel is seen during the name lookup, when there is no socket to shut. */
#define LOOKUP_POLL_MILLISECONDS 50

typedef struct
{
  GCancellable *cancellable;
  GHashTable *sockets; /* each open one, to its handler on the cancellable */
  CfSmtpOutcome *outcome;
  gboolean quitting;
} Conversation;

static void
hang_up (GCancellable *cancellable, gpointer socket)
{
  shutdown (GPOINTER_TO_INT (socket), SHUT_RDWR);
}

static int
adopt_socket (void *data, curl_socket_t socket, curlsocktype purpose)
{
  Conversation *self = data;
  gpointer key = GINT_TO_POINTER (socket);
  gulong handler = g_cancellable_connect (self->cancellable, G_CALLBACK (hang_up), key, NULL);

  g_hash_table_insert (self->sockets, key, GSIZE_TO_POINTER (handler));
  return handler != 0 ? CURL_SOCKOPT_OK : CURL_SOCKOPT_ERROR;
}

static int
close_socket (void *data, curl_socket_t socket)
{
  Conversation *self = data;
  gpointer key = GINT_TO_POINTER (socket);

  g_cancellable_disconnect (self->cancellable,
                            GPOINTER_TO_SIZE (g_hash_table_lookup (self->sockets, key)));
  g_hash_table_remove (self->sockets, key);
  return close (socket);
}

static void
stop_listening (gpointer socket, gpointer handler, gpointer unused)
{
  shutdown (GPOINTER_TO_INT (socket), SHUT_RD);
}

static void
note_command (Conversation *self, const char *line)
{
  CfSmtpOutcome *outcome = self->outcome;

  /* The outcome is settled, so the answer is not worth a wait. */
  if (g_str_equal (line, "QUIT"))
    {
      self->quitting = TRUE;
      g_hash_table_foreach (self->sockets, stop_listening, NULL);
      return;
    }

  /* If libcurl goes on, as with HELO after a refused EHLO, that refusal was not the end. */
  cf_smtp_outcome_clear (outcome);
  if (g_str_has_prefix (line, RECIPIENT_COMMAND))
    outcome->recipient = g_strdup (line + strlen (RECIPIENT_COMMAND));
}

static void
note_reply (CfSmtpOutcome *outcome, const char *line)
{
  gint64 code = g_ascii_strtoll (line, NULL, 10);

  outcome->logged_in |= code == 235;
  outcome->data_sent |= code == 354;
  if (code < 400 || code >= 600
      || (outcome->refusal != NULL && strlen (outcome->refusal) > MAX_REFUSAL_BYTES))
    return;

  /* A reply comes line by line, each with the code, and the cause is seldom in the last. */
  g_autofree char *begun = g_steal_pointer (&outcome->refusal);
  const char *words = line + strspn (line, G_CSET_DIGITS);
  words += *words == '-' || *words == ' ';
  outcome->refusal_code = (int) code;
  outcome->refusal = g_strchomp (begun != NULL ? g_strconcat (begun, " ", words, NULL)
                                               : g_strdup_printf ("%d %s", (int) code, words));
}

static int
overhear (CURL *handle, curl_infotype kind, char *bytes, size_t length, void *data)
{
  Conversation *self = data;
  g_autofree char *line = NULL;

  if (self->quitting || (kind != CURLINFO_HEADER_IN && kind != CURLINFO_HEADER_OUT))
    return 0;

  line = g_strchomp (g_utf8_make_valid (bytes, (gssize) length));
  if (kind == CURLINFO_HEADER_OUT)
    note_command (self, line);
  else
    note_reply (self->outcome, line);
  return 0;
}

void
cf_smtp_converse (CURL *handle, GCancellable *cancellable, CfSmtpOutcome *outcome)
{
  g_autoptr (GHashTable) sockets = g_hash_table_new (NULL, NULL);
  Conversation self = { cancellable, sockets, outcome };
  /* Its own multi handle ends here, and so every connection does while `self` still exists. */
  CURLM *multi = curl_multi_init ();
  int running = 1;
  CURLMsg *end;

  curl_easy_setopt (handle, CURLOPT_FORBID_REUSE, 1L);
  /* The task's timeout decides. libcurl would give up on a reply after two minutes. */
  curl_easy_setopt (handle, CURLOPT_SERVER_RESPONSE_TIMEOUT, (long) G_MAXINT / 1000);
  curl_easy_setopt (handle, CURLOPT_SOCKOPTFUNCTION, adopt_socket);
  curl_easy_setopt (handle, CURLOPT_SOCKOPTDATA, &self);
  curl_easy_setopt (handle, CURLOPT_CLOSESOCKETFUNCTION, close_socket);
  curl_easy_setopt (handle, CURLOPT_CLOSESOCKETDATA, &self);
  curl_easy_setopt (handle, CURLOPT_DEBUGFUNCTION, overhear);
  curl_easy_setopt (handle, CURLOPT_DEBUGDATA, &self);
  curl_easy_setopt (handle, CURLOPT_VERBOSE, 1L);

  curl_multi_add_handle (multi, handle);
  while (curl_multi_perform (multi, &running) == CURLM_OK && running > 0
         && !g_cancellable_is_cancelled (cancellable))
    curl_multi_poll (multi, NULL, 0, LOOKUP_POLL_MILLISECONDS, NULL);
  end = curl_multi_info_read (multi, &running);
  outcome->result = end != NULL ? end->data.result : CURLE_ABORTED_BY_CALLBACK;

  g_hash_table_foreach (sockets, stop_listening, NULL);
  curl_multi_remove_handle (multi, handle);
  curl_multi_cleanup (multi);
  curl_easy_setopt (handle, CURLOPT_VERBOSE, 0L);
}

void
cf_smtp_outcome_clear (CfSmtpOutcome *outcome)
{
  outcome->refusal_code = 0;
  g_clear_pointer (&outcome->refusal, g_free);
  g_clear_pointer (&outcome->recipient, g_free);
}
