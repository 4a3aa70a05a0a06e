/* The .catchflow file. A message reads "FILE:LINE: cause". */
#pragma once

#include "model/workflow.h"

CfWorkflow *cf_workflow_load (const char *path, CfRegistry registry, GError **error);
/* `path` names the text in messages and anchors relative paths; it may be NULL. */
CfWorkflow *cf_workflow_parse (const char *xml, gssize length, const char *path,
                               CfRegistry registry, GError **error);

/* The canonical form. */
char *cf_workflow_print (const CfWorkflow *self);
/* Atomic: after a failure the old file is whole. It leaves the workflow's `path` alone. */
gboolean cf_workflow_save (const CfWorkflow *self, const char *path, GError **error);
