#include "export/bpmn/diagram.h"

static void
free_element (gpointer data)
{
  CfBpmnElement *element = data;

  g_ptr_array_unref (element->children);
  g_ptr_array_unref (element->incoming);
  g_ptr_array_unref (element->outgoing);
  g_ptr_array_unref (element->boundaries);
  g_free (element);
}

CfBpmn *
cf_bpmn_new (void)
{
  CfBpmn *self = g_new0 (CfBpmn, 1);

  self->processes = g_ptr_array_new ();
  self->elements = g_ptr_array_new_with_free_func (free_element);
  self->flows = g_ptr_array_new_with_free_func (g_free);
  self->strings = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
cf_bpmn_free (CfBpmn *self)
{
  g_ptr_array_unref (self->processes);
  g_ptr_array_unref (self->elements);
  g_ptr_array_unref (self->flows);
  g_ptr_array_unref (self->strings);
  g_free (self);
}

const char *
cf_bpmn_format (CfBpmn *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_ptr_array_add (self->strings, text);
  return text;
}

CfBpmnElement *
cf_bpmn_add (CfBpmn *self, CfBpmnElement *parent, CfBpmnKind kind, const char *name)
{
  CfBpmnElement *element = g_new (CfBpmnElement, 1);

  *element = (CfBpmnElement){ .kind = kind,
                              .serial = self->elements->len,
                              .name = name,
                              .parent = parent,
                              .children = g_ptr_array_new (),
                              .incoming = g_ptr_array_new (),
                              .outgoing = g_ptr_array_new (),
                              .boundaries = g_ptr_array_new () };
  g_ptr_array_add (self->elements, element);
  g_ptr_array_add (parent != NULL ? parent->children : self->processes, element);
  return element;
}

CfBpmnFlow *
cf_bpmn_leave (CfBpmn *self, CfBpmnElement *from)
{
  CfBpmnFlow *flow = g_new0 (CfBpmnFlow, 1);

  flow->serial = self->flows->len;
  flow->from = from;
  g_ptr_array_add (self->flows, flow);
  g_ptr_array_add (from->outgoing, flow);
  return flow;
}

void
cf_bpmn_connect (CfBpmnFlow *flow, CfBpmnElement *to)
{
  flow->to = to;
  g_ptr_array_add (to->incoming, flow);
}

CfBpmnElement *
cf_bpmn_append (CfBpmn *self, CfBpmnFlow *flow, CfBpmnKind kind, const char *name)
{
  CfBpmnElement *element = cf_bpmn_add (self, flow->from->parent, kind, name);

  cf_bpmn_connect (flow, element);
  return element;
}

CfBpmnFlow *
cf_bpmn_attach (CfBpmn *self, CfBpmnElement *host, CfBpmnKind kind, const char *name)
{
  CfBpmnElement *event = cf_bpmn_add (self, host->parent, kind, name);

  event->other = host;
  g_ptr_array_add (host->boundaries, event);
  return cf_bpmn_leave (self, event);
}

void
cf_bpmn_add_merges (CfBpmn *self)
{
  for (guint i = 0, count = self->elements->len; i < count; i++)
    {
      CfBpmnElement *element = self->elements->pdata[i];
      if (element->incoming->len < 2 || element->kind == CF_BPMN_MERGE)
        continue;

      CfBpmnElement *merge = cf_bpmn_add (self, element->parent, CF_BPMN_MERGE, NULL);
      for (guint j = 0; j < element->incoming->len; j++)
        cf_bpmn_connect (element->incoming->pdata[j], merge);
      g_ptr_array_set_size (element->incoming, 0);
      cf_bpmn_connect (cf_bpmn_leave (self, merge), element);
    }
}
