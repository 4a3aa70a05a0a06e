#include "model/json-form.h"

#include "model/file.h"
#include "model/xml.h"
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
    set_attribute (object, parent, space->prefix != NULL ? BAD_CAST "xmlns" : NULL,
                   space->prefix != NULL ? space->prefix : BAD_CAST "xmlns",
                   (const char *) space->href);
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
      const Member *member = child->type == XML_ELEMENT_NODE && child->ns == NULL
                                 ? find_member (parent, name, NULL)
                                 : NULL;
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
  xmlDoc *document = cf_xml_parse (xml, strlen (xml), workflow->path, NULL);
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

gboolean
cf_json_form_recognize (const char *text, gsize length)
{
  gsize first = length >= 3 && memcmp (text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;

  while (first < length && g_ascii_isspace (text[first]))
    first++;
  return first < length && text[first] == '{';
}

static gboolean append_element (GString *xml, const char *name, gboolean holds_elements,
                                CfValue object, char **fault);

static gboolean
append_children (GString *xml, const Member *member, CfValue value, char **fault)
{
  if (!member->single && value.type != CF_VALUE_LIST)
    *fault = g_strdup_printf (_ ("“%s” must be a list"), member->key);
  for (guint i = 0; *fault == NULL && i < (member->single ? 1 : value.length); i++)
    {
      CfValue child = member->single ? value : value.items[i];
      g_autofree char *name = member->element != NULL
                                  ? g_strdup (member->element)
                                  : cf_value_dup_text (cf_object_get (child, "kind"));

      if (child.type != CF_VALUE_OBJECT || xmlValidateName (BAD_CAST name, 0) != 0)
        *fault = g_strdup_printf (
            _ ("“%s” holds something that is not an object of the right form"), member->key);
      else
        append_element (xml, name, member->element != NULL, child, fault);
    }
  return *fault == NULL;
}

static gboolean
append_element (GString *xml, const char *name, gboolean holds_elements, CfValue object,
                char **fault)
{
  g_autoptr (GString) inside = g_string_new (NULL);

  cf_value_append_text (cf_object_get (object, BEFORE), xml);
  g_string_append_printf (xml, "<%s", name);
  for (guint i = 0; *fault == NULL && i < object.length; i++)
    {
      CfValue value = object.members[i].value;
      g_autofree char *key = cf_value_dup_text (object.members[i].key);
      const Member *member = holds_elements ? find_member (name, NULL, key) : NULL;
      g_autofree char *text = member == NULL ? cf_value_dup_text (value) : NULL;

      if (member != NULL)
        append_children (inside, member, value, fault);
      else if (g_str_equal (key, "text"))
        cf_xml_append_text (inside, text, strlen (text));
      else if (g_strv_contains (CF_NAMES ("$schema", "kind", BEFORE, INSIDE, AFTER), key))
        continue;
      else if (cf_value_is_container (value)
               || xmlValidateName (BAD_CAST key + (*key == '@'), 0) != 0)
        *fault = g_strdup_printf (_ ("a %s has no “%s” of that form"), name, key);
      else
        cf_xml_append_attribute (xml, key + (*key == '@'), text);
    }
  cf_value_append_text (cf_object_get (object, INSIDE), inside);
  g_string_append_printf (xml, ">%s</%s>", inside->str, name);
  cf_value_append_text (cf_object_get (object, AFTER), xml);
  return *fault == NULL;
}

/* People edit these by hand, so it is read as their data is: strictly, with every digit kept. */
char *
cf_json_form_to_xml (const char *json, gsize length, const char *path, GError **error)
{
  g_auto (CfValue) object = CF_UNDEFINED;
  g_autoptr (GString) xml = g_string_new (NULL);
  g_autofree char *fault = NULL;

  if (!cf_json_parse (json, (gssize) length, &object, error))
    {
      g_prefix_error (error, "%s: ", path != NULL ? path : _ ("Untitled"));
      return NULL;
    }
  if (cf_object_get (object, "version").type == CF_VALUE_UNDEFINED)
    fault = g_strdup (_ ("this JSON is not a workflow: it has no “version”"));
  else if (append_element (xml, "workflow", TRUE, object, &fault))
    return g_string_free (g_steal_pointer (&xml), FALSE);
  cf_xml_fail (error, path, 1, "%s", fault);
  return NULL;
}
