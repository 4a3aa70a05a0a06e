/* The .catchflow file. A message reads "FILE:LINE: cause". */
#pragma once

#include "model/workflow.h"

#define CF_FORMAT_VERSION 1
#define CF_MAX_FILE_MEGABYTES 32
#define CF_MAX_FILE_BYTES ((gsize) CF_MAX_FILE_MEGABYTES << 20)
#define CF_MAX_NODES 100000
#define CF_MAX_XML_DEPTH 100
#define CF_MAX_XML_ATTRIBUTES 100

/* The first half of loading: the text, or of a file that is too large enough to tell so. */
GString *cf_workflow_read_text (const char *path, GError **error);
CfWorkflow *cf_workflow_load (const char *path, CfRegistry registry, GError **error);
/* `path` names the text in messages and anchors relative paths; it may be NULL. */
CfWorkflow *cf_workflow_parse (const char *xml, gssize length, const char *path,
                               CfRegistry registry, GError **error);

/* The canonical form. */
char *cf_workflow_print (const CfWorkflow *self);
/* Atomic: after a failure the old file is whole. It leaves the workflow's `path` alone. */
gboolean cf_workflow_save (const CfWorkflow *self, const char *path, GError **error);
