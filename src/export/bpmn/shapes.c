/* The part of the file that says where each element and flow is drawn. */
#include "export/bpmn/writer.h"

static void
print_place (CfBpmnWriter *self, const char *tag, CfBpmnBox box, CfBpmnPoint origin)
{
  cf_bpmn_open (self, tag);
  CF_BPMN_SET_FORMAT (self, "x", "%d", origin.x + box.x);
  CF_BPMN_SET_FORMAT (self, "y", "%d", origin.y + box.y);
  if (box.height > 0)
    {
      CF_BPMN_SET_FORMAT (self, "width", "%d", box.width);
      CF_BPMN_SET_FORMAT (self, "height", "%d", box.height);
    }
  cf_bpmn_close (self);
}

static void
end_with_label (CfBpmnWriter *self, CfBpmnBox label, CfBpmnPoint origin)
{
  if (label.height > 0)
    {
      cf_bpmn_open (self, "bpmndi:BPMNLabel");
      print_place (self, "dc:Bounds", label, origin);
      cf_bpmn_close (self);
    }
  cf_bpmn_close (self);
}

static void
draw_flow (CfBpmnWriter *self, const CfBpmnFlow *flow, CfBpmnPoint origin)
{
  cf_bpmn_open (self, "bpmndi:BPMNEdge");
  CF_BPMN_SET_FORMAT (self, "id", "edge_%u", flow->serial);
  CF_BPMN_SET_FORMAT (self, "bpmnElement", "flow_%u", flow->serial);
  for (guint i = 0; i < flow->n_points; i++)
    print_place (self, "di:waypoint", (CfBpmnBox){ flow->points[i].x, flow->points[i].y }, origin);
  end_with_label (self, flow->label, origin);
}

static void
draw (CfBpmnWriter *self, const CfBpmnElement *element, CfBpmnPoint origin, gboolean has_pools)
{
  CfBpmnKind kind = element->kind;
  CfBpmnPoint inside = { origin.x + element->box.x, origin.y + element->box.y };

  if (kind != CF_BPMN_PROCESS || has_pools)
    {
      cf_bpmn_open (self, "bpmndi:BPMNShape");
      cf_bpmn_set_reference (self, "id", "shape_", element);
      cf_bpmn_set_reference (self, "bpmnElement", kind == CF_BPMN_PROCESS ? "pool_" : "", element);
      cf_bpmn_set (self, "isHorizontal", kind == CF_BPMN_PROCESS ? "true" : NULL);
      cf_bpmn_set (self, "isExpanded", kind == CF_BPMN_SUBPROCESS ? "true" : NULL);
      cf_bpmn_set (self, "isMarkerVisible",
                   kind == CF_BPMN_CHOICE || kind == CF_BPMN_MERGE ? "true" : NULL);
      print_place (self, "dc:Bounds", element->box, origin);
      end_with_label (self, element->label, origin);
    }
  for (guint i = 0; i < element->children->len; i++)
    draw (self, element->children->pdata[i], inside, has_pools);
  for (guint i = 0; i < element->outgoing->len; i++)
    draw_flow (self, element->outgoing->pdata[i], origin);
}

void
cf_bpmn_print_shapes (CfBpmnWriter *self, const GPtrArray *processes, gboolean has_pools)
{
  cf_bpmn_open (self, "bpmndi:BPMNDiagram");
  cf_bpmn_set (self, "id", "diagram");
  cf_bpmn_open (self, "bpmndi:BPMNPlane");
  cf_bpmn_set (self, "id", "plane");
  if (has_pools)
    cf_bpmn_set (self, "bpmnElement", "pools");
  else
    cf_bpmn_set_reference (self, "bpmnElement", "", processes->pdata[0]);
  for (guint i = 0; i < processes->len; i++)
    draw (self, processes->pdata[i], (CfBpmnPoint){ 0 }, has_pools);
  cf_bpmn_close (self);
  cf_bpmn_close (self);
}
