#include "drivers/network/pool.h"
#include "support/web-server.h"

#define AT_ONCE 100

static guint answered;

static size_t
ignore_body (char *bytes, size_t size, size_t length, void *data)
{
  return length;
}

static void
count_answer (CfTransfer *transfer, CURLcode result)
{
  g_assert_cmpint (result, ==, CURLE_OK);
  curl_easy_cleanup (transfer->handle);
  answered++;
}

/* The server answers none of them until all have arrived. */
static void
test_many_at_once (void)
{
  g_autoptr (WebServer) web = web_server_start ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autofree char *url = g_strdup_printf ("%s/gather/%d", web->url, AT_ONCE);
  g_auto (CfValue) requests = CF_UNDEFINED;
  CfPool *pool = cf_pool_new ();
  CfTransfer transfers[AT_ONCE];

  for (guint i = 0; i < AT_ONCE; i++)
    {
      transfers[i] = (CfTransfer){ curl_easy_init (), cancellable, count_answer };
      curl_easy_setopt (transfers[i].handle, CURLOPT_URL, url);
      curl_easy_setopt (transfers[i].handle, CURLOPT_PROXY, "");
      curl_easy_setopt (transfers[i].handle, CURLOPT_WRITEFUNCTION, ignore_body);
      cf_pool_start (pool, &transfers[i]);
    }
  while (answered < AT_ONCE)
    g_main_context_iteration (NULL, TRUE);
  cf_pool_free (pool);

  requests = web_server_take_requests (web);
  g_assert_cmpuint (requests.length, ==, AT_ONCE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pool/many-at-once", test_many_at_once);
  return g_test_run ();
}
