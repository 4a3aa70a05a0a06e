#include "nodes/summary.h"

#define MAX_SUMMARY 200

char *
cf_summarize_setting (const CfNode *node, const char *setting)
{
  const char *text = cf_node_get_setting (node, setting);
  if (text == NULL)
    return NULL;

  GString *line = g_string_new (NULL);
  for (const char *c = text; *c != '\0' && line->len < MAX_SUMMARY; c = g_utf8_next_char (c))
    if (!g_ascii_isspace (*c))
      g_string_append_unichar (line, g_utf8_get_char (c));
    else if (!g_ascii_isspace (c[1]))
      g_string_append_c (line, ' ');
  g_string_replace (line, "{{ ", "", 0);
  g_string_replace (line, " }}", "", 0);
  return g_strstrip (g_string_free (line, FALSE));
}

char *
cf_summarize_keys (const CfNode *node, const char *setting)
{
  GString *line = g_string_new (NULL);

  for (guint i = 0; i < node->params->len && line->len < MAX_SUMMARY; i++)
    {
      const CfParam *row = &g_array_index (node->params, CfParam, i);
      if (row->key != NULL && g_str_equal (row->name, setting))
        g_string_append_printf (line, "%s%s", line->len > 0 ? ", " : "", row->key);
    }
  return g_string_free (line, line->len == 0);
}
