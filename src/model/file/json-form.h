/* The workflow file as JSON (data/catchflow.schema.json). It mirrors the XML element for element,
 * so the one reader and writer of workflows serve for both. */
#pragma once

#include "model/file/xml.h"
#include "model/workflow.h"

char *cf_workflow_print_json (const CfWorkflow *workflow);
/* In the form that a file of that name has. */
char *cf_workflow_print_for (const CfWorkflow *workflow, const char *path);

gboolean cf_json_form_recognize (const char *text, gsize length);
/* An element's line is that on which its object opens. A message reads "FILE:LINE: cause". */
xmlDoc *cf_json_form_parse (const char *json, gsize length, const char *path, GError **error);
