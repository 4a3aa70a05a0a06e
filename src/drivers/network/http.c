/* The HTTP request task: follows redirects, and gives a response or hands back a page. */
#include "drivers/network/exchange.h"
#include "drivers/network/links.h"
#include "drivers/network/response.h"

static void
fail (CfExchange *self, CURLcode result)
{
  CURL *handle = self->transfer.handle;
  g_autofree char *cause = cf_exchange_explain (self, result);
  g_autofree char *label = g_steal_pointer (&self->request.label);
  g_autofree char *detour = self->request.redirects ? g_strdup (self->request.url->origin) : NULL;
  CfFailure failure = cf_exchange_judge (self, result);

  if (cf_exchange_get_status (self) != 0)
    {
      CfValue body = CF_NULL;

      if (result == CURLE_OK)
        cf_response_decode (handle, self->bytes, &body, NULL);
      failure.details = cf_response_describe (handle, body);
    }

  if (detour != NULL)
    cf_task_fail (cf_exchange_free (self), failure, _ ("%s failed after a redirect to %s: %s."),
                  label, detour, cause);
  else
    cf_task_fail (cf_exchange_free (self), failure, _ ("%s failed: %s."), label, cause);
}

static char *
dup_download_path (CfTask *task)
{
  g_autofree char *name = cf_task_dup_text (task, "saveTo");

  return name != NULL ? cf_task_resolve_path (task, name) : NULL;
}

static gboolean
take_body (CfExchange *self, CfValue *body)
{
  if (self->download == NULL)
    return cf_response_decode (self->transfer.handle, self->bytes, body, &self->fault);

  g_autofree char *path = dup_download_path (self->task);
  g_autofree char *shown = g_filename_display_name (path);
  *body = CF_OBJECT ({ CF_LITERAL ("path"), cf_string_new (shown, -1) });
  return cf_download_keep (self->download, &self->fault);
}

static void
hand_back_page (CfExchange *self, CfValue body)
{
  CfValue page = cf_response_describe (self->transfer.handle, body);
  g_autofree char *url = cf_url_dup_without_login (self->request.url);
  g_autofree char *links =
      cf_value_dup_text (cf_object_get (cf_object_get (page, "headers"), "link"));

  cf_object_set (&page, "links", cf_links_parse (links, url));
  cf_object_set (&page, "url", cf_string_new (url, -1));
  cf_task_hand_back (cf_exchange_free (self), page);
}

static void
succeed (CfExchange *self, CfValue body)
{
  g_autofree char *method = cf_task_dup_text (self->task, "method");

  if (g_strv_contains (CF_NAMES ("GET", "HEAD", "OPTIONS"), method))
    cf_task_mark_harmless (self->task);
  if (cf_task_get (self->task, "nextUrl").type != CF_VALUE_UNDEFINED)
    {
      hand_back_page (self, body);
      return;
    }
  if (cf_value_is_truthy (cf_task_get (self->task, "fullResponse")))
    body = cf_response_describe (self->transfer.handle, body);
  cf_task_succeed (cf_exchange_free (self), body);
}

/* libcurl could follow redirects itself, but it would pass most headers on to any server. */
static gboolean
redirect (CfExchange *self, const char *location)
{
  long status = cf_exchange_get_status (self);

  self->performed |= status <= 303 && !cf_request_is_repeatable (&self->request);
  return cf_request_redirect (&self->request, status, location, &self->fault);
}

static void
conclude (CfTransfer *transfer, CURLcode result)
{
  CfExchange *self = (CfExchange *) transfer;
  const char *location = result == CURLE_OK ? cf_response_get_redirect (transfer->handle) : NULL;
  g_auto (CfValue) body = CF_UNDEFINED;

  if (location != NULL && redirect (self, location))
    cf_exchange_send (self);
  else if (result == CURLE_OK && cf_exchange_has_success_status (self) && take_body (self, &body))
    succeed (self, cf_value_steal (&body));
  else
    fail (self, result);
}

/* After the first page, `nextUrl` is {url, base, number}. */
static gboolean
choose_page (CfExchange *self)
{
  CfValue turn = cf_task_get (self->task, "nextUrl");

  if (cf_value_is_nullish (turn))
    return TRUE;

  g_autofree char *base = cf_value_dup_text (cf_object_get (turn, "base"));
  g_autofree char *reference = cf_value_dup_text (cf_object_get (turn, "url"));
  g_autofree char *address = cf_url_resolve (base, reference);
  g_autofree char *first = self->request.label;
  self->request.label =
      g_strdup_printf (_ ("Page %u of %s"), (guint) cf_object_get (turn, "number").number, first);
  return cf_request_turn_page (&self->request, address ? address : reference, &self->fault);
}

void
cf_http_perform (CfTask *task)
{
  CfExchange *self = g_new0 (CfExchange, 1);
  g_autofree char *path = dup_download_path (task);

  cf_exchange_init (self, task, conclude);
  /* The file comes before the request, which should not be made if its answer cannot be kept. */
  if (cf_request_init (&self->request, task, &self->fault) && choose_page (self) && path != NULL)
    self->download = cf_download_new (path, &self->fault);
  cf_exchange_send (self);
}
