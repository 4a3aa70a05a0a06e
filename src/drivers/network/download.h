/* A file that is written beside its target, and takes the target's place only once it is whole. */
#pragma once

#include <glib.h>

typedef struct CfDownload CfDownload;

CfDownload *cf_download_new (const char *path, GError **error);
void cf_download_free (CfDownload *self); /* removes the file, unless it was kept */

gboolean cf_download_write (CfDownload *self, const char *bytes, gsize length, GError **error);
gboolean cf_download_keep (CfDownload *self, GError **error);
