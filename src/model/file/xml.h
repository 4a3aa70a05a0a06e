/* Text to an XML tree, safely: no DTD, no entities, bounded size, and one message for a fault. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)

xmlDoc *cf_xml_parse (const char *text, gsize length, const char *path, GError **error);
/* For what cf_workflow_print() gave, which may be past the limits. */
xmlDoc *cf_xml_parse_printed (const char *text);

int cf_xml_get_line (const xmlNode *element);
void cf_xml_set_line (xmlNode *element, int line);
/* Whether it is an element with this name and no prefix. */
gboolean cf_xml_is (const xmlNode *node, const char *name);
const char *cf_xml_get_value (const xmlAttr *attribute);
char *cf_xml_dup_address (const xmlNs *space);
const char *cf_xml_get (const xmlNode *element, const char *name); /* an attribute, or NULL */
char *cf_xml_print (xmlNode *node);

/* Sets `error` to "FILE:LINE: cause" and returns FALSE. */
gboolean cf_xml_fail (GError **error, const char *path, int line, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

/* Escapes text so that it reads back exactly. A character that XML cannot hold becomes
 * <char code="27"/> in text, and U+FFFD in an attribute. */
void cf_xml_append_text (GString *out, const char *text, gsize length);
void cf_xml_append_attribute (GString *out, const char *name, const char *value); /* if not NULL */
