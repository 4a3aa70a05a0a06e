/* The network driver: what it exports, and how all its tasks set up libcurl. */
#pragma once

#include "engine/task.h"

#include <curl/curl.h>
#include <gmodule.h>

G_MODULE_EXPORT const char *g_module_check_init (GModule *module);
G_MODULE_EXPORT void cf_http_perform (CfTask *task);
G_MODULE_EXPORT void cf_mail_perform (CfTask *task);
G_MODULE_EXPORT void cf_mail_probe (CfTask *task);
G_MODULE_EXPORT void cf_slack_perform (CfTask *task);
G_MODULE_EXPORT void cf_slack_probe (CfTask *task);

/* A setting or a reply that cannot be used, however often the task is tried. */
#define CF_NETWORK_ERROR (cf_network_error_quark ())
GQuark cf_network_error_quark (void);

/* Sets `error` and returns FALSE. */
gboolean cf_network_refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* A handle that speaks only `protocols` ("http,https") and verifies TLS. `detail` has room for
 * CURL_ERROR_SIZE bytes, and lives as long as the handle. */
CURL *cf_network_new_handle (const char *protocols, char *detail);

/* Why a transfer failed, as the end of a sentence. */
char *cf_network_explain (CURL *handle, CURLcode result, const char *detail);
gboolean cf_network_is_untrusted (CURLcode result);

/* Checks that a file can be sent, and gives its size and media type. */
gboolean cf_network_inspect_file (const char *path, goffset *size, char **type, GError **error);

/* A setting's text, or NULL if it is absent or empty. */
char *cf_network_dup_setting (CfTask *task, const char *setting);
