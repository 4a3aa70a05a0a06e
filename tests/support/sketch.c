#include "support/sketch.h"

#include "model/file/file.h"
#include "nodes/registry.h"

#define WORD_PATTERN                                                                               \
  "(?<name>[\\w@.$]+)(?:\\[(?<key>«[^»]*»|[^\\]]*)(?<row>\\]))?=(?<value>«[^»]*»|\\S*)"      \
  "|(?<exit>\\w*)>(?<to>\\w+)"

typedef struct
{
  GString *attributes;
  GString *children;
} Parts;

/* A group of the match, without its « and », and escaped. */
static char *
fetch (const GMatchInfo *match, const char *group)
{
  g_autofree char *text = g_match_info_fetch_named (match, group);
  if (!text)
    return g_strdup ("");
  if (g_str_has_prefix (text, "«") && g_str_has_suffix (text, "»"))
    return g_markup_escape_text (text + strlen ("«"), (gssize) (strlen (text) - strlen ("«»")));
  return g_markup_escape_text (text, -1);
}

static void
add_word (const GMatchInfo *match, Parts parts, GString *retry)
{
  g_autofree char *name = fetch (match, "name");
  g_autofree char *key = fetch (match, "key");
  g_autofree char *row = fetch (match, "row");
  g_autofree char *value = fetch (match, "value");
  g_autofree char *exit = fetch (match, "exit");
  g_autofree char *to = fetch (match, "to");

  if (*to)
    g_string_append_printf (parts.children, "<exit name=\"%s\" to=\"%s\"/>",
                            *exit ? exit : "success", to);
  else if (*name == '@')
    g_string_append_printf (parts.attributes, " %s=\"%s\"", name + 1, value);
  else if (*name == '$')
    g_string_append_printf (parts.children, "<variable name=\"%s\">%s</variable>", name + 1, value);
  else if (g_str_has_prefix (name, "retry."))
    g_string_append_printf (retry, " %s=\"%s\"", name + strlen ("retry."), value);
  else if (*row)
    g_string_append_printf (parts.children, "<param name=\"%s\" key=\"%s\">%s</param>", name, key,
                            value);
  else
    g_string_append_printf (parts.children, "<param name=\"%s\">%s</param>", name, value);
}

static void
add_words (const GRegex *word, const char *words, Parts parts)
{
  g_autoptr (GString) retry = g_string_new (NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (word, words, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    add_word (match, parts, retry);
  if (retry->len > 0)
    g_string_append_printf (parts.children, "<retry%s/>", retry->str);
}

static void
add_node (const GRegex *word, const char *line, GString *out)
{
  g_autoptr (GString) children = g_string_new (NULL);
  int id_length = (int) strcspn (line, " ");
  const char *type = line + id_length + strspn (line + id_length, " ");
  int type_length = (int) strcspn (type, " ");

  g_assert_cmpint (type_length, >, 0);
  g_string_append_printf (out, "<node id=\"%.*s\" type=\"%.*s\"", id_length, line, type_length,
                          type);
  add_words (word, type + type_length, (Parts){ out, children });
  g_string_append_printf (out, ">%s</node>", children->str);
}

char *
sketch_to_xml (const char *sketch)
{
  g_autoptr (GRegex) word = g_regex_new (WORD_PATTERN, 0, 0, NULL);
  g_autoptr (GString) attributes = g_string_new (NULL);
  g_autoptr (GString) body = g_string_new (NULL);

  for (const char *at = sketch; *at; at += *at == '\n')
    {
      gsize length = strchrnul (at, '\n') - at;
      g_autofree char *line = g_strstrip (g_strndup (at, length));
      if (*line == '@' || *line == '$')
        add_words (word, line, (Parts){ attributes, body });
      else if (*line)
        add_node (word, line, body);
      g_string_append_c (body, '\n');
      at += length;
    }
  /* The root shares the first line, so that a node's line in the file is its line in the sketch. */
  return g_strdup_printf ("<workflow version=\"1\" id=\"wf_case\"%s>%s</workflow>\n",
                          attributes->str, body->str);
}

CfWorkflow *
sketch_load (const char *sketch)
{
  g_autofree char *xml = sketch_to_xml (sketch);
  g_autoptr (GError) error = NULL;
  CfWorkflow *workflow = cf_workflow_parse (xml, -1, NULL, cf_nodes_get_registry (), &error);
  g_assert_no_error (error);
  return workflow;
}
