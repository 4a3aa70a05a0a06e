/* Writes the elements and attributes of a BPMN file, with users' text made fit for it. */
#pragma once

#include "export/bpmn/diagram.h"

#include <libxml/xmlwriter.h>

typedef struct
{
  xmlTextWriter *xml;
  const CfWorkflow *workflow;
  const char *environment;
  const char *id; /* the workflow's, in letters that an XML id takes */
  guint depth;
} CfBpmnWriter;

const char *cf_bpmn_get_tag (const CfBpmnElement *element);

void cf_bpmn_open (CfBpmnWriter *self, const char *tag);
void cf_bpmn_close (CfBpmnWriter *self);
void cf_bpmn_close_with_text (CfBpmnWriter *self, const char *value, gboolean is_prose);

void cf_bpmn_set (CfBpmnWriter *self, const char *name,
                  const char *value); /* or nothing, for NULL */
#define CF_BPMN_SET_FORMAT(self, name, ...)                                                        \
  xmlTextWriterWriteFormatAttribute ((self)->xml, BAD_CAST (name), __VA_ARGS__)
/* Sets `name` to the element's id, after `prefix`. */
void cf_bpmn_set_reference (CfBpmnWriter *self, const char *name, const char *prefix,
                            const CfBpmnElement *element);

/* shapes.c */
void cf_bpmn_print_shapes (CfBpmnWriter *self, const GPtrArray *processes, gboolean has_pools);
