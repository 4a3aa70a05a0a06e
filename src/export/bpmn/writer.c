#include "export/bpmn/writer.h"

#include <libxml/chvalid.h>

#define MAX_INDENTED_DEPTH 40 /* or the spaces would outgrow the rest of the file */
#define WORD_JOINER 0x2060
#define REPLACEMENT 0xfffd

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

const char *
cf_bpmn_get_tag (const CfBpmnElement *element)
{
  return tags[element->kind];
}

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

void
cf_bpmn_open (CfBpmnWriter *self, const char *tag)
{
  if (self->depth++ == MAX_INDENTED_DEPTH)
    xmlTextWriterSetIndent (self->xml, FALSE);
  xmlTextWriterStartElement (self->xml, BAD_CAST tag);
}

void
cf_bpmn_close (CfBpmnWriter *self)
{
  xmlTextWriterEndElement (self->xml);
  if (--self->depth == MAX_INDENTED_DEPTH)
    xmlTextWriterSetIndent (self->xml, TRUE);
}

void
cf_bpmn_set (CfBpmnWriter *self, const char *name, const char *value)
{
  if (value == NULL)
    return;

  g_autofree char *text = clean (value, g_str_equal (name, "name"));
  xmlTextWriterWriteAttribute (self->xml, BAD_CAST name, BAD_CAST text);
}

void
cf_bpmn_close_with_text (CfBpmnWriter *self, const char *value, gboolean is_prose)
{
  g_autofree char *text = clean (value != NULL ? value : "", is_prose);

  xmlTextWriterWriteString (self->xml, BAD_CAST text);
  cf_bpmn_close (self);
}

void
cf_bpmn_set_reference (CfBpmnWriter *self, const char *name, const char *prefix,
                       const CfBpmnElement *element)
{
  const CfBpmnElement *start = element->parent == NULL ? element->children->pdata[0] : NULL;

  if (start != NULL && element->serial == 0)
    CF_BPMN_SET_FORMAT (self, name, "%sprocess_%s", prefix, self->id);
  else if (start != NULL)
    CF_BPMN_SET_FORMAT (self, name, "%sprocess_%s.%s", prefix, self->id, start->node->id);
  else if (element->node != NULL)
    CF_BPMN_SET_FORMAT (self, name, "%snode_%s", prefix, element->node->id);
  else
    CF_BPMN_SET_FORMAT (self, name, "%s%s_%u", prefix, tags[element->kind], element->serial);
}
