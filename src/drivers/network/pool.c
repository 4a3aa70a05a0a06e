#include "drivers/network/pool.h"

#include <sys/epoll.h>

#define MAX_IDLE_CONNECTIONS 128L
#define EVENTS_AT_ONCE 64
#define NEVER G_MAXINT64

/* GLib wakes its context whenever a source's descriptors or ready time change, and libcurl changes
 * both several times a request. So the source has one epoll descriptor, and its own deadline. */
struct CfPool
{
  GSource source;
  CURLM *multi;
  int epoll;
  gint64 deadline;
};

static int
watch_socket (CURL *handle, curl_socket_t socket, int wanted, void *data, void *socket_data)
{
  CfPool *self = data;
  struct epoll_event event = {
    .events = (wanted & CURL_POLL_IN ? EPOLLIN : 0) | (wanted & CURL_POLL_OUT ? EPOLLOUT : 0),
    .data.fd = socket,
  };

  if (wanted == CURL_POLL_REMOVE)
    epoll_ctl (self->epoll, EPOLL_CTL_DEL, socket, NULL);
  else if (epoll_ctl (self->epoll, EPOLL_CTL_ADD, socket, &event) != 0)
    epoll_ctl (self->epoll, EPOLL_CTL_MOD, socket, &event);
  return 0;
}

static int
set_deadline (CURLM *multi, long milliseconds, void *data)
{
  CfPool *self = data;

  self->deadline = milliseconds < 0 ? NEVER : g_get_monotonic_time () + milliseconds * 1000;
  return 0;
}

static void
end_transfer (CfTransfer *transfer, CURLcode result)
{
  g_clear_signal_handler (&transfer->cancel_handler, transfer->cancellable);
  curl_multi_remove_handle (transfer->pool->multi, transfer->handle);
  transfer->done (transfer, result);
}

static void
cancel_transfer (GCancellable *cancellable, CfTransfer *transfer)
{
  end_transfer (transfer, CURLE_ABORTED_BY_CALLBACK);
}

static gboolean
prepare (GSource *source, int *timeout)
{
  gint64 left = ((CfPool *) source)->deadline - g_get_monotonic_time ();

  *timeout = (int) CLAMP (left / 1000 + 1, 0, G_MAXINT);
  return left <= 0;
}

static gboolean
check (GSource *source)
{
  return ((CfPool *) source)->deadline <= g_get_monotonic_time ();
}

static gboolean
dispatch (GSource *source, GSourceFunc callback, gpointer data)
{
  CfPool *self = (CfPool *) source;
  struct epoll_event events[EVENTS_AT_ONCE];
  int ready = epoll_wait (self->epoll, events, EVENTS_AT_ONCE, 0);
  CURLMsg *message;
  int left;

  for (int i = 0; i < ready; i++)
    curl_multi_socket_action (self->multi, events[i].data.fd, 0, &left);
  if (check (source))
    {
      self->deadline = NEVER;
      curl_multi_socket_action (self->multi, CURL_SOCKET_TIMEOUT, 0, &left);
    }

  while ((message = curl_multi_info_read (self->multi, &left)) != NULL)
    {
      char *transfer;

      curl_easy_getinfo (message->easy_handle, CURLINFO_PRIVATE, &transfer);
      end_transfer ((CfTransfer *) transfer, message->data.result);
    }
  return G_SOURCE_CONTINUE;
}

static void
finalize (GSource *source)
{
  CfPool *self = (CfPool *) source;

  curl_multi_cleanup (self->multi);
  close (self->epoll);
}

CfPool *
cf_pool_new (void)
{
  static GSourceFuncs functions = { prepare, check, dispatch, finalize };
  int epoll = epoll_create1 (EPOLL_CLOEXEC);
  CfPool *self;

  if (epoll < 0)
    return NULL;

  self = (CfPool *) g_source_new (&functions, sizeof (CfPool));
  self->epoll = epoll;
  self->deadline = NEVER;
  self->multi = curl_multi_init ();
  curl_multi_setopt (self->multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
  curl_multi_setopt (self->multi, CURLMOPT_SOCKETDATA, self);
  curl_multi_setopt (self->multi, CURLMOPT_TIMERFUNCTION, set_deadline);
  curl_multi_setopt (self->multi, CURLMOPT_TIMERDATA, self);
  curl_multi_setopt (self->multi, CURLMOPT_MAXCONNECTS, MAX_IDLE_CONNECTIONS);

  g_source_add_unix_fd (&self->source, epoll, G_IO_IN);
  /* Or else GLib would take the descriptor out and put it back around each dispatch. */
  g_source_set_can_recurse (&self->source, TRUE);
  g_source_attach (&self->source, g_main_context_get_thread_default ());
  return self;
}

void
cf_pool_free (CfPool *self)
{
  if (self == NULL)
    return;
  g_source_destroy (&self->source);
  g_source_unref (&self->source);
}

void
cf_pool_start (CfPool *self, CfTransfer *transfer)
{
  transfer->pool = self;
  curl_easy_setopt (transfer->handle, CURLOPT_PRIVATE, transfer);
  if (g_cancellable_is_cancelled (transfer->cancellable))
    transfer->done (transfer, CURLE_ABORTED_BY_CALLBACK);
  else if (curl_multi_add_handle (self->multi, transfer->handle) != CURLM_OK)
    transfer->done (transfer, CURLE_FAILED_INIT);
  else
    transfer->cancel_handler = g_signal_connect (transfer->cancellable, "cancelled",
                                                 G_CALLBACK (cancel_transfer), transfer);
}
