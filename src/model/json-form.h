/* The workflow file as JSON (data/catchflow.schema.json). It mirrors the XML element for element,
 * so the one reader and writer of workflows serve for both. */
#pragma once

#include "model/workflow.h"

char *cf_workflow_print_json (const CfWorkflow *workflow);

gboolean cf_json_form_recognize (const char *text, gsize length);
/* A message reads "FILE:LINE: cause". */
char *cf_json_form_to_xml (const char *json, gsize length, const char *path, GError **error);
