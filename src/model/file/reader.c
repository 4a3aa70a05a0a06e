/* From a file's XML to a workflow. Only what cannot be saved again is refused; every other fault
 * is left for the checks. */
#include "model/environments.h"
#include "model/file/file.h"
#include "model/file/json-form.h"
#include "model/file/xml.h"
#include "model/kept.h"
#include "model/note.h"
#include "model/policy.h"
#include "model/test.h"

#include <math.h>

#define MAX_COORDINATE 1e8

static gboolean
is_remark (const xmlNode *node)
{
  return node->type == XML_COMMENT_NODE || node->type == XML_PI_NODE;
}

static gboolean
is_blank (const xmlNode *node)
{
  return node->type == XML_TEXT_NODE && cf_text_is_blank ((const char *) node->content);
}

static char *
dup_name (const xmlNs *space, const xmlChar *name)
{
  return space && space->prefix ? g_strdup_printf ("%s:%s", space->prefix, name)
                                : g_strdup ((const char *) name);
}

static void
keep (CfKept **kept, CfKeptPlace place, xmlNode *node, gsize offset)
{
  char *name = node->type == XML_ELEMENT_NODE ? dup_name (node->ns, node->name) : NULL;
  cf_kept_add (kept, (CfKeptItem){ place, g_strstrip (cf_xml_print (node)), name, offset });
}

/* Keeps the comments that run up to and include `last`. */
static void
keep_remarks (CfKept **kept, CfKeptPlace place, xmlNode *last)
{
  xmlNode *first = NULL;
  for (xmlNode *node = last; node && (is_remark (node) || is_blank (node)); node = node->prev)
    first = node;
  for (xmlNode *node = first; node && node != last->next; node = node->next)
    if (is_remark (node))
      keep (kept, place, node, 0);
}

static void
keep_child (CfKept **kept, xmlNode *child)
{
  if (is_remark (child) || is_blank (child))
    return;
  keep_remarks (kept, CF_KEPT_CHILD, child->prev);
  keep (kept, CF_KEPT_CHILD, child, 0);
}

static void
keep_children (CfKept **kept, xmlNode *element)
{
  for (xmlNode *child = element->children; child; child = child->next)
    keep_child (kept, child);
  keep_remarks (kept, CF_KEPT_LAST, element->last);
}

/* Takes `name`. */
static void
keep_attribute (CfKept **kept, char *name, const char *value)
{
  GString *xml = g_string_new (NULL);
  cf_xml_append_attribute (xml, name, value);
  cf_kept_add (kept, (CfKeptItem){ CF_KEPT_ATTRIBUTE, g_string_free (xml, FALSE), name });
}

/* The comments above an element, and its attributes other than the `known`. */
static CfKept *
keep_head (xmlNode *element, const char *const *known)
{
  CfKept *kept = NULL;

  keep_remarks (&kept, CF_KEPT_BEFORE, element->prev);
  for (const xmlNs *space = element->nsDef; space; space = space->next)
    {
      g_autofree char *address = cf_xml_dup_address (space);
      keep_attribute (&kept, g_strjoin (":", "xmlns", space->prefix, NULL), address);
    }
  for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
    if (attribute->ns || !known || !g_strv_contains (known, (const char *) attribute->name))
      keep_attribute (&kept, dup_name (attribute->ns, attribute->name),
                      cf_xml_get_value (attribute));
  return kept;
}

static char *
dup_or_empty (const char *text)
{
  return g_strdup (text ? text : "");
}

/* The character that a <char code="27"/> stands for, or 0. */
static gunichar
read_character (const xmlNode *node)
{
  const char *digits = cf_xml_is (node, "char") ? cf_xml_get (node, "code") : NULL;
  guint64 code = 0;
  if (!digits || !g_ascii_string_to_unsigned (digits, 10, 1, 0xFFFF, &code, NULL))
    return 0;
  return g_unichar_validate ((gunichar) code) ? (gunichar) code : 0;
}

static char *
read_text (xmlNode *element, CfKept **kept)
{
  if (element->children && element->children == element->last
      && element->last->type == XML_TEXT_NODE)
    return g_strdup ((const char *) element->last->content);

  GString *text = g_string_new (NULL);
  for (xmlNode *child = element->children; child; child = child->next)
    {
      gunichar character = read_character (child);
      if (child->type == XML_TEXT_NODE)
        g_string_append (text, (const char *) child->content);
      else if (character)
        g_string_append_unichar (text, character);
      else
        keep (kept, CF_KEPT_IN_TEXT, child, text->len);
    }
  if (*kept)
    (*kept)->text = g_strdup (text->str);
  return g_string_free (text, FALSE);
}

static void
read_param (GArray *params, xmlNode *element)
{
  CfParam param = {
    .name = dup_or_empty (cf_xml_get (element, "name")),
    .key = g_strdup (cf_xml_get (element, "key")),
    .line = cf_xml_get_line (element),
    .kept = keep_head (element, CF_NAMES ("name", "key")),
  };
  param.text = read_text (element, &param.kept);
  g_array_append_val (params, param);
}

static void
read_environment (CfWorkflow *workflow, xmlNode *element)
{
  CfNamedEnvironment *environment =
      cf_environments_add (workflow->environments, cf_xml_get (element, "name"));

  environment->line = cf_xml_get_line (element);
  environment->kept = keep_head (element, CF_NAMES ("name"));
  for (xmlNode *child = element->children; child; child = child->next)
    if (cf_xml_is (child, "variable"))
      read_param (environment->variables, child);
    else
      keep_child (&environment->kept, child);
  keep_remarks (&environment->kept, CF_KEPT_LAST, element->last);
}

static gboolean
read_test_item (CfTest *test, xmlNode *element)
{
  CfTestItemKind kind = 0;
  while (kind < CF_TEST_KINDS && !cf_xml_is (element, cf_test_spellings[kind].element))
    kind++;
  if (kind == CF_TEST_KINDS)
    return FALSE;

  const char *attribute = cf_test_spellings[kind].attribute;
  const char *type = kind == CF_TEST_FAILURE ? "type" : NULL;
  CfKept *kept = keep_head (element, CF_NAMES (attribute, type));
  g_autofree char *text = read_text (element, &kept);
  CfTestItem *item =
      cf_test_add (test, kind, attribute ? cf_xml_get (element, attribute) : NULL, text);

  item->type = type ? g_strdup (cf_xml_get (element, type)) : NULL;
  item->line = cf_xml_get_line (element);
  item->kept = kept;
  return TRUE;
}

static void
read_test (CfWorkflow *workflow, xmlNode *element)
{
  CfTest *test = cf_test_new (cf_xml_get (element, "name"), cf_xml_get (element, "environment"));

  test->line = cf_xml_get_line (element);
  test->kept = keep_head (element, CF_NAMES ("name", "environment"));
  for (xmlNode *child = element->children; child; child = child->next)
    if (!read_test_item (test, child))
      keep_child (&test->kept, child);
  keep_remarks (&test->kept, CF_KEPT_LAST, element->last);
  g_ptr_array_add (workflow->tests, test);
}

static void
read_wire (CfNode *node, xmlNode *element)
{
  CfWire wire = {
    .exit = dup_or_empty (cf_xml_get (element, "name")),
    .to = dup_or_empty (cf_xml_get (element, "to")),
    .line = cf_xml_get_line (element),
    .kept = keep_head (element, CF_NAMES ("name", "to")),
  };
  keep_children (&wire.kept, element);
  g_array_append_val (node->wires, wire);
}

static void
read_retry (CfNode *node, xmlNode *element)
{
  const char *names[CF_RETRY_FIELDS + 1] = { NULL };

  node->retries = TRUE;
  for (guint i = 0; i < CF_RETRY_FIELDS; i++)
    {
      names[i] = cf_retry_settings[i].name;
      node->retry[i] = g_strdup (cf_xml_get (element, names[i]));
    }
  CfKept *kept = keep_head (element, names);
  keep_children (&kept, element);
  cf_kept_set_part (&node->kept, CF_KEPT_RETRY, kept);
}

static gboolean
read_node (CfWorkflow *workflow, xmlNode *element, GError **error)
{
  const char *id = cf_xml_get (element, "id");
  const char *type = cf_xml_get (element, "type");
  int line = cf_xml_get_line (element);

  if (!id)
    return cf_xml_fail (error, workflow->path, line, _ ("this <node> has no id attribute"));
  if (!type)
    return cf_xml_fail (error, workflow->path, line, _ ("the node “%s” has no type attribute"), id);

  CfNode *node = cf_node_new (workflow->registry, id, type);
  node->name = g_strdup (cf_xml_get (element, "name"));
  node->timeout = g_strdup (cf_xml_get (element, "timeout"));
  node->line = line;
  node->kept = keep_head (element, CF_NAMES ("id", "type", "name", "timeout"));
  for (xmlNode *child = element->children; child; child = child->next)
    {
      if (cf_xml_is (child, "param"))
        read_param (node->params, child);
      else if (cf_xml_is (child, "exit"))
        read_wire (node, child);
      else if (cf_xml_is (child, "retry") && !node->retries)
        read_retry (node, child);
      else
        keep_child (&node->kept, child);
    }
  cf_node_key_lists (node);
  cf_node_order_wires (node);
  keep_remarks (&node->kept, CF_KEPT_LAST, element->last);
  cf_workflow_add (workflow, node);
  return TRUE;
}

static gboolean
read_coordinate (const char *text, int *coordinate)
{
  char *end = NULL;
  double number = cf_text_is_blank (text) ? NAN : g_ascii_strtod (text, &end);
  if (!(fabs (number) <= MAX_COORDINATE) || !cf_text_is_blank (end))
    return FALSE;
  *coordinate = (int) lround (number);
  return TRUE;
}

static gboolean
read_position (CfWorkflow *workflow, xmlNode *element)
{
  CfNode *node = cf_workflow_find (workflow, cf_xml_get (element, "node"));
  if (!node || node->placed || !read_coordinate (cf_xml_get (element, "x"), &node->x)
      || !read_coordinate (cf_xml_get (element, "y"), &node->y))
    return FALSE;

  node->collapsed = g_strcmp0 (cf_xml_get (element, "collapsed"), "true") == 0;

  CfKept *kept = keep_head (element, CF_NAMES ("node", "x", "y", "collapsed"));
  keep_children (&kept, element);
  cf_kept_set_part (&node->kept, CF_KEPT_POSITION, kept);
  node->placed = TRUE;
  return TRUE;
}

static gboolean
read_note (CfWorkflow *workflow, xmlNode *element)
{
  const char *width = cf_xml_get (element, "width");
  CfNote note = { .width = CF_NOTE_WIDTH };
  if (!read_coordinate (cf_xml_get (element, "x"), &note.x)
      || !read_coordinate (cf_xml_get (element, "y"), &note.y)
      || (width && !read_coordinate (width, &note.width)))
    return FALSE;

  note.kept = keep_head (element, CF_NAMES ("x", "y", "width"));
  note.text = read_text (element, &note.kept);
  cf_notes_append (workflow->notes, note);
  return TRUE;
}

static void
read_layout (CfWorkflow *workflow, xmlNode *element)
{
  CfKept *kept = keep_head (element, NULL);
  for (xmlNode *child = element->children; child; child = child->next)
    if (!(cf_xml_is (child, "at") && read_position (workflow, child))
        && !(cf_xml_is (child, "note") && read_note (workflow, child)))
      keep_child (&kept, child);
  keep_remarks (&kept, CF_KEPT_LAST, element->last);
  cf_kept_set_part (&workflow->kept, CF_KEPT_LAYOUT, kept);
}

static void
read_input (CfWorkflow *workflow, xmlNode *element)
{
  CfKept *kept = keep_head (element, NULL);
  workflow->input = read_text (element, &kept);
  cf_kept_set_part (&workflow->kept, CF_KEPT_INPUT, kept);
}

static gboolean
check_root (const xmlNode *root, const char *path, GError **error)
{
  const char *version = cf_xml_get (root, "version");
  int line = cf_xml_get_line (root);

  if (!cf_xml_is (root, "workflow"))
    {
      g_autofree char *name = dup_name (root->ns, root->name);
      return cf_xml_fail (
          error, path, line,
          _ ("this is not a Catchflow workflow: it begins with <%s>, not <workflow>"), name);
    }
  if (version && g_ascii_strtod (version, NULL) > CF_FORMAT_VERSION)
    return cf_xml_fail (error, path, line,
                        _ ("the file has format version %s, and this Catchflow reads version %d; "
                           "open it with a newer Catchflow"),
                        version, CF_FORMAT_VERSION);
  if (g_strcmp0 (version, G_STRINGIFY (CF_FORMAT_VERSION)) != 0)
    return cf_xml_fail (error, path, line, _ ("<workflow> needs the attribute version=\"%d\""),
                        CF_FORMAT_VERSION);
  return TRUE;
}

static gboolean
read_workflow (CfWorkflow *workflow, xmlNode *root, GError **error)
{
  xmlNode *layout = NULL;

  workflow->id = g_strdup (cf_xml_get (root, "id"));
  workflow->name = g_strdup (cf_xml_get (root, "name"));
  workflow->timeout = g_strdup (cf_xml_get (root, "timeout"));
  workflow->cleanup_timeout = g_strdup (cf_xml_get (root, "cleanupTimeout"));
  workflow->line = cf_xml_get_line (root);
  workflow->kept =
      keep_head (root, CF_NAMES ("version", "id", "name", "timeout", "cleanupTimeout"));

  for (xmlNode *child = root->children; child; child = child->next)
    {
      if (cf_xml_is (child, "node"))
        {
          if (!read_node (workflow, child, error))
            return FALSE;
        }
      else if (cf_xml_is (child, "variable"))
        read_param (workflow->variables, child);
      else if (cf_xml_is (child, "environment"))
        read_environment (workflow, child);
      else if (cf_xml_is (child, "test"))
        read_test (workflow, child);
      else if (cf_xml_is (child, "input") && !workflow->input)
        read_input (workflow, child);
      else if (cf_xml_is (child, "layout") && !layout)
        layout = child;
      else
        keep_child (&workflow->kept, child);
    }
  if (layout)
    read_layout (workflow, layout);
  keep_remarks (&workflow->kept, CF_KEPT_LAST, root->last);
  keep_remarks (&workflow->kept, CF_KEPT_AFTER, root->doc->last);
  return TRUE;
}

CfWorkflow *
cf_workflow_parse (const char *xml, gssize length, const char *path, CfRegistry registry,
                   GError **error)
{
  gsize size = length < 0 ? strlen (xml) : (gsize) length;
  g_autoptr (xmlDoc) document = size <= CF_MAX_FILE_BYTES && cf_json_form_recognize (xml, size)
                                    ? cf_json_form_parse (xml, size, path, error)
                                    : cf_xml_parse (xml, size, path, error);
  if (!document)
    return NULL;

  xmlNode *root = xmlDocGetRootElement (document);
  g_autoptr (CfWorkflow) workflow = cf_workflow_new (registry);
  workflow->path = g_strdup (path);
  if (!check_root (root, path, error) || !read_workflow (workflow, root, error))
    return NULL;
  return g_steal_pointer (&workflow);
}
