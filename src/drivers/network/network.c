#include "drivers/network/network.h"

#include <errno.h>
#include <sys/stat.h>

G_DEFINE_QUARK (cf_network_error, cf_network_error)

const char *
g_module_check_init (GModule *module)
{
  CURLcode result = curl_global_init (CURL_GLOBAL_DEFAULT);

  return result == CURLE_OK ? NULL : curl_easy_strerror (result);
}

gboolean
cf_network_refuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (CF_NETWORK_ERROR, 0, format, arguments));
  va_end (arguments);
  return FALSE;
}

CURL *
cf_network_new_handle (const char *protocols, char *detail)
{
  const char *authorities = g_getenv ("SSL_CERT_FILE");
  CURL *handle = curl_easy_init ();

  curl_easy_setopt (handle, CURLOPT_PROTOCOLS_STR, protocols);
  curl_easy_setopt (handle, CURLOPT_ERRORBUFFER, detail);
  /* Or else a cancel would wait for a slow name lookup. */
  curl_easy_setopt (handle, CURLOPT_QUICK_EXIT, 1L);
  curl_easy_setopt (handle, CURLOPT_NOSIGNAL, 1L);
  if (authorities != NULL && *authorities != '\0')
    {
      curl_easy_setopt (handle, CURLOPT_CAINFO, authorities);
      curl_easy_setopt (handle, CURLOPT_PROXY_CAINFO, authorities);
    }
  return handle;
}

gboolean
cf_network_is_untrusted (CURLcode result)
{
  return result == CURLE_PEER_FAILED_VERIFICATION || result == CURLE_SSL_CACERT_BADFILE;
}

char *
cf_network_explain (CURL *handle, CURLcode result, const char *detail)
{
  g_autofree char *cause = g_utf8_make_valid (*detail ? detail : curl_easy_strerror (result), -1);
  long number = 0;

  curl_easy_getinfo (handle, CURLINFO_OS_ERRNO, &number);
  if (result == CURLE_COULDNT_CONNECT && number != 0)
    return g_strdup_printf (_ ("the server could not be reached (%s)"), g_strerror ((int) number));
  if (result == CURLE_COULDNT_RESOLVE_HOST)
    return g_strdup (_ ("no server of that name was found"));
  if (result == CURLE_GOT_NOTHING)
    return g_strdup (_ ("the connection closed before the server answered"));
  if (result == CURLE_PARTIAL_FILE)
    return g_strdup (_ ("the response was cut short"));
  if (cf_network_is_untrusted (result))
    return g_strdup_printf (_ ("the server’s certificate could not be verified (%s). To trust a "
                               "private authority, name its certificate file in SSL_CERT_FILE"),
                            cause);
  return g_steal_pointer (&cause);
}

gboolean
cf_network_inspect_file (const char *path, goffset *size, char **type, GError **error)
{
  g_autofree char *shown = g_filename_display_name (path);
  struct stat info;

  if (stat (path, &info) != 0 || access (path, R_OK) != 0)
    return cf_network_refuse (error, _ ("“%s” could not be read (%s)"), shown, g_strerror (errno));
  if (!S_ISREG (info.st_mode))
    return cf_network_refuse (error, _ ("“%s” is not a file"), shown);

  *size = info.st_size;
  *type = g_content_type_guess (path, NULL, 0, NULL);
  return TRUE;
}

char *
cf_network_dup_setting (CfTask *task, const char *setting)
{
  g_autofree char *text = cf_task_dup_text (task, setting);

  return text != NULL && *text != '\0' ? g_steal_pointer (&text) : NULL;
}
