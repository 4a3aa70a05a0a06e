/* The model as BPMN 2.0 XML, with Camunda 8's extensions and Catchflow's own. */
#include "export/bpmn/diagram.h"

#include "model/environments.h"
#include "model/note.h"
#include "model/policy.h"

#include <libxml/chvalid.h>
#include <libxml/xmlwriter.h>

#define MAX_INDENTED_DEPTH 40 /* or the spaces would outgrow the rest of the file */
#define WORD_JOINER 0x2060
#define REPLACEMENT 0xfffd

typedef struct
{
  xmlTextWriter *xml;
  const CfWorkflow *workflow;
  const char *environment;
  const char *id;
  guint depth;
} Printer;

static const char *const tags[] = {
  [CF_BPMN_PROCESS] = "process",
  [CF_BPMN_SUBPROCESS] = "subProcess",
  [CF_BPMN_TASK] = "task",
  [CF_BPMN_SERVICE] = "serviceTask",
  [CF_BPMN_SCRIPT] = "scriptTask",
  [CF_BPMN_CALL] = "callActivity",
  [CF_BPMN_CHOICE] = "exclusiveGateway",
  [CF_BPMN_MERGE] = "exclusiveGateway",
  [CF_BPMN_FORK] = "parallelGateway",
  [CF_BPMN_START] = "startEvent",
  [CF_BPMN_WAIT] = "intermediateCatchEvent",
  [CF_BPMN_END] = "endEvent",
  [CF_BPMN_ERROR_END] = "endEvent",
  [CF_BPMN_ON_ERROR] = "boundaryEvent",
  [CF_BPMN_ON_TIMER] = "boundaryEvent",
};

/* Text that XML can hold. In prose, an invisible character parts the `${` or `#{` that some engines
 * evaluate. */
static char *
clean (const char *text, gboolean is_prose)
{
  GString *out = g_string_new (NULL);

  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar letter = g_utf8_get_char (at);
      g_string_append_unichar (out, xmlIsCharQ (letter) ? letter : REPLACEMENT);
      if (is_prose && (letter == '$' || letter == '#') && at[1] == '{')
        g_string_append_unichar (out, WORD_JOINER);
    }
  return g_string_free (out, FALSE);
}

static void
begin (Printer *self, const char *tag)
{
  if (self->depth++ == MAX_INDENTED_DEPTH)
    xmlTextWriterSetIndent (self->xml, FALSE);
  xmlTextWriterStartElement (self->xml, BAD_CAST tag);
}

static void
end (Printer *self)
{
  xmlTextWriterEndElement (self->xml);
  if (--self->depth == MAX_INDENTED_DEPTH)
    xmlTextWriterSetIndent (self->xml, TRUE);
}

static void
set (Printer *self, const char *name, const char *value)
{
  if (value == NULL)
    return;

  g_autofree char *text = clean (value, g_str_equal (name, "name"));
  xmlTextWriterWriteAttribute (self->xml, BAD_CAST name, BAD_CAST text);
}

#define SET_FORMAT(self, name, ...)                                                                \
  xmlTextWriterWriteFormatAttribute ((self)->xml, BAD_CAST (name), __VA_ARGS__)

static void
end_with_text (Printer *self, const char *value, gboolean is_prose)
{
  g_autofree char *text = clean (value != NULL ? value : "", is_prose);

  xmlTextWriterWriteString (self->xml, BAD_CAST text);
  end (self);
}

static void
set_reference (Printer *self, const char *name, const char *prefix, const CfBpmnElement *element)
{
  const CfBpmnElement *start = element->parent == NULL ? element->children->pdata[0] : NULL;

  if (start != NULL && element->serial == 0)
    SET_FORMAT (self, name, "%sprocess_%s", prefix, self->id);
  else if (start != NULL)
    SET_FORMAT (self, name, "%sprocess_%s.%s", prefix, self->id, start->node->id);
  else if (element->node != NULL)
    SET_FORMAT (self, name, "%snode_%s", prefix, element->node->id);
  else
    SET_FORMAT (self, name, "%s%s_%u", prefix, tags[element->kind], element->serial);
}

static void
print_expression (Printer *self, const char *tag, const char *prefix, const char *expression)
{
  begin (self, tag);
  set (self, "xsi:type", "tFormalExpression");
  xmlTextWriterWriteString (self->xml, BAD_CAST prefix);
  end_with_text (self, expression, FALSE);
}

static void
print_param (Printer *self, const char *tag, const CfParam *param)
{
  begin (self, tag);
  set (self, "name", param->name);
  set (self, "key", param->key);
  end_with_text (self, param->text, FALSE);
}

static void
print_documentation (Printer *self, const CfNode *node)
{
  g_autoptr (GString) text = g_string_new (node->type->title);

  for (guint i = 0; i < node->params->len; i++)
    {
      const CfParam *param = &g_array_index (node->params, CfParam, i);
      g_string_append_printf (text, "\n%s%s%s: %s", param->name, param->key != NULL ? " " : "",
                              param->key != NULL ? param->key : "",
                              param->text != NULL ? param->text : "");
    }
  begin (self, "documentation");
  end_with_text (self, text->str, TRUE);
}

static void
print_settings (Printer *self, const CfNode *node)
{
  begin (self, "catchflow:node");
  set (self, "type", node->type->name);
  set (self, "timeout", node->timeout);
  for (guint i = 0; i < node->params->len; i++)
    print_param (self, "catchflow:param", &g_array_index (node->params, CfParam, i));
  if (node->retries)
    {
      begin (self, "catchflow:retry");
      for (guint i = 0; i < CF_RETRY_FIELDS; i++)
        set (self, cf_retry_settings[i].name, node->retry[i]);
      end (self);
    }
  end (self);
}

static void
print_workflow (Printer *self)
{
  const CfWorkflow *workflow = self->workflow;
  g_autoptr (GPtrArray) variables = cf_workflow_list_variables (workflow, self->environment);

  for (guint i = 0; i < workflow->notes->len; i++)
    {
      begin (self, "documentation");
      end_with_text (self, g_array_index (workflow->notes, CfNote, i).text, TRUE);
    }
  begin (self, "extensionElements");
  begin (self, "catchflow:workflow");
  set (self, "timeout", workflow->timeout);
  set (self, "cleanupTimeout", workflow->cleanup_timeout);
  for (guint i = 0; i < variables->len; i++)
    print_param (self, "catchflow:variable", variables->pdata[i]);
  end (self);
  end (self);
}

static void
print_extensions (Printer *self, const CfBpmnElement *element)
{
  CfBpmnKind kind = element->kind;
  gboolean does_work = kind >= CF_BPMN_SERVICE && kind <= CF_BPMN_CALL;

  if (element->node == NULL && !does_work)
    return;
  if (element->node != NULL)
    print_documentation (self, element->node);
  begin (self, "extensionElements");
  if (element->node != NULL)
    print_settings (self, element->node);

  if (kind == CF_BPMN_SERVICE)
    {
      begin (self, "zeebe:taskDefinition");
      SET_FORMAT (self, "type", "catchflow.%s", element->job);
      set (self, "retries", "1"); /* a job that may have taken effect must not run twice */
    }
  else if (kind == CF_BPMN_SCRIPT)
    {
      begin (self, "zeebe:script");
      SET_FORMAT (self, "expression", "=%s", element->expression);
      set (self, "resultVariable", element->variable);
    }
  else if (kind == CF_BPMN_CALL)
    {
      g_assert (element->other != NULL);
      begin (self, "zeebe:calledElement");
      set_reference (self, "processId", "", element->other);
      set (self, "propagateAllChildVariables", "true");
    }
  if (does_work)
    end (self);
  end (self);
}

static void
print_loop (Printer *self, const CfBpmnElement *element)
{
  begin (self, "multiInstanceLoopCharacteristics");
  set (self, "isSequential", "true");
  begin (self, "extensionElements");
  begin (self, "zeebe:loopCharacteristics");
  SET_FORMAT (self, "inputCollection", "=%s", element->variable);
  set (self, "inputElement", "item");
  end (self);
  end (self);
  if (element->expression != NULL)
    print_expression (self, "completionCondition", "=", element->expression);
  end (self);
}

static void
print_behavior (Printer *self, const CfBpmnElement *element)
{
  if (element->kind == CF_BPMN_SUBPROCESS && element->variable != NULL)
    print_loop (self, element);
  else if (element->kind == CF_BPMN_WAIT || element->kind == CF_BPMN_ON_TIMER)
    {
      begin (self, "timerEventDefinition");
      print_expression (self, "timeDuration", "", element->expression);
      end (self);
    }
  else if (element->kind == CF_BPMN_ERROR_END || element->kind == CF_BPMN_ON_ERROR)
    {
      begin (self, "errorEventDefinition");
      set (self, "errorRef", element->kind == CF_BPMN_ERROR_END ? "failure" : NULL);
      end (self);
    }
}

static void
print_flow (Printer *self, const CfBpmnFlow *flow)
{
  begin (self, "sequenceFlow");
  SET_FORMAT (self, "id", "flow_%u", flow->serial);
  set (self, "name", flow->name);
  set_reference (self, "sourceRef", "", flow->from);
  set_reference (self, "targetRef", "", flow->to);
  if (flow->condition != NULL)
    print_expression (self, "conditionExpression", "=", flow->condition);
  end (self);
}

static void
list_flows (Printer *self, const char *tag, const GPtrArray *flows)
{
  for (guint i = 0; i < flows->len; i++)
    xmlTextWriterWriteFormatElement (self->xml, BAD_CAST tag, "flow_%u",
                                     ((const CfBpmnFlow *) flows->pdata[i])->serial);
}

static void
print_element (Printer *self, const CfBpmnElement *element)
{
  begin (self, tags[element->kind]);
  set_reference (self, "id", "", element);
  set (self, "name", element->name);
  set (self, "isExecutable", element->kind == CF_BPMN_PROCESS ? "true" : NULL);
  if (element->other != NULL)
    set_reference (self, element->kind == CF_BPMN_CALL ? "calledElement" : "attachedToRef", "",
                   element->other);
  for (guint i = 0; element->kind == CF_BPMN_CHOICE && i < element->outgoing->len; i++)
    {
      const CfBpmnFlow *flow = element->outgoing->pdata[i];
      if (flow->condition == NULL)
        SET_FORMAT (self, "default", "flow_%u", flow->serial);
    }

  if (element->serial == 0)
    print_workflow (self);
  print_extensions (self, element);
  list_flows (self, "incoming", element->incoming);
  list_flows (self, "outgoing", element->outgoing);
  print_behavior (self, element);
  for (guint i = 0; i < element->children->len; i++)
    print_element (self, element->children->pdata[i]);
  end (self);
  for (guint i = 0; i < element->outgoing->len; i++)
    print_flow (self, element->outgoing->pdata[i]);
}

static void
print_place (Printer *self, const char *tag, CfBpmnBox box, CfBpmnPoint origin)
{
  begin (self, tag);
  SET_FORMAT (self, "x", "%d", origin.x + box.x);
  SET_FORMAT (self, "y", "%d", origin.y + box.y);
  if (box.height > 0)
    {
      SET_FORMAT (self, "width", "%d", box.width);
      SET_FORMAT (self, "height", "%d", box.height);
    }
  end (self);
}

static void
end_with_label (Printer *self, CfBpmnBox label, CfBpmnPoint origin)
{
  if (label.height > 0)
    {
      begin (self, "bpmndi:BPMNLabel");
      print_place (self, "dc:Bounds", label, origin);
      end (self);
    }
  end (self);
}

static void
draw_flow (Printer *self, const CfBpmnFlow *flow, CfBpmnPoint origin)
{
  begin (self, "bpmndi:BPMNEdge");
  SET_FORMAT (self, "id", "edge_%u", flow->serial);
  SET_FORMAT (self, "bpmnElement", "flow_%u", flow->serial);
  for (guint i = 0; i < flow->n_points; i++)
    print_place (self, "di:waypoint", (CfBpmnBox){ flow->points[i].x, flow->points[i].y }, origin);
  end_with_label (self, flow->label, origin);
}

static void
draw (Printer *self, const CfBpmnElement *element, CfBpmnPoint origin, gboolean has_pools)
{
  CfBpmnKind kind = element->kind;
  CfBpmnPoint inside = { origin.x + element->box.x, origin.y + element->box.y };

  if (kind != CF_BPMN_PROCESS || has_pools)
    {
      begin (self, "bpmndi:BPMNShape");
      set_reference (self, "id", "shape_", element);
      set_reference (self, "bpmnElement", kind == CF_BPMN_PROCESS ? "pool_" : "", element);
      set (self, "isHorizontal", kind == CF_BPMN_PROCESS ? "true" : NULL);
      set (self, "isExpanded", kind == CF_BPMN_SUBPROCESS ? "true" : NULL);
      set (self, "isMarkerVisible",
           kind == CF_BPMN_CHOICE || kind == CF_BPMN_MERGE ? "true" : NULL);
      print_place (self, "dc:Bounds", element->box, origin);
      end_with_label (self, element->label, origin);
    }
  for (guint i = 0; i < element->children->len; i++)
    draw (self, element->children->pdata[i], inside, has_pools);
  for (guint i = 0; i < element->outgoing->len; i++)
    draw_flow (self, element->outgoing->pdata[i], origin);
}

/* A modeler shows several processes only as the pools of a collaboration. */
static void
print_pools (Printer *self, const GPtrArray *processes)
{
  begin (self, "collaboration");
  set (self, "id", "pools");
  for (guint i = 0; i < processes->len; i++)
    {
      const CfBpmnElement *process = processes->pdata[i];

      begin (self, "participant");
      set_reference (self, "id", "pool_", process);
      set (self, "name", process->name);
      set_reference (self, "processRef", "", process);
      end (self);
    }
  end (self);
}

static void
print_error (Printer *self, const GPtrArray *elements)
{
  for (guint i = 0; i < elements->len; i++)
    if (((const CfBpmnElement *) elements->pdata[i])->kind == CF_BPMN_ERROR_END)
      {
        begin (self, "error");
        set (self, "id", "failure");
        set (self, "name", "Failure");
        set (self, "errorCode", "CATCHFLOW_FAILED");
        end (self);
        return;
      }
}

static void
print_definitions (Printer *self, const CfBpmn *bpmn)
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

  begin (self, "definitions");
  for (guint i = 0; i < G_N_ELEMENTS (attributes); i++)
    set (self, attributes[i][0], attributes[i][1]);
  print_error (self, bpmn->elements);
  if (has_pools)
    print_pools (self, bpmn->processes);
  for (guint i = 0; i < bpmn->processes->len; i++)
    print_element (self, bpmn->processes->pdata[i]);

  begin (self, "bpmndi:BPMNDiagram");
  set (self, "id", "diagram");
  begin (self, "bpmndi:BPMNPlane");
  set (self, "id", "plane");
  if (has_pools)
    set (self, "bpmnElement", "pools");
  else
    set_reference (self, "bpmnElement", "", bpmn->processes->pdata[0]);
  for (guint i = 0; i < bpmn->processes->len; i++)
    draw (self, bpmn->processes->pdata[i], (CfBpmnPoint){ 0 }, has_pools);
}

char *
cf_bpmn_print (const CfBpmn *self, const CfWorkflow *workflow, const char *environment)
{
  g_autofree char *id = g_strdup (workflow->id != NULL ? workflow->id : "workflow");
  xmlBuffer *buffer = xmlBufferCreate ();
  Printer printer = { xmlNewTextWriterMemory (buffer, FALSE), workflow, environment,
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
