#include "model/file/json-form.h"

#include "model/file/file.h"
#include "value/json.h"

#include <json-glib/json-glib.h>

/* What JSON has no place for, such as a comment, is kept as XML under these. */
#define BEFORE "xmlBefore"
#define INSIDE "xmlInside"
#define AFTER "xmlAfter"

typedef struct
{
  const char *parent;
  const char *element; /* NULL for any, which then says its name as `kind` */
  const char *key;
  gboolean single;
} Member;

static const Member members[] = {
  { "workflow", "input", "input", TRUE },
  { "workflow", "variable", "variables" },
  { "workflow", "environment", "environments" },
  { "workflow", "node", "nodes" },
  { "workflow", "test", "tests" },
  { "workflow", "layout", "layout", TRUE },
  { "environment", "variable", "variables" },
  { "node", "param", "params" },
  { "node", "retry", "retry", TRUE },
  { "node", "exit", "exits" },
  { "test", NULL, "items" },
  { "layout", NULL, "items" },
};

static const Member *
find_member (const char *parent, const char *element, const char *key)
{
  for (const Member *member = members; member < members + G_N_ELEMENTS (members); member++)
    if (g_strcmp0 (member->parent, parent) == 0
        && (key != NULL ? g_str_equal (member->key, key)
                        : element == NULL || member->element == NULL
                              || g_str_equal (member->element, element)))
      return member;
  return NULL;
}

static void
set_attribute (JsonObject *object, const char *parent, const xmlChar *prefix, const xmlChar *name,
               const char *value)
{
  g_autofree char *whole =
      prefix != NULL ? g_strdup_printf ("%s:%s", prefix, name) : g_strdup ((const char *) name);
  gboolean clashes = g_strv_contains (CF_NAMES ("text", "kind", BEFORE, INSIDE, AFTER), whole)
                     || find_member (parent, NULL, whole) != NULL;
  g_autofree char *key = g_strconcat (clashes ? "@" : "", whole, NULL);

  json_object_set_string_member (object, key, value);
}

static void
flush_markup (JsonObject *object, const char *key, GString *markup)
{
  if (markup->len > 0)
    json_object_set_string_member (object, key, markup->str);
  g_string_truncate (markup, 0);
}

static void
append_markup (GString *markup, xmlNode *node)
{
  g_autofree char *text = cf_xml_print (node);
  g_string_append (markup, text);
}

static void
describe_text (JsonObject *object, xmlNode *element)
{
  g_autoptr (GString) content = g_string_new (NULL);
  gboolean plain = TRUE;

  for (const xmlNode *child = element->children; child != NULL; child = child->next)
    plain &= child->type == XML_TEXT_NODE;
  for (xmlNode *child = element->children; child != NULL; child = child->next)
    if (plain)
      g_string_append (content, (const char *) child->content);
    else
      append_markup (content, child);
  flush_markup (object, plain ? "text" : INSIDE, content);
}

/* `parent` is its name if it may hold other elements, and NULL if it holds text. */
static void
describe (JsonObject *object, xmlNode *element, const char *parent)
{
  g_autoptr (GString) markup = g_string_new (NULL);

  for (const xmlNs *space = element->nsDef; space != NULL; space = space->next)
    {
      g_autofree char *address = cf_xml_dup_address (space);
      set_attribute (object, parent, space->prefix != NULL ? BAD_CAST "xmlns" : NULL,
                     space->prefix != NULL ? space->prefix : BAD_CAST "xmlns", address);
    }
  for (const xmlAttr *attribute = element->properties; attribute != NULL;
       attribute = attribute->next)
    set_attribute (object, parent, attribute->ns != NULL ? attribute->ns->prefix : NULL,
                   attribute->name, cf_xml_get_value (attribute));
  if (parent == NULL)
    {
      describe_text (object, element);
      return;
    }

  for (xmlNode *child = element->children; child != NULL; child = child->next)
    {
      const char *name = (const char *) child->name;
      const Member *member =
          name != NULL && cf_xml_is (child, name) ? find_member (parent, name, NULL) : NULL;
      if (member == NULL || (member->single && json_object_has_member (object, member->key)))
        {
          if (!xmlIsBlankNode (child))
            append_markup (markup, child);
          continue;
        }

      JsonObject *inner = json_object_new ();
      flush_markup (inner, BEFORE, markup);
      if (member->element == NULL)
        json_object_set_string_member (inner, "kind", name);
      describe (inner, child,
                member->element != NULL && find_member (name, NULL, NULL) != NULL ? name : NULL);
      if (member->single)
        json_object_set_object_member (object, member->key, inner);
      else if (!json_object_has_member (object, member->key))
        json_object_set_array_member (object, member->key, json_array_new ());
      if (!member->single)
        json_array_add_object_element (json_object_get_array_member (object, member->key), inner);
    }
  flush_markup (object, INSIDE, markup);
}

char *
cf_workflow_print_json (const CfWorkflow *workflow)
{
  g_autofree char *xml = cf_workflow_print (workflow);
  xmlDoc *document = cf_xml_parse_printed (xml);
  g_autoptr (GString) markup = g_string_new (NULL);
  g_autoptr (JsonNode) root = json_node_new (JSON_NODE_OBJECT);
  JsonObject *object = json_object_new ();

  json_node_take_object (root, object);
  for (xmlNode *child = document->children; child != NULL; child = child->next)
    if (child->type != XML_ELEMENT_NODE)
      append_markup (markup, child);
    else
      {
        flush_markup (object, BEFORE, markup);
        describe (object, child, "workflow");
      }
  flush_markup (object, AFTER, markup);
  xmlFreeDoc (document);

  g_autofree char *json = json_to_string (root, TRUE);
  return g_strconcat (json, "\n", NULL);
}

char *
cf_workflow_print_for (const CfWorkflow *workflow, const char *path)
{
  const char *extension = strrchr (path, '.');

  return extension != NULL && g_ascii_strcasecmp (extension, ".json") == 0
             ? cf_workflow_print_json (workflow)
             : cf_workflow_print (workflow);
}

gboolean
cf_json_form_recognize (const char *text, gsize length)
{
  gsize first = length >= 3 && memcmp (text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;

  while (first < length && g_ascii_isspace (text[first]))
    first++;
  return first < length && text[first] == '{';
}

typedef struct
{
  int line;
  guint keys;
} Place;

typedef struct
{
  const char *path;
  GHashTable *lines;  /* by the members of each object that has any */
  const char *marker; /* names the instruction that carries a line through the XML parser */
  GError **error;
} Reader;

/* Each object of valid JSON, in the order in which they open. */
static GArray *
list_places (const char *json, gsize length)
{
  GArray *places = g_array_new (FALSE, FALSE, sizeof (Place));
  guint open[CF_JSON_MAX_NESTING] = { 0 };
  guint depth = 0;
  gboolean quoted = FALSE;
  Place next = { .line = 1 };

  for (gsize i = 0; i < length; i++)
    if (json[i] == '"')
      quoted = !quoted;
    else if (quoted)
      i += json[i] == '\\';
    else if (json[i] == '\n')
      next.line++;
    else if (json[i] == '{')
      open[depth++] = g_array_append_val (places, next)->len - 1;
    else if (json[i] == ':' && depth > 0)
      g_array_index (places, Place, open[depth - 1]).keys++;
    else if (json[i] == '}')
      depth--;
  return places;
}

static gboolean
find_lines (Reader *self, CfValue value, const Place **next)
{
  if (value.type == CF_VALUE_OBJECT)
    {
      const Place *place = (*next)++;
      if (place->keys != value.length)
        return cf_xml_fail (self->error, self->path, place->line,
                            _ ("this object has the same key twice; remove one"));
      if (value.length > 0)
        g_hash_table_insert (self->lines, (gpointer) value.members, GINT_TO_POINTER (place->line));
    }
  for (guint i = 0; cf_value_is_container (value) && i < value.length; i++)
    if (!find_lines (self, value.type == CF_VALUE_LIST ? value.items[i] : value.members[i].value,
                     next))
      return FALSE;
  return TRUE;
}

static int
get_line (const Reader *self, CfValue value, int otherwise)
{
  return value.type == CF_VALUE_OBJECT && value.length > 0
             ? GPOINTER_TO_INT (g_hash_table_lookup (self->lines, value.members))
             : otherwise;
}

/* Tried alone, as a fault in the whole could not be traced to its line. */
static gboolean
append_kept (Reader *self, GString *xml, CfValue object, const char *key, int line)
{
  CfValue value = cf_object_get (object, key);
  if (value.type == CF_VALUE_UNDEFINED)
    return TRUE;

  g_autofree char *markup = cf_value_dup_text (value);
  g_autofree char *wrapped = g_strconcat ("<kept>", markup, "</kept>", NULL);
  g_autoptr (xmlDoc) document = cf_xml_parse (wrapped, strlen (wrapped), NULL, NULL);

  g_string_append (xml, markup);
  return document != NULL
         || cf_xml_fail (self->error, self->path, line, _ ("“%s” is not well-formed XML"), key);
}

static gboolean
holds_nul (CfValue value)
{
  return value.type == CF_VALUE_STRING && memchr (value.chars, '\0', value.length) != NULL;
}

static gboolean append_element (Reader *self, GString *xml, const char *name,
                                gboolean holds_elements, CfValue object, int line);

static gboolean
append_children (Reader *self, GString *xml, const Member *member, CfValue value, int outer_line)
{
  if (!member->single && value.type != CF_VALUE_LIST)
    return cf_xml_fail (self->error, self->path, get_line (self, value, outer_line),
                        _ ("“%s” must be a list"), member->key);
  for (guint i = 0; i < (member->single ? 1 : value.length); i++)
    {
      CfValue child = member->single ? value : value.items[i];
      int line = get_line (self, child, outer_line);
      g_autofree char *name = member->element != NULL
                                  ? g_strdup (member->element)
                                  : cf_value_dup_text (cf_object_get (child, "kind"));

      if (child.type != CF_VALUE_OBJECT || !xmlValidateNameValue (BAD_CAST name))
        return cf_xml_fail (self->error, self->path, line,
                            _ ("“%s” holds something that is not an object of the right form"),
                            member->key);
      if (!append_element (self, xml, name, member->element != NULL, child, line))
        return FALSE;
    }
  return TRUE;
}

static gboolean
append_element (Reader *self, GString *xml, const char *name, gboolean holds_elements,
                CfValue object, int line)
{
  g_autoptr (GString) inside = g_string_new (NULL);

  if (!append_kept (self, xml, object, BEFORE, line))
    return FALSE;
  g_string_append_printf (xml, "<%s", name);
  for (guint i = 0; i < object.length; i++)
    {
      CfValue value = object.members[i].value;
      g_autofree char *key = cf_value_dup_text (object.members[i].key);
      const Member *member = holds_elements ? find_member (name, NULL, key) : NULL;
      g_autofree char *text = member == NULL ? cf_value_dup_text (value) : NULL;

      if (holds_nul (object.members[i].key) || holds_nul (value))
        return cf_xml_fail (self->error, self->path, line,
                            _ ("“%s” holds \\u0000, which a workflow cannot; remove it"), key);
      if (member != NULL)
        {
          if (!append_children (self, inside, member, value, line))
            return FALSE;
        }
      else if (g_str_equal (key, "text"))
        cf_xml_append_text (inside, text, strlen (text));
      else if (g_strv_contains (CF_NAMES ("$schema", "kind", BEFORE, INSIDE, AFTER), key))
        continue;
      else if (cf_value_is_container (value)
               || !xmlValidateNameValue (BAD_CAST key + (*key == '@')))
        return cf_xml_fail (self->error, self->path, line, _ ("a %s has no “%s” of that form"),
                            name, key);
      else
        cf_xml_append_attribute (xml, key + (*key == '@'), text);
    }
  if (!append_kept (self, inside, object, INSIDE, line))
    return FALSE;
  g_string_append_printf (xml, "><?%s %d?>%s</%s>", self->marker, line, inside->str, name);
  return append_kept (self, xml, object, AFTER, line);
}

static void
take_lines (const Reader *self, xmlNode *element, int line)
{
  xmlNode *first = element->children;

  if (first != NULL && g_strcmp0 ((const char *) first->name, self->marker) == 0)
    {
      line = (int) g_ascii_strtoll ((const char *) first->content, NULL, 10);
      xmlUnlinkNode (first);
      xmlFreeNode (first);
    }
  cf_xml_set_line (element, line);
  for (xmlNode *child = xmlFirstElementChild (element); child != NULL;
       child = xmlNextElementSibling (child))
    take_lines (self, child, line);
}

/* People edit these by hand, so it is read as their data is: strictly, with every digit kept. */
xmlDoc *
cf_json_form_parse (const char *json, gsize length, const char *path, GError **error)
{
  g_auto (CfValue) object = CF_UNDEFINED;
  if (!cf_json_parse (json, (gssize) length, &object, error))
    {
      g_prefix_error (error, "%s: ", path != NULL ? path : _ ("Untitled"));
      return NULL;
    }
  if (cf_object_get (object, "version").type == CF_VALUE_UNDEFINED)
    {
      cf_xml_fail (error, path, 1, _ ("this JSON is not a workflow: it has no “version”"));
      return NULL;
    }

  g_autoptr (GArray) places = list_places (json, length);
  g_autoptr (GHashTable) lines = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) xml = g_string_new (NULL);
  const Place *next = &g_array_index (places, Place, 0);
  /* Random, so that no file holds it. */
  g_autofree char *marker = g_strdup_printf ("l%x%x", g_random_int (), g_random_int ());
  Reader reader = { path, lines, marker, error };
  if (!find_lines (&reader, object, &next)
      || !append_element (&reader, xml, "workflow", TRUE, object, get_line (&reader, object, 1)))
    return NULL;

  xmlDoc *document = cf_xml_parse (xml->str, xml->len, path, error);
  if (document != NULL)
    take_lines (&reader, xmlDocGetRootElement (document), 1);
  return document;
}
