/* From a workflow to its canonical XML. */
#include "model/environments.h"
#include "model/file/file.h"
#include "model/file/xml.h"
#include "model/kept.h"
#include "model/note.h"
#include "model/policy.h"
#include "model/test.h"

#define INDENT "  "

/* An element that is being written. */
typedef struct
{
  GString *out;
  const char *name;
  const CfKept *kept;
  guint depth;
  gsize content; /* where in `out` its children begin */
} Element;

static void
indent (GString *out, guint depth)
{
  while (depth-- > 0)
    g_string_append (out, INDENT);
}

static void
write_kept (GString *out, const CfKept *kept, CfKeptPlace place, guint depth)
{
  for (const CfKeptItem *item = NULL; (item = cf_kept_next (kept, place, item));)
    {
      indent (out, depth);
      g_string_append (out, item->xml);
      g_string_append_c (out, '\n');
    }
}

/* Attributes follow, then begin_children() or end_with_text(). */
static Element
begin (GString *out, const char *name, const CfKept *kept, guint depth)
{
  write_kept (out, kept, CF_KEPT_BEFORE, depth);
  indent (out, depth);
  g_string_append_c (out, '<');
  g_string_append (out, name);
  return (Element){ out, name, kept, depth };
}

static void
end_attributes (const Element *element)
{
  for (const CfKeptItem *item = NULL;
       (item = cf_kept_next (element->kept, CF_KEPT_ATTRIBUTE, item));)
    g_string_append (element->out, item->xml);
  g_string_append_c (element->out, '>');
}

static void
begin_children (Element *element)
{
  end_attributes (element);
  g_string_append_c (element->out, '\n');
  element->content = element->out->len;
}

static void
write_unknown_children (const Element *element)
{
  write_kept (element->out, element->kept, CF_KEPT_CHILD, element->depth + 1);
}

static void
end (const Element *element)
{
  GString *out = element->out;

  write_kept (out, element->kept, CF_KEPT_LAST, element->depth + 1);
  if (out->len == element->content)
    {
      g_string_insert_c (out, (gssize) (out->len - strlen (">\n")), '/');
      return;
    }
  indent (out, element->depth);
  g_string_append_printf (out, "</%s>\n", element->name);
}

static void
end_leaf (Element *element)
{
  begin_children (element);
  write_unknown_children (element);
  end (element);
}

/* What stood inside an element's text stays there until the text is edited, and then moves above
 * the element. Attributes follow, then end_with_text(). */
static Element
begin_for_text (GString *out, const char *name, const char *text, const CfKept *kept, guint depth)
{
  if (kept && g_strcmp0 (kept->text, text) != 0)
    write_kept (out, kept, CF_KEPT_IN_TEXT, depth);
  return begin (out, name, kept, depth);
}

static void
end_with_text (const Element *element, const char *text)
{
  gboolean unedited = element->kept && g_strcmp0 (element->kept->text, text) == 0;
  GString *out = element->out;
  gsize written = 0;

  end_attributes (element);
  for (const CfKeptItem *item = NULL;
       unedited && (item = cf_kept_next (element->kept, CF_KEPT_IN_TEXT, item));)
    {
      cf_xml_append_text (out, text + written, item->offset - written);
      g_string_append (out, item->xml);
      written = item->offset;
    }
  cf_xml_append_text (out, text + written, strlen (text + written));
  g_string_append_printf (out, "</%s>\n", element->name);
}

static void
write_text_element (GString *out, const char *name, const CfParam *param, const CfKept *kept,
                    guint depth)
{
  const char *text = param->text ? param->text : "";
  Element element = begin_for_text (out, name, text, kept, depth);

  cf_xml_append_attribute (out, "name", param->name);
  cf_xml_append_attribute (out, "key", param->key);
  end_with_text (&element, text);
}

static void
write_variables (GString *out, const GArray *variables, guint depth)
{
  for (guint i = 0; i < variables->len; i++)
    {
      const CfParam *variable = &g_array_index (variables, CfParam, i);
      write_text_element (out, "variable", variable, variable->kept, depth);
    }
}

static void
write_environment (GString *out, const CfNamedEnvironment *environment)
{
  Element element = begin (out, "environment", environment->kept, 1);

  cf_xml_append_attribute (out, "name", environment->name);
  begin_children (&element);
  write_variables (out, environment->variables, 2);
  write_unknown_children (&element);
  end (&element);
}

static void
write_test_item (GString *out, const CfTestItem *item)
{
  const CfTestSpelling *spelling = &cf_test_spellings[item->kind];
  Element element = begin_for_text (out, spelling->element, item->text, item->kept, 2);

  cf_xml_append_attribute (out, spelling->attribute, item->name);
  cf_xml_append_attribute (out, "type", item->type);
  if (*item->text || item->kept)
    end_with_text (&element, item->text);
  else
    end_leaf (&element);
}

static void
write_test (GString *out, const CfTest *test)
{
  Element element = begin (out, "test", test->kept, 1);

  cf_xml_append_attribute (out, "name", test->name);
  cf_xml_append_attribute (out, "environment", test->environment);
  begin_children (&element);
  for (guint i = 0; i < test->items->len; i++)
    write_test_item (out, &g_array_index (test->items, CfTestItem, i));
  write_unknown_children (&element);
  end (&element);
}

/* Settings follow their type's order, with unknown ones last. */
static int
rank_param (const CfNodeType *type, const CfParam *param)
{
  const CfSetting *setting = cf_node_type_find_setting (type, param->name);
  return setting ? (int) (setting - type->settings) : G_MAXINT;
}

static int
compare_params (gconstpointer a, gconstpointer b, gpointer type)
{
  return rank_param (type, *(const CfParam *const *) a)
         - rank_param (type, *(const CfParam *const *) b);
}

/* Exits that the type does not list come first, by name, and `exception` last. */
static int
rank_wire (const CfNodeType *type, const CfWire *wire)
{
  const char *const *exits = cf_node_type_get_exits (type);
  if (g_str_equal (wire->exit, "exception"))
    return G_MAXINT;
  for (int i = 0; exits[i]; i++)
    if (g_str_equal (exits[i], wire->exit))
      return i + 1;
  return 0;
}

static int
compare_wires (gconstpointer a, gconstpointer b, gpointer type)
{
  const CfWire *first = *(const CfWire *const *) a;
  const CfWire *second = *(const CfWire *const *) b;
  int order = rank_wire (type, first) - rank_wire (type, second);
  return order != 0 ? order : strcmp (first->exit, second->exit);
}

/* Pointers to the items, in a stable order. */
static GPtrArray *
sort_items (GArray *items, GCompareDataFunc compare, const CfNodeType *type)
{
  GPtrArray *sorted = g_ptr_array_sized_new (items->len);
  for (gsize i = 0; i < items->len; i++)
    g_ptr_array_add (sorted, items->data + i * g_array_get_element_size (items));
  g_ptr_array_sort_with_data (sorted, compare, (gpointer) type);
  return sorted;
}

static void
write_retry (GString *out, const CfNode *node)
{
  Element element = begin (out, "retry", cf_kept_get_part (node->kept, CF_KEPT_RETRY), 2);
  for (guint i = 0; i < CF_RETRY_FIELDS; i++)
    cf_xml_append_attribute (out, cf_retry_settings[i].name, node->retry[i]);
  end_leaf (&element);
}

static void
write_wire (GString *out, const CfWire *wire)
{
  Element element = begin (out, "exit", wire->kept, 2);
  cf_xml_append_attribute (out, "name", wire->exit);
  cf_xml_append_attribute (out, "to", wire->to);
  end_leaf (&element);
}

static void
write_node (GString *out, const CfNode *node)
{
  g_autoptr (GPtrArray) params = sort_items (node->params, compare_params, node->type);
  g_autoptr (GPtrArray) wires = sort_items (node->wires, compare_wires, node->type);
  Element element = begin (out, "node", node->kept, 1);

  cf_xml_append_attribute (out, "id", node->id);
  cf_xml_append_attribute (out, "type", node->type_name);
  cf_xml_append_attribute (out, "name", node->name);
  cf_xml_append_attribute (out, "timeout", node->timeout);
  begin_children (&element);
  for (guint i = 0; i < params->len; i++)
    {
      CfParam param = *(const CfParam *) params->pdata[i];
      if (g_strcmp0 (param.key, "") == 0 && cf_node_type_has_list (node->type, param.name))
        param.key = NULL;
      write_text_element (out, "param", &param, param.kept, 2);
    }
  if (node->retries)
    write_retry (out, node);
  for (guint i = 0; i < wires->len; i++)
    write_wire (out, wires->pdata[i]);
  write_unknown_children (&element);
  end (&element);
}

static void
write_position (GString *out, const CfNode *node)
{
  Element element = begin (out, "at", cf_kept_get_part (node->kept, CF_KEPT_POSITION), 2);
  cf_xml_append_attribute (out, "node", node->id);
  g_string_append_printf (out, " x=\"%d\" y=\"%d\"", node->x, node->y);
  cf_xml_append_attribute (out, "collapsed", node->collapsed ? "true" : NULL);
  end_leaf (&element);
}

static void
write_note (GString *out, const CfNote *note)
{
  Element element = begin_for_text (out, "note", note->text, note->kept, 2);
  g_string_append_printf (out, " x=\"%d\" y=\"%d\" width=\"%d\"", note->x, note->y, note->width);
  end_with_text (&element, note->text);
}

/* Only the first is read, so an empty one must keep its place. */
static gboolean
has_second_layout (const CfWorkflow *self)
{
  for (const CfKeptItem *item = NULL; (item = cf_kept_next (self->kept, CF_KEPT_CHILD, item));)
    if (g_strcmp0 (item->name, "layout") == 0)
      return TRUE;
  return FALSE;
}

static void
write_layout (GString *out, const CfWorkflow *self, const GPtrArray *nodes)
{
  gsize start = out->len;
  Element element = begin (out, "layout", cf_kept_get_part (self->kept, CF_KEPT_LAYOUT), 1);

  begin_children (&element);
  for (guint i = 0; i < nodes->len; i++)
    {
      const CfNode *node = nodes->pdata[i];
      if (node->placed && cf_workflow_find (self, node->id) == node)
        write_position (out, node);
    }
  for (guint i = 0; i < self->notes->len; i++)
    write_note (out, &g_array_index (self->notes, CfNote, i));
  write_unknown_children (&element);
  if (!element.kept && out->len == element.content && !has_second_layout (self))
    g_string_truncate (out, start);
  else
    end (&element);
}

static int
compare_nodes (gconstpointer a, gconstpointer b, gpointer start_id)
{
  gboolean first = g_strcmp0 ((*(const CfNode *const *) a)->id, start_id) == 0;
  gboolean second = g_strcmp0 ((*(const CfNode *const *) b)->id, start_id) == 0;
  return first != second ? second - first : cf_nodes_compare (a, b);
}

static GPtrArray *
sort_nodes (const CfWorkflow *self)
{
  const CfNode *start = cf_workflow_get_start (self);
  GPtrArray *nodes = g_ptr_array_sized_new (self->nodes->len);
  g_ptr_array_extend (nodes, self->nodes, NULL, NULL);
  g_ptr_array_sort_with_data (nodes, compare_nodes, start ? start->id : NULL);
  return nodes;
}

char *
cf_workflow_print (const CfWorkflow *self)
{
  g_autoptr (GPtrArray) nodes = sort_nodes (self);
  GString *out = g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  Element element = begin (out, "workflow", self->kept, 0);

  cf_xml_append_attribute (out, "version", G_STRINGIFY (CF_FORMAT_VERSION));
  cf_xml_append_attribute (out, "id", self->id);
  cf_xml_append_attribute (out, "name", self->name);
  cf_xml_append_attribute (out, "timeout", self->timeout);
  cf_xml_append_attribute (out, "cleanupTimeout", self->cleanup_timeout);
  begin_children (&element);
  if (self->input)
    write_text_element (out, "input", &(CfParam){ .text = self->input },
                        cf_kept_get_part (self->kept, CF_KEPT_INPUT), 1);
  write_variables (out, self->variables, 1);
  for (guint i = 0; i < self->environments->len; i++)
    write_environment (out, self->environments->pdata[i]);
  for (guint i = 0; i < nodes->len; i++)
    write_node (out, nodes->pdata[i]);
  for (guint i = 0; i < self->tests->len; i++)
    write_test (out, self->tests->pdata[i]);
  write_layout (out, self, nodes);
  write_unknown_children (&element);
  end (&element);
  write_kept (out, self->kept, CF_KEPT_AFTER, 0);
  return g_string_free (out, FALSE);
}
