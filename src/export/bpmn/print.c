/* The processes as BPMN 2.0 XML, with Camunda 8's extensions and Catchflow's own. */
#include "export/bpmn/writer.h"

#include "model/environments.h"
#include "model/note.h"
#include "model/policy.h"

static void
print_expression (CfBpmnWriter *self, const char *tag, const char *prefix, const char *expression)
{
  cf_bpmn_open (self, tag);
  cf_bpmn_set (self, "xsi:type", "tFormalExpression");
  xmlTextWriterWriteString (self->xml, BAD_CAST prefix);
  cf_bpmn_close_with_text (self, expression, FALSE);
}

static void
print_param (CfBpmnWriter *self, const char *tag, const CfParam *param)
{
  cf_bpmn_open (self, tag);
  cf_bpmn_set (self, "name", param->name);
  cf_bpmn_set (self, "key", param->key);
  cf_bpmn_close_with_text (self, param->text, FALSE);
}

static void
print_documentation (CfBpmnWriter *self, const CfNode *node)
{
  g_autoptr (GString) text = g_string_new (node->type->title);

  for (guint i = 0; i < node->params->len; i++)
    {
      const CfParam *param = &g_array_index (node->params, CfParam, i);
      g_string_append_printf (text, "\n%s%s%s: %s", param->name, param->key != NULL ? " " : "",
                              param->key != NULL ? param->key : "",
                              param->text != NULL ? param->text : "");
    }
  cf_bpmn_open (self, "documentation");
  cf_bpmn_close_with_text (self, text->str, TRUE);
}

static void
print_settings (CfBpmnWriter *self, const CfNode *node)
{
  cf_bpmn_open (self, "catchflow:node");
  cf_bpmn_set (self, "type", node->type->name);
  cf_bpmn_set (self, "timeout", node->timeout);
  for (guint i = 0; i < node->params->len; i++)
    print_param (self, "catchflow:param", &g_array_index (node->params, CfParam, i));
  if (node->retries)
    {
      cf_bpmn_open (self, "catchflow:retry");
      for (guint i = 0; i < CF_RETRY_FIELDS; i++)
        cf_bpmn_set (self, cf_retry_settings[i].name, node->retry[i]);
      cf_bpmn_close (self);
    }
  cf_bpmn_close (self);
}

static void
print_workflow (CfBpmnWriter *self)
{
  const CfWorkflow *workflow = self->workflow;
  g_autoptr (GPtrArray) variables = cf_workflow_list_variables (workflow, self->environment);

  for (guint i = 0; i < workflow->notes->len; i++)
    {
      cf_bpmn_open (self, "documentation");
      cf_bpmn_close_with_text (self, g_array_index (workflow->notes, CfNote, i).text, TRUE);
    }
  cf_bpmn_open (self, "extensionElements");
  cf_bpmn_open (self, "catchflow:workflow");
  cf_bpmn_set (self, "timeout", workflow->timeout);
  cf_bpmn_set (self, "cleanupTimeout", workflow->cleanup_timeout);
  for (guint i = 0; i < variables->len; i++)
    print_param (self, "catchflow:variable", variables->pdata[i]);
  cf_bpmn_close (self);
  cf_bpmn_close (self);
}

static void
print_extensions (CfBpmnWriter *self, const CfBpmnElement *element)
{
  CfBpmnKind kind = element->kind;
  gboolean does_work = kind >= CF_BPMN_SERVICE && kind <= CF_BPMN_CALL;

  if (element->node == NULL && !does_work)
    return;
  if (element->node != NULL)
    print_documentation (self, element->node);
  cf_bpmn_open (self, "extensionElements");
  if (element->node != NULL)
    print_settings (self, element->node);

  if (kind == CF_BPMN_SERVICE)
    {
      cf_bpmn_open (self, "zeebe:taskDefinition");
      CF_BPMN_SET_FORMAT (self, "type", "catchflow.%s", element->job);
      cf_bpmn_set (self, "retries", "1"); /* a job that may have taken effect must not run twice */
    }
  else if (kind == CF_BPMN_SCRIPT)
    {
      cf_bpmn_open (self, "zeebe:script");
      CF_BPMN_SET_FORMAT (self, "expression", "=%s", element->expression);
      cf_bpmn_set (self, "resultVariable", element->variable);
    }
  else if (kind == CF_BPMN_CALL)
    {
      g_assert (element->other != NULL);
      cf_bpmn_open (self, "zeebe:calledElement");
      cf_bpmn_set_reference (self, "processId", "", element->other);
      cf_bpmn_set (self, "propagateAllChildVariables", "true");
    }
  if (does_work)
    cf_bpmn_close (self);
  cf_bpmn_close (self);
}

static void
print_loop (CfBpmnWriter *self, const CfBpmnElement *element)
{
  cf_bpmn_open (self, "multiInstanceLoopCharacteristics");
  cf_bpmn_set (self, "isSequential", "true");
  cf_bpmn_open (self, "extensionElements");
  cf_bpmn_open (self, "zeebe:loopCharacteristics");
  CF_BPMN_SET_FORMAT (self, "inputCollection", "=%s", element->variable);
  cf_bpmn_set (self, "inputElement", "item");
  cf_bpmn_close (self);
  cf_bpmn_close (self);
  if (element->expression != NULL)
    print_expression (self, "completionCondition", "=", element->expression);
  cf_bpmn_close (self);
}

static void
print_behavior (CfBpmnWriter *self, const CfBpmnElement *element)
{
  if (element->kind == CF_BPMN_SUBPROCESS && element->variable != NULL)
    print_loop (self, element);
  else if (element->kind == CF_BPMN_WAIT || element->kind == CF_BPMN_ON_TIMER)
    {
      cf_bpmn_open (self, "timerEventDefinition");
      print_expression (self, "timeDuration", "", element->expression);
      cf_bpmn_close (self);
    }
  else if (element->kind == CF_BPMN_ERROR_END || element->kind == CF_BPMN_ON_ERROR)
    {
      cf_bpmn_open (self, "errorEventDefinition");
      cf_bpmn_set (self, "errorRef", element->kind == CF_BPMN_ERROR_END ? "failure" : NULL);
      cf_bpmn_close (self);
    }
}

static void
print_flow (CfBpmnWriter *self, const CfBpmnFlow *flow)
{
  cf_bpmn_open (self, "sequenceFlow");
  CF_BPMN_SET_FORMAT (self, "id", "flow_%u", flow->serial);
  cf_bpmn_set (self, "name", flow->name);
  cf_bpmn_set_reference (self, "sourceRef", "", flow->from);
  cf_bpmn_set_reference (self, "targetRef", "", flow->to);
  if (flow->condition != NULL)
    print_expression (self, "conditionExpression", "=", flow->condition);
  cf_bpmn_close (self);
}

static void
list_flows (CfBpmnWriter *self, const char *tag, const GPtrArray *flows)
{
  for (guint i = 0; i < flows->len; i++)
    xmlTextWriterWriteFormatElement (self->xml, BAD_CAST tag, "flow_%u",
                                     ((const CfBpmnFlow *) flows->pdata[i])->serial);
}

static void
print_element (CfBpmnWriter *self, const CfBpmnElement *element)
{
  cf_bpmn_open (self, cf_bpmn_get_tag (element));
  cf_bpmn_set_reference (self, "id", "", element);
  cf_bpmn_set (self, "name", element->name);
  cf_bpmn_set (self, "isExecutable", element->kind == CF_BPMN_PROCESS ? "true" : NULL);
  if (element->other != NULL)
    cf_bpmn_set_reference (self, element->kind == CF_BPMN_CALL ? "calledElement" : "attachedToRef",
                           "", element->other);
  for (guint i = 0; element->kind == CF_BPMN_CHOICE && i < element->outgoing->len; i++)
    {
      const CfBpmnFlow *flow = element->outgoing->pdata[i];
      if (flow->condition == NULL)
        CF_BPMN_SET_FORMAT (self, "default", "flow_%u", flow->serial);
    }

  if (element->serial == 0)
    print_workflow (self);
  print_extensions (self, element);
  list_flows (self, "incoming", element->incoming);
  list_flows (self, "outgoing", element->outgoing);
  print_behavior (self, element);
  for (guint i = 0; i < element->children->len; i++)
    print_element (self, element->children->pdata[i]);
  cf_bpmn_close (self);
  for (guint i = 0; i < element->outgoing->len; i++)
    print_flow (self, element->outgoing->pdata[i]);
}

/* A modeler shows several processes only as the pools of a collaboration. */
static void
print_pools (CfBpmnWriter *self, const GPtrArray *processes)
{
  cf_bpmn_open (self, "collaboration");
  cf_bpmn_set (self, "id", "pools");
  for (guint i = 0; i < processes->len; i++)
    {
      const CfBpmnElement *process = processes->pdata[i];

      cf_bpmn_open (self, "participant");
      cf_bpmn_set_reference (self, "id", "pool_", process);
      cf_bpmn_set (self, "name", process->name);
      cf_bpmn_set_reference (self, "processRef", "", process);
      cf_bpmn_close (self);
    }
  cf_bpmn_close (self);
}

static void
print_error (CfBpmnWriter *self, const GPtrArray *elements)
{
  for (guint i = 0; i < elements->len; i++)
    if (((const CfBpmnElement *) elements->pdata[i])->kind == CF_BPMN_ERROR_END)
      {
        cf_bpmn_open (self, "error");
        cf_bpmn_set (self, "id", "failure");
        cf_bpmn_set (self, "name", "Failure");
        cf_bpmn_set (self, "errorCode", "CATCHFLOW_FAILED");
        cf_bpmn_close (self);
        return;
      }
}

static void
print_definitions (CfBpmnWriter *self, const CfBpmn *bpmn)
{
  static const char *const attributes[][2] = {
    { "xmlns", "http://www.omg.org/spec/BPMN/20100524/MODEL" },
    { "xmlns:bpmndi", "http://www.omg.org/spec/BPMN/20100524/DI" },
    { "xmlns:dc", "http://www.omg.org/spec/DD/20100524/DC" },
    { "xmlns:di", "http://www.omg.org/spec/DD/20100524/DI" },
    { "xmlns:xsi", "http://www.w3.org/2001/XMLSchema-instance" },
    { "xmlns:zeebe", "http://camunda.org/schema/zeebe/1.0" },
    { "xmlns:modeler", "http://camunda.org/schema/modeler/1.0" },
    { "xmlns:catchflow", "urn:catchflow:bpmn:1" },
    { "id", "definitions" },
    { "targetNamespace", "urn:catchflow:workflows" },
    { "exporter", "Catchflow" },
    { "modeler:executionPlatform", "Camunda Cloud" },
    { "modeler:executionPlatformVersion", "8.6.0" },
  };
  gboolean has_pools = bpmn->processes->len > 1;

  cf_bpmn_open (self, "definitions");
  for (guint i = 0; i < G_N_ELEMENTS (attributes); i++)
    cf_bpmn_set (self, attributes[i][0], attributes[i][1]);
  print_error (self, bpmn->elements);
  if (has_pools)
    print_pools (self, bpmn->processes);
  for (guint i = 0; i < bpmn->processes->len; i++)
    print_element (self, bpmn->processes->pdata[i]);
  cf_bpmn_print_shapes (self, bpmn->processes, has_pools);
}

char *
cf_bpmn_print (const CfBpmn *self, const CfWorkflow *workflow, const char *environment)
{
  g_autofree char *id = g_strdup (workflow->id != NULL ? workflow->id : "workflow");
  xmlBuffer *buffer = xmlBufferCreate ();
  CfBpmnWriter printer = { xmlNewTextWriterMemory (buffer, FALSE), workflow, environment,
                           g_strcanon (id, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-", '_') };

  xmlBufferSetAllocationScheme (buffer, XML_BUFFER_ALLOC_DOUBLEIT);
  xmlTextWriterSetIndent (printer.xml, TRUE);
  xmlTextWriterStartDocument (printer.xml, NULL, "UTF-8", NULL);
  print_definitions (&printer, self);
  xmlTextWriterEndDocument (printer.xml);
  xmlFreeTextWriter (printer.xml);

  char *text = g_strdup ((const char *) xmlBufferContent (buffer));
  xmlBufferFree (buffer);
  return text;
}
