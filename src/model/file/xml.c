#include "model/file/xml.h"

#include "model/file/file.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>

typedef struct
{
  const char *path;
  const char *unread;
  const char *end;
  gboolean limited;
  xmlParserCtxt *parser;
  guint nodes;
  guint depth;
  int namespaces[CF_MAX_XML_DEPTH + 1]; /* how many are in force at each depth */
  GError *error;                        /* the first */
} Parse;

gboolean
cf_xml_fail (GError **error, const char *path, int line, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *message =
      g_strdup_printf ("%s:%d: %s", path ? path : _ ("Untitled"), MAX (line, 1), cause);
  g_autofree char *valid = g_utf8_make_valid (message, -1);
  g_set_error_literal (error, G_MARKUP_ERROR, G_MARKUP_ERROR_PARSE,
                       g_strdelimit (valid, "\r\n", ' '));
  return FALSE;
}

static GError **
first_error (Parse *parse)
{
  return parse->error ? NULL : &parse->error;
}

/* Recent libxml2 deprecates the fields that this reads, and has no function in their place. */
G_GNUC_BEGIN_IGNORE_DEPRECATIONS

static gboolean
is_at_bad_byte (const xmlParserInput *input)
{
  /* Where a decoder gives up, the text seems to end, with more than a character still to come. */
  if (input->cur >= input->end)
    return input->buf && input->buf->raw && xmlBufUse (input->buf->raw) >= sizeof (gunichar);
  return g_utf8_get_char_validated ((const char *) input->cur, input->end - input->cur)
         == (gunichar) -1;
}

G_GNUC_END_IGNORE_DEPRECATIONS

static void
on_error (void *data, const xmlError *fault)
{
  xmlParserCtxt *parser = data;
  Parse *parse = parser->_private;
  if (fault->level != XML_ERR_FATAL || parse->error)
    return;

  g_autofree char *detail = g_strchomp (g_strdup (fault->message ? fault->message : ""));
  gboolean at_end =
      parse->unread == parse->end && parser->input && parser->input->cur >= parser->input->end;
  if (fault->code == XML_ERR_INVALID_ENCODING || (parser->input && is_at_bad_byte (parser->input)))
    cf_xml_fail (&parse->error, parse->path, fault->line,
                 _ ("these bytes are not in the file’s encoding. Save it as UTF-8, or name the "
                    "right one in its first line: <?xml version=\"1.0\" encoding=\"…\"?>"));
  else if (fault->code == XML_ERR_DOCUMENT_EMPTY && !at_end)
    cf_xml_fail (&parse->error, parse->path, fault->line,
                 _ ("this is not XML, nor JSON in UTF-8, so it is not a Catchflow workflow"));
  else if (fault->code == XML_ERR_LT_IN_ATTRIBUTE)
    cf_xml_fail (&parse->error, parse->path, fault->line,
                 _ ("an attribute here or just above has no closing quote, or holds a < that must "
                    "be written &lt;"));
  else if (at_end && (fault->code != XML_ERR_TAG_NAME_MISMATCH || parse->end[-1] != '>'))
    cf_xml_fail (&parse->error, parse->path, fault->line,
                 _ ("the file is cut off: it ends before </workflow>"));
  else
    cf_xml_fail (&parse->error, parse->path, fault->line, _ ("the XML is not well formed: %s"),
                 detail);
}

static void
on_doctype (void *data, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id)
{
  xmlParserCtxt *parser = data;
  Parse *parse = parser->_private;
  cf_xml_fail (first_error (parse), parse->path, xmlSAX2GetLineNumber (parser),
               _ ("a workflow may not have a DTD; remove the <!DOCTYPE>"));
  xmlStopParser (parser);
}

static void
check_attributes (Parse *parse, int count)
{
  if (count > CF_MAX_XML_ATTRIBUTES)
    cf_xml_fail (first_error (parse), parse->path, xmlSAX2GetLineNumber (parse->parser),
                 _ ("an element has more than %d attributes or namespaces"), CF_MAX_XML_ATTRIBUTES);
}

static void
check_element (Parse *parse, const xmlChar *name, int line, int attributes, int namespaces)
{
  namespaces += parse->namespaces[parse->depth];
  check_attributes (parse, MAX (attributes, namespaces));
  if (parse->depth >= CF_MAX_XML_DEPTH)
    cf_xml_fail (first_error (parse), parse->path, line,
                 _ ("elements are nested more than %d deep"), CF_MAX_XML_DEPTH);
  else
    parse->namespaces[parse->depth + 1] = namespaces;
  if (parse->depth == 1 && xmlStrEqual (name, BAD_CAST "node") && ++parse->nodes > CF_MAX_NODES)
    cf_xml_fail (first_error (parse), parse->path, line,
                 _ ("there are more than %d nodes; split the workflow"), CF_MAX_NODES);
}

static void
on_element (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
            int namespace_count, const xmlChar **namespaces, int attribute_count, int default_count,
            const xmlChar **attributes)
{
  xmlParserCtxt *parser = data;
  Parse *parse = parser->_private;
  int line = xmlSAX2GetLineNumber (parser);

  /* No address has these, and libxml2 would print them unescaped. */
  for (int i = 0; i < namespace_count; i++)
    if (namespaces[2 * i + 1] && strpbrk ((const char *) namespaces[2 * i + 1], "<\t\r\n"))
      cf_xml_fail (first_error (parse), parse->path, line,
                   _ ("a namespace may not hold a <, a tab or a line break"));
  if (parse->limited)
    check_element (parse, name, line, attribute_count, namespace_count);
  if (parse->error)
    {
      xmlStopParser (parser);
      return;
    }

  parse->depth++;
  xmlSAX2StartElementNs (parser, name, prefix, uri, namespace_count, namespaces, attribute_count,
                         default_count, attributes);
  /* An element's own line field stops at 65535. */
  if (parser->node)
    cf_xml_set_line (parser->node, line);
}

static void
on_element_end (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
  xmlParserCtxt *parser = data;
  Parse *parse = parser->_private;

  parse->depth--;
  xmlSAX2EndElementNs (parser, name, prefix, uri);
}

/* Decoders report to the thread's handler, which would print. The parser then fails by itself. */
static void
ignore_error (void *data, const xmlError *fault)
{
}

/* libxml2 reads on after a fault. So it gets the text in pieces, and no more once there is a reason
 * to refuse it. */
static int
on_read (void *data, char *buffer, int room)
{
  Parse *parse = data;
  int count = (int) MIN (room, parse->end - parse->unread);

#if LIBXML_VERSION < 21200
  /* These compare all pairs of an element's attributes before they report the element. Their table
   * has five slots for each and doubles as it grows; a namespace takes two in another. */
  if (parse->limited)
    check_attributes (parse, MAX (parse->parser->maxatts / 20, parse->parser->nsNr / 2));
#endif
  if (parse->error)
    return 0;
  memcpy (buffer, parse->unread, count);
  parse->unread += count;
  return count;
}

static xmlDoc *
read_document (Parse *parse, GError **error)
{
  xmlInitParser ();
  xmlParserCtxt *parser = parse->parser = xmlNewParserCtxt ();
  parser->_private = parse;
  /* The casts are for libxml2 before 2.12, where the error is not const. */
  parser->sax->serror = (xmlStructuredErrorFunc) on_error;
  parser->sax->internalSubset = on_doctype;
  parser->sax->startElementNs = on_element;
  parser->sax->endElementNs = on_element_end;
  xmlSetStructuredErrorFunc (NULL, (xmlStructuredErrorFunc) ignore_error);
  g_autoptr (xmlDoc) document =
      xmlCtxtReadIO (parser, on_read, NULL, parse, NULL, NULL,
                     XML_PARSE_NONET | XML_PARSE_NOCDATA | XML_PARSE_COMPACT | XML_PARSE_HUGE);
  xmlSetStructuredErrorFunc (NULL, NULL);
  xmlFreeParserCtxt (parser);

  if (!document || !xmlDocGetRootElement (document))
    cf_xml_fail (first_error (parse), parse->path, 1, _ ("the file cannot be read as XML"));
  if (!document || parse->error)
    {
      g_propagate_error (error, parse->error);
      return NULL;
    }

  /* Without this, printing a node spells its attributes' accents as numbers. */
  if (!document->encoding)
    document->encoding = xmlStrdup (BAD_CAST "UTF-8");
  return g_steal_pointer (&document);
}

xmlDoc *
cf_xml_parse (const char *text, gsize length, const char *path, GError **error)
{
  gsize blanks = 0;

  while (blanks < length && g_ascii_isspace (text[blanks]))
    blanks++;
  if (blanks == length)
    cf_xml_fail (error, path, 1, _ ("the file is empty"));
  else if (length > CF_MAX_FILE_BYTES)
    cf_xml_fail (error, path, 1,
                 _ ("the file is larger than %d MB, the most that a workflow may be"),
                 CF_MAX_FILE_MEGABYTES);
  else
    return read_document (&(Parse){ path, text, text + length, .limited = TRUE }, error);
  return NULL;
}

xmlDoc *
cf_xml_parse_printed (const char *text)
{
  return read_document (&(Parse){ .unread = text, .end = strchr (text, '\0') }, NULL);
}

int
cf_xml_get_line (const xmlNode *element)
{
  return GPOINTER_TO_INT (element->_private);
}

void
cf_xml_set_line (xmlNode *element, int line)
{
  element->_private = GINT_TO_POINTER (line);
}

gboolean
cf_xml_is (const xmlNode *node, const char *name)
{
  return node->type == XML_ELEMENT_NODE && !(node->ns && node->ns->prefix)
         && g_str_equal (node->name, name);
}

const char *
cf_xml_get_value (const xmlAttr *attribute)
{
  /* With no entities, a value is at most one piece of text. */
  return attribute->children ? (const char *) attribute->children->content : "";
}

char *
cf_xml_dup_address (const xmlNs *space)
{
  /* libxml2 leaves an ampersand escaped here. */
  g_auto (GStrv) parts = g_strsplit (space->href ? (const char *) space->href : "", "&#38;", 0);
  return g_strjoinv ("&", parts);
}

const char *
cf_xml_get (const xmlNode *element, const char *name)
{
  for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
    if (!attribute->ns && g_str_equal (attribute->name, name))
      return cf_xml_get_value (attribute);
  return NULL;
}

char *
cf_xml_print (xmlNode *node)
{
  xmlOutputBuffer *buffer = xmlAllocOutputBuffer (NULL);
  xmlNodeDumpOutput (buffer, node->doc, node, 0, 0, "UTF-8");
  char *xml = g_strndup ((const char *) xmlOutputBufferGetContent (buffer),
                         xmlOutputBufferGetSize (buffer));
  xmlOutputBufferClose (buffer);
  return xml;
}

static const char *
get_escape (const char *start, const char *at, gboolean in_attribute)
{
  switch (*at)
    {
    case '&':
      return "&amp;";
    case '<':
      return "&lt;";
    case '>':
      /* Left alone unless it could end "]]>", so that `a > b` and `=>` stay readable. */
      return in_attribute || at == start || at[-1] == ']' ? "&gt;" : NULL;
    case '\r':
      return "&#13;";
    case '"':
      return in_attribute ? "&quot;" : NULL;
    case '\n':
      return in_attribute ? "&#10;" : "\n";
    case '\t':
      return in_attribute ? "&#9;" : "\t";
    default:
      return NULL;
    }
}

static void
append_escaped (GString *out, const char *text, gsize length, gboolean in_attribute)
{
  g_autofree char *valid = g_utf8_make_valid (text, (gssize) length);

  for (const char *at = valid; *at; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);
      const char *escape = get_escape (valid, at, in_attribute);
      if (escape)
        g_string_append (out, escape);
      else if (character >= ' ' && character != 0xFFFE && character != 0xFFFF)
        g_string_append_unichar (out, character);
      else if (in_attribute)
        g_string_append (out, "\uFFFD");
      else
        g_string_append_printf (out, "<char code=\"%u\"/>", character);
    }
}

void
cf_xml_append_text (GString *out, const char *text, gsize length)
{
  append_escaped (out, text, length, FALSE);
}

void
cf_xml_append_attribute (GString *out, const char *name, const char *value)
{
  if (!value)
    return;
  g_string_append_c (out, ' ');
  g_string_append (out, name);
  g_string_append (out, "=\"");
  append_escaped (out, value, strlen (value), TRUE);
  g_string_append_c (out, '"');
}
